//! Fills a home with runs of ten steps that each give about 1 KB, and times checkpoints, proofs and verifying.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use countersign_core::event::{Event, Status, StepEvent, Work};
use countersign_core::{Decimal, Digest, Instance, RunId, Slot, Value};
use countersign_ledger::{Anchors, Batch, Created, Kept, Ledger, NewRun};
use serde_json::json;
use tokio::task::JoinSet;

const STEPS: u64 = 10;
const EVENTS_PER_RUN: u64 = 2 * STEPS;
/// So that the events of different runs lie between each other, as they do in use.
const RUNS_IN_FLIGHT: u64 = 64;

pub(crate) async fn run(events: u64, home: Option<PathBuf>) -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let ledger = Ledger::open(&home.unwrap_or_else(|| folder.path().join("home")))?;
    let runs = events.div_ceil(EVENTS_PER_RUN);
    let (first, fill_s) = timed(fill(&ledger, runs)).await?;
    let (checkpoint, fold_s) = timed(ledger.quick_checkpoint()).await?;
    one_run(&ledger).await?;
    let (_, next_checkpoint_s) = timed(ledger.quick_checkpoint()).await?;
    let (_, evidence_s) = timed(ledger.evidence(&[first])).await?;

    let anchors =
        Anchors { checkpoints: vec![Kept { place: "memory".into(), checkpoint }], ..Anchors::default() };
    let (verified, verify_s) = timed(async { ledger.verify(&anchors) }).await?;
    ensure!(verified.faults.is_empty(), "the home fails verification: {:?}", verified.faults);
    ensure!(verified.events == (runs + 1) * EVENTS_PER_RUN, "only {} events were verified", verified.events);
    let line = json!({
        "events": verified.events, "stored_bytes": ledger.stored_bytes()?, "fill_s": fill_s, "fold_s": fold_s,
        "next_checkpoint_s": next_checkpoint_s, "evidence_of_a_run_s": evidence_s, "verify_s": verify_s,
        "verified_per_s": (verified.events as f64 / verify_s).round(),
        "peak_rss_mib": crate::steps::memory_mib("status", "VmHWM:"),
    });
    println!("{line}");
    Ok(ExitCode::SUCCESS)
}

async fn timed<T, E>(work: impl Future<Output = Result<T, E>>) -> Result<(T, f64), E> {
    let start = Instant::now();
    Ok((work.await?, start.elapsed().as_micros() as f64 / 1e6))
}

/// Gives the first run.
async fn fill(ledger: &Ledger, runs: u64) -> Result<RunId> {
    let first = one_run(ledger).await?;
    let mut workers = JoinSet::new();
    for worker in 1..=RUNS_IN_FLIGHT {
        let ledger = ledger.clone();
        workers.spawn(async move {
            for _ in (worker..runs).step_by(RUNS_IN_FLIGHT as usize) {
                one_run(&ledger).await?;
            }
            anyhow::Ok(())
        });
    }
    workers.join_all().await.into_iter().collect::<Result<()>>()?;
    Ok(first)
}

async fn one_run(ledger: &Ledger) -> Result<RunId> {
    let new = NewRun { pack: "steps".into(), key: None, files: Vec::new() };
    let Created::New(mut cursor) = ledger.create(new, step(1)).await? else {
        bail!("a run with no key exists")
    };
    for index in 2..=STEPS {
        ledger.append(&mut cursor, step(index)).await?;
    }
    Ok(cursor.run())
}

fn step(index: u64) -> Batch {
    let mut random = [0; 720];
    fastrand::fill(&mut random);
    let output =
        Value::record([("index", Decimal::from(index).into()), ("text", STANDARD.encode(random).into())]);
    let work = Work::Tool { name: "bench.step".into(), version: "1".into() };
    let events = [
        StepEvent::Started { inputs: Digest::of(random), work },
        StepEvent::Finished { output, checks: Vec::new() },
    ];
    let instance = Instance { slot: Slot::of(format!("s{index}")), revision: 1 };
    Batch {
        events: events.map(|event| Event::Step { instance: instance.clone(), event }).into(),
        status: if index == STEPS { Status::Completed } else { Status::Running },
        guards: Vec::new(),
        listed: None,
    }
}
