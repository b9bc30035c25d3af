//! Signs of life across machines. A process renews a row in PostgreSQL, and counts as dead once it has been silent for
//! its lease. Only the database's clock is read. Its connection also holds a lock, whose loss is the first sign of trouble.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};

use crate::error::{Error, Result};
use crate::keys::random;
use crate::postgres::{Pool, Session};
use crate::tables::Tables;
use crate::writer::Joined;

const BEATS_IN_A_LEASE: u32 = 4;

#[derive(Debug)]
pub(super) struct Heartbeat {
    pub(super) owner: i64,
    // Fields drop in order: the thread is told to stop, and then awaited.
    _stop: mpsc::Sender<()>,
    _thread: Joined,
}

impl Heartbeat {
    /// It has a connection of its own, so that a busy process is not taken for a dead one.
    pub(super) fn start(pool: Arc<Pool>) -> Result<Self> {
        let (owner, mut session) = (i64::from_be_bytes(random()?), Session::connect(&pool.server)?);
        let forget = "DELETE FROM owners WHERE renewed < clock_timestamp() - interval '1 day'";
        session.write(pool.lease, |session| session.run(forget))?;
        renew(&session, &pool, owner)?;
        let (stop, stopped) = mpsc::channel();
        let beat = move || {
            while stopped.recv_timeout(pool.lease / BEATS_IN_A_LEASE) == Err(RecvTimeoutError::Timeout) {
                if session.is_closed() {
                    session = Session::connect(&pool.server).unwrap_or(session);
                }
                // The next beat tries again. Meanwhile epochs keep out whoever has lost a run.
                renew(&session, &pool, owner).ok();
            }
            let leave = |session: &Session| session.execute("DELETE FROM owners WHERE owner = ?1", &[&owner]);
            session.write(pool.lease, leave).ok();
        };
        let thread = Joined::start("heartbeat", beat).map_err(Error::system("start its heartbeat"))?;
        Ok(Self { owner, _stop: stop, _thread: thread })
    }
}

fn renew(session: &Session, pool: &Pool, owner: i64) -> Result<()> {
    let sql = "INSERT INTO owners (owner, renewed, lease_ms) VALUES (?1, clock_timestamp(), ?2)
               ON CONFLICT (owner) DO UPDATE SET renewed = excluded.renewed";
    let lease_ms = u32::try_from(pool.lease.as_millis()).unwrap_or(u32::MAX);
    session.write(pool.lease, |session| {
        session.execute("SELECT pg_try_advisory_lock(?1)", &[&owner])?;
        session.execute(sql, &[&owner, &lease_ms])
    })
}

/// Whether it has missed a beat, or lost its connection. It will then either be heard from, or run out its lease.
pub(super) fn is_silent(tables: Tables<'_>, owner: i64) -> Result<bool> {
    let sql = "SELECT 1 FROM owners WHERE owner = ?1 AND renewed + lease_ms / 2 * interval '1 ms' > clock_timestamp()
               AND NOT pg_try_advisory_xact_lock_shared(?1)";
    Ok(tables.first(sql, &[&owner], |_| Ok(()))?.is_none())
}

/// No one could renew while the server was down, so a lease runs from its start at the earliest.
pub(super) fn is_alive(tables: Tables<'_>, owner: i64) -> Result<bool> {
    let sql = "SELECT 1 FROM owners WHERE owner = ?1
               AND greatest(renewed, pg_postmaster_start_time()) + lease_ms * interval '1 ms' > clock_timestamp()";
    Ok(tables.first(sql, &[&owner], |_| Ok(()))?.is_some())
}
