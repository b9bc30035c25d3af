//! What a step should do, given what is known now. Its digest tells whether earlier work still stands.

use std::borrow::Cow;
use std::sync::Arc;

use countersign_core::act::Stake;
use countersign_core::event::{GateKind, Work};
use countersign_core::{Data, Digest, Record, Slot, Unknown, Value, Wording};
use countersign_pack::{ForEach, Gate, Step, StepKind};
use indexmap::IndexMap;

use crate::Run;

const MAX_ITEMS: usize = 100_000;

pub(crate) struct Plan {
    pub work: Work,
    pub inputs: Digest,
    /// For a step with `for_each`, the digest of each item's inputs.
    pub items: IndexMap<Arc<str>, Digest>,
}

impl Plan {
    fn new(work: Work, inputs: Digest) -> Self {
        Self { work, inputs, items: IndexMap::new() }
    }

    fn without_inputs(work: Work) -> Self {
        let inputs = Digest::of_json(&work);
        Self::new(work, inputs)
    }

    fn omitted(reason: Wording) -> Self {
        Self::without_inputs(Work::Omitted { reason })
    }
}

impl Run {
    pub(crate) fn plan(&self, step: &Step) -> Plan {
        if let StepKind::Tool { name, .. } = &step.kind
            && self.submission.options.unbound.contains(name)
        {
            let reason = Wording::new(format!("`{name}` has no connection"), format!("`{name}` 未绑定连接"));
            return Plan::without_inputs(Work::Skipped { reason });
        }
        let conditions: Vec<_> =
            step.when.iter().map(|when| (when, when.evaluate(&self.state.scope))).collect();
        if let Some((when, _)) = conditions.iter().find(|(_, holds)| holds.as_boolean() == Some(false)) {
            let operands = when.operands(&self.state.scope).into_iter();
            let values: String =
                operands.filter_map(|it| Some(format!("; {} = {}", it.path, it.value?))).collect();
            let text = when.text().trim();
            let reason =
                Wording::new(format!("`{text}` is false{values}"), format!("`{text}` 不成立{values}"));
            return Plan::without_inputs(Work::Skipped { reason });
        }
        // A gate whose condition is unknown opens: doubt must not get past a person.
        let unknown = conditions.iter().find_map(|(_, holds)| holds.as_unknown());
        if let Some(unknown) = unknown.filter(|_| !matches!(step.kind, StepKind::Gate(_))) {
            return Plan::omitted(unknown.cause.clone());
        }
        if matches!(step.kind, StepKind::Agent(_)) && self.submission.options.model.is_none() {
            return Plan::omitted(Wording::new("No model was given for this run.", "本次运行未指定模型。"));
        }
        match &step.for_each {
            Some(for_each) => self.plan_items(step, for_each).unwrap_or_else(Plan::omitted),
            None => self.plan_work(step, None),
        }
    }

    fn plan_items(&self, step: &Step, for_each: &ForEach) -> Result<Plan, Wording> {
        let list = for_each.items.evaluate(&self.state.scope);
        if let Some(unknown) = list.as_unknown() {
            return Err(unknown.cause.clone());
        }
        if list.as_list().is_some_and(|items| items.len() > MAX_ITEMS) {
            return Err(Wording::new(
                format!("There are more than {MAX_ITEMS} items."),
                format!("项目数超过 {MAX_ITEMS}。"),
            ));
        }
        let mut items = IndexMap::new();
        for (position, item) in (1_usize..).zip(list.items()) {
            let key = match &for_each.key {
                Some(key) => key.evaluate(&self.scope_with(Some(&item))).to_text(),
                None => Some(position.to_string()),
            };
            let key = key.ok_or_else(|| {
                Wording::new(format!("Item {position} has no key."), format!("第 {position} 项没有键。"))
            })?;
            let key = Arc::<str>::from(key);
            if items.insert(key.clone(), self.plan_work(step, Some((&key, &item))).inputs).is_some() {
                return Err(Wording::new(
                    format!("Two items have the key `{key}`."),
                    format!("有两项的键同为 `{key}`。"),
                ));
            }
        }
        let work = Work::Items(items.keys().map(ToString::to_string).collect());
        Ok(Plan { work, inputs: Digest::of_json(&items.iter().collect::<Vec<_>>()), items })
    }

    /// The plan of a step without `for_each`, or of one item.
    pub(crate) fn plan_work(&self, step: &Step, item: Option<(&Arc<str>, &Value)>) -> Plan {
        let (key, item) = item.unzip();
        if step.approved_by.is_some() && self.approved_arguments(step, key).is_none() {
            return Plan::without_inputs(Work::Skipped {
                reason: Wording::new("It was not approved.", "未获批准。"),
            });
        }
        let arguments = self.arguments(step, item);
        let (work, required): (_, &dyn Fn(&str) -> bool) = match &step.kind {
            StepKind::Tool { name, signature } => {
                let canarys = self.variant_for(step).and_then(|variant| variant.tools.get(name));
                let version = canarys.map_or(&signature.version, |tool| &tool.version).clone();
                (Work::Tool { name: name.clone(), version }, &|name| {
                    signature.parameters.get(name).is_some_and(|parameter| parameter.required)
                })
            }
            // An unknown date or window must not quietly become today or for ever.
            StepKind::Register(tool) => {
                (Work::Tool { name: tool.name().into(), version: "1".into() }, &|_| true)
            }
            StepKind::Rules(_) => (Work::Rules, &|_| false),
            StepKind::Agent(_) => (Work::Agent, &|_| false),
            StepKind::Gate(gate) => {
                return Plan::new(Work::Gate, self.gate_content(step, gate, item, &arguments));
            }
        };
        // To a connection or a search, an unknown would pass for "none" or "today".
        let fetches = matches!(&work, Work::Tool { name, .. } if self.pack.fetches(name));
        let doubtful = arguments.values().filter(|_| fetches).find_map(doubtful_part);
        match arguments
            .iter()
            .filter(|(name, _)| required(name))
            .find_map(|(_, value)| value.as_unknown())
            .or(doubtful)
        {
            Some(unknown) => Plan::omitted(unknown.cause.clone()),
            None => Plan::new(work, Digest::of_json(&arguments)),
        }
    }

    /// The digest of all that a person answers for. A signature also covers the outputs and checks before it,
    /// and the corrections.
    fn gate_content(&self, step: &Step, gate: &Gate, item: Option<&Value>, arguments: &Record) -> Digest {
        let inputs = self.inputs();
        let supplied: Vec<Value> = gate.supplies.iter().map(|name| inputs.field(name)).collect();
        let signed = (gate.kind == GateKind::Sign).then(|| {
            let (outputs, checks) = self.signed_for(step);
            (outputs, checks, &self.state.corrections)
        });
        let scope = self.scope_with(item);
        let content =
            Digest::of_json(&(arguments, gate.reason.fill(&scope), stake(gate, &scope), supplied, signed));
        chosen_role(gate, &scope).map_or(content, |role| Digest::of_json(&(content, role)))
    }

    pub(crate) fn arguments(&self, step: &Step, item: Option<&Value>) -> Record {
        let scope = self.scope_with(item);
        let slot = Slot::of(step.name.clone());
        let version = &self.pack.id.version;
        step.with
            .iter()
            .map(|(name, expr)| (name.clone(), expr.trace(&scope, &slot, name, version)))
            .collect()
    }

    /// What a rule or an invariant sees: a step's arguments, the parameters and the date.
    pub(crate) fn with_constants(&self, mut arguments: Record) -> Record {
        let constants =
            ["params", "today"].into_iter().filter_map(|name| self.state.scope.get_key_value(name));
        arguments.extend(constants.map(|(name, value)| (name.clone(), value.clone())));
        arguments
    }

    pub(crate) fn scope_with(&self, item: Option<&Value>) -> Cow<'_, Record> {
        let mut scope = Cow::Borrowed(&self.state.scope);
        if let Some(item) = item {
            scope.to_mut().insert("item".into(), item.clone());
        }
        scope
    }
}

pub(crate) fn chosen_role(gate: &Gate, scope: &Record) -> Option<String> {
    gate.role_from.as_ref()?.evaluate(scope).to_text()
}

pub(crate) fn stake(gate: &Gate, scope: &Record) -> Stake {
    let amount = gate.terms.stake.as_ref().map(|stake| stake.evaluate(scope).as_number());
    amount.map_or(Stake::None, |amount| amount.map_or(Stake::Unknown, |amount| Stake::Amount(amount.abs())))
}

/// A part that is unknown for any reason but being absent.
fn doubtful_part(value: &Value) -> Option<&Unknown> {
    match &value.data {
        Data::List(items) => items.iter().find_map(doubtful_part),
        Data::Record(fields) => fields.values().find_map(doubtful_part),
        _ => value.as_unknown().filter(|_| !value.is_missing()),
    }
}
