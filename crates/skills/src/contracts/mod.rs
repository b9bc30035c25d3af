//! Contracts: `contract.read` says what one is and finds its clauses.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `contract` | files | a `Contract`: paragraphs, clause tree and sentences, which every skill here works on |
//! | `pattern` | a pack's patterns | matches in sentences |
//! | `compare` | a contract and its previous draft or template | the changes, and whether only blanks were filled in |
//! | `read` | a contract and the pack's lexicon | its type, parties and clauses by category |
//! | `review` | a contract and the pack's playbooks | checks, findings and a lawyer's decisions on them |
//! | `consult` | a contract and a model's answers | what the model is shown, and its findings |
//!
//! `docs/contract.md` and `docs/lexicon.md` are the manuals.

mod compare;
mod consult;
mod contract;
mod pattern;
mod read;
mod review;
mod sentences;

use std::sync::Arc;

use countersign_documents::Reader;
use countersign_tools::Tool;

pub(crate) fn all(reader: &Reader) -> Vec<Arc<dyn Tool>> {
    let mut tools: Vec<Arc<dyn Tool>> = vec![
        Arc::new(compare::Compare { reader: reader.clone() }),
        Arc::new(read::Read { reader: reader.clone() }),
    ];
    tools.extend(review::tools(reader));
    tools.extend(consult::tools(reader));
    tools
}
