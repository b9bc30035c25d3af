//! `countersign release`: proposing, promoting and rolling back.

mod api;
mod evidence;
mod gates;
mod signers;
mod unreleased;
mod upgrades;
mod versions;

use std::fs;

use serde_json::Value as Json;

use crate::desk::{Desk, Ended, text};
use crate::staff::ADMIN;

/// With the administrator, he signs the first version of a pack. He has no role.
pub(crate) const SECOND: &str = "rex";

const PACK: &str = "\
name: fees
version: '1'
title: Fees
roles: [clerk, manager]
params: {limit: 100, rate: 2}
inputs: {amount: number}
steps:
  policy: {rules: policy.yaml, with: {amount: inputs.amount}}
  approval:
    when: inputs.amount > 1000
    gate: {kind: decide, role: manager, reason: Charge it?}
    with: {fee: policy.fee}
outputs: {fee: policy.fee, lane: policy.lane}
reports: [reports/note.html]
";

const POLICY: &str = "\
version: '1'
formulas:
  fee: amount * params.rate
  lane: CASE WHEN amount <= params.limit THEN 'fast' ELSE 'full' END
rules:
  - {id: within, title: Within the limit, require: amount <= params.limit, reason: Over the limit}
";

const NOTE: &str = r#"{% import "builtin/terms.jinja" as terms %}<p>{{ terms.standing }}</p>"#;
const CASE: &str = "today: 2026-03-31\ninputs: {amount: 10}\nexpect: {outputs: {lane: fast}}\n";

/// A desk with the folder `fees` live as release 1, and the managers `mia` and `max`.
struct Firm {
    desk: Desk,
    pack: String,
}

impl Desk {
    /// Promotes the first version of the pack in the folder of this name.
    pub(crate) fn release_first(&self, name: &str) {
        self.register(SECOND, &[]);
        let proposed = self.by(ADMIN, &["release", "propose", &format!("./{name}")]);
        assert_eq!(proposed.code, Some(0), "{}{}", proposed.stdout, proposed.stderr);
        let evidence = proposed.done()["status"]["candidate"]["evidence"].take();
        for signer in [ADMIN, SECOND] {
            self.by(signer, &["release", "promote", name, "--evidence", text(&evidence)]).succeeded();
        }
    }
}

impl Firm {
    /// `terms` are further keys of its `release`.
    fn new(terms: &str) -> Self {
        let (desk, pack) = (Desk::new(), format!("{PACK}release: {{signed_by: [manager], {terms}}}\n"));
        let files = [("pack.yaml", &*pack), ("policy.yaml", POLICY), ("reports/note.html", NOTE)];
        for (path, content) in files.into_iter().chain([("cases/small.yaml", CASE)]) {
            desk.write(&format!("fees/{path}"), content);
        }
        desk.release_first("fees");
        ["mia", "max"].iter().for_each(|name| desk.register(name, &["--role", "manager"]));
        Self { desk, pack }
    }

    /// A run of the live version.
    fn run(&self, amount: u32) -> Json {
        self.run_of("fees", amount)
    }

    fn run_of(&self, pack: &str, amount: u32) -> Json {
        self.desk.json(&["run", pack, "--set", &format!("amount={amount}")])
    }

    /// Makes the folder the first version with these replacements.
    fn edit(&self, replacements: &[(&str, &str)]) {
        let edited = replacements.iter().fold(self.pack.clone(), |pack, (old, new)| {
            assert!(pack.contains(old), "{old}");
            pack.replace(old, new)
        });
        self.desk.write("fees/pack.yaml", edited);
    }

    /// Gives the assessment, whether or not its gates hold.
    #[track_caller]
    fn propose(&self, replacements: &[(&str, &str)]) -> Json {
        self.edit(replacements);
        assessment(self.desk.by("mia", &["release", "propose", "./fees"]))
    }

    #[track_caller]
    fn assess(&self) -> Json {
        assessment(self.desk.call(&["release", "assess", "fees", "--json"]))
    }

    fn promote(&self, name: &str, assessed: &Json, options: &[&str]) -> Ended {
        let command = ["release", "promote", "fees", "--evidence", evidence(assessed)];
        self.desk.by(name, &[&command, options].concat())
    }

    #[track_caller]
    fn release(&self, assessed: &Json, options: &[&str]) {
        let outcomes =
            ["mia", "max"].map(|name| self.promote(name, assessed, options).done()["outcome"].take());
        assert_eq!(outcomes, ["proposed", "done"]);
    }

    fn status(&self) -> Json {
        self.desk.json(&["release", "status", "fees"])
    }

    fn live_release(&self) -> u64 {
        self.status()["live"]["release"].as_u64().unwrap()
    }

    fn note_of(&self, run: &Json) -> String {
        fs::read_to_string(self.desk.path(text(&run["files"][0]))).unwrap()
    }
}

/// The exit code must say whether the candidate can be promoted.
#[track_caller]
fn assessment(ended: Ended) -> Json {
    assert!(!ended.stdout.is_empty(), "{}", ended.stderr);
    let assessed: Json = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(ended.code, Some(i32::from(assessed["status"]["candidate"]["promotable"] != true)));
    assessed
}

fn evidence(assessed: &Json) -> &str {
    text(&assessed["status"]["candidate"]["evidence"])
}

fn gate<'a>(assessed: &'a Json, name: &str) -> &'a Json {
    let gates = assessed["status"]["candidate"]["gates"].as_array().unwrap();
    gates.iter().find(|gate| gate["gate"] == name).unwrap()
}

fn result<'a>(assessed: &'a Json, name: &str) -> &'a str {
    text(&gate(assessed, name)["result"])
}

/// Each changed output as run, path, and its value before and after.
fn changed_outputs(assessed: &Json) -> Vec<[&str; 4]> {
    let flipped = assessed["impact"]["flipped"].as_array().unwrap().iter();
    let changes = flipped.flat_map(|run| {
        let outputs = run["changes"].as_array().unwrap().iter().filter(|it| it["subject"] == "output");
        outputs.map(|it| [&run["run"], &it["path"], &it["from"], &it["to"]].map(text))
    });
    changes.collect()
}

fn id(run: &Json) -> &str {
    text(&run["run"])
}
