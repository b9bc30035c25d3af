//! The tallies that this thread has lately decrypted. Each request of a batch reads the same days of a busy account.
//!
//! A tally is found by its context and its whole ciphertext, so one that has changed or been moved is never found.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::tally::Tally;

const MOST_KEPT: usize = 1 << 15;

thread_local! {
    static OPENED: RefCell<HashMap<Vec<u8>, Tally>> = RefCell::default();
}

pub(super) fn remembering(
    context: &[u8],
    encrypted: &[u8],
    open: impl FnOnce() -> Option<Tally>,
) -> Option<Tally> {
    let name = [&context.len().to_be_bytes(), context, encrypted].concat();
    OPENED.with_borrow_mut(|opened| {
        if let Some(tally) = opened.get(&name) {
            return Some(*tally);
        }
        if opened.len() == MOST_KEPT {
            opened.clear();
        }
        Some(*opened.entry(name).or_insert(open()?))
    })
}
