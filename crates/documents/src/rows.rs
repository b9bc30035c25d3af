//! A block of a sheet's rows, held in one text.

use crate::cells::bare;
use crate::headings::Label;

/// Rows of cells, each with the number that a spreadsheet shows for it.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub(crate) text: String,
    /// Where each cell ends, counted from the start of its row.
    pub(crate) ends: Vec<usize>,
    pub(crate) rows: Vec<Extent>,
}

#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub(crate) number: u32,
    pub(crate) start: usize,
    pub(crate) cells: std::ops::Range<usize>,
}

impl Rows {
    pub fn push<S: AsRef<str>>(&mut self, number: u32, cells: impl IntoIterator<Item = S>) {
        let (start, first) = (self.text.len(), self.ends.len());
        for cell in cells {
            self.text.push_str(cell.as_ref());
            self.ends.push(self.text.len() - start);
        }
        self.rows.push(Extent { number, start, cells: first..self.ends.len() });
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|row| Row {
            number: row.number,
            text: self.text.get(row.start..).unwrap_or_default(),
            ends: self.ends.get(row.cells.clone()).unwrap_or_default(),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// Counts from 1, empty rows included.
    pub number: u32,
    /// From its first cell to the end of the block.
    text: &'a str,
    ends: &'a [usize],
}

impl<'a> Row<'a> {
    #[inline]
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Empty beyond the last cell.
    #[inline]
    pub fn cell(&self, column: usize) -> &'a str {
        let start = self.ends.get(column.wrapping_sub(1)).copied().unwrap_or(0);
        self.ends.get(column).and_then(|end| self.text.get(start..*end)).unwrap_or_default()
    }

    /// A cell of up to 15 bytes as one number, with its length in the top byte, for comparing many quickly.
    /// None for a longer one, or one at the very end of the block.
    #[inline]
    pub fn packed(&self, column: usize) -> Option<u128> {
        let start = self.ends.get(column.wrapping_sub(1)).copied().unwrap_or(0);
        let length = Some(self.ends.get(column)? - start).filter(|length| *length < 16)?;
        let bytes = u128::from_le_bytes(*self.text.as_bytes().get(start..)?.first_chunk()?);
        Some(bytes & ((1 << (8 * length)) - 1) | (length as u128) << 120)
    }

    /// Those that hold text.
    pub fn labels(self) -> Vec<Label<'a>> {
        let filled = (0..).zip(self.cells().map(bare)).filter(|(_, text)| !text.is_empty());
        // A file that quotes no value may still quote a heading.
        filled.map(|(at, text)| Label { columns: at..at + 1, text: text.trim_matches('"') }).collect()
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.width()).map(move |column| self.cell(column))
    }
}
