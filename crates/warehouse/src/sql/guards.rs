//! Refuses every expression that could lose a digit unseen.

use datafusion::arrow::datatypes::DataType;
use datafusion::common::tree_node::{TreeNode, TreeNodeRecursion};
use datafusion::common::{DFSchema, Result, plan_err};
use datafusion::config::ConfigOptions;
use datafusion::logical_expr::utils::merge_schema;
use datafusion::logical_expr::{Expr, ExprSchemable, LogicalPlan, Operator};
use datafusion::optimizer::Analyzer;

use super::functions::scale_of;

/// Gives the plan with its implicit casts written out, which are checked like any other.
pub(super) fn analyse(plan: LogicalPlan) -> Result<LogicalPlan> {
    let plan = Analyzer::new().execute_and_check(plan, &ConfigOptions::default(), |_, _| ())?;
    plan.apply(|node| {
        let schema = merge_schema(&node.inputs());
        node.apply_expressions(|expr| {
            expr.apply(|part| check(part, &schema).map(|()| TreeNodeRecursion::Continue))
        })
    })?;
    Ok(plan)
}

fn check(expr: &Expr, schema: &DFSchema) -> Result<()> {
    let own = expr.get_type(schema)?;
    match expr {
        _ if !is_exact(&own) => {
            plan_err!(
                "`{}` is a {own}; only decimals, texts, dates and booleans are allowed",
                expr.human_display()
            )
        }
        Expr::TryCast(_) => plan_err!("TRY_CAST would turn a bad value into NULL; use CAST"),
        Expr::Cast(cast) => check_cast(&cast.expr, &cast.expr.get_type(schema)?, &own),
        Expr::BinaryExpr(binary) if own.is_integer() => {
            let counts_days =
                binary.op == Operator::Minus && binary.left.get_type(schema)? == DataType::Date32;
            if counts_days { Ok(()) } else { plan_err!("`{}` on integers could wrap round", binary.op) }
        }
        Expr::BinaryExpr(binary) if binary.op == Operator::Divide => {
            plan_err!("write divide(a, b, decimals)")
        }
        Expr::ScalarSubquery(_) | Expr::InSubquery(_) | Expr::Exists(_) | Expr::SetComparison(_) => {
            plan_err!("a subquery is not allowed; make it a layer, and join that")
        }
        Expr::GroupingSet(_) => plan_err!("ROLLUP, CUBE and GROUPING SETS would count a row twice"),
        _ => Ok(()),
    }
}

fn is_exact(data_type: &DataType) -> bool {
    use DataType::{Boolean, Date32, Decimal128, Interval, Null};
    matches!(data_type, Boolean | Date32 | Decimal128(_, 0..) | Interval(_) | Null)
        || data_type.is_integer()
        || data_type.is_string()
}

fn check_cast(value: &Expr, from: &DataType, to: &DataType) -> Result<()> {
    let shown = value.human_display();
    match (scale_of(from), scale_of(to)) {
        (Ok(from), Ok(to)) if to < from => {
            plan_err!("`{shown}` would be cut to {to} decimals; say so, with round(number, decimals)")
        }
        (Err(_), Ok(_)) if from.is_string() => {
            plan_err!(
                "`{shown}` is a text and is used as a number; quote the number, or change the column's type"
            )
        }
        _ => Ok(()),
    }
}
