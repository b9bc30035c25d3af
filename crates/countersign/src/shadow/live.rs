//! Rounds beside the live version: one for each of its runs since the candidate was proposed. Nobody picks them.

use std::sync::Arc;

use countersign_core::event::{Event, GateKind, Status};
use countersign_core::shadow::{Against, Round, Verdict};
use countersign_governance::Directory;
use countersign_kernel::Run;
use countersign_ledger::RunSummary;
use countersign_pack::Pack;
use countersign_runtime::matter;

use super::allowance::{Tried, add};
use super::details::{Details, Kept};
use super::{Pair, count};
use crate::rehearsal::{Past, compare, results};
use crate::{Countersign, Error};

/// The most rounds in one event, and so the most work that a crash can lose.
const RECORDED_AT_ONCE: usize = 250;

/// Which of the runs that have a round already are compared again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Again {
    Moved,
    MovedOrIncomplete,
}

/// A run that has come to rest, and its round so far.
pub(super) struct Due {
    run: RunSummary,
    earlier: Option<Round>,
}

impl Countersign {
    /// Compares each live run that has come to rest since it was last compared. With no candidate, it does nothing.
    pub async fn catch_up_shadow(&self, pack: &str) -> Result<(), Error> {
        let Some(pair) = self.directory()?.candidate(pack).map(Pair::of) else { return Ok(()) };
        self.compare_due(&pair, Again::Moved, |_| true).await
    }

    /// The same, and the runs whose rounds are incomplete. A round that differed is never made again.
    pub async fn retry_shadow(&self, pack: &str) -> Result<(), Error> {
        let pair = Pair::of(self.directory()?.open_candidate(pack)?);
        self.compare_due(&pair, Again::MovedOrIncomplete, |_| true).await
    }

    /// Follows every candidate for as long as a server has nothing else to do. It gives the most rounds that one has.
    pub(crate) async fn follow_candidates(&self, is_idle: impl Fn() -> bool + Sync) -> Result<usize, Error> {
        let (directory, mut most, mut outcome) = (self.directory()?, 0, Ok(()));
        for pair in directory.open_candidates().map(Pair::of).collect::<Vec<_>>() {
            let rounds = directory.rounds().of(pair.candidate, pair.live, Against::Live).len();
            let room = self.shadowing.settings.most_rounds.saturating_sub(rounds);
            if room > 0 {
                most = most.max(rounds);
                outcome =
                    outcome.and(self.compare_due(&pair, Again::Moved, |done| done < room && is_idle()).await);
            }
        }
        outcome.and(Ok(most))
    }

    /// Oldest first, for as long as `goes_on` says so of the number that are done.
    async fn compare_due(
        &self,
        pair: &Pair,
        again: Again,
        goes_on: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let Some(live) = pair.live else { return Ok(()) };
        let _turn = self.shadowing.turn.lock().await;
        let due = self.runs_due(&*self.directory()?, pair, again)?;
        if due.is_empty() {
            return Ok(());
        }
        let (candidate, live, mut rounds) = (self.version(pair.candidate)?, self.version(live)?, Vec::new());
        for (done, due) in due.iter().enumerate() {
            if !goes_on(done) {
                break;
            }
            rounds.push(self.round_of(due, &candidate, &live).await);
            if rounds.len() == RECORDED_AT_ONCE {
                self.record_rounds(pair, std::mem::take(&mut rounds)).await?;
            }
            tokio::task::yield_now().await;
        }
        self.record_rounds(pair, rounds).await
    }

    pub(super) fn runs_due(
        &self,
        directory: &Directory,
        pair: &Pair,
        again: Again,
    ) -> Result<Vec<Due>, Error> {
        let Some((live, since)) = pair.live.zip(pair.since) else { return Ok(Vec::new()) };
        let mut runs = self.runs(None)?;
        runs.retain(|run| run.pack == pair.pack && run.started >= since && run.status != Status::Running);
        let due = runs.into_iter().filter_map(|run| {
            let earlier = directory.rounds().of_live_run(pair.candidate, live, run.run);
            let is_due = match earlier {
                // A run whose version cannot be told may have been the one that differed.
                None => self.listing(run.run).ok().is_none_or(|listing| listing.pack_digest == live),
                Some(round) if run.erased || round.verdict == Verdict::Differs => false,
                Some(round) => {
                    round.as_of < run.updated
                        || again == Again::MovedOrIncomplete && round.verdict == Verdict::Incomplete
                }
            };
            is_due.then(|| Due { run, earlier: earlier.cloned() })
        });
        Ok(due.collect())
    }

    /// A run that cannot be compared is an incomplete round, and holds up no other.
    async fn round_of(&self, due: &Due, candidate: &Arc<Pack>, live: &Pack) -> Round {
        let RunSummary { run, started, updated, .. } = due.run;
        let mut round = Round {
            run,
            against: Against::Live,
            at: started,
            as_of: updated,
            subject: String::new(),
            verdict: Verdict::Incomplete,
            compared: 0,
            differing: 0,
            details: None,
        };
        let mut kept = due.earlier.as_ref().and_then(|it| self.round_details(it).ok()).unwrap_or_default();
        kept.details = Details { spent: kept.details.spent, ..Details::default() };
        match self.beside_live(&mut round, &mut kept, candidate, live).await {
            Ok(true) => {}
            Ok(false) => {
                let earlier = due.earlier.clone().unwrap_or(Round { verdict: Verdict::Empty, ..round });
                return Round { as_of: updated, ..earlier };
            }
            Err(error) => kept.details.obstacle = Some(error.to_string()),
        }
        if matches!(round.verdict, Verdict::Differs | Verdict::Incomplete) || !kept.replies.is_empty() {
            // The verdict stands without them, as it must if the run has just been erased.
            round.details = self.keep_details(run, &kept, None).await.ok();
        }
        round
    }

    /// False if the run has no result of the live version to compare with.
    async fn beside_live(
        &self,
        round: &mut Round,
        kept: &mut Kept,
        candidate: &Arc<Pack>,
        live: &Pack,
    ) -> Result<bool, Error> {
        let past = self.past(round.run)?;
        if past.run.status() == Status::Running {
            return Ok(false);
        }
        let mut past = self.before_any_stop(past)?;
        let is_varied = !past.run.submission().params.is_empty() || past.run.variant().is_some();
        if is_varied || past.run.waits().next().is_some() {
            return Ok(false);
        }
        if past.run.status() == Status::Running {
            return Err(Error::Usage("the live run was stopped before it had a result".into()));
        }
        past.recording.replies.extend(kept.replies.iter().cloned());
        let Tried { rehearsed, setback } = self.try_candidate(&past, candidate, Some(live)).await?;

        let (changes, known) = (compare(&past.run, &rehearsed.run), known_outputs(&past.run));
        // A lack may have kept someone's act from applying, and what follows from that is not the candidate's doing.
        let is_held_up = !rehearsed.lacks.is_empty();
        round.verdict = match changes.as_slice() {
            [_, ..] if setback.is_some() || is_held_up && !rehearsed.lapsed.is_empty() => Verdict::Incomplete,
            [_, ..] => Verdict::Differs,
            [] if is_held_up => Verdict::Incomplete,
            [] if known == 0 || is_unworked(&past.run) => Verdict::Empty,
            [] => Verdict::Clean,
        };
        round.subject = self.round_subject(&matter(live, past.run.submission()));
        round.compared = count(known + past.run.checks().len());
        if round.verdict == Verdict::Differs {
            round.differing = count(changes.len());
            kept.details.changes = changes;
        }
        if !rehearsed.spent.is_empty() {
            add(&mut kept.details.spent, &rehearsed.spent);
            kept.replies = rehearsed.recording.replies;
        }
        kept.details.obstacle = setback.filter(|_| round.verdict == Verdict::Incomplete);
        kept.details.lacks = rehearsed.lacks;
        Ok(true)
    }

    /// A stopped run is compared as it stood, so stopping one hides nothing.
    pub(super) fn before_any_stop(&self, past: Past) -> Result<Past, Error> {
        if past.run.status() != Status::Stopped {
            return Ok(past);
        }
        let mut history = self.history(past.id)?;
        let stop = history.iter().position(|it| matches!(it.event, Event::RunStopped { .. }));
        history.truncate(stop.unwrap_or(usize::MAX));
        let pack = self.runtime.pack_of(past.id, &history)?;
        self.past_of(past.id, pack, &history.into_iter().map(|recorded| recorded.event).collect::<Vec<_>>())
    }
}

/// An output that only repeats an input agrees whatever the candidate does.
fn known_outputs(run: &Run) -> usize {
    let repeats_input = |path: &str| {
        let output = path.split(['.', '[']).next().and_then(|name| run.pack().outputs.get(name));
        output.and_then(|output| output.value.as_path()?.first()).is_some_and(|start| start == "inputs")
    };
    results(run).iter().filter(|(path, leaf)| leaf.as_unknown().is_none() && !repeats_input(path)).count()
}

/// Agreeing on a run that has failed, or still asks for what it needs, shows next to nothing.
fn is_unworked(run: &Run) -> bool {
    run.status() == Status::Failed || run.open_gates().iter().any(|open| open.gate.kind == GateKind::Supply)
}
