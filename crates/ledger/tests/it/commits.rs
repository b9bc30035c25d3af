use std::pin::pin;
use std::task::{Context, Waker};

use countersign_core::event::{StepEvent, Work};
use countersign_core::{Digest, Slot};
use countersign_ledger::faults::{Afterwards, Disk, Failure};
use countersign_ledger::{Batch, Cursor, Error, Ledger};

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
