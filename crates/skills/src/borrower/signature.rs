//! What the two tools take and give.

use std::sync::Arc;

use countersign_core::{Parameter, Signature, Type};

use super::bank;
use super::dictionary::{BANK, BORROWER, Dictionary, OWNERS};
use super::item::State;
use crate::skill::signature;
use crate::statements::{Chart, period_type, reading_signature};

pub(super) const READ: &str = "borrower.read";
pub(super) const SETTLE: &str = "borrower.settle";
pub(super) const VERSION: &str = "1";

/// All that `statements.read` takes and gives, and more.
pub(super) fn read(dictionary: &Dictionary) -> Signature {
    let Signature { version, mut parameters, mut returns } = reading_signature();
    let texts = || Parameter::optional(Type::list(Type::Text));
    let more = [
        ("dictionary", Parameter::required(Type::Any)),
        ("further_files", Parameter::optional(Type::list(Type::File))),
        (BORROWER, Parameter::optional(Type::Text)),
        (OWNERS, texts()),
        ("own_accounts", texts()),
        ("date_order", Parameter::optional(Type::label(["day_first", "month_first", "year_first"]))),
    ];
    parameters.extend(more.map(|(name, parameter)| (name.to_owned(), parameter)));
    let document = Type::record([
        ("file", Type::Text),
        ("state", Type::label(State::ALL.map(State::id))),
        ("kinds", Type::list(Type::label(dictionary.kinds.keys()))),
        ("names", Type::list(Type::wording())),
        ("note", Type::wording()),
        ("hidden", Type::list(Type::record([("page", Type::Number), ("text", Type::Text)]))),
    ]);
    let more = [
        (BORROWER, Type::Text),
        ("documents", Type::list(document)),
        ("forms", Type::Any),
        (BANK, bank::of_type()),
        ("questions", Type::list(Type::wording())),
        ("in_order", Type::Boolean),
    ];
    if let Type::Record(fields) = &mut returns {
        Arc::make_mut(fields).extend(more.map(|(name, of_type)| (name.to_owned(), of_type)));
    }
    Signature { version: format!("{VERSION}.{version}"), parameters, returns }
}

pub(super) fn settle(dictionary: &Dictionary, chart: &Chart) -> Signature {
    let numbers = |names: &[&'static str]| names.iter().map(|name| (*name, Type::Number)).collect::<Vec<_>>();
    let record =
        |numbered, others: &[(&'static str, Type)]| Type::record([others, &numbers(numbered)].concat());
    let receipts = record(
        &["months", "credits", "own", "loans", "other", "operating", "revenue"],
        &[
            ("from", Type::Date),
            ("to", Type::Date),
            ("is_estimate", Type::Boolean),
            ("has_foreign", Type::Boolean),
        ],
    );
    let tax = record(&["months", "declared", "booked", "gap"], &[("file", Type::Text), ("end", Type::Date)]);
    let wanted = record(&["years", "bank_months", "interim_after_months", "compared_months"], &[]);
    signature(
        VERSION,
        [
            ("reading", Parameter::required(Type::record([("forms", Type::Any)]))),
            ("dictionary", Parameter::required(Type::Any)),
            ("chart", Parameter::required(Type::Any)),
            ("periods", Parameter::required(Type::list(period_type(chart)))),
            ("currency", Parameter::optional(Type::Text)),
            ("given", Parameter::optional(Type::Any)),
            ("wanted", Parameter::required(wanted)),
        ],
        Type::record([
            ("facts", Type::record(dictionary.facts.iter().map(|(id, fact)| (id, fact.of_type())))),
            ("names", Type::record(dictionary.facts.keys().map(|id| (id, Type::wording())))),
            ("has", Type::record(dictionary.kinds.keys().map(|id| (id, Type::Boolean)))),
            ("has_company_guarantor", Type::Boolean),
            ("missing", Type::list(Type::wording())),
            ("last_year", period_type(chart)),
            ("year_before", period_type(chart)),
            ("receipts", receipts),
            ("tax", Type::list(tax)),
            ("needs_person", Type::Boolean),
            ("question", Type::wording()),
            ("is_overridden", Type::Boolean),
            ("overridden", Type::wording()),
        ]),
    )
}
