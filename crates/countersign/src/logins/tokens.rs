//! API tokens. Issuing and revoking one are on the system stream, so the directory knows which are in force.

use countersign_core::Timestamp;
use countersign_core::system::{Measure, SystemEvent, Token};
use countersign_governance::{Actor, Denied, IssuedToken};
use jiff::SignedDuration;

use super::new_secret;
use crate::people::random;
use crate::{Countersign, Error};

/// Lets a scanner for leaked secrets recognise one.
const PREFIX: &str = "cs_";

impl Countersign {
    /// Gives the token itself too, which cannot be had again.
    pub async fn issue_token(
        &self,
        by: &Actor,
        label: &str,
        life: SignedDuration,
        read_only: bool,
    ) -> Result<(IssuedToken, String), Error> {
        let (id, issued) = (hex::encode(random::<6>()?), Timestamp::now());
        let secret = format!("{PREFIX}{id}_{}", new_secret()?);
        let (digest, expires) =
            (self.digest_of("token", &secret), issued.checked_add(life).unwrap_or(Timestamp::MAX));
        let token = Token { id, label: label.trim().into(), digest, read_only, expires };
        self.order(Measure::IssueToken(token.clone()), by, None).await?;
        Ok((IssuedToken { user: by.name(), issued, token }, secret))
    }

    /// None unless it is in force.
    pub fn token(&self, secret: &str) -> Result<Option<IssuedToken>, Error> {
        let (directory, digest) = (self.directory()?, self.digest_of("token", secret));
        let parts = secret.strip_prefix(PREFIX).and_then(|rest| rest.split_once('_'));
        let issued = parts.and_then(|(id, _)| directory.token(id, Timestamp::now()));
        Ok(issued.filter(|issued| issued.token.digest == digest).cloned())
    }

    /// Its user can, and any administrator.
    pub async fn revoke_token(&self, id: &str, by: &Actor) -> Result<(), Error> {
        let by = self.directory()?.identify(by)?;
        if !by.authenticated {
            return Err(Denied::Unauthenticated.into());
        }
        Ok(self.runtime.note(SystemEvent::TokenRevoked { id: id.into(), by: by.name }).await?)
    }
}
