//! Bundles: a run in one file, which anyone can check with no home and no network. `docs/bundles.md` specifies
//! the format.
//!
//! [`export`] writes one and [`verify`] checks one. Both build a [`Dossier`] from the run's events, and every
//! file that a person would read is made from that alone, so verifying can make them again and compare.
//!
//! Verifying goes from the outside in: `archive` and `manifest` vouch for the bytes, `stream` for the events,
//! the kernel and `skills` for what was computed, `acts` for what people did, and `anchor` says how much of it
//! all is tied to something that the verifier already trusted.

mod acts;
mod anchor;
mod archive;
mod dossier;
mod export;
mod flaw;
mod index;
mod manifest;
mod provenance;
mod scans;
mod shared;
mod skills;
mod stream;
mod verdict;
mod verify;

pub use self::acts::{Authority, RecordedAct};
pub use self::anchor::Pins;
pub use self::dossier::{Dossier, Renderer};
pub use self::export::{ExportError, export, files_of};
pub use self::flaw::Flaw;
pub use self::provenance::Provenance;
pub use self::scans::Ocr;
pub use self::stream::Stream;
pub use self::verdict::{Findings, Trusted, TrustedKind, Verdict, taken_on_trust};
pub use self::verify::verify;
