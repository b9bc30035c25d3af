//! Where a value came from.

use serde::{Deserialize, Serialize};

use crate::located::Place;
use crate::{Digest, FileRef, Instance, Person, RunId, Slot};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Origin {
    /// Code found it in a file. Only skills and the quote resolver make this origin.
    Read(Source),
    /// A tool outside the product, or a register, gave it. The instance holds the recorded reply.
    Fetched {
        tool: String,
        call: Instance,
    },
    /// A search of a knowledge base found it. The instance holds the passage word for word.
    Retrieved {
        tool: String,
        call: Instance,
        passage: String,
        source: String,
    },
    /// It is an output of an earlier run, as that stood at the event with this hash.
    Copied {
        run: RunId,
        event: Digest,
    },
    Computed(Computation),
    /// A model chose it, in the reply to this turn of this agent.
    Judged {
        agent: Instance,
        model: String,
        turn: u32,
    },
    Entered {
        by: Person,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
}

/// A place in a file, and the exact text there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub file: String,
    pub digest: Digest,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// Left, top, right and bottom, in whole points from the page's top left corner.
    #[serde(default, rename = "box", skip_serializing_if = "Option::is_none")]
    pub area: Option<[i32; 4]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paragraph: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    pub quote: String,
    /// The model that read the quote from a picture, and so may have misread it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ocr: Option<String>,
    /// The agent that pointed here. The text is real, but choosing it was a judgement.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_by: Option<Slot>,
}

impl Source {
    pub fn new(file: &FileRef, place: &Place, quote: impl Into<String>) -> Self {
        let (page, area, cell, paragraph, line, chosen_by) = Default::default();
        let (digest, file, quote) = (file.digest, file.name.clone(), quote.into());
        let ocr = place.ocr().map(ToString::to_string);
        let whole = Self { file, digest, page, area, cell, paragraph, line, quote, ocr, chosen_by };
        match place {
            Place::Page { page, area, .. } => {
                Self { page: Some(*page), area: Some(area.in_whole_points()), ..whole }
            }
            Place::Cell { .. } => Self { cell: Some(place.to_string()), ..whole },
            Place::Paragraph(paragraph) => Self { paragraph: Some(*paragraph), ..whole },
            Place::Line(line) => Self { line: Some(*line), ..whole },
        }
    }
}

/// A formula, rule or skill, and what it worked on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computation {
    /// The step that did the work. Operand paths start at that step's arguments.
    #[serde(flatten)]
    pub slot: Slot,
    /// The name of the formula, rule, table or skill.
    pub by: String,
    pub version: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub formula: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operand {
    /// As the formula names it.
    pub path: String,
    /// The value as text; none if it was unknown, a list or a record.
    pub value: Option<String>,
    /// Where it is printed, if it was read from a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}
