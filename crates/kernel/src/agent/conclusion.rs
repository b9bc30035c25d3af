//! The check and completeness controls, which stand between a model's answer and the steps after it.

use countersign_core::event::{AgentEvent, GateKind, Opening};
use countersign_core::{Check, CheckResult, Data, Digest, Language, Record, Value, Wording};
use countersign_pack::{Ask, Shape};
use indexmap::{IndexMap, IndexSet};
use serde_json::Value as Json;

use super::Turn;
use crate::Illegal;
use crate::decide::{Decided, Decider, step_check};

impl Decider<'_> {
    pub(super) fn check_answer(&mut self, turn: &Turn<'_>) -> Decided {
        let json: Json = match serde_json::from_str(&turn.reply.text()) {
            Ok(json) => json,
            Err(error) => return self.refuse_answer(turn, vec![format!("The answer is not JSON: {error}.")]),
        };
        let part = |name| json.get(name).unwrap_or(&Json::Null);
        let answer = match &turn.agent.ask {
            Some(ask) if !part("need_more_data").is_null() => {
                return self.ask_people(turn, ask, part("need_more_data"));
            }
            Some(_) => part("answer"),
            None => &json,
        };
        let answer = match turn.resolve(answer, &turn.agent.answer, "answer") {
            Ok(answer) => answer,
            Err(faults) => return self.refuse_answer(turn, faults),
        };
        let scope = self.answer_scope(turn, &answer)?;
        let broken =
            turn.agent.invariants.iter().filter(|it| it.require.evaluate(&scope).as_boolean() != Some(true));
        let faults: Vec<String> = broken.map(|it| it.reason.fill(&scope).get(Language::En).into()).collect();
        if !faults.is_empty() {
            return self.refuse_answer(turn, faults);
        }
        self.note(turn.at, AgentEvent::AnswerAccepted)?;

        let talk = self.talk(turn.at)?;
        let condition = turn.agent.escalation.as_ref().and_then(|escalation| escalation.when.as_ref());
        if !talk.escalated && condition.is_some_and(|when| when.evaluate(&scope).as_boolean() != Some(false))
        {
            return self.open(turn.at, turn.agent, Opening::Escalated, talk.stage);
        }
        self.audit(turn, answer)
    }

    fn answer_scope(&self, turn: &Turn<'_>, answer: &Value) -> Result<Record, Illegal> {
        let mut scope = self.run.with_constants(self.progress(turn.at)?.arguments.clone());
        scope.insert("answer".into(), answer.clone());
        Ok(scope)
    }

    fn ask_people(&mut self, turn: &Turn<'_>, ask: &Ask, question: &Json) -> Decided {
        let question = match turn.resolve(question, &Shape::Prose, "need_more_data") {
            Ok(prose) => prose.field("text").to_text().unwrap_or_default(),
            Err(faults) => return self.refuse_answer(turn, faults),
        };
        let reason = Wording::new(format!("A model asks: {question}"), format!("模型提问：{question}"));
        self.open_gate(
            turn.at.instance,
            self.next_gate(GateKind::Supply, &ask.role, reason, Digest::of(question)),
        )
    }

    /// The step stands only if the ledger says what went in, who answered, and where each part came from.
    fn audit(&mut self, turn: &Turn<'_>, answer: Value) -> Decided {
        let (at, slot, model) = (turn.at, &turn.at.instance.slot, turn.reply.model.trim());
        let (progress, talk) = (self.progress(at)?, self.talk(at)?);
        let tools: IndexSet<String> = (talk.tools_used.iter())
            .filter_map(|tool| {
                Some(format!("tool {tool} {}", self.run.granted_version(slot, turn.agent, tool)?))
            })
            .collect();
        let pack = format!("pack {} {}", self.pack.id.name, self.pack.id.version);
        let canary = self.run.submission.options.canary.as_ref().filter(|_| progress.on_canary);
        let canary = canary.map(|canary| format!("canary {}", canary.number));
        let versions = [pack, format!("model {model}")].into_iter().chain(tools).chain(canary).collect();

        let learned = talk.learned.iter().map(|(name, value)| (name.as_str(), value));
        let values = progress.arguments.iter().map(|(name, value)| (name.as_str(), value)).chain(learned);
        let untraced = values.chain([("answer", &answer)]).filter(|(_, value)| !is_traced(value));
        let mut lacking: Vec<String> = untraced.map(|(name, _)| format!("the origin of {name}")).collect();
        lacking.extend(model.is_empty().then(|| "the name of the model".into()));

        let mut checks = vec![answered(turn)];
        let failed: IndexMap<_, _> =
            talk.calls_failed.iter().map(|(call, cause)| (&call.tool, cause)).collect();
        checks.extend(failed.into_iter().map(|(tool, cause)| without_tool(turn, tool, cause)));
        checks.extend(talk.checks.iter().cloned());
        let missing = lacking.join(", ");
        self.note(at, AgentEvent::Audited { versions, lacking })?;
        if missing.is_empty() {
            return self.finish(at.instance, answer, checks);
        }
        self.halt(
            at,
            Wording::new(format!("The record lacks {missing}."), format!("记录不完整，缺少：{missing}。")),
        )
    }
}

fn is_traced(value: &Value) -> bool {
    match &value.data {
        _ if value.origin.is_some() => true,
        Data::Unknown(_) => true,
        Data::List(items) => items.iter().all(is_traced),
        Data::Record(fields) => fields.values().all(is_traced),
        _ => false,
    }
}

fn answered(turn: &Turn<'_>) -> Check {
    let reason = Wording::new(
        "A model answered, and code traced each quote and figure in its answer.",
        "模型已作答，其中的引文和数字均经代码溯源。",
    );
    step_check(turn.at.step, CheckResult::Pass, reason)
}

/// An answer given without a tool that the model wanted must not look as sound as one given with it.
fn without_tool(turn: &Turn<'_>, tool: &str, cause: &str) -> Check {
    let reason = Wording::new(
        format!("The model answered without `{tool}`: {cause}"),
        format!("模型在未能使用 `{tool}` 的情况下作答：{cause}"),
    );
    Check {
        id: format!("{}.{tool}", turn.at.step.name),
        ..step_check(turn.at.step, CheckResult::NotChecked, reason)
    }
}
