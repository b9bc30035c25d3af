//! Goes down a file's rows, and tells entries from headings, labels, totals and wrapped lines.

mod heads;

use std::collections::HashMap;

use countersign_core::Date;
use countersign_core::numeral::narrow;
use countersign_documents::cells::{self, Unit};

use super::columns::{Fields, Layout, Piece, Role};
use super::printed::{Figure, Printed, PrintedRow};
use super::words::{BankWords, Label, Side};
use crate::borrower::paper::{Cell, Row};

/// A description wraps over no more lines.
const MOST_WRAPPED_LINES: usize = 8;

/// A page's own headings stand within so many rows.
const MOST_HEAD_ROWS: usize = 40;

struct Walk<'w, 'd> {
    words: &'w BankWords,
    /// The head of a page has dates and numbers too, under the columns of the page before.
    is_above_headings: bool,
    done: Vec<Printed<'d>>,
    current: Printed<'d>,
    layout: Option<Layout<'d>>,
    section: Option<Side>,
    /// Opening and closing balances since the last entry. What follows shows whose they are.
    edges: Vec<(Label, Figure<'d>)>,
    /// The first lines of an entry whose amount stands on its last.
    begun: Option<Fields<'d>>,
    has_amounts_last: bool,
    date: Option<Piece<'d>>,
    /// The page of the last entry, and how many more lines may still belong to it.
    wrapping: (u32, usize),
    period_page: Option<u32>,
    /// The first date on this page that is no entry's.
    page_date: Option<Date>,
    /// Where each row names its account, the statements that were set aside for another's rows.
    aside: HashMap<(Option<String>, Option<String>), usize>,
}

pub(super) fn statements<'d>(rows: &[Row<'d>], words: &BankWords) -> Vec<Printed<'d>> {
    let (done, current, layout, section, edges, begun) = Default::default();
    let (is_above_headings, has_amounts_last, date, wrapping, period_page, aside) = Default::default();
    #[rustfmt::skip]
    let mut walk = Walk {
        words, is_above_headings, done, current, layout, section, edges, begun, has_amounts_last, date, wrapping,
        period_page, page_date: None, aside,
    };
    for page in rows.chunk_by(|one, other| one.page == other.page) {
        let has_headings = |(index, row)| Layout::of(row, page.get(index + 1), words).is_some();
        walk.is_above_headings = page.iter().enumerate().take(MOST_HEAD_ROWS).any(has_headings);
        walk.page_date = None;
        let mut rest = page;
        while let [row, after @ ..] = rest {
            let height = walk.take(row, after.first());
            rest = rest.get(height..).unwrap_or_default();
        }
    }
    walk.settle_edges(false);
    walk.done.push(walk.current);
    walk.done
}

impl<'d> Walk<'_, 'd> {
    /// Gives the number of rows that it took.
    fn take(&mut self, row: &Row<'d>, next: Option<&Row<'d>>) -> usize {
        if let Some(layout) = Layout::of(row, next, self.words) {
            layout.units().for_each(|unit| self.note_unit(unit));
            self.current.head.headings = layout.headings();
            if layout.has(Role::Balance) && self.section != Some(Side::Neither)
                || layout.has(Role::Debit) && layout.has(Role::Credit)
            {
                self.section = None;
            }
            (self.wrapping.1, self.is_above_headings) = (0, false);
            return self.layout.insert(layout).height;
        }
        let layout = self.layout.take();
        let is_taken =
            layout.as_ref().filter(|_| self.section != Some(Side::Neither)).is_some_and(|layout| {
                (0..layout.sets)
                    .filter(|set| self.take_fields(layout.sort(row, *set, self.words), row, layout))
                    .count()
                    > 0
            });
        self.layout = layout;
        if !is_taken {
            self.wrapping.1 = 0;
            self.take_labels(row, next);
        }
        if !is_taken && self.is_summary(row, next) { 2 } else { 1 }
    }

    /// Labels under the entries, with their figures in the next row, which is then no entry.
    fn is_summary(&self, row: &Row, next: Option<&Row>) -> bool {
        row.cells.len() > 1
            && row.cells.iter().all(|cell| self.words.labels.get(cell.text).is_some())
            && next.is_some_and(|next| next.cells.iter().all(|cell| cells::is_number(cell.text)))
            && self.current.has_entries()
    }

    /// False if the row is no part of the table.
    fn take_fields(&mut self, fields: Fields<'d>, row: &Row<'d>, layout: &Layout) -> bool {
        let movement = fields.movement();
        if fields.date.is_none()
            || movement.is_none()
            || fields.description.len() == 1 && fields.counterparty.is_empty()
        {
            match self
                .label_of(row, &fields)
                .filter(|label| fields.date.is_none() || movement.is_none() || *label != Label::Total)
            {
                Some(Label::Total) if fields.debit.or(fields.credit).is_some() => {
                    self.current.rows.push(PrintedRow::Total(fields));
                    return true;
                }
                Some(label @ (Label::Opening | Label::Closing | Label::Carried))
                    if fields.balance.is_some_and(|it| self.words.labels.get(it.text).is_none()) =>
                {
                    self.date = fields.date.or(self.date);
                    fields.balance.into_iter().for_each(|balance| self.edge(label, balance.into()));
                    self.wrapping.1 = 0;
                    return true;
                }
                Some(Label::Total | Label::DebitTotal | Label::CreditTotal | Label::Ignored) => return false,
                Some(Label::Opening | Label::Closing | Label::Carried) => return false,
                _ => {}
            }
        }
        let is_figure = |piece: Piece| cells::is_number(piece.text);
        let is_stray = |cell: &Cell| cell.text.contains(char::is_alphabetic) && layout.is_under_date(cell);
        let has_stray_words = fields.date.is_none() && row.cells.iter().any(is_stray);
        match (fields.date, movement, fields.balance) {
            (Some(_), Some(_), _) => self.entry(fields, row.page),
            _ if self.is_above_headings => return false,
            // With a balance it is an entry whose date is spoilt. Without, it is a line of some summary.
            (None, Some(movement), balance)
                if is_figure(movement) && (!has_stray_words || balance.is_some_and(is_figure)) =>
            {
                self.entry(fields, row.page);
            }
            (_, None, Some(balance)) if is_figure(balance) && !has_stray_words => {
                self.date = fields.date.or(self.date);
                self.current.rows.push(PrintedRow::Balance(balance.into()));
            }
            (Some(_), None, None) if !fields.description.is_empty() => {
                (self.has_amounts_last, self.date, self.begun) = (true, fields.date, Some(fields));
                self.wrapping = (row.page, MOST_WRAPPED_LINES);
            }
            (None, None, None) if !has_stray_words => {
                return self.wrapped(fields, row.page);
            }
            _ => return false,
        }
        true
    }

    /// The label that the row's first words are, or open with.
    fn label_of(&self, row: &Row, fields: &Fields) -> Option<Label> {
        // A payee may be called Total Fuels, but is not paid in both columns, or with no date in a section.
        let may_be_total =
            self.section.is_some() || fields.debit.and(fields.credit).is_some() && fields.balance.is_none();
        let may_open = |label: &Label| {
            matches!(label, Label::Opening | Label::Closing | Label::Carried)
                || *label == Label::Total && may_be_total
        };
        let opening = |text: &str| {
            let gaps: Vec<_> = text.match_indices([' ', ':', '：']).take(4).collect();
            gaps.iter()
                .rev()
                .find_map(|(at, _)| self.words.labels.get(text.get(..*at)?).copied())
                .filter(may_open)
        };
        let mut worded = row.cells.iter().filter(|cell| cell.text.contains(char::is_alphabetic)).take(2);
        worded.find_map(|cell| self.words.labels.get(cell.text).copied().or_else(|| opening(cell.text)))
    }

    fn entry(&mut self, mut fields: Fields<'d>, page: u32) {
        self.is_above_headings = false;
        self.settle_edges(true);
        self.turn_to(&fields);
        if let Some(begun) = self.begun.take().filter(|_| fields.date.is_none()) {
            fields.description.splice(..0, begun.description);
            fields.counterparty.splice(..0, begun.counterparty);
        }
        self.date = fields.date.or(self.date);
        fields.date = fields.date.or(fields.undated).or(self.date);
        if fields.side.is_none() && fields.amount.is_some() && self.section.is_some() {
            (fields.side, self.current.head.is_sectioned) = (self.section, true);
        }
        self.current.rows.push(PrintedRow::Entry(fields));
        self.wrapping = (page, MOST_WRAPPED_LINES);
    }

    /// A line that only goes on with the text of an entry.
    fn wrapped(&mut self, fields: Fields<'d>, page: u32) -> bool {
        let is_section = fields.description.iter().any(|text| self.words.sections.get(text).is_some());
        let (on, left) = self.wrapping;
        if on != page || left == 0 || is_section && self.current.head.is_sectioned {
            return false;
        }
        self.wrapping.1 -= 1;
        let last = match self.current.rows.last_mut() {
            Some(PrintedRow::Entry(last)) if !self.has_amounts_last => last,
            _ => self.begun.get_or_insert_default(),
        };
        last.description.extend(fields.description);
        last.counterparty.extend(fields.counterparty);
        last.counter_account.extend(fields.counter_account);
        true
    }

    /// Goes to the statement of the account and currency that the row itself names.
    fn turn_to(&mut self, fields: &Fields) {
        let head = &self.current.head;
        let own = (head.account.clone(), head.currency.clone());
        let named = (
            fields.account.and_then(account_number).or_else(|| own.0.clone()),
            fields.currency.map(currency).or_else(|| own.1.clone()),
        );
        if named != own && self.current.has_entries() {
            let earlier =
                self.aside.remove(&named).and_then(|index| Some((index, self.done.get_mut(index)?)));
            let index = match earlier {
                Some((index, earlier)) => {
                    std::mem::swap(earlier, &mut self.current);
                    index
                }
                None => {
                    self.begin();
                    self.done.len() - 1
                }
            };
            self.aside.insert(own, index);
        }
        let head = &mut self.current.head;
        (head.account, head.currency) = named;
        if fields.holder.is_some() && fields.holder != head.holder.as_deref() {
            head.holder = fields.holder.map(Into::into);
        }
    }
}

/// The number that a text opens with, without its spaces and dashes. Masked digits become `*`.
pub(super) fn account_number(text: &str) -> Option<String> {
    let text: String =
        cells::bare(text).chars().map(narrow).map(|c| if "xX•·".contains(c) { '*' } else { c }).collect();
    let words = text.split([' ', '(', '/', ',', ';']).filter(|word| !word.is_empty());
    let is_numbered = |word: &&str| word.contains(|c: char| c.is_ascii_digit() || c == '*');
    let is_part = |word: &&str| {
        word.is_ascii() && (is_numbered(word) || word.len() == 4 && text.starts_with(char::is_alphabetic))
    };
    let parts: Vec<&str> = words.skip_while(|word| !is_numbered(word)).take_while(is_part).collect();
    let number: String = parts.concat().chars().filter(|c| c.is_ascii_alphanumeric() || *c == '*').collect();
    let is_sound = number.bytes().filter(u8::is_ascii_digit).count() >= 4 && !cells::is_damaged_id(&text);
    is_sound.then(|| number.to_uppercase())
}

fn currency(text: &str) -> String {
    Unit::of(text).currency.unwrap_or_else(|| text.to_uppercase())
}
