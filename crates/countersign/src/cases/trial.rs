//! Works all of a pack's cases, and scores them.

use std::sync::Arc;

use countersign_core::{Decimal, Digest};
use countersign_pack::{Pack, Tests};
use indexmap::IndexMap;

use super::judge::Mark;
use super::rendering::unwritable;
use super::replies::Replies;
use super::round::{Round, Unjudged};
use super::script::Script;
use super::sitting::Sitting;
use super::stability::Tally;
use super::suite::Suite;
use super::tested::{CaseResult, Miss, Score, Tested, Unstable, Verdict};
use super::thresholds::{Share, thresholds};
use crate::rehearsal::Recording;
use crate::{Countersign, Error, Setup};

/// How to work the cases. By default it is once, from their recordings, with nothing contacted.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// Is asked in place of the recorded replies.
    pub model: Option<String>,
    /// How many times each case is worked; once at least.
    pub repeat: u32,
    /// Whether read-only connections and knowledge bases are asked in place of their recorded replies.
    pub connect: bool,
    /// Whether what was said replaces each case's recording. An inherited case keeps its own.
    pub record: bool,
    /// The most that the whole trial may spend, in US dollars.
    pub budget: Option<Decimal>,
    /// In place of the pack's.
    pub thresholds: Option<Tests>,
}

/// All the rounds of one case.
struct Worked {
    result: CaseResult,
    scores: Vec<Score>,
    /// Of its expectations, those that came out the same in every round.
    steady: Share,
    unstable: Vec<Unstable>,
}

impl Setup {
    /// Needs no home, and so has none of a home's knowledge bases.
    pub async fn test(&self, pack: &Arc<Pack>, suite: &Suite, trial: &Trial) -> Result<Tested, Error> {
        self.sitting(pack, trial)?.test(suite).await
    }

    /// Fails if the trial's model cannot be used. Nothing is contacted.
    pub fn check_trial(&self, pack: &Arc<Pack>, trial: &Trial) -> Result<(), Error> {
        self.sitting(pack, trial).map(drop)
    }

    fn sitting<'a>(&'a self, pack: &'a Arc<Pack>, trial: &'a Trial) -> Result<Sitting<'a>, Error> {
        Sitting::new((self.stage(), &self.resources, &self.run_limits, &self.reader), pack, trial)
    }
}

impl Countersign {
    /// Stores nothing. Unless the trial connects, the result is the same in every home.
    pub async fn test(&self, pack: &Arc<Pack>, suite: &Suite, trial: &Trial) -> Result<Tested, Error> {
        let stage = if trial.connect { self.stage() } else { self.stage().without_bases() };
        Sitting::new((stage, self.runtime.resources(), &self.run_limits, &self.reader), pack, trial)?
            .test(suite)
            .await
    }
}

impl Trial {
    fn rounds(&self) -> u32 {
        self.repeat.max(1)
    }

    fn refusal(&self, suite: &Suite) -> Option<&'static str> {
        let is_live = self.model.is_some() || self.connect;
        if self.rounds() > 1 && !is_live {
            Some("recorded replies never vary, so --repeat needs --model or --connect")
        } else if self.record && !is_live {
            Some("--record needs --model or --connect, or there is nothing new to record")
        } else if self.record && self.rounds() > 1 {
            Some("a recording holds one round, so --record cannot go with --repeat")
        } else if self.record && !suite.scripts.iter().any(|script| script.place.is_own) {
            Some("--record needs a pack's folder that has cases of its own")
        } else {
            None
        }
    }
}

impl Sitting<'_> {
    async fn test(mut self, suite: &Suite) -> Result<Tested, Error> {
        if let Some(refusal) = self.trial.refusal(suite) {
            return Err(Error::Usage(refusal.into()));
        }
        let (mut cases, mut unstable, mut steady) = (Vec::new(), Vec::new(), Share::default());
        let mut rounds = vec![Score::default(); self.trial.rounds() as usize];
        for script in &suite.scripts {
            let worked = self.work(script).await?;
            rounds.iter_mut().zip(worked.scores).for_each(|(all, one)| *all = [*all, one].into_iter().sum());
            steady = Share { good: steady.good + worked.steady.good, all: steady.all + worked.steady.all };
            unstable.extend(worked.unstable);
            cases.push(worked.result);
        }
        let thresholds = thresholds(self.tests, &cases, &rounds, steady);
        Ok(Tested {
            pack: self.pack.id.name.clone(),
            version: self.pack.id.version.clone(),
            digest: self.pack.id.digest,
            cases_digest: Digest::of_json(&suite.digests()),
            passed: thresholds.iter().all(|threshold| threshold.holds),
            model: self.trial.model.clone(),
            rounds: self.trial.rounds(),
            score: rounds.into_iter().sum(),
            thresholds,
            cases,
            unstable,
            cost: self.spent(),
        })
    }

    async fn work(&mut self, script: &Script) -> Result<Worked, Error> {
        let (mut rounds, mut tally, mut skills) = (Vec::new(), Tally::default(), Vec::new());
        let (mut unjudged, mut causes) = (None, Vec::new());
        for _ in 0..self.trial.rounds() {
            let mut rehearsal = self.setting(script);
            // A skill gives the same for the same arguments, and reading a long report again would be most of the time.
            rehearsal.recording.skills = std::mem::take(&mut skills);
            let Round { marks, mut rehearsed } = match self.round(script, rehearsal).await {
                Ok(round) => round,
                Err(why) => {
                    unjudged = Some(why);
                    break;
                }
            };
            if rounds.is_empty() {
                causes = unwritable(&rehearsed.run, script.files.clone(), self.reader);
            }
            skills = std::mem::take(&mut rehearsed.recording.skills);
            if self.trial.rounds() > 1 {
                tally.count(&rehearsed.run);
            }
            if self.trial.record && script.place.is_own && causes.is_empty() {
                rehearsed.recording.calls.retain(|call| !script.answers.contains_key(&call.tool));
                // Empty registers need no recording, and one would go stale with every change of a key.
                let statements = script.replies.recording.statements.clone();
                let recording = Recording { statements, ..rehearsed.recording };
                Replies::new(rehearsed.run.submission(), recording).write(&script.place.replies())?;
            }
            rounds.push(marks);
        }
        let (scores, misses): (Vec<Score>, _) =
            (rounds.iter().map(|marks| marks.iter().map(Mark::score).sum()).collect(), misses(&rounds));
        let verdict = match (causes.is_empty(), misses.is_empty()) {
            (false, _) => Verdict::Broken,
            (true, false) => Verdict::Missed,
            (true, true) => Verdict::Passed,
        };
        let Unjudged { verdict, causes } = unjudged.unwrap_or(Unjudged { verdict, causes });
        let result = CaseResult {
            name: script.place.name.clone(),
            title: script.title.clone(),
            file: script.place.shown.clone(),
            digest: script.digest,
            verdict,
            causes,
            score: scores.iter().copied().sum(),
            misses,
        };
        Ok(Worked { unstable: tally.unstable(&result.name), result, scores, steady: steady(&rounds) })
    }
}

fn misses(rounds: &[Vec<Mark>]) -> Vec<Miss> {
    let mut misses: IndexMap<_, Miss> = IndexMap::new();
    for (mark, miss) in rounds.iter().flatten().filter_map(|mark| Some((mark, mark.to_miss()?))) {
        misses.entry((mark.identity(), &mark.actual)).and_modify(|miss| miss.rounds += 1).or_insert(miss);
    }
    misses.into_values().collect()
}

fn steady(rounds: &[Vec<Mark>]) -> Share {
    let mut seen: IndexMap<_, Vec<&String>> = IndexMap::new();
    rounds.iter().flatten().for_each(|mark| seen.entry(mark.identity()).or_default().push(&mark.actual));
    let is_steady =
        |all: &&Vec<&String>| all.len() >= rounds.len() && all.iter().all(|it| Some(it) == all.first());
    Share { good: seen.values().filter(is_steady).count(), all: seen.len() }
}
