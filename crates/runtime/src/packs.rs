//! A run finishes on the pack that it started with, so packs are kept in the ledger.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use countersign_core::{Digest, Record, Signature};
use countersign_ledger::Ledger;
use countersign_pack::{Catalog, Faults, Pack, PackFiles};
use countersign_tools::Toolbox;

use crate::Error;

/// Loads a pack, and checks it against these tools.
pub fn load_pack(files: PackFiles, tools: &Toolbox) -> Result<Pack, Faults> {
    Pack::load(files, &Offered(tools))
}

struct Offered<'t>(&'t Toolbox);

impl Catalog for Offered<'_> {
    fn names(&self) -> Vec<String> {
        self.0.names().map(String::from).collect()
    }

    fn signature(&self, tool: &str, constants: &Record) -> Option<Result<Signature, String>> {
        Some(self.0.get(tool)?.signature(constants))
    }
}

/// The packs that this process knows to be in the ledger, already checked.
#[derive(Debug, Default)]
pub(crate) struct Packs(Mutex<HashMap<Digest, Arc<Pack>>>);

impl Packs {
    pub(crate) async fn store(&self, ledger: &Ledger, pack: &Arc<Pack>) -> Result<(), Error> {
        if !self.known().contains_key(&pack.id.digest) {
            ledger.store_pack(pack.files.to_bytes()).await?;
            self.known().insert(pack.id.digest, pack.clone());
        }
        Ok(())
    }

    pub(crate) fn get(&self, ledger: &Ledger, tools: &Toolbox, digest: Digest) -> Result<Arc<Pack>, Error> {
        if let Some(pack) = self.known().get(&digest) {
            return Ok(pack.clone());
        }
        let files = PackFiles::from_bytes(&ledger.pack(digest)?).map_err(|_| Error::DamagedPack(digest))?;
        let pack = Arc::new(load_pack(files, tools).map_err(|cause| Error::StoredPack { digest, cause })?);
        self.known().insert(digest, pack.clone());
        Ok(pack)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Digest, Arc<Pack>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
