//! Registered users at a desk. All are fictional, and each one's passphrase is made from their name.

use serde_json::Value as Json;

use crate::desk::{Desk, Ended, text};

/// The first user, who has no role.
pub(crate) const ADMIN: &str = "ada";

impl Desk {
    /// Adds a user with these options, and before the first, the administrator.
    pub(crate) fn register(&self, name: &str, options: &[&str]) {
        if self.lines(&["user", "list"]).is_empty() {
            self.with_passphrases("", &passphrase(ADMIN), &["user", "add", ADMIN]).succeeded();
        }
        let arguments = [&["user", "add", name, "--as", ADMIN], options].concat();
        self.with_passphrases(&passphrase(ADMIN), &passphrase(name), &arguments).succeeded();
    }

    pub(crate) fn with_passphrases(&self, own: &str, new: &str, arguments: &[&str]) -> Ended {
        let mut command = self.command(arguments);
        let output = command
            .env("COUNTERSIGN_PASSPHRASE", own)
            .env("COUNTERSIGN_NEW_PASSPHRASE", new)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ended { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Any new passphrase that it sets is `new`.
    pub(crate) fn by(&self, name: &str, arguments: &[&str]) -> Ended {
        self.with_passphrases(&passphrase(name), "new", &[arguments, &["--as", name, "--json"]].concat())
    }

    /// Signs a credit memo for which there was no screening list.
    pub(crate) fn sign_unscreened(&self, name: &str, run: &Json) -> Ended {
        self.by(name, &["waive", text(&run["run"]), "screening", "--reason", "We have no list"]).succeeded();
        self.approve(name, run)
    }

    /// Approves the run's first open gate.
    pub(crate) fn approve(&self, name: &str, run: &Json) -> Ended {
        self.by(name, &["decide", text(&run["gates"][0]["id"]), "approve"])
    }
}

impl Ended {
    #[track_caller]
    pub(crate) fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// The one line of JSON of a command that must succeed.
    #[track_caller]
    pub(crate) fn done(self) -> Json {
        serde_json::from_str(&self.succeeded().stdout).unwrap()
    }

    #[track_caller]
    pub(crate) fn refused(self, cause: &str) {
        assert!(
            self.code == Some(2) && self.stderr.contains(cause),
            "{:?}: {}{}",
            self.code,
            self.stdout,
            self.stderr
        );
    }
}

pub(crate) fn passphrase(name: &str) -> String {
    format!("{} has a long passphrase", countersign::canonical(name))
}

/// A desk with the pack `pay`, whose one gate has these further keys, and with these officers.
pub(crate) fn payments(gate_keys: &str, officers: &[&str]) -> Desk {
    let desk = Desk::new();
    let pack = format!(
        "name: pay
version: '1'
title: Pay
roles: [officer, director]
params: {{rate: 2}}
inputs: {{amount: {{type: number, optional: true}}}}
steps:
  approval:
    gate: {{kind: decide, role: officer, reason: Pay, stake: inputs.amount, {gate_keys}}}
    with: {{amount: inputs.amount}}
outputs: {{approved: approval.approved, by: approval.by}}
"
    );
    desk.write("pay/pack.yaml", pack);
    desk.write("pay/cases/waits.yaml", waits_at("approval", ""));
    officers.iter().for_each(|name| desk.register(name, &["--role", "officer"]));
    desk
}

/// A case, without which no pack is released.
pub(crate) fn waits_at(gate: &str, inputs: &str) -> String {
    format!("today: 2026-03-31\ninputs: {{{inputs}}}\nexpect: {{gates: [{gate}]}}\n")
}

pub(crate) fn pay(desk: &Desk, amount: &str) -> Json {
    desk.json(&["run", "pay", "--set", &format!("amount={amount}")])
}

/// The kinds of the system stream's events.
pub(crate) fn system_log(desk: &Desk) -> Vec<String> {
    let rows = desk.call(&["user", "log"]).succeeded().stdout;
    rows.lines().map(|row| row.split_whitespace().nth(1).unwrap().into()).collect()
}
