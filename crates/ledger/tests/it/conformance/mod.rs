//! What holds of every store. `cargo test` runs it on SQLite, and `cluster/test` on PostgreSQL.

mod commits;
mod content;
mod erasure;
mod listings;
mod ownership;
mod proofs;
mod races;
mod registers;
mod system;
mod tampering;
