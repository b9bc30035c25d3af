//! A contract as rules see it: statements in which each quantity and each party is one word.

use std::collections::BTreeMap;
use std::ops::Range;

use countersign_core::{Decimal, UnknownKind, Value, Wording};
use countersign_documents::ClauseKind;
use regex::{Match, Regex};

use super::book::Book;
use super::quantity::{self, Measure, Quantity, Unit};
use crate::contracts::contract::{Contract, Passage};
use crate::contracts::pattern::Words;

/// In bytes. A longer cell is not the label of the next.
const LONGEST_LABEL: usize = 48;

pub(super) struct Text<'a> {
    pub(super) contract: &'a Contract,
    pub(super) book: &'a Book,
    pub(super) reading: Value,
    /// What `contract.compare` found.
    pub(super) changes: Value,
    pub(super) statements: Vec<Statement>,
    /// The currency that most amounts are in.
    currency: Option<&'static str>,
}

/// A sentence, or in Chinese the part of one between semicolons.
pub(super) struct Statement {
    pub(super) passage: Passage,
    pub(super) clause: usize,
    /// The outermost numbered clause around it.
    pub(super) article: usize,
    pub(super) words: Words,
    pub(super) slots: Vec<Slot>,
    /// The bytes of `words` that are the label in the cell before it.
    label: usize,
}

pub(super) struct Slot {
    /// Bytes of the statement's words.
    pub(super) seen: Range<usize>,
    /// Bytes of its passage.
    pub(super) printed: Range<usize>,
    /// None for a party.
    pub(super) quantity: Option<Quantity>,
}

impl Slot {
    pub(super) fn name(&self) -> &'static str {
        match self.quantity.as_ref().map(|quantity| quantity.measure) {
            Some(Measure::Amount(..)) => "amount",
            Some(Measure::Share(_)) => "percent",
            Some(Measure::Period(..)) => "period",
            Some(Measure::Times(_)) => "times",
            Some(Measure::Date(_) | Measure::NoSuchDate) => "date",
            None => "party",
        }
    }
}

impl Statement {
    fn new(
        contract: &Contract,
        passage: Passage,
        clause: usize,
        parties: Option<&Regex>,
        book: &Book,
    ) -> Self {
        let text = contract.text(&passage);
        let is_party = |name: &Match<'_>| {
            let from_its_last =
                text.get(text.floor_char_boundary(name.end().saturating_sub(1))..).unwrap_or_default();
            !book.not_parties.iter().any(|word| from_its_last.starts_with(word))
        };
        let mentions = parties.into_iter().flat_map(|names| names.find_iter(text));
        let mentions = mentions.filter(is_party).map(|it| (it.range(), None));
        let quantities = quantity::read(text).into_iter().map(|it| (it.range.clone(), Some(it)));
        let mut marks: Vec<_> = quantities.chain(mentions).collect();
        marks.sort_by_key(|(range, _)| range.start);
        marks.dedup_by(|(later, _), (kept, _)| later.start < kept.end);

        let mut seen = label(contract, &passage).map(|label| format!("{label} ")).unwrap_or_default();
        let (label, mut slots, mut from) = (seen.len(), Vec::new(), 0);
        for (printed, quantity) in marks {
            seen += text.get(from..printed.start).unwrap_or_default();
            from = printed.end;
            let mut slot = Slot { seen: seen.len() + 1..0, printed, quantity };
            seen.extend([" x", slot.name(), " "]);
            slot.seen.end = seen.len() - 1;
            slots.push(slot);
        }
        seen += text.get(from..).unwrap_or_default();
        Self { passage, clause, article: article(contract, clause), words: Words::new(&seen), slots, label }
    }

    /// Where some of its words are printed.
    pub(super) fn printed(&self, seen: &Range<usize>) -> Passage {
        let place = |at: usize| match self.slots.iter().rfind(|slot| slot.seen.start <= at) {
            Some(slot) if at < slot.seen.end => slot.printed.start,
            Some(slot) => slot.printed.end + (at - slot.seen.end).saturating_sub(1),
            None => at.saturating_sub(self.label),
        };
        self.passage.part(place(seen.start)..place(seen.end))
    }
}

impl<'a> Text<'a> {
    pub(super) fn new(contract: &'a Contract, book: &'a Book, reading: Value, changes: Value) -> Self {
        let parties = party_names(book, &reading);
        let mut statements = Vec::new();
        for sentence in &contract.sentences {
            let mut from = 0;
            for part in contract.text(&sentence.passage).split_inclusive('；') {
                let passage =
                    sentence.passage.part(from + part.len() - part.trim_start().len()..from + part.len());
                statements.push(Statement::new(contract, passage, sentence.clause, parties.as_ref(), book));
                from += part.len();
            }
        }
        let mut currencies = BTreeMap::new();
        for quantity in statements.iter().flat_map(|it| &it.slots).filter_map(|slot| slot.quantity.as_ref()) {
            if let Measure::Amount(_, currency) = quantity.measure {
                *currencies.entry(currency.filter(|code| *code != "CNY")).or_insert(0usize) += 1;
            }
        }
        let currency = currencies.into_iter().max_by_key(|(_, count)| *count).and_then(|(code, _)| code);
        Self { contract, book, reading, changes, statements, currency }
    }

    /// What a slot holds, as expressions see it.
    pub(super) fn value(&self, statement: &Statement, slot: &Slot) -> Value {
        let passage = statement.passage.part(slot.printed.clone());
        let text = self.contract.text(&passage);
        let value = match slot.quantity.as_ref().map(|quantity| quantity.measure) {
            Some(Measure::Amount(_, Some(code))) if code != self.currency.unwrap_or("CNY") => {
                unsettled(&self.book.say.other_currency)
            }
            Some(Measure::Amount(number, _) | Measure::Times(number)) => number.normalize().into(),
            Some(Measure::Share(share)) => {
                let yearly = self.times_a_year(statement, slot).map(|times| (share * times).normalize());
                let yearly = yearly.map_or_else(|| Value::missing("yearly"), Value::from);
                Value::record([
                    ("share", share.normalize().into()),
                    ("yearly", yearly),
                    ("text", text.into()),
                ])
            }
            Some(Measure::Period(count, unit)) => period(count, unit, text),
            Some(Measure::Date(date)) => date.into(),
            Some(Measure::NoSuchDate) => unsettled(&self.book.say.unreadable),
            None => self.party(text),
        };
        self.contract.read_from(&passage, value)
    }

    /// The words just after a percentage decide, or else the nearest since the percentage before it.
    fn times_a_year(&self, statement: &Statement, slot: &Slot) -> Option<Decimal> {
        let text = self.contract.text(&statement.passage);
        let earlier =
            statement.slots.iter().rfind(|it| it.seen.end < slot.seen.start && it.name() == "percent");
        let since = text.get(earlier.map_or(0, |it| it.printed.end)..slot.printed.start)?;
        let label =
            label(self.contract, &statement.passage).filter(|_| earlier.is_none()).unwrap_or_default();
        let after = text.get(slot.printed.end..)?.split([',', '，', ';']).next()?;
        let (before, after) = (Words::new(&format!("{label} {since}")), Words::new(after));
        let rates = || self.book.rates.iter();
        let nearest = || rates().filter_map(|rate| Some((rate.before.find_all(&before).pop()?.start, rate)));
        let rate = rates().find(|rate| rate.after.is_match(&after));
        Some(rate.or_else(|| Some(nearest().max_by_key(|(start, _)| *start)?.1))?.times_a_year)
    }

    fn party(&self, name: &str) -> Value {
        let is_name = |it: &Value| it.as_text().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let implied = self.book.party_words.iter().filter(|(word, _)| word.eq_ignore_ascii_case(name));
        let mut roles: Vec<String> = implied.map(|(_, role)| role.clone()).collect();
        let parties: Vec<Value> = self.reading.field("parties").items().collect();
        let party = (parties.iter().find(|party| names(party).any(|it| is_name(&it))))
            .or_else(|| parties.iter().find(|party| texts(party, "roles").any(|role| roles.contains(&role))));
        roles.extend(party.into_iter().flat_map(|party| texts(party, "roles")));
        roles.retain(|role| self.book.sides.contains_key(role));
        let (side, role) = (self.reading.field("side"), self.reading.field("role").to_text());
        let ours = match (party.filter(|_| side.as_record().is_some()), role) {
            (Some(party), _) => (party.bare() == side.bare()).into(),
            (None, Some(role)) if !roles.is_empty() => roles.contains(&role).into(),
            _ => unsettled(&self.book.say.no_side),
        };
        let own = [("ours".to_owned(), ours), ("name".to_owned(), name.into())];
        Value::record(self.sides(&roles, &self.book.say.no_role).chain(own))
    }

    /// For each side, whether a party with these roles is on it.
    pub(super) fn sides(&self, roles: &[String], unknown: &Wording) -> impl Iterator<Item = (String, Value)> {
        self.book.sides.iter().map(move |(side, members)| {
            let is_on = members.iter().any(|member| roles.contains(member));
            (side.clone(), if roles.is_empty() { unsettled(unknown) } else { is_on.into() })
        })
    }
}

pub(super) fn unsettled(cause: &Wording) -> Value {
    Value::unknown(UnknownKind::Unsettled, cause.clone())
}

/// A month counts 30 days and a year 365. A working day counts one, the least that it can be.
fn period(count: Decimal, unit: Unit, text: &str) -> Value {
    let of = |times: u32, per: u32| (count * Decimal::from(times) / Decimal::from(per)).normalize().into();
    let (hours, days, months) = match unit {
        Unit::Hour => (of(1, 1), of(1, 24), of(1, 720)),
        Unit::Day | Unit::WorkingDay => (of(24, 1), of(1, 1), of(1, 30)),
        Unit::Week => (of(168, 1), of(7, 1), of(7, 30)),
        Unit::Month => (of(720, 1), of(30, 1), of(1, 1)),
        Unit::Year => (of(8760, 1), of(365, 1), of(12, 1)),
    };
    Value::record([("hours", hours), ("days", days), ("months", months), ("text", text.into())])
}

fn names(party: &Value) -> impl Iterator<Item = Value> {
    party.field("called").items().chain([party.field("name")]).collect::<Vec<_>>().into_iter()
}

fn texts(party: &Value, list: &str) -> impl Iterator<Item = String> {
    party.field(list).items().filter_map(|item| item.to_text()).collect::<Vec<_>>().into_iter()
}

/// Finds each name as printed or in capitals, the longest first.
fn party_names(book: &Book, reading: &Value) -> Option<Regex> {
    let parties = reading.field("parties");
    // A full name stays as it is if there is a short one, so that patterns can tell a bank from a person.
    let short = |party: Value| {
        let called: Vec<_> = texts(&party, "called").collect();
        if called.is_empty() { party.field("name").to_text().into_iter().collect() } else { called }
    };
    let own = parties.items().flat_map(short);
    let mut names: Vec<String> = own.chain(book.party_words.iter().map(|(word, _)| word.clone())).collect();
    names.retain(|name| name.chars().filter(|c| c.is_alphabetic()).count() > 1);
    names.sort_by_key(|name| usize::MAX - name.len());
    let form = |name: &String| {
        let edge =
            |c: Option<char>| if c.is_some_and(|c| c.is_ascii_alphanumeric()) { r"(?-u:\b)" } else { "" };
        let (first, last) = (edge(name.chars().next()), edge(name.chars().next_back()));
        format!("{first}(?:{}|{}){last}", regex::escape(name), regex::escape(&name.to_uppercase()))
    };
    Regex::new(&names.iter().map(form).collect::<Vec<_>>().join("|")).ok().filter(|_| !names.is_empty())
}

/// The short cell to the left, if the passage opens a cell: `合同总价 | 100万元`.
fn label<'c>(contract: &'c Contract, passage: &Passage) -> Option<&'c str> {
    let [before, own] =
        contract.prose.paragraphs.get(passage.paragraph.checked_sub(1)?..=passage.paragraph)?
    else {
        return None;
    };
    let (left, cell) = (before.cell?, own.cell?);
    let is_beside = (left.table, left.row) == (cell.table, cell.row) && left.column < cell.column;
    (is_beside && passage.range.start == 0 && before.text.len() <= LONGEST_LABEL).then_some(&before.text)
}

fn article(contract: &Contract, clause: usize) -> usize {
    let clauses = &contract.outline.clauses;
    let outer = |inner: &usize| clauses.get(*inner).filter(|it| it.kind == ClauseKind::Item)?.parent;
    std::iter::successors(Some(clause), outer).last().unwrap_or(clause)
}
