//! Models with four words and four dimensions.

use std::fs;
use std::path::Path;

use serde_json::{Map, json};

pub(crate) type Files = Vec<(&'static str, Vec<u8>)>;

pub(crate) fn write(folder: &Path, files: &Files) {
    for (name, bytes) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
}

fn tokenizer() -> (&'static str, Vec<u8>) {
    let model = json!({"type": "WordLevel", "vocab": {"?": 0, "a": 1, "b": 2, "c": 3}, "unk_token": "?"});
    let squeeze = json!({"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "});
    let tokenizer = json!({
        "version": "1.0", "truncation": null, "padding": null, "added_tokens": [],
        "normalizer": {"type": "Sequence", "normalizers": [squeeze]},
        "pre_tokenizer": {"type": "Whitespace"}, "post_processor": null, "decoder": null, "model": model,
    });
    ("tokenizer.json", tokenizer.to_string().into())
}

/// An ONNX graph that gives each word its own axis.
pub(crate) fn onnx() -> Files {
    let field = |number: u8, bytes: &[u8]| {
        let length = [bytes.len() as u8 | 0x80, (bytes.len() >> 7) as u8];
        [&[number << 3 | 2], &length[..], bytes].concat()
    };
    let axes: Vec<_> = (0..16).flat_map(|at| f32::from(at % 5 == 0).to_le_bytes()).collect();
    let table = [vec![8, 4, 8, 4, 16, 1], field(8, b"table"), field(9, &axes)].concat();
    let gather =
        [field(1, b"table"), field(1, b"input_ids"), field(2, b"states"), field(4, b"Gather")].concat();
    let inputs = [field(11, &field(1, b"input_ids")), field(11, &field(1, b"attention_mask"))].concat();
    let graph = [field(1, &gather), field(5, &table), inputs, field(12, &field(1, b"states"))].concat();
    vec![tokenizer(), ("onnx/model.onnx", [vec![8, 9], field(7, &graph), field(8, &[16, 17])].concat())]
}

/// A BERT encoder of one layer and two heads. Its nth number, counting through all tensors, is sin(n²).
pub(crate) fn bert() -> Files {
    let mut shapes = Vec::from(
        [("word", 4), ("position", 8), ("token_type", 1)]
            .map(|(name, rows)| (format!("embeddings.{name}_embeddings.weight"), vec![rows, 4])),
    );
    let linear = [
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
        "attention.output.dense",
        "intermediate.dense",
        "output.dense",
    ];
    let linear = linear.map(|name| (format!("encoder.layer.0.{name}"), vec![4, 4]));
    let norms = ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"];
    for (name, shape) in linear.into_iter().chain(norms.map(|name| (format!("{name}.LayerNorm"), vec![4]))) {
        shapes.extend([(format!("{name}.weight"), shape), (format!("{name}.bias"), vec![4])]);
    }
    let (mut header, mut count) = (Map::new(), 0_u32);
    for (name, shape) in shapes {
        let end = count + shape.iter().product::<u32>();
        header.insert(name, json!({"dtype": "F32", "shape": shape, "data_offsets": [count * 4, end * 4]}));
        count = end;
    }
    let header = serde_json::to_vec(&header).unwrap();
    let numbers = (0..count).flat_map(|at| (f64::from(at * at).sin() as f32).to_le_bytes()).collect();
    let config = json!({
        "model_type": "xlm-roberta", "pad_token_id": 1, "hidden_size": 4, "num_attention_heads": 2,
        "num_hidden_layers": 1, "layer_norm_eps": 1e-5, "hidden_act": "gelu",
    });
    let weights = [(header.len() as u64).to_le_bytes().into(), header, numbers].concat();
    vec![tokenizer(), ("config.json", config.to_string().into()), ("model.safetensors", weights)]
}
