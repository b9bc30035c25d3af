//! What a run asserts, as against how it words it. A new case expects these, and rounds are compared on them.

use countersign_core::Value;
use countersign_kernel::Run;
use indexmap::IndexMap;

use super::path::Found;
use crate::rehearsal::results;

/// Each single result, and each list that holds one, by its path. Without the lists, an added item would go unseen.
pub(super) fn facts(run: &Run) -> IndexMap<String, Value> {
    let (outputs, mut facts) = (Found::from(Value::from(run.outputs())), IndexMap::new());
    for (path, leaf) in results(run) {
        for list in path.match_indices('[').filter_map(|(at, _)| path.get(..at)) {
            if !facts.contains_key(list) {
                facts.extend(
                    outputs
                        .at(list)
                        .filter(|found| found.value.as_list().is_some())
                        .map(|found| (list.to_owned(), found.value)),
                );
            }
        }
        facts.insert(path, leaf);
    }
    facts
}
