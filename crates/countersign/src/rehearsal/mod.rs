//! Works a pack in memory, answering it from what was recorded. Tests, impact and shadow rounds all run on this.
//!
//! A [`Stage`] holds skills, knowledge and connections, and no ledger, register or notifier: a rehearsal has
//! nothing to append to, reserve in or notify with. Of the connections it calls only those that the operator
//! declares read-only, and only if it is told to.
//!
//! `recorder` makes a [`Recording`] of a run's events, and `tape` finds its answers by what was asked. `performance`
//! drives the kernel, with `calls` for its intents and `acts` for what people did. [`compare`] says what differs
//! between two runs, in the terms of `results` and `decisions`.

mod acts;
mod calls;
mod compare;
mod decisions;
mod past;
mod performance;
mod recorder;
mod recording;
mod registers;
mod results;
mod tape;

use std::fmt;
use std::sync::{Arc, LazyLock};

use countersign_core::Value;
use countersign_core::event::Submission;
use countersign_core::model::{Request, Tier};
use countersign_core::spend::Amounts;
use countersign_kernel::{Refusal, Run};
use countersign_models::Model;
use countersign_pack::Pack;
use countersign_runtime::{Knowledge, Resources};
pub use countersign_tools::Files;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::acts::Act;
pub use self::compare::{Change, Subject, compare};
pub use self::past::Past;
pub(crate) use self::performance::{Performance, Performed};
pub(crate) use self::recorder::retrace;
pub use self::recording::{ModelTurn, Recording, RegisterAnswer, SkillCall, ToolCall};
pub use self::registers::Registers;
pub use self::results::{leaves, results};
use crate::{Countersign, Error, Setup};

/// All that a rehearsal can reach.
#[derive(Clone, Copy, Debug)]
pub struct Stage<'a> {
    resources: &'a Resources,
    knowledge: &'a Arc<Knowledge>,
}

#[derive(Clone)]
pub struct Rehearsal {
    pub pack: Arc<Pack>,
    /// Agents run only if it names a model, whether their replies are recorded or live.
    pub submission: Submission,
    pub files: Arc<dyn Files>,
    pub recording: Recording,
    /// By declared tool, the reply to any call of it. It comes before the recording, and nothing is sent.
    pub answers: IndexMap<String, Value>,
    /// Is asked whatever the recording lacks.
    pub model: Option<Arc<dyn Model>>,
    /// What the day's caps still allow that model. All other caps, and data classes, hold as in a live run.
    pub day_left: Amounts,
    /// Whether a read that the recording lacks may go to its connection.
    pub fetches: bool,
    pub registers: Registers,
}

#[derive(Clone, Debug)]
pub struct Rehearsed {
    /// As far as it got. The steps behind a lack are unsettled.
    pub run: Run,
    pub lacks: Vec<Lack>,
    /// What people did that no longer applies.
    pub lapsed: Vec<Act>,
    /// By live model calls. The run's own cost counts the recorded ones too.
    pub spent: Amounts,
    /// All that was said in this rehearsal, and the acts that applied.
    pub recording: Recording,
}

/// Something that a rehearsal needed from outside, and did not have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub struct Lack {
    /// With its item's key, as in `locate[a]`.
    pub step: String,
    pub need: Need,
    pub tool: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    ModelCall,
    Fetch,
    Register,
    /// The reply to a write that was never sent.
    Write,
}

static OF_PACKS: LazyLock<Arc<Knowledge>> = LazyLock::new(Arc::default);

impl Setup {
    /// With no home, the only knowledge is what a pack itself brings.
    pub fn stage(&self) -> Stage<'_> {
        Stage { resources: &self.resources, knowledge: &OF_PACKS }
    }
}

impl Countersign {
    pub fn stage(&self) -> Stage<'_> {
        Stage { resources: self.runtime.resources(), knowledge: self.runtime.knowledge() }
    }
}

impl Rehearsal {
    /// With nothing recorded, and nothing live.
    pub fn new(pack: Arc<Pack>, submission: Submission, files: Arc<dyn Files>) -> Self {
        let (recording, answers, model, day_left, fetches, registers) = Default::default();
        Self { pack, submission, files, recording, answers, model, day_left, fetches, registers }
    }
}

impl Stage<'_> {
    /// Fails if the pack refuses the inputs, or a connection that it may call cannot be had.
    pub async fn rehearse(&self, rehearsal: Rehearsal) -> Result<Rehearsed, Error> {
        let pack = rehearsal.pack.clone();
        let Performed { run, events, lacks, lapsed, spent } = self.perform(rehearsal).await?;
        let recording = Recording::of(pack, &events).map_err(Refusal::from)?;
        Ok(Rehearsed { run, lacks, lapsed, spent, recording })
    }

    /// As if it had no home.
    pub(crate) fn without_bases(self) -> Self {
        Self { knowledge: &OF_PACKS, ..self }
    }

    /// The tools of the pack's optional connections that are not bound here.
    pub fn unbound(&self, pack: &Pack) -> Vec<String> {
        pack.forgone(&|tool| self.resources.connections.terms(tool))
    }

    pub(crate) async fn perform(&self, mut rehearsal: Rehearsal) -> Result<Performed, Error> {
        let Rehearsal { pack, submission, model, fetches, .. } = &mut rehearsal;
        submission.pack = pack.id.clone();
        if let Some(model) = model.as_ref().filter(|_| submission.windows.is_empty()) {
            let window =
                |tier| Some((tier, model.estimate(&Request { tier, ..Request::default() }).context_tokens?));
            submission.windows = Tier::ALL.into_iter().filter_map(|(_, tier)| window(tier)).collect();
        }
        if *fetches && submission.snapshots.is_empty() && self.knowledge.has_bases() {
            submission.snapshots = self.knowledge.pin(pack)?;
        }
        let (run, events) = Run::start(pack.clone(), submission.clone())?;
        Performance::new(*self, &rehearsal, run, events).play().await
    }
}

impl fmt::Debug for Rehearsal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rehearsal").field("pack", &self.pack.id).finish_non_exhaustive()
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (step, tool) = (&self.step, self.tool.as_deref().unwrap_or_default());
        match self.need {
            Need::ModelCall => write!(f, "`{step}` needs a model call"),
            Need::Fetch => write!(f, "`{step}` needs a reply from `{tool}`"),
            Need::Register => write!(f, "`{step}` puts a new question to a register"),
            Need::Write => write!(f, "`{step}` would send `{tool}` a new write"),
        }
    }
}
