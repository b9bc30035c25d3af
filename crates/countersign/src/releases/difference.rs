//! What differs between two versions of a pack.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use countersign_pack::Pack;
use indexmap::IndexMap;
use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline, group_diff_ops};
use utoipa::ToSchema;

use crate::rehearsal::leaves;

const CONTEXT_LINES: usize = 3;
/// After this the comparison of a file is still right, but no longer the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = PackDifference)]
pub struct Difference {
    pub params: Vec<ParamChange>,
    /// The keys of `pack.yaml` under which less would be asked of later versions.
    pub relaxed: Vec<String>,
    pub files: Vec<FileChange>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ParamChange {
    pub name: String,
    /// None where that version has no such parameter.
    pub from: Option<String>,
    pub to: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FileChange {
    pub path: String,
    pub change: FileFate,
    /// It is not text, and so has no hunks.
    pub binary: bool,
    pub hunks: Vec<DiffHunk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FileFate {
    Added,
    Removed,
    Changed,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DiffHunk {
    /// Where it starts in each version, counted from 1.
    pub before_line: usize,
    pub after_line: usize,
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DiffLine {
    pub kind: LineFate,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LineFate {
    Same,
    Removed,
    Added,
}

/// With no version before it, everything is added.
pub fn difference(before: Option<&Pack>, after: &Pack) -> Difference {
    let (mut old, mut new) = (before.map(files_of).unwrap_or_default(), files_of(after));
    drop_moved_manifests(&mut old, &mut new);
    let paths: BTreeSet<&str> = old.keys().chain(new.keys()).copied().collect();
    let file = |path| file_change(path, old.get(path).copied(), new.get(path).copied());
    Difference {
        params: param_changes(before, after),
        relaxed: before.map(|before| before.relaxed_by(after)).unwrap_or_default(),
        files: paths.into_iter().filter_map(file).collect(),
    }
}

type Files<'p> = BTreeMap<&'p str, &'p [u8]>;

fn files_of(pack: &Pack) -> Files<'_> {
    pack.files.iter().collect()
}

/// A pack that extends another holds that one's `pack.yaml` as `pack.NAME.yaml`. Shown as a change, its hundreds of
/// lines would bury the few that matter.
fn drop_moved_manifests(old: &mut Files<'_>, new: &mut Files<'_>) {
    let is_manifest =
        |path: &str| path.starts_with("pack.") && path.ends_with(".yaml") && !path.contains('/');
    old.retain(|path, content| {
        let twin =
            new.iter().find(|(other, same)| is_manifest(path) && is_manifest(other) && **same == *content);
        let twin = twin.map(|(other, _)| *other);
        twin.and_then(|twin| new.remove(twin)).is_none()
    });
}

fn param_changes(before: Option<&Pack>, after: &Pack) -> Vec<ParamChange> {
    let texts = |pack: &Pack| -> IndexMap<String, String> {
        let leaves = leaves(&pack.params.clone().into()).into_iter();
        leaves
            .map(|(path, value)| (path, value.to_text().unwrap_or_else(|| value.to_json().to_string())))
            .collect()
    };
    let (old, new) = (before.map(texts).unwrap_or_default(), texts(after));
    let names = new.keys().chain(old.keys().filter(|name| !new.contains_key(*name)));
    let change = |name: &String| ParamChange {
        name: name.clone(),
        from: old.get(name).cloned(),
        to: new.get(name).cloned(),
    };
    names.map(change).filter(|change| change.from != change.to).collect()
}

fn file_change(path: &str, before: Option<&[u8]>, after: Option<&[u8]>) -> Option<FileChange> {
    let change = match (before, after) {
        _ if before == after => return None,
        (None, _) => FileFate::Added,
        (_, None) => FileFate::Removed,
        _ => FileFate::Changed,
    };
    let texts =
        str::from_utf8(before.unwrap_or_default()).ok().zip(str::from_utf8(after.unwrap_or_default()).ok());
    let hunks = texts.map(|(before, after)| hunks(before, after)).unwrap_or_default();
    Some(FileChange { path: path.into(), change, binary: texts.is_none(), hunks })
}

fn hunks(before: &str, after: &str) -> Vec<DiffHunk> {
    let [old, new] = [before, after].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let edits = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + PATIENCE));
    let shown = |kind, lines: Option<&[&str]>| -> Vec<DiffLine> {
        let line = |text: &&str| DiffLine { kind, text: text.trim_end_matches('\n').into() };
        lines.unwrap_or_default().iter().map(line).collect()
    };
    let lines = |edit: &DiffOp| match (edit.tag(), old.get(edit.old_range()), new.get(edit.new_range())) {
        (DiffTag::Equal, kept, _) => shown(LineFate::Same, kept),
        (_, removed, added) => [shown(LineFate::Removed, removed), shown(LineFate::Added, added)].concat(),
    };
    let hunk = |edits: Vec<DiffOp>| {
        let first = edits.first()?;
        Some(DiffHunk {
            before_line: first.old_range().start + 1,
            after_line: first.new_range().start + 1,
            lines: edits.iter().flat_map(lines).collect(),
        })
    };
    group_diff_ops(edits, CONTEXT_LINES).into_iter().filter_map(hunk).collect()
}
