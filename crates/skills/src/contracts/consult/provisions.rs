//! Chooses the law that the standard tier is shown. The whole library would cost more than a short contract does.

use std::cmp::Reverse;
use std::collections::HashSet;

use indexmap::IndexMap;

use super::{Case, text};

/// Each position votes for the provisions that it rests on: the more, the more of its title the contract has.
pub(super) fn choose(case: &Case) -> Vec<String> {
    if !case.cites_law() {
        return Vec::new();
    }
    let paragraphs = case.contract.prose.paragraphs.iter();
    let in_contract: HashSet<_> = paragraphs.flat_map(|paragraph| pairs(&paragraph.text)).collect();
    let mut votes = IndexMap::<String, usize>::new();
    for position in case.checking.field("positions").items() {
        let title = text(&position, "title");
        let percent =
            100 * pairs(&title).filter(|it| in_contract.contains(it)).count() / pairs(&title).count().max(1);
        for id in position.field("law").items().filter_map(|id| id.to_text()) {
            *votes.entry(id).or_default() += percent * percent;
        }
    }
    votes.sort_by_key(|_, votes| Reverse(*votes));
    votes.into_keys().take(case.settings.most.provisions).collect()
}

/// Most Chinese words are two characters long.
fn pairs(text: &str) -> impl Iterator<Item = (char, char)> {
    text.chars().zip(text.chars().skip(1))
}
