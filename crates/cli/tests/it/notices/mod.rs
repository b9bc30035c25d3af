//! Notices and decisions in chat, against stand-ins on loopback. Every name and secret is fictional.

mod chat;
mod mail;
mod platforms;
mod sending;

use std::fs;

use serde_json::Value as Json;

use self::platforms::{Platforms, SECRETS};
use crate::desk::{Desk, Ended};
use crate::staff::payments;

/// The pack `pay`, its officer Ben, who has linked both accounts, and the channels that `config` gives.
struct Office {
    desk: Desk,
    platforms: Platforms,
}

impl Office {
    fn new(gate_keys: &str, config: impl Fn(&Platforms) -> String) -> Self {
        let (desk, platforms) = (payments(gate_keys, &["Ben"]), Platforms::start());
        desk.by("ben", &["user", "link", "slack", "U0BEN"]).succeeded();
        desk.by("ben", &["user", "link", "wecom", "Ben.Li"]).succeeded();
        desk.write("home/config.toml", config(&platforms));
        Self { desk, platforms }
    }

    fn edit_pack(&self, old: &str, new: &str) {
        let pack = fs::read_to_string(self.desk.path("pay/pack.yaml")).unwrap();
        assert!(pack.contains(old));
        self.desk.write("pay/pack.yaml", pack.replace(old, new));
    }

    /// Unlike the desk's own commands, it has the channels' secrets.
    fn call(&self, arguments: &[&str]) -> Ended {
        let output = self.desk.command(arguments).arg("--json").envs(SECRETS).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let ended =
            Ended { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) };
        assert!(
            SECRETS
                .iter()
                .all(|(_, secret)| !ended.stdout.contains(secret) && !ended.stderr.contains(secret))
        );
        ended
    }

    fn pay(&self, amount: &str) -> Json {
        self.call(&["run", "pay", "--set", &format!("amount={amount}")]).done()
    }

    /// Makes the pack's runs be for someone, whose name its gate shows.
    fn name_requesters(&self) {
        self.edit_pack(
            "inputs: {",
            "for_whom: [requester]\ninputs: {requester: {type: text, class: internal}, ",
        );
        self.edit_pack("with: {", "with: {requester: inputs.requester, ");
    }

    fn results(&self) -> Vec<String> {
        let log = self.desk.lines(&["notices", "log"]);
        log.iter().map(|attempt| attempt["result"].as_str().unwrap().into()).collect()
    }
}
