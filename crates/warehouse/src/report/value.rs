//! The report as a step's output.

use countersign_core::{Decimal, Type, Value};

use super::{Account, Defect, Finding, Report};

/// A run keeps so many defects of each finding. `countersign data check` lists more.
const KEPT_DEFECTS: usize = 20;

impl Report {
    pub fn value_type() -> Type {
        let fields =
            |names: &'static str, of_type: Type| names.split(' ').map(move |name| (name, of_type.clone()));
        let records = |texts, numbers, more: Vec<(&'static str, Type)>| {
            Type::list(Type::record(
                fields(texts, Type::Text).chain(fields(numbers, Type::Number)).chain(more),
            ))
        };
        let excluded = ("excluded", records("rule", "rows", vec![("reason", Type::wording())]));
        let (counts, names) = ("rows_in repeated used rejected", Type::list(Type::Text));
        let table = vec![("title", Type::wording()), ("files", names.clone()), excluded.clone()];
        let defects = records("file cell", "row", vec![("cause", Type::wording())]);
        let finding = vec![("mandatory", Type::Boolean), ("defects", defects)];
        Type::record([
            ("tables", records("name system owner class", counts, table)),
            ("layers", records("name", counts, vec![excluded])),
            ("findings", records("relation table rule column system owner", "count", finding)),
            ("by_owner", records("system owner", "rows defects", Vec::new())),
            ("unused", names),
        ])
    }

    pub fn to_value(&self) -> Value {
        let tables = self.tables.iter().map(|table| {
            let about = [
                ("name", text(&table.name)),
                ("title", table.title.clone().into()),
                ("system", text(&table.system)),
                ("owner", text(&table.owner)),
                ("class", text(&table.class)),
                ("files", texts(&table.files)),
            ];
            Value::record(about.into_iter().chain(account(&table.account)))
        });
        let layers = self.layers.iter().map(|layer| {
            Value::record([("name", text(&layer.name))].into_iter().chain(account(&layer.account)))
        });
        let owners = self.by_owner().into_iter().map(|line| {
            let counts = [("rows", count(line.rows)), ("defects", count(line.defects))];
            Value::record(
                [("system", text(&line.system)), ("owner", text(&line.owner))].into_iter().chain(counts),
            )
        });
        Value::record([
            ("tables", Value::list(tables)),
            ("layers", Value::list(layers)),
            ("findings", Value::list(self.findings.iter().map(finding))),
            ("by_owner", Value::list(owners)),
            ("unused", texts(&self.unused)),
        ])
    }
}

fn account(account: &Account) -> [(&'static str, Value); 5] {
    let excluded = account.excluded.iter().map(|it| {
        Value::record([
            ("rule", text(&it.rule)),
            ("reason", it.reason.clone().into()),
            ("rows", count(it.rows)),
        ])
    });
    [
        ("rows_in", count(account.rows_in)),
        ("repeated", count(account.repeated)),
        ("used", count(account.used)),
        ("excluded", Value::list(excluded)),
        ("rejected", count(account.rejected)),
    ]
}

fn finding(finding: &Finding) -> Value {
    let defect = |defect: &Defect| {
        Value::record([
            optional("file", defect.file.clone()),
            optional("row", defect.row),
            optional("cell", defect.cell.clone()),
            ("cause", defect.cause.clone().into()),
        ])
    };
    Value::record([
        ("relation", text(&finding.relation)),
        ("table", text(&finding.table)),
        ("rule", text(&finding.rule)),
        optional("column", finding.column.clone()),
        ("system", text(&finding.system)),
        ("owner", text(&finding.owner)),
        ("mandatory", finding.mandatory.into()),
        ("count", count(finding.count)),
        ("defects", Value::list(finding.defects.iter().take(KEPT_DEFECTS).map(defect))),
    ])
}

fn optional(name: &str, value: Option<impl Into<Value>>) -> (&str, Value) {
    (name, value.map_or_else(|| Value::missing(name), Into::into))
}

fn text(text: &str) -> Value {
    text.into()
}

fn texts(texts: &[String]) -> Value {
    Value::list(texts.iter().map(|it| text(it)))
}

fn count(count: u64) -> Value {
    Decimal::from(count).into()
}
