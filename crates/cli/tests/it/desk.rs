//! A scratch folder with its own home, and the command run inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use countersign_rig::Database;
use serde_json::Value as Json;
use tempfile::TempDir;

use crate::stand_in::StandIn;

pub(crate) struct Desk {
    folder: TempDir,
    model_url: Option<String>,
    _store: Option<Database>,
    /// For every command.
    pub variables: Vec<(&'static str, String)>,
}

pub(crate) struct Ended {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    /// Under `cluster/test` its ledger is in PostgreSQL.
    pub(crate) fn new() -> Self {
        let store = Database::create();
        let variables = store.iter().map(|store| ("COUNTERSIGN_STORE", store.url("owner"))).collect();
        Self { variables, _store: store, ..Self::embedded() }
    }

    pub(crate) fn embedded() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), model_url: None, _store: None, variables: Vec::new() }
    }

    pub(crate) fn with_model(model: &StandIn) -> Self {
        Self { model_url: Some(model.url.clone()), ..Self::new() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// It inherits nothing from the environment, so no real key or endpoint can reach it.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_countersign"));
        command
            .args(arguments)
            .current_dir(self.folder.path())
            .env_clear()
            .envs(self.variables.clone())
            .env("COUNTERSIGN_HOME", self.path("home"));
        if let Some(url) = &self.model_url {
            command.env("ANTHROPIC_BASE_URL", url).env("ANTHROPIC_API_KEY", "dummy-key");
        }
        command
    }

    pub(crate) fn call(&self, arguments: &[&str]) -> Ended {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ended { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The JSON lines of a command that must succeed.
    pub(crate) fn lines(&self, arguments: &[&str]) -> Vec<Json> {
        let ended = self.call(&[arguments, &["--json"]].concat());
        assert_eq!(ended.code, Some(0), "{arguments:?}: {}", ended.stderr);
        ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub(crate) fn json(&self, arguments: &[&str]) -> Json {
        let mut lines = self.lines(arguments);
        assert_eq!(lines.len(), 1, "{arguments:?}");
        lines.remove(0)
    }

    /// Runs the credit pack on statements in CSV, with the stand-in model if there is one.
    pub(crate) fn credit(&self, csv: &str) -> Json {
        self.write("statements.csv", csv);
        let model = if self.model_url.is_some() { "anthropic" } else { "none" };
        self.json(&["run", "credit", "statements.csv", "--model", model])
    }
}

pub(crate) fn sample(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../packs/credit/samples")
        .join(name)
        .to_str()
        .unwrap()
        .into()
}

pub(crate) fn text(json: &Json) -> &str {
    json.as_str().unwrap()
}

pub(crate) fn check<'r>(run: &'r Json, id: &str) -> &'r Json {
    let found = run["checks"].as_array().unwrap().iter().find(|check| check["id"] == id);
    assert!(found.is_some(), "no check `{id}` in {}", run["checks"]);
    found.unwrap()
}

/// A key figure's state and value, without trailing zeros after the point.
pub(crate) fn figure<'r>(run: &'r Json, name: &str) -> (&'r str, &'r str) {
    let figure = &run["outputs"]["figures"][name];
    (text(&figure["state"]), plain(&figure["value"]))
}

pub(crate) fn plain(number: &Json) -> &str {
    let number = number.as_str().unwrap_or("none");
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

pub(crate) fn memo(run: &Json, ending: &str) -> String {
    let path = run["files"].as_array().unwrap().iter().map(text).find(|path| path.ends_with(ending));
    fs::read_to_string(path.unwrap()).unwrap()
}
