//! Loads and checks a pack.
//!
//! A pack is a folder, held here as [`PackFiles`]. [`Pack::load`] checks all of it against a [`Catalog`] of
//! tools and gives either a [`Pack`], in which every name resolves and every type fits, or all of its
//! [`Faults`], each at its line. `docs/packs.md` describes the format, and `packs/credit` is a full example.
//! Loading never depends on the operator's configuration: [`Pack::prove`] holds a pack against that.
//! Only [`PackFiles::read_folder`] does I/O.

mod borrow;
mod catalog;
mod departure;
mod faults;
mod files;
mod folder;
pub mod grammar;
mod knowledge;
mod load;
mod model;
mod proof;
mod reach;
mod release;
pub mod review;
mod thresholds;
mod variant;
mod workbook;

pub use borrow::Borrowed;
pub use catalog::Catalog;
pub use faults::Faults;
pub use files::{FilesError, PackFiles};
pub use knowledge::{Retrieval, Shelf, Slice};
pub use load::{Classed, is_plain_name};
pub use model::{
    Agent, Ask, Conduct, ErrorPolicy, Escalation, ForEach, Gate, GateTerms, Grant, GrantedParameter, Input,
    Invariant, Output, Overview, Pack, Phase, RegisterTool, Shape, Step, StepKind, Waivers,
};
pub use proof::Proof;
pub use reach::{Reach, is_written_alike};
pub use release::{Keep, RedLine, Regression, ReleaseTerms, Watched};
pub use thresholds::Tests;
pub use workbook::{Decimals, Workbook};
