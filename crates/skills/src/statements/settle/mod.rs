//! From statements as printed to figures that can be relied on.
//!
//! A column is chosen for each statement and period, its sums are tied out, and each account is graded by
//! its headings and by the tie-outs that it is in.

mod checks;
mod doubts;
mod grade;
mod history;
mod output;
mod parts;
mod periods;
mod picks;
mod pictures;
mod tie;
mod tie_out;

use countersign_core::{Decimal, Slot, Value};

use self::grade::Grade;
pub(super) use self::grade::State;
use self::periods::Choice;
use self::picks::Accepted;
use self::tie::Tie;
use super::analysis::Analysis;
use super::chart::{Chart, Figure, Kind, Year};
use super::filing::Filing;

#[derive(Debug)]
pub(super) struct Spread<'a> {
    chart: &'a Chart,
    filing: &'a Filing,
    /// The step at work, for the origins of what is computed.
    slot: &'a Slot,
    /// One for each of the filing's statements.
    analyses: Vec<Analysis<'a>>,
    choices: Vec<Choice<'a>>,
    /// A record of the key figures that a person gave.
    entered: Value,
    accepted: Vec<Accepted>,
    /// The pages that a model was shown, and in the same order what it read on them.
    pub(super) pictures: Value,
    pub(super) transcripts: Value,
}

impl<'a> Spread<'a> {
    pub(super) fn new(filing: &'a Filing, entered: Value, slot: &'a Slot, chart: &'a Chart) -> Self {
        let analyses: Vec<Analysis> =
            filing.statements.iter().map(|statement| Analysis::of(statement, chart)).collect();
        Self {
            choices: periods::choose(&analyses, chart),
            chart,
            filing,
            slot,
            analyses,
            entered,
            accepted: Vec::new(),
            pictures: Value::list([]),
            transcripts: Value::list([]),
        }
    }

    fn choice(&self, kind: Kind, year: Year) -> Option<&Choice<'a>> {
        self.choices.iter().find(|choice| (choice.kind, choice.year) == (kind, year))
    }

    fn entered(&self, figure: Figure) -> Option<Decimal> {
        self.entered.field(figure.name).as_number()
    }

    fn figures(&self, ties: &[Tie]) -> Vec<(Figure, Grade)> {
        let grade = |figure: Figure| {
            let grade = self.grade(self.chart.account(figure.role)?, figure.year, ties);
            Some((figure, self.with_transcript(figure, grade)))
        };
        Figure::ALL.into_iter().filter_map(grade).collect()
    }
}
