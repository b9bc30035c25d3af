//! The paragraphs of a walk as prose, and as lines and tables.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use countersign_core::located::{Cell, Document, Line, Page, Place, Row, Span, Table};
use countersign_core::prose::{Comment, Paragraph, Prose, Revision};

use super::blocks::Found;
use crate::marker::Marker;
use crate::text;

/// `comments` come with their ids.
pub(super) fn prose(found: Vec<Found>, comments: Vec<(String, Comment)>) -> Prose {
    let mut paragraphs = Vec::new();
    let mut anchors = HashMap::new();
    for mut found in found {
        for id in found.comments.drain(..) {
            anchors.entry(id).or_insert(paragraphs.len());
        }
        paragraphs.extend(parted(found));
    }
    let last = paragraphs.len().saturating_sub(1);
    let anchored = |(id, comment)| Comment {
        paragraph: anchors.get(&id).map(|index: &usize| last.min(*index)),
        ..comment
    };
    Prose { paragraphs, comments: comments.into_iter().map(anchored).collect(), unread: Vec::new() }
}

/// One paragraph; or several, where line breaks stand between clauses, as they do in text pasted from the web.
fn parted(mut found: Found) -> Vec<Paragraph> {
    let whole = &found.source.text;
    let opens_clause = |at: &usize| {
        whole.get(*at..).is_some_and(|rest| !rest.starts_with('\n') && Marker::at(rest).is_some())
    };
    let cuts = whole.match_indices('\n').map(|(at, _)| at + 1).filter(opens_clause);
    let is_filled = |cut: &usize| whole.get(..*cut).is_some_and(|before| !before.trim_start().is_empty());
    let mut revisions = found.revisions.into_iter().peekable();
    let mut carried = None;
    let mut paragraphs = Vec::new();
    let mut start = 0;
    for end in cuts.filter(is_filled).chain([whole.len()]) {
        let piece = whole.get(start..end).unwrap_or_default();
        let (text, from) = (piece.trim(), end - piece.trim_start().len());
        let within = |range: Range<usize>| {
            let clip = |at: usize| at.saturating_sub(from).min(text.len());
            clip(range.start)..clip(range.end)
        };
        let mut own = Vec::new();
        let starts_here = |next: &Revision| next.inserted.start < end || end == whole.len();
        for revision in
            carried.take().into_iter().chain(std::iter::from_fn(|| revisions.next_if(starts_here)))
        {
            carried = (revision.inserted.end > end)
                .then(|| Revision { deleted: String::new(), ..revision.clone() });
            own.push(Revision { inserted: within(revision.inserted.clone()), ..revision });
        }
        own.retain(|revision| !revision.deleted.is_empty() || !revision.inserted.is_empty());
        let hidden =
            found.hidden.drain(..).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        paragraphs.push(Paragraph {
            text: text.to_owned(),
            label: found.label.take(),
            heading: found.heading.take(),
            part: found.part,
            cell: found.cell.map(|(cell, _)| cell),
            place: Place::Paragraph(found.source.number),
            revisions: own,
            hidden: hidden.collect(),
        });
        start = end;
    }
    paragraphs.retain(|it| {
        !it.text.is_empty() || it.label.is_some() || !it.revisions.is_empty() || !it.hidden.is_empty()
    });
    paragraphs
}

/// One page, with a line for each paragraph and for each row of a table.
pub(super) fn document(found: &[Found]) -> Document {
    let mut page = Page { number: 1, ..Page::default() };
    let mut rows = BTreeMap::<(u32, u32), Row>::new();
    for found in found {
        let place = Place::Paragraph(found.source.number);
        page.hidden.extend(found.hidden.iter().map(|text| Span { text: text.clone(), place: place.clone() }));
        let words = found.label.iter().chain([&found.source.text]).flat_map(|text| text.split_whitespace());
        let text = words.collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            continue;
        }
        let mut line = page.lines.len();
        if let Some((cell, span)) = found.cell {
            let row = rows.entry((cell.table, cell.row)).or_insert(Row { page: 1, line, cells: Vec::new() });
            let columns = cell.column as usize..(cell.column + span) as usize;
            match row.cells.last_mut().filter(|last| last.columns == columns) {
                Some(last) => {
                    text::append(&mut last.text, &text);
                    let start = last.text.len() - text.len();
                    last.breaks.push(start);
                    last.breaks.extend(breaks(found).iter().map(|at| start + at));
                }
                None => row.cells.push(Cell {
                    columns,
                    text: text.clone(),
                    breaks: breaks(found),
                    place: place.clone(),
                }),
            }
            line = row.line;
        }
        match page.lines.get_mut(line) {
            Some(line) => line.spans.push(Span { text, place }),
            None => page.lines.push(Line { spans: vec![Span { text, place }] }),
        }
    }
    let mut tables = BTreeMap::<u32, Table>::new();
    for ((table, _), row) in rows {
        let table = tables.entry(table).or_default();
        table.columns = row.cells.iter().map(|cell| cell.columns.end).fold(table.columns, usize::max);
        table.rows.push(row);
    }
    Document { pages: vec![page], tables: tables.into_values().collect() }
}

/// Where a paragraph's line breaks fall once its words are parted by single spaces.
fn breaks(found: &Found) -> Vec<usize> {
    let width = |line: &str| line.split_whitespace().map(|word| word.len() + 1).sum::<usize>();
    let (mut end, mut ends) = (found.label.as_deref().map_or(0, width), Vec::new());
    for line in found.source.text.lines() {
        end += width(line);
        ends.push(end);
    }
    ends.pop();
    ends
}
