//! The list of runs, the inbox and the statistics.

use serde_json::{Value as Json, json};

use super::hosting::until;
use super::site::{Client, PAY, Site};
use crate::desk::text;
use crate::staff::{ADMIN, payments};

fn ids(client: &Client, path: &str) -> Vec<Json> {
    client.get(path).ok()["items"].as_array().unwrap().iter().map(|row| row["run"].clone()).collect()
}

#[test]
fn each_person_lists_counts_and_is_asked_only_what_is_theirs() {
    let site = Site::start(payments("", &[]), PAY);
    let hire =
        |name, team, more: &[&str]| site.hire(name, &[&["--role", "officer", "--team", team], more].concat());
    let (ann, ben, cy) =
        (hire("ann", "north", &[]), hire("ben", "north", &["--limit", "10"]), hire("cy", "south", &[]));
    let [small, large, bens, cys] =
        [(&ann, "5"), (&ann, "50"), (&ben, "7"), (&cy, "9")].map(|(by, amount)| by.pay(amount).ok());
    let of = |runs: &[&Json]| runs.iter().map(|run| run["run"].clone()).collect::<Vec<_>>();

    assert_eq!(ids(&ann, "runs"), of(&[&bens, &large, &small]));
    assert_eq!(ids(&ann, "runs?mine=true"), of(&[&large, &small]));
    assert_eq!(ids(&ann, "runs?team=south"), of(&[]));
    assert_eq!(
        (ids(&ann, "inbox"), ids(&ben, "inbox"), ids(&cy, "inbox")),
        (of(&[&bens]), of(&[&small]), of(&[]))
    );
    assert_eq!(ids(&site.hire("aud", &["--role", "auditor"]), "runs?limit=1"), of(&[&cys]));
    assert_eq!([&ann, &cy].map(|client| client.get("stats").ok()["days"][0]["started"].take()), [3, 1]);

    let next = ann.get("runs?limit=2").ok()["next"].take();
    ann.pay("1").ok();
    assert_eq!(ids(&ann, &format!("runs?after={}", text(&next))), of(&[&small]));
    ben.approve("ben", &small).ok();
    assert_eq!(ids(&ann, "runs?status=completed&since=2020-01-01"), of(&[&small]));
    assert_eq!(ids(&ann, "runs?until=2020-01-01T08:00:00%2B08:00"), of(&[]));
    for query in ["since=yesterday", "after=x", "status=lost", "limit=-1"] {
        assert_eq!(ann.get(&format!("runs?{query}")).json()["code"], "malformed", "{query}");
    }

    for person in ["ben", ADMIN] {
        site.desk.by(person, &["erase", text(&small["run"])]).done();
    }
    assert_eq!(
        (ids(&ann, "runs?status=completed"), ann.get("stats").ok()["runs"].take()),
        (of(&[]), json!(3))
    );
}

#[test]
fn a_batch_is_not_doubled_by_another_name_for_its_file() {
    let site = Site::start(payments("", &[]), PAY);
    let ann = site.hire("ann", &["--role", "officer"]).with("idempotency-key", "june");
    for name in ["june.csv", "june (1).csv"] {
        ann.upload("batches", &[("pack", "pay")], &[("table", name, b"amount\n1\n2\n3\n")]).ok();
    }
    assert_eq!(ann.listed("runs").len(), 3);
}

#[test]
fn a_batch_is_stored_once_and_worked_by_itself() {
    let site = Site::start(payments("", &[]), PAY);
    let ann = site.hire("ann", &["--role", "officer"]).with("idempotency-key", "june");
    for _ in 0..2 {
        let batch = ann.upload("batches", &[("pack", "pay")], &[("table", "june.csv", b"amount\n1\n2\n3\n")]);
        assert_eq!(batch.ok()["rows"], 3);
    }
    until(|| (ids(&ann, "runs?status=waiting").len() == 3).then_some(()));
    let rows = ann.get("runs").ok()["items"].take();
    let stakes: Vec<_> =
        rows.as_array().unwrap().iter().map(|row| &row["gates"][0]["stake"]["amount"]).collect();
    assert_eq!(stakes, ["3", "2", "1"]);
}
