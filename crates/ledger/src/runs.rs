//! Creating, extending, reading and claiming runs.

use std::sync::Arc;
use std::time::Duration;

use countersign_core::event::{Event, Status};
use countersign_core::{RunId, Timestamp};

use crate::chain::{Recorded, Tip};
use crate::cursor::{Cursor, Ending};
use crate::error::{Error, Result};
use crate::files::SharedFiles;
use crate::guard::Guard;
use crate::keys::{Key, random};
use crate::ledger::{Ledger, wrap_run_key};
use crate::line::Turn;
use crate::listings::Listed;
use crate::lock::Subject;
use crate::owners::Lease;
use crate::registers::Postings;
use crate::rows::{EventRow, Head, Pseudonym, RunNumber, RunSummary};
use crate::tables::{Held, ListingRow, Tables};
use crate::upload::Upload;
use crate::walk::{find, walk};

const BETWEEN_CLAIMS: Duration = Duration::from_millis(250);

/// Events that are written together or not at all.
#[derive(Clone, Debug)]
pub struct Batch {
    pub events: Vec<Event>,
    /// The run's status after them. Any but `Running` ends the run's ownership, whoever has it.
    pub status: Status,
    /// The balances, and the state of the system stream, that the events rely on.
    pub guards: Vec<Guard>,
    /// The run's new listing, if they change it.
    pub listed: Option<Listed>,
}

#[derive(Clone, Debug)]
pub struct NewRun {
    /// The pack's name, which is kept in clear.
    pub pack: String,
    /// Makes the submission idempotent among the runs of this pack.
    pub key: Option<String>,
    pub files: Vec<Upload>,
}

#[derive(Debug)]
pub enum Created {
    New(Cursor),
    /// The pack already has a run with this key. Nothing was written.
    Existing(RunId),
}

enum Claim {
    Granted(Lease),
    Refused,
    TooEarly,
}

impl Ledger {
    /// Writes a run, its key, its files and its first events in one transaction. The cursor owns the run if
    /// the batch leaves it running.
    pub async fn create(&self, new: NewRun, batch: Batch) -> Result<Created> {
        self.create_in_turn(new, batch, SharedFiles::default(), None).await
    }

    /// As [`Ledger::create`], for one of many runs. It also gets the files that they share.
    pub async fn create_in_turn(
        &self,
        new: NewRun,
        batch: Batch,
        shared: SharedFiles,
        turn: Option<Turn>,
    ) -> Result<Created> {
        let NewRun { pack, key: submission, files } = new;
        let submission = submission.map(|key| self.submission(&pack, &key));
        let run = RunId(u64::from_be_bytes(random()?).max(RunId::SYSTEM.0 + 1));
        let key = Key::generate()?;
        let wrapped_key = wrap_run_key(&self.key, run, &key)?;
        let sealed = Sealed::new(&self.key, &key, Tip::start(run), batch)?;
        let files = self.stage(files).await?;
        let owners = Arc::clone(&self.owners);
        let work = move |tables: Tables<'_>| {
            if let Some(submission) = &submission {
                tables.lock(Subject::Name(submission))?;
                if let Some(existing) = tables.submitted(submission)? {
                    return Ok(Created::Existing(existing));
                }
            }
            let Ending { tip, seal, status, at } = sealed.ending;
            let head = Head::new(tip.length, seal, status);
            let number = tables.insert_run(run, &pack, submission.as_ref(), &wrapped_key, at)?;
            tables.insert_head(number, &head, at)?;
            sealed.insert(tables, number)?;
            let unheld = Held { run, owner: None, epoch: head.epoch };
            let lease = if status == Status::Running { owners.take(tables, number, &unheld)? } else { None };
            files.into_iter().try_for_each(|file| file.link(tables, number, &key))?;
            shared.link(tables, number, &key)?;
            Ok(Created::New(Cursor { number, key, tip, lease }))
        };
        self.writer.write_in_turn(turn, work).await
    }

    /// The pack's run with this key, if it has one.
    pub fn submitted(&self, pack: &str, key: &str) -> Result<Option<RunId>> {
        self.database.read(|tables| tables.submitted(&self.submission(pack, key)))
    }

    fn submission(&self, pack: &str, key: &str) -> Pseudonym {
        self.key.pseudonym("submission", &[pack.as_bytes(), key.as_bytes()])
    }

    /// Adds events at the cursor and moves it past them. A cursor that does not own the run may do so too.
    ///
    /// Fails with [`Error::Fenced`] if the cursor's ownership has ended, and otherwise with
    /// [`Error::Conflict`] if the run has moved past the cursor or a guard no longer holds.
    pub async fn append(&self, cursor: &mut Cursor, batch: Batch) -> Result<()> {
        let sealed = Sealed::new(&self.key, &cursor.key, cursor.tip, batch)?;
        let (authority, expected_length) = (cursor.authority(), cursor.tip.length);
        let work = move |tables: Tables<'_>| {
            let head = authority.check_at(tables, expected_length)?;
            sealed.insert(tables, authority.number)?;
            authority.move_head(tables, &head, &sealed.ending)?;
            // Memory is freed fastest by the thread that took it, and the writer's time is the scarcest.
            Ok(sealed)
        };
        cursor.move_to(self.writer.write(work).await?.ending);
        Ok(())
    }

    /// Every event of a run, verified, and a cursor after the last that does not own the run.
    pub fn load(&self, run: RunId) -> Result<(Vec<Recorded>, Cursor)> {
        self.load_stream(proper(run)?)
    }

    pub(crate) fn load_stream(&self, run: RunId) -> Result<(Vec<Recorded>, Cursor)> {
        let mut events = Vec::new();
        let walked = self.database.read(|tables| {
            walk(tables, &self.key, run, |_, opened| events.extend(opened.map(|opened| opened.recorded)))
        })?;
        let key = walked.key.ok_or(Error::Erased(run))?;
        Ok((events, Cursor { number: walked.row.number, key, tip: walked.tip, lease: None }))
    }

    /// Every event again, with the cursor moved past the last. Its ownership stays as it was.
    pub fn reload(&self, cursor: &mut Cursor) -> Result<Vec<Recorded>> {
        let (events, fresh) = self.load(cursor.run())?;
        cursor.tip = fresh.tip;
        Ok(events)
    }

    /// Takes ownership of a run, whatever its status, and loads it. Gives none while it has a live owner,
    /// in this process or another. In a shared store, it waits for an owner that has fallen silent to be heard from or
    /// to run out its lease.
    pub async fn claim(&self, run: RunId) -> Result<Option<(Vec<Recorded>, Cursor)>> {
        loop {
            match self.try_claim(run).await? {
                Claim::Refused => return Ok(None),
                Claim::TooEarly => tokio::time::sleep(BETWEEN_CLAIMS).await,
                Claim::Granted(lease) => {
                    let (events, cursor) = self.load(run)?;
                    return Ok(Some((events, Cursor { lease: Some(lease), ..cursor })));
                }
            }
        }
    }

    async fn try_claim(&self, run: RunId) -> Result<Claim> {
        let owners = Arc::clone(&self.owners);
        let work = move |tables: Tables<'_>| {
            tables.lock(Subject::Run(proper(run)?))?;
            let (row, Head { owner, epoch, .. }) = find(tables, run)?;
            let held = Held { run, owner, epoch };
            Ok(match owners.take(tables, row.number, &held)? {
                Some(lease) => Claim::Granted(lease),
                None if owners.is_in_doubt(tables, &held)? => Claim::TooEarly,
                None => Claim::Refused,
            })
        };
        self.writer.write(work).await
    }

    /// The runs that can be read and have an event of one of these kinds, oldest first. It reads every envelope.
    pub fn runs_with(&self, kinds: &[&str]) -> Result<Vec<RunId>> {
        self.database.read(|tables| tables.runs_with(kinds))
    }

    /// The runs that have this status and can be read, or else all of them, erased or not. Oldest first.
    pub fn runs(&self, status: Option<Status>) -> Result<Vec<RunSummary>> {
        self.database.read(|tables| tables.summaries(status))
    }
}

/// A batch made ready for the writer.
pub(crate) struct Sealed {
    rows: Vec<EventRow>,
    postings: Option<Postings>,
    listing: Option<ListingRow>,
    pub(crate) ending: Ending,
}

impl Sealed {
    pub(crate) fn new(home_key: &Arc<Key>, key: &Key, mut tip: Tip, batch: Batch) -> Result<Self> {
        let Batch { events, status, guards, listed } = batch;
        let at = listed.as_ref().map_or_else(Timestamp::now, |listed| listed.at);
        let listing = listed.map(|listed| ListingRow::seal(home_key, key, listed)).transpose()?;
        let rows = events.iter().map(|event| tip.extend(key, at, event)).collect::<Result<_>>()?;
        let postings = Postings::new(home_key, tip.run, &events, guards);
        Ok(Self { rows, postings, listing, ending: Ending { tip, seal: tip.seal(key, status), status, at } })
    }

    pub(crate) fn insert(&self, tables: Tables<'_>, run: RunNumber) -> Result<()> {
        if let Some(postings) = &self.postings {
            postings.post(tables, run)?;
        }
        if let Some(listing) = &self.listing {
            tables.put_listing(run, listing)?;
        }
        tables.insert_events(run, &self.rows)
    }
}

/// The system stream is stored as a run, but is not one.
pub(crate) fn proper(run: RunId) -> Result<RunId> {
    if run == RunId::SYSTEM { Err(Error::NoSuchRun(run)) } else { Ok(run) }
}
