//! Showing a file as packs see it.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use countersign::Setup;
use countersign::located::{Document, Page, Place, Row, Span, Table, Unread};
use serde_json::{Value as Json, json};

use crate::Exit;
use crate::output::{Output, name_of, table};

pub(super) fn read(
    setup: &Setup,
    file: &Path,
    pages: Option<RangeInclusive<u32>>,
    output: Output,
) -> Result<Exit> {
    let mut document = setup.read(file, pages.clone())?;
    if let Some(pages) = pages {
        document.pages.retain(|page| pages.contains(&page.number));
        document.tables.iter_mut().for_each(|table| table.rows.retain(|row| pages.contains(&row.page)));
        document.tables.retain(|table| !table.rows.is_empty());
    }
    if document.pages.iter().any(|page| page.unread.is_some_and(|cause| cause != Unread::Illegible)) {
        output.message(
            "Scanned and garbled pages are read only with the OCR models: run `countersign ocr fetch`.",
        );
    }
    output.result(&Shown { file, document: &document }, |_| as_text(&document))?;
    Ok(Exit::Done)
}

#[derive(serde::Serialize)]
struct Shown<'d> {
    file: &'d Path,
    #[serde(flatten, serialize_with = "as_json")]
    document: &'d Document,
}

/// Written a page and a table at a time, so that a large workbook is not held twice over as a JSON tree.
fn as_json<S: serde::Serializer>(document: &&Document, serializer: S) -> Result<S::Ok, S::Error> {
    use serde::ser::SerializeMap;
    let mut map = serializer.serialize_map(Some(2))?;
    map.serialize_entry("pages", &Each(&document.pages, page_json))?;
    map.serialize_entry("tables", &Each(&document.tables, table_json))?;
    map.end()
}

struct Each<'d, T>(&'d [T], fn(&T) -> Json);

impl<T> serde::Serialize for Each<'_, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(self.1))
    }
}

fn page_json(page: &Page) -> Json {
    let lines: Vec<String> = page.lines.iter().map(|line| line.text()).collect();
    let hidden: Json = page.hidden.iter().map(|Span { text, place }| located(text, place)).collect();
    json!({"page": page.number, "sheet": page.sheet, "text": lines.join("\n"), "hidden": hidden, "unread": page.unread, "ocr": page.ocr()})
}

fn table_json(table: &Table) -> Json {
    let row = |row: &Row| -> Json {
        let mut cells = vec![Json::Null; table.columns];
        for cell in &row.cells {
            cells
                .get_mut(cell.columns.start)
                .into_iter()
                .for_each(|at| *at = located(&cell.text, &cell.place));
        }
        cells.into()
    };
    json!({"pages": pages_of(table), "columns": table.columns, "rows": table.rows.iter().map(row).collect::<Json>()})
}

fn located(text: &str, place: &Place) -> Json {
    match place {
        Place::Page { page, area, .. } => json!({"text": text, "page": page, "box": area.in_whole_points()}),
        Place::Cell { .. } => json!({"text": text, "cell": place.to_string()}),
        Place::Paragraph(paragraph) => json!({"text": text, "paragraph": paragraph}),
        Place::Line(line) => json!({"text": text, "line": line}),
    }
}

fn pages_of(table: &Table) -> Vec<u32> {
    let mut pages: Vec<u32> = table.rows.iter().map(|row| row.page).collect();
    pages.dedup();
    pages
}

/// Each page's text, then the tables that begin on it.
fn as_text(document: &Document) -> String {
    let mut text = String::new();
    let mut tables = document.tables.iter().peekable();
    for page in &document.pages {
        let title = page
            .sheet
            .as_ref()
            .map_or_else(|| format!("Page {}", page.number), |name| format!("Sheet {name}"));
        text += &format!("=== {title}\n");
        text.extend(page.unread.map(|cause| format!("[unread: {}]\n", name_of(&cause))));
        text.extend(page.ocr().map(|model| format!("[read by OCR: {model}]\n")));
        text.extend(page.lines.iter().map(|line| line.text() + "\n"));
        text.extend(page.hidden.iter().map(|span| format!("[hidden: {}]\n", span.text)));
        while let Some(next) =
            tables.next_if(|table| table.rows.first().is_none_or(|row| row.page <= page.number))
        {
            let pages: Vec<String> = pages_of(next).iter().map(u32::to_string).collect();
            text += &format!("\n--- Table on page {}\n{}", pages.join(", "), grid(next));
        }
        text.push('\n');
    }
    text
}

fn grid(source: &Table) -> String {
    let rows = source.rows.iter().map(|row| {
        let mut cells = vec!["|".to_owned(); source.columns];
        for cell in &row.cells {
            cells.get_mut(cell.columns.start).into_iter().for_each(|at| *at = format!("| {}", cell.text));
        }
        cells
    });
    table(rows, "")
}
