//! `contract.read`, with the contract pack's lexicon.

mod clauses;
mod marks;
mod parties;
mod patterns;

use std::sync::{Arc, LazyLock};

use countersign_core::{Date, Digest, Fault, FileRef, Record, Slot, Value};
use countersign_tools::{Call, Files, Outcome};

use crate::harness::{parse_chart as parse, tool};

static LEXICON: LazyLock<Record> = LazyLock::new(|| {
    let clauses = [
        ("en", parse(include_str!("../../../../../packs/contract/lexicon/clauses-en.yaml"))),
        ("zh", parse(include_str!("../../../../../packs/contract/lexicon/clauses-zh.yaml"))),
    ];
    let lexicon = parse(include_str!("../../../../../packs/contract/lexicon.yaml"));
    [("lexicon".into(), lexicon), ("clauses".into(), Value::record(clauses))].into()
});

struct Held(Vec<(FileRef, Vec<u8>)>);

impl Files for Held {
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault> {
        Ok(self.0.iter().find(|(held, _)| held == file).unwrap().1.clone())
    }
}

/// Also checks that the result is of the type that the tool promises.
fn call(files: &[(&str, &[u8])], more: &[(&str, Value)]) -> Result<Outcome, Fault> {
    let held = |(name, bytes): &(&str, &[u8])| {
        (
            FileRef { name: (*name).into(), digest: Digest::of(bytes), bytes: bytes.len() as u64 },
            bytes.to_vec(),
        )
    };
    let held: Vec<_> = files.iter().map(held).collect();
    let mut arguments = LEXICON.clone();
    arguments.insert("files".into(), Value::list(held.iter().map(|(file, _)| file.clone().into())));
    arguments.extend(more.iter().map(|(name, value)| ((*name).into(), value.clone())));

    let tool = tool("contract.read");
    let returns = tool.signature(&arguments).unwrap().returns;
    let (slot, today, files) = (Slot::of("reading"), Date::constant(2026, 3, 1), Arc::new(Held(held)));
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let outcome =
        runtime.block_on(tool.call(Call { slot, arguments, today, files, idempotency_key: None }))?;
    assert!(returns.admits(&outcome.output));
    Ok(outcome)
}

fn read_with(text: &str, more: &[(&str, Value)]) -> Value {
    call(&[("contract.txt", text.as_bytes())], more).unwrap().output
}

fn read(text: &str) -> Value {
    read_with(text, &[])
}

fn text(value: &Value, field: &str) -> String {
    value.field(field).to_text().unwrap_or_default()
}

fn texts(list: &Value, field: &str) -> Vec<String> {
    list.items().map(|item| text(&item, field)).collect()
}

fn quotes(reading: &Value, category: &str) -> Vec<String> {
    let clauses = reading.field("clauses");
    clauses.items().filter(|it| text(it, "category") == category).map(|it| text(&it, "quote")).collect()
}
