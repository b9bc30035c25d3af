//! What takes a chosen clock or a forged record to test. The rest is tested through the command.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod access;
mod canaries;
mod forgery;
mod names;
mod office;
mod provider;
mod releases;
mod time;
