//! Tells a file's rows of data from the others among them.

use countersign_core::{Record, Wording};
use countersign_documents::cells::{self, OrderShown, Unit, bare, excerpt};
use countersign_documents::headings::Headings;
use countersign_documents::{Row, Rows, asides};

use super::cells::Style;
use super::units;
use crate::catalogue::{Column, Kind, Table};
use crate::error::say;
use crate::source::Heading;

pub(super) enum Role {
    Data,
    /// A title, the headings, or an empty row.
    Nothing,
    Captions,
    HeadingsAgain,
    OutOfScope,
    Total,
    Remark,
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
    /// For each column, the power of ten that the file states for it.
    stated: Vec<Option<i8>>,
    /// The power in which the file's money is read, if it has numbers.
    power: Option<i8>,
    /// The position of a column that is not read, and may give a row a unit of its own.
    unit_column: Option<usize>,
}

impl Shape {
    /// The error says why the unit of its numbers is in doubt.
    pub(super) fn of(
        table: &Table,
        heading: Heading,
        start: &Rows,
        separator: Option<u8>,
        given: &Record,
    ) -> Result<Self, Wording> {
        let body: Vec<Row<'_>> = start.iter().filter(|row| row.number > heading.row).collect();
        let cells = |wanted: fn(Kind) -> bool| {
            let columns = (0..).zip(&table.columns).filter(move |(_, column)| wanted(column.kind));
            let positions = columns.filter_map(|(column, _)| heading.position(column));
            positions.flat_map(|at| body.iter().map(move |row| bare(row.cell(at))))
        };
        let shown = || separator.and_then(|_| cells::notation(cells(Kind::is_number)));
        let order = || match cells::date_order(cells(|kind| kind == Kind::Date)) {
            OrderShown::Settled(order) => order,
            OrderShown::Doubtful(_) | OrderShown::Contradictory(..) => None,
        };
        let told = table.layout.notation.filter(|_| separator.is_some());
        let style = Style {
            notation: told.or_else(shown).or(cells::usual_notation(separator)),
            order: table.layout.order.or_else(order),
        };
        let scope = table.only.iter().filter_map(|(column, parameter)| {
            Some((heading.position(*column)?, given.get(parameter)?.to_text()?.trim().to_owned()))
        });
        let usual = |_| asides::usual_width(heading.names.len(), heading.width, body.iter().map(Row::width));
        let (width, scope, stated) = (separator.map(usual), scope.collect(), units::stated(table, &heading)?);
        let numbers = table.columns.iter().zip(&stated).filter(|(column, _)| column.kind.is_number());
        let power =
            numbers.min_by_key(|(column, _)| !column.is_money).map(|(_, it)| it.unwrap_or(table.layout.unit));
        let is_unread =
            |at: &usize| (0..table.columns.len()).all(|column| heading.position(column) != Some(*at));
        let unit_column = heading.found.unit_column().filter(is_unread);
        Ok(Self { heading, style, width, scope, stated, power, unit_column })
    }

    pub(super) fn stated(&self, column: usize) -> Option<i8> {
        *self.stated.get(column)?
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
        } else if self.is_remark(table, row, first) {
            let mut powers =
                row.cells().flat_map(|cell| Unit::of(cell).powers.into_iter().map(move |it| (it, cell)));
            powers
                .find_map(|(power, cell)| self.other_unit(power, cell))
                .map_or(Role::Remark, Role::Misshapen)
        } else if let Some(cause) = self.misfit(row).or_else(|| self.own_unit(row)) {
            Role::Misshapen(cause)
        } else if asides::is_total(first) && self.holds_only_numbers(table, row, position) {
            Role::Total
        } else {
            Role::Data
        }
    }

    /// A row that could pass the contract is never one, whatever its words.
    fn is_remark(&self, table: &Table, row: Row<'_>, first: &str) -> bool {
        // Nearly every row starts with an identifier, and every remark has a space, a colon or a rule.
        let is_word = first.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_blank = |(index, column): (usize, &Column)| {
            column.required && self.heading.position(index).is_some_and(|at| row.cell(at).is_empty())
        };
        !is_word
            && table.columns.iter().enumerate().any(is_blank)
            && asides::is_remark(row.cells().map(bare).filter(|cell| !cell.is_empty()))
    }

    fn own_unit(&self, row: Row<'_>) -> Option<Wording> {
        let cell = bare(row.cell(self.unit_column?));
        self.other_unit(Headings::row_power(cell)?, cell)
    }

    /// The rows before it have gone by, and cannot be read again in another unit.
    fn other_unit(&self, power: i8, cell: &str) -> Option<Wording> {
        let text = excerpt(cell);
        (self.power? != power).then(|| {
            say!(
                "it says `{text}`, which is not the unit of the headings; state the unit above the headings, or in them",
                "该行注明“{text}”，与表头的金额单位不符；请在表头或其上方注明单位"
            )
        })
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
            Some(asides::too_many_cells(found, expected))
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
