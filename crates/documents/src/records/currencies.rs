//! A number keeps no currency, so a cell that is written in one must agree with what stands around it.

use std::collections::BTreeSet;

use countersign_core::Wording;
use countersign_core::located::Cell;

use super::{Body, BodyRow, Column};
use crate::cells::{bare, currency_in, is_same_currency};

/// The currencies of one column of amounts.
pub(super) struct Currencies<'a> {
    /// The column that gives each row's.
    of_rows: Option<usize>,
    given: Option<&'a str>,
    /// For each section, that of the heading or the titles.
    headed: Vec<Option<String>>,
    /// Those of the cells for which nothing else states one.
    written: BTreeSet<String>,
}

impl<'a> Currencies<'a> {
    pub(super) fn of(body: &Body<'_>, columns: &'a [Column], index: usize) -> Option<Self> {
        let column = columns.get(index).filter(|column| column.content.is_amount())?;
        let mut currencies = Self {
            of_rows: columns.iter().position(|column| column.name == Column::CURRENCY),
            given: column.currency.as_deref(),
            headed: body.sections.iter().map(|section| section.headings.currency(index)).collect(),
            written: BTreeSet::new(),
        };
        let unstated = body.rows.iter().filter(|row| currencies.stated(row).next().is_none());
        currencies.written =
            unstated.filter_map(|row| currency_in(&(*row.cells.get(index)?)?.text)).collect();
        Some(currencies)
    }

    /// That of the first headings, or else the one in which the cells are written.
    pub(super) fn common(&self) -> Option<String> {
        let written = self.written.iter().max_by_key(|it| it.len()).filter(|_| !self.is_mixed());
        self.headed.first()?.as_ref().or(written).cloned()
    }

    /// Why the cell's number cannot stand alone, as the end of a sentence about the cell.
    pub(super) fn conflict(&self, row: &BodyRow<'_>, cell: &Cell) -> Option<Wording> {
        let own = currency_in(&cell.text)?;
        let Some(first) = self.stated(row).next() else {
            let all = self.written.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
            return self.is_mixed().then(|| {
                Wording::new(
                    format!("is in a column of several currencies ({all}); convert them into one"),
                    format!("所在列含有多种货币（{all}）；请折算为同一币种"),
                )
            });
        };
        let differs = |stated: &str| code(stated).is_some_and(|it| !is_same_currency(&it, &own));
        self.stated(row).all(differs).then(|| {
            Wording::new(
                format!("is in {own}, but the currency is {first}"),
                format!("以 {own} 计，但币种为 {first}"),
            )
        })
    }

    fn stated<'s>(&'s self, row: &'s BodyRow<'_>) -> impl Iterator<Item = &'s str> {
        let own = self.of_rows.and_then(|column| *row.cells.get(column)?).map(|cell| bare(&cell.text));
        own.or(self.given).into_iter().chain(self.headed.get(row.section).and_then(Option::as_deref))
    }

    fn is_mixed(&self) -> bool {
        self.written.iter().any(|one| self.written.iter().any(|other| !is_same_currency(one, other)))
    }
}

/// Three letters are a code, though it be none that the reader knows.
fn code(stated: &str) -> Option<String> {
    let is_code = stated.len() == 3 && stated.bytes().all(|byte| byte.is_ascii_alphabetic());
    currency_in(stated).or_else(|| is_code.then(|| stated.to_ascii_uppercase()))
}
