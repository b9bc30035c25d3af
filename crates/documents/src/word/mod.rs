//! Word documents (ECMA-376).

use std::ops::Range;

use crate::Cause;

/// Where each paragraph's text stands in the XML, for code that edits the file. All spans are in bytes.
#[derive(Clone, Debug, Default)]
pub struct Walk {
    /// The main document first.
    pub parts: Vec<XmlPart>,
    /// In the order of their numbers. Those with no text are here too.
    pub paragraphs: Vec<Paragraph>,
}

#[derive(Clone, Debug)]
pub struct XmlPart {
    /// Its name in the archive: `word/document.xml`.
    pub name: String,
    pub xml: String,
}

#[derive(Clone, Debug, Default)]
pub struct Paragraph {
    /// As in `Place::Paragraph`.
    pub number: u32,
    /// An index into the parts.
    pub part: usize,
    /// The `w:p`. Where a tracked change joins several, it is the last, whose mark survives.
    pub element: Range<usize>,
    /// Its `w:pPr`.
    pub properties: Option<Range<usize>>,
    /// Trimmed, this is the text of the paragraph in `Prose`.
    pub text: String,
    /// The runs that give the text, in order.
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug)]
pub struct Run {
    /// The `w:r`.
    pub element: Range<usize>,
    /// Its `w:rPr`.
    pub properties: Option<Range<usize>>,
    /// The `w:ins` or `w:moveTo` that it stands in.
    pub insertion: Option<Range<usize>>,
    pub pieces: Vec<Piece>,
}

/// A child of a run that gives text: `w:t`, `w:tab`, `w:br`, `w:sym` and the like.
#[derive(Clone, Debug)]
pub struct Piece {
    pub element: Range<usize>,
    /// Its bytes in the paragraph's text.
    pub text: Range<usize>,
    /// What a `w:t` holds, unescaped. It is as long as `text`, where an underlined blank reads as underscores.
    pub written: Option<String>,
}

impl Walk {
    /// Walks a DOCX file in this process.
    pub fn of(_bytes: &[u8]) -> Result<Self, Cause> {
        Err(Cause::Blank)
    }

    pub fn paragraph(&self, number: u32) -> Option<&Paragraph> {
        self.paragraphs.get(self.paragraphs.binary_search_by_key(&number, |paragraph| paragraph.number).ok()?)
    }
}
