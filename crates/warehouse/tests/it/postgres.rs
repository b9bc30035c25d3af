//! Against a real server, which the test starts on loopback with a certificate of its own.
#![cfg(unix)]

use std::time::Duration;

use countersign_rig::{PASSWORD, Postgres};
use countersign_warehouse::{Database, Extract};

use crate::support::*;

async fn snapshot(database: &Database, sql: &str) -> Result<String, String> {
    let extract = Extract { table: "loans".into(), connection: "core".into(), sql: sql.into() };
    let mut extracts = [(&extract, Vec::new())];
    database.snapshot(PERIOD, &mut extracts).await.map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&extracts[0].1).into())
}

#[tokio::test]
async fn a_query_is_copied_exactly_over_checked_tls_and_cannot_write() {
    let Some(server) = Postgres::start() else { return eprintln!("skipped: PostgreSQL is not installed") };
    let setup = "CREATE TABLE book (id text, day date, currency text, balance numeric); INSERT INTO book VALUES \
        ('007', '2024-12-31', '人民币', 123456789012345678.91), ('a,\"b', '2024-12-31', 'CNY', 0.01), ('c', '2024-11-30', 'CNY', 5)";
    let database = Database {
        url: server.url(),
        password: Some(PASSWORD.into()),
        ca_file: Some(server.path("data/server.crt")),
        timeout: Duration::from_secs(60),
    };
    assert!(server.command("psql").args([&*database.url, "-c", setup]).output().unwrap().status.success());

    let query = "SELECT id AS loan_id, day AS data_date, currency, balance FROM book WHERE day = $as_of; ";
    let file = snapshot(&database, query).await.unwrap();
    let groups = open(LOANS, &[("loans.csv", file)]).group("loans", &["loan_id"], &["balance"], 0);
    assert_eq!(sums(groups), ["007: 123456789012345678.91", "a,\"b: 0.01"]);

    let is_encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
    assert_eq!(snapshot(&database, is_encrypted).await.unwrap(), "ssl\nt\n");
    assert!(snapshot(&database, "DELETE FROM book RETURNING id").await.unwrap_err().contains("read-only"));
    assert!(
        snapshot(&database, "SELECT 1) TO STDOUT (FORMAT csv) --")
            .await
            .unwrap_err()
            .contains("syntax error")
    );
    let stranger = Database { ca_file: Some(server.path("data/other.crt")), ..database.clone() };
    assert!(snapshot(&stranger, query).await.unwrap_err().contains("certificate"));
    let mistaken = Database { password: Some("wrong".into()), ..database };
    assert!(snapshot(&mistaken, query).await.unwrap_err().contains("password"));
}
