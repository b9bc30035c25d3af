//! A statement as it is printed, before its dates and amounts are read.

use std::borrow::Cow;

use countersign_core::Date;

use super::columns::{Fields, Piece};
use super::words::Side;
use crate::borrower::paper::Offer;

#[derive(Debug, Default)]
pub(super) struct Printed<'d> {
    pub(super) head: Head<'d>,
    pub(super) opening: Option<Figure<'d>>,
    pub(super) closing: Option<Figure<'d>>,
    /// How many entries it says that it has.
    pub(super) count: Option<usize>,
    pub(super) rows: Vec<PrintedRow<'d>>,
}

/// What the next statement of a file shares with this one, until it says otherwise.
#[derive(Clone, Debug, Default)]
pub(super) struct Head<'d> {
    pub(super) account: Option<String>,
    pub(super) holder: Option<String>,
    pub(super) currency: Option<String>,
    /// The power of ten of its unit.
    pub(super) power: i8,
    pub(super) period: Option<Cow<'d, str>>,
    pub(super) from: Option<Cow<'d, str>>,
    pub(super) to: Option<Cow<'d, str>>,
    pub(super) issued: Option<Cow<'d, str>>,
    pub(super) headings: String,
    /// Deposits and withdrawals are listed apart.
    pub(super) is_sectioned: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Figure<'d> {
    pub(super) text: Cow<'d, str>,
    pub(super) piece: Piece<'d>,
    /// The date at the head of its page, if its label names that day.
    pub(super) day: Option<Date>,
}

#[derive(Debug)]
pub(super) enum PrintedRow<'d> {
    Entry(Fields<'d>),
    /// A balance with no movement.
    Balance(Figure<'d>),
    Total(Fields<'d>),
    /// A total that is given by its label.
    Sum(Side, Figure<'d>),
}

impl<'d> From<Piece<'d>> for Figure<'d> {
    fn from(piece: Piece<'d>) -> Self {
        Self { text: piece.text.into(), piece, day: None }
    }
}

impl<'d> From<Offer<'_, 'd>> for Figure<'d> {
    fn from(Offer { text, cell, .. }: Offer<'_, 'd>) -> Self {
        Self { text, piece: Piece { text: cell.text, place: cell.place }, day: None }
    }
}

impl<'d> Printed<'d> {
    pub(super) fn entries(&self) -> impl Iterator<Item = &Fields<'d>> {
        self.rows
            .iter()
            .filter_map(|row| if let PrintedRow::Entry(fields) = row { Some(fields) } else { None })
    }

    pub(super) fn has_entries(&self) -> bool {
        self.entries().next().is_some()
    }
}
