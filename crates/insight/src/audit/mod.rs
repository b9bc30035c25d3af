//! Copies every event of a home to gzipped JSON Lines.
//!
//! The destination is the only state. Each file is named after its first position, and appears whole or not at
//! all, and never in place of another. So the last file says where to go on, whatever crashed or raced.

mod bucket;
mod destination;
mod folder;

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use countersign_core::event::Event;
use countersign_core::{Digest, RunId, Timestamp};
use countersign_kernel::Run;
use countersign_ledger::{Entry, Ledger, Recorded};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::destination::Destination;
use crate::{Mask, Masking};

/// A file is built in memory, so it ends at either bound.
const MOST_EVENTS: u32 = 50_000;
const MOST_STORED_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The destination is not one that this export can use.
    #[error("{0}")]
    Refused(String),
    #[error("{place}: {cause}")]
    Failed { place: String, cause: String },
    #[error(transparent)]
    Ledger(#[from] countersign_ledger::Error),
}

pub struct Export<'a> {
    pub ledger: &'a Ledger,
    /// With none, content goes out in clear.
    pub masking: Option<&'a Masking>,
    /// Gives the run after its events, unless its pack cannot be loaded here.
    pub restore: &'a (dyn Fn(RunId, &[Recorded]) -> Option<Run> + Sync),
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Exported {
    pub events: u64,
    pub files: Vec<String>,
    pub masked: bool,
    /// The position of the last event that the destination now holds.
    pub position: u64,
}

#[derive(Serialize)]
struct Line<'a> {
    position: u64,
    run: RunId,
    sequence: u64,
    at: Timestamp,
    kind: &'a str,
    commitment: Digest,
    hash: Digest,
    masked: bool,
    /// Null once the run has been erased.
    event: Option<Json>,
}

/// As much of a line as it takes to go on after it.
#[derive(Deserialize)]
struct Mark {
    position: u64,
    hash: Digest,
    masked: bool,
}

impl std::fmt::Debug for Export<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Export").field("masking", &self.masking).finish_non_exhaustive()
    }
}

impl Export<'_> {
    /// Writes what the destination does not have yet.
    pub async fn to(&self, destination: &Destination) -> Result<Exported, Error> {
        let position = self.resume(destination).await?;
        let mut exported = Exported { masked: self.masking.is_some(), position, ..Exported::default() };
        loop {
            let mut entries = self.ledger.journal(exported.position + 1, MOST_EVENTS)?;
            let (available, fitting) = (entries.len(), fitting(&entries));
            entries.truncate(fitting);
            let Some(last) = entries.last() else { return Ok(exported) };
            let name = destination::name_of(exported.position + 1);
            destination.create(&name, self.file(&entries, &destination.place(&name))?).await?;
            exported.position = last.position;
            exported.events += entries.len() as u64;
            exported.files.push(destination.place(&name));
            // A busy home always has more, so the export ends once it has caught up.
            if fitting == available && available < MOST_EVENTS as usize {
                return Ok(exported);
            }
        }
    }

    async fn resume(&self, destination: &Destination) -> Result<u64, Error> {
        let Some((name, bytes)) = destination.last().await? else { return Ok(0) };
        let place = destination.place(&name);
        let damaged = |cause: String| Error::Failed { place: place.clone(), cause };
        let mark = last_mark(&bytes).map_err(|cause| damaged(format!("it cannot be read: {cause}")))?;
        let mark = mark.ok_or_else(|| damaged("it holds no events".into()))?;
        if self.ledger.journal(mark.position, 1)?.first().is_none_or(|entry| entry.hash != mark.hash) {
            return Err(Error::Refused(format!(
                "{place} ends with an event that this home does not have: it is from another home, or this one was \
                 restored from an older backup; export to a new place"
            )));
        }
        if mark.masked != self.masking.is_some() {
            let kind = if mark.masked { "masked" } else { "unmasked" };
            return Err(Error::Refused(format!("{place} is {kind}, and the two kinds cannot share a place")));
        }
        Ok(mark.position)
    }

    /// A run's lines stand together, so that only one run is in memory at a time.
    fn file(&self, entries: &[Entry], place: &str) -> Result<Vec<u8>, Error> {
        let failed = |cause: io::Error| Error::Failed { place: place.into(), cause: cause.to_string() };
        let mut runs: BTreeMap<RunId, Vec<&Entry>> = BTreeMap::new();
        entries.iter().for_each(|entry| runs.entry(entry.run).or_default().push(entry));
        let mut runs: Vec<_> = runs.into_iter().collect();
        runs.sort_by_key(|(_, entries)| entries.first().map(|entry| entry.position));

        let mut file = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
        for (run, entries) in runs {
            let history = self.history(run)?;
            let mask =
                self.masking.map(|masking| self.mask(masking, run, history.as_deref().unwrap_or_default()));
            for entry in entries {
                let event = history.as_deref().map(|history| event_of(entry, history)).transpose()?;
                self.write_line(&mut file, entry, event, mask.as_ref()).map_err(failed)?;
            }
        }
        file.into_inner().map_err(io::Error::from).and_then(GzEncoder::finish).map_err(failed)
    }

    /// None if the run has been erased.
    fn history(&self, run: RunId) -> Result<Option<Vec<Recorded>>, Error> {
        if run == RunId::SYSTEM {
            return Ok(Some(self.ledger.system()?.0));
        }
        match self.ledger.load(run) {
            Ok((history, _)) => Ok(Some(history)),
            Err(countersign_ledger::Error::Erased(_)) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn mask(&self, masking: &Masking, id: RunId, history: &[Recorded]) -> Mask<'_> {
        let events: Vec<&Event> = history.iter().map(|recorded| &recorded.event).collect();
        let run = (self.restore)(id, history);
        run.map_or_else(|| Mask::strict(self.ledger), |run| Mask::of_run(self.ledger, masking, &run, &events))
    }

    fn write_line(
        &self,
        file: &mut impl Write,
        entry: &Entry,
        event: Option<&Event>,
        mask: Option<&Mask<'_>>,
    ) -> io::Result<()> {
        let shown = |event| mask.map_or_else(|| serde_json::to_value(event), |mask| mask.apply(event));
        let event = event.map(shown).transpose()?;
        let Entry { position, run, commitment, hash, ref envelope, .. } = *entry;
        let at = Timestamp::from_microsecond(envelope.at_us).map_err(io::Error::other)?;
        let (sequence, kind, masked) = (envelope.sequence, &*envelope.kind, self.masking.is_some());
        serde_json::to_writer(
            &mut *file,
            &Line { position, run, sequence, at, kind, commitment, hash, masked, event },
        )?;
        file.write_all(b"\n")
    }
}

/// How many of the entries go into one file: at least one.
fn fitting(entries: &[Entry]) -> usize {
    let before =
        entries.iter().scan(0, |total, entry| Some(std::mem::replace(total, *total + entry.stored_bytes)));
    before.take_while(|total| *total < MOST_STORED_BYTES).count()
}

fn event_of<'h>(entry: &Entry, history: &'h [Recorded]) -> Result<&'h Event, countersign_ledger::Error> {
    let recorded =
        usize::try_from(entry.envelope.sequence).ok().and_then(|it| history.get(it.checked_sub(1)?));
    let recorded = recorded.filter(|recorded| recorded.hash == entry.hash);
    recorded
        .map(|it| &it.event)
        .ok_or_else(|| countersign_ledger::Error::Damaged(format!("run {}", entry.run)))
}

fn last_mark(file: &[u8]) -> io::Result<Option<Mark>> {
    let mut last: Option<Mark> = None;
    for line in BufReader::new(GzDecoder::new(file)).lines() {
        let mark: Mark = serde_json::from_str(&line?)?;
        last = last.into_iter().chain([mark]).max_by_key(|mark| mark.position);
    }
    Ok(last)
}
