//! Reconciles two tables key by key, as loan records to the ledger's accounts.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use countersign_core::{Check, CheckResult, Decimal, Wording};
use indexmap::IndexMap;

use super::{Difference, Reviewer, amount, joined, row_name};
use crate::returns::definitions::{Side, Tie, Tolerance};
use crate::returns::figures::{Tally, exact_sum, largest};

const KEYS_SHOWN: usize = 10;

struct Break<'a> {
    key: &'a str,
    sides: [Option<&'a Tally>; 2],
    difference: Decimal,
}

impl Reviewer<'_> {
    pub(super) fn tie(&mut self, tie: &Tie, sums: &Result<[IndexMap<String, Tally>; 2], Wording>) {
        let [left, right] = tie.sides.each_ref().map(written);
        let check = self.check(&tie.response.id, &tie.response, format!("{left} = {right}"), Vec::new());
        let sums = match sums {
            Ok(sums) => sums,
            Err(cause) => {
                let reason = say!("It cannot be checked: {cause}.", "无法校验：{cause}。"; cause);
                return self.conclude(check, CheckResult::NotChecked, reason);
            }
        };
        let keys: BTreeSet<&String> = sums.iter().flat_map(IndexMap::keys).collect();
        let Some((totals, mut breaks)) = compare(&keys, sums) else {
            let reason = say!("Neither side has rows that can be compared.", "两边均无可比较的记录。");
            return self.conclude(check, CheckResult::NotChecked, reason);
        };
        let [left, right] = totals;
        let check = Check { difference: exact_sum(left, -right), ..check };
        let unit = &self.basis.plan.definitions.unit.base;
        breaks.sort_by_key(|it| Reverse(it.difference.abs()));
        let Some(worst) = breaks.first() else {
            let (total, count) = (amount(left), keys.len());
            let reason = say!("Both sides are {total} {unit}, and every key agrees (keys: {count}).", "两边均为 {total} {unit}，{count} 个核对项逐一相符。"; unit);
            return self.conclude(check, CheckResult::Pass, reason);
        };
        let lines: Vec<_> = breaks.iter().take(KEYS_SHOWN).map(|it| it.words(tie, unit)).collect();
        let (lines, count, all) = (joined(&lines, ["; ", "；"]), breaks.len(), keys.len());
        let difference = Difference {
            words: say!("{lines}. Keys that differ: {count} of {all}.", "{lines}。{all} 个核对项中有 {count} 个不符。"; lines),
            figures: totals,
            size: worst.difference.abs(),
            tolerance: if let Tolerance::Amount(amount) = tie.response.tolerance {
                amount
            } else {
                Decimal::ZERO
            },
            largest: largest(worst.sides.iter().flatten().flat_map(|tally| &tally.largest)),
            fix: worst.fix(&breaks),
        };
        self.fail(check, &tie.response, difference);
    }
}

/// Each side's total, and the keys at which they differ. None if there are no rows, or the sums are too long.
fn compare<'a>(
    keys: &BTreeSet<&'a String>,
    sums: &'a [IndexMap<String, Tally>; 2],
) -> Option<([Decimal; 2], Vec<Break<'a>>)> {
    let [left, right] =
        sums.each_ref().map(|side| side.values().map(|tally| tally.sum).try_fold(Decimal::ZERO, exact_sum));
    let mut breaks = Vec::new();
    for key in keys {
        let sides = sums.each_ref().map(|side| side.get(*key));
        let [left, right] = sides.map(sum);
        let difference = exact_sum(left, -right)?;
        breaks.extend((!difference.is_zero()).then_some(Break { key, sides, difference }));
    }
    (!keys.is_empty()).then_some(([left?, right?], breaks))
}

impl Break<'_> {
    fn words(&self, Tie { sides: [first, second], .. }: &Tie, unit: &Wording) -> Wording {
        let key = if first.by.is_empty() {
            String::new()
        } else {
            format!("{} {}: ", first.by.join(" / "), self.key)
        };
        let ([left, right], by) = (self.sides.map(sum).map(amount), amount(self.difference));
        let (first, second) = (&first.table, &second.table);
        say!(
            "{key}{first} has {left} and {second} {right}, a difference of {by} {unit}",
            "{key}{first} 为 {left}，{second} 为 {right}，差额 {by} {unit}";
            unit
        )
    }

    fn fix(&self, all: &[Self]) -> Wording {
        let (key, size) = (self.key, self.difference.abs());
        let mut rows = self.sides.iter().flatten().flat_map(|tally| &tally.largest);
        if let Some(other) =
            all.iter().find(|other| other.difference == -self.difference).map(|other| other.key)
        {
            say!(
                "{key} is over by as much as {other} is short, or the reverse: look for an amount booked to the wrong one.",
                "{key} 与 {other} 的差额正负相抵，请核查是否串户。"
            )
        } else if self.sides.iter().any(Option::is_none) {
            say!(
                "Only one side has {key}: see whether an extract or a mapping leaves it out.",
                "{key} 仅出现在一边，请核查取数范围和映射是否遗漏。"
            )
        } else if let Some(row) = rows.find(|row| row.amount.abs() == size).map(row_name) {
            say!("The difference equals {row}: see whether the other side has it.", "差额恰等于 {row}，请核查另一边是否已入账。"; row)
        } else {
            say!(
                "Have the owners of both tables confirm that they were cut off at the same time, and supply the corrected extract.",
                "请两张表的责任部门确认取数时点一致，并重新提供更正后的数据。"
            )
        }
    }
}

fn sum(side: Option<&Tally>) -> Decimal {
    side.map_or(Decimal::ZERO, |tally| tally.sum)
}

fn written(Side { table, sum, by, filters, .. }: &Side) -> String {
    let condition: String = filters.iter().map(|filter| format!(" WHERE {}", filter.text)).collect();
    let by = if by.is_empty() { String::new() } else { format!(" BY {}", by.join(", ")) };
    format!("SUM({sum}) FROM {table}{condition}{by}")
}
