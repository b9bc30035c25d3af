//! Printed and entered amounts in base units, each with where it came from.

use countersign_core::{Computation, Decimal, Operand, Origin, Source, Value};

use super::Spread;
use super::periods::View;
use crate::statements::analysis::{Found, Term};
use crate::statements::signature::{SETTLE, VERSION};

#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Its statement and line, unless a person entered it.
    pub(super) line: Option<(usize, usize)>,
    pub(super) label: String,
    pub(super) is_negated: bool,
    /// In base units, or as printed where there is no unit; before negation.
    pub(super) value: Decimal,
    /// As printed, which shows how it was rounded.
    pub(super) printed: Decimal,
    pub(super) source: Option<Source>,
}

impl Part {
    pub(super) fn entered(name: &str, value: Decimal) -> Self {
        Self { line: None, label: name.into(), is_negated: false, value, printed: Decimal::ONE, source: None }
    }

    pub(super) fn is_scanned(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.ocr.is_some())
    }

    pub(super) fn signed(&self) -> Decimal {
        if self.is_negated && !self.value.is_zero() { -self.value } else { self.value }
    }
}

pub(super) fn total(parts: &[Part]) -> Decimal {
    parts.iter().map(Part::signed).fold(Decimal::ZERO, Decimal::saturating_add)
}

pub(super) fn formula(parts: &[Part]) -> String {
    let term = |(order, part): (usize, &Part)| match (order, part.is_negated) {
        (0, false) => part.label.clone(),
        (0, true) => format!("-{}", part.label),
        (_, false) => format!(" + {}", part.label),
        (_, true) => format!(" - {}", part.label),
    };
    parts.iter().enumerate().map(term).collect()
}

impl Spread<'_> {
    /// None for a blank cell.
    pub(super) fn part(&self, view: View, term: Term) -> Option<Part> {
        let line = view.statement.lines.get(term.line)?;
        let amount = line.amount(view.index)?;
        let mut source = Source::new(&view.statement.file, &amount.place, &amount.text);
        source.chosen_by = self.chosen_by(view.sheet, term.line).cloned();
        Some(Part {
            line: Some((view.sheet, term.line)),
            label: if line.label.is_empty() { format!("[{}]", amount.place) } else { line.label.clone() },
            is_negated: term.is_negated,
            value: in_base_units(amount.value, line.unit.or(view.column.unit)),
            printed: amount.value,
            source: Some(source),
        })
    }

    pub(super) fn parts(&self, view: View, found: &Found) -> Vec<Part> {
        found.terms.iter().filter_map(|term| self.part(view, *term)).collect()
    }

    /// The sum of some parts: read if there is one, computed if there are more, none if there is none.
    pub(super) fn value(&self, parts: &[Part]) -> Option<Value> {
        let origin = match parts {
            [] => return None,
            [Part { source: Some(source), .. }] => Origin::Read(source.clone()),
            _ => self.computed(formula(parts), parts),
        };
        Some(Value::from(total(parts)).with_origin(origin))
    }

    pub(super) fn computed(&self, formula: String, parts: &[Part]) -> Origin {
        let operand = |part: &Part| Operand {
            path: part.label.clone(),
            value: Some(part.value.to_string()),
            source: part.source.clone(),
        };
        let inputs = parts.iter().map(operand).collect();
        Origin::Computed(Computation {
            slot: self.slot.clone(),
            by: SETTLE.into(),
            version: VERSION.into(),
            formula,
            inputs,
        })
    }
}

/// 1,234.56 万元 is 12,345,600 yuan, not 12,345,600.00.
fn in_base_units(printed: Decimal, unit: Option<Decimal>) -> Decimal {
    match unit.filter(|unit| *unit != Decimal::ONE) {
        Some(unit) => printed.saturating_mul(unit).normalize(),
        None => printed,
    }
}
