//! A party that is given another name than the one it was introduced by.

use std::sync::LazyLock;

use regex::Regex;

use super::super::quantity::regex;
use super::super::search::Hit;
use super::super::text::{Statement, Text};

/// How many characters a slip may change, and the shortest name in which that is not another name.
const SLIP: usize = 2;
const SHORTEST: usize = 8;

static LEGAL_FORM: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"公司|(?-u:\b)(?:Inc|INC|Ltd|LTD|Limited|LIMITED|LLC|Corporation|CORPORATION)(?-u:\b)")
});
/// What follows a party's label where it signs: `（盖章）：某某公司`.
static LABELLED: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^\s*(?:[（(][^）)]*[）)])?\s*[:：]\s*([\p{Han}（）()]{2,40}?公司)"));

impl Text<'_> {
    pub(super) fn misnamed_parties(&self) -> Vec<Hit> {
        let parties = self.reading.field("parties");
        let names: Vec<String> = parties.items().filter_map(|party| party.field("name").to_text()).collect();
        let misnamed = |statement: &Statement| {
            let name = self
                .relabelled(statement)
                .or_else(|| slip(self.contract.text(&statement.passage), &names))?;
            let mut hit = self.whole(statement);
            hit.values.insert("name".into(), name.into());
            Some(hit)
        };
        self.statements.iter().filter_map(misnamed).collect()
    }

    /// The proper name of a party whose label is followed by another.
    fn relabelled(&self, statement: &Statement) -> Option<String> {
        let (text, parties) = (self.contract.text(&statement.passage), self.reading.field("parties"));
        statement.slots.iter().filter(|slot| slot.quantity.is_none()).find_map(|slot| {
            let given = letters(LABELLED.captures(text.get(slot.printed.end..)?)?.get(1)?.as_str());
            let label = text.get(slot.printed.clone());
            let party = parties
                .items()
                .find(|party| party.field("called").items().any(|it| it.as_text() == label))?;
            party
                .field("name")
                .to_text()
                .filter(|name| name.contains("公司") && !letters(name).starts_with(&given))
        })
    }
}

/// The name that some words ending in a legal form nearly spell.
fn slip(text: &str, names: &[String]) -> Option<String> {
    LEGAL_FORM.find_iter(text).find_map(|form| {
        let before = letters(text.get(..form.end())?);
        let distance = |name: &String| {
            let name = letters(name);
            let ending =
                |length| before.get(before.len().saturating_sub(length)..).unwrap_or_default().to_vec();
            let lengths = name.len().saturating_sub(SLIP)..=name.len() + SLIP;
            let nearest = lengths.map(|length| strsim::generic_levenshtein(&ending(length), &name)).min();
            nearest.filter(|edits| *edits == 0 || (*edits <= SLIP && name.len() >= SHORTEST))
        };
        let (edits, name) = names.iter().filter_map(|name| Some((distance(name)?, name))).min()?;
        (edits > 0 && !text.contains(name.as_str())).then(|| name.clone())
    })
}

fn letters(text: &str) -> Vec<char> {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}
