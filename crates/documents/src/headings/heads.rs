//! What stands over each column, from one row or from two.

use std::ops::Range;

use super::Label;
use crate::cells::{Unit, is_value};
use crate::text::is_year;

#[derive(Clone, Debug)]
pub struct Head {
    pub columns: Range<usize>,
    pub text: String,
    /// The heading above it.
    pub group: Option<String>,
    /// Whether its own text can name the column, and whether that of its group can. Together they always can.
    pub(super) counts: [bool; 2],
}

impl Head {
    pub fn shown(&self) -> String {
        self.group.as_ref().map_or_else(|| self.text.clone(), |group| format!("{group} {}", self.text))
    }

    fn alone(label: &Label<'_>) -> Self {
        Self { columns: label.columns.clone(), text: label.text.into(), group: None, counts: [true, false] }
    }
}

pub(super) fn single(row: &[Label<'_>]) -> Vec<Head> {
    row.iter().map(Head::alone).collect()
}

/// Two rows that may be headings together.
pub(super) struct Stack<'r> {
    upper: Vec<&'r Label<'r>>,
    lower: &'r [Label<'r>],
}

impl<'r> Stack<'r> {
    /// Neither holds a value, and the upper is not a title.
    pub(super) fn of(upper: &'r [Label<'r>], lower: &'r [Label<'r>]) -> Option<Self> {
        let has_value = upper.iter().chain(lower).any(|label| is_value(label.text) && !is_year(label.text));
        let upper: Vec<_> = upper.iter().filter(|label| !is_statement(label.text)).collect();
        let is_title = upper.len() == 1
            && upper.first()?.columns.start <= lower.first()?.columns.start
            && lower.len() > 1;
        (!has_value && !is_title && !upper.is_empty()).then_some(Self { upper, lower })
    }

    pub(super) fn heads(&self) -> Vec<Head> {
        let tall: Vec<_> = self.upper.iter().filter(|label| beneath(self.lower, label).is_empty()).collect();
        let is_grouped =
            self.lower.iter().any(|label| self.over(label).is_none_or(|it| it.columns != label.columns));
        // Of two full rows the lower may be data, and above one that has no gaps may stand a note.
        let counts = [is_grouped || !tall.is_empty(), !is_grouped || !tall.is_empty()];
        let under = |label: &Label<'_>| {
            let (group, is_unit) = (self.over(label), Unit::of(label.text).is_alone());
            match group {
                Some(group) if is_unit => {
                    Head { text: format!("{} ({})", group.text, label.text), ..Head::alone(label) }
                }
                _ => Head { group: group.map(|group| group.text.into()), counts, ..Head::alone(label) },
            }
        };
        let mut heads: Vec<_> =
            tall.iter().map(|label| Head::alone(label)).chain(self.lower.iter().map(under)).collect();
        heads.sort_by_key(|head| head.columns.start);
        heads
    }

    /// Saved as CSV, a merged cell keeps only its first column, so it reaches as far as the next.
    fn over(&self, label: &Label<'_>) -> Option<&Label<'r>> {
        let before = self.upper.partition_point(|upper| upper.columns.start < label.columns.end);
        let upper = *self.upper.get(before.checked_sub(1)?)?;
        let reaches = upper.columns.len() == 1 && !beneath(self.lower, upper).is_empty();
        (reaches || upper.columns.end > label.columns.start).then_some(upper)
    }
}

fn beneath<'l, 'r>(lower: &'l [Label<'r>], label: &Label<'_>) -> &'l [Label<'r>] {
    let start = lower.partition_point(|it| it.columns.end <= label.columns.start);
    let end = lower.partition_point(|it| it.columns.start < label.columns.end);
    lower.get(start..end).unwrap_or_default()
}

/// `单位：万元` or `Currency:` speaks of the whole table, wherever it stands.
pub(super) fn is_statement(text: &str) -> bool {
    text.split(['(', '（']).next().is_some_and(|start| start.contains([':', '：']))
}

/// Whether a row that names no further column still belongs to the headings above it: it holds their units, their
/// names again, or the parts of a merged one.
pub(super) fn is_second_row(upper: &[Label<'_>], lower: &[Label<'_>], recurs: impl FnOnce() -> bool) -> bool {
    let is_indented = upper.first().is_some_and(|first| beneath(lower, first).is_empty());
    let is_split = |label: &Label<'_>| beneath(upper, label).iter().all(|it| it.columns != label.columns);
    let is_unit = |label: &Label<'_>| Unit::of(label.text).is_alone();
    lower.iter().all(is_unit) || is_indented && lower.len() > 1 && lower.iter().any(is_split) || recurs()
}
