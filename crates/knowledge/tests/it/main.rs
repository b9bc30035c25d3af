//! Knowledge bases, through the crate's public API.
#![expect(clippy::unwrap_used, clippy::indexing_slicing, reason = "a helper that fails should fail its test")]

mod home;
mod inputs;
mod links;
mod ranking;
mod slices;
mod syncing;
mod vectors;
