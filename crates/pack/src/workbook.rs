//! What a pack says of the workbook in which people work its results out by hand.

use countersign_rules::Expr;
use indexmap::IndexMap;

/// Its expressions read the pack's outputs.
#[derive(Debug)]
pub struct Workbook {
    /// Gives a record, each leaf of which the workbook must hold.
    pub cells: Expr,
    /// Other names for some of the cells, by key.
    pub names: IndexMap<String, Vec<String>>,
    /// Gives the forms in whose rows and columns the cells stand, as the review's grids have them.
    pub forms: Option<Expr>,
    /// Gives the name of the amounts' unit. With none they are in ones.
    pub unit: Option<Expr>,
    pub decimals: Decimals,
    /// Gives the code of a [`countersign_core::numeral::Rounding`].
    pub rounding: Option<Expr>,
    pub blank_is_zero: bool,
}

/// The places to which both sides are rounded before they are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimals {
    All,
    Fixed(u32),
    /// As many as the pack's own figure is written with.
    Own,
}
