//! Follows data classes from inputs and tools through the steps, field by field.

use std::collections::BTreeMap;

use countersign_core::connection::DEFAULT_CLASS;
use countersign_core::{Classes, Type};
use countersign_rules::types::{describe, innermost, is_nothing};
use countersign_rules::yaml::Node;
use countersign_rules::{Expr, Problem};
use indexmap::IndexSet;

use super::{Context, Loader, is_plain_name};
use crate::model::Carrier;
use crate::{ForEach, Retrieval, Step, StepKind};

/// The classes of a value. A list has those of its items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Classed {
    /// Of all that is not in `fields`.
    rest: Classes,
    pub(super) fields: BTreeMap<String, Classed>,
}

impl Classed {
    pub(super) fn whole(classes: Classes) -> Self {
        Self { rest: classes, fields: BTreeMap::new() }
    }

    pub(super) fn record(fields: impl IntoIterator<Item = (String, Self)>) -> Self {
        Self { rest: Classes::new(), fields: fields.into_iter().collect() }
    }

    /// The classes of the part at a path of field names.
    pub fn at(&self, path: &[String]) -> Self {
        let Some((name, further)) = path.split_first() else { return self.clone() };
        self.fields.get(name).map_or_else(|| Self::whole(self.rest.clone()), |field| field.at(further))
    }

    pub fn all(&self) -> Classes {
        self.rest.iter().cloned().chain(self.fields.values().flat_map(Self::all)).collect()
    }

    /// The classes of all that an expression reads, `self` being its scope.
    pub fn read_by(&self, expr: &Expr) -> Classes {
        expr.paths().flat_map(|path| self.at(path).all()).collect()
    }

    /// A scope with `item`, whose fields keep their classes if the list is merely selected.
    fn with_item(&self, items: &Expr) -> Self {
        let item = items.as_path().map_or_else(|| Self::whole(self.read_by(items)), |path| self.at(path));
        let mut scope = self.clone();
        scope.fields.insert("item".into(), item);
        scope
    }
}

pub(super) fn unclassed() -> Classes {
    [DEFAULT_CLASS.into()].into()
}

/// All that brings data into a step, and so all that the step may send.
pub(super) fn carriers(step: &Step, context: &Context) -> Vec<Carrier> {
    let with_item = step.for_each.as_ref().map(|repeat| context.classes.with_item(&repeat.items));
    let scope = with_item.as_ref().unwrap_or(&context.classes);
    let argument =
        |(name, value)| Carrier { name: format!("the argument `{name}`"), classes: scope.read_by(value) };
    let mut carriers: Vec<_> = step.with.iter().map(argument).collect();
    if let StepKind::Agent(agent) = &step.kind {
        let granted: IndexSet<&String> = agent.grants().map(|(name, _)| name).collect();
        carriers.extend(granted.into_iter().filter_map(|tool| {
            Some(Carrier { name: format!("the results of `{tool}`"), classes: fetched_by(tool, context)? })
        }));
        carriers.extend(agent.ask.as_ref().map(|_| Carrier { name: "`ask`".into(), classes: unclassed() }));
    }
    carriers
}

/// The classes of what a tool brings into the run. A skill brings nothing.
fn fetched_by(tool: &str, context: &Context) -> Option<Classes> {
    let declared = context.tools.get(tool).map(|tool| [tool.class.clone()].into());
    declared.or_else(|| Some(Retrieval::of(tool, &context.slices)?.0.classes()))
}

/// The classes of a step's output, unless its `class` says otherwise.
pub(super) fn inherited(step: &Step, context: &Context) -> Classes {
    // `item` has no class that its list has not.
    let repeat = step.for_each.iter().flat_map(|ForEach { items, key, .. }| key.iter().chain([items]));
    let added = match &step.kind {
        StepKind::Tool { name, .. } => fetched_by(name, context),
        // A register holds what other runs, even of other packs, have put there.
        StepKind::Register(_) => Some(unclassed()),
        // A person may type anything as a reason.
        StepKind::Gate(_) => Some(unclassed()),
        StepKind::Rules(_) | StepKind::Agent(_) => None,
    };
    let read = repeat.flat_map(|expr| context.classes.read_by(expr));
    step.classes.iter().cloned().chain(read).chain(added.into_iter().flatten()).collect()
}

impl Loader<'_> {
    /// What a `class` key makes of a value that would otherwise have the classes `inherited`.
    pub(super) fn classed(&self, node: Option<&Node>, of_type: &Type, inherited: Classes) -> Classed {
        let Some(node) = node else { return Classed::whole(inherited) };
        let Some(entries) = node.as_mapping() else {
            return Classed::whole(self.class(node).into_iter().collect());
        };
        let Type::Record(types) = innermost(of_type) else {
            if !is_nothing(innermost(of_type)) {
                let message = format!("{} has no fields to class", describe(of_type));
                self.file
                    .report(Problem::new(&node.span, message).with_help("write one class for all of it"));
            }
            return Classed::whole(inherited);
        };
        let names: Vec<&str> = types.keys().map(String::as_str).collect();
        let named =
            self.file.match_names(entries, "field", &names).into_iter().filter_map(|(name, entry)| {
                Some((name.into(), self.classed(Some(&entry.value), types.get(name)?, inherited.clone())))
            });
        let fields: BTreeMap<_, _> = named.collect();
        Classed { rest: if fields.len() < types.len() { inherited } else { Classes::new() }, fields }
    }

    pub(super) fn class(&self, node: &Node) -> Option<String> {
        let class = self.file.text(node)?;
        if !is_plain_name(class) {
            let problem = Problem::new(&node.span, format!("a class cannot be called `{class}`"));
            self.file.report(problem.with_help("write one name, such as `public` or `personal`"));
        }
        Some(class.into())
    }
}
