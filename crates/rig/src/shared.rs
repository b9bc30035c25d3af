//! The servers that `cluster/test` starts. It tells the tests their ports, and nothing else.

use std::process::{Command, Output};

pub const PASSWORD: &str = "dummy-password";
/// A role that may log in, and has no other right until it is given some.
pub const APPLICATION: &str = "application";

/// A new database, which is dropped with this.
#[derive(Debug)]
pub struct Database {
    port: u16,
    name: String,
}

impl Database {
    /// None unless the tests run under `cluster/test`.
    pub fn create() -> Option<Self> {
        let database = Self { port: port("POSTGRES")?, name: format!("test_{:x}", fastrand::u64(..)) };
        let created = database.psql("owner", "postgres", &format!("CREATE DATABASE {}", database.name));
        assert!(created.status.success(), "{}", String::from_utf8_lossy(&created.stderr));
        Some(database)
    }

    /// For a test that makes no sense without one.
    pub fn needed() -> Self {
        Self::create().expect("run this test with cluster/test")
    }

    pub fn url(&self, role: &str) -> String {
        format!("postgresql://{role}:{PASSWORD}@127.0.0.1:{}/{}", self.port, self.name)
    }

    /// What the statements print, or why they failed.
    pub fn sql(&self, role: &str, sql: &str) -> Result<String, String> {
        let output = self.psql(role, &self.name, &format!("SET search_path = countersign, public; {sql}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }

    fn psql(&self, role: &str, database: &str, sql: &str) -> Output {
        let mut command = Command::new("psql");
        command
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .env("PGPASSWORD", PASSWORD);
        command.args(["-XAqt", "-h", "127.0.0.1", "-p", &self.port.to_string(), "-U", role, "-d", database]);
        command.args(["-c", sql]).output().unwrap()
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.psql("owner", "postgres", &format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}

/// AWS's variables, for the server that has the bucket `tests`.
pub fn bucket_variables() -> [(&'static str, String); 3] {
    let port = port("S3").expect("run this test with cluster/test");
    [
        ("AWS_ENDPOINT_URL", format!("http://127.0.0.1:{port}")),
        ("AWS_ACCESS_KEY_ID", "dummy-id".into()),
        ("AWS_SECRET_ACCESS_KEY", "dummy-secret".into()),
    ]
}

fn port(server: &str) -> Option<u16> {
    std::env::var(format!("COUNTERSIGN_TEST_{server}_PORT")).ok().map(|port| port.parse().unwrap())
}
