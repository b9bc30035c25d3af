//! Exporting, verifying and replaying.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use countersign::{
    Anchors, Error, Findings, Provenance, RecordedAct, Replayed, RunId, RunView, Setup, Trusted, TrustedKind,
    Verdict, read_pins,
};
use serde::Serialize;
use serde_json::json;

use super::Desk;
use crate::output::{Output, table};
use crate::{Exit, summary};

#[derive(Debug, Subcommand)]
pub(crate) enum Bundles {
    /// Write a run, its sources and its proofs to one file that anyone can verify
    Export {
        run: RunId,
        #[arg(short, long, value_name = "FILE.zip")]
        output: PathBuf,
    },
    /// Check a bundle with no home or network, or else the whole home
    Verify {
        #[arg(value_name = "FILE.zip")]
        bundle: Option<PathBuf>,
        #[command(flatten)]
        pinned: Pinned,
        /// A folder of OCR models, to read the bundle's scans again
        #[arg(long, value_name = "DIR", requires = "bundle")]
        ocr: Option<PathBuf>,
    },
    /// Decide a run again from its record, with no model or tool contacted
    Replay { run: RunId },
}

#[derive(Debug, Args)]
pub(crate) struct Pinned {
    /// A home's or a signer's public key that you already trust, or a file that holds one
    #[arg(long = "key", value_name = "KEY")]
    keys: Vec<String>,
    /// A checkpoint that was kept out of the operator's reach, or a folder of them
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

#[derive(Serialize)]
struct Agreement {
    #[serde(flatten)]
    view: RunView,
    agrees: bool,
    events: usize,
    not_recomputed: Vec<Trusted>,
}

pub(super) async fn verify(setup: &Setup, bundle: &Path, pinned: &Pinned, output: Output) -> Result<Exit> {
    let verdict =
        setup.verify_bundle(bundle, &read_pins(&pinned.keys, pinned.checkpoint.as_deref())?).await?;
    output.result(&verdict, describe)?;
    Ok(if verdict.verified { Exit::Done } else { Exit::Fault })
}

impl Desk {
    pub(super) async fn bundles(&self, command: Bundles) -> Result<Exit> {
        match command {
            Bundles::Export { run, output } => {
                self.output.result(&self.home.export(run, &output).await?, |exported| {
                    format!(
                        "Exported run {run} to {}. It holds the sources in clear.\n\
                         Give its reader a signer's key, a checkpoint or this key by another way:\n  {}",
                        output.display(),
                        exported.key
                    )
                })?;
                Ok(Exit::Done)
            }
            Bundles::Verify { pinned, .. } => self.verify_home(&pinned),
            Bundles::Replay { run } => self.replay(run),
        }
    }

    fn verify_home(&self, Pinned { keys, checkpoint }: &Pinned) -> Result<Exit> {
        let mut pins = read_pins(keys, None)?;
        if !pins.signer_keys.is_empty() || pins.home_keys.len() > 1 {
            return Err(Error::Usage(
                "a home is verified against one key, its own; a signer's anchors a bundle".into(),
            )
            .into());
        }
        let anchors = Anchors::read(None, checkpoint.as_deref()).map_err(Error::from)?;
        self.print_verified(&self.home.verify_home(Anchors { key: pins.home_keys.pop(), ..anchors })?)
    }

    fn replay(&self, run: RunId) -> Result<Exit> {
        let Replayed { case, events, not_recomputed } = match self.home.replay(run)? {
            Ok(replayed) => replayed,
            Err(divergence) => {
                let at = json!({"event": divergence.position + 1, "kind": divergence.kind, "cause": divergence.cause});
                self.output.result(&json!({"run": run, "agrees": false, "divergence": at}), |_| {
                    format!("Run {run} DIVERGES from its record: {divergence}")
                })?;
                return Ok(Exit::Fault);
            }
        };
        let agreement = Agreement { view: self.home.view(&case), agrees: true, events, not_recomputed };
        self.output.result(&agreement, |Agreement { view, not_recomputed, .. }| {
            let (run, trusted) = (summary::run(view, &case.run.outputs()), trusted(not_recomputed));
            format!("{run}\nThe replay agrees with all {events} recorded events.\n{trusted}")
        })?;
        Ok(Exit::Done)
    }
}

fn describe(verdict: &Verdict) -> String {
    let Some(findings) = &verdict.findings else {
        let faults: String = verdict.faults.iter().map(|fault| format!("  {fault}\n")).collect();
        return format!("The bundle FAILS verification:\n{faults}");
    };
    let Findings { run, pack, status, exported, files, events, skills, pages, .. } = findings;
    let unreleased = if findings.released { "" } else { " (unreleased)" };
    let heading = format!(
        "Verified: run {run} of {} {}{unreleased}, {} when exported at {exported:.0}.\n",
        pack.name,
        pack.version,
        status.name()
    );
    let counts = [
        ("files that match the signed manifest", files),
        ("events proved and decided again", events),
        ("results of skills recomputed", skills),
        ("pages rendered again", pages),
    ];
    let counts = table(counts.map(|(what, count)| vec![count.to_string(), what.into()]), "  ");
    let acts = match findings.acts.as_slice() {
        [] => "No one has signed.\n".into(),
        acts => format!("Signatures and other acts:\n{}", table(acts.iter().map(act), "  ")),
    };
    let anchors = match findings.anchors.as_slice() {
        [] => "NOT ANCHORED: the bundle agrees with itself, but anyone could have made it, keys and all.\n\
               Pass --key or --checkpoint with one that did not come from the bundle.\n"
            .into(),
        anchors => format!("Anchored:\n{}", table(anchors.iter().map(|anchor| vec![anchor.clone()]), "  ")),
    };
    // A forger can claim another version too, so this must not be missed among the rest.
    let of_another_version = |it: &Trusted| matches!(it.kind, TrustedKind::SkillResult | TrustedKind::Page);
    let caveat = if findings.not_recomputed.iter().any(of_another_version) {
        "ONLY IN PART: this version of the program, with the OCR models that it was given, cannot recompute the results of skills or pages listed below.\n"
    } else {
        ""
    };
    [
        heading + &counts + &provenance(&findings.release) + caveat,
        acts,
        trusted(&findings.not_recomputed),
        anchors,
    ]
    .join("\n")
}

fn provenance(provenance: &Provenance) -> String {
    match provenance {
        Provenance::Unreleased | Provenance::Shipped => String::new(),
        Provenance::ShippedElsewhere => {
            "The home says that its program shipped this pack. This program does not, and cannot confirm it.\n".into()
        }
        Provenance::Signed { number, grounds, signers: [first, second] } => {
            format!("The pack was live by release {number}, a {grounds} signed by {first} and {second}.\n")
        }
    }
}

fn act(act: &RecordedAct) -> Vec<String> {
    let proof = match (&act.key, &act.policy, act.attested_by) {
        (Some(key), ..) => format!("key {key:.16}"),
        (_, Some(_), _) => "standing policy".into(),
        (.., Some(platform)) => format!("attested by {platform}, not a personal signature"),
        _ if act.logged_in => "logged in, not a signature".into(),
        _ => "unauthenticated".into(),
    };
    let notes = [
        Some(proof),
        act.vouched_by.as_ref().map(|issuer| format!("roles by single sign-on at {issuer}")),
        act.on_behalf_of.as_ref().map(|name| format!("on behalf of {name}")),
        act.key_reset.map(|at| format!("reset at {at:.0}")),
        act.void.then(|| "VOID".into()),
    ];
    vec![
        act.credential.as_ref().map_or_else(|| act.name.clone(), |it| format!("{} ({it})", act.name)),
        format!("{:.0}", act.at),
        format!("{} {}", act.meaning, act.subject.as_deref().unwrap_or_default()),
        notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
    ]
}

fn trusted(all: &[Trusted]) -> String {
    let row = |alike: &[Trusted]| {
        let what = alike.first().map(|first| match first.kind {
            TrustedKind::SkillResult => "results of skills",
            TrustedKind::Page => "pages",
            TrustedKind::ModelReply => "model replies",
            TrustedKind::FetchedResult => "fetched results",
            TrustedKind::RegisterAnswer => "register answers",
            TrustedKind::FailedCall => "failed calls",
            TrustedKind::EnteredValue => "entered values",
            TrustedKind::AttestedDecision => "attested decisions",
        });
        let names = alike.iter().map(|Trusted { name, count, .. }| match count {
            1 => name.clone(),
            _ => format!("{name} ({count})"),
        });
        vec![what.unwrap_or_default().into(), names.collect::<Vec<_>>().join(", ")]
    };
    let rows = all.chunk_by(|one, other| one.kind == other.kind).map(row);
    let clock = vec!["times".into(), "the run's date, and the time of each event".into()];
    format!("Taken as recorded, not recomputed:\n{}", table(rows.chain([clock]), "  "))
}
