//! Finds where a return's cells stand in a CSV file or a workbook: a template, a filed copy or someone's own figures.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use countersign_core::located::{self, Place, Span};
use countersign_core::numeral::{Notation, narrow};
use countersign_core::{Date, Fault, FileRef, Language, Origin, Source, Value};
use countersign_documents::{Reader, cells};
use countersign_tools::Files;
use indexmap::IndexMap;

use super::definitions::{PERIOD, Unit};
use super::figures::unsettled;
use super::plan::{Plan, Sheet, key};
use super::refused;

/// How far to the left of the figures a row's code is looked for.
const MOST_LABEL_COLUMNS: u32 = 8;
/// How far down a sheet its column codes are looked for.
const MOST_HEADING_ROWS: usize = 30;

/// A file's sheets.
pub(super) struct Book {
    file: FileRef,
    pages: Vec<Page>,
}

struct Page {
    name: Option<Arc<str>>,
    /// Texts by row and column, counting from 0.
    rows: BTreeMap<u32, BTreeMap<u32, String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub page: usize,
    pub row: u32,
    pub column: u32,
}

impl Book {
    pub(super) fn read(file: &FileRef, files: &dyn Files, reader: &Reader) -> Result<Self, Fault> {
        let document = reader.read(&file.name, &files.read(file)?).map_err(refused)?;
        let page = |page: located::Page| {
            let mut rows = BTreeMap::<_, BTreeMap<_, _>>::new();
            for Span { text, place } in page.lines.into_iter().flat_map(|line| line.spans) {
                if let Place::Cell { row, column, .. } = place {
                    rows.entry(row).or_default().insert(column, text.trim().to_owned());
                }
            }
            Page { name: page.sheet, rows }
        };
        Ok(Self { file: file.clone(), pages: document.pages.into_iter().map(page).collect() })
    }

    fn place(&self, Spot { page, row, column }: Spot) -> Place {
        Place::Cell { sheet: self.pages.get(page).and_then(|page| page.name.clone()), row, column }
    }

    /// As a report's template names a place.
    pub(super) fn address(&self, Spot { page, row, column }: Spot) -> Value {
        let sheet = self.pages.get(page).and_then(|page| page.name.as_deref()).unwrap_or_default();
        Value::record([("sheet", sheet.into()), ("row", (row + 1).into()), ("column", (column + 1).into())])
    }

    /// The text there, with its origin. None if the place is empty.
    fn text(&self, spot: Spot) -> Option<Value> {
        let text = self.pages.get(spot.page)?.rows.get(&spot.row)?.get(&spot.column)?;
        let source = Source::new(&self.file, &self.place(spot), text);
        Some(Value::from(text.as_str()).with_origin(Origin::Read(source)))
    }

    /// A blank or a word is not zero.
    fn number(&self, spot: Spot, notation: Notation, unit: &Unit) -> Value {
        let (text, name, place) = (self.text(spot), &self.file.name, self.place(spot));
        let digits = text.as_ref().and_then(Value::as_text).unwrap_or_default();
        let value =
            cells::amount(digits, Some(notation)).ok().and_then(|amount| unit.taken(amount)).map_or_else(
                || {
                    unsettled(say!(
                        "{name}, cell {place}, holds no number",
                        "{name} 的单元格 {place} 不是数字"
                    ))
                },
                Value::from,
            );
        Value { origin: text.and_then(|text| text.origin), ..value }
    }

    /// The date under a heading `period`, which our own CSV has.
    pub(super) fn period(&self) -> Option<Date> {
        let mut rows = self.pages.first()?.rows.values();
        let (column, _) = rows.next()?.iter().find(|(_, heading)| cells::heading_form(heading) == PERIOD)?;
        cells::date(rows.next()?.get(column)?, None).ok()
    }

    /// The figures that it holds for the plan's cells. It is refused if it holds none.
    pub(super) fn figures(&self, plan: &Plan) -> Result<IndexMap<String, Value>, Fault> {
        let (spots, unit) = (self.spots(plan)?, &plan.definitions.unit);
        self.check_unit(&spots, unit)?;
        let texts =
            spots.values().filter_map(|it| self.pages.get(it.page)?.rows.get(&it.row)?.get(&it.column));
        let notation = cells::notation(texts.map(String::as_str)).unwrap_or_default();
        Ok(spots.into_iter().map(|(key, spot)| (key, self.number(spot, notation, unit))).collect())
    }

    /// A title's unit is not applied, since counts and ratios stand among the amounts.
    fn check_unit(&self, spots: &IndexMap<String, Spot>, unit: &Unit) -> Result<(), Fault> {
        for (index, page) in self.pages.iter().enumerate() {
            let top =
                spots.values().filter(|spot| spot.page == index).map(|spot| spot.row).min().unwrap_or(0);
            let titles = page.rows.range(..top).take(MOST_HEADING_ROWS).flat_map(|(_, cells)| cells.values());
            let stated: Vec<_> = titles
                .map(|text| (cells::Unit::of(text).powers, text))
                .filter(|it| !it.0.is_empty())
                .collect();
            if let Some((_, text)) = stated.first()
                && stated.iter().all(|(powers, _)| !powers.contains(&unit.magnitude()))
            {
                let (name, text, unit) = (&self.file.name, cells::excerpt(text), unit.name.get(Language::En));
                return Err(refused(format!(
                    "{name} says `{text}`, but its figures must be in the return's unit, {unit}"
                )));
            }
        }
        Ok(())
    }

    /// The place of each cell that has exactly one, in the plan's order.
    pub(super) fn spots(&self, plan: &Plan) -> Result<IndexMap<String, Spot>, Fault> {
        let mut found = HashMap::<String, Vec<Spot>>::new();
        for (index, page) in self.pages.iter().enumerate() {
            let named = page.named(index, plan);
            let sheet = plan
                .sheets
                .values()
                .find(|sheet| page.is_for(sheet, plan.sheets.len() == 1 && self.pages.len() == 1));
            let is_free = |row: u32| named.iter().all(|(_, spot)| spot.row != row);
            let in_grid = sheet.map(|sheet| page.grid(index, sheet, is_free)).unwrap_or_default();
            for (key, spot) in in_grid.into_iter().chain(named) {
                found.entry(key).or_default().push(spot);
            }
        }
        let only = |key: &String| match found.get(key)?.as_slice() {
            [only] => Some((key.clone(), *only)),
            _ => None,
        };
        let spots: IndexMap<_, _> = plan.cells.keys().filter_map(only).collect();
        let example = plan.cells.keys().next().map_or("", String::as_str);
        if spots.is_empty() {
            let name = &self.file.name;
            return Err(refused(format!(
                "{name} has a place for none of the return's cells: name each sheet after its form, with the codes of \
                 its rows and columns, or write keys such as {example} to the left of the figures"
            )));
        }
        Ok(spots)
    }
}

impl Page {
    /// A key stands to the left of its figure. One in curly brackets stands in its place.
    fn named(&self, page: usize, plan: &Plan) -> Vec<(String, Spot)> {
        let cells = self
            .rows
            .iter()
            .flat_map(|(row, cells)| cells.iter().map(move |(column, text)| (*row, *column, text)));
        let named = cells.filter_map(|(row, column, text)| {
            let text: String = text.chars().map(narrow).collect();
            let inner = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).map(str::trim);
            let (key, column) = inner.map_or((text.as_str(), column + 1), |key| (key, column));
            plan.cells.contains_key(key).then(|| (key.to_owned(), Spot { page, row, column }))
        });
        named.collect()
    }

    fn is_for(&self, sheet: &Sheet, is_only: bool) -> bool {
        is_only || self.name.as_deref().is_some_and(|name| code(name).eq_ignore_ascii_case(sheet.name))
    }

    /// Column codes in one row, and row codes in a column before them. Of all such pairs, that which places most.
    fn grid(&self, page: usize, sheet: &Sheet, is_free: impl Fn(u32) -> bool) -> Vec<(String, Spot)> {
        let mut best = (0, Vec::new());
        for (top, cells) in self.rows.iter().take(MOST_HEADING_ROWS) {
            let heads = cells.iter().filter_map(|(column, text)| {
                Some((*sheet.columns.iter().find(|it| **it == code(text))?, *column))
            });
            let heads: Vec<(&str, u32)> = heads.collect();
            let Some(&(_, first)) = heads.first() else { continue };
            // On a tie the later column wins, since serial numbers stand before the labels.
            for labels in first.saturating_sub(MOST_LABEL_COLUMNS)..first {
                let rows = self.rows.range(top + 1..).filter(|(row, _)| is_free(**row)).filter_map(
                    |(row, cells)| {
                        let label = code(cells.get(&labels)?);
                        Some((*sheet.rows.iter().find(|it| **it == label)?, *row))
                    },
                );
                let rows: Vec<(&str, u32)> = rows.collect();
                let score = rows.len() * heads.len();
                if score >= best.0.max(1) {
                    let spot = |&(code, row): &(&str, u32), &(head, column): &(&str, u32)| {
                        (key(sheet.name, code, Some(head)), Spot { page, row, column })
                    };
                    best = (
                        score,
                        rows.iter().flat_map(|row| heads.iter().map(move |head| spot(row, head))).collect(),
                    );
                }
            }
        }
        best.1
    }
}

/// The code that a label starts with: `2.21.1` of `2.21.1信用卡`, and `1` of `1. Cash`.
fn code(label: &str) -> String {
    let plain = label.trim_start().chars().map(narrow);
    let code: String = plain.take_while(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_')).collect();
    code.trim_end_matches('.').into()
}
