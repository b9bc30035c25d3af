//! A model's answers, with each line that they point at found again in the contract.

use countersign_core::Value;

use super::text;
use crate::contracts::contract::Contract;

/// A line that a model chose.
#[derive(Clone)]
pub(super) struct Chosen {
    pub(super) line: usize,
    /// Its origin says which agent chose it.
    pub(super) quote: Value,
}

/// A line of some category.
pub(super) struct Pick {
    pub(super) category: String,
    pub(super) chosen: Chosen,
}

/// A fault that a model raises.
#[derive(Clone)]
pub(super) struct Raised {
    pub(super) at: Chosen,
    pub(super) also: Vec<Chosen>,
    pub(super) answer: Value,
}

/// One answer for each part that was asked about, which is unknown if that failed.
pub(super) fn flatten(steps: &Value) -> Vec<Value> {
    steps.items().flat_map(|step| step.items().collect::<Vec<_>>()).collect()
}

/// The first choice of every answer, then the second, and so on.
pub(super) fn picks(contract: &Contract, answers: &[Value]) -> Vec<Pick> {
    let mut picks = Vec::new();
    for answer in answers {
        for clause in answer.field("clauses").items() {
            let lines = chosen(contract, &clause.field("lines")).into_iter();
            picks
                .extend(lines.map(|chosen| Pick { category: text(&clause, "category"), chosen }).enumerate());
        }
    }
    picks.sort_by_key(|(rank, _)| *rank);
    picks.into_iter().map(|(_, pick)| pick).collect()
}

pub(super) fn raised(contract: &Contract, answers: &[Value]) -> Vec<Raised> {
    let findings = answers.iter().flat_map(|answer| answer.field("findings").items().collect::<Vec<_>>());
    let read = |answer: Value| {
        let at = Chosen::at(contract, answer.field("line"))?;
        let mut also = chosen(contract, &answer.field("also"));
        also.sort_by_key(|other| other.line);
        also.dedup_by_key(|other| other.line);
        also.retain(|other| other.line != at.line);
        Some(Raised { at, also, answer })
    };
    findings.filter_map(read).collect()
}

fn chosen(contract: &Contract, quotes: &Value) -> Vec<Chosen> {
    quotes.items().filter_map(|quote| Chosen::at(contract, quote)).collect()
}

impl Chosen {
    fn at(contract: &Contract, quote: Value) -> Option<Self> {
        Some(Self { line: contract.lines_at(&quote)?.start, quote })
    }
}

impl Raised {
    pub(super) fn is_high(&self) -> bool {
        self.answer.field("severity").as_text() == Some("high")
    }

    /// The playbook's rule that it is about, if any.
    pub(super) fn rule(&self) -> Option<String> {
        self.answer.field("position").to_text()
    }

    pub(super) fn prose(&self, field: &str) -> String {
        text(&self.answer.field(field), "text")
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = usize> + Clone {
        std::iter::once(&self.at).chain(&self.also).map(|chosen| chosen.line)
    }
}
