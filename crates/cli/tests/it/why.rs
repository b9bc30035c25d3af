//! Every figure of a credit run can be followed down to where it came from.

use countersign::insight::{Ground, Node};
use serde_json::{Value as Json, json};

use crate::desk::{Desk, sample, text};
use crate::stand_in::StandIn;
use crate::statements::Company;

fn why(desk: &Desk, run: &Json, path: &str) -> Node {
    serde_json::from_value(desk.json(&["why", text(&run["run"]), path])).unwrap()
}

/// The path and value of each number in plain JSON.
fn numbers(path: &str, json: &Json) -> Vec<(String, String)> {
    match json {
        Json::String(text) if text.parse::<countersign::Decimal>().is_ok() => {
            vec![(path.into(), text.clone())]
        }
        Json::Array(items) => {
            (1..).zip(items).flat_map(|(n, item)| numbers(&format!("{path}.{n}"), item)).collect()
        }
        Json::Object(fields) => {
            let fields = fields.iter().filter(|(name, _)| *name != "origin" && *name != "bytes");
            fields.flat_map(|(name, field)| numbers(&format!("{path}.{name}"), field)).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether a known value is read, entered or set in the pack, or is worked out from something.
fn is_grounded(node: &Node) -> bool {
    let has_grounds = !node.because.is_empty() || node.see.is_some();
    match &node.origin {
        Ground::Read(place) => !place.quote.is_empty() && (place.page.is_some() || place.cell.is_some()),
        Ground::Entered { .. } | Ground::Pack { .. } => true,
        // A count of no rules has nothing below it.
        Ground::Formula { by, .. } => {
            has_grounds || (by.starts_with("tally.") && node.value.as_deref() == Some("0"))
        }
        Ground::Skill { .. } | Ground::Judged { .. } | Ground::Fetched { .. } => has_grounds,
        Ground::Copied { .. } => true,
        Ground::None => false,
    }
}

#[test]
fn every_number_in_the_outputs_resolves_to_a_source_a_formula_a_parameter_or_a_person() {
    let answer =
        json!({"summary": "Revenue was {figures.revenue:million}.", "strengths": [], "concerns": []});
    let model = StandIn::answering(move |_| answer.clone());
    let desk = Desk::with_model(&model);
    for name in ["en-annual-report.pdf", "zh-annual-report.pdf"] {
        let run =
            desk.json(&["run", "credit", &sample(name), "--model", "anthropic", "--set", "guarantees=5000"]);
        let tree = why(&desk, &run, "outputs");
        let all = numbers("outputs", &run["outputs"]);
        assert!(all.len() > 200, "only {} numbers", all.len());
        for (path, number) in all {
            let path = path.strip_suffix(".value").unwrap_or(&path);
            assert_eq!(tree.walk().find(|node| node.path == path).unwrap().value, Some(number), "{path}");
        }
        for node in tree.walk().filter(|node| node.value.is_some()) {
            assert!(is_grounded(node) && !node.cut, "{} ends nowhere: {:?}", node.path, node.origin);
            assert!(
                node.see
                    .is_none_or(|see| tree.walk().any(|it| it.number == Some(see) && !it.because.is_empty()))
            );
        }

        let summary = why(&desk, &run, "commentary.summary");
        let [words, figure] = [0, 1].map(|part| &summary.because[1].because[part]);
        assert!(matches!(words.origin, Ground::Judged { turn: 1, .. }));
        assert_eq!(figure.origin, why(&desk, &run, "figures.revenue").origin);
        assert!(summary.because[0].because.iter().any(|shown| shown.path == "grade"));
    }
}

#[test]
fn the_tree_shows_the_rule_its_basis_the_formula_the_cell_and_the_quote() {
    let desk = Desk::new();
    let run = desk.credit(&Company::default().csv());
    let drawn = |path| desk.call(&["why", text(&run["run"]), path]).stdout;
    let check = drawn("current_ratio");
    for part in [
        "by current_ratio, version 1: ratios.current_ratio >= params.min_current_ratio",
        "basis: Product default",
        "now.current_assets / now.current_liabilities",
        "read in statements.csv, cell B",
        "scale: 1000",
        "└─ params.min_current_ratio = 1.0\n     set in the pack credit",
    ] {
        assert!(check.contains(part), "no `{part}` in\n{check}");
    }
    assert!(drawn("commentary.summary").contains("cause: No model was given"));

    let grade = why(&desk, &run, "grade");
    assert!(
        grade.walk().any(|node| node.path.starts_with('_') && !node.because.is_empty()),
        "no hidden formula"
    );
    let charts: Vec<_> = grade.walk().filter(|node| node.path.starts_with("chart")).collect();
    assert!(charts.len() == 3 && charts.iter().all(|chart| chart.because.is_empty()), "{charts:?}");
}

#[test]
fn a_corrected_figure_shows_who_why_and_what_it_replaced() {
    let desk = Desk::new();
    let run = desk.credit(&Company::default().csv());
    desk.json(&["correct", text(&run["run"]), "figures.revenue", "2100000", "--reason", "Restated"]);
    let drawn = desk.call(&["why", text(&run["run"]), "figures.revenue"]).stdout;
    for part in [
        "figures.revenue = 2100000",
        "(unauthenticated)",
        "reason: Restated",
        "= 2000000",
        "read in statements.csv",
    ] {
        assert!(drawn.contains(part), "no `{part}` in\n{drawn}");
    }
}

#[test]
fn a_wrong_path_says_what_is_there_instead() {
    let desk = Desk::new();
    let run = desk.credit(&Company::default().csv());
    for (path, message) in [
        ("figures.takings", "no `takings` in `figures`, which has: revenue, prior_revenue"),
        ("mark", "no `mark` in the run, which has: grade, score"),
        ("checks.nothing", "tie_out.balance"),
        ("statements.0", "counted from 1"),
        ("grade.letter", "`grade` is a single value"),
        ("sign_off.approved", "`sign_off` has not been worked out yet"),
        ("", "name an output"),
    ] {
        desk.call(&["why", text(&run["run"]), path]).refused(message);
    }
}
