//! Gives named cells their places and formulas their results, as a row is added.

use countersign_core::Decimal;
use minijinja::Error;

use super::formula::{self, Cells, Piece, Position};
use super::{Book, Kind, Line, Sheet};
use crate::cell::{Cell, Content, Live, Tone};
use crate::filters::invalid;
use crate::traced::DASH;

/// Two ways of dividing differ by less than this share of the result, and a spreadsheet keeps no more digits.
const TOLERANCE: Decimal = Decimal::from_parts(1, 0, 0, false, 15);

impl Cells for Book {
    fn named(&self, name: &str) -> Option<Position> {
        self.names.get(name).copied()
    }

    fn number(&self, Position { sheet, row, column }: Position) -> Option<Decimal> {
        let cell = self.sheets.get(sheet)?.lines.get(row as usize)?.cells.get(usize::from(column))?;
        match (&cell.live, &cell.content) {
            (Some(live), _) => live.exact,
            (None, Content::Number(number)) => number.stored(),
            (None, _) => None,
        }
    }
}

impl Book {
    /// Gives the number of cells that the row's formulas read.
    pub(super) fn add(&mut self, kind: Kind, cells: Vec<Cell>) -> Result<u64, Error> {
        if self.sheets.is_empty() {
            self.sheets.push(Sheet::default());
        }
        let (sheet, mut work) = (self.sheets.len() - 1, 0);
        let row = self.sheets.last().map_or(0, |sheet| sheet.lines.len() as u32);
        self.sheets.last_mut().into_iter().for_each(|it| it.lines.push(Line { kind, cells: Vec::new() }));
        for (mut cell, column) in cells.into_iter().zip(0..) {
            if let Some(mut live) = cell.live.take() {
                work += self.work_out(&mut cell, &mut live)?;
                if let Some(name) = live.name.take()
                    && self.names.insert(name.clone(), Position { sheet, row, column }).is_some()
                {
                    return Err(invalid(format!("two cells are named `{name}`")));
                }
                // A spreadsheet would take an empty cell for zero.
                if cell.content == Content::Empty {
                    cell.content = Content::Unknown(DASH.into());
                }
                cell.live = Some(live);
            }
            if let Some(line) = self.sheets.last_mut().and_then(|sheet| sheet.lines.last_mut()) {
                line.cells.push(cell);
            }
        }
        Ok(work)
    }

    /// The run has the last word. Where it has a value of its own that the formula does not give, as after a
    /// correction, the cell holds that value and no formula.
    fn work_out(&self, cell: &mut Cell, live: &mut Live) -> Result<u64, Error> {
        let Some(text) = live.formula.take() else { return Ok(0) };
        let (pieces, result) = formula::work_out(&text, self).map_err(invalid)?;
        let read = |piece: &Piece| if let Piece::Range(from, to) = piece { to.row - from.row + 1 } else { 1 };
        let work = pieces.iter().map(read).map(u64::from).sum();
        match (&cell.content, live.exact.zip(result)) {
            (Content::Empty, _) => {
                cell.content = result.map_or(Ok(Content::Empty), |it| live.shown(it).map(Content::Number))?;
                (live.exact, live.pieces) = (result, pieces);
            }
            (Content::Number(_), Some((ours, result))) if agree(ours, result) => live.pieces = pieces,
            (Content::Number(_), _) => cell.look.tone = cell.look.tone.or(Some(Tone::Warn)),
            (Content::Unknown(_), _) if result.is_none() => live.pieces = pieces,
            _ => {}
        }
        Ok(work)
    }
}

fn agree(a: Decimal, b: Decimal) -> bool {
    a.checked_sub(b).is_some_and(|gap| gap.abs() <= a.abs().max(Decimal::ONE) * TOLERANCE)
}
