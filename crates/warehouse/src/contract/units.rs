//! The unit in which a file gives each column, against the one that the table keeps.

use countersign_core::Wording;
use countersign_documents::headings::Scale;

use crate::catalogue::{Column, Kind, Table};
use crate::source::Heading;

/// For each column, the power of ten that the file states for it. The error says why that is in doubt.
pub(super) fn stated(table: &Table, heading: &Heading) -> Result<Vec<Option<i8>>, Wording> {
    // Where the catalogue does not say which numbers are money, a title may be about any of them.
    let knows_money = table.columns.iter().any(|column| column.is_money);
    let has_others = table.other_columns.is_some_and(Kind::is_number);
    let power = |(index, column): (usize, &Column)| {
        let is_number = column.kind.is_number();
        let may_be_money = column.is_money || !knows_money && is_number || has_others;
        match heading.found.scale(index) {
            Scale::Column(power) if is_number => Ok(Some(power)),
            Scale::Table(power, _) if column.is_money => Ok(Some(power)),
            Scale::Table(power, _) if power == table.layout.unit => Ok(None),
            Scale::Table(_, words) | Scale::Unclear(words) if may_be_money => {
                Err(Scale::doubt(&column.name, &words))
            }
            _ => Ok(None),
        }
    };
    table.columns.iter().enumerate().map(power).collect()
}
