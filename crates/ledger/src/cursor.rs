//! A place at the end of a run.

use countersign_core::event::Status;
use countersign_core::{Digest, RunId, Timestamp};

use crate::chain::Tip;
use crate::error::{Error, Result};
use crate::keys::Key;
use crate::lock::Subject;
use crate::owners::Lease;
use crate::rows::{Head, RunNumber};
use crate::tables::Tables;

/// Where the next event of a run goes, and the key to seal it with. Dropping one that owns its run lets the
/// run be claimed again.
#[derive(Debug)]
pub struct Cursor {
    pub(crate) number: RunNumber,
    pub(crate) key: Key,
    pub(crate) tip: Tip,
    pub(crate) lease: Option<Lease>,
}

impl Cursor {
    pub fn run(&self) -> RunId {
        self.tip.run
    }

    /// How many events come before it.
    pub fn length(&self) -> u64 {
        self.tip.length
    }

    /// The hash of the last of them.
    pub fn last_hash(&self) -> Digest {
        self.tip.hash
    }

    /// Whether it was given ownership and has not given it up. Only an append can tell if it was lost since.
    pub fn is_owner(&self) -> bool {
        self.lease.is_some()
    }

    /// Follows a commit.
    pub(crate) fn move_to(&mut self, Ending { tip, status, .. }: Ending) {
        self.tip = tip;
        if let Some(lease) = self.lease.take_if(|_| status != Status::Running) {
            lease.end();
        }
    }

    pub(crate) fn authority(&self) -> Authority {
        Authority { run: self.run(), number: self.number, epoch: self.lease.as_ref().map(Lease::epoch) }
    }
}

/// Where a run's chain ends after some events, and how the run then stands.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    pub(crate) tip: Tip,
    pub(crate) seal: [u8; 32],
    pub(crate) status: Status,
    pub(crate) at: Timestamp,
}

/// As much of a cursor as the writer needs to admit a write.
#[derive(Clone, Copy)]
pub(crate) struct Authority {
    run: RunId,
    pub(crate) number: RunNumber,
    epoch: Option<i64>,
}

impl Authority {
    /// As [`Self::check`], and the run must still have this many events.
    pub(crate) fn check_at(self, tables: Tables<'_>, length: u64) -> Result<Head> {
        let head = self.check(tables)?;
        if head.length == length { Ok(head) } else { Err(Error::Conflict) }
    }

    pub(crate) fn move_head(self, tables: Tables<'_>, head: &Head, to: &Ending) -> Result<()> {
        tables.move_head(self.number, to.tip.length, &to.seal, to.at)?;
        let owner = head.owner.filter(|_| to.status == Status::Running);
        if (to.status, owner) != (head.status, head.owner) {
            tables.set_status(self.number, to.status, owner)?;
        }
        Ok(())
    }

    /// Locks the run and gives its head, unless the cursor claims an ownership that has ended.
    pub(crate) fn check(self, tables: Tables<'_>) -> Result<Head> {
        tables.lock(Subject::Run(self.run))?;
        let head = tables.head(self.number, self.run)?.ok_or(Error::NoSuchRun(self.run))?;
        match self.epoch {
            _ if head.erased => Err(Error::Erased(self.run)),
            Some(epoch) if head.owner.is_none() || head.epoch != epoch => Err(Error::Fenced),
            _ => Ok(head),
        }
    }
}
