use std::ops::ControlFlow;

use countersign_core::event::Status;
use countersign_core::{Digest, Timestamp};
use countersign_ledger::{Batch, Listed};

use crate::support::*;

fn listed(content: usize, due: Option<i64>) -> Batch {
    let (at, content) = (Timestamp::now(), content.to_string().into_bytes());
    let due = due.map(|second| Timestamp::from_second(second).unwrap());
    let listed =
        Listed { at, content, counts: vec![1], kind: vec![2], audience: vec![3], people: Vec::new(), due };
    Batch { listed: Some(listed), ..batch(Status::Waiting, [finished("listed")]) }
}

#[tokio::test]
async fn a_list_longer_than_a_page_has_every_run_once_and_the_newest_first() {
    let (_home, ledger) = Home::of_either_kind();
    for number in 0..1100 {
        create(&ledger, new_run(Vec::new()), listed(number, None)).await;
    }
    let mut seen = Vec::new();
    let visited = ledger.each_listed(None, |run| {
        seen.push(String::from_utf8(run.content()?.1).unwrap());
        Ok(ControlFlow::Continue(()))
    });
    visited.unwrap();
    assert!(seen.into_iter().eq((0..1100).rev().map(|number| number.to_string())));
    assert_eq!(ledger.checkpoint().await.unwrap().tree().size, 1100);
}

#[tokio::test]
async fn timers_come_longest_overdue_first_and_go_with_a_later_listing_or_an_erasure() {
    let (_home, ledger) = Home::of_either_kind();
    let mut runs = Vec::new();
    for due in [30, 10, 20, 99] {
        runs.push(create(&ledger, new_run(Vec::new()), listed(0, Some(due))).await);
    }
    let ids: Vec<_> = runs.iter().map(|cursor| cursor.run()).collect();
    let due = || ledger.due(Timestamp::from_second(50).unwrap(), 9).unwrap();
    assert_eq!(due(), [ids[1], ids[2], ids[0]]);

    ledger.append(&mut runs[1], listed(1, None)).await.unwrap();
    ledger.erase(ids[2]).await.unwrap();
    ledger.set_due(vec![ids[2], ids[3]], Timestamp::from_second(5).unwrap()).await.unwrap();
    assert_eq!((due(), ledger.listed(ids[1]).unwrap().1), (vec![ids[3], ids[0]], b"1".to_vec()));
}

#[tokio::test]
async fn packs_and_the_shelf_reach_every_process() {
    let (home, ledger) = Home::of_either_kind();
    let (other, item, large) = (home.open(), Digest::of("item"), noise(1, 9 << 20));
    let pack = ledger.store_pack(b"pack".to_vec()).await.unwrap();
    let (shelf, hold) = (ledger.shelf(), ledger.shelf().lock().unwrap());
    shelf.put(item, large.clone()).unwrap();
    for catalogue in ["first", "second"] {
        shelf.replace_catalogue(&hold, catalogue.into()).unwrap();
    }
    assert_eq!(
        (other.pack(pack).unwrap(), other.shelf().catalogue().unwrap()),
        (b"pack".into(), Some("second".into()))
    );
    assert!(other.shelf().has(item).unwrap() && other.shelf().get(item).unwrap() == Some(large));
    other.shelf().discard(item).unwrap();
    assert!(!shelf.has(item).unwrap() && shelf.get(item).unwrap().is_none());
}

#[test]
fn one_process_at_a_time_has_the_outbox() {
    let (home, ledger) = Home::of_either_kind();
    let (other, hold) = (home.open(), ledger.try_lock_outbox().unwrap().unwrap());
    assert!(other.try_lock_outbox().unwrap().is_none());
    drop(hold);
    assert!(other.try_lock_outbox().unwrap().is_some());
}
