//! A column's contract.

use std::collections::HashMap;
use std::sync::Arc;

use countersign_core::numeral::narrow;
use countersign_core::{Decimal, Type, Wording};
use countersign_documents::headings::Names;
use datafusion::arrow::datatypes::DataType;
use datafusion::common::hash_utils::RandomState;

use super::entry::Entry;
use crate::error::Result;

/// The most digits before the point.
pub(crate) const WHOLE_DIGITS: u8 = 18;
const MOST_DECIMALS: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    Id,
    Number { decimals: u8 },
    Date,
    Boolean,
}

impl Kind {
    pub(super) fn read(entry: &Entry, decimals: u8) -> Result<Self> {
        entry.choice(&[
            ("text", Self::Text),
            ("id", Self::Id),
            ("number", Self::Number { decimals }),
            ("amount", Self::Number { decimals }),
            ("integer", Self::Number { decimals: 0 }),
            ("date", Self::Date),
            ("boolean", Self::Boolean),
        ])
    }

    /// The type of a table's other columns.
    pub(super) fn read_loosely(entry: &Entry) -> Result<Self> {
        Self::read(entry, MOST_DECIMALS)
    }

    pub(crate) fn data_type(self) -> DataType {
        match self {
            Self::Text | Self::Id => DataType::Utf8View,
            Self::Number { decimals } => {
                DataType::Decimal128(WHOLE_DIGITS + decimals, decimals.cast_signed())
            }
            Self::Date => DataType::Date32,
            Self::Boolean => DataType::Boolean,
        }
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self, Self::Number { .. })
    }
}

/// Who answers for some data, and how it may be handled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stewardship {
    pub system: String,
    pub owner: String,
    pub class: String,
}

impl Stewardship {
    pub(super) fn read(entry: &Entry, outer: &Self) -> Result<Self> {
        let read =
            |name, outer: &String| Ok::<_, crate::Error>(entry.optional_text(name)?.unwrap_or(outer.clone()));
        Ok(Self {
            system: read("system", &outer.system)?,
            owner: read("owner", &outer.owner)?,
            class: read("class", &outer.class)?,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Codes {
    pub codes: Vec<String>,
    /// Each code and alias, with the code that it stands for.
    spellings: HashMap<String, String, RandomState>,
    /// The same without letter case or width. None where that would leave two codes alike.
    folded: HashMap<String, Option<String>, RandomState>,
}

impl Codes {
    pub(super) fn read(entry: &Entry) -> Result<Arc<Self>> {
        let listed = match entry.value.as_record() {
            Some(_) => entry.entries()?.into_iter().map(|(code, more)| Ok((code, more.texts()?))).collect(),
            None => entry.texts().map(|codes| codes.into_iter().map(|code| (code, Vec::new())).collect()),
        };
        let listed: Vec<(String, Vec<String>)> = listed?;
        let (mut spellings, mut folded) = (HashMap::default(), HashMap::<_, Option<String>, _>::default());
        for (code, aliases) in &listed {
            for spelling in aliases.iter().chain([code]) {
                if spellings.insert(spelling.clone(), code.clone()).is_some_and(|other| other != *code) {
                    return Err(entry.fault(format!("`{spelling}` stands for two codes")));
                }
                folded
                    .entry(fold(spelling))
                    .or_insert_with(|| Some(code.clone()))
                    .take_if(|other| other != code);
            }
        }
        Ok(Arc::new(Self { codes: listed.into_iter().map(|(code, _)| code).collect(), spellings, folded }))
    }

    pub(crate) fn code(&self, text: &str) -> Option<&str> {
        self.spellings.get(text).or_else(|| self.folded.get(&fold(text))?.as_ref()).map(String::as_str)
    }
}

fn fold(code: &str) -> String {
    code.chars().map(narrow).flat_map(char::to_lowercase).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub name: String,
    pub kind: Kind,
    pub required: bool,
    pub optional: bool,
    pub codes: Option<Arc<Codes>>,
    pub min: Option<Decimal>,
    pub max: Option<Decimal>,
    /// Its name first.
    pub headings: Names,
    /// Whether the unit in a title is about it.
    pub is_money: bool,
    pub title: Wording,
    pub stewardship: Stewardship,
}

pub(super) type CodeLists = HashMap<String, Arc<Codes>>;

impl Column {
    pub(crate) fn plain(name: &str, kind: Kind, stewardship: &Stewardship) -> Self {
        Self {
            name: name.into(),
            kind,
            required: true,
            optional: false,
            codes: None,
            min: None,
            max: None,
            headings: Names::new([name]),
            is_money: false,
            title: name.into(),
            stewardship: stewardship.clone(),
        }
    }

    pub(super) fn read(name: &str, entry: &Entry, lists: &CodeLists, table: &Stewardship) -> Result<Self> {
        let is_money = |kind: &Entry| kind.value.as_text() == Some("amount");
        if name.starts_with('#') {
            return Err(entry.fault("a name cannot begin with `#`; give that as one of its `headings`"));
        } else if entry.value.as_record().is_none() {
            return Ok(Self { is_money: is_money(entry), ..Self::plain(name, Kind::read(entry, 2)?, table) });
        }
        #[rustfmt::skip]
        entry.keys(&[
            "type", "decimals", "required", "optional", "codes", "min", "max", "headings", "title", "class", "owner",
            "system",
        ])?;
        let decimals = entry.number("decimals")?.map_or(Some(2), |number| number.to_string().parse().ok());
        let decimals = (decimals.filter(|decimals| *decimals <= MOST_DECIMALS))
            .ok_or_else(|| entry.at("decimals").fault(format!("expected 0 to {MOST_DECIMALS}")))?;
        let kind = entry.given("type").map_or(Ok(Kind::Text), |kind| Kind::read(&kind, decimals))?;
        let misplaced: &[&str] = match kind {
            Kind::Text | Kind::Id => &["decimals", "min", "max"],
            Kind::Number { .. } => &["codes"],
            Kind::Date | Kind::Boolean => &["decimals", "min", "max", "codes"],
        };
        if let Some(stray) = misplaced.iter().find_map(|key| entry.given(key)) {
            return Err(stray.fault("does not apply to this type"));
        }
        let codes = |codes: Entry| match codes.value.as_text() {
            Some(list) => {
                lists.get(list).cloned().ok_or_else(|| codes.fault(format!("no list is called `{list}`")))
            }
            None => Codes::read(&codes),
        };
        let (optional, title) = (entry.flag("optional", false)?, entry.wording("title", name)?);
        let aliases = entry.at("headings").texts()?;
        Ok(Self {
            required: entry.flag("required", !optional)?,
            optional,
            codes: entry.given("codes").map(codes).transpose()?,
            min: entry.number("min")?,
            max: entry.number("max")?,
            headings: Names::new([name].into_iter().chain(aliases.iter().map(String::as_str))),
            is_money: is_money(&entry.at("type")),
            title,
            ..Self::plain(name, kind, &Stewardship::read(entry, table)?)
        })
    }

    pub(crate) fn labels(&self) -> Option<Type> {
        self.codes.as_ref().map(|list| Type::label(&list.codes))
    }
}
