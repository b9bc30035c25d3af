//! The worked examples that an agent is shown.

use countersign_core::model::Example;
use countersign_rules::yaml::{File, Node};
use serde_json::Value as Json;

use super::Loader;
use crate::Shape;

impl Loader<'_> {
    pub(super) fn examples(&self, path: &Node, shape: &Shape) -> Option<Vec<Example>> {
        self.read_yaml(path, |file, root| {
            Some(file.list(root)?.iter().filter_map(|node| example(file, node, shape)).collect())
        })
    }
}

fn example(file: &File, node: &Node, shape: &Shape) -> Option<Example> {
    let keys = file.keys(node, &["given", "answer"])?;
    let given = keys.require("given").and_then(|given| file.text(given));
    let answer = answer(file, keys.require("answer")?, shape)?;
    Some(Example { given: given?.trim_end().into(), answer: answer.to_string() })
}

/// The JSON that a model would write.
fn answer(file: &File, node: &Node, shape: &Shape) -> Option<Json> {
    match shape {
        Shape::Boolean => file.boolean(node).map(Json::from),
        Shape::Label(labels) => {
            let options: Vec<_> = labels.iter().map(|label| (label.as_str(), label.as_str())).collect();
            file.choice(node, "label", &options).map(Json::from)
        }
        Shape::Prose | Shape::Words | Shape::Transcribed | Shape::Cited | Shape::Line | Shape::FieldOf(_) => {
            file.text(node).map(|text| text.trim_end().into())
        }
        Shape::Quoted(_) => object(file, node, &[("source", &Shape::Words), ("quote", &Shape::Words)]),
        Shape::List(item) => {
            Some(file.list(node)?.iter().filter_map(|node| answer(file, node, item)).collect())
        }
        Shape::Record(fields) => {
            object(file, node, &fields.iter().map(|(name, field)| (name.as_str(), field)).collect::<Vec<_>>())
        }
    }
}

fn object(file: &File, node: &Node, fields: &[(&str, &Shape)]) -> Option<Json> {
    let keys = file.keys(node, &fields.iter().map(|(name, _)| *name).collect::<Vec<_>>())?;
    let field = |&(name, shape)| Some((name, answer(file, keys.require(name)?, shape)?));
    Some(fields.iter().filter_map(field).collect())
}
