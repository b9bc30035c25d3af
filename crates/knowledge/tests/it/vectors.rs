//! What is embedded, when, and what it adds to a search.

use countersign_knowledge::{Method, Slice};
use serde_json::json;

use crate::home::{Endpoint, Home, entry, ids, open, today};

fn topics(text: &str) -> Vec<f32> {
    let topic = |words: [&str; 2]| f32::from(words.iter().any(|word| text.contains(word)));
    vec![topic(["car", "vehicle"]), topic(["house", "dwelling"]), 0.1]
}

#[tokio::test]
async fn vectors_find_other_words_for_a_thing_and_only_changed_texts_are_embedded_again() {
    let endpoint = Endpoint::embedding(topics);
    let home = Home::with(&endpoint.section("one", &["confidential"]));
    home.add("a.jsonl", &[entry("a", "a vehicle"), entry("b", "a dwelling"), entry("c", " ")]).await;
    assert_eq!(endpoint.received(), ["a vehicle", "a dwelling"]);
    home.add("a.jsonl", &[entry("b", "my dwelling"), entry("renamed", "a vehicle")]).await;
    assert_eq!(endpoint.received(), ["my dwelling"]);

    let (base, classes) = (home.latest(), ["confidential".into()].into());
    let vector = home.library.query_vector(&base, "car", &classes).await.unwrap();
    let found = base.search("car", &Slice::default(), today(), 10, vector.as_deref());
    assert_eq!((ids(&found), found.methods.contains(&Method::Vector)), (vec!["renamed"], true));

    let other = open(&home.folder, &endpoint.section("two", &["confidential"]));
    assert_eq!(other.query_vector(&base, "car", &classes).await.unwrap(), None);
    assert_eq!(other.embed("base", &|_, _| ()).await.unwrap().embedded, 2);
}

#[tokio::test]
async fn an_endpoint_receives_no_passage_or_query_of_a_class_that_it_is_not_allowed() {
    let endpoint = Endpoint::embedding(topics);
    let home = Home::with(&endpoint.section("one", &["public"]));
    let lines = [json!({"id": "a", "text": "a vehicle", "class": "public"}), entry("b", "secret car")];
    assert_eq!(home.add("a.jsonl", &lines).await.withheld, 1);
    let (base, mixed) = (home.latest(), ["public".into(), "internal".into()].into());
    assert_eq!(home.library.query_vector(&base, "car", &mixed).await.unwrap(), None);
    assert_eq!(endpoint.received(), ["a vehicle"]);
    assert_eq!(ids(&base.search("car", &Slice::default(), today(), 10, Some(&topics("car")))), ["b", "a"]);
}

#[tokio::test]
async fn the_closest_vector_is_found_among_more_than_are_measured_in_full() {
    fn scattered(text: &str) -> Vec<f32> {
        let mut random = fastrand::Rng::with_seed(text.parse().unwrap());
        (0..24).map(|_| f32::from(random.u8(..))).collect()
    }
    let endpoint = Endpoint::embedding(scattered);
    let home = Home::with(&endpoint.section("one", &["confidential"]));
    home.add("a.jsonl", &Vec::from_iter((0..4500).map(|id| json!({"id": id, "text": id.to_string()})))).await;
    for wanted in ["7", "2222", "4499"] {
        let base = home.latest();
        assert_eq!(ids(&base.search("", &Slice::default(), today(), 1, Some(&scattered(wanted)))), [wanted]);
    }
}
