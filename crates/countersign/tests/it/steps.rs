//! The step graph: order, parallel work, `when`, `for_each`, keys and ownership.

use std::time::Duration;

use countersign::{Origin, Request, Status};
use serde_json::json;

use crate::fixture::{Fixture, person};

const CHAIN: &str = "
inputs: {n: {type: number}}
params: {factor: 3}
steps:
  second: {tool: double, with: {of: first * params.factor}}
  first: {tool: double, with: {of: inputs.n}}
outputs: {result: second}
";

#[tokio::test]
async fn steps_run_in_the_order_of_what_they_read() {
    let fixture = Fixture::new(CHAIN);
    let case = fixture.run(&["n=０.１"]).await;
    assert_eq!(fixture.calls(), ["first=0.1", "second=0.6"]);
    assert_eq!(fixture.json(&case)["status"], "completed");
    assert_eq!(fixture.json(&case)["outputs"], json!({"result": "1.2"}));
    let origin = case.run.outputs()["result"].origin.clone().unwrap();
    assert!(matches!(&*origin, Origin::Computed(by) if by.by == "double" && &*by.slot.step == "second"));
}

#[tokio::test]
async fn a_request_for_the_live_version_only_is_refused_any_other() {
    let fixture = Fixture::new(CHAIN);
    let refused = fixture.home.submit(Request { live_only: true, ..fixture.request(&["n=1"]) }).await;
    assert_eq!(refused.unwrap_err().class().1, "changed");
    assert!(fixture.home.runs(None).unwrap().is_empty());
}

#[tokio::test]
async fn a_parameter_can_be_overridden() {
    let fixture = Fixture::new(CHAIN);
    let request = Request { params: vec!["factor=10".parse().unwrap()], ..fixture.request(&["n=1"]) };
    assert_eq!(fixture.json(&fixture.home.submit(request).await.unwrap())["outputs"]["result"], "40");
}

#[tokio::test]
async fn bad_inputs_are_named_and_leave_no_run() {
    let fixture = Fixture::new(CHAIN);
    for (inputs, message) in [
        (&[][..], "`n` is required"),
        (&["n=12,34"], "`n` must be a number such as 1,250.50, not `12,34`: put a point before the decimals"),
        (&["n=1", "n=2"], "`n` takes one value, and was given several"),
        (&["m=1"], "`m` is not one of n"),
    ] {
        let error = fixture.home.submit(fixture.request(inputs)).await.unwrap_err();
        assert_eq!((error.to_string().as_str(), error.is_usage()), (message, true));
    }
    assert!(fixture.home.runs(None).unwrap().is_empty());
}

#[tokio::test]
async fn independent_steps_and_items_run_at_once() {
    let fixture = Fixture::new(
        "
inputs: {n: {type: {list: number}}}
steps:
  alone: {tool: meet, with: {of: 5}, timeout_seconds: 20, retries: 0}
  each: {for_each: inputs.n, tool: meet, with: {of: item}, timeout_seconds: 20, retries: 0}
outputs: {alone: alone, each: each, sum: SUM(each)}
",
    );
    let case = fixture.run(&["n=1", "n=2"]).await;
    assert_eq!(fixture.json(&case)["outputs"], json!({"alone": "10", "each": ["2", "4"], "sum": "6"}));
}

#[tokio::test]
async fn ordered_items_wait_for_each_other() {
    let fixture = Fixture::new(
        "
inputs: {n: {type: {list: number}}}
steps: {each: {for_each: {in: inputs.n, ordered: true}, tool: double, with: {of: item}}}
outputs: {each: each}
",
    );
    let case = fixture.run(&["n=3", "n=1", "n=2"]).await;
    let history = fixture.home.history(case.id).unwrap();
    let kinds: Vec<_> = history.iter().skip(2).map(|recorded| recorded.event.kind()).collect();
    assert_eq!(kinds, ["started", "finished", "started", "finished", "started", "finished", "run_completed"]);
    assert_eq!(fixture.json(&case)["outputs"]["each"], json!(["6", "2", "4"]));
}

#[tokio::test]
async fn more_items_than_may_be_in_flight_all_finish_in_list_order() {
    let fixture = Fixture::new(
        "
inputs: {n: {type: {list: number}}}
steps: {each: {for_each: {in: inputs.n, key: item}, tool: double, with: {of: item}}}
outputs: {each: each}
",
    );
    let inputs: Vec<String> = (0..100).rev().map(|n| format!("n={n}")).collect();
    let case = fixture.run(&inputs.iter().map(String::as_str).collect::<Vec<_>>()).await;
    let doubled: Vec<String> = (0..100).rev().map(|n| (2 * n).to_string()).collect();
    assert_eq!(fixture.json(&case)["outputs"]["each"], json!(doubled));

    let twice = fixture.json(&fixture.run(&["n=4", "n=4"]).await);
    assert_eq!(twice["checks"][0]["result"], "not_checked");
    assert_eq!(twice["checks"][0]["reason"], "Two items have the key `4`.");
}

#[tokio::test]
async fn a_skip_is_recorded_with_its_reason_and_an_unknown_condition_is_not_a_skip() {
    let fixture = Fixture::new(
        "
inputs: {n: {type: number, optional: true}}
steps: {large: {when: inputs.n > 100, tool: double, with: {of: 1}}}
outputs: {large: 'COALESCE(large, 0)'}
",
    );
    let skipped = fixture.json(&fixture.run(&["n=7"]).await);
    assert_eq!(skipped["steps"][0]["status"], "skipped");
    assert_eq!(skipped["steps"][0]["reason"], "`inputs.n > 100` is false; inputs.n = 7");
    assert_eq!((&skipped["outputs"]["large"], &skipped["checks"]), (&json!("0"), &json!([])));

    let unknown = fixture.json(&fixture.run(&[]).await);
    assert_eq!(unknown["checks"][0]["result"], "not_checked");
    assert_eq!(unknown["outputs"]["large"], json!(null));
    assert!(fixture.calls().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_submissions_with_one_key_give_one_run() {
    let fixture = Fixture::new(CHAIN);
    let keyed = |n| Request { key: Some("case-17".into()), ..fixture.request(&[n]) };
    let mut submissions = tokio::task::JoinSet::new();
    for _ in 0..8 {
        let (home, request) = (fixture.reopen(), keyed("n=1"));
        submissions.spawn(async move { home.submit(request).await.unwrap().id });
    }
    let ids = submissions.join_all().await;
    assert!(ids.iter().all(|id| *id == ids[0]));
    assert_eq!(fixture.calls(), ["first=1", "second=6"]);

    let error = fixture.home.submit(keyed("n=2")).await.unwrap_err();
    assert!(error.to_string().contains("which has other inputs"), "{error}");
}

#[tokio::test]
async fn a_live_run_is_not_adopted_and_nothing_follows_a_stop() {
    let fixture = Fixture::new(
        "
steps:
  slow: {tool: meet, with: {of: 1}}
  after: {tool: double, with: {of: slow}}
outputs: {after: after}
",
    );
    let (home, request) = (fixture.home.clone(), fixture.request(&[]));
    let owner = tokio::spawn(async move { home.submit(request).await.unwrap() });
    while fixture.calls().is_empty() {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    let other = fixture.reopen();
    let id = other.runs(None).unwrap()[0].run;
    assert_eq!(other.resume(id).await.unwrap().run.status(), Status::Running);

    other.stop(id, &person("operator"), None).await.unwrap();
    tokio::join!(fixture.world.meeting.wait(), fixture.world.meeting.wait());
    assert_eq!(owner.await.unwrap().run.status(), Status::Stopped);
    assert_eq!(fixture.calls(), ["slow=1"]);
}
