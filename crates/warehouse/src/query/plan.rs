//! Rebuilds a `SELECT` so that it loses no row, and shows the sieve what it must judge.
//!
//! Every join becomes an outer join with a column that says whether it matched, and every rule a column.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use datafusion::common::{Column, ScalarValue, TableReference};
use datafusion::datasource::provider_as_source;
use datafusion::logical_expr::{Expr, JoinType, LogicalPlan, LogicalPlanBuilder, cast, ident, lit};

use super::Engine;
use super::feed::{Feed, SEQUENCE};
use crate::error::{Error, Result};
use crate::place::{KEY, ROW};
use crate::sql::{Layer, Lookup, Scan, Select};

pub(super) fn rule_column(rule: usize) -> String {
    format!("#rule {rule}")
}

pub(super) fn found_column(lookup: usize) -> String {
    format!("#found {lookup}")
}

/// The columns by which a row looks for its match, each with the hidden name that it goes by.
pub(super) fn sought(position: usize, lookup: &Lookup) -> impl Iterator<Item = (String, &Column)> {
    let is_ours =
        |column: &&Column| column.relation.as_ref().is_none_or(|it| it.table() != lookup.scan.alias);
    let columns: BTreeSet<&Column> = lookup.on.column_refs().into_iter().filter(is_ours).collect();
    columns
        .into_iter()
        .enumerate()
        .map(move |(index, column)| (format!("#sought {position} {index}"), column))
}

/// The plan's columns begin with those `wanted`, the row and the key. With it comes the count of rows fed in.
pub(super) fn build(
    engine: &Arc<Engine>,
    layer: &Layer,
    select: &Select,
    wanted: &[usize],
) -> Result<(LogicalPlan, Arc<AtomicU64>)> {
    let (mut rows, count) = feed(engine, &select.from)?;
    let mut hidden = vec![(ROW.to_owned(), ident(ROW)), (KEY.to_owned(), ident(KEY))];
    if let Some(summary) = &select.summary {
        rows = rows.aggregate(summary.group_expr.clone(), summary.aggr_expr.clone())?;
        hidden = vec![
            (ROW.into(), lit(ScalarValue::UInt64(None))),
            (KEY.into(), lit(ScalarValue::Utf8View(None))),
        ];
    } else if !select.lookups.is_empty() {
        hidden.push((SEQUENCE.into(), ident(SEQUENCE)));
    }
    for (position, lookup) in select.lookups.iter().enumerate() {
        let (other, found) = (feed(engine, &lookup.scan)?.0, found_column(position));
        let own = other.schema().columns().into_iter().filter(|column| !column.name.starts_with('#'));
        let other = other.project(own.map(Expr::Column).chain([lit(true).alias(&found)]))?;
        // DataFusion holds the left side in memory and streams the right.
        rows = other.join_on(rows.build()?, JoinType::Right, [lookup.on.clone()])?;
        hidden.push((found.clone(), ident(found)));
        hidden.extend(sought(position, lookup).map(|(name, column)| (name, Expr::Column(column.clone()))));
    }
    let typed = select.columns.iter().zip(layer.schema.fields());
    let typed = typed
        .map(|(column, field)| cast(column.clone().unalias(), field.data_type().clone()).alias(field.name()));
    let names: Vec<String> = hidden.iter().map(|(name, _)| name.clone()).collect();
    let rows = rows.project(typed.chain(hidden.into_iter().map(|(name, column)| column.alias(name))))?;

    let shown = wanted.iter().map(|column| layer.schema.field(*column).name()).chain(&names).map(ident);
    let rules =
        layer.rules.iter().enumerate().map(|(index, (_, when))| when.clone().alias(rule_column(index)));
    Ok((rows.project(shown.chain(rules))?.build()?, count))
}

fn feed(engine: &Arc<Engine>, scan: &Scan) -> Result<(LogicalPlanBuilder, Arc<AtomicU64>)> {
    let schema = engine.model.schema(&scan.relation).ok_or_else(|| Error::unknown(&scan.relation))?;
    let feed = Feed::new(engine, &scan.relation, &schema);
    let count = feed.count.clone();
    Ok((
        LogicalPlanBuilder::scan(
            TableReference::bare(&*scan.alias),
            provider_as_source(Arc::new(feed)),
            None,
        )?,
        count,
    ))
}
