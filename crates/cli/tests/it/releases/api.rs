//! Versions through the server: who sees what, and signing for what was shown.

use serde_json::{Value as Json, json};

use super::{Firm, assessment, id};
use crate::desk::text;
use crate::server::site::{Client, Reply, Site};
use crate::staff::{ADMIN, passphrase};

/// An amount between 100 and 150 changes its lane.
const RAISED: (&str, &str) = ("limit: 100,", "limit: 150,");
const IMPACT: &str = "packs/fees/candidate/impact";
const ASSESSMENT: &str = "packs/fees/candidate/assessment";
const PROMOTION: &str = "packs/fees/candidate/promotion";

/// A server on a firm's home, with a clerk in each of two teams.
struct Office {
    site: Site,
    north: Client,
    south: Client,
}

impl Office {
    /// The folder is left as the first version with these replacements, and is not proposed yet.
    fn new(terms: &str, replacements: &[(&str, &str)]) -> Self {
        let firm = Firm::new(terms);
        firm.edit(replacements);
        let site = Site::start(firm.desk, "[server.packs.fees]\n");
        let north = site.hire("nina", &["--role", "clerk", "--team", "north"]);
        Self { south: site.hire("sam", &["--role", "clerk", "--team", "south"]), north, site }
    }

    fn propose(&self) -> Json {
        assessment(self.site.desk.by("mia", &["release", "propose", "./fees"]))["status"].take()
    }

    fn status(&self) -> Json {
        self.north.get("packs/fees/releases").ok()
    }

    /// Sends an order with the signer's passphrase.
    fn sign(&self, name: &str, path: &str, mut order: Json) -> Reply {
        order["passphrase"] = passphrase(name).into();
        self.site.log_in(name).post(path, order)
    }
}

fn run(clerk: &Client, amount: u32) -> Json {
    clerk.upload("runs?wait=60", &[("pack", "fees"), ("set", &format!("amount={amount}"))], &[]).ok()
}

fn place<'i>(impact: &'i Json, path: &str) -> &'i Json {
    impact["places"].as_array().unwrap().iter().find(|place| place["example"]["path"] == path).unwrap()
}

#[test]
fn impact_counts_every_teams_runs_and_shows_only_the_readers() {
    let office = Office::new("red_lines: {checks: {within: same}}", &[RAISED, ("rate: 2", "rate: 3")]);
    let [own, small] = [120, 7].map(|amount| run(&office.north, amount));
    let (other, _) = (run(&office.south, 137), run(&office.south, 0));
    let status = office.propose();
    let auditor = office.site.hire("aud", &["--role", "auditor"]);

    // The auditor asks first, so that the others are answered from what was kept for her.
    assert_eq!(auditor.listed(IMPACT), [&other, &own, &small].map(|run| run["run"].clone()));
    let reply = office.north.get(IMPACT);
    let impact = reply.ok();
    assert_eq!(["runs", "unchanged", "flipped", "hidden"].map(|count| &impact[count]), [4, 1, 3, 1]);
    assert_eq!(impact["evidence"], status["candidate"]["evidence"]);
    // Its fee goes from 274 to 411.
    assert!([id(&other), "\"274\"", "\"411\""].iter().all(|secret| !reply.text().contains(secret)));

    let (first, fee) = (&impact["places"][0]["example"], place(&impact, "fee"));
    assert_eq!(
        (&first["titles"]["path"], &first["crosses_red_line"]),
        (&json!("Within the limit"), &json!(true))
    );
    assert_eq!((&fee["runs"], &fee["example"]["params"]), (&json!(2), &json!(["rate"])));
    assert_eq!(office.north.listed(&format!("{IMPACT}?path=lane")), [own["run"].clone()]);
    assert_eq!(office.north.listed(&format!("{IMPACT}?outcome=undecided")), [Json::Null; 0]);
    assert_eq!(office.north.listed(&format!("{IMPACT}?run={}", id(&other))), [Json::Null; 0]);
    let administrator = office.site.token(ADMIN, &[]).get(IMPACT).ok();
    assert_eq!((&administrator["hidden"], &administrator["places"]), (&json!(3), &json!([])));

    for name in [ADMIN, "mia"] {
        office.site.desk.by(name, &["erase", id(&own), "--reason", "Asked for"]).succeeded();
    }
    // First from what was kept, and then worked out anew.
    (0..2).for_each(|_| _ = auditor.get(IMPACT).refused(409, "changed"));
    office.site.log_in("max").post(ASSESSMENT, json!({})).ok();
    assert_eq!(office.north.listed(IMPACT), [small["run"].clone()]);
}

#[test]
fn impact_counts_the_runs_that_its_evidence_does() {
    let office = Office::new("", &[RAISED]);
    run(&office.north, 120);
    let evidence = office.propose()["candidate"]["evidence"].take();
    // This one would not change, so the evidence stands.
    run(&office.north, 7);
    office.site.log_in("max").post(ASSESSMENT, json!({})).ok();
    let impact = office.north.get(IMPACT).ok();
    assert_eq!((&impact["evidence"], &impact["runs"]), (&evidence, &json!(1)));
}

#[test]
fn no_order_on_versions_is_taken_without_the_passphrase() {
    let office = Office::new("", &[RAISED]);
    let status = office.propose();
    let (live, candidate) = (&status["live"]["digest"], &status["candidate"]);
    let orders = [
        ("candidate/promotion", json!({"evidence": candidate["evidence"]})),
        ("candidate/withdrawal", json!({"seen": candidate["version"]["digest"]})),
        ("rollback", json!({"to": live, "seen": live, "reason": "Too lax"})),
        ("pin", json!({"seen": live})),
        ("canary/second", json!({"plan": "1"})),
        ("canary/end", json!({})),
    ];
    // They take turns, since five wrong passphrases lock a user out.
    let (signers, before) = (["mia", "max"].map(|name| office.site.log_in(name)), office.status());
    for ((path, mut order), signer) in orders.into_iter().zip(signers.iter().cycle()) {
        let path = format!("packs/fees/{path}");
        assert_eq!(signer.post(&path, order.clone()).status, 422, "{path}");
        order["passphrase"] = "not the passphrase".into();
        signer.post(&path, order).refused(403, "wrong_passphrase");
    }
    assert_eq!(office.status(), before);
}

#[test]
fn a_result_is_listed_before_its_workings_however_rarely_it_changes() {
    let workings = ("outputs: {fee: policy.fee,", "outputs: {workings: policy, fee: policy.fee,");
    let office = Office::new("", &[RAISED, workings]);
    [7, 120, 130].iter().for_each(|amount| _ = run(&office.north, *amount));
    office.propose();
    let impact = office.north.get(IMPACT).ok();
    let places = impact["places"].as_array().unwrap().iter().map(|place| text(&place["example"]["path"]));
    assert_eq!(places.take(3).collect::<Vec<_>>(), ["within", "lane", "workings.fee"]);
    let moves = ["lane", "workings.fee"].map(|path| place(&impact, path)["moves"].as_array().unwrap().len());
    assert_eq!(moves, [1, 0]);
}

#[test]
fn a_long_list_of_changed_runs_comes_in_pages() {
    let office = Office::new("", &[("rate: 2", "rate: 3")]);
    let mut runs: Vec<Json> = (1..=53).map(|amount| run(&office.north, amount)["run"].take()).collect();
    runs.reverse();
    office.propose();
    let first = office.north.get(IMPACT).ok();
    assert_eq!((&place(&first, "fee")["runs"], &place(&first, "fee")["moves"]), (&json!(53), &json!([])));
    let rest = format!("{IMPACT}?after={}", text(&first["next"]));
    assert_eq!([office.north.listed(IMPACT), office.north.listed(&rest)].concat(), runs);
    assert_eq!(office.north.get(&rest).ok()["next"], Json::Null);
}

#[test]
fn two_signers_promote_what_they_saw_and_roll_it_back() {
    let office = Office::new("", &[RAISED]);
    run(&office.north, 120);
    let status = office.propose();
    let [old, new] =
        [&status["live"], &status["candidate"]["version"]].map(|version| text(&version["digest"]));
    let difference = office.north.get(&format!("packs/fees/difference?from={old}&to={new}")).ok();
    assert_eq!(difference["params"], json!([{"name": "limit", "from": "100", "to": "150"}]));

    let seen = json!({"evidence": status["candidate"]["evidence"]});
    office.sign("nina", PROMOTION, seen.clone()).refused(403, "no_role");
    assert_eq!(office.sign("mia", PROMOTION, seen.clone()).ok()["outcome"], "proposed");
    assert_eq!(office.sign("mia", PROMOTION, seen.clone()).status, 403);

    // Another run flips, so the list that she signed is no longer the list.
    assert_eq!(run(&office.north, 130)["outputs"]["lane"], "full");
    office.north.post(ASSESSMENT, json!({})).refused(403, "no_role");
    let again = office.site.log_in("max").post(ASSESSMENT, json!({})).ok();
    assert_eq!((&again["pending"], &office.north.get(IMPACT).ok()["flipped"]), (&json!([]), &json!(2)));
    office.sign("max", PROMOTION, seen).refused(409, "changed");
    let seen = json!({"evidence": again["candidate"]["evidence"]});
    let outcomes =
        ["max", "mia"].map(|name| office.sign(name, PROMOTION, seen.clone()).ok()["outcome"].take());
    assert_eq!(outcomes, ["proposed", "done"]);
    assert_eq!(run(&office.north, 130)["outputs"]["lane"], "fast");
    assert_eq!(office.north.get("packs/fees/releases/2/tests").ok()["digest"], new);

    let back = |seen| json!({"to": old, "seen": seen, "reason": "Too lax"});
    office.sign("mia", "packs/fees/rollback", back(old)).refused(409, "changed");
    ["mia", "max"].iter().for_each(|name| _ = office.sign(name, "packs/fees/rollback", back(new)).ok());
    assert_eq!(run(&office.north, 130)["outputs"]["lane"], "full");
    assert_eq!(office.status()["history"][2]["kind"], "rollback");
    office.north.get("packs/fees/releases/3/tests").refused(404, "not_found");
}

#[test]
fn a_failing_gate_refuses_the_signature_and_only_what_was_seen_is_withdrawn() {
    let office = Office::new("regression: {max_changed: 0}", &[RAISED]);
    run(&office.north, 120);
    let status = office.propose();
    let (candidate, withdrawal) = (&status["candidate"], "packs/fees/candidate/withdrawal");
    for waive in [json!([]), json!(["regression"])] {
        let order = json!({"evidence": candidate["evidence"], "waive": waive, "reason": "Urgent"});
        office.sign("max", PROMOTION, order).refused(409, "gate_failed");
    }
    office.sign("nina", withdrawal, json!({"seen": candidate["version"]["digest"]})).refused(403, "no_role");
    office.sign("max", withdrawal, json!({"seen": status["live"]["digest"]})).refused(409, "changed");
    office.sign("max", withdrawal, json!({"seen": candidate["version"]["digest"]})).ok();
    assert_eq!(office.status()["candidate"], Json::Null);
    office.north.get(IMPACT).refused(404, "not_found");
}

#[test]
fn versions_are_hidden_from_other_roles_and_from_those_kept_from_the_tables() {
    let office = Office::new("", &[RAISED]);
    let packs_of = |client: &Client| -> Vec<Json> {
        client.get("releases").ok()["items"].as_array().unwrap().iter().map(|it| it["pack"].clone()).collect()
    };
    let requester = office.site.hire("rita", &["--role", "requester"]);
    let buyer = office.site.hire("bob", &["--role", "buyer"]);
    assert_eq!(
        [&office.north, &buyer, &requester].map(packs_of),
        [vec![json!("fees")], vec![json!("procurement")], vec![]]
    );
    requester.get("packs/procurement/releases").refused(403, "forbidden");
    buyer.get("packs/nowhere/releases").refused(404, "not_found");

    // The ledger holds both, but neither has been put forward as a version of this pack.
    let folder = office.site.desk.json(&["run", "./fees", "--set", "amount=1"]);
    let of_folder = office.site.desk.json(&["test", "./fees"])["digest"].take();
    let of_other = buyer.get("packs/procurement/releases").ok()["live"]["digest"].take();
    assert_eq!(folder["released"], false);
    for digest in [of_folder, of_other] {
        office.north.get(&format!("packs/fees/difference?to={}", text(&digest))).refused(404, "not_found");
    }
}

#[test]
fn shadow_rounds_are_counted_for_all_and_opened_only_by_readers_of_their_run() {
    let office = Office::new("", &[RAISED, ("reports:", "workbook: {cells: {fee: fee}}\nreports:")]);
    office.propose();
    let [differing, clean] = [120, 20].map(|amount| run(&office.north, amount));
    let other = run(&office.south, 30);
    office.site.desk.call(&["release", "shadow", "fees"]);
    let live = office.north.get("packs/fees/shadow").ok()["live"].take();
    assert_eq!((&live["latest"], &live["streak"]), (&json!(["differs", "clean", "clean"]), &json!(2)));
    assert_eq!(
        office.north.listed("packs/fees/shadow/rounds"),
        [&clean, &differing].map(|it| it["run"].clone())
    );
    assert_eq!(office.north.listed("packs/fees/shadow/rounds?verdict=differs"), [differing["run"].clone()]);
    assert_eq!(office.south.listed("packs/fees/shadow/rounds"), [other["run"].clone()]);

    let details = format!("runs/{}/shadow", id(&differing));
    let changes = office.north.get(&details).ok()["items"][0]["worded"].take();
    assert!(
        changes.as_array().unwrap().iter().any(|it| it["path"] == "lane" && it["to"] == "fast"),
        "{changes}"
    );
    office.south.get(&details).refused(404, "not_found");

    let auditor = office.site.hire("aud", &["--role", "auditor"]);
    let may_give = |client: &Client| client.get("packs/fees/shadow").ok()["may_give_workbooks"].take();
    assert_eq!([&office.north, &auditor].map(may_give), [true, false]);
    let workbooks = format!("runs/{}/workbooks", id(&clean));
    let compare = |clerk: &Client, sheet: &str| {
        clerk.upload(&workbooks, &[], &[("workbook", "hand.csv", sheet.as_bytes())])
    };
    compare(&office.south, "fee,40\n").refused(404, "not_found");
    compare(&auditor, "fee,40\n").refused(403, "other_team");
    office.north.upload(&workbooks, &[("workbook", "no file")], &[]).refused(422, "invalid");
    let round = compare(&office.north, "fee,41\n").ok();
    assert_eq!((&round["cells"][0]["difference"], &round["by"]["name"]), (&json!("-1"), &json!("nina")));
    assert_eq!(compare(&office.north, "fee,40\n").ok()["verdict"], "clean");
    assert_eq!(office.south.get("packs/fees/shadow").ok()["workbook"]["latest"], json!(["differs", "clean"]));
}
