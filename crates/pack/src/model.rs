//! A pack once it has been checked. Nothing in it can fail to resolve.

use std::ops::Range;
use std::sync::Arc;

use countersign_core::connection::Declaration;
use countersign_core::event::{GateKind, PackRef};
use countersign_core::model::{Example, Tier};
use countersign_core::spend::Amounts;
use countersign_core::{Classes, Fields, Record, Signature, Type, Wording};
use countersign_rules::yaml::Node;
use countersign_rules::{Diagnostic, Expr, Rules, Template};
use indexmap::IndexMap;

use crate::PackFiles;

#[derive(Debug)]
pub struct Pack {
    pub id: PackRef,
    pub title: Wording,
    /// Never empty. The first is asked when a step's error goes to a person.
    pub roles: Vec<String>,
    pub inputs: IndexMap<String, Input>,
    pub params: Record,
    pub data: Record,
    /// The tools outside the product, by name.
    pub tools: IndexMap<String, Declaration>,
    /// The slices of knowledge that its steps may search, by name.
    pub knowledge: IndexMap<String, crate::Slice>,
    /// Caps on what all the agents of one run use together.
    pub limits: Amounts,
    /// Each step comes after all that it needs.
    pub steps: Vec<Step>,
    pub outputs: IndexMap<String, Output>,
    /// What stands for an output until the steps that it reads are done: the first that is ready.
    /// No signature covers it.
    pub meanwhile: Vec<(String, Output)>,
    /// Gives `en` or `zh`, the language of the run's reports and reasons.
    pub language: Option<Expr>,
    /// Which mandatory checks can be waived, and by whom.
    pub waivers: Option<Waivers>,
    /// Paths whose correction is given to an input instead, because the value stands in several places.
    pub corrections: IndexMap<String, String>,
    /// The templates to render, as paths among `files`.
    pub reports: Vec<String>,
    pub overview: Option<Overview>,
    pub tests: crate::Tests,
    pub workbook: Option<crate::Workbook>,
    pub review: crate::review::Review,
    pub conduct: Conduct,
    pub release: crate::ReleaseTerms,
    pub files: PackFiles,
    /// The data classes of `inputs` and of each step's output, as the fields of one record.
    pub classes: crate::Classed,
    pub(crate) warnings: Vec<Diagnostic>,
    /// Where `pack.yaml` first names each connection.
    pub(crate) connections: IndexMap<String, Range<usize>>,
    pub(crate) manifests: Vec<crate::borrow::Manifest>,
    /// The manifests, put together.
    pub(crate) tree: Node,
}

/// Reports on all of a pack's runs together.
#[derive(Debug)]
pub struct Overview {
    /// The outputs that they see of each run.
    pub outputs: Vec<String>,
    pub reports: Vec<String>,
}

/// What holds for a run as a whole.
#[derive(Debug)]
pub struct Conduct {
    /// Inputs that name the people whom a run is for. They count as its preparers.
    pub for_whom: Vec<String>,
    /// Gives the people who have an interest in a run. They are barred as its preparers are.
    pub recused: Option<Expr>,
    /// Inputs of files that are read again before anyone approves.
    pub fresh: Vec<String>,
    /// Inputs of files that the organisation keeps, and their dates, which on a server no user may choose.
    pub reference: Vec<String>,
    /// Roles that do not let their holders open those files on a server.
    pub reference_hidden_from: Vec<String>,
    /// What names a run in lists: those of them that are known.
    pub label: Vec<Expr>,
    /// The input that a batch fills with a row's file name and number, if no column does.
    pub row_id: Option<String>,
    /// The headings that an input's column may have in a batch, besides the input's name.
    pub headings: IndexMap<String, Vec<String>>,
    /// Unless this is true when the run completes, its entries leave the registers.
    pub keep_entries_when: Option<Expr>,
    /// The connections that a run can do without.
    pub optional_connections: Vec<String>,
    /// Whether the outputs of steps are closed to correction.
    pub correct_inputs_only: bool,
    /// Whether corrections end once a write may have taken effect.
    pub final_once_written: bool,
    /// Paths into the outputs that explain results and are none, so that a change there alone flips nothing.
    pub wording: Vec<Vec<String>>,
}

impl Pack {
    /// Whether the organisation keeps this input, and not whoever submits. A fresh one is always so.
    pub fn is_reference(&self, input: &str) -> bool {
        self.conduct.reference.iter().chain(&self.conduct.fresh).any(|name| name == input)
    }

    /// Whether only a gate's approval may set this input.
    pub fn is_confirmation(&self, input: &str) -> bool {
        let confirms = |step: &Step| matches!(&step.kind, StepKind::Gate(gate) if gate.confirms.as_deref() == Some(input));
        self.steps.iter().any(confirms)
    }
}

#[derive(Debug)]
pub struct Waivers {
    pub role: String,
    /// Ids of checks, for all items of a step alike. One that ends in `*` stands for all that begin so.
    pub checks: Vec<String>,
    /// Those among them that still cannot be waived, written in the same way.
    pub except: Vec<String>,
}

impl Waivers {
    pub fn allow(&self, check: &str) -> bool {
        let without_key = check.split_once('[').map_or(check, |(id, _)| id);
        let fits = |id: &String| match id.strip_suffix('*') {
            Some(start) => check.starts_with(start),
            None => id == check || id == without_key,
        };
        self.checks.iter().any(fits) && !self.except.iter().any(fits)
    }
}

#[derive(Debug)]
pub struct Input {
    pub of_type: Type,
    pub required: bool,
    pub about: Wording,
    /// It is given as the id of a run of this pack, whose outputs are copied in.
    pub from_run: Option<String>,
    /// Other names that its files and folders may have among the reference tables.
    pub also: Vec<String>,
    /// For a date: once it is older than this, it becomes today before anyone approves.
    pub max_age_days: Option<u32>,
}

#[derive(Debug)]
pub struct Output {
    pub value: Expr,
    /// The steps that it reads, as indexes into [`Pack::steps`].
    pub needs: Vec<usize>,
}

#[derive(Debug)]
pub struct Step {
    pub name: Arc<str>,
    pub title: Wording,
    pub kind: StepKind,
    /// The type of its output; with `for_each`, of the list of them.
    pub output: Type,
    /// All must hold.
    pub when: Vec<Expr>,
    pub for_each: Option<ForEach>,
    /// The arguments. They are all that the tool, rules, model or person gets to see.
    pub with: IndexMap<String, Expr>,
    /// The steps that it reads or comes `after`, as indexes into [`Pack::steps`].
    pub needs: Vec<usize>,
    /// The data classes of all that `with` may hold, and for an agent, of all that it can learn later.
    pub classes: Classes,
    /// For a tool that writes, the gate whose `with` holds each of its arguments: an index into [`Pack::steps`].
    pub approved_by: Option<usize>,
    /// Whether signing is blocked while this step could not be done.
    pub mandatory: bool,
    /// Whether a person may overwrite a part of its output.
    pub correctable: bool,
    /// None leaves it to the class of the fault.
    pub on_error: Option<ErrorPolicy>,
    /// How many times a transient fault is tried again.
    pub retries: u32,
    pub timeout_ms: u64,
    /// Where `pack.yaml` names its tool, or else the step.
    pub(crate) span: Range<usize>,
    pub(crate) carriers: Vec<Carrier>,
}

/// An argument, or anything else that brings some of [`Step::classes`] into a step.
#[derive(Debug)]
pub(crate) struct Carrier {
    /// As a message would put it.
    pub name: String,
    pub classes: Classes,
}

#[derive(Debug)]
pub struct ForEach {
    pub items: Expr,
    /// Names an item, so that it keeps its result when the list changes. Without it, its position does.
    pub key: Option<Expr>,
    /// Whether each item waits for the one before it.
    pub ordered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorPolicy {
    /// The run fails.
    Fail,
    /// The step's output is unknown, and the run goes on.
    NotChecked,
    /// A person chooses between trying again and going on.
    Ask,
}

#[derive(Debug)]
pub enum StepKind {
    Tool { name: String, signature: Signature },
    Register(RegisterTool),
    Rules(Rules),
    Agent(Agent),
    Gate(Gate),
}

/// The tools that the ledger itself answers. All take `register` and `key` (texts).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterTool {
    /// `register.total`: optional `date` and `days`. Gives `total` and `entries`.
    Total,
    /// `register.add`: `amount`, optional `date` and `days`. Gives `total` and `entries`, this one included.
    Add,
    /// `register.reserve`: as `Add` with `limit`, and adds only if the total stays within it.
    /// Also gives `reserved`.
    Reserve,
    /// `register.release`: removes the run's entries. Gives the `total` and `entries` that are left.
    Release,
}

#[derive(Clone, Debug)]
pub struct Agent {
    pub tier: Tier,
    pub prompt: String,
    /// Always a record.
    pub answer: Shape,
    pub max_tokens: u32,
    /// Never empty. The answer comes in the last.
    pub phases: Vec<Phase>,
    /// Whether it must first list the calls that it will make, and then keep to that list.
    pub plan: bool,
    pub calls_per_turn: usize,
    /// Caps on each instance of the step.
    pub limits: Amounts,
    pub invariants: Vec<Invariant>,
    pub escalation: Option<Escalation>,
    pub examples: Vec<Example>,
    /// What it may ask people for, in place of answering.
    pub ask: Option<Ask>,
    /// The role that decides on each write that it proposes.
    pub approver: String,
    /// With `cache`, how many of its first arguments are the same for every item.
    pub shared_arguments: Option<usize>,
}

impl Agent {
    /// The tools of all its phases, by name. A tool that is in two phases comes twice.
    pub fn grants(&self) -> impl Iterator<Item = (&String, &Grant)> {
        self.phases.iter().flat_map(|phase| &phase.tools)
    }
}

/// A stretch of an agent's work, with tools of its own.
#[derive(Clone, Debug)]
pub struct Phase {
    /// Added to the agent's prompt. It may be empty.
    pub prompt: String,
    /// By the tool's name. An empty list means none.
    pub tools: IndexMap<String, Grant>,
}

/// A tool that an agent may call.
#[derive(Clone, Debug)]
pub struct Grant {
    /// The name that the model sees: unique in the agent, and fit for every provider.
    pub offered_as: String,
    pub description: String,
    pub returns: Type,
    pub version: String,
    /// The parameters that the model fills. A number, date or text is [`Shape::Quoted`], or [`Shape::Words`]
    /// where the pack frees it.
    pub parameters: IndexMap<String, GrantedParameter>,
    /// Where `pack.yaml` grants it.
    pub(crate) span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct GrantedParameter {
    pub shape: Shape,
    pub required: bool,
    pub about: String,
}

/// Something that must be true of an answer. It reads `answer`, the step's `with`, and `params`.
#[derive(Clone, Debug)]
pub struct Invariant {
    pub require: Expr,
    /// What the model is told if it is false or unknown.
    pub reason: Template,
}

/// A second try on a higher tier, when repairs have failed or `when` is not false.
#[derive(Clone, Debug)]
pub struct Escalation {
    pub to: Tier,
    /// Reads what an invariant does.
    pub when: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub role: String,
    /// All are required. The agent then sees them under `supplied`.
    pub asks: Fields,
}

/// What a model may answer. There is no shape for a bare number, date or name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Boolean,
    Label(Vec<String>),
    /// Words in which every figure is a placeholder. Its value is a record: `text`, and `parts`, a list of
    /// texts in which each figure has its own origin.
    Prose,
    /// Free text, such as a search query. Only a tool's argument can have this shape.
    Words,
    /// Text copied from a picture. Code cannot check it, so it stays text, and its origin is the model.
    Transcribed,
    /// A pointer to an established value, or to a source with a quote from it that code reads, of this type.
    Quoted(Type),
    /// The number of a passage that was retrieved and is no rejected precedent. Its value is the passage.
    Cited,
    /// The id of a source. Its value is the whole of that source.
    Line,
    /// The name of a field of this argument, or nothing. Its value is that name, or missing.
    FieldOf(String),
    List(Box<Shape>),
    Record(IndexMap<String, Shape>),
}

/// A gate's output is a record: `approved`, `expired`, `by`, `reason`, and a field for each of `asks`.
#[derive(Debug)]
pub struct Gate {
    pub kind: GateKind,
    pub role: String,
    /// Gives one of the roles, to answer in place of `role` unless it is unknown.
    pub role_from: Option<Expr>,
    /// An input that approving the gate sets to true.
    pub confirms: Option<String>,
    /// Filled from the pack's names, not from `with`.
    pub reason: Template,
    /// What a supply gate asks for, to be its own output. All are required.
    pub asks: Fields,
    /// The pack's inputs that a supply gate may set. Whatever reads them is then worked out again.
    pub supplies: Vec<String>,
    pub terms: GateTerms,
}

/// Who must answer a gate, and by when. Times count from its opening.
#[derive(Debug)]
pub struct GateTerms {
    pub quorum: u32,
    /// The amount that is held against each approver's limit.
    pub stake: Option<Expr>,
    /// Whether a standing policy may approve it.
    pub standing: bool,
    /// If there is one, it must also be true for that.
    pub standing_when: Option<Expr>,
    /// While it is true, the gate can be decided from a card in chat.
    pub chat: Option<Expr>,
    pub remind_every_seconds: Option<u64>,
    /// When, and to which role.
    pub escalate: Option<(u64, String)>,
    pub expire_after_seconds: Option<u64>,
}
