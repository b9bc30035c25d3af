//! The channels' cryptography and wording, and the outbox's timing. Whole scenarios are among the command's tests.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod outbox;
mod vectors;
mod wording;
