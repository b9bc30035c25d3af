//! Renders a run through the Jinja templates of its pack. It knows no domain.
//!
//! [`Templates::load`] compiles a pack's templates, and [`Templates::render`] makes a file of one and a
//! [`Subject`]. The same subject always gives the same bytes. `docs/reports.md` is the template writer's manual.
//!
//! The ending of the path that is rendered decides the format, for all that it includes too. A page is what its
//! template prints, escaped. For any other format the template calls functions that collect typed content, so
//! that text can never become a formula or markup:
//!
//! | Module | Collects |
//! | --- | --- |
//! | `tables` | rows of `cell`s, for a new workbook or CSV |
//! | `fill` | values for a user's own workbook |
//! | `json` | a JSON document |
//! | `redline` | comments and tracked changes for a user's own Word document |
//!
//! `typeset` sets a page of HTML as a Word document or a PDF.
//! `fill` and `redline` edit their files through `ooxml`. `builtin` holds the templates that every pack shares.

mod cell;
mod context;
mod files;
mod fill;
mod filters;
mod format;
mod json;
mod ooxml;
mod output;
mod palette;
mod redline;
mod subject;
mod sums;
mod tables;
mod templates;
mod terms;
mod traced;
mod typeset;

pub use context::url_of;
pub use files::{Fetch, Files};
pub use format::{html_text, stem_and_ending};
pub use subject::{AnsweredGate, OpenGate, Signer, Subject};
pub use templates::{Error, Templates};
pub use terms::{BUILT_IN_TERMS, Terms};
pub use typeset::pdf::Fonts;
