//! Models in folders.

use countersign_embeddings::{Embedder, Role};

use crate::{embedder, tiny};

fn assert_close(found: &[f32], expected: [f32; 4]) {
    assert!(found.len() == 4 && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?}");
}

fn model(mut files: tiny::Files, more: &[(&'static str, &str)]) -> (tempfile::TempDir, Embedder) {
    let home = tempfile::tempdir().unwrap();
    files.extend(more.iter().map(|(name, text)| (*name, text.as_bytes().into())));
    tiny::write(&home.path().join("model"), &files);
    let embedder = embedder("folder = 'model'", home.path());
    (home, embedder)
}

#[tokio::test]
async fn an_onnx_model_is_pooled_prefixed_and_cut_as_its_folder_says() {
    let (_home, mean) = model(tiny::onnx(), &[]);
    let vectors = mean.embed(Role::Passage, &["a a a b b b b", "c", "b"]).await.unwrap();
    assert_close(&vectors[0], [0.0, 0.6, 0.8, 0.0]);
    assert_close(&vectors[1], [0.0, 0.0, 0.0, 1.0]);

    let pooling =
        ("1_Pooling/config.json", r#"{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}"#);
    let prompts = ("config_sentence_transformers.json", r#"{"prompts": {"query": "c "}}"#);
    let (_home, first) = model(tiny::onnx(), &[pooling, prompts]);
    assert_close(&first.embed(Role::Passage, &["b a"]).await.unwrap()[0], [0.0, 0.0, 1.0, 0.0]);
    assert_close(&first.embed(Role::Query, &["b a"]).await.unwrap()[0], [0.0, 0.0, 0.0, 1.0]);
    assert_ne!(first.identity().await.unwrap(), mean.identity().await.unwrap());

    let (_home, short) = model(tiny::onnx(), &[("sentence_bert_config.json", r#"{"max_seq_length": 2}"#)]);
    assert_close(&short.embed(Role::Passage, &["a a b b"]).await.unwrap()[0], [0.0, 1.0, 0.0, 0.0]);
}

#[tokio::test]
async fn published_weights_give_what_the_same_encoder_gives_in_numpy() {
    let (_home, bert) = model(tiny::bert(), &[]);
    assert_close(
        &bert.embed(Role::Passage, &["a c b"]).await.unwrap()[0],
        [0.33171, 0.64322, -0.10006, -0.68281],
    );
}

#[tokio::test]
async fn a_folder_that_would_give_wrong_vectors_is_refused_by_file() {
    for (file, text) in [
        ("model.safetensors", "cut"),
        ("tokenizer.json", "{}"),
        ("config.json", r#"{"model_type": "t5"}"#),
        ("modules.json", r#"[{"type": "sentence_transformers.models.Dense"}]"#),
        ("1_Pooling/config.json", r#"{"pooling_mode_max_tokens": true}"#),
    ] {
        let (_home, broken) = model(tiny::bert(), &[(file, text)]);
        let message = broken.identity().await.unwrap_err().to_string();
        assert!(message.contains(file), "{message}");
    }
}
