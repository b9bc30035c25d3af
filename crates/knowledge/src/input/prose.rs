//! A passage for each article, clause or section of running text.

use std::ops::Range;

use countersign_core::prose::{Paragraph, Part, Prose};
use countersign_documents::{Clause, ClauseKind, Outline};

use super::{Input, stem};
use crate::passage::{Passage, Source};

/// An article longer than this is split at its items, and failing that between paragraphs.
const MOST_CHARACTERS: usize = 2000;

pub(super) fn read(file: &str, prose: &Prose) -> Input {
    let outline = Outline::of(prose);
    let paragraphs = |range: Range<usize>| prose.paragraphs.get(range).unwrap_or_default();
    let (mut passages, mut taken) = (Vec::new(), 0);
    for (index, clause) in outline.clauses.iter().enumerate() {
        if clause.paragraphs.start < taken || clause.kind == ClauseKind::Contents {
            continue;
        }
        let whole = Some(outline.extent(index)).filter(|whole| {
            matches!(clause.kind, ClauseKind::Article | ClauseKind::Item)
                && paragraphs(whole.clone()).iter().map(length).sum::<usize>() <= MOST_CHARACTERS
        });
        let range = whole.unwrap_or_else(|| clause.paragraphs.clone());
        taken = range.end;
        if is_only_a_title(clause, paragraphs(range.clone()), &outline) {
            continue;
        }
        let mut titles: Vec<_> = outline.lineage(index).filter_map(|it| it.title.as_deref()).collect();
        titles.retain(|title| Some(*title) != outline.title.as_deref());
        titles.reverse();
        for ((first, text), part) in parts(paragraphs(range)).into_iter().zip(1..) {
            let continued = if part > 1 { format!("+{part}") } else { String::new() };
            passages.push(Passage {
                id: format!("{}#{}{continued}", stem(file), clause.key),
                title: titles.join(" / "),
                text,
                document: outline.title.clone().unwrap_or_else(|| stem(file).into()),
                number: outline.citation(index),
                source: Source { file: file.into(), place: first.place.to_string() },
                ..Passage::default()
            });
        }
    }
    Input { file: file.into(), passages, warnings: warnings(file, prose) }
}

/// It lives on in the titles of the passages below it.
fn is_only_a_title(clause: &Clause, paragraphs: &[Paragraph], outline: &Outline) -> bool {
    let [only] = paragraphs else { return false };
    let is_heading = matches!(clause.kind, ClauseKind::Division | ClauseKind::Heading);
    outline.clauses.len() > 1 && (is_heading || Some(&only.text) == outline.title.as_ref())
}

/// The text in pieces of bounded length, each with its first paragraph. A table's row stays on one line.
fn parts(paragraphs: &[Paragraph]) -> Vec<(&Paragraph, String)> {
    let mut parts: Vec<(&Paragraph, String)> = Vec::new();
    let (mut characters, mut last_row) = (0, None);
    let is_content = |it: &&Paragraph| matches!(it.part, Part::Body | Part::Note) && !it.text.is_empty();
    for paragraph in paragraphs.iter().filter(is_content) {
        let line = paragraph.label.iter().chain([&paragraph.text]).cloned().collect::<Vec<_>>().join(" ");
        let row = paragraph.cell.map(|cell| (cell.table, cell.row));
        characters += length(paragraph);
        match parts.last_mut() {
            Some((_, text)) if row.is_some() && row == last_row => text.extend([" | ", &line]),
            Some((_, text)) if characters <= MOST_CHARACTERS => text.extend(["\n", &line]),
            _ => {
                characters = length(paragraph);
                parts.push((paragraph, line));
            }
        }
        last_row = row;
    }
    parts
}

fn length(paragraph: &Paragraph) -> usize {
    paragraph.text.chars().count()
}

fn warnings(file: &str, prose: &Prose) -> Vec<String> {
    let pages: Vec<_> = prose.unread.iter().map(|(page, _)| page.to_string()).collect();
    let any = |has: fn(&Paragraph) -> bool| prose.paragraphs.iter().any(has);
    [
        (!pages.is_empty(), format!("these pages gave no text and are left out: {}", pages.join(", "))),
        (any(|it| !it.hidden.is_empty()), "its hidden text is left out".into()),
        (any(|it| !it.revisions.is_empty()), "its tracked changes are taken as accepted".into()),
    ]
    .into_iter()
    .filter_map(|(applies, warning)| applies.then(|| format!("{file}: {warning}")))
    .collect()
}
