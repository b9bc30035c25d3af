//! Checks steps that call a tool or evaluate rules. Each gives its kind and its output's type.

use std::ops::Range;

use countersign_core::{Fields, Parameter, Record, Signature, Type};
use countersign_rules::types::{is_nothing, mismatch};
use countersign_rules::yaml::{Entry, Node};
use countersign_rules::{Expr, Problem, Rules};
use indexmap::IndexMap;

use super::{Context, Loader};
use crate::{RegisterTool, Retrieval, StepKind};

const SEEN_BY_RULES: [&str; 2] = ["params", "today"];

pub(super) struct Argument<'a> {
    pub entry: &'a Entry,
    pub value: Expr,
}

impl Loader<'_> {
    pub(super) fn tool(
        &self,
        node: &Node,
        with: Option<&Node>,
        arguments: Option<&[Argument]>,
        context: &Context,
    ) -> Option<(StepKind, Type)> {
        let name = self.file.text(node)?;
        let entries = with.and_then(Node::as_mapping).unwrap_or_default();
        if let Some(tool) = RegisterTool::named(name) {
            self.check_arguments(node, &tool.parameters(), entries, arguments?);
            return Some((StepKind::Register(tool), tool.returns()));
        }
        let constants = constants(arguments.unwrap_or_default(), context);
        let signature = self.signature(name, &node.span, &constants, context)?;
        let arguments = arguments?;
        let signature = match signature {
            Ok(signature) => signature,
            // The tool may only be missing a constant whose own fault has been reported.
            Err(_)
                if self.has_faults()
                    && arguments.iter().any(|argument| is_nothing(argument.value.of_type())) =>
            {
                return None;
            }
            Err(cause) => {
                self.file
                    .report(Problem::new(&node.span, format!("`{name}` refuses its arguments: {cause}")));
                return None;
            }
        };
        self.check_arguments(node, &signature.parameters, entries, arguments);
        let returns = signature.returns.clone();
        Some((StepKind::Tool { name: name.into(), signature }, returns))
    }

    /// Of a declared or built-in tool, or why it refuses the constants. An unknown tool is reported.
    pub(super) fn signature(
        &self,
        name: &str,
        span: &Range<usize>,
        constants: &Record,
        context: &Context,
    ) -> Option<Result<Signature, String>> {
        let declared = context.tools.get(name).map(|tool| tool.signature.clone());
        let own = declared.or_else(|| Some(Retrieval::of(name, &context.slices)?.1.signature()));
        let signature = own.map(Ok).or_else(|| self.catalog.signature(name, constants));
        if signature.is_none() && context.unreadable_tools.iter().all(|tool| tool != name) {
            let of_slices = context
                .slices
                .keys()
                .flat_map(|slice| Retrieval::ALL.map(|(verb, _)| format!("{slice}.{verb}")));
            let known = context.tools.keys().cloned().chain(of_slices).chain(self.built_in());
            self.file.report(Problem::unknown(span, "tool", name, known));
        }
        signature
    }

    fn check_arguments(
        &self,
        tool: &Node,
        parameters: &IndexMap<String, Parameter>,
        entries: &[Entry],
        arguments: &[Argument],
    ) {
        let names: Vec<&str> = parameters.keys().map(String::as_str).collect();
        let given = self.file.match_names(entries, "argument", &names);
        for (name, parameter) in parameters
            .iter()
            .filter(|(name, parameter)| parameter.required && given.iter().all(|(given, _)| given != name))
        {
            let message = format!("`{}` needs the argument `{name}`", tool.as_text().unwrap_or_default());
            self.file.report(
                Problem::new(&tool.span, message)
                    .with_help(format!("add it under `with`; it is {}", parameter.of_type)),
            );
        }
        for Argument { entry, value } in arguments {
            let fault = parameters
                .get(&entry.name)
                .and_then(|wanted| mismatch(&entry.name, &wanted.of_type, value.of_type()));
            if let Some(message) = fault {
                self.file.report(Problem::new(&entry.value.span, message));
            }
        }
    }

    pub(super) fn rules(
        &self,
        node: &Node,
        arguments: Option<&[Argument]>,
        context: &Context,
    ) -> Option<(StepKind, Type)> {
        let (path, text) = self.open(node)?;
        let scope = self.inner_scope(arguments?, &SEEN_BY_RULES, &SEEN_BY_RULES, context);
        let rules = self.accept(Rules::load(path, text, &scope))?;
        let returns = rules.output_type().clone();
        Some((StepKind::Rules(rules), returns))
    }

    /// The arguments by name, beside those of the pack's names that are `shared`. None may have a `reserved` name.
    pub(super) fn inner_scope(
        &self,
        arguments: &[Argument],
        reserved: &[&str],
        shared: &[&str],
        context: &Context,
    ) -> Fields {
        let mut scope: Fields =
            shared.iter().filter_map(|&name| Some((name.into(), context.scope.get(name)?.clone()))).collect();
        for Argument { entry, value } in arguments {
            if reserved.contains(&entry.name.as_str()) {
                let problem =
                    Problem::new(&entry.span, format!("an argument cannot be called `{}`", entry.name));
                self.file.report(
                    problem.with_help(format!("these names are taken here: {}", reserved.join(", "))),
                );
            } else {
                scope.insert(entry.name.clone(), value.of_type().clone());
            }
        }
        scope
    }
}

/// The values of the arguments that read only `data`, or nothing.
fn constants(arguments: &[Argument], context: &Context) -> Record {
    let is_constant = |value: &Expr| {
        !is_nothing(value.of_type())
            && value.paths().all(|path| path.first().is_some_and(|name| context.constants.contains_key(name)))
    };
    let constant = arguments.iter().filter(|argument| is_constant(&argument.value));
    constant
        .map(|Argument { entry, value }| (entry.name.clone(), value.evaluate(&context.constants)))
        .collect()
}
