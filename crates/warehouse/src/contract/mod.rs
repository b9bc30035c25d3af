//! A table's contract, checked as its files stream by.
//!
//! `scan` takes the files one by one, `shape` sorts a file's rows, `part` turns those of data into typed
//! columns by way of `cells`, and `keys` and `controls` check the whole.

mod cells;
pub(crate) mod controls;
mod distinct;
mod flaw;
mod keys;
mod numbers;
mod part;
mod records;
mod scan;
mod shape;
mod units;

pub(crate) use self::keys::Repeated;
pub(crate) use self::scan::{Scan, Tally, Terms};
