//! The runtime's behaviour, through the public library and a real ledger.
#![expect(clippy::unwrap_used, clippy::indexing_slicing, reason = "a helper that fails should fail its test")]

mod agents;
mod authority;
mod bucket;
mod bundles;
mod caps;
mod corrections;
mod faults;
mod fixture;
mod gates;
mod hosting;
mod knowledge;
mod listing;
mod masking;
mod registers;
mod restraint;
mod revisions;
mod service;
mod stats;
mod steps;
mod tool_use;
mod why;
mod writes;
