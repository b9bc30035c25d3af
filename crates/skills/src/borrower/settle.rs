//! `borrower.settle`: the facts of the file, what it lacks, and what to ask.

use countersign_core::{Check, CheckResult, Severity, UnknownKind, Value, Wording};
use countersign_tools::{Call, Outcome};

use super::dictionary::{BANK, BORROWER, Dictionary, GUARANTORS};
use super::facts::{self, Settled};
use super::item::State;
use super::revenue::{self, Period, months_from};
use super::say::{Sentences, said};
use crate::statements::join;

pub(super) fn settle(call: &Call, dictionary: &Dictionary) -> Outcome {
    let [reading, given, periods, currency] =
        ["reading", "given", "periods", "currency"].map(|name| call.argument(name));
    let (say, currency, periods) = (&dictionary.wording, currency.as_text(), Period::all(&periods));
    let (forms, bank) = (reading.field("forms"), reading.field(BANK));
    let settled = dictionary.facts.iter().filter(|(id, _)| *id != BORROWER).map(|(id, fact)| {
        let stated = forms.items().flat_map(|form| facts::stated(&form, id, currency, dictionary)).collect();
        (id.as_str(), facts::settle(id, fact, given.field(id), stated, say))
    });
    let settled: Vec<(&str, Settled)> = settled.collect();
    let open: Vec<Wording> = settled.iter().filter_map(|(_, it)| it.question.clone()).collect();
    let overridden: Vec<Wording> = settled.iter().filter_map(|(_, it)| it.overridden.clone()).collect();
    let earlier = reading.field("questions").items().filter_map(|it| it.parse().ok()).collect();
    let questions = [earlier, open.clone()].concat();

    let missing = missing(call, &periods, dictionary);
    let [last_year, year_before] = years(&periods, say);
    let named = dictionary.facts.iter().map(|(id, fact)| (id, fact.name.clone().into()));
    let guarantors = settled.iter().filter(|(id, _)| *id == GUARANTORS).flat_map(|(_, it)| it.value.items());
    let has_company =
        guarantors.filter_map(|name| name.to_text()).any(|name| dictionary.legal_forms.is_company(&name));
    let values = settled.into_iter().map(|(id, it)| (id, it.value));
    let output = Value::record([
        ("facts", Value::record([(BORROWER, reading.field(BORROWER))].into_iter().chain(values))),
        ("names", Value::record(named)),
        ("has", Value::record(dictionary.kinds.keys().map(|id| (id, has(&reading, id).into())))),
        ("has_company_guarantor", has_company.into()),
        ("missing", Value::list(missing.iter().cloned().map(Value::from))),
        ("last_year", last_year),
        ("year_before", year_before),
        ("receipts", revenue::receipts(&bank, &periods, currency, wanted(call, "compared_months"), say)),
        ("tax", revenue::tax(&forms, &periods, currency, dictionary)),
        ("needs_person", (!questions.is_empty()).into()),
        ("question", join(&questions, &say.sentence_separator).into()),
        ("is_overridden", (!overridden.is_empty()).into()),
        ("overridden", join(&overridden, &say.sentence_separator).into()),
    ]);
    let has_facts =
        forms.items().any(|form| form.field("findings").items().next().is_some()) || !open.is_empty();
    let agreement = Some(agreement(&open, &overridden, say))
        .filter(|check| has_facts || check.result != CheckResult::Pass);
    Outcome { output, checks: agreement.into_iter().chain([completeness(&missing, say)]).collect() }
}

/// Whether a document of the kind is in the file, and is the borrower's.
fn has(reading: &Value, kind: &str) -> bool {
    let own = reading
        .field("documents")
        .items()
        .filter(|it| it.field("state").as_text() == Some(State::Read.id()))
        .collect::<Vec<_>>();
    own.iter().any(|document| document.field("kinds").items().any(|id| id.as_text() == Some(kind)))
}

/// The last full year, and the period that ends where it starts.
fn years(periods: &[Period], say: &Sentences) -> [Value; 2] {
    let last = periods.iter().rfind(|period| period.is_year());
    let before = last
        .and_then(|last| periods.iter().find(|it| months_from(it.last, last.last) == 12 && it.is_like(last)));
    [last, before].map(|period| {
        period.map_or_else(
            || Value::unknown(UnknownKind::Missing, say.no_full_year.clone()),
            |it| it.value.clone(),
        )
    })
}

fn wanted(call: &Call, name: &str) -> usize {
    call.argument("wanted").field(name).as_number().and_then(|count| count.try_into().ok()).unwrap_or(0)
}

fn missing(call: &Call, periods: &[Period], dictionary: &Dictionary) -> Vec<Wording> {
    let (say, reading, currency) =
        (&dictionary.wording, &call.argument("reading"), call.argument("currency"));
    let wanted = |name| wanted(call, name);
    let fewer = |sentence, found: usize, name| {
        (found < wanted(name)).then(|| {
            said(sentence, [("found", found.to_string().into()), ("wanted", wanted(name).to_string().into())])
        })
    };
    let age = |period: &Period| usize::try_from(months_from(period.last, call.today)).unwrap_or(0);
    let is_interim_due =
        periods.last().is_some_and(|last| last.is_year() && age(last) > wanted("interim_after_months"));
    let bank_months =
        revenue::distinct(&revenue::bank_months(&reading.field(BANK), currency.as_text())).len();
    let shortfalls = [
        fewer(&say.few_years, periods.iter().filter(|period| period.is_year()).count(), "years"),
        is_interim_due.then(|| say.no_interim.clone()),
        fewer(&say.few_bank_months, bank_months, "bank_months").filter(|_| has(reading, BANK)),
    ];
    let absent = dictionary.kinds.iter().filter(|(id, kind)| kind.expected && !has(reading, id));
    shortfalls.into_iter().flatten().chain(absent.map(|(_, kind)| kind.name.clone())).collect()
}

fn agreement(open: &[Wording], overridden: &[Wording], say: &Sentences) -> Check {
    let all = join(&[open, overridden].concat(), &say.sentence_separator);
    let (result, reason) = match (open, overridden) {
        ([], []) => (CheckResult::Pass, say.facts_agree.clone()),
        ([], _) => (CheckResult::Fail, all),
        _ => (CheckResult::NotChecked, all),
    };
    Check { mandatory: !open.is_empty(), ..Check::new("file.facts", say.facts_title.clone(), result, reason) }
}

fn completeness(missing: &[Wording], say: &Sentences) -> Check {
    let (result, reason) = match missing {
        [] => (CheckResult::Pass, say.complete.clone()),
        _ => (CheckResult::NotChecked, said(&say.lacking, [("list", join(missing, &say.list_separator))])),
    };
    Check {
        severity: Severity::Low,
        ..Check::new("file.complete", say.complete_title.clone(), result, reason)
    }
}
