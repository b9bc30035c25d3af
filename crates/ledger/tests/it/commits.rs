use std::pin::pin;
use std::task::{Context, Waker};

use countersign_core::event::{Event, Status, StepEvent, Work};
use countersign_core::{Digest, RunId, Slot, Value};
use countersign_ledger::faults::{Afterwards, Disk, Failure};
use countersign_ledger::{Batch, Created, Cursor, Error, Ledger, NewRun};
use tokio::task::JoinSet;

use crate::support::*;

/// Queues every append while the test holds the database, so that they must share one commit.
async fn in_one_commit(
    home: &Home,
    ledger: &Ledger,
    appends: Vec<(&mut Cursor, Batch)>,
) -> Vec<Result<(), Error>> {
    let blocker = home.database();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut queued: Vec<_> =
        appends.into_iter().map(|(cursor, batch)| Box::pin(ledger.append(cursor, batch))).collect();
    for append in &mut queued {
        assert!(append.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    }
    drop(blocker);
    let mut results = Vec::new();
    for append in queued {
        results.push(append.await);
    }
    results
}

#[tokio::test]
async fn events_come_back_in_order_after_reopening() {
    let (home, ledger) = Home::opened();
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
    let (_home, ledger) = Home::opened();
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

#[tokio::test]
async fn one_conflict_does_not_hurt_the_rest_of_its_commit() {
    let (home, ledger) = Home::opened();
    let (mut first, mut other) = (start(&ledger).await, start(&ledger).await);
    let (_, mut rival) = ledger.load(first.run()).unwrap();
    let appends = [(&mut first, "won"), (&mut rival, "lost"), (&mut other, "apart")];
    let results = in_one_commit(
        &home,
        &ledger,
        appends.map(|(cursor, text)| (cursor, running([finished(text)]))).into(),
    )
    .await;

    assert!(matches!(results[..], [Ok(()), Err(Error::Conflict), Ok(())]), "{results:?}");
    assert_eq!(events(&ledger, first.run()), [finished("first"), finished("won")]);
    assert_eq!(events(&ledger, other.run()), [finished("first"), finished("apart")]);
}

#[tokio::test]
async fn append_that_fails_halfway_leaves_nothing_and_spares_the_others() {
    let (home, ledger) = Home::opened();
    let (mut broken, mut other) = (start(&ledger).await, start(&ledger).await);
    home.sql("CREATE TRIGGER fail AFTER INSERT ON events WHEN new.sequence = 3 BEGIN SELECT RAISE(ABORT, 'no'); END");
    let appends =
        vec![(&mut broken, running([finished("a"), finished("b")])), (&mut other, running([finished("c")]))];
    let results = in_one_commit(&home, &ledger, appends).await;

    assert!(matches!(results[..], [Err(Error::Database(_)), Ok(())]), "{results:?}");
    assert_eq!(events(&ledger, broken.run()), [finished("first")]);
    assert_eq!(events(&ledger, other.run()).len(), 2);
}

#[tokio::test]
async fn failed_commit_fails_every_append_in_it_and_the_next_one_works() {
    // The first loses the transaction midway, as a full disk does. The second fails only at COMMIT.
    for failure in ["SELECT RAISE(ROLLBACK, 'disk full')", "INSERT INTO trap VALUES (-1)"] {
        let (home, ledger) = Home::opened();
        let mut cursors = [start(&ledger).await, start(&ledger).await, start(&ledger).await];
        home.sql(&format!(
            "CREATE TABLE trap (run REFERENCES runs DEFERRABLE INITIALLY DEFERRED);
             CREATE TRIGGER fail AFTER INSERT ON events WHEN new.run = 2 BEGIN {failure}; END"
        ));
        let appends = cursors.iter_mut().map(|cursor| (cursor, running([finished("lost")]))).collect();
        let results = in_one_commit(&home, &ledger, appends).await;
        assert!(results.iter().all(|result| matches!(result, Err(Error::Database(_)))), "{results:?}");

        home.sql("DROP TRIGGER fail");
        for cursor in &mut cursors {
            ledger.append(cursor, running([finished("kept")])).await.unwrap();
            assert_eq!(events(&ledger, cursor.run()), [finished("first"), finished("kept")]);
        }
    }
}

#[tokio::test]
async fn cancelled_append_is_noticed_as_a_conflict() {
    let (home, ledger) = Home::opened();
    let mut cursor = start(&ledger).await;
    let blocker = home.database();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut context = Context::from_waker(Waker::noop());
    assert!(
        pin!(ledger.append(&mut cursor, running([finished("cancelled")]))).poll(&mut context).is_pending()
    );
    drop(blocker);

    assert!(matches!(ledger.append(&mut cursor, running([finished("next")])).await, Err(Error::Conflict)));
    assert_eq!(ledger.reload(&mut cursor).unwrap().len(), 2);
    ledger.append(&mut cursor, running([finished("next")])).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn more_writes_than_the_queue_holds_all_arrive() {
    let (_home, ledger) = Home::opened();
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
    let home = Home::new();
    let ledgers = [home.open(), home.open(), home.open()];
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
    assert_eq!(files_under(&home.join("blobs")).len(), 1);
}

#[tokio::test]
async fn event_too_deep_to_read_back_is_refused() {
    let (_home, ledger) = Home::opened();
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

#[tokio::test]
async fn ten_steps_of_a_kilobyte_take_under_17_000_bytes() {
    let (_home, ledger) = Home::opened();
    let mut random = fastrand::Rng::with_seed(1);
    let before = ledger.stored_bytes().unwrap();
    for _ in 0..30 {
        let mut cursor = start(&ledger).await;
        for index in 0..10 {
            let text: String = (0..1000).map(|_| random.alphanumeric()).collect();
            let work = Work::Tool { name: "step".into(), version: "1".into() };
            let started = step(
                Slot::of(format!("step_{index}")),
                StepEvent::Started { inputs: Digest::of(&text), work },
            );
            ledger.append(&mut cursor, running([started, finished(text)])).await.unwrap();
        }
    }
    let per_run = (ledger.stored_bytes().unwrap() - before) / 30;
    assert!(per_run < 17_000, "{per_run}");
}

#[tokio::test]
async fn full_disk_is_named_as_the_cause_and_the_run_goes_on_once_there_is_room() {
    let home = Home::new();
    let (disk, ledger) = (Disk::under(&home.path()), home.open());
    let mut cursor = start(&ledger).await;
    let large = || running([finished(hex::encode(noise(1, 20_000)))]);
    disk.fail(1, Failure::Full, Afterwards::Stays);
    let refusal = ledger.append(&mut cursor, large()).await.unwrap_err().to_string();
    assert!(refusal.ends_with("disk is full"), "{refusal}");
    disk.mend();
    ledger.append(&mut cursor, large()).await.unwrap();
    assert_eq!(events(&ledger, cursor.run()).len(), 2);
}
