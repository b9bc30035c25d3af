//! Who may propose, sign and withdraw.

use serde_json::json;

use super::{CASE, Firm, PACK, POLICY, SECOND, assessment};
use crate::desk::Desk;
use crate::server::site::Site;
use crate::staff::{ADMIN, passphrase};

const STRICTER: (&str, &str) = ("limit: 100", "limit: 50");

#[test]
fn it_takes_two_different_people_whom_the_live_version_names() {
    let firm = Firm::new("");
    firm.desk.register("cal", &["--role", "clerk"]);
    firm.desk.by("max", &["delegate", "cal", "--until", "1d"]).succeeded();
    firm.run(60);
    let assessed = firm.propose(&[STRICTER, ("signed_by: [manager]", "signed_by: [clerk]")]);
    assert_eq!(assessed["status"]["candidate"]["relaxed"], json!(["release.signed_by"]));
    for outsider in ["cal", ADMIN] {
        firm.promote(outsider, &assessed, &[]).refused("does not have the role manager");
    }
    firm.desk.call(&["release", "promote", "fees", "--evidence", super::evidence(&assessed)]).refused("--as");

    firm.promote("mia", &assessed, &[]).succeeded();
    firm.promote("mia", &assessed, &[]).refused("a second person must");
    assert_eq!(firm.run(70)["outputs"]["lane"], "fast");
    firm.promote("max", &assessed, &[]).succeeded();
    assert_eq!(firm.run(70)["outputs"]["lane"], "full");

    let status = firm.status();
    let signers: Vec<_> =
        status["history"][1]["signatures"].as_array().unwrap().iter().map(|it| &it["by"]).collect();
    assert_eq!(signers, ["mia", "max"]);
    assert_eq!((&status["candidate"], &status["signers"]), (&json!(null), &json!(["clerk"])));
}

#[test]
fn a_first_signature_lapses_with_its_signers_role() {
    let firm = Firm::new("");
    let assessed = firm.propose(&[STRICTER]);
    firm.promote("mia", &assessed, &[]).succeeded();
    firm.desk.by(ADMIN, &["user", "set", "mia", "--role", "clerk"]).succeeded();
    assert_eq!(firm.promote("max", &assessed, &[]).done()["outcome"], "proposed");
    assert_eq!(firm.live_release(), 1);
}

#[test]
fn a_new_pack_cannot_name_its_own_first_signers() {
    let (desk, pack) =
        (Desk::new(), PACK.replace("reports: [reports/note.html]", "release: {signed_by: [manager]}"));
    for (path, content) in [("pack.yaml", &*pack), ("policy.yaml", POLICY), ("cases/small.yaml", CASE)] {
        desk.write(&format!("fees/{path}"), content);
    }
    ["mia", "max"].iter().for_each(|name| desk.register(name, &["--role", "manager"]));
    let assessed = assessment(desk.by("mia", &["release", "propose", "fees"]));
    let firm = Firm { desk, pack };
    firm.promote("mia", &assessed, &[]).succeeded();
    firm.promote("max", &assessed, &[]).refused("not an administrator");
    assert_eq!(firm.status()["live"], json!(null));
    assert_eq!(firm.promote(ADMIN, &assessed, &[]).done()["live"]["release"], 1);
}

#[test]
fn nobody_displaces_anothers_candidate_and_only_some_withdraw_it() {
    let firm = Firm::new("");
    firm.desk.by("mia", &["release", "propose", "./fees"]).refused("is the live one already");
    let assessed = firm.propose(&[STRICTER]);
    firm.desk.by(SECOND, &["release", "propose", "./fees"]).refused("must be promoted or withdrawn first");
    firm.desk.by(SECOND, &["release", "withdraw", "fees"]).refused("does not have the role manager");
    firm.promote("mia", &assessed, &[]).succeeded();
    firm.desk.by("max", &["release", "withdraw", "fees"]).succeeded();
    firm.promote("max", &assessed, &[]).refused("has no candidate");
    assert_eq!(firm.status()["pending"], json!([]));
}

#[test]
fn seconding_from_the_list_of_proposals_checks_the_evidence_too() {
    let firm = Firm::new("");
    firm.desk.by(ADMIN, &["user", "set", ADMIN, "--role", "manager"]).succeeded();
    let run = firm.run(20);
    firm.promote("mia", &firm.propose(&[STRICTER]), &[]).succeeded();
    firm.desk
        .by("mia", &["correct", super::id(&run), "inputs.amount", "70", "--reason", "Mistyped"])
        .succeeded();

    let site = Site::start(firm.desk, "");
    let administrator = site.log_in(ADMIN);
    let waiting = administrator.get("proposals").ok()["items"][0]["id"].take();
    let second = format!("proposals/{}/second", waiting.as_str().unwrap());
    let refusal =
        administrator.post(&second, json!({"passphrase": passphrase(ADMIN)})).refused(409, "changed");
    assert!(refusal.contains("past runs have changed"), "{refusal}");
}

#[test]
fn a_signature_with_a_key_that_an_administrator_reset_says_so() {
    let firm = Firm::new("");
    let assessed = firm.propose(&[STRICTER]);
    let reset = ["user", "reset", "max", "--as", ADMIN];
    firm.desk.with_passphrases(&passphrase(ADMIN), &passphrase("max"), &reset).succeeded();
    firm.release(&assessed, &[]);
    let signatures = &firm.status()["history"][1]["signatures"];
    assert_eq!(
        [&signatures[0]["key_reset_by"], &signatures[1]["key_reset_by"]],
        [&json!([]), &json!([ADMIN])]
    );
    let printed = firm.desk.call(&["release", "status", "fees"]).succeeded().stdout;
    assert!(printed.contains(&format!("(key reset by {ADMIN})")), "{printed}");
}
