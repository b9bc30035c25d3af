//! What the people of a case do, read from its `people`.

use countersign_core::event::Decision;
use countersign_core::{Fields, Person, Record};
use countersign_pack::{Pack, Step, StepKind};
use countersign_rules::Problem;
use countersign_rules::yaml::{Keys, Node, Presence};

use super::form::DEED;
use super::reader::Reader;
use crate::rehearsal::Act;

const NO_REASON: &str = "As the case says.";

#[derive(Debug)]
pub(super) enum Deed {
    Act(Act),
    /// Its type is known only once the run has come to it.
    Replace(Replacement),
}

#[derive(Debug)]
pub(super) struct Replacement {
    pub path: String,
    pub value: String,
    /// Whether the pack should have found the value itself. Otherwise the person knew what it could not.
    pub is_correction: bool,
    pub by: Person,
    pub reason: String,
    pub line: usize,
}

impl Reader<'_> {
    pub(super) fn people(&self, node: &Node) -> Vec<Deed> {
        let nodes = self.file.list(node).unwrap_or_default();
        (1..).zip(nodes).filter_map(|(number, node)| self.deed(number, node)).collect()
    }

    fn deed(&self, number: usize, node: &Node) -> Option<Deed> {
        let entries = self.file.mapping(node)?;
        let verbs = || DEED.iter().filter(|key| key.presence == Presence::Alternative).map(|key| key.name);
        let Some(verb) = entries.iter().find(|entry| verbs().any(|verb| verb == entry.name)) else {
            let (name, span) = entries.first().map_or(("", &node.span), |it| (it.name.as_str(), &it.span));
            return self.file.accept(Err(Problem::unknown(span, "act", name, verbs())));
        };
        let (name, subject) = (verb.name.as_str(), &verb.value);
        let others: &[&str] = match name {
            "supply" => &["values", "by", "reason"],
            "approve" => &["by", "reason", "by_policy"],
            "correct" | "override" => &["value", "by", "reason"],
            "reject" | "waive" => &["by", "reason"],
            _ => &[],
        };
        let keys = self.file.keys(node, &[&[name], others].concat())?;
        let text = |key| keys.get(key).and_then(|node| self.file.text(node)).map(String::from);
        // Each is somebody else, so that no approver is a preparer or counts twice towards a quorum.
        let by = Person::unauthenticated(text("by").unwrap_or_else(|| format!("person {number}")));
        let reason = || text("reason").unwrap_or_else(|| NO_REASON.into());
        Some(match name {
            "correct" | "override" => Deed::Replace(Replacement {
                path: self.file.text(subject)?.into(),
                value: self.file.text(keys.require("value")?)?.into(),
                is_correction: name == "correct",
                by,
                reason: reason(),
                line: self.line(&verb.span),
            }),
            "waive" => Deed::Act(Act::Waive {
                check: self.file.text(subject)?.into(),
                shown: None,
                by,
                reason: reason(),
            }),
            "resume" => self.file.boolean(subject)?.then_some(Deed::Act(Act::Resume))?,
            "budget" => Deed::Act(Act::SetBudget { usd: self.file.amount(subject)?, by }),
            "expire" => Deed::Act(Act::Expire { step: self.slot(subject)?.0.into() }),
            "refresh" => {
                Deed::Act(Act::Refresh { inputs: self.record("input", &input_types(self.pack), subject) })
            }
            _ => {
                let (slot, step) = self.slot(subject)?;
                let decision = match name {
                    "approve" => Decision::Approve,
                    "reject" => Decision::Reject,
                    _ => Decision::Supply(self.supplied(step, &keys)?),
                };
                let by_policy = keys.get("by_policy").and_then(|it| self.file.boolean(it)).unwrap_or(false);
                let (step, reason) = (slot.into(), text("reason"));
                Deed::Act(Act::Answer { step, shown: None, by, decision, reason, by_policy })
            }
        })
    }

    fn supplied(&self, step: &Step, keys: &Keys) -> Option<Record> {
        let fields: Fields = match &step.kind {
            StepKind::Gate(gate) => {
                let inputs =
                    input_types(self.pack).into_iter().filter(|(name, _)| gate.supplies.contains(name));
                inputs.chain(gate.asks.clone()).collect()
            }
            StepKind::Agent(agent) => agent.ask.iter().flat_map(|ask| ask.asks.clone()).collect(),
            _ => Fields::new(),
        };
        Some(self.record("field", &fields, keys.require("values")?))
    }
}

pub(super) fn input_types(pack: &Pack) -> Fields {
    pack.inputs.iter().map(|(name, input)| (name.clone(), input.of_type.clone())).collect()
}
