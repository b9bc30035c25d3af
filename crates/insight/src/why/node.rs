//! The answer's shape.

use countersign_core::{Person, Slot, Source, UnknownKind};
use serde::{Deserialize, Serialize};

/// A value, where it came from, and all that this rests on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    /// As the node above names it.
    pub path: String,
    /// None for a list, a record or an unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// The note `cause` then says why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown: Option<UnknownKind>,
    pub origin: Ground,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// Set if a later node rests on the same as this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// The number of the earlier node under which this one's grounds are shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub see: Option<u32>,
    /// The tree is too deep to go on here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub because: Vec<Node>,
}

/// What stands beside a value: a figure's state, a rule's basis, the cause of an unknown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ground {
    Read(Place),
    /// A formula, a rule, a row of a table, or an expression in `pack.yaml`.
    Formula {
        slot: Slot,
        by: String,
        version: String,
        formula: String,
    },
    /// `formula` is empty unless the skill says how it worked this value out.
    Skill {
        slot: Slot,
        by: String,
        version: String,
        formula: String,
    },
    Fetched {
        slot: Slot,
        tool: String,
    },
    Copied {
        run: String,
        event: String,
    },
    Judged {
        slot: Slot,
        model: String,
        turn: u32,
    },
    Entered {
        by: Person,
    },
    /// A parameter, or a part of the pack's data.
    Pack {
        name: String,
        version: String,
    },
    /// It has no origin of its own: it is made of its parts, or is unknown, or is only named.
    #[default]
    None,
}

/// A [`Source`] whose every part can give way to a pseudonym.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Place {
    pub file: String,
    pub digest: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub area: Option<[i32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paragraph: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    pub quote: String,
    /// The model that read it from a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ocr: Option<String>,
}

impl Place {
    /// Whether it is a whole row of a sheet, as `12:12`.
    pub(crate) fn is_row(&self) -> bool {
        self.cell.as_ref().and_then(|cell| cell.rsplit('!').next()).is_some_and(|place| place.contains(':'))
    }
}

impl From<&Source> for Ground {
    fn from(source: &Source) -> Self {
        Self::Read(source.into())
    }
}

impl From<&Source> for Place {
    fn from(source: &Source) -> Self {
        let Source { file, digest, page, area, cell, paragraph, line, quote, ocr, .. } = source.clone();
        Self { file, digest: digest.to_string(), page, area, cell, paragraph, line, quote, ocr }
    }
}

impl Node {
    /// This node and all below it, each before those that it rests on.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.because.iter().rev());
            Some(node)
        })
    }

    pub(super) fn named(path: impl Into<String>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub(super) fn note(&mut self, name: &str, value: impl Into<String>) {
        let note = Note { name: name.into(), value: value.into() };
        if !note.value.is_empty() && !self.notes.iter().any(|earlier| earlier.value == note.value) {
            self.notes.push(note);
        }
    }
}
