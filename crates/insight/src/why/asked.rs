//! What models were shown, and what tools were called with.

use countersign_core::numeral::{self, Notation};
use countersign_core::{Computation, Instance, Slot, Source, Value};

use super::computed::as_recorded;
use super::history::{Call, Past};
use super::tracer::{Tracer, parts};
use super::{Ground, Node};

impl<'a> Tracer<'a> {
    pub(super) fn read(&mut self, node: &mut Node, source: &Source) {
        node.origin = source.into();
        node.note(
            "scale",
            node.value.as_deref().and_then(|value| scale(value, &source.quote)).unwrap_or_default(),
        );
        if let Some(slot) = source.chosen_by.clone().filter(|_| self.is_shallow) {
            let origin = Ground::Judged { slot, model: String::new(), turn: 0 };
            node.because = vec![Node { origin, ..Node::named("chosen") }];
        }
        let Some(slot) = source.chosen_by.as_ref().filter(|_| self.replaced_after.is_none()) else { return };
        let Some(Past { revision, models, .. }) = self.history.at(slot) else { return };
        let (agent, model) = (Instance { slot: slot.clone(), revision: *revision }, models.last().copied());
        let (mut choice, turn) = (Node::named("chosen"), u32::try_from(models.len()).unwrap_or(u32::MAX));
        self.judged(&mut choice, &agent, model.unwrap_or_default(), turn);
        node.because = vec![choice];
    }

    pub(super) fn judged(&mut self, node: &mut Node, agent: &Instance, model: &str, turn: u32) {
        node.origin = Ground::Judged { slot: agent.slot.clone(), model: model.into(), turn };
        self.canary(node, agent);
        let Some(past) = self.current(agent) else { return };
        let before = |call: &&Call<'_>| call.turn < turn as usize;
        let results = past.calls.iter().filter(before).filter_map(|call| call.output.cloned());
        let results = (1..).zip(results).map(|(number, result)| (format!("results.{number}"), result));
        let supplied = past.supplied.iter().filter(|(turns, _)| *turns < turn as usize);
        let learned: Vec<_> =
            results.chain(supplied.map(|(_, it)| ("supplied".into(), it.clone()))).collect();
        if learned.is_empty() {
            return self.arguments(node, &agent.slot);
        }
        self.once(node, &(agent, turn), |tracer, node| {
            let mut given = Node::named("with");
            tracer.arguments(&mut given, &agent.slot);
            node.because.push(given);
            node.because.extend(learned.iter().map(|(name, value)| tracer.value(name, value)));
        });
    }

    pub(super) fn fetched(&mut self, node: &mut Node, tool: &str, instance: &Instance, value: &Value) {
        node.origin = Ground::Fetched { slot: instance.slot.clone(), tool: tool.into() };
        self.canary(node, instance);
        let Some(past) = self.current(instance) else { return };
        if past.models.is_empty() {
            return self.arguments(node, &instance.slot);
        }
        // The origin does not say which of an agent's calls it was: those whose result holds the value, or
        // all of them for a figure that prose has written another way.
        let of_tool = |call: &Call<'_>| call.tool == tool && call.output.is_some();
        let gave_it =
            |call: &Call<'_>| of_tool(call) && call.output.is_some_and(|output| holds(output, value));
        if past.calls.iter().any(gave_it) {
            self.calls(node, &instance.slot, gave_it);
        } else {
            self.calls(node, &instance.slot, of_tool);
        }
    }

    pub(super) fn agent_skill(&mut self, node: &mut Node, computation: &Computation) {
        self.calls(node, &computation.slot, |call| {
            let operands = call.arguments.iter().map(|(name, value)| value.to_operand(name));
            call.tool == computation.by && operands.eq(computation.inputs.iter().cloned())
        });
        if node.because.is_empty() {
            node.because = computation.inputs.iter().map(as_recorded).collect();
            self.calls(node, &computation.slot, |call| call.tool == computation.by);
        }
    }

    fn calls(&mut self, node: &mut Node, slot: &Slot, is_wanted: impl Fn(&Call<'a>) -> bool) {
        let calls =
            self.history.at(slot).into_iter().flat_map(|past| (1_usize..).zip(past.calls.iter().copied()));
        for (number, call) in calls.filter(|(_, call)| is_wanted(call)).collect::<Vec<_>>() {
            let mut made = Node::named(format!("calls.{number}"));
            self.once(&mut made, &(slot, number), |tracer, made| {
                made.because = call.arguments.iter().map(|(name, value)| tracer.value(name, value)).collect();
            });
            node.because.push(made);
        }
    }

    /// Says whether the instance had a canary's version, or took over from one that failed.
    fn canary(&self, node: &mut Node, instance: &Instance) {
        let Some(canary) = &self.run.submission().options.canary else { return };
        let mut fall_backs = self.run.fall_backs().iter();
        if self.current(instance).is_some() && self.run.variant_of(&instance.slot).is_some() {
            node.note("canary", canary.number.to_string());
        } else if let Some(fall_back) = fall_backs.find(|it| it.instance.slot.step == instance.slot.step) {
            node.note("fell_back", fall_back.cause.get(self.language));
        }
    }

    /// None for an instance that has been replaced since, or may have been.
    fn current(&self, instance: &Instance) -> Option<&Past<'a>> {
        let past = self.history.at(&instance.slot);
        past.filter(|past| past.revision == instance.revision && self.replaced_after.is_none())
    }
}

/// The power of ten by which a value exceeds its quote, as in a statement printed in thousands.
fn scale(value: &str, quote: &str) -> Option<String> {
    let [value, printed] = [value, quote].map(|text| numeral::parse(text, Notation::Point));
    let times = value?.checked_div(printed?)?.abs().normalize().to_string();
    (times.starts_with("10") && times.trim_end_matches('0') == "1").then_some(times)
}

fn holds(whole: &Value, part: &Value) -> bool {
    whole.data == part.data || parts(whole).iter().any(|(_, inner)| holds(inner, part))
}
