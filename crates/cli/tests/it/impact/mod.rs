//! `impact`, held against real reruns and against its own whole rehearsal.

mod agents;
mod claims;
mod credit;
mod shipped;
mod upgrades;

use std::fs;
use std::path::Path;

use serde_json::Value as Json;

use crate::desk::{Desk, text};

/// The answer, which must be the same with and without the short cut.
#[track_caller]
fn impact(desk: &Desk, arguments: &[&str]) -> Json {
    let answer = desk.json(&[&["impact"], arguments].concat());
    let mut thorough = desk.json(&[&["impact", "--thorough"], arguments].concat());
    thorough["rehearsed_whole"] = answer["rehearsed_whole"].clone();
    assert_eq!(answer, thorough, "{arguments:?}");
    answer
}

fn listed<'i>(impact: &'i Json, list: &str) -> Vec<&'i str> {
    impact[list].as_array().unwrap().iter().map(|it| text(&it["run"])).collect()
}

fn id(run: &Json) -> &str {
    text(&run["run"])
}

/// A run's changes, each as `subject path: from > to`.
fn changes(impact: &Json, run: &Json) -> Vec<String> {
    let entries = ["flipped", "undecided"].into_iter().flat_map(|list| impact[list].as_array().unwrap());
    let changes =
        entries.filter(|it| it["run"] == run["run"]).flat_map(|it| it["changes"].as_array().unwrap());
    let line = |change: &Json| {
        let [from, to] = ["from", "to"].map(|side| change[side].as_str().unwrap_or("none"));
        format!("{} {}: {from} > {to}", text(&change["subject"]), text(&change["path"]))
    };
    changes.map(line).collect()
}

#[track_caller]
fn assert_unchanged(impact: &Json, runs: u64) {
    assert!(impact["runs"] == runs && impact["unchanged"] == runs, "{impact:#}");
}

/// Copies a shipped pack, less its samples and cases, to the folder `candidate`.
fn copy_pack(desk: &Desk, name: &str) {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
            } else if entry.file_name() != "samples" && entry.file_name() != "cases" {
                copy(&entry.path(), &to.join(entry.file_name()));
            }
        }
    }
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs").join(name), &desk.path("candidate"));
}

#[track_caller]
fn edit(desk: &Desk, file: &str, old: &str, new: &str) {
    let path = format!("candidate/{file}");
    let content = fs::read_to_string(desk.path(&path)).unwrap();
    assert!(content.contains(old), "{file} does not hold `{old}`");
    desk.write(&path, content.replacen(old, new, 1));
}
