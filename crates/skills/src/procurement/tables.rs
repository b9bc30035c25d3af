//! The reference tables, indexed. A batch asks for the same ones on every row, so they are read once.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use countersign_core::name::canonical;
use countersign_core::{Data, Fault, FileRef, Language, UnknownKind, Value};
use countersign_documents::Content::{self, Amount, Count, Date, Rate, Text};
use countersign_documents::{Column, Conventions, Reader, Records};
use countersign_tools::Call;

use super::request::codes;
use super::{plain, texts, unreadable, unsettled};
use crate::skill::blocking;

const MOST_KEPT: usize = 24;

/// One kind of table. Its rows are found by its `keys`.
pub(super) struct Kind {
    pub name: &'static str,
    keys: &'static [&'static str],
    required: &'static [(&'static str, Content)],
    optional: &'static [(&'static str, Content)],
}

pub(super) const BUDGETS: Kind = Kind {
    name: "budgets",
    keys: &["cost_centre"],
    required: &[("cost_centre", Text), ("currency", Text), ("budget", Amount), ("spent", Amount)],
    optional: &[("committed", Amount), ("from", Date), ("until", Date)],
};
pub(super) const SUPPLIERS: Kind = Kind {
    name: "suppliers",
    keys: &["supplier"],
    required: &[("supplier", Text), ("status", Text)],
    optional: &[
        ("group", Text),
        ("score", Rate),
        ("licence_until", Date),
        ("bank_account", Text),
        ("account_changed", Date),
        ("conflicts", Content::List),
    ],
};
pub(super) const RATES: Kind = Kind {
    name: "rates",
    keys: &["currency"],
    required: &[("currency", Text), ("date", Date), ("rate", Rate)],
    optional: &[("base", Text)],
};
pub(super) const PRICES: Kind = Kind {
    name: "prices",
    keys: &["item"],
    required: &[("item", Text), ("date", Date), ("currency", Text), ("unit_price", Amount)],
    optional: &[],
};
pub(super) const STOCK: Kind =
    Kind { name: "stock", keys: &["item"], required: &[("item", Text), ("quantity", Count)], optional: &[] };

pub(super) struct Table {
    pub file: String,
    /// By a key column's name and its value's form. Rows with a `date` are in its order.
    rows: HashMap<(&'static str, String), Vec<Value>>,
}

/// A table, or the unknown value that says why there is none.
pub(super) type Found = Result<Arc<Table>, Value>;

pub(super) struct Shelf {
    reader: Reader,
    kept: Mutex<VecDeque<(Reading, Arc<Table>)>>,
}

/// All that a table's content depends on.
#[derive(PartialEq, Eq)]
struct Reading {
    kind: &'static str,
    file: FileRef,
    words: Data,
}

impl Shelf {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, kept: Mutex::default() }
    }

    pub(super) async fn get(&self, kind: &'static Kind, call: &Call) -> Result<Found, Fault> {
        let (given, words, name) = (call.argument(kind.name), call.argument("words"), kind.name);
        let Some(file) = given.as_file().cloned() else {
            let absent = || {
                unsettled(
                    format!("there is no table `{name}` (see --data)"),
                    format!("未提供数据表 `{name}`（见 --data）"),
                )
            };
            return Ok(Err(if given.is_missing() { absent() } else { given.without_origins() }));
        };
        let reading = Reading { kind: name, file: file.clone(), words: words.data.clone() };
        if let Some((_, table)) = self.kept().iter().find(|(kept, _)| *kept == reading) {
            return Ok(Ok(table.clone()));
        }
        let (reader, files) = (self.reader.clone(), call.files.clone());
        let table =
            Arc::new(blocking(move || Table::read(kind, &reader, &file, &files.read(&file)?, &words)).await?);
        let mut kept = self.kept();
        kept.truncate(MOST_KEPT - 1);
        kept.push_front((reading, table.clone()));
        Ok(Ok(table))
    }

    fn kept(&self) -> MutexGuard<'_, VecDeque<(Reading, Arc<Table>)>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Table {
    fn read(
        kind: &Kind,
        reader: &Reader,
        file: &FileRef,
        content: &[u8],
        words: &Value,
    ) -> Result<Self, Fault> {
        let column = |&(name, content): &(&str, Content)| column(name, content, words);
        let columns =
            kind.required.iter().map(|it| column(it).required()).chain(kind.optional.iter().map(column));
        let document = reader.read(&file.name, content).map_err(unreadable)?;
        let records = Records::read(file, &document, &columns.collect::<Vec<_>>(), Conventions::default())
            .map_err(|cause| unreadable(format!("{}: {cause}", file.name)))?;
        let mut rows: HashMap<_, Vec<Value>> = HashMap::new();
        for mut row in records.rows {
            for (_, cell) in
                row.values.iter_mut().filter(|(name, _)| ["currency", "base"].contains(&name.as_str()))
            {
                if let [code] =
                    codes(cell.as_text().unwrap_or_default(), &words.field("currencies")).as_slice()
                {
                    cell.data = Value::from(code.as_str()).data;
                }
            }
            let row = Value::from(row.values);
            for key in kind.keys {
                // A row that cannot be found would be taken for one that is not there.
                if let Some(unknown) =
                    row.field(key).as_unknown().filter(|it| it.kind == UnknownKind::Unsettled)
                {
                    return Err(unreadable(unknown.cause.get(Language::En)));
                }
                if let Some(text) = row.field(key).as_text() {
                    rows.entry((*key, form(key, text))).or_default().push(row.clone());
                }
            }
        }
        rows.values_mut().for_each(|rows| rows.sort_by_cached_key(|row| row.field("date").as_date()));
        Ok(Self { file: file.name.clone(), rows })
    }

    pub(super) fn rows(&self, key: &'static str, text: &str) -> &[Value] {
        self.rows.get(&(key, form(key, text))).map_or(&[], Vec::as_slice)
    }

    /// The unknown value for something that the table does not have.
    pub(super) fn lacks(&self, en: &str, zh: &str) -> Value {
        unsettled(format!("{} has no {en}", self.file), format!("{} 中没有{zh}", self.file))
    }
}

/// A column that may also have one of the headings that the pack's words give it.
pub(super) fn column(name: &str, content: Content, words: &Value) -> Column {
    let mut column = Column::new(name, content);
    column.headings.extend(texts(&words.field("headings").field(name)));
    column
}

fn form(key: &str, text: &str) -> String {
    if key == "supplier" { plain(text) } else { canonical(text) }
}
