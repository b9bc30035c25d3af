//! Exporting a run, verifying a bundle or a home's signatures, and replaying a run.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use countersign_core::event::Event;
use countersign_core::{Digest, RunId};
use countersign_evidence::{
    Authority, Dossier, ExportError, Ocr, Pins, Stream, Trusted, Verdict, taken_on_trust,
};
use countersign_kernel::Divergence;
use countersign_ledger::proof::PublicKey;
use countersign_ledger::{Anchors, Error as LedgerError};
use countersign_reports::Files;
use serde::Serialize;
use tempfile::NamedTempFile;

use crate::{Case, Countersign, Error, Setup, intake, packs, publish};

const MAX_FAULTS: usize = 100;

#[derive(Clone, Debug, Serialize)]
pub struct Exported {
    pub run: RunId,
    pub file: PathBuf,
    pub events: usize,
    /// The home's key, which signs the bundle.
    pub key: PublicKey,
}

/// A run that was decided again, with the same result.
#[derive(Clone, Debug)]
pub struct Replayed {
    pub case: Case,
    pub events: usize,
    pub not_recomputed: Vec<Trusted>,
}

/// Each key is a home's or a signer's, or a file that holds one. `checkpoints` is a file or a folder.
pub fn read_pins(keys: &[String], checkpoints: Option<&Path>) -> Result<Pins, Error> {
    let mut pins = Pins { checkpoints: Anchors::read(None, checkpoints)?.checkpoints, ..Pins::default() };
    for given in keys {
        let path = Path::new(given);
        let text = if path.is_file() { intake::read_file(path)? } else { given.clone().into() };
        let text = String::from_utf8_lossy(&text);
        // A signer's key is written as a digest is.
        match (text.trim().parse::<Digest>(), text.trim().parse()) {
            (Ok(key), _) => pins.signer_keys.push(key.to_string()),
            (_, Ok(key)) => pins.home_keys.push(key),
            _ => {
                return Err(Error::Usage(format!(
                    "`{given}` is neither a home's key (NAME+ID+KEY), nor a signer's (64 hexadecimal digits), \
                     nor a file that holds one"
                )));
            }
        }
    }
    Ok(pins)
}

impl Setup {
    /// Needs no home and contacts nothing. It is an error only if the file cannot be opened.
    pub async fn verify_bundle(&self, path: &Path, pins: &Pins) -> Result<Verdict, Error> {
        let unreadable = |cause: String| Error::Input { path: path.into(), cause };
        if path.exists() && !path.is_file() {
            return Err(unreadable("give the zip file itself, as it was exported".into()));
        }
        let file = File::open(path).map_err(|error| unreadable(error.to_string()))?;
        let renderer = |dossier: &Dossier, fetch| reports(dossier, Files::new(fetch, self.reader.clone()));
        let has_pictures = |bytes: &[u8]| self.reader.has_pictures(bytes);
        let ocr =
            Ocr { model: crate::ocr::MODEL, is_at_hand: self.reader.has_ocr(), has_pictures: &has_pictures };
        Ok(countersign_evidence::verify(
            file,
            pins,
            &self.resources.skills,
            &renderer,
            packs::is_shipped,
            ocr,
        )
        .await)
    }
}

impl Countersign {
    /// Writes a bundle that only its owner may read. The file appears whole or not at all.
    pub async fn export(&self, run: RunId, path: &Path) -> Result<Exported, Error> {
        let unwritten = |cause: io::Error| Error::Write { path: path.into(), cause };
        let absolute = std::path::absolute(path).map_err(unwritten)?;
        let draft = NamedTempFile::new_in(absolute.parent().unwrap_or(path)).map_err(unwritten)?;
        let (ledger, skills) = (self.runtime.ledger(), &self.runtime.resources().skills);
        let renderer = |dossier: &Dossier, fetch| reports(dossier, Files::new(fetch, self.reader.clone()));
        let written =
            countersign_evidence::export(ledger, run, skills, &renderer, BufWriter::new(draft.as_file()));
        let dossier = written.await.map_err(|error| match error {
            ExportError::Ledger(error) => error.into(),
            ExportError::Flawed(flaw) => Error::Unexportable(flaw),
            ExportError::Write(cause) => unwritten(cause),
        })?;
        draft.as_file().sync_all().map_err(unwritten)?;
        draft.persist(path).map_err(|failed| unwritten(failed.error))?;
        Ok(Exported {
            run,
            file: path.into(),
            events: dossier.stream.events.len(),
            key: self.checkpoint_key(),
        })
    }

    /// Decides the run again from its recorded replies, results and acts. No model or tool is called.
    pub fn replay(&self, id: RunId) -> Result<Result<Replayed, Divergence>, Error> {
        let history = self.history(id)?;
        let events: Vec<Event> = history.iter().map(|recorded| recorded.event.clone()).collect();
        Ok(countersign_kernel::replay(self.runtime.pack_of(id, &history)?, &events).map(|replay| Replayed {
            not_recomputed: taken_on_trust(&replay, &history, |_| false),
            case: Case { id, run: replay.run },
            events: events.len(),
        }))
    }

    /// The number of sound acts, and the first fault of the system stream or of each run that has one. Runs
    /// in which no one has acted are not read.
    pub(crate) fn verify_acts(&self) -> Result<(u64, Vec<String>), Error> {
        let mut authority = match self.authority() {
            Ok(authority) => authority,
            Err(fault) => return Ok((0, vec![fault.to_string()])),
        };
        let (mut acts, mut faults) = (0, Vec::new());
        for run in self.runtime.ledger().runs_with(&Authority::KINDS)? {
            match self.verify_acts_of(run, &mut authority) {
                Ok(sound) => acts += sound,
                Err(fault) => faults.push(fault.to_string()),
            }
            if faults.len() == MAX_FAULTS {
                break;
            }
        }
        Ok((acts, faults))
    }

    fn verify_acts_of(&self, run: RunId, authority: &mut Authority) -> Result<u64, Error> {
        let stream = match self.stream(run, format!("run {run}")) {
            Err(LedgerError::Erased(_)) => return Ok(0),
            stream => stream?,
        };
        // Others go on using the home, and the run may rest on an order that was given meanwhile.
        if self.runtime.ledger().system_guard()?.0 != authority.length() as u64 {
            *authority = self.authority()?;
        }
        let (_, acts) = authority.check(self.runtime.pack_of(run, &stream.events)?, &stream)?;
        Ok(acts.len() as u64)
    }

    fn authority(&self) -> Result<Authority, Error> {
        Ok(Authority::new(self.stream(RunId::SYSTEM, "the system stream".into())?)?)
    }

    fn stream(&self, run: RunId, name: String) -> Result<Stream, LedgerError> {
        let (events, leaves) = self.runtime.ledger().load_with_leaves(run)?;
        Ok(Stream { run, name, events, leaves })
    }
}

/// The commands that move a run on depend on its home, so a bundle's draft only says where to ask for them.
/// Its PDFs embed no font, since a verifier must make the same bytes with other fonts installed.
fn reports(dossier: &Dossier, files: Files) -> Vec<Result<(String, Vec<u8>), String>> {
    let case = Case { id: dossier.stream.run, run: dossier.run.clone() };
    let links = dossier.sources.iter().map(|(digest, path)| (*digest, format!("../{path}"))).collect();
    let subject = case.subject(&dossier.stream.events, &dossier.directory, links, files, |_| {
        format!("countersign show {}", case.id)
    });
    let templates = match publish::templates(case.run.pack()) {
        Ok(templates) => templates,
        Err(error) => return vec![Err(error.to_string())],
    };
    let reports = case.reports(Some(Path::new(""))).into_iter().filter_map(|(template, name)| {
        let content = templates.render(template, &subject).map_err(|error| error.to_string()).transpose()?;
        Some(content.map(|content| (name.display().to_string(), content)))
    });
    reports.collect()
}
