//! What can be wrong with one cell.

use countersign_core::{Date, Decimal, Language, Wording};
use countersign_documents::cells::{self, excerpt};

use crate::catalogue::WHOLE_DIGITS;
use crate::error::say;
use crate::report::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Blank,
    Withheld,
    Unreadable(cells::Flaw),
    Currency,
    TooLarge,
    TooFine(u8),
    Below(Decimal),
    Above(Decimal),
    Zoned,
    OtherDate(Date),
    NotCode,
}

impl From<cells::Flaw> for Flaw {
    fn from(flaw: cells::Flaw) -> Self {
        Self::Unreadable(flaw)
    }
}

impl Flaw {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Blank | Self::Withheld => Kind::Required,
            Self::Below(_) | Self::Above(_) => Kind::Range,
            Self::OtherDate(_) => Kind::AsOf,
            Self::NotCode => Kind::CodeList,
            Self::Unreadable(cells::Flaw::DamagedId) => Kind::DamagedId,
            _ => Kind::BadValue,
        }
    }

    pub(crate) fn cause(self, cell: &str) -> Wording {
        let text = excerpt(cell);
        match self {
            Self::Blank => say!("a value is required", "必填项为空"),
            Self::Withheld => say!("the value is withheld (`{text}`)", "该值未披露（`{text}`）"),
            Self::Unreadable(flaw) => with_remedy(flaw, &format!("`{text}`")),
            Self::Currency => say!(
                "`{text}` names a currency; give that in a column of its own",
                "`{text}` 含有币种；请将币种单列"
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
            Self::Zoned => say!(
                "the day of `{text}` depends on the time zone; export it as a date",
                "`{text}` 的日期取决于时区；请按日期格式导出"
            ),
            Self::OtherDate(date) => {
                say!("`{text}` is not the reporting date, {date}", "`{text}` 不是报告日 {date}")
            }
            Self::NotCode => say!(
                "`{text}` is not in the code list, nor an approved alias",
                "`{text}` 不在代码表中，也不是已批准的别名"
            ),
        }
    }
}

fn with_remedy(flaw: cells::Flaw, cell: &str) -> Wording {
    let cause = flaw.said_of(cell, cell);
    let (en, zh) = (cause.get(Language::En), cause.get(Language::Zh));
    match flaw {
        cells::Flaw::EitherMark => say!(
            "{en}; write it plainly, or set `decimal_mark` in the table's layout",
            "{zh}；请改写，或在该表的 layout 中设置 `decimal_mark`"
        ),
        cells::Flaw::EitherOrder => say!(
            "{en}; write the year first, or set `dates` in the table's layout",
            "{zh}；请将年份写在最前，或在该表的 layout 中设置 `dates`"
        ),
        _ => cause,
    }
}
