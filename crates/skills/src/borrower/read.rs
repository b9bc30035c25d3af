//! `borrower.read`: opens every file once, finds out whose file it is, and sets aside what is another's.

use std::collections::HashMap;

use countersign_core::{Check, CheckResult, Fault, FaultClass, Language, Severity, Value, Wording};
use countersign_documents::{DateOrder, Reader};
use countersign_tools::{Call, Outcome};

use super::bank::{self, Parties};
use super::dictionary::{BANK, BORROWER, Dictionary, OWNERS};
use super::facts::without_identifier;
use super::form::Context;
use super::identity::{Identity, company, set_aside};
use super::item::{Item, State};
use super::say::{Sentences, said};
use super::sort::{Form, Sorter};
use crate::skill::field;
use crate::statements::{Chart, Reading, join};

pub(super) fn read(
    call: &Call,
    reader: &Reader,
    chart: &Chart,
    dictionary: &Dictionary,
) -> Result<Outcome, Fault> {
    let (mut reading, say) = (Reading::new(call, chart), &dictionary.wording);
    let mut items = open_all(call, reader, &reading, dictionary)?;
    let given = call.argument(BORROWER);
    let identity = Identity::of(&given, &items, dictionary);
    if let Some(name) = identity.borrower.as_text() {
        set_aside(name, &mut items, dictionary);
    }
    let has_none = |items: &[Item]| items.iter().all(|item| item.sorted.statements.is_none());
    if has_none(&items) {
        items.iter_mut().for_each(|item| item.sorted.statements = item.sorted.illegible.take());
    }
    if has_none(&items) {
        return Err(no_statements(&items));
    }
    let texts = |list: Value| list.items().filter_map(|item| item.to_text()).collect::<Vec<_>>();
    let listed =
        items.iter().flat_map(|item| &item.sorted.forms).flat_map(|form| form.values(OWNERS)).cloned();
    let owners = listed.chain([call.argument(OWNERS)]).flat_map(texts);
    let parties = Parties {
        borrower: identity
            .borrower
            .to_text()
            .into_iter()
            .chain(items.iter().filter_map(company).map(Into::into))
            .collect(),
        owners: owners.map(|owner| without_identifier(&owner).into()).collect(),
        accounts: texts(call.argument("own_accounts")),
        legal: &dictionary.legal_forms,
    };
    let statements: Vec<_> =
        items.iter_mut().flat_map(|item| std::mem::take(&mut item.sorted.bank)).collect();
    let ask_order = statements.iter().any(bank::Statement::needs_order).then(|| say.ask_date_order.clone());
    let (bank, bank_checks) = bank::summarise(statements, &parties, &dictionary.bank, say, &call.slot);
    items.iter_mut().filter_map(|item| item.sorted.statements.take()).for_each(|found| reading.keep(found));

    let ask_borrower = identity.doubt.as_ref().filter(|_| given.as_text().is_none());
    let questions = ask_borrower
        .map(|doubt| said(&say.ask_borrower, [("doubt", doubt.clone())]))
        .into_iter()
        .chain(ask_order);
    let forms =
        items.iter().flat_map(|item| item.sorted.forms.iter().map(|form| form_value(&item.name, form)));
    let mut output = reading.finish()?;
    output.extend([
        (BORROWER.into(), identity.borrower.clone()),
        ("documents".into(), Value::list(items.iter().map(|item| item.to_value(dictionary)))),
        ("forms".into(), Value::list(forms)),
        (BANK.into(), bank),
        ("questions".into(), Value::list(questions.map(Value::from))),
        (
            "in_order".into(),
            (identity.doubt.is_none() && items.iter().all(|it| it.state != State::Unreadable)).into(),
        ),
    ]);
    let checks =
        [all_read(&items, say), hidden_text(&items, say), identity.check(ask_borrower.is_some(), say)];
    Ok(Outcome { output: output.into(), checks: checks.into_iter().flatten().chain(bank_checks).collect() })
}

fn open_all(
    call: &Call,
    reader: &Reader,
    reading: &Reading,
    dictionary: &Dictionary,
) -> Result<Vec<Item>, Fault> {
    let say = &dictionary.wording;
    let order = [
        ("day_first", DateOrder::DayFirst),
        ("month_first", DateOrder::MonthFirst),
        ("year_first", DateOrder::YearFirst),
    ];
    let order =
        order.into_iter().find(|(id, _)| call.argument("date_order").as_text() == Some(id)).map(|(_, it)| it);
    let (mut items, mut seen) = (Vec::new(), HashMap::new());
    for given in ["files", "further_files"]
        .into_iter()
        .flat_map(|name| call.argument(name).items().collect::<Vec<_>>())
    {
        let Some(file) = given.as_file() else {
            // Intake words the cause with the name before it.
            let cause = given.as_unknown().map_or("", |unknown| unknown.cause.get(Language::En));
            let (name, cause) = cause.split_once(": ").unwrap_or(("", cause));
            items.push(Item::noted(
                name,
                State::Unreadable,
                said(&say.unreadable, [("cause", cause.into())]),
            ));
            continue;
        };
        if let Some(first) = seen.get(&file.digest).cloned() {
            items.push(Item::noted(&file.name, State::Duplicate, said(&say.duplicate, [("file", first)])));
            continue;
        }
        seen.insert(file.digest, Wording::from(file.name.as_str()));
        let sorter = Sorter { context: Context { file, dictionary, slot: &call.slot }, reading, order };
        let opened = match call.files.read(file) {
            Ok(bytes) => sorter.open(reader, &bytes).map_err(|error| error.cause.to_string()),
            Err(fault) if fault.class == FaultClass::Data => Err(fault.message),
            Err(fault) => return Err(fault),
        };
        items.push(match opened {
            Ok(document) => Item::of(&file.name, &document, sorter.sort(&document), say),
            Err(cause) => {
                Item::noted(&file.name, State::Unreadable, said(&say.unreadable, [("cause", cause.into())]))
            }
        });
    }
    Ok(items)
}

fn form_value(file: &str, form: &Form) -> Value {
    let findings = form.findings.iter().map(|finding| {
        let fields = [
            ("fact", finding.fact.as_str().into()),
            ("value", finding.value.clone()),
            field("currency", finding.currency.clone()),
        ];
        Value::record(fields)
    });
    Value::record([
        ("kind", form.kind.as_str().into()),
        ("file", file.into()),
        ("findings", Value::list(findings)),
    ])
}

fn no_statements(items: &[Item]) -> Fault {
    let cause = |item: &Item| match item.sorted.notes.first().filter(|_| item.state == State::Unreadable) {
        Some(note) => format!("{}: {}", item.name, note.get(Language::En)),
        None if item.sorted.no_statements.is_empty() => {
            format!("{}: it holds no financial statements", item.name)
        }
        None => format!("{}: {}", item.name, item.sorted.no_statements),
    };
    let is_unreadable = |item: &Item| item.state == State::Unreadable;
    let code = if items.iter().any(is_unreadable) { "unreadable_file" } else { "no_statements" };
    Fault::new(FaultClass::Data, code, items.iter().map(cause).collect::<Vec<_>>().join("; "))
}

fn all_read(items: &[Item], say: &Sentences) -> Option<Check> {
    let unused = items.iter().filter(|item| matches!(item.state, State::Unreadable | State::Unrecognised));
    let named = |item: &Item| {
        join(&[item.name.as_str().into(), join(&item.sorted.notes, &" ".into())], &Wording::new(": ", "："))
    };
    let (result, reason) = match unused.map(named).collect::<Vec<_>>() {
        unused if unused.is_empty() => (CheckResult::Pass, say.all_read.clone()),
        unused => (CheckResult::NotChecked, join(&unused, &say.sentence_separator)),
    };
    (items.len() > 1).then(|| Check::new("file.read", say.read_title.clone(), result, reason))
}

fn hidden_text(items: &[Item], say: &Sentences) -> Option<Check> {
    let files: Vec<Wording> =
        items.iter().filter(|it| !it.hidden.is_empty()).map(|it| it.name.as_str().into()).collect();
    let reason = said(&say.hidden_found, [("files", join(&files, &say.list_separator))]);
    let check = Check::new("file.hidden_text", say.hidden_title.clone(), CheckResult::Fail, reason);
    (!files.is_empty()).then_some(Check { severity: Severity::Low, ..check })
}
