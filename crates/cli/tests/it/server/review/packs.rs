//! What each pack puts before its reviewer, and a correction made from there.

use serde_json::{Value as Json, json};

use super::{Visit, item, list, marked, shipped, with};
use crate::desk::{Desk, sample, text};
use crate::staff::passphrase;

#[test]
fn a_credit_figure_stands_beside_its_page_and_a_ratio_beside_its_inputs() {
    let visit = Visit::of(Desk::new(), "analyst", &["credit", &sample("zh-annual-report.pdf")]);
    let review = visit.get("review");
    visit.assert_sound(&review);
    assert_eq!(review["title"], "云岫澄川精密机械股份有限公司");
    let revenue = item(&review, "figures/figures.revenue");
    assert_eq!([&revenue["title"], &revenue["state"]["title"]], ["营业收入", "已确认"]);
    assert_eq!(revenue["shown"], revenue["sources"][0]["quote"]);
    let (source, page) = (&revenue["sources"][0], visit.excerpt(&revenue["sources"][0]));
    assert!(page["page"] == source["page"] && source["box"][2].as_f64() < page["width"].as_f64(), "{page}");

    let english = visit.get("review?language=en");
    let ratio = item(&english, "ratios/ratios.current_ratio");
    let inputs: Vec<_> = list(&ratio["sources"]).iter().map(|source| text(&source["of"])).collect();
    assert_eq!((inputs, &ratio["correct"]), (vec!["Current assets", "Current liabilities"], &Json::Null));
    assert!(text(&item(&english, "ratios/ratios.net_margin")["shown"]).ends_with('%'));
    assert_eq!(item(&english, "flags/flags/revenue_decline")["state"]["title"], "Flagged");

    let idle = item(&english, "optional/flags/guarantees");
    assert_eq!(
        [&idle["reason"], &idle["correct"]["path"]],
        ["Give: Outside guarantees", "inputs.guarantees"]
    );

    let after = visit.correct(revenue, "1000");
    let corrected = item(&after, "figures/figures.revenue");
    assert_eq!(
        [&corrected["shown"], &corrected["origin"], &corrected["correction"]["by"]],
        ["1,000", "entered", "ann"]
    );
    assert_eq!(
        (&corrected["correction"]["old"], &corrected["sources"]),
        (&revenue["shown"], &revenue["sources"])
    );
    assert!(list(&after["gates"][0]["barred"]).contains(&json!("ann")));
}

#[test]
fn a_figure_that_does_not_tie_out_comes_first_with_the_fields_that_settle_it() {
    let desk = Desk::new();
    desk.write(
        "statements.csv",
        "Balance sheet,2025-12-31\nUSD,\nTotal assets,900\nTotal liabilities,500\nTotal equity,300\n",
    );
    let visit = Visit::of(desk, "analyst", &["credit", "statements.csv"]);
    let review = visit.get("review");
    visit.assert_sound(&review);
    assert_eq!(
        [&review["items"][0]["path"], &review["items"][1]["path"]],
        ["checks.tie_out.balance", "figures.total_assets"]
    );
    assert_eq!(review["items"][1]["sources"][0]["cell"], "B3");
    assert_eq!(item(&review, "figures/figures.revenue")["state"]["name"], "missing");
    let fields = &with(&review["gates"], "kind", "supply")["fields"];
    let closing = with(fields, "name", "period_end");
    assert_eq!([&closing["title"], &closing["kind"]], ["Closing date", "date"]);
}

#[test]
fn a_finding_has_its_quote_its_gate_and_its_answer() {
    let draft = shipped("contract/samples/zh-equipment-sale.docx");
    let visit = Visit::of(Desk::new(), "lawyer", &["contract", &draft, "--set", "side=买方"]);
    let review = visit.get("review");
    visit.assert_sound(&review);
    let findings: Vec<_> = list(&review["items"]).iter().filter(|it| it["group"] == "findings").collect();
    assert_eq!(findings.len(), list(&review["gates"]).len());
    for source in findings.iter().flat_map(|finding| list(&finding["sources"])) {
        assert_eq!(marked(&visit.excerpt(source)), text(&source["quote"]));
    }
    let (first, second) = (findings[0], findings[1]);
    assert_eq!(
        [&first["shown"], &with(&review["gates"], "id", text(&first["gate"]))["reject"]],
        ["高", "不采纳"]
    );

    let dismissal = json!({"decision": "reject", "reason": "Agreed", "passphrase": passphrase("ann")});
    visit.ann.post(&format!("gates/{}/decision", text(&first["gate"])), dismissal).ok();
    let after = visit.correct(second, "low");
    let (dismissed, lowered) = (item(&after, text(&first["id"])), item(&after, text(&second["id"])));
    assert_eq!([&dismissed["state"]["name"], &dismissed["answer"]["by"]], ["dismissed", "ann"]);
    assert_eq!((&dismissed["doubtful"], &dismissed["gate"]), (&json!(false), &Json::Null));
    assert_eq!([&lowered["severity"], &lowered["correction"]["old"]], [&json!("low"), &second["shown"]]);
    assert!(lowered["gate"].is_string());
}

#[test]
fn a_purchase_shows_its_budgets_cell_and_only_its_inputs_can_be_corrected() {
    let data = shipped("procurement/samples/data");
    let settings = ["date=2026-03-10", "requester=petra", "cost_centre=Marketing", "supplier=Vexley Events"];
    let settings = settings.into_iter().chain(["category=events", "amount=8600", "currency=USD"]);
    let arguments: Vec<_> =
        ["procurement", "--data", &data].into_iter().chain(settings.flat_map(|it| ["--set", it])).collect();
    let visit = Visit::of(Desk::new(), "buyer", &arguments);
    let review = visit.get("review");
    visit.assert_sound(&review);
    assert_eq!(with(&review["headline"], "path", "budget.status")["shown"], "Over budget");

    let budget = item(&review, "finance/budget.amount");
    let cells = visit.excerpt(&budget["sources"][0]);
    let row = list(&cells["rows"]).iter().find(|row| row["number"] == cells["mark"]["row"]).unwrap();
    assert_eq!(row["cells"][cells["mark"]["column"].as_u64().unwrap() as usize - 1], budget["value"]);
    assert_eq!(
        [&budget["correct"], &with(&review["headline"], "path", "approver")["correct"]],
        [&Json::Null; 2]
    );

    let after = visit.correct(item(&review, "request/request.amount"), "860");
    assert_eq!(with(&after["headline"], "path", "budget.status")["tone"], "good");
    assert_eq!(item(&after, "request/request.amount")["correction"]["old"], "8,600");
}

const PLAIN: &str = "
name: plain
version: '1'
roles: [clerk]
inputs: {amount: number, parts: {type: {list: number}}}
steps:
  policy: {rules: policy.yaml, with: {amount: inputs.amount}}
  shares: {for_each: {in: inputs.parts, key: \"'p' || item\"}, rules: policy.yaml, with: {amount: item}}
  never: {when: inputs.amount < 0, rules: policy.yaml, with: {amount: policy.room}}
  sign_off: {gate: {kind: sign, role: clerk, reason: Sign}, with: {room: policy.room, other: never.room}}
outputs: {room_left: policy.room, shares: shares}
waivers: {role: clerk, checks: [small]}
";

fn plain(more: &str) -> Desk {
    let desk = Desk::new();
    desk.write("plain/pack.yaml", [PLAIN, more].concat());
    let rules = "rules: [{id: small, require: amount < 1000, mandatory: true}]";
    desk.write("plain/policy.yaml", format!("version: '1'\nformulas: {{room: 5000 - amount}}\n{rules}"));
    desk
}

fn visit_plain() -> Visit {
    Visit::of(plain(""), "clerk", &["plain", "--set", "amount=1500", "--set", "parts=7", "--set", "parts=9"])
}

#[test]
fn a_pack_with_no_review_is_shown_from_its_origins() {
    let visit = visit_plain();
    let review = visit.get("review");
    visit.assert_sound(&review);
    assert_eq!([&review["headline"][0]["title"], &review["headline"][0]["shown"]], ["Room left", "3,500"]);
    assert_eq!([&review["items"][0]["path"], &review["items"][0]["state"]["name"]], ["checks.small", "fail"]);
    assert_eq!(
        review["gates"][0]["blocked_by"],
        json!([{"id": "small", "title": "small", "waivable": true}])
    );
    assert_eq!(item(&review, "outputs.shares/shares.p9.room")["value"], "4991");

    let (first, rest) = (visit.get("review?limit=2"), visit.get("review?after=2"));
    assert_eq!((&first["next"], &rest["next"]), (&json!(2), &Json::Null));
    assert_eq!([list(&first["items"]), list(&rest["items"])].concat(), list(&review["items"]));
    assert!(list(&visit.get("review?group=passed")["items"]).iter().all(|it| it["state"]["name"] == "pass"));

    let after = visit.correct(item(&review, "inputs/inputs.amount"), "15");
    assert_eq!(
        (&after["items"][0]["doubtful"], &after["headline"][0]["value"]),
        (&json!(false), &json!("4985"))
    );
    assert_eq!(after["gates"][0]["blocked_by"], json!([]));
}

#[test]
fn the_graph_leaves_out_implied_edges_and_says_how_each_step_stands() {
    let visit = visit_plain();
    visit.correct(item(&visit.get("review"), "inputs/inputs.amount"), "15");
    let graph = visit.get("graph");
    let [policy, shares, never, sign] =
        ["policy", "shares", "never", "sign_off"].map(|it| with(&graph["steps"], "name", it));
    assert_eq!([&policy["layer"], &never["layer"], &sign["layer"], &graph["layers"]], [0, 1, 2, 3]);
    assert_ne!(policy["position"], shares["position"]);
    assert!(
        list(&sign["reads"]).contains(&json!("policy")) && !list(&sign["after"]).contains(&json!("policy"))
    );
    assert_eq!([&policy["status"], &never["status"], &sign["status"]], ["finished", "skipped", "waiting"]);
    assert_eq!([&policy["instances"][0]["revision"], &shares["total"], &shares["done"]], [2; 3]);
    assert!(
        never["reason"].is_string() && policy["milliseconds"].is_number() && sign["milliseconds"].is_null()
    );
}

#[test]
fn a_map_that_the_reports_lack_is_a_fault_at_its_line() {
    let desk = plain("review: screen.yaml\n");
    desk.write("plain/reports/terms.jinja", "{% set fields = {'amount': t('Amount', '金额')} %}");
    desk.write("plain/screen.yaml", "words: reports/terms.jinja\nnames_from: [feilds]\n");
    let ended = desk.call(&["check", "plain"]);
    let said = ended.stdout + &ended.stderr;
    assert!(
        ended.code != Some(0) && said.contains("screen.yaml:2:14") && said.contains("did you mean `fields`"),
        "{said}"
    );
}
