//! One connection to PostgreSQL, and its transactions.
//!
//! A statement that gives no rows is sent without waiting for its answer, which is collected at the next read or at the
//! commit. So an append takes two round trips, however many events it has.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use countersign_remote::postgres::Server;
use futures_util::future::{BoxFuture, join};
use futures_util::{FutureExt, TryFutureExt, TryStreamExt};
use tokio_postgres::binary_copy::BinaryCopyInWriter;
use tokio_postgres::{Client, Statement};

use crate::cell::{Cell, Parameters, Row};
use crate::error::{Error, Result};
use crate::lock::{Hold, Lock, Subject};
use crate::network::wait;

/// It bounds the memory that a long transaction takes.
const MOST_UNANSWERED: usize = 256;

const SETTINGS: &str = "
    SET search_path = countersign;
    SET lock_timeout = '60s';
    -- A plan that is made while a table is small stays in use as the table grows.
    SET enable_seqscan = off;
    SET jit = off;
    -- Otherwise a machine that is lost would keep its locks for hours.
    SET tcp_keepalives_idle = 10;
    SET tcp_keepalives_interval = 10;
    SET tcp_keepalives_count = 3;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    Shared,
    Exclusive,
}

pub(crate) struct Session {
    client: Arc<Client>,
    statements: RefCell<HashMap<String, Statement>>,
    transaction: RefCell<Transaction>,
}

#[derive(Default)]
struct Transaction {
    unanswered: Vec<BoxFuture<'static, Result<(), tokio_postgres::Error>>>,
    locks: HashSet<(i64, Mode)>,
    /// After a failure the server takes `COMMIT` to mean `ROLLBACK`, and reports success.
    failure: Option<Error>,
}

impl Session {
    pub(crate) fn connect(server: &Server) -> Result<Self> {
        let client = wait(server.connect())?;
        wait(client.batch_execute(SETTINGS))?;
        Ok(Self { client: client.into(), statements: RefCell::default(), transaction: RefCell::default() })
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    /// Reads from one snapshot.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let result = self.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").and_then(|()| work(self));
        self.abandon();
        result
    }

    /// All of it is stored or none. Each statement sees all that was committed before it, so what is read after a
    /// lock is current. If this process says nothing for `patience`, the server undoes the work and frees its locks.
    pub(crate) fn write<T>(&self, patience: Duration, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let begin = format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = {}",
            patience.as_millis()
        );
        let result = self.run(&begin).and_then(|()| work(self));
        let result = result.and_then(|done| self.run("COMMIT").and_then(|()| self.settle()).map(|()| done));
        if result.is_err() {
            self.abandon();
        }
        self.transaction.take();
        result
    }

    pub(crate) fn lock(&self, subject: Subject<'_>, mode: Mode) -> Result<()> {
        let sql = match mode {
            Mode::Shared => "SELECT pg_advisory_xact_lock_shared(?1)",
            Mode::Exclusive => "SELECT pg_advisory_xact_lock(?1)",
        };
        let is_new = self.transaction.borrow_mut().locks.insert((subject.number(), mode));
        if is_new { self.execute(sql, &[&subject.number()]) } else { Ok(()) }
    }

    /// Gives this connection over to holding a lock. None if it is taken and the caller does not wait.
    pub(crate) fn into_hold(self, subject: Subject<'_>, waits: bool) -> Result<Option<Hold>> {
        let sql = if waits {
            "SELECT true FROM set_config('lock_timeout', '0', false), pg_advisory_lock($1)"
        } else {
            "SELECT pg_try_advisory_lock($1)"
        };
        let is_taken: bool = wait(self.client.query_one(sql, &[&subject.number()]))?.try_get(0)?;
        Ok(is_taken.then(|| Hold::of(Holder(self.client))))
    }

    pub(crate) fn each(
        &self,
        sql: &str,
        parameters: Parameters<'_>,
        visit: &mut dyn FnMut(&dyn Row) -> Result<()>,
    ) -> Result<()> {
        let statement = self.prepare(sql)?;
        let query = self.client.query_raw(&statement, parameters.iter().map(|parameter| parameter.cell()));
        let mut rows = pin!(self.wait(join(self.answers(), query).map(|(earlier, rows)| earlier.and(rows)))?);
        while let Some(row) = self.wait(rows.try_next())? {
            visit(&row)?;
        }
        Ok(())
    }

    pub(crate) fn execute(&self, sql: &str, parameters: Parameters<'_>) -> Result<()> {
        let (client, statement) = (Arc::clone(&self.client), self.prepare(sql)?);
        let cells: Vec<_> = parameters.iter().map(|parameter| parameter.cell().into_owned()).collect();
        self.send(async move { client.execute_raw(&statement, cells).map_ok(drop).await }.boxed())
    }

    /// For statements that have no parameters. There may be several.
    pub(crate) fn run(&self, sql: &str) -> Result<()> {
        let (client, sql) = (Arc::clone(&self.client), sql.to_owned());
        self.send(async move { client.batch_execute(&sql).await }.boxed())
    }

    /// Adds all the rows that `fill` gives, which may have further columns, in one stream.
    pub(crate) fn copy_in(
        &self,
        (table, columns): (&str, &str),
        fill: impl FnOnce(&mut dyn FnMut(&dyn Row) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let shape = self.prepare(&format!("SELECT {columns} FROM {table}"))?;
        let types: Vec<_> = shape.columns().iter().map(|column| column.type_().clone()).collect();
        self.settle()?;
        let sink = self.wait(self.client.copy_in(&format!("COPY {table} ({columns}) FROM STDIN BINARY")))?;
        let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
        fill(&mut |row| {
            let cells = (0..types.len()).map(|column| row.cell(column)).collect::<Result<Vec<Cell<'_>>>>()?;
            self.wait(writer.as_mut().write_raw(cells))
        })?;
        self.wait(writer.finish()).map(drop)
    }

    /// Waits for the answers to all that has been sent.
    pub(crate) fn settle(&self) -> Result<()> {
        self.wait(self.answers())
    }

    /// The server does it before whatever is sent next, so no one waits for it.
    fn abandon(&self) {
        self.transaction.take();
        self.client.batch_execute("ROLLBACK").now_or_never();
    }

    fn prepare(&self, sql: &str) -> Result<Statement> {
        if let Some(statement) = self.statements.borrow().get(sql) {
            return Ok(statement.clone());
        }
        self.settle()?;
        let statement = self.wait(self.client.prepare(&sql.replace('?', "$")))?;
        self.statements.borrow_mut().insert(sql.into(), statement.clone());
        Ok(statement)
    }

    /// The driver sends a request when it is first polled. The server never hears of one that the driver refuses,
    /// and would commit the rest, so nothing is sent after a failure.
    fn send(&self, mut request: BoxFuture<'static, Result<(), tokio_postgres::Error>>) -> Result<()> {
        self.check()?;
        let mut has_failed = false;
        if let Some(answer) = request.as_mut().now_or_never() {
            has_failed = answer.is_err();
            request = std::future::ready(answer).boxed();
        }
        let mut transaction = self.transaction.borrow_mut();
        transaction.unanswered.push(request);
        let is_full = transaction.unanswered.len() >= MOST_UNANSWERED;
        drop(transaction);
        if is_full || has_failed { self.settle() } else { Ok(()) }
    }

    fn answers(&self) -> impl Future<Output = Result<(), tokio_postgres::Error>> + use<> {
        let unanswered = std::mem::take(&mut self.transaction.borrow_mut().unanswered);
        async move {
            for answer in unanswered {
                answer.await?;
            }
            Ok(())
        }
    }

    /// Once a transaction has failed, all else in it fails for the same cause.
    fn check(&self) -> Result<()> {
        self.transaction.borrow().failure.clone().map_or(Ok(()), Err)
    }

    fn wait<T>(&self, request: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T> {
        self.check()?;
        wait(request).inspect_err(|failure| self.transaction.borrow_mut().failure = Some(failure.clone()))
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct Holder(Arc<Client>);

impl Lock for Holder {
    fn check(&self) -> Result<()> {
        wait(self.0.check_connection())
    }
}

impl Drop for Holder {
    /// Closing the connection frees the lock too, but only some time later.
    fn drop(&mut self) {
        wait(self.0.batch_execute("SELECT pg_advisory_unlock_all()")).ok();
    }
}
