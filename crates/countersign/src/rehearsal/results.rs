//! Takes values apart into leaves, and tells results from the words around them.

use std::fmt::Write;
use std::sync::Arc;

use countersign_core::act::Stake;
use countersign_core::{Data, Decimal, Language, Record, UnknownKind, Value};
use countersign_kernel::Run;
use countersign_pack::Pack;

/// Each single value, unknown or empty list, under a path such as `findings[2].rule`. Positions count from 1.
pub fn leaves(value: &Value) -> Vec<(String, Value)> {
    Sieve { wording: None }.leaves(value)
}

/// The leaves of the run's outputs that [`super::compare`] looks at.
pub fn results(run: &Run) -> Vec<(String, Value)> {
    Sieve::of(run.pack()).leaves(&Sieve::results_among(run.pack(), run.outputs()))
}

/// Is shown a path and the leaf there on each side. None is absent.
type Visit<'v> = dyn FnMut(&str, Option<&Value>, Option<&Value>) + 'v;

#[derive(Clone, Copy)]
pub(super) struct Sieve<'p> {
    /// The paths that the pack calls wording. With none, everything passes.
    wording: Option<&'p [Vec<String>]>,
}

impl<'p> Sieve<'p> {
    pub(super) fn of(pack: &'p Pack) -> Self {
        Self { wording: Some(&pack.conduct.wording) }
    }

    /// The outputs, less those that only repeat the pack's constants.
    pub(super) fn results_among(pack: &Pack, mut outputs: Record) -> Value {
        outputs.retain(|name, _| !pack.outputs.get(name).is_some_and(|output| output.is_echo()));
        outputs.into()
    }

    fn leaves(self, value: &Value) -> Vec<(String, Value)> {
        let mut leaves = Vec::new();
        let visit: &mut Visit<'_> =
            &mut |path, _, leaf| leaves.extend(leaf.map(|it| (path.to_owned(), it.clone())));
        Walk { counts_texts: false, ..self.walk(visit) }.pair(None, Some(value));
        leaves
    }

    /// The same for two values if and only if [`Sieve::differences`] finds none.
    pub(super) fn substance(self, value: &Value) -> Vec<(String, String)> {
        let mut texts = Vec::new();
        self.differences(None, Some(value), &mut |path, _, leaf| {
            texts.extend(leaf.map(|it| (path.to_owned(), text_of(&it.bare()))))
        });
        texts.sort();
        texts
    }

    pub(super) fn differences(self, before: Option<&Value>, after: Option<&Value>, visit: &mut Visit<'_>) {
        let visit: &mut Visit<'_> = &mut |path, before, after| {
            if !is_same_leaf(before, after) {
                visit(path, before, after);
            }
        };
        self.walk(visit).pair(before, after);
    }

    fn walk<'v>(self, visit: &'p mut Visit<'v>) -> Walk<'p, 'v> {
        Walk { sieve: self, path: String::new(), names: Vec::new(), counts_texts: true, visit }
    }
}

struct Walk<'w, 'v> {
    sieve: Sieve<'w>,
    path: String,
    /// The path without its positions.
    names: Vec<String>,
    /// Whether the length of a list of texts is a leaf. What is missing from a file may be reworded, but not dropped.
    counts_texts: bool,
    visit: &'w mut Visit<'v>,
}

impl Walk<'_, '_> {
    fn pair(&mut self, before: Option<&Value>, after: Option<&Value>) {
        let sides = [before, after];
        if self.sieve.wording.is_some_and(|paths| paths.contains(&self.names)) || is_shared(before, after) {
            return;
        }
        let [before, after] =
            sides.map(|side| side.filter(|value| self.sieve.wording.is_none() || !is_words(value)));
        let has_parts =
            |value: &Value| value.as_record().is_some() || value.as_list().is_some_and(|it| !it.is_empty());
        let has_fields = sides_where([before, after], |value| value.as_record().is_some());
        if !sides_where([before, after], has_parts) {
            return (self.visit)(&self.path, before, after);
        }
        // An unknown stands for each part that the other side has. Any other single value is a leaf of its own.
        let is_lone =
            |value: &&Value| !has_parts(value) && value.as_unknown().is_none() && value.as_list().is_none();
        let [lone_before, lone_after] = [before, after].map(|side| side.filter(is_lone));
        if lone_before.or(lone_after).is_some() {
            (self.visit)(&self.path, lone_before, lone_after);
        }
        if has_fields {
            self.fields(before, after);
        }
        self.items(before, after);
    }

    fn fields(&mut self, before: Option<&Value>, after: Option<&Value>) {
        let [old, new] = [before, after].map(|side| side.and_then(Value::as_record));
        let added = new
            .into_iter()
            .flat_map(Record::keys)
            .filter(|name| old.is_none_or(|old| !old.contains_key(*name)));
        for name in old.into_iter().flat_map(Record::keys).chain(added) {
            let has = |value: &&Value| {
                value.as_unknown().is_some() || value.as_record().is_some_and(|it| it.contains_key(name))
            };
            let [before, after] = [before, after].map(|side| side.filter(has).map(|value| value.field(name)));
            let length = self.path.len();
            self.path.extend([if length == 0 { "" } else { "." }, name]);
            self.names.push(name.clone());
            self.pair(before.as_ref(), after.as_ref());
            self.names.pop();
            self.path.truncate(length);
        }
    }

    fn items(&mut self, before: Option<&Value>, after: Option<&Value>) {
        let [mut old, mut new] =
            [before, after].map(|side| side.into_iter().flat_map(Value::items).collect::<Vec<_>>());
        if self.counts_texts && old.iter().chain(&new).any(is_translated) {
            let count = |list: &Value| Some(Decimal::from(list.as_list()?.len()).into());
            let [old, new]: [Option<Value>; 2] = [before, after].map(|side| side.and_then(count));
            (self.visit)(&format!("{}.count", self.path), old.as_ref(), new.as_ref());
        }
        // An item that is added or dropped would otherwise shift all those after it.
        while old.len() != new.len()
            && old.last().zip(new.last()).is_some_and(|(old, new)| self.are_same(old, new))
        {
            old.pop();
            new.pop();
        }
        let [unknown_before, unknown_after] =
            [before, after].map(|side| side.filter(|it| it.as_unknown().is_some()));
        for index in 0..old.len().max(new.len()) {
            let length = self.path.len();
            write!(self.path, "[{}]", index + 1).ok();
            self.pair(old.get(index).or(unknown_before), new.get(index).or(unknown_after));
            self.path.truncate(length);
        }
    }

    fn are_same(&self, before: &Value, after: &Value) -> bool {
        let mut is_same = true;
        let visit = &mut |_: &str, before: Option<&Value>, after: Option<&Value>| {
            is_same &= is_same_leaf(before, after)
        };
        Walk { names: self.names.clone(), ..self.sieve.walk(visit) }.pair(Some(before), Some(after));
        is_same
    }
}

fn sides_where(sides: [Option<&Value>; 2], holds: impl Fn(&Value) -> bool) -> bool {
    sides.into_iter().flatten().any(holds)
}

fn is_shared(before: Option<&Value>, after: Option<&Value>) -> bool {
    match before.zip(after).map(|(before, after)| (&before.data, &after.data)) {
        Some((Data::Record(a), Data::Record(b))) => Arc::ptr_eq(a, b),
        Some((Data::List(a), Data::List(b))) => Arc::ptr_eq(a, b),
        _ => false,
    }
}

/// A text in each language, or a model's prose.
fn is_words(value: &Value) -> bool {
    is_translated(value) || (has_just(value, ["text", "parts"]) && value.field("text").as_text().is_some())
}

fn is_translated(value: &Value) -> bool {
    let languages = Language::ALL.map(Language::code);
    has_just(value, languages) && languages.iter().all(|name| value.field(name).as_text().is_some())
}

fn has_just(value: &Value, names: [&str; 2]) -> bool {
    value.as_record().is_some_and(|it| it.len() == 2 && names.iter().all(|name| it.contains_key(*name)))
}

/// Why a value is unknown is wording. One that is missing is as good as absent.
fn is_same_leaf(before: Option<&Value>, after: Option<&Value>) -> bool {
    let [before, after] =
        [before, after].map(|side| side.filter(|value| !value.is_missing()).map(|value| &value.data));
    match (before, after) {
        (Some(Data::Unknown(a)), Some(Data::Unknown(b))) => a.kind == b.kind,
        (a, b) => a == b,
    }
}

pub(super) fn text_of(leaf: &Value) -> String {
    match leaf.as_unknown().map(|unknown| unknown.kind) {
        Some(UnknownKind::Missing) => "missing".into(),
        Some(UnknownKind::Undefined) => "undefined".into(),
        Some(UnknownKind::Unsettled) => "unsettled".into(),
        None => leaf.to_text().unwrap_or_else(|| "empty".into()),
    }
}

pub(super) fn stake_text(stake: Stake) -> Option<String> {
    match stake {
        Stake::None => None,
        Stake::Amount(amount) => Some(amount.normalize().to_string()),
        Stake::Unknown => Some("unsettled".into()),
    }
}
