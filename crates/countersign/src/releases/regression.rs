//! What a candidate would change in the home's released runs, compared with the live version.

use std::collections::{BTreeMap, HashSet};
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use countersign_core::event::Event;
use countersign_core::{RunId, Timestamp};
use countersign_ledger::{Error as LedgerError, Ledger};
use countersign_pack::{Pack, RedLine};

use super::red_lines::{self, Crossing};
use crate::impact::{Cause, Flipped, Impact, Question};
use crate::rehearsal::Change;
use crate::{Countersign, Error};

/// The times at which the runs were submitted.
pub(super) type Period = (Bound<Timestamp>, Bound<Timestamp>);

#[derive(Debug)]
pub(super) struct Regression {
    /// Of the runs that are not left out.
    pub impact: Impact,
    /// Those that are erased or unfinished, or that the live version cannot work either.
    pub left_out: u64,
    pub crossings: Vec<Crossing>,
    /// The red lines that name nothing in any run.
    pub unmatched: Vec<String>,
}

/// The released runs of a period. Trials from folders and with `--param` say nothing of live work.
#[derive(Default)]
struct Chosen {
    /// Oldest first.
    runs: Vec<RunId>,
    /// Those among them that ran on another version than the live one.
    older: HashSet<RunId>,
    erased: u64,
}

impl Regression {
    pub(super) fn judged(&self) -> u64 {
        self.impact.unchanged + self.impact.flipped.len() as u64
    }

    pub(super) fn unjudged(&self) -> u64 {
        (self.impact.undecided.len() + self.impact.incomparable.len()) as u64
    }

    /// A run may be known to change, although a part of it could not be judged.
    pub(super) fn changed(&self) -> u64 {
        let partly = self.impact.undecided.iter().filter(|run| !run.changes.is_empty());
        (self.impact.flipped.len() + partly.count()) as u64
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
        if let Some(live) = live.filter(|_| !chosen.older.is_empty()) {
            rebase(&mut impact, self.impact_on(live, chosen.older).await?, &chosen.runs);
        }
        impact.incomparable.retain(|run| !matches!(run.cause, Cause::Erased | Cause::Unfinished));
        let listed = impact.flipped.len() + impact.undecided.len() + impact.incomparable.len();
        impact.runs = impact.unchanged + listed as u64;

        let flipped = impact.flipped.iter().map(|it| (it.run, &it.changes));
        let changes = flipped.chain(impact.undecided.iter().map(|it| (it.run, &it.changes)));
        let (mut crossings, mut unmatched) = (Vec::new(), lines.to_vec());
        for (run, change) in
            changes.flat_map(|(run, changes)| changes.iter().map(move |change| (run, change)))
        {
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
            impact,
            crossings,
            unmatched: unmatched.iter().map(RedLine::name).collect(),
        })
    }

    async fn impact_on(&self, pack: &Arc<Pack>, runs: HashSet<RunId>) -> Result<Impact, Error> {
        let readable = Arc::new(move |run: RunId| runs.contains(&run));
        self.impact(Question { readable: Some(readable), ..Question::new(pack.clone()) }).await
    }
}

fn choose(ledger: &Ledger, live: &Pack, period: Period) -> Result<Chosen, LedgerError> {
    let (mut chosen, runs) = (Chosen::default(), ledger.runs(None)?);
    for run in runs.iter().filter(|run| run.pack == live.id.name && period.contains(&run.started)) {
        match first_event(ledger, run.run) {
            Err(LedgerError::Erased(_)) => chosen.erased += 1,
            Ok(Some(Event::RunStarted(submission))) if !submission.is_released() => {}
            Ok(Some(Event::RunStarted(submission))) if submission.pack != live.id => {
                chosen.runs.push(run.run);
                chosen.older.insert(run.run);
            }
            // A damaged run is kept, so that it is listed as one that could not be judged.
            _ => chosen.runs.push(run.run),
        }
    }
    Ok(chosen)
}

fn first_event(ledger: &Ledger, run: RunId) -> Result<Option<Event>, LedgerError> {
    let sealed = ledger.load_sealed(run)?;
    let json = sealed.events().next().map(|(_, event)| event.open()).transpose()?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
}

/// Both impacts start from what older versions recorded. This leaves what the candidate changes of what the live
/// version would give, so that a change is signed for once, and undoing it is a change too.
fn rebase(candidate: &mut Impact, live: Impact, order: &[RunId]) {
    let undecided = live.undecided.iter().map(|it| it.run);
    let baseless: HashSet<RunId> = undecided.chain(live.incomparable.iter().map(|it| it.run)).collect();
    // What the candidate can judge is held against the record, if the live version gives nothing to go by.
    candidate.undecided.retain(|it| !baseless.contains(&it.run));
    candidate.incomparable.retain(|it| !baseless.contains(&it.run));

    let mut signed: BTreeMap<RunId, Vec<Change>> =
        live.flipped.into_iter().map(|it| (it.run, it.changes)).collect();
    for run in &mut candidate.undecided {
        let earlier = signed.remove(&run.run).unwrap_or_default();
        run.changes = beyond(&earlier, std::mem::take(&mut run.changes));
    }
    for run in &candidate.incomparable {
        signed.remove(&run.run);
    }
    let judged = candidate.unchanged + candidate.flipped.len() as u64;
    let mut flipped: BTreeMap<RunId, Vec<Change>> =
        candidate.flipped.drain(..).map(|it| (it.run, it.changes)).collect();
    let net = order.iter().filter_map(|run| {
        let (own, earlier) =
            (flipped.remove(run).unwrap_or_default(), signed.remove(run).unwrap_or_default());
        let undone = earlier.iter().filter(|it| !own.iter().any(|change| is_same_place(it, change)));
        let undone: Vec<Change> =
            undone.map(|it| Change { from: it.to.clone(), to: it.from.clone(), ..it.clone() }).collect();
        let changes = [beyond(&earlier, own), undone].concat();
        (!changes.is_empty()).then_some(Flipped { run: *run, changes })
    });
    candidate.flipped = net.collect();
    candidate.unchanged = judged.saturating_sub(candidate.flipped.len() as u64);
}

fn beyond(earlier: &[Change], changes: Vec<Change>) -> Vec<Change> {
    let from_live = |change: Change| match earlier.iter().find(|it| is_same_place(it, &change)) {
        Some(earlier) => Change { from: earlier.to.clone(), ..change },
        None => change,
    };
    changes.into_iter().map(from_live).filter(|change| change.from != change.to).collect()
}

fn is_same_place(one: &Change, other: &Change) -> bool {
    one.subject == other.subject && one.path == other.path
}
