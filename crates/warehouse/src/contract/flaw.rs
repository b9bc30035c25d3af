//! What can be wrong with one cell.

use countersign_core::{Date, Decimal, Wording};

use crate::catalogue::WHOLE_DIGITS;
use crate::error::say;
use crate::report::Kind;

const QUOTED_CHARACTERS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Blank,
    Withheld,
    SpreadsheetError,
    NotNumber,
    Shortened,
    EitherMark,
    TooLarge,
    TooFine(u8),
    Below(Decimal),
    Above(Decimal),
    NotDate,
    EitherOrder,
    OtherDate(Date),
    NotBoolean,
    NotCode,
    DamagedId,
}

impl Flaw {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Blank | Self::Withheld => Kind::Required,
            Self::Below(_) | Self::Above(_) => Kind::Range,
            Self::OtherDate(_) => Kind::AsOf,
            Self::NotCode => Kind::CodeList,
            Self::DamagedId => Kind::DamagedId,
            _ => Kind::BadValue,
        }
    }

    pub(crate) fn cause(self, cell: &str) -> Wording {
        let text = excerpt(cell);
        match self {
            Self::Blank => say!("a value is required", "必填项为空"),
            Self::Withheld => say!("the value is withheld (`{text}`)", "该值未披露（`{text}`）"),
            Self::SpreadsheetError => {
                say!("`{text}` is a spreadsheet's error", "`{text}` 是电子表格的错误值")
            }
            Self::NotNumber => say!("`{text}` is not a number", "`{text}` 不是数字"),
            Self::Shortened => say!(
                "`{text}` may have lost digits; export the number in full",
                "`{text}` 为科学计数法，可能已丢失位数；请导出完整数字"
            ),
            Self::EitherMark => say!(
                "`{text}` can be read with decimals or with thousands; write it plainly, or set `decimal_mark` in the table's layout",
                "无法判断 `{text}` 中是小数点还是千位分隔符；请改写，或在该表的 layout 中设置 `decimal_mark`"
            ),
            Self::TooLarge => {
                say!(
                    "`{text}` has more than {WHOLE_DIGITS} whole digits",
                    "`{text}` 的整数部分超过 {WHOLE_DIGITS} 位"
                )
            }
            Self::TooFine(0) => say!("`{text}` is not a whole number", "`{text}` 不是整数"),
            Self::TooFine(most) => {
                say!("`{text}` has more than {most} decimals", "`{text}` 的小数超过 {most} 位")
            }
            Self::Below(least) => say!("`{text}` is below {least}", "`{text}` 小于 {least}"),
            Self::Above(most) => say!("`{text}` is above {most}", "`{text}` 大于 {most}"),
            Self::NotDate => {
                say!("`{text}` is not a date such as 2024-12-31", "`{text}` 不是日期，应形如 2024-12-31")
            }
            Self::EitherOrder => say!(
                "`{text}` may have the day or the month first; write the year first, or set `dates` in the table's layout",
                "无法判断 `{text}` 中日与月的顺序；请将年份写在最前，或在该表的 layout 中设置 `dates`"
            ),
            Self::OtherDate(date) => {
                say!("`{text}` is not the reporting date, {date}", "`{text}` 不是报告日 {date}")
            }
            Self::NotBoolean => say!("`{text}` is neither yes nor no", "`{text}` 不是“是”或“否”"),
            Self::NotCode => say!(
                "`{text}` is not in the code list, nor an approved alias",
                "`{text}` 不在代码表中，也不是已批准的别名"
            ),
            Self::DamagedId => say!(
                "`{text}` is an identifier that a spreadsheet has damaged; export the column again as text",
                "`{text}` 是被电子表格损坏的编号；请将该列按文本重新导出"
            ),
        }
    }
}

/// Short, and on one line.
pub(crate) fn excerpt(cell: &str) -> String {
    let mut characters = cell.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut text: String = characters.by_ref().take(QUOTED_CHARACTERS).collect();
    text.extend(characters.next().map(|_| '…'));
    text
}
