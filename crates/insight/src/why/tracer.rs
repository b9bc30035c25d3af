//! Turns values into nodes, and shows what they share only once.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use countersign_core::event::{Correction, Event};
use countersign_core::{Check, Data, Digest, Language, Origin, Person, Slot, Value};
use countersign_kernel::Run;
use countersign_pack::Step;
use serde::Serialize;

use super::history::History;
use super::{Ground, Node};

/// Common JSON parsers stop at 128 levels, and each node takes two.
const MAX_DEPTH: usize = 60;

pub(super) struct Tracer<'a> {
    pub run: &'a Run,
    pub history: History<'a>,
    pub language: Language,
    /// The scope of each rule file that has been entered.
    pub workings: HashMap<Slot, Value>,
    /// The slots whose arguments are being followed, innermost last.
    pub entered: Vec<Slot>,
    /// Set below a value that a correction replaced. The run has moved on since, so only what that value's
    /// own origin recorded is shown. It counts the corrections that had been made by then.
    pub replaced_after: Option<usize>,
    /// Follows only what formulas name, and not all that a skill was handed.
    pub is_shallow: bool,
    shared: HashMap<Key, Option<u32>>,
    /// Keeps the addresses in `shared` from being used again.
    held: Vec<Value>,
    seen_again: HashSet<u32>,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Address(usize, usize),
    Digest(Digest),
}

impl<'a> Tracer<'a> {
    pub(super) fn new(run: &'a Run, events: &[&'a Event]) -> Self {
        let (workings, entered, replaced_after, is_shallow, shared, held, seen_again, depth) =
            Default::default();
        let (history, language) = (History::of(events), run.language());
        Self {
            run,
            history,
            language,
            workings,
            entered,
            replaced_after,
            is_shallow,
            shared,
            held,
            seen_again,
            depth,
        }
    }

    pub(super) fn step(&self, slot: &Slot) -> Option<&'a Step> {
        self.run.pack().steps.iter().find(|step| step.name == slot.step)
    }

    /// The tree of a value that was asked about, with every one of its parts.
    pub(super) fn whole(&mut self, path: &str, value: &Value) -> Node {
        let node = self.unfold(path, value);
        self.numbered(node)
    }

    fn unfold(&mut self, path: &str, value: &Value) -> Node {
        let parts = parts(value);
        if parts.is_empty() || self.is_single(value) {
            return self.value(path, value);
        }
        let unfold =
            |(name, _): &(String, &Value)| self.unfold(&format!("{path}.{name}"), &part(value, name));
        Node { because: parts.iter().map(unfold).collect(), ..Node::named(path) }
    }

    pub(super) fn check(&mut self, check: &Check) -> Node {
        let result = Value::from(label(&check.result));
        let maker = self.history.maker(check);
        let origin = check.origin.clone().map(Arc::new).or_else(|| self.run.output_of(maker?)?.origin);
        let mut node = self.value(&check.id, &Value { origin, ..result });
        self.describe(&mut node, check);
        let waivers = self.run.waivers().into_iter().filter(|waiver| waiver.check == check.id);
        node.because.extend(waivers.map(|waiver| {
            let mut node =
                Node { origin: Ground::Entered { by: waiver.by.clone() }, ..Node::named("waived") };
            node.note("reason", &waiver.reason);
            node
        }));
        self.numbered(node)
    }

    pub(super) fn describe(&self, node: &mut Node, check: &Check) {
        node.note("title", check.title.get(self.language));
        node.note("reason", check.reason.get(self.language));
        node.note("severity", label(&check.severity));
        node.note("mandatory", if check.mandatory { "true" } else { "" });
        node.note("basis", check.basis.as_ref().map_or("", |basis| basis.get(self.language)));
        node.note("difference", check.difference.map(|it| it.to_string()).unwrap_or_default());
    }

    pub(super) fn value(&mut self, path: &str, value: &Value) -> Node {
        if is_figure(value) {
            let mut node = self.value(path, &value.field("value"));
            for (name, beside) in parts(value).iter().filter(|(name, _)| name != "value") {
                node.note(name, self.text(beside).unwrap_or_default());
            }
            return node;
        }
        let mut node = Node { value: self.text(value), ..Node::named(path) };
        if let Some(unknown) = value.as_unknown() {
            node.unknown = Some(unknown.kind);
            node.note("cause", unknown.cause.get(self.language));
        }
        node.note("digest", value.as_file().map(|file| file.digest.to_string()).unwrap_or_default());
        if self.depth >= MAX_DEPTH {
            return Node { cut: true, ..node };
        }
        self.depth += 1;
        match address(value).filter(|_| node.value.is_none() && shown_parts(value).next().is_some()) {
            Some(key) => {
                self.held.push(value.clone());
                self.once_for(&mut node, key, |tracer, node| tracer.container(node, value));
            }
            None => self.origin(&mut node, value),
        }
        self.depth -= 1;
        node
    }

    fn container(&mut self, node: &mut Node, value: &Value) {
        let shown =
            shown_parts(value).map(|name| self.value(&format!("{}.{name}", node.path), &part(value, &name)));
        node.because = shown.collect();
        if !shows_all(value) && node.because.len() < parts(value).len() {
            let mut rest = Node::named("rest");
            self.origin(&mut rest, value);
            node.because.push(rest);
        }
    }

    fn origin(&mut self, node: &mut Node, value: &Value) {
        match value.origin.as_deref() {
            None => {}
            Some(Origin::Read(source)) => self.read(node, source),
            // An address is far cheaper than a digest, and this tree is never printed.
            Some(origin @ Origin::Computed(computation)) if self.is_shallow => {
                self.held.push(value.clone());
                let key = Key::Address(0, std::ptr::from_ref(origin).addr());
                self.once_for(node, key, |tracer, node| tracer.computed(node, computation));
            }
            Some(Origin::Computed(computation)) => self.computed(node, computation),
            Some(Origin::Fetched { tool, call }) => self.fetched(node, tool, call, value),
            Some(Origin::Retrieved { tool, call, passage, source }) => {
                self.fetched(node, tool, call, value);
                node.note("passage", passage);
                node.note("source", source);
            }
            Some(Origin::Copied { run, event }) => {
                node.origin = Ground::Copied { run: run.to_string(), event: event.to_string() };
            }
            Some(Origin::Judged { agent, model, turn }) => self.judged(node, agent, model, *turn),
            Some(Origin::Entered { by, reason }) => self.entered(node, by, reason.as_deref(), value),
        }
    }

    fn entered(&mut self, node: &mut Node, by: &Person, reason: Option<&str>, value: &Value) {
        node.origin = Ground::Entered { by: by.clone() };
        node.note("reason", reason.unwrap_or_default());
        let made = self.run.corrections().iter().enumerate().take(self.replaced_after.unwrap_or(usize::MAX));
        let mut theirs: Vec<_> = made.filter(|(_, it)| it.by == *by && Some(&*it.reason) == reason).collect();
        // Prose holds a figure as text, written another way.
        let is_written = |it: &Correction| value.as_text().is_some() && it.new.as_text().is_none();
        theirs.retain(|(_, it)| it.new.bare() == value.bare() || is_written(it));
        let name = |path: &str| path.rsplit('.').find(|name| *name != "value").map(String::from);
        let is_named = |(_, it): &(usize, &Correction)| name(&it.path.join(".")) == name(&node.path);
        if let Some(named) = theirs.iter().copied().rfind(is_named) {
            theirs = vec![named];
        }
        for (earlier, correction) in theirs {
            let mut old = Node::named("corrected");
            let outer = self.replaced_after.replace(earlier);
            self.once(&mut old, &("correction", earlier), |tracer, old| {
                old.because = vec![tracer.value(&correction.path.join("."), &correction.old)];
            });
            self.replaced_after = outer;
            node.because.push(old);
        }
    }

    /// Fills in what the node rests on, or points at the node that already shows it.
    pub(super) fn once(
        &mut self,
        node: &mut Node,
        name: &impl Serialize,
        fill: impl FnOnce(&mut Self, &mut Node),
    ) {
        if self.is_shallow {
            return fill(self, node);
        }
        self.once_for(node, Key::Digest(Digest::of_json(name)), fill);
    }

    fn once_for(&mut self, node: &mut Node, key: Key, fill: impl FnOnce(&mut Self, &mut Node)) {
        if let Some(Some(number)) = self.shared.get(&key) {
            node.see = Some(*number);
            self.seen_again.insert(*number);
            return;
        }
        let number = u32::try_from(self.shared.len()).ok().filter(|_| !self.shared.contains_key(&key));
        self.shared.insert(key, number);
        fill(self, node);
        if node.because.is_empty() {
            // A line is shorter than a pointer to it.
            self.shared.insert(key, None);
        } else {
            node.number = number;
        }
    }

    /// Keeps only the numbers that are pointed at, and makes them count from 1.
    fn numbered(&self, mut root: Node) -> Node {
        let kept =
            root.walk().filter_map(|node| node.number).filter(|number| self.seen_again.contains(number));
        let new: HashMap<u32, u32> = kept.zip(1..).collect();
        let mut pending = vec![&mut root];
        while let Some(node) = pending.pop() {
            [node.number, node.see] = [node.number, node.see].map(|old| new.get(&old?).copied());
            pending.extend(&mut node.because);
        }
        root
    }

    fn is_single(&self, value: &Value) -> bool {
        is_figure(value) || self.text(value).is_some()
    }

    /// A single value, or a wording in the run's language.
    fn text(&self, value: &Value) -> Option<String> {
        let is_wording = value.as_record().is_some_and(|it| it.keys().eq(Language::ALL.map(Language::code)));
        if is_wording { value.field(self.language.code()).to_text() } else { value.to_text() }
    }
}

/// A record of a `value`, and of words about it.
fn is_figure(value: &Value) -> bool {
    let is_remark = |part: &Value| {
        let is_words = |part: &Value| part.as_text().is_some();
        !has_origin(part) && (is_words(part) || part.as_record().is_some_and(|it| it.values().all(is_words)))
    };
    let Some(fields) = value.as_record() else { return false };
    fields.contains_key("value") && fields.iter().all(|(name, part)| name == "value" || is_remark(part))
}

/// The parts with their names or positions, each with only its own origin.
pub(super) fn parts(value: &Value) -> Vec<(String, &Value)> {
    match &value.data {
        Data::Record(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        Data::List(items) => (1_usize..).map(|position| position.to_string()).zip(items.iter()).collect(),
        _ => Vec::new(),
    }
}

/// One of [`parts`], with the origin that it inherits.
fn part(owner: &Value, name: &str) -> Value {
    let item = name.parse::<usize>().ok().and_then(|position| owner.as_list()?.get(position.checked_sub(1)?));
    let inherit =
        |item: &Value| Value { origin: item.origin.clone().or(owner.origin.clone()), ..item.clone() };
    item.map_or_else(|| owner.field(name), inherit)
}

/// What a skill, a tool or the pack gave stands for all of its parts, but for those with origins of their own.
fn shows_all(value: &Value) -> bool {
    matches!(value.origin.as_deref(), None | Some(Origin::Entered { .. }))
}

fn shown_parts(value: &Value) -> impl Iterator<Item = String> {
    let is_shown = |part: &Value| if shows_all(value) { was_given(part) } else { has_origin(part) };
    parts(value).into_iter().filter(move |(_, part)| is_shown(part)).map(|(name, _)| name)
}

/// False for an optional input that was left out. Nothing rests on it, unless a formula names it.
pub(super) fn was_given(value: &Value) -> bool {
    !value.is_missing() || value.origin.is_some()
}

fn has_origin(value: &Value) -> bool {
    value.origin.is_some()
        || value.as_list().is_some_and(|items| items.iter().any(has_origin))
        || value.as_record().is_some_and(|fields| fields.values().any(has_origin))
}

fn address(value: &Value) -> Option<Key> {
    let data = match &value.data {
        Data::Record(fields) => Arc::as_ptr(fields).addr(),
        Data::List(items) => Arc::as_ptr(items).addr(),
        _ => return None,
    };
    Some(Key::Address(data, value.origin.as_ref().map_or(0, |origin| Arc::as_ptr(origin).addr())))
}

/// The name that a plain enum has in JSON.
pub(crate) fn label(variant: &impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
}
