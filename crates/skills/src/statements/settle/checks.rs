//! The checks that a signer sees, and the question for whoever prepares the case.

use countersign_core::{Check, CheckResult, Decimal, Severity, Wording, numeral};

use super::Spread;
use super::grade::{Grade, State};
use super::parts::{formula, total};
use super::periods::{Choice, Obstacle};
use super::tie::{Outcome, Tie};
use crate::statements::chart::{Figure, fill, join};

impl Spread<'_> {
    pub(super) fn checks(&self, ties: &[Tie], figures: &[(Figure, Grade)]) -> Vec<Check> {
        let shown = ties.iter().filter(|tie| !tie.is_quiet || tie.result() == CheckResult::Fail);
        shown
            .map(|tie| self.tie_check(tie))
            .chain(figures.iter().filter_map(|(figure, grade)| self.figure_check(*figure, grade)))
            .collect()
    }

    pub(super) fn tie_check(&self, tie: &Tie) -> Check {
        let is_tested = tie.outcome != Outcome::NotTestable;
        let parts: Vec<_> = tie.parts().cloned().collect();
        Check {
            severity: if tie.is_mandatory { Severity::High } else { Severity::Medium },
            mandatory: tie.is_mandatory,
            basis: Some(self.chart.say.tie_basis.clone()),
            difference: is_tested.then(|| tie.gap()),
            origin: is_tested
                .then(|| self.computed(format!("{} = {}", formula(&tie.left), formula(&tie.right)), &parts)),
            ..Check::new(&tie.id, tie.title.clone(), tie.result(), self.tie_reason(tie))
        }
    }

    fn tie_reason(&self, tie: &Tie) -> Wording {
        let say = &self.chart.say;
        let sentence = match tie.outcome {
            Outcome::Agrees => &say.agrees,
            Outcome::Differs | Outcome::Restated => &say.differs,
            Outcome::Overridden => &say.overridden,
            Outcome::NotSummed => &say.not_summed,
            Outcome::NotTestable => &say.not_testable,
        };
        fill(
            sentence,
            &[
                ("left", &amount(total(&tie.left))),
                ("right", &amount(total(&tie.right))),
                ("gap", &self.gap(tie)),
            ],
        )
    }

    /// In base units, and as the statement would print it.
    pub(super) fn gap(&self, tie: &Tie) -> Wording {
        let gap = tie.gap().abs();
        match tie.unit.filter(|unit| *unit != Decimal::ONE).and_then(|unit| gap.checked_div(unit)) {
            Some(printed) => {
                fill(&self.chart.say.as_printed, &[("amount", &amount(gap)), ("printed", &amount(printed))])
            }
            None => amount(gap),
        }
    }

    fn figure_check(&self, figure: Figure, grade: &Grade) -> Option<Check> {
        let (_, entry) = self.chart.figures.iter().find(|(known, _)| *known == figure)?;
        let result = match grade.state {
            State::Confirmed => CheckResult::Pass,
            _ if self.is_wanted(figure, grade) => CheckResult::NotChecked,
            _ => CheckResult::NotApplicable,
        };
        let title = fill(&self.chart.say.figure_title, &[("name", &entry.name)]);
        Some(Check {
            severity: Severity::High,
            mandatory: true,
            ..Check::new(format!("figure.{}", figure.name), title, result, grade.reason.clone())
        })
    }

    /// A figure that is rightly missing, such as a bank's current assets, is not.
    fn is_wanted(&self, figure: Figure, grade: &Grade) -> bool {
        let is_required = self.chart.figures.iter().any(|(known, entry)| *known == figure && entry.required);
        grade.state == State::NeedsReview || grade.state == State::Missing && is_required
    }

    /// What a person must supply, and why. None if nothing is needed.
    pub(super) fn question(&self, ties: &[Tie], figures: &[(Figure, Grade)]) -> Option<Wording> {
        let say = &self.chart.say;
        let lacking = |test: &dyn Fn(&Choice) -> bool| {
            let mut names: Vec<Wording> = self
                .choices
                .iter()
                .filter(|choice| test(choice))
                .map(|choice| self.chart.statement_name(choice.kind).clone())
                .collect();
            names.dedup();
            (!names.is_empty()).then(|| join(&names, &say.list_separator))
        };
        let no_unit = lacking(&|choice| choice.view.column.unit.is_none());
        let no_date = lacking(&|choice| {
            choice
                .view
                .column
                .end
                .map_or(choice.view.statement.columns.len() == 1, |end| end.date().is_none())
        });
        let mut sentences: Vec<Wording> = [(&say.ask_unit, no_unit), (&say.ask_period_end, no_date)]
            .into_iter()
            .filter_map(|(sentence, statements)| Some(fill(sentence, &[("statements", &statements?)])))
            .collect();
        let wanted = figures.iter().filter(|(figure, grade)| self.is_wanted(*figure, grade));
        let is_answerable = |figure: &Figure| {
            self.choice(figure.kind, figure.year)
                .is_some_and(|choice| choice.obstacle == Some(Obstacle::Unit))
        };
        let open: Vec<_> = wanted.clone().filter(|(figure, _)| !is_answerable(figure)).collect();
        let failed = ties.iter().filter(|tie| tie.is_mandatory && tie.outcome == Outcome::Differs);
        // Someone who has entered every figure need not also explain the headings.
        if figures
            .iter()
            .all(|(figure, grade)| grade.state == State::Missing || self.entered(*figure).is_some())
        {
            sentences.clear();
        }
        sentences.extend(
            failed.map(|tie| fill(&say.ask_tie, &[("check", &tie.title), ("reason", &self.tie_reason(tie))])),
        );
        for group in open.chunk_by(|(_, a), (_, b)| a.reason == b.reason) {
            let names: Vec<Wording> = group.iter().map(|(figure, _)| figure.name.into()).collect();
            let reason = group.first().map(|(_, grade)| &grade.reason)?;
            sentences.push(fill(
                &say.ask_figures,
                &[("figures", &join(&names, &say.list_separator)), ("reason", reason)],
            ));
        }
        (!sentences.is_empty()).then(|| join(&sentences, &say.sentence_separator))
    }
}

fn amount(value: Decimal) -> Wording {
    numeral::format(value, None).into()
}
