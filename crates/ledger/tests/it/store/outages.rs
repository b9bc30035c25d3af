//! A server that crashes, and a process that stands still.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use countersign_core::RunId;
use countersign_core::register::{Inquiry, Window};
use countersign_ledger::{Anchors, Error, Ledger, Store};
use countersign_rig::{APPLICATION, PASSWORD, Postgres};

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "it needs cluster/test"]
async fn after_a_crash_of_the_server_every_acknowledged_event_is_there_once_and_owners_go_on() {
    let (home, server) = (Home::new(), Postgres::start().unwrap());
    let mut store = Store::new(server.url());
    (store.server.password, store.server.ca_file) =
        (Some(PASSWORD.into()), Some(server.path("data/server.crt")));
    let (ledger, other) =
        (Ledger::open_in(&home.path(), &store).unwrap(), Ledger::open_in(&home.path(), &store).unwrap());
    let hold = ledger.shelf().lock().unwrap();
    let work = async |ledger: Ledger, mut cursor: countersign_ledger::Cursor| {
        let (mut outages, mut since) = (0, 0);
        while outages == 0 || since < 5 {
            let (length, next) = (cursor.length(), finished(cursor.length().to_string()));
            let Err(error) = ledger.append(&mut cursor, running([next])).await else {
                since += 1;
                continue;
            };
            assert!(matches!(error, Error::Unreachable(_)), "{error}");
            while ledger.reload(&mut cursor).is_err() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            assert!([length, length + 1].contains(&cursor.length()));
            (outages, since) = (outages + 1, 0);
        }
        cursor
    };
    let mut tasks = tokio::task::JoinSet::new();
    for _ in 0..4 {
        tasks.spawn(work(ledger.clone(), create(&ledger, new_run(Vec::new()), running([])).await));
    }
    tokio::time::sleep(Duration::from_millis(300)).await;
    server.crash();
    server.resume();

    for cursor in tasks.join_all().await {
        assert!(
            events(&other, cursor.run())
                .into_iter()
                .eq((0..cursor.length()).map(|it| finished(it.to_string())))
        );
        assert!(other.claim(cursor.run()).await.unwrap().is_none());
    }
    assert!(matches!(ledger.shelf().replace_catalogue(&hold, Vec::new()), Err(Error::Unreachable(_))));
    other.checkpoint().await.unwrap();
    assert_eq!(faults(&other, &Anchors::default()), "");

    store.server.ca_file = Some(server.path("data/other.crt"));
    assert!(Ledger::open_in(&home.path(), &store).unwrap_err().to_string().contains("certificate"));
}

fn signal(name: &str, process: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success());
}

/// It stops itself in the middle of a transaction, with its run and an account locked.
#[tokio::test]
#[ignore = "the next tests run it as their child process"]
async fn sleeper() {
    let (Some(home), Ok(url)) = (std::env::var_os("LEDGER_TEST_HOME"), std::env::var("LEDGER_TEST_STORE"))
    else {
        return;
    };
    let ledger = Ledger::open_in(home.as_ref(), &Store { lease: LEASE, ..Store::new(url) }).unwrap();
    let mut cursor = start(&ledger).await;
    let (run, window) = (cursor.run(), Window::default());
    let inquiry = Inquiry { account: account("a"), window, slides: false, lists_others: false, batch: None };
    let sat = ledger.sit(&mut cursor, None, move |sitting| {
        sitting.statement(&inquiry, None)?;
        println!("said {run}");
        signal("STOP", std::process::id());
        sitting.append(running([enter("late", "a", 1)]))
    });
    println!("said {}", matches!(sat.await, Err(Error::Unreachable(_))));
    println!("said {:?}", ledger.append(&mut cursor, running([finished("late")])).await.err());
}

/// The process, its run, and what else it says.
fn start_sleeper(home: &Home) -> (Child, RunId, impl Iterator<Item = String> + use<>) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--exact", "store::outages::sleeper", "--nocapture", "--quiet"]);
    command
        .env("LEDGER_TEST_HOME", home.path())
        .env("LEDGER_TEST_STORE", home.1.as_ref().unwrap().url(APPLICATION));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut said = lines.filter_map(|line| line.unwrap().strip_prefix("said ").map(String::from));
    (child, said.next().unwrap().parse().unwrap(), said)
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn one_claim_gets_the_run_of_a_process_that_has_just_been_killed() {
    let (home, ledger) = Home::of_either_kind();
    let (mut child, run, _) = start_sleeper(&home);
    child.kill().unwrap();
    child.wait().unwrap();
    // The server needs a moment to see that the connections are closed.
    while home.count("SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database WHERE locktype = 'advisory' AND datname = current_database()") > 0 {}
    assert!(ledger.claim(run).await.unwrap().is_some());
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn a_process_that_stands_still_past_its_lease_loses_its_run_and_its_locks() {
    let (home, ledger) = Home::of_either_kind();
    let (mut child, run, said) = start_sleeper(&home);
    let was_owned = ledger.unowned().unwrap().is_empty();

    let mut cursor = take_over(&ledger, run).await;
    let appended = ledger.append(&mut cursor, running([enter("mine", "a", 5)])).await;
    signal("CONT", child.id());
    assert_eq!(said.collect::<Vec<_>>(), ["true", "Some(Fenced)"]);
    assert!(child.wait().unwrap().success() && was_owned && appended.is_ok());
    assert_eq!(events(&ledger, run), [finished("first"), enter("mine", "a", 5)]);
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn an_owner_that_writes_nothing_keeps_its_run_for_as_long_as_it_lives() {
    let (home, ledger) = Home::of_either_kind();
    let (cursor, other) = (start(&ledger).await, home.open());
    tokio::time::sleep(LEASE + LEASE / 2).await;
    assert!(other.claim(cursor.run()).await.unwrap().is_none());
    drop(ledger);
    assert_eq!(other.unowned().unwrap(), [cursor.run()]);
}
