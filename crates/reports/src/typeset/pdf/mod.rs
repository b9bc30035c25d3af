//! A PDF. `strips` lays the document out as one long column, and `pages` cuts that up. Then `embedded` writes it with
//! subsets of installed `fonts`, or `standard` with the fonts that every viewer must supply.

mod embedded;
mod fonts;
mod pages;
mod standard;
mod strips;

use std::collections::BTreeSet;

pub use self::fonts::Fonts;
use super::look::BULLET;
use super::{Block, Document, Paragraph};

/// What is drawn, in points from the top left corner.
#[derive(Clone, Debug)]
struct Mark {
    x: f32,
    y: f32,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    /// All in one face. It starts on its baseline.
    Text {
        text: String,
        face: usize,
        bold: bool,
        size: f32,
        colour: u32,
    },
    Fill {
        width: f32,
        height: f32,
        colour: u32,
    },
    Link {
        width: f32,
        height: f32,
        target: String,
    },
    Anchor(String),
    /// An entry of the outline.
    Section(String),
}

type Page = Vec<Mark>;

/// Fonts, as laying out sees them.
trait Faces {
    /// The face that has a character, and its width there in ems.
    fn find(&self, c: char, bold: bool) -> Option<(usize, f32)>;
}

pub(crate) fn write(mut document: Document, fonts: &Fonts) -> Result<Vec<u8>, String> {
    let mut wanted = BTreeSet::new();
    for paragraph in document.paragraphs() {
        for run in &paragraph.runs {
            let bold = run.style.bold || paragraph.role.look().bold;
            wanted.extend(run.text.chars().filter(|c| *c != '\n').map(|c| (c, bold)));
        }
    }
    let furniture =
        [&document.title, document.draft_mark.unwrap_or_default(), BULLET, "[U+0123456789ABCDEF] /"].concat();
    wanted.extend(furniture.chars().flat_map(|c| [(c, false), (c, true)]));

    let installed = fonts.covering(&wanted)?;
    let lacks = |faces: &dyn Faces| wanted.iter().filter(|(c, bold)| faces.find(*c, *bold).is_none()).count();
    if lacks(&installed) <= lacks(&standard::Standard) {
        spell_out(&mut document, &installed);
        embedded::write(&document, &pages::of(&document, &installed), &installed)
    } else {
        spell_out(&mut document, &standard::Standard);
        Ok(standard::write(&document, &pages::of(&document, &standard::Standard)))
    }
}

/// A character that no face has is written as its number, and never left blank.
fn spell_out(document: &mut Document, faces: &dyn Faces) {
    let spelled = |text: &str, bold: bool| {
        let mut all = String::with_capacity(text.len());
        for c in text.chars() {
            match faces.find(c, bold) {
                None if c != '\n' => all += &format!("[U+{:04X}]", u32::from(c)),
                _ => all.push(c),
            }
        }
        all
    };
    let in_paragraph = |paragraph: &mut Paragraph| {
        let bold = paragraph.role.look().bold;
        paragraph.runs.iter_mut().for_each(|run| run.text = spelled(&run.text, bold || run.style.bold));
    };
    for block in &mut document.blocks {
        match block {
            Block::Paragraph(paragraph) => in_paragraph(paragraph),
            Block::Table(table) => {
                table.head.iter_mut().chain(&mut table.rows).flatten().flatten().for_each(in_paragraph)
            }
        }
    }
    document.title = spelled(&document.title, false);
}

/// Where a link leads.
enum Target<'p> {
    Place { page: usize, y: f32 },
    Address(&'p str),
}

/// Finds the places of the anchors once, and then the target of any link.
fn targets<'p>(pages: &'p [Page]) -> impl Fn(&'p str) -> Option<Target<'p>> {
    let mut places = std::collections::HashMap::new();
    for (page, marks) in pages.iter().enumerate() {
        for mark in marks {
            if let Kind::Anchor(name) = &mark.kind {
                places.entry(name.as_str()).or_insert((page, mark.y));
            }
        }
    }
    move |link| match link.strip_prefix('#') {
        Some(name) => places.get(name).map(|&(page, y)| Target::Place { page, y }),
        None => Some(Target::Address(link)),
    }
}

fn channels(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}
