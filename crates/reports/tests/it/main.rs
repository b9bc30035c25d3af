#![expect(
    clippy::unwrap_used,
    clippy::indexing_slicing,
    reason = "a helper that cannot do its job fails the test"
)]

#[path = "../../../documents/tests/it/docx.rs"]
mod docx;
mod escaping;
mod faults;
mod filling;
mod fixture;
mod formulas;
mod redlines;
mod revisions;
mod subject;
mod tables;
mod typeset;
mod values;
