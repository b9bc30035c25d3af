//! Showing the clause tree of a file.

use std::path::Path;

use anyhow::Result;
use countersign::prose::Prose;
use countersign::{Clause, ClauseKind, Outline, Reference, Setup, Target};
use serde_json::{Value as Json, json};

use crate::Exit;
use crate::output::{Output, name_of};

/// How much of a clause with no title is shown.
const PREVIEW_CHARACTERS: usize = 60;

pub(super) fn show(setup: &Setup, file: &Path, output: Output) -> Result<Exit> {
    let prose = setup.read_prose(file)?;
    let shown = Shown { outline: Outline::of(&prose), prose };
    output.result(&shown.as_json(file), |_| shown.as_text())?;
    Ok(Exit::Done)
}

struct Shown {
    prose: Prose,
    outline: Outline,
}

impl Shown {
    fn place(&self, paragraph: usize) -> String {
        self.prose.paragraphs.get(paragraph).map(|it| it.place.to_string()).unwrap_or_default()
    }

    fn key(&self, clause: usize) -> Option<&str> {
        Some(&self.outline.clauses.get(clause)?.key)
    }

    fn texts(&self, clause: &Clause) -> impl Iterator<Item = &str> {
        self.prose.paragraphs.get(clause.paragraphs.clone()).into_iter().flatten().map(|it| it.text.as_str())
    }

    /// What became of a reference, and the clause or document that it leads to.
    fn target<'s>(&'s self, reference: &'s Reference) -> (&'static str, Option<&'s str>) {
        match &reference.target {
            Target::Clause(clause) => ("resolved", self.key(*clause)),
            Target::External(name) => ("external", name.as_deref()),
            Target::Broken => ("broken", None),
            Target::Unattached => ("unattached", None),
            Target::Unsure => ("unsure", None),
        }
    }

    fn as_json(&self, file: &Path) -> Json {
        let clauses = self.outline.clauses.iter().map(|clause| {
            json!({
                "key": clause.key, "kind": clause.kind, "number": clause.number, "title": clause.title,
                "parent": clause.parent.and_then(|parent| self.key(parent)),
                "place": self.place(clause.paragraphs.start), "paragraphs": self.texts(clause).collect::<Json>(),
            })
        });
        let terms =
            self.outline.terms.iter().map(|it| json!({"name": it.name, "place": self.place(it.paragraph)}));
        let references = self.outline.references.iter().map(|it| {
            let (status, target) = self.target(it);
            json!({"text": it.text, "place": self.place(it.paragraph), "status": status, "target": target})
        });
        let hidden = self.hidden().map(|(text, place)| json!({"text": text, "place": place}));
        let unread = self.prose.unread.iter().map(|(page, cause)| json!({"page": page, "cause": cause}));
        json!({
            "file": file.to_string_lossy(), "title": self.outline.title, "clauses": clauses.collect::<Json>(),
            "terms": terms.collect::<Json>(), "references": references.collect::<Json>(),
            "hidden": hidden.collect::<Json>(), "unread": unread.collect::<Json>(),
        })
    }

    fn hidden(&self) -> impl Iterator<Item = (&String, String)> {
        self.prose.paragraphs.iter().flat_map(|it| it.hidden.iter().map(|text| (text, it.place.to_string())))
    }

    fn as_text(&self) -> String {
        let mut lines: Vec<String> = self.outline.title.iter().map(|title| format!("{title}\n")).collect();
        lines.extend(self.outline.clauses.iter().enumerate().map(|(index, clause)| self.line(index, clause)));
        if !self.outline.terms.is_empty() {
            let names: Vec<&str> = self.outline.terms.iter().map(|term| term.name.as_str()).collect();
            lines.push(format!("\nDefined terms: {}", names.join(", ")));
        }
        for reference in &self.outline.references {
            if let (status @ ("broken" | "unattached"), _) = self.target(reference) {
                lines.push(format!("[{status}: {}, {}]", reference.text, self.place(reference.paragraph)));
            }
        }
        lines.extend(self.hidden().map(|(text, place)| format!("[hidden: {text}, {place}]")));
        lines.extend(
            self.prose
                .unread
                .iter()
                .map(|(page, cause)| format!("[unread: {}, page {page}]", name_of(cause))),
        );
        lines.join("\n")
    }

    fn line(&self, index: usize, clause: &Clause) -> String {
        let preview = || {
            let first = self.texts(clause).next().unwrap_or_default();
            let rest =
                first.strip_prefix(&clause.number).unwrap_or(first).trim_start_matches(['.', '、', ' ']);
            rest.chars().take(PREVIEW_CHARACTERS).collect()
        };
        let words = match (clause.number.as_str(), clause.title.clone()) {
            ("", Some(title)) if clause.kind == ClauseKind::Heading => title,
            ("", _) => format!("[{}]", name_of(&clause.kind)),
            (number, title) => format!("{number} {}", title.unwrap_or_else(preview)),
        };
        let indent = "  ".repeat(self.outline.lineage(index).count() - 1);
        let words: Vec<&str> = words.split_whitespace().collect();
        format!("{indent}{}  ({})", words.join(" "), self.place(clause.paragraphs.start))
    }
}
