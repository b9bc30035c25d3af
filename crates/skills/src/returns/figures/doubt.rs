//! Whether rows belong to a cell, when some of their facts are unknown or known only in part.

use std::sync::Arc;

use countersign_core::{Decimal, Record, Value, Wording};
use countersign_rules::Expr;
use rust_decimal::prelude::ToPrimitive;

use super::unsettled;
use crate::returns::definitions::Facts;

/// Rows with more combinations of possible values than this stay in doubt.
const MOST_COMBINATIONS: usize = 40_000;
const ALTERNATIVE: char = '|';

/// The facts that some rows share.
pub(super) struct Known {
    /// A fact that is known only in part is unsettled here.
    scope: Record,
    partial: Vec<(String, Possible)>,
}

enum Possible {
    Between { least: i64, count: usize },
    OneOf(Vec<Arc<str>>),
}

impl Known {
    pub(super) fn new(mut scope: Record, facts: Option<&Facts>) -> Self {
        let mut doubts = Vec::new();
        for (lower, upper) in facts.iter().flat_map(|facts| &facts.ranges) {
            let [least, most] = [lower, upper].map(|column| scope.get(column).and_then(Value::as_number));
            if let Some((least, most)) = least.zip(most).filter(|(least, most)| least != most) {
                doubts.push((lower, Possible::between(least, most)));
            }
        }
        for column in facts.iter().flat_map(|facts| &facts.alternatives) {
            if let Some(text) =
                scope.get(column).and_then(Value::as_text).filter(|it| it.contains(ALTERNATIVE))
            {
                let options = text.split(ALTERNATIVE).map(|option| option.trim().into());
                doubts.push((column, Some(Possible::OneOf(options.collect()))));
            }
        }
        scope.extend(doubts.iter().map(|(column, _)| ((*column).clone(), unsettled(Wording::default()))));
        let partial = doubts.into_iter().filter_map(|(column, possible)| Some((column.clone(), possible?)));
        Self { scope, partial: partial.collect() }
    }

    /// True if the filters hold whatever the facts turn out to be, false if they cannot hold, and else none.
    pub(super) fn belongs(&self, filters: &[&Expr]) -> Option<bool> {
        if let Some(certain) = holds(filters, &self.scope) {
            return Some(certain);
        }
        let count =
            self.partial.iter().try_fold(1_usize, |count, (_, possible)| count.checked_mul(possible.count()));
        let count = count.filter(|count| (2..=MOST_COMBINATIONS).contains(count))?;
        let mut scope = self.scope.clone();
        // The two ends come first, since they are the likeliest to differ.
        let mut verdicts = std::iter::once(count - 1).chain(0..count - 1).map(|mut combination| {
            for (column, possible) in &self.partial {
                *scope.get_mut(column)? = possible.nth(combination % possible.count())?;
                combination /= possible.count();
            }
            holds(filters, &scope)
        });
        let first = verdicts.next()??;
        verdicts.all(|verdict| verdict == Some(first)).then_some(first)
    }

    pub(super) fn unknown_columns(&self) -> impl Iterator<Item = &str> {
        self.scope.iter().filter(|(_, value)| value.as_unknown().is_some()).map(|(column, _)| column.as_str())
    }
}

fn holds(filters: &[&Expr], scope: &Record) -> Option<bool> {
    let mut verdict = Some(true);
    for filter in filters {
        match filter.evaluate(scope).as_boolean() {
            Some(true) => {}
            Some(false) => return Some(false),
            None => verdict = None,
        }
    }
    verdict
}

impl Possible {
    /// None if the bounds are not whole, or are the wrong way round. Nothing is then known.
    fn between(least: Decimal, most: Decimal) -> Option<Self> {
        let [least, most] = [least, most].map(|bound| bound.to_i64().filter(|_| bound.is_integer()));
        let count = usize::try_from(most?.checked_sub(least?)?).ok()?.checked_add(1)?;
        Some(Self::Between { least: least?, count })
    }

    fn count(&self) -> usize {
        match self {
            Self::Between { count, .. } => *count,
            Self::OneOf(options) => options.len(),
        }
    }

    fn nth(&self, index: usize) -> Option<Value> {
        Some(match self {
            Self::Between { least, .. } => (Decimal::from(*least) + Decimal::from(index)).into(),
            Self::OneOf(options) => (&**options.get(index)?).into(),
        })
    }
}
