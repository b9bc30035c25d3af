//! Versioned passages, and one search over words, vectors and links. `docs/knowledge.md` is the manual.
//!
//! An [`Input`] is a file split into [`Passage`]s. [`Library::add`] syncs a base of the home with it, which
//! gives a new [`Snapshot`]: named by its digest, never changed, and kept for good. A snapshot is always read
//! through a [`Slice`] and as of a day.
//!
//! ```
//! use countersign_knowledge::{Slice, Snapshot};
//!
//! let law = Snapshot::from_json_lines("law.jsonl", r#"{"id": "民法典第五百八十五条", "text": "可以约定违约金。"}"#)?;
//! let found = law.search("民法典第585条", &Slice::default(), "2026-01-01".parse()?, 10, None);
//! assert_eq!(found.hits[0].passage.text, "可以约定违约金。");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entries;
mod error;
mod input;
mod library;
mod passage;
mod recent;
mod search;
mod snapshot;
mod store;
mod update;
mod vectors;

pub use entries::{Labels, Tally};
pub use error::{Error, Result};
pub use input::{Input, decode, parse_date};
pub use library::{Change, ChangeKind, Library};
pub use passage::{Passage, Slice, Source, Standing};
pub use search::{Found, Hit, Link, LinkKind, Method};
pub use snapshot::Snapshot;
pub use store::Revision;
pub use update::{Progress, Updated};
