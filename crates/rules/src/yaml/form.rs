//! What may be written at each place of a file.
//!
//! Readers take their keys from these tables, and the editors' JSON Schema is made from them, so a key cannot be
//! known to one and not the other.

use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// Plain data, or an expression.
    Any,
    Text,
    Boolean,
    Whole,
    Amount,
    Date,
    /// One of a few words.
    Word(fn() -> Vec<&'static str>),
    List(&'static Self),
    /// A mapping whose names the author chooses.
    Map(&'static Self),
    Keys(&'static [Key]),
    Either(&'static [Self]),
    /// One that is used in many places, or that holds itself.
    Named(&'static str, fn() -> Self),
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub form: Form,
    /// A sentence, which editors show beside the key.
    pub about: &'static str,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Optional,
    Required,
    /// A mapping has exactly one of its keys that are marked so.
    Alternative,
}

impl Key {
    pub const fn optional(name: &'static str, form: Form, about: &'static str) -> Self {
        Self { name, form, about, presence: Presence::Optional }
    }

    pub const fn required(name: &'static str, form: Form, about: &'static str) -> Self {
        Self { name, form, about, presence: Presence::Required }
    }

    pub const fn alternative(name: &'static str, form: Form, about: &'static str) -> Self {
        Self { name, form, about, presence: Presence::Alternative }
    }

    pub fn names(keys: &[Self]) -> Vec<&'static str> {
        keys.iter().map(|key| key.name).collect()
    }
}

pub(super) const LANGUAGES: &[Key] =
    &[Key::required("en", Form::Text, "In English."), Key::required("zh", Form::Text, "In Chinese.")];

impl Form {
    /// One text, or one in each language.
    pub const WORDING: Self = Self::Named("wording", || Self::Either(&[Self::Text, Self::Keys(LANGUAGES)]));

    /// The words of a table that [`File::choice`](super::File::choice) reads by.
    pub fn words<T>(options: &[(&'static str, T)]) -> Vec<&'static str> {
        options.iter().map(|(word, _)| *word).collect()
    }

    /// The tables of keys that come next below this form, through lists and chosen names.
    pub(super) fn tables(self, seen: &mut BTreeSet<&'static str>) -> Vec<&'static [Key]> {
        match self {
            Self::Keys(keys) => vec![keys],
            Self::List(inner) | Self::Map(inner) => inner.tables(seen),
            Self::Either(forms) => forms.iter().flat_map(|form| form.tables(seen)).collect(),
            Self::Named(name, form) if seen.insert(name) => form().tables(seen),
            _ => Vec::new(),
        }
    }
}
