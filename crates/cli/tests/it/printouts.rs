//! What a reader must see wherever a record is shown.

use countersign::Timestamp;
use serde_json::json;

use crate::desk::{Desk, memo, text};
use crate::stand_in::StandIn;
use crate::statements::Company;

#[test]
fn a_signature_shows_its_name_credential_time_and_meaning_on_screen_and_in_the_memo() {
    let desk = Desk::new();
    desk.register("Li Na", &["--role", "credit_officer", "--credential", "CPA 0042"]);
    let run = desk.sign_unscreened("Li Na", &desk.credit(&Company::default().csv())).done();
    let time: Timestamp = text(&run["signatures"][0]["time"]).parse().unwrap();
    // The memo gives the time of the commit, which may be a little after that of the signature.
    let log = desk.lines(&["log", text(&run["run"])]);
    let answered =
        log.iter().rfind(|line| line["event"]["step"]["event"]["gate_answered"].is_object()).unwrap();
    let committed: Timestamp = text(&answered["at"]).parse().unwrap();
    let in_memo = committed.strftime("%F %T UTC").to_string();
    for (page, row_end, time) in [
        (desk.call(&["show", text(&run["run"])]).stdout, "\n", &format!("{time:.0}")),
        (memo(&run, ".md"), "\n", &in_memo),
        (memo(&run, ".html"), "<tr", &in_memo),
    ] {
        let shows_all = |row: &str| {
            ["Li Na", "CPA 0042", time].iter().all(|part| row.contains(part))
                && row.to_lowercase().contains("approve")
        };
        assert!(page.split(row_end).any(shows_all), "{page}");
    }
}

#[test]
fn an_unsigned_memo_says_so_and_marks_the_words_of_a_model() {
    let model = StandIn::answering(|_| json!({"summary": "Sound.", "strengths": [], "concerns": []}));
    let desk = Desk::with_model(&model);
    let run = desk.credit(&Company::default().csv());
    for page in [memo(&run, ".md"), memo(&run, ".html")] {
        for words in ["Draft", "This report has not been signed.", "Written by a model"] {
            assert!(page.contains(words), "no `{words}` in {page}");
        }
    }
}
