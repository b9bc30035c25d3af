//! From one cell of a grid down to its definition and its rows.

use std::collections::HashMap;

use countersign_core::{Computation, Decimal, FileRef, Origin, Record, Value, numeral};
use countersign_pack::review::Format;
use serde::Serialize;
use utoipa::ToSchema;

use super::grid::operands;
use super::words::written;
use super::{Item, Screen, Source, Stretch};
use crate::Place;

const MOST_OPERANDS: usize = 200;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CellDetail {
    pub key: String,
    /// Its row and column.
    pub title: String,
    pub grid: Option<String>,
    /// The figure as it is filed, with the formula and sources of the exact one.
    pub item: Item,
    pub exact: Option<String>,
    pub definition: Option<String>,
    pub version: Option<String>,
    pub operands: Vec<Operand>,
    /// Those that read it, the doubtful ones first.
    pub checks: Vec<Item>,
    /// Whether its source rows can be listed.
    pub has_rows: bool,
}

/// Something that a cell's definition reads.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = grid::Operand)]
pub struct Operand {
    pub name: String,
    pub title: Option<String>,
    pub shown: Option<String>,
    /// Whether it is a cell, with `name` as its key.
    pub cell: bool,
    pub source: Option<Source>,
}

/// The rows that add up to a cell, the largest first, in the unit of their files.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SourceRows {
    pub total: usize,
    pub rows: Vec<SourceRow>,
    pub next: Option<usize>,
    pub unlisted: Unlisted,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SourceRow {
    pub key: String,
    pub amount: Option<String>,
    pub shown: String,
    /// False if the data does not settle whether it belongs.
    pub certain: bool,
    pub source: Option<Source>,
}

/// The smallest rows, past the skill's limit.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Unlisted {
    pub rows: usize,
    pub amount: String,
}

impl Screen<'_> {
    pub fn cell(&self, key: &str) -> Option<CellDetail> {
        let grids = self.declared_grids()?;
        let (cells, exact) = (self.cells(), self.exact_cells());
        let holds = |all: &Value, key: &str| all.as_record().is_some_and(|all| all.contains_key(key));
        let is_cell = |key: &str| holds(&cells, key) || holds(&exact, key);
        let figure = [&cells, &exact].into_iter().find(|all| holds(all, key))?.field(key);
        let unrounded = if holds(&exact, key) { exact.field(key) } else { figure.clone() };
        let computation = computation(&unrounded);

        let places = self.places();
        let (grid, title) = places.get(key).cloned().unzip();
        let mut draft = self.draft(&format!("{}.{key}", grids.cells), &figure, Some(Format::Amount), &[]);
        (draft.item.title, draft.value) = (title.unwrap_or_else(|| key.into()), unrounded.clone());
        draft.correct = None;
        let operand = |operand: &countersign_core::Operand| {
            let number = operand.value.as_deref().and_then(|text| text.parse::<Decimal>().ok());
            Operand {
                name: operand.path.clone(),
                title: places.get(&operand.path).map(|(_, title)| title.clone()),
                shown: number.map(|number| written(number, Format::Amount)).or_else(|| operand.value.clone()),
                cell: is_cell(&operand.path),
                source: operand.source.as_ref().map(|source| Source { place: source.into(), of: None }),
            }
        };
        Some(CellDetail {
            key: key.into(),
            title: draft.item.title.clone(),
            grid,
            item: self.finish(draft),
            exact: unrounded.to_text(),
            definition: computation.map(|it| it.by.clone()),
            version: computation.map(|it| it.version.clone()),
            operands: computation
                .into_iter()
                .flat_map(|it| &it.inputs)
                .take(MOST_OPERANDS)
                .map(operand)
                .collect(),
            checks: self.checks_reading(key),
            has_rows: self.has_rows(key),
        })
    }

    /// A sum names its largest rows among its operands.
    pub fn has_rows(&self, key: &str) -> bool {
        let figure = self.exact_cells().field(key);
        let mut sources =
            computation(&figure).into_iter().flat_map(|it| &it.inputs).flat_map(|it| &it.source);
        self.declared_grids().is_some_and(|grids| grids.rows.is_some())
            && sources.any(|it| Place::from(it).is_row())
    }

    fn exact_cells(&self) -> Value {
        let exact = self.declared_grids().and_then(|grids| grids.exact.as_ref());
        exact.map_or_else(|| self.cells(), |exact| exact.evaluate(&self.words.scope))
    }

    fn checks_reading(&self, key: &str) -> Vec<Item> {
        let all = self.checks.all.iter().enumerate();
        let reading = all.filter(|(_, (_, check))| operands(check.origin.as_ref()).any(|path| path == key));
        let mut drafts: Vec<_> =
            reading.filter_map(|(position, _)| self.check_draft(position, &[])).collect();
        drafts.sort_by_key(|draft| !draft.item.doubtful);
        self.finish_in("checks", drafts)
    }

    /// Each cell's grid, and its row and column in words.
    fn places(&self) -> HashMap<String, (String, String)> {
        let mut places = HashMap::new();
        for form in self.forms() {
            let columns: Vec<_> =
                form.field("columns").items().map(|it| self.caption(&it, "title")).collect();
            for row in form.field("rows").items() {
                for (position, key) in row.field("cells").items().enumerate() {
                    let parts =
                        [self.caption(&row, "title")].into_iter().chain(columns.get(position).cloned());
                    let title = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
                    places.extend(key.to_text().map(|key| (key, (self.caption(&form, "name"), title))));
                }
            }
        }
        places
    }
}

impl SourceRows {
    /// `listing` is what the skill gave when it was called with `arguments`.
    pub fn of(listing: &Value, arguments: &Record, stretch: Stretch) -> Self {
        let all = listing.field("rows");
        let (rows, next) = stretch.of(all.items());
        // Digits line up only if all have as many decimals.
        let decimals = rows.iter().filter_map(|row| Some(row.field("amount").as_number()?.scale())).max();
        let row = |row: &Value| SourceRow {
            key: row.field("key").to_text().unwrap_or_default(),
            amount: row.field("amount").to_text(),
            shown: row
                .field("amount")
                .as_number()
                .map(|it| numeral::format(it, decimals))
                .unwrap_or_default(),
            certain: row.field("is_certain").as_boolean() != Some(false),
            source: place_of(row, arguments).map(|place| Source { place, of: None }),
        };
        let text = |field| listing.field(field).to_text().unwrap_or_else(|| "0".into());
        let unlisted =
            Unlisted { rows: text("more_rows").parse().unwrap_or_default(), amount: text("more_amount") };
        Self {
            total: all.as_list().map_or(0, <[_]>::len),
            rows: rows.iter().map(row).collect(),
            next,
            unlisted,
        }
    }
}

/// A row names its file, or `FILE!SHEET`. A later argument's file replaces an earlier one of that name, and two
/// in one argument leave the place unknown.
fn place_of(row: &Value, arguments: &Record) -> Option<Place> {
    let (named, number) = (row.field("file").to_text()?, row.field("row").to_text()?);
    let sheet_in = |file: &FileRef| match named.strip_prefix(&file.name)? {
        "" => Some(String::new()),
        rest => Some(format!("{}!", rest.strip_prefix('!')?)),
    };
    let mut candidates = arguments.values().rev().map(|argument| {
        let files =
            argument.as_list().unwrap_or(std::slice::from_ref(argument)).iter().filter_map(Value::as_file);
        files.filter_map(|file| Some((file, sheet_in(file)?))).collect::<Vec<_>>()
    });
    let [(file, sheet)] = candidates.find(|found| !found.is_empty())?.try_into().ok()?;
    Some(Place {
        file: file.name.clone(),
        digest: file.digest.to_string(),
        page: None,
        area: None,
        cell: Some(format!("{sheet}{number}:{number}")),
        paragraph: None,
        line: None,
        quote: row.field("key").to_text().unwrap_or_default(),
        ocr: None,
    })
}

fn computation(value: &Value) -> Option<&Computation> {
    if let Origin::Computed(computation) = value.origin.as_deref()? { Some(computation) } else { None }
}
