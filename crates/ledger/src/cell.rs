//! Values on their way into and out of SQL, whichever database it is.

use std::borrow::Cow;
use std::sync::Arc;

use countersign_core::event::Status;
use countersign_core::{Digest, RunId, Timestamp};

use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) enum Cell<'a> {
    Null,
    Integer(i64),
    Text(Cow<'a, str>),
    Bytes(Cow<'a, [u8]>),
}

impl Cell<'_> {
    pub(crate) fn into_owned(self) -> Cell<'static> {
        match self {
            Self::Null => Cell::Null,
            Self::Integer(number) => Cell::Integer(number),
            Self::Text(text) => Cell::Text(text.into_owned().into()),
            Self::Bytes(bytes) => Cell::Bytes(bytes.into_owned().into()),
        }
    }
}

pub(crate) type Parameters<'a> = &'a [&'a dyn Bind];

pub(crate) trait Row {
    fn cell(&self, column: usize) -> Result<Cell<'_>>;
}

impl dyn Row + '_ {
    pub(crate) fn get<T: FromCell>(&self, column: usize) -> Result<T> {
        let unfit = || std::io::Error::other(format!("column {} of a row holds what it cannot", column + 1));
        T::from_cell(self.cell(column)?).ok_or_else(|| Error::Database(Arc::new(unfit())))
    }
}

pub(crate) trait Bind {
    fn cell(&self) -> Cell<'_>;
}

pub(crate) trait FromCell: Sized {
    fn from_cell(cell: Cell<'_>) -> Option<Self>;
}

/// Stores a type as a signed 64-bit integer, which is the only kind that both databases have.
macro_rules! as_integer {
    ($($kind:ty: $store:expr, $read:expr;)*) => {$(
        impl Bind for $kind {
            fn cell(&self) -> Cell<'_> {
                let store: fn($kind) -> i64 = $store;
                Cell::Integer(store(*self))
            }
        }

        impl FromCell for $kind {
            fn from_cell(cell: Cell<'_>) -> Option<Self> {
                let read: fn(i64) -> Option<$kind> = $read;
                if let Cell::Integer(number) = cell { read(number) } else { None }
            }
        }
    )*};
}

as_integer! {
    i64: |number| number, Some;
    i32: i64::from, |number| number.try_into().ok();
    u32: i64::from, |number| number.try_into().ok();
    u64: u64::cast_signed, |number| Some(number.cast_unsigned());
    bool: i64::from, |number| Some(number != 0);
    RunId: |run| run.0.cast_signed(), |number| Some(RunId(number.cast_unsigned()));
    Timestamp: Timestamp::as_microsecond, |number| Timestamp::from_microsecond(number).ok();
}

impl<T: Bind + ?Sized> Bind for &T {
    fn cell(&self) -> Cell<'_> {
        T::cell(self)
    }
}

impl<T: Bind> Bind for Option<T> {
    fn cell(&self) -> Cell<'_> {
        self.as_ref().map_or(Cell::Null, T::cell)
    }
}

impl Bind for str {
    fn cell(&self) -> Cell<'_> {
        Cell::Text(self.into())
    }
}

impl Bind for [u8] {
    fn cell(&self) -> Cell<'_> {
        Cell::Bytes(self.into())
    }
}

impl<const N: usize> Bind for [u8; N] {
    fn cell(&self) -> Cell<'_> {
        self.as_slice().cell()
    }
}

impl Bind for Vec<u8> {
    fn cell(&self) -> Cell<'_> {
        self.as_slice().cell()
    }
}

impl Bind for Digest {
    fn cell(&self) -> Cell<'_> {
        self.0.cell()
    }
}

impl Bind for Status {
    fn cell(&self) -> Cell<'_> {
        self.name().cell()
    }
}

impl<T: FromCell> FromCell for Option<T> {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        if let Cell::Null = cell { Some(None) } else { T::from_cell(cell).map(Some) }
    }
}

impl FromCell for String {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        if let Cell::Text(text) = cell { Some(text.into()) } else { None }
    }
}

impl FromCell for Vec<u8> {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        if let Cell::Bytes(bytes) = cell { Some(bytes.into()) } else { None }
    }
}

impl<const N: usize> FromCell for [u8; N] {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        if let Cell::Bytes(bytes) = cell { (*bytes).try_into().ok() } else { None }
    }
}

impl FromCell for Digest {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        FromCell::from_cell(cell).map(Self)
    }
}

impl FromCell for Status {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        let Cell::Text(name) = cell else { return None };
        Self::ALL.into_iter().find(|status| status.name() == name)
    }
}
