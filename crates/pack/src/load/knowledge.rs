//! The slices under `knowledge`, and their tools as an agent is offered them.

use std::ops::Range;

use countersign_core::connection::{DEFAULT_CLASS, Declaration};
use countersign_rules::Problem;
use countersign_rules::yaml::{Entry, Keys, Node};
use indexmap::IndexMap;

use super::grant::offered_name;
use super::{Loader, is_plain_name};
use crate::{Grant, GrantedParameter, Retrieval, Shape, Shelf, Slice, grammar};

/// Any other class, such as `personal`, is seen only by a slice that names it.
const USUAL_CLASSES: [&str; 3] = ["public", "internal", DEFAULT_CLASS];

impl Loader<'_> {
    pub(super) fn slices(
        &self,
        node: Option<&Node>,
        tools: &IndexMap<String, Declaration>,
    ) -> IndexMap<String, Slice> {
        let entries = node.and_then(|node| self.file.mapping(node)).unwrap_or_default();
        let slice = |entry: &Entry| {
            let names = Retrieval::ALL.map(|(verb, _)| format!("{}.{verb}", entry.name));
            let is_taken = tools.keys().cloned().chain(self.built_in()).any(|tool| names.contains(&tool));
            if is_taken || !is_plain_name(&entry.name) {
                let problem = Problem::new(&entry.span, format!("a slice cannot be called `{}`", entry.name));
                let help = format!(
                    "use letters, digits, `_` and `-`, so that {} name no other tool",
                    names.join(" and ")
                );
                self.file.report(problem.with_help(help));
            }
            (entry.name.clone(), self.slice(entry))
        };
        entries.iter().map(slice).collect()
    }

    /// One that is at fault still has its tools, so that their users raise no more faults.
    fn slice(&self, entry: &Entry) -> Slice {
        let keys = self.file.keys_of(&entry.value, grammar::SLICE);
        let option = |key| keys.as_ref()?.get(key);
        Slice {
            shelf: keys
                .as_ref()
                .and_then(|keys| self.shelf(entry, keys))
                .unwrap_or(Shelf::File(String::new())),
            tags: option("tags").and_then(|tags| self.names(tags, "tag")).unwrap_or_default(),
            about: option("about")
                .and_then(|about| self.file.text(about))
                .unwrap_or(&entry.name)
                .trim()
                .into(),
        }
    }

    fn shelf(&self, entry: &Entry, keys: &Keys) -> Option<Shelf> {
        match ["file", "base", "classes", "optional"].map(|key| keys.get(key)) {
            [Some(file), None, None, None] => self.open(file).map(|(path, _)| Shelf::File(path.into())),
            [None, Some(base), classes, optional] => {
                let named = classes.map(|classes| self.names(classes, "class").unwrap_or_default());
                Some(Shelf::Base {
                    name: self.file.text(base)?.into(),
                    classes: named
                        .unwrap_or_else(|| USUAL_CLASSES.map(String::from).into())
                        .into_iter()
                        .collect(),
                    optional: optional.and_then(|flag| self.file.boolean(flag)) == Some(true),
                })
            }
            _ => {
                let problem =
                    Problem::new(&entry.span, format!("the slice `{}` needs `file` or `base`", entry.name));
                self.file.report(
                    problem.with_help("give one of the two; `classes` and `optional` go only with `base`"),
                );
                None
            }
        }
    }
}

/// A model is not offered `as_of`, so that it sees only what is in force on the run's date.
pub(super) fn grant(tool: &str, slice: &Slice, retrieval: Retrieval, span: &Range<usize>) -> Grant {
    let (does, name, shape, about) = match retrieval {
        Retrieval::Search => {
            ("Searches", "query", Shape::Words, "Words, a question, or the number of an article")
        }
        Retrieval::Get => {
            ("Gives passages by id, from", "ids", Shape::List(Shape::Words.into()), "Exact ids")
        }
    };
    let signature = retrieval.signature();
    Grant {
        offered_as: offered_name(tool),
        description: format!("{does} this knowledge: {}", slice.about),
        returns: signature.returns,
        version: signature.version,
        parameters: [(name.into(), GrantedParameter { shape, required: true, about: about.into() })].into(),
        span: span.clone(),
    }
}
