//! Scores a knowledge base of `corpus.jsonl` against `questions.jsonl`, and times it at a larger size.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use countersign::knowledge::{Base, Labels};
use countersign::{Config, Countersign, Reader, Setup};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json, json};

const BASE: &str = "bench";
const TOP: usize = 10;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    dir: PathBuf,
    /// Also search with the embedding model in this folder
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    /// Or with the one that this configuration names
    #[arg(long, value_name = "FILE", conflicts_with = "model")]
    config: Option<PathBuf>,
    /// Repeat the corpus up to this size to time queries; 0 leaves that out
    #[arg(long, default_value_t = 100_000)]
    passages: usize,
}

#[derive(Deserialize)]
struct Question {
    question: String,
    relevant: Vec<Json>,
    #[serde(skip)]
    vector: Option<Vec<f32>>,
}

pub(crate) async fn run(Options { dir, model, config, passages }: Options) -> Result<ExitCode> {
    let config = match (model, config) {
        (Some(model), _) => {
            let section = format!("[embeddings]\nfolder = {}", json!(model));
            Config::parse(&section, Path::new(".")).map_err(anyhow::Error::msg)?
        }
        (None, file) => file.map(|file| Config::read(&file)).transpose()?.unwrap_or_default(),
    };
    let scratch = tempfile::tempdir()?;
    let home = Countersign::open(&scratch.path().join("home"), Setup::new(Reader::in_process(), config))?;
    let mut questions: Vec<Question> = read_lines(&dir.join("questions.jsonl"))?;

    let base = add(&home, dir.join("corpus.jsonl")).await?;
    for question in &mut questions {
        question.vector = base.vector(&question.question).await?;
    }
    let uses_of_vectors =
        if questions.iter().any(|it| it.vector.is_some()) { &[false, true][..] } else { &[false] };
    for &vectors in uses_of_vectors {
        let recall =
            questions.iter().map(|it| recall(&base, it, vectors)).sum::<f64>() / questions.len() as f64;
        println!(
            "{}",
            json!({"questions": questions.len(), "vectors": vectors, "recall_at_10": round(recall)})
        );
    }

    let size = base.snapshot.passages().len();
    if passages > size {
        let copies = scratch.path().join("copies.jsonl");
        fs::write(&copies, repeat(&read_lines(&dir.join("corpus.jsonl"))?, passages - size))?;
        let base = add(&home, copies).await?;
        uses_of_vectors.iter().for_each(|&vectors| println!("{}", latency(&base, &questions, vectors)));
    }
    Ok(ExitCode::SUCCESS)
}

async fn add(home: &Countersign, file: PathBuf) -> Result<Base> {
    let start = Instant::now();
    let (updated, _) = home.add_knowledge(BASE, &[file], &Labels::default(), &|_, _| ()).await?;
    let (passages, seconds) = (updated.revision.passages, round(start.elapsed().as_secs_f64()));
    println!("{}", json!({"passages": passages, "embedded": updated.embedded, "add_seconds": seconds}));
    Ok(home.base(BASE, None)?)
}

fn search<'b>(base: &'b Base, question: &Question, vectors: bool) -> Vec<&'b str> {
    let found = base.search_with(&question.question, question.vector.as_deref().filter(|_| vectors), TOP);
    found.hits.iter().map(|hit| hit.passage.id.as_str()).collect()
}

fn recall(base: &Base, question: &Question, vectors: bool) -> f64 {
    let relevant: HashSet<_> = question.relevant.iter().map(id).collect();
    let found = search(base, question, vectors).into_iter().filter(|id| relevant.contains(*id));
    found.count() as f64 / relevant.len().max(1) as f64
}

/// The first query, which also loads the index, is counted like any other.
fn latency(base: &Base, questions: &[Question], vectors: bool) -> Json {
    let time = |question| {
        let start = Instant::now();
        std::hint::black_box(search(base, question, vectors));
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times_ms: Vec<_> = questions.iter().map(time).collect();
    let first_ms = times_ms.first().copied().map(round);
    times_ms.sort_by(f64::total_cmp);
    let at = |percent: usize| times_ms.get(times_ms.len() * percent / 100).copied().map(round);
    let passages = base.snapshot.passages().len();
    json!({"passages": passages, "vectors": vectors, "first_ms": first_ms, "p50_ms": at(50), "p95_ms": at(95)})
}

/// Copies keep their words, so that they need no embedding and every posting list grows in proportion.
fn repeat(corpus: &[Map<String, Json>], count: usize) -> String {
    let copy = |(line, number): (&Map<String, Json>, usize)| {
        let mut line = line.clone();
        line.entry("id").and_modify(|it| *it = format!("{} ({})", id(it), number / corpus.len()).into());
        format!("{}\n", Json::from(line))
    };
    corpus.iter().cycle().zip(0..count).map(copy).collect()
}

fn id(json: &Json) -> String {
    json.as_str().map_or_else(|| json.to_string(), String::from)
}

fn round(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

fn read_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let lines = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<_>, _>>();
    let lines = lines.with_context(|| path.display().to_string())?;
    ensure!(!lines.is_empty(), "{} is empty", path.display());
    Ok(lines)
}
