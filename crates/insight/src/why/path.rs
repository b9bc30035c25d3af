//! Finds what a path names.

use countersign_core::{Check, Data, Record, Slot, Value};
use countersign_kernel::Run;
use serde::{Deserialize, Serialize};

/// A message lists no more names than this.
const MOST_NAMES: usize = 100;

pub(super) enum Subject {
    Value(Value),
    Check(Box<Check>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum NoSuchPath {
    #[error("there is no `{name}` in {}, which has: {}", place(within), listed(names))]
    Absent { within: String, name: String, names: Vec<String> },
    #[error("`{within}` is a single value, with no `{name}` in it")]
    Single { within: String, name: String },
    #[error("there is no `{name}` in `{within}`, which is a list of {length}, counted from 1")]
    Position { within: String, name: String, length: usize },
    #[error("`{0}` has not been worked out yet")]
    Pending(String),
    #[error("name an output, an input, a step or a check")]
    Empty {},
}

fn place(within: &str) -> String {
    if within.is_empty() { "the run".into() } else { format!("`{within}`") }
}

fn listed(names: &[String]) -> String {
    match names.split_at_checked(MOST_NAMES) {
        Some((shown, rest)) if !rest.is_empty() => format!("{} and {} more", shown.join(", "), rest.len()),
        _ if names.is_empty() => "nothing".into(),
        _ => names.join(", "),
    }
}

pub(super) fn find(run: &Run, path: &str) -> Result<Subject, NoSuchPath> {
    if path.is_empty() {
        return Err(NoSuchPath::Empty {});
    }
    let checks = run.checks();
    let check =
        |id: &str| checks.iter().find(|check| check.id == id).map(|it| Subject::Check(it.clone().into()));
    if let Some(id) = path.strip_prefix("checks").filter(|rest| rest.is_empty() || rest.starts_with('.')) {
        let (name, names) =
            (id.trim_start_matches('.'), checks.iter().map(|check| check.id.clone()).collect());
        return check(name).ok_or_else(|| NoSuchPath::Absent {
            within: "checks".into(),
            name: name.into(),
            names,
        });
    }
    value(run, path).map(Subject::Value).or_else(|fault| check(path).ok_or(fault))
}

/// An output hides a step of its name, and both hide an input. `steps.` and `inputs.` reach those.
fn value(run: &Run, path: &str) -> Result<Value, NoSuchPath> {
    let pack = run.pack();
    let (steps, inputs) = (steps(run), inputs(run));
    let mut outputs = run.outputs();
    // An output that is a whole step is named as the step is, with its items under their keys.
    for (name, output) in &mut outputs {
        if let Some([step]) = pack.outputs.get(name).and_then(|output| output.value.as_path()) {
            *output = steps.get(step).or((step == "inputs").then_some(&inputs)).unwrap_or(output).clone();
        }
    }
    let mut top = outputs.clone();
    let constants =
        ["params", "data", "today", "model"].map(|name| (name.to_owned(), run.value_at(&[name.into()])));
    let groups = [("inputs", inputs.clone()), ("outputs", outputs.into()), ("steps", steps.clone().into())];
    let groups = groups.map(|(name, group)| (name.to_owned(), group));
    for (name, value) in steps.into_iter().chain(constants).chain(groups) {
        top.entry(name).or_insert(value);
    }

    let own = path.strip_prefix("outputs.").or_else(|| path.strip_prefix("steps.")).unwrap_or(path);
    let first = own.split(['.', '[']).next().unwrap_or_default();
    if !top.contains_key(first) {
        if pack.outputs.contains_key(first) || pack.steps.iter().any(|step| *step.name == *first) {
            return Err(NoSuchPath::Pending(first.into()));
        }
        if pack.inputs.contains_key(first) {
            return descend(inputs, path);
        }
        if let Some(field) = field_of_output(run, path) {
            return Ok(field);
        }
        top.insert("checks".into(), Value::missing("checks"));
    }
    descend(top.into(), path)
}

/// A name that is nothing else stands for that field of the first output that has it.
fn field_of_output(run: &Run, name: &str) -> Option<Value> {
    let has_it = |output: &Value| output.as_record().is_some_and(|fields| fields.contains_key(name));
    let is_check = run.checks().iter().any(|check| check.id == name);
    run.outputs().into_values().find(has_it).filter(|_| !is_check).map(|output| output.field(name))
}

/// With those that were not given.
fn inputs(run: &Run) -> Value {
    let given = run.value_at(&["inputs".into()]);
    Value::record(run.pack().inputs.keys().map(|name| (name, given.field(name))))
}

/// The steps that stand. One with `for_each` has its items under their keys.
fn steps(run: &Run) -> Record {
    let output = |name: &str| {
        let Some(items) = run.items_of(name) else {
            let output = run.output_of(&Slot::of(name))?;
            // A step that is being worked out again still has its old output, but nothing can read it.
            return (run.value_at(&[name.into()]) == output).then_some(output);
        };
        let item = |key: &std::sync::Arc<str>| {
            Some((key.to_string(), run.output_of(&Slot { step: name.into(), item: Some(key.clone()) })?))
        };
        Some(Value::record(items.keys().filter_map(item)))
    };
    run.pack().steps.iter().filter_map(|step| Some((step.name.to_string(), output(&step.name)?))).collect()
}

pub(crate) fn descend(mut value: Value, path: &str) -> Result<Value, NoSuchPath> {
    let mut rest = path;
    while !rest.is_empty() && value.as_unknown().is_none() {
        let within = path.strip_suffix(rest).unwrap_or_default().trim_end_matches('.').to_owned();
        let (name, after) = next_name(&value, rest);
        let (part, name) = (part(&value, name), name.to_owned());
        value = part.ok_or_else(|| match &value.data {
            Data::Record(fields) => {
                NoSuchPath::Absent { within, name, names: fields.keys().cloned().collect() }
            }
            Data::List(items) => NoSuchPath::Position { within, name, length: items.len() },
            _ => NoSuchPath::Single { within, name },
        })?;
        rest = after;
    }
    Ok(value)
}

/// The first name of a path, and the rest. A field's name or an item's key may itself hold dots.
pub(super) fn next_name<'p>(owner: &Value, path: &'p str) -> (&'p str, &'p str) {
    let (path, ends): (_, &[char]) =
        path.strip_prefix('[').map_or((path, &['.', '[']), |inner| (inner, &[']']));
    let splits = path.match_indices(ends).map(|(at, _)| at).chain([path.len()]);
    let mut splits = splits.filter_map(|at| path.split_at_checked(at));
    let is_field =
        |(name, _): &(&str, &str)| owner.as_record().is_some_and(|fields| fields.contains_key(*name));
    let (name, rest) = splits.clone().rfind(is_field).or_else(|| splits.next()).unwrap_or((path, ""));
    let rest = rest.strip_prefix(']').unwrap_or(rest);
    (name, rest.strip_prefix('.').unwrap_or(rest))
}

fn part(owner: &Value, name: &str) -> Option<Value> {
    match &owner.data {
        Data::Record(fields) => fields.contains_key(name).then(|| owner.field(name)),
        _ => owner.items().nth(name.parse::<usize>().ok()?.checked_sub(1)?),
    }
}

/// What an operand's path names in a scope. As in a formula, a field of a list is the list of its items' fields.
pub(crate) fn operand(scope: &Value, path: &str) -> Value {
    if path.is_empty() {
        return scope.clone();
    }
    if scope.as_list().is_some() {
        return Value::list(scope.items().map(|item| operand(&item, path)));
    }
    let (name, rest) = next_name(scope, path);
    operand(&scope.field(name), rest)
}

#[cfg(test)]
mod tests {
    use super::{Value, next_name};

    #[test]
    fn every_step_along_any_path_shortens_it() {
        let (owner, mut rng) = (Value::record([("a.b", Value::from(true))]), fastrand::Rng::with_seed(1));
        for _ in 0..5_000 {
            let path: String =
                (0..rng.usize(1..8)).filter_map(|_| rng.choice(['a', 'b', '.', '[', ']', '万'])).collect();
            let (name, rest) = next_name(&owner, &path);
            assert!(rest.len() < path.len() && path.ends_with(rest) && path.contains(name), "{path}");
        }
    }
}
