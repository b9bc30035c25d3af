//! The values of the pack's terms in one contract.

use std::collections::{HashMap, HashSet};

use countersign_core::{Date, Fault, Record, Slot, Value, Wording};
use countersign_documents::Reader;
use countersign_rules::Expr;
use countersign_tools::Call;

use super::book::{Book, Playbook, Term};
use super::reference::{self, Entry, Table};
use super::search::Hit;
use super::text::{Text, unsettled};
use crate::contracts::contract::Contract;
use crate::statements::fill;

pub(super) struct Review<'a> {
    pub(super) text: Text<'a>,
    pub(super) slot: &'a Slot,
    pub(super) today: Date,
    pub(super) common: Terms,
    /// Those for this type of contract. Each sees the common terms and its own.
    pub(super) playbooks: Vec<(&'a Playbook, Terms)>,
}

#[derive(Clone, Default)]
pub(super) struct Terms {
    pub(super) values: Record,
    /// Where each was found.
    pub(super) hits: HashMap<String, Hit>,
    /// Those that rest on a figure that differs from the words beside it.
    disputed: HashSet<String>,
}

impl<'a> Review<'a> {
    pub(super) fn new(
        call: &'a Call,
        book: &'a Book,
        contract: &'a Contract,
        reader: &Reader,
    ) -> Result<Self, Fault> {
        let text = Text::new(contract, book, call.argument("reading"));
        let mut common = Terms { values: given(call, &text), ..Terms::default() };
        common.read(&book.terms, &text, &call.slot);

        let signed = common.values.get("signed").and_then(Value::as_date).unwrap_or(call.today);
        let unknown = |cause| unsettled(&fill(cause, &[("date", &Wording::from(signed.to_string()))]));
        let (rates, wages) = (Table::PrimeRates.read(call, reader)?, Table::MinimumWages.read(call, reader)?);
        let region = call.argument("region").to_text().or_else(|| only_region(&wages, contract));
        let wages = wages
            .iter()
            .filter(|entry| region.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&entry.region)));
        for (name, figure, absent) in [
            ("prime_rate", reference::in_force(rates.iter(), signed), &book.say.no_prime_rate),
            ("minimum_wage", reference::in_force(wages, signed), &book.say.no_minimum_wage),
        ] {
            common.values.insert(name.into(), figure.unwrap_or_else(|| unknown(absent)));
        }

        let of_type = text.reading.field("type").to_text().unwrap_or_default();
        let relevant = book.playbooks.iter().filter(|it| it.types.is_empty() || it.types.contains(&of_type));
        let with_terms = |playbook: &'a Playbook| {
            let mut terms = common.clone();
            terms.read(&playbook.terms, &text, &call.slot);
            (playbook, terms)
        };
        let playbooks = relevant.map(with_terms).collect();
        Ok(Self { text, slot: &call.slot, today: call.today, common, playbooks })
    }

    /// Every term that has a value, other than a plain yes or no.
    pub(super) fn known_terms(&self) -> Value {
        let own = self
            .playbooks
            .iter()
            .flat_map(|(playbook, terms)| playbook.terms.iter().map(move |it| (it, terms)));
        let all = self.text.book.terms.iter().map(|it| (it, &self.common)).chain(own);
        let values = all.filter_map(|((name, _), terms)| Some((name, terms.values.get(name)?.clone())));
        Value::record(
            values.filter(|(_, value)| value.as_unknown().is_none() && value.as_boolean().is_none()),
        )
    }
}

impl Terms {
    fn read(&mut self, terms: &[(String, Term)], text: &Text, slot: &Slot) {
        for (name, term) in terms {
            let (value, is_disputed) = match term {
                Term::Formula(formula) => {
                    (formula.trace(&self.values, slot, name, "1"), self.is_disputed(formula))
                }
                Term::Found { query, read } => {
                    let value = |hit: &Hit| match read {
                        Some(read) => read.trace(&self.with(hit), slot, name, "1"),
                        None => true.into(),
                    };
                    match text
                        .search(query)
                        .map(|hit| (value(&hit), hit))
                        .find(|(value, _)| !value.is_missing())
                    {
                        Some((value, hit)) => {
                            let is_disputed = hit.is_disputed && read.is_some();
                            self.hits.insert(name.clone(), hit);
                            (value, is_disputed)
                        }
                        None => (if read.is_some() { Value::missing(name) } else { false.into() }, false),
                    }
                }
            };
            self.disputed.extend(is_disputed.then(|| name.clone()));
            self.values.insert(name.clone(), value);
        }
    }

    /// The scope of an expression about a hit.
    pub(super) fn with(&self, hit: &Hit) -> Record {
        self.values.iter().chain(&hit.values).map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    pub(super) fn is_disputed(&self, expression: &Expr) -> bool {
        expression.paths().filter_map(<[_]>::first).any(|name| self.disputed.contains(name))
    }
}

/// What terms start from: the reading, and what the user said.
fn given(call: &Call, text: &Text) -> Record {
    let (reading, say) = (&text.reading, &text.book.say);
    let stated = Some(call.argument("governing_law")).filter(|law| law.as_unknown().is_none());
    let role: Vec<String> = reading.field("role").to_text().into_iter().collect();
    let unknown = if reading.field("role").is_missing() { &say.no_role } else { &say.no_side };
    let values = [
        ("type", reading.field("type")),
        ("language", text.contract.language.code().into()),
        ("governing_law", stated.unwrap_or_else(|| reading.field("governing_law"))),
        ("signing_date", call.argument("signing_date")),
        ("today", call.today.into()),
        ("we", Value::record(text.sides(&role, unknown))),
    ];
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// The one region of the table that the contract names.
fn only_region(wages: &[Entry], contract: &Contract) -> Option<String> {
    let regions: HashSet<&String> = wages.iter().map(|entry| &entry.region).collect();
    let is_named =
        |region: &&String| contract.prose.paragraphs.iter().any(|it| it.text.contains(region.as_str()));
    let mut named = regions.into_iter().filter(is_named);
    named.next().filter(|_| named.next().is_none()).cloned()
}
