//! Which clauses a model read, worked out from the parts that it answered for.

use std::collections::BTreeSet;
use std::ops::Range;

use countersign_core::{Check, CheckResult, Severity, Type, Value, Wording};

use super::plan::STRATEGIES;
use super::{Case, count, text};
use crate::statements::{fill, join};

pub(super) struct Coverage<'a> {
    case: &'a Case,
    parts: Vec<Part>,
    /// Those that have a sentence. Headers, footers and tables of contents have none.
    clauses: usize,
    unread: usize,
    is_cross_checked: bool,
}

struct Part {
    key: String,
    lines: Range<usize>,
    is_read: bool,
}

pub(super) fn of_type() -> Type {
    let part = [("part", Type::Text), ("from", Type::Text), ("to", Type::Text), ("read", Type::Boolean)];
    let counts = ["tokens", "clauses", "clauses_read", "high_risk", "examined", "compared", "not_compared"];
    let others = [
        ("complete", Type::Boolean),
        ("strategy", Type::label(STRATEGIES)),
        ("parts", Type::list(Type::record(part))),
        ("cross_checked", Type::Boolean),
    ];
    Type::record(others.into_iter().chain(counts.map(|name| (name, Type::Number))))
}

impl<'a> Coverage<'a> {
    pub(super) fn of(case: &'a Case, answers: &[Value]) -> Self {
        let part = |(at, part): (usize, Value)| Part {
            key: text(&part, "key"),
            lines: count(&part, "start").unwrap_or_default()..count(&part, "end").unwrap_or_default(),
            is_read: answers.get(at).is_some_and(|answer| answer.as_unknown().is_none()),
        };
        let parts: Vec<Part> =
            case.call.argument("scope").field("parts").items().enumerate().map(part).collect();
        // A line is read if some part holds it, and every part that does was answered.
        let is_read = |line: usize| {
            let mut holders = parts.iter().filter(|part| part.lines.contains(&line)).peekable();
            holders.peek().is_some() && holders.all(|part| part.is_read)
        };
        let lines = case.contract.sentences.iter().map(|sentence| sentence.clause).enumerate();
        let clauses: BTreeSet<_> = lines.clone().map(|(_, clause)| clause).collect();
        let unread: BTreeSet<_> =
            lines.filter(|(line, _)| !is_read(*line)).map(|(_, clause)| clause).collect();
        // Unless the contract was cut, there is no step of its own for this: the last part does it.
        let compared = case.call.argument("compared");
        let is_cross_checked = if compared.is_missing() {
            parts.last().is_some_and(|part| part.is_read)
        } else {
            compared.as_unknown().is_none()
        };
        Self { case, clauses: clauses.len(), unread: unread.len(), parts, is_cross_checked }
    }

    fn is_complete(&self) -> bool {
        self.unread == 0 && self.is_cross_checked
    }

    /// The first and last numbered clauses of a part.
    fn ends(&self, part: &Part) -> [String; 2] {
        let numbered = part.lines.clone().map(|line| self.case.contract.line_citation(line));
        let mut numbered = numbered.filter(|citation| !citation.is_empty());
        let first = numbered.next().unwrap_or_default();
        [first.clone(), numbered.next_back().unwrap_or(first)]
    }

    pub(super) fn to_value(&self) -> Value {
        let (scope, sifted) = (self.case.call.argument("scope"), self.case.call.argument("sifted"));
        let part = |part: &Part| {
            let [from, to] = self.ends(part).map(Value::from);
            Value::record([
                ("part", part.key.as_str().into()),
                ("from", from),
                ("to", to),
                ("read", part.is_read.into()),
            ])
        };
        let was_examined = self.case.call.argument("examined").as_unknown().is_none();
        Value::record([
            ("complete", self.is_complete().into()),
            ("strategy", scope.field("strategy")),
            ("tokens", scope.field("tokens")),
            ("clauses", self.clauses.into()),
            ("clauses_read", (self.clauses - self.unread).into()),
            ("parts", Value::list(self.parts.iter().map(part))),
            ("high_risk", sifted.field("high_risk")),
            ("examined", sifted.field("examined").items().filter(|_| was_examined).count().into()),
            ("cross_checked", self.is_cross_checked.into()),
            ("compared", sifted.field("compared")),
            ("not_compared", sifted.field("left_out")),
        ])
    }

    /// Whoever gave the run a model expects it to have read everything, so nobody signs until a gap is waived.
    pub(super) fn check(&self) -> Check {
        let say = &self.case.settings.wording;
        let gap = |part: &Part| {
            let ([from, to], key) = (self.ends(part).map(Wording::from), part.key.as_str().into());
            fill(&say.part_unread, &[("part", &key), ("from", &from), ("to", &to)])
        };
        let gaps = self.parts.iter().filter(|part| !part.is_read).map(gap);
        let gaps: Vec<_> =
            gaps.chain((!self.is_cross_checked).then(|| say.not_cross_checked.clone())).collect();
        let (result, reason) = if self.is_complete() {
            (CheckResult::Pass, fill(&say.all_read, &[("clauses", &self.clauses.to_string().into())]))
        } else {
            (CheckResult::NotChecked, join(&gaps, &say.space))
        };
        let check = Check::new("clauses_read", say.coverage_title.clone(), result, reason);
        Check { mandatory: true, severity: Severity::High, ..check }
    }
}
