//! Advice on a key that is no slip of spelling: it is indented wrongly, or is another tool's word.

use std::collections::BTreeSet;

use super::{Entry, Form, Key, Node};

/// What other formats call a key, and what we do. The first that the mapping may have is offered.
const SYNONYMS: [(&[&str], &str); 7] = [
    (&["if", "condition"], "when"),
    (&["needs", "depends_on"], "after"),
    (&["args", "arguments", "inputs"], "with"),
    (&["parameters"], "params"),
    (&["message"], "reason"),
    (&["description"], "about"),
    (&["description", "name"], "title"),
];

/// `stray` stands in `mapping`, whose keys should be among `here`, in a file of the form `root`.
pub(super) fn advice(stray: &Entry, mapping: &Node, here: &[Key], root: Form) -> Option<String> {
    let name = stray.name.as_str();
    let mut written = here.iter().filter(|key| mapping.get(key.name).is_some());
    if let Some(owner) = written.find(|key| would_take(key.form, stray)) {
        return Some(format!("`{name}` belongs under `{}`: indent it further", owner.name));
    }
    if let Some((_, ours)) = SYNONYMS.iter().find(|(theirs, ours)| theirs.contains(&name) && has(here, ours))
    {
        return Some(format!("did you mean `{ours}`?"));
    }
    Some(format!("`{name}` belongs beside `{}`: indent it less", owner_above(root, here, name)?))
}

/// Where the author chooses the names, an entry is known by the keys under it.
fn would_take(form: Form, stray: &Entry) -> bool {
    let fits = |keys: &&[Key]| match (form, stray.value.as_mapping()) {
        (Form::Map(_), Some(under @ [_, ..])) => under.iter().all(|entry| has(keys, &entry.name)),
        (Form::Map(_), _) => false,
        _ => has(keys, &stray.name),
    };
    form.tables(&mut BTreeSet::new()).iter().any(fits)
}

/// The key that holds `here`, if `name` may stand beside it.
fn owner_above(root: Form, here: &[Key], name: &str) -> Option<&'static str> {
    let (mut seen, here) = (BTreeSet::new(), Key::names(here));
    let mut tables = root.tables(&mut seen);
    while let Some(table) = tables.pop() {
        for key in table {
            let below = key.form.tables(&mut seen);
            if has(table, name) && below.iter().any(|keys| Key::names(keys) == here) {
                return Some(key.name);
            }
            tables.extend(below);
        }
    }
    None
}

fn has(keys: &[Key], name: &str) -> bool {
    keys.iter().any(|key| key.name == name)
}
