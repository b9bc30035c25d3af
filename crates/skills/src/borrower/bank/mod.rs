//! Bank statements: read, merged by account, reconciled, and their receipts sorted.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `columns` | a row of headings | the role of each cell under it |
//! | `walk` | rows | statements as printed |
//! | `calendar`, `order`, `statement` | those | dated, signed entries, oldest first |
//! | `accounts` | the statements of all files | one sequence for each account, with overlaps counted once |
//! | `reconcile` | a sequence | its breaks and gaps |
//! | `receipts`, `output` | the accounts | monthly totals, what was left out, and checks |
//!
//! Entries stay in memory. Only totals, faults and a bounded list of what was left out reach the ledger.

mod accounts;
mod calendar;
mod columns;
mod entry;
mod order;
mod output;
mod pages;
mod printed;
mod receipts;
mod reconcile;
mod statement;
mod tally;
mod totals;
mod walk;
mod words;

use std::sync::Arc;

use countersign_core::FileRef;
use countersign_documents::DateOrder;

use self::columns::{Layout, Role};
pub(super) use self::output::{Parties, of_type, summarise};
use self::statement::File;
pub(super) use self::statement::Statement;
pub(super) use self::words::BankWords;
use self::words::Label;
use super::paper::{Part, Row, labelled};
use super::say::Sentences;

/// Whether its first rows have the headings of a bank statement. A list of sales has a date and an amount too.
pub(super) fn has_headings(rows: &[Row], words: &BankWords) -> bool {
    let layout = |(index, row)| Some((index, Layout::of(row, rows.get(index + 1), words)?));
    rows.iter().enumerate().find_map(layout).is_some_and(|(index, layout)| {
        let above = rows.get(..index).unwrap_or_default();
        let is_ledger = above.iter().any(|row| words.ledgers.any_in(&row.text()));
        let has_both_sides = layout.has(Role::Debit) && layout.has(Role::Credit);
        let is_opening =
            |row: &Row| labelled(row, None, &words.labels).iter().any(|it| it.meaning == Label::Opening);
        let is_account = layout.has(Role::Balance)
            || layout.has(Role::Account) && (has_both_sides || layout.has(Role::CounterAccount))
            || above.iter().any(is_opening);
        !is_ledger && (has_both_sides || layout.has(Role::Amount)) && is_account
    })
}

/// At least one, though it may have no entries.
pub(super) fn read(
    file: &FileRef,
    part: Part,
    order: Option<DateOrder>,
    words: &BankWords,
    say: &Sentences,
) -> Vec<Statement> {
    let source = File { file: Arc::new(file.clone()), say };
    let read = |rows: Vec<Row>| statement::all(walk::statements(&rows, words), order, &source);
    // The tables seen in a PDF can be wrong where there are no rules, and its lines where cells wrap.
    // The balances show which is right.
    let mut statements = read(part.rows(usize::MAX));
    if part.is_printed() && trouble(&statements) > (false, 0) {
        let by_lines = read(part.lines());
        if trouble(&by_lines) < trouble(&statements) {
            statements = by_lines;
        }
    }
    for statement in &mut statements {
        statement.holder.take_if(|name| words.account_kinds.fill(name));
    }
    let faults = pages::faults(part, words, &source);
    if let Some(first) = statements.first_mut() {
        first.faults.extend(faults);
    }
    statements
}

fn trouble(statements: &[Statement]) -> (bool, usize) {
    let faults = statements.iter().map(|it| it.faults.len() + reconcile::breaks(&it.entries).count());
    (statements.iter().all(|statement| statement.movements().next().is_none()), faults.sum())
}
