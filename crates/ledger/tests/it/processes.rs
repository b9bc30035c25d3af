//! Real processes, and real kills. The children are this same test binary, running `child`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use countersign_core::event::Status;
use countersign_core::register::Window;
use countersign_core::{Decimal, RunId};
use countersign_ledger::{Batch, Error, Ledger};

use crate::support::*;

const BUDGET: u32 = 60;

/// Killed when dropped, so that a failed test leaves nothing running.
struct Worker(Child);

impl Worker {
    fn spawn(home: &Home, task: &str) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--ignored", "--exact", "processes::child", "--nocapture", "--quiet"]);
        command.env("LEDGER_TEST_HOME", home.path()).env("LEDGER_TEST_TASK", task);
        Self(command.stdout(Stdio::piped()).spawn().unwrap())
    }

    /// Each run and length that the child has been told is on disk.
    fn acknowledgements(&mut self) -> impl Iterator<Item = (RunId, usize)> + use<> {
        BufReader::new(self.0.stdout.take().unwrap()).lines().filter_map(|line| {
            let line = line.unwrap();
            let (run, length) = line.strip_prefix("stored ")?.split_once(' ')?;
            Some((run.parse().ok()?, length.parse().ok()?))
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[tokio::test]
#[ignore = "the other tests here run it as their child process"]
async fn child() {
    let Ok(task) = std::env::var("LEDGER_TEST_TASK") else { return };
    println!("stored {} 0", RunId(0));
    let ledger = Ledger::open(Path::new(&std::env::var_os("LEDGER_TEST_HOME").unwrap())).unwrap();
    let mut cursor = create(&ledger, new_run(vec![noise(1, 20_000)]), running([])).await;
    for index in 0..100_000 {
        let (balance, guard) =
            ledger.balance(&account("shared"), Window::default(), (RunId(0), None)).unwrap();
        if task == "spend the budget" && balance.total >= BUDGET.into() {
            return;
        }
        let events = vec![enter(&index.to_string(), "shared", 1), finished("step")];
        match ledger
            .append(&mut cursor, Batch { events, status: Status::Running, guards: vec![guard], listed: None })
            .await
        {
            Err(Error::Conflict) => {}
            result => result.map(|()| println!("stored {} {}", cursor.run(), cursor.length())).unwrap(),
        }
    }
}

fn spent(ledger: &Ledger) -> Decimal {
    ledger.balance(&account("shared"), Window::default(), (RunId(0), None)).unwrap().0.total
}

#[test]
fn processes_create_one_home_together_and_never_overspend_its_budget() {
    let home = Home::new();
    let workers: Vec<_> = (0..6).map(|_| Worker::spawn(&home, "spend the budget")).collect();
    for mut worker in workers {
        assert!(worker.0.wait().unwrap().success());
    }
    let ledger = home.open();
    assert_eq!(ledger.runs(None).unwrap().len(), 6);
    assert_eq!(spent(&ledger), BUDGET.into());
    assert_eq!(files_under(&home.join("blobs")).len(), 1);
}

#[tokio::test]
async fn killed_owner_is_replaced_at_once_and_loses_nothing_acknowledged() {
    let (home, ledger) = Home::opened();
    let mut entries = 0;
    for appends in 1..=8 {
        let mut worker = Worker::spawn(&home, "go on");
        let mut acknowledgements = worker.acknowledgements();
        let (run, length) = acknowledgements.nth(appends).unwrap();
        assert!(ledger.claim(run).await.unwrap().is_none());

        drop(worker);
        let acknowledged = acknowledgements.map(|(_, length)| length).fold(length, usize::max);
        let (recorded, _) = ledger.claim(run).await.unwrap().unwrap();
        assert!([acknowledged, acknowledged + 2].contains(&recorded.len()));
        entries += recorded.len() / 2;
        assert_eq!(spent(&ledger), entries.into());
        assert_eq!(files_under(&home.join("owners")).len(), 1, "only ours is left");
    }
}

#[tokio::test]
async fn kill_during_creation_leaves_a_home_that_opens() {
    for pause in 0..40 {
        let home = Home::new();
        let mut worker = Worker::spawn(&home, "go on");
        let mut acknowledgements = worker.acknowledgements();
        acknowledgements.next();
        std::thread::sleep(Duration::from_micros(pause * pause * 10));
        drop(worker);

        let ledger = home.open();
        start(&ledger).await;
        for summary in ledger.runs(None).unwrap() {
            ledger.load(summary.run).unwrap();
        }
        assert_eq!(files_under(&home.join("owners")).len(), 1, "the dead are swept away");
    }
}
