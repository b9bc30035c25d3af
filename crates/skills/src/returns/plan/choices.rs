//! Exactly one edition, answer and version must hold. Where the dates do not decide, a person does.

use countersign_core::numeral::narrow;
use countersign_core::{Date, Wording};
use indexmap::IndexMap;

use crate::returns::definitions::{Definitions, When};

pub(in crate::returns) const EDITION: &str = "edition";

#[derive(Debug)]
pub(in crate::returns) struct Setting {
    pub period: Date,
    pub edition: Option<String>,
    /// Everything that the dates did not decide, by id.
    pub choices: IndexMap<String, Choice>,
    /// What people have chosen, as they wrote it, and by id.
    pub written: String,
    given: IndexMap<String, String>,
}

#[derive(Debug)]
pub(in crate::returns) struct Choice {
    pub ask: Wording,
    pub source: Wording,
    pub options: IndexMap<String, Wording>,
    pub answer: Option<String>,
    /// False for an answer that the return only proposes.
    pub by_person: bool,
}

impl Setting {
    pub(super) fn new(definitions: &Definitions, period: Date, choices: &str) -> Result<Self, String> {
        let mut setting = Self {
            period,
            edition: None,
            choices: IndexMap::new(),
            written: choices.into(),
            given: parse(choices)?,
        };
        let editions = &definitions.editions;
        let in_force: Vec<_> = editions.iter().filter(|(_, when)| when.covers(period)).collect();
        setting.edition = match in_force.as_slice() {
            [(only, _)] => Some((*only).clone()),
            several => {
                let offered = if several.is_empty() { editions.iter().collect() } else { several.to_vec() };
                let options = offered.into_iter().map(|(name, when)| (name.clone(), dates(when))).collect();
                let count = several.len();
                let ask =
                    say!("{count} editions are in force on {period}.", "{period} 有 {count} 个有效版本。");
                setting.ask(EDITION, Choice::between(ask, options))?
            }
        };
        for (id, question) in &definitions.questions {
            if setting.holds(&question.when) == Ok(true) {
                let asked = Choice::between(question.ask.clone(), question.options.clone());
                let (source, answer) = (question.source.clone(), question.proposed.clone());
                setting.ask(id, Choice { source, answer, ..asked })?;
            }
        }
        Ok(setting)
    }

    /// Records the choice, and gives its answer if it has one.
    pub(super) fn ask(&mut self, id: &str, mut choice: Choice) -> Result<Option<String>, String> {
        if let Some(given) = self.given.get(id) {
            if !choice.options.contains_key(given) {
                let options: Vec<_> = choice.options.keys().map(String::as_str).collect();
                return Err(format!("`{id}` cannot be `{given}`: choose one of {}", options.join(", ")));
            }
            (choice.answer, choice.by_person) = (Some(given.clone()), true);
        }
        let answer = choice.answer.clone();
        self.choices.insert(id.into(), choice);
        Ok(answer)
    }

    /// A choice that changes nothing is a slip, and its author believes otherwise.
    pub(super) fn refuse_unused(&self) -> Result<(), String> {
        let Some(id) = self.given.keys().find(|id| !self.choices.contains_key(*id)) else { return Ok(()) };
        let open: Vec<_> = self.choices.keys().map(String::as_str).collect();
        let open = if open.is_empty() { "none".into() } else { open.join(", ") };
        Err(format!("there is nothing to choose for `{id}` on {}; the choices are: {open}", self.period))
    }

    /// The error names a question that has no answer yet.
    pub(super) fn holds<'w>(&self, when: &'w When) -> Result<bool, &'w str> {
        if !when.covers(self.period) || (when.edition.is_some() && when.edition != self.edition) {
            return Ok(false);
        }
        when.choice.iter().try_fold(true, |so_far, (id, option)| match self.choices.get(id) {
            None => Ok(false),
            Some(choice) => Ok(choice.answer.as_ref().ok_or(id.as_str())? == option && so_far),
        })
    }

    pub(in crate::returns) fn open(&self) -> impl Iterator<Item = (&String, &Choice)> {
        self.choices.iter().filter(|(_, choice)| choice.answer.is_none())
    }
}

impl Choice {
    pub(super) fn between(ask: Wording, options: IndexMap<String, Wording>) -> Self {
        Self { ask, source: Wording::default(), options, answer: None, by_person: false }
    }
}

/// `a=b, c=d`
fn parse(choices: &str) -> Result<IndexMap<String, String>, String> {
    let plain: String = choices.chars().map(narrow).collect();
    let mut given = IndexMap::new();
    for pair in plain.split([',', ';', '、']).map(str::trim).filter(|pair| !pair.is_empty()) {
        let (id, option) =
            pair.split_once('=').ok_or_else(|| format!("write the choice `{pair}` as ID=OPTION"))?;
        if given.insert(id.trim().to_owned(), option.trim().to_owned()).is_some() {
            return Err(format!("`{}` is chosen twice", id.trim()));
        }
    }
    Ok(given)
}

pub(super) fn dates(when: &When) -> Wording {
    match (when.from, when.until) {
        (Some(from), Some(until)) => say!("from {from} to {until}", "{from} 至 {until}"),
        (Some(from), None) => say!("from {from}", "{from} 起"),
        (None, Some(until)) => say!("until {until}", "至 {until} 止"),
        (None, None) => Wording::new("with no dates of its own", "未注明日期"),
    }
}
