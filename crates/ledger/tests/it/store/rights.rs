use countersign_ledger::{Anchors, Ledger};
use countersign_rig::{APPLICATION, Database};

use crate::support::*;

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn the_application_cannot_change_or_delete_what_is_in_the_tree() {
    let (home, ledger) = Home::of_either_kind();
    let run = start(&ledger).await.run();
    ledger.checkpoint().await.unwrap();
    let database = home.1.as_ref().unwrap();
    for (table, column) in [
        ("events", "payload"),
        ("leaves", "run"),
        ("runs", "pack"),
        ("checkpoints", "note"),
        ("backlog", "run"),
        ("home", "bucket"),
    ] {
        for sql in [
            format!("UPDATE {table} SET {column} = {column}"),
            format!("DELETE FROM {table}"),
            format!("TRUNCATE {table}"),
            format!("DROP TABLE {table} CASCADE"),
        ] {
            let refusal = database.sql(APPLICATION, &sql).unwrap_err();
            assert!(
                refusal.contains("permission denied") || refusal.contains("must be owner"),
                "{sql}: {refusal}"
            );
        }
    }
    database.sql(APPLICATION, "SELECT erase_content(1)").unwrap();
    assert_eq!(events(&ledger, run), [finished("first")]);

    ledger.erase(run).await.unwrap();
    assert_eq!(
        home.count(
            "SELECT (SELECT sum(length(payload)) FROM events) + (SELECT sum(length(wrapped_key)) FROM runs)"
        ),
        0
    );
}

#[test]
#[ignore = "it needs cluster/test"]
fn a_role_that_could_change_events_by_any_route_is_not_made_the_applications() {
    let (home, database) = (Home::new(), Database::needed());
    let owner = store(&database, "owner");
    let refusal = |role| owner.grant(role).unwrap_err().to_string();
    assert!(refusal("owner").contains("owns the tables") && refusal("x\"; --").contains("has no role"));
    let name = database.sql("owner", "SELECT current_database()").unwrap();
    let owning = |what: &str| [APPLICATION, "owner"].map(|role| format!("ALTER {what} OWNER TO {role}"));
    let sharing = |right| [format!("GRANT {right} TO PUBLIC"), format!("REVOKE {right} FROM PUBLIC")];
    for [change, undo] in [
        owning(&format!("DATABASE {name}")),
        owning("SCHEMA countersign"),
        sharing("UPDATE (kind) ON events"),
        sharing("DELETE ON leaves"),
    ] {
        database.sql("owner", &change).unwrap();
        assert!(refusal(APPLICATION).ends_with("from changing events"), "{change}");
        database.sql("owner", &undo).unwrap();
    }
    let barred = Ledger::open_in(&home.path(), &store(&database, APPLICATION)).unwrap_err();
    assert!(barred.to_string().contains("migrate --grant"), "{barred}");
    owner.grant(APPLICATION).unwrap();
    let usurped = store(&database, APPLICATION).grant(APPLICATION).unwrap_err();
    assert!(usurped.to_string().starts_with("only the tables' owner"), "{usurped}");
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn what_the_tables_owner_does_to_the_order_of_events_fails_verification() {
    let swap = "UPDATE leaves SET position = -position WHERE position IN (1, 2); UPDATE leaves SET position = 3 + position WHERE position < 0";
    let cases = [
        (swap, "are not those that were signed"),
        ("DELETE FROM leaves WHERE position = 2", "position 2 of the home is missing"),
        ("DELETE FROM backlog", "events that wait for a position"),
        ("DELETE FROM runs WHERE number = 2", "the run of the event at position 2"),
        ("UPDATE files SET blob = zeroblob(16)", "the stored file"),
    ];
    for (sql, expected) in cases {
        let (home, ledger) = Home::of_either_kind();
        for _ in 0..3 {
            create(&ledger, new_run(vec![noise(1, 99)]), running([finished("placed")])).await;
        }
        ledger.checkpoint().await.unwrap();
        start(&ledger).await;
        assert_eq!(faults(&ledger, &Anchors::default()), "");
        home.sql(sql);
        let found = faults(&ledger, &Anchors::default());
        assert!(found.contains(expected), "{sql}: {found}");
    }
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn a_statement_that_fails_unseen_fails_its_append_and_leaves_nothing() {
    let (home, ledger) = Home::of_either_kind();
    let mut cursor = start(&ledger).await;
    ledger.append(&mut cursor, running([finished("second")])).await.unwrap();
    home.sql("ALTER TABLE events ADD CONSTRAINT short CHECK (sequence < 4)");
    let refusal = ledger.append(&mut cursor, running(["a", "b"].map(finished))).await.unwrap_err();
    assert!(refusal.to_string().contains("violates check constraint"), "{refusal}");
    ledger.append(&mut cursor, running([finished("third")])).await.unwrap();
    assert_eq!(events(&ledger, cursor.run()), ["first", "second", "third"].map(finished));
}

#[tokio::test]
#[ignore = "it needs cluster/test"]
async fn a_statement_that_the_driver_will_not_send_fails_its_append_and_leaves_nothing() {
    let (home, ledger) = Home::of_either_kind();
    let run = start(&ledger).await.run();
    home.sql("ALTER TABLE backlog ALTER last TYPE integer");
    let (other, mut cursor) = (home.open(), ledger.load(run).unwrap().1);
    // This prepares the statements that come after it, so that none of them waits for its answer.
    other.append(&mut cursor, running([])).await.unwrap();
    assert!(other.append(&mut cursor, running([finished("lost")])).await.is_err());
    assert_eq!(events(&ledger, run), [finished("first")]);
}
