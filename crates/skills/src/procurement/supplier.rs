//! What the tables say of a supplier.
//!
//! No part of it has a cell as its origin. These tables are read again before anyone approves, and a new file must
//! void a pending approval only if it says something new of this supplier.

use countersign_core::name::canonical;
use countersign_core::{Type, Value};

use super::tables::Found;
use super::{plain, texts};

const DETAILS: [(&str, Type); 3] =
    [("score", Type::Number), ("licence_until", Type::Date), ("account_changed", Type::Date)];

pub(super) fn of_type() -> Type {
    let truths = ["screened", "blocked", "approved", "account_matches", "conflicted", "has_details"]
        .map(|name| (name, Type::Boolean));
    let others = [("status", Type::Text), ("group_key", Type::Text), ("interested", Type::list(Type::Text))];
    Type::record(others.into_iter().chain(truths).chain(DETAILS))
}

pub(super) fn describe(
    request: &Value,
    suppliers: &Found,
    blocked: &Found,
    has_lost_list: bool,
    words: &Value,
) -> Value {
    let text = |record: &Value, name| record.field(name).to_text();
    let says = |row: &Value, kind| {
        let status = text(row, "status").map(|status| canonical(&status));
        texts(&words.field(kind)).iter().any(|word| Some(canonical(word)) == status)
    };
    // Of a supplier that is listed twice, the worse status stands.
    let row = listed(request, suppliers)
        .map(|rows| rows.iter().min_by_key(|row| (!says(row, "blocked"), says(row, "approved"))).cloned());
    let row = row.map(|row| row.unwrap_or_else(|| Value::missing("supplier")).without_origins());
    let master = row.clone().unwrap_or_else(|_| Value::missing("supplier"));

    let names = [("supplier", text(request, "supplier")), ("supplier", text(&master, "group"))];
    let accounts = [request, &master].map(|record| ("bank_account", text(record, "bank_account")));
    let is_on_list = |(key, name): (_, Option<String>)| {
        blocked.iter().zip(name).any(|(list, name)| !list.rows(key, &name).is_empty())
    };
    let is_blocked = says(&master, "blocked") || names.into_iter().chain(accounts).any(is_on_list);
    let approved = match (&row, blocked) {
        _ if is_blocked => false.into(),
        (Err(unknown), _) => unknown.clone(),
        (_, Err(unknown)) if has_lost_list => unknown.clone(),
        (Ok(row), _) => says(row, "approved").into(),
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
        ("screened", (suppliers.is_ok() || blocked.is_ok()).into()),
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
