//! Cedar policies, delegations and standing policies.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use countersign::system::{Delegation, Measure, Standing};
use countersign::{Decimal, Error, Pack, SCHEMA, StandingPolicy, StepKind, Timestamp, canonical};
use serde_json::json;

use super::Desk;
use super::users::{joined, limit, role_set};
use crate::Exit;
use crate::arguments::amount;
use crate::identity::Author;
use crate::times;

#[derive(Debug, Subcommand)]
pub(crate) enum PolicyCommand {
    /// Print the policies in force
    Show {
        /// Print the schema that policies are validated against instead
        #[arg(long)]
        schema: bool,
    },
    /// Replace the policies with those of a Cedar file
    Set {
        file: PathBuf,
        #[command(flatten)]
        by: Author,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Delegate {
    /// Who may act in your stead; with nobody, the delegations are listed
    #[arg(requires = "span")]
    to: Option<String>,
    /// When it ends: a date (at its close), a time, or a length such as 10d
    #[arg(long, value_name = "WHEN", value_parser = times::end, group = "span", requires = "to")]
    until: Option<Timestamp>,
    /// When it starts [default: now]
    #[arg(long, value_name = "WHEN", value_parser = times::start, requires = "until")]
    from: Option<Timestamp>,
    /// Only these of your roles
    #[arg(long = "role", value_name = "ROLE", num_args = 1.., value_delimiter = ',', requires = "until")]
    roles: Vec<String>,
    /// A limit below your own
    #[arg(long, value_name = "AMOUNT", value_parser = amount, requires = "until")]
    limit: Option<Decimal>,
    /// End your delegations to them now; an administrator names whose to end
    #[arg(long, value_name = "DELEGATOR", num_args = 0..=1, group = "span", requires = "to")]
    end: Option<Option<String>>,
    #[command(flatten)]
    by: Author,
}

#[derive(Debug, Subcommand)]
pub(crate) enum StandingCommand {
    /// Propose a standing policy for a gate, and be the first to sign it
    Propose(Proposal),
    /// Sign a standing policy; it is in force once two people have
    Sign {
        id: String,
        #[command(flatten)]
        by: Author,
    },
    /// End a standing policy, as one of its signers or an administrator
    Revoke {
        id: String,
        #[command(flatten)]
        by: Author,
    },
    /// List the standing policies
    List,
}

#[derive(Debug, Args)]
pub(crate) struct Proposal {
    /// The name of a shipped pack, or a folder; any change to the pack ends the cover
    pub pack: String,
    /// The gate's step
    step: String,
    /// The largest amount that it approves in one run
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    cap: Decimal,
    /// A date (at its close), a time, or a length such as 90d
    #[arg(long, value_name = "WHEN", value_parser = times::end)]
    expires: Timestamp,
    /// An agent whose judgement may reach the gate
    #[arg(long = "accept", value_name = "AGENT", num_args = 1.., value_delimiter = ',')]
    accepts: Vec<String>,
    /// How long the gate waits for a person first, such as 2d
    #[arg(long, value_name = "LENGTH", value_parser = times::seconds)]
    after: Option<u64>,
    #[command(flatten)]
    by: Author,
}

impl Desk {
    pub(super) async fn policy(&self, command: PolicyCommand) -> Result<Exit> {
        match command {
            PolicyCommand::Show { schema } => {
                let directory = self.home.directory()?;
                let text = if schema { SCHEMA } else { directory.policies() };
                self.output
                    .result(&json!({"policies": directory.policies(), "schema": SCHEMA}), |_| text.into())?;
                Ok(Exit::Done)
            }
            PolicyCommand::Set { file, by } => {
                self.order(
                    Measure::SetPolicies { cedar: countersign::read_text(&file)? },
                    by,
                    "The policies are in force.",
                )
                .await
            }
        }
    }

    pub(super) async fn delegate(&self, delegate: Delegate) -> Result<Exit> {
        let Delegate { to, until, from, roles, limit, end, by } = delegate;
        let Some(to) = to.as_deref().map(canonical) else { return self.list_delegations() };
        let actor = by.user.signer(&self.home).await?;
        let (measure, done) = if let Some(ends) = until {
            let own = self.home.directory()?.user(&actor.name()).map(|user| user.terms.roles.clone());
            let roles = own.filter(|_| roles.is_empty()).unwrap_or_else(|| role_set(&roles));
            let starts = from.unwrap_or_else(Timestamp::now);
            let done = format!("{to} may act as {} from {starts:.0} until {ends:.0}.", joined(&roles));
            (Measure::Delegate(Delegation { to, roles, limit, starts, ends }), done)
        } else {
            let from = end.flatten().map_or_else(|| actor.name(), |name| canonical(&name));
            (Measure::EndDelegation { from, to }, "The delegation has ended.".into())
        };
        self.ordered(self.home.order(measure, &actor, by.reason).await?, done)
    }

    fn list_delegations(&self) -> Result<Exit> {
        #[derive(serde::Serialize)]
        struct Listed<'d> {
            from: &'d str,
            #[serde(flatten)]
            lent: &'d Delegation,
        }
        let directory = self.home.directory()?;
        let listed: Vec<_> =
            directory.delegations(Timestamp::now()).map(|(from, lent)| Listed { from, lent }).collect();
        self.output.list(&listed, "There are no delegations.", |Listed { from, lent }| {
            let limit =
                lent.limit.map_or_else(|| format!("up to the limit of {from}"), |_| limit(lent.limit));
            vec![
                format!("{from} to {}", lent.to),
                joined(&lent.roles),
                limit,
                format!("{:.0} to {:.0}", lent.starts, lent.ends),
            ]
        })?;
        Ok(Exit::Done)
    }

    /// Each prints the policy, so that whoever signs sees its terms.
    pub(super) async fn standing(&self, command: StandingCommand, pack: Option<&Pack>) -> Result<Exit> {
        let (measure, by) = match (command, pack) {
            (StandingCommand::Propose(proposal), Some(pack)) => {
                (Measure::ProposeStanding(proposal.terms(pack)?), proposal.by)
            }
            (StandingCommand::Sign { id, by }, _) => (Measure::SignStanding { id: id.to_uppercase() }, by),
            (StandingCommand::Revoke { id, by }, _) => {
                (Measure::RevokeStanding { id: id.to_uppercase() }, by)
            }
            _ => return self.list_standing(self.home.directory()?.standing_policies().iter()),
        };
        self.home.order(measure.clone(), &by.user.signer(&self.home).await?, by.reason).await?;
        let directory = self.home.directory()?;
        let policy = directory.standing_policies().iter().rfind(|policy| match &measure {
            Measure::SignStanding { id } | Measure::RevokeStanding { id } => policy.id == *id,
            _ => matches!(&measure, Measure::ProposeStanding(terms) if policy.terms == *terms),
        });
        if let Some(policy) = policy.filter(|policy| policy.status(Timestamp::now()) == "proposed") {
            self.output
                .message(format_args!("A second person must sign it: standing sign {} --as NAME", policy.id));
        }
        self.list_standing(policy.into_iter())
    }

    fn list_standing<'d>(&self, policies: impl Iterator<Item = &'d StandingPolicy>) -> Result<Exit> {
        #[derive(serde::Serialize)]
        struct Listed<'d> {
            #[serde(flatten)]
            policy: &'d StandingPolicy,
            status: &'static str,
        }
        let listed: Vec<_> =
            policies.map(|policy| Listed { policy, status: policy.status(Timestamp::now()) }).collect();
        self.output.list(&listed, "There are no standing policies.", |Listed { policy, status }| {
            let terms = &policy.terms;
            vec![
                policy.id.clone(),
                status.replace('_', " "),
                format!("{} ({:.12}), step {}", terms.pack, terms.pack_digest, terms.step),
                limit(Some(terms.cap)),
                format!("after {} s, until {:.0}", terms.silence_seconds, terms.expires),
                format!("accepts [{}]", joined(&terms.accepts)),
                format!("signed by {}", joined(&policy.signers)),
            ]
        })?;
        Ok(Exit::Done)
    }
}

impl Proposal {
    fn terms(&self, pack: &Pack) -> Result<Standing, Error> {
        let kind_of = |name: &str| pack.steps.iter().find(|step| *step.name == *name).map(|step| &step.kind);
        let refused =
            |cause: String| Err(Error::Usage(format!("the pack `{}` has no {cause}", pack.id.name)));
        let gate = match kind_of(&self.step) {
            Some(StepKind::Gate(gate)) if gate.terms.standing => gate,
            _ => return refused(format!("gate `{}` with `standing: true`", self.step)),
        };
        if let Some(name) =
            self.accepts.iter().find(|name| !matches!(kind_of(name), Some(StepKind::Agent(_))))
        {
            return refused(format!("agent `{name}`"));
        }
        Ok(Standing {
            pack: pack.id.name.clone(),
            pack_digest: pack.id.digest,
            step: self.step.clone(),
            kind: gate.kind,
            role: gate.role.clone(),
            cap: self.cap,
            expires: self.expires,
            accepts: self.accepts.iter().cloned().collect(),
            silence_seconds: self.after.unwrap_or_default(),
        })
    }
}
