//! Checks steps that wait for a person.

use countersign_core::event::GateKind;
use countersign_core::{Fields, Type};
use countersign_rules::Problem;
use countersign_rules::yaml::{Keys, Mention, Node, Written, WrittenTemplate};

use super::{Context, Loader};
use crate::grammar::step::{GATE, GATE_KINDS};
use crate::{Gate, StepKind};

const ANSWER: [(&str, Type); 4] =
    [("approved", Type::Boolean), ("expired", Type::Boolean), ("by", Type::Text), ("reason", Type::Text)];

pub(super) struct GateDraft<'a> {
    pub kind: Option<GateKind>,
    keys: Keys<'a>,
    reason: Option<WrittenTemplate<'a>>,
    stake: Option<Written<'a>>,
    role_from: Option<Written<'a>>,
    standing_when: Option<Written<'a>>,
    chat: Option<Written<'a>>,
}

impl GateDraft<'_> {
    pub(super) fn mentions(&self) -> Vec<Mention> {
        self.reason
            .iter()
            .flat_map(WrittenTemplate::mentions)
            .chain(
                self.stake
                    .iter()
                    .chain(&self.role_from)
                    .chain(&self.standing_when)
                    .chain(&self.chat)
                    .flat_map(Written::mentions),
            )
            .collect()
    }
}

impl Loader<'_> {
    pub(super) fn gate_draft<'a>(&'a self, node: &'a Node) -> Option<GateDraft<'a>> {
        let keys = self.file.keys_of(node, GATE)?;
        let kind = keys.require("kind").and_then(|word| self.file.choice(word, "kind of gate", &GATE_KINDS));
        let reason = keys.require("reason").map(|reason| self.file.template(reason));
        let [stake, role_from, standing_when, chat] = ["stake", "role_from", "standing_when", "chat"]
            .map(|key| keys.get(key).map(|node| self.file.expression(node)));
        Some(GateDraft { kind, keys, reason, stake, role_from, standing_when, chat })
    }

    /// `scope` is the context's, with `item` if the step has one.
    pub(super) fn gate(
        &self,
        draft: &GateDraft,
        scope: &Fields,
        context: &Context,
    ) -> Option<(StepKind, Type)> {
        let role = draft.keys.require("role").and_then(|role| self.role(role, context));
        let reason = draft.reason.as_ref().map(|reason| reason.check(scope));
        let supplies =
            draft.keys.get("supplies").map(|inputs| self.supplies(inputs, scope)).unwrap_or_default();
        let asks = draft.keys.get("asks").map_or(Some(Fields::new()), |asks| self.asks(asks));
        self.check_purpose(draft);
        let stake = draft.stake.as_ref().map(|stake| stake.check_as("stake", &Type::Number, scope));
        let standing_when =
            draft.standing_when.as_ref().map(|when| when.check_as("standing_when", &Type::Boolean, scope));
        let chat = draft.chat.as_ref().map(|when| when.check_as("chat", &Type::Boolean, scope));
        let terms = self.gate_terms(&draft.keys, draft.kind, stake, standing_when, chat, context);
        let roles = context.roles.as_ref().map_or(Type::Text, Type::label);
        let role_from = draft.role_from.as_ref().map(|role| role.check_as("role_from", &roles, scope));
        let confirms =
            draft.keys.get("confirms").and_then(|input| self.input_of_type(input, &Type::Boolean, context));
        let asks = asks?;
        let returns = Type::record(
            ANSWER.map(|(name, of_type)| (name.to_owned(), of_type)).into_iter().chain(asks.clone()),
        );
        Some((
            StepKind::Gate(Gate {
                kind: draft.kind?,
                role: role?.into(),
                role_from,
                confirms,
                reason: reason?,
                asks,
                supplies,
                terms,
            }),
            returns,
        ))
    }

    pub(super) fn role<'n>(&self, node: &'n Node, context: &Context) -> Option<&'n str> {
        let role = self.file.text(node)?;
        if let Some(roles) = context.roles.as_ref().filter(|roles| roles.iter().all(|known| known != role)) {
            self.file.report(Problem::unknown(&node.span, "role", role, roles));
        }
        Some(role)
    }

    fn supplies(&self, node: &Node, scope: &Fields) -> Vec<String> {
        if let Some(Type::Record(inputs)) = scope.get("inputs") {
            for input in self.mentions(node).iter().filter(|input| !inputs.contains_key(&input.name)) {
                self.file.report(Problem::unknown(&input.span, "input", &input.name, inputs.keys()));
            }
        }
        self.names(node, "input").unwrap_or_default()
    }

    pub(super) fn asks(&self, node: &Node) -> Option<Fields> {
        let mut asks = self.fields(node, |field| Some(self.of_type(field)))?;
        for entry in
            node.as_mapping()?.iter().filter(|entry| ANSWER.iter().any(|(name, _)| *name == entry.name))
        {
            let problem = Problem::new(&entry.span, format!("a gate cannot ask for `{}`", entry.name));
            self.file.report(
                problem.with_help(
                    "every gate gives `approved`, `expired`, `by` and `reason`; choose another name",
                ),
            );
            asks.shift_remove(&entry.name);
        }
        Some(asks)
    }

    /// A supply gate takes values, and no other does.
    fn check_purpose(&self, draft: &GateDraft) {
        let wanted = draft.keys.entry("asks").or(draft.keys.entry("supplies"));
        let problem = match (draft.kind.zip(draft.keys.get("kind")), wanted) {
            (Some((GateKind::Supply, kind)), None) => {
                Problem::new(&kind.span, "this supply gate has nothing to supply")
                    .with_help("list inputs under `supplies`, or fields and their types under `asks`")
            }
            (Some((kind, _)), Some(entry)) if kind != GateKind::Supply => {
                Problem::new(&entry.span, format!("only a supply gate has `{}`", entry.name))
                    .with_help("write `kind: supply`, or remove this")
            }
            _ => return,
        };
        self.file.report(problem);
    }
}
