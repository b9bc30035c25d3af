//! Sets a case on the stage, and keeps count of what live calls cost.

use std::sync::Arc;

use countersign_core::connection::Effect;
use countersign_core::event::{Options, Submission};
use countersign_core::model::{Request, Tier};
use countersign_core::spend::{Amounts, Meter};
use countersign_core::{Language, Person};
use countersign_documents::Reader;
use countersign_kernel::Refusal;
use countersign_models::Model;
use countersign_pack::{Pack, Tests};
use countersign_runtime::{Error as RuntimeError, Resources};

use super::replies::Replies;
use super::round::Unjudged;
use super::script::Script;
use super::tested::Spent;
use super::trial::Trial;
use crate::Error;
use crate::rehearsal::{Performed, Recording, Registers, Rehearsal, Rehearsed, Stage, ToolCall};

/// All the rounds of all the cases of one trial.
pub(super) struct Sitting<'a> {
    pub pack: &'a Arc<Pack>,
    pub trial: &'a Trial,
    pub tests: &'a Tests,
    pub reader: &'a Reader,
    stage: Stage<'a>,
    resources: &'a Resources,
    run_limits: &'a Amounts,
    model: Option<Arc<dyn Model>>,
    is_priced: bool,
    /// On the whole sitting.
    caps: Amounts,
    spent: Amounts,
}

impl<'a> Sitting<'a> {
    pub(super) fn new(
        (stage, resources, run_limits, reader): (Stage<'a>, &'a Resources, &'a Amounts, &'a Reader),
        pack: &'a Arc<Pack>,
        trial: &'a Trial,
    ) -> Result<Self, Error> {
        let connect = |name: &String| (resources.connect)(name, false).map_err(RuntimeError::from);
        let model = trial.model.as_ref().map(connect).transpose()?;
        let mut caps = resources.day_limits.clone();
        if let Some(budget) = trial.budget {
            caps.entry(Meter::Usd).and_modify(|cap| *cap = budget.min(*cap)).or_insert(budget);
        }
        let estimates = |model: &Arc<dyn Model>| {
            Tier::ALL.map(|(_, tier)| model.estimate(&Request { tier, ..Request::default() }))
        };
        let unpriced = model.iter().flat_map(estimates).find(|estimate| estimate.usd.is_none());
        let is_capped = [&caps, run_limits, &pack.limits].iter().any(|caps| caps.contains_key(&Meter::Usd));
        let is_priced = match unpriced {
            Some(estimate) if is_capped => return Err(RuntimeError::Unpriced(estimate.model).into()),
            unpriced => unpriced.is_none(),
        };
        let tests = trial.thresholds.as_ref().unwrap_or(&pack.tests);
        Ok(Self {
            pack,
            trial,
            tests,
            reader,
            stage,
            resources,
            run_limits,
            model,
            is_priced,
            caps,
            spent: Amounts::new(),
        })
    }

    /// The case before anybody acts, with what is to be asked live taken out of its recording.
    pub(super) fn setting(&self, script: &Script) -> Rehearsal {
        let Replies { mut model, mut windows, mut snapshots, budget, mut recording } = script.replies.clone();
        if self.model.is_some() {
            (model, windows, recording.replies) = (self.trial.model.clone(), Default::default(), Vec::new());
        }
        if self.trial.connect {
            snapshots.clear();
            recording.calls.retain(|call| !self.is_read_live(call));
        }
        let unbound = self.unbound(script, &recording);
        let limits = self.model.as_ref().map(|_| self.run_limits.clone()).unwrap_or_default();
        let submission = Submission {
            pack: self.pack.id.clone(),
            inputs: script.inputs.clone(),
            params: script.params.clone(),
            options: Options { model, limits, budget, unbound, ..Options::default() },
            by: Person::unauthenticated("case"),
            team: None,
            today: script.today,
            snapshots,
            windows,
            released: None,
        };
        Rehearsal {
            // A case that was made of a run had other runs around it, which an empty register would deny.
            registers: if recording.statements.is_empty() { Registers::Empty } else { Registers::Recorded },
            recording,
            answers: script.answers.clone(),
            model: self.model.clone(),
            fetches: self.trial.connect,
            ..Rehearsal::new(self.pack.clone(), submission, script.files.clone())
        }
    }

    /// What was said joins the rehearsal's recording, so that going through it again asks nothing twice.
    pub(super) async fn rehearse(&mut self, rehearsal: &mut Rehearsal) -> Result<Rehearsed, Unjudged> {
        let spent = |meter| self.spent.get(meter).copied().unwrap_or_default();
        rehearsal.day_left =
            self.caps.iter().map(|(meter, cap)| (*meter, cap.saturating_sub(spent(meter)))).collect();
        let rehearsed = self.perform(rehearsal.clone()).await.map_err(Unjudged::broken)?;
        for (meter, amount) in &rehearsed.spent {
            self.spent.entry(*meter).and_modify(|all| *all = all.saturating_add(*amount)).or_insert(*amount);
        }
        let (known, said) = (&mut rehearsal.recording, &rehearsed.recording);
        let news = said.news_to(known);
        if let Some(outage) = news.outage().filter(|_| self.model.is_some() || self.trial.connect) {
            return Err(Unjudged::broken(outage));
        }
        if let Some(wait) = rehearsed.run.waits().next() {
            return Err(Unjudged::broken(format!(
                "`{}` is held back: {}",
                wait.slot,
                wait.reason.get(Language::En)
            )));
        }
        if !rehearsed.lacks.is_empty() {
            return Err(Unjudged::stale(&rehearsed.lacks));
        }
        known.replies.extend(news.replies);
        known.calls.extend(news.calls);
        known.skills.clone_from(&said.skills);
        Ok(rehearsed)
    }

    /// Unlike [`Stage::rehearse`], it keeps the calls that the case itself answers, since it may expect their arguments.
    async fn perform(&self, rehearsal: Rehearsal) -> Result<Rehearsed, Error> {
        let Performed { run, events, lacks, lapsed, spent } = self.stage.perform(rehearsal).await?;
        let recording = Recording::of(self.pack.clone(), &events).map_err(Refusal::from)?;
        Ok(Rehearsed { run, lacks, lapsed, spent, recording })
    }

    pub(super) fn spent(&self) -> Spent {
        let on = |meter| self.spent.get(&meter).copied().unwrap_or_default();
        let count = |meter| on(meter).try_into().unwrap_or_default();
        let usd = self.is_priced.then(|| on(Meter::Usd).normalize());
        Spent { usd, model_calls: count(Meter::Turns), tokens: count(Meter::Tokens) }
    }

    /// A search of a knowledge base has no declaration.
    fn is_read_live(&self, call: &ToolCall) -> bool {
        !self.pack.tools.contains_key(&call.tool) || self.can_read(&call.tool)
    }

    fn can_read(&self, tool: &str) -> bool {
        let terms = self.pack.tools.get(tool).and_then(|tool| self.resources.connections.terms(tool));
        self.trial.connect && terms.is_some_and(|terms| terms.effect == Effect::Read)
    }

    /// The tools of optional connections for which the case has no reply. How this machine is set up has no say.
    fn unbound(&self, script: &Script, recording: &Recording) -> Vec<String> {
        let is_answered = |tool: &String| {
            script.answers.contains_key(tool)
                || recording.calls.iter().any(|call| call.tool == *tool)
                || self.can_read(tool)
        };
        self.pack.forgone(&|_| None).into_iter().filter(|tool| !is_answered(tool)).collect()
    }
}
