//! Types, and the shapes of models' answers, as a pack writes them.

use countersign_core::Type;
use countersign_rules::yaml::{Key, Node};
use countersign_rules::{Problem, types};
use indexmap::IndexMap;

use super::Loader;
use crate::grammar::types::{QUOTABLE, SHAPE_FORMS, SHAPES, TYPE_FORMS, TYPES};
use crate::{Retrieval, Shape};

impl Shape {
    /// The type of the value that an answer of this shape becomes.
    pub fn of_type(&self) -> Type {
        match self {
            Self::Boolean => Type::Boolean,
            Self::Label(labels) => Type::label(labels),
            Self::Prose => Type::record([("text", Type::Text), ("parts", Type::list(Type::Text))]),
            Self::Words | Self::Transcribed | Self::Line | Self::FieldOf(_) => Type::Text,
            Self::Cited => Retrieval::passage(),
            Self::Quoted(of_type) => of_type.clone(),
            Self::List(item) => Type::list(item.of_type()),
            Self::Record(fields) => Type::record(fields.iter().map(|(name, field)| (name, field.of_type()))),
        }
    }
}

impl Loader<'_> {
    pub(super) fn of_type(&self, node: &Node) -> Type {
        let read = || {
            if node.as_text().is_some() {
                return self.file.choice(node, "type", &TYPES);
            }
            match self.form(node, "type", TYPE_FORMS)? {
                ("one_of", labels) => self.names(labels, "label").map(Type::label),
                ("list", item) => Some(Type::list(self.of_type(item))),
                (_, fields) => self.fields(fields, |field| Some(self.of_type(field))).map(Type::record),
            }
        };
        read().unwrap_or_else(types::nothing)
    }

    /// A mapping of fields, as at the top of an answer.
    pub(super) fn record_shape(&self, node: &Node) -> Option<Shape> {
        self.fields(node, |field| self.shape(field)).map(Shape::Record)
    }

    fn shape(&self, node: &Node) -> Option<Shape> {
        match node.as_text() {
            Some(word) if QUOTABLE.iter().any(|(quotable, _)| *quotable == word) => {
                let or_words = if word == "text" { "; for its own words, write `prose`" } else { "" };
                let help = format!(
                    "write {{quoted: {word}}}, so that it points at a source and code reads the value{or_words}"
                );
                self.file.report(
                    Problem::new(&node.span, format!("a model cannot answer with a bare {word}"))
                        .with_help(help),
                );
                None
            }
            Some(_) => self.file.choice(node, "shape", &SHAPES),
            None => match self.form(node, "shape", SHAPE_FORMS)? {
                ("one_of", labels) => self.names(labels, "label").map(Shape::Label),
                ("field_of", name) => self.file.text(name).map(|name| Shape::FieldOf(name.into())),
                ("quoted", word) => self.file.choice(word, "type to quote", &QUOTABLE).map(Shape::Quoted),
                ("list", item) => self.shape(item).map(|item| Shape::List(item.into())),
                (_, fields) => self.record_shape(fields),
            },
        }
    }

    /// A mapping with one key, which says what form the type or shape has.
    fn form<'n>(&self, node: &'n Node, what: &str, forms: &[Key]) -> Option<(&'n str, &'n Node)> {
        let forms = Key::names(forms);
        let Some(only @ [_]) = node.as_mapping() else {
            let help = format!("write a word, or a mapping with one of these keys: {}", forms.join(", "));
            self.file.report(Problem::new(&node.span, format!("this is not a {what}")).with_help(help));
            return None;
        };
        self.file.match_names(only, "key", &forms).pop().map(|(form, entry)| (form, &entry.value))
    }

    /// Reads every field, even after one is at fault.
    pub(super) fn fields<T>(
        &self,
        node: &Node,
        read: impl Fn(&Node) -> Option<T>,
    ) -> Option<IndexMap<String, T>> {
        let entries = self.file.mapping(node)?;
        if entries.is_empty() {
            self.file.report(Problem::new(&node.span, "at least one field is needed here"));
            return None;
        }
        let fields: Vec<_> =
            entries.iter().map(|entry| Some((entry.name.clone(), read(&entry.value)?))).collect();
        fields.into_iter().collect()
    }
}
