//! Which party we are.

use countersign_core::Wording;

use super::{Party, roles_called};
use crate::contracts::contract::Contract;
use crate::contracts::pattern::Words;
use crate::contracts::read::lexicon::{Kind, Lexicon};
use crate::statements::{fill, join};

pub(in crate::contracts::read) enum Side<'a> {
    Known(Party<'a>),
    /// With the question for a person.
    Open(Wording),
}

impl<'a> Side<'a> {
    pub(in crate::contracts::read) fn choose(
        given: Option<&str>,
        parties: &[Party<'a>],
        kind: Option<&Kind>,
        contract: &Contract,
        lexicon: &'a Lexicon,
    ) -> Self {
        let say = &lexicon.say;
        let ask = |question| {
            let listed: Vec<_> = parties.iter().map(|party| describe(party, contract)).collect();
            let listed =
                if listed.is_empty() { say.no_parties.clone() } else { join(&listed, &say.list_separator) };
            Self::Open(fill(question, &[("side", &given.unwrap_or_default().into()), ("parties", &listed)]))
        };
        let Some(given) = given else { return ask(&say.no_side) };
        let roles = roles_called(given.trim(), lexicon);
        match matching(given, &roles, parties, contract, lexicon).as_slice() {
            [party] => Self::Known((*party).clone()),
            [] => {
                // Where the contract gives no party a role, ours is as we say.
                let of_kind = |role: &&str| kind.is_some_and(|kind| kind.roles.iter().any(|own| own == role));
                let are_given = parties.iter().any(|party| party.roles.iter().any(of_kind));
                let role = roles.into_iter().find(of_kind).filter(|_| !are_given);
                role.map_or_else(
                    || ask(&say.unknown_side),
                    |role| Self::Known(Party { roles: vec![role], ..Party::default() }),
                )
            }
            _ => ask(&say.ambiguous_side),
        }
    }
}

/// The parties that fit in the most exact way in which any does.
fn matching<'p, 'a>(
    given: &str,
    roles: &[&str],
    parties: &'p [Party<'a>],
    contract: &Contract,
    lexicon: &Lexicon,
) -> Vec<&'p Party<'a>> {
    let given = Words::new(given);
    let sense = |words: &Words| lexicon.opening.translations.which_is_whole(words);
    let closeness = |party: &Party<'_>| {
        let name = party.name.iter().map(|name| contract.text(name));
        let words: Vec<Words> = name.chain(party.called.iter().map(String::as_str)).map(Words::new).collect();
        let tests = [
            words.iter().any(|own| own.contains(&given) && own.len() == given.len()),
            party.roles.iter().any(|role| roles.contains(role)),
            sense(&given).is_some() && words.iter().any(|own| sense(own) == sense(&given)),
            roles.is_empty() && words.iter().any(|own| own.contains(&given)),
            words.iter().any(|own| given.contains(own)),
        ];
        tests.iter().position(|fits| *fits)
    };
    let closest = parties.iter().filter_map(closeness).min();
    parties.iter().filter(|party| closest.is_some() && closeness(party) == closest).collect()
}

fn describe(party: &Party<'_>, contract: &Contract) -> Wording {
    let called = party.called.join(" / ");
    match party.name.as_ref().map(|name| contract.text(name)) {
        Some(name) if called.is_empty() => name.into(),
        Some(name) => Wording::new(format!("{name} ({called})"), format!("{name}（{called}）")),
        None => called.into(),
    }
}
