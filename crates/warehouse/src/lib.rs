//! Exact SQL over snapshotted tables, with lineage. It is the only crate that knows DataFusion.
//!
//! A [`Catalogue`] says what each table must hold and how layers of SQL build on the tables. A [`Warehouse`]
//! is a catalogue with files: ask it for [`Group`]s, and then for the [`Report`] of what became of each row.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `catalogue`, `sql` | a pack's YAML | contracts, and plans that are exact and lose no row unnamed |
//! | `source` | files and sheets | blocks of rows of text, each for its table |
//! | `contract` | those blocks | typed batches, and defects |
//! | `query` | batches | the rows of each layer, accounted for |
//! | `groups`, `survey` | rows, and tallies | sums, and the report |
//!
//! `docs/warehouse.md` is the manual.

mod catalogue;
mod contract;
mod error;
mod groups;
mod place;
mod postgres;
mod query;
mod report;
mod schema;
mod source;
mod sql;
mod survey;
mod values;
mod warehouse;

pub use catalogue::{Extract, Rule, Stewardship};
pub use error::Error;
pub use groups::{Group, Row, Total};
pub use place::RowPlace;
pub use postgres::Database;
pub use report::{Account, Defect, Exclusion, Finding, LayerReport, Ownership, Report, TableReport};
pub use schema::Catalogue;
pub use source::PARQUET;
pub use sql::Derivation;
pub use warehouse::{Inputs, Warehouse};
