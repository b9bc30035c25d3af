//! Fetching a model.

use std::fs;

use countersign_core::Digest;
use countersign_embeddings::{Hub, Role};
use serde_json::{Value as Json, json};
use sha1::{Digest as _, Sha1};

use crate::stand_in::StandIn;
use crate::{embedder, tiny};

/// It has `fictional/tiny-e5-v1` at the commit `abc`, and alters one file on the way.
fn hub(files: tiny::Files, altered: &'static str) -> StandIn {
    let listed = |(path, bytes): &(&str, Vec<u8>)| {
        let oid = Sha1::new_with_prefix(format!("blob {}\0", bytes.len())).chain_update(bytes).finalize();
        let lfs = (!path.ends_with("json")).then(|| json!({"oid": Digest::of(bytes)}));
        json!({"path": path, "size": bytes.len(), "oid": hex::encode(oid), "lfs": lfs})
    };
    StandIn::answering(move |path, _| {
        let name = path.strip_prefix("/fictional/tiny-e5-v1/resolve/abc/");
        match (
            path.strip_prefix("/api/models/fictional/tiny-e5-v1/"),
            files.iter().find(|it| Some(it.0) == name),
        ) {
            (Some("revision/main"), _) => (200, br#"{"sha": "abc"}"#.into()),
            (Some("tree/abc?recursive=true"), _) => {
                (200, files.iter().map(listed).collect::<Json>().to_string().into())
            }
            (_, Some((name, bytes))) if *name == altered => (200, bytes.iter().rev().copied().collect()),
            (_, Some((_, bytes))) => (200, bytes.clone()),
            _ => (404, Vec::new()),
        }
    })
}

#[tokio::test]
async fn a_fetched_model_is_from_one_commit_and_needs_no_configuration() {
    for files in [tiny::onnx(), tiny::bert()] {
        let (home, server) = (tempfile::tempdir().unwrap(), hub(files, ""));
        let (hub, folder) = (Hub::at(&server.url), home.path().join("embeddings"));
        assert_eq!(hub.fetch("fictional/tiny-e5-v1", None, &folder).await.unwrap().revision, "abc");
        assert_eq!(embedder("", home.path()).embed(Role::Query, &["a"]).await.unwrap()[0].len(), 4);
        assert!(
            fs::read_to_string(folder.join("config_sentence_transformers.json")).unwrap().contains("query: ")
        );
        assert!(
            hub.fetch("fictional/tiny-e5-v1", None, &folder)
                .await
                .unwrap_err()
                .to_string()
                .contains("exists")
        );
    }
}

#[tokio::test]
async fn a_failed_fetch_leaves_nothing() {
    for (model, altered, cause) in [
        ("fictional/tiny-e5-v1", "tokenizer.json", "tokenizer.json arrived with another size or digest"),
        ("fictional/tiny-e5-v1", "onnx/model.onnx", "model.onnx arrived with another size or digest"),
        ("fictional/other", "", "404"),
    ] {
        let (home, server) = (tempfile::tempdir().unwrap(), hub(tiny::onnx(), altered));
        let error =
            Hub::at(&server.url).fetch(model, None, &home.path().join("embeddings")).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    }
}
