//! A run as the JSON that every front end gives.

use std::path::PathBuf;

use countersign_core::act::Stake;
use countersign_core::event::{GateKind, Status};
use countersign_core::{
    Check, CheckResult, Decimal, Fault, GateId, Instance, Language, Origin, RunId, Severity, Value,
};
use countersign_kernel::StepStatus;
use serde::Serialize;
use serde_json::{Map, Value as Json};
use utoipa::ToSchema;

use crate::canary::RunCanary;
use crate::{Case, Countersign, PeopleView};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RunView {
    #[schema(value_type = String)]
    pub run: RunId,
    pub pack: String,
    pub pack_version: String,
    /// With none, it is shared by all teams.
    pub team: Option<String>,
    /// False if the pack was not the live version when the run was submitted, or a parameter was overridden.
    pub released: bool,
    /// Only a run on the canary's side has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub canary: Option<RunCanary>,
    /// Above 1 once a correction has reopened the completed run.
    pub version: u32,
    #[schema(value_type = String)]
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub error: Option<Fault>,
    /// The language of the reasons and reports.
    #[schema(value_type = String)]
    pub language: Language,
    #[schema(value_type = Object)]
    pub outputs: Map<String, Json>,
    pub checks: Vec<CheckView>,
    pub gates: Vec<GateView>,
    #[serde(flatten)]
    pub people: PeopleView,
    /// What the run waits for besides people.
    pub waits: Vec<WaitView>,
    /// The writes that were sent, and of which no result is known, as `step: tool`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unconfirmed_writes: Vec<String>,
    pub steps: Vec<StepView>,
    pub cost: CostView,
    #[schema(value_type = Vec<String>)]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CheckView {
    pub id: String,
    #[schema(value_type = String)]
    pub result: CheckResult,
    pub reason: String,
    pub title: String,
    #[schema(value_type = String)]
    pub severity: Severity,
    pub mandatory: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub difference: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GateView {
    #[schema(value_type = String)]
    pub id: GateId,
    #[schema(value_type = String)]
    pub run: RunId,
    /// A step with `for_each` opens a gate for each item.
    pub step: String,
    #[schema(value_type = String)]
    pub kind: GateKind,
    pub role: String,
    /// Any one of them may answer: its own, and after escalation, the higher one.
    pub roles: Vec<String>,
    /// How many distinct people must approve, and who has so far.
    pub quorum: u32,
    pub approved_by: Vec<String>,
    /// The amount that is held against an approver's limit.
    #[schema(value_type = Value)]
    pub stake: Stake,
    pub reason: String,
    /// What the person answers for. A signature also covers the run's outputs and checks.
    #[schema(value_type = Value)]
    pub shown: Json,
    /// The names that a supply gate takes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
    /// The mandatory checks that keep it from being approved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocked_by: Vec<String>,
    /// Those among them that the pack allows to be waived.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waivable: Vec<String>,
    /// The command that moves the run on: the first of `commands`.
    pub command: String,
    /// Those that take it through this gate, in order.
    pub commands: Vec<String>,
}

/// A budget with no room, or a reply that will come later.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WaitView {
    pub step: String,
    pub reason: String,
    /// The command that moves the run on.
    pub command: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct StepView {
    #[serde(flatten)]
    #[schema(value_type = Object)]
    pub instance: Instance,
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The agents whose answers reach this step.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub judged_by: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct CostView {
    /// None if a model with no known price has been asked.
    #[schema(value_type = Option<String>)]
    pub usd: Option<Decimal>,
    /// Set aside for requests that have had no reply yet.
    #[serde(skip_serializing_if = "Decimal::is_zero")]
    #[schema(value_type = String)]
    pub reserved_usd: Decimal,
    pub model_calls: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Countersign {
    /// `files` lists the reports that are in the run's folder.
    pub fn view(&self, case: &Case) -> RunView {
        self.view_in(case, case.run.language())
    }

    /// With its reasons and titles in the reader's language, whatever the run's.
    pub fn view_in(&self, case: &Case, language: Language) -> RunView {
        let (run, submission, cost) = (&case.run, case.run.submission(), case.run.cost());
        RunView {
            run: case.id,
            pack: submission.pack.name.clone(),
            pack_version: submission.pack.version.clone(),
            team: submission.team.clone(),
            released: submission.is_released(),
            canary: RunCanary::of(run, language),
            version: run.version(),
            status: run.status(),
            error: run.failure().cloned(),
            language,
            outputs: run.outputs().into_iter().map(|(name, value)| (name, value.to_json())).collect(),
            checks: run.checks().into_iter().map(|check| CheckView::new(check, language)).collect(),
            gates: self.gates_in(case, language),
            people: self.people(case),
            waits: self.waits(case, language),
            unconfirmed_writes: run
                .unconfirmed_writes()
                .map(|(slot, tool)| format!("{slot}: {tool}"))
                .collect(),
            steps: run.steps().into_iter().map(|step| StepView::new(step, language)).collect(),
            cost: CostView {
                usd: cost.usd.map(|usd| usd.normalize()),
                reserved_usd: cost.reserved_usd.normalize(),
                model_calls: cost.model_calls,
                input_tokens: cost.input_tokens,
                output_tokens: cost.output_tokens,
            },
            files: case.report_paths().into_iter().filter(|path| path.is_file()).collect(),
        }
    }

    fn waits(&self, case: &Case, language: Language) -> Vec<WaitView> {
        let waits = case.run.waits().map(|wait| WaitView {
            step: wait.slot.to_string(),
            reason: wait.reason.get(language).into(),
            command: format!(
                "{} resume {}{}",
                self.command,
                case.id,
                if wait.needs_budget { " --budget USD" } else { "" }
            ),
        });
        waits.collect()
    }

    /// The run's open gates.
    pub fn gates(&self, case: &Case) -> Vec<GateView> {
        self.gates_in(case, case.run.language())
    }

    fn gates_in(&self, case: &Case, language: Language) -> Vec<GateView> {
        let gates = case.run.open_gates().into_iter().map(|open| {
            let commands = self.next_commands(case, &open);
            GateView {
                id: GateId { run: case.id, number: open.gate.number },
                run: case.id,
                step: open.instance.slot.step.to_string(),
                kind: open.gate.kind,
                role: open.gate.role,
                roles: open.roles,
                quorum: open.gate.quorum,
                approved_by: open.approvals.into_iter().map(|answer| answer.by.name).collect(),
                stake: open.gate.stake,
                reason: open.gate.reason.get(language).into(),
                shown: Value::from(open.shown).to_json(),
                fields: open.fields.into_keys().collect(),
                blocked_by: open.blocked_by,
                waivable: open.waivable,
                command: commands.first().cloned().unwrap_or_default(),
                commands,
            }
        });
        gates.collect()
    }
}

impl CheckView {
    fn new(check: Check, language: Language) -> Self {
        let Check { id, title, result, reason, severity, mandatory, basis, difference, origin } = check;
        let (reason, title) = (reason.get(language).into(), title.get(language).into());
        let basis = basis.map(|basis| basis.get(language).into());
        Self { id, result, reason, title, severity, mandatory, basis, difference, origin }
    }
}

impl StepView {
    fn new(step: countersign_kernel::StepView, language: Language) -> Self {
        let (status, reason) = match step.status {
            StepStatus::Running => ("running", None),
            StepStatus::Waiting => ("waiting", None),
            StepStatus::Resting(reason) => ("waiting", Some(reason)),
            StepStatus::Finished => ("finished", None),
            StepStatus::Skipped(reason) => ("skipped", Some(reason)),
            StepStatus::NotChecked(reason) => ("not_checked", Some(reason)),
        };
        let reason = reason.map(|reason| reason.get(language).into());
        Self { instance: step.instance, status, reason, judged_by: step.judged_by }
    }
}
