//! Reads a return's cells in a CSV file or a workbook: a template, a filed copy or someone's own figures.

use countersign_core::numeral::Notation;
use countersign_core::{Date, Fault, FileRef, Language, Origin, Source, Value};
use countersign_documents::book::{self, Form, Sought, Spot};
use countersign_documents::{Reader, cells};
use countersign_tools::Files;
use indexmap::IndexMap;

use super::definitions::{PERIOD, Unit};
use super::figures::unsettled;
use super::plan::{Plan, Sheet, key};
use super::refused;

pub(super) struct Book {
    file: FileRef,
    sheets: book::Book,
}

impl Book {
    pub(super) fn read(file: &FileRef, files: &dyn Files, reader: &Reader) -> Result<Self, Fault> {
        let document = reader.read(&file.name, &files.read(file)?).map_err(refused)?;
        Ok(Self { file: file.clone(), sheets: document.into() })
    }

    /// As a report's template names a place.
    pub(super) fn address(&self, spot @ Spot { row, column, .. }: Spot) -> Value {
        let sheet = self.sheets.sheet(spot).map_or("", |name| name);
        Value::record([("sheet", sheet.into()), ("row", (row + 1).into()), ("column", (column + 1).into())])
    }

    /// A blank or a word is not zero.
    fn number(&self, spot: Spot, notation: Notation, unit: &Unit) -> Value {
        let (text, name, place) = (self.sheets.text(spot), &self.file.name, self.sheets.place(spot));
        let amount = cells::amount(text.unwrap_or_default(), Some(notation)).ok();
        let value = amount.and_then(|amount| unit.taken(amount)).map_or_else(
            || unsettled(say!("{name}, cell {place}, holds no number", "{name} 的单元格 {place} 不是数字")),
            Value::from,
        );
        Value { origin: text.map(|text| Origin::Read(Source::new(&self.file, &place, text)).into()), ..value }
    }

    /// The date under a heading `period`, which our own CSV has.
    pub(super) fn period(&self) -> Option<Date> {
        cells::date(self.sheets.first_under(PERIOD)?, None).ok()
    }

    /// The figures that it holds for the plan's cells. It is refused if it holds none.
    pub(super) fn figures(&self, plan: &Plan) -> Result<IndexMap<String, Value>, Fault> {
        let (spots, unit) = (self.spots(plan)?, &plan.definitions.unit);
        let places: Vec<Spot> = spots.values().copied().collect();
        // A title's unit is not applied, since counts and ratios stand among the amounts.
        if let Some(title) = self.sheets.other_unit(&places, unit.magnitude()) {
            let (name, text, unit) = (&self.file.name, cells::excerpt(title), unit.name.get(Language::En));
            return Err(refused(format!(
                "{name} says `{text}`, but its figures must be in the return's unit, {unit}"
            )));
        }
        let notation = self.sheets.notation(&places).unwrap_or_default();
        Ok(spots.into_iter().map(|(key, spot)| (key, self.number(spot, notation, unit))).collect())
    }

    /// The place of each cell that has exactly one, in the plan's order.
    pub(super) fn spots(&self, plan: &Plan) -> Result<IndexMap<String, Spot>, Fault> {
        let found = self.sheets.find(&Sought {
            keys: plan.cells.keys().map(String::as_str).collect(),
            forms: plan.sheets.values().map(form).collect(),
            ..Sought::default()
        });
        let only = |key: &String| match found.get(key.as_str())?.as_slice() {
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

fn form(Sheet { name, columns, rows }: &Sheet) -> Form {
    let keys = |row: &str| columns.iter().map(|column| key(name, row, Some(column))).collect();
    Form {
        name: (*name).into(),
        columns: columns.iter().map(|column| (*column).into()).collect(),
        rows: rows.iter().map(|row| ((*row).into(), keys(row))).collect(),
    }
}
