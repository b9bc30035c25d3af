//! Cells and ranges, as a sheet names them.

use std::fmt;

use countersign_core::located::Place;
use minijinja::{Error, Value as Shown};

use crate::filters::{in_units, invalid};

const ROWS: u32 = 1_048_576;
const COLUMNS: u32 = 16_384;

/// Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    pub(super) row: u32,
    pub(super) column: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) first: Address,
    pub(super) last: Address,
}

impl Address {
    /// None if it is off the sheet.
    pub(super) fn new(row: u32, column: u32) -> Option<Self> {
        (row < ROWS && column < COLUMNS).then_some(Self { row, column })
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace('$', "").to_ascii_uppercase();
        let (letters, digits) =
            text.split_at(text.find(|c: char| !c.is_ascii_uppercase()).filter(|at| *at <= 3)?);
        let column = letters.bytes().fold(0, |column, letter| column * 26 + u32::from(letter - b'A') + 1);
        Self::new(digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Place::Cell { sheet: None, row: self.row, column: self.column }.fmt(f)
    }
}

impl Area {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        Some(Self { first: Address::parse(first)?, last: Address::parse(last)? })
    }

    pub(super) fn holds(&self, cell: Address) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.column..=self.last.column).contains(&cell.column)
    }
}

/// The sheet, if one is named, and the cell that a template means.
pub(super) fn of(place: &Shown) -> Result<(Option<String>, Address), Error> {
    let (sheet, address) = if let Some(text) = place.as_str() {
        let (sheet, cell) = text.rsplit_once('!').map_or((None, text), |(sheet, cell)| (Some(sheet), cell));
        (sheet.map(|sheet| sheet.trim_matches('\'').to_owned()), Address::parse(cell))
    } else {
        let index = |name| -> Result<Option<u32>, Error> {
            Ok(in_units(&place.get_attr(name)?, &[])?.and_then(|it| u32::try_from(it).ok()?.checked_sub(1)))
        };
        let address = index("row")?.zip(index("column")?).and_then(|(row, column)| Address::new(row, column));
        (place.get_attr("sheet")?.as_str().map(String::from), address)
    };
    Ok((sheet, address.ok_or_else(|| invalid(format!("`{place}` is not a cell")))?))
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn any_text_is_refused_or_is_an_address_that_reads_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let text: String = (0..rng.usize(..7))
                .filter_map(|_| rng.choice(['A', 'x', 'Z', '$', '0', '7', '万']))
                .collect();
            if let Some(address) = Address::parse(&text) {
                let again = Address::parse(&address.to_string()).unwrap();
                assert_eq!((again.row, again.column), (address.row, address.column), "{text}");
            }
        }
    }
}
