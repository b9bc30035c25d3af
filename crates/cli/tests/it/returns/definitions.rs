//! Which definition applies, where it may come from, and what is refused.

use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::{DECEMBER, LOANS, blockers, cell, gate, page, report, says};
use crate::desk::{Desk, check, text};

const SIXTY_DAYS: &str = "forms: {L: {rows: {'3': {version: circular, from: 2024-07-01, where: days > 60}}}}";

#[test]
fn decembers_return_keeps_decembers_definition_whenever_it_is_run() {
    let desk = Desk::new().with_bank();
    let december = desk.regulatory(DECEMBER, &[]);
    desk.extracts("2025-01-31", &LOANS);
    let january = desk.regulatory("2025-01-31", &[]);
    let found = [&december, &january].map(|run| (text(&run["outputs"]["edition"]), cell(run, "L:3.A")));
    assert_eq!(found, [("2024", "30.00"), ("2025", "80.00")]);
}

#[test]
fn a_person_chooses_between_overlapping_definitions_and_it_is_recorded() {
    let desk = Desk::new().with_bank().with_staff();
    desk.write("bank/z-circular.yaml", SIXTY_DAYS);
    let run = desk.regulatory(DECEMBER, &[]);
    assert_eq!([cell(&run, "L:3.A"), cell(&run, "L:2.A")], ["unsettled", "80.00"]);
    assert!(blockers(&run).contains(&"definitions:in-force".into()));
    says(
        text(&gate(&run, "supply")["reason"]),
        &["2 definitions", "days > 90", "days > 60", "choices=L:3=OPTION"],
    );

    let run = desk.by("pia", &["supply", text(&gate(&run, "supply")["id"]), "choices=L:3=circular"]).done();
    assert_eq!(cell(&run, "L:3.A"), "80.00");
    says(text(&gate(&run, "confirm")["reason"]), &["Chosen: L:3=circular"]);
    says(desk.call(&["why", text(&run["run"]), "L:3.A"]).stdout, &["version circular", "entered by pia"]);
    says(page(&run, "validation"), &["L:3=circular", "pia"]);
}

#[test]
fn with_no_edition_in_force_none_is_assumed() {
    let desk = Desk::new().with_bank();
    desk.extracts("2023-12-31", &LOANS);
    let run = desk.regulatory("2023-12-31", &[]);
    assert_eq!(run["outputs"]["cells"], Json::Null);
    says(text(&gate(&run, "supply")["reason"]), &["0 editions", "choices=edition=OPTION"]);
    assert_eq!(cell(&desk.regulatory("2023-12-31", &["choices=edition=2024"]), "L:3.A"), "30.00");
}

const QUESTION: &str = "
questions:
  watch: {ask: Do loans on watch count as weak?, options: {in: They do, out: They do not}, proposed: out}
forms:
  L:
    rows:
      '4':
        columns: [A]
        versions:
          - {choice: {watch: in}, where: grade <> 'normal'}
          - {choice: {watch: out}, where: grade = 'bad'}
";

#[test]
fn a_doubt_in_the_source_is_put_before_the_person_who_confirms() {
    let desk = Desk::new().with_bank().with_staff();
    desk.write("bank/z-question.yaml", QUESTION);
    let run = desk.regulatory(DECEMBER, &[]);
    assert_eq!(cell(&run, "L:4.A"), "30.00");
    says(text(&gate(&run, "confirm")["reason"]), &["Do loans on watch count as weak? Proposed: watch=out"]);
    let run =
        desk.by("pia", &["correct", text(&run["run"]), "choices", "watch=in", "--reason", "Asked"]).done();
    assert_eq!(cell(&run, "L:4.A"), "80.00");
    says(desk.refusal(DECEMBER, &["choices=wotch=in"]), &["nothing to choose for `wotch`"]);

    desk.edit("bank/z-question.yaml", ", proposed: out", "");
    assert_eq!(cell(&desk.regulatory(DECEMBER, &[]), "L:4.A"), "unsettled");
}

#[test]
fn faults_in_definitions_are_refused_at_their_line() {
    for (old, new, message) in [
        ("[liquid] / [due]", "[liquid] / [liquidity]", "B:liquidity -> B:liquidity"),
        ("[liquid] / [due]", "[liquid] / [dew]", "B has no row `dew`"),
        ("where: grade = 'bad'", "where: grade = 'bda'", "bda"),
        ("where: days > 0", "where: dayz > 0", "did you mean `days`"),
        ("[L:1.A] = [B:loans]", "[L:1.A] - [B:loans]", "two sides"),
        ("edition: \"2025\", where: days > 60", "edition: \"2025\", formula: \"[3]\"", "L:3.A -> L:3.A"),
    ] {
        let desk = Desk::new().with_bank();
        desk.edit("bank/return.yaml", old, new);
        says(desk.refusal(DECEMBER, &[]), &["return.yaml:", message]);
    }
}

#[test]
fn a_pack_whose_formulas_need_each_other_does_not_load() {
    let desk = Desk::new().with_bank();
    desk.edit("bank/return.yaml", "[liquid] / [due]", "[liquid] / [liquidity]");
    desk.write("ours/pack.yaml", "name: ours\nextend: regulatory\n");
    desk.write("ours/returns/bank/return.yaml", fs::read(desk.path("bank/return.yaml")).unwrap());
    let ended = desk.call(&["check", "ours"]);
    assert_eq!(ended.code, Some(1));
    says(ended.stdout + &ended.stderr, &["bank/return.yaml:", "B:liquidity"]);
}

#[test]
fn a_change_that_breaks_a_regression_case_blocks_release() {
    let desk = Desk::new().with_bank();
    desk.edit("bank/return.yaml", "where: sector = 'trade'}", "where: sector = 'trading'}");
    let run = desk.regulatory(DECEMBER, &[]);
    assert!(blockers(&run).contains(&"case:1".into()));
    says(text(&check(&run, "case:1")["reason"]), &["L:1.2.B should be 7.5"]);
}

#[test]
fn a_candidate_runs_beside_the_live_definition_and_a_workbook_and_files_nothing() {
    let desk = Desk::new().with_bank();
    desk.write("candidate.yaml", SIXTY_DAYS);
    let filed =
        fs::read_to_string(report(&desk.regulatory(DECEMBER, &[]), "return", ".csv").unwrap()).unwrap();
    desk.write("by-hand.csv", filed.replace("L:2.A,80.00", "L:2.A,81.004"));
    let run = desk.regulatory(DECEMBER, &["candidate=candidate.yaml", "workbook=by-hand.csv"]);
    let differences = |index: usize| &run["outputs"]["comparisons"][index]["differences"];
    assert_eq!(
        *differences(0),
        json!([{"cell": "L:3.A", "ours": "30.00", "theirs": "80.00", "difference": "-50.00"}])
    );
    assert_eq!(
        *differences(1),
        json!([{"cell": "L:2.A", "ours": "80.00", "theirs": "81.00", "difference": "-1.00"}])
    );
    assert_eq!((&run["gates"], report(&run, "return", "")), (&json!([]), None));
    says(page(&run, "variance"), &["Trial: not for filing", "L:3.A", "by-hand.csv"]);
}

#[test]
fn rows_are_counted_in_no_unit() {
    let desk = Desk::new().with_bank();
    desk.write("bank/z.yaml", "forms: {L: {rows: {'9': {count: true}}}}");
    let run = desk.regulatory(DECEMBER, &[]);
    assert_eq!(["L:9.A", "L:9.B", "L:9.C"].map(|key| cell(&run, key)), ["5", "4", "1"]);
}

#[test]
fn some_forms_can_be_asked_for_alone() {
    let run = Desk::new().with_bank().regulatory(DECEMBER, &["forms=B"]);
    assert_eq!(run["outputs"]["cells"].as_object().unwrap().len(), 4);
    assert_eq!(check(&run, "loans")["result"], "pass");
}

/// The code blocks of one section of a page of the manual.
fn examples(page: &str, heading: &str) -> Vec<String> {
    let page =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page)).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    section.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1.into()).collect()
}

fn run_line(desk: &Desk, line: &str) -> Json {
    desk.json(&line.split_whitespace().skip(1).collect::<Vec<_>>())
}

#[test]
fn the_manuals_new_form_needs_no_rust() {
    let (desk, blocks) = (Desk::new(), examples("returns.md", "Adding a form"));
    let [extract, catalogue, form, command, expected] = &blocks[..] else {
        return assert_eq!(blocks.len(), 5);
    };
    desk.write("december/deposits.csv", extract);
    desk.write("deposits/catalogue.yaml", catalogue);
    desk.write("deposits/return.yaml", form);
    let run = run_line(&desk, command);
    assert_eq!(run["outputs"]["cells"], serde_json::from_str::<Json>(expected).unwrap());
    assert_eq!((blockers(&run), text(&check(&run, "case:1")["result"])), (vec![], "pass"));
    assert_eq!(desk.with_staff().file(&run)["outputs"]["version"], "1");
}

const SUPERSEDING: &str =
    "forms: {L: {rows: {'3': {version: circular, supersedes: true, where: days > 60}}}}";

/// A pack that has the bank's return among its own, and these further keys.
fn own_pack(desk: &Desk, keys: &str) {
    desk.write("ours/pack.yaml", keys);
    for name in ["return.yaml", "catalogue.yaml"] {
        desk.write(&format!("ours/returns/bank/{name}"), fs::read(desk.path("bank").join(name)).unwrap());
    }
}

fn run_own(desk: &Desk) -> Json {
    run_line(desk, "countersign run ours in --set return=bank --set period=2024-12-31")
}

#[test]
fn definitions_come_from_a_knowledge_base() {
    let desk = Desk::new().with_bank();
    own_pack(&desk, "name: ours\nextend: regulatory\n");
    assert_eq!(cell(&run_own(&desk), "L:3.A"), "30.00");
    desk.write(
        "circulars.jsonl",
        json!({"id": "bank", "from": "2024-07-01", "text": SUPERSEDING}).to_string(),
    );
    desk.call(&["knowledge", "add", "definitions", "circulars.jsonl"]).succeeded();
    let run = run_own(&desk);
    assert_eq!(cell(&run, "L:3.A"), "80.00");
    says(text(&gate(&run, "confirm")["reason"]), &["Not from the pack: bank"]);
    says(desk.call(&["why", text(&run["run"]), "L:3.A"]).stdout, &["version circular", "circulars.jsonl"]);
}

/// Serves one tool, `definitions`, over streamable HTTP on loopback. Gives its address.
fn mcp_server() -> String {
    let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mcp", server.server_addr());
    std::thread::spawn(move || {
        for mut request in server.incoming_requests() {
            let message: Json = serde_json::from_reader(request.as_reader()).unwrap_or_default();
            let mut result = match message["method"].as_str() {
                Some("server/discover") => {
                    json!({"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}})
                }
                Some("tools/list") => {
                    json!({"tools": [{"name": "definitions", "inputSchema": {"type": "object"}}]})
                }
                _ => {
                    let id = &message["params"]["arguments"]["name"];
                    json!({"content": [], "structuredContent": {"passages": [{"id": id, "text": SUPERSEDING}]}})
                }
            };
            result["_meta"] =
                json!({"io.modelcontextprotocol/serverInfo": {"name": "fictional-metrics", "version": "1"}});
            (result["resultType"], result["ttlMs"], result["cacheScope"]) =
                (json!("complete"), json!(0), json!("private"));
            let reply = json!({"jsonrpc": "2.0", "id": message["id"], "result": result}).to_string();
            let header: tiny_http::Header = "Content-Type: application/json".parse().unwrap();
            let _ = request.respond(tiny_http::Response::from_string(reply).with_header(header));
        }
    });
    url
}

#[test]
fn definitions_come_from_an_mcp_server() {
    let (desk, blocks) = (Desk::new().with_bank(), examples("regulatory.md", "Where definitions come from"));
    let block = |start: &str| blocks.iter().find(|block| block.starts_with(start)).unwrap();
    desk.write(
        "home/config.toml",
        block("[connections").replace("https://metrics.example.com/mcp", &mcp_server()),
    );
    let digest = countersign::Digest::of(r#"{"input":{"type":"object"},"output":null}"#).to_string();
    own_pack(&desk, &block("name:").replace("DIGEST", &digest));
    let run = run_own(&desk);
    assert_eq!(cell(&run, "L:3.A"), "80.00", "{}", run["checks"]);
    says(
        desk.call(&["why", text(&run["run"]), "L:3.A"]).stdout,
        &["fetched in step fetching from metrics.definitions"],
    );
}
