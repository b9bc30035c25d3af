//! Finds a pack's cases: its own, and those of the packs that it extends.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use countersign_core::Digest;
use countersign_pack::{Faults, Pack};
use countersign_rules::yaml::File;
use countersign_rules::{Diagnostic, Problem};
use tempfile::TempDir;

use super::files::inside;
use super::replies::ENDING;
use super::script::{Place, Script};
use crate::intake::{entries_of, unusable};
use crate::publish::write_whole;
use crate::{Error, packs, read_text, shipped_packs};

pub(super) const CASES: &str = "cases";
const MANIFEST: &str = "pack.yaml";
/// More than a pack that has loaded can have.
const MAX_ANCESTORS: usize = 16;

/// All of a pack's cases, checked against it, in the order of their names.
#[derive(Debug)]
pub struct Suite {
    pub(super) scripts: Vec<Script>,
    /// The folders of shipped packs, from which large files are still to be read.
    _unpacked: Vec<TempDir>,
}

impl Suite {
    /// `name` is what the pack was loaded by. Each fault of each case is reported at its line.
    pub fn find(name: &str, pack: &Pack) -> Result<Self, Error> {
        Self::only(name, pack, &[])
    }

    /// Only the cases with these names, or all if there are none.
    pub fn only(name: &str, pack: &Pack, names: &[String]) -> Result<Self, Error> {
        let (mut places, unpacked) = places(name)?;
        if let Some(name) = names.iter().find(|name| !places.contains_key(*name)) {
            let Problem { message, help, .. } = Problem::unknown(&(0..0), "case", name, places.keys());
            return Err(Error::Usage(format!("{message}: {}", help.unwrap_or_default())));
        }
        places.retain(|name, _| names.is_empty() || names.contains(name));
        let (mut scripts, mut faults) = (Vec::new(), Vec::new());
        for place in places.into_values() {
            match Script::read(place, pack) {
                Ok(script) => scripts.push(script),
                Err(found) => faults.extend(found),
            }
        }
        if faults.is_empty() { Ok(Self { scripts, _unpacked: unpacked }) } else { Err(Faults(faults).into()) }
    }

    /// Each case's name, and the digest of its file, its recording and the files that it gives.
    pub fn digests(&self) -> Vec<(&str, Digest)> {
        self.scripts.iter().map(|script| (script.place.name.as_str(), script.digest)).collect()
    }
}

/// A case hides those of the same name in the packs that its own extends.
fn places(name: &str) -> Result<(BTreeMap<String, Place>, Vec<TempDir>), Error> {
    let (mut places, mut unpacked) = (BTreeMap::new(), Vec::new());
    let (mut name, mut start) = (name.to_owned(), PathBuf::new());
    for depth in 0..MAX_ANCESTORS {
        let is_shipped = shipped_packs().any(|shipped| shipped == name);
        let shown = if is_shipped { PathBuf::from(&name) } else { start.join(&name) };
        let mut folder = shown.clone();
        if is_shipped {
            let temporary = unpack(&name)?;
            folder = temporary.path().into();
            unpacked.push(temporary);
        }
        let root = folder.canonicalize().map_err(|cause| unusable(&folder, cause))?;
        for place in cases_in(&root, &shown, depth == 0 && !is_shipped)? {
            places.entry(place.name.clone()).or_insert(place);
        }
        let Some(extended) = inherits_from(&root)? else { break };
        (name, start) = (extended, folder);
    }
    Ok((places, unpacked))
}

fn unpack(shipped: &str) -> Result<TempDir, Error> {
    let folder = tempfile::tempdir().map_err(|cause| Error::Write { path: std::env::temp_dir(), cause })?;
    let is_needed = |path: &Path| [MANIFEST, CASES, "samples"].iter().any(|start| path.starts_with(start));
    for (path, content) in packs::files_under(Path::new(shipped)).into_iter().filter(|(it, _)| is_needed(it))
    {
        write_whole(&folder.path().join(path), content)?;
    }
    Ok(folder)
}

fn cases_in(root: &Path, shown: &Path, is_own: bool) -> Result<Vec<Place>, Error> {
    if !root.join(CASES).is_dir() {
        return Ok(Vec::new());
    }
    let (mut places, mut faults) = (Vec::new(), Vec::new());
    let mut pending = entries_of(&inside(root, CASES).map_err(|cause| unusable(shown, cause))?)?;
    while let Some(path) = pending.pop() {
        let shown = shown.join(path.strip_prefix(root).unwrap_or(&path)).display().to_string();
        let is_nested = path.parent() != Some(&root.join(CASES));
        if path.is_dir() {
            pending.extend(entries_of(&path)?);
        } else if !is_nested && path.extension().is_some_and(|ending| ending == "yaml") {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            places.push(Place { name, root: root.into(), path, shown, is_own });
        } else if let Some(fault) = passed_over(&path, is_nested) {
            faults.push(Diagnostic::new(&shown, "", Problem::new(&(0..0), fault)));
        }
    }
    if faults.is_empty() { Ok(places) } else { Err(Faults(faults).into()) }
}

/// The fault of a file that is meant as part of a case, but would not be read. Sub-folders hold documents.
fn passed_over(path: &Path, is_nested: bool) -> Option<&'static str> {
    let name = path.file_name()?.to_str()?;
    let is_yaml = [".yaml", ".yml"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
    if is_nested {
        let text = is_yaml.then(|| read_text(path).ok())??;
        let is_case = ["today:", "expect:"].iter().all(|key| text.lines().any(|line| line.starts_with(key)));
        return is_case.then_some("a case in a sub-folder is not read; move it up to `cases`");
    }
    if is_yaml {
        return Some("the name of a case's file ends in `.yaml`");
    }
    let case = path.with_file_name(format!("{}yaml", name.strip_suffix(ENDING)?));
    (!case.exists()).then_some("no case has this recording's name; rename it with its case, or remove it")
}

fn inherits_from(root: &Path) -> Result<Option<String>, Error> {
    let file = File::new(MANIFEST, &read_text(&root.join(MANIFEST))?);
    Ok(file.parse().and_then(|manifest| {
        let inherit = manifest.get("tests").and_then(|tests| file.boolean(tests.get("inherit")?));
        manifest.get("extend")?.as_text().filter(|_| inherit != Some(false)).map(String::from)
    }))
}
