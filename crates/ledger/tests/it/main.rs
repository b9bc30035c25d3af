//! The ledger through its public interface, and through the files that it leaves.

#![expect(clippy::unwrap_used, clippy::indexing_slicing, reason = "a helper that fails should fail its test")]

mod commits;
mod conformance;
mod content;
mod erasure;
mod format;
mod home;
mod large_files;
mod ownership;
mod processes;
mod store;
mod support;
mod verifying;
