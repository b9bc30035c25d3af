//! A return as its officer wrote it: every version of every definition, checked but not yet tied to a date.

mod controls;
mod expression;
mod forms;
mod read;

use std::sync::Arc;

use countersign_core::numeral::Rounding;
use countersign_core::{Date, Decimal, Language, Origin, Record, Wording};
use countersign_documents::cells;
use countersign_rules::Problem;
use countersign_rules::yaml::File;
use indexmap::IndexMap;

pub(super) use self::controls::{
    Case, Comparison, Movements, Otherwise, Relation, Response, Side, Tie, Tolerance,
};
pub(super) use self::expression::{Filter, Formula, PERIOD, PRIOR_PERIOD};
pub(super) use self::forms::{Form, Line, Method, Recipe, Version};

const MOST_FAULTS_SHOWN: usize = 10;

/// One file of definitions, wherever it came from.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub name: String,
    pub content: String,
    pub tier: Tier,
    pub origin: Option<Arc<Origin>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    Pack,
    /// From the user's files, a knowledge base or a server.
    Own,
    /// On trial: where it is in force, it takes the place of the others.
    Candidate,
}

#[derive(Debug, Default)]
pub(super) struct Definitions {
    pub texts: Vec<Text>,
    pub title: Wording,
    pub language: Language,
    pub unit: Unit,
    pub editions: IndexMap<String, When>,
    pub questions: IndexMap<String, Question>,
    pub forms: IndexMap<String, Form>,
    /// By table.
    pub facts: IndexMap<String, Facts>,
    pub relations: Vec<Relation>,
    pub ties: Vec<Tie>,
    pub movements: Option<Movements>,
    pub cases: IndexMap<String, Case>,
    pub filer: Option<Filer>,
    /// The sections of the warehouse's catalogue, with later texts laid over earlier ones.
    pub catalogue: IndexMap<String, Record>,
}

#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub name: Wording,
    /// The name of the sources' unit.
    pub base: Wording,
    /// How many of the sources' units it holds, as a power of ten.
    pub power: u32,
    pub decimals: u32,
    pub rounding: Rounding,
}

/// When something exists, or is in force. What is left out does not limit it.
#[derive(Clone, Debug, Default)]
pub(super) struct When {
    pub edition: Option<String>,
    pub from: Option<Date>,
    pub until: Option<Date>,
    /// Questions, each with the answer that it must have.
    pub choice: Vec<(String, String)>,
}

/// A doubt in the source, which a person must settle.
#[derive(Debug)]
pub(super) struct Question {
    pub when: When,
    pub ask: Wording,
    pub source: Wording,
    pub options: IndexMap<String, Wording>,
    pub proposed: Option<String>,
}

/// The columns of a table that may be known only in part.
#[derive(Debug, Default)]
pub(super) struct Facts {
    /// Each lower bound's column, with that of its upper bound.
    pub ranges: IndexMap<String, String>,
    pub alternatives: Vec<String>,
}

/// The table that lists who has filed, and which of them the return is for.
#[derive(Debug)]
pub(super) struct Filer {
    pub table: String,
    pub name: String,
    /// Columns, each with the values that it may have.
    pub covers: Vec<(String, Vec<String>)>,
}

impl Definitions {
    /// Words faults that were found after reading, each at its file, line and column.
    pub(super) fn explain(&self, problems: Vec<Problem>) -> String {
        let file = self.file();
        problems.into_iter().for_each(|problem| file.report(problem));
        explain(file)
    }

    fn file(&self) -> File {
        File::joined(self.texts.iter().map(|text| (text.name.as_str(), text.content.as_str())))
    }
}

fn explain(file: File) -> String {
    let faults = file.into_faults();
    faults.iter().take(MOST_FAULTS_SHOWN).map(|fault| format!("{fault:?}")).collect::<Vec<_>>().join("\n")
}

impl Default for Unit {
    fn default() -> Self {
        let (name, base) = Default::default();
        Self { name, base, power: 0, decimals: 2, rounding: Rounding::HalfAway }
    }
}

impl Unit {
    /// An amount of the sources in this unit. None if that would lose a digit.
    pub(super) fn of(&self, amount: Decimal) -> Option<Decimal> {
        let amount = amount.normalize();
        Some(
            Decimal::try_from_i128_with_scale(amount.mantissa(), amount.scale() + self.power)
                .ok()?
                .normalize(),
        )
    }

    /// The power of ten that it is of the currency. The sources' own unit may be thousands already.
    pub(super) fn magnitude(&self) -> i8 {
        let named = |name: &Wording| {
            let power = |language| cells::Unit::of(name.get(language)).powers.pop();
            Language::ALL.into_iter().find_map(power).unwrap_or(0)
        };
        if self.power == 0 { named(&self.name) } else { named(&self.base).saturating_add(self.power as i8) }
    }

    /// An amount from someone's file, which is in this unit unless it states another.
    pub(super) fn taken(&self, amount: cells::Amount) -> Option<Decimal> {
        amount.in_unit_of(self.magnitude()).ok()
    }

    pub(super) fn size(&self) -> Decimal {
        Decimal::from(10_u64.pow(self.power))
    }

    /// With exactly so many decimals, as it is filed.
    pub(super) fn round(&self, figure: Decimal, decimals: u32) -> Decimal {
        self.rounding.round(figure, decimals)
    }

    /// The most that rounding can move a figure.
    pub(super) fn slack(&self, decimals: u32) -> Decimal {
        match self.rounding {
            Rounding::HalfAway | Rounding::HalfEven => Decimal::new(5, decimals + 1),
            Rounding::Down => Decimal::new(1, decimals),
        }
    }
}

impl When {
    pub(super) fn covers(&self, date: Date) -> bool {
        self.from.is_none_or(|from| from <= date) && self.until.is_none_or(|until| date <= until)
    }
}
