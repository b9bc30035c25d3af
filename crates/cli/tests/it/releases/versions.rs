//! Which version runs, and what is said of it afterwards.

use std::fs;

use serde_json::{Value as Json, json};

use super::{Firm, SECOND, assessment, evidence, id};
use crate::desk::{Desk, text};
use crate::server::site::{Client, Site};
use crate::staff::ADMIN;

const DEARER: [(&str, &str); 2] = [("rate: 2", "rate: 3"), ("version: '1'", "version: '2'")];

fn facts(run: &Json) -> (&str, &str, bool) {
    (text(&run["pack_version"]), text(&run["outputs"]["fee"]), run["released"].as_bool().unwrap())
}

fn verdict(desk: &Desk, run: &Json) -> Json {
    desk.json(&["export", id(run), "-o", "bundle.zip"]);
    Desk::new().json(&["verify", desk.path("bundle.zip").to_str().unwrap()])
}

fn submit(client: &Client, amount: u32) -> Json {
    client.upload("runs?wait=60", &[("pack", "fees"), ("set", &format!("amount={amount}"))], &[]).ok()
}

#[test]
fn an_open_run_finishes_on_its_own_version_through_a_promotion_and_a_rollback() {
    let firm = Firm::new("");
    let first = firm.run(2_000);
    firm.release(&firm.propose(&DEARER), &[]);
    let second = firm.run(2_000);
    fs::remove_dir_all(firm.desk.path("fees")).unwrap();

    // A correction works the fee out again, so it shows whose rate the run goes by.
    let finish = |run: &Json| {
        let corrected =
            firm.desk.by(SECOND, &["correct", id(run), "inputs.amount", "3000", "--reason", "More"]);
        let done = firm.desk.approve("mia", &corrected.done()).done();
        assert_eq!(done["status"], "completed");
        firm.desk.json(&["replay", id(run)]);
        done
    };
    assert_eq!(facts(&finish(&first)), ("1", "6000", true));
    for name in ["mia", "max"] {
        firm.desk.by(name, &["release", "rollback", "fees", "--reason", "Too dear"]).succeeded();
    }
    assert_eq!(facts(&finish(&second)), ("2", "9000", true));
    assert_eq!(facts(&firm.run(10)), ("1", "20", true));

    let proof = json!({"kind": "signed", "number": 2, "grounds": "promotion", "signers": ["mia", "max"]});
    let verdict = verdict(&firm.desk, &second);
    assert_eq!((&verdict["released"], &verdict["release"]), (&json!(true), &proof));
    firm.desk.json(&["verify"]);
}

#[test]
fn a_run_from_a_folder_is_unreleased_and_stays_so_when_that_version_is_promoted() {
    let firm = Firm::new("");
    firm.run(20);
    let assessed = firm.propose(&DEARER);
    let (live, trial) =
        (firm.desk.call(&["run", "fees", "--set", "amount=10", "--json"]), firm.run_of("./fees", 10));
    assert!(
        live.stderr.contains("this is the live version of `fees`; the folder is ./fees"),
        "{}",
        live.stderr
    );
    let live = live.done();
    assert_eq!([facts(&live), facts(&trial)], [("1", "20", true), ("2", "30", false)]);
    assert_eq!([&live, &trial].map(|run| firm.note_of(run).contains("Unreleased")), [false, true]);
    assert_eq!(facts(&firm.run_of("fees@candidate", 10)), ("2", "30", false));

    firm.release(&assessed, &[]);
    assert_eq!(firm.desk.json(&["show", id(&trial)])["released"], false);
    assert_eq!(verdict(&firm.desk, &trial)["release"]["kind"], "unreleased");
    assert_eq!(facts(&firm.run_of("./fees", 10)), ("2", "30", true));
    assert_eq!(facts(&firm.run_of("fees@1", 10)), ("1", "20", false));
    firm.desk.call(&["run", "fees@7", "--set", "amount=10"]).refused("`7` names no one version");
}

#[test]
fn a_rollback_takes_two_signers_and_a_reason_and_only_a_version_that_has_been_live() {
    let firm = Firm::new("");
    let back =
        |name, options: &[&str]| firm.desk.by(name, &[&["release", "rollback", "fees"], options].concat());
    back("mia", &["--reason", "Why not"]).refused("no such earlier version");
    firm.release(&firm.propose(&DEARER), &[]);
    let candidate = firm.propose(&[("rate: 2", "rate: 4")]);
    let unsigned = text(&candidate["status"]["candidate"]["version"]["digest"]);
    back("mia", &["--to", unsigned, "--reason", "A way round"]).refused("names no one version");
    back("mia", &["--to", "2", "--reason", "No change"]).refused("the live one already");
    back("mia", &[]).refused("needs a reason");
    back(ADMIN, &["--reason", "Too dear"]).refused("does not have the role manager");

    firm.promote("mia", &candidate, &[]).succeeded();
    back("mia", &["--reason", "Too dear"]).succeeded();
    assert_eq!(firm.live_release(), 2);
    back("max", &["--to", "1", "--reason", "Agreed"]).succeeded();
    let status = firm.status();
    let (history, last) = (&status["history"], &status["history"][2]);
    assert_eq!([&last["kind"], &last["signatures"][0]["reason"]], ["rollback", "Too dear"]);
    assert_eq!([&last["version"], &last["replaces"]], [&history[0]["version"], &history[1]["version"]]);
    assert_eq!((&status["candidate"], &status["pending"]), (&json!(null), &json!([])));
}

#[test]
fn a_running_server_takes_up_a_release_and_finishes_open_runs_on_their_own() {
    let Firm { desk, pack } = Firm::new("");
    let site = Site::start(desk, "");
    let (cal, mia) = (site.hire("cal", &["--role", "clerk"]), site.log_in("mia"));
    let open = submit(&cal, 2_000);

    site.desk
        .write("fees/pack.yaml", pack.replace(DEARER[0].0, DEARER[0].1).replace(DEARER[1].0, DEARER[1].1));
    let assessed = assessment(site.desk.by("mia", &["release", "propose", "./fees"]));
    let promote =
        |name| site.desk.by(name, &["release", "promote", "fees", "--evidence", evidence(&assessed)]).done();
    promote("mia");
    assert_eq!(facts(&submit(&cal, 10)), ("1", "20", true));
    promote("max");
    assert_eq!(facts(&submit(&cal, 10)), ("2", "30", true));
    assert_eq!(cal.get("packs/fees").ok()["version"], "2");

    let done = mia.approve("mia", &open).ok();
    assert_eq!((facts(&done), text(&done["status"])), (("1", "4000", true), "completed"));
    for other in ["./fees", "fees@1", "credit@shipped"] {
        cal.upload("runs", &[("pack", other), ("set", "amount=1")], &[]).refused(404, "not_found");
    }
}

#[test]
fn a_server_offers_a_listed_pack_only_once_it_is_released_and_serves_no_folder() {
    let desk = Desk::new();
    desk.write("home/config.toml", "[server.packs.fees]\nfolder = '../fees'\n");
    desk.call(&["serve", "--listen", "127.0.0.1:0"]).refused("`folder`");

    let site = Site::start(desk, "[server.packs.fees]\n");
    assert!(site.log().contains("`fees` has no live version"), "{}", site.log());
    let cal = site.hire("cal", &["--role", "clerk"]);
    let pack = super::PACK.replace("reports: [reports/note.html]", "");
    for (path, content) in
        [("pack.yaml", &*pack), ("policy.yaml", super::POLICY), ("cases/a.yaml", super::CASE)]
    {
        site.desk.write(&format!("fees/{path}"), content);
    }
    assert_eq!(cal.get("packs").ok()["items"], json!([]));
    cal.upload("runs", &[("pack", "fees"), ("set", "amount=1")], &[]).refused(404, "not_found");
    site.desk.release_first("fees");
    assert_eq!(facts(&submit(&cal, 10)), ("1", "20", true));
}

#[test]
fn a_shipped_pack_is_live_until_a_release_replaces_it_and_can_be_pinned_and_restored() {
    let desk = Desk::new();
    desk.register(SECOND, &[]);
    let both =
        |arguments: &[&str]| [ADMIN, SECOND].map(|name| desk.by(name, arguments).done()["outcome"].take());

    desk.write("statements.csv", "Balance sheet,2025\nTotal assets,100\n");
    let run = |pack| desk.json(&["run", pack, "statements.csv"]);
    let shipped = run("credit");
    assert_eq!(verdict(&desk, &shipped)["release"]["kind"], "shipped");

    assert_eq!(both(&["release", "pin", "credit"]), ["proposed", "done"]);
    desk.by(ADMIN, &["release", "pin", "credit"]).refused("held at a signed release already");
    assert_eq!(verdict(&desk, &run("credit"))["release"]["grounds"], "pin");

    desk.write("ours/pack.yaml", "name: credit\nversion: ours\nextend: credit\n");
    let assessed = assessment(desk.by(ADMIN, &["release", "propose", "ours"]));
    assert_eq!((super::result(&assessed, "cases"), &assessed["impact"]["unchanged"]), ("pass", &json!(2)));
    both(&["release", "promote", "credit", "--evidence", evidence(&assessed)]);
    let (ours, former) = (run("credit"), run("credit@shipped"));
    assert_eq!((text(&ours["pack_version"]), &ours["released"]), ("ours", &json!(true)));
    assert_eq!(former["released"], false);

    both(&["release", "rollback", "credit", "--reason", "As shipped"]);
    assert_eq!(run("credit")["pack_version"], shipped["pack_version"]);
}
