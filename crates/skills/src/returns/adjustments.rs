//! Adjustments: entries beside the source rows, each with its reason and evidence.

use std::collections::BTreeMap;

use countersign_core::{Fault, Value};
use indexmap::IndexMap;

use super::plan::{Plan, Work};
use super::refused;
use super::sheets::{Book, Page, Spot};

const COLUMNS: [&str; 5] = ["id", "cell", "amount", "reason", "evidence"];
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
    /// `headings` lists, for each column, the headings that it may have.
    pub(super) fn read(book: &Book, headings: &Value, plan: &Plan) -> Result<Self, Fault> {
        let name = &book.file.name;
        let mut filled = book.pages.iter().enumerate().filter(|(_, page)| !page.rows.is_empty());
        let (Some((page, Page { rows, .. })), None) = (filled.next(), filled.next()) else {
            return Err(refused(format!("{name}: the adjustments must be on one sheet")));
        };
        let position = |heads: &BTreeMap<u32, String>, column: &str| {
            let names: Vec<_> = headings.field(column).items().filter_map(|name| name.to_text()).collect();
            let is_its = |text: &str| names.iter().any(|name| name.eq_ignore_ascii_case(text));
            let found = heads.iter().find(|(_, text)| is_its(text)).map(|(position, _)| *position);
            found.ok_or_else(|| refused(format!("{name} has no column `{column}`")))
        };
        // A title may stand above the headings.
        let mut rows = rows.iter().skip_while(|(_, heads)| position(heads, "cell").is_err());
        let heads = rows.next().map(|(_, heads)| heads.clone()).unwrap_or_default();
        let [id, cell, amount, reason, evidence] = COLUMNS.map(|column| position(&heads, column));
        let (cell, mut adjustments) = (cell?, Self::default());
        let columns = [id?, cell, amount?, reason?, evidence?];
        for (row, _) in rows {
            let spots = columns.map(|column| Spot { page, row: *row, column });
            adjustments
                .add(book, spots, plan)
                .map_err(|cause| refused(format!("{name}, row {}: {cause}", row + 1)))?;
        }
        if adjustments.entries.is_empty() {
            Err(refused(format!("{name} holds no adjustment")))
        } else {
            Ok(adjustments)
        }
    }

    fn add(
        &mut self,
        book: &Book,
        [id, cell, amount, reason, evidence]: [Spot; 5],
        plan: &Plan,
    ) -> Result<(), String> {
        let required = |spot, column| book.text(spot).ok_or_else(|| format!("`{column}` is blank"));
        let id = required(id, "id")?.to_text().unwrap_or_default();
        let key = required(cell, "cell")?.to_text().unwrap_or_default();
        match plan.cells.get(&key).map(|cell| &cell.work) {
            None => return Err(format!("the return has no cell `{key}`")),
            Some(Work::Formula(_)) => {
                return Err(format!("{key} is a formula, so adjust the cells that it reads"));
            }
            Some(_) => {}
        }
        let written = required(amount, "amount")?.to_text().unwrap_or_default();
        let amount = book.number(amount);
        if amount.as_number().is_none() || (written.matches(',').count() == 1 && !written.contains('.')) {
            return Err(format!("`{written}` is not clearly a number: write it as in -1250.50"));
        }
        if !self.entries.contains_key(&id) {
            if self.entries.len() == MOST_ENTRIES {
                return Err(format!("a run takes at most {MOST_ENTRIES} adjustments"));
            }
            let (reason, evidence) = (required(reason, "reason")?, required(evidence, "evidence")?);
            self.entries.insert(id.clone(), Entry { reason, evidence, lines: IndexMap::new() });
        }
        let Some(entry) = self.entries.get_mut(&id) else { return Ok(()) };
        let differs = |spot, first: &Value| book.text(spot).is_some_and(|text| text.data != first.data);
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
