//! What a base holds, and who may see it when.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use countersign_core::{Classes, Date};
use serde::{Deserialize, Serialize};

/// An article, a clause, a row or a precedent: the unit that is searched for and cited.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub id: String,
    pub title: String,
    pub text: String,
    /// The name of the law, rulebook or manual that it is part of. May be empty.
    pub document: String,
    /// Its number there, as printed: `第十二条` or `4.2.1`. May be empty.
    pub number: String,
    pub source: Source,
    /// Counts from 1 for each id, and grows whenever the entry changes in more than its source.
    pub version: u32,
    /// The first day on which it is in force.
    pub from: Option<Date>,
    /// The last day on which it is in force.
    pub until: Option<Date>,
    pub class: String,
    pub tags: BTreeSet<String>,
    pub standing: Option<Standing>,
}

impl Passage {
    pub fn is_in_force(&self, day: Date) -> bool {
        self.from.is_none_or(|from| from <= day) && self.until.is_none_or(|until| day <= until)
    }
}

/// Where a passage was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file's name, without its folder.
    pub file: String,
    /// Such as `page 3`, `line 12` or `Terms!A7`.
    pub place: String,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.file, self.place)
    }
}

/// What became of a precedent. A rejected one can be found, but supports nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Accepted,
    Rejected,
}

impl Standing {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Rejected => "rejected",
        }
    }
}

impl FromStr for Standing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = [Self::Accepted, Self::Rejected];
        let standing = known.into_iter().find(|standing| text.eq_ignore_ascii_case(standing.as_str()));
        standing.ok_or_else(|| format!("`{text}` is no standing: write accepted or rejected"))
    }
}

/// The part of a base that a reader may see. The default is all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    /// A passage must have one of these, unless there are none.
    pub tags: BTreeSet<String>,
    /// A passage must be of one of these classes. `None` allows every class.
    pub classes: Option<Classes>,
}

impl Slice {
    pub fn holds(&self, passage: &Passage) -> bool {
        (self.tags.is_empty() || !self.tags.is_disjoint(&passage.tags))
            && self.classes.as_ref().is_none_or(|classes| classes.contains(&passage.class))
    }
}
