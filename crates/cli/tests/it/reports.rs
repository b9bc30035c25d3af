//! Reports of every format, as the command writes them and as a bundle checks them.

use std::fs;

use serde_json::{Value as Json, json};

use crate::desk::{Desk, Ended, text};
use crate::docx::Docx;
use crate::stand_in::StandIn;

const PACK: &str = "name: notes
version: '1'
roles: [clerk]
inputs: {draft: file}
steps:
  opinion: {agent: {prompt: prompt.md, answer: {fine: boolean}}}
  approval: {gate: {kind: decide, role: clerk, reason: Approve}, after: [opinion]}
outputs: {draft: inputs.draft, fine: opinion.fine}
reports: [reports/marked.docx.jinja, reports/table.xlsx.jinja, reports/table.csv, reports/interim.json]
";

/// The draft has no numbering, no styles and no comments: only what a document cannot do without.
fn start(desk: &Desk, csv: &str) -> (Json, Ended) {
    for (name, content) in [
        ("pack.yaml", PACK),
        ("prompt.md", "Is it fine?"),
        ("reports/marked.docx.jinja", "{{ redline(outputs.draft) }}{{ mark(none, comment=status) }}"),
        ("reports/table.xlsx.jinja", "{{ row('Fine', outputs.fine) }}"),
        ("reports/table.csv", csv),
        ("reports/interim.json", "{{ field(status) if draft else skip() }}"),
    ] {
        desk.write(&format!("notes/{name}"), content);
    }
    desk.write("draft.docx", Docx::of(&["Pay in 90 days."]).bytes());
    let ended = desk.call(&["run", "notes", "draft.docx", "--model", "anthropic", "--json"]);
    (serde_json::from_str(&ended.stdout).unwrap(), ended)
}

fn endings(run: &Json) -> Vec<&str> {
    run["files"].as_array().unwrap().iter().map(|path| text(path).rsplit('.').next().unwrap()).collect()
}

#[test]
fn a_report_that_fails_loses_neither_the_others_nor_the_models_work() {
    let model = StandIn::answering(|_| json!({"fine": true}));
    let desk = Desk::with_model(&model);
    let (run, ended) = start(&desk, "\n{{ row(outputs.misspelt) }}");
    assert_eq!((ended.code, text(&run["status"])), (Some(1), "waiting"));
    assert!(ended.stderr.contains("reports/table.csv:2: "), "{}", ended.stderr);
    assert_eq!(endings(&run), ["docx", "xlsx", "json"]);

    desk.call(&["export", text(&run["run"]), "-o", "run.zip"]).succeeded();
    desk.call(&["verify", "run.zip"]).succeeded();
    assert_eq!(model.questions().len(), 1);
}

#[test]
fn a_report_that_could_not_be_written_is_written_again_alone() {
    let model = StandIn::answering(|_| json!({"fine": true}));
    let desk = Desk::with_model(&model);
    let (run, _) = start(&desk, "{{ row(outputs.fine) }}");
    let (redline, table) = (text(&run["files"][0]), text(&run["files"][1]));
    let (first, written) = (fs::read(redline).unwrap(), fs::metadata(table).unwrap().modified().unwrap());
    fs::remove_file(redline).unwrap();
    fs::create_dir(redline).unwrap();
    let again = ["show", text(&run["run"]), "--out", "reports"];
    let ended = desk.call(&again);
    assert!(ended.code == Some(1) && ended.stderr.contains(".docx cannot be written"), "{}", ended.stderr);

    fs::remove_dir(redline).unwrap();
    assert_eq!(endings(&desk.json(&again)), ["docx", "xlsx", "csv", "json"]);
    assert_eq!(fs::read(redline).unwrap(), first);
    assert_eq!(fs::metadata(table).unwrap().modified().unwrap(), written);
    assert_eq!(model.questions().len(), 1);
}

#[test]
fn a_report_that_declines_is_withdrawn_and_the_rest_verify_in_a_bundle() {
    let model = StandIn::answering(|_| json!({"fine": true}));
    let desk = Desk::with_model(&model);
    desk.register("cleo", &["--role", "clerk"]);
    let (draft, _) = start(&desk, "{{ row(outputs.fine) }}");
    let run = desk.approve("cleo", &draft).done();
    assert_eq!(endings(&run), ["docx", "xlsx", "csv"]);
    assert!(!fs::exists(text(&draft["files"][3])).unwrap());

    desk.call(&["export", text(&run["run"]), "-o", "run.zip"]).succeeded();
    let mut bundle = zip::ZipArchive::new(fs::File::open(desk.path("run.zip")).unwrap()).unwrap();
    for path in run["files"].as_array().unwrap().iter().map(text) {
        let mut copy = Vec::new();
        let name = format!("reports/{}", path.rsplit('/').next().unwrap());
        std::io::copy(&mut bundle.by_name(&name).unwrap(), &mut copy).unwrap();
        assert_eq!(copy, fs::read(path).unwrap(), "{name}");
    }
    desk.call(&["verify", "run.zip"]).succeeded();
}

#[test]
fn a_persons_work_in_a_report_is_set_aside_and_never_written_over() {
    let model = StandIn::answering(|_| json!({"fine": true}));
    let desk = Desk::with_model(&model);
    desk.register("cleo", &["--role", "clerk"]);
    let (draft, _) = start(&desk, "{{ row(outputs.fine) }}");
    fs::write(text(&draft["files"][0]), "an hour's work").unwrap();
    desk.approve("cleo", &draft).done();
    let paths = fs::read_dir(desk.path("reports")).unwrap().map(|entry| entry.unwrap().path());
    let kept: Vec<_> = paths.filter(|path| path.to_str().unwrap().contains(".edited-")).collect();
    assert_eq!(
        kept.iter().map(|path| fs::read_to_string(path).unwrap()).collect::<Vec<_>>(),
        ["an hour's work"]
    );
    assert!(fs::read(text(&draft["files"][0])).unwrap().starts_with(b"PK"));
}
