//! Why a table cannot be read at all.

use countersign_core::located::Cell;
use countersign_core::{Language, Wording};

use crate::cells::excerpt;
use crate::headings::Scale;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.wording().get(Language::En))]
pub enum TableError {
    NoColumn { wanted: String, found: String },
    Doubled { heading: String, cells: String },
    DateOrder { column: String, cells: String },
    Decimals { column: String, cells: String },
    Unit { column: String, words: String },
}

impl TableError {
    pub fn wording(&self) -> Wording {
        let chinese = |cells: &str| {
            cells.replace(" and `", "、`").replace("` or `", "`、`").replace("` at ", "` 位于 ")
        };
        match self {
            Self::NoColumn { wanted, found } => Wording::new(
                format!("no column is headed {wanted}; the headings are: {found}"),
                format!("缺少 {} 列；表头为：{found}", chinese(wanted)),
            ),
            Self::Doubled { heading, cells } => Wording::new(
                format!("two columns are headed `{heading}`, and they differ at {cells}"),
                format!("有两列的表头均为“{heading}”，且内容不同：{}", chinese(cells)),
            ),
            Self::DateOrder { column, cells } => Wording::new(
                format!(
                    "the dates of `{column}` do not show whether the day or the month comes first: {cells}"
                ),
                format!("无法判断 {column} 列日期中年、月、日的顺序：{}", chinese(cells)),
            ),
            Self::Decimals { column, cells } => Wording::new(
                format!(
                    "the numbers of `{column}` do not show which mark stands before the decimals: {cells}"
                ),
                format!("无法判断 {column} 列数字中的符号是小数点还是千位分隔符：{}", chinese(cells)),
            ),
            Self::Unit { column, words } => Scale::doubt(column, words),
        }
    }
}

/// Cells, as a message shows them.
pub(super) fn quoted<'c>(cells: impl IntoIterator<Item = &'c Cell>) -> String {
    let each = cells.into_iter().map(|cell| format!("`{}` at {}", excerpt(&cell.text), cell.place));
    each.collect::<Vec<_>>().join(" and ")
}
