//! What processes take turns at.

use std::fmt::Debug;
use std::fs::File;

use countersign_core::RunId;

use crate::error::Result;
use crate::rows::Pseudonym;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject<'a> {
    /// Its head, events, listing and entries. The system stream is one too.
    Run(RunId),
    /// An account, a secret or a submission's key.
    Name(&'a Pseudonym),
    /// Which blobs are in use.
    Blobs,
    /// The order of the tree's leaves.
    Leaves,
    Schema,
    Shelf,
    Outbox,
}

impl Subject<'_> {
    /// Ids and pseudonyms are random. Two subjects that share a number only wait for each other needlessly.
    pub(crate) fn number(self) -> i64 {
        match self {
            Self::Run(run) => run.0.cast_signed(),
            Self::Name(name) => i128::from_be_bytes(*name) as i64,
            Self::Blobs => 1,
            Self::Leaves => 2,
            Self::Schema => 3,
            Self::Shelf => 4,
            Self::Outbox => 5,
        }
    }
}

/// Keeps other processes away from something until it is dropped.
#[derive(Debug)]
pub struct Hold(Box<dyn Lock>);

pub(crate) trait Lock: Debug + Send + Sync {
    /// Fails if the lock has been lost.
    fn check(&self) -> Result<()>;
}

impl Hold {
    pub(crate) fn of(lock: impl Lock + 'static) -> Self {
        Self(Box::new(lock))
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.0.check()
    }
}

impl Lock for File {
    fn check(&self) -> Result<()> {
        Ok(())
    }
}
