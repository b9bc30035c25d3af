//! Whose file it is, and what in it is someone else's.

use countersign_core::{Check, CheckResult, Severity, Value, Wording};
use countersign_documents::cells::excerpt;

use super::dictionary::{BORROWER, Dictionary, STATEMENTS};
use super::item::{Item, State};
use super::say::{Sentences, said};
use super::sort::Form;
use crate::statements::join;

pub(super) fn company(item: &Item) -> Option<&str> {
    item.sorted.statements.as_ref()?.company()
}

pub(super) struct Identity {
    pub(super) borrower: Value,
    pub(super) doubt: Option<Wording>,
    /// More than one source names the borrower.
    is_compared: bool,
}

impl Identity {
    /// As given, or else as the application says, or else as the statements do.
    pub(super) fn of(given: &Value, items: &[Item], dictionary: &Dictionary) -> Self {
        let (legal, say) = (&dictionary.legal_forms, &dictionary.wording);
        let forms = items.iter().flat_map(|item| &item.sorted.forms);
        let leading = forms.filter(|form| dictionary.kinds.get(&form.kind).is_some_and(|kind| kind.leads));
        let applied: Vec<Value> = leading.filter_map(|form| form.values(BORROWER).next()).cloned().collect();
        let companies: Vec<Value> = items.iter().filter_map(company).map(Value::from).collect();
        let known =
            |names: &[Value]| names.iter().filter(|it| it.as_text().is_some()).cloned().collect::<Vec<_>>();
        let sources = [known(std::slice::from_ref(given)), known(&applied), companies.clone()];
        let is_compared = sources.iter().map(Vec::len).sum::<usize>() > 1;
        let names = sources.into_iter().find(|names| !names.is_empty()).unwrap_or_default();
        let differs = |one: &Value, other: &Value| {
            one.as_text().zip(other.as_text()).is_some_and(|(a, b)| legal.differ(a, b))
        };
        let list = |names: &[Value]| {
            let mut names: Vec<Wording> =
                names.iter().filter_map(Value::as_text).map(|it| excerpt(it).into()).collect();
            names.dedup();
            join(&names, &say.list_separator)
        };
        let (borrower, doubt) = match names.first() {
            Some(first) if names.iter().any(|other| differs(first, other)) => {
                (None, Some(said(&say.several_companies, [("names", list(&names))])))
            }
            Some(first) if !companies.is_empty() && companies.iter().all(|other| differs(first, other)) => {
                let doubt =
                    said(&say.other_company, [("borrower", list(&names)), ("names", list(&companies))]);
                (Some(first), Some(doubt))
            }
            first => (first, None),
        };
        Self { borrower: borrower.cloned().unwrap_or_else(|| Value::missing(BORROWER)), doubt, is_compared }
    }

    pub(super) fn check(&self, is_asked: bool, say: &Sentences) -> Option<Check> {
        let name = self.borrower.as_text().unwrap_or_default();
        let (result, reason) = match &self.doubt {
            Some(doubt) => (CheckResult::Fail, doubt.clone()),
            None => (CheckResult::Pass, said(&say.one_company, [("borrower", name.into())])),
        };
        let check = Check::new("file.identity", say.identity_title.clone(), result, reason);
        self.is_compared.then_some(Check { severity: Severity::High, mandatory: is_asked, ..check })
    }
}

/// A guarantor's statements and reports come in the same folder. If all the statements are another's, they stay.
pub(super) fn set_aside(borrower: &str, items: &mut [Item], dictionary: &Dictionary) {
    let is_other = |name: &str| dictionary.legal_forms.differ(borrower, name);
    let has_own = items.iter().filter_map(company).any(|name| !is_other(name));
    for item in items.iter_mut().filter(|item| item.state == State::Read) {
        let other = company(item).filter(|name| has_own && is_other(name)).map(String::from);
        let subject = |form: &Form| match form.kind.as_str() {
            STATEMENTS => other.clone(),
            _ => form.values(BORROWER).next()?.to_text().filter(|name| is_other(name)),
        };
        let Some(name) = item.sorted.forms.iter().find_map(subject) else { continue };
        item.sorted.forms.retain(|form| subject(form).is_none());
        item.sorted.statements.take_if(|_| other.is_some());
        item.sorted.notes.push(said(&dictionary.wording.other_party, [("name", excerpt(&name).into())]));
        if item.sorted.forms.is_empty() && item.sorted.bank.is_empty() {
            item.state = State::OtherParty;
        }
    }
}
