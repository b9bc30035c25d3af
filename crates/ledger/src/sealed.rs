//! A run whose events are opened one at a time, for a reader that needs few of them.

use countersign_core::RunId;

use crate::chain;
use crate::error::{Error, Result};
use crate::keys::Key;
use crate::ledger::Ledger;
use crate::rows::EventRow;
use crate::runs::proper;
use crate::walk::walk_sealed;

/// Its chain and head have been verified. Each payload is verified when it is opened.
pub struct SealedRun {
    run: RunId,
    key: Key,
    rows: Vec<EventRow>,
}

#[derive(Clone, Copy)]
pub struct SealedEvent<'r> {
    run: &'r SealedRun,
    row: &'r EventRow,
}

impl Ledger {
    pub fn load_sealed(&self, run: RunId) -> Result<SealedRun> {
        let mut rows = Vec::new();
        let walked = self.database.read(|tables| {
            walk_sealed(tables, &self.key, proper(run)?, |row, _| {
                rows.push(row);
                Ok(())
            })
        })?;
        Ok(SealedRun { run, key: walked.key.ok_or(Error::Erased(run))?, rows })
    }
}

impl SealedRun {
    /// Each event, after its kind.
    pub fn events(&self) -> impl Iterator<Item = (&str, SealedEvent<'_>)> {
        self.rows.iter().map(|row| (&*row.envelope.kind, SealedEvent { run: self, row }))
    }
}

impl SealedEvent<'_> {
    /// The event's JSON.
    pub fn open(self) -> Result<String> {
        Ok(chain::content(self.run.run, &self.run.key, self.row)?.json)
    }
}

impl std::fmt::Debug for SealedRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SealedRun").field("run", &self.run).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for SealedEvent<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SealedEvent").field("sequence", &self.row.envelope.sequence).finish_non_exhaustive()
    }
}
