//! Word documents (ECMA-376).
//!
//! `package` finds the parts and `xml` parses each. `blocks` walks their paragraphs and `runs` reads each one, with
//! the help of `styles` and `numbering`. `views` gives the result as prose, or as lines and tables; [`Walk`] gives it
//! to code that edits the file.

mod blocks;
mod glyphs;
mod numbering;
mod package;
mod runs;
mod styles;
mod views;
mod xml;

use std::ops::Range;

use countersign_core::located::Document;
use countersign_core::prose::{Comment, Part, Prose};

use self::blocks::{Found, Position, Walker};
use self::numbering::Numbering;
use self::package::Package;
use self::styles::{Backdrop, Colour, Styles};
use self::xml::Element;
use crate::Cause;

const OTHER_PARTS: [(&str, Part); 4] =
    [("header", Part::Header), ("footer", Part::Footer), ("footnotes", Part::Note), ("endnotes", Part::Note)];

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
    /// Trimmed, this is its text in `Prose`; or that of several paragraphs there, if line breaks part clauses.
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
    pub fn of(bytes: &[u8]) -> Result<Self, Cause> {
        let Reading { parts, found, .. } = Reading::of(bytes)?;
        Ok(Self { parts, paragraphs: found.into_iter().map(|found| found.source).collect() })
    }

    pub fn paragraph(&self, number: u32) -> Option<&Paragraph> {
        self.paragraphs.get(self.paragraphs.binary_search_by_key(&number, |paragraph| paragraph.number).ok()?)
    }
}

pub(crate) fn read(bytes: &[u8]) -> Result<Document, Cause> {
    Ok(views::document(&Reading::of(bytes)?.found))
}

pub(crate) fn read_prose(bytes: &[u8]) -> Result<Prose, Cause> {
    let Reading { found, comments, .. } = Reading::of(bytes)?;
    Ok(views::prose(found, comments))
}

struct Reading {
    parts: Vec<XmlPart>,
    found: Vec<Found>,
    /// With their ids.
    comments: Vec<(String, Comment)>,
}

impl Reading {
    fn of(bytes: &[u8]) -> Result<Self, Cause> {
        let (mut package, main) = Package::open(bytes)?;
        let styles = match package.parts("styles")?.first() {
            Some(part) => Styles::of(&Element::root(part)?),
            None => Styles::default(),
        };
        let numbering = match package.parts("numbering")?.first() {
            Some(part) => Numbering::of(&Element::root(part)?, &styles),
            None => Numbering::default(),
        };
        let mut stories = vec![(main, Part::Body)];
        for (kind, part) in OTHER_PARTS {
            stories.extend(package.parts(kind)?.into_iter().map(|xml| (xml, part)));
        }
        let mut walker = Walker::new(&styles, numbering);
        let mut page = None;
        for (index, (xml, part)) in stories.iter().enumerate() {
            let root = Element::root(xml)?;
            page = page.or_else(|| Colour::parse(&root.child("background")?.attribute("color")?));
            walker.walk(
                &root,
                Position::at_start(*part, index, Backdrop::Plain(page.unwrap_or(Colour::WHITE))),
            )?;
        }
        let mut comments = Vec::new();
        for part in package.parts("comments")? {
            for element in Element::root(&part)?.all("comment") {
                comments.push((element.parsed("id").unwrap_or_default(), comment(element, &styles)?));
            }
        }
        Ok(Self { parts: stories.into_iter().map(|(xml, _)| xml).collect(), found: walker.found, comments })
    }
}

fn comment(element: &Element<'_>, styles: &Styles) -> Result<Comment, Cause> {
    let mut walker = Walker::new(styles, Numbering::default());
    walker.walk(element, Position::at_start(Part::Note, 0, Backdrop::Unknown))?;
    let texts = walker.found.iter().flat_map(|found| [&found.source.text].into_iter().chain(&found.hidden));
    let text = texts.map(|text| text.trim()).collect::<Vec<_>>().join("\n");
    Ok(Comment { author: element.parsed("author").unwrap_or_default(), text, paragraph: None })
}
