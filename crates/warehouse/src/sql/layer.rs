//! A layer, taken apart. It has only shapes in which every row can be accounted for.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use datafusion::arrow::datatypes::{DataType, Field, Schema, SchemaRef};
use datafusion::common::{Column, DFSchema};
use datafusion::logical_expr::{
    Aggregate, Expr, ExprSchemable, JoinType, LogicalPlan, LogicalPlanBuilder, LogicalTableSource,
};
use datafusion::sql::sqlparser::ast;

use super::functions::WHOLE;
use super::guards::analyse;
use super::planner::{Planner, parse_expression};
use crate::catalogue::Rule;
use crate::error::{Error, Result};

/// A relation, and one of its columns.
pub(crate) type Read = (String, String);

#[derive(Debug)]
pub(crate) struct Layer {
    pub name: String,
    pub schema: SchemaRef,
    /// Several with `UNION ALL`.
    pub selects: Vec<Select>,
    /// Each with its condition, on the layer's own columns.
    pub rules: Vec<(Rule, Expr)>,
}

#[derive(Debug)]
pub(crate) struct Select {
    pub from: Scan,
    pub lookups: Vec<Lookup>,
    pub summary: Option<Aggregate>,
    pub columns: Vec<Expr>,
    /// The SQL of each column that has a name of its own.
    written: Vec<(String, String)>,
}

#[derive(Debug)]
pub(crate) struct Scan {
    pub relation: String,
    pub alias: String,
}

#[derive(Debug)]
pub(crate) struct Lookup {
    pub scan: Scan,
    pub on: Expr,
    pub must_match: bool,
}

impl Layer {
    pub(super) fn plan(
        name: &str,
        query: &ast::Query,
        rules: &[Rule],
        planner: &Planner<'_>,
    ) -> Result<Self> {
        let plan = planner.query(query)?;
        let branches = branches(&plan);
        let selects =
            branches.iter().zip(written(&query.body)).map(|(plan, written)| Select::of(plan, written));
        let selects = selects.collect::<Result<Vec<_>>>()?;
        if selects.len() != branches.len() || query.with.is_some() {
            return Err(Error::query("WITH and queries within queries are not allowed; make each a layer"));
        }
        let schema = schema_of(analyse(plan)?.schema())?;
        let rules = rules.iter().map(|rule| {
            let condition = condition(&rule.when, &schema, planner);
            Ok((
                rule.clone(),
                condition.map_err(|cause| Error::query(format!("rule `{}`: {cause}", rule.name)))?,
            ))
        });
        Ok(Self { name: name.into(), selects, rules: rules.collect::<Result<_>>()?, schema })
    }

    pub(crate) fn scans(&self) -> impl Iterator<Item = &Scan> {
        self.selects.iter().flat_map(Select::scans)
    }

    /// What decides which rows it has: the columns in its joins, groups and rules.
    pub(crate) fn deciding(&self) -> BTreeSet<Read> {
        let ruled = self.rules.iter().flat_map(|(_, condition)| condition.column_refs());
        let mut reads: BTreeSet<Read> =
            ruled.map(|column| (self.name.clone(), column.name.clone())).collect();
        for select in &self.selects {
            let groups = select.summary.iter().flat_map(|summary| &summary.group_expr);
            let conditions = select.lookups.iter().map(|lookup| &lookup.on).chain(groups);
            reads.extend(conditions.flat_map(Expr::column_refs).filter_map(|column| select.resolve(column)));
        }
        reads
    }
}

fn branches(plan: &LogicalPlan) -> Vec<&LogicalPlan> {
    match plan {
        LogicalPlan::Union(union) => union.inputs.iter().flat_map(|input| branches(input)).collect(),
        other => vec![other],
    }
}

fn written(body: &ast::SetExpr) -> Vec<Vec<(String, String)>> {
    let named = |item: &ast::SelectItem| match item {
        ast::SelectItem::ExprWithAlias { expr, alias } => Some((alias.value.clone(), expr.to_string())),
        _ => None,
    };
    match body {
        ast::SetExpr::SetOperation { left, right, .. } => [written(left), written(right)].concat(),
        ast::SetExpr::Query(query) => written(&query.body),
        ast::SetExpr::Select(select) => vec![select.projection.iter().filter_map(named).collect()],
        _ => vec![Vec::new()],
    }
}

/// One type for all texts and one family for all numbers, so that later layers meet nothing else.
fn schema_of(planned: &DFSchema) -> Result<SchemaRef> {
    let mut names = HashSet::new();
    let fields = planned.fields().iter().map(|field| {
        let name = field.name();
        let data_type = match field.data_type() {
            _ if !names.insert(name) => return Err(Error::query(format!("two columns are called `{name}`"))),
            _ if name.starts_with('#') => return Err(Error::query("a column's name cannot begin with `#`")),
            DataType::Interval(_) => {
                return Err(Error::query(format!("`{name}` is an interval; count its days")));
            }
            text if text.is_string() => DataType::Utf8View,
            whole if whole.is_integer() => WHOLE,
            other => other.clone(),
        };
        Ok(Field::new(name, data_type, true))
    });
    Ok(Arc::new(Schema::new(fields.collect::<Result<Vec<_>>>()?)))
}

fn condition(sql: &str, schema: &SchemaRef, planner: &Planner<'_>) -> Result<Expr> {
    let columns = DFSchema::try_from(schema.clone())?;
    let condition = planner.expression(parse_expression(sql)?, &columns)?;
    if condition.get_type(&columns)? != DataType::Boolean {
        return Err(Error::query("it must be true or false"));
    }
    let rows = LogicalPlanBuilder::scan("layer", Arc::new(LogicalTableSource::new(schema.clone())), None)?;
    analyse(rows.project([condition.clone()])?.build()?)?;
    Ok(condition)
}

fn refuse(plan: &LogicalPlan) -> Error {
    Error::query(match plan {
        LogicalPlan::Filter(_) => "WHERE and HAVING would drop rows unnamed; write a rule under `exclude`",
        LogicalPlan::Distinct(_) | LogicalPlan::Limit(_) => {
            "DISTINCT, LIMIT and UNION without ALL would drop rows unnamed"
        }
        LogicalPlan::Sort(_) => "a layer's rows have no order; leave out ORDER BY",
        LogicalPlan::Window(_) => "windows are not allowed; join a layer that has GROUP BY",
        LogicalPlan::Join(_) => "write each join as JOIN or LEFT JOIN, with ON, in a layer without GROUP BY",
        _ => "a layer must select from tables and layers, by their names",
    })
}

impl Select {
    fn of(plan: &LogicalPlan, written: Vec<(String, String)>) -> Result<Self> {
        let LogicalPlan::Projection(projection) = plan else { return Err(refuse(plan)) };
        let (summary, mut rest) = match &*projection.input {
            LogicalPlan::Aggregate(summary) => (Some(summary.clone()), &*summary.input),
            rows => (None, rows),
        };
        let mut lookups = Vec::new();
        while let (LogicalPlan::Join(join), None) = (rest, &summary) {
            let is_plain = join.on.is_empty() && matches!(join.join_type, JoinType::Inner | JoinType::Left);
            let on = join.filter.clone().filter(|_| is_plain).ok_or_else(|| refuse(rest))?;
            let must_match = join.join_type == JoinType::Inner;
            lookups.insert(0, Lookup { scan: Scan::of(&join.right)?, on, must_match });
            rest = &join.left;
        }
        Ok(Self { from: Scan::of(rest)?, lookups, summary, columns: projection.expr.clone(), written })
    }

    fn scans(&self) -> impl Iterator<Item = &Scan> {
        [&self.from].into_iter().chain(self.lookups.iter().map(|lookup| &lookup.scan))
    }

    fn resolve(&self, column: &Column) -> Option<Read> {
        let alias = column.relation.as_ref().map_or(&*self.from.alias, |relation| relation.table());
        Some((self.scans().find(|scan| scan.alias == alias)?.relation.clone(), column.name.clone()))
    }

    /// The columns that the one at this position is made from.
    pub(crate) fn reads(&self, position: usize) -> BTreeSet<Read> {
        let columns = self.columns.get(position).map(Expr::column_refs).unwrap_or_default();
        let below = |column| match &self.summary {
            None => HashSet::from([column]),
            Some(summary) => {
                let mut made = summary.group_expr.iter().chain(&summary.aggr_expr);
                let found = summary.schema.maybe_index_of_column(column).and_then(|at| made.nth(at));
                found.map(Expr::column_refs).unwrap_or_default()
            }
        };
        columns.into_iter().flat_map(below).filter_map(|column| self.resolve(column)).collect()
    }

    /// The column that the one at this position merely repeats.
    pub(crate) fn copies(&self, position: usize) -> Option<Read> {
        let Expr::Column(column) = self.columns.get(position)?.clone().unalias() else { return None };
        column.relation.as_ref().and_then(|_| self.resolve(&column))
    }

    pub(crate) fn formula(&self, position: usize) -> Option<String> {
        let column = self.columns.get(position)?;
        let name = if let Expr::Alias(alias) = column { Some(&alias.name) } else { None };
        let written = self.written.iter().find(|(alias, _)| Some(alias) == name);
        Some(written.map_or_else(|| column.schema_name().to_string(), |(_, sql)| sql.clone()))
    }
}

impl Scan {
    fn of(plan: &LogicalPlan) -> Result<Self> {
        match plan {
            LogicalPlan::TableScan(scan) => {
                Ok(Self { relation: scan.table_name.table().into(), alias: scan.table_name.table().into() })
            }
            LogicalPlan::SubqueryAlias(named) => {
                Ok(Self { alias: named.alias.table().into(), ..Self::of(&named.input)? })
            }
            other => Err(refuse(other)),
        }
    }
}
