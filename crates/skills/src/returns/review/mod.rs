//! Holds the figures against each other, the ledger and the prior period, and says where to look when they disagree.

mod movements;
mod relations;
mod ties;

use countersign_core::{
    Check, CheckResult, Computation, Decimal, Language, Operand, Origin, Severity, Wording, numeral,
};
use countersign_warehouse::Row;

pub(super) use self::movements::Movement;
use super::definitions::{Otherwise, Response};
use super::figures::{Basis, Figures};

/// Checks whose ids start so are cleared by a signed explanation. The pack lets no others be waived.
const EXPLAIN: &str = "explain:";

#[derive(Default)]
pub(super) struct Review {
    pub checks: Vec<Check>,
    pub anomalies: Vec<Anomaly>,
    /// Every cell that differs from the prior period's.
    pub movements: Vec<Movement>,
}

/// Something that a person must look into.
pub(super) struct Anomaly {
    pub check: String,
    pub otherwise: Otherwise,
    pub title: Wording,
    pub detail: Wording,
    /// The two figures that disagree: left and right, or now and before.
    pub figures: [Decimal; 2],
    pub is_movement: bool,
    pub largest: Vec<Row>,
    pub fix: Wording,
}

struct Reviewer<'a> {
    basis: Basis<'a>,
    figures: &'a Figures,
    review: Review,
}

/// A relation or a tie that does not hold.
struct Difference {
    /// With the figures.
    words: Wording,
    figures: [Decimal; 2],
    size: Decimal,
    tolerance: Decimal,
    largest: Vec<Row>,
    fix: Wording,
}

impl Review {
    pub(super) fn of(basis: Basis<'_>, figures: &Figures) -> Self {
        let mut reviewer = Reviewer { basis, figures, review: Self::default() };
        basis.plan.ties.iter().zip(&figures.ties).for_each(|(tie, sums)| reviewer.tie(tie, sums));
        basis.plan.tests.iter().for_each(|test| reviewer.relation(test));
        reviewer.movements();
        reviewer.review
    }
}

impl Reviewer<'_> {
    /// It is not checked until its caller says otherwise.
    fn check(&self, id: &str, response: &Response, formula: String, inputs: Vec<Operand>) -> Check {
        let title = response.title.clone().unwrap_or_else(|| formula.as_str().into());
        let (slot, version) =
            (self.basis.slot.clone(), self.basis.plan.setting.edition.clone().unwrap_or_default());
        Check {
            severity: Severity::High,
            mandatory: true,
            basis: response.source.clone(),
            origin: Some(Origin::Computed(Computation { slot, by: id.into(), version, formula, inputs })),
            ..Check::new(id, title, CheckResult::NotChecked, Wording::default())
        }
    }

    fn conclude(&mut self, check: Check, result: CheckResult, reason: Wording) {
        self.review.checks.push(Check { result, reason, ..check });
    }

    /// Every difference is a failure. The tolerance decides only whether it stands in the way of release.
    fn fail(&mut self, check: Check, response: &Response, difference: Difference) {
        let Difference { words, figures, size, tolerance, largest, fix } = difference;
        let allowed = amount(tolerance);
        if size <= tolerance && !tolerance.is_zero() {
            let follows = say!(
                "It is within the tolerance of {allowed}, so it does not block release.",
                "差额在容差 {allowed} 以内，不影响报送。"
            );
            let check = Check { mandatory: false, severity: Severity::Low, ..check };
            return self.conclude(check, CheckResult::Fail, sentences([&words, &follows]));
        }
        let follows = match response.otherwise {
            Otherwise::Block if tolerance.is_zero() => say!("It blocks release.", "更正前不得报送。"),
            Otherwise::Block => say!(
                "It is beyond the tolerance of {allowed}, and blocks release.",
                "差额超出容差 {allowed}，更正前不得报送。"
            ),
            Otherwise::Explain => say!(
                "It is beyond the tolerance of {allowed}, so release needs a signed explanation.",
                "差额超出容差 {allowed}，须经签字说明方可报送。"
            ),
            Otherwise::Alert => {
                say!("The limit is breached. The figure is filed as it is.", "已突破限额，数字仍须如实报送。")
            }
        };
        let (id, title, otherwise) = (check.id.clone(), check.title.clone(), response.otherwise);
        let fix = match otherwise {
            Otherwise::Alert => say!(
                "If the figure is right, change nothing and escalate the breach.",
                "数字无误则不得调整，请上报超限情况。"
            ),
            Otherwise::Block | Otherwise::Explain => fix,
        };
        let explanation = Check { id: format!("{EXPLAIN}{id}"), difference: None, ..check.clone() };
        let check = Check { mandatory: otherwise == Otherwise::Block, ..check };
        self.conclude(check, CheckResult::Fail, sentences([&words, &follows]));
        let anomaly = Anomaly {
            check: if otherwise == Otherwise::Explain { explanation.id.clone() } else { id.clone() },
            otherwise,
            title,
            detail: words,
            figures,
            is_movement: false,
            largest,
            fix: response.fix.clone().unwrap_or(fix),
        };
        if otherwise == Otherwise::Explain {
            let reason =
                say!("The difference in {id} awaits a signed explanation.", "{id} 的差额有待签字说明。");
            self.conclude(explanation, CheckResult::NotChecked, reason);
        }
        self.review.anomalies.push(anomaly);
    }
}

pub(super) fn amount(number: Decimal) -> String {
    // No amount has more decimals than this, so one that does is a quotient.
    const MOST_DECIMALS: u32 = 16;
    let is_quotient = number.normalize().scale() > MOST_DECIMALS;
    numeral::format(if is_quotient { number.round_sf(8).unwrap_or(number) } else { number }, None)
}

pub(super) fn sentences<'w>(parts: impl IntoIterator<Item = &'w Wording> + Clone) -> Wording {
    joined(parts, [" ", ""])
}

/// `between` is for English, and for Chinese.
pub(super) fn joined<'w>(
    parts: impl IntoIterator<Item = &'w Wording> + Clone,
    [en, zh]: [&str; 2],
) -> Wording {
    Wording::each(|language| {
        let parts: Vec<_> =
            parts.clone().into_iter().map(|part| part.get(language)).filter(|it| !it.is_empty()).collect();
        parts.join(if language == Language::Zh { zh } else { en })
    })
}

/// The first few, and how many more there are.
pub(super) fn some_of(names: &[impl AsRef<str>]) -> Wording {
    const SHOWN: usize = 8;
    let shown = names.iter().take(SHOWN).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown.into(),
        more => say!("{shown} and {more} more", "{shown} 及另外 {more} 项"),
    }
}

fn row_name(row: &Row) -> Wording {
    let key = &row.key;
    row.place.as_ref().map_or_else(
        || key.as_str().into(),
        |place| {
            let (file, row) = (&place.file.name, place.row);
            say!("{key} ({file}, row {row})", "{key}（{file} 第 {row} 行）")
        },
    )
}
