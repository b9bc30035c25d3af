//! A host: accepting, queueing, taking up again, timers and draining.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use countersign::{Countersign, Error, Filter, Host, HostSettings, Request, RunId, Status, Table};
use futures_util::StreamExt;
use futures_util::future::join_all;

use crate::fixture::{Fixture, person};

/// 0 never ends, and a negative number panics.
const PACK: &str = "
inputs: {n: {type: number}}
steps:
  stuck: {when: inputs.n = 0, tool: hang, with: {of: inputs.n}}
  broken: {when: inputs.n < 0, tool: crash, with: {of: inputs.n}, on_error: fail}
  twice: {when: inputs.n > 0, tool: double, with: {of: inputs.n}}
";
const PATIENCE: Duration = Duration::from_secs(120);

fn host(home: &Arc<Countersign>, concurrency: u16, backlog_of_one: usize) -> Host {
    let concurrency = concurrency.try_into().unwrap();
    Host::start(home.clone(), HostSettings { concurrency, backlog_of_one, backlog: 1_000, grace_seconds: 0 })
        .unwrap()
}

fn request(fixture: &Fixture, by: &str, n: i32, key: Option<&str>) -> Request {
    Request { by: person(by), key: key.map(Into::into), ..fixture.request(&[&format!("n={n}")]) }
}

fn table(fixture: &Fixture, numbers: impl IntoIterator<Item = u32>) -> Table {
    let path = fixture.folder().join("rows.csv");
    std::fs::write(&path, numbers.into_iter().fold("n\n".to_owned(), |text, n| format!("{text}{n}\n")))
        .unwrap();
    Table { path, ..Table::default() }
}

async fn until(holds: impl Fn() -> bool) {
    let held = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(PATIENCE, held).await.unwrap();
}

async fn settled(fixture: &Fixture, host: &Host, id: RunId) -> Status {
    host.settle(id, PATIENCE).await.unwrap();
    fixture.home.listing(id).unwrap().status
}

/// Takes up a host's only worker until the run is stopped.
async fn block(fixture: &Fixture, host: &Host) -> RunId {
    let id = host.submit(request(fixture, "blocker", 0, None)).await.unwrap().id;
    until(|| fixture.calls().contains(&"stuck=0".into())).await;
    id
}

#[tokio::test]
async fn one_key_gives_one_run_and_counts_only_among_its_submitters_keys() {
    let fixture = Fixture::new(PACK);
    let host = host(&fixture.home, 4, 100);
    let repeats = join_all((0..20).map(|_| host.submit(request(&fixture, "ann", 1, Some("k"))))).await;
    let repeats: Vec<_> = repeats.into_iter().map(Result::unwrap).collect();
    assert_eq!(repeats.iter().filter(|it| it.new).count(), 1);
    assert!(repeats.iter().all(|it| it.id == repeats[0].id));
    assert_eq!(settled(&fixture, &host, repeats[0].id).await, Status::Completed);
    assert_eq!(fixture.calls(), ["twice=1"]);

    let other = host.submit(request(&fixture, "bo", 2, Some("k"))).await.unwrap();
    assert!(other.new);
    let reused = host.submit(request(&fixture, "ann", 2, Some("k"))).await.unwrap_err();
    assert_eq!(reused.class().1, "key_reused");
}

#[tokio::test]
async fn a_batch_keeps_its_order_and_holds_up_nobody() {
    let fixture = Fixture::new(PACK);
    let (dying, home) = (host(&Arc::new(fixture.reopen()), 1, 100), &fixture.home);
    let blocker = block(&fixture, &dying).await;
    let batch = || Request { by: person("ann"), key: Some("k".into()), ..fixture.request(&[]) };
    let rows = dying.submit_rows(batch(), table(&fixture, 1..=30)).await.unwrap().rows;
    dying.submit(request(&fixture, "ann", 100, None)).await.unwrap();
    dying.submit(request(&fixture, "bo", 200, None)).await.unwrap();
    dying.drain().await;
    assert!(matches!(dying.submit(request(&fixture, "bo", 3, None)).await, Err(Error::Closing)));
    home.stop(blocker, &person("blocker"), None).await.unwrap();

    let host = host(home, 1, 100);
    let again = host.submit_rows(batch(), table(&fixture, 1..=30)).await.unwrap().rows;
    assert!(again.iter().all(|(_, row)| !row.as_ref().unwrap().new));
    settled(&fixture, &host, rows[29].1.as_ref().unwrap().id).await;
    let order = [1, 200, 100].into_iter().chain(2..=30).map(|n| format!("twice={n}"));
    assert_eq!(fixture.calls()[1..], order.collect::<Vec<_>>());
}

#[tokio::test]
async fn rows_that_are_worked_side_by_side_reach_the_registers_in_order() {
    let fixture = Fixture::new(
        "
inputs: {n: {type: number}}
steps:
  twice: {tool: double, with: {of: inputs.n}}
  count: {tool: register.reserve, with: {register: \"'rows'\", key: \"'all'\", amount: twice, limit: 100000}}
outputs: {before: count.total}
",
    );
    let host = host(&fixture.home, 16, 500);
    let rows = host.submit_rows(fixture.request(&[]), table(&fixture, 1..=200)).await.unwrap().rows;
    let mut places = Vec::new();
    for (_, row) in rows {
        let id = row.unwrap().id;
        settled(&fixture, &host, id).await;
        places.push(fixture.home.show(id).unwrap().run.outputs()["before"].as_number().unwrap());
    }
    assert!(places.is_sorted_by(|earlier, later| earlier < later), "{places:?}");
}

#[tokio::test]
async fn a_full_backlog_refuses_new_runs_but_answers_a_repeat() {
    let fixture = Fixture::new(PACK);
    let host = host(&fixture.home, 1, 2);
    block(&fixture, &host).await;
    let submit = |by, key| host.submit(request(&fixture, by, 1, Some(key)));
    let first = submit("ann", "1").await.unwrap();
    submit("ann", "2").await.unwrap();
    assert!(matches!(submit("ann", "3").await, Err(Error::Busy)));
    assert_eq!(submit("ann", "1").await.unwrap().id, first.id);
    submit("bo", "1").await.unwrap();

    let rows = |count| {
        host.submit_rows(Request { by: person("bo"), ..fixture.request(&[]) }, table(&fixture, 1..=count))
    };
    assert!(matches!(rows(2).await, Err(Error::Busy)));
    assert!(rows(3).await.unwrap_err().to_string().contains("split it"));
    let load = host.load();
    assert_eq!(
        (load.working, load.queued, load.refused, fixture.home.runs(None).unwrap().len()),
        (1, 3, 2, 4)
    );
}

#[tokio::test]
async fn a_stopped_run_gives_up_its_worker() {
    let fixture = Fixture::new(PACK);
    let host = host(&fixture.home, 1, 9);
    let blocker = block(&fixture, &host).await;
    let next = host.submit(request(&fixture, "ann", 1, None)).await.unwrap();
    fixture.reopen().stop(blocker, &person("blocker"), None).await.unwrap();
    assert_eq!(settled(&fixture, &host, next.id).await, Status::Completed);
}

#[tokio::test]
async fn a_panic_fails_one_run_or_act_and_the_host_goes_on() {
    let fixture = Fixture::new(PACK);
    let host = host(&fixture.home, 1, 9);
    let act = host.carry::<()>(async { std::panic::resume_unwind(Box::new("a bug")) });
    assert!(matches!(act.await, Err(Error::Crashed(_))));
    for (n, status) in [(-1, Status::Failed), (1, Status::Completed)] {
        let id = host.submit(request(&fixture, "ann", n, None)).await.unwrap().id;
        assert_eq!(settled(&fixture, &host, id).await, status);
    }
}

#[tokio::test]
async fn a_run_is_taken_over_once_its_owner_has_gone_and_not_before() {
    let fixture = Fixture::new(PACK);
    let first = host(&Arc::new(fixture.reopen()), 1, 9);
    block(&fixture, &first).await;
    let second = host(&fixture.home, 1, 9);
    assert_eq!((second.load().queued, second.load().working), (0, 0));
    drop(first);
    until(|| fixture.calls().len() == 2).await;
}

#[tokio::test]
async fn timers_remind_escalate_and_expire_and_watchers_hear_of_it() {
    let fixture = Fixture::new(
        "
steps:
  review: {gate: {kind: confirm, role: officer, reason: Look, remind_after: 1s, expire_after: 2s}}
  twice: {tool: double, with: {of: 1}, after: [review]}
",
    );
    let host = host(&fixture.home, 1, 9);
    let mut changes = pin!(host.changes());
    let case = fixture.reopen().submit(fixture.request(&[])).await.unwrap();
    assert_eq!(changes.next().await, Some(case.id));
    until(|| fixture.home.listing(case.id).unwrap().status == Status::Completed).await;
    let kinds = fixture.event_kinds(&case);
    assert!(kinds.contains(&"gate_reminded") && kinds.contains(&"gate_expired"), "{kinds:?}");
    assert!(fixture.home.runs_at_gates(&Filter::default(), |_, _| true).unwrap().is_empty());
    host.drain().await;
    assert!(changes.all(async |id| id == case.id).await);
}
