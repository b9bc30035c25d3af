//! Quotes: how many suppliers have given one, and whether they look like one supplier under several names.

use countersign_core::located::Line;
use countersign_core::numeral::narrow;
use countersign_core::{Fault, FileRef, Parameter, Record, Signature, Type, Value};
use countersign_documents::{Content, Conventions, Reader, Records, TableError};
use countersign_tools::{Call, Outcome, Tool, async_trait};
use indexmap::{IndexMap, IndexSet};
use regex::Regex;

use super::tables::column;
use super::{VERSION, plain, unreadable, unsettled, words};
use crate::scans::Scans;
use crate::skill::{blocking, control, signature};

const CONTACTS: [&str; 2] = ["phone", "bank_account"];
/// Fewer digits are an extension or a sort code.
const LEAST_DIGITS: usize = 7;
/// A phone number is the same with or without its country and area codes.
const PHONE_DIGITS: usize = 8;

pub(super) struct Quotes {
    pub reader: Reader,
}

struct Quote {
    /// Its supplier, or the name of its file.
    from: String,
    amount: Option<Value>,
    /// Which of [`CONTACTS`] each is, and how it is printed.
    contacts: Vec<(&'static str, String)>,
}

#[async_trait]
impl Tool for Quotes {
    fn name(&self) -> &str {
        "procurement.quotes"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        let parameters = [
            ("files", Parameter::required(Type::list(Type::File))),
            ("supplier", Parameter::optional(Type::Text)),
            ("words", Parameter::required(Type::Any)),
        ];
        let returns = [("count", Type::Number), ("shared", Type::list(Type::Text)), ("amount", Type::Number)];
        Ok(signature(VERSION, parameters, Type::record(returns)))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let reader = self.reader.clone();
        blocking(move || {
            let (files, words, mut quotes) = (call.argument("files"), call.argument("words"), Vec::new());
            let files = crate::skill::files(&files)?.into_iter();
            let mut scans = Scans::default();
            for file in files.map(|file| (file.digest, file)).collect::<IndexMap<_, _>>().into_values() {
                let content = call.files.read(file)?;
                match in_table(&reader, file, &content, &words)? {
                    Some(rows) => quotes.extend(rows),
                    None => quotes.push(in_words(&reader, file, &content, &words, &mut scans)?),
                }
            }
            let output = compare(&quotes, call.argument("supplier").as_text().unwrap_or_default());
            Ok(Outcome { output, checks: scans.checks() })
        })
        .await
    }
}

/// None if the file is not a table of quotes.
fn in_table(
    reader: &Reader,
    file: &FileRef,
    content: &[u8],
    words: &Value,
) -> Result<Option<Vec<Quote>>, Fault> {
    let Ok(document) = reader.read(&file.name, content) else { return Ok(None) };
    let columns =
        [column("supplier", Content::Text, words).required(), column("amount", Content::Amount, words)];
    let columns: Vec<_> =
        columns.into_iter().chain(CONTACTS.map(|name| column(name, Content::Text, words))).collect();
    let rows = match Records::read(file, &document, &columns, Conventions::default()) {
        Ok(records) if records.found.len() > 1 => records.rows,
        Ok(_) | Err(TableError::NoColumn { .. }) => return Ok(None),
        Err(cause) => return Err(unreadable(format!("{}: {cause}", file.name))),
    };
    let quote = |values: Record| {
        let text = |name: &str| values.get(name)?.to_text();
        let contacts = CONTACTS.into_iter().filter_map(|kind| Some((kind, text(kind)?))).collect();
        Some(Quote { from: text("supplier")?, amount: values.get("amount").cloned(), contacts })
    };
    Ok(Some(rows.into_iter().filter_map(|row| quote(row.values)).collect()))
}

/// One quote, with the numbers that stand after a word for a phone or an account.
fn in_words(
    reader: &Reader,
    file: &FileRef,
    content: &[u8],
    words: &Value,
    scans: &mut Scans,
) -> Result<Quote, Fault> {
    // A quote may be a letter, or a form in a workbook.
    let lines: Vec<String> = match reader.read(&file.name, content) {
        Ok(document) => document.pages.iter().flat_map(|page| &page.lines).map(Line::text).collect(),
        Err(_) => {
            let lines = words::lines(reader, file, content)?;
            scans.add(&file.name, words::scanned_pages(&lines));
            lines.into_iter().map(|line| line.quote).collect()
        }
    };
    let text: String = lines.iter().flat_map(|line| line.chars().map(narrow).chain(['\n'])).collect();
    let mut contacts = Vec::new();
    for kind in CONTACTS {
        let labels: Vec<String> =
            column(kind, Content::Text, words).headings.iter().map(|label| regex::escape(label)).collect();
        let pattern =
            format!(r"(?i)(?:^|[^a-z])(?:{})[^0-9\n]{{0,16}}([0-9][0-9 ().-]*[0-9])", labels.join("|"));
        let pattern = Regex::new(&pattern).map_err(|cause| control("bad_words", cause))?;
        contacts.extend(
            pattern.captures_iter(&text).filter_map(|found| Some((kind, found.get(1)?.as_str().to_owned()))),
        );
    }
    Ok(Quote { from: file.name.clone(), amount: None, contacts })
}

fn compare(quotes: &[Quote], supplier: &str) -> Value {
    let mut users = IndexMap::new();
    for Quote { from, contacts, .. } in quotes {
        for (kind, printed) in contacts {
            let digits = printed.chars().map(narrow).filter(char::is_ascii_digit).rev();
            let digits: String =
                digits.take(if *kind == "phone" { PHONE_DIGITS } else { usize::MAX }).collect();
            if digits.len() >= LEAST_DIGITS {
                users
                    .entry((kind, digits))
                    .or_insert((printed, IndexMap::new()))
                    .1
                    .insert(plain(from), from.as_str());
            }
        }
    }
    let shared = users.into_values().filter(|(_, users)| users.len() > 1);
    let shared = shared.map(|(printed, users)| {
        format!("{printed} ({})", users.into_values().collect::<Vec<_>>().join(", ")).into()
    });
    let amount = quotes
        .iter()
        .rfind(|quote| plain(&quote.from) == plain(supplier))
        .and_then(|quote| quote.amount.clone());
    let unread = || {
        unsettled(
            format!("no table of quotes gives an amount for `{supplier}`"),
            format!("报价表中没有“{supplier}”的金额"),
        )
    };
    Value::record([
        ("count", quotes.iter().map(|quote| plain(&quote.from)).collect::<IndexSet<_>>().len().into()),
        ("shared", Value::list(shared)),
        ("amount", amount.unwrap_or_else(unread)),
    ])
}
