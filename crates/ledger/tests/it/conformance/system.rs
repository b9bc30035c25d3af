//! The system stream, secrets and pseudonyms.

use countersign_core::RunId;
use countersign_core::event::Event;
use countersign_ledger::{Batch, Error};

use crate::support::*;

#[tokio::test]
async fn of_two_who_extend_the_stream_from_one_length_only_one_does() {
    let (home, ledger) = Home::of_either_kind();
    let other = home.open();
    for length in 0..3 {
        let (first, second) = tokio::join!(
            ledger.append_system(length, vec![system_event()]),
            other.append_system(length, vec![system_event()])
        );
        assert!(matches!((first, second), (Ok(()), Err(Error::Conflict)) | (Err(Error::Conflict), Ok(()))));
    }
    assert_eq!((other.system().unwrap().0.len(), other.system_guard().unwrap().0), (3, 3));
}

#[tokio::test]
async fn guard_fails_creating_and_appending_once_the_stream_has_grown() {
    let (_home, ledger) = Home::of_either_kind();
    let (_, guard) = ledger.system().unwrap();
    let guarded = || Batch { guards: vec![guard], ..running([finished("allowed")]) };
    let mut cursor = create(&ledger, new_run(Vec::new()), guarded()).await;
    ledger.append_system(0, vec![system_event()]).await.unwrap();
    assert!(matches!(ledger.append(&mut cursor, guarded()).await, Err(Error::Conflict)));
    assert!(matches!(ledger.create(new_run(Vec::new()), guarded()).await, Err(Error::Conflict)));
    assert_eq!(ledger.runs(None).unwrap().len(), 1);
}

#[tokio::test]
async fn stream_is_not_a_run_and_its_events_stand_nowhere_else() {
    let (_home, ledger) = Home::of_either_kind();
    ledger.append_system(0, vec![system_event()]).await.unwrap();
    assert!(matches!(ledger.load(RunId::SYSTEM), Err(Error::NoSuchRun(_))));
    assert!(matches!(ledger.claim(RunId::SYSTEM).await, Err(Error::NoSuchRun(_))));
    assert!(matches!(ledger.erase(RunId::SYSTEM).await, Err(Error::NoSuchRun(_))));
    let stray = running([Event::System(system_event().into())]);
    assert!(matches!(ledger.create(new_run(Vec::new()), stray).await, Err(Error::Unstorable { .. })));
}

#[tokio::test]
async fn secrets_and_pseudonyms_belong_to_their_home() {
    let ((home, ledger), (_other_home, other)) = (Home::of_either_kind(), Home::of_either_kind());
    for secret in ["first secret", "second secret"] {
        ledger.put_secret("key of wen", secret.into()).await.unwrap();
        assert_eq!(home.open().secret("key of wen").unwrap(), Some(secret.into()));
    }
    assert!(!holds(&home.path(), b"second secret") && !holds(&home.path(), b"key of wen"));
    assert_eq!(other.secret("key of wen").unwrap(), None);

    let name = ledger.pseudonym("name", "Wen");
    assert_eq!(home.open().pseudonym("name", "Wen"), name);
    assert!(![other.pseudonym("name", "Wen"), ledger.pseudonym("nam", "eWen")].contains(&name));
}
