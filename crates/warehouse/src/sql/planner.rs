//! From the text of a query to a plan, with nothing in reach but the catalogue's relations and functions.

use std::ops::ControlFlow;
use std::sync::Arc;

use countersign_core::{Data, Record, Value};
use datafusion::arrow::datatypes::{DataType, SchemaRef};
use datafusion::common::{DFSchema, TableReference, plan_datafusion_err};
use datafusion::config::ConfigOptions;
use datafusion::logical_expr::planner::{ContextProvider, ExprPlanner};
use datafusion::logical_expr::{
    AggregateUDF, Expr, HigherOrderUDF, LogicalPlan, LogicalTableSource, ScalarUDF, TableSource, WindowUDF,
};
use datafusion::sql::planner::{ParserOptions, PlannerContext, SqlToRel};
use datafusion::sql::sqlparser::ast::{self, Visit, VisitMut};
use datafusion::sql::sqlparser::dialect::GenericDialect;
use datafusion::sql::sqlparser::parser::{Parser, ParserError};
use datafusion::sql::sqlparser::tokenizer::{Token, Tokenizer};

use super::functions::LIBRARY;
use super::{AS_OF, depth};
use crate::error::{Error, Result};

const MOST_BYTES: usize = 32 << 10;

pub(super) fn parse_query(sql: &str) -> Result<Box<ast::Query>> {
    parse(sql.trim_end().trim_end_matches(';'), |parser| parser.parse_query())
}

pub(super) fn parse_expression(sql: &str) -> Result<ast::Expr> {
    parse(sql, |parser| parser.parse_expr())
}

fn parse<T: Visit>(sql: &str, read: impl Fn(&mut Parser<'_>) -> Result<T, ParserError>) -> Result<T> {
    if sql.len() > MOST_BYTES {
        return Err(Error::query(format!("the SQL is longer than {MOST_BYTES} bytes; split it into layers")));
    }
    let tokens = Tokenizer::new(&GenericDialect, sql).tokenize_with_location().map_err(Error::query)?;
    depth::check_tokens(tokens.iter().map(|it| &it.token))?;
    let mut parser = Parser::new(&GenericDialect).with_tokens_with_locations(tokens);
    let tree = read(&mut parser).and_then(|read| parser.expect_token(&Token::EOF).map(|_| read));
    tree.map_err(Error::query).and_then(|tree| depth::check_tree(&tree).map(|()| tree))
}

/// The names after `FROM` and `JOIN`.
pub(super) fn relations(query: &ast::Query) -> Vec<String> {
    let mut names = Vec::new();
    let _ = ast::visit_relations(query, |name| {
        names.extend(name.0.last().and_then(|part| part.as_ident()).map(|name| name.value.clone()));
        ControlFlow::<()>::Continue(())
    });
    names
}

/// A value as SQL.
fn literal(value: &Value) -> String {
    match (&value.data, value.to_text()) {
        (Data::Number(_) | Data::Boolean(_), Some(text)) => text,
        (Data::Date(_), Some(text)) => format!("DATE '{text}'"),
        (_, Some(text)) => format!("'{}'", text.replace('\'', "''")),
        (_, None) => "NULL".into(),
    }
}

pub(super) struct Planner<'a> {
    schema_of: &'a dyn Fn(&str) -> Option<SchemaRef>,
    parameters: &'a Record,
    options: ConfigOptions,
}

impl<'a> Planner<'a> {
    pub(super) fn new(schema_of: &'a dyn Fn(&str) -> Option<SchemaRef>, parameters: &'a Record) -> Self {
        Self { schema_of, parameters, options: ConfigOptions::default() }
    }

    pub(super) fn query(&self, query: &ast::Query) -> Result<LogicalPlan> {
        let statement = self.bind(ast::Statement::Query(Box::new(query.clone())))?;
        Ok(self.translator().sql_statement_to_plan(statement)?)
    }

    pub(super) fn expression(&self, expr: ast::Expr, schema: &DFSchema) -> Result<Expr> {
        Ok(self.translator().sql_to_expr(self.bind(expr)?, schema, &mut PlannerContext::new())?)
    }

    fn translator(&self) -> SqlToRel<'_, Self> {
        let options = ParserOptions::new().with_parse_float_as_decimal(true);
        SqlToRel::new_with_options(self, options.with_enable_ident_normalization(false))
    }

    /// Puts values in the place of parameters.
    fn bind<T: VisitMut>(&self, mut tree: T) -> Result<T> {
        let bind = |expr: &mut ast::Expr| {
            let ast::Expr::Value(ast::ValueWithSpan { value: ast::Value::Placeholder(name), .. }) = expr
            else {
                return Ok(());
            };
            let value = self.parameters.get(name.trim_start_matches('$'));
            let value =
                value.ok_or_else(|| Error::query(format!("`{name}` is not among the `parameters`")))?;
            let lacks_date = value.is_missing() && name.trim_start_matches('$') == AS_OF;
            *expr = parse_expression(&if lacks_date { "CAST(NULL AS DATE)".into() } else { literal(value) })?;
            Ok(())
        };
        let outcome = ast::visit_expressions_mut(&mut tree, |expr| {
            bind(expr).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        outcome.break_value().map_or(Ok(tree), Err)
    }
}

fn is_called(wanted: &str, name: &str, aliases: &[String]) -> bool {
    name.eq_ignore_ascii_case(wanted) || aliases.iter().any(|alias| alias.eq_ignore_ascii_case(wanted))
}

impl ContextProvider for Planner<'_> {
    fn get_table_source(&self, name: TableReference) -> datafusion::common::Result<Arc<dyn TableSource>> {
        let schema = (self.schema_of)(name.table()).filter(|_| name.schema().is_none());
        let schema = schema.ok_or_else(|| plan_datafusion_err!("no table or layer is called `{name}`"))?;
        Ok(Arc::new(LogicalTableSource::new(schema)))
    }

    fn get_expr_planners(&self) -> &[Arc<dyn ExprPlanner>] {
        &LIBRARY.planners
    }

    fn get_function_meta(&self, name: &str) -> Option<Arc<ScalarUDF>> {
        LIBRARY.scalars.iter().find(|it| is_called(name, it.name(), it.aliases())).cloned()
    }

    fn get_aggregate_meta(&self, name: &str) -> Option<Arc<AggregateUDF>> {
        LIBRARY.aggregates.iter().find(|it| is_called(name, it.name(), it.aliases())).cloned()
    }

    fn get_higher_order_meta(&self, _: &str) -> Option<Arc<HigherOrderUDF>> {
        None
    }

    fn get_window_meta(&self, _: &str) -> Option<Arc<WindowUDF>> {
        None
    }

    fn get_variable_type(&self, _: &[String]) -> Option<DataType> {
        None
    }

    fn options(&self) -> &ConfigOptions {
        &self.options
    }

    fn udf_names(&self) -> Vec<String> {
        LIBRARY.scalars.iter().map(|it| it.name().into()).collect()
    }

    fn udaf_names(&self) -> Vec<String> {
        LIBRARY.aggregates.iter().map(|it| it.name().into()).collect()
    }

    fn higher_order_function_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn udwf_names(&self) -> Vec<String> {
        Vec::new()
    }
}
