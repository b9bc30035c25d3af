//! What the tables say of a supplier.
//!
//! No part of it has a cell as its origin. These tables are read again before anyone approves, and a new file must
//! void a pending approval only if it says something new of this supplier.

use countersign_core::name::canonical;
use countersign_core::{Type, Value};

use super::listing::Listing;
use super::tables::Found;
use super::{plain, texts};
use crate::screening::Party;

const DETAILS: [(&str, Type); 3] =
    [("score", Type::Number), ("licence_until", Type::Date), ("account_changed", Type::Date)];

pub(super) fn of_type() -> Type {
    let truths = [
        "screened",
        "has_list",
        "lists_sound",
        "blocked",
        "approved",
        "account_matches",
        "conflicted",
        "has_details",
    ]
    .map(|name| (name, Type::Boolean));
    let others = [
        ("status", Type::Text),
        ("resembles", Type::wording()),
        ("group_key", Type::Text),
        ("interested", Type::list(Type::Text)),
    ];
    Type::record(others.into_iter().chain(truths).chain(DETAILS))
}

fn text(record: &Value, name: &str) -> Option<String> {
    record.field(name).to_text()
}

fn says(row: &Value, kind: &str, words: &Value) -> bool {
    let status = text(row, "status").map(|status| canonical(status.trim_end_matches(['.', '。'])));
    texts(&words.field(kind)).iter().any(|word| Some(canonical(word)) == status)
}

/// Its row, or the unknown value that says why it has none. Of a supplier that is listed twice, the worse status stands.
pub(super) fn row(request: &Value, suppliers: &Found, words: &Value) -> Result<Value, Value> {
    let standing = |row: &&Value| (!says(row, "blocked", words), says(row, "approved", words));
    let worst = listed(request, suppliers)?.iter().min_by_key(standing);
    Ok(worst.map_or_else(|| Value::missing("supplier"), Value::without_origins))
}

/// The supplier with its accounts, and its group.
pub(super) fn parties(request: &Value, row: &Result<Value, Value>) -> Vec<Party> {
    let identifiers = [request].into_iter().chain(row).filter_map(|it| text(it, "bank_account")).collect();
    let supplier = Party { name: text(request, "supplier").unwrap_or_default(), identifiers };
    let group =
        row.iter().filter_map(|row| text(row, "group")).map(|name| Party { name, ..Party::default() });
    [supplier].into_iter().chain(group).collect()
}

pub(super) fn describe(
    request: &Value,
    row: &Result<Value, Value>,
    has_table: bool,
    listing: &Listing,
    words: &Value,
) -> Value {
    let master = row.clone().unwrap_or_else(|_| Value::missing("supplier"));
    let is_blocked = says(&master, "blocked", words) || listing.is_blocked;
    let approved = match row {
        _ if is_blocked => false.into(),
        Err(unknown) => unknown.clone(),
        Ok(row) => says(row, "approved", words).into(),
    };
    let group = text(&master, "group")
        .filter(|group| group.chars().any(char::is_alphanumeric))
        .or_else(|| text(request, "supplier"));
    let [asked, known] =
        [request, &master].map(|record| text(record, "bank_account").map(|account| plain(&account)));
    let interested = interested(&master);
    let conflicted = text(&request.field("keys"), "requester").is_some_and(|name| interested.contains(&name));
    let details = DETAILS.map(|(name, _)| (name, master.field(name)));
    let found = [
        ("status", if is_blocked { "blocked".into() } else { master.field("status") }),
        ("group_key", group.map_or_else(|| Value::missing("supplier"), |group| plain(&group).into())),
        ("screened", (has_table || listing.has_list).into()),
        ("has_list", listing.has_list.into()),
        ("lists_sound", listing.lists_sound()),
        ("resembles", listing.resembles()),
        ("blocked", is_blocked.into()),
        ("approved", approved),
        ("account_matches", (known.is_some() && asked == known).into()),
        ("interested", Value::list(interested.into_iter().map(Value::from))),
        ("conflicted", conflicted.into()),
        ("has_details", (conflicted || details.iter().any(|(_, value)| !value.is_missing())).into()),
    ];
    Value::record(found.into_iter().chain(details))
}

/// Its rows, of which there is at least one.
fn listed<'t>(request: &Value, suppliers: &'t Found) -> Result<&'t [Value], Value> {
    let (table, supplier) = (suppliers.as_ref().map_err(Value::clone)?, request.field("supplier"));
    let name = supplier.as_text().ok_or_else(|| supplier.clone())?;
    let rows = table.rows("supplier", name);
    if rows.is_empty() {
        Err(table.lacks(&format!("supplier `{name}`"), &format!("供应商“{name}”")))
    } else {
        Ok(rows)
    }
}

/// Whoever has declared an interest in it.
fn interested(master: &Value) -> Vec<String> {
    let declared = master.field("conflicts");
    let names = declared.as_text().unwrap_or_default().split([';', '；', '、', ',', '，']);
    names.map(canonical).filter(|name| !name.is_empty()).collect()
}
