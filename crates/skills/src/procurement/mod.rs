//! Purchase requests. These skills read and look up; every threshold and decision is in the pack's rule files.
//!
//! | Module | Skill | Gives |
//! | --- | --- | --- |
//! | `words` | `procurement.words` | a message's lines, for a model to quote |
//! | `request` | `procurement.request` | the fields, and all their defects |
//! | `look_up` | `procurement.look_up` | what the reference `tables` say of the `supplier`, and of the `money` |
//! | `listing` | (part of `look_up`) | whether the supplier is on a list |
//! | `link` | `procurement.link` | the other requests that registers have named |
//! | `quotes` | `procurement.quotes` | how many quotes there are, and what they share |
//!
//! `docs/procurement.md` is the manual.

mod link;
mod listing;
mod look_up;
mod money;
mod quotes;
mod request;
mod supplier;
mod tables;
mod words;

use std::sync::Arc;

use countersign_core::name::canonical;
use countersign_core::{Fault, FaultClass, UnknownKind, Value, Wording};
use countersign_documents::Reader;
use countersign_tools::Tool;

const VERSION: &str = "1";

pub(crate) fn all(reader: &Reader) -> Vec<Arc<dyn Tool>> {
    vec![
        Arc::new(words::Words { reader: reader.clone() }),
        Arc::new(request::Check),
        Arc::new(look_up::LookUp::new(reader.clone())),
        Arc::new(link::Link),
        Arc::new(quotes::Quotes { reader: reader.clone() }),
    ]
}

/// What is left of a name or an account number without its case, spaces and punctuation.
fn plain(name: &str) -> String {
    let canonical = canonical(name);
    let plain: String = canonical.chars().filter(|c| c.is_alphanumeric()).collect();
    if plain.is_empty() { canonical } else { plain }
}

fn texts(list: &Value) -> Vec<String> {
    list.as_list().unwrap_or_default().iter().filter_map(Value::to_text).collect()
}

fn unsettled(en: String, zh: String) -> Value {
    Value::unknown(UnknownKind::Unsettled, Wording::new(en, zh))
}

fn unreadable(cause: impl ToString) -> Fault {
    Fault::new(FaultClass::Data, "unreadable_file", cause.to_string())
}
