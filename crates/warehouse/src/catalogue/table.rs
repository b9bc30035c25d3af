//! A table's contract.

use std::sync::Arc;

use countersign_core::Wording;
use countersign_core::numeral::Notation;
use countersign_documents::DateOrder;
use datafusion::arrow::datatypes::{Field, Schema, SchemaRef};

use super::column::{CodeLists, Column, Kind, Stewardship};
use super::entry::Entry;
use super::pattern::{Fit, Pattern};
use crate::error::Result;

#[derive(Debug)]
pub(crate) struct Table {
    pub name: String,
    pub title: Wording,
    pub files: Vec<Pattern>,
    pub stewardship: Stewardship,
    pub optional: bool,
    pub columns: Vec<Column>,
    pub other_columns: Option<Kind>,
    /// This and the like are positions in `columns`.
    pub key: Vec<usize>,
    pub as_of: Option<usize>,
    /// Columns, each with the parameter that it must equal.
    pub only: Vec<(usize, String)>,
    pub layout: Layout,
    pub query: Option<Extract>,
}

/// The query that fills a table from a database.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extract {
    pub table: String,
    /// The name of one of the operator's databases.
    pub connection: String,
    pub sql: String,
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub captions: bool,
    pub quotes: bool,
    /// Several files hold different columns of the same keys.
    pub side_by_side: bool,
    pub blank: Vec<String>,
    pub withheld: Vec<String>,
    /// The power of ten in which its amounts are kept, and in which a file that states none gives them.
    pub unit: i8,
    pub notation: Option<Notation>,
    pub order: Option<DateOrder>,
}

impl Layout {
    fn read(entry: &Entry) -> Result<Self> {
        let keys = ["captions", "quotes", "parts", "blank", "withheld", "unit", "decimal_mark", "dates"];
        entry.keys(&keys)?;
        let parts = entry.given("parts").map(|parts| parts.choice(&[("rows", false), ("columns", true)]));
        let marks = [("point", Notation::Point), ("comma", Notation::Comma)];
        let orders = [
            ("day_first", DateOrder::DayFirst),
            ("month_first", DateOrder::MonthFirst),
            ("year_first", DateOrder::YearFirst),
        ];
        let unit = entry.number("unit")?.map_or(Some(0), |unit| {
            (0..=9).find(|power: &i8| unit == 10_u32.pow(power.unsigned_abs().into()).into())
        });
        Ok(Self {
            captions: entry.flag("captions", false)?,
            quotes: entry.flag("quotes", true)?,
            side_by_side: parts.transpose()?.unwrap_or(false),
            blank: entry.at("blank").texts()?,
            withheld: entry.at("withheld").texts()?,
            unit: unit.ok_or_else(|| entry.at("unit").fault("expected a power of ten, such as 1000"))?,
            notation: entry.given("decimal_mark").map(|mark| mark.choice(&marks)).transpose()?,
            order: entry.given("dates").map(|order| order.choice(&orders)).transpose()?,
        })
    }
}

impl Table {
    pub(super) fn read(name: &str, entry: &Entry, lists: &CodeLists) -> Result<Self> {
        #[rustfmt::skip]
        entry.keys(&[
            "title", "files", "owner", "system", "class", "optional", "key", "as_of", "only", "columns",
            "other_columns", "controls", "layout", "query",
        ])?;
        let outer = Stewardship { class: "confidential".into(), ..Stewardship::default() };
        let stewardship = Stewardship::read(entry, &outer)?;
        let columns = entry.at("columns").entries()?;
        let columns = columns.iter().map(|(name, column)| Column::read(name, column, lists, &stewardship));
        let files = match entry.at("files").texts()? {
            written if written.is_empty() => Pattern::of_table(name).map(|pattern| vec![pattern]),
            written => written.iter().map(|pattern| Pattern::new(pattern)).collect(),
        };
        let extract = |query: Entry| {
            query.keys(&["connection", "sql"])?;
            let (connection, sql) = (query.at("connection").text()?, query.at("sql").text()?);
            Ok::<_, crate::Error>(Extract { table: name.into(), connection, sql })
        };
        let mut table = Self {
            name: name.into(),
            title: entry.wording("title", name)?,
            files: files.map_err(|cause| entry.at("files").fault(cause.to_string()))?,
            optional: entry.flag("optional", false)?,
            columns: columns.collect::<Result<_>>()?,
            other_columns: entry.given("other_columns").map(|kind| Kind::read_loosely(&kind)).transpose()?,
            layout: Layout::read(&entry.at("layout"))?,
            query: entry.given("query").map(extract).transpose()?,
            key: Vec::new(),
            as_of: None,
            only: Vec::new(),
            stewardship,
        };
        table.key =
            entry.at("key").items().iter().map(|column| table.named(column)).collect::<Result<_>>()?;
        table.as_of = entry.given("as_of").map(|column| table.named(&column)).transpose()?;
        for (column, parameter) in entry.at("only").entries()? {
            table.only.push((table.find(&column, &parameter)?, parameter.text()?));
        }
        table.flaw().map_or(Ok(()), |flaw| Err(entry.fault(flaw)))?;
        Ok(table)
    }

    fn flaw(&self) -> Option<String> {
        let shares = |(index, column): (usize, &Column)| {
            let mut later = self.columns.iter().skip(index + 1);
            let other = later.find(|other| other.headings.overlaps(&column.headings))?;
            Some(format!("`{}` and `{}` have the same heading", column.name, other.name))
        };
        if self.columns.is_empty() {
            Some("it has no `columns`".into())
        } else if self.as_of.and_then(|at| self.columns.get(at)).is_some_and(|as_of| as_of.kind != Kind::Date)
        {
            Some("`as_of` must name a column of dates".into())
        } else if self.layout.side_by_side && self.key.len() != self.columns.len() {
            Some("with `parts: columns`, list the key's columns and no others".into())
        } else if (self.layout.captions || self.other_columns.is_some()) && self.key.is_empty() {
            Some("`captions` and `other_columns` need a `key`".into())
        } else {
            self.columns.iter().enumerate().find_map(shares)
        }
    }

    pub(super) fn find(&self, name: &str, at: &Entry) -> Result<usize> {
        let position = self.columns.iter().position(|column| column.name == name);
        position.ok_or_else(|| at.fault(format!("`{}` has no column `{name}`", self.name)))
    }

    pub(super) fn named(&self, entry: &Entry) -> Result<usize> {
        self.find(&entry.text()?, entry)
    }

    pub(crate) fn names(&self, positions: &[usize]) -> Vec<&str> {
        positions.iter().filter_map(|at| self.columns.get(*at)).map(|column| column.name.as_str()).collect()
    }

    pub(crate) fn fit(&self, name: &str) -> Option<Fit> {
        self.files.iter().filter_map(|pattern| pattern.fit(name)).max_by_key(|fit| fit.weight)
    }

    pub(crate) fn schema(&self) -> SchemaRef {
        let field = |column: &Column| Field::new(&column.name, column.kind.data_type(), true);
        Arc::new(Schema::new(self.columns.iter().map(field).collect::<Vec<_>>()))
    }
}
