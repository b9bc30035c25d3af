//! A bounded number of connections, for threads that block.

use std::cell::Cell;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use countersign_remote::postgres::Server;

use super::Session;
use crate::error::{Error, Result};

const MOST_WAIT: Duration = Duration::from_secs(60);

thread_local! {
    /// How many connections this thread is using.
    static IN_HAND: Cell<usize> = const { Cell::new(0) };
}

#[derive(Debug)]
pub(crate) struct Pool {
    pub(crate) server: Server,
    pub(crate) size: usize,
    /// How long a process may be silent before others take over its runs and its locks.
    pub(crate) lease: Duration,
    state: Mutex<State>,
    freed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    idle: Vec<Session>,
    in_use: usize,
}

impl Pool {
    pub(crate) fn new(server: Server, size: usize, lease: Duration) -> Self {
        Self { server, size, lease, state: Mutex::default(), freed: Condvar::new() }
    }

    pub(crate) fn read<T>(&self, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        self.with_session(|session| session.read(work))
    }

    pub(crate) fn write<T>(&self, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        self.with_session(|session| session.write(self.lease, work))
    }

    /// For a write that holds up no one, and may go on for as long as it needs.
    pub(crate) fn write_at_leisure<T>(&self, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        self.with_session(|session| session.write(Duration::ZERO, work))
    }

    fn with_session<T>(&self, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        let (_seat, idle) = self.take_seat()?;
        let session = idle.map_or_else(|| Session::connect(&self.server), Ok)?;
        let result = work(&session);
        // The server says why it ends a session a moment before the connection is seen to be closed.
        let is_lost = matches!(result, Err(Error::Unreachable(_)));
        let mut state = self.state();
        if !is_lost && state.idle.len() + state.in_use <= self.size {
            state.idle.push(session);
        }
        result
    }

    /// A thread that has a connection already does not wait, since those that it would wait for may be waiting too.
    fn take_seat(&self) -> Result<(Seat<'_>, Option<Session>)> {
        let must_wait = |state: &mut State| state.in_use >= self.size && IN_HAND.get() == 0;
        let waited = self.freed.wait_timeout_while(self.state(), MOST_WAIT, must_wait);
        let (mut state, waited) = waited.unwrap_or_else(PoisonError::into_inner);
        if waited.timed_out() {
            return Err(Error::Unreachable(format!("all {} connections stayed busy", self.size)));
        }
        state.in_use += 1;
        IN_HAND.set(IN_HAND.get() + 1);
        state.idle.retain(|session| !session.is_closed());
        Ok((Seat(self), state.idle.pop()))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Seat<'a>(&'a Pool);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.state().in_use -= 1;
        IN_HAND.set(IN_HAND.get() - 1);
        self.0.freed.notify_one();
    }
}
