//! Real servers on loopback, for the tests of other crates. Every address is built here, and every key is a dummy.

#![expect(clippy::unwrap_used, clippy::expect_used, reason = "a helper that fails should fail its test")]

#[cfg(unix)]
mod own;
mod shared;

#[cfg(unix)]
pub use self::own::Postgres;
pub use self::shared::{APPLICATION, Database, PASSWORD, bucket_variables};
