//! Checks what a pack says of people's powers: quorums, deadlines, waivers and corrections.

use countersign_core::Type;
use countersign_core::event::GateKind;
use countersign_rules::yaml::{Keys, Node};
use countersign_rules::{Expr, ListingKind, Problem};
use indexmap::IndexMap;
use jiff::{Span, SpanRelativeTo};

use super::{Context, Loader};
use crate::grammar::{self, step};
use crate::{GateTerms, Output, Step, StepKind, Waivers};

const MAX_QUORUM: u32 = 20;

impl Loader<'_> {
    pub(super) fn gate_terms(
        &self,
        keys: &Keys,
        kind: Option<GateKind>,
        stake: Option<Expr>,
        standing_when: Option<Expr>,
        chat: Option<Expr>,
        context: &Context,
    ) -> GateTerms {
        let for_approvals =
            ["quorum", "stake", "standing", "chat"].into_iter().filter_map(|key| keys.entry(key));
        for entry in for_approvals.filter(|_| kind == Some(GateKind::Supply)) {
            let problem = Problem::new(&entry.span, format!("a supply gate has no `{}`", entry.name));
            self.file.report(problem.with_help("it approves nothing; add a gate of another kind after it"));
        }
        let seconds = |key| keys.get(key).and_then(|time| self.seconds(time));
        GateTerms {
            quorum: keys
                .get("quorum")
                .and_then(|count| self.file.whole_number(count, 1..=MAX_QUORUM))
                .unwrap_or(1),
            stake,
            standing: keys.get("standing").and_then(|flag| self.file.boolean(flag)).unwrap_or(false),
            standing_when,
            chat,
            remind_every_seconds: seconds("remind_after"),
            escalate: keys.get("escalate").and_then(|escalate| self.gate_escalation(escalate, context)),
            expire_after_seconds: seconds("expire_after"),
        }
    }

    fn gate_escalation(&self, node: &Node, context: &Context) -> Option<(u64, String)> {
        let keys = self.file.keys_of(node, step::GATE_ESCALATION)?;
        let after = keys.require("after").and_then(|time| self.seconds(time));
        Some((after?, self.role(keys.require("to")?, context)?.into()))
    }

    fn seconds(&self, node: &Node) -> Option<u64> {
        let text = self.file.text(node)?;
        let span =
            text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
        let seconds =
            span.ok().and_then(|span| u64::try_from(span.as_secs()).ok()).filter(|seconds| *seconds > 0);
        if seconds.is_none() {
            let problem = Problem::new(&node.span, format!("`{text}` is not a length of time"));
            self.file.report(
                problem.with_help("write seconds, minutes, hours, days or weeks: 30s, 15m, 4h, 2d, 1w"),
            );
        }
        seconds
    }

    pub(super) fn waivers(&self, node: &Node, context: &Context, steps: &[Step]) -> Option<Waivers> {
        let keys = self.file.keys_of(node, grammar::WAIVERS)?;
        let role = keys.require("role").and_then(|role| self.role(role, context));
        let ids = |node| self.check_ids(node, steps);
        let (checks, except) =
            (ids(keys.require("checks")?), keys.get("except").map(ids).unwrap_or_default());
        Some(Waivers { checks, except, role: role?.into() })
    }

    /// Skills name their checks as they run, so an unknown id is a fault only if it just misses a rule's.
    fn check_ids(&self, node: &Node, steps: &[Step]) -> Vec<String> {
        let listings = steps.iter().flat_map(|step| match &step.kind {
            StepKind::Rules(rules) => rules.list(),
            _ => Vec::new(),
        });
        let rules: Vec<_> = listings.filter(|it| it.kind == ListingKind::Rule).map(|it| it.id).collect();
        let ids = self.mentions(node);
        for id in ids.iter().filter(|id| !id.name.contains(['*', '[']) && !rules.contains(&id.name)) {
            if let Some(rule) = Problem::nearest(&id.name, rules.iter().map(String::as_str)) {
                let help = format!("did you mean `{rule}`? If it is a skill's check, write `{}*`", id.name);
                self.file
                    .report(Problem::new(&id.span, format!("unknown check `{}`", id.name)).with_help(help));
            }
        }
        ids.into_iter().map(|id| id.name).collect()
    }

    pub(super) fn corrections(
        &self,
        node: Option<&Node>,
        context: &Context,
        outputs: Option<&IndexMap<String, Output>>,
    ) -> IndexMap<String, String> {
        let entries = node.and_then(|node| self.file.mapping(node)).unwrap_or_default();
        let (Some(Type::Record(inputs)), Some(outputs)) = (context.scope.get("inputs"), outputs) else {
            return IndexMap::new();
        };
        let corrections = entries.iter().filter_map(|entry| {
            let mut path = entry.name.split('.');
            let output = path.next().and_then(|name| outputs.get(name)).map(|output| output.value.of_type());
            let field = |of_type: &Type, name| {
                if let Type::Record(fields) = of_type { fields.get(name).cloned() } else { None }
            };
            if path.fold(output.cloned(), |of_type, name| field(&of_type?, name)).is_none() {
                let problem =
                    Problem::new(&entry.span, format!("`{}` is not a path among the outputs", entry.name));
                self.file.report(problem.with_help("name an output and its fields, such as figures.revenue"));
            }
            let input = self.file.text(&entry.value)?;
            if !inputs.contains_key(input) {
                self.file.report(Problem::unknown(&entry.value.span, "input", input, inputs.keys()));
            }
            Some((entry.name.clone(), input.to_owned()))
        });
        corrections.collect()
    }
}
