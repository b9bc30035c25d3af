use countersign_core::event::Status;
use countersign_ledger::Error;

use crate::support::*;

#[tokio::test]
async fn live_owner_is_never_replaced() {
    let (home, ledger) = Home::of_either_kind();
    let mut cursor = start(&ledger).await;
    assert!(cursor.is_owner());
    assert!(ledger.claim(cursor.run()).await.unwrap().is_none());
    assert!(home.open().claim(cursor.run()).await.unwrap().is_none());
    ledger.append(&mut cursor, running([finished("still mine")])).await.unwrap();
}

#[tokio::test]
async fn stale_owner_can_add_nothing_even_after_reloading() {
    let (home, gone) = Home::of_either_kind();
    let mut stale = start(&gone).await;
    drop(gone);
    let ledger = home.open();
    let (recorded, mut cursor) = ledger.claim(stale.run()).await.unwrap().unwrap();
    assert_eq!((recorded.len(), cursor.is_owner()), (1, true));

    ledger.reload(&mut stale).unwrap();
    assert!(matches!(ledger.append(&mut stale, running([finished("stale")])).await, Err(Error::Fenced)));
    assert!(matches!(ledger.attach(&stale, noise(1, 100)).await, Err(Error::Fenced)));
    ledger.append(&mut cursor, running([finished("fresh")])).await.unwrap();
    assert_eq!(events(&ledger, cursor.run()), [finished("first"), finished("fresh")]);
    assert_eq!(home.blobs(), 0);
}

#[tokio::test]
async fn dropping_the_cursor_frees_the_run_for_this_process_and_for_others() {
    let (home, ledger) = Home::of_either_kind();
    let run = start(&ledger).await.run();
    let again = ledger.claim(run).await.unwrap().unwrap();
    assert!(home.open().claim(run).await.unwrap().is_none());

    drop(again);
    assert!(take_over(&home.open(), run).await.is_owner());
}

#[tokio::test]
async fn any_status_but_running_gives_up_ownership() {
    let (home, ledger) = Home::of_either_kind();
    let waiting = create(&ledger, new_run(Vec::new()), batch(Status::Waiting, [finished("first")])).await;
    let mut failed = start(&ledger).await;
    ledger.append(&mut failed, batch(Status::Failed, [])).await.unwrap();
    for cursor in [waiting, failed] {
        assert!(!cursor.is_owner());
        assert!(home.open().claim(cursor.run()).await.unwrap().is_some());
    }
}

#[tokio::test]
async fn person_appends_to_an_owned_run_and_the_owner_catches_up() {
    let (home, ledger) = Home::of_either_kind();
    let mut owner = start(&ledger).await;
    let elsewhere = home.open();
    let (_, mut person) = elsewhere.load(owner.run()).unwrap();
    elsewhere.append(&mut person, running([finished("answer")])).await.unwrap();
    assert!(elsewhere.claim(owner.run()).await.unwrap().is_none());

    assert!(matches!(ledger.append(&mut owner, running([finished("next")])).await, Err(Error::Conflict)));
    assert_eq!(ledger.reload(&mut owner).unwrap().len(), 2);
    ledger.append(&mut owner, running([finished("next")])).await.unwrap();
    assert!(owner.is_owner());
}

#[tokio::test]
async fn stop_fences_the_owner_at_once() {
    let (_home, ledger) = Home::of_either_kind();
    let mut owner = start(&ledger).await;
    let (_, mut person) = ledger.load(owner.run()).unwrap();
    ledger.append(&mut person, batch(Status::Stopped, [finished("stop")])).await.unwrap();

    ledger.reload(&mut owner).unwrap();
    assert!(matches!(ledger.append(&mut owner, running([finished("intent")])).await, Err(Error::Fenced)));
    assert!(ledger.claim(owner.run()).await.unwrap().is_some(), "a fenced cursor holds nothing back");
}

#[tokio::test]
async fn cursor_of_another_home_writes_nothing() {
    let ((_home, ledger), (_other_home, other)) = (Home::of_either_kind(), Home::of_either_kind());
    let (ours, mut theirs) = (start(&ledger).await, start(&other).await);
    assert!(matches!(ledger.append(&mut theirs, running([finished("x")])).await, Err(Error::NoSuchRun(_))));
    assert_eq!(events(&ledger, ours.run()).len(), 1);
}
