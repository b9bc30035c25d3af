use std::fs;

use countersign_ledger::{Error, Ledger};
use countersign_rig::Database;

use crate::support::*;

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn processes_found_one_ledger_together_and_another_machine_needs_only_its_key() {
    let (home, database) = (Home::new(), Database::needed());
    let store = store(&database, "owner");
    let ledgers = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| Ledger::open_in(&home.path(), &store).unwrap()))
            .map(|it| it.join().unwrap())
    });
    let run = start(&ledgers[0]).await.run();
    assert!(ledgers.iter().all(|ledger| events(ledger, run).len() == 1));

    let elsewhere = Home::new();
    assert!(matches!(Ledger::open_in(&elsewhere.path(), &store), Err(Error::KeyNotShared(_))));
    fs::create_dir(elsewhere.path()).unwrap();
    fs::write(elsewhere.join("home.key"), "7".repeat(64)).unwrap();
    assert!(matches!(Ledger::open_in(&elsewhere.path(), &store), Err(Error::WrongKey(_))));
    fs::copy(home.join("home.key"), elsewhere.join("home.key")).unwrap();
    assert_eq!(events(&Ledger::open_in(&elsewhere.path(), &store).unwrap(), run).len(), 1);
}

#[test]
#[ignore = "it needs cluster/test"]
fn one_key_never_begins_a_second_ledger() {
    let ((shared, _), (embedded, _), empty) = (Home::of_either_kind(), Home::opened(), Database::needed());
    assert!(matches!(Ledger::open(&shared.path()), Err(Error::Moved(_))));
    assert!(matches!(Ledger::open_in(&shared.path(), &store(&empty, "owner")), Err(Error::EmptyStore(_))));
    assert!(matches!(Ledger::open_in(&embedded.path(), &store(&empty, "owner")), Err(Error::NotMoved(_))));
    assert_eq!(
        empty.sql("owner", "SELECT count(*) FROM pg_namespace WHERE nspname = 'countersign'").unwrap(),
        "0"
    );
}

#[test]
#[ignore = "it needs cluster/test"]
fn a_newer_format_is_refused() {
    let (home, _) = Home::of_either_kind();
    home.sql("INSERT INTO formats VALUES (2)");
    let store = store(home.1.as_ref().unwrap(), "owner");
    for refused in
        [Ledger::open_in(&home.path(), &store).map(drop), Ledger::migrate(&home.path(), &store).map(drop)]
    {
        assert!(
            refused
                .unwrap_err()
                .to_string()
                .ends_with("has format 2, and this version uses format 1; upgrade Countersign")
        );
    }
}
