//! Reading one run from end to end with every check, an event at a time.

use countersign_core::RunId;

use crate::chain::{self, Opened, Tip};
use crate::error::{Error, Result};
use crate::keys::Key;
use crate::ledger::unwrap_run_key;
use crate::rows::{EventRow, Head, RunRow};
use crate::tables::Tables;

/// A run that has passed.
pub(crate) struct Walked {
    pub(crate) row: RunRow,
    /// None if it has been erased.
    pub(crate) key: Option<Key>,
    pub(crate) tip: Tip,
}

/// Shows `visit` each event, with its content unless the run has been erased.
/// Nothing that it is shown can be relied on until the walk has ended well.
pub(crate) fn walk(
    tables: Tables<'_>,
    home_key: &Key,
    run: RunId,
    mut visit: impl FnMut(EventRow, Option<Opened>),
) -> Result<Walked> {
    walk_sealed(tables, home_key, run, |event, key| {
        let opened = key.map(|key| chain::open(run, key, &event)).transpose()?;
        visit(event, opened);
        Ok(())
    })
}

/// As [`walk`], but `visit` is given the run's key in place of the content.
pub(crate) fn walk_sealed(
    tables: Tables<'_>,
    home_key: &Key,
    run: RunId,
    mut visit: impl FnMut(EventRow, Option<&Key>) -> Result<()>,
) -> Result<Walked> {
    let (row, head) = find(tables, run)?;
    let key = match unwrap_run_key(home_key, run, &row, &head) {
        Err(Error::Erased(_)) => None,
        unwrapped => Some(unwrapped?),
    };
    let mut tip = Tip::start(run);
    tables.each_event(run, row.number, |event| {
        tip.follow(&event, &head)?;
        visit(event, key.as_ref())
    })?;
    tip.reach(&head)?;
    let seal = match &key {
        Some(key) => tip.seal(key, head.status),
        None => tip.erasure_seal(home_key, head.status),
    };
    if seal == head.seal { Ok(Walked { row, key, tip }) } else { Err(damaged_head(run)) }
}

pub(crate) fn find(tables: Tables<'_>, run: RunId) -> Result<(RunRow, Head)> {
    let row = tables.run(run)?.ok_or(Error::NoSuchRun(run))?;
    let head = tables.head(row.number, run)?.ok_or_else(|| damaged_head(run))?;
    Ok((row, head))
}

fn damaged_head(run: RunId) -> Error {
    Error::Damaged(format!("the head of run {run}"))
}
