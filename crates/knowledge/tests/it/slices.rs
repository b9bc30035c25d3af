//! Nothing outside a slice or its dates shows in a result, or has any effect on one.

use countersign_knowledge::{Found, Slice};
use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::home::{Endpoint, Home, day, in_memory, text_on, today};

const WORDS: [&str; 10] =
    ["capital", "buffer", "loan", "risk", "违约金", "担保", "report", "audit", "fee", "bond"];

fn words(random: &mut Rng, most: usize) -> String {
    let phrase = |random: &mut Rng| match random.u8(..12) {
        0 => format!("see Article {}.", random.u8(..40)),
        1 => format!("This amends Article {}.", random.u8(..40)),
        2 => format!("\"{}\" means", random.choice(WORDS).unwrap()),
        3 => format!("p{}", random.u8(..80)),
        _ => random.choice(WORDS).unwrap().into(),
    };
    (0..random.usize(1..most)).map(|_| phrase(random)).collect::<Vec<_>>().join(" ")
}

fn counts(text: &str) -> Vec<f32> {
    WORDS.iter().map(|word| text.matches(word).count() as f32).chain([1.0]).collect()
}

fn essence(found: &Found<'_>) -> Json {
    found.hits.iter().map(|hit| json!([hit.passage.id, hit.score, hit.links])).collect()
}

#[tokio::test]
async fn a_slice_is_searched_exactly_as_a_base_that_holds_nothing_else() {
    let endpoint = Endpoint::embedding(counts);
    let section = endpoint.section("counts", &["public", "secret"]);
    let slice = Slice { tags: ["legal".into()].into(), classes: Some(["public".into()].into()) };
    let (mut links, mut hits) = (0, 0);
    for seed in 0..5 {
        let random = &mut Rng::with_seed(seed);
        let line = |number: u32| {
            let (from, until) = [
                (None, None),
                (Some("2026-06-30"), Some("2026-06-30")),
                (Some("2026-07-01"), None),
                (None, Some("2026-06-29")),
            ][random.usize(..6).saturating_sub(2)];
            let (class, tag) = (
                ["secret", "public", "public"][random.usize(..3)],
                ["hr", "legal", "legal"][random.usize(..3)],
            );
            let is_visible = class == "public" && tag == "legal" && from == until;
            let line = json!({
                "id": format!("p{number}"), "document": format!("Act {}", number / 40), "number": number % 40,
                "text": words(random, 12), "class": class, "tags": [tag], "from": from, "until": until,
            });
            (line, is_visible)
        };
        let lines: Vec<_> = (0..80).map(line).collect();
        let (whole, alone) = (Home::with(&section), Home::with(&section));
        whole.add("a.jsonl", &Vec::from_iter(lines.iter().map(|it| it.0.clone()))).await;
        alone.add("a.jsonl", &Vec::from_iter(lines.iter().filter(|it| it.1).map(|it| it.0.clone()))).await;
        let (whole, alone) = (whole.latest(), alone.latest());

        for (line, is_visible) in &lines {
            assert_eq!(whole.get(line["id"].as_str().unwrap(), &slice, today()).is_some(), *is_visible);
        }
        for _ in 0..60 {
            let query = words(random, 4);
            let vector = random.bool().then(|| counts(&query));
            let found = whole.search(&query, &slice, today(), 100, vector.as_deref());
            let expected = alone.search(&query, &Slice::default(), today(), 100, vector.as_deref());
            assert_eq!(essence(&found), essence(&expected), "seed {seed}: {query}");
            hits += found.hits.len();
            links += found.hits.iter().map(|hit| hit.links.len()).sum::<usize>();
        }
    }
    assert!(hits > 1000 && links > 100, "{hits} hits, {links} links");
}

#[test]
fn the_version_in_force_on_the_day_is_served_and_an_ended_one_brings_none_back() {
    let law = in_memory(&[
        json!({"id": "cap", "text": "The cap is 15%.", "from": "2020-08-20", "until": "2024-12-31"}),
        json!({"id": "cap", "text": "The cap is 24%.", "from": "2015-09-01"}),
    ]);
    let days = ["2015-08-31", "2015-09-01", "2020-08-19", "2020-08-20", "2024-12-31", "2025-01-01"];
    let (old, new) = (Some("The cap is 24%."), Some("The cap is 15%."));
    for (date, expected) in days.into_iter().zip([None, old, old, new, new, None]) {
        assert_eq!(text_on(&law, "cap", date), expected, "{date}");
        let found = law.search("cap", &Slice::default(), day(date), 10, None);
        assert_eq!(Vec::from_iter(found.hits.iter().map(|hit| &*hit.passage.text)), Vec::from_iter(expected));
    }
}

#[test]
fn a_version_replaced_by_one_outside_the_slice_is_not_served_as_current() {
    let policy = in_memory(&[
        json!({"id": "limit", "text": "100", "class": "public"}),
        json!({"id": "limit", "text": "50", "class": "secret", "from": "2026-01-01"}),
    ]);
    let public = Slice { classes: Some(["public".into()].into()), ..Slice::default() };
    assert!(policy.get("limit", &public, day("2025-12-31")).is_some());
    assert_eq!(policy.get("limit", &public, today()), None);
}
