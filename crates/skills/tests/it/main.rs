//! The built-in tools, driven as a pack drives them. Every company and figure here is fictional.
#![expect(clippy::unwrap_used, clippy::indexing_slicing, reason = "a helper that fails is a test that fails")]

mod bank;
mod chart;
mod comparing;
#[path = "../../../documents/tests/it/docx.rs"]
mod docx;
mod exports;
mod files;
mod harness;
mod hong_kong;
mod mainland;
mod picks;
mod properties;
mod reading;
mod reports;
mod screening;
mod tie_outs;
mod typed;
mod united_states;
