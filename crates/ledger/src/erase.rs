//! Erasing a run by destroying its key. Envelopes, commitments and hashes stay, so every proof still holds.

use std::sync::Arc;

use countersign_core::RunId;

use crate::database::Database;
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::lock::Subject;
use crate::rows::BlobId;
use crate::runs::proper;
use crate::tables::Tables;
use crate::walk::{find, walk};

impl Ledger {
    /// Makes a run unreadable for good, whatever its status, and removes the files that no other run uses.
    /// Whether it may be erased is for the caller to decide. After a failure or a crash, call it again.
    pub async fn erase(&self, run: RunId) -> Result<()> {
        self.clear_remains(self.destroy_key(run).await?).await
    }

    /// Gives the blobs that the run used.
    pub(crate) async fn destroy_key(&self, run: RunId) -> Result<Vec<BlobId>> {
        let run = proper(run)?;
        self.in_background(move |ledger| {
            ledger.database.read(|tables| find(tables, run))?;
            // The note comes first, so that no erasure is ever without one.
            ledger.note_erasure(run, &ledger.home.erasures())
        })
        .await?;
        let home_key = self.key.clone();
        let work = move |tables: Tables<'_>| {
            tables.lock(Subject::Run(run))?;
            let (row, head) = find(tables, run)?;
            // A damaged run must be erasable too, but erasing must not make it look sound.
            let sound = match walk(tables, &home_key, run, |_, _| ()) {
                Ok(walked) => Some(walked.tip),
                Err(Error::Damaged(_) | Error::DamagedEvent { .. }) => None,
                Err(error) => return Err(error),
            };
            let files = tables.files(row.number)?;
            tables
                .erase(row.number, &sound.map_or([0; 32], |tip| tip.erasure_seal(&home_key, head.status)))?;
            Ok(files.into_iter().map(|(_, file)| file.blob).collect())
        };
        self.writer.write(work).await
    }

    pub(crate) async fn clear_remains(&self, blobs: Vec<BlobId>) -> Result<()> {
        let Database::Embedded(file) = &self.database else { return self.discard(blobs).await.map(drop) };
        self.sweep().await?;
        // Earlier versions of the key's page are still in SQLite's log.
        let file = Arc::clone(file);
        self.in_background(move |_| file.empty_log()).await
    }
}
