//! Walks the paragraphs of a part, through tables, content controls and text boxes.

use countersign_core::prose::{GridCell, Part, Revision};

use super::Paragraph;
use super::numbering::Numbering;
use super::runs::{Draft, Setting, Tracking};
use super::styles::{Backdrop, Format, Styles};
use super::xml::Element;
use crate::{Cause, Limit};

/// Word allows 63.
const MOST_COLUMNS: u32 = 256;

/// A paragraph and all that is known of it.
#[derive(Debug)]
pub(super) struct Found {
    pub source: Paragraph,
    pub label: Option<String>,
    pub heading: Option<u8>,
    pub part: Part,
    /// With how many columns the cell spans.
    pub cell: Option<(GridCell, u32)>,
    pub revisions: Vec<Revision>,
    pub hidden: Vec<String>,
    pub comments: Vec<String>,
}

/// Where in the document the walk is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position<'e> {
    pub part: Part,
    pub part_index: usize,
    pub backdrop: Backdrop,
    pub cell: Option<(GridCell, u32)>,
    pub tracking: Tracking<'e>,
}

impl Position<'_> {
    pub(super) fn at_start(part: Part, part_index: usize, backdrop: Backdrop) -> Self {
        Self { part, part_index, backdrop, cell: None, tracking: Tracking::default() }
    }
}

#[derive(Debug)]
pub(super) struct Walker<'s> {
    pub found: Vec<Found>,
    styles: &'s Styles,
    numbering: Numbering,
    paragraphs: u32,
    tables: u32,
}

impl<'s> Walker<'s> {
    pub(super) fn new(styles: &'s Styles, numbering: Numbering) -> Self {
        Self { found: Vec::new(), styles, numbering, paragraphs: 0, tables: 0 }
    }

    pub(super) fn walk<'e>(&mut self, parent: &'e Element<'e>, position: Position<'e>) -> Result<(), Cause>
    where
        's: 'e,
    {
        let mut blocks = Vec::new();
        unwrap(parent, &["p", "tbl", "altChunk", "commentRangeStart"], position.tracking, &mut blocks);
        let mut blocks = blocks.into_iter().peekable();
        let (mut draft, mut first) = (Draft::default(), None);
        while let Some((block, tracking)) = blocks.next() {
            let position = Position { tracking, ..position };
            match block.name {
                "p" => {
                    self.paragraphs += 1;
                    Limit::Paragraphs.check(self.paragraphs as usize)?;
                    let number = *first.get_or_insert(self.paragraphs);
                    draft.read(block, self.setting(block, position));
                    let deleted = tracking.with_properties(mark_of(block)).deleted;
                    let has_next = blocks.peek().is_some_and(|(next, _)| next.name == "p");
                    // Once the deletion of its mark is accepted, what is left of it runs on into the next.
                    if let Some(mark) = deleted.filter(|_| has_next && !draft.text.is_empty()) {
                        draft.revise(mark, "\n", 0);
                    } else {
                        first = None;
                        self.finish(std::mem::take(&mut draft), block, number, position)?;
                    }
                }
                "tbl" => self.table(block, position)?,
                "commentRangeStart" => draft.comments.extend(block.parsed("id")),
                _ => {
                    let what =
                        "a Word document with text that Word has yet to import (open it and save it again)";
                    return Err(Cause::Unsupported(what.to_owned()));
                }
            }
        }
        Ok(())
    }

    fn setting<'e>(&self, paragraph: &'e Element<'e>, position: Position<'e>) -> Setting<'e>
    where
        's: 'e,
    {
        let properties = paragraph.child("pPr");
        let style = self.styles.format(self.styles.of_paragraph(properties).as_deref());
        let mut tabs = properties.and_then(|it| it.child("tabs")).into_iter().flat_map(|it| &it.children);
        Setting {
            styles: self.styles,
            format: Format::of(properties).over(style),
            backdrop: position.backdrop,
            tracking: position.tracking,
            has_ruled_tabs: tabs.any(|tab| tab.attribute("leader").as_deref() == Some("underscore")),
            is_running: matches!(position.part, Part::Header | Part::Footer),
        }
    }

    fn finish<'e>(
        &mut self,
        mut draft: Draft<'e>,
        paragraph: &'e Element<'e>,
        number: u32,
        position: Position<'e>,
    ) -> Result<(), Cause>
    where
        's: 'e,
    {
        draft.draw_blanks();
        let (properties, mark) = (paragraph.child("pPr"), mark_of(paragraph));
        let format = self.setting(paragraph, position).format;
        let is_unmarked = position.tracking.with_properties(mark).deleted.is_some()
            || self.styles.run_format(mark, format).is_vanished == Some(true);
        let label = if is_unmarked && draft.text.is_empty() { None } else { self.label(properties, format) };
        let source = Paragraph {
            number,
            part: position.part_index,
            element: paragraph.span.clone(),
            properties: properties.map(|it| it.span.clone()),
            text: draft.text,
            runs: draft.runs,
        };
        self.found.push(Found {
            source,
            label,
            heading: format.outline_level.filter(|level| *level < 9).map(|level| level + 1),
            part: position.part,
            cell: position.cell,
            revisions: draft.revisions,
            hidden: draft.hidden,
            comments: draft.comments,
        });
        draft.boxes.into_iter().try_for_each(|(content, tracking)| {
            self.walk(content, Position { backdrop: Backdrop::Unknown, tracking, ..position })
        })
    }

    fn label(&mut self, properties: Option<&Element<'_>>, format: Format) -> Option<String> {
        let list = format.list.filter(|list| *list != 0)?;
        let style = self.styles.of_paragraph(properties);
        let tied = || self.numbering.level_for(list, &self.styles.ancestors(style.as_deref()));
        let level = Format::of(properties).level.or_else(tied).or(format.level);
        self.numbering.next(list, level.unwrap_or(0))
    }

    fn table<'e>(&mut self, element: &'e Element<'e>, position: Position<'e>) -> Result<(), Cause>
    where
        's: 'e,
    {
        let table = self.tables;
        self.tables += 1;
        let properties = element.child("tblPr");
        let style = properties.and_then(|it| it.value::<String>("tblStyle"));
        let styled = self.styles.shades_table(style.as_deref()).then_some(Backdrop::Unknown);
        let backdrop = properties.and_then(Backdrop::of).or(styled).unwrap_or(position.backdrop);
        let mut rows = Vec::new();
        unwrap(element, &["tr"], position.tracking, &mut rows);
        for ((element, tracking), row) in rows.into_iter().zip(0..) {
            let properties = element.child("trPr");
            let mut column = properties.and_then(|it| it.value("gridBefore")).unwrap_or(0).min(MOST_COLUMNS);
            let mut cells = Vec::new();
            unwrap(element, &["tc"], tracking.with_properties(properties), &mut cells);
            for (element, tracking) in cells {
                let properties = element.child("tcPr");
                let span = properties.and_then(|it| it.value("gridSpan")).unwrap_or(1).clamp(1, MOST_COLUMNS);
                let inside = Position {
                    cell: Some((GridCell { table, row, column }, span)),
                    backdrop: properties.and_then(Backdrop::of).unwrap_or(backdrop),
                    tracking: tracking.with_properties(properties),
                    ..position
                };
                self.walk(element, inside)?;
                column = (column + span).min(MOST_COLUMNS);
            }
        }
        Ok(())
    }
}

/// The properties of a paragraph's mark.
fn mark_of<'e>(paragraph: &'e Element<'e>) -> Option<&'e Element<'e>> {
    paragraph.child("pPr")?.child("rPr")
}

/// Gathers the children with these names, out of any content controls and tracked changes around them.
fn unwrap<'e>(
    parent: &'e Element<'e>,
    names: &[&str],
    tracking: Tracking<'e>,
    found: &mut Vec<(&'e Element<'e>, Tracking<'e>)>,
) {
    for child in parent.shown() {
        if names.contains(&child.name) {
            found.push((child, tracking));
        } else {
            unwrap(child, names, tracking.with(child), found);
        }
    }
}
