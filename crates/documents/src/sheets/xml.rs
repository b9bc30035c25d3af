//! Workbooks in the one-file XML format of 2003, which reporting tools still write and call XLS.

use calamine::{Data, Dimensions};
use countersign_core::located::Document;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Book, value};
use crate::{Cause, Limit};

pub(super) const NAMESPACE: &str = "urn:schemas-microsoft-com:office:spreadsheet";

#[derive(Default)]
struct Sheets {
    book: Book,
    name: String,
    /// These count from 1, as the file does. The column is the last that is taken.
    row: u32,
    column: u32,
    /// How many more rows or columns the open row and cell stand for.
    more_rows: u32,
    more_columns: u32,
    merged: Vec<Dimensions>,
    /// The type and text of the open value.
    data: Option<(String, String)>,
    is_in_comment: bool,
}

pub(super) fn read(text: &str) -> Result<Document, Cause> {
    let (mut reader, mut sheets, mut depth) = (Reader::from_str(text), Sheets::default(), 0);
    reader.config_mut().expand_empty_elements = true;
    for count in 1.. {
        Limit::Elements.check(count / 3).and(Limit::Nesting.check(depth))?;
        let start = reader.buffer_position() as usize;
        let damaged = |detail: &dyn std::fmt::Display| Cause::Damaged(format!("byte {start}: {detail}"));
        let event = reader.read_event().map_err(|error| damaged(&error))?;
        let source = text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        match (event, &mut sheets.data) {
            (Event::Start(tag), _) => {
                depth += 1;
                sheets.start(&tag)?;
            }
            (Event::End(tag), _) => {
                depth = depth.saturating_sub(1);
                sheets.end(tag.local_name().into_inner())?;
            }
            (Event::Text(_) | Event::GeneralRef(_), Some((_, words))) => {
                *words += &unescape(source).map_err(|error| damaged(&error))?;
            }
            (Event::CData(data), Some((_, words))) => *words += &data,
            (Event::Eof, _) => break,
            _ => {}
        }
    }
    if depth > 0 { Err(Cause::Truncated) } else { Ok(sheets.book.document) }
}

impl Sheets {
    fn start(&mut self, tag: &BytesStart<'_>) -> Result<(), Cause> {
        let attribute = |name: &str| {
            let mut all = tag.attributes();
            let found = all
                .with_checks(false)
                .map_while(Result::ok)
                .find(|it| it.key.local_name().into_inner() == name);
            found?.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
        };
        let number = |name| attribute(name).and_then(|text| text.parse::<u32>().ok());
        let next = |last: u32, more: u32| {
            number("Index").unwrap_or(0).max(last.saturating_add(more).saturating_add(1))
        };
        match tag.local_name().into_inner() {
            "Worksheet" => {
                (self.name, self.row, self.more_rows) = (attribute("Name").unwrap_or_default(), 0, 0)
            }
            "Row" => {
                (self.row, self.more_rows) = (next(self.row, self.more_rows), number("Span").unwrap_or(0));
                (self.column, self.more_columns) = (0, 0);
            }
            "Cell" => {
                (self.column, self.more_columns) =
                    (next(self.column, self.more_columns), number("MergeAcross").unwrap_or(0));
            }
            "Comment" => self.is_in_comment = true,
            "Data" if !self.is_in_comment => {
                self.data = Some((attribute("Type").unwrap_or_default(), String::new()))
            }
            _ => {}
        }
        Limit::Rows
            .check(self.row as usize)
            .and(Limit::Columns.check(self.column.saturating_add(self.more_columns) as usize))
    }

    fn end(&mut self, name: &str) -> Result<(), Cause> {
        let start = (self.row.saturating_sub(1), self.column.saturating_sub(1));
        match name {
            "Worksheet" => return self.book.end_sheet(Some(&self.name), &std::mem::take(&mut self.merged)),
            "Comment" => self.is_in_comment = false,
            _ => {}
        }
        let Some((kind, text)) = self.data.take_if(|_| name == "Data") else { return Ok(()) };
        let data = match kind.as_str() {
            // Only a spreadsheet writes more decimals than it knows. A tool's digits are exact, however many.
            "Number" if text.contains('.') && text.len() > 17 => {
                text.parse().map_or(Data::String(text), Data::Float)
            }
            "DateTime" => Data::DateTimeIso(text.trim_end_matches(".000").into()),
            "Boolean" => Data::Bool(text == "1"),
            _ => Data::String(text),
        };
        self.merged.extend(
            (self.more_columns > 0).then(|| Dimensions::new(start, (start.0, start.1 + self.more_columns))),
        );
        self.book.add_cell(start, &value::text(data), false)
    }
}
