//! One case, read from its file and checked against the pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign_core::{Date, Digest, Fields, Record, Type};
use countersign_pack::Pack;
use countersign_rules::yaml::{File, Keys, Node};
use countersign_rules::{Diagnostic, Problem};

use super::expectation::Expected;
use super::files::CaseFiles;
use super::form::CASE;
use super::people::{Deed, input_types};
use super::reader::Reader;
use super::replies::Replies;
use crate::rehearsal::Act;
use crate::{read_text, references};

/// Where a case is written.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub name: String,
    /// The folder of its pack, in canonical form.
    pub root: PathBuf,
    pub path: PathBuf,
    /// The same, as people know it.
    pub shown: String,
    /// Whether it belongs to the folder under test, and not to a shipped or extended pack.
    pub is_own: bool,
}

#[derive(Debug)]
pub(super) struct Script {
    pub place: Place,
    pub digest: Digest,
    pub title: Option<String>,
    pub today: Date,
    pub inputs: Record,
    pub params: Record,
    pub files: Arc<CaseFiles>,
    /// What each of these declared tools answers, whatever it is asked.
    pub answers: Record,
    pub people: Vec<Deed>,
    pub expected: Expected,
    pub replies: Replies,
}

impl Script {
    pub(super) fn read(place: Place, pack: &Pack) -> Result<Self, Vec<Diagnostic>> {
        let whole = |cause: String| vec![Diagnostic::new(&place.shown, "", Problem::new(&(0..0), cause))];
        let text = read_text(&place.path).map_err(|error| whole(error.to_string()))?;
        let replies = Replies::read(&place.replies()).map_err(|error| whole(error.to_string()))?;
        let file = File::new(&place.shown, &text);
        let reader = Reader::new(&file, &text, pack, &place.root);
        let script = file.parse().and_then(|root| reader.script(&root, &text, place.clone(), replies));
        file.finish(script)
    }
}

impl Place {
    pub(super) fn replies(&self) -> PathBuf {
        Replies::beside(&self.path)
    }
}

impl Reader<'_> {
    fn script(self, root: &Node, text: &str, place: Place, replies: Replies) -> Option<Script> {
        let keys = self.file.keys_of(root, CASE)?;
        let section = |key, what, fields: Fields| {
            keys.get(key).map(|node| self.record(what, &fields, node)).unwrap_or_default()
        };
        let params = self.pack.params.iter().map(|(name, value)| (name.clone(), Type::of(value)));
        let tools = self.pack.tools.iter().map(|(name, tool)| (name.clone(), tool.signature.returns.clone()));
        let (params, answers) =
            (section("params", "parameter", params.collect()), section("tools", "tool", tools.collect()));
        let inputs = self.inputs(root, &keys);
        let people = keys.get("people").map(|people| self.people(people)).unwrap_or_default();
        let today = keys.require("today").and_then(|today| self.file.date(today));
        let expected = keys.require("expect").and_then(|expect| self.expected(expect));
        // A file that is given stands in these by its digest.
        let acts: Vec<&Act> = people
            .iter()
            .filter_map(|deed| if let Deed::Act(act) = deed { Some(act) } else { None })
            .collect();
        Some(Script {
            place,
            digest: Digest::of_json(&(text, &inputs, acts, &replies)),
            title: keys.get("title").and_then(|title| self.file.text(title)).map(String::from),
            today: today?,
            inputs,
            params,
            files: Arc::new(self.files.take()),
            answers,
            people,
            expected: expected?,
            replies,
        })
    }

    fn inputs(&self, root: &Node, keys: &Keys) -> Record {
        let fields = input_types(self.pack);
        let mut inputs =
            keys.get("inputs").map(|node| self.record("input", &fields, node)).unwrap_or_default();
        if let Some((node, paths)) = keys.get("files").and_then(|node| Some((node, self.paths(node)?))) {
            for (name, files) in self.take_in(&fields, &paths, &[], node) {
                if inputs.insert(name.clone(), files).is_some() {
                    let problem = format!("`files` go to `{name}`, which `inputs` gives too");
                    self.file.report(Problem::new(&node.span, problem));
                }
            }
        }
        if let Some(tables) = keys.get("data").and_then(|node| self.tables(&self.path(node)?, &inputs, node))
        {
            inputs.extend(tables);
        }
        let lacking =
            self.pack.inputs.iter().find(|(name, input)| input.required && !inputs.contains_key(*name));
        if let Some((name, _)) = lacking.filter(|_| !self.file.has_faults()) {
            let span = keys.entry("inputs").map_or(&root.span, |entry| &entry.span);
            self.file.report(Problem::new(span, format!("the pack needs the input `{name}`")));
        }
        // `null` keeps a table of `data` out.
        inputs.retain(|_, value| !value.is_missing());
        inputs
    }

    fn tables(&self, folder: &Path, given: &Record, node: &Node) -> Option<Record> {
        let mut tables = self.at(node, references::tables(self.pack, folder, &[]))?;
        tables.retain(|table| !given.contains_key(&table.name));
        Some(self.take_in(&input_types(self.pack), &[], &tables, node))
    }
}
