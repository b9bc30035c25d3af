//! What lets programs and people into the server: API tokens, and trust in a provider of single sign-on.

use anyhow::Result;
use clap::Subcommand;
use countersign::system::{Measure, Provider};
use countersign::{Error, IssuedToken, Timestamp};
use jiff::SignedDuration;
use serde_json::json;

use super::Desk;
use super::users::{joined, limit};
use crate::identity::{Author, User};
use crate::output::table;
use crate::{Exit, times};

#[derive(Debug, Subcommand)]
pub(crate) enum TokenCommand {
    /// Issue a token that reads and prepares as you, and print it once
    Add {
        /// What it is for
        label: String,
        /// How long it lasts, up to 366d
        #[arg(long, value_name = "LENGTH", default_value = "90d", value_parser = times::seconds)]
        expires: u64,
        /// Let it change nothing
        #[arg(long)]
        read_only: bool,
        #[command(flatten)]
        by: User,
    },
    /// List the tokens in force
    List,
    /// End one of your tokens; an administrator can end anyone's
    Revoke {
        id: String,
        #[command(flatten)]
        by: User,
    },
}

#[derive(Debug, Subcommand)]
pub(crate) enum SsoCommand {
    /// Sign for the provider and the groups under [server.sso] in the configuration
    Trust {
        #[command(flatten)]
        by: Author,
    },
    /// End that trust, which takes away every role that the provider's groups gave
    Distrust {
        #[command(flatten)]
        by: Author,
    },
    /// List what each group stands for, as signed
    Show,
}

impl Desk {
    pub(super) async fn token(&self, command: TokenCommand) -> Result<Exit> {
        match command {
            TokenCommand::Add { label, expires, read_only, by } => {
                let life = SignedDuration::from_secs(expires.try_into().unwrap_or(i64::MAX));
                let signer = by.signer(&self.home).await?;
                let (IssuedToken { token, .. }, secret) =
                    self.home.issue_token(&signer, &label, life, read_only).await?;
                let (id, expires) = (token.id, token.expires);
                self.output
                    .message(format_args!("The token {id} lasts until {expires:.0}. It is not shown again."));
                self.output
                    .result(&json!({"id": id, "token": secret, "expires": expires}), |_| secret.clone())?;
            }
            TokenCommand::List => {
                let directory = self.home.directory()?;
                let tokens: Vec<_> = directory.tokens(Timestamp::now()).collect();
                self.output.list(
                    &tokens,
                    "No token is in force.",
                    |IssuedToken { user, token, .. }| {
                        let reach = if token.read_only { "read-only" } else { "" };
                        let expires = format!("until {:.0}", token.expires);
                        vec![token.id.clone(), user.clone(), token.label.clone(), expires, reach.into()]
                    },
                )?;
            }
            TokenCommand::Revoke { id, by } => {
                self.home.revoke_token(&id, &by.signer(&self.home).await?).await?;
                self.output.result(&json!({"revoked": id}), |_| "The token is revoked.".into())?;
            }
        }
        Ok(Exit::Done)
    }

    pub(super) async fn sso(&self, command: SsoCommand) -> Result<Exit> {
        match command {
            SsoCommand::Trust { by } => {
                let provider = self
                    .provider
                    .clone()
                    .ok_or_else(|| Error::Usage("the configuration has no [server.sso]".into()))?;
                self.output.message(described(&provider));
                let done = "The provider now says who is in each of these groups.";
                self.order(Measure::SetProvider { provider: Some(provider) }, by, done).await
            }
            SsoCommand::Distrust { by } => {
                self.order(Measure::SetProvider { provider: None }, by, "No provider is trusted.").await
            }
            SsoCommand::Show => {
                let directory = self.home.directory()?;
                self.output.result(&directory.provider(), |provider| match provider {
                    Some(provider) => described(provider),
                    None => "No provider is trusted.".into(),
                })?;
                Ok(Exit::Done)
            }
        }
    }
}

fn described(provider: &Provider) -> String {
    let rows = provider.groups.iter().map(|(group, grant)| {
        let teams = if grant.teams.is_empty() { "no team".into() } else { joined(&grant.teams) };
        vec![group.clone(), joined(&grant.roles), format!("in {teams}"), limit(grant.limit)]
    });
    format!("{}\n{}", provider.issuer, table(rows, "  "))
}
