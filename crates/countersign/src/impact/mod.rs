//! What a candidate would have made of a home's past runs.
//!
//! Each run is rehearsed on the candidate and compared with what it gave. `short_cut` does that for just the steps
//! that the packs' difference reaches, on events that `skim` reads no further than those steps need.

mod json;
mod short_cut;
mod skim;
mod view;

use std::collections::HashMap;
use std::fmt;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use countersign_core::event::Status;
use countersign_core::{Date, Digest, Record, RunId, Timestamp};
use countersign_kernel::Run;
use countersign_ledger::{Error as LedgerError, RunSummary};
use countersign_pack::Pack;
use countersign_runtime::Error as RuntimeError;
use tokio::runtime::{Builder, Handle, RuntimeFlavor};

use self::short_cut::ShortCut;
pub use self::view::{Cause, Flipped, Impact, Incomparable, Undecided};
use crate::home::overrides;
use crate::overview::day;
use crate::rehearsal::{Change, Lack, Past, Performed, Rehearsal, compare};
use crate::{Countersign, Error, Setting};

#[derive(Clone)]
pub struct Question {
    pub candidate: Arc<Pack>,
    /// As if they were written in the candidate. A run's own overrides still stand.
    pub params: Vec<Setting>,
    /// The pack whose runs to try. With none it is the candidate's own name, or if that has no runs, the nearest
    /// pack that it extends and that has some.
    pub runs_of: Option<String>,
    /// The day of the earliest run to try.
    pub since: Option<Date>,
    /// When the latest was started.
    pub until: Option<Timestamp>,
    /// Other runs are neither listed nor counted.
    pub readable: Option<Arc<dyn Fn(RunId) -> bool + Send + Sync>>,
    /// Whether to rehearse every step of every run. The answer is the same.
    pub thorough: bool,
}

impl Question {
    pub fn new(candidate: Arc<Pack>) -> Self {
        let (params, runs_of, since, until, readable, thorough) = Default::default();
        Self { candidate, params, runs_of, since, until, readable, thorough }
    }
}

/// What came of one run.
enum Finding {
    Tried { changes: Vec<Change>, lacks: Vec<Lack>, is_whole: bool },
    Incomparable(Cause, String),
}

/// A question being answered, by as many threads as there are cores.
struct Trial<'h> {
    home: &'h Countersign,
    candidate: Arc<Pack>,
    params: Record,
    thorough: bool,
    /// By the pack that runs started with. None where the difference may reach anything.
    short_cuts: Mutex<HashMap<Digest, Option<Arc<ShortCut>>>>,
}

impl Countersign {
    /// It appends nothing, and calls no model and no connection. It keeps every core busy until it is done.
    pub async fn impact(&self, question: Question) -> Result<Impact, Error> {
        match Handle::current().runtime_flavor() {
            RuntimeFlavor::MultiThread => tokio::task::block_in_place(|| self.assess_impact(question)),
            _ => self.assess_impact(question),
        }
    }

    fn assess_impact(&self, question: Question) -> Result<Impact, Error> {
        let Question { candidate, params, runs_of, since, until, readable, thorough } = question;
        let params = overrides(&candidate, &params)?;
        let mut runs = self.runs(None)?;
        let has_runs = |name: &String| runs.iter().any(|run| run.pack == *name);
        let pack = runs_of.or_else(|| candidate.lineage().into_iter().find(has_runs));
        let pack = pack.unwrap_or_else(|| candidate.id.name.clone());
        runs.retain(|run| {
            run.pack == pack
                && since.is_none_or(|since| day(run.started) >= since)
                && until.is_none_or(|until| run.started <= until)
                && readable.as_ref().is_none_or(|readable| readable(run.run))
        });
        let mut impact = Impact::new(pack, candidate.id.digest);
        let trial = Trial { home: self, candidate, params, thorough, short_cuts: Mutex::default() };
        trial.findings(&runs)?.into_iter().zip(&runs).for_each(|(finding, run)| impact.add(run.run, finding));
        Ok(impact)
    }
}

impl Trial<'_> {
    /// In the order of the runs. Each thread holds one run at a time.
    fn findings(&self, runs: &[RunSummary]) -> Result<Vec<Finding>, Error> {
        let next = AtomicUsize::new(0);
        let work = || {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let taken = places.map_while(|place| Some((place, runs.get(place)?)));
            let findings = taken.map(|(place, run)| (place, runtime.block_on(self.finding(run)))).collect();
            // A skill that timed out may still be blocking a thread.
            runtime.shutdown_background();
            Ok(findings)
        };
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(runs.len());
        let found: std::io::Result<Vec<Vec<_>>> = thread::scope(|scope| {
            let workers = (0..threads)
                .map(|_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work));
            let workers = workers.collect::<Result<Vec<_>, _>>()?.into_iter();
            workers
                .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        let mut findings: Vec<_> = found.map_err(Error::Threads)?.into_iter().flatten().collect();
        findings.sort_by_key(|(place, _)| *place);
        Ok(findings.into_iter().map(|(_, finding)| finding).collect())
    }

    async fn finding(&self, run: &RunSummary) -> Finding {
        if !run.erased && matches!(run.status, Status::Running | Status::Stopped) {
            return unfinished(run.status);
        }
        self.try_run(run.run).await.unwrap_or_else(|error| {
            let cause = match &error {
                Error::Runtime(RuntimeError::Ledger(LedgerError::Erased(_))) => Cause::Erased,
                Error::Runtime(RuntimeError::Refused(_)) if error.is_usage() => Cause::Refused,
                _ => Cause::Unreadable,
            };
            Finding::Incomparable(cause, error.to_string())
        })
    }

    async fn try_run(&self, id: RunId) -> Result<Finding, Error> {
        if !self.thorough
            && let Some(finding) = self.by_short_cut(id).await?
        {
            return Ok(finding);
        }
        let past = self.home.past(id)?;
        if let Some(finding) = why_unfinished(&past.run) {
            return Ok(finding);
        }
        Ok(Finding::of(&past.run, self.home.stage().perform(self.rehearsal(&past)).await?, true))
    }

    fn rehearsal(&self, past: &Past) -> Rehearsal {
        let mut rehearsal = past.on(self.candidate.clone());
        let own = std::mem::replace(&mut rehearsal.submission.params, self.params.clone());
        rehearsal.submission.params.extend(own);
        rehearsal
    }

    fn short_cut(&self, old: &Arc<Pack>) -> Option<Arc<ShortCut>> {
        let mut known = self.short_cuts.lock().unwrap_or_else(PoisonError::into_inner);
        let plan = || ShortCut::plan(old, &self.candidate, &self.params).map(Arc::new);
        known.entry(old.id.digest).or_insert_with(plan).clone()
    }
}

/// As much as a main thread has, since expressions and values nest.
const STACK_BYTES: usize = 8 << 20;

impl Finding {
    fn of(before: &Run, after: Performed, is_whole: bool) -> Self {
        Self::Tried { changes: compare(before, &after.run), lacks: after.lacks, is_whole }
    }
}

/// A run that waits for people has done all that it can, and so can be compared.
fn why_unfinished(run: &Run) -> Option<Finding> {
    match run.status() {
        status @ (Status::Running | Status::Stopped) => Some(unfinished(status)),
        _ => run.waits().next().map(|wait| {
            Finding::Incomparable(
                Cause::Unfinished,
                format!("`{}` waits for a model's reply or a budget", wait.slot),
            )
        }),
    }
}

fn unfinished(status: Status) -> Finding {
    Finding::Incomparable(Cause::Unfinished, format!("the run is {}", status.name()))
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Question").field("candidate", &self.candidate.id).finish_non_exhaustive()
    }
}
