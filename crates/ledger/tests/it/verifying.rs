//! Verifying a whole home, alone and against what was kept elsewhere.

use std::fs;

use countersign_core::event::Status;
use countersign_ledger::{Anchors, Ledger};

use crate::support::*;

/// Two runs of twenty events, a file and a system event, with a checkpoint kept in `kept`.
async fn filled() -> (Home, Ledger) {
    let (home, ledger) = Home::opened();
    for files in [vec![noise(1, 99)], Vec::new()] {
        create(&ledger, new_run(files), batch(Status::Completed, vec![finished("done"); 20])).await;
        ledger.checkpoint().await.unwrap();
    }
    ledger.append_system(0, vec![system_event()]).await.unwrap();
    ledger.keep(&ledger.checkpoint().await.unwrap(), &home.beside("kept")).unwrap();
    (home, ledger)
}

fn kept(home: &Home) -> Anchors {
    Anchors::read(None, Some(&home.beside("kept"))).unwrap()
}

#[tokio::test]
async fn sound_home_is_counted_in_full() {
    let (home, ledger) = filled().await;
    for _ in 0..70 {
        start(&ledger).await;
    }
    let verified = ledger.verify(&kept(&home)).unwrap();
    assert!(verified.faults.is_empty(), "{verified:?}");
    assert_eq!((verified.runs, verified.events, verified.files, verified.checkpoints), (72, 111, 1, 3));
}

#[tokio::test]
async fn changing_any_field_of_an_event_fails_and_names_the_place() {
    let (home, ledger) = filled().await;
    let database = home.database();
    let mut select = database.prepare("SELECT name, type FROM pragma_table_info('events')").unwrap();
    let columns: Vec<(String, String)> =
        select.query_map([], |row| row.try_into()).unwrap().flatten().collect();
    assert_eq!(columns.len(), 8);
    home.sql("CREATE TABLE original AS SELECT * FROM events");
    for (column, of_type) in columns {
        let value = match of_type.as_str() {
            "INTEGER" => format!("{column} + 1000"),
            "TEXT" => "'started'".into(),
            _ => format!("zeroblob(length({column}))"),
        };
        home.sql(&format!("UPDATE events SET {column} = {value} WHERE position = 7"));
        let found = faults(&ledger, &Anchors::default());
        assert!(found.contains("event 7:") || found.contains("position 7 "), "{column}: {found}");
        home.sql("DELETE FROM events; INSERT INTO events SELECT * FROM original");
        assert_eq!(faults(&ledger, &Anchors::default()), "");
    }
}

#[tokio::test]
async fn other_changes_fail_and_name_the_place() {
    let swap = "UPDATE events SET position = -position WHERE position IN (18, 23);
                UPDATE events SET position = 41 + position WHERE position < 0";
    let cases = [
        (swap, "first 20 events are not those that were signed"),
        ("UPDATE heads SET status = 'failed' WHERE run = 2", "the head of run"),
        ("UPDATE heads SET status = 'lost' WHERE run = 2", "cannot be read"),
        ("UPDATE heads SET updated = 0 WHERE run = 2", "the listing of run"),
        ("DELETE FROM runs WHERE number = 2", "the run of the event at position 21"),
        (
            "DELETE FROM events WHERE run = 1; DELETE FROM runs WHERE number = 1",
            "position 1 of the home is missing",
        ),
        ("UPDATE events SET payload = x'00' WHERE run = 3", "run 0000000000000000, event 1"),
        ("DELETE FROM nodes WHERE number = 24", "positions 17 to 32"),
        ("UPDATE checkpoints SET size = 19 WHERE size = 20", "checkpoint of 19 events"),
        (
            "UPDATE checkpoints SET note = replace(note, '\n20\n', '\n19\n'), size = 19 WHERE size = 20",
            "checkpoint of 19",
        ),
        ("UPDATE files SET blob = zeroblob(16)", "the stored file"),
    ];
    for (sql, expected) in cases {
        let (home, ledger) = filled().await;
        home.sql(sql);
        let found = faults(&ledger, &Anchors::default());
        assert!(found.contains(expected), "{sql}: {found}");
    }
}

#[tokio::test]
async fn only_a_checkpoint_kept_elsewhere_shows_a_cut_tail_or_a_rewritten_one() {
    let (home, ledger) = filled().await;
    home.sql(
        "DELETE FROM events WHERE run > 1; DELETE FROM heads WHERE run > 1; DELETE FROM runs WHERE number > 1;
         DELETE FROM checkpoints WHERE size > 20; DELETE FROM nodes WHERE number > 8",
    );
    assert_eq!(faults(&ledger, &Anchors::default()), "");
    assert!(faults(&ledger, &kept(&home)).contains("only 20 events, but 41 were signed in the checkpoint"));

    create(&ledger, new_run(Vec::new()), running(vec![finished("forged"); 21])).await;
    ledger.keep(&ledger.checkpoint().await.unwrap(), &home.beside("kept")).unwrap();
    assert!(
        faults(&ledger, &kept(&home))
            .contains("first 41 events are not those that were signed in the checkpoint")
    );
}

#[tokio::test]
async fn home_rebuilt_under_a_new_key_fails_against_the_old_key_or_checkpoint() {
    let ((home, ledger), (_other, rebuilt)) = (filled().await, filled().await);
    let pinned = Anchors::read(Some(&ledger.checkpoint_key().to_string()), None).unwrap();
    assert_eq!(faults(&ledger, &pinned), "");
    assert!(faults(&rebuilt, &pinned).contains("the pinned key is"));
    assert!(faults(&rebuilt, &kept(&home)).contains("is not signed by this home's key"));
}

#[test]
fn unusable_anchor_is_refused_by_name() {
    let home = Home::new();
    fs::create_dir(home.beside("empty")).unwrap();
    fs::write(home.beside("text"), "hello\n").unwrap();
    fs::write(home.beside("large"), vec![b'a'; 2 << 20]).unwrap();
    for name in ["empty", "text", "large", "absent"] {
        let path = home.beside(name);
        for refused in [Anchors::read(None, Some(&path)), Anchors::read(path.to_str(), None)] {
            assert!(refused.unwrap_err().to_string().contains(&format!("{name} cannot be used")));
        }
    }
}

#[tokio::test]
async fn tree_whose_events_have_changed_or_gone_is_not_extended() {
    let cases = [
        ("DELETE FROM events WHERE position = 3", true),
        (
            "DELETE FROM events WHERE run = 1; DELETE FROM heads WHERE run = 1; DELETE FROM runs WHERE number = 1",
            true,
        ),
        ("DELETE FROM events WHERE position > 30", true),
        ("UPDATE events SET hash = zeroblob(32) WHERE position = 35", true),
        ("UPDATE nodes SET hash = zeroblob(32)", true),
        ("UPDATE events SET hash = zeroblob(32) WHERE position = 3", false),
        ("UPDATE events SET at = 0 WHERE position = 3", false),
    ];
    for (sql, shows_at_the_edge) in cases {
        let (home, ledger) = Home::opened();
        for _ in 0..2 {
            create(&ledger, new_run(Vec::new()), running(vec![finished("folded"); 20])).await;
        }
        ledger.checkpoint().await.unwrap();
        home.sql(sql);
        create(&ledger, new_run(Vec::new()), running(vec![finished("new"); 12])).await;
        assert!(ledger.checkpoint().await.is_err(), "{sql}");
        assert_eq!(ledger.quick_checkpoint().await.is_err(), shows_at_the_edge, "{sql}");
        assert!(!faults(&ledger, &Anchors::default()).is_empty(), "{sql}");
    }
}
