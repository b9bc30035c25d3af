//! Every row of one cell, for someone who must tick them off.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use countersign_core::{Decimal, Fault, Record, Value};
use countersign_warehouse::{Error, Row, Warehouse};

use super::doubt::Known;
use super::sums::{ONE, Tables};
use crate::returns::definitions::PERIOD;
use crate::returns::plan::{Plan, Work};
use crate::returns::refused;

/// The run keeps what is listed, so there is a limit. The rest is given as one sum.
const MOST_ROWS: usize = 50_000;

#[derive(Default)]
pub(in crate::returns) struct Listing {
    /// The largest first, each with whether it is certain to belong.
    pub rows: Vec<(Row, bool)>,
    pub more_rows: usize,
    pub more_amount: Decimal,
}

impl Listing {
    pub(super) fn of(key: &str, plan: &Plan, tables: &Tables, warehouse: &Warehouse) -> Result<Self, Fault> {
        let Some(Work::Sum { table, amount, filters }) = plan.cells.get(key).map(|cell| &cell.work) else {
            return Err(refused(format!(
                "`rows` must name a cell that is a sum or a count, which `{key}` is not"
            )));
        };
        let (columns, filters) = tables.needs(table, filters);
        let facts = plan.definitions.facts.get(table);
        let selected: Vec<&str> = columns.iter().copied().chain([amount.as_deref().unwrap_or(ONE)]).collect();
        let (mut listing, mut kept, mut verdicts) = (Self::default(), BTreeMap::new(), HashMap::new());
        let listed = warehouse.each_row(table, &selected, |row, mut values| {
            let amount = values.pop().and_then(|amount| amount.as_number());
            let belongs =
                *verdicts.entry(values.iter().map(Value::to_text).collect::<Vec<_>>()).or_insert_with(|| {
                    let mut scope: Record =
                        columns.iter().map(|column| (*column).to_owned()).zip(values).collect();
                    scope.entry(PERIOD.into()).or_insert_with(|| plan.setting.period.into());
                    Known::new(scope, facts).belongs(&filters)
                });
            if belongs == Some(false) {
                return;
            }
            let row = Row { amount: amount.unwrap_or_default(), ..row };
            let place =
                row.place.as_ref().map(|place| (place.file.name.clone(), place.sheet.clone(), place.row));
            // The last part tells apart the rows of a summary, which have no place.
            let rank = (
                Reverse(row.amount.abs()),
                row.key.clone(),
                place,
                row.amount,
                kept.len() + listing.more_rows,
            );
            kept.insert(rank, (row, belongs.is_some() && amount.is_some()));
            if let Some((_, (least, _))) = (kept.len() > MOST_ROWS).then(|| kept.pop_last()).flatten() {
                (listing.more_rows, listing.more_amount) =
                    (listing.more_rows + 1, listing.more_amount.saturating_add(least.amount));
            }
        });
        match listed {
            // The cell is unsettled, and a gate says why.
            Err(Error::Unusable { .. }) => Ok(Self::default()),
            listed => Ok(listed.map(|()| Self { rows: kept.into_values().collect(), ..listing })?),
        }
    }
}
