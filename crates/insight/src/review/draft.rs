//! An item before it is known to be on the page.

use countersign_core::{Origin, UnknownKind, Value};
use countersign_pack::review::{Format, Glossary};

use super::words::untitled;
use super::{Item, Screen, Term, Tone};
use crate::why::label;

/// A longer text is cut. `why` has the whole.
const MOST_CHARACTERS: usize = 4_000;

pub(super) struct Draft<'a> {
    pub item: Item,
    pub value: Value,
    /// Whose sources to show, if not the value's.
    pub rests_on: Option<Value>,
    pub correct: Option<Correct>,
    pub format: Option<Format>,
    pub labels: &'a [Glossary],
    /// Its place among the run's checks, if it stands for one.
    pub check: Option<usize>,
    pub details: Vec<Draft<'a>>,
}

/// Where a correction would go.
pub(super) struct Correct {
    pub path: String,
    /// Whether the pack sends it to a value other than the one that is shown.
    pub is_elsewhere: bool,
    pub options: Option<Vec<Term>>,
}

impl Draft<'_> {
    pub(super) fn new(item: Item, value: Value) -> Self {
        let (rests_on, correct, format, labels, check, details) = Default::default();
        Self { item, value, rests_on, correct, format, labels, check, details }
    }

    pub(super) fn join(&mut self, group: &str) {
        (self.item.id, self.item.group) = (format!("{group}/{}", self.item.id), group.into());
        for detail in &mut self.details {
            (detail.item.id, detail.item.group) =
                (format!("{}/{}", self.item.id, detail.item.id), group.into());
        }
    }
}

impl<'a> Screen<'a> {
    /// All that a value says of itself. A record of a `value` is a figure, and may have a `state` and a `reason`.
    pub(super) fn draft(
        &self,
        path: &str,
        whole: &Value,
        format: Option<Format>,
        labels: &'a [Glossary],
    ) -> Draft<'a> {
        let words = &self.words;
        let remark = |name| words.text(&whole.field(name)).filter(|it| is_figure(whole) && !it.is_empty());
        let value = if is_figure(whole) { whole.field("value") } else { whole.clone() };
        let format = format.or_else(|| words.format_of(path));
        let (shown, tone) = words.show(&value, format, labels);

        let stated =
            remark("state").map(|name| words.label(labels, &name).unwrap_or_else(|| untitled(&name)));
        let unknown = value.as_unknown().filter(|it| it.kind != UnknownKind::Missing || is_figure(whole));
        let doubtful = stated.as_ref().is_some_and(|state| state.tone >= Tone::Warn)
            || unknown.is_some_and(|unknown| unknown.kind != UnknownKind::Undefined);
        let item = Item {
            id: path.into(),
            path: path.into(),
            title: words.title(path),
            value: words.text(&value).filter(|text| text.chars().nth(MOST_CHARACTERS).is_none()),
            shown: cut(shown),
            tone,
            numeric: value.as_number().is_some(),
            state: stated.or_else(|| unknown.map(|unknown| words.built_in("screen", &label(&unknown.kind)))),
            reason: remark("reason").or_else(|| words.said(&unknown?.cause)),
            doubtful,
            ..Item::default()
        };
        let correct = Some(Correct { path: path.into(), is_elsewhere: false, options: None });
        Draft { correct, format, labels, ..Draft::new(item, value) }
    }
}

pub(super) fn is_figure(value: &Value) -> bool {
    value.as_record().and_then(|fields| fields.get("value")).is_some_and(|it| it.as_record().is_none())
}

pub(super) fn origin_kind(origin: &Origin) -> &'static str {
    match origin {
        Origin::Read(_) => "read",
        Origin::Fetched { .. } => "fetched",
        Origin::Retrieved { .. } => "retrieved",
        Origin::Copied { .. } => "copied",
        Origin::Computed(_) => "computed",
        Origin::Judged { .. } => "judged",
        Origin::Entered { .. } => "entered",
    }
}

fn cut(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        text.truncate(end);
        text.push('…');
    }
    text
}
