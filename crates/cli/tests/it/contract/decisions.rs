//! A lawyer's decisions, from the first draft to the signature and on to the next draft.

use serde_json::Value as Json;

use super::{LOAN, SALE, draft, finding, findings, review};
use crate::desk::{Desk, text};

const ARTICLES: [&str; 3] =
    ["合同总价为100万元，定金30万元。", "本合同的最终解释权归乙方所有。", "质保期为三个月。"];

fn staffed() -> Desk {
    let desk = Desk::new();
    desk.register("lin", &["--role", "lawyer"]);
    desk
}

fn gates(run: &Json) -> Vec<&str> {
    run["gates"].as_array().unwrap().iter().map(|gate| text(&gate["id"])).collect()
}

fn decide(desk: &Desk, gates: &[&str], verdict: &str) -> Json {
    desk.by("lin", &[&["decide"], gates, &[verdict, "--reason", "Seen"]].concat()).done()
}

#[test]
fn many_gates_are_listed_briefly_and_a_range_never_reaches_the_signature() {
    let desk = staffed();
    let run = review(&desk, &draft(&SALE, &ARTICLES), &["--set", "side=buyer"]);
    let (id, open) = (text(&run["run"]), gates(&run));
    let printout = desk.call(&["show", id]).succeeded().stdout;
    assert_eq!(printout.matches(" --as lin").count(), 1, "{printout}");
    assert!(printout.contains(&format!("decide {id}-1..{} approve", open.len())), "{printout}");

    desk.by("lin", &["decide", open[0], &format!("{id}-99"), "approve"]).refused("none was answered");
    assert_eq!(gates(&decide(&desk, &open[1..3], "reject")).len(), open.len() - 2);
    let run = decide(&desk, &[&format!("{id}-1..99")], "approve");
    assert_eq!([&run["status"], &run["gates"][0]["kind"]], ["waiting", "sign"]);
    let decisions: Vec<_> = findings(&run).iter().map(|finding| text(&finding["decision"])).collect();
    assert_eq!(decisions[..4], ["accepted", "dismissed", "dismissed", "accepted"]);
}

#[test]
fn an_unchecked_limit_blocks_the_signature_until_it_is_waived() {
    let desk = staffed();
    let run =
        review(&desk, &draft(&LOAN, &["借款金额为50万元。", "年利率为14%。"]), &["--set", "side=borrower"]);
    let (id, run) = (text(&run["run"]), decide(&desk, &gates(&run), "approve"));
    desk.approve("lin", &run).refused("interest_cap");
    let waived = desk.by("lin", &["waive", id, "interest_cap", "--reason", "Checked by hand"]).done();
    assert_eq!(desk.approve("lin", &waived).done()["status"], "completed");
    desk.call(&["export", id, "-o", "run.zip"]).succeeded();
    desk.call(&["verify", "run.zip"]).succeeded();
}

#[test]
fn decisions_carry_over_to_unchanged_clauses_and_an_untracked_edit_is_asked_about() {
    let (desk, first) = (staffed(), draft(&SALE, &ARTICLES));
    let run = review(&desk, &first, &["--set", "side=buyer"]);
    decide(&desk, &gates(&run), "reject");
    desk.write("first.txt", first);

    let previous = format!("previous={}", text(&run["run"]));
    let options = ["--set", "side=buyer", "--set", &previous, "--set", "previous_draft=first.txt"];
    let next = review(&desk, &draft(&SALE, &[ARTICLES[0], ARTICLES[1], "质保期为一个月。"]), &options);
    let kept = finding(&next, "one_sided_interpretation");
    assert_eq!(
        [&kept["decision"], &kept["decided_by"], &kept["decision_reason"]],
        ["dismissed", "lin", "Seen"]
    );
    let open = findings(&next).iter().filter(|finding| finding["decision"] == "open");
    assert_eq!(
        open.map(|finding| text(&finding["rule"])).collect::<Vec<_>>(),
        ["untracked_edit", "warranty_period"]
    );
    assert_eq!(gates(&next).len(), 2);

    // The clause has moved down, and the price that the deposit is measured by has changed.
    let moved = ["甲方自提。", "合同总价为120万元，定金30万元。", ARTICLES[1]];
    let next = review(&desk, &draft(&SALE, &moved), &options[..4]);
    assert_eq!(finding(&next, "one_sided_interpretation")["carried"], true);
    assert_eq!(finding(&next, "deposit_cap")["decision"], "open");
}
