//! Passages of a knowledge base. Only here does a value get the origin that lets a model cite it.

use countersign_core::{Instance, Origin, Value};

/// The result of a slice's tool, with its origins.
pub(crate) fn retrieved(output: &Value, tool: &str, call: &Instance) -> Value {
    let output = output.without_origins();
    let passages = output.field("passages");
    let passages = passages.items().map(|found| {
        let (passage, source) = (text(&found, "id"), text(&found, "source"));
        found.with_origin(Origin::Retrieved { tool: tool.into(), call: call.clone(), passage, source })
    });
    let mut fields = output.as_record().cloned().unwrap_or_default();
    fields.insert("passages".into(), Value::list(passages));
    Value::from(fields).with_origin(Origin::Fetched { tool: tool.into(), call: call.clone() })
}

/// A whole passage, as it was retrieved.
#[derive(Clone)]
pub(crate) struct Passage(Value);

impl Passage {
    pub(crate) fn of(value: &Value) -> Option<Self> {
        let is_retrieved = matches!(value.origin.as_deref(), Some(Origin::Retrieved { .. }));
        (is_retrieved && value.as_record().is_some()).then(|| Self(value.clone()))
    }

    pub(crate) fn id(&self) -> String {
        text(&self.0, "id")
    }

    /// The passage, if an answer may rest on it.
    pub(crate) fn as_support(&self) -> Result<&Value, String> {
        if text(&self.0, "standing") == "rejected" {
            return Err(format!("`{}` is a rejected precedent, which supports nothing", self.id()));
        }
        Ok(&self.0)
    }

    /// As a model is shown it.
    pub(crate) fn line(&self) -> String {
        let standing = self.0.field("standing").to_text().map(|standing| format!("{standing} precedent"));
        let title = Some(text(&self.0, "title")).filter(|title| !title.is_empty() && *title != self.id());
        let about: Vec<String> = [Some(self.id()), standing, title].into_iter().flatten().collect();
        format!("({}) {}", about.join("; "), text(&self.0, "text"))
    }
}

fn text(passage: &Value, field: &str) -> String {
    passage.field(field).to_text().unwrap_or_default()
}
