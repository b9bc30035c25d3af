//! Changes since the prior period, between the figures as they are filed.

use countersign_core::{Check, CheckResult, Computation, Decimal, Origin, Severity, Wording, numeral};
use countersign_warehouse::Row;

use super::{Anomaly, EXPLAIN, Reviewer, amount, row_name, sentences, some_of};
use crate::returns::definitions::{Movements, Otherwise};

pub(in crate::returns) struct Movement {
    pub key: String,
    pub before: Decimal,
    pub now: Decimal,
    pub change: Decimal,
    /// The check under which it must be explained, if it must.
    pub check: Option<String>,
}

impl Movement {
    /// None for a rise from zero.
    pub(in crate::returns) fn share(&self) -> Option<Decimal> {
        self.change.checked_div(self.before.abs())
    }

    fn is_extreme(&self, Movements { share, amount, .. }: &Movements) -> bool {
        let crosses_zero = self.before.cmp(&Decimal::ZERO) != self.now.cmp(&Decimal::ZERO);
        crosses_zero || (self.change.abs() > *amount && self.share().is_some_and(|own| own.abs() > *share))
    }
}

impl Reviewer<'_> {
    pub(super) fn movements(&mut self) {
        let (plan, prior) = (self.basis.plan, self.basis.prior);
        let title = Wording::new("Comparison with the prior period", "与上期比较");
        let summary = Check {
            mandatory: true,
            ..Check::new("period:movements", title, CheckResult::NotChecked, Wording::default())
        };
        let compared: Vec<_> = plan
            .order()
            .sequence
            .into_iter()
            .filter_map(|index| self.movement(plan.cells.get_index(index)?.0))
            .collect();
        let count = compared.len();
        self.review.movements = compared.into_iter().filter(|movement| !movement.change.is_zero()).collect();
        let reads_prior = plan
            .tests
            .iter()
            .flat_map(|test| [&test.left, &test.right])
            .flat_map(|side| &side.targets)
            .any(|it| it.is_prior);
        let limits = plan.definitions.movements.as_ref();
        if count == 0 && (limits.is_some() || reads_prior) {
            let reason = if prior.is_given() {
                say!("No cell has a figure in both periods.", "没有两期均有数字的单元格。")
            } else {
                say!(
                    "No prior period was given. Give `prior` or `prior_file`, or explain why there is none.",
                    "未提供上期数据。请提供 `prior` 或 `prior_file`，或签字说明原因。"
                )
            };
            self.conclude(
                Check { id: format!("{EXPLAIN}no-prior"), ..summary },
                CheckResult::NotChecked,
                reason,
            );
        } else if let Some(limits) = limits {
            let groups = self.groups(limits);
            let all = groups.len();
            let reason = say!(
                "Cells compared: {count}. Movements to explain: {all}.",
                "已比较 {count} 个单元格，需说明的异动 {all} 项。"
            );
            self.conclude(summary, CheckResult::Pass, reason);
            groups.iter().for_each(|group| self.hold(group));
        }
        self.review.movements.sort_by_cached_key(|movement| plan.cells.get_index_of(&movement.key));
    }

    fn movement(&self, key: &str) -> Option<Movement> {
        let [now, before] = [self.figures.value(key), self.basis.prior.figure(key)]
            .map(|figure| Some(self.basis.rounded(key, figure.as_number()?)));
        let (now, before) = (now?, before?);
        Some(Movement { key: key.into(), before, now, change: now.checked_sub(before)?, check: None })
    }

    /// One cause moves many cells, and should be explained once. Each group holds positions among the movements.
    fn groups(&self, limits: &Movements) -> Vec<Vec<usize>> {
        let (cells, movements) = (&self.basis.plan.cells, &self.review.movements);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (index, movement) in movements.iter().enumerate().filter(|(_, it)| it.is_extreme(limits)) {
            let Some(cell) = cells.get(&movement.key) else { continue };
            if limits.forms.as_ref().is_some_and(|forms| forms.iter().all(|form| form != cell.form)) {
                continue;
            }
            let row = self.dominant_row(movement);
            let shares_cause = |other: &Movement| {
                other.change == movement.change
                    || cell.operands().any(|key| *key == other.key)
                    || row.is_some_and(|row| {
                        self.dominant_row(other).is_some_and(|it| it.place == row.place && it.key == row.key)
                    })
            };
            match groups
                .iter_mut()
                .find(|group| group.iter().filter_map(|it| movements.get(*it)).any(shares_cause))
            {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        groups
    }

    /// The cell's largest row, if it is large enough to be most of a rise.
    fn dominant_row(&self, movement: &Movement) -> Option<&Row> {
        let row = self.figures.cells.get(&movement.key)?.largest.first()?;
        let size = self.basis.plan.definitions.unit.of(row.amount.abs())?;
        (movement.now.abs() > movement.before.abs() && size >= movement.change.abs() / Decimal::TWO)
            .then_some(row)
    }

    fn hold(&mut self, group: &[usize]) {
        let members: Vec<&Movement> =
            group.iter().filter_map(|index| self.review.movements.get(*index)).collect();
        // The cell that moved most for its size is the nearest to the cause.
        let Some(lead) =
            members.iter().rev().max_by_key(|it| it.share().map_or(Decimal::MAX, |share| share.abs()))
        else {
            return;
        };
        let (key, [before, now]) = (&lead.key, [lead.before, lead.now].map(amount));
        let share = lead
            .share()
            .and_then(|share| numeral::percent(share, 1))
            .map(|share| format!(" ({share})"))
            .unwrap_or_default();
        let others: Vec<_> = members.iter().map(|it| it.key.as_str()).filter(|other| other != key).collect();
        let (listed, moved) = (
            some_of(&others),
            say!("{key} moved from {before} to {now}{share}.", "{key} 由 {before} 变为 {now}{share}。"),
        );
        let with_it = if others.is_empty() {
            Wording::default()
        } else {
            say!("These moved with it: {listed}.", "随之变动的有：{listed}。"; listed)
        };
        let anomaly = Anomaly {
            check: format!("{EXPLAIN}{key}"),
            otherwise: Otherwise::Explain,
            title: say!("Movement in {key}", "{key} 异动"),
            detail: sentences([&moved, &with_it]),
            figures: [lead.now, lead.before],
            is_movement: true,
            largest: self.figures.cells.get(key).map(|figure| figure.largest.clone()).unwrap_or_default(),
            fix: self.advice(lead),
        };
        let check = Check {
            mandatory: true,
            severity: Severity::High,
            difference: Some(lead.change),
            origin: Some(self.origin(&anomaly.check, &members)),
            ..Check::new(
                &anomaly.check,
                anomaly.title.clone(),
                CheckResult::Fail,
                sentences([&anomaly.detail, &anomaly.fix]),
            )
        };
        for index in group {
            self.review
                .movements
                .get_mut(*index)
                .into_iter()
                .for_each(|it| it.check = Some(check.id.clone()));
        }
        self.review.checks.push(check);
        self.review.anomalies.push(anomaly);
    }

    /// It holds every figure of the group, so that an explanation lapses if any of them changes.
    fn origin(&self, id: &str, members: &[&Movement]) -> Origin {
        let prior = self.basis.prior;
        let both = |Movement { key, .. }: &&Movement| {
            [self.figures.value(key).to_operand(key), prior.figure(key).to_operand(prior.path(key))]
        };
        Origin::Computed(Computation {
            slot: self.basis.slot.clone(),
            by: id.into(),
            version: self.basis.plan.setting.edition.clone().unwrap_or_default(),
            formula: "this period's figure - the prior period's".into(),
            inputs: members.iter().flat_map(both).collect(),
        })
    }

    fn advice(&self, movement: &Movement) -> Wording {
        let (now, before) = (movement.now.abs(), movement.before.abs());
        let ratio = now.max(before).checked_div(now.min(before));
        let is_near = |times: &u32| {
            ratio.is_some_and(|ratio| {
                (ratio / Decimal::from(*times) - Decimal::ONE).abs() < Decimal::new(1, 1)
            })
        };
        if let Some(times) = [100, 1_000, 10_000].into_iter().find(is_near) {
            say!(
                "One figure is about {times} times the other: check the unit of the source.",
                "两期相差约 {times} 倍，请核查源数据的金额单位。"
            )
        } else if let Some(row) = self.dominant_row(movement).map(row_name) {
            say!("Its largest row, {row}, could account for most of it: confirm that row.", "金额最大的 {row} 可解释大部分变动，请核实该笔。"; row)
        } else if now.is_zero() {
            say!(
                "Nothing is left in the cell: see whether a code or a mapping has changed.",
                "该单元格已无余额，请核查代码或映射是否变更。"
            )
        } else if movement.now == -movement.before {
            say!(
                "Only the sign has changed: check the sign in the source.",
                "仅正负号改变，请核查源数据的借贷方向。"
            )
        } else {
            say!(
                "Confirm the change with the owner of the data, and explain it.",
                "请向数据责任部门核实，并作出说明。"
            )
        }
    }
}
