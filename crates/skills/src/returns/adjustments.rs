//! Adjustments: entries beside the source rows, each with its reason and evidence.

use countersign_core::located::Cell;
use countersign_core::numeral::narrow;
use countersign_core::{Fault, FileRef, Language, Origin, Source, Value};
use countersign_documents::cells::{self, Flaw};
use countersign_documents::{Body, BodyRow, Column, Content, Conventions, Reader, Style};
use countersign_tools::Call;
use indexmap::IndexMap;

use super::plan::{Plan, Work};
use super::refused;

const COLUMNS: [(&str, Content); 5] = [
    ("id", Content::Text),
    ("cell", Content::Text),
    ("amount", Content::Amount),
    ("reason", Content::Text),
    ("evidence", Content::Text),
];
const AMOUNT: usize = 2;
const MOST_ENTRIES: usize = 1_000;

#[derive(Default)]
pub(super) struct Adjustments {
    /// By id.
    pub entries: IndexMap<String, Entry>,
}

pub(super) struct Entry {
    pub reason: Value,
    pub evidence: Value,
    /// Amounts in the return's unit, by cell.
    pub lines: IndexMap<String, Value>,
}

impl Adjustments {
    /// The argument `headings` lists, for each column, the headings that it may have.
    pub(super) fn read(file: &FileRef, call: &Call, reader: &Reader, plan: &Plan) -> Result<Self, Fault> {
        let (name, headings) = (&file.name, call.argument("headings"));
        let columns = COLUMNS.map(|(column, content)| {
            Column::new(column, content)
                .headed(headings.field(column).items().filter_map(|it| it.to_text()))
                .required()
        });
        let document = reader.read(name, &call.files.read(file)?).map_err(refused)?;
        let in_file = |cause| refused(format!("{name}: {cause}"));
        let body = Body::find(name, &document, &columns).map_err(in_file)?;
        let amounts = body.styles(&columns, Conventions::default()).map_err(in_file)?.swap_remove(AMOUNT);
        let mut adjustments = Self::default();
        for row in body.rows.iter().filter(|row| !row.is_total) {
            let added = adjustments.add(file, row, &amounts, plan);
            added.map_err(|cause| refused(format!("{name}, row {}: {cause}", row.number)))?;
        }
        if adjustments.entries.is_empty() {
            Err(refused(format!("{name} holds no adjustment")))
        } else {
            Ok(adjustments)
        }
    }

    fn add(&mut self, file: &FileRef, row: &BodyRow<'_>, amounts: &Style, plan: &Plan) -> Result<(), String> {
        row.slipped.as_ref().map_or(Ok(()), |cause| Err(cause.get(Language::En)))?;
        let &[id, cell, amount, reason, evidence] = row.cells.as_slice() else { return Ok(()) };
        let read = |value: Value, cell: &Cell| {
            value.with_origin(Origin::Read(Source::new(file, &cell.place, &cell.text)))
        };
        let blank = |column| format!("`{column}` is blank");
        let required = |cell: Option<&Cell>, column| {
            cell.map(|it| read(it.text.as_str().into(), it)).ok_or_else(|| blank(column))
        };
        let id = required(id, "id")?.to_text().unwrap_or_default();
        let key: String = required(cell, "cell")?.to_text().unwrap_or_default().chars().map(narrow).collect();
        match plan.cells.get(&key).map(|cell| &cell.work) {
            None => return Err(format!("the return has no cell `{key}`")),
            Some(Work::Formula(_)) => {
                return Err(format!("{key} is a formula, so adjust the cells that it reads"));
            }
            Some(_) => {}
        }
        let written = amount.ok_or_else(|| blank("amount"))?;
        // In a large unit, three decimals are nothing unusual.
        let is_clear =
            amounts.notation().is_some() || cells::amount(&written.text, None) != Err(Flaw::EitherMark);
        let is_plain = cells::currency_in(&written.text).is_none();
        let amount = amounts.amount(row, written).ok().filter(|_| is_clear && is_plain);
        let unclear = || {
            format!("`{}` is not clearly a number: write it as in -1250.50", cells::excerpt(&written.text))
        };
        let amount =
            read(amount.and_then(|it| plan.definitions.unit.taken(it)).ok_or_else(unclear)?.into(), written);
        if !self.entries.contains_key(&id) {
            if self.entries.len() == MOST_ENTRIES {
                return Err(format!("a run takes at most {MOST_ENTRIES} adjustments"));
            }
            let (reason, evidence) = (required(reason, "reason")?, required(evidence, "evidence")?);
            self.entries.insert(id.clone(), Entry { reason, evidence, lines: IndexMap::new() });
        }
        let Some(entry) = self.entries.get_mut(&id) else { return Ok(()) };
        let differs =
            |cell: Option<&Cell>, first: &Value| cell.is_some_and(|it| first.as_text() != Some(&it.text));
        if differs(reason, &entry.reason) || differs(evidence, &entry.evidence) {
            return Err(format!("the adjustment {id} has another reason or evidence above"));
        }
        entry
            .lines
            .insert(key.clone(), amount)
            .map_or(Ok(()), |_| Err(format!("the adjustment {id} names {key} twice")))
    }

    /// Each entry's id and amount for a cell.
    pub(super) fn of(&self, key: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.entries.iter().filter_map(move |(id, entry)| Some((id, entry.lines.get(key)?)))
    }
}
