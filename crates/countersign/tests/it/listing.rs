//! Lists of runs, which are kept beside the events.

use countersign::{Decision, Filter, Listing, Request, RunId, Status};
use serde_json::json;

use crate::fixture::{Fixture, person};

const PACK: &str = "
inputs: {n: {type: number}, note: {type: text, optional: true}}
label: [inputs.note, twice]
steps:
  twice: {tool: double, with: {of: inputs.n}}
  review:
    when: inputs.n > 10
    with: {n: twice}
    gate: {kind: confirm, role: officer, reason: {en: Look, zh: 请看}, stake: twice, expire_after: 2d}
";

type Test<'t> = &'t dyn Fn(&Listing) -> bool;

async fn submit(fixture: &Fixture, by: &str, n: u32) -> RunId {
    let request = Request { by: person(by), ..fixture.request(&[&format!("n={n}")]) };
    fixture.home.submit(request).await.unwrap().id
}

fn ids(runs: &[Listing]) -> Vec<RunId> {
    runs.iter().map(|run| run.id).collect()
}

#[tokio::test]
async fn listing_follows_a_run_and_is_the_same_when_rebuilt() {
    let fixture = Fixture::new(PACK);
    let (home, case) = (&fixture.home, fixture.run(&["n=600", "note=Ink\n and  paper"]).await);
    let waiting = home.listing(case.id).unwrap();
    assert_eq!((waiting.status, &*waiting.title), (Status::Waiting, "Ink and paper · 1,200"));
    let gate = &waiting.gates[0];
    assert_eq!(
        json!([gate.id, gate.stake, gate.reason]),
        json!([fixture.gates(&case)[0], {"amount": "1200"}, {"en": "Look", "zh": "请看"}])
    );
    assert_eq!(gate.deadline.unwrap().duration_since(gate.opened).as_hours(), 48);

    home.correct(case.id, "n", "700", &person("ann"), "Mistyped").await.unwrap();
    let corrected = home.listing(case.id).unwrap();
    assert_eq!((&*corrected.title, corrected.gates[0].id.number), ("Ink and paper · 1,400", 2));
    assert_eq!(corrected.participants, ["preparer", "ann"]);
    let stats = home.stats(None, None).unwrap();
    home.rebuild_listings().await.unwrap();
    assert_eq!((home.listing(case.id).unwrap(), home.stats(None, None).unwrap()), (corrected.clone(), stats));

    fixture.decide(corrected.gates[0].id, Decision::Approve).await.unwrap();
    let done = fixture.reopen().listing(case.id).unwrap();
    assert_eq!((done.status, done.gates.len()), (Status::Completed, 0));
}

#[tokio::test]
async fn pages_hold_each_matching_run_once_newest_first() {
    let (fixture, mut random) = (Fixture::new(PACK), fastrand::Rng::with_seed(9));
    let mut all = Vec::new();
    for _ in 0..60 {
        let id = submit(&fixture, &format!("person {}", random.u32(..12)), random.u32(..20)).await;
        all.insert(0, fixture.home.listing(id).unwrap());
    }
    let (any, reader) = (Filter::default(), "person 3".to_owned());
    let is_own = |run: &Listing| run.participants.contains(&reader);
    let waits = |run: &Listing| run.status == Status::Waiting;
    let cases: [(Filter, Test<'_>); 7] = [
        (any.clone(), &|_| true),
        (Filter { status: Some(Status::Waiting), ..any.clone() }, &waits),
        (
            Filter { roles: Some(vec!["officer".into()]), reader: Some(reader.clone()), ..any.clone() },
            &|run| waits(run) && !is_own(run),
        ),
        (Filter { roles: Some(vec!["clerk".into()]), ..any.clone() }, &|_| false),
        (Filter { prepared_by: Some(reader.clone()), ..any.clone() }, &is_own),
        (Filter { teams: Some(vec![Some("north".into())]), ..any.clone() }, &|_| false),
        (Filter { since: Some(all[40].started), until: Some(all[10].started), ..any.clone() }, &|run| {
            ids(&all[11..=40]).contains(&run.id)
        }),
    ];
    let sights: [Test<'_>; 3] = [&|_| true, &is_own, &|run| waits(run) || is_own(run)];
    for ((filter, matches), sees) in cases.iter().flat_map(|case| sights.map(|sees| (case, sees))) {
        for reader in [
            filter.reader.clone(),
            filter.reader.clone().or_else(|| filter.roles.is_none().then(|| reader.clone())),
        ] {
            let (mut filter, mut found) = (Filter { limit: 7, reader, ..filter.clone() }, Vec::new());
            let counted = fixture.home.trends(&filter, sees).unwrap();
            loop {
                let page = fixture.home.list(&filter, sees).unwrap();
                assert!(page.items.len() == 7 || page.next.is_none());
                found.extend(ids(&page.items));
                let Some(next) = page.next else { break };
                filter.after = Some(next);
            }
            let expected: Vec<Listing> =
                all.iter().filter(|run| matches(run) && sees(run)).cloned().collect();
            assert_eq!(found, ids(&expected), "{filter:?}");
            let waiting = expected.iter().filter(|run| waits(run)).count() as u64;
            assert_eq!(
                (counted.stats.runs, counted.stats.needed_person.count),
                (found.len() as u64, waiting)
            );
            assert_eq!(counted.days.iter().map(|day| day.started - day.completed).sum::<u64>(), waiting);
        }
    }
}

#[tokio::test]
async fn runs_that_are_alike_are_judged_once() {
    let fixture = Fixture::new(PACK);
    for number in 0..40 {
        submit(&fixture, &format!("person {}", number % 2), 11).await;
    }
    let mut asked = 0;
    let never = |_: &Listing| {
        asked += 1;
        false
    };
    let page = fixture.home.list(&Filter::default(), never).unwrap();
    assert_eq!((page.items.len(), page.next, asked), (0, None, 2));
}

#[tokio::test]
async fn cost_by_day_is_that_of_the_runs() {
    let fixture =
        Fixture::new("steps: {judge: {agent: {prompt: prompt.md, answer: {risk: {one_of: [low, high]}}}}}");
    for _ in 0..3 {
        fixture.run_with_model(&[], &[json!({"risk": "low"})]).await;
    }
    fixture.run(&[]).await;
    let trends = fixture.home.trends(&Filter::default(), |_| true).unwrap();
    let usd: countersign::Decimal = trends.days.iter().map(|day| day.usd.unwrap()).sum();
    assert_eq!(
        (usd.to_string(), trends.stats.cost[0].spent.requests, trends.complete),
        ("0.03".into(), 3, true)
    );
}
