//! Finds where named cells stand in a CSV file or a workbook that someone has laid out as they please.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use countersign_core::located::{self, Document, Place, Span};
use countersign_core::numeral::{Notation, narrow};

use crate::cells;

/// How far to the left of the figures a row's code is looked for.
const MOST_LABEL_COLUMNS: u32 = 8;
/// How far down a sheet its column codes and its titles are looked for.
const MOST_HEADING_ROWS: usize = 30;

/// A file's sheets.
#[derive(Debug)]
pub struct Book(Vec<Page>);

#[derive(Debug)]
struct Page {
    name: Option<Arc<str>>,
    /// Texts by row and column.
    rows: BTreeMap<u32, BTreeMap<u32, String>>,
}

/// Each part counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub page: usize,
    pub row: u32,
    pub column: u32,
}

/// The cells to look for.
#[derive(Debug, Default)]
pub struct Sought<'a> {
    pub keys: HashSet<&'a str>,
    /// The key that each other name stands for, by the name's [`cells::heading_form`].
    pub names: HashMap<String, &'a str>,
    pub forms: Vec<Form>,
}

/// Cells in rows and columns that have codes.
#[derive(Debug)]
pub struct Form {
    pub name: String,
    pub columns: Vec<String>,
    /// By its code, each row's keys in the order of the columns.
    pub rows: HashMap<String, Vec<String>>,
}

impl From<Document> for Book {
    fn from(document: Document) -> Self {
        let page = |page: located::Page| {
            let mut rows = BTreeMap::<_, BTreeMap<_, _>>::new();
            for Span { text, place } in page.lines.into_iter().flat_map(|line| line.spans) {
                if let Place::Cell { row, column, .. } = place {
                    rows.entry(row).or_default().insert(column, text.trim().to_owned());
                }
            }
            Page { name: page.sheet, rows }
        };
        Self(document.pages.into_iter().map(page).collect())
    }
}

impl Book {
    pub fn sheet(&self, spot: Spot) -> Option<&Arc<str>> {
        self.0.get(spot.page)?.name.as_ref()
    }

    pub fn place(&self, spot: Spot) -> Place {
        Place::Cell { sheet: self.sheet(spot).cloned(), row: spot.row, column: spot.column }
    }

    /// None if the place is empty.
    pub fn text(&self, spot: Spot) -> Option<&str> {
        self.0.get(spot.page)?.rows.get(&spot.row)?.get(&spot.column).map(String::as_str)
    }

    /// The text under one of the headings in the very first row, given by its [`cells::heading_form`].
    pub fn first_under(&self, heading: &str) -> Option<&str> {
        let mut rows = self.0.first()?.rows.values();
        let (column, _) = rows.next()?.iter().find(|(_, text)| cells::heading_form(text) == heading)?;
        rows.next()?.get(column).map(String::as_str)
    }

    /// The notation that the figures in these places show.
    pub fn notation(&self, spots: &[Spot]) -> Option<Notation> {
        cells::notation(spots.iter().filter_map(|spot| self.text(*spot)))
    }

    /// A title above some of these places that states another unit than this power of ten.
    pub fn other_unit(&self, spots: &[Spot], power: i8) -> Option<&str> {
        self.0.iter().enumerate().find_map(|(index, page)| {
            let top = spots.iter().filter(|spot| spot.page == index).map(|spot| spot.row).min()?;
            let titles = page.rows.range(..top).take(MOST_HEADING_ROWS).flat_map(|(_, cells)| cells.values());
            let stated = titles.map(|text| (cells::Unit::of(text).powers, text.as_str()));
            let stated: Vec<_> = stated.filter(|(powers, _)| !powers.is_empty()).collect();
            let (_, first) = stated.first()?;
            stated.iter().all(|(powers, _)| !powers.contains(&power)).then_some(*first)
        })
    }

    /// Every place that each cell has.
    pub fn find<'s>(&self, sought: &Sought<'s>) -> HashMap<&'s str, Vec<Spot>> {
        let mut found = HashMap::<_, Vec<_>>::new();
        let is_only = sought.forms.len() == 1 && self.0.len() == 1;
        for (index, page) in self.0.iter().enumerate() {
            let named = page.named(index, sought);
            let taken: HashSet<u32> = named.iter().map(|(_, spot)| spot.row).collect();
            let form = sought.forms.iter().find(|form| is_only || page.is_named_after(form));
            let in_grid = form.map(|form| page.grid(index, form, &taken)).unwrap_or_default();
            let in_grid = in_grid.into_iter().filter_map(|(key, spot)| Some((*sought.keys.get(key)?, spot)));
            for (key, spot) in in_grid.chain(named) {
                found.entry(key).or_default().push(spot);
            }
        }
        found
    }
}

impl Page {
    /// A key or a name stands to the left of its figure. A key in curly brackets stands in its place.
    fn named<'s>(&self, page: usize, sought: &Sought<'s>) -> Vec<(&'s str, Spot)> {
        let texts = self
            .rows
            .iter()
            .flat_map(|(row, cells)| cells.iter().map(move |(column, text)| (*row, *column, text)));
        let named = texts.filter_map(|(row, column, text)| {
            let text: String = text.chars().map(narrow).collect();
            let inner = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).map(str::trim);
            let (key, column) = inner.map_or((text.as_str(), column + 1), |key| (key, column));
            let by_name = || sought.names.get(&cells::heading_form(key));
            Some((*sought.keys.get(key).or_else(by_name)?, Spot { page, row, column }))
        });
        named.collect()
    }

    fn is_named_after(&self, form: &Form) -> bool {
        self.name.as_deref().is_some_and(|name| code(name).eq_ignore_ascii_case(&form.name))
    }

    /// Column codes in one row, and row codes in a column before them. Of all such pairs, that which places most.
    fn grid<'f>(&self, page: usize, form: &'f Form, taken: &HashSet<u32>) -> Vec<(&'f str, Spot)> {
        let mut best = (0, Vec::new());
        for (top, cells) in self.rows.iter().take(MOST_HEADING_ROWS) {
            let heads = cells.iter().filter_map(|(column, text)| {
                Some((form.columns.iter().position(|it| *it == code(text))?, *column))
            });
            let heads: Vec<(usize, u32)> = heads.collect();
            let Some(&(_, first)) = heads.first() else { continue };
            // On a tie the later column wins, since serial numbers stand before the labels.
            for labels in first.saturating_sub(MOST_LABEL_COLUMNS)..first {
                let free = self.rows.range(top + 1..).filter(|(row, _)| !taken.contains(row));
                let rows: Vec<(&Vec<String>, u32)> = free
                    .filter_map(|(row, cells)| Some((form.rows.get(&code(cells.get(&labels)?))?, *row)))
                    .collect();
                let score = rows.len() * heads.len();
                if score >= best.0.max(1) {
                    let spots = rows.iter().flat_map(|&(keys, row)| {
                        heads.iter().filter_map(move |&(position, column)| {
                            Some((keys.get(position)?.as_str(), Spot { page, row, column }))
                        })
                    });
                    best = (score, spots.collect());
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
