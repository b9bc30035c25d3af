//! How each column is written, decided once from all its cells. Where that could be either of two ways, it is refused.

use countersign_core::located::Cell;
use countersign_core::numeral::Notation;
use countersign_core::{Date, Decimal};

use super::body::{Body, BodyRow, is_sheet};
use super::error::quoted;
use super::{Column, Content, Conventions, TableError};
use crate::cells::{self, Amount, DateOrder, Flaw, OrderShown, bare};
use crate::headings::{Headings, Scale};

/// How one column is written.
#[derive(Clone, Debug)]
pub struct Style {
    content: Content,
    notation: Option<Notation>,
    order: Option<DateOrder>,
    /// For each section, the power of ten that is stated for it.
    powers: Vec<Option<i8>>,
    /// For each section, the column that gives each row a unit of its own.
    unit_columns: Vec<Option<usize>>,
}

impl Body<'_> {
    /// One for each column, in their order.
    pub fn styles(&self, columns: &[Column], conventions: Conventions) -> Result<Vec<Style>, TableError> {
        let amounts = (0..).zip(columns).filter(|(_, column)| column.content.is_amount());
        let elsewhere = cells::notation(amounts.flat_map(|(index, _)| self.cells(index)).map(text));
        let style = |(index, column): (usize, &Column)| {
            let (notation, order) = match column.content {
                Content::Text | Content::List => (None, None),
                Content::Date => (
                    None,
                    conventions
                        .dates
                        .map_or_else(|| self.order(index, column, columns), |it| Ok(Some(it)))?,
                ),
                Content::Rate => {
                    let own = || cells::notation(self.cells(index).map(text));
                    (conventions.decimals.or(elsewhere).or_else(own).or_else(|| self.usual_notation()), None)
                }
                _ => (
                    conventions
                        .decimals
                        .map_or_else(|| self.notation(index, column, elsewhere), |it| Ok(Some(it)))?,
                    None,
                ),
            };
            let powers = (0..self.sections.len()).map(|section| self.power(section, index, columns));
            let is_money = matches!(column.content, Content::Amount | Content::Balance | Content::Number);
            let unit_columns =
                self.sections.iter().map(|it| it.headings.unit_column().filter(|_| is_money)).collect();
            Ok(Style {
                content: column.content,
                notation,
                order,
                powers: powers.collect::<Result<_, _>>()?,
                unit_columns,
            })
        };
        let styles: Vec<Style> = columns.iter().enumerate().map(style).collect::<Result<_, _>>()?;
        self.check_row_units(columns, &styles).map(|()| styles)
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter(|row| row.slipped.is_none()).filter_map(move |row| *row.cells.get(column)?)
    }

    /// Where its own cells leave a doubt, the table's other dates may settle it.
    fn order(
        &self,
        index: usize,
        column: &Column,
        columns: &[Column],
    ) -> Result<Option<DateOrder>, TableError> {
        let at = |position| self.cells(index).nth(position);
        let dates = (0..)
            .zip(columns)
            .filter(|(_, it)| it.content == Content::Date)
            .flat_map(|(it, _)| self.cells(it));
        let cells = match cells::date_order(self.cells(index).map(text)) {
            OrderShown::Settled(order) => return Ok(order),
            OrderShown::Doubtful(cell) => match cells::date_order(dates.map(text)) {
                OrderShown::Settled(order) => return Ok(order),
                _ => quoted(at(cell)),
            },
            OrderShown::Contradictory(one, other) => quoted(at(one).into_iter().chain(at(other))),
        };
        Err(TableError::DateOrder { column: column.name.clone(), cells })
    }

    /// `elsewhere` is what the table's other amounts show.
    fn notation(
        &self,
        index: usize,
        column: &Column,
        elsewhere: Option<Notation>,
    ) -> Result<Option<Notation>, TableError> {
        let shown =
            cells::notation(self.cells(index).map(text)).or(elsewhere).or_else(|| self.usual_notation());
        // Those who write decimals with a comma seldom write three, so `1,250` is safe to read with a point.
        let is_doubtful = |cell: &&Cell| {
            cell.text.contains(['.', '．']) && cells::balance(text(cell), None) == Err(Flaw::EitherMark)
        };
        // Beside a workbook's texts with commas may stand its own numbers, which always have a point.
        let is_mixed =
            shown == Some(Notation::Comma) && self.rows.first().is_some_and(|it| is_sheet(it.whole));
        match (shown.is_none() || is_mixed).then(|| self.cells(index).find(is_doubtful)).flatten() {
            Some(cell) => Err(TableError::Decimals { column: column.name.clone(), cells: quoted([cell]) }),
            None => Ok(shown),
        }
    }

    /// A page of a PDF, or of HTML, has no habit to go by.
    fn usual_notation(&self) -> Option<Notation> {
        let (separator, first) = (self.sections.first()?.separator, self.rows.first()?);
        cells::usual_notation(separator).filter(|_| separator.is_some() || is_sheet(first.whole))
    }

    fn power(&self, section: usize, index: usize, columns: &[Column]) -> Result<Option<i8>, TableError> {
        let (Some(headings), Some(column)) =
            (self.sections.get(section).map(|it| &it.headings), columns.get(index))
        else {
            return Ok(None);
        };
        match (column.content, headings.scale(index)) {
            (Content::Text | Content::List | Content::Date | Content::Rate, _) | (_, Scale::Unstated) => {
                Ok(None)
            }
            (_, Scale::Column(power)) => Ok(Some(power)),
            (Content::Count, _) => Ok(None),
            (Content::Amount | Content::Balance, Scale::Table(power, _))
            | (_, Scale::Table(power @ 0, _)) => Ok(Some(power)),
            (_, Scale::Table(power, _)) if self.has_only_numbers_in(index, columns) => Ok(Some(power)),
            (_, Scale::Table(_, words) | Scale::Unclear(words)) => {
                Err(TableError::Unit { column: column.name.clone(), words })
            }
        }
    }

    /// Leaving aside the columns that are read as something else.
    fn has_only_numbers_in(&self, index: usize, columns: &[Column]) -> bool {
        self.rows.iter().take(crate::headings::MOST_TITLE_ROWS).all(|row| {
            let known = (0..)
                .zip(columns)
                .zip(&row.cells)
                .filter(|((at, it), _)| *at == index || it.content != Content::Number);
            let known: Vec<&Cell> = known.filter_map(|(_, cell)| *cell).collect();
            row.whole.cells.iter().all(|cell| known.contains(&cell) || !cells::is_number(text(cell)))
        })
    }

    /// A row's own unit is for its money, like a title's.
    fn check_row_units(&self, columns: &[Column], styles: &[Style]) -> Result<(), TableError> {
        for (index, (column, style)) in columns.iter().zip(styles).enumerate() {
            let filled = self.rows.iter().filter(|row| matches!(row.cells.get(index), Some(Some(_))));
            let mut scaled = filled.filter_map(|row| style.row_unit(row)).filter(|(power, _)| *power != 0);
            if column.content == Content::Number
                && let Some((_, cell)) = scaled.next()
                && !self.has_only_numbers_in(index, columns)
            {
                return Err(TableError::Unit {
                    column: column.name.clone(),
                    words: cells::excerpt(&cell.text),
                });
            }
        }
        Ok(())
    }
}

impl Style {
    /// The power of ten that is stated for the column in a section: 4 for 万元, and 0 for 元.
    pub fn power(&self, section: usize) -> Option<i8> {
        *self.powers.get(section)?
    }

    /// None if nothing shows it. A comma then groups thousands.
    pub fn notation(&self) -> Option<Notation> {
        self.notation
    }

    /// The number as it is written. Its power is the cell's own, or else its row's, or else the column's.
    pub fn amount(&self, row: &BodyRow<'_>, cell: &Cell) -> Result<Amount, Flaw> {
        let read = if self.content == Content::Balance { cells::balance } else { cells::amount };
        let amount = read(text(cell), self.notation.or(Some(Notation::Point)))?;
        let stated = || self.row_unit(row).map(|(power, _)| power).or(self.power(row.section));
        Ok(Amount { power: amount.power.or_else(stated), ..amount })
    }

    /// In ones.
    pub fn number(&self, row: &BodyRow<'_>, cell: &Cell) -> Result<Decimal, Flaw> {
        match self.content {
            Content::Rate => cells::rate(text(cell), self.notation),
            _ => self.amount(row, cell)?.in_units(0),
        }
    }

    pub fn date(&self, cell: &Cell) -> Result<Date, Flaw> {
        cells::date(text(cell), self.order)
    }

    fn row_unit<'d>(&self, row: &BodyRow<'d>) -> Option<(i8, &'d Cell)> {
        let column = (*self.unit_columns.get(row.section)?)?;
        let cell = row.whole.cells.iter().find(|cell| cell.columns.start == column)?;
        Some((Headings::row_power(&cell.text)?, cell))
    }
}

fn text(cell: &Cell) -> &str {
    bare(&cell.text)
}
