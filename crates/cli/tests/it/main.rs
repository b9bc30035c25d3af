//! The `countersign` command, run as users run it.
#![expect(clippy::unwrap_used, clippy::indexing_slicing, reason = "a helper that fails should fail its test")]

mod audit;
mod bad_input;
mod borrower;
mod borrowing;
mod bundles;
mod checkpoints;
mod commands;
mod contract;
mod crashes;
mod currencies;
mod custody;
mod data_contracts;
mod demo;
mod desk;
#[path = "../../../documents/tests/it/docx.rs"]
mod docx;
mod frozen;
mod kills;
mod knowledge_bases;
mod limits;
mod lying_model;
mod manual;
mod models;
mod notices;
mod office;
mod printouts;
mod procurement;
mod recovery;
mod redlines;
mod reports;
mod returns;
mod samples;
mod scans;
mod scenarios;
mod screening;
mod server;
mod signing;
mod staff;
mod stand_in;
mod standing;
mod statements;
mod typing;
mod users;
mod why;
