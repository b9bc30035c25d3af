//! All that can be said of a pack without running it.

use std::sync::Arc;

use countersign_pack::Pack;
use countersign_rules::{Diagnostic, Problem};

use crate::cases::Suite;
use crate::{Error, Setup, publish};

#[derive(Debug)]
pub struct Checked {
    /// None if its faults keep it from loading.
    pub pack: Option<Arc<Pack>>,
    pub faults: Vec<Diagnostic>,
    /// What will run, but is probably not what was meant.
    pub warnings: Vec<Diagnostic>,
}

impl Setup {
    /// Checks a shipped pack or a folder with its cases, and proves it against the configuration. Nothing is contacted.
    pub fn check(&self, name: &str) -> Result<Checked, Error> {
        let pack = match self.load_pack(name) {
            Ok(pack) => pack,
            Err(Error::Pack(faults)) => {
                return Ok(Checked { pack: None, faults: faults.0, warnings: Vec::new() });
            }
            Err(error) => return Err(error),
        };
        let proof = self.prove(&pack);
        let mut faults = proof.faults;
        match Suite::find(name, &pack) {
            Ok(_) => {}
            Err(Error::Pack(in_cases)) => faults.extend(in_cases.0),
            Err(error) => return Err(error),
        }
        let warnings = [
            pack.warnings().to_vec(),
            proof.unbound,
            pack.survey(),
            absent_outputs(&pack)?,
            stray_files(&pack),
        ];
        let warnings = warnings.into_iter().flatten().map(Diagnostic::into_warning).collect();
        Ok(Checked { pack: Some(pack), faults, warnings })
    }
}

/// A template that names an output which the pack lacks fails only when a run reaches that line.
fn absent_outputs(pack: &Pack) -> Result<Vec<Diagnostic>, Error> {
    let (templates, mut found) = (publish::templates(pack)?, Vec::new());
    for (path, text) in pack.reports.iter().filter_map(|path| Some((path, pack.files.text(path)?))) {
        for name in templates.outputs_named(path).iter().filter(|name| !pack.outputs.contains_key(*name)) {
            let written = format!("outputs.{name}");
            let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
            let mut spans = text.match_indices(&written).map(|(start, _)| start..start + written.len());
            let span = spans.find(|span| !text.get(span.end..).is_some_and(goes_on)).unwrap_or_default();
            found.push(Diagnostic::new(
                path,
                text,
                Problem::unknown(&span, "output", name, pack.outputs.keys()),
            ));
        }
    }
    Ok(found)
}

/// A file replaces one of the extended pack only at exactly its path. At a path close to that, it does nothing.
fn stray_files(pack: &Pack) -> Vec<Diagnostic> {
    let paths = || pack.files.iter().map(|(path, _)| path);
    let is_manifest = |path: &&str| path.starts_with("pack.") && path.ends_with(".yaml");
    let manifests: Vec<&str> = paths().filter(is_manifest).filter_map(|path| pack.files.text(path)).collect();
    if manifests.len() < 2 {
        return Vec::new();
    }
    let is_named = |path: &&str| {
        let is_whole = |text: &str, start| {
            !text.get(..start).is_some_and(|before: &str| before.ends_with('/') && !before.ends_with("./"))
        };
        manifests.iter().any(|text| text.match_indices(*path).any(|(start, _)| is_whole(text, start)))
    };
    let (named, others): (Vec<&str>, Vec<&str>) =
        paths().filter(|path| !is_manifest(path)).partition(is_named);
    // Templates name each other, and a folder of data is named only as a whole.
    let is_loose = |path: &&str| {
        path.split_once('/')
            .is_none_or(|(folder, _)| ["rules", "rule", "prompts", "prompt"].contains(&folder))
    };
    let stray = |path: &str| {
        let elsewhere = || named.iter().copied().find(|named| named.rsplit('/').next() == Some(path));
        let meant = Problem::nearest(path, named.iter().copied()).or_else(elsewhere)?;
        let problem = Problem::new(&(0..0), "nothing reads this file");
        Some(Diagnostic::new(path, "", problem.with_help(format!("to replace `{meant}`, give it that path"))))
    };
    others.into_iter().filter(is_loose).filter_map(stray).collect()
}
