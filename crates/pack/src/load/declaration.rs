//! The tools outside the product, as `tools` declares them.

use std::ops::Range;

use countersign_core::connection::{DEFAULT_CLASS, Declaration};
use countersign_core::{Digest, Language, Parameter, Signature, Type};
use countersign_rules::yaml::{Entry, Keys, Node};
use countersign_rules::{Problem, types};
use indexmap::IndexMap;

use super::{Loader, is_plain_name};
use crate::{RegisterTool, grammar};

#[derive(Default)]
pub(super) struct Declared {
    pub tools: IndexMap<String, Declaration>,
    /// Where each connection is first named.
    pub connections: IndexMap<String, Range<usize>>,
    /// The tools of which nothing could be read.
    pub unreadable: Vec<String>,
}

impl Loader<'_> {
    pub(super) fn declarations(&self, node: Option<&Node>) -> Declared {
        let mut declared = Declared::default();
        for entry in node.and_then(|node| self.file.mapping(node)).unwrap_or_default() {
            self.check_tool_name(entry);
            let Some(keys) = self.file.keys_of(&entry.value, grammar::TOOL) else {
                declared.unreadable.push(entry.name.clone());
                continue;
            };
            let tool = self.declaration(entry, &keys);
            if let Some(connection) = keys.get("connection") {
                declared.connections.entry(tool.connection.clone()).or_insert(connection.span.clone());
            }
            declared.tools.insert(entry.name.clone(), tool);
        }
        declared
    }

    /// The names of the tools that the product itself has.
    pub(super) fn built_in(&self) -> impl Iterator<Item = String> {
        self.catalog.names().into_iter().chain(RegisterTool::ALL.map(|tool| tool.name().into()))
    }

    fn check_tool_name(&self, Entry { name, span, .. }: &Entry) {
        let help = if self.built_in().any(|taken| taken == *name) {
            "a built-in tool has that name; choose another, and put the connection's own under `name`"
        } else if !name.split('.').all(is_plain_name) {
            "use letters, digits, `_`, `-` and `.`, and put the connection's own name for it under `name`"
        } else {
            return;
        };
        self.file.report(Problem::new(span, format!("a tool cannot be called `{name}`")).with_help(help));
    }

    fn declaration(&self, entry: &Entry, keys: &Keys) -> Declaration {
        let text = |node: Option<&Node>| Some(self.file.text(node?)?.trim().to_owned());
        let description = text(keys.get("description")).unwrap_or_default();
        if description.is_empty() {
            self.warn_undescribed(&entry.name, &entry.span);
        }
        let (mut parameters, mut about) = (IndexMap::new(), IndexMap::new());
        for Entry { name, value, .. } in
            keys.get("parameters").and_then(|node| self.file.mapping(node)).unwrap_or_default()
        {
            let (typed, _) = self.typed(value, grammar::PARAMETER);
            self.refuse_files(value, &typed.of_type);
            parameters.insert(name.clone(), Parameter { of_type: typed.of_type, required: typed.required });
            let words = typed.about.get(Language::En);
            about.extend((!words.is_empty()).then(|| (name.clone(), words.into())));
        }
        let returns = keys.require("returns").map_or_else(types::nothing, |node| {
            let returns = self.of_type(node);
            self.refuse_files(node, &returns);
            returns
        });
        let version = text(keys.require("version")).unwrap_or_default();
        Declaration {
            name: entry.name.clone(),
            connection: text(keys.require("connection")).unwrap_or_default(),
            remote_name: text(keys.get("name")).unwrap_or_else(|| entry.name.clone()),
            description,
            about,
            signature: Signature { version, parameters, returns },
            schema_digest: keys.get("schema_digest").and_then(|node| self.digest(node)),
            class: keys
                .get("class")
                .and_then(|node| self.class(node))
                .unwrap_or_else(|| DEFAULT_CLASS.into()),
        }
    }

    pub(super) fn warn_undescribed(&self, tool: &str, span: &Range<usize>) {
        let problem = Problem::new(span, format!("the tool `{tool}` has no description"));
        self.warnings.report(problem.with_help("say under `description` what it does and when to use it"));
    }

    fn refuse_files(&self, node: &Node, of_type: &Type) {
        if holds(of_type, &Type::Any) {
            let problem = Problem::new(&node.span, "a declared tool cannot take or give `any`");
            self.file.report(
                problem.with_help("write out the type, so that what is sent and received can be checked"),
            );
        }
        if holds(of_type, &Type::File) {
            let problem = Problem::new(&node.span, "a declared tool cannot take or give a file");
            self.file.report(problem.with_help("read the file in an earlier step, and pass on its values"));
        }
    }

    fn digest(&self, node: &Node) -> Option<Digest> {
        self.file.accept(self.file.text(node)?.parse().map_err(|_| {
            Problem::new(&node.span, "this is not a digest")
                .with_help("write all of its 64 hexadecimal digits")
        }))
    }
}

pub(super) fn holds(of_type: &Type, wanted: &Type) -> bool {
    match types::innermost(of_type) {
        Type::Record(fields) => fields.values().any(|field| holds(field, wanted)),
        single => single == wanted,
    }
}
