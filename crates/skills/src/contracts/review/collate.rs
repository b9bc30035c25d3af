//! From the findings of code to decided findings. Nothing here can take a finding away.

use std::collections::HashMap;

use countersign_core::{Fault, Parameter, Record, Signature, Type, Value};
use countersign_tools::{Call, Outcome, Tool, async_trait};

use super::finding;
use crate::skill::{control, signature};

/// Gives all the findings, with earlier decisions carried over, and those that are still `open`.
pub(super) struct Collate;

#[async_trait]
impl Tool for Collate {
    fn name(&self) -> &str {
        "contract.collate"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        let findings = Type::list(finding::of_type());
        let parameters = [
            ("findings", Parameter::required(findings.clone())),
            ("previous", Parameter::optional(Type::Any)),
        ];
        Ok(signature("1", parameters, Type::record([("findings", findings.clone()), ("open", findings)])))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let earlier = by_id(call.argument("previous").items().filter(|finding| !is_open(finding)));
        let carry = |finding: Value| {
            // The same words can mean something else once another clause, or our side, has changed.
            let is_same = |it: &&Value| {
                ["reason", "severity"].iter().all(|key| it.field(key).data == finding.field(key).data)
            };
            let Some(earlier) = earlier.get(&id(&finding)).filter(is_same) else { return finding };
            let decision =
                ["decision", "decided_by", "decision_reason"].map(|name| (name, earlier.field(name)));
            amended(&finding, decision.into_iter().chain([("carried", true.into())]))
        };
        let findings: Vec<Value> = call.argument("findings").items().map(carry).collect();
        let open = Value::list(findings.iter().filter(|finding| is_open(finding)).cloned());
        Ok(Value::record([("findings", Value::list(findings)), ("open", open)]).into())
    }
}

/// Puts the answer of each gate into its finding.
pub(super) struct Decide;

#[async_trait]
impl Tool for Decide {
    fn name(&self) -> &str {
        "contract.decide"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        let findings = Type::list(finding::of_type());
        let answer = Type::record([("approved", Type::Boolean), ("by", Type::Text), ("reason", Type::Text)]);
        let parameters = [
            ("findings", Parameter::required(findings.clone())),
            ("answers", Parameter::required(Type::list(answer))),
        ];
        Ok(signature("1", parameters, Type::record([("findings", findings)])))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let (findings, answers) = (call.argument("findings"), call.argument("answers"));
        if findings.items().filter(is_open).count() != answers.items().count() {
            return Err(control("unmatched_answers", "`answers` must hold one answer for each open finding"));
        }
        let mut answers = answers.items();
        let decide = |finding: Value| {
            let Some(answer) = is_open(&finding).then(|| answers.next()).flatten() else { return finding };
            // A gate that expired was answered by nobody.
            let decision = match (answer.field("approved").as_boolean(), answer.field("by").as_text()) {
                (Some(true), _) => "accepted",
                (Some(false), Some(_)) => "dismissed",
                _ => return finding,
            };
            let decision = Value { origin: answer.origin.clone(), ..decision.into() };
            let decided = [
                ("decision", decision),
                ("decided_by", answer.field("by")),
                ("decision_reason", answer.field("reason")),
            ];
            amended(&finding, decided)
        };
        Ok(Value::record([("findings", Value::list(findings.items().map(decide)))]).into())
    }
}

fn id(finding: &Value) -> String {
    finding.field("id").to_text().unwrap_or_default()
}

fn by_id(findings: impl Iterator<Item = Value>) -> HashMap<String, Value> {
    findings.map(|finding| (id(&finding), finding)).collect()
}

fn is_open(finding: &Value) -> bool {
    finding.field("decision").as_text().is_none_or(|decision| decision == "open")
}

fn amended<'n>(finding: &Value, changes: impl IntoIterator<Item = (&'n str, Value)>) -> Value {
    let mut fields = finding.as_record().cloned().unwrap_or_default();
    fields.extend(changes.into_iter().map(|(name, value)| (name.to_owned(), value)));
    Value { origin: finding.origin.clone(), ..fields.into() }
}
