//! The constants under `data`: a YAML file, or a folder of files.

use countersign_core::{Record, Value};
use countersign_rules::yaml::Node;
use countersign_rules::{Diagnostic, Problem};
use indexmap::IndexMap;

use super::{Loader, text_of};
use crate::grammar;

impl Loader<'_> {
    pub(super) fn data(&self, node: &Node) -> Value {
        if node.as_mapping().is_some() {
            return self.texts(node).unwrap_or_else(|| Value::missing("data"));
        }
        let folder = node.as_text().map(|path| format!("{}/", self.path(node, path).trim_end_matches('/')));
        match folder.filter(|folder| self.files.iter().any(|(path, _)| path.starts_with(folder))) {
            Some(folder) => Some(self.folder(&folder)),
            None => self.read_yaml(node, |file, root| Some(file.value(root))),
        }
        .unwrap_or_else(|| Value::missing("data"))
    }

    /// `{texts: FOLDER}`: every file as it is written, by its path, for a skill that reports faults by line.
    fn texts(&self, node: &Node) -> Option<Value> {
        let node = self.file.keys_of(node, grammar::DATA)?.require("texts")?;
        let folder = format!("{}/", self.path(node, self.file.text(node)?).trim_end_matches('/'));
        let inside = self.files.iter().filter_map(|(path, _)| Some((path, path.strip_prefix(&folder)?)));
        let texts: Record = inside.map(|(path, name)| (name.into(), self.content(path, false))).collect();
        if texts.is_empty() {
            self.file.report(Problem::new(&node.span, format!("the pack has no folder `{folder}`")));
        }
        Some(texts.into())
    }

    /// A field for each file and sub-folder, by its name without the ending.
    fn folder(&self, folder: &str) -> Value {
        let inside = self.files.iter().filter_map(|(path, _)| Some((path, path.strip_prefix(folder)?)));
        let entries: IndexMap<&str, &str> =
            inside.map(|(path, rest)| (rest.split_inclusive('/').next().unwrap_or(rest), path)).collect();
        let mut fields = Record::new();
        for (entry, path) in entries {
            let (name, value) = match (entry.strip_suffix('/'), entry.rsplit_once('.')) {
                (Some(name), _) => (name, self.folder(&format!("{folder}{entry}"))),
                (None, Some((name, ending))) => (name, self.content(path, matches!(ending, "yaml" | "yml"))),
                (None, None) => (entry, self.content(path, false)),
            };
            if fields.insert(name.into(), value).is_some() {
                let problem =
                    Problem::new(&(0..0), format!("something else in `{folder}` is called `{name}`"));
                let problem = problem.with_help("data goes by names without their endings, so rename one");
                self.accept::<()>(Err(vec![Diagnostic::new(path, "", problem)]));
            }
        }
        fields.into()
    }

    fn content(&self, path: &str, is_yaml: bool) -> Value {
        let text = self.accept(text_of(self.files, path).map_err(|fault| vec![fault]));
        let read = |text: &str| {
            if is_yaml {
                self.parse_yaml(path, text, |file, root| Some(file.value(root)))
            } else {
                Some(text.into())
            }
        };
        text.and_then(read).unwrap_or_else(|| Value::missing("data"))
    }
}
