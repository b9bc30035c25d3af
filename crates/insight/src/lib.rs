//! Looks back on runs. `docs/audit.md` describes what users see of it.
//!
//! [`why`] follows a value down to its sources. A [`Mask`] is the one way out for whatever must hide a run's
//! content. [`audit`] copies all events to a folder or bucket, and [`Tally`] adds runs up into [`Stats`].
//! [`review`] lays a run out for the person who must check it.

pub mod audit;
mod mask;
pub mod review;
pub mod stats;
mod why;

pub use mask::{Mask, Masking};
pub use stats::{Stats, Tally};
pub use why::{Ground, NoSuchPath, Node, Note, Place, why};
