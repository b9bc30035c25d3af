//! A database that many machines share: connections to it, their transactions, and its schema.

mod pool;
pub(crate) mod schema;
mod session;
mod values;

pub(crate) use self::pool::Pool;
pub(crate) use self::session::{Mode, Session};
