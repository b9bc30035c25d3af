//! What differs between two runs of one submission, and what it came through.

use std::collections::{BTreeSet, HashMap};

use countersign_core::event::Status;
use countersign_core::{Check, Origin, Record, Slot, Value};
use countersign_kernel::Run;
use countersign_pack::Step;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::decisions::{GateState, gates_of, writes_of};
use super::results::{Sieve, stake_text, text_of};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Change {
    pub subject: Subject,
    /// A path into the outputs, a check's id, or the step of a gate or a write.
    pub path: String,
    /// None if there was nothing there.
    pub from: Option<String>,
    pub to: Option<String>,
    /// The step, and its rule, formula or skill, that gave the new value.
    pub step: Option<String>,
    pub rule: Option<String>,
    /// The changed parameters that reach it.
    pub params: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[schema(as = ChangeSubject)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Output,
    Check,
    Gate,
    Write,
    Status,
}

/// Origins, wording and outputs that repeat the pack's constants are no change. `before`'s pack says what is
/// wording, so that a candidate cannot hide a result by calling it so. If `after` has stopped short for a lack,
/// what it has not reached is left out.
pub fn compare(before: &Run, after: &Run) -> Vec<Change> {
    // How far its other steps had come when a run failed is a matter of timing.
    if before.failure().is_some() && before.failure() == after.failure() {
        return Vec::new();
    }
    let is_partial = after.status() == Status::Running || after.waits().next().is_some();
    let mut comparison =
        Comparison { before, after, sieve: Sieve::of(before.pack()), is_partial, changes: Vec::new() };
    comparison.checks();
    comparison.outputs();
    let is_explained = !comparison.changes.is_empty();
    comparison.gates(is_explained);
    comparison.writes();
    comparison.status();
    comparison.with_params()
}

struct Comparison<'r> {
    before: &'r Run,
    after: &'r Run,
    sieve: Sieve<'r>,
    is_partial: bool,
    changes: Vec<Change>,
}

/// A value on each side, by slot or id.
fn paired<K: std::hash::Hash + Eq, T>(
    before: Vec<(K, T)>,
    after: Vec<(K, T)>,
) -> IndexMap<K, [Option<T>; 2]> {
    let mut pairs: IndexMap<_, _> = after.into_iter().map(|(key, new)| (key, [None, Some(new)])).collect();
    for (key, old) in before {
        let [slot, _] = pairs.entry(key).or_insert([None, None]);
        *slot = Some(old);
    }
    pairs
}

impl Change {
    fn new(subject: Subject, path: String, [from, to]: [Option<String>; 2], step: Option<&str>) -> Self {
        Self { subject, path, from, to, step: step.map(String::from), rule: None, params: Vec::new() }
    }

    fn through(self, origin: Option<&Origin>, run: &Run) -> Self {
        let is_step = |slot: &Slot| run.pack().steps.iter().any(|step| step.name == slot.step);
        match origin {
            Some(Origin::Computed(computed)) => {
                let params =
                    computed.inputs.iter().filter_map(|operand| operand.path.strip_prefix("params."));
                let params = params.filter_map(|path| path.split('.').next()).map(String::from).collect();
                // An output's own expression belongs to no step.
                if !is_step(&computed.slot) {
                    return Self { params, ..self };
                }
                let (step, rule) = (Some(computed.slot.step.to_string()), Some(computed.by.clone()));
                Self { step, rule, params, ..self }
            }
            Some(Origin::Judged { agent: instance, .. } | Origin::Fetched { call: instance, .. }) => {
                Self { step: Some(instance.slot.step.to_string()), ..self }
            }
            _ => self,
        }
    }
}

impl Comparison<'_> {
    fn outputs(&mut self) {
        let [before, after] = [self.before, self.after].map(|run| {
            let mut outputs = run.outputs();
            // A candidate must not hide a result by making an echo of it, either.
            let is_echo = |name: &String| {
                [self.before, self.after]
                    .iter()
                    .all(|run| run.pack().outputs.get(name).is_none_or(|it| it.is_echo()))
            };
            outputs.retain(|name, _| !is_echo(name) && (!self.is_partial || self.has_reached(name)));
            Value::from(outputs)
        });
        let (run, changes) = (self.after, &mut self.changes);
        self.sieve.differences(Some(&before), Some(&after), &mut |path, from, to| {
            let output = path.split(['.', '[']).next().and_then(|name| run.pack().outputs.get(name));
            let step = output.and_then(|output| run.pack().steps.get(*output.needs.iter().max()?));
            let change = Change::new(
                Subject::Output,
                path.into(),
                [from, to].map(|it| it.map(text_of)),
                step.map(|it| &*it.name),
            );
            changes.push(change.through(to.and_then(|value| value.origin.as_deref()), run));
        });
    }

    fn has_reached(&self, output: &str) -> bool {
        let pack = self.after.pack();
        let needs = pack.outputs.get(output).into_iter().flat_map(|output| &output.needs);
        needs.filter_map(|need| pack.steps.get(*need)).all(|step| self.after.is_settled(step))
    }

    fn checks(&mut self) {
        let [before, after] = [self.before, self.after].map(|run| {
            // Two steps may give a check one id.
            let mut seen = HashMap::<String, usize>::new();
            let checks = run
                .pack()
                .steps
                .iter()
                .flat_map(|step| run.checks_of(step).into_iter().map(move |check| (step, check)));
            let keyed = |(step, check): (_, Check)| {
                let count = seen.entry(check.id.clone()).and_modify(|count| *count += 1).or_default();
                ((check.id.clone(), *count), (step, check))
            };
            checks.map(keyed).collect::<Vec<(_, (&Step, Check))>>()
        });
        for ((id, _), sides) in paired(before, after) {
            let [old, new] = sides.each_ref().map(Option::as_ref);
            let (path, texts) = match old.zip(new) {
                None if self.is_partial && new.is_none() => continue,
                Some(((_, old), (_, new))) if old.result == new.result => {
                    if old.blocks_signing() == new.blocks_signing() {
                        continue;
                    }
                    (format!("{id}.mandatory"), [old, new].map(|check| Some(check.mandatory.to_string())))
                }
                _ => (id.clone(), [old, new].map(|side| side.map(|(_, check)| result_of(check)))),
            };
            let step = new.or(old).map(|(step, _)| &*step.name);
            let change = Change { rule: Some(id), ..Change::new(Subject::Check, path, texts, step) };
            self.changes.push(change.through(new.and_then(|(_, check)| check.origin.as_ref()), self.after));
        }
    }

    /// What a gate shows is listed only if no output or check has explained it.
    fn gates(&mut self, is_explained: bool) {
        for (slot, sides) in paired(gates_of(self.before), gates_of(self.after)) {
            let [old, new] = sides.each_ref().map(Option::as_ref);
            if self.is_partial && new.is_none() {
                continue;
            }
            let mut note = |part: &str, text: &dyn Fn(&GateState) -> Option<String>| {
                let texts @ [from, to] = &[old, new].map(|side| side.and_then(text));
                if from != to {
                    self.changes.push(Change::new(
                        Subject::Gate,
                        format!("{slot}{part}"),
                        texts.clone(),
                        Some(&slot.step),
                    ));
                }
            };
            note("", &|it| Some(it.state.into()));
            let Some((old, new)) = old.zip(new) else { continue };
            if old.gate.is_some() && new.gate.is_some() {
                note(".role", &|it| Some(it.gate.as_ref()?.role.clone()));
                note(".quorum", &|it| Some(it.gate.as_ref()?.quorum.to_string()));
                note(".stake", &|it| stake_text(it.gate.as_ref()?.stake));
            }
            if !is_explained {
                let shown = [self.before, self.after].map(|run| run.arguments_of(&slot).cloned());
                self.arguments(Subject::Gate, &slot, shown);
            }
        }
    }

    fn writes(&mut self) {
        for (slot, sides) in paired(writes_of(self.before), writes_of(self.after)) {
            match sides {
                [_, None] if self.is_partial => {}
                [Some(_), Some(_)] => self.arguments(Subject::Write, &slot, sides),
                _ => {
                    let texts = sides.map(|side| side.map(|_| "proposed".into()));
                    self.changes.push(Change::new(Subject::Write, slot.to_string(), texts, Some(&slot.step)));
                }
            }
        }
    }

    fn arguments(&mut self, subject: Subject, slot: &Slot, sides: [Option<Record>; 2]) {
        let ([before, after], run, changes) =
            (sides.map(|side| side.map(Value::from)), self.after, &mut self.changes);
        self.sieve.differences(before.as_ref(), after.as_ref(), &mut |path, from, to| {
            let change = Change::new(
                subject,
                format!("{slot}.{path}"),
                [from, to].map(|it| it.map(text_of)),
                Some(&slot.step),
            );
            changes.push(change.through(to.and_then(|value| value.origin.as_deref()), run));
        });
    }

    fn status(&mut self) {
        let texts @ [from, to] = &[self.before, self.after].map(|run| {
            Some(run.failure().map_or_else(|| run.status().name().into(), |fault| format!("failed: {fault}")))
        });
        if from != to && !self.is_partial {
            self.changes.push(Change::new(Subject::Status, "status".into(), texts.clone(), None));
        }
    }

    /// A change that reads a changed parameter itself names just that. Any other names all that reach its step.
    fn with_params(mut self) -> Vec<Change> {
        if self.changes.is_empty() {
            return self.changes;
        }
        let [old, new] = [self.before, self.after].map(|run| run.value_at(&["params".into()]));
        let is_changed = |name: &String| old.field(name).data != new.field(name).data;
        let (steps, mut reaching) = (&self.after.pack().steps, Vec::<BTreeSet<&String>>::new());
        let changed: Vec<&String> =
            new.as_record().into_iter().flat_map(Record::keys).filter(|name| is_changed(name)).collect();
        for step in steps {
            let reads = if changed.is_empty() { Vec::new() } else { step.reads() };
            let names = |name: &String, path: &[String]| matches!(path, [start, rest @ ..] if start == "params" && rest.first().is_none_or(|it| it == name));
            let own = changed.iter().copied().filter(|name| reads.iter().any(|path| names(name, path)));
            let inherited = step.needs.iter().filter_map(|need| reaching.get(*need)).flatten().copied();
            reaching.push(own.chain(inherited).collect());
        }
        for change in &mut self.changes {
            change.params.retain(|name| changed.contains(&name));
            change.params.dedup();
            let of_step =
                steps.iter().zip(&reaching).find(|(step, _)| change.step.as_deref() == Some(&*step.name));
            if let Some((_, params)) = of_step.filter(|_| change.params.is_empty()) {
                change.params = params.iter().map(|name| (*name).clone()).collect();
            }
        }
        self.changes
    }
}

fn result_of(check: &Check) -> String {
    serde_json::json!(check.result).as_str().unwrap_or_default().into()
}
