//! Adding again, removing, and what stays of the past.

use std::fs;

use countersign_knowledge::ChangeKind::{Added, Changed, Ended, Removed};
use countersign_knowledge::{Labels, Tally};
use serde_json::json;

use crate::home::{Home, day, entry, input, open, search, text_on};

#[tokio::test]
async fn adding_again_syncs_only_that_file_and_old_snapshots_stay_as_they_were() {
    let home = Home::new();
    home.add("other.jsonl", &[entry("x", "elsewhere")]).await;
    let first = home.add("a.jsonl", &[entry("a", "apples"), entry("b", "pears"), entry("c", "plums")]).await;
    let lines = [entry("d", "figs"), entry("a", "apples"), entry("b", "quinces")];
    let second = home.add("a.jsonl", &lines).await;
    assert_eq!(
        second.revision.tally,
        Tally { added: 1, changed: 1, unchanged: 1, removed: 1, ..Tally::default() }
    );
    let versions =
        Vec::from_iter(home.latest().passages().iter().map(|it| format!("{}{}", it.id, it.version)));
    assert_eq!(versions, ["d1", "a1", "b2", "x1"]);

    assert!(!home.add("a.jsonl", &lines).await.is_new);
    assert_eq!(home.library.revisions("base").unwrap().len(), 3);

    let later = open(&home.folder, "");
    assert_eq!(search(&later.snapshot(first.revision.snapshot).unwrap(), "pears plums"), ["b", "c"]);
    assert_eq!(search(&later.snapshot(second.revision.snapshot).unwrap(), "pears plums quince"), ["b"]);
}

#[tokio::test]
async fn no_version_is_used_twice_and_the_history_has_each() {
    let home = Home::new();
    home.add("a.jsonl", &[entry("a", "one")]).await;
    home.add("a.jsonl", &[entry("a", "two")]).await;
    assert!(
        home.library
            .remove("base", &["a".into(), "typo".into()])
            .await
            .unwrap_err()
            .to_string()
            .contains("typo")
    );
    assert_eq!(home.library.remove("base", &["a.jsonl".into()]).await.unwrap().revision.passages, 0);
    home.add("a.jsonl", &[entry("a", "three")]).await;
    assert_eq!(home.add("b.jsonl", &[entry("a", "three")]).await.revision.tally.taken_over, 1);
    let history = home.library.history("base", "a").unwrap();
    let history = Vec::from_iter(history.iter().map(|it| (it.kind, it.passage.version, &*it.passage.text)));
    assert_eq!(history, [(Added, 1, "one"), (Changed, 2, "two"), (Removed, 2, "two"), (Added, 3, "three")]);
}

#[tokio::test]
async fn an_edition_ends_the_one_before_in_whichever_order_they_are_added() {
    let old = ("2020-01-01", vec![entry("1", "old"), entry("2", "dropped")]);
    let new = ("2024-01-01", vec![entry("1", "new")]);
    for editions in [[&old, &new], [&new, &old]] {
        let home = Home::new();
        for (from, lines) in editions.iter().chain(&editions) {
            home.add_with("law.jsonl", lines, &Labels { from: Some(day(from)), ..Labels::default() }).await;
        }
        let law = home.latest();
        assert_eq!(["1", "2"].map(|id| text_on(&law, id, "2023-12-31")), [Some("old"), Some("dropped")]);
        assert_eq!(["1", "2"].map(|id| text_on(&law, id, "2024-01-01")), [Some("new"), None]);
        let kinds = Vec::from_iter(home.library.history("base", "2").unwrap().iter().map(|it| it.kind));
        assert_eq!(kinds, if editions[0].0 == old.0 { vec![Added, Ended] } else { vec![Added] });
    }
}

#[tokio::test]
async fn a_file_keeps_its_labels_when_it_is_added_again_without_them() {
    let home = Home::new();
    let labels = Labels { class: Some("secret".into()), tags: ["legal".into()].into(), ..Labels::default() };
    let lines = [entry("a", "one"), json!({"id": "b", "text": "two", "class": "public"})];
    home.add_with("a.jsonl", &lines, &labels).await;
    assert!(!home.add("a.jsonl", &lines).await.is_new);
    home.add("b.jsonl", &[entry("c", "three")]).await;
    let latest = home.latest();
    let labels = Vec::from_iter(latest.passages().iter().map(|it| (&*it.class, it.tags.len())));
    assert_eq!(labels, [("secret", 1), ("public", 1), ("confidential", 0)]);
}

#[test]
fn adds_at_the_same_time_lose_nothing() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for writer in 0..6 {
            let library = open(&home.folder, "");
            scope.spawn(move || {
                let inputs = [input(&format!("{writer}.jsonl"), &[entry(&writer.to_string(), "text")])];
                let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
                runtime.block_on(library.add("base", &inputs, &Labels::default(), &|_, _| ())).unwrap();
            });
        }
    });
    assert_eq!(home.latest().passages().len(), 6);
}

#[tokio::test]
async fn nothing_is_stored_in_clear_and_damage_never_changes_an_answer() {
    let home = Home::new();
    let digest = home.add("a.jsonl", &[entry("deal", "walkaway price")]).await.revision.snapshot;
    let mut refusals = 0;
    for file in fs::read_dir(home.folder.path().join("knowledge")).unwrap() {
        let path = file.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        assert!(
            !["walkaway", "deal", "base"].iter().any(|word| String::from_utf8_lossy(&bytes).contains(word))
        );
        fs::write(&path, &bytes[1..]).unwrap();
        match open(&home.folder, "").snapshot(digest) {
            Ok(snapshot) => assert_eq!(search(&snapshot, "price"), ["deal"]),
            Err(error) => refusals += usize::from(error.to_string().contains("damaged")),
        }
        fs::write(&path, bytes).unwrap();
    }
    assert_eq!(refusals, 2, "the manifest and the passages");
}

#[tokio::test]
async fn a_small_change_to_a_large_base_writes_few_pieces() {
    let home = Home::new();
    let files = || fs::read_dir(home.folder.path().join("knowledge")).unwrap().count();
    let mut lines = Vec::from_iter((0..3000).map(|id| json!({"id": id, "text": "a"})));
    home.add("a.jsonl", &lines).await;
    let before = files();
    lines[1500]["text"] = "b".into();
    home.add("a.jsonl", &lines).await;
    assert!(before > 5);
    assert_eq!(files(), before + 2, "a piece and a manifest");
}
