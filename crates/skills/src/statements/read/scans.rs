//! Statements on pages that are pictures: which pages are worth reading, and what their headings can be trusted for.

use std::collections::BTreeSet;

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

/// Whether no unread page could add to these statements.
pub(crate) fn are_complete(statements: &[Statement], document: &Document) -> bool {
    let is_unread = |number: u32| super::page(document, number).is_some_and(|page| page.unread.is_some());
    let is_whole = |statement: &Statement| {
        let mut pages = statement.lines.windows(2).filter_map(|pair| Some(pair.first()?.page..pair.last()?.page));
        statement.columns.iter().all(|column| column.scope.is_some())
            && !pages.any(|between| between.len() <= 2 && between.into_iter().any(is_unread))
    };
    statements.iter().all(is_whole) && Kind::ALL.into_iter().all(|kind| statements.iter().any(|it| it.kind == kind))
}

/// The pages from each statement's title to the next title. The parent's are passed over where the group has its own.
pub(crate) fn titled_pages(document: &Document, chart: &Chart) -> Vec<u32> {
    let titles = titles::find(document, false, chart);
    let has = |title: &Title, mark| Facts::of(&title.text, chart).has(mark);
    let is_wanted = |title: &&Title| {
        let is_of_group = |other: &Title| other.subject == title.subject && has(other, Mark::Group);
        let is_parents = has(title, Mark::Parent) && !has(title, Mark::Group) && titles.iter().any(is_of_group);
        matches!(title.subject, Subject::Statement(_)) && !is_parents
    };
    let pages = titles.iter().filter(is_wanted).flat_map(|title| {
        let (first, next) = (title.at.0, titles.iter().find(|next| next.at > title.at));
        first..=next.map_or(u32::MAX, |next| next.at.0).min(first + MOST_FURTHER_PAGES)
    });
    pages.collect::<BTreeSet<u32>>().into_iter().collect()
}

pub(super) fn is_scanned(lines: &[Line]) -> bool {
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
