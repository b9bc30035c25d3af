//! The other requests that the registers have named, each once, and the key of this one's order.

use countersign_core::{Digest, Fault, Parameter, Record, Signature, Type, Value};
use countersign_tools::{Call, Outcome, Tool, async_trait};
use indexmap::IndexMap;

use super::{VERSION, texts};
use crate::skill::signature;

/// The totals say how many there are in all.
const MOST_NAMED: usize = 10;

pub(super) struct Link;

#[async_trait]
impl Tool for Link {
    fn name(&self) -> &str {
        "procurement.link"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        let parameters = [
            ("request", Parameter::required(Type::Text)),
            ("equal", Parameter::optional(Type::Any)),
            ("totals", Parameter::required(Type::list(Type::Any))),
        ];
        let requests = Type::list(Type::record([("id", Type::Text), ("run", Type::Text)]));
        Ok(signature(
            VERSION,
            parameters,
            Type::record([("equal", requests.clone()), ("linked", requests), ("key", Type::Text)]),
        ))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let equal = call.argument("equal");
        // A repeat that someone has confirmed is another order, so the requests that it equals are part of its key.
        let key = Digest::of_json(&(call.argument("request").to_text(), texts(&equal.field("runs"))));
        let linked = named(call.argument("totals").items());
        Ok(Value::record([("equal", named([equal])), ("linked", linked), ("key", key.to_string().into())])
            .into())
    }
}

fn named(answers: impl IntoIterator<Item = Value>) -> Value {
    let pairs = answers
        .into_iter()
        .flat_map(|answer| texts(&answer.field("runs")).into_iter().zip(texts(&answer.field("notes"))));
    let ids = pairs.collect::<IndexMap<String, String>>().into_iter().take(MOST_NAMED);
    Value::list(ids.map(|(run, id)| Value::record([("id", id.into()), ("run", run.into())])))
}
