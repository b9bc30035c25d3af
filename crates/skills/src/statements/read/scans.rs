//! Statements on pages that are pictures: which pages are worth reading, and what their headings can be trusted for.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use countersign_core::Date;
use countersign_core::located::Document;

use super::drafts::Draft;
use super::facts::{Facts, only};
use super::months_between;
use super::titles::{self, Subject, Title};
use crate::statements::chart::{Chart, Kind, Mark};
use crate::statements::filing::{Column, Line, Statement};

/// A statement ends within this many pages after that of its title.
const MOST_FURTHER_PAGES: u32 = 3;
const LONGEST_LABEL_BYTES: usize = 100;

/// Whether no unread page could add to these statements.
pub(crate) fn are_complete(statements: &[Statement], document: &Document) -> bool {
    let is_unread = |number: u32| super::page(document, number).is_some_and(|page| page.unread.is_some());
    let is_whole = |statement: &Statement| {
        let mut pages =
            statement.lines.windows(2).filter_map(|pair| Some(pair.first()?.page..pair.last()?.page));
        // The unit may be stated only elsewhere in the report.
        let has_unit = |column: &Column| column.unit.is_some() || !is_scanned(&statement.lines);
        statement.columns.iter().all(|column| column.scope.is_some() && has_unit(column))
            && !pages.any(|between| between.len() <= 2 && between.into_iter().any(is_unread))
    };
    statements.iter().all(is_whole)
        && Kind::ALL.into_iter().all(|kind| statements.iter().any(|it| it.kind == kind))
}

/// The pages from each statement's title to the next title. The parent's are passed over where the group has its own.
pub(crate) fn titled_pages(document: &Document, chart: &Chart) -> Vec<u32> {
    let titles = titles::find(document, false, chart);
    let has = |title: &Title, mark| Facts::of(&title.text, chart).has(mark);
    let is_wanted = |title: &&Title| {
        let is_of_group = |other: &Title| other.subject == title.subject && has(other, Mark::Group);
        let is_parents =
            has(title, Mark::Parent) && !has(title, Mark::Group) && titles.iter().any(is_of_group);
        matches!(title.subject, Subject::Statement(_)) && !is_parents
    };
    let pages = titles.iter().filter(is_wanted).flat_map(|title| {
        let (first, next) = (title.at.0, titles.iter().find(|next| next.at > title.at));
        first..=next.map_or(u32::MAX, |next| next.at.0).min(first + MOST_FURTHER_PAGES)
    });
    pages.collect::<BTreeSet<u32>>().into_iter().collect()
}

/// The document with the misread words of its scanned pages mended. No amount is touched.
pub(crate) fn respelt<'a>(document: &'a Document, chart: &Chart) -> Cow<'a, Document> {
    if document.pages.iter().all(|page| page.ocr().is_none()) {
        return Cow::Borrowed(document);
    }
    let Document { mut pages, mut tables } = document.clone();
    let spans = pages.iter_mut().flat_map(|page| &mut page.lines).flat_map(|line| &mut line.spans);
    let cells = tables.iter_mut().flat_map(|table| &mut table.rows).flat_map(|row| &mut row.cells);
    let texts = spans.map(|it| (&mut it.text, &it.place)).chain(cells.map(|it| (&mut it.text, &it.place)));
    let mut mended = HashMap::new();
    for (text, _) in texts.filter(|(_, place)| place.ocr().is_some()) {
        // A long line is prose, and the costliest to mend.
        if text.len() <= LONGEST_LABEL_BYTES {
            *text = mended.entry(text.clone()).or_insert_with(|| respelt_text(text, chart)).clone();
        }
    }
    Cow::Owned(Document { pages, tables })
}

fn respelt_text(text: &str, chart: &Chart) -> String {
    if Facts::of(text, chart).company.is_some() {
        return text.into();
    }
    let bold = chart.spelling.mend(text, false);
    let is_known = Facts::of(&bold, chart).is_understood()
        || chart.is_account(&bold) && !text.contains(char::is_lowercase);
    if is_known { bold } else { chart.spelling.mend(text, true) }
}

pub(crate) fn is_scanned(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.place.ocr().is_some())
}

/// No sum shows that 万元 has lost a character, but the file's other statements do.
pub(super) fn have_one_unit(drafts: &[Draft]) -> bool {
    let columns = drafts.iter().flat_map(|draft| &draft.columns).filter(|column| !column.is_unit_assumed);
    let mut units = columns.filter_map(|column| column.unit.one()).peekable();
    units.peek().is_none() || only(units).is_some()
}

/// A misread year could make a comparative pass for the latest period, but then the periods do not follow each other.
pub(super) fn doubt_periods(columns: &mut [Column]) {
    let ends: BTreeSet<Date> = columns.iter().filter_map(|column| column.end?.date()).collect();
    if ends.iter().zip(ends.iter().skip(1)).any(|(earlier, later)| months_between(*earlier, *later) > 12) {
        columns.iter_mut().for_each(|column| column.end = None);
    }
}
