//! Sending notices, and listing those that were sent.

use std::time::Duration;

use anyhow::Result;
use clap::Subcommand;
use countersign::notices::{Attempt, Sending, Sent};
use countersign::{Error, RunId};

use super::Desk;
use crate::Exit;
use crate::output::name_of;

/// A command that was given for nothing else can take its time.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Debug, Subcommand)]
pub(crate) enum Notices {
    /// List every attempt to send a message, or those about one run
    Log { run: Option<RunId> },
    /// Send the notices that wait
    Send {
        /// Also those that have failed, and are not yet due to be tried again
        #[arg(long)]
        now: bool,
    },
}

impl Desk {
    pub(super) async fn notices(&self, command: Notices) -> Result<Exit> {
        match command {
            Notices::Log { run } => {
                self.output.list(&self.home.notices(run)?, "No notices have been sent.", row)?
            }
            Notices::Send { .. } if !self.home.sends_notices() => {
                return Err(Error::Usage("the configuration has no channel under [notify]".into()).into());
            }
            Notices::Send { now } => {
                let sent = self.home.send_notices(Sending { patience: PATIENCE, at_once: now }).await?;
                self.warn_of(&sent);
                self.output.result(&sent, |Sent { messages, waiting, busy, .. }| match busy {
                    true => "Another process is sending notices.".into(),
                    false => format!("Messages sent: {messages}. Notices waiting: {waiting}."),
                })?;
                return Ok(if sent.problems.is_empty() { Exit::Done } else { Exit::Fault });
            }
        }
        Ok(Exit::Done)
    }

    /// It comes after a command has printed its result, and never changes how the command ends.
    pub(super) async fn send_notices(&self) {
        match self.home.send_notices(Sending::default()).await {
            Ok(sent) => {
                self.warn_of(&sent);
                if sent.waiting > 0 {
                    self.output.message(format_args!(
                        "Notices waiting: {}. `notices send` or `resume` sends them.",
                        sent.waiting
                    ));
                }
            }
            Err(error) => self.output.message(format_args!("warning: no notices were sent: {error}")),
        }
    }

    fn warn_of(&self, sent: &Sent) {
        for problem in &sent.problems {
            self.output.message(format_args!("warning: a notice was not sent: {problem}"));
        }
    }
}

fn row(Attempt { at, route, text, result, error, .. }: &Attempt) -> Vec<String> {
    let result = name_of(result) + &error.as_ref().map(|error| format!(" ({error})")).unwrap_or_default();
    let start: Vec<_> = text.lines().take(2).collect();
    vec![format!("{at:.0}"), route.channel.name().into(), route.to.clone(), result, start.join(" · ")]
}
