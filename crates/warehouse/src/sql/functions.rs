//! The functions that SQL may call, and the arithmetic that replaces DataFusion's where that is not exact.

use std::sync::{Arc, LazyLock};

use datafusion::arrow::array::{ArrayRef, AsArray, Decimal128Array};
use datafusion::arrow::compute::kernels::numeric;
use datafusion::arrow::compute::{CastOptions, cast_with_options};
use datafusion::arrow::datatypes::{DataType, Decimal128Type, Field, FieldRef, i256};
use datafusion::arrow::error::ArrowError;
use datafusion::common::tree_node::TreeNode;
use datafusion::common::{DFSchema, Result, ScalarValue, exec_datafusion_err, internal_err, plan_err};
use datafusion::logical_expr::planner::{ExprPlanner, PlannerResult, RawAggregateExpr, RawBinaryExpr};
use datafusion::logical_expr::{
    AggregateUDF, ColumnarValue, Expr, ExprSchemable, ReturnFieldArgs, ScalarFunctionArgs, ScalarUDF,
    ScalarUDFImpl, Signature, Volatility, cast,
};
use datafusion::optimizer::analyzer::type_coercion::TypeCoercionRewriter;
use datafusion::sql::sqlparser::ast::BinaryOperator;
use datafusion::{functions, functions_aggregate};

/// None reads a clock, a file or a random number, and none rounds.
#[rustfmt::skip]
const SCALARS: [&str; 24] = [
    "abs", "btrim", "character_length", "coalesce", "concat", "date_part", "ends_with", "greatest", "least", "left",
    "lower", "lpad", "ltrim", "make_date", "nullif", "replace", "right", "rpad", "rtrim", "split_part", "starts_with",
    "strpos", "substr", "upper",
];
/// None depends on the order of the rows.
const AGGREGATES: [&str; 6] = ["bool_and", "bool_or", "count", "max", "min", "sum"];

/// Any 64-bit integer fits.
pub(crate) const WHOLE: DataType = DataType::Decimal128(20, 0);
const MOST_DIGITS: u8 = 38;
/// `SUM` wraps past 38 digits, which ten billion numbers of this many cannot reach.
const ADDEND_DIGITS: u8 = 28;

pub(super) struct Library {
    pub scalars: Vec<Arc<ScalarUDF>>,
    pub aggregates: Vec<Arc<AggregateUDF>>,
    pub planners: Vec<Arc<dyn ExprPlanner>>,
}

pub(super) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let theirs = functions::all_default_functions().into_iter().filter(|it| SCALARS.contains(&it.name()));
    let ours = [Exact::new(Operation::Divide), Exact::new(Operation::Round)];
    let aggregates = functions_aggregate::all_default_aggregate_functions();
    Library {
        scalars: theirs.chain(ours.map(Arc::new)).collect(),
        aggregates: aggregates.into_iter().filter(|it| AGGREGATES.contains(&it.name())).collect(),
        planners: vec![
            Arc::new(Arithmetic),
            Arc::new(functions::datetime::planner::DatetimeFunctionPlanner),
            Arc::new(functions::unicode::planner::UnicodeFunctionPlanner),
            Arc::new(functions_aggregate::planner::AggregateFunctionPlanner),
        ],
    }
});

/// Fails where the value does not fit, instead of giving `NULL`.
pub(crate) fn convert(array: &ArrayRef, to: &DataType) -> Result<ArrayRef, ArrowError> {
    cast_with_options(array, to, &CastOptions { safe: false, ..CastOptions::default() })
}

/// Moves integers, whose arithmetic wraps, to decimals, whose arithmetic is checked.
#[derive(Debug)]
struct Arithmetic;

impl ExprPlanner for Arithmetic {
    fn plan_binary_op(&self, raw: RawBinaryExpr, schema: &DFSchema) -> Result<PlannerResult<RawBinaryExpr>> {
        use BinaryOperator::{Divide, Minus, Modulo, Multiply, Plus};
        if raw.op == Divide {
            return plan_err!("`/` would cut decimals off unseen; write divide(a, b, decimals)");
        } else if !matches!(raw.op, Plus | Minus | Multiply | Modulo) {
            return Ok(PlannerResult::Original(raw));
        }
        // Until its branches are coerced, a CASE may seem to have the type of the first.
        let coerced = |expr: &Expr| expr.clone().rewrite(&mut TypeCoercionRewriter::new(schema));
        let (a, b) =
            (coerced(&raw.left)?.data.get_type(schema)?, coerced(&raw.right)?.data.get_type(schema)?);
        let is_days = |data_type: &DataType| scale_of(data_type).is_ok_and(|scale| scale == 0);
        let operand = |expr, own: &DataType| if own.is_integer() { cast(expr, WHOLE) } else { expr };
        let (left, right) = (operand(raw.left, &a), operand(raw.right, &b));
        let later =
            |date, days| Ok(PlannerResult::Planned(Exact::new(Operation::Later).call(vec![date, days])));
        match (&a, &raw.op, &b) {
            (DataType::Date32, Plus, days) if is_days(days) => later(left, right),
            (DataType::Date32, Minus, days) if is_days(days) => later(left, -right),
            (days, Plus, DataType::Date32) if is_days(days) => later(right, left),
            _ => Ok(PlannerResult::Original(RawBinaryExpr { op: raw.op, left, right })),
        }
    }

    fn plan_aggregate(&self, mut raw: RawAggregateExpr) -> Result<PlannerResult<RawAggregateExpr>> {
        if raw.func.name() == "sum" {
            raw.args = vec![Exact::new(Operation::Addend).call(raw.args)];
        }
        Ok(PlannerResult::Original(raw))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Operation {
    /// `divide(a, b, decimals)`, which is `NULL` if `b` is zero.
    Divide,
    /// `round(a, decimals)`
    Round,
    /// Its argument, if that is safe to add up.
    Addend,
    /// A date, so many days later.
    Later,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Exact {
    operation: Operation,
    signature: Signature,
}

impl Exact {
    #[expect(clippy::new_ret_no_self, reason = "DataFusion takes it only in this wrapper")]
    fn new(operation: Operation) -> ScalarUDF {
        let arguments = match operation {
            Operation::Divide => 3,
            Operation::Round | Operation::Later => 2,
            Operation::Addend => 1,
        };
        Self { operation, signature: Signature::any(arguments, Volatility::Immutable) }.into()
    }
}

impl ScalarUDFImpl for Exact {
    fn name(&self) -> &str {
        match self.operation {
            Operation::Divide => "divide",
            Operation::Round => "round",
            Operation::Addend => "addend",
            Operation::Later => "later",
        }
    }

    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn return_type(&self, _: &[DataType]) -> Result<DataType> {
        internal_err!("the type depends on a value")
    }

    fn return_field_from_args(&self, call: ReturnFieldArgs<'_>) -> Result<FieldRef> {
        if self.operation == Operation::Later {
            return Ok(Arc::new(Field::new(self.name(), DataType::Date32, true)));
        }
        let scales =
            call.arg_fields.iter().map(|field| scale_of(field.data_type())).collect::<Result<Vec<_>>>()?;
        let result = match (self.operation, scales.first(), call.scalar_arguments.last()) {
            (Operation::Addend, Some(scale), _) => DataType::Decimal128(ADDEND_DIGITS, *scale),
            (_, _, Some(Some(ScalarValue::Int64(Some(decimals @ 0..=18))))) => {
                DataType::Decimal128(MOST_DIGITS, *decimals as i8)
            }
            _ => return plan_err!("the last argument of {} is its decimals, from 0 to 18", self.name()),
        };
        Ok(Arc::new(Field::new(self.name(), result, true)))
    }

    fn invoke_with_args(&self, call: ScalarFunctionArgs) -> Result<ColumnarValue> {
        let arrays =
            call.args.iter().map(|value| value.to_array(call.number_rows)).collect::<Result<Vec<_>>>()?;
        let result = match (self.operation, arrays.as_slice()) {
            (Operation::Addend, [number]) => convert(number, call.return_type())?,
            (Operation::Later, [date, days]) => {
                let (date, days) = (convert(date, &DataType::Int32)?, convert(days, &DataType::Int32)?);
                convert(&numeric::add(&date, &days)?, &DataType::Date32)?
            }
            (Operation::Divide, [dividend, divisor, _]) => divide(dividend, divisor, call.return_type())?,
            (Operation::Round, [number, _]) => {
                let one = ScalarValue::Int64(Some(1)).to_array_of_size(number.len())?;
                divide(number, &one, call.return_type())?
            }
            _ => return internal_err!("the signature fixes the number of arguments"),
        };
        Ok(ColumnarValue::Array(result))
    }
}

/// How many decimals a type of numbers has.
pub(crate) fn scale_of(data_type: &DataType) -> Result<i8> {
    match data_type {
        DataType::Decimal128(_, scale) => Ok(*scale),
        other if other.is_integer() || other.is_null() => Ok(0),
        _ => plan_err!("a number was expected"),
    }
}

/// Rounds half away from zero.
fn divide(dividend: &ArrayRef, divisor: &ArrayRef, result: &DataType) -> Result<ArrayRef> {
    let (above, below) = (scale_of(dividend.data_type())?, scale_of(divisor.data_type())?);
    let shift = i32::from(scale_of(result)?) + i32::from(below) - i32::from(above);
    let too_large = || exec_datafusion_err!("a quotient does not fit in {MOST_DIGITS} digits");
    let power = |shift: i32| i256::from(10).checked_pow(shift.max(0).unsigned_abs()).ok_or_else(too_large);
    let (raise, lower) = (power(shift)?, power(-shift)?);
    let quotient = |dividend: i128, divisor: i128| {
        let top = i256::from_i128(dividend.checked_abs()?).checked_mul(raise)?;
        let bottom = i256::from_i128(divisor.checked_abs()?).checked_mul(lower)?;
        let size = top.checked_add(bottom.checked_div(2.into())?)?.checked_div(bottom)?.to_i128()?;
        Some(size * dividend.signum() * divisor.signum())
    };
    let dividends = convert(dividend, &DataType::Decimal128(MOST_DIGITS, above))?;
    let divisors = convert(divisor, &DataType::Decimal128(MOST_DIGITS, below))?;
    let pairs =
        dividends.as_primitive::<Decimal128Type>().iter().zip(divisors.as_primitive::<Decimal128Type>());
    let quotients = pairs.map(|(dividend, divisor)| {
        let pair = dividend.zip(divisor.filter(|divisor| *divisor != 0));
        pair.map(|(dividend, divisor)| quotient(dividend, divisor).ok_or_else(too_large)).transpose()
    });
    let quotients = quotients.collect::<Result<Decimal128Array>>()?.with_data_type(result.clone());
    quotients.validate_decimal_precision(MOST_DIGITS).map_err(|_| too_large())?;
    Ok(Arc::new(quotients))
}
