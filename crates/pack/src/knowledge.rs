//! The slices of knowledge that a pack declares, and the two tools of each.

use countersign_core::{Classes, Parameter, Signature, Type};
use indexmap::IndexMap;

use crate::Pack;

/// The passages that a slice's tools can reach. Nothing that a step or a model says can widen it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    pub shelf: Shelf,
    /// A passage must have one of these, unless there are none.
    pub tags: Vec<String>,
    /// What it holds, for a model.
    pub about: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// JSON Lines, as a path among the pack's files.
    File(String),
    /// A knowledge base of the home, of which only passages of these classes are seen.
    Base { name: String, classes: Classes, optional: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retrieval {
    /// `SLICE.search`: `query`, optional `top` and `as_of`.
    Search,
    /// `SLICE.get`: `ids`, optional `as_of`.
    Get,
}

impl Slice {
    /// The classes of what it gives. A pack's own files have none.
    pub fn classes(&self) -> Classes {
        if let Shelf::Base { classes, .. } = &self.shelf { classes.clone() } else { Classes::new() }
    }
}

impl Retrieval {
    pub(crate) const ALL: [(&str, Self); 2] = [("search", Self::Search), ("get", Self::Get)];

    pub(crate) fn of<'s>(tool: &str, slices: &'s IndexMap<String, Slice>) -> Option<(&'s Slice, Self)> {
        let (slice, verb) = tool.rsplit_once('.')?;
        Some((slices.get(slice)?, Self::ALL.into_iter().find(|(name, _)| *name == verb)?.1))
    }

    pub(crate) fn signature(self) -> Signature {
        let as_of = ("as_of", Parameter::optional(Type::Date));
        let (parameters, extra) = match self {
            Self::Search => (
                vec![
                    ("query", Parameter::required(Type::Text)),
                    ("top", Parameter::optional(Type::Number)),
                    as_of,
                ],
                "methods",
            ),
            Self::Get => (vec![("ids", Parameter::required(Type::list(Type::Text))), as_of], "missing"),
        };
        Signature {
            version: "1".into(),
            parameters: parameters.into_iter().map(|(name, parameter)| (name.into(), parameter)).collect(),
            returns: Type::record([
                ("passages", Type::list(Self::passage())),
                (extra, Type::list(Type::Text)),
            ]),
        }
    }

    pub(crate) fn passage() -> Type {
        Type::record([
            ("id", Type::Text),
            ("title", Type::Text),
            ("text", Type::Text),
            ("source", Type::Text),
            ("version", Type::Number),
            ("from", Type::Date),
            ("until", Type::Date),
            ("standing", Type::label(["accepted", "rejected"])),
        ])
    }
}

impl Pack {
    /// The slice that a tool reads and how, if it is a slice's tool.
    pub fn retrieval(&self, tool: &str) -> Option<(&Slice, Retrieval)> {
        Retrieval::of(tool, &self.knowledge)
    }

    /// Whether the tool's results come from outside the run, and so cannot be worked out again.
    pub fn fetches(&self, tool: &str) -> bool {
        self.tools.contains_key(tool) || self.retrieval(tool).is_some()
    }
}
