//! The unit of a column's numbers, from its heading or from what stands above.

use std::ops::Range;

use countersign_core::Wording;

use super::heads::is_statement;
use super::{Headings, Label};
use crate::cells::{Unit, excerpt, letters};

/// Each number is a power of ten: 4 for 万元.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scale {
    Unstated,
    /// The column's own heading gives it.
    Column(i8),
    /// These words give it to the table's money, without saying which columns hold money.
    Table(i8, String),
    /// These words give several, or may be about other columns.
    Unclear(String),
}

#[derive(Clone, Debug)]
pub(super) struct Title {
    text: String,
    unit: Unit,
    /// The columns that it stands over, if it heads some and not others.
    over: Option<Range<usize>>,
}

impl Title {
    fn of(text: &str, over: Option<Range<usize>>) -> Option<Self> {
        let unit = Unit::of(text);
        (!unit.powers.is_empty() || unit.currency.is_some()).then(|| Self { text: text.into(), unit, over })
    }
}

pub(super) fn titles(rows: &[Vec<Label<'_>>], headings: &Headings) -> Vec<Title> {
    let mut titles = Vec::new();
    for (index, row) in rows.iter().enumerate().take(headings.rows.end.saturating_sub(1)) {
        for (position, label) in row.iter().enumerate() {
            let is_general = is_statement(label.text) || row.len() == 1 && index < headings.rows.start;
            let next = row.get(position + 1).map_or(usize::MAX, |next| next.columns.start);
            let end = if label.columns.len() > 1 { label.columns.end } else { next };
            let may_group =
                !is_general && index + 1 == headings.rows.start && !Unit::of(label.text).is_alone();
            if is_general || index < headings.rows.start {
                titles.extend(Title::of(label.text, may_group.then_some(label.columns.start..end)));
            }
        }
    }
    titles
}

impl Headings {
    /// Takes note of more that is said of the whole table: a line above it, or the name of its sheet.
    pub fn add_title(&mut self, text: &str) {
        self.titles.extend(Title::of(text, None));
    }

    /// A note below the table that says more than a unit may be about a part of it.
    pub fn add_remark(&mut self, text: &str) {
        self.titles.extend(Title::of(text, (!Unit::of(text).is_alone()).then_some(0..0)));
    }

    /// The column that may give each row a unit of its own.
    pub fn unit_column(&self) -> Option<usize> {
        const NAMES: [&str; 9] =
            ["金额单位", "货币单位", "scale", "单位", "單位", "unit", "units", "币种", "currency"];
        let headed = |name: &&str| self.heads.iter().find(|head| letters(&head.text).eq(name.chars()));
        NAMES.iter().find_map(headed).map(|head| head.columns.start)
    }

    /// The power of ten that a cell of that column gives to its row's money. A lone 千 counts pieces.
    pub fn row_power(cell: &str) -> Option<i8> {
        match cell {
            "元" => Some(0),
            "万" => Some(4),
            _ if !(4..=24).contains(&cell.len()) => None,
            _ => Some(Unit::of(cell)).filter(Unit::is_alone)?.powers.first().copied(),
        }
    }

    /// Headings that stand again further down are under the same titles.
    pub(crate) fn under_titles_of(self, first: &Self) -> Self {
        Self { titles: first.titles.clone(), ..self }
    }

    pub fn scale(&self, column: usize) -> Scale {
        let Some(head) = self.best(column).next() else { return Scale::Unstated };
        let of_group = head.group.as_deref().map(Unit::of).unwrap_or_default().powers;
        match (Unit::of(&head.text).powers.as_slice(), of_group.as_slice()) {
            ([power], _) => return Scale::Column(*power),
            ([], [power]) => return Scale::Table(*power, excerpt(&head.shown())),
            ([], []) => {}
            _ => return Scale::Unclear(excerpt(&head.shown())),
        }
        let stating = self.titles.iter().filter(|title| !title.unit.powers.is_empty());
        let (own, others): (Vec<_>, Vec<_>) = stating
            .partition(|title| title.over.as_ref().is_none_or(|over| over.contains(&head.columns.start)));
        let Some(first) = own.first() else {
            let scaled = others.iter().find(|title| title.unit.powers != [0]);
            return scaled.map_or(Scale::Unstated, |title| Scale::Unclear(excerpt(&title.text)));
        };
        match (first.unit.powers.as_slice(), own.iter().find(|title| title.unit.powers != first.unit.powers))
        {
            ([power], None) => Scale::Table(*power, excerpt(&first.text)),
            (_, None) => Scale::Unclear(excerpt(&first.text)),
            (_, Some(other)) => {
                Scale::Unclear(format!("{}`, `{}", excerpt(&first.text), excerpt(&other.text)))
            }
        }
    }

    /// The code of the currency that a column's heading names, or else the only one that the titles do.
    pub fn currency(&self, column: usize) -> Option<String> {
        let own = Unit::of(&self.best(column).next()?.shown()).currency;
        let mut named = self.titles.iter().filter_map(|title| title.unit.currency.as_ref());
        own.or_else(|| named.next().filter(|first| named.all(|other| other == *first)).cloned())
    }
}

impl Scale {
    /// Why a column cannot be read under these words, and what to do.
    pub fn doubt(column: &str, words: &str) -> Wording {
        Wording::new(
            format!(
                "the table says `{words}`, which leaves the unit of `{column}` in doubt; write the unit in the \
                 column's own heading, as in `{column} (万元)` or `{column} (thousands)`, or take those words out"
            ),
            format!(
                "表中注明“{words}”，无法确定 {column} 列的单位；请在该列表头写明单位，如“{column}（万元）”，或删去该说明"
            ),
        )
    }
}
