//! OpenAI-style endpoints.

use std::path::Path;
use std::sync::mpsc;

use countersign_embeddings::{Config, Result, Role};
use serde_json::{Value as Json, json};

use crate::embedder;
use crate::stand_in::StandIn;

async fn embed(server: &StandIn, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
    let section =
        format!("base_url = '{}/v1/'\nmodel = 'm'\nclasses = ['public']\nbatch_size = 2", server.url);
    embedder(&section, Path::new("")).embed(Role::Passage, texts).await
}

#[tokio::test]
async fn texts_go_in_bounded_batches_are_sent_again_when_told_to_wait_and_come_back_in_order() {
    let ((sender, asked), mut is_busy) = (mpsc::channel(), true);
    let server = StandIn::answering(move |path, body| {
        let body: Json = serde_json::from_str(body).unwrap();
        let lengths =
            Vec::from_iter(body["input"].as_array().unwrap().iter().map(|it| it.as_str().unwrap().len()));
        sender.send(json!([path, body["model"], lengths])).unwrap();
        let item = |(index, length): (usize, &usize)| json!({"index": index, "embedding": [length % 2, 1 - length % 2]});
        let data: Json = lengths.iter().enumerate().rev().map(item).collect();
        (if std::mem::take(&mut is_busy) { 429 } else { 200 }, json!({"data": data}).to_string().into())
    });
    let vectors = embed(&server, &["a", "bb", &"字".repeat(9000)]).await.unwrap();
    assert_eq!(vectors, [[1.0, 0.0], [0.0, 1.0], [0.0, 1.0]]);
    let request = |lengths: &[usize]| json!(["/v1/embeddings", "m", lengths]);
    assert_eq!(Vec::from_iter(asked.try_iter()), [request(&[1, 2]), request(&[1, 2]), request(&[7998])]);
}

#[tokio::test]
async fn a_refusal_or_a_senseless_reply_is_an_error_that_says_so() {
    for (status, reply, cause) in [
        (401, r#"{"error": {"message": "wrong key"}}"#, "401 Unauthorized: wrong key"),
        (503, "", "503"),
        (307, "", "307"),
        (200, "<html>", "not a list of embeddings"),
        (200, r#"{"data": []}"#, "did not embed each"),
        (200, r#"{"data": [{"index": 0, "embedding": [0, 0]}]}"#, "a vector that is empty"),
    ] {
        let server = StandIn::answering(move |_, _| (status, reply.into()));
        let message = embed(&server, &["a"]).await.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_endpoint_must_be_told_which_classes_it_may_receive() {
    let error = toml::from_str::<Config>("base_url = 'http://127.0.0.1'\nmodel = 'm'").unwrap_err();
    assert!(error.message().contains("`classes`"));
}
