//! One typed value of a table, and how it is shown.

use countersign_core::{Data, Date, Decimal, Language, UnknownKind, Wording, numeral};
use minijinja::value::{Kwargs, Object, ObjectRepr, ValueKind};
use minijinja::{Error, Value as Shown};

use crate::filters::{check_decimals, in_units, inside, invalid};
use crate::format::legible;
use crate::tables::formula::Piece;
use crate::traced::DASH;

/// Excel keeps no more digits of a number, and no more UTF-16 units of a text.
const EXCEL_DIGITS: usize = 15;
const EXCEL_TEXT: usize = 32_767;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    pub(crate) content: Content,
    pub(crate) look: Look,
    pub(crate) live: Option<Box<Live>>,
}

/// What a cell has if it is a formula, or if formulas may read it. It is then stored unrounded.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Live {
    pub(crate) name: Option<String>,
    /// As the template wrote it, until it has been worked out into `pieces`.
    pub(crate) formula: Option<String>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) exact: Option<Decimal>,
    decimals: Option<u32>,
    percent: Option<u32>,
    is_grouped: bool,
}

impl Live {
    pub(crate) fn shown(&self, number: Decimal) -> Result<Number, Error> {
        Number::new(number, self.decimals, self.percent, self.is_grouped)
    }

    pub(crate) fn number_format(&self) -> String {
        self.shown(self.exact.unwrap_or_default()).map(|number| number.format()).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Content {
    #[default]
    Empty,
    Text(String),
    Number(Number),
    Date(Date),
    Boolean(bool),
    /// The words that stand for it.
    Unknown(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    /// As it is shown: for a percentage, in hundredths.
    shown: Decimal,
    decimals: u32,
    is_percent: bool,
    is_grouped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub(crate) tone: Option<Tone>,
    pub(crate) bold: bool,
    pub(crate) indent: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tone {
    Good,
    Warn,
    Bad,
    Plain,
}

impl Object for Cell {
    fn repr(self: &std::sync::Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

impl Cell {
    /// What a template gave as a cell: a bare value, or the result of `cell(...)`.
    pub(crate) fn of(shown: &Shown, language: Language) -> Result<Self, Error> {
        match shown.downcast_object_ref::<Self>() {
            Some(cell) => Ok(cell.clone()),
            None => Ok(Self { content: Content::of(shown, language)?, ..Self::default() }),
        }
    }

    /// The template function `cell`.
    pub(crate) fn styled(shown: &Shown, options: &Kwargs, language: Language) -> Result<Self, Error> {
        let (decimals, percent): (Option<u32>, Option<u32>) =
            (options.get("decimals")?, options.get("percent")?);
        let unit: Vec<Shown> =
            options.has("unit").then(|| options.get("unit")).transpose()?.into_iter().collect();
        let is_grouped = options.get::<Option<bool>>("grouped")?.unwrap_or(true);
        let content = match (Content::of(shown, language)?, options.get::<Option<&str>>("unknown")?) {
            (Content::Unknown(_), Some(words)) => Content::Unknown(legible(words)),
            (Content::Number(_), _) => match in_units(shown, &unit)? {
                Some(number) => Content::Number(Number::new(number, decimals, percent, is_grouped)?),
                None => Content::unknown(UnknownKind::Unsettled, language),
            },
            (content, _) => content,
        };
        let look = Look {
            tone: options.get::<Option<&str>>("tone")?.map(Tone::called).transpose()?,
            bold: options.get::<Option<bool>>("bold")?.unwrap_or_default(),
            indent: options.get::<Option<Shown>>("indent")?.map_or(Ok(0), |it| indent(&it))?,
        };
        let (name, formula): (Option<String>, Option<String>) =
            (options.get("name")?, options.get("formula")?);
        let exact = if matches!(content, Content::Number(_)) { in_units(shown, &unit)? } else { None };
        let live = (name.is_some() || formula.is_some()).then(|| {
            Box::new(Live { name, formula, pieces: Vec::new(), exact, decimals, percent, is_grouped })
        });
        options.assert_all_used()?;
        Ok(Self { content, look, live })
    }
}

fn indent(shown: &Shown) -> Result<u8, Error> {
    Ok(in_units(shown, &[])?.map_or(0, |depth| u8::try_from(depth).unwrap_or(0).min(15)))
}

impl Content {
    fn of(shown: &Shown, language: Language) -> Result<Self, Error> {
        let number = |number| Ok(Self::Number(Number::new(number, None, None, true)?));
        match (inside(shown)?.map(|value| &value.data), shown.kind()) {
            (Some(Data::Number(exact)), _) => number(*exact),
            (Some(Data::Unknown(unknown)), _) => Ok(Self::unknown(unknown.kind, language)),
            (Some(Data::Date(date)), _) => Ok(Self::Date(*date)),
            (Some(Data::Boolean(boolean)), _) => Ok(Self::Boolean(*boolean)),
            (Some(Data::Text(_) | Data::File(_)), _) | (None, ValueKind::String) => {
                Ok(Self::Text(legible(&shown.to_string())))
            }
            (None, ValueKind::None) => Ok(Self::Empty),
            (None, ValueKind::Bool) => Ok(Self::Boolean(shown.is_true())),
            (None, ValueKind::Number) => in_units(shown, &[])?.map_or(Ok(Self::Empty), number),
            _ => Err(invalid("a cell cannot hold a list or a record")),
        }
    }

    fn unknown(kind: UnknownKind, language: Language) -> Self {
        let words = match kind {
            UnknownKind::Missing => Wording::new(DASH, DASH),
            UnknownKind::Undefined => Wording::new("undefined", "无定义"),
            UnknownKind::Unsettled => Wording::new("not established", "未确定"),
        };
        Self::Unknown(words.get(language).into())
    }

    /// As a person reads it.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) | Self::Unknown(text) => text.clone(),
            Self::Number(number) => number.text(),
            Self::Date(date) => date.to_string(),
            Self::Boolean(boolean) => boolean.to_string(),
        }
    }

    /// As a program reads it.
    pub(crate) fn bare_text(&self) -> String {
        match self {
            Self::Number(number) => Number { is_grouped: false, ..*number }.text(),
            other => other.text(),
        }
    }

    /// What a workbook can hold of it without changing it unseen.
    pub(crate) fn for_excel(&self, language: Language) -> Stored {
        match self {
            Self::Empty => Stored::Nothing,
            Self::Boolean(boolean) => Stored::Boolean(*boolean),
            Self::Number(number) => number.for_excel().unwrap_or_else(|| Stored::Text(self.text())),
            // Programs disagree about days before March 1900, and some workbooks count from 1904.
            Self::Date(date) if date.year() >= 1904 => Stored::Date(*date),
            _ => Stored::Text(within_a_cell(self.text(), language)),
        }
    }
}

#[derive(Debug)]
pub(crate) enum Stored {
    Nothing,
    Text(String),
    Number { digits: String, format: String },
    Date(Date),
    Boolean(bool),
}

impl Stored {
    pub(crate) fn number_format(&self) -> Option<&str> {
        match self {
            Self::Number { format, .. } => Some(format),
            Self::Date(_) => Some("yyyy-mm-dd"),
            _ => None,
        }
    }
}

fn within_a_cell(mut text: String, language: Language) -> String {
    if text.encode_utf16().count() > EXCEL_TEXT {
        let mark = Wording::new(" … [cut: a cell holds no more]", "……[已截断：单元格容纳不下]");
        let mut room = EXCEL_TEXT - mark.get(language).len();
        let end = text.find(|c: char| room.checked_sub(c.len_utf16()).map(|left| room = left).is_none());
        text.truncate(end.unwrap_or(text.len()));
        text.push_str(mark.get(language));
    }
    text
}

impl Number {
    fn new(
        number: Decimal,
        decimals: Option<u32>,
        percent: Option<u32>,
        is_grouped: bool,
    ) -> Result<Self, Error> {
        let factor = if percent.is_some() { Decimal::ONE_HUNDRED } else { Decimal::ONE };
        let shown = number.checked_mul(factor).ok_or_else(|| invalid(format!("{number} is too large")))?;
        let decimals = check_decimals(percent.or(decimals))?.unwrap_or(number.scale());
        Ok(Self {
            shown: numeral::round(shown, decimals),
            decimals,
            is_percent: percent.is_some(),
            is_grouped,
        })
    }

    fn text(&self) -> String {
        let text = numeral::format(self.shown, Some(self.decimals)) + if self.is_percent { "%" } else { "" };
        if self.is_grouped { text } else { text.replace(',', "") }
    }

    pub(crate) fn stored(&self) -> Option<Decimal> {
        if self.is_percent { self.shown.checked_div(Decimal::ONE_HUNDRED) } else { Some(self.shown) }
    }

    fn for_excel(&self) -> Option<Stored> {
        let value = self.stored()?;
        let digits = value.mantissa().unsigned_abs().to_string().trim_end_matches('0').len();
        (digits <= EXCEL_DIGITS)
            .then(|| Stored::Number { digits: value.normalize().to_string(), format: self.format() })
    }

    fn format(&self) -> String {
        let parts = [
            if self.is_grouped { "#,##0" } else { "0" },
            if self.decimals > 0 { "." } else { "" },
            &"0".repeat(self.decimals as usize),
            if self.is_percent { "%" } else { "" },
        ];
        parts.concat()
    }
}

impl Tone {
    pub(crate) fn called(name: &str) -> Result<Self, Error> {
        match name {
            "good" => Ok(Self::Good),
            "warn" => Ok(Self::Warn),
            "bad" => Ok(Self::Bad),
            "plain" => Ok(Self::Plain),
            _ => Err(invalid(format!("`{name}` is not a tone: give good, warn, bad or plain"))),
        }
    }
}
