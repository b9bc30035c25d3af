//! Checkpoints, the verdict on a whole home, backups, and the move to PostgreSQL.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use countersign::{Anchor, Countersign, HomeReport, Restored, Setup};
use serde::Serialize;
use serde_json::json;

use super::Desk;
use crate::Exit;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub(crate) enum Proofs {
    /// Check every event, and sign a checkpoint to keep elsewhere
    Checkpoint {
        /// Write it to this folder, as well as to the configured one
        #[arg(long, value_name = "DIR")]
        to: Option<PathBuf>,
        /// Only print the public key that signs checkpoints
        #[arg(long, conflicts_with = "to")]
        key: bool,
    },
    /// Copy the home to an empty folder while it is in use
    Backup {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Where to save the home key, which the backup does not hold
        #[arg(long, value_name = "FILE")]
        key_file: PathBuf,
    },
    /// Remove the stored files that a crash has left without a run
    Sweep,
}

#[derive(Debug, Args)]
pub(crate) struct Restore {
    #[arg(value_name = "DIR")]
    backup: PathBuf,
    /// The home key, as `backup` saved it
    #[arg(long, value_name = "FILE")]
    key_file: PathBuf,
    /// The old home, or a folder of its checkpoints besides the configured one, to learn of later erasures from
    #[arg(long, value_name = "DIR")]
    erasures: Vec<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct Migrate {
    /// Let this role of PostgreSQL use the ledger, with no right to change or delete events
    #[arg(long, value_name = "ROLE")]
    grant: Vec<String>,
}

#[derive(Serialize)]
struct Verdict<'a, T> {
    verified: bool,
    anchored: bool,
    #[serde(flatten)]
    details: &'a T,
}

impl Desk {
    pub(super) async fn proofs(&self, command: Proofs) -> Result<Exit> {
        match command {
            Proofs::Checkpoint { key: true, .. } => {
                let key = self.home.checkpoint_key();
                self.output.result(&json!({"key": key}), |_| key.to_string())?;
            }
            Proofs::Checkpoint { to, .. } => self.checkpoint(to.as_deref()).await?,
            Proofs::Backup { folder, key_file } => {
                self.home.backup(&folder, &key_file)?;
                let (folder, key_file) = (folder.display().to_string(), key_file.display().to_string());
                self.output.result(&json!({"backup": folder, "key_file": key_file}), |_| {
                    format!("Backed up to {folder}.\nNothing in it can be read without {key_file}: keep the two apart.")
                })?;
            }
            Proofs::Sweep => {
                let removed = self.home.sweep().await?;
                self.output.result(&json!({"removed": removed}), |_| {
                    format!("Removed {}.", count(removed as u64, "file"))
                })?;
            }
        }
        Ok(Exit::Done)
    }

    async fn checkpoint(&self, to: Option<&Path>) -> Result<()> {
        let (checkpoint, files) = self.home.checkpoint(to).await?;
        let (tree, key) = (checkpoint.tree(), self.home.checkpoint_key());
        let paths: Vec<_> = files.iter().map(|file| file.display().to_string()).collect();
        let fields = json!({"checkpoint": checkpoint, "events": tree.size, "root": tree.root, "key": key, "files": paths});
        self.output.result(&fields, |_| checkpoint.to_string())?;
        paths.iter().for_each(|path| self.output.message(format_args!("Written to {path}")));
        if files.is_empty() {
            self.output.message("Keep this where the home's operator cannot change it: use --to DIR, or set `folder` under [checkpoints] in the configuration.");
        }
        Ok(())
    }

    /// The command has done its work by now, so this does not change how it ends.
    pub(super) async fn keep_checkpoint(&self) {
        if let Err(error) = self.home.keep_checkpoint().await {
            self.output.message(format_args!("warning: no checkpoint was kept: {error}"));
        }
    }

    pub(super) fn print_verified(&self, report: &HomeReport) -> Result<Exit> {
        conclude(self.output, report, report, describe(report))
    }
}

pub(super) async fn restore(home: &Path, setup: Setup, arguments: &Restore, output: Output) -> Result<Exit> {
    let Restore { backup, key_file, erasures } = arguments;
    let restored = Countersign::restore(home, setup, backup, key_file, erasures).await?;
    let Restored { erased_again, erasures_from, later_checkpoint, report } = &restored;
    let mut lines = vec![format!("Restored to {}.", home.display())];
    lines.extend(
        erased_again
            .iter()
            .map(|run| format!("Run {run} was erased after the backup, and has been erased again.")),
    );
    if erasures_from.is_empty() {
        lines.push("No --erasures or checkpoint folder was given: a run erased after the backup may be readable again.".into());
    }
    if let Some(Anchor { file, events }) = later_checkpoint {
        lines.push(format!(
            "The home once had {events} events ({}); those after the backup are lost. `verify` fails against the later checkpoints until you move them aside.",
            file.display()
        ));
    }
    lines.push("Before resuming a run, check that it sent no write after the backup.".into());
    lines.extend(describe(report));
    conclude(output, &restored, report, lines)
}

pub(super) fn migrate(
    home: &Path,
    setup: Setup,
    Migrate { grant }: &Migrate,
    output: Output,
) -> Result<Exit> {
    let migrated = Countersign::migrate(home, setup, grant)?;
    let mut lines = vec![
        if migrated.moved { "Moved the ledger to PostgreSQL." } else { "The tables are up to date." }.into(),
    ];
    lines.extend(grant.iter().map(|role| format!("The role {role} may use the ledger.")));
    lines.extend(describe(&migrated.report));
    if migrated.moved && migrated.report.faults.is_empty() {
        lines.push(format!(
            "No erasure reaches the old copy. Delete ledger.db, blobs and knowledge from {} once the store is backed up, and keep home.key.",
            home.display()
        ));
    }
    conclude(output, &migrated, &migrated.report, lines)
}

fn conclude(
    output: Output,
    details: &impl Serialize,
    report: &HomeReport,
    lines: Vec<String>,
) -> Result<Exit> {
    let verified = report.faults.is_empty();
    let verdict = Verdict { verified, anchored: verified && report.anchor.is_some(), details };
    output.result(&verdict, |_| lines.join("\n"))?;
    Ok(if verified { Exit::Done } else { Exit::Fault })
}

fn describe(report: &HomeReport) -> Vec<String> {
    let HomeReport { runs, erased, events, files, stored_checkpoints, .. } = *report;
    if !report.faults.is_empty() {
        let faults = report.faults.iter().map(|fault| format!("  {fault}"));
        return ["The home FAILS verification:".into()].into_iter().chain(faults).collect();
    }
    let counts =
        [(events, "event"), (runs, "run"), (files, "file"), (stored_checkpoints, "stored checkpoint")];
    let mut lines =
        vec![format!("Verified: {}.", counts.map(|(number, noun)| count(number, noun)).join(", "))];
    if report.acts > 0 {
        lines.push(format!("Checked for signature and authority: {} of people.", count(report.acts, "act")));
    }
    if erased > 0 {
        lines.push(format!("Erased, and checked by commitments alone: {}.", count(erased, "run")));
    }
    lines.push(match &report.anchor {
        Some(anchor) if anchor.events >= events => format!("Anchored: {} covers every event.", anchor.file.display()),
        Some(anchor) => format!(
            "Anchored up to event {} by {}. No checkpoint kept elsewhere covers the other {}.",
            anchor.events,
            anchor.file.display(),
            events - anchor.events
        ),
        None => "Not anchored by any checkpoint kept outside the home: whoever has its key could have rebuilt it, and anyone could have put back an older copy.".into(),
    });
    lines.extend(report.key_pinned.then(|| "The home's key is the pinned one.".into()));
    lines
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
