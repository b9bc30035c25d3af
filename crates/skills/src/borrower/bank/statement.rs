//! A statement with its dates and amounts read, and its entries oldest first.

use std::collections::HashSet;
use std::sync::Arc;

use countersign_core::numeral::Notation;
use countersign_core::{Date, Decimal, FileRef, Source, Wording};
use countersign_documents::{DateOrder, cells};

use super::calendar::{self, Calendar};
use super::columns::{Fields, Piece};
use super::entry::{Entry, Fault};
use super::order::{Signs, oldest_first};
use super::printed::{Figure, Printed, PrintedRow};
use super::totals::Totals;
use super::words::Side;
use crate::borrower::paper::Span;
use crate::borrower::say::{Sentences, amount, said};

/// Of one file.
const MOST_ACCOUNTS: usize = 100;
const MOST_STATEMENTS: usize = 5_000;
/// No account moves more, and sums of millions of such amounts stay exact.
const LARGEST_AMOUNT: i64 = 1_000_000_000_000_000_000;

#[derive(Debug)]
pub(crate) struct Statement {
    pub(super) file: Arc<FileRef>,
    pub(super) account: Option<String>,
    pub(super) holder: Option<String>,
    pub(super) currency: Option<String>,
    pub(super) headings: String,
    pub(super) period: Option<Span>,
    pub(super) entries: Vec<Entry>,
    pub(super) faults: Vec<Fault>,
    /// It says how many entries it has, so a month with none was idle.
    pub(super) is_counted: bool,
    /// Nothing shows whether its dates have the day or the month first.
    pub(super) needs_order: bool,
}

/// The file that is being read.
pub(super) struct File<'a> {
    pub(super) file: Arc<FileRef>,
    pub(super) say: &'a Sentences,
}

impl Statement {
    pub(super) fn movements(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.change.is_some())
    }

    pub(crate) fn has_headings(&self) -> bool {
        !self.headings.is_empty()
    }

    pub(crate) fn needs_order(&self) -> bool {
        self.needs_order
    }

    /// Its stated period, stretched to take in every entry.
    pub(super) fn reach(&self) -> Option<Span> {
        let dates = self
            .movements()
            .map(|entry| entry.date)
            .chain(self.period.into_iter().flat_map(|it| [it.from, it.to]));
        let dates: Vec<Date> = dates.collect();
        Some(Span { from: *dates.iter().min()?, to: *dates.iter().max()? })
    }
}

pub(super) fn all(printed: Vec<Printed>, order: Option<DateOrder>, source: &File) -> Vec<Statement> {
    let accounts: HashSet<_> = printed.iter().map(|it| (&it.head.account, &it.head.currency)).collect();
    if accounts.len() > MOST_ACCOUNTS || printed.len() > MOST_STATEMENTS {
        let mut unread = all(vec![Printed::default()], order, source);
        let reason = said(&source.say.too_many, [("file", source.file.name.as_str().into())]);
        unread.iter_mut().for_each(|statement| statement.faults = vec![Fault::doubt(reason.clone())]);
        return unread;
    }
    let figures =
        printed.iter().flat_map(Printed::entries).flat_map(|it| [it.movement(), it.balance]).flatten();
    let notation = cells::notation(figures.map(|piece| piece.text).take(2_000));
    let mut calendars = calendar::of(&printed, order).map(Vec::into_iter);
    let in_file = printed.iter().flat_map(Printed::entries).count();
    let read = |printed: &Printed| {
        let mut reader = Reader { source, notation, power: printed.head.power, faults: Vec::new() };
        let calendar = calendars.as_mut().and_then(Iterator::next);
        let entries = calendar.as_ref().map(|it| reader.entries(printed, it, in_file)).unwrap_or_default();
        reader.count(printed, in_file);
        let (file, say) = (("file", source.file.name.as_str().into()), source.say);
        match (&calendar, printed.has_entries()) {
            (_, false) => reader.faults.push(Fault::doubt(said(&say.no_rows, [file]))),
            (None, _) => reader.faults.push(Fault::doubt(said(&say.date_order, [file]))),
            _ => {}
        }
        let head = printed.head.clone();
        Statement {
            file: source.file.clone(),
            account: head.account,
            holder: head.holder,
            currency: head
                .currency
                .or_else(|| cells::currency_in(printed.entries().next()?.movement()?.text)),
            headings: head.headings,
            is_counted: printed.count.is_some(),
            needs_order: calendar.is_none(),
            period: calendar.and_then(|it| it.period),
            entries,
            faults: reader.faults,
        }
    };
    // The foot of the last page may name another period or account.
    let is_real = |it: &&Printed| it.has_entries() || it.opening.is_some() || in_file == 0;
    let kept: Vec<bool> = printed.iter().map(|it| is_real(&it)).collect();
    printed
        .iter()
        .map(read)
        .zip(kept)
        .filter_map(|(statement, is_kept)| is_kept.then_some(statement))
        .collect()
}

struct Reader<'a> {
    source: &'a File<'a>,
    notation: Option<Notation>,
    power: i8,
    faults: Vec<Fault>,
}

impl Reader<'_> {
    fn entries(&mut self, printed: &Printed, calendar: &Calendar, in_file: usize) -> Vec<Entry> {
        let Some(first) = calendar.dates.iter().flatten().next() else {
            let dates = printed.entries().find_map(|entry| entry.date.or(entry.movement()));
            dates.into_iter().for_each(|piece| self.fault(&self.source.say.no_dates, piece, None));
            return Vec::new();
        };
        let signs = Signs::of(printed);
        let (mut entries, mut dates, mut last) = (Vec::new(), calendar.dates.iter(), *first);
        let mut totals = Totals::default();
        // A sum under several accounts may be of them all, and amounts with no side cannot be added up by side.
        let has_own_sums = printed.entries().count() == in_file && !signs.are_unshown;
        for row in &printed.rows {
            match row {
                PrintedRow::Entry(fields) => {
                    let date = dates.next().copied().flatten();
                    if let (None, Some(piece)) = (date, fields.date.or(fields.movement())) {
                        self.fault(&self.source.say.unreadable_date, piece, None);
                    }
                    last = date.unwrap_or(last);
                    entries.extend(self.entry(fields, last, signs, &mut totals));
                }
                PrintedRow::Balance(figure) => entries.extend(self.balance(figure, last)),
                PrintedRow::Total(fields) => {
                    totals.state([fields.debit, fields.credit].map(|it| Some((it?, self.number(it?)?))))
                }
                PrintedRow::Sum(side, figure) if has_own_sums => {
                    let piece = Piece { text: &figure.text, ..figure.piece };
                    let sum = self.number(piece).map(|sum| (piece, sum));
                    totals.state(if *side == Side::Debit { [sum, None] } else { [None, sum] });
                }
                PrintedRow::Sum(..) => {}
            }
        }
        for (piece, gap) in totals.unmet() {
            self.fault(&self.source.say.total_differs, piece, Some(gap));
        }
        let [opening, closing] =
            [&printed.opening, &printed.closing].map(|it| self.balance(it.as_ref()?, last));
        oldest_first(entries, [opening, closing], printed.head.is_sectioned, signs)
    }

    fn entry(&mut self, fields: &Fields, date: Date, signs: Signs, totals: &mut Totals) -> Option<Entry> {
        let [debit, credit, amount, balance] =
            [fields.debit, fields.credit, fields.amount, fields.balance].map(|it| self.number(it?));
        let [debit, credit, amount] = [debit, credit, amount].map(Option::unwrap_or_default);
        let is_out = fields.side.map_or(amount.is_sign_negative(), |side| side == Side::Debit);
        totals.add(if is_out { [debit + amount, credit] } else { [debit, credit + amount] });
        let out = if signs.are_debits_negative { debit } else { -debit };
        let amount =
            if fields.side == Some(Side::Debit) && !signs.are_debits_negative { -amount } else { amount };
        let (piece, gap) = (fields.movement()?, |parts: &[&str]| {
            parts.join(if parts.concat().is_ascii() { " " } else { "" })
        });
        Some(Entry {
            change: Some(credit + out + amount),
            description: fields.description.join(" "),
            counterparty: gap(&fields.counterparty),
            counter_account: fields.counter_account.concat(),
            ..self.blank(date, piece, balance.zip(fields.balance))
        })
    }

    fn balance(&mut self, figure: &Figure, date: Date) -> Option<Entry> {
        let balance = self.number(Piece { text: &figure.text, ..figure.piece })?;
        Some(self.blank(date, figure.piece, Some((balance, figure.piece))))
    }

    fn blank(&self, date: Date, piece: Piece, balance: Option<(Decimal, Piece)>) -> Entry {
        let balance_at = balance.map(|(_, piece)| (piece.place.clone(), piece.text.into()));
        let balance = balance.map(|(balance, _)| balance);
        let (change, description, counterparty, counter_account) = Default::default();
        let (file, place, quote) = (self.source.file.clone(), piece.place.clone(), piece.text.into());
        Entry {
            date,
            change,
            balance,
            balance_at,
            description,
            counterparty,
            counter_account,
            file,
            place,
            quote,
        }
    }

    fn number(&mut self, piece: Piece) -> Option<Decimal> {
        let read = cells::balance(piece.text, self.notation).and_then(|amount| amount.in_units(self.power));
        let number = read.ok().filter(|number| number.abs() < LARGEST_AMOUNT.into() && number.scale() <= 8);
        if number.is_none() {
            self.fault(&self.source.say.unreadable_amount, piece, None);
        }
        number
    }

    fn count(&mut self, printed: &Printed, in_file: usize) {
        let read = printed.entries().count();
        if let Some(stated) = printed.count.filter(|stated| ![read, in_file].contains(stated)) {
            let values = [
                ("file", self.source.file.name.clone()),
                ("stated", stated.to_string()),
                ("read", read.to_string()),
            ];
            self.faults.push(Fault::broken(said(
                &self.source.say.count_differs,
                values.map(|(name, it)| (name, it.into())),
            )));
        }
    }

    fn fault(&mut self, sentence: &Wording, piece: Piece, gap: Option<Decimal>) {
        let File { file, say } = self.source;
        let values = [
            ("place", say.place(file, piece.place)),
            ("text", cells::excerpt(piece.text).into()),
            ("gap", amount(gap.unwrap_or_default().abs())),
        ];
        let source = Some(Source::new(file, piece.place, piece.text));
        self.faults.push(Fault { gap, source, ..Fault::broken(said(sentence, values)) });
    }
}
