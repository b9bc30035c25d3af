//! The shapes of the review screen. Every text is in one language, and every value is a string.

use countersign_core::event::GateKind;
use countersign_core::{CheckResult, Decimal, GateId, Language, Severity};
use serde::Serialize;
use utoipa::ToSchema;

use crate::Place;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Review {
    pub title: Option<String>,
    #[schema(value_type = String)]
    pub language: Language,
    pub headline: Vec<Item>,
    pub groups: Vec<Group>,
    /// The doubtful ones first, by gravity, and then the rest in the order of their groups.
    pub items: Vec<Item>,
    /// The `after` of the next page of items.
    pub next: Option<usize>,
    /// Those that are open.
    pub gates: Vec<Gate>,
    pub more_gates: usize,
    pub has_grids: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Group)]
pub struct Group {
    pub name: String,
    pub title: String,
    pub note: Option<String>,
    pub total: usize,
    pub doubtful: usize,
    /// Whether it should start closed.
    pub folded: bool,
}

/// A value, a finding or a check.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
#[schema(as = review::Item)]
pub struct Item {
    /// Stays the same as the run moves on.
    pub id: String,
    pub group: String,
    /// For `why`.
    pub path: String,
    pub title: String,
    /// Exact. None if it is unknown, or no single value.
    pub value: Option<String>,
    pub shown: String,
    pub tone: Tone,
    pub numeric: bool,
    pub state: Option<Term>,
    pub reason: Option<String>,
    /// `low`, `medium` or `high`.
    #[schema(value_type = Option<String>)]
    pub severity: Option<Severity>,
    pub doubtful: bool,
    /// `read`, `computed`, `entered`, `judged`, `fetched`, `retrieved` or `copied`.
    pub origin: Option<&'static str>,
    pub formula: Option<String>,
    pub model: Option<ModelPart>,
    pub correct: Option<Correctable>,
    /// The latest.
    pub correction: Option<Correction>,
    pub check: Option<Check>,
    /// The open gate at which this item alone is decided.
    #[schema(value_type = Option<String>)]
    pub gate: Option<GateId>,
    /// How that gate was answered.
    pub answer: Option<Answer>,
    /// The nearest first.
    pub sources: Vec<Source>,
    #[schema(no_recursion)]
    pub details: Vec<Item>,
}

/// A label and what it is called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = review::Term)]
pub struct Term {
    pub name: String,
    pub title: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = review::Tone)]
pub enum Tone {
    Good,
    #[default]
    Plain,
    Warn,
    Bad,
}

/// What a model had to do with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = review::ModelPart)]
pub enum ModelPart {
    Wrote,
    /// The words are the file's, and a model pointed at them.
    Chose,
    /// A model's answer reaches the step that worked it out.
    Influenced,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Correctable)]
pub struct Correctable {
    /// What a correction must name.
    pub path: String,
    /// As it would be typed.
    pub value: Option<String>,
    pub field: Field,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Correction)]
pub struct Correction {
    pub old: String,
    pub by: String,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Check)]
pub struct Check {
    pub id: String,
    /// `pass`, `fail`, `not_applicable` or `not_checked`.
    #[schema(value_type = String)]
    pub result: CheckResult,
    pub mandatory: bool,
    /// Whether it stands in the way of a signature.
    pub blocks: bool,
    pub waivable: bool,
    pub basis: Option<String>,
    #[schema(value_type = Option<String>)]
    pub difference: Option<Decimal>,
    pub waiver: Option<Waiver>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Waiver)]
pub struct Waiver {
    pub by: String,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Answer)]
pub struct Answer {
    /// `approve` or `reject`.
    pub decision: &'static str,
    pub by: String,
    pub reason: Option<String>,
}

/// A place in one of the run's files. With no page, cell, paragraph or line, it is the whole file.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Source)]
pub struct Source {
    #[serde(flatten)]
    pub place: Place,
    /// Which input of a computed value is printed there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<String>,
}

/// Something that a person may type, choose or upload.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Field)]
pub struct Field {
    pub name: String,
    pub title: String,
    pub about: Option<String>,
    pub kind: FieldKind,
    /// Whether it takes a list.
    pub many: bool,
    pub required: bool,
    pub choices: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = review::FieldKind)]
pub enum FieldKind {
    Text,
    Number,
    Date,
    Boolean,
    Choice,
    File,
    /// The id of an earlier run.
    Run,
    Other,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Gate)]
pub struct Gate {
    #[schema(value_type = String)]
    pub id: GateId,
    pub step: String,
    pub item: Option<String>,
    pub title: String,
    /// `confirm`, `supply`, `decide` or `sign`.
    #[schema(value_type = String)]
    pub kind: GateKind,
    pub reason: String,
    pub roles: Vec<Term>,
    pub quorum: u32,
    pub approved_by: Vec<String>,
    /// Who may not approve it.
    pub barred: Vec<String>,
    /// The pack's own words for the two answers.
    pub approve: Option<String>,
    pub reject: Option<String>,
    /// What a supply gate takes.
    pub fields: Vec<Field>,
    pub blocked_by: Vec<Obstacle>,
    /// What the person answers for.
    pub shown: Vec<Item>,
    pub more_shown: usize,
}

/// A mandatory check that keeps a gate from being approved.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = review::Obstacle)]
pub struct Obstacle {
    pub id: String,
    pub title: String,
    pub waivable: bool,
}
