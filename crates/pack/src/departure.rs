//! Where a candidate differs from the pinned pack in more than a canary can carry.
//!
//! The manifests are compared as they were put together, so layout, comments and `extend` make no difference.
//! Only listed keys may differ: a key that packs gain later is refused until it is listed here.

use std::collections::BTreeSet;

use countersign_core::Record;
use countersign_rules::yaml::Node;

use crate::Pack;

/// `*` stands for any name or position.
const TEXTS: [&str; 3] = ["steps/*/agent/prompt", "steps/*/agent/examples", "steps/*/agent/phases/*/prompt"];
const SETTINGS: [&str; 10] = [
    "version",
    "extend",
    "include",
    "steps/*/agent/tier",
    "steps/*/agent/max_tokens",
    "tools/*/connection",
    "tools/*/name",
    "tools/*/version",
    "tools/*/schema_digest",
    "tools/*/description",
];

impl Pack {
    /// Each key, such as `params.limit`, and each file in which the candidate differs, other than prompts, tiers
    /// and tool versions. With none, [`Pack::variant`] holds the whole difference.
    pub fn departures(&self, candidate: &Self) -> Vec<String> {
        let mut walk = Walk::default();
        walk.compare(Some(&self.tree), Some(&candidate.tree));
        let Walk { mut departures, texts, .. } = walk;

        // A prompt's file may be data too, and quotes make a text of a number.
        departures.extend(changed("params", &self.params, &candidate.params));
        let data = changed("data", &self.data, &candidate.data);
        let is_manifest =
            |path: &str| self.manifests.iter().chain(&candidate.manifests).any(|it| it.path == path);
        let folders = || self.manifests.iter().chain(&candidate.manifests).map(|it| it.folder.as_str());
        let is_text =
            |path: &str| folders().filter_map(|it| path.strip_prefix(it)).any(|it| texts.contains(it));
        let paths = self.files.iter().chain(candidate.files.iter()).map(|(path, _)| path);
        let files = paths.filter(|path| {
            self.files.get(path) != candidate.files.get(path) && !is_manifest(path) && !is_text(path)
        });
        departures.extend(data.chain(files.map(String::from)));
        departures.into_iter().collect()
    }
}

fn changed<'a>(section: &'a str, ours: &'a Record, theirs: &'a Record) -> impl Iterator<Item = String> {
    let differs = |name: &&String| ours.get(*name) != theirs.get(*name);
    ours.keys().chain(theirs.keys()).filter(differs).map(move |name| format!("{section}.{name}"))
}

#[derive(Default)]
struct Walk<'n> {
    path: Vec<String>,
    departures: BTreeSet<String>,
    /// The files of prompts and examples, as either pack names them.
    texts: BTreeSet<&'n str>,
}

impl<'n> Walk<'n> {
    fn compare(&mut self, ours: Option<&'n Node>, theirs: Option<&'n Node>) {
        if self.is_at(&TEXTS) {
            let files = ours.into_iter().chain(theirs).filter_map(Node::as_text);
            return self.texts.extend(files.map(|file| file.strip_prefix("./").unwrap_or(file)));
        }
        if self.is_at(&SETTINGS) {
            return;
        }
        let Some((ours, theirs)) = ours.zip(theirs) else { return self.depart() };
        match (ours.as_mapping().zip(theirs.as_mapping()), ours.as_list().zip(theirs.as_list())) {
            (Some((our_entries, their_entries)), _) => {
                let added = their_entries.iter().filter(|entry| ours.get(&entry.name).is_none());
                for entry in our_entries.iter().chain(added) {
                    self.descend(entry.name.clone(), ours.get(&entry.name), theirs.get(&entry.name));
                }
            }
            (_, Some((ours, theirs))) if ours.len() == theirs.len() => {
                for (position, (ours, theirs)) in (1_usize..).zip(ours.iter().zip(theirs)) {
                    self.descend(position.to_string(), Some(ours), Some(theirs));
                }
            }
            _ if is_scalar(ours) && is_scalar(theirs) && ours.as_text() == theirs.as_text() => {}
            _ => self.depart(),
        }
    }

    fn descend(&mut self, name: String, ours: Option<&'n Node>, theirs: Option<&'n Node>) {
        self.path.push(name);
        self.compare(ours, theirs);
        self.path.pop();
    }

    fn depart(&mut self) {
        self.departures.insert(self.path.join("."));
    }

    fn is_at(&self, patterns: &[&str]) -> bool {
        patterns.iter().map(|pattern| pattern.split('/')).any(|parts| {
            parts.clone().count() == self.path.len()
                && parts.zip(&self.path).all(|(part, name)| part == "*" || part == name)
        })
    }
}

fn is_scalar(node: &Node) -> bool {
    node.as_mapping().is_none() && node.as_list().is_none()
}
