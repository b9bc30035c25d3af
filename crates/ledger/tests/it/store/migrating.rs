use countersign_core::register::Window;
use countersign_core::{Digest, RunId};
use countersign_ledger::{Anchors, Error, Ledger};
use countersign_rig::Database;

use super::blobs::with_bucket;
use crate::support::*;

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn a_moved_home_gives_the_same_proofs_and_goes_on() {
    let ((home, old), database, file) = (Home::opened(), Database::needed(), noise(1, 5_000));
    let mut cursor = create(&old, new_run(vec![file.clone()]), running([enter("hold", "sales", 40)])).await;
    let (run, erased) = (cursor.run(), start(&old).await.run());
    old.append(&mut cursor, running(vec![finished("more"); 40])).await.unwrap();
    old.append_system(0, vec![system_event()]).await.unwrap();
    old.erase(erased).await.unwrap();
    old.put_secret("key", vec![7]).await.unwrap();
    old.shelf().put(Digest::of("item"), vec![8]).unwrap();
    let before = old.evidence(&[run, erased, RunId::SYSTEM]).await.unwrap();
    old.keep(&before.checkpoint, &home.beside("kept")).unwrap();

    let store = with_bucket(&database, "s3://tests");
    assert!(Ledger::migrate(&home.path(), &store).unwrap());
    let refusal = old.append(&mut cursor, running([finished("late")])).await.unwrap_err();
    assert!(refusal.to_string().contains("has been moved"), "{refusal}");
    assert!(matches!(Ledger::open(&home.path()), Err(Error::Moved(_))));
    std::fs::remove_dir_all(home.join("blobs")).unwrap();

    let new = Ledger::open_in(&home.path(), &store).unwrap();
    let after = new.evidence(&[run, erased, RunId::SYSTEM]).await.unwrap();
    assert_eq!(after.checkpoint, before.checkpoint);
    assert!(after.runs.iter().map(|it| &it.events).eq(before.runs.iter().map(|it| &it.events)));
    assert_eq!(
        (new.file(run, Digest::of(&file)).unwrap(), new.secret("key").unwrap()),
        (file, Some(vec![7]))
    );
    assert_eq!(new.shelf().get(Digest::of("item")).unwrap(), Some(vec![8]));

    new.append(&mut take_over(&new, run).await, running([enter("more", "sales", 2)])).await.unwrap();
    let later = start(&new).await.run();
    assert_eq!(new.balance(&account("sales"), Window::default(), (later, None)).unwrap().0.total, 42.into());
    assert_eq!(new.checkpoint().await.unwrap().tree().size, before.checkpoint.tree().size + 2);
    assert_eq!(faults(&new, &Anchors::read(None, Some(&home.beside("kept"))).unwrap()), "");
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn a_move_that_fails_changes_nothing_and_one_that_was_cut_short_is_finished() {
    let ((home, old), (occupied, _), database) = (Home::opened(), Home::of_either_kind(), Database::needed());
    let mut cursor = start(&old).await;
    let refusal = Ledger::migrate(&home.path(), &store(occupied.1.as_ref().unwrap(), "owner")).unwrap_err();
    assert!(refusal.to_string().contains("already holds a ledger"), "{refusal}");

    let store = store(&database, "owner");
    assert!(!Ledger::migrate(&Home::new().path(), &store).unwrap());
    database.sql("owner", "ALTER TABLE leaves ADD CONSTRAINT broken CHECK (false)").unwrap();
    assert!(Ledger::migrate(&home.path(), &store).is_err());
    assert_eq!(
        database
            .sql("owner", "ALTER TABLE leaves DROP CONSTRAINT broken; SELECT count(*) FROM runs")
            .unwrap(),
        "0"
    );
    old.append(&mut cursor, running([finished("still here")])).await.unwrap();

    for _ in 0..2 {
        std::fs::remove_file(home.join("store")).ok();
        assert!(Ledger::migrate(&home.path(), &store).unwrap());
    }
    assert!(!Ledger::migrate(&home.path(), &store).unwrap());
    assert_eq!(events(&Ledger::open_in(&home.path(), &store).unwrap(), cursor.run()).len(), 2);
}

/// A table or a column that only one of the two has would be left behind without a word.
#[test]
#[ignore = "it needs cluster/test"]
fn postgresql_has_every_column_that_sqlite_has() {
    let ((embedded, _), (shared, _)) = (Home::opened(), Home::of_either_kind());
    let columns = "SELECT table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = 'countersign'";
    let columns = shared.1.as_ref().unwrap().sql("owner", columns).unwrap();
    let (database, sql) = (
        embedded.database(),
        "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c",
    );
    let own: Vec<String> =
        database.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().flatten().collect();
    assert_eq!(
        Vec::from_iter(own.iter().filter(|it| !columns.lines().any(|line| line == *it))),
        ["events.position"]
    );
}
