//! Makes one tree of a manifest, the one that it extends and the steps that it includes.

use std::ops::Range;

use countersign_rules::Problem;
use countersign_rules::yaml::{Entry, Node};

use super::Loader;
use crate::{Borrowed, grammar};

/// Besides its inputs, what included steps may need of their own pack.
const SHARED: [&str; 4] = ["params", "data", "tools", "knowledge"];

impl Loader<'_> {
    /// `within` holds the manifests that are being put together, which would otherwise go round for ever.
    pub(super) fn composed(&self, index: usize, within: &[usize]) -> Option<Node> {
        let (own, within) = (self.with_review(self.file.parse_part(index)?)?, [within, &[index]].concat());
        let mut whole = own.clone();
        if let Some(name) = own.get("extend") {
            if own.get("name").is_none() {
                self.file.report(Problem::new(
                    &name.span,
                    "a pack that extends another needs a `name` of its own",
                ));
            }
            let base = Borrowed::Extended(self.file.text(name)?.into());
            let base = self.borrowed(&base, &name.span, &within)?;
            self.check_overrides(&base, &own);
            whole = base.overlaid(&own);
        }
        for entry in own.get("include").map_or(Some(&[][..]), |packs| self.file.mapping(packs))? {
            let other = self.borrowed(&Borrowed::Included(entry.name.clone()), &entry.span, &within)?;
            whole = self.including(&whole, &other, entry)?;
        }
        Some(whole)
    }

    /// A misspelt override would add a parameter that nothing reads, and leave the old threshold in force.
    fn check_overrides(&self, base: &Node, own: &Node) {
        let known: Vec<&str> = section(base, "params").iter().map(|param| param.name.as_str()).collect();
        let is_read = |name: &str| {
            let paths = [format!("params.{name}"), format!("params.\"{name}\"")];
            let mut texts = self.files.iter().filter_map(|(path, _)| self.files.text(path));
            texts.any(|text| paths.iter().any(|path| is_written(path, text)))
        };
        for Entry { name, span, .. } in section(own, "params") {
            if known.contains(&name.as_str()) || is_read(name) {
                continue;
            }
            if Problem::nearest(name, known.iter().copied()).is_some() {
                self.file.report(Problem::unknown(span, "parameter", name, &known));
            } else {
                let problem = Problem::new(span, format!("the parameter `{name}` overrides nothing"));
                self.warnings.report(
                    problem.with_help("the extended pack has none of that name, and nothing names it"),
                );
            }
        }
    }

    /// A review that has a file of its own is put in its place, so that it merges as any other section does.
    fn with_review(&self, manifest: Node) -> Option<Node> {
        let Some(named) = manifest.get("review").filter(|review| review.as_text().is_some()) else {
            return Some(manifest);
        };
        let (path, _) = self.open(named)?;
        let value = self.file.parse_part(self.manifests.iter().position(|known| known.path == path)?)?;
        Some(with_section(&manifest, "review", value))
    }

    fn borrowed(&self, other: &Borrowed, span: &Range<usize>, within: &[usize]) -> Option<Node> {
        let manifest = other.manifest(self.folder_at(span));
        let cause = match self.manifests.iter().position(|known| *known == manifest) {
            Some(index) if within.contains(&index) => {
                "comes back to this one, or has a folder of the same name"
            }
            Some(index) => return self.composed(index, within),
            None => "has not been gathered with this one",
        };
        self.file.report(Problem::new(span, format!("the pack `{}` {cause}", other.name())));
        None
    }

    fn including(&self, own: &Node, other: &Node, include: &Entry) -> Option<Node> {
        let options = self.file.keys_of(&include.value, grammar::INCLUDE)?;
        let offered = section(other, "steps");
        let mut steps = Vec::new();
        for wanted in self.mentions(options.require("steps")?) {
            let names = offered.iter().map(|step| &step.name);
            let step = offered.iter().find(|step| step.name == wanted.name).cloned();
            steps.extend(
                self.file
                    .accept(step.ok_or_else(|| Problem::unknown(&wanted.span, "step", &wanted.name, names))),
            );
        }
        let mapping = |entries: &[Entry]| Node::mapping(entries.to_vec(), include.span.clone());
        let under = |theirs: &[Entry], key| mapping(theirs).overlaid(&mapping(section(own, key)));
        let conditions: Vec<Entry> = options.get("when").map_or_else(Vec::new, |when| {
            let merged = under(&steps, "steps");
            steps.iter().filter_map(|step| Some(only_when(step, merged.get(&step.name)?, when))).collect()
        });

        // The pack's own inputs come first, since the first that takes files is given the paths.
        let mut inputs = section(own, "inputs").to_vec();
        let declared = |input: &&Entry| section(own, "inputs").iter().any(|own| own.name == input.name);
        inputs.extend(section(other, "inputs").iter().filter(|input| !declared(input)).cloned());
        let sections = SHARED.into_iter().map(|key| (key, under(section(other, key), key))).chain([
            ("inputs", mapping(&inputs)),
            ("steps", under(&steps, "steps").overlaid(&mapping(&conditions))),
        ]);
        let mut entries = self.file.mapping(own)?.to_vec();
        for (name, value) in sections {
            entries.retain(|entry| entry.name != name);
            entries.push(Entry { name: name.into(), span: include.span.clone(), value });
        }
        let whole = with_references(Node::mapping(entries, own.span.clone()), other, section(own, "inputs"));
        Some(with_names(whole, other))
    }
}

/// Whether the path stands in the text, other than as the start of a longer name.
fn is_written(path: &str, text: &str) -> bool {
    text.split(path).skip(1).any(|after| !after.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

fn section<'n>(manifest: &'n Node, key: &str) -> &'n [Entry] {
    manifest.get(key).and_then(Node::as_mapping).unwrap_or_default()
}

/// What to lay over a step, so that `when` must hold before any condition of its own.
fn only_when(step: &Entry, body: &Node, when: &Node) -> Entry {
    let all = [when].into_iter().chain(body.get("when")).flat_map(conditions).cloned().collect();
    let when =
        Entry { name: "when".into(), span: when.span.clone(), value: Node::list(all, when.span.clone()) };
    Entry { value: Node::mapping(vec![when], body.span.clone()), ..step.clone() }
}

/// What the other keeps for the organisation stays so, unless this pack has `declared` that input itself.
fn with_references(own: Node, other: &Node, declared: &[Entry]) -> Node {
    let kept = ["reference", "fresh"].into_iter().filter_map(|key| other.get(key)?.as_list()).flatten();
    let mut names: Vec<Node> = kept
        .filter(|name| declared.iter().all(|it| name.as_text() != Some(it.name.as_str())))
        .cloned()
        .collect();
    if names.is_empty() {
        return own;
    }
    names.extend(own.get("reference").into_iter().flat_map(conditions).cloned());
    with_section(&own, "reference", Node::list(names, own.span.clone()))
}

/// Of the other's review, only `names` comes along: the rest is about its outputs and reports.
fn with_names(own: Node, other: &Node) -> Node {
    let Some(names) = other.get("review").and_then(|review| review.get("names")) else { return own };
    let theirs = with_section(&Node::mapping(Vec::new(), names.span.clone()), "names", names.clone());
    with_section(&own, "review", own.get("review").map_or_else(|| theirs.clone(), |it| theirs.overlaid(it)))
}

fn with_section(owner: &Node, name: &str, value: Node) -> Node {
    let entry = Entry { name: name.into(), span: value.span.clone(), value };
    owner.overlaid(&Node::mapping(vec![entry], owner.span.clone()))
}

/// `when` is one condition, or a list of them.
pub(super) fn conditions(when: &Node) -> &[Node] {
    when.as_list().unwrap_or(std::slice::from_ref(when))
}
