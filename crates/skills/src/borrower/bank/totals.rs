//! Holds a statement's rows of totals against its entries.

use std::collections::HashSet;

use countersign_core::Decimal;

use super::columns::Piece;

/// A row of totals may be that of a day, a page, a month or the whole statement.
#[derive(Default)]
pub(super) struct Totals<'d> {
    /// Debits and credits so far.
    sums: [Decimal; 2],
    /// The sums at each earlier row of totals.
    starts: [HashSet<Decimal>; 2],
    open: Vec<(usize, Piece<'d>, Decimal)>,
}

impl<'d> Totals<'d> {
    pub(super) fn add(&mut self, amounts: [Decimal; 2]) {
        self.sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
    }

    pub(super) fn state(&mut self, stated: [Option<(Piece<'d>, Decimal)>; 2]) {
        for (side, ((stated, sum), starts)) in
            stated.into_iter().zip(self.sums).zip(&mut self.starts).enumerate()
        {
            starts.insert(Decimal::ZERO);
            let is_met = |total: Decimal| starts.contains(&(sum - total)) || starts.contains(&(sum + total));
            self.open.extend(
                stated.filter(|(_, total)| !is_met(*total)).map(|(piece, total)| (side, piece, total)),
            );
            starts.insert(sum);
        }
    }

    /// With how far each is from the sum of all the entries.
    pub(super) fn unmet(&self) -> Vec<(Piece<'d>, Decimal)> {
        let gap = |(side, piece, total): &(usize, Piece<'d>, Decimal)| {
            Some((*piece, total.abs() - self.sums.get(*side)?.abs())).filter(|(_, gap)| !gap.is_zero())
        };
        self.open.iter().filter_map(gap).collect()
    }
}
