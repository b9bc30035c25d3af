//! What makes two submissions the same case, for a canary's share and for the count of shadow rounds.

use std::collections::BTreeMap;

use countersign_core::event::Submission;
use countersign_core::{Data, Digest, Value};
use countersign_pack::Pack;

/// It leaves out a row's id, which may be its file's name, and the organisation's tables, which change from day to
/// day while the case stays the same.
pub fn matter(pack: &Pack, submission: &Submission) -> Digest {
    let is_own = |name: &String| !pack.is_reference(name) && pack.conduct.row_id.as_ref() != Some(name);
    of_fields(submission.inputs.iter().filter(|(name, _)| is_own(name)))
}

/// The same whatever files are called and in whatever order, however a number is written, and whoever gave it.
fn essence(value: &Value) -> Digest {
    match &value.data {
        Data::File(file) => file.digest,
        Data::Number(number) => Digest::of(number.normalize().to_string()),
        Data::List(items) => {
            let mut essences: Vec<_> = items.iter().map(essence).collect();
            if items.iter().all(|item| item.as_file().is_some()) {
                essences.sort();
            }
            Digest::of_json(&essences)
        }
        Data::Record(fields) => of_fields(fields.iter()),
        _ => Digest::of_json(&value.to_text()),
    }
}

fn of_fields<'v>(fields: impl Iterator<Item = (&'v String, &'v Value)>) -> Digest {
    Digest::of_json(&fields.map(|(name, field)| (name, essence(field))).collect::<BTreeMap<_, _>>())
}
