//! A scratch home, an embeddings endpoint on loopback, and short ways to ask.

use std::sync::{Arc, Mutex};
use std::thread;

use countersign_core::Date;
use countersign_embeddings::Embedder;
use countersign_knowledge::{Found, Input, Labels, Library, Slice, Snapshot, Updated};
use countersign_ledger::Ledger;
use serde_json::{Value as Json, json};
use tempfile::TempDir;
use tiny_http::{Response, Server};

pub(crate) struct Home {
    pub folder: TempDir,
    pub library: Library,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self::with("")
    }

    /// With this `[embeddings]` section.
    pub(crate) fn with(section: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { library: open(&folder, section), folder }
    }

    pub(crate) async fn add(&self, file: &str, lines: &[Json]) -> Updated {
        self.add_with(file, lines, &Labels::default()).await
    }

    pub(crate) async fn add_with(&self, file: &str, lines: &[Json], labels: &Labels) -> Updated {
        self.library.add("base", &[input(file, lines)], labels, &|_, _| ()).await.unwrap()
    }

    pub(crate) fn latest(&self) -> Arc<Snapshot> {
        self.library.snapshot(self.library.latest("base").unwrap().unwrap()).unwrap()
    }
}

/// As another process would.
pub(crate) fn open(folder: &TempDir, section: &str) -> Library {
    let embedder = Embedder::configured(&toml::from_str(section).unwrap(), folder.path(), folder.path());
    Library::new(Ledger::open(folder.path()).unwrap().shelf(), embedder)
}

pub(crate) fn entry(id: &str, text: &str) -> Json {
    json!({"id": id, "text": text})
}

fn joined(lines: &[Json]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

pub(crate) fn input(file: &str, lines: &[Json]) -> Input {
    Input::from_json_lines(file, &joined(lines)).unwrap()
}

pub(crate) fn in_memory(lines: &[Json]) -> Snapshot {
    Snapshot::from_json_lines("a.jsonl", &joined(lines)).unwrap()
}

pub(crate) fn day(text: &str) -> Date {
    text.parse().unwrap()
}

pub(crate) fn today() -> Date {
    day("2026-06-30")
}

pub(crate) fn ids<'s>(found: &Found<'s>) -> Vec<&'s str> {
    found.hits.iter().map(|hit| hit.passage.id.as_str()).collect()
}

pub(crate) fn search<'s>(snapshot: &'s Snapshot, query: &str) -> Vec<&'s str> {
    ids(&snapshot.search(query, &Slice::default(), today(), 10, None))
}

pub(crate) fn text_on<'s>(snapshot: &'s Snapshot, id: &str, date: &str) -> Option<&'s str> {
    snapshot.get(id, &Slice::default(), day(date)).map(|passage| passage.text.as_str())
}

pub(crate) struct Endpoint {
    server: Arc<Server>,
    received: Arc<Mutex<Vec<String>>>,
}

impl Endpoint {
    pub(crate) fn embedding(embed: fn(&str) -> Vec<f32>) -> Self {
        let endpoint = Self { server: Server::http("127.0.0.1:0").unwrap().into(), received: Arc::default() };
        let (server, received) = (endpoint.server.clone(), endpoint.received.clone());
        thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let mut body: Json = serde_json::from_reader(request.as_reader()).unwrap();
                let texts: Vec<String> = serde_json::from_value(body["input"].take()).unwrap();
                let data = texts
                    .iter()
                    .zip(0..)
                    .map(|(text, index)| json!({"index": index, "embedding": embed(text)}));
                let reply = json!({"data": data.collect::<Json>()}).to_string();
                received.lock().unwrap().extend(texts);
                request.respond(Response::from_string(reply)).unwrap();
            }
        });
        endpoint
    }

    pub(crate) fn section(&self, model: &str, classes: &[&str]) -> String {
        format!("base_url = 'http://{}'\nmodel = '{model}'\nclasses = {classes:?}", self.server.server_addr())
    }

    /// The texts since it was last asked.
    pub(crate) fn received(&self) -> Vec<String> {
        std::mem::take(&mut self.received.lock().unwrap())
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
