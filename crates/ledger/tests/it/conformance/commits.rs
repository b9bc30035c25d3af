use countersign_core::event::{Event, Status};
use countersign_core::{RunId, Value};
use countersign_ledger::{Created, Error, NewRun};
use tokio::task::JoinSet;

use crate::support::*;

#[tokio::test]
async fn events_come_back_in_order_after_reopening() {
    let (home, ledger) = Home::of_either_kind();
    let mut cursor = start(&ledger).await;
    let long = finished("营业收入 1,234.50 ".repeat(40_000));
    ledger.append(&mut cursor, batch(Status::Completed, [long.clone(), Event::RunCompleted])).await.unwrap();
    drop(ledger);

    let (recorded, cursor) = home.open().load(cursor.run()).unwrap();
    let numbered: Vec<_> = recorded.into_iter().map(|record| (record.sequence, record.event)).collect();
    assert_eq!(numbered, [(1, finished("first")), (2, long), (3, Event::RunCompleted)]);
    assert_eq!((cursor.length(), cursor.is_owner()), (3, false));
}

#[tokio::test]
async fn runs_are_listed_oldest_first_and_by_status() {
    let (_home, ledger) = Home::of_either_kind();
    let mut all = Vec::new();
    for status in [Status::Waiting, Status::Completed, Status::Waiting, Status::Running] {
        let mut cursor = start(&ledger).await;
        ledger.append(&mut cursor, batch(status, [])).await.unwrap();
        all.push(cursor.run());
    }
    let listed = |status| ledger.runs(status).unwrap().iter().map(|summary| summary.run).collect::<Vec<_>>();
    assert_eq!(listed(None), all);
    assert_eq!(listed(Some(Status::Waiting)), [all[0], all[2]]);
    assert!(matches!(ledger.load(RunId(7)), Err(Error::NoSuchRun(RunId(7)))));
}

#[tokio::test(flavor = "multi_thread")]
async fn more_writes_than_the_queue_holds_all_arrive() {
    let (_home, ledger) = Home::of_either_kind();
    let mut tasks = JoinSet::new();
    for _ in 0..1500 {
        let ledger = ledger.clone();
        tasks.spawn(async move { create(&ledger, new_run(Vec::new()), batch(Status::Waiting, [])).await });
    }
    tasks.join_all().await;
    assert_eq!(ledger.runs(None).unwrap().len(), 1500);
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_submissions_with_one_key_give_one_run_for_each_pack() {
    let (home, ledger) = Home::of_either_kind();
    let ledgers = [ledger, home.open(), home.open()];
    let mut tasks = JoinSet::new();
    for (ledger, pack) in ledgers.iter().cloned().cycle().zip(["credit", "contract"].repeat(9)) {
        let new =
            NewRun { pack: pack.into(), key: Some("order-1".into()), files: vec![noise(1, 5000).into()] };
        tasks.spawn(async move { (pack, ledger.create(new, running([finished("first")])).await.unwrap()) });
    }
    let results = tasks.join_all().await;

    let runs = ledgers[0].runs(None).unwrap();
    assert_eq!(runs.len(), 2);
    assert_eq!(results.iter().filter(|(_, created)| matches!(created, Created::New(_))).count(), 2);
    for (pack, created) in results {
        let run = match created {
            Created::New(cursor) => cursor.run(),
            Created::Existing(run) => run,
        };
        assert!(runs.iter().any(|summary| summary.run == run && summary.pack == pack));
    }
    assert_eq!(home.blobs(), 1);
}

#[tokio::test]
async fn event_too_deep_to_read_back_is_refused() {
    let (_home, ledger) = Home::of_either_kind();
    let mut cursor = start(&ledger).await;
    let mut value = Value::from(true);
    let refusal = loop {
        value = Value::list([value]);
        match ledger.append(&mut cursor, running([finished(value.clone())])).await {
            Ok(()) => assert_eq!(events(&ledger, cursor.run()).pop(), Some(finished(value.clone()))),
            Err(error) => break error,
        }
    };
    assert_eq!(refusal.to_string(), "a `finished` event cannot be stored: its JSON nests more than 127 deep");
}
