//! Tells a file's rows of data from the others among them.

use std::collections::BTreeMap;

use countersign_core::numeral::Notation;
use countersign_core::{Record, Wording};
use countersign_documents::{Row, Rows};

use super::cells::{Style, bare};
use super::{dates, numbers};
use crate::catalogue::{Kind, Table};
use crate::error::say;
use crate::source::Heading;

const TOTALS: [&str; 9] =
    ["total", "totals", "subtotal", "grand total", "合计", "总计", "小计", "合計", "總計"];

pub(super) enum Role {
    Data,
    /// A title, the headings, or an empty row.
    Nothing,
    Captions,
    HeadingsAgain,
    OutOfScope,
    Total,
    Misshapen(Wording),
}

/// What the start of a file shows of the whole.
#[derive(Debug)]
pub(crate) struct Shape {
    pub heading: Heading,
    pub style: Style,
    /// How many cells its rows have. None where cells cannot slip sideways.
    width: Option<usize>,
    /// Positions in the file, each with the value that it must hold.
    scope: Vec<(usize, String)>,
}

impl Shape {
    pub(super) fn of(
        table: &Table,
        heading: Heading,
        start: &Rows,
        separator: Option<u8>,
        given: &Record,
    ) -> Self {
        let body: Vec<Row<'_>> = start.iter().filter(|row| row.number > heading.row).collect();
        let cells = |wanted: fn(Kind) -> bool| {
            let columns = (0..).zip(&table.columns).filter(move |(_, column)| wanted(column.kind));
            let positions = columns.filter_map(|(column, _)| heading.position(column));
            positions.flat_map(|at| body.iter().map(move |row| bare(row.cell(at))))
        };
        // Those who write decimals with a comma save their files with some other separator.
        let usual = matches!(separator, None | Some(b',')).then_some(Notation::Point);
        let shown = || separator.and_then(|_| numbers::notation(cells(Kind::is_number)));
        let style = Style {
            notation: table.layout.notation.filter(|_| separator.is_some()).or_else(shown).or(usual),
            order: table.layout.order.or_else(|| dates::order(cells(|kind| kind == Kind::Date))),
        };
        let scope = table.only.iter().filter_map(|(column, parameter)| {
            Some((heading.position(*column)?, given.get(parameter)?.to_text()?.trim().to_owned()))
        });
        let (width, scope) = (separator.map(|_| usual_width(&heading, &body)), scope.collect());
        Self { heading, style, width, scope }
    }

    pub(super) fn role(&self, table: &Table, row: Row<'_>) -> Role {
        let first = row.cells().map(bare).enumerate().find(|(_, cell)| !cell.is_empty());
        let Some((position, first)) = first.filter(|_| row.number > self.heading.row) else {
            return Role::Nothing;
        };
        let cell = |column: &usize| self.heading.position(*column).map_or("", |at| bare(row.cell(at)));
        let names = &self.heading.names;
        if table.layout.captions
            && row.number == self.heading.row + 1
            && table.key.iter().all(|it| cell(it).is_empty())
        {
            Role::Captions
        } else if self.scope.iter().any(|(at, wanted)| bare(row.cell(*at)) != wanted) {
            Role::OutOfScope
        } else if names.get(position).is_some_and(|name| name == first)
            && row.cells().zip(names).all(|(a, b)| bare(a) == b)
        {
            Role::HeadingsAgain
        } else if let Some(cause) = self.misfit(row) {
            Role::Misshapen(cause)
        } else if is_total(first) && self.holds_only_numbers(table, row, position) {
            Role::Total
        } else {
            Role::Data
        }
    }

    /// One separator too many or too few moves every later value into the wrong column.
    fn misfit(&self, row: Row<'_>) -> Option<Wording> {
        let (width, found, expected) = (self.width?, row.width(), self.heading.names.len());
        let is_usual = found == width || found == self.heading.width;
        if is_usual && (expected..found).all(|at| bare(row.cell(at)).is_empty()) {
            None
        } else if found < width {
            Some(say!(
                "it has {found} cells where {width} are expected; the file may be cut short",
                "该行有 {found} 列，应为 {width} 列；文件可能被截断"
            ))
        } else {
            Some(say!(
                "it has {found} cells under {expected} headings; a value may hold the separator",
                "该行有 {found} 列，而表头只有 {expected} 列；某个值可能含有分隔符"
            ))
        }
    }

    fn holds_only_numbers(&self, table: &Table, row: Row<'_>, label: usize) -> bool {
        (0..).zip(&table.columns).all(|(index, column)| match self.heading.position(index) {
            Some(at) if at == label => {
                column.codes.as_ref().is_none_or(|codes| codes.code(bare(row.cell(at))).is_none())
            }
            Some(at) => column.kind.is_number() || bare(row.cell(at)).is_empty(),
            None => true,
        })
    }
}

fn is_total(cell: &str) -> bool {
    let word = cell.trim_end_matches([':', '：']);
    TOTALS.iter().any(|total| total.eq_ignore_ascii_case(word))
}

/// Some programs end every row with a separator, but not the headings.
fn usual_width(heading: &Heading, body: &[Row<'_>]) -> usize {
    let mut counts = BTreeMap::<usize, usize>::new();
    body.iter().for_each(|row| *counts.entry(row.width()).or_default() += 1);
    let least = 2.max(body.len() - body.len() / 10);
    let usual = counts.into_iter().find(|(width, count)| *width >= heading.names.len() && *count >= least);
    usual.map_or(heading.width, |(width, _)| width)
}
