//! Corrections. One lies over an input or a step's output, and stays there when the step is worked out again.

use countersign_core::event::{Correction, Event};
use countersign_core::{Data, Origin, Slot, Type, Value};
use countersign_pack::{Step, StepKind};

use crate::decide::Decider;
use crate::state::{Entries, names_items_by_place, step_named};
use crate::{Refusal, Run};

impl Decider<'_> {
    pub(crate) fn correct(&mut self, correction: Correction) -> Result<(), Refusal> {
        let (expected, old) = self.run.slot_for_correction(&correction.path)?;
        if old != correction.old {
            return Err(Refusal::StaleSeal);
        }
        if correction.new.as_unknown().is_some() || !expected.admits(&correction.new) {
            return Err(Refusal::Mistyped { name: correction.path.join("."), expected });
        }
        if correction.new.bare() == self.run.value_at(&correction.path).bare() {
            return Err(Refusal::NothingNew);
        }
        if correction.reason.trim().is_empty() {
            return Err(Refusal::NoReason);
        }
        let was_withdrawn = self.run.state.entries == Entries::Withdrawn;
        self.emit(Event::Corrected(Box::new(correction)))?;
        Ok(self.enter_again(|_| was_withdrawn)?)
    }
}

impl Run {
    /// Oldest first.
    pub fn corrections(&self) -> &[Correction] {
        &self.state.corrections
    }

    /// Where a correction of a dotted path lands, the type that it takes, and the value that it replaces.
    /// The path may start at an output, an input or a step. A figure stands for its `value`.
    pub fn correctable(&self, text: &str) -> Result<(Vec<String>, Type, Value), Refusal> {
        let mut path = self.in_scope(text);
        if let Some((_, input)) =
            self.pack.corrections.iter().find(|(alias, _)| path.starts_with(&self.in_scope(alias)))
        {
            path = vec!["inputs".into(), input.clone()];
        } else if self.value_at(&path).as_record().is_some_and(|fields| fields.contains_key("value")) {
            path.push("value".into());
        }
        let (of_type, old) = self.slot_for_correction(&path)?;
        Ok((path, of_type, old))
    }

    fn in_scope(&self, text: &str) -> Vec<String> {
        let text = text.strip_prefix("outputs.").unwrap_or(text);
        // Every second piece stood in brackets, and a key there may hold dots.
        let pieces = text.split(['[', ']']).zip([false, true].into_iter().cycle());
        let parts = pieces.flat_map(|(piece, is_key)| piece.split(move |it| it == '.' && !is_key));
        let mut parts = parts.filter(|part| !part.is_empty()).map(String::from);
        let first = parts.next().unwrap_or_default();
        let start = match self.pack.outputs.get(&first).and_then(|output| output.value.as_path()) {
            Some(path) => path.to_vec(),
            None if self.pack.inputs.contains_key(&first) && !self.state.scope.contains_key(&first) => {
                vec!["inputs".into(), first]
            }
            None => vec![first],
        };
        start.into_iter().chain(parts).collect()
    }

    /// The type that a correction takes at a path in the pack's scope, and the value that it replaces.
    pub fn slot_for_correction(&self, path: &[String]) -> Result<(Type, Value), Refusal> {
        let refused = |cause| Refusal::NotCorrectable { path: path.join("."), cause };
        let conduct = &self.pack.conduct;
        if conduct.final_once_written && self.may_have_written() {
            return Err(refused("the run has written to another system; make the change there"));
        }
        if conduct.correct_inputs_only && path.first().is_some_and(|start| start != "inputs") {
            return Err(refused("this pack lets only its inputs be corrected"));
        }
        let (of_type, old) = match path {
            [inputs, name] if inputs == "inputs" && self.pack.is_confirmation(name) => {
                return Err(Refusal::OnlyByGate(name.clone()));
            }
            [inputs, name] if inputs == "inputs" => {
                // The value that people saw is the one at the output, which the input is only now overriding.
                let alias = self.pack.corrections.iter().find(|(_, input)| *input == name);
                let shown =
                    self.value_at(&alias.map_or_else(|| path.to_vec(), |(alias, _)| self.in_scope(alias)));
                let is_figure = shown.as_record().is_some_and(|fields| fields.contains_key("value"));
                (
                    self.pack.inputs.get(name).map(|input| input.of_type.clone()),
                    if is_figure { shown.field("value") } else { shown },
                )
            }
            [name, fields @ ..] => {
                let step = step_named(&self.pack, name)
                    .ok_or_else(|| refused("it starts at no input, and at no step or output of one"))?;
                if !self.is_open_to_correction(step) {
                    return Err(refused("it records what a person decided, or what was reserved or written"));
                }
                if !step.correctable {
                    return Err(refused(
                        "the pack does not let it be overwritten; change what it is worked out from",
                    ));
                }
                if !self.is_settled(step) {
                    return Err(refused("its step has not finished"));
                }
                let has_place = replaced(
                    &self.value_at(std::slice::from_ref(name)),
                    &self.positions(step, fields),
                    &true.into(),
                )
                .is_some();
                (
                    fields.iter().try_fold(step.output.clone(), part_type).filter(|_| has_place),
                    self.value_at(path),
                )
            }
            [] => (None, Value::missing("path")),
        };
        match of_type.ok_or_else(|| refused("there is nothing at that path"))? {
            Type::Any | Type::File | Type::List(_) | Type::Record(_) => {
                Err(refused("name a single number, date, text or label"))
            }
            of_type => Ok((of_type, old)),
        }
    }

    fn is_open_to_correction(&self, step: &Step) -> bool {
        !matches!(step.kind, StepKind::Gate(_) | StepKind::Register(_)) && step.approved_by.is_none()
    }

    /// The value at a path in the pack's scope. An item is named by its key, and in any other list by its
    /// position, from 1.
    pub fn value_at(&self, path: &[String]) -> Value {
        let Some((name, fields)) = path.split_first() else { return Value::missing("path") };
        let fields =
            step_named(&self.pack, name).map_or_else(|| fields.to_vec(), |step| self.positions(step, fields));
        let start = self.state.scope.get(name).cloned().unwrap_or_else(|| Value::missing(name));
        part_at(start, &fields)
    }

    /// The fields of a path into a step's output, with an item's key turned into its position.
    fn positions(&self, step: &Step, fields: &[String]) -> Vec<String> {
        let mut fields = fields.to_vec();
        if let (Some(items), Some(key)) = (self.state.items.get(&step.name), fields.first_mut()) {
            *key = items.by_key.get_index_of(key.as_str()).map_or(0, |index| index + 1).to_string();
        }
        fields
    }

    /// What the slot's current instance gave, as people have corrected it.
    pub fn output_of(&self, slot: &Slot) -> Option<Value> {
        let output = self.state.current.get(slot)?.output()?.clone();
        let own: Vec<&str> = std::iter::once(&*slot.step).chain(slot.item.as_deref()).collect();
        let step = step_named(&self.pack, &slot.step)?;
        Some(self.state.corrections.iter().fold(output, |output, correction| {
            let fields = correction.path.split_at_checked(own.len()).filter(|(start, _)| **start == *own);
            let fields = fields.filter(|(_, fields)| !has_lost_its_place(correction, step, &output, fields));
            fields.and_then(|(_, fields)| replaced(&output, fields, &entered(correction))).unwrap_or(output)
        }))
    }
}

/// Another line may come to stand at a place in a list, so a correction holds there only over what it replaced.
fn has_lost_its_place(correction: &Correction, step: &Step, output: &Value, fields: &[String]) -> bool {
    let part = |fields| part_at(output.clone(), fields);
    let in_list =
        (0..fields.len()).filter_map(|depth| fields.get(..depth)).any(|to| part(to).as_list().is_some());
    (in_list || names_items_by_place(step)) && part(fields).bare() != correction.old.bare()
}

fn part_at(start: Value, fields: &[String]) -> Value {
    fields.iter().fold(start, |value, name| match index_of(name).filter(|_| value.as_list().is_some()) {
        Some(index) => value.items().nth(index).unwrap_or_else(|| Value::missing(name)),
        None => value.field(name),
    })
}

pub(crate) fn entered(correction: &Correction) -> Value {
    let origin = Origin::Entered { by: correction.by.clone(), reason: Some(correction.reason.clone()) };
    correction.new.clone().with_origin(origin)
}

fn index_of(position: &str) -> Option<usize> {
    position.parse::<usize>().ok()?.checked_sub(1)
}

fn part_type(of_type: Type, name: &String) -> Option<Type> {
    match of_type {
        Type::List(item) => Some((*item).clone()),
        Type::Record(fields) => fields.get(name).cloned(),
        _ => None,
    }
}

/// The value with one part replaced; none if it has no such part.
fn replaced(value: &Value, fields: &[String], new: &Value) -> Option<Value> {
    let Some((name, deeper)) = fields.split_first() else { return Some(new.clone()) };
    let data = match &value.data {
        Data::Record(record) => {
            let mut record = (**record).clone();
            record.insert(name.clone(), replaced(&value.field(name), deeper, new)?);
            Data::Record(record.into())
        }
        Data::List(items) => {
            let mut items = items.to_vec();
            let item = items.get_mut(index_of(name)?)?;
            *item = replaced(item, deeper, new)?;
            Data::List(items.into())
        }
        _ => return None,
    };
    // A figure shows its record's origin, which must not go on saying that it was read.
    let origin = if deeper.is_empty() && name == "value" { &new.origin } else { &value.origin };
    Some(Value { data, origin: origin.clone() })
}
