//! The data behind the run screens. Every company and person is fictional.

mod agents;
mod grids;
mod packs;
mod sources;

use std::path::Path;

use reqwest::Method;
use serde_json::{Value as Json, json};

use super::site::{Client, Reply, Site, send};
use crate::desk::{Desk, text};

/// One run on a server, and someone with a role in its pack.
struct Visit {
    site: Site,
    ann: Client,
    run: String,
}

impl Visit {
    /// The run is started at the desk, with these arguments of `run`.
    fn of(desk: Desk, role: &str, arguments: &[&str]) -> Self {
        let run = text(&desk.json(&[&["run"], arguments].concat())["run"]).into();
        let site = Site::start(desk, "");
        Self { ann: site.hire("ann", &["--role", role]), site, run }
    }

    fn ask(&self, path: &str, query: &[(&str, &str)]) -> Reply {
        send(self.ann.request(Method::GET, &format!("runs/{}/{path}", self.run)).query(query))
    }

    #[track_caller]
    fn get(&self, path: &str) -> Json {
        self.ask(path, &[]).ok()
    }

    /// The excerpt of a source, asked for as the console does.
    #[track_caller]
    fn excerpt(&self, source: &Json) -> Json {
        let place = ["page", "cell", "paragraph", "line", "quote"].into_iter().filter_map(|key| {
            let value = source.get(key)?;
            Some((key, value.as_str().map_or_else(|| value.to_string(), String::from)))
        });
        let path = format!("runs/{}/files/{}/excerpt", self.run, text(&source["digest"]));
        send(self.ann.request(Method::GET, &path).query(&place.collect::<Vec<_>>())).ok()
    }

    /// Corrects an item by what it says of itself, and gives the review after that.
    #[track_caller]
    fn correct(&self, item: &Json, value: &str) -> Json {
        let correction = json!({"path": item["correct"]["path"], "value": value, "reason": "As printed"});
        self.ann.post(&format!("runs/{}/corrections", self.run), correction).ok();
        self.ann.get(&format!("runs/{}?wait=60", self.run)).ok();
        self.get("review")
    }

    /// Every item's path leads somewhere, and the doubtful ones come first.
    #[track_caller]
    fn assert_sound(&self, review: &Json) {
        let items = list(&review["items"]);
        assert!(items.is_sorted_by_key(|item| item["doubtful"] == false));
        let mut ids: Vec<_> = items.iter().map(|item| text(&item["id"])).collect();
        ids.sort_unstable();
        assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
        let firsts = items.chunk_by(|a, b| a["group"] == b["group"]).map(|group| &group[0]);
        for item in firsts
            .chain(list(&review["headline"]))
            .flat_map(|it| [it].into_iter().chain(list(&it["details"])))
        {
            self.ask("why", &[("path", text(&item["path"]))]).ok();
        }
    }
}

fn shipped(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs").join(path).to_str().unwrap().into()
}

#[track_caller]
fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

#[track_caller]
fn with<'j>(all: &'j Json, key: &str, value: &str) -> &'j Json {
    let found = list(all).iter().find(|it| it[key] == value);
    assert!(
        found.is_some(),
        "no `{value}` among {:?}",
        list(all).iter().map(|it| &it[key]).collect::<Vec<_>>()
    );
    found.unwrap()
}

#[track_caller]
fn item<'j>(review: &'j Json, id: &str) -> &'j Json {
    with(&review["items"], "id", id)
}

/// The words that an excerpt marks.
fn marked(excerpt: &Json) -> String {
    let paragraph = list(&excerpt["paragraphs"]).iter().find(|it| !it["mark"].is_null()).unwrap();
    let [start, end] = [0, 1].map(|side| paragraph["mark"][side].as_u64().unwrap() as usize);
    String::from_utf16(&text(&paragraph["text"]).encode_utf16().collect::<Vec<_>>()[start..end]).unwrap()
}
