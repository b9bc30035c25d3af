//! Sorts the texts of a run's events by their data classes.

use std::collections::HashMap;
use std::path::Path;

use countersign_core::act::Warrant;
use countersign_core::connection::DEFAULT_CLASS;
use countersign_core::event::{AgentEvent, Decision, Event, StepEvent, Work};
use countersign_core::model::{Block, Message};
use countersign_core::{
    Check, Classes, Data, Fault, Language, Origin, Person, Record, Source, Value, Wording,
};
use countersign_kernel::Run;
use countersign_pack::{Classed, Pack, Step, StepKind};

use super::known::Known;
use super::patterns;

pub(super) fn gather(known: &mut Known, clear: &Classes, run: &Run, events: &[&Event]) {
    let pack = run.pack();
    let steps = pack.steps.iter().map(|step| (&*step.name, step)).collect();
    let all_is_clear = clear.contains(DEFAULT_CLASS)
        && pack.classes.all().is_subset(clear)
        && pack.steps.iter().all(|step| step.classes.is_subset(clear));
    let mut sorter = Sorter { known, clear, pack, steps, all_is_clear };
    events.iter().for_each(|event| sorter.event(event));
    for (name, value) in run.outputs() {
        // An output that only selects has been sorted where it came from, part by part.
        if let Some(output) = pack.outputs.get(&name).filter(|output| output.value.as_path().is_none()) {
            sorter.computed_output(&value, &pack.classes.read_by(&output.value));
        }
    }
}

struct Sorter<'a> {
    known: &'a mut Known,
    clear: &'a Classes,
    pack: &'a Pack,
    steps: HashMap<&'a str, &'a Step>,
    /// A person's reason or a gate's may hold anything of the run, so it is clear only if all of that is.
    all_is_clear: bool,
}

impl Sorter<'_> {
    fn event(&mut self, event: &Event) {
        match event {
            Event::RunStarted(submission) => {
                self.person(&submission.by, None, None);
                self.inputs(&submission.inputs);
                self.leaves(&submission.params.clone().into(), &[DEFAULT_CLASS.into()].into());
            }
            Event::InputsRevised { inputs } => self.inputs(inputs),
            Event::Step { instance, event } => {
                if let Some(step) = self.steps.get(&*instance.slot.step) {
                    self.step_event(step, event);
                }
            }
            Event::Corrected(correction) => {
                self.person(&correction.by, Some(&correction.reason), correction.warrant.as_ref());
                // The path may hold an item's key, so the whole input or step lends its classes.
                let length =
                    if correction.path.first().is_some_and(|first| first == "inputs") { 2 } else { 1 };
                let classes = self.pack.classes.at(correction.path.get(..length).unwrap_or_default()).all();
                self.leaves(&correction.new, &classes);
            }
            Event::Waived(waiver) => self.person(&waiver.by, Some(&waiver.reason), waiver.warrant.as_ref()),
            Event::BudgetSet { by, .. } => self.person(by, None, None),
            Event::RunStopped { by, reason, warrant } => self.person(by, reason.as_ref(), warrant.as_ref()),
            Event::RunFailed { fault, .. } => self.fault(fault),
            _ => {}
        }
    }

    fn step_event(&mut self, step: &Step, event: &StepEvent) {
        let classed = self.pack.classes.at(&[step.name.to_string()]);
        let classes: Classes = classed.all().union(&step.classes).cloned().collect();
        let is_clear = self.is_clear(&classes) == Some(true);
        match event {
            StepEvent::Started { work: Work::Items(keys), .. } => {
                let repeat = step.for_each.iter().filter(|repeat| repeat.key.is_some());
                for classes in repeat.map(|repeat| self.pack.classes.read_by(&repeat.items)) {
                    keys.iter().for_each(|key| self.leaves(&key.as_str().into(), &classes));
                }
            }
            StepEvent::Started { work: Work::Skipped { reason } | Work::Omitted { reason }, .. }
            | StepEvent::Halted { cause: reason }
            | StepEvent::FellBack { cause: reason } => self.wording(reason, self.all_is_clear),
            StepEvent::GateOpened(gate) => self.wording(&gate.reason, self.all_is_clear),
            StepEvent::GateAnswered(answer) => {
                self.person(&answer.by, answer.reason.as_ref(), answer.warrant.as_ref());
                if let (Decision::Supply(values), StepKind::Agent(_)) = (&answer.decision, &step.kind) {
                    self.leaves(&values.clone().into(), &classes);
                }
            }
            StepEvent::AttemptFailed { fault, .. } => self.fault(fault),
            StepEvent::Agent(event) => self.agent_event(event, &classes, is_clear),
            StepEvent::Finished { output, checks } => {
                self.classed(output, &classed);
                self.origins(output);
                checks.iter().for_each(|check| self.check(check, is_clear));
            }
            _ => {}
        }
    }

    fn agent_event(&mut self, event: &AgentEvent, classes: &Classes, is_clear: bool) {
        match event {
            AgentEvent::Opened { request, .. } if is_clear => {
                self.known.clear.insert(request.system.clone());
                request.messages.iter().for_each(|message| self.message(message));
            }
            AgentEvent::Said(message) if is_clear => self.message(message),
            AgentEvent::Estimated { estimate, .. } => self.known.words.extend([estimate.model.clone()]),
            AgentEvent::Replied(reply) => {
                self.known.words.insert(reply.model.clone());
                if is_clear {
                    self.blocks(&reply.content);
                }
            }
            AgentEvent::CallAdmitted { arguments, .. } => self.leaves(&arguments.clone().into(), classes),
            AgentEvent::CallReturned { output, checks } => {
                self.leaves(output, classes);
                self.origins(output);
                checks.iter().for_each(|check| self.check(check, is_clear));
            }
            _ => {}
        }
    }

    fn message(&mut self, message: &Message) {
        match message {
            Message::User(text) => self.known.clear.extend([text.clone()]),
            Message::Assistant(blocks) => self.blocks(blocks),
            Message::Results(results) => self.known.clear.extend(results.iter().map(|it| it.content.clone())),
        }
    }

    fn blocks(&mut self, blocks: &[Block]) {
        let texts =
            blocks.iter().filter_map(|block| if let Block::Text(text) = block { Some(text) } else { None });
        self.known.clear.extend(texts.cloned());
    }

    fn check(&mut self, check: &Check, is_clear: bool) {
        self.code(&check.id);
        [&check.title, &check.reason].into_iter().for_each(|wording| self.wording(wording, is_clear));
        match (check.difference, is_clear) {
            (Some(difference), true) => self.known.clear_numbers.extend([difference]),
            (difference, _) => self.known.secret_numbers.extend(difference),
        }
        check.origin.iter().for_each(|origin| self.origin(origin));
    }

    fn fault(&mut self, fault: &Fault) {
        self.code(&fault.code);
        self.wording(&fault.message.as_str().into(), self.all_is_clear);
    }

    /// A name that a tool gave to a check or a fault is structure, if it looks like it.
    fn code(&mut self, code: &str) {
        let is_plain = code.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.'));
        if is_plain && !self.known.is_word(code) && patterns::find(code).next().is_none() {
            self.known.words.insert(code.into());
        }
    }

    fn person(&mut self, by: &Person, reason: Option<&String>, warrant: Option<&Warrant>) {
        let personal = [
            warrant.and_then(Warrant::on_behalf_of),
            warrant.and_then(Warrant::seal).and_then(|seal| seal.credential.as_deref()),
            warrant.and_then(Warrant::attestation).map(|attestation| attestation.account.as_str()),
        ];
        self.known.secret.extend(personal.into_iter().flatten().map(String::from));
        self.known.secret.insert(by.name.clone());
        self.known.clear.extend(reason.filter(|_| self.all_is_clear).cloned());
    }

    fn wording(&mut self, wording: &Wording, is_clear: bool) {
        if is_clear {
            self.known.clear.extend(Language::ALL.map(|language| wording.get(language).to_owned()));
        }
    }

    fn inputs(&mut self, inputs: &Record) {
        self.classed(&inputs.clone().into(), &self.pack.classes.at(&["inputs".into()]));
    }

    /// None for what has no class: it came from the pack, and says nothing of equal texts from elsewhere.
    fn is_clear(&self, classes: &Classes) -> Option<bool> {
        (!classes.is_empty()).then(|| classes.is_subset(self.clear))
    }

    fn classed(&mut self, value: &Value, classed: &Classed) {
        let classes = classed.all();
        match &value.data {
            Data::Record(fields) if classes.len() > 1 => {
                for (name, field) in fields.iter() {
                    self.classed(field, &classed.at(std::slice::from_ref(name)));
                }
            }
            Data::List(items) if classes.len() > 1 => {
                items.iter().for_each(|item| self.classed(item, classed))
            }
            _ => self.leaves(value, &classes),
        }
    }

    fn computed_output(&mut self, value: &Value, classes: &Classes) {
        match (&value.data, value.origin.as_deref()) {
            (_, Some(origin @ Origin::Computed(by))) if &*by.slot.step == "outputs" => {
                self.leaves(value, classes);
                self.origin(origin);
            }
            (Data::Record(fields), None) => fields.values().for_each(|it| self.computed_output(it, classes)),
            (Data::List(items), None) => items.iter().for_each(|it| self.computed_output(it, classes)),
            _ => {}
        }
    }

    fn leaves(&mut self, value: &Value, classes: &Classes) {
        let Some(is_clear) = self.is_clear(classes) else { return };
        let known = &mut *self.known;
        let (texts, numbers) = match is_clear {
            true => (&mut known.clear, &mut known.clear_numbers),
            false => (&mut known.secret, &mut known.secret_numbers),
        };
        match &value.data {
            Data::Number(number) => numbers.extend([*number]),
            Data::Text(_) | Data::Date(_) => texts.extend(value.to_text()),
            Data::File(file) => {
                let stem = Path::new(&file.name).file_stem().and_then(|stem| stem.to_str());
                texts.extend(stem.into_iter().chain([file.name.as_str()]).map(String::from));
            }
            Data::Unknown(unknown) => self.wording(&unknown.cause, self.all_is_clear),
            Data::List(items) => items.iter().for_each(|item| self.leaves(item, classes)),
            Data::Record(fields) => {
                texts.extend(fields.keys().filter(|_| is_clear).cloned());
                fields.values().for_each(|field| self.leaves(field, classes));
            }
            Data::Boolean(_) => {}
        }
    }

    fn origins(&mut self, value: &Value) {
        value.origin.iter().for_each(|origin| self.origin(origin));
        match &value.data {
            Data::List(items) => items.iter().for_each(|item| self.origins(item)),
            Data::Record(fields) => fields.values().for_each(|field| self.origins(field)),
            _ => {}
        }
    }

    fn origin(&mut self, origin: &Origin) {
        match origin {
            Origin::Read(source) => self.source(source),
            Origin::Computed(computation) => {
                computation.inputs.iter().filter_map(|it| it.source.as_ref()).for_each(|it| self.source(it));
                let paths = computation.inputs.iter().map(|operand| &operand.path);
                let texts = paths.chain([&computation.by, &computation.formula]).cloned();
                // A skill's formula names its operands by their labels in the document.
                match self.steps.get(&*computation.slot.step).map(|step| &step.kind) {
                    None | Some(StepKind::Rules(_)) => self.known.words.extend(texts),
                    Some(_) => self.known.clear.extend(texts.filter(|_| self.all_is_clear)),
                }
            }
            Origin::Fetched { .. }
            | Origin::Retrieved { .. }
            | Origin::Copied { .. }
            | Origin::Judged { .. }
            | Origin::Entered { .. } => {}
        }
    }

    /// A quote travels with its value past any step that gives the value another class.
    fn source(&mut self, source: &Source) {
        self.known
            .words
            .extend(source.cell.iter().filter_map(|cell| cell.rsplit('!').next()).map(String::from));
        self.known.clear.extend([&source.quote].into_iter().filter(|_| self.all_is_clear).cloned());
    }
}
