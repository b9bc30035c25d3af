//! A page of HTML, set as a Word document or a PDF. One template thus serves every format.
//!
//! `read` turns the page into the paragraphs and tables of this file, `look` says how each kind of paragraph is set, and
//! `measure` breaks lines and shares a table's width. `docx` and `pdf` write the files.

pub(crate) mod docx;
mod look;
mod measure;
pub(crate) mod pdf;
mod read;

use countersign_core::Language;

use crate::cell::Tone;

#[derive(Debug)]
pub(crate) struct Document {
    title: String,
    language: Language,
    /// What heads every page of a draft.
    draft_mark: Option<&'static str>,
    blocks: Vec<Block>,
}

#[derive(Debug)]
enum Block {
    Paragraph(Paragraph),
    Table(Table),
}

#[derive(Clone, Debug, Default)]
struct Paragraph {
    role: Role,
    runs: Vec<Run>,
    /// The names by which links lead here.
    anchors: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Role {
    Kicker,
    Title,
    Section,
    Heading,
    Opinion,
    #[default]
    Body,
    Note,
    Item,
    Code,
    Head,
    Cell,
    Small,
    Figure,
}

#[derive(Clone, Debug, Default)]
struct Run {
    text: String,
    style: Style,
}

/// What differs from the look of the paragraph.
#[derive(Clone, Debug, Default, PartialEq)]
struct Style {
    bold: bool,
    /// The address of a cell, beside its figure.
    is_tiny: bool,
    colour: Option<u32>,
    shade: Option<u32>,
    line: Option<Line>,
    link: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Line {
    Under,
    Through,
}

#[derive(Debug)]
struct Table {
    frame: Frame,
    /// Repeated on each page.
    head: Option<Row>,
    rows: Vec<Row>,
    /// For each column, whether it holds figures, which stand to the right.
    figures: Vec<bool>,
}

type Row = Vec<Cell>;
type Cell = Vec<Paragraph>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Frame {
    /// A hairline under each row.
    Ruled,
    /// A wash, and a bar down its side.
    Notice(Tone),
    /// A bar above it.
    Verdict(Tone),
}

impl Document {
    fn paragraphs(&self) -> Vec<&Paragraph> {
        let mut all = Vec::new();
        for block in &self.blocks {
            match block {
                Block::Paragraph(paragraph) => all.push(paragraph),
                Block::Table(table) => all.extend(table.all_rows().flatten().flatten()),
            }
        }
        all
    }

    /// The title, for the foot of a page.
    fn running_title(&self) -> String {
        const MOST_WIDTH: usize = 100;
        let mut width = 0;
        let fits = |c: &char| {
            width += unicode_width::UnicodeWidthChar::width(*c).unwrap_or(1);
            width <= MOST_WIDTH
        };
        self.title.chars().take_while(fits).collect()
    }

    fn language_tag(&self) -> &'static str {
        if self.language == Language::Zh { "zh-CN" } else { "en-GB" }
    }
}

impl Table {
    fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.head.iter().chain(&self.rows)
    }
}

impl Paragraph {
    fn plain(role: Role, text: impl Into<String>, style: Style) -> Self {
        Self { role, runs: vec![Run { text: text.into(), style }], anchors: Vec::new() }
    }

    fn text(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }
}
