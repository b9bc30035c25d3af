//! What stands above and between the tables: whose account it is, for when, and its balances at either end.

use std::borrow::Cow;
use std::mem::take;

use countersign_core::Date;
use countersign_documents::DateOrder;
use countersign_documents::cells::{self, Unit};

use super::{Walk, account_number};
use crate::borrower::bank::printed::{Figure, Head, Printed, PrintedRow};
use crate::borrower::bank::words::{Label, Side};
use crate::borrower::paper::{Labelled, Row, Span, date_in, labelled};

impl<'d> Walk<'_, 'd> {
    pub(super) fn take_labels(&mut self, row: &Row<'d>, next: Option<&Row<'d>>) {
        if let [only] = row.cells.as_slice() {
            self.section = self.words.sections.get(only.text).copied().or(self.section);
        }
        let found = labelled(row, next, &self.words.labels);
        let has_period = found.iter().any(|it| it.meaning == Label::Period);
        for cell in &row.cells {
            if is_period(cell.text) && self.is_first_period(row.page) && !has_period {
                self.set(Some(cell.text.into()), |head| &mut head.period);
            }
            if self.page_date.is_none() {
                self.page_date = date_in(cell.text, None).filter(|_| !cells::is_number(cell.text));
            }
            let unit = Unit::of(cell.text);
            if unit.is_alone() {
                self.note_unit(unit);
            }
        }
        found.into_iter().for_each(|label| self.take_label(label));
    }

    /// Interest and fees have periods of their own, in the small print. A statement's is the first on its page.
    fn is_first_period(&mut self, page: u32) -> bool {
        let may_be_own = self.current.head.period.is_some() || !self.current.has_entries();
        may_be_own && self.wrapping.0 != page && self.period_page.replace(page) != Some(page)
    }

    fn take_label(&mut self, Labelled { meaning, offers, is_loose, .. }: Labelled<'_, 'd, Label>) {
        let mut texts = offers.iter().map(|offer| offer.text.clone());
        let is_dated = |text: &Cow<str>| ORDERS.into_iter().any(|order| date_in(text, Some(order)).is_some());
        let meaning = if meaning == Label::Latest && self.current.has_entries() && !self.is_above_headings {
            Label::Closing
        } else {
            meaning
        };
        match meaning {
            Label::Account => {
                let account = texts.find_map(|text| account_number(&text));
                if account.is_some()
                    && self.current.head.account.is_some()
                    && account != self.current.head.account
                {
                    self.section = None;
                }
                self.set(account, |head| &mut head.account);
            }
            Label::Holder if !is_loose => {
                // In a row of labels, what stands beside it is the next one.
                let name = texts.next().filter(|text| self.words.columns.get(text).is_none());
                self.set(name.map(Cow::into_owned), |head| &mut head.holder)
            }
            Label::Currency => {
                let named = texts.find_map(|text| Unit::of(&text).currency);
                self.set(named, |head| &mut head.currency);
            }
            Label::Period => {
                let whole = offers.iter().map(|offer| offer.text.as_ref()).collect::<Vec<_>>();
                let joined = [whole.join(" "), whole.join(" to ")].map(Cow::from);
                self.set(texts.chain(joined).find(|text| is_period(text)), |head| &mut head.period);
            }
            Label::From => self.set(texts.find(is_dated), |head| &mut head.from),
            Label::To => self.set(texts.find(is_dated), |head| &mut head.to),
            Label::Issued => self.set(texts.find(is_dated), |head| &mut head.issued),
            Label::Count => {
                self.current.count = texts.find_map(|text| text.trim_end_matches(['笔', '条']).parse().ok());
            }
            Label::DebitTotal | Label::CreditTotal => {
                let side = if meaning == Label::DebitTotal { Side::Debit } else { Side::Credit };
                // Of two numbers, either may be a count.
                let mut numbers = offers.into_iter().filter(|offer| cells::is_number(&offer.text));
                if let (Some(sum), None) = (numbers.next(), numbers.next()) {
                    self.current.rows.push(PrintedRow::Sum(side, sum.into()));
                }
            }
            Label::Opening | Label::Closing | Label::Carried => {
                let day = self.page_date.filter(|date| texts.any(|text| names_day(&text, *date)));
                if let Some(offer) = offers.into_iter().rfind(|offer| cells::is_number(&offer.text)) {
                    self.edge(meaning, Figure { day, ..offer.into() });
                }
            }
            Label::Holder | Label::Latest | Label::Total | Label::Ignored => {}
        }
    }

    pub(super) fn note_unit(&mut self, unit: Unit) {
        if let [power] = *unit.powers.as_slice() {
            self.current.head.power = power;
        }
        self.set(unit.currency, |head| &mut head.currency);
    }

    /// Another account, currency or period begins another statement.
    fn set<T: PartialEq>(
        &mut self,
        value: Option<T>,
        field: impl for<'h> Fn(&'h mut Head<'d>) -> &'h mut Option<T>,
    ) {
        let Some(value) = value else { return };
        if field(&mut self.current.head).as_ref().is_some_and(|held| *held != value) {
            self.settle_edges(false);
            if self.current.has_entries() {
                self.begin();
            }
        }
        *field(&mut self.current.head) = Some(value);
    }

    pub(super) fn edge(&mut self, label: Label, figure: Figure<'d>) {
        match label {
            Label::Carried => self.current.rows.push(PrintedRow::Balance(figure)),
            _ => self.edges.push((label, figure)),
        }
    }

    pub(super) fn settle_edges(&mut self, is_entry_next: bool) {
        for (label, figure) in take(&mut self.edges) {
            let (is_opening, has_entries) = (label == Label::Opening, self.current.has_entries());
            let held = if is_opening { &self.current.opening } else { &self.current.closing };
            let digits = |figure: &Figure| figure.text.chars().filter(|c| c.is_numeric()).collect::<String>();
            let is_anothers = has_entries && (held.is_some() || is_entry_next);
            match (is_opening, is_anothers) {
                // The title of every page may repeat it.
                _ if held.as_ref().is_some_and(|held| digits(held) == digits(&figure)) => {}
                (true, true) => {
                    self.begin();
                    self.current.opening = Some(figure);
                }
                (true, false) => self.current.opening = Some(figure),
                (false, true) => self.current.rows.push(PrintedRow::Balance(figure)),
                (false, false) => self.current.closing = Some(figure),
            }
        }
    }

    pub(super) fn begin(&mut self) {
        let next = Printed { head: self.current.head.clone(), ..Printed::default() };
        self.done.push(std::mem::replace(&mut self.current, next));
    }
}

/// As in `as of March 31`.
const MOST_WORDS_TO_DAY: usize = 4;
const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];

/// A date with no label may be that of a reprint. It gives the year only if `Ending balance on 3/31` bears it out.
fn names_day(text: &str, date: Date) -> bool {
    let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS_TO_DAY).collect();
    let mut days = (1..=2).flat_map(|count| words.windows(count)).map(|day| day.join(" "));
    days.any(|day| ORDERS.into_iter().any(|order| Span::day_before(&day, date, order) == Some(date)))
}

fn is_period(text: &str) -> bool {
    text.contains(char::is_numeric)
        && ORDERS.into_iter().any(|order| Span::stated(text, Some(order)).is_some())
}
