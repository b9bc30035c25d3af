//! Finds a pack's cases: its own, and those of the packs that it extends.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use countersign_core::Digest;
use countersign_pack::{Faults, Pack};
use countersign_rules::yaml::File;
use countersign_rules::{Diagnostic, Problem};
use tempfile::TempDir;

use super::files::inside;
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
    let mut places: Vec<Place> = Vec::new();
    let folder = inside(root, CASES).map_err(|cause| unusable(shown, cause))?;
    for path in entries_of(&folder)?.into_iter().filter(|path| path.is_file()) {
        let shown = shown.join(CASES).join(path.file_name().unwrap_or_default()).display().to_string();
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("yaml") => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                places.push(Place { name, root: root.into(), path, shown, is_own });
            }
            // It would be passed over in silence.
            Some(ending) if ["yml", "yaml"].contains(&ending.to_ascii_lowercase().as_str()) => {
                let problem = Problem::new(&(0..0), "the name of a case's file ends in `.yaml`");
                return Err(Faults(vec![Diagnostic::new(&shown, "", problem)]).into());
            }
            _ => {}
        }
    }
    Ok(places)
}

fn inherits_from(root: &Path) -> Result<Option<String>, Error> {
    let file = File::new(MANIFEST, &read_text(&root.join(MANIFEST))?);
    Ok(file.parse().and_then(|manifest| {
        let inherit = manifest.get("tests").and_then(|tests| file.boolean(tests.get("inherit")?));
        manifest.get("extend")?.as_text().filter(|_| inherit != Some(false)).map(String::from)
    }))
}
