//! Who may dispatch a run's work.
//!
//! A run can be taken from an owner that shows no sign of life. Each change of owner raises the run's epoch, which
//! every append by an owner must match.

mod heartbeat;
mod locks;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use countersign_core::RunId;

use self::heartbeat::Heartbeat;
use self::locks::Lock;
use crate::error::Result;
use crate::lock::Subject;
use crate::postgres::Pool;
use crate::rows::RunNumber;
use crate::tables::{Held, Tables};
use crate::writer::Errands;

#[derive(Debug)]
pub(crate) struct Owners {
    signs: Signs,
    errands: Errands,
    state: Mutex<State>,
}

/// Where processes show that they are alive.
#[derive(Debug)]
pub(crate) enum Signs {
    Locks(PathBuf),
    Heartbeats(Arc<Pool>),
}

#[derive(Debug, Default)]
struct State {
    /// Given with the first run, so that a command that only reads leaves no trace.
    sign: Option<Sign>,
    /// The ownerships for which a cursor exists in this process.
    held: HashSet<Tenure>,
}

#[derive(Debug)]
enum Sign {
    Lock(Lock),
    Heartbeat(Heartbeat),
}

impl Sign {
    fn owner(&self) -> i64 {
        match self {
            Self::Lock(lock) => lock.owner,
            Self::Heartbeat(heartbeat) => heartbeat.owner,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Tenure {
    run: RunId,
    epoch: i64,
}

impl Owners {
    pub(crate) fn new(signs: Signs, errands: Errands) -> Arc<Self> {
        Arc::new(Self { signs, errands, state: Mutex::default() })
    }

    /// Makes this process the run's owner, unless it has a live one. Call it within a write that has locked the run.
    pub(crate) fn take(
        self: &Arc<Self>,
        tables: Tables<'_>,
        number: RunNumber,
        held: &Held,
    ) -> Result<Option<Lease>> {
        if self.is_owned(tables, held, &mut HashMap::new())? {
            return Ok(None);
        }
        let (owner, tenure) = (self.appear()?, Tenure { run: held.run, epoch: held.epoch.wrapping_add(1) });
        tables.set_owner(number, owner, tenure.epoch)?;
        self.state().held.insert(tenure);
        Ok(Some(Lease { owners: Arc::downgrade(self), tenure, owner, ended: false }))
    }

    /// Whether a run's owner may be dead, and it is too early to tell.
    pub(crate) fn is_in_doubt(&self, tables: Tables<'_>, held: &Held) -> Result<bool> {
        let own = self.state().sign.as_ref().map(Sign::owner);
        let other = held.owner.filter(|_| tables.is_shared() && held.owner != own);
        other.map_or(Ok(false), |owner| heartbeat::is_silent(tables, owner))
    }

    /// The runs that have work to do, and could be taken just now.
    pub(crate) fn unowned(&self, tables: Tables<'_>) -> Result<Vec<RunId>> {
        let (mut unowned, mut alive) = (Vec::new(), HashMap::new());
        for held in tables.running()? {
            if !self.is_owned(tables, &held, &mut alive)? {
                unowned.push(held.run);
            }
        }
        Ok(unowned)
    }

    fn appear(&self) -> Result<i64> {
        let mut state = self.state();
        Ok(match (&state.sign, &self.signs) {
            (Some(sign), _) => sign.owner(),
            (None, Signs::Locks(folder)) => state.sign.insert(Sign::Lock(Lock::take(folder)?)).owner(),
            (None, Signs::Heartbeats(pool)) => {
                state.sign.insert(Sign::Heartbeat(Heartbeat::start(Arc::clone(pool))?)).owner()
            }
        })
    }

    /// `alive` remembers what has been found out about other processes.
    fn is_owned(&self, tables: Tables<'_>, held: &Held, alive: &mut HashMap<i64, bool>) -> Result<bool> {
        let Some(owner) = held.owner else { return Ok(false) };
        let state = self.state();
        if state.sign.as_ref().is_some_and(|sign| sign.owner() == owner) {
            return Ok(state.held.contains(&Tenure { run: held.run, epoch: held.epoch }));
        }
        drop(state);
        let is_alive = match (alive.get(&owner), &self.signs) {
            (Some(known), _) => *known,
            (None, Signs::Locks(folder)) => locks::is_alive(folder, owner)?,
            (None, Signs::Heartbeats(_)) => heartbeat::is_alive(tables, owner)?,
        };
        alive.insert(owner, is_alive);
        Ok(is_alive)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ownership of one run.
#[derive(Debug)]
pub(crate) struct Lease {
    owners: Weak<Owners>,
    tenure: Tenure,
    owner: i64,
    ended: bool,
}

impl Lease {
    pub(crate) fn epoch(&self) -> i64 {
        self.tenure.epoch
    }

    /// Drops an ownership whose end is already in the database.
    pub(crate) fn end(mut self) {
        self.ended = true;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Self { tenure, owner, ended, .. } = *self;
        let Some(owners) = self.owners.upgrade() else { return };
        owners.state().held.remove(&tenure);
        if ended {
            return;
        }
        // Other processes would otherwise have to wait for this one to exit.
        Arc::clone(&owners).errands.offer(move |tables| {
            tables.lock(Subject::Run(tenure.run))?;
            // After a failed commit, the same epoch may have been given out again.
            let given_again = owners.state().held.contains(&tenure);
            if given_again { Ok(()) } else { tables.disown(tenure.run, owner, tenure.epoch) }
        });
    }
}
