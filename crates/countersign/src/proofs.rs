//! Checkpoints, verifying a whole home, and backups.

use std::path::{Path, PathBuf};

use countersign_core::RunId;
use countersign_ledger::proof::{Checkpoint, PublicKey};
use countersign_ledger::{Anchors, Ledger, RunSummary, Verified};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Countersign, Error, Setup};

/// The configuration's `[checkpoints]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Section {
    checkpoints: Option<Keeping>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keeping {
    folder: PathBuf,
}

impl Section {
    pub(crate) fn folder(self, start: &Path) -> Option<PathBuf> {
        self.checkpoints.map(|keeping| start.join(keeping.folder))
    }
}

/// What verifying a home found. The counts are of what passed.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct HomeReport {
    pub runs: u64,
    /// The runs among them that were checked by their commitments alone.
    pub erased: u64,
    pub events: u64,
    pub files: u64,
    pub stored_checkpoints: u64,
    /// What people did to runs, each checked for its signature and authority.
    pub acts: u64,
    #[schema(value_type = String)]
    pub key: PublicKey,
    pub key_pinned: bool,
    /// The largest checkpoint from outside the home that it was held against.
    #[schema(value_type = Option<Object>)]
    pub anchor: Option<Anchor>,
    /// The home is sound if there is none.
    pub faults: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Anchor {
    pub file: PathBuf,
    pub events: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Restored {
    /// The runs that the backup still held, and that had been erased since.
    pub erased_again: Vec<RunId>,
    /// The folders in which notes of such erasures were looked for.
    pub erasures_from: Vec<PathBuf>,
    /// The largest checkpoint in the configured folder, if it holds events that the backup does not.
    pub later_checkpoint: Option<Anchor>,
    pub report: HomeReport,
}

impl Countersign {
    /// The key that signs this home's checkpoints, for a verifier to pin.
    pub fn checkpoint_key(&self) -> PublicKey {
        self.runtime.ledger().checkpoint_key()
    }

    /// Checks every event, signs the tree, and writes the checkpoint to `folder` and to the configured one.
    pub async fn checkpoint(&self, folder: Option<&Path>) -> Result<(Checkpoint, Vec<PathBuf>), Error> {
        let ledger = self.runtime.ledger();
        let checkpoint = ledger.checkpoint().await?;
        let folders = folder.into_iter().chain(self.checkpoint_folder.as_deref());
        let files = folders.map(|folder| ledger.keep(&checkpoint, folder)).collect::<Result<_, _>>()?;
        Ok((checkpoint, files))
    }

    /// Writes a checkpoint to the configured folder, if there is one and anything was written since the home was
    /// opened. It does not read every event, so it can follow each piece of work.
    pub async fn keep_checkpoint(&self) -> Result<(), Error> {
        let ledger = self.runtime.ledger();
        if let Some(folder) = self.checkpoint_folder.as_deref().filter(|_| ledger.has_written()) {
            ledger.keep(&ledger.quick_checkpoint().await?, folder)?;
        }
        Ok(())
    }

    /// Checks the whole home, against the configured folder too unless `anchors` has checkpoints of its own.
    pub fn verify_home(&self, mut anchors: Anchors) -> Result<HomeReport, Error> {
        if let Some(folder) = self.checkpoint_folder.as_deref().filter(|_| anchors.checkpoints.is_empty()) {
            anchors.add_folder(folder)?;
        }
        self.verify_against(&anchors)
    }

    fn verify_against(&self, anchors: &Anchors) -> Result<HomeReport, Error> {
        let Verified { runs, erased, events, files, checkpoints, faults } =
            self.runtime.ledger().verify(anchors)?;
        let faults: Vec<String> = faults.iter().map(ToString::to_string).collect();
        // Damage would only be reported a second time.
        let (acts, faults) = if faults.is_empty() { self.verify_acts()? } else { (0, faults) };
        let faults = if faults.is_empty() { self.first_unlisted()?.into_iter().collect() } else { faults };
        Ok(HomeReport {
            runs,
            erased,
            events,
            files,
            stored_checkpoints: checkpoints,
            key: self.checkpoint_key(),
            key_pinned: anchors.key.is_some(),
            anchor: self.largest(anchors),
            acts,
            faults,
        })
    }

    /// A run that has lost its listing is in no list and no inbox.
    fn first_unlisted(&self) -> Result<Option<String>, Error> {
        let fault = |run: &RunSummary| match self.listing(run.run) {
            Err(Error::Runtime(countersign_runtime::Error::Ledger(countersign_ledger::Error::Erased(_)))) => {
                None
            }
            listed => listed.err().map(|fault| fault.to_string()),
        };
        Ok(self.runs(None)?.iter().find_map(fault))
    }

    /// Whoever can rebuild the home can replace a file in it, so such a file anchors nothing.
    fn largest(&self, anchors: &Anchors) -> Option<Anchor> {
        let elsewhere = anchors.checkpoints.iter().filter(|kept| !self.runtime.ledger().holds(&kept.place));
        let anchors =
            elsewhere.map(|kept| Anchor { file: kept.place.clone(), events: kept.checkpoint.tree().size });
        anchors.filter(|anchor| anchor.events > 0).max_by_key(|anchor| anchor.events)
    }

    /// Copies the home into an empty folder while it is in use, and saves its key apart.
    pub fn backup(&self, folder: &Path, key_file: &Path) -> Result<(), Error> {
        Ok(self.runtime.ledger().backup(folder, key_file)?)
    }

    /// Makes a home from a backup, erases again what has been erased since, and verifies it.
    ///
    /// It learns of erasures from the configured folder, and from `erasures`: other such folders, or the old home.
    pub async fn restore(
        home: &Path,
        setup: Setup,
        backup: &Path,
        key_file: &Path,
        erasures: &[PathBuf],
    ) -> Result<Restored, Error> {
        if setup.has_store() {
            return Err(Error::Usage(
                "a backup is restored to an embedded home; `migrate` can then move it into a store".into(),
            ));
        }
        let erasures_from: Vec<_> = erasures.iter().chain(&setup.checkpoint_folder).cloned().collect();
        if let Some(path) = erasures_from.iter().find(|folder| !folder.is_dir()) {
            let cause = "there is no such folder, so the erasures noted in it cannot be applied".into();
            return Err(Error::Input { path: path.clone(), cause });
        }
        let mut anchors = Anchors::default();
        setup.checkpoint_folder.iter().try_for_each(|folder| anchors.add_folder(folder))?;
        let erased_again = Ledger::restore(home, backup, key_file, &erasures_from).await?;

        let restored = Self::open(home, setup)?;
        let size = restored.runtime.ledger().size()?;
        let later_checkpoint = restored.largest(&anchors).filter(|anchor| anchor.events > size);
        anchors.checkpoints.retain(|kept| kept.checkpoint.tree().size <= size);
        Ok(Restored {
            erased_again,
            erasures_from,
            later_checkpoint,
            report: restored.verify_against(&anchors)?,
        })
    }

    /// Removes the stored files that no run refers to, and says how many there were.
    pub async fn sweep(&self) -> Result<usize, Error> {
        Ok(self.runtime.ledger().sweep().await?)
    }
}
