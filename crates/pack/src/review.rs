//! The `review` section: what a person is shown of a run. It changes nothing that a run does.

use std::ops::Range;

use countersign_core::Wording;
use countersign_rules::{Diagnostic, Expr, Problem, Template};
use indexmap::IndexMap;

use crate::Pack;

/// Its expressions see the pack's names, with each output hiding a step of the same name.
#[derive(Debug, Default)]
pub struct Review {
    pub title: Option<Template>,
    /// The report template whose maps of terms it may name.
    pub words: Option<String>,
    /// What inputs, fields and roles are called.
    pub names: Terms,
    /// What labels are called.
    pub labels: Terms,
    pub headline: Vec<Item>,
    /// With none, every output is listed.
    pub groups: IndexMap<String, Group>,
    /// By the gate's step.
    pub gates: IndexMap<String, Gate>,
    pub grids: Option<Grids>,
    /// Words in the names of the files with separators in which a quotation mark is an ordinary character.
    pub unquoted: Vec<String>,
    /// Each use of a map of `words`.
    pub(crate) borrowed: Vec<(String, Range<usize>)>,
}

/// Where to look a name up. The first that has it counts.
pub type Terms = Vec<Glossary>;

#[derive(Debug)]
pub enum Glossary {
    Own(IndexMap<String, Term>),
    /// A map of the template `words`, or of the built-in one.
    Words(String),
    /// An output: a record of names, or a list of records of `id` and `name`.
    Output(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    pub title: Wording,
    pub tone: Option<Tone>,
    pub format: Option<Format>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Warn,
    Bad,
    Plain,
}

/// How a number is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Every digit, with the thousands grouped.
    Amount,
    /// A share, in hundredths to two decimals.
    Percent,
    /// A ratio, to two decimals.
    Times,
    /// As it would be typed.
    Text,
}

impl Tone {
    pub const ALL: [(&str, Self); 4] =
        [("good", Self::Good), ("warn", Self::Warn), ("bad", Self::Bad), ("plain", Self::Plain)];
}

impl Format {
    pub const ALL: [(&str, Self); 4] =
        [("amount", Self::Amount), ("percent", Self::Percent), ("times", Self::Times), ("text", Self::Text)];
}

impl Term {
    /// `manner` is a tone or a format. Any other word says nothing.
    pub fn new(title: Wording, manner: &str) -> Self {
        let tone = Tone::ALL.into_iter().find(|(name, _)| *name == manner).map(|(_, tone)| tone);
        let format = Format::ALL.into_iter().find(|(name, _)| *name == manner).map(|(_, format)| format);
        Self { title, tone, format }
    }
}

#[derive(Debug)]
pub struct Group {
    pub title: Wording,
    pub note: Option<Template>,
    pub folded: bool,
    pub items: Vec<Item>,
    /// The path of a list or a record, and how each of its parts is shown. That sees `item` and `key`.
    pub each: Option<(String, Item)>,
    /// The steps whose checks it holds.
    pub checks: Vec<String>,
    /// What their results are called.
    pub results: Terms,
}

#[derive(Debug, Default)]
pub struct Item {
    /// Gives the path of its value.
    pub path: Template,
    /// Tells it from the others of its list, wherever it comes to stand.
    pub id: Option<Expr>,
    pub title: Option<Template>,
    pub when: Option<Expr>,
    pub skip_missing: bool,
    /// Gives the words that stand for its value.
    pub shown: Option<Expr>,
    pub format: Option<Format>,
    /// What its value and its state are called, before the review's own labels.
    pub labels: Terms,
    pub state: Option<Expr>,
    pub reason: Option<Template>,
    pub severity: Option<Expr>,
    pub doubtful: Option<Expr>,
    pub by_model: Option<Expr>,
    /// Gives the values whose sources it shows, in place of its own.
    pub sources: Option<Expr>,
    /// Gives the id of the check that it stands for.
    pub check: Option<Expr>,
    pub gate: Option<OwnGate>,
    pub correct: Correct,
    pub details: Vec<Item>,
}

/// The gate at which one item is decided.
#[derive(Debug)]
pub struct OwnGate {
    pub step: String,
    pub key: Expr,
    /// The item's state once the gate is answered.
    pub approved: Option<String>,
    pub rejected: Option<String>,
}

#[derive(Debug, Default)]
pub enum Correct {
    /// At its own path, if the run allows that.
    #[default]
    InPlace,
    Never,
    /// With `options`, the values on offer and what each is called.
    At {
        path: Template,
        options: Option<(Expr, Expr)>,
    },
}

#[derive(Debug, Default)]
pub struct Gate {
    pub approve: Option<Wording>,
    pub reject: Option<Wording>,
    /// The arguments to list, if the groups already show the others.
    pub show: Option<Vec<String>>,
}

/// Tables of figures. Each of `forms` has `name`, `title`, `columns` and `rows`, which name cells by key.
#[derive(Debug)]
pub struct Grids {
    pub forms: Expr,
    /// The path of the record of figures by key.
    pub cells: String,
    /// The same before rounding.
    pub exact: Option<Expr>,
    pub unit: Option<Template>,
    /// Gives the keys of the cells that were adjusted by hand.
    pub adjusted: Option<Expr>,
    pub rows: Option<Rows>,
}

/// A skill lists a cell's rows in the field `field`, when its step's `argument` is that cell's key.
#[derive(Debug)]
pub struct Rows {
    pub step: String,
    pub argument: String,
    pub field: String,
}

impl Pack {
    /// A fault for each map that the review names and that is none of `known`. Loading renders no template.
    pub fn unknown_terms(&self, known: &[&str]) -> Vec<Diagnostic> {
        let file = self.files.joined(&self.manifests);
        for (name, span) in self.review.borrowed.iter().filter(|(name, _)| !known.contains(&name.as_str())) {
            file.report(Problem::unknown(span, "map of terms", name, known));
        }
        file.into_faults()
    }
}
