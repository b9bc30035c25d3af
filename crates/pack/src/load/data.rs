//! The constants under `data`: a YAML file, or a folder of files.

use countersign_core::{Record, Value};
use countersign_rules::yaml::Node;
use countersign_rules::{Diagnostic, Problem};
use indexmap::IndexMap;

use super::{Loader, text_of};

impl Loader<'_> {
    pub(super) fn data(&self, node: &Node) -> Value {
        let folder = node.as_text().map(|path| format!("{}/", self.path(node, path).trim_end_matches('/')));
        match folder.filter(|folder| self.files.iter().any(|(path, _)| path.starts_with(folder))) {
            Some(folder) => Some(self.folder(&folder)),
            None => self.read_yaml(node, |file, root| Some(file.value(root))),
        }
        .unwrap_or_else(|| Value::missing("data"))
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
