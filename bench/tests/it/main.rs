//! The benchmarks, at a size that a test can afford.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod returns;
