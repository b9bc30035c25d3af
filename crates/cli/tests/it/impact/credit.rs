//! Thresholds and rules of the credit pack.

use serde_json::{Value as Json, json};

use super::{assert_unchanged, changes, copy_pack, edit, id, impact, listed};
use crate::desk::{Desk, text};
use crate::stand_in::StandIn;
use crate::statements::Company;

/// Liabilities are 40% of assets, and a tenth of a percent more for each unit of this debt.
fn indebted(long_term_debt: f64) -> Company {
    Company { long_term_debt, ..Company::default() }
}

/// A run for each of five companies, in their order. The last one's statements do not tie out.
fn run_all(desk: &Desk, pack: &str) -> Vec<Json> {
    let weak = Company { interest: 110.0, revenue: [1300.0, 1600.0], ..indebted(320.0) };
    let companies =
        [indebted(50.0), indebted(200.0), indebted(290.0), weak, Company { gap: 70.0, ..indebted(200.0) }];
    let run = |company: Company| {
        desk.write("statements.csv", company.csv());
        desk.json(&["run", pack, "statements.csv"])
    };
    companies.into_iter().map(run).collect()
}

/// The results, checks and gates that `run --json` shows, without origins.
fn outcome(run: &Json) -> Json {
    fn bare(json: &Json) -> Json {
        match json {
            Json::Object(fields) => fields
                .iter()
                .filter(|(name, _)| *name != "origin")
                .map(|(name, it)| (name, bare(it)))
                .collect(),
            Json::Array(items) => items.iter().map(bare).collect(),
            other => other.clone(),
        }
    }
    let mut outputs = bare(&run["outputs"]);
    (outputs["params"], outputs["basis"]) = (Json::Null, Json::Null);
    let of = |list: &str, fields: [&str; 2]| -> Json {
        run[list].as_array().unwrap().iter().map(|it| json!(fields.map(|field| &it[field]))).collect()
    };
    json!([outputs, of("checks", ["id", "result"]), of("gates", ["kind", "role"])])
}

#[test]
fn it_lists_exactly_the_runs_that_running_them_again_flips() {
    let desk = Desk::new();
    let before = run_all(&desk, "credit");
    for (file, old, new, count) in [
        ("pack.yaml", "max_liabilities_to_assets: 0.70", "max_liabilities_to_assets: 0.59", 1..=2),
        ("pack.yaml", "review_to_score: 70", "review_to_score: 100", 3..=4),
        ("rules/flags.yaml", "now.total_equity > 0", "now.total_equity > 300000", 1..=2),
        ("pack.yaml", "wanted_years: 3", "wanted_years: 2", 1..=5),
    ] {
        copy_pack(&desk, "credit");
        edit(&desk, file, old, new);
        let answer = impact(&desk, &["./candidate"]);
        let after = run_all(&Desk::new(), desk.path("candidate").to_str().unwrap());
        let flipped = before.iter().zip(&after).filter(|(was, is)| outcome(was) != outcome(is));
        let flipped: Vec<&str> = flipped.map(|(was, _)| id(was)).collect();
        assert!(count.contains(&flipped.len()), "{new}: {} flip", flipped.len());
        assert_eq!(listed(&answer, "flipped"), flipped, "{new}: {answer:#}");
        assert_eq!(
            (&answer["unchanged"], &answer["rehearsed_whole"]),
            (&json!(5 - flipped.len()), &json!(0)),
            "{new}"
        );
    }
}

#[test]
fn the_short_cut_agrees_with_the_whole_rehearsal_on_every_kind_of_threshold() {
    let desk = Desk::new();
    let runs = run_all(&desk, "credit");
    desk.register("officer", &["--role", "credit_officer"]);
    desk.sign_unscreened("officer", &runs[0]).done();
    desk.json(&["correct", id(&runs[1]), "figures.revenue", "1200000", "--reason", "Restated"]);
    desk.json(&["correct", id(&runs[2]), "ratios.current_ratio", "0.9", "--reason", "Restricted cash"]);
    desk.json(&["supply", text(&runs[4]["gates"][0]["id"]), "total_equity=400000"]);
    assert_unchanged(&impact(&desk, &["credit"]), 5);
    for (param, flips) in [
        ("min_current_ratio=1.6", true),
        ("min_current_ratio=1.01", false),
        ("revenue_decline=0.5", true),
        ("points_leverage=3", true),
        ("min_score_a=101", true),
        ("min_coverage=1.1", true),
        ("max_tax_gap=0.5", false),
        ("max_share_of_capital=0.01", false),
        ("wanted_years=2", true),
        ("wanted_bank_months=12", false),
        ("match_threshold=0.9", false),
    ] {
        let answer = impact(&desk, &["credit", "--param", param]);
        assert_eq!(answer["unchanged"] != 5, flips, "{param}: {answer:#}");
        assert_eq!((&answer["undecided"], &answer["incomparable"]), (&json!([]), &json!([])), "{param}");
    }
}

#[test]
fn a_flip_names_its_rule_and_parameter_and_voids_the_signature() {
    let desk = Desk::new();
    let (sound, signed) = (desk.credit(&indebted(50.0).csv()), desk.credit(&indebted(200.0).csv()));
    desk.register("officer", &["--role", "credit_officer"]);
    for run in [&sound, &signed] {
        desk.sign_unscreened("officer", run).done();
    }
    let arguments = ["credit", "--param", "max_liabilities_to_assets=0.5", "--param", "min_score_a=86"];
    let answer = impact(&desk, &arguments);
    assert_eq!(listed(&answer, "flipped"), [id(&signed)]);
    for change in [
        "check leverage: pass > fail",
        "output score: 100 > 85",
        "output grade: A > B",
        "gate sign_off: approved > open",
        "status status: completed > waiting",
    ] {
        assert!(changes(&answer, &signed).contains(&change.into()), "{change}: {answer:#}");
    }
    let through = |path: &str| {
        let change =
            answer["flipped"][0]["changes"].as_array().unwrap().iter().find(|it| it["path"] == path).unwrap();
        json!([change["step"], change["rule"], change["params"]])
    };
    assert_eq!(through("leverage"), json!(["flags", "leverage", ["max_liabilities_to_assets"]]));
    assert_eq!(through("grade"), json!(["rating", "table row 5", ["min_score_a"]]));

    let printed = desk.call(&[&["impact"], &arguments[..]].concat()).succeeded().stdout;
    for words in [
        "1  flipped",
        "1  unchanged",
        id(&signed),
        "Fictional Fasteners",
        "flags: leverage (max_liabilities_to_assets)",
    ] {
        assert!(printed.contains(words), "{words}: {printed}");
    }
}

#[test]
fn new_wording_and_a_new_version_flip_nothing_and_keep_the_signature() {
    let desk = Desk::new();
    let run = desk.credit(&Company::default().csv());
    desk.register("officer", &["--role", "credit_officer"]);
    desk.sign_unscreened("officer", &run).done();
    copy_pack(&desk, "credit");
    edit(&desk, "pack.yaml", "version: 1.0.0", "version: 2.0.0");
    edit(&desk, "pack.yaml", "min_current_ratio: 1.0", "min_current_ratio: 1.1");
    edit(&desk, "pack.yaml", "Sign the credit memo", "Sign it");
    edit(&desk, "rules/flags.yaml", "the floor is", "the least allowed is");
    edit(&desk, "rules/grade.yaml", "The score reaches the floor for an A", "It is an A");
    assert_unchanged(&impact(&desk, &["./candidate"]), 1);
}

#[test]
fn a_run_whose_model_would_be_asked_anew_is_undecided_and_no_model_is_asked() {
    let model =
        StandIn::answering(|_| json!({"summary": "The score is {score}.", "strengths": [], "concerns": []}));
    let desk = Desk::with_model(&model);
    let (_, moved) = (desk.credit(&indebted(50.0).csv()), desk.credit(&indebted(200.0).csv()));
    let asked = model.questions().len();

    let answer = impact(&desk, &["credit", "--param", "max_liabilities_to_assets=0.5"]);
    assert_eq!(
        (listed(&answer, "undecided"), &answer["unchanged"]),
        (vec![id(&moved)], &json!(1)),
        "{answer:#}"
    );
    assert_eq!(
        answer["undecided"][0]["lacks"],
        json!([{"step": "commentary", "need": "model_call", "tool": null}])
    );
    assert!(changes(&answer, &moved).contains(&"output score: 100 > 85".into()));

    copy_pack(&desk, "credit");
    desk.write("candidate/prompts/commentary.md", "Be brief.");
    let answer = impact(&desk, &["./candidate"]);
    assert_eq!((listed(&answer, "undecided").len(), &answer["unchanged"]), (2, &json!(0)));
    assert_eq!(changes(&answer, &moved), [""; 0]);
    assert_eq!(model.questions().len(), asked);
}

#[test]
fn a_pack_that_extends_another_is_tried_on_that_ones_runs_until_it_has_its_own() {
    let desk = Desk::new();
    let run = desk.credit(&Company::default().csv());
    desk.write("north/pack.yaml", "name: north\nextend: credit\nparams: {min_current_ratio: 2}\n");
    let answer = impact(&desk, &["north"]);
    assert_eq!((text(&answer["pack"]), listed(&answer, "flipped")), ("credit", vec![id(&run)]));
    assert_eq!(answer["rehearsed_whole"], 0);

    desk.json(&["run", "north", "statements.csv"]);
    assert_unchanged(&impact(&desk, &["north"]), 1);
    assert_eq!(listed(&impact(&desk, &["north", "--runs-of", "credit"]), "flipped"), [id(&run)]);
}
