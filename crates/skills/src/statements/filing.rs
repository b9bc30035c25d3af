//! The statements as they are printed: what `statements.read` hands to `statements.settle`.

use countersign_core::located::{Place, Unread};
use countersign_core::{Date, Decimal, FileRef, Language};
use serde::{Deserialize, Serialize};

use super::chart::Kind;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Filing {
    pub(super) language: Language,
    pub(super) statements: Vec<Statement>,
    pub(super) coverage: Vec<Coverage>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Statement {
    pub(super) kind: Kind,
    pub(super) file: FileRef,
    pub(super) title: Option<String>,
    pub(super) company: Option<String>,
    /// The title and column headings, as lines without amounts.
    pub(super) headings: Vec<Line>,
    pub(super) columns: Vec<Column>,
    pub(super) lines: Vec<Line>,
    /// It is short enough to have been typed as a summary, so its totals may lack some of their lines.
    pub(super) is_short: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Column {
    pub(super) end: Option<End>,
    /// None for a balance, or where nothing says.
    pub(super) months: Option<i8>,
    pub(super) unit: Option<Decimal>,
    pub(super) currency: Option<String>,
    /// None if the headings name both scopes and do not say which this is.
    pub(super) scope: Option<Scope>,
    /// It shows figures as they were before a restatement.
    pub(super) is_superseded: bool,
}

/// When a column's period ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum End {
    /// Headed "last period" in a file that has no date.
    Previous,
    Current,
    On(Date),
}

impl End {
    pub(super) fn date(self) -> Option<Date> {
        if let Self::On(date) = self { Some(date) } else { None }
    }
}

/// Whose figures they are, the most wanted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Scope {
    Group,
    /// No heading speaks of a group or a parent.
    Entity,
    Parent,
}

impl Scope {
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Group => "group",
            Self::Entity => "entity",
            Self::Parent => "parent",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) label: String,
    /// The page or sheet, counted from 1.
    pub(super) page: u32,
    /// The whole row, or its first cell in a sheet.
    pub(super) place: Place,
    /// One for each column; none at all on a line that has only a label.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) amounts: Vec<Option<Amount>>,
    /// The columns whose cells hold something other than a number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) unreadable: Vec<usize>,
    /// A unit that the label states for this line alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) unit: Option<Decimal>,
}

impl Line {
    pub(super) fn amount(&self, column: usize) -> Option<&Amount> {
        self.amounts.get(column)?.as_ref()
    }

    pub(super) fn has_amounts(&self) -> bool {
        !self.amounts.is_empty()
    }
}

/// A number as printed. A dash is zero.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Amount {
    pub(super) value: Decimal,
    pub(super) text: String,
    pub(super) place: Place,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Coverage {
    pub(super) file: String,
    pub(super) pages: usize,
    pub(super) statement_pages: Vec<u32>,
    pub(super) unread: Vec<(u32, Unread)>,
    /// The pages that OCR read, each with the model that did.
    pub(super) scanned: Vec<(u32, String)>,
    pub(super) hidden: Vec<(u32, String)>,
}
