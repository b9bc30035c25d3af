//! Running text that knows where in a file it stands: a contract, a statute or a manual, paragraph by paragraph.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::located::{Place, Unread};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    /// The body in reading order, then any other parts. None is empty, unless it has a label, a revision or hidden text.
    pub paragraphs: Vec<Paragraph>,
    pub comments: Vec<Comment>,
    /// The pages of a PDF that gave no text, by number.
    pub unread: Vec<(u32, Unread)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paragraph {
    /// What a reader sees with every tracked change accepted. Wrapped lines are joined.
    pub text: String,
    /// The number that Word prints before it, such as `3.2` or `第三条`. It is not part of `text`.
    pub label: Option<String>,
    /// From 1, if the file marks it as a heading.
    pub heading: Option<u8>,
    pub part: Part,
    pub cell: Option<GridCell>,
    /// Where it starts.
    pub place: Place,
    pub revisions: Vec<Revision>,
    /// Text that a person would not see. It is not in `text`.
    pub hidden: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    #[default]
    Body,
    Header,
    Footer,
    /// A footnote or an endnote.
    Note,
}

/// The cell of a table that a paragraph stands in. All three count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridCell {
    pub table: u32,
    pub row: u32,
    pub column: u32,
}

/// A tracked change. One that replaces words has both texts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    pub author: String,
    pub date: Option<String>,
    pub deleted: String,
    /// The bytes of the paragraph's text that were inserted; for a plain deletion, the empty range at its place.
    pub inserted: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comment {
    pub author: String,
    pub text: String,
    /// The index of the paragraph in which its range starts.
    pub paragraph: Option<usize>,
}
