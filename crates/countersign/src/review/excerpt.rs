//! The part of a file around a place.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::{IntoParams, ToSchema};

use super::{Cells, Paragraphs};

const USUAL_COUNT: u32 = 40;
const MOST_COUNT: u32 = 200;

#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Excerpt {
    /// The size is in points, as every box on the page is.
    Page {
        page: u32,
        pages: u32,
        width: f32,
        height: f32,
    },
    Cells(Cells),
    Paragraphs(Paragraphs),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FileView {
    Pages,
    Cells,
    Paragraphs,
}

/// A source's place, and which stretch of the file to show. With no `from`, the stretch is around the place.
#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Window {
    pub page: Option<u32>,
    /// Such as `C7`, `Loans!C7`, or `12:12` for a whole row.
    #[param(value_type = Option<String>)]
    pub cell: Option<Address>,
    pub paragraph: Option<u32>,
    pub line: Option<u32>,
    /// The words to mark in that paragraph or line.
    pub quote: Option<String>,
    /// A sheet other than the cell's.
    pub sheet: Option<String>,
    /// The first row, paragraph or line.
    pub from: Option<u32>,
    pub from_column: Option<u32>,
    /// How many rows or paragraphs: 40 unless given, and at most 200.
    pub count: Option<u32>,
}

/// Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub sheet: Option<String>,
    pub row: u32,
    pub column: Option<u32>,
}

impl FileView {
    pub(super) fn of(name: &str) -> Option<Self> {
        match ending(name).as_str() {
            "pdf" => Some(Self::Pages),
            "xlsx" | "xlsm" | "xls" | "csv" | "tsv" => Some(Self::Cells),
            "docx" | "txt" | "md" | "yaml" | "yml" | "json" | "eml" => Some(Self::Paragraphs),
            _ => None,
        }
    }
}

impl Window {
    /// A place says how the file was read. Only without one does its name count.
    pub fn view_of(&self, name: &str) -> FileView {
        match self {
            Self { page: Some(_), .. } => FileView::Pages,
            Self { cell: Some(_), .. } | Self { sheet: Some(_), .. } => FileView::Cells,
            Self { paragraph: Some(_), .. } | Self { line: Some(_), .. } => FileView::Paragraphs,
            _ => FileView::of(name).unwrap_or(FileView::Paragraphs),
        }
    }

    /// Whether its cells are in a workbook, and not in text with separators.
    pub fn is_in_workbook(&self, name: &str) -> bool {
        self.sheet().is_some() || (self.cell.is_none() && ending(name).starts_with("xls"))
    }

    pub(super) fn sheet(&self) -> Option<&str> {
        self.sheet.as_deref().or(self.cell.as_ref().and_then(|cell| cell.sheet.as_deref()))
    }

    pub(super) fn count(&self) -> u32 {
        self.count.unwrap_or(USUAL_COUNT).clamp(1, MOST_COUNT)
    }

    /// How many come before the place.
    pub(super) fn lead(&self) -> u32 {
        self.count() / 3
    }
}

fn ending(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase()).unwrap_or_default()
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (sheet, place) =
            text.rsplit_once('!').map_or((None, text), |(sheet, it)| (Some(sheet.into()), it));
        let first = place.split_once(':').map_or(place, |(first, _)| first);
        let digits = first.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let mut letters = first.strip_suffix(digits).unwrap_or_default().bytes();
        let column =
            letters.try_fold(0_u32, |so_far, it| so_far.checked_mul(26)?.checked_add(u32::from(it - b'@')));
        let place = digits.parse().ok().filter(|row| *row > 0).zip(column);
        let (row, column) =
            place.ok_or_else(|| format!("`{text}` is not a cell, such as C7 or Loans!12:12"))?;
        Ok(Self { sheet, row, column: Some(column).filter(|column| *column > 0) })
    }
}

impl<'de> Deserialize<'de> for Address {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
