//! Registered people: who they are, and how that may change.

use std::collections::BTreeMap;

use countersign_core::act::Platform;
use countersign_core::system::{Order, Terms};
use countersign_core::{Person, Timestamp};
use jiff::SignedDuration;
use serde::Serialize;

use crate::denied::{Denied, require};
use crate::policies::check_limit;
use crate::{Actor, Directory, Identity, canonical, name};

const MAX_FAILURES: u32 = 5;
const LOCK_OUT: SignedDuration = SignedDuration::from_mins(15);
const MAX_ROLES: usize = 100;
const MAX_TEXT_CHARACTERS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct User {
    /// Canonical, as it stands in events.
    pub name: String,
    /// As it was registered.
    pub printed_name: String,
    /// Empty for someone who came by single sign-on, until they set a passphrase.
    pub key: String,
    #[serde(flatten)]
    pub terms: Terms,
    pub revoked: bool,
    pub resets: Vec<Reset>,
    /// The chat accounts that they have signed for as their own.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub links: BTreeMap<Platform, String>,
    /// Who they are to the provider of single sign-on, if they came by that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity: Option<Identity>,
    /// How many wrong passphrases have been given in a row, and when the last was.
    #[serde(skip)]
    pub(crate) failures: Option<(u32, Timestamp)>,
}

/// A key that administrators gave a person, who did not sign for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reset {
    pub key: String,
    pub at: Timestamp,
    pub by: Vec<String>,
    /// The length of the system stream from which it holds.
    pub directory: u64,
}

impl User {
    pub fn locked_until(&self, now: Timestamp) -> Option<Timestamp> {
        let (_, last) = self.failures.filter(|(count, _)| *count >= MAX_FAILURES)?;
        Some(last.checked_add(LOCK_OUT).unwrap_or(Timestamp::MAX)).filter(|until| now < *until)
    }

    /// Whether the last passphrase given was wrong.
    pub fn has_failures(&self) -> bool {
        self.failures.is_some()
    }

    /// The last reset before a signature that was made at this length of the system stream.
    pub fn reset_before(&self, directory: u64) -> Option<&Reset> {
        self.resets.iter().rfind(|reset| reset.directory <= directory)
    }

    pub(crate) fn count_failure(&mut self, at: Timestamp) {
        self.failures = Some((self.failures.map_or(1, |(count, _)| count.saturating_add(1)), at));
    }
}

impl Directory {
    /// Revoked ones too.
    pub fn users(&self) -> impl Iterator<Item = &User> {
        self.users.values()
    }

    /// Any spelling of the name finds them.
    pub fn user(&self, name: &str) -> Option<&User> {
        self.users.get(&canonical(name))
    }

    pub fn administrators(&self) -> impl Iterator<Item = &User> {
        self.users().filter(|user| user.terms.administrator && !user.revoked)
    }

    /// The user with exactly this canonical name, unless they have been revoked.
    pub fn active(&self, name: &str) -> Result<&User, Denied> {
        let user = self.users.get(name).ok_or_else(|| Denied::NoSuchUser(name.into()))?;
        if user.revoked { Err(Denied::Revoked(name.into())) } else { Ok(user) }
    }

    /// The actor as the ledger records them.
    pub fn identify(&self, actor: &Actor) -> Result<Person, Denied> {
        let name = name::stated(actor.given_name())?;
        match actor {
            Actor::Stated(_) if self.users.contains_key(&name) => Err(Denied::Unproved(name)),
            Actor::Local(_) | Actor::Stated(_) => Ok(Person::unauthenticated(name)),
            Actor::LoggedIn(_) => Ok(Person { name: self.active(&name)?.name.clone(), authenticated: true }),
            Actor::Signer { key, .. } if self.active(&name)?.key == key.public() => {
                Ok(Person { name, authenticated: true })
            }
            Actor::Signer { .. } => Err(Denied::WrongKey(name)),
            Actor::Attested { claim, .. }
                if self.active(&name)?.links.get(&claim.platform) == Some(&claim.account) =>
            {
                Ok(Person { name, authenticated: true })
            }
            Actor::Attested { claim, .. } => Err(Denied::NotLinked(claim.platform)),
        }
    }

    pub(crate) fn user_mut(&mut self, name: &str) -> Result<&mut User, Denied> {
        self.users.get_mut(name).ok_or_else(|| Denied::NoSuchUser(name.into()))
    }

    pub(crate) fn check_new_user(&self, printed_name: &str, key: &str, terms: &Terms) -> Result<(), Denied> {
        if let Some(user) = self.users.get(&name::registrable(printed_name)?) {
            let cause = format!("the name is taken by `{}`, and a name is never reused", user.printed_name);
            return Err(Denied::Invalid(cause));
        }
        require(terms.administrator || !self.users.is_empty(), "the first user is an administrator")?;
        self.check_new_key(key)?;
        self.check_spelling_of_teams(terms)?;
        check_terms(terms)
    }

    pub(crate) fn check_new_key(&self, key: &str) -> Result<(), Denied> {
        require(!key.is_empty(), "a key cannot be empty")?;
        require(self.users().all(|user| user.key != key), "that key is in use")
    }

    pub(crate) fn check_not_last_administrator(&self, name: &str) -> Result<(), Denied> {
        let remains = self.administrators().any(|user| user.name != name);
        require(remains, format!("`{name}` is the last administrator"))
    }

    pub(crate) fn add_user(&mut self, printed_name: &str, key: &str, terms: &Terms) {
        let user = User {
            name: canonical(printed_name),
            printed_name: printed_name.trim().into(),
            key: key.into(),
            terms: terms.clone(),
            revoked: false,
            resets: Vec::new(),
            links: BTreeMap::new(),
            identity: None,
            failures: None,
        };
        self.users.insert(user.name.clone(), user);
    }

    pub(crate) fn revoke_user(&mut self, name: &str) -> Result<(), Denied> {
        let user = self.user_mut(name)?;
        user.revoked = true;
        user.links.clear();
        self.drop_tokens_of(name);
        Ok(())
    }

    pub(crate) fn reset_key(&mut self, name: &str, key: &str, orders: &[&Order]) -> Result<(), Denied> {
        let (directory, user) = (self.length() + 1, self.user_mut(name)?);
        let by = orders.iter().map(|order| order.by.name.clone()).collect();
        user.resets.extend(orders.last().map(|order| Reset { key: key.into(), at: order.at, by, directory }));
        (user.key, user.failures) = (key.into(), None);
        // Whoever made the reset necessary may have linked an account of their own, or issued a token.
        user.links.clear();
        self.drop_tokens_of(name);
        Ok(())
    }
}

pub(crate) fn check_terms(terms: &Terms) -> Result<(), Denied> {
    let are_few = terms.roles.len().max(terms.teams.len()) <= MAX_ROLES;
    require(are_few, format!("a user has at most {MAX_ROLES} roles, and as many teams"))?;
    let mut texts = terms.roles.iter().chain(&terms.teams).chain(&terms.credential);
    texts.try_for_each(|text| check_line(text, "a role, a team or a credential"))?;
    terms.limit.map_or(Ok(()), check_limit)
}

pub(crate) fn check_line(text: &str, what: &str) -> Result<(), Denied> {
    let is_plain =
        (1..=MAX_TEXT_CHARACTERS).contains(&text.chars().count()) && !text.contains(char::is_control);
    require(is_plain, format!("{what} is one line of 1 to {MAX_TEXT_CHARACTERS} characters"))
}
