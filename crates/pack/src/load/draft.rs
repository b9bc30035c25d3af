//! A step as it is written: its expressions parsed, but their names not yet looked up.

use countersign_core::event::GateKind;
use countersign_rules::yaml::{Entry, Keys, Mention, Node, Written};
use countersign_rules::{Problem, is_name};

use super::Loader;
use super::compose::conditions;
use super::gate::GateDraft;
use crate::grammar::step;

const MAX_STEPS: usize = 1_000;
const RESERVED: [&str; 6] = ["inputs", "params", "data", "today", "model", "item"];
const KINDS: [&str; 4] = ["tool", "rules", "agent", "gate"];

pub(super) struct Draft<'a> {
    pub entry: &'a Entry,
    /// None if the step is not even a mapping.
    pub body: Option<Body<'a>>,
}

pub(super) struct Body<'a> {
    pub keys: Keys<'a>,
    pub work: Option<Work<'a>>,
    pub when: Vec<Written<'a>>,
    pub for_each: Option<Repeat<'a>>,
    /// None if it is not a mapping.
    pub with: Option<Vec<(&'a Entry, Written<'a>)>>,
    pub after: Vec<Mention>,
    pub approved_by: Option<Mention>,
}

impl Body<'_> {
    /// The steps that it waits for without reading them.
    pub(super) fn awaited(&self) -> impl Iterator<Item = &Mention> {
        self.after.iter().chain(&self.approved_by)
    }
}

pub(super) enum Work<'a> {
    Tool(&'a Node),
    Rules(&'a Node),
    Agent(&'a Node),
    Gate(Box<GateDraft<'a>>),
}

#[derive(Default)]
pub(super) struct Repeat<'a> {
    pub items: Option<Written<'a>>,
    pub key: Option<Written<'a>>,
    pub ordered: bool,
}

impl Draft<'_> {
    pub(super) fn name(&self) -> &str {
        &self.entry.name
    }

    pub(super) fn is_reserved(&self) -> bool {
        RESERVED.contains(&self.name())
    }

    pub(super) fn is_sign_gate(&self) -> bool {
        self.gate().is_some_and(|gate| gate.kind == Some(GateKind::Sign))
    }

    fn gate(&self) -> Option<&GateDraft<'_>> {
        if let Work::Gate(gate) = self.body.as_ref()?.work.as_ref()? { Some(gate) } else { None }
    }

    /// The first name of every path that it reads, and each step that it waits for.
    pub(super) fn mentions(&self) -> Vec<Mention> {
        let Some(body) = &self.body else { return Vec::new() };
        let repeat = body.for_each.iter().flat_map(|repeat| repeat.items.iter().chain(&repeat.key));
        let with = body.with.iter().flatten().map(|(_, argument)| argument);
        let read = body.when.iter().chain(repeat).chain(with).flat_map(Written::mentions);
        read.chain(self.gate().into_iter().flat_map(GateDraft::mentions))
            .chain(body.awaited().cloned())
            .collect()
    }
}

impl Loader<'_> {
    pub(super) fn drafts<'a>(&'a self, node: &'a Node) -> Option<Vec<Draft<'a>>> {
        let entries = self.file.mapping(node)?;
        if !(1..=MAX_STEPS).contains(&entries.len()) {
            self.file.report(Problem::new(&node.span, format!("a pack has from 1 to {MAX_STEPS} steps")));
            return None;
        }
        Some(entries.iter().map(|entry| self.draft(entry)).collect())
    }

    fn draft<'a>(&'a self, entry: &'a Entry) -> Draft<'a> {
        let refusal = || Problem::new(&entry.span, format!("a step cannot be called `{}`", entry.name));
        if RESERVED.contains(&entry.name.as_str()) {
            self.file.report(refusal().with_help(format!("these names are taken: {}", RESERVED.join(", "))));
        } else if !is_name(&entry.name) {
            self.file.report(
                refusal().with_help(
                    "use letters, digits and `_`, and no word of the language such as `end` or `in`",
                ),
            );
        }
        let body = self.file.keys_of(&entry.value, step::KEYS).map(|keys| {
            let with = keys.get("with").map_or(Some(&[][..]), |with| self.file.mapping(with));
            Body {
                work: self.work(entry, &keys),
                when: keys
                    .get("when")
                    .into_iter()
                    .flat_map(conditions)
                    .map(|when| self.file.expression(when))
                    .collect(),
                for_each: keys.get("for_each").map(|repeat| self.repeat(repeat).unwrap_or_default()),
                with: with.map(|with| {
                    with.iter().map(|entry| (entry, self.file.expression(&entry.value))).collect()
                }),
                after: keys.get("after").map(|after| self.mentions(after)).unwrap_or_default(),
                approved_by: keys.get("approved_by").and_then(|gate| self.mention(gate)),
                keys,
            }
        });
        Draft { entry, body }
    }

    fn work<'a>(&'a self, step: &Entry, keys: &Keys<'a>) -> Option<Work<'a>> {
        let mut kinds: Vec<_> =
            KINDS.into_iter().filter_map(|kind| Some((kind, keys.entry(kind)?))).collect();
        kinds.sort_by_key(|(_, entry)| entry.span.start);
        let problem = match kinds.as_slice() {
            [("tool", entry)] => return Some(Work::Tool(&entry.value)),
            [("rules", entry)] => return Some(Work::Rules(&entry.value)),
            [("agent", entry)] => return Some(Work::Agent(&entry.value)),
            [(_, entry)] => return self.gate_draft(&entry.value).map(|gate| Work::Gate(gate.into())),
            [] => Problem::new(&step.span, format!("the step `{}` does not say what it does", step.name)),
            [(first, _), (second, entry), ..] => Problem::new(
                &entry.span,
                format!("the step `{}` has both `{first}` and `{second}`", step.name),
            ),
        };
        self.file.report(problem.with_help(format!("give it exactly one of: {}", KINDS.join(", "))));
        None
    }

    fn repeat<'a>(&'a self, node: &'a Node) -> Option<Repeat<'a>> {
        if node.as_mapping().is_none() {
            return Some(Repeat { items: Some(self.file.expression(node)), ..Repeat::default() });
        }
        let keys = self.file.keys_of(node, step::FOR_EACH)?;
        Some(Repeat {
            items: keys.require("in").map(|items| self.file.expression(items)),
            key: keys.get("key").map(|key| self.file.expression(key)),
            ordered: keys.get("ordered").and_then(|flag| self.file.boolean(flag)).unwrap_or(false),
        })
    }

    /// A list of names, each with its place.
    pub(super) fn mentions(&self, node: &Node) -> Vec<Mention> {
        self.file.list(node).unwrap_or_default().iter().filter_map(|node| self.mention(node)).collect()
    }

    fn mention(&self, node: &Node) -> Option<Mention> {
        Some(Mention { name: self.file.text(node)?.into(), span: node.span.clone() })
    }
}
