//! Whether arithmetic shows that an amount was read rightly from a picture.
//!
//! The allowance for rounding would hide a wrong last digit, so only an exact sum counts.

use super::Analysis;
use super::sum::{Sum, Term};
use crate::statements::chart::Role;

/// How many times an amount may be repeated, as revenue is by total revenue, before a real sum takes it up.
const MOST_REPEATS: usize = 3;
/// `1.234` may be `1,234` with its comma's tail lost, and a whole column like it still adds up.
const DOUBTFUL_DECIMALS: u32 = 3;

impl Analysis<'_> {
    pub(crate) fn proves(&self, line: usize, column: usize) -> bool {
        self.is_plain(line, column) && self.is_in_exact_sum(line, column, MOST_REPEATS)
    }

    /// Whether nothing is amiss with an amount that a sum could not show.
    pub(crate) fn is_plain(&self, line: usize, column: usize) -> bool {
        // A result that has to be subtracted to make a total has lost its brackets.
        let is_result = |role: Role| {
            use Role::*;
            role.is_result()
                || matches!(role, OperatingCashFlow | InvestingCashFlow | FinancingCashFlow | TotalEquity)
        };
        let is_turned = self.tree.is(line, |row| row.role.is_some_and(is_result))
            && self.sums().any(|sum| {
                sum.terms_in(column).contains(&Term { line, is_negated: true }) && self.is_exact(sum, column)
            });
        let value = self.tree.rows.get(line).and_then(|row| row.value(column));
        !is_turned && value.is_some_and(|value| value.scale() != DOUBTFUL_DECIMALS)
    }

    fn is_exact(&self, sum: &Sum, column: usize) -> bool {
        sum.gap(&self.tree.rows, column).is_some_and(|gap| gap.size.is_zero())
    }

    /// The same print may be misread twice in the same way, so a total of one line proves nothing by itself.
    fn is_in_exact_sum(&self, line: usize, column: usize, repeats: usize) -> bool {
        let is_filled =
            |line: &usize| self.tree.is(*line, |row| row.value(column).is_some_and(|it| !it.is_zero()));
        let mut sums = self.tree.sums().filter(|sum| sum.involves(line) && self.is_exact(sum, column));
        sums.any(|sum| {
            let lines = sum.terms_in(column).iter().map(|term| term.line).chain([sum.total]);
            let others: Vec<usize> = lines.filter(|other| *other != line && is_filled(other)).collect();
            match others.as_slice() {
                _ if !is_filled(&line) => true,
                [twin] => repeats > 0 && self.is_in_exact_sum(*twin, column, repeats - 1),
                others => !others.is_empty(),
            }
        })
    }
}
