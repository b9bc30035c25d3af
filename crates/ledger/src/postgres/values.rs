//! Cells and errors in the driver's terms.

use std::error::Error as StdError;
use std::sync::Arc;

use bytes::BytesMut;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::cell::{Cell, Row};
use crate::error::{Error, Result};

type Unfit = Box<dyn StdError + Sync + Send>;

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        let is_outage = match error.code() {
            // The server chose this transaction to give way, and has undone it.
            Some(&SqlState::T_R_DEADLOCK_DETECTED) => return Self::Conflict,
            Some(&SqlState::IDLE_IN_TRANSACTION_SESSION_TIMEOUT | &SqlState::LOCK_NOT_AVAILABLE) => true,
            // The classes of connection failures, and of shutdowns.
            Some(state) => state.code().starts_with("08") || state.code().starts_with("57P"),
            None => error.is_closed() || error.source().is_some_and(|cause| cause.is::<std::io::Error>()),
        };
        let cause = countersign_remote::Error::of(error);
        if is_outage { cause.into() } else { Self::Database(Arc::new(cause)) }
    }
}

impl ToSql for Cell<'_> {
    fn to_sql(&self, of_type: &Type, out: &mut BytesMut) -> Result<IsNull, Unfit> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(number) if *of_type == Type::BOOL => (*number != 0).to_sql(of_type, out),
            Self::Integer(number) => number.to_sql_checked(of_type, out),
            Self::Text(text) => text.to_sql_checked(of_type, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(of_type, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl<'a> FromSql<'a> for Cell<'a> {
    fn from_sql(of_type: &Type, raw: &'a [u8]) -> Result<Self, Unfit> {
        Ok(match *of_type {
            Type::BOOL => Self::Integer(bool::from_sql(of_type, raw)?.into()),
            Type::INT4 => Self::Integer(i32::from_sql(of_type, raw)?.into()),
            Type::INT8 => Self::Integer(i64::from_sql(of_type, raw)?),
            Type::TEXT => Self::Text(<&str>::from_sql(of_type, raw)?.into()),
            _ => Self::Bytes(raw.into()),
        })
    }

    fn from_sql_null(_: &Type) -> Result<Self, Unfit> {
        Ok(Self::Null)
    }

    fn accepts(of_type: &Type) -> bool {
        [Type::BOOL, Type::INT4, Type::INT8, Type::TEXT, Type::BYTEA].contains(of_type)
    }
}

impl Row for tokio_postgres::Row {
    fn cell(&self, column: usize) -> Result<Cell<'_>> {
        Ok(self.try_get(column)?)
    }
}
