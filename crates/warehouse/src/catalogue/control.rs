//! Control totals: what the producer says that a table's rows add up to.

use std::sync::Arc;

use indexmap::IndexMap;

use super::entry::Entry;
use super::table::Table;
use crate::error::Result;

/// Each pair is the position of a column in the controlled table, and of its match in the totals.
#[derive(Debug)]
pub(crate) struct Control {
    pub totals: Arc<Table>,
    pub by: Vec<(usize, usize)>,
    pub sums: Vec<(usize, usize)>,
    pub rows: Option<usize>,
    /// Columns of the totals, and the values that pick the rows for this table.
    pub picks: Vec<(usize, String)>,
}

impl Control {
    pub(super) fn read(entry: &Entry, ours: &Table, tables: &IndexMap<String, Arc<Table>>) -> Result<Self> {
        entry.keys(&["table", "by", "rows", "sums", "where"])?;
        let name = entry.at("table").text()?;
        let totals = (tables.get(&name).filter(|_| name != ours.name))
            .ok_or_else(|| entry.at("table").fault(format!("no other table is called `{name}`")))?;
        let pairs = |key: &str| -> Result<Vec<_>> {
            let entry = entry.at(key);
            let named = match entry.value.as_record() {
                Some(_) => entry.entries()?,
                None => {
                    entry.items().into_iter().map(|item| Ok((item.text()?, item))).collect::<Result<_>>()?
                }
            };
            named.iter().map(|(name, theirs)| Ok((ours.find(name, theirs)?, totals.named(theirs)?))).collect()
        };
        let pick = |(column, value): &(String, Entry)| Ok((totals.find(column, value)?, value.text()?));
        let control = Self {
            totals: totals.clone(),
            by: pairs("by")?,
            sums: pairs("sums")?,
            rows: entry.given("rows").map(|rows| totals.named(&rows)).transpose()?,
            picks: entry.at("where").entries()?.iter().map(pick).collect::<Result<_>>()?,
        };
        let is_number =
            |table: &Table, at: usize| table.columns.get(at).is_some_and(|it| it.kind.is_number());
        if control.sums.is_empty() && control.rows.is_none() {
            Err(entry.fault("it needs `rows` or `sums`"))
        } else if !control.sums.iter().all(|(our, their)| is_number(ours, *our) && is_number(totals, *their))
            || !control.rows.is_none_or(|rows| is_number(totals, rows))
        {
            Err(entry.fault("`rows` and `sums` must name columns of numbers"))
        } else {
            Ok(control)
        }
    }
}
