use countersign_core::Digest;
use countersign_core::event::Status;
use countersign_core::register::Window;
use countersign_ledger::{Damage, Error};

use crate::support::*;

/// What loading a run of four events says after this has been done to it.
async fn after(sql: &str) -> Error {
    let (home, ledger) = Home::of_either_kind();
    let mut cursor = start(&ledger).await;
    ledger.append(&mut cursor, batch(Status::Waiting, ["b", "c", "d"].map(finished))).await.unwrap();
    home.sql(sql);
    let error = ledger.load(cursor.run()).unwrap_err();
    assert!(error.to_string().contains(&cursor.run().to_string()), "{error}");
    error
}

#[tokio::test]
async fn any_change_to_an_event_fails_and_names_it() {
    let cases = [
        ("UPDATE events SET at = at + 1 WHERE sequence = 2", 2, Damage::Envelope),
        ("UPDATE events SET kind = 'started' WHERE sequence = 3", 3, Damage::Envelope),
        ("UPDATE events SET commitment = zeroblob(32) WHERE sequence = 1", 1, Damage::Envelope),
        ("UPDATE events SET hash = zeroblob(32) WHERE sequence = 4", 4, Damage::Envelope),
        ("UPDATE events SET hash = zeroblob(1) WHERE sequence = 2", 2, Damage::Envelope),
        ("UPDATE events SET payload = zeroblob(0) WHERE sequence = 2", 2, Damage::Payload),
        (
            "UPDATE events SET payload = (SELECT payload FROM events WHERE sequence = 2) WHERE sequence = 3",
            3,
            Damage::Payload,
        ),
        ("UPDATE events SET sequence = 9 WHERE sequence = 2", 2, Damage::Missing),
        ("UPDATE events SET run = 9 WHERE sequence = 3", 3, Damage::Missing),
        ("DELETE FROM events WHERE sequence > 2", 3, Damage::Missing),
        ("DELETE FROM events", 1, Damage::Missing),
        ("UPDATE heads SET length = 3", 4, Damage::PastHead),
    ];
    for (sql, expected_sequence, expected) in cases {
        let error = after(sql).await;
        let Error::DamagedEvent { sequence, damage, .. } = error else { panic!("{sql}: {error}") };
        assert_eq!((sequence, damage), (expected_sequence, expected), "{sql}");
    }
}

#[tokio::test]
async fn head_cannot_be_rewritten_without_the_key() {
    let cut_tail = "DELETE FROM events WHERE sequence = 4; UPDATE heads SET length = 3";
    for sql in [cut_tail, "UPDATE heads SET status = 'completed'", "DELETE FROM heads"] {
        assert!(after(sql).await.to_string().starts_with("the head of run"), "{sql}");
    }
    assert!(
        after("UPDATE runs SET wrapped_key = zeroblob(72)").await.to_string().starts_with("the key of run")
    );
}

#[tokio::test]
async fn run_cannot_be_passed_off_as_erased() {
    let no_key = "UPDATE runs SET wrapped_key = zeroblob(72); UPDATE heads SET erased = TRUE";
    assert!(after(no_key).await.to_string().starts_with("the head of run"));
    assert!(after("UPDATE heads SET erased = TRUE").await.to_string().starts_with("the key of run"));
}

#[tokio::test]
async fn run_that_fails_to_load_is_not_left_owned() {
    let (home, ledger) = Home::of_either_kind();
    let run = start(&ledger).await.run();
    home.sql("UPDATE events SET at = at + 1");
    assert!(ledger.claim(run).await.is_err());
    home.sql("UPDATE events SET at = at - 1");
    assert!(ledger.claim(run).await.unwrap().is_some());
}

#[tokio::test]
async fn altered_pack_or_total_is_an_error() {
    let (home, ledger) = Home::of_either_kind();
    let digest = ledger.store_pack(b"pack".to_vec()).await.unwrap();
    let run = create(&ledger, new_run(Vec::new()), running([enter("a", "small", 1), enter("b", "large", 9)]))
        .await
        .run();
    home.sql("UPDATE packs SET content = zeroblob(45); UPDATE totals SET tally = (SELECT tally FROM entries LIMIT 1)");

    assert_eq!(digest, Digest::of("pack"));
    assert!(matches!(ledger.pack(digest), Err(Error::Damaged(_))));
    assert!(matches!(
        ledger.balance(&account("large"), Window::default(), (run, None)),
        Err(Error::Damaged(_))
    ));
}
