//! What only a ledger in PostgreSQL has. `cluster/test` runs these.

mod blobs;
mod joining;
mod migrating;
#[cfg(unix)]
mod outages;
mod rights;
