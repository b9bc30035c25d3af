//! What a candidate would change in the home's released runs, compared with the live version.

use std::collections::HashSet;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use countersign_core::event::{Event, Status, Submission};
use countersign_core::{RunId, Timestamp};
use countersign_ledger::{Error as LedgerError, Ledger};
use countersign_pack::{Pack, RedLine};

use super::rebase::rebase;
use super::red_lines::{self, Crossing};
use crate::impact::{Cause, Impact, Question};
use crate::rehearsal::{Change, Subject};
use crate::{Countersign, Error};

/// The times at which the runs were submitted.
pub(super) type Period = (Bound<Timestamp>, Bound<Timestamp>);

#[derive(Debug)]
pub(super) struct Regression {
    /// Of the runs that are not left out.
    pub impact: Impact,
    /// Those that are erased, unfinished or outdated, or that fail on both versions alike.
    pub left_out: u64,
    /// Those among them that the live version cannot work either.
    pub outdated: u64,
    pub crossings: Vec<Crossing>,
    /// The red lines that name nothing in any run.
    pub unmatched: Vec<String>,
}

/// The released runs of a period. Trials from folders and with `--param` say nothing of live work.
#[derive(Default)]
struct Chosen {
    /// Oldest first.
    runs: Vec<RunId>,
    /// Those among them that ran on another version than the live one, or on a canary's side.
    older: HashSet<RunId>,
    /// Those among them that failed. To fail alike again is no evidence, or unreadable files would make up `min_runs`.
    failed: HashSet<RunId>,
    erased: u64,
}

impl Regression {
    /// What changes, but for the positions in lists: enough to tell whether another kind of change has turned up.
    pub(super) fn places(&self) -> HashSet<(Subject, &str)> {
        let places =
            changes(&self.impact).map(|(_, it)| (it.subject, it.path.split('[').next().unwrap_or_default()));
        places.collect()
    }
}

impl Countersign {
    /// With no live version there is nothing to regress from, and no run is looked at.
    pub(super) async fn regression(
        &self,
        candidate: &Arc<Pack>,
        live: Option<&Arc<Pack>>,
        lines: &[RedLine],
        period: Period,
    ) -> Result<Regression, Error> {
        let (ledger, own) = (self.runtime.ledger().clone(), live.cloned());
        let choose = move || own.map_or_else(|| Ok(Chosen::default()), |live| choose(&ledger, &live, period));
        let chosen = tokio::task::spawn_blocking(choose).await.map_err(Error::Crashed)??;
        let mut impact = self.impact_on(candidate, chosen.runs.iter().copied().collect()).await?;
        let mut idle = chosen.failed;
        drop_listed(&mut idle, &impact);
        let outdated = match live.filter(|_| !chosen.older.is_empty()) {
            Some(live) => rebase(&mut impact, self.impact_on(live, chosen.older).await?, &chosen.runs),
            None => 0,
        };
        drop_listed(&mut idle, &impact);
        impact.unchanged = impact.unchanged.saturating_sub(idle.len() as u64);
        let listed = impact.flipped.len() + impact.undecided.len() + impact.incomparable.len();
        impact.runs = impact.unchanged + listed as u64;

        let (mut crossings, mut unmatched) = (Vec::new(), lines.to_vec());
        for (run, change) in changes(&impact) {
            unmatched.retain(|line| !red_lines::watches(line, change));
            let crossed = lines.iter().filter(|line| red_lines::crosses(line, change));
            crossings.extend(crossed.map(|line| Crossing { run, line: line.name(), change: change.clone() }));
        }
        for run in chosen.runs.iter().rev() {
            if unmatched.is_empty() {
                break;
            }
            // One that cannot be read is among the unjudged.
            if let Ok(run) = self.runtime.show(*run) {
                red_lines::drop_matched(&mut unmatched, &run);
            }
            tokio::task::yield_now().await;
        }
        Ok(Regression {
            left_out: chosen.erased + (chosen.runs.len() as u64).saturating_sub(impact.runs),
            outdated,
            impact,
            crossings,
            unmatched: unmatched.iter().map(RedLine::name).collect(),
        })
    }

    /// Of those among the runs that have a result.
    async fn impact_on(&self, pack: &Arc<Pack>, runs: HashSet<RunId>) -> Result<Impact, Error> {
        let readable = Arc::new(move |run: RunId| runs.contains(&run));
        let mut impact =
            self.impact(Question { readable: Some(readable), ..Question::new(pack.clone()) }).await?;
        impact.incomparable.retain(|run| !matches!(run.cause, Cause::Erased | Cause::Unfinished));
        Ok(impact)
    }
}

/// Those of the runs that could be judged only in part too.
fn changes(impact: &Impact) -> impl Iterator<Item = (RunId, &Change)> {
    let flipped = impact.flipped.iter().map(|it| (it.run, &it.changes));
    let runs = flipped.chain(impact.undecided.iter().map(|it| (it.run, &it.changes)));
    runs.flat_map(|(run, changes)| changes.iter().map(move |change| (run, change)))
}

fn drop_listed(runs: &mut HashSet<RunId>, impact: &Impact) {
    let listed = impact.flipped.iter().map(|it| it.run).chain(impact.undecided.iter().map(|it| it.run));
    listed.chain(impact.incomparable.iter().map(|it| it.run)).for_each(|run| _ = runs.remove(&run));
}

fn choose(ledger: &Ledger, live: &Pack, period: Period) -> Result<Chosen, LedgerError> {
    let (mut chosen, runs) = (Chosen::default(), ledger.runs(None)?);
    for run in runs.iter().filter(|run| run.pack == live.id.name && period.contains(&run.started)) {
        match first_event(ledger, run.run) {
            Err(LedgerError::Erased(_)) => {
                chosen.erased += 1;
                continue;
            }
            Ok(Some(Event::RunStarted(submission))) if !submission.is_released() => continue,
            Ok(Some(Event::RunStarted(submission)))
                if submission.pack != live.id || is_varied(&submission) =>
            {
                chosen.older.insert(run.run);
            }
            // A damaged run is kept, so that it is listed as one that could not be judged.
            _ => {}
        }
        chosen.runs.push(run.run);
        chosen.failed.extend((run.status == Status::Failed).then_some(run.run));
    }
    Ok(chosen)
}

fn is_varied(submission: &Submission) -> bool {
    submission.options.canary.as_ref().is_some_and(|canary| canary.variant.is_some())
}

fn first_event(ledger: &Ledger, run: RunId) -> Result<Option<Event>, LedgerError> {
    let sealed = ledger.load_sealed(run)?;
    let json = sealed.events().next().map(|(_, event)| event.open()).transpose()?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
}
