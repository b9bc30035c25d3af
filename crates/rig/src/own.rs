//! A PostgreSQL server of one test's own, with TLS.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::shared::PASSWORD;

/// The server will not run as root.
const NOBODY: u32 = 65_534;

#[derive(Debug)]
pub struct Postgres {
    folder: TempDir,
    programs: PathBuf,
    user: Option<u32>,
    port: u16,
}

impl Postgres {
    /// None if it is not installed. Its certificate is `data/server.crt`, and a stranger's is `data/other.crt`.
    pub fn start() -> Option<Self> {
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
            "-D data -U owner --pwfile password -A scram-sha-256 -E UTF8 --no-sync --no-locale",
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
        server.resume();
        Some(server)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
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

    pub fn url(&self) -> String {
        format!("postgresql://owner@127.0.0.1:{}/postgres", self.port)
    }

    /// Stops it as a power cut would, with no checkpoint.
    pub fn crash(&self) {
        self.run("pg_ctl", "stop -w -m immediate -D data");
    }

    pub fn resume(&self) {
        self.run("pg_ctl", "start -w -D data -l log");
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.command("pg_ctl").args(["stop", "-m", "immediate", "-D", "data"]).output().ok();
    }
}
