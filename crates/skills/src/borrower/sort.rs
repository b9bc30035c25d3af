//! What one file holds, going by its content. Each sheet of a workbook may be something else.

use countersign_core::located::Document;
use countersign_core::{Value, Wording};
use countersign_documents::{Cause, DateOrder, ReadError, Reader, Records, Scan};

use super::bank;
use super::dictionary::{BANK, Kind, STATEMENTS};
use super::form::{self, Context, Finding};
use super::paper::{Part, Row, labelled};
use super::say::said;
use super::schedule;
use crate::statements::{Found, Reading};

/// A title stands within so many rows, and is no longer than this.
const TITLE_ROWS: usize = 8;
const TITLE_CHARACTERS: usize = 100;
/// The headings of a bank statement with no title stand within so many lines.
const HEAD_LINES: usize = 80;
/// Beside financial statements, only a workbook of so few sheets is searched for schedules with no title.
const BRIEF_SHEETS: usize = 12;
/// A longer application may have financial statements bound into it.
const FORM_PAGES: usize = 3;
/// No form or schedule has more lines.
const MOST_FORM_LINES: usize = 20_000;

/// A kind of document, with its id.
type Named<'a> = (&'a str, &'a Kind);
/// From one page and line up to another.
type Lines = std::ops::Range<(u32, usize)>;

#[derive(Default)]
pub(super) struct Sorted {
    pub(super) statements: Option<Found>,
    /// What stands in for them if no file has any: pages that a model or a person may make out.
    pub(super) illegible: Option<Found>,
    pub(super) bank: Vec<bank::Statement>,
    pub(super) forms: Vec<Form>,
    pub(super) notes: Vec<Wording>,
    /// Why it has no financial statements.
    pub(super) no_statements: String,
}

pub(super) struct Form {
    pub(super) kind: String,
    pub(super) findings: Vec<Finding>,
}

impl Form {
    pub(super) fn values<'f>(&'f self, fact: &'f str) -> impl Iterator<Item = &'f Value> {
        self.findings.iter().filter(move |finding| finding.fact == fact).map(|finding| &finding.value)
    }
}

pub(super) struct Sorter<'a> {
    pub(super) context: Context<'a>,
    pub(super) reading: &'a Reading<'a>,
    pub(super) order: Option<DateOrder>,
}

impl<'a> Sorter<'a> {
    /// Of a scanned file, the first page shows whether all must be read, or only its financial statements.
    pub(super) fn open(&self, reader: &Reader, bytes: &[u8]) -> Result<Document, ReadError> {
        let file = self.context.file;
        match reader.read(&file.name, bytes) {
            Ok(plain) if plain.pages.iter().all(|page| page.unread.is_none()) || !reader.has_ocr() => {
                return Ok(plain);
            }
            Ok(plain) if self.reading.suffices(file, &plain) => return Ok(plain),
            Err(error) if !matches!(error.cause, Cause::Scanned | Cause::Garbled) => return Err(error),
            _ => {}
        }
        let first = reader.scanning(Scan::Pages { whole: vec![1], glance: false }).read(&file.name, bytes);
        if first.is_ok_and(|first| Part::all(&first).any(|part| self.kind_of(part).is_some())) {
            return reader.scanning(Scan::All).read(&file.name, bytes);
        }
        Ok(self.reading.open(reader, file, bytes)?.0)
    }

    pub(super) fn sort(&self, document: &Document) -> Sorted {
        let mut sorted = Sorted::default();
        let (mut rest, mut claimed, mut barren) = (Vec::new(), Vec::new(), Vec::new());
        for part in Part::all(document) {
            let kind = self.kind_of(part);
            match kind.map(|kind| self.read(part, kind, &mut sorted)) {
                Some(Ok(())) if kind.is_some_and(|(_, kind)| kind.leads) && part.pages.len() > FORM_PAGES => {
                }
                Some(Ok(())) => claimed.push(part),
                Some(Err(cause)) => barren.extend(kind.map(|kind| (part, kind, cause))),
                None => rest.push(part),
            }
        }
        if claimed.len() < Part::all(document).count() {
            self.find_statements(document, &claimed, &mut sorted);
        }
        let is_free = |part: &Part| {
            sorted.statements.as_ref().is_none_or(|found| !found.pages().any(|page| part.holds(page)))
        };
        let is_brief = sorted.statements.is_none() || document.pages.len() <= BRIEF_SHEETS;
        rest.retain(|part| is_brief && is_free(part) && part.pages.iter().any(|page| !page.lines.is_empty()));
        barren.retain(|(part, ..)| is_brief && is_free(part));
        for (part, (id, kind), cause) in barren {
            match id {
                BANK => sorted.bank.extend(self.bank(part)),
                _ => sorted
                    .forms
                    .push(Form { kind: id.into(), findings: form::headings(part, kind, self.context) }),
            }
            sorted.notes.extend(cause);
        }
        rest.retain(|part| !(is_short(*part) && self.untitled_schedule(&part.cut(|_, _| true), &mut sorted)));
        let sheets: Vec<&str> = rest.iter().filter_map(|part| part.sheet()).collect();
        if !sheets.is_empty() && sheets.len() < document.pages.len() {
            let say = &self.context.dictionary.wording;
            sorted.notes.push(said(&say.sheets_unrecognised, [("sheets", sheets.join(", ").into())]));
        }
        sorted
    }

    /// A schedule of loans must not be taken for a balance sheet, so what is claimed is left out.
    fn find_statements(&self, document: &Document, claimed: &[Part], sorted: &mut Sorted) {
        let whole = Part { document, pages: &document.pages };
        let rest =
            (!claimed.is_empty()).then(|| whole.cut(|page, _| !claimed.iter().any(|part| part.holds(page))));
        match self.reading.find(self.context.file, rest.as_ref().unwrap_or(document)) {
            Ok(found) => {
                let kind = self.context.dictionary.kinds.get(STATEMENTS);
                let findings = kind.map(|kind| form::headings(whole, kind, self.context)).unwrap_or_default();
                sorted.forms.push(Form { kind: STATEMENTS.into(), findings });
                sorted.statements = Some(found);
            }
            Err(cause) => {
                sorted.no_statements = cause;
                sorted.illegible = Found::illegible(self.context.file, document);
            }
        }
    }

    fn kind_of(&self, part: Part) -> Option<Named<'a>> {
        let dictionary = self.context.dictionary;
        let rows = part.rows(HEAD_LINES);
        let titled = rows.iter().take(TITLE_ROWS).find_map(|row| self.titled(row));
        let by_name = || self.named(part.sheet()?);
        let by_headings =
            || dictionary.kinds.get(BANK).filter(|_| bank::has_headings(&rows, &dictionary.bank));
        // A loan's repayment schedule has a date, an amount and a balance too, so titles come first.
        titled.or_else(by_name).or_else(|| Some((BANK, by_headings()?)))
    }

    fn titled(&self, row: &Row) -> Option<Named<'a>> {
        row.cells.iter().filter(|_| row.cells.len() <= 2).find_map(|cell| self.named(cell.text))
    }

    /// The kind with the longest title in the text.
    fn named(&self, text: &str) -> Option<Named<'a>> {
        // Chinese titles are often spaced out.
        let text = if text.is_ascii() { text.into() } else { text.replace([' ', '\u{3000}'], "") };
        let kinds = self.context.dictionary.kinds.iter().filter(|_| text.chars().count() <= TITLE_CHARACTERS);
        let lengths = kinds
            .filter_map(|(id, kind)| Some((kind.titles.all_in(&text).map(|it| it.len()).max()?, id, kind)));
        lengths.max_by_key(|(length, ..)| *length).map(|(_, id, kind)| (id.as_str(), kind))
    }

    fn bank(&self, part: Part) -> Vec<bank::Statement> {
        let Context { file, dictionary, .. } = self.context;
        bank::read(file, part, self.order, &dictionary.bank, &dictionary.wording)
    }

    /// An error, with a note for the reader, if it gave nothing: its title may then be a coincidence.
    fn read(&self, part: Part, (id, kind): Named<'a>, sorted: &mut Sorted) -> Result<(), Option<Wording>> {
        if id == BANK {
            let statements = self.bank(part);
            return statements
                .iter()
                .any(bank::Statement::has_headings)
                .then(|| sorted.bank.extend(statements))
                .ok_or(None);
        }
        if !is_short(part) {
            return Err(Some(self.context.dictionary.wording.too_long.clone()));
        }
        let rows = part.rows(usize::MAX);
        let sections = self.sections(&rows, (id, kind));
        // A schedule's headings and unit are not the form's.
        let is_tabled = |row: &Row| sections.iter().any(|(_, lines)| lines.contains(&(row.page, row.line)));
        let fields: Vec<Row> = rows.iter().filter(|row| !is_tabled(row)).cloned().collect();
        let (mut findings, mut cause) = (form::read(&fields, kind, self.context), None);
        for ((inner_id, inner), lines) in sections {
            let document = part.cut(|page, line| lines.contains(&(page, line)));
            match schedule::read(&document, inner, self.context) {
                Ok(more) if inner_id == id => findings.extend(more),
                Ok(findings) => sorted.forms.push(Form { kind: inner_id.into(), findings }),
                Err(error) => cause = Some(error),
            }
        }
        let say = &self.context.dictionary.wording;
        let gives_nothing = kind.fields.is_empty() && kind.columns.is_empty();
        if findings.is_empty() {
            return Err(cause.or_else(|| (!gives_nothing).then(|| say.nothing_read.clone())));
        }
        sorted.notes.extend(cause);
        sorted.forms.push(Form { kind: id.into(), findings });
        Ok(())
    }

    /// Each schedule in a part, from its title to the next. In a form, it ends where its table does.
    fn sections(&self, rows: &[Row], own: Named<'a>) -> Vec<(Named<'a>, Lines)> {
        /// A form has no more schedules in it.
        const MOST_SECTIONS: usize = 20;
        let is_schedule = |(_, kind): &Named| !kind.columns.is_empty();
        let (labels, is_form) = (own.1.labels(), own.1.leads);
        let (mut starts, mut table_rows) = (vec![((0, 0), Some(own).filter(is_schedule))], 0);
        for row in rows.iter().filter(|_| is_form || is_schedule(&own)) {
            let open = starts.last().and_then(|(_, kind)| *kind).map(|(id, _)| id);
            let title = self.titled(row).filter(|kind| row.cells.len() == 1 && is_schedule(kind));
            let is_field =
                || labelled(row, None, &labels).iter().any(|it| !it.is_loose && !it.offers.is_empty());
            let has_ended = || match (table_rows, row.cells.len()) {
                (0, 1 | 2) => is_field(),
                (0, _) => false,
                (_, cells) => cells == 1 && table_rows > 1 || is_field(),
            };
            if title.is_some_and(|(id, _)| Some(id) != open) || is_form && open.is_some() && has_ended() {
                starts.push(((row.page, row.line), title));
                table_rows = 0;
            } else {
                table_rows += usize::from(row.cells.len() > 1);
            }
        }
        let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([(u32::MAX, 0)]);
        let sections =
            starts.iter().zip(ends).filter_map(|((start, kind), end)| Some(((*kind)?, *start..end)));
        sections.take(MOST_SECTIONS).collect()
    }

    fn untitled_schedule(&self, document: &Document, sorted: &mut Sorted) -> bool {
        let mut kinds = self.context.dictionary.kinds.iter().filter(|(_, kind)| !kind.columns.is_empty());
        let Some((id, kind)) = kinds.find(|(_, kind)| Records::fit(document, &kind.columns()).is_some())
        else {
            return false;
        };
        let findings = schedule::read(document, kind, self.context).map_err(|cause| sorted.notes.push(cause));
        sorted.forms.push(Form { kind: id.clone(), findings: findings.unwrap_or_default() });
        true
    }
}

fn is_short(part: Part) -> bool {
    part.pages.iter().map(|page| page.lines.len()).sum::<usize>() <= MOST_FORM_LINES
}
