//! Contracts: `contract.read` says what one is and finds its clauses.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `contract` | files | a `Contract`: paragraphs, clause tree and sentences, which every skill here works on |
//! | `pattern` | a pack's patterns | matches in sentences |
//! | `read` | a contract and the pack's lexicon | its type, parties and clauses by category |
//!
//! `docs/contract.md` and `docs/lexicon.md` are the manuals.

mod contract;
mod pattern;
mod read;
mod sentences;

use std::sync::Arc;

use countersign_documents::Reader;
use countersign_tools::Tool;

pub(crate) fn all(reader: &Reader) -> Vec<Arc<dyn Tool>> {
    vec![Arc::new(read::Read { reader: reader.clone() })]
}
