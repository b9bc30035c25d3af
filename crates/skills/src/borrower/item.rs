//! What became of each file that was given.

use countersign_core::located::Document;
use countersign_core::{Value, Wording};

use super::dictionary::{BANK, Dictionary};
use super::say::{Sentences, said};
use super::sort::Sorted;
use crate::statements::join;

/// Of each file.
const MOST_HIDDEN: usize = 50;
const MOST_HIDDEN_CHARACTERS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Read,
    Duplicate,
    Unrecognised,
    Unreadable,
    OtherParty,
}

impl State {
    pub(super) const ALL: [Self; 5] =
        [Self::Read, Self::Duplicate, Self::Unrecognised, Self::Unreadable, Self::OtherParty];

    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Duplicate => "duplicate",
            Self::Unrecognised => "unrecognised",
            Self::Unreadable => "unreadable",
            Self::OtherParty => "other_party",
        }
    }
}

/// One file, as it was given.
pub(super) struct Item {
    pub(super) name: String,
    pub(super) state: State,
    kinds: Vec<String>,
    pub(super) sorted: Sorted,
    pub(super) hidden: Vec<(u32, String)>,
}

impl Item {
    pub(super) fn noted(name: &str, state: State, note: Wording) -> Self {
        let sorted = Sorted { notes: vec![note], ..Sorted::default() };
        Self { name: name.into(), state, kinds: Vec::new(), sorted, hidden: Vec::new() }
    }

    pub(super) fn of(name: &str, document: &Document, mut sorted: Sorted, say: &Sentences) -> Self {
        let mut kinds: Vec<String> = sorted.forms.iter().map(|form| form.kind.clone()).collect();
        kinds.extend((!sorted.bank.is_empty()).then(|| BANK.into()));
        kinds.sort();
        kinds.dedup();
        let unread: Vec<String> =
            document.pages.iter().filter(|it| it.unread.is_some()).map(|it| it.number.to_string()).collect();
        if !unread.is_empty() && sorted.statements.is_none() {
            sorted
                .notes
                .push(said(&say.pages_unread, [("file", name.into()), ("pages", unread.join(", ").into())]));
        }
        sorted.notes.extend(kinds.is_empty().then(|| say.unrecognised.clone()));
        let hidden = document.pages.iter().flat_map(|page| {
            page.hidden
                .iter()
                .map(|span| (page.number, span.text.chars().take(MOST_HIDDEN_CHARACTERS).collect()))
        });
        let state = if kinds.is_empty() { State::Unrecognised } else { State::Read };
        Self { name: name.into(), state, kinds, sorted, hidden: hidden.take(MOST_HIDDEN).collect() }
    }

    pub(super) fn to_value(&self, dictionary: &Dictionary) -> Value {
        let hidden = |(page, text): &(u32, String)| {
            Value::record([("page", (*page).into()), ("text", text.as_str().into())])
        };
        let names = self.kinds.iter().filter_map(|id| Some(dictionary.kinds.get(id)?.name.clone().into()));
        Value::record([
            ("file", self.name.as_str().into()),
            ("state", self.state.id().into()),
            ("kinds", Value::list(self.kinds.iter().map(|id| id.as_str().into()))),
            ("names", Value::list(names)),
            ("note", join(&self.sorted.notes, &dictionary.wording.sentence_separator).into()),
            ("hidden", Value::list(self.hidden.iter().map(hidden))),
        ])
    }
}
