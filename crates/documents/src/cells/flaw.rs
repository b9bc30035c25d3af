//! Why a cell cannot be read.

use countersign_core::{Language, Wording};

const QUOTED_CHARACTERS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    SpreadsheetError,
    NotNumber,
    Shortened,
    EitherMark,
    NotDate,
    EitherOrder,
    NotBoolean,
    DamagedId,
}

impl Flaw {
    /// A sentence whose subject is the cell, as the caller names it in each language.
    pub fn said_of(self, en: &str, zh: &str) -> Wording {
        let predicate = self.predicate();
        Wording::new(
            format!("{en} {}", predicate.get(Language::En)),
            format!("{zh} {}", predicate.get(Language::Zh)),
        )
    }

    pub(crate) fn predicate(self) -> Wording {
        let (english, chinese) = match self {
            Self::SpreadsheetError => ("is a spreadsheet's error", "是电子表格的错误值"),
            Self::NotNumber => ("is not a number", "不是数字"),
            Self::Shortened => (
                "may have lost digits; give the number in full",
                "为科学计数法，可能已丢失位数；请提供完整数字",
            ),
            Self::EitherMark => {
                ("can be read with decimals or with thousands", "中的符号可能是小数点，也可能是千位分隔符")
            }
            Self::NotDate => ("is not a date such as 2024-12-31", "不是日期，应形如 2024-12-31"),
            Self::EitherOrder => {
                ("does not show the order of day, month and year", "无法判断年、月、日的顺序")
            }
            Self::NotBoolean => ("is neither yes nor no", "不是“是”或“否”"),
            Self::DamagedId => (
                "is an identifier that a spreadsheet has damaged; export the column again as text",
                "是被电子表格损坏的编号；请将该列按文本重新导出",
            ),
        };
        Wording::new(english, chinese)
    }
}

/// A cell as a message quotes it: short, and on one line.
pub fn excerpt(cell: &str) -> String {
    let mut characters = cell.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut text: String = characters.by_ref().take(QUOTED_CHARACTERS).collect();
    text.extend(characters.next().map(|_| '…'));
    text
}
