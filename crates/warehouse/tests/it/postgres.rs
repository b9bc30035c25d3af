//! Against a real server, which the test starts on loopback with a certificate of its own.
#![cfg(unix)]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use countersign_warehouse::{Database, Extract};
use tempfile::TempDir;

use crate::support::*;

const PASSWORD: &str = "dummy-password";
/// The server will not run as root.
const NOBODY: u32 = 65_534;

struct Server {
    folder: TempDir,
    programs: PathBuf,
    user: Option<u32>,
    port: u16,
}

impl Server {
    fn start() -> Option<Self> {
        let versions = fs::read_dir("/usr/lib/postgresql").ok()?.flatten();
        let programs =
            versions.map(|version| version.path().join("bin")).find(|bin| bin.join("initdb").exists())?;
        let folder = tempfile::tempdir().unwrap();
        let user = (folder.path().metadata().unwrap().uid() == 0).then_some(NOBODY);
        chown(folder.path(), user, user).unwrap();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let server = Self { folder, programs, user, port };
        fs::write(server.path("password"), PASSWORD).unwrap();
        server.run(
            "initdb",
            "-D data -U reader --pwfile password -A scram-sha-256 -E UTF8 --no-sync --no-locale",
        );
        for name in ["server", "other"] {
            let subject =
                "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
            let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
            server.run(
                "openssl",
                &format!("req -x509 {key} {subject} -keyout data/{name}.key -out data/{name}.crt"),
            );
        }
        fs::set_permissions(server.path("data/server.key"), PermissionsExt::from_mode(0o600)).unwrap();
        let settings = format!(
            "listen_addresses='127.0.0.1'\nport={port}\nunix_socket_directories=''\nssl=on\nfsync=off\n"
        );
        fs::write(server.path("data/postgresql.auto.conf"), settings).unwrap();
        server.run("pg_ctl", "start -w -D data -l log");
        Some(server)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let path = format!("{}:/usr/bin:/bin", self.programs.display());
        command.current_dir(self.folder.path()).env_clear().env("PATH", path).env("PGPASSWORD", PASSWORD);
        self.user.into_iter().for_each(|user| _ = command.uid(user).gid(user));
        command
    }

    fn run(&self, program: &str, arguments: &str) {
        let output = self.command(program).args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    }

    fn database(&self) -> Database {
        Database {
            url: format!("postgresql://reader@127.0.0.1:{}/postgres", self.port),
            password: Some(PASSWORD.into()),
            ca_file: Some(self.path("data/server.crt")),
            timeout: Duration::from_secs(60),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.command("pg_ctl").args(["stop", "-m", "immediate", "-D", "data"]).output().ok();
    }
}

async fn snapshot(database: &Database, sql: &str) -> Result<String, String> {
    let extract = Extract { table: "loans".into(), connection: "core".into(), sql: sql.into() };
    let mut extracts = [(&extract, Vec::new())];
    database.snapshot(PERIOD, &mut extracts).await.map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&extracts[0].1).into())
}

#[tokio::test]
async fn a_query_is_copied_exactly_over_checked_tls_and_cannot_write() {
    let Some(server) = Server::start() else { return eprintln!("skipped: PostgreSQL is not installed") };
    let setup = "CREATE TABLE book (id text, day date, currency text, balance numeric); INSERT INTO book VALUES \
        ('007', '2024-12-31', '人民币', 123456789012345678.91), ('a,\"b', '2024-12-31', 'CNY', 0.01), ('c', '2024-11-30', 'CNY', 5)";
    let database = server.database();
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
