//! API tokens, with which a program reads and prepares in a user's name. A token signs nothing.

use countersign_core::Timestamp;
use countersign_core::system::{Order, Token};
use jiff::SignedDuration;
use serde::Serialize;

use crate::Directory;
use crate::denied::{Denied, require};
use crate::users::check_line;

const MAX_DAYS: i64 = 366;
const MAX_TOKENS_EACH: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct IssuedToken {
    pub user: String,
    pub issued: Timestamp,
    #[serde(flatten)]
    pub token: Token,
}

impl Directory {
    /// Those that are in force.
    pub fn tokens(&self, now: Timestamp) -> impl Iterator<Item = &IssuedToken> {
        self.tokens.values().filter(move |issued| now < issued.token.expires)
    }

    /// If it is in force.
    pub fn token(&self, id: &str, now: Timestamp) -> Option<&IssuedToken> {
        self.tokens.get(id).filter(|issued| now < issued.token.expires)
    }

    pub(crate) fn check_token(&self, token: &Token, order: &Order) -> Result<(), Denied> {
        check_line(&token.label, "a token's label")?;
        require(!self.tokens.contains_key(&token.id), "that token's id is in use")?;
        let life = token.expires.duration_since(order.at);
        require(
            life.is_positive() && life <= SignedDuration::from_hours(MAX_DAYS * 24),
            format!("a token expires in the future, within {MAX_DAYS} days"),
        )?;
        let held = self.tokens(order.at).filter(|issued| issued.user == order.by.name).count();
        require(held < MAX_TOKENS_EACH, format!("a user has at most {MAX_TOKENS_EACH} tokens: revoke one"))
    }

    pub(crate) fn issue_token(&mut self, token: &Token, order: &Order) {
        self.tokens.retain(|_, issued| order.at < issued.token.expires);
        let issued = IssuedToken { user: order.by.name.clone(), issued: order.at, token: token.clone() };
        self.tokens.insert(token.id.clone(), issued);
    }

    /// Its user can, and any administrator. Others are not told that it exists.
    pub(crate) fn revoke_token(&mut self, id: &str, by: &str) -> Result<(), Denied> {
        let is_administrator = self.active(by)?.terms.administrator;
        let may = self.tokens.get(id).is_some_and(|issued| is_administrator || issued.user == by);
        require(may, format!("`{by}` has no token `{id}`"))?;
        self.tokens.remove(id);
        Ok(())
    }

    pub(crate) fn drop_tokens_of(&mut self, name: &str) {
        self.tokens.retain(|_, issued| issued.user != name);
    }
}
