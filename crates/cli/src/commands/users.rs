//! Registering people, and looking after their terms and keys.

use std::collections::BTreeSet;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};
use countersign::release::Version;
use countersign::system::{Measure, SystemEvent, Terms};
use countersign::{Actor, Decimal, Error, Event, Platform, Recorded, Timestamp, canonical, numeral};
use serde::Serialize;

use super::Desk;
use crate::Exit;
use crate::arguments::amount;
use crate::identity::{Author, User, new_passphrase};
use crate::summary::marked;

#[derive(Debug, Subcommand)]
pub(crate) enum UserCommand {
    /// Register a person; their passphrase is asked for, or read from COUNTERSIGN_NEW_PASSPHRASE
    ///
    /// The first user is the administrator. Adding others needs --as an administrator.
    Add {
        name: String,
        /// A role that packs name at their gates
        #[arg(long = "role", value_name = "ROLE", num_args = 1.., value_delimiter = ',')]
        roles: Vec<String>,
        /// A team whose runs they work on
        #[arg(long = "team", value_name = "TEAM", num_args = 1.., value_delimiter = ',')]
        teams: Vec<String>,
        /// The largest amount that they may approve [default: any]
        #[arg(long, value_name = "AMOUNT", value_parser = amount)]
        limit: Option<Decimal>,
        /// A qualification to show with their signatures, such as a licence number
        #[arg(long, value_name = "TEXT")]
        credential: Option<String>,
        /// Let them manage users, policies and retention; it gives no power to approve
        #[arg(long)]
        administrator: bool,
        #[command(flatten)]
        by: User,
    },
    /// List the users
    List,
    /// List every order, refusal and wrong passphrase
    Log,
    /// Change a user's roles, teams, limit or credential
    Set {
        name: String,
        #[command(flatten)]
        change: Change,
        #[command(flatten)]
        by: Author,
    },
    /// End a user's authority for good; their past signatures stand
    Revoke {
        name: String,
        #[command(flatten)]
        by: Author,
    },
    /// Change your own passphrase, and with it your key
    Passphrase {
        #[command(flatten)]
        by: User,
    },
    /// Give a new key to a user who has lost their passphrase; a second administrator repeats the command
    Reset {
        name: String,
        #[command(flatten)]
        by: Author,
    },
    /// Let your own chat account take notices, and decide the gates that accept that
    Link {
        platform: Chat,
        /// Your WeCom UserID or Slack member ID
        account: String,
        #[command(flatten)]
        by: Author,
    },
    /// End your link to a chat account; an administrator can end anyone's
    Unlink {
        platform: Chat,
        /// Whose [default: your own]
        name: Option<String>,
        #[command(flatten)]
        by: Author,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Chat {
    Wecom,
    Slack,
}

impl From<Chat> for Platform {
    fn from(chat: Chat) -> Self {
        match chat {
            Chat::Wecom => Self::Wecom,
            Chat::Slack => Self::Slack,
        }
    }
}

#[derive(Debug, clap::Args)]
#[group(required = true)]
pub(crate) struct Change {
    /// Their roles, in place of those that they have; with no ROLE, none
    #[arg(long = "role", value_name = "ROLE", num_args = 0.., value_delimiter = ',')]
    roles: Option<Vec<String>>,
    /// Their teams, in place of those that they have; with no TEAM, none
    #[arg(long = "team", value_name = "TEAM", num_args = 0.., value_delimiter = ',')]
    teams: Option<Vec<String>>,
    /// The largest amount that they may approve
    #[arg(long, value_name = "AMOUNT", value_parser = amount, conflicts_with = "no_limit")]
    limit: Option<Decimal>,
    /// Let them approve any amount
    #[arg(long)]
    no_limit: bool,
    /// Their qualification; an empty one removes it
    #[arg(long, value_name = "TEXT")]
    credential: Option<String>,
    /// Whether they are an administrator
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true")]
    administrator: Option<bool>,
}

#[derive(Serialize)]
struct Listed<'d> {
    #[serde(flatten)]
    user: &'d countersign::User,
    locked_until: Option<Timestamp>,
}

impl Desk {
    pub(super) async fn user(&self, command: UserCommand) -> Result<Exit> {
        match command {
            UserCommand::Add { name, roles, teams, limit, credential, administrator, by } => {
                let (roles, teams) = (role_set(&roles), role_set(&teams));
                self.add_user(&name, Terms { roles, teams, limit, credential, administrator }, by).await
            }
            UserCommand::List => self.list_users(),
            UserCommand::Log => self.system_log(),
            UserCommand::Set { name, change, by } => {
                let actor = by.user.signer(&self.home).await?;
                let outcome = self.home.set_user(&name, |terms| change.of(terms), &actor, by.reason).await?;
                self.ordered(outcome, format!("The terms of {name} are changed."))
            }
            UserCommand::Revoke { name, by } => {
                self.order(Measure::RevokeUser { user: canonical(&name) }, by, format!("{name} is revoked."))
                    .await
            }
            UserCommand::Passphrase { by } => {
                let actor = by.signer(&self.home).await?;
                let outcome = self.home.change_passphrase(&actor, &new_passphrase(&actor.name())?).await?;
                self.ordered(outcome, "The passphrase is changed.")
            }
            UserCommand::Reset { name, by } => self.reset_user(&name, by).await,
            UserCommand::Link { platform, account, by } => {
                let platform = Platform::from(platform);
                let link = Measure::Link { platform, account: platform.account(&account) };
                self.order(link, by, format!("What this account decides on {platform} now counts as yours."))
                    .await
            }
            UserCommand::Unlink { platform, name, by } => {
                let actor = by.user.signer(&self.home).await?;
                let user = name.map_or_else(|| actor.name(), |name| canonical(&name));
                let unlink = Measure::Unlink { user, platform: platform.into() };
                self.ordered(self.home.order(unlink, &actor, by.reason).await?, "The account is unlinked.")
            }
        }
    }

    async fn add_user(&self, name: &str, terms: Terms, by: User) -> Result<Exit> {
        if self.home.directory()?.users().next().is_none() {
            let outcome = self.home.add_user(name, terms, &new_passphrase(name)?, None).await?;
            return self.ordered(outcome, format!("{name} is registered, and is the administrator."));
        }
        if !terms.administrator && terms.roles.iter().any(|role| role == "admin" || role == "administrator") {
            self.output.message("note: a role makes nobody an administrator; --administrator does");
        }
        let actor = by.signer(&self.home).await?;
        let is_the_same = |measure: &Measure| {
            matches!(measure, Measure::AddUser { printed_name, terms: proposed, .. }
                if canonical(printed_name) == canonical(name) && *proposed == terms)
        };
        let outcome = match self.proposal_for(&actor, is_the_same)? {
            Some(measure) => self.home.order(measure, &actor, None).await?,
            None => self.home.add_user(name, terms, &new_passphrase(name)?, Some(&actor)).await?,
        };
        self.ordered(outcome, format!("{name} is registered."))
    }

    async fn reset_user(&self, name: &str, by: Author) -> Result<Exit> {
        let actor = by.user.signer(&self.home).await?;
        let is_the_same =
            |measure: &Measure| matches!(measure, Measure::ResetKey { user, .. } if *user == canonical(name));
        let outcome = match self.proposal_for(&actor, is_the_same)? {
            Some(measure) => self.home.order(measure, &actor, by.reason).await?,
            None => self.home.reset_user(name, &new_passphrase(name)?, &actor, by.reason).await?,
        };
        self.ordered(outcome, format!("{name} has a new key. Their signatures will show that it was reset."))
    }

    /// The latest measure of someone else's for the actor to second. It has its key, so no passphrase is set.
    fn proposal_for(&self, actor: &Actor, fits: impl Fn(&Measure) -> bool) -> Result<Option<Measure>, Error> {
        let directory = self.home.directory()?;
        let is_administrator = |name: &str| directory.administrators().any(|user| user.name == name);
        let first = directory.proposals(Timestamp::now()).rfind(|first| fits(&first.measure));
        let first = first.filter(|first| first.by.name != actor.name() && is_administrator(&first.by.name));
        Ok(first.map(|first| {
            self.output
                .message(format_args!("Seconding the order that {} gave at {:.0}.", first.by.name, first.at));
            first.measure.clone()
        }))
    }

    fn system_log(&self) -> Result<Exit> {
        self.output.list(
            &self.home.system_history()?,
            "Nothing is on record.",
            |Recorded { at, event, .. }| {
                let (who, what) =
                    if let Event::System(event) = event { describe(event) } else { Default::default() };
                vec![format!("{at:.0}"), event.kind().into(), who, what]
            },
        )?;
        Ok(Exit::Done)
    }

    fn list_users(&self) -> Result<Exit> {
        let (directory, now) = (self.home.directory()?, Timestamp::now());
        let users: Vec<_> =
            directory.users().map(|user| Listed { user, locked_until: user.locked_until(now) }).collect();
        self.output.list(&users, "There are no users yet.", |Listed { user, locked_until }| {
            let notes = [
                user.terms.administrator.then(|| "administrator".into()),
                (!user.terms.teams.is_empty()).then(|| format!("in {}", joined(&user.terms.teams))),
                user.identity.as_ref().map(|_| "single sign-on".into()),
                user.revoked.then(|| "revoked".into()),
                locked_until.map(|until| format!("locked out until {until:.0}")),
                user.resets.last().map(|reset| format!("key reset at {:.0}", reset.at)),
            ];
            let links = user.links.iter().map(|(platform, account)| format!("{platform} {account}"));
            let notes: Vec<_> = notes.into_iter().flatten().chain(links).collect();
            vec![
                user.printed_name.clone(),
                joined(&user.terms.roles),
                limit(user.terms.limit),
                user.terms.credential.clone().unwrap_or_default(),
                joined(&notes),
            ]
        })?;
        Ok(Exit::Done)
    }
}

/// Who it was, and what it concerned. `--json` has the rest.
fn describe(event: &SystemEvent) -> (String, String) {
    let order = match event {
        SystemEvent::Ordered(order) => order,
        SystemEvent::UnlockFailed { user, .. } | SystemEvent::Unlocked { user } => {
            return (user.clone(), String::new());
        }
        SystemEvent::Refused { by, cause } => return (by.clone(), cause.clone()),
        SystemEvent::TokenRevoked { id, by } => return (by.clone(), id.clone()),
        SystemEvent::Erased { run } => return (String::new(), format!("run {run}")),
        SystemEvent::Assessed(it) => return (String::new(), version(&it.candidate.version)),
        SystemEvent::Shadowed(it) => {
            return (
                String::new(),
                format!("{} ({:.12}), {} rounds", it.pack, it.candidate, it.rounds.len()),
            );
        }
    };
    let subject = match &order.measure {
        Measure::AddUser { printed_name: name, .. }
        | Measure::SetUser { user: name, .. }
        | Measure::RevokeUser { user: name }
        | Measure::ResetKey { user: name, .. }
        | Measure::SignStanding { id: name }
        | Measure::RevokeStanding { id: name }
        | Measure::EndDelegation { to: name, .. } => Some(name.clone()),
        Measure::Link { platform, account } => Some(format!("{platform} {account}")),
        Measure::Unlink { user, platform } => Some(format!("{platform} of {user}")),
        Measure::IssueToken(token) => Some(format!("{} {}", token.id, token.label)),
        Measure::SetProvider { provider } => provider.as_ref().map(|provider| provider.issuer.clone()),
        Measure::Vouch(vouched) => Some(format!("{}: {}", vouched.printed_name, joined(&vouched.groups))),
        Measure::Delegate(delegation) => Some(delegation.to.clone()),
        Measure::ProposeStanding(terms) => Some(format!("{}, step {}", terms.pack, terms.step)),
        Measure::Halt(scope)
        | Measure::LiftHalt(scope)
        | Measure::Hold(scope)
        | Measure::ReleaseHold(scope)
        | Measure::Retain { scope, .. } => Some(scope.to_string()),
        Measure::Erase { run, .. } => Some(format!("run {run}")),
        Measure::ProposeRelease(candidate) => Some(version(&candidate.version)),
        Measure::WithdrawCandidate { pack, digest } => Some(format!("{pack} ({digest:.12})")),
        Measure::Release(it) => Some(format!("{} of {}", it.grounds.name(), version(&it.version))),
        Measure::StartCanary(terms) => Some(format!("{}% of {}", terms.percent, version(&terms.live))),
        Measure::EndCanary { pack } => Some(pack.clone()),
        Measure::ChangeKey { .. } | Measure::SetPolicies { .. } => None,
    };
    (marked(&order.by.name, order.by.authenticated), joined(subject.iter().chain(&order.reason)))
}

fn version(Version { pack, .. }: &Version) -> String {
    format!("{} {} ({:.12})", pack.name, pack.version, pack.digest)
}

impl Change {
    fn of(&self, terms: Terms) -> Terms {
        Terms {
            roles: self.roles.as_deref().map_or(terms.roles, role_set),
            teams: self.teams.as_deref().map_or(terms.teams, role_set),
            limit: self.limit.or(terms.limit).filter(|_| !self.no_limit),
            credential: self.credential.clone().or(terms.credential).filter(|text| !text.is_empty()),
            administrator: self.administrator.unwrap_or(terms.administrator),
        }
    }
}

pub(super) fn role_set(roles: &[String]) -> BTreeSet<String> {
    roles.iter().map(|role| role.trim().into()).collect()
}

pub(super) fn joined<'w>(words: impl IntoIterator<Item = &'w String>) -> String {
    words.into_iter().map(String::as_str).collect::<Vec<_>>().join(", ")
}

pub(super) fn limit(limit: Option<Decimal>) -> String {
    limit.map_or_else(|| "no limit".into(), |limit| format!("up to {}", numeral::format(limit, None)))
}
