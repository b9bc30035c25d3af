//! Most columns of an extract repeat a few codes, dates and flags. Reading each only once halves a scan.

use std::collections::HashMap;

use countersign_documents::Row;
use datafusion::common::hash_utils::RandomState;

const MOST_DISTINCT: usize = 512;
/// At most a quarter are ever filled, so a search soon meets a free one.
const SLOTS: usize = 4 * MOST_DISTINCT;
/// No packed cell equals it, since its top byte would be a length.
const FREE: u128 = u128::MAX;

/// A column's different cells, and for each row which of them it has. None if there are many.
pub(super) fn distinct<'a>(rows: &[Row<'a>], column: usize) -> Option<(Vec<&'a str>, Vec<u32>)> {
    let (mut cells, mut choices) = (Vec::new(), Vec::with_capacity(rows.len()));
    let (mut short, mut long) = (vec![(FREE, 0); SLOTS], HashMap::<_, _, RandomState>::default());
    for row in rows {
        let mut add = || {
            cells.push(row.cell(column));
            cells.len() as u32 - 1
        };
        choices.push(match row.packed(column) {
            None => *long.entry(row.cell(column)).or_insert_with(add),
            Some(packed) => {
                let folded = packed as u64 ^ ((packed >> 64) as u64).rotate_left(29);
                let start = (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize;
                let fits =
                    |at: &usize| short.get(*at).is_some_and(|(held, _)| *held == packed || *held == FREE);
                let at = (start..start + SLOTS).map(|at| at % SLOTS).find(fits)?;
                let slot = short.get_mut(at)?;
                if slot.0 == FREE {
                    *slot = (packed, add());
                }
                slot.1
            }
        });
        if cells.len() > MOST_DISTINCT {
            return None;
        }
    }
    Some((cells, choices))
}
