//! Holds a candidate's figures against those in a workbook, cell by cell.

use std::collections::HashMap;

use countersign_core::name::canonical;
use countersign_core::numeral::{Notation, Rounding};
use countersign_core::{Data, Decimal, Language, Record, UnknownKind, Value};
use countersign_documents::book::{Book, Form, Sought, Spot};
use countersign_documents::cells::{self, excerpt};
use countersign_pack::{Decimals, Workbook};
use countersign_rules::Expr;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::rehearsal::leaves;

/// What people and spreadsheets write where there is no figure, in the form of a heading.
const NO_FIGURE: [&str; 7] = ["na", "div0", "undefined", "无定义", "不适用", "无意义", "无"];
/// What may follow a unit in its name, besides a currency's code.
const CURRENCY_WORDS: [&str; 3] = ["us dollars", "dollars", "pounds"];

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = shadow::Cell)]
pub struct Cell {
    pub key: String,
    pub result: CellResult,
    pub candidate: Option<String>,
    /// As it is written.
    pub workbook: Option<String>,
    /// The candidate's figure less the workbook's, both as they were compared.
    #[schema(value_type = Option<String>)]
    pub difference: Option<Decimal>,
    /// Where the workbook has it.
    pub places: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CellResult {
    Agrees,
    Differs,
    /// Neither side has a figure. It is not counted.
    Void,
    /// The workbook has a place for it, with nothing there.
    Blank,
    /// The workbook has no place for it.
    Absent,
    /// The workbook has several.
    Ambiguous,
    Unreadable,
    /// The candidate could not establish it.
    Unsettled,
}

/// One side of a comparison: the candidate's figures, and how a workbook is read beside them.
pub(super) struct Figures<'p> {
    pub cells: Record,
    names: HashMap<String, &'p str>,
    forms: Value,
    /// The names of the amounts' unit, in any of the languages. With none they are in ones.
    units: Vec<String>,
    rounding: Rounding,
    decimals: Decimals,
    blank_is_zero: bool,
}

impl<'p> Figures<'p> {
    pub(super) fn of(terms: &'p Workbook, outputs: &Record) -> Self {
        let value = |expression: &Option<Expr>| expression.as_ref().map(|it| it.evaluate(outputs));
        let texts = |it: Value| {
            let translations = Language::ALL.map(|language| it.field(language.code()).to_text());
            translations.into_iter().chain([it.to_text()]).flatten().collect::<Vec<_>>()
        };
        let names = terms.names.iter().flat_map(|(key, names)| names.iter().map(move |name| (name, key)));
        let cells = Some(terms.cells.evaluate(outputs)).filter(|cells| cells.as_record().is_some());
        Self {
            cells: cells.iter().flat_map(leaves).collect(),
            names: names.map(|(name, key)| (cells::heading_form(name), key.as_str())).collect(),
            forms: value(&terms.forms).unwrap_or_else(|| Value::list([])),
            units: value(&terms.unit).map(texts).unwrap_or_default(),
            rounding: value(&terms.rounding)
                .and_then(|it| Rounding::from_code(it.as_text()?))
                .unwrap_or_default(),
            decimals: terms.decimals,
            blank_is_zero: terms.blank_is_zero,
        }
    }

    /// A candidate that drops a cell, points it elsewhere or allows more slack is still held to the live version's
    /// terms. `ours` are the candidate's outputs, and `theirs` the live version's.
    pub(super) fn held_to(mut self, terms: &'p Workbook, ours: &Record, theirs: &Record) -> Self {
        let (live, by_live_terms) = (Self::of(terms, theirs), Self::of(terms, ours).cells);
        self.cells.extend(by_live_terms.into_iter().filter(|(_, cell)| cell.as_unknown().is_none()));
        for (key, live_cell) in &live.cells {
            let cell = self.cells.entry(key.clone()).or_insert_with(|| Value::missing(key));
            // With `decimals: own`, a figure that is written with fewer would be compared in fewer.
            if let Some((mut figure, live_figure)) = cell.as_number().zip(live_cell.as_number())
                && live.decimals == Decimals::Own
            {
                figure.rescale(figure.scale().max(live_figure.scale()));
                *cell = figure.into();
            }
        }
        self.names.extend(live.names);
        let forms = Value::list(self.forms.items().chain(live.forms.items()));
        Self { forms, decimals: live.decimals, blank_is_zero: live.blank_is_zero, ..self }
    }

    /// Every cell. The error says why the file is no workbook of these figures.
    pub(super) fn against(&self, book: &Book) -> Result<Vec<Cell>, String> {
        let keys = self.cells.keys().map(String::as_str).collect();
        let found = book.find(&Sought { keys, names: self.names.clone(), forms: self.forms() });
        if found.is_empty() {
            let example = self.cells.keys().next().map_or("", String::as_str);
            return Err(format!(
                "it has a place for none of the pack's cells: write keys such as `{example}` to the left of the figures"
            ));
        }
        let spots: Vec<Spot> = found.values().flatten().copied().collect();
        let (unit, power) = self.unit()?;
        // A title's unit is not applied, since counts and ratios stand among the amounts.
        if let Some(title) = book.other_unit(&spots, power) {
            return Err(format!("it says `{}`, but its figures must be in {unit}", excerpt(title)));
        }
        let notation = book.notation(&spots).unwrap_or_default();
        let cell = |(key, ours): (&String, &Value)| {
            let spots = found.get(key.as_str()).map_or(&[][..], Vec::as_slice);
            let written = if let [only] = spots { book.text(*only).map(cells::bare) } else { None };
            let (result, difference) =
                self.judge(ours, spots.len(), written.unwrap_or_default(), notation, power);
            Cell {
                key: key.clone(),
                result,
                candidate: ours.to_text(),
                workbook: written.map(excerpt),
                difference,
                places: spots.iter().map(|spot| book.place(*spot).to_string()).collect(),
            }
        };
        Ok(self.cells.iter().map(cell).collect())
    }

    /// Its name and its power of ten. A name that is read only in part, as `ten thousands` is, gives a wrong one.
    fn unit(&self) -> Result<(&str, i8), String> {
        let Some(first) = self.units.first() else { return Ok(("whole currency units", 0)) };
        let read = self.units.iter().find_map(|name| {
            let bare = CURRENCY_WORDS.iter().fold(name.to_lowercase(), |rest, word| rest.replace(word, ""));
            let unit = cells::Unit::of(&bare);
            unit.is_alone().then(|| (name.as_str(), unit.powers.last().copied().unwrap_or(0)))
        });
        read.ok_or_else(|| {
            format!("it cannot be compared in `{first}`: name the pack's `workbook.unit` as in `万元` or `thousands`")
        })
    }

    /// A form that both versions have is one form, with the rows of both.
    fn forms(&self) -> Vec<Form> {
        let texts = |list: Value| list.items().map(|it| it.to_text().unwrap_or_default()).collect();
        let code = |part: Value| part.field("code").to_text().unwrap_or_default();
        let mut forms: Vec<Form> = Vec::new();
        for form in self.forms.items() {
            let name = form.field("name").to_text().unwrap_or_default();
            let columns: Vec<String> = form.field("columns").items().map(code).collect();
            let rows = form.field("rows");
            let rows = rows.items().map(|row| (code(row.clone()), texts(row.field("cells"))));
            match forms.iter_mut().find(|known| known.name == name) {
                None => forms.push(Form { name, columns, rows: rows.collect() }),
                Some(known) => rows.for_each(|(code, keys)| add_row(known, &columns, code, keys)),
            }
        }
        forms
    }

    fn judge(
        &self,
        ours: &Value,
        places: usize,
        written: &str,
        notation: Notation,
        power: i8,
    ) -> (CellResult, Option<Decimal>) {
        let is_blank = written.is_empty() || cells::is_dash(written);
        let agreement = |agrees| if agrees { CellResult::Agrees } else { CellResult::Differs };
        let read = |same: Result<bool, cells::Flaw>| same.map_or(CellResult::Unreadable, agreement);
        let result = match &ours.data {
            Data::Unknown(unknown) if unknown.kind == UnknownKind::Unsettled => CellResult::Unsettled,
            _ if places > 1 => CellResult::Ambiguous,
            Data::Unknown(_) if is_blank || NO_FIGURE.contains(&&*cells::heading_form(written)) => {
                CellResult::Void
            }
            // An empty list or record is a leaf too, and holds no figure.
            Data::List(_) | Data::Record(_) if is_blank => CellResult::Void,
            Data::Unknown(_) | Data::List(_) | Data::Record(_) => CellResult::Differs,
            _ if places == 0 => CellResult::Absent,
            Data::Number(ours) if !is_blank || self.blank_is_zero => {
                let amount = cells::amount(if is_blank { "0" } else { written }, Some(notation));
                let difference =
                    amount.and_then(|it| it.in_unit_of(power)).ok().map(|it| self.less(*ours, it));
                let result = difference.map_or(CellResult::Unreadable, |it| agreement(it.is_zero()));
                return (result, difference);
            }
            Data::Text(ours) if canonical(ours) == canonical(written) => CellResult::Agrees,
            _ if is_blank => CellResult::Blank,
            _ if cells::is_spreadsheet_error(written) => CellResult::Unreadable,
            Data::Boolean(ours) => read(cells::boolean(written).map(|theirs| theirs == *ours)),
            Data::Date(ours) => read(cells::date(written, None).map(|theirs| theirs == *ours)),
            Data::File(ours) => agreement(ours.name == written),
            Data::Number(_) | Data::Text(_) => CellResult::Differs,
        };
        (result, None)
    }

    fn less(&self, ours: Decimal, theirs: Decimal) -> Decimal {
        let decimals = match self.decimals {
            Decimals::All => return ours.saturating_sub(theirs),
            Decimals::Fixed(decimals) => decimals,
            Decimals::Own => ours.scale(),
        };
        self.rounding.round(ours, decimals).saturating_sub(self.rounding.round(theirs, decimals))
    }
}

/// Puts each key under its column, where the form has none there yet.
fn add_row(form: &mut Form, columns: &[String], code: String, keys: Vec<String>) {
    let row = form.rows.entry(code).or_default();
    for (column, key) in columns.iter().zip(keys) {
        let position = form.columns.iter().position(|known| known == column).unwrap_or_else(|| {
            form.columns.push(column.clone());
            form.columns.len() - 1
        });
        row.resize(form.columns.len(), String::new());
        if let Some(place) = row.get_mut(position).filter(|place| place.is_empty()) {
            *place = key;
        }
    }
}
