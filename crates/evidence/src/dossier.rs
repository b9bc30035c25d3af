//! A run with its checked acts, and every file of a bundle that follows from them.

use std::collections::BTreeMap;

use countersign_core::{Digest, FileRef};
use countersign_governance::Directory;
use countersign_kernel::Run;
use countersign_ledger::proof::{Checkpoint, PublicKey};
use countersign_reports::Fetch;
use serde_json::{Map, json};

use crate::acts::{Authority, RecordedAct};
use crate::flaw::Flaw;
use crate::index;
use crate::manifest::{path, pretty};
use crate::skills::Loaded;
use crate::stream::Stream;

/// A name of this many characters fits any file system, whatever its script.
const MAX_NAME_CHARACTERS: usize = 60;

/// Gives the name and content of each of a run's reports, or why it could not be made. It must depend on nothing
/// but the dossier and the run's files.
pub type Renderer<'r> = &'r (dyn Fn(&Dossier, Fetch) -> Vec<Result<(String, Vec<u8>), String>> + Sync);

#[derive(Debug)]
pub struct Dossier {
    pub stream: Stream,
    pub run: Run,
    pub acts: Vec<RecordedAct>,
    /// As it stood when the bundle was made.
    pub directory: Directory,
    /// The path in the bundle of each submitted file.
    pub sources: BTreeMap<Digest, String>,
    pub(crate) loaded: Loaded,
    pub(crate) key: PublicKey,
    pub(crate) checkpoint: Checkpoint,
}

pub(crate) type Entries = BTreeMap<String, Vec<u8>>;

impl Dossier {
    pub(crate) fn new(
        stream: Stream,
        authority: &Authority,
        loaded: Loaded,
        key: PublicKey,
        checkpoint: Checkpoint,
    ) -> Result<Self, Flaw> {
        let (run, acts) = authority.check(loaded.pack.clone(), &stream)?;
        let sources = run.files().iter().map(|file| (file.digest, source_path(file))).collect();
        let directory = authority.directory_at(authority.length())?;
        Ok(Self { stream, run, acts, directory, sources, loaded, key, checkpoint })
    }

    /// The files that every version of the program makes alike.
    pub(crate) fn data(&self) -> Result<Entries, Flaw> {
        let people = self.directory.users().map(|user| {
            json!({"name": user.name, "printed_name": user.printed_name, "key": user.key, "revoked": user.revoked})
        });
        let outputs: Map<_, _> =
            self.run.outputs().into_iter().map(|(name, it)| (name, it.to_json())).collect();
        let result = json!({
            "run": self.stream.run,
            "pack": self.run.pack().id,
            "status": self.run.status(),
            "version": self.run.version(),
            "outputs": outputs,
            "checks": self.run.checks(),
        });
        let documents = [
            (path::KEYS, json!({"home": self.key, "people": people.collect::<Vec<_>>()})),
            (path::ACTS, json!(self.acts)),
            (path::OUTPUTS, result),
        ];
        let documents = documents.iter().map(|(name, json)| Ok(((*name).to_owned(), pretty(name, json)?)));
        let pack = self.run.pack().files.iter();
        documents
            .chain(pack.map(|(name, content)| Ok((format!("{}{name}", path::PACK), content.to_vec()))))
            .collect()
    }

    /// The reports and the index page. A faulty template must not keep a run from being exported.
    pub(crate) fn pages(&self, renderer: Renderer, fetch: Fetch) -> Result<Entries, Flaw> {
        let mut pages = Entries::new();
        for report in renderer(self, fetch) {
            let (name, content) =
                report.unwrap_or_else(|cause| (path::NOT_RENDERED.into(), (cause + "\n").into()));
            pages.entry(format!("{}{name}", path::REPORTS)).or_default().extend(content);
        }
        let index = index::render(self, pages.keys()).map_err(|error| Flaw::new(path::INDEX, error))?;
        pages.insert(path::INDEX.into(), index.into());
        Ok(pages)
    }
}

/// The end of a name is kept, since that says what opens the file.
fn source_path(file: &FileRef) -> String {
    let excess = file.name.chars().count().saturating_sub(MAX_NAME_CHARACTERS);
    let safe = |c: char| if c.is_alphanumeric() || matches!(c, '.' | '-') { c } else { '_' };
    let name: String = file.name.chars().skip(excess).map(safe).collect();
    let name = Some(name.trim_matches('.')).filter(|name| !name.is_empty()).unwrap_or("file");
    format!("{}{}/{name}", path::SOURCES, file.digest)
}
