//! Single sign-on. Administrators sign for what each of a provider's groups stands for, and the provider says
//! who is in which. So its word can give no role that they did not sign for, and never makes an administrator.

use std::collections::BTreeSet;

use countersign_core::Digest;
use countersign_core::system::{Grant, Measure, Provider, Terms, Vouched};
use serde::Serialize;

use crate::denied::{Denied, require};
use crate::users::{check_line, check_terms};
use crate::{Directory, User, name};

const MAX_GROUPS: usize = 500;
/// OpenID Connect Core, section 2.
const MAX_SUBJECT_BYTES: usize = 255;
/// Leaves room for the mark that tells two people of one name apart.
const MAX_STEM_CHARACTERS: usize = 48;

/// Who a user is to a provider. Names there can change and be reused, and only the subject cannot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Identity {
    pub issuer: String,
    pub subject: String,
    pub groups: BTreeSet<String>,
}

impl Directory {
    pub fn provider(&self) -> Option<&Provider> {
        self.provider.as_ref()
    }

    /// Revoked ones too.
    pub fn user_known_as(&self, issuer: &str, subject: &str) -> Option<&User> {
        let is_theirs = |identity: &Identity| identity.issuer == issuer && identity.subject == subject;
        self.users().find(|user| user.identity.as_ref().is_some_and(is_theirs))
    }

    /// What to record of a provider's word: only the groups that stand for something, and the person's name here,
    /// which is never someone else's. None if it changes nothing.
    pub fn news_in(&self, said: &Vouched) -> Result<Option<Vouched>, Denied> {
        let provider = self.trusted(&said.issuer)?;
        let groups = said.groups.iter().filter(|group| provider.groups.contains_key(*group));
        let groups: BTreeSet<_> = groups.cloned().collect();
        let user = self.user_known_as(&said.issuer, &said.subject);
        let earlier = user.and_then(|user| user.identity.as_ref()).map(|identity| &identity.groups);
        if earlier.map_or(groups.is_empty(), |earlier| *earlier == groups) {
            return Ok(None);
        }
        let printed_name = user.map_or_else(|| self.free_name(said), |user| user.printed_name.clone());
        Ok(Some(Vouched { printed_name, groups, ..said.clone() }))
    }

    fn free_name(&self, said: &Vouched) -> String {
        let stem: String = said.printed_name.trim().chars().take(MAX_STEM_CHARACTERS).collect();
        let stem = if name::registrable(&stem).is_ok() { stem } else { "user".into() };
        if self.user(&stem).is_none() {
            return stem;
        }
        let mark = Digest::of_json(&(&said.issuer, &said.subject)).to_string();
        format!("{stem}.{mark:.8}")
    }

    fn trusted(&self, issuer: &str) -> Result<&Provider, Denied> {
        let untrusted = || Denied::Invalid(format!("no administrator has signed for the provider {issuer}"));
        self.provider().filter(|provider| provider.issuer == issuer).ok_or_else(untrusted)
    }

    pub(crate) fn check_provider(&self, provider: Option<&Provider>) -> Result<(), Denied> {
        require(self.provider() != provider, "that changes nothing")?;
        let Some(Provider { issuer, groups }) = provider else { return Ok(()) };
        check_line(issuer, "an issuer")?;
        require(
            (1..=MAX_GROUPS).contains(&groups.len()),
            format!("a provider has 1 to {MAX_GROUPS} groups"),
        )?;
        groups.iter().try_for_each(|(group, grant)| {
            let terms = granted([grant].into_iter(), Terms::default());
            check_line(group, "a group").and(check_terms(&terms)).and(self.check_spelling_of_teams(&terms))
        })
    }

    pub(crate) fn check_vouched(&self, vouched: &Vouched) -> Result<(), Denied> {
        let fits = (1..=MAX_SUBJECT_BYTES).contains(&vouched.subject.len());
        require(fits, format!("a subject has 1 to {MAX_SUBJECT_BYTES} bytes"))?;
        require(
            self.news_in(vouched)?.as_ref() == Some(vouched),
            "that is not what the provider's word changes",
        )?;
        let name = name::registrable(&vouched.printed_name)?;
        match self.user_known_as(&vouched.issuer, &vouched.subject) {
            Some(_) => self.active(&name).map(drop),
            None => require(self.user(&name).is_none(), "the name is taken"),
        }
    }

    pub(crate) fn set_provider(&mut self, provider: Option<Provider>) {
        self.provider = provider;
        self.users.values_mut().for_each(|user| user.follow(self.provider.as_ref()));
    }

    pub(crate) fn vouch(&mut self, vouched: &Vouched) -> Result<(), Denied> {
        let Vouched { issuer, subject, printed_name, groups } = vouched.clone();
        if self.user(&printed_name).is_none() {
            self.add_user(&printed_name, "", &Terms::default());
        }
        let provider = self.provider.clone();
        let user = self.user_mut(&name::canonical(&printed_name))?;
        user.identity = Some(Identity { issuer, subject, groups });
        user.follow(provider.as_ref());
        Ok(())
    }

    /// The key in the measure, if with it someone who has none yet takes their first.
    pub(crate) fn first_key<'m>(&self, name: &str, measure: &'m Measure) -> Option<&'m String> {
        let Measure::ChangeKey { key } = measure else { return None };
        self.active(name).is_ok_and(|user| user.key.is_empty()).then_some(key)
    }
}

impl User {
    /// Gives someone who came by single sign-on what their groups now stand for.
    fn follow(&mut self, provider: Option<&Provider>) {
        let Some(identity) = &self.identity else { return };
        let provider = provider.filter(|provider| provider.issuer == identity.issuer);
        let grants = identity.groups.iter().filter_map(|group| provider?.groups.get(group));
        self.terms = granted(grants, self.terms.clone());
    }

    /// The next sign-on would undo such a change.
    pub(crate) fn check_not_providers(&self, new: &Terms) -> Result<(), Denied> {
        let old = &self.terms;
        require(
            self.identity.is_none()
                || (&old.roles, &old.teams, old.limit) == (&new.roles, &new.teams, new.limit),
            format!("the roles, teams and limit of `{}` come from their groups at the provider", self.name),
        )
    }
}

/// The limit is the highest that any group states, so a group that states none lifts nobody's.
fn granted<'g>(grants: impl Iterator<Item = &'g Grant> + Clone, rest: Terms) -> Terms {
    Terms {
        roles: grants.clone().flat_map(|grant| grant.roles.iter().cloned()).collect(),
        teams: grants.clone().flat_map(|grant| grant.teams.iter().cloned()).collect(),
        limit: grants.filter_map(|grant| grant.limit).max(),
        ..rest
    }
}
