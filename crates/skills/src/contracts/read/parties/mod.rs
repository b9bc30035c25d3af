//! The parties: their names, what the contract calls them, and their roles.

mod labelled;
mod narrated;
mod side;

use countersign_core::{Type, Value};

pub(super) use self::side::Side;
use super::lexicon::{Kind, Lexicon};
use crate::contracts::contract::{Contract, Passage, Sentence};
use crate::contracts::pattern::{Patterns, Words};

const MOST_PARTIES: usize = 12;
const OPENING_SENTENCES: usize = 250;
/// A word that is used this often stands for a party, even if the opening does not say so.
const LEAST_MENTIONS: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Party<'a> {
    /// None where it is left blank.
    pub(super) name: Option<Passage>,
    /// As printed: `甲方`, `Licensor`, `Acme`.
    called: Vec<String>,
    /// Among the lexicon's roles.
    pub(super) roles: Vec<&'a str>,
}

impl Party<'_> {
    pub(super) fn of_type() -> Type {
        let texts = || Type::list(Type::Text);
        Type::record([("name", Type::Text), ("called", texts()), ("roles", texts())])
    }

    pub(super) fn to_value(&self, contract: &Contract) -> Value {
        Value::record([
            ("name", self.name.as_ref().map_or_else(|| Value::missing("name"), |name| contract.quote(name))),
            ("called", Value::list(self.called.iter().map(|word| word.as_str().into()))),
            ("roles", Value::list(self.roles.iter().map(|role| Value::from(*role)))),
        ])
    }

    fn call(&mut self, word: &str) {
        if !self.is_called(word) {
            self.called.push(word.into());
        }
    }

    fn is_called(&self, word: &str) -> bool {
        self.called.iter().any(|own| own.eq_ignore_ascii_case(word))
    }
}

pub(super) fn find<'a>(contract: &Contract, lexicon: &'a Lexicon) -> Vec<Party<'a>> {
    let opening = contract.sentences.get(..OPENING_SENTENCES).unwrap_or(&contract.sentences);
    let (labelled, narrated) =
        (labelled::find(contract, opening, lexicon), narrated::find(contract, opening, lexicon));
    let found = if narrated.len() >= 2 { [narrated, Vec::new()] } else { [labelled, narrated] };
    let mut parties = Vec::new();
    found.into_iter().flatten().for_each(|party| add(&mut parties, party, contract));
    if parties.len() < 2 {
        mentioned(contract, lexicon).into_iter().for_each(|party| add(&mut parties, party, contract));
    }
    for party in &mut parties {
        party.roles = party.called.iter().flat_map(|word| roles_called(word, lexicon)).collect();
        party.roles.dedup();
    }
    parties
}

/// A cover page, the opening and the signatures all name the same parties.
fn add<'a>(parties: &mut Vec<Party<'a>>, new: Party<'a>, contract: &Contract) {
    let name = |party: &Party<'_>| party.name.as_ref().map(|name| contract.text(name).to_lowercase());
    let is_same = |known: &&mut Party<'_>| match (name(known), name(&new)) {
        (Some(known), Some(new)) if known == new => true,
        _ => new.called.first().is_some_and(|word| known.is_called(word)),
    };
    if let Some(known) = parties.iter_mut().find(is_same) {
        new.called.iter().for_each(|word| known.call(word));
        known.name = known.name.take().or(new.name);
    } else if parties.len() < MOST_PARTIES {
        parties.push(new);
    }
}

fn mentioned<'a>(contract: &Contract, lexicon: &Lexicon) -> Vec<Party<'a>> {
    let used = |Sentence { passage, words, .. }: &Sentence| {
        let found = lexicon.opening.designations.find_all(words).into_iter();
        found.map(|bytes| contract.text(&passage.part(bytes))).collect::<Vec<_>>()
    };
    let mut words: Vec<&str> = contract.sentences.iter().take(OPENING_SENTENCES).flat_map(used).collect();
    words.retain(|word| !word.starts_with(char::is_lowercase));
    let first_use = words.clone();
    words.sort_unstable();
    let is_common = |word: &&str| {
        words.partition_point(|it| it <= word) - words.partition_point(|it| it < word) >= LEAST_MENTIONS
    };
    first_use
        .into_iter()
        .filter(is_common)
        .map(|word| Party { called: vec![word.into()], ..Party::default() })
        .collect()
}

fn roles_called<'a>(word: &str, lexicon: &'a Lexicon) -> Vec<&'a str> {
    let words = Words::new(word);
    let is_called =
        |id: &str, patterns: &Patterns| id.eq_ignore_ascii_case(word) || patterns.is_whole(&words);
    lexicon.roles.iter().filter(|(id, role)| is_called(id, &role.called)).map(|(id, _)| id.as_str()).collect()
}

/// Gives the two roles of this type of contract to parties whose names do not tell: first by what the
/// contract has them do, and then the one that is left to the party that is left.
pub(super) fn infer_roles<'a>(
    parties: &mut [Party<'a>],
    kind: &'a Kind,
    contract: &Contract,
    lexicon: &Lexicon,
) {
    let is_held = |parties: &[Party<'_>], role: &str| parties.iter().any(|party| party.roles.contains(&role));
    let is_free = |party: &Party<'_>| !kind.roles.iter().any(|role| party.roles.contains(&role.as_str()));
    for role in &kind.roles {
        let doer = (!is_held(parties, role)).then(|| doer(parties, role, contract, lexicon)).flatten();
        if let Some(party) = doer.and_then(|doer| parties.get_mut(doer)).filter(|party| is_free(party)) {
            party.roles.push(role);
        }
    }
    let unheld: Vec<_> = kind.roles.iter().filter(|role| !is_held(parties, role)).collect();
    if let ([role], [first, second]) = (unheld.as_slice(), parties) {
        [first, second].into_iter().filter(|party| is_free(party)).for_each(|party| party.roles.push(role));
    }
}

/// The party that most often stands just before what the role does, if it does so twice as often as any other.
fn doer(parties: &[Party<'_>], role: &str, contract: &Contract, lexicon: &Lexicon) -> Option<usize> {
    let does = &lexicon.roles.get(role)?.does;
    let subjects = |Sentence { passage, words, .. }: &Sentence| {
        let before = |start| contract.text(&passage.part(0..start)).trim_end();
        does.find_all(words).into_iter().map(|act| before(act.start)).collect::<Vec<_>>()
    };
    let subjects: Vec<&str> = contract.sentences.iter().flat_map(subjects).collect();
    let times = |party: &Party<'_>| {
        subjects.iter().filter(|text| party.called.iter().any(|word| text.ends_with(word))).count()
    };
    let times: Vec<usize> = parties.iter().map(times).collect();
    let all: usize = times.iter().sum();
    times.iter().position(|own| *own > 0 && *own >= 2 * (all - own))
}
