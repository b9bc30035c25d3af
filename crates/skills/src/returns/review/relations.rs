//! Relations between cells, and limits. They are tested on figures that have not been rounded.

use countersign_core::{Check, CheckResult, Decimal, Value, Wording};

use super::{Difference, EXPLAIN, Reviewer, amount, sentences};
use crate::returns::definitions::{Comparison, Otherwise, Relation, Tolerance};
use crate::returns::figures::{exact_sum, largest};
use crate::returns::plan::{Target, Test};

impl Reviewer<'_> {
    pub(super) fn relation(&mut self, test: &Test) {
        let Relation { response, comparison, .. } = test.relation;
        let evaluate = |side| self.basis.evaluate(side, &self.figures.cells);
        let ((left, mut inputs), (right, more)) = (evaluate(&test.left), evaluate(&test.right));
        let applies = test.applies.as_ref().map_or_else(|| true.into(), |applies| evaluate(applies).0);
        inputs.extend(more);
        let formula = format!("{} {} {}", test.left.text, comparison.sign(), test.right.text);
        let check = self.check(&test.id, response, formula, inputs);
        let (left, right) = match (applies.as_boolean(), left.as_number(), right.as_number()) {
            (Some(true), Some(left), Some(right)) => (left, right),
            (Some(false), ..) => {
                let condition = test.applies.as_ref().map_or("", |applies| &applies.text);
                return self.conclude(
                    check,
                    CheckResult::NotApplicable,
                    say!("It applies only if {condition}.", "仅在 {condition} 时适用。"),
                );
            }
            _ => return self.unknown(check, test, [applies, left, right]),
        };
        // Only a quotient is too long to subtract exactly.
        let Some(difference) = exact_sum(left, -right).or_else(|| left.checked_sub(right)) else {
            return self.conclude(
                check,
                CheckResult::NotChecked,
                say!("The sides are too large to compare.", "两边数值过大，无法比较。"),
            );
        };
        let check = Check { difference: Some(difference), ..check };
        let words = self.words(left, right, difference);
        if comparison.holds(difference) {
            return self.conclude(check, CheckResult::Pass, sentences([&words, &self.as_printed(test)]));
        }
        if difference.abs() <= self.slack(test, |target| target.is_prior && self.basis.prior.is_rounded())
            && !difference.is_zero()
        {
            let rounding = say!("That is the rounding of the filed figures.", "该差额来自已报送数字的舍入。");
            return self.conclude(check, CheckResult::Pass, sentences([&words, &rounding]));
        }
        let rows =
            test.operands().filter_map(|key| self.figures.cells.get(key)).flat_map(|figure| &figure.largest);
        let difference = Difference {
            words,
            figures: [left, right],
            size: difference.abs(),
            tolerance: match response.tolerance {
                Tolerance::Amount(amount) => amount,
                Tolerance::Rounding => self.slack(test, |_| true),
            },
            largest: largest(rows),
            fix: self.fix(test, difference),
        };
        self.fail(check, response, difference);
    }

    fn unknown(&mut self, check: Check, test: &Test, values: [Value; 3]) {
        let cause = values.iter().find_map(Value::as_unknown).map(|it| it.cause.clone()).unwrap_or_default();
        let reason = say!("It cannot be checked: {cause}.", "无法校验：{cause}。"; cause);
        // Having no prior period is a check of its own, which a first filing can explain.
        let is_first = !self.basis.prior.is_given() && targets(test).any(|target| target.is_prior);
        let is_red_line = test.relation.response.otherwise == Otherwise::Block;
        let explanation = Check { id: format!("{EXPLAIN}{}", check.id), ..check.clone() };
        self.conclude(
            Check { mandatory: is_red_line && !is_first, ..check },
            CheckResult::NotChecked,
            reason.clone(),
        );
        // No extract can give a denominator to a ratio that truly has none.
        if !is_red_line && !is_first {
            self.conclude(explanation, CheckResult::NotChecked, reason);
        }
    }

    fn words(&self, left: Decimal, right: Decimal, difference: Decimal) -> Wording {
        let [left, right, by] = [left, right, difference].map(amount);
        if difference.is_zero() {
            say!("Both sides are {left}.", "两边均为 {left}。")
        } else {
            say!(
                "The left side is {left} and the right {right}: a difference of {by}.",
                "左边为 {left}，右边为 {right}，差额 {by}。"
            )
        }
    }

    /// Rounded parts need not add up to their rounded total. A reader who adds them should be told so.
    fn as_printed(&self, test: &Test) -> Wording {
        let printed = |target: &Target, key: &str| {
            let figure = if target.is_prior { self.basis.prior.figure(key) } else { self.figures.value(key) };
            figure.as_number().map_or(figure, |figure| self.basis.rounded(key, figure).into())
        };
        let [left, right] =
            [&test.left, &test.right].map(|side| side.evaluate(self.basis.dates(), printed).as_number());
        let difference = left.zip(right).and_then(|(left, right)| left.checked_sub(right));
        let slack = self.slack(test, |_| true);
        match difference
            .filter(|it| test.relation.comparison == Comparison::Equal && !it.is_zero() && it.abs() <= slack)
        {
            None => Wording::default(),
            Some(difference) => {
                let [by, slack] = [difference, slack].map(amount);
                say!(
                    "As printed they differ by {by}, which is rounding: up to {slack} is allowed.",
                    "按报表列示数相差 {by}，属舍入尾差，允许范围为 {slack}。"
                )
            }
        }
    }

    /// The most that rounding can move the chosen cells between them.
    fn slack(&self, test: &Test, is_rounded: impl Fn(&Target) -> bool) -> Decimal {
        let sides = test.left.targets.iter().chain(&test.right.targets);
        let keys = sides.filter(|target| is_rounded(target)).flat_map(|target| &target.keys);
        keys.map(|key| self.basis.plan.definitions.unit.slack(self.basis.decimals(key))).sum()
    }

    fn fix(&self, test: &Test, difference: Decimal) -> Wording {
        let with_size = |times: Decimal| {
            let size = |key: &String| self.figures.value(key).as_number()?.abs().checked_mul(times);
            test.operands().find(|key| size(key) == Some(difference.abs()))
        };
        if test.operands().any(|key| self.basis.adjustments.of(key).next().is_some()) {
            say!(
                "An adjustment touches these cells: see that it has a line for every cell that it affects.",
                "这些单元格涉及调整分录，请核对分录是否覆盖了全部受影响的单元格。"
            )
        } else if let Some(key) = with_size(Decimal::ONE) {
            say!(
                "The difference equals {key}: see whether it is left out, or counted twice.",
                "差额恰等于 {key}，请核查是否漏计或重复计入。"
            )
        } else if let Some(key) = with_size(Decimal::TWO) {
            say!(
                "The difference is twice {key}: see whether its sign is wrong.",
                "差额恰为 {key} 的两倍，请核查其正负号。"
            )
        } else {
            let id = &test.id;
            say!(
                "Look for an amount that only one side counts. `why RUN {id}` shows what is in each.",
                "请查找仅计入一边的金额；`why RUN {id}` 可列出两边的构成。"
            )
        }
    }
}

fn targets<'t>(test: &'t Test) -> impl Iterator<Item = &'t Target> {
    [&test.left, &test.right].into_iter().chain(&test.applies).flat_map(|side| &side.targets)
}
