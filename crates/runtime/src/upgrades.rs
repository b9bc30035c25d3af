//! The shipped versions that a home has run. An upgrade replaces one with no release, so this is what shows that it
//! has, and what a rollback can return to.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use countersign_core::Digest;
use countersign_core::release::Version;
use countersign_ledger::{Error as LedgerError, Ledger};
use countersign_pack::Pack;

/// The shipped packs that this process has put on the record.
#[derive(Debug, Default)]
pub(crate) struct Upgrades(Mutex<HashSet<Digest>>);

/// The one that ran last comes first.
pub fn shipped_versions_run(ledger: &Ledger, pack: &str) -> Result<Vec<Version>, LedgerError> {
    let damaged = |_| LedgerError::Damaged(format!("the list of the shipped versions of `{pack}`"));
    let stored = ledger.secret(&record_of(pack))?;
    stored.map_or_else(|| Ok(Vec::new()), |json| serde_json::from_slice(&json).map_err(damaged))
}

impl Upgrades {
    /// A run of this pack is about to start, as the live version that the program ships.
    pub(crate) async fn note(&self, ledger: &Ledger, pack: &Pack) -> Result<(), LedgerError> {
        if self.noted().contains(&pack.id.digest) {
            return Ok(());
        }
        let (name, version) = (&pack.id.name, pack.as_version());
        let mut versions = shipped_versions_run(ledger, name)?;
        if versions.first() != Some(&version) {
            if !versions.is_empty() {
                tracing::warn!("this program ships another version of `{name}`: see `release status {name}`");
            }
            versions.retain(|earlier| *earlier != version);
            versions.insert(0, version);
            let json = serde_json::to_vec(&versions);
            let json =
                json.map_err(|cause| LedgerError::Unstorable { kind: "shipped", cause: cause.to_string() })?;
            ledger.put_secret(&record_of(name), json).await?;
        }
        self.noted().insert(pack.id.digest);
        Ok(())
    }

    fn noted(&self) -> MutexGuard<'_, HashSet<Digest>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn record_of(pack: &str) -> String {
    format!("shipped/{pack}")
}
