//! Between Arrow's arrays and the product's values.

use countersign_core::{Date, Decimal, Value};
use datafusion::arrow::array::{Array, AsArray};
use datafusion::arrow::datatypes::{DataType, Date32Type, Decimal128Type};
use jiff::SignedDuration;

use crate::error::{Error, Result};

const EPOCH: Date = Date::constant(1970, 1, 1);

pub(crate) fn days(date: Date) -> i32 {
    (date.duration_since(EPOCH).as_hours() / 24) as i32
}

pub(crate) fn date(days: i32) -> Result<Date> {
    EPOCH.checked_add(SignedDuration::from_hours(i64::from(days) * 24)).map_err(Error::query)
}

/// Drops zeros at the end if the number would not fit with them, and never another digit.
pub(crate) fn decimal(mut digits: i128, scale: i8) -> Result<Decimal> {
    let mut scale = u32::from(scale.unsigned_abs());
    loop {
        match Decimal::try_from_i128_with_scale(digits, scale) {
            Ok(number) => return Ok(number),
            Err(_) if scale > 0 && digits % 10 == 0 => (digits, scale) = (digits / 10, scale - 1),
            Err(_) => return Err(too_long()),
        }
    }
}

pub(crate) fn too_long() -> Error {
    Error::query("a figure has more than 28 digits; round its parts in a layer")
}

/// None for `NULL`.
pub(crate) fn value(array: &dyn Array, row: usize) -> Result<Option<Value>> {
    Ok(Some(match array.data_type() {
        _ if array.is_null(row) => return Ok(None),
        DataType::Utf8View => array.as_string_view().value(row).into(),
        DataType::Boolean => array.as_boolean().value(row).into(),
        DataType::Date32 => date(array.as_primitive::<Date32Type>().value(row))?.into(),
        DataType::Decimal128(_, scale) => {
            decimal(array.as_primitive::<Decimal128Type>().value(row), *scale)?.into()
        }
        _ => return Ok(None),
    }))
}

/// For a message.
pub(crate) fn shown(array: &dyn Array, row: usize) -> String {
    value(array, row).ok().flatten().and_then(|value| value.to_text()).unwrap_or_else(|| "NULL".into())
}
