//! Checks what a pack says of its runs as a whole: whom they are for, what they leave behind, and what may change under them.

use countersign_core::Type;
use countersign_rules::Problem;
use countersign_rules::yaml::{Keys, Node};
use indexmap::IndexMap;

use super::{Context, Loader};
use crate::{Conduct, Output, Overview, grammar};

impl Loader<'_> {
    pub(super) fn conduct(&self, keys: &Keys, context: &Context) -> Conduct {
        let inputs = |key, wanted: &[Type]| {
            let nodes = keys.get(key).and_then(|node| self.file.list(node)).unwrap_or_default();
            nodes.iter().filter_map(|node| self.input_among(node, wanted, context)).collect()
        };
        let label = keys.get("label").and_then(|node| self.file.list(node)).unwrap_or_default();
        let hidden_from =
            keys.get("reference_hidden_from").and_then(|node| self.file.list(node)).unwrap_or_default();
        let keep_when = keys.get("keep_entries_when").map(|node| self.file.expression(node));
        let is_set = |key| keys.get(key).and_then(|node| self.file.boolean(node)).unwrap_or(false);
        Conduct {
            for_whom: inputs("for_whom", &[Type::Text]),
            recused: keys.get("recused").map(|node| {
                self.file.expression(node).check_as("recused", &Type::list(Type::Text), &context.scope)
            }),
            fresh: inputs("fresh", &[Type::File, Type::list(Type::File)]),
            reference: inputs("reference", &[Type::File, Type::list(Type::File), Type::Date]),
            reference_hidden_from: hidden_from
                .iter()
                .filter_map(|node| self.role(node, context).map(String::from))
                .collect(),
            label: label.iter().map(|node| self.file.expression(node).check(&context.scope)).collect(),
            row_id: keys.get("row_id").and_then(|node| self.input_of_type(node, &Type::Text, context)),
            headings: self.headings(keys.get("headings"), context),
            keep_entries_when: keep_when
                .map(|written| written.check_as("keep_entries_when", &Type::Boolean, &context.scope)),
            optional_connections: keys
                .get("optional_connections")
                .map(|node| self.connections(node, context))
                .unwrap_or_default(),
            correct_inputs_only: is_set("correct_inputs_only"),
            final_once_written: is_set("final_once_written"),
            wording: self.wording_paths(keys),
        }
    }

    fn wording_paths(&self, keys: &Keys) -> Vec<Vec<String>> {
        let outputs = keys.get("outputs").and_then(Node::as_mapping).unwrap_or_default();
        let outputs: Vec<&String> = outputs.iter().map(|entry| &entry.name).collect();
        let path = |node: &Node| {
            let path: Vec<String> = self.file.text(node)?.split('.').map(String::from).collect();
            if let Some(unknown) = path.first().filter(|output| !outputs.contains(output)) {
                self.file.report(Problem::unknown(&node.span, "output", unknown, &outputs));
            }
            Some(path)
        };
        keys.get("wording")
            .and_then(|node| self.file.list(node))
            .unwrap_or_default()
            .iter()
            .filter_map(path)
            .collect()
    }

    pub(super) fn input_of_type(&self, node: &Node, wanted: &Type, context: &Context) -> Option<String> {
        self.input_among(node, std::slice::from_ref(wanted), context)
    }

    fn input_among(&self, node: &Node, wanted: &[Type], context: &Context) -> Option<String> {
        let (name, Some(Type::Record(inputs))) = (self.file.text(node)?, context.scope.get("inputs")) else {
            return None;
        };
        match inputs.get(name) {
            Some(of_type) if wanted.contains(of_type) => return Some(name.into()),
            Some(_) => {
                let wanted = wanted.iter().map(Type::to_string).collect::<Vec<_>>().join(" or ");
                self.file.report(Problem::new(&node.span, format!("the input `{name}` must be {wanted}")))
            }
            None => self.file.report(Problem::unknown(&node.span, "input", name, inputs.keys())),
        }
        None
    }

    fn headings(&self, node: Option<&Node>, context: &Context) -> IndexMap<String, Vec<String>> {
        let entries = node.and_then(|node| self.file.mapping(node)).unwrap_or_default();
        if let Some(Type::Record(inputs)) = context.scope.get("inputs") {
            for unknown in entries.iter().filter(|entry| !inputs.contains_key(&entry.name)) {
                self.file.report(Problem::unknown(&unknown.span, "input", &unknown.name, inputs.keys()));
            }
        }
        entries
            .iter()
            .filter_map(|entry| Some((entry.name.clone(), self.names(&entry.value, "heading")?)))
            .collect()
    }

    fn connections(&self, node: &Node, context: &Context) -> Vec<String> {
        let known: Vec<&String> = context.tools.values().map(|tool| &tool.connection).collect();
        let mentions = self.mentions(node);
        for unknown in mentions.iter().filter(|it| !known.contains(&&it.name)) {
            self.file.report(Problem::unknown(&unknown.span, "connection", &unknown.name, &known));
        }
        mentions.into_iter().map(|mention| mention.name).collect()
    }

    pub(super) fn overview(
        &self,
        node: &Node,
        outputs: Option<&IndexMap<String, Output>>,
    ) -> Option<Overview> {
        let keys = self.file.keys_of(node, grammar::OVERVIEW)?;
        let (mentions, outputs) = (self.mentions(keys.require("outputs")?), outputs?);
        for unknown in mentions.iter().filter(|it| !outputs.contains_key(&it.name)) {
            self.file.report(Problem::unknown(&unknown.span, "output", &unknown.name, outputs.keys()));
        }
        let outputs = mentions.into_iter().map(|mention| mention.name).collect();
        Some(Overview { outputs, reports: self.reports(keys.require("reports")?)? })
    }
}
