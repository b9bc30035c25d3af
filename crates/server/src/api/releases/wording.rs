//! Changes in a pack's own words, since those who sign for them read reports and not rule files.

use std::collections::HashMap;

use countersign::rehearsal::{Change, Subject};
use countersign::review::{Words, in_words};
use countersign::{Error, Language, Pack, StepKind, Wording};
use serde::Serialize;
use utoipa::ToSchema;

/// Each is absent where the pack has no word for it.
#[derive(Debug, Serialize, ToSchema)]
pub(super) struct ChangeTitles {
    path: Option<String>,
    from: Option<String>,
    to: Option<String>,
    step: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(super) struct WordedChange {
    #[serde(flatten)]
    change: Change,
    titles: ChangeTitles,
    crosses_red_line: bool,
}

pub(super) struct Phrasebook<'p> {
    words: &'p Words<'p>,
    steps: HashMap<&'p str, &'p str>,
    rules: HashMap<String, Wording>,
    language: Language,
}

/// A part of a record or list is mostly the workings of some result, so it is listed after the results.
pub(super) fn is_part(change: &Change) -> bool {
    change.subject == Subject::Output && change.path.contains(['.', '['])
}

pub(super) fn with_phrasebook<T>(
    pack: &Pack,
    language: Option<Language>,
    say: impl FnOnce(&Phrasebook<'_>) -> T,
) -> Result<T, Error> {
    let language = language.unwrap_or_default();
    let rules = pack.steps.iter().flat_map(|step| match &step.kind {
        StepKind::Rules(rules) => rules.list(),
        _ => Vec::new(),
    });
    let rules = rules.filter_map(|rule| Some((rule.id, rule.title?))).collect();
    let steps = pack.steps.iter().map(|step| (&*step.name, step.title.get(language))).collect();
    in_words(pack, language, |words| say(&Phrasebook { words, steps, rules, language }))
}

impl Phrasebook<'_> {
    pub(super) fn worded(&self, change: &Change, crosses_red_line: bool) -> WordedChange {
        let step = |name: &str| self.steps.get(name).map(|title| (*title).to_owned());
        let label = |text: &Option<String>| {
            text.as_ref()
                .filter(|_| change.subject == Subject::Output)
                .and_then(|it| self.words.title_of_label(it))
        };
        let path = match change.subject {
            Subject::Output => Some(self.words.title(&change.path.replace('[', ".").replace(']', ""))),
            Subject::Check => self.rules.get(&change.path).map(|title| title.get(self.language).into()),
            Subject::Gate | Subject::Write => step(&change.path),
            Subject::Status => None,
        };
        let (from, to) = (label(&change.from), label(&change.to));
        let titles = ChangeTitles { path, from, to, step: change.step.as_deref().and_then(step) };
        WordedChange { change: change.clone(), titles, crosses_red_line }
    }
}
