//! Removing the blobs that no run refers to, which erasures and crashes leave.

use std::collections::HashSet;

use countersign_core::Timestamp;
use jiff::SignedDuration;

use crate::error::Result;
use crate::ledger::Ledger;
use crate::rows::BlobId;
use crate::tables::Tables;

/// In a shared store, a younger blob may be waiting for its run. One that waits longer makes its submission fail.
const GRACE: SignedDuration = SignedDuration::from_hours(24);
/// Submissions with files wait while this many are looked up.
const DISCARDS_AT_ONCE: usize = 100;

impl Ledger {
    /// Says how many there were.
    pub async fn sweep(&self) -> Result<usize> {
        if self.is_embedded() {
            return self.sweep_folder().await;
        }
        let settled = move |ledger: &Self| {
            let (objects, latest) = (ledger.blobs.list()?, Timestamp::now() - GRACE);
            let used: HashSet<_> = ledger.database.read(|tables| tables.blobs())?.into_iter().collect();
            let blobs =
                objects.iter().filter(|(_, written)| *written < latest).filter_map(|(name, _)| id_of(name));
            Ok(blobs.filter(|blob| !used.contains(blob)).collect())
        };
        self.discard(self.in_background(settled).await?).await
    }

    /// Removes those of these that no run refers to. It holds up no one for long, since a submission that was counting
    /// on one of them finds out when it commits.
    pub(crate) async fn discard(&self, blobs: Vec<BlobId>) -> Result<usize> {
        let mut removed = 0;
        for some in blobs.chunks(DISCARDS_AT_ONCE).map(<[_]>::to_vec) {
            let discard = move |tables: Tables<'_>| {
                let unused = some.iter().map(|blob| Ok(tables.discard(blob)?.then(|| hex::encode(blob))));
                unused.filter_map(Result::transpose).collect()
            };
            removed += self.remove(self.writer.write(discard).await?).await?;
        }
        Ok(removed)
    }

    /// On one machine it can wait until no blob is on its way to a run.
    async fn sweep_folder(&self) -> Result<usize> {
        let _no_staging = self.in_background(|ledger| ledger.home.lock_blobs()).await?;
        // A file is linked just before its commit. Reading as a write waits for that commit.
        let used: HashSet<_> = self.writer.write(|tables| tables.blobs()).await?.into_iter().collect();
        let is_unused = |name: &String| match name.strip_suffix(".draft") {
            Some(draft) => draft.split('.').next().and_then(id_of).is_some(),
            None => id_of(name).is_some_and(|blob| !used.contains(&blob)),
        };
        let objects = self.in_background(|ledger| ledger.blobs.list()).await?;
        self.remove(objects.into_iter().map(|(name, _)| name).filter(is_unused).collect()).await
    }

    async fn remove(&self, names: Vec<String>) -> Result<usize> {
        let remove = move |ledger: &Self| {
            names.iter().try_for_each(|name| ledger.blobs.remove(name)).map(|()| names.len())
        };
        self.in_background(remove).await
    }
}

/// None if the ledger did not give it this name.
fn id_of(name: &str) -> Option<BlobId> {
    hex::FromHex::from_hex(name).ok()
}
