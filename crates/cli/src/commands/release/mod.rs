//! A pack's versions: proposing, promoting and rolling back.

mod canary;
mod text;

use anyhow::Result;
use clap::Subcommand;
use countersign::OrderOutcome;
use countersign::release::ReleaseGate;
use countersign::releases::{Assessed, difference};
use serde_json::json;

use super::Desk;
use crate::Exit;
use crate::identity::Author;

#[derive(Debug, Subcommand)]
pub(crate) enum ReleaseCommand {
    /// Show a pack's live version, candidate, gates and history, or list all packs
    Status { pack: Option<String> },
    /// Make a folder the candidate: work its cases, and hold it against past runs
    Propose {
        /// A folder, or NAME@shipped for the version that this program ships
        source: String,
        #[command(flatten)]
        by: Author,
    },
    /// Show what differs between two versions
    Diff {
        /// A pack's name, for its candidate; or a folder, NAME@shipped, NAME@NUMBER or NAME@DIGEST
        version: String,
        /// The version to start from [default: the live one]
        #[arg(long, value_name = "VERSION")]
        from: Option<String>,
    },
    /// Hold the candidate against the runs up to now, and list every change that signers would sign for
    Assess { pack: String },
    /// Compare the candidate with the live version's runs, or with a workbook made by hand
    Shadow(super::shadow::Shadow),
    /// Sign for the candidate; it is live once two people have
    Promote {
        pack: String,
        /// The evidence that you have seen, as `release assess` prints it
        #[arg(long, value_name = "DIGEST")]
        evidence: String,
        /// Go on without a gate that could not be checked in full
        #[arg(long, value_name = "GATE", value_delimiter = ',', value_parser = gate, requires = "reason")]
        waive: Vec<ReleaseGate>,
        #[command(flatten)]
        by: Author,
    },
    /// Drop the candidate
    Withdraw {
        pack: String,
        #[command(flatten)]
        by: Author,
    },
    /// Sign for a version that has been live before; it is live again once two people have
    Rollback {
        pack: String,
        /// The number of a release, or the start of a digest [default: the version before]
        #[arg(long, value_name = "VERSION")]
        to: Option<String>,
        #[command(flatten)]
        by: Author,
    },
    /// Try a new prompt, model or tool version on a share of live runs
    #[command(subcommand)]
    Canary(canary::CanaryCommand),
    /// Sign to keep the shipped version live when the program is upgraded
    Pin {
        pack: String,
        #[command(flatten)]
        by: Author,
    },
}

impl Desk {
    pub(super) async fn release(&self, command: ReleaseCommand) -> Result<Exit> {
        let home = &self.home;
        match command {
            ReleaseCommand::Status { pack: None } => {
                self.output.list(&home.release_statuses()?, "There are no packs.", text::row)?;
                Ok(Exit::Done)
            }
            ReleaseCommand::Status { pack: Some(pack) } => {
                self.output
                    .result(&home.release_status(&pack)?, |status| text::status(status, home.command()))?;
                Ok(Exit::Done)
            }
            ReleaseCommand::Propose { source, by } => {
                self.assessed(&home.propose_release(&source, &by.user.signer(home).await?, by.reason).await?)
            }
            ReleaseCommand::Diff { version, from } => self.diff(&version, from.as_deref()),
            ReleaseCommand::Assess { pack } => self.assessed(&home.assess_release(&pack).await?),
            ReleaseCommand::Shadow(shadow) => self.shadow(shadow).await,
            ReleaseCommand::Promote { pack, evidence, waive, by } => {
                let (signer, waived) = (by.user.signer(home).await?, waive.into_iter().collect());
                self.signed(&pack, home.promote(&pack, &evidence, waived, &signer, by.reason).await?)
            }
            ReleaseCommand::Withdraw { pack, by } => {
                let outcome = home.withdraw_candidate(&pack, &by.user.signer(home).await?, by.reason).await?;
                self.ordered(outcome, format!("The candidate of {pack} is withdrawn."))
            }
            ReleaseCommand::Rollback { pack, to, by } => {
                let to = to.map(|which| home.past_version(&pack, &which)).transpose()?;
                self.signed(&pack, home.roll_back(&pack, to, &by.user.signer(home).await?, by.reason).await?)
            }
            ReleaseCommand::Canary(command) => self.canary(command).await,
            ReleaseCommand::Pin { pack, by } => {
                self.signed(&pack, home.pin_release(&pack, &by.user.signer(home).await?, by.reason).await?)
            }
        }
    }

    fn diff(&self, version: &str, from: Option<&str>) -> Result<Exit> {
        let has_candidate = self.home.directory()?.candidate(version).is_some();
        let means_candidate = has_candidate || from.is_none() && self.home.live_version(version)?.is_some();
        let after = self.home.load_pack(&if means_candidate {
            format!("{version}@candidate")
        } else {
            version.into()
        })?;
        let before = match from {
            Some(from) => Some(self.home.load_pack(from)?),
            None => self.home.find_live_pack(&after.id.name)?,
        };
        self.output.result(&difference(before.as_deref(), &after), text::difference)?;
        Ok(Exit::Done)
    }

    /// It is a fault if the candidate cannot be promoted as things stand.
    fn assessed(&self, assessed: &Assessed) -> Result<Exit> {
        self.output
            .result(assessed, |it| text::assessed(it, self.impact_text(&it.impact), self.home.command()))?;
        let Some(candidate) = &assessed.status.candidate else { return Ok(Exit::Fault) };
        let proof = self.home.prove(&*self.home.version(candidate.version.digest)?);
        for fault in proof.unbound.iter().chain(&proof.faults) {
            self.output.message(format_args!(
                "warning: under this configuration its runs would be refused: {fault}"
            ));
        }
        Ok(if candidate.promotable { Exit::Done } else { Exit::Fault })
    }

    fn signed(&self, pack: &str, outcome: OrderOutcome) -> Result<Exit> {
        let status = self.home.release_status(pack)?;
        let result = json!({"outcome": outcome, "live": status.live, "pending": status.pending});
        self.output.result(&result, |_| text::signed(&status, outcome))?;
        Ok(Exit::Done)
    }
}

fn gate(text: &str) -> Result<ReleaseGate, String> {
    let known = ReleaseGate::ALL.into_iter().find(|gate| gate.name() == text);
    known.ok_or_else(|| "give cases, red_lines or regression".into())
}
