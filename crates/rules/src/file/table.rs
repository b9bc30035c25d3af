//! A decision table: rows of a condition and the outputs that follow from it.

use std::ops::Range;

use countersign_core::{Data, Fields, Record, Type, UnknownKind, Value, Wording};
use indexmap::{IndexMap, IndexSet};

use super::tracer::Tracer;
use super::{Listing, ListingKind, grammar};
use crate::expr::Cases;
use crate::types::{describe, unite};
use crate::yaml::{Entry, File, Node};
use crate::{Expr, Problem};

pub(super) const OUTPUTS: [&str; 2] = ["row", "basis"];
pub(super) const POLICIES: [(&str, Hit); 2] = [("first", Hit::First), ("unique", Hit::Unique)];
const MAX_GAPS_SHOWN: usize = 5;

#[derive(Debug)]
pub(super) struct Table {
    hit: Hit,
    rows: Vec<Row>,
    columns: Fields,
    /// The types that its conditions can name.
    scope: Fields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hit {
    First,
    Unique,
}

#[derive(Debug)]
struct Row {
    /// Counts from 1.
    number: usize,
    when: Expr,
    /// Where its condition is written.
    span: Range<usize>,
    then: IndexMap<String, Expr>,
    basis: Option<Wording>,
}

impl Table {
    /// `taken` holds the file's other outputs.
    pub(super) fn read(file: &File, node: &Node, scope: &Fields, taken: &Fields) -> Option<Self> {
        let keys = file.keys_of(node, grammar::TABLE)?;
        let hit =
            keys.get("hit").and_then(|word| file.choice(word, "hit policy", &POLICIES)).unwrap_or(Hit::First);
        let list = keys.require("rows")?;
        let nodes = file.list(list)?;
        if nodes.is_empty() {
            file.report(Problem::new(&list.span, "the table has no rows"));
        }
        let mut table = Self { hit, rows: Vec::new(), columns: Fields::new(), scope: scope.clone() };
        for node in nodes {
            let Some(keys) = file.keys_of(node, grammar::ROW) else { continue };
            let when = keys
                .require("when")
                .map(|when| file.expression(when).check_as("when", &Type::Boolean, scope));
            let basis = keys.get("basis").and_then(|basis| file.wording(basis));
            let Some(then) =
                keys.require("then").and_then(|then| table.read_outputs(file, then, scope, taken))
            else {
                continue;
            };
            table.rows.push(Row {
                number: table.rows.len() + 1,
                when: when.unwrap_or_else(Expr::faulty),
                span: keys.get("when").unwrap_or(node).span.clone(),
                then,
                basis,
            });
        }
        Some(table)
    }

    /// The first row sets the columns, and each later one must have the same.
    fn read_outputs(
        &mut self,
        file: &File,
        node: &Node,
        scope: &Fields,
        taken: &Fields,
    ) -> Option<IndexMap<String, Expr>> {
        let entries = file.mapping(node)?;
        if self.rows.is_empty() {
            for Entry { name, span, .. } in entries {
                if taken.contains_key(name) || OUTPUTS.contains(&name.as_str()) {
                    file.report(
                        Problem::new(span, format!("the file already has an output called `{name}`"))
                            .with_help("rename the column"),
                    );
                }
                self.columns.insert(name.clone(), crate::types::nothing());
            }
        }
        let names: Vec<String> = self.columns.keys().cloned().collect();
        let mut outputs = IndexMap::new();
        for (name, entry) in
            file.match_names(entries, "column", &names.iter().map(String::as_str).collect::<Vec<_>>())
        {
            let (output, column) = (file.expression(&entry.value).check(scope), self.columns.get_mut(name)?);
            match unite(column, output.of_type()) {
                Some(united) => *column = united,
                None => {
                    let message =
                        format!("`{name}` is {} here, unlike in the rows above", describe(output.of_type()));
                    file.report(
                        Problem::new(&entry.value.span, message)
                            .with_help(format!("there it is {}", describe(column))),
                    );
                }
            }
            outputs.insert(name.to_owned(), output);
        }
        for name in names.iter().filter(|name| !outputs.contains_key(*name)) {
            file.report(
                Problem::new(&node.span, format!("this row gives no `{name}`"))
                    .with_help("every row gives the same outputs; write NULL for none"),
            );
        }
        Some(outputs)
    }

    pub(super) fn output_types(&self) -> impl Iterator<Item = (String, Type)> + use<> {
        self.columns
            .clone()
            .into_iter()
            .chain(OUTPUTS.map(String::from).into_iter().zip([Type::Number, Type::wording()]))
    }

    pub(super) fn evaluate<'a>(&'a self, scope: &Record, tracer: &Tracer<'a>) -> Record {
        let mut tested = Vec::new();
        let chosen = self.choose(scope, &mut tested);
        let output = |name: String| {
            let row = match &chosen {
                Ok(row) => row,
                Err(cause) => {
                    let origin = tracer.origin("table", String::new(), tested.iter().copied(), scope);
                    return (name, Value::unknown(UnknownKind::Unsettled, cause.clone()).with_origin(origin));
                }
            };
            let then = row.then.get(&name);
            let value = match then {
                Some(then) => then.evaluate(scope),
                None if name == "row" => row.number.into(),
                None => row.basis.clone().map_or_else(|| Value::missing("basis"), Value::from),
            };
            let formula = then.map_or_else(
                || row.when.text().into(),
                |then| format!("if {}: {}", row.when.text(), then.text()),
            );
            let origin = tracer.origin(
                &format!("table row {}", row.number),
                formula,
                tested.iter().copied().chain(then),
                scope,
            );
            (name, value.with_origin(origin))
        };
        self.output_types().map(|(name, _)| name).map(output).collect()
    }

    /// The row that decides, or why none does. The conditions that had a say go into `tested`.
    fn choose<'a>(&'a self, scope: &Record, tested: &mut Vec<&'a Expr>) -> Result<&'a Row, Wording> {
        let mut chosen: Option<&Row> = None;
        for row in &self.rows {
            tested.push(&row.when);
            let holds = row.when.evaluate(scope);
            match (holds.as_boolean(), chosen) {
                (None, _) => {
                    return Err(holds.as_unknown().map(|unknown| unknown.cause.clone()).unwrap_or_default());
                }
                (Some(true), _) if self.hit == Hit::First => return Ok(row),
                (Some(true), None) => chosen = Some(row),
                (Some(true), Some(first)) if !first.agrees_with(row, scope) => {
                    let (a, b) = (first.number, row.number);
                    return Err(Wording::new(
                        format!("rows {a} and {b} of the table both match, with different outputs"),
                        format!("决策表第 {a} 行与第 {b} 行同时匹配，且结果不同"),
                    ));
                }
                (Some(_), _) => {}
            }
        }
        chosen.ok_or_else(|| Wording::new("no row of the table matches", "决策表中没有匹配的行"))
    }

    /// Gaps, overlaps and rows that never decide, each with a case that shows it.
    pub(super) fn survey(&self, constants: &Record) -> Vec<Problem> {
        let Some(last) = self.rows.last() else { return Vec::new() };
        let conditions: Vec<&Expr> = self.rows.iter().map(|row| &row.when).collect();
        let cases = Cases::of(&conditions, constants, &self.scope);
        let Some((all, cases)) = cases.and_then(|cases| Some((cases.all(self.hit == Hit::First)?, cases)))
        else {
            return vec![Problem::new(
                &last.span,
                "the table tells too many cases apart to be checked for gaps and overlaps",
            )];
        };
        let (mut gaps, mut overlaps, mut deciding) = (Vec::new(), IndexMap::new(), IndexSet::new());
        for (case, holding) in all {
            let rivals: Vec<&Row> = holding.iter().filter_map(|index| self.rows.get(*index)).collect();
            deciding.extend(rivals.iter().map(|row| row.number));
            let Some((first, others)) = rivals.split_first() else {
                gaps.push(case);
                continue;
            };
            for other in others.iter().filter(|other| !first.reads_as(other)) {
                overlaps
                    .entry((first.number, other.number))
                    .or_insert_with(|| (other.span.clone(), cases.describe(&case)));
            }
        }
        let help = format!(
            "a gap leaves the outputs unsettled, and this table has {}; add a row, or end with `when: true`",
            gaps.len()
        );
        let gaps = gaps.iter().take(MAX_GAPS_SHOWN).map(|case| {
            Problem::new(
                &last.span,
                format!("the table has a gap: no row matches when {}", cases.describe(case)),
            )
            .with_help(&help)
        });
        let overlaps = overlaps.into_iter().map(|((first, second), (span, case))| {
            Problem::new(
                &span,
                format!("rows {first} and {second} overlap, with different outputs, when {case}"),
            )
        });
        let idle = self.rows.iter().filter(|row| !deciding.contains(&row.number)).map(|row| {
            Problem::new(
                &row.span,
                format!(
                    "row {} never decides: it is never true, or the rows above overlap all of it",
                    row.number
                ),
            )
        });
        gaps.chain(overlaps).chain(idle).collect()
    }

    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.rows.iter().flat_map(|row| row.then.values().chain([&row.when]))
    }

    pub(super) fn list(&self) -> impl Iterator<Item = Listing> {
        self.rows.iter().map(|row| Listing {
            basis: row.basis.clone(),
            then: Some(Expr::record(row.then.clone()).text().into()),
            ..Listing::new(row.number.to_string(), ListingKind::Row, row.when.text())
        })
    }
}

impl Row {
    fn reads_as(&self, other: &Self) -> bool {
        self.then.iter().all(|(name, ours)| other.then.get(name).is_some_and(|theirs| ours.is_same(theirs)))
    }

    fn agrees_with(&self, other: &Self, scope: &Record) -> bool {
        self.then.iter().all(|(name, ours)| {
            other.then.get(name).is_some_and(|theirs| same(&ours.evaluate(scope), &theirs.evaluate(scope)))
        })
    }
}

/// Equal but for their origins.
fn same(a: &Value, b: &Value) -> bool {
    match (&a.data, &b.data) {
        (Data::List(a), Data::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| same(a, b))
        }
        (Data::Record(fields), Data::Record(_)) => {
            fields.iter().all(|(name, field)| same(field, &b.field(name)))
        }
        (a, b) => a == b,
    }
}
