//! The tables of a web page, which is what many banks export under the name of a workbook.

use countersign_core::located::Document;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::Book;
use crate::{Cause, Limit};

/// As browsers have it.
const MOST_SPAN: u32 = 1000;
const UNSHOWN: [&[u8]; 4] = [b"script", b"style", b"title", b"xml"];
const BLOCKS: [&[u8]; 10] = [b"br", b"p", b"div", b"li", b"caption", b"h1", b"h2", b"h3", b"h4", b"center"];

/// One sheet, as a spreadsheet would open it: the tables one below another, and the lines between them in rows of
/// their own. A table inside a cell starts a new row.
#[derive(Default)]
struct Sheet {
    book: Book,
    row: u32,
    column: u32,
    /// For each column, the first row that no cell from above reaches.
    free_from: Vec<u32>,
    /// How many columns and rows the open cell takes.
    open: Option<(u32, u32)>,
    text: String,
    merged: Vec<calamine::Dimensions>,
    open_tables: usize,
    has_table: bool,
}

pub(super) fn read(text: &str) -> Result<Document, Cause> {
    let (mut sheet, mut emitter, mut unshown) = (Sheet::default(), DefaultEmitter::default(), None);
    emitter.naively_switch_states(true);
    for (Ok(token), count) in Tokenizer::new_with_emitter(text, emitter).zip(1..) {
        Limit::Elements.check(count / 3)?;
        match token {
            Token::EndTag(tag) if unshown.is_some() => unshown = unshown.filter(|name| *name != tag.name),
            _ if unshown.is_some() => {}
            Token::StartTag(tag) if UNSHOWN.contains(&tag.name.as_slice()) => unshown = Some(tag.name),
            Token::StartTag(tag) => sheet.start(&tag)?,
            Token::EndTag(tag) => sheet.end(&tag.name)?,
            Token::String(words) => sheet.text += &String::from_utf8_lossy(&words).replace(['\n', '\t'], " "),
            _ => {}
        }
    }
    if !sheet.has_table {
        return Err(Cause::Unsupported("a web page or XML with no table in it".to_owned()));
    } else if sheet.open_tables > 0 {
        return Err(Cause::Truncated);
    }
    sheet.end_row()?;
    sheet.book.end_sheet(None, &sheet.merged)?;
    Ok(sheet.book.document)
}

impl Sheet {
    fn start(&mut self, tag: &StartTag<()>) -> Result<(), Cause> {
        let span = |name: &[u8]| {
            let number =
                tag.attributes.get(name).and_then(|it| str::from_utf8(it).ok()?.trim().parse::<u32>().ok());
            number.unwrap_or(1).clamp(1, MOST_SPAN)
        };
        match tag.name.as_slice() {
            b"td" | b"th" => {
                self.end_cell()?;
                while self.free_from.get(self.column as usize).is_some_and(|free| *free > self.row) {
                    self.column += 1;
                }
                self.open = Some((span(b"colspan"), span(b"rowspan")));
                Ok(())
            }
            b"table" => {
                (self.open_tables, self.has_table) = (self.open_tables + 1, true);
                Limit::Nesting.check(self.open_tables).and_then(|()| self.end_table())
            }
            b"tr" => self.end_row(),
            name => self.break_line(name),
        }
    }

    fn end(&mut self, name: &[u8]) -> Result<(), Cause> {
        match name {
            b"td" | b"th" => self.end_cell(),
            b"tr" => self.end_row(),
            b"table" => {
                self.open_tables = self.open_tables.saturating_sub(1);
                self.end_table()
            }
            _ => self.break_line(name),
        }
    }

    fn break_line(&mut self, name: &[u8]) -> Result<(), Cause> {
        match self.open {
            _ if !BLOCKS.contains(&name) => {}
            Some(_) => self.text.push('\n'),
            None if self.column == 0 => self.end_row()?,
            None => {}
        }
        Ok(())
    }

    /// Words outside any cell take one too.
    fn end_cell(&mut self) -> Result<(), Cause> {
        let text = std::mem::take(&mut self.text);
        let Some((columns, rows)) = self.open.take().or((!text.trim().is_empty()).then_some((1, 1))) else {
            return Ok(());
        };
        let (start, end) = (self.column, self.column + columns);
        Limit::Columns.check(end as usize)?;
        let words: Vec<_> = text.split([' ', '\u{a0}']).filter(|word| !word.is_empty()).collect();
        self.book.add_cell((self.row, start), &words.join(" "), false)?;
        if columns > 1 && !words.is_empty() {
            self.merged.push(calamine::Dimensions::new((self.row, start), (self.row, end - 1)));
        }
        if rows > 1 {
            self.free_from.resize(self.free_from.len().max(end as usize), 0);
            self.free_from.get_mut(start as usize..end as usize).unwrap_or_default().fill(self.row + rows);
        }
        self.column = end;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Cause> {
        self.end_cell()?;
        (self.row, self.column) = (self.row + u32::from(self.column > 0), 0);
        Ok(())
    }

    fn end_table(&mut self) -> Result<(), Cause> {
        self.free_from.clear();
        self.end_row()
    }
}
