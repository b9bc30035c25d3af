//! How much of the files was read.

use countersign_core::located::Unread;
use countersign_core::{Check, CheckResult, Severity, Type, Value, Wording};

use super::lexicon::Messages;
use crate::contracts::contract::{Contract, File};
use crate::scans::{Scans, scanned_page};
use crate::statements::{fill, join};

pub(super) fn of_type() -> Type {
    let page = Type::record([("page", Type::Number), ("cause", Type::label(Unread::ALL.map(Unread::id)))]);
    let file = Type::record([
        ("file", Type::Text),
        ("paragraphs", Type::Number),
        ("clauses", Type::Number),
        ("unread", Type::list(page)),
    ]);
    Type::record([("complete", Type::Boolean), ("files", Type::list(file))])
}

pub(super) fn value(contract: &Contract) -> Value {
    let page = |(page, cause): &(u32, Unread)| {
        Value::record([("page", (*page).into()), ("cause", cause.id().into())])
    };
    let file = |held: &File| {
        let clauses = contract
            .outline
            .clauses
            .iter()
            .filter(|clause| held.paragraphs.contains(&clause.paragraphs.start));
        Value::record([
            ("file", held.file.name.as_str().into()),
            ("paragraphs", held.paragraphs.len().into()),
            ("clauses", clauses.count().into()),
            ("unread", Value::list(unread(contract, held).iter().map(page))),
        ])
    };
    let files = Value::list(contract.files.iter().map(file));
    Value::record([("complete", contract.prose.unread.is_empty().into()), ("files", files)])
}

pub(super) fn checks(contract: &Contract, say: &Messages) -> Vec<Check> {
    let mut scans = Scans::default();
    for held in &contract.files {
        let paragraphs = contract.prose.paragraphs.get(held.paragraphs.clone()).unwrap_or_default();
        scans.add(&held.file.name, paragraphs.iter().filter_map(|paragraph| scanned_page(&paragraph.place)));
    }
    [vec![check(contract, say)], scans.checks()].concat()
}

/// A clause may stand on a page that was not read, so nobody signs until that is waived.
fn check(contract: &Contract, say: &Messages) -> Check {
    let gap = |held: &File| {
        let pages: Vec<String> = unread(contract, held).iter().map(|(page, _)| page.to_string()).collect();
        let values: [Wording; 2] = [held.file.name.as_str().into(), pages.join(", ").into()];
        let [file, listed] = &values;
        (!pages.is_empty()).then(|| fill(&say.pages_unread, &[("file", file), ("pages", listed)]))
    };
    let gaps: Vec<Wording> = contract.files.iter().filter_map(gap).collect();
    let (result, reason) = if gaps.is_empty() {
        (CheckResult::Pass, say.all_read.clone())
    } else {
        (CheckResult::NotChecked, join(&gaps, &say.list_separator))
    };
    let check = Check::new("pages_read", say.coverage_title.clone(), result, reason);
    Check { mandatory: true, severity: Severity::High, ..check }
}

fn unread<'a>(contract: &'a Contract, held: &File) -> &'a [(u32, Unread)] {
    contract.prose.unread.get(held.unread.clone()).unwrap_or_default()
}
