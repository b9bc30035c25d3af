//! Storing submissions. A submitter is answered once the run is on disk, before any of its work.

use std::pin::pin;

use countersign_core::Type;
use countersign_runtime::{Accepted, Order, Place};
use futures_util::{StreamExt, stream};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use super::{Host, Shared, count};
use crate::intake::item_type;
use crate::{Error, Request, Rows, Table};

/// Enough to fill a commit, and few enough that other people's writes do not wait long behind them.
const ROWS_AT_ONCE: usize = 64;
/// A small archive or workbook can unpack to hundreds of megabytes, so only a few are read at a time.
static READING: Semaphore = Semaphore::const_new(4);

#[derive(Debug)]
pub struct AcceptedRows {
    /// Each row's name, such as `cards.csv:12`, and its run, in the order of the file.
    pub rows: Vec<(String, Result<Accepted, Error>)>,
    /// The inputs that the table has columns for.
    pub columns: Vec<String>,
    /// The rows and sheets that are not requests, and why.
    pub left_out: Vec<String>,
}

/// A part of the backlog that is set aside until it is dropped.
struct Room<'s> {
    shared: &'s Shared,
    person: String,
    runs: usize,
    /// The batch whose rows are arriving.
    batch: Option<String>,
}

impl Host {
    /// Returns once the run is on disk. Fails with [`Error::Busy`] while the backlog has no room for it.
    ///
    /// The request's key counts among its submitter's own keys. The run writes no reports to disk.
    pub async fn submit(&self, request: Request) -> Result<Accepted, Error> {
        let (request, handle) = (hosted(request), Handle::current());
        let turn = if brings_files(&request) { READING.acquire().await.ok() } else { None };
        let accept = move |shared: &Shared| {
            let _turn = turn;
            let _room = shared.room(&request, 1, request.key.as_deref())?;
            let order = shared.home.order_for(request)?;
            Ok(shared.enqueue(handle.block_on(shared.home.runtime.accept(order, Place::default()))?))
        };
        let accepted = self.shared.blocking(accept).await?;
        tracing::Span::current().record("countersign.run", tracing::field::display(accepted.id));
        Ok(accepted)
    }

    /// As [`Self::submit`], with a run for each row of a table. There is room for all of them or for none.
    pub async fn submit_rows(&self, request: Request, table: Table) -> Result<AcceptedRows, Error> {
        let (request, handle) = (hosted(request), Handle::current());
        let turn = READING.acquire().await.ok();
        let accept = move |shared: &Shared| {
            handle.block_on(async {
                let rows = shared.home.rows(request.clone(), &table).await?;
                drop(turn);
                let room = shared.room(&request, rows.len(), rows.last_key().as_deref())?;
                shared.accept_rows(rows, room).await
            })
        };
        self.shared.blocking(accept).await
    }
}

impl Shared {
    /// A repeat, which `key` shows it to be, needs none: its submitter must be able to learn of their run.
    fn room(&self, request: &Request, runs: usize, key: Option<&str>) -> Result<Room<'_>, Error> {
        let (person, most) = (request.by.name(), self.settings.backlog.min(self.settings.backlog_of_one));
        if self.closing.is_cancelled() {
            return Err(Error::Closing);
        }
        if self.queue().reserve(&person, runs, &self.settings) {
            return Ok(Room { shared: self, person, runs, batch: None });
        }
        let earlier = key.map(|key| self.home.runtime.ledger().submitted(&request.pack.id.name, key));
        if earlier.transpose()?.flatten().is_some() {
            return Ok(Room { shared: self, person, runs: 0, batch: None });
        }
        if runs > most.max(1) {
            return Err(Error::Usage(format!(
                "the table has {runs} rows, and a batch may have {most}; split it"
            )));
        }
        count(&self.counters.refused);
        Err(Error::Busy)
    }

    async fn accept_rows(&self, mut rows: Rows, mut room: Room<'_>) -> Result<AcceptedRows, Error> {
        let (columns, left_out) = (rows.columns.clone(), rows.left_out.clone());
        room.batch = rows.batch().map(Into::into);
        self.queue().arriving.extend(room.batch.clone());
        let (first, rest) = (stream::iter(rows.next()), stream::iter(std::iter::from_fn(|| rows.next())));
        let store = async |(name, order, place): (String, Order, Place)| {
            let place = Place { at_registers: None, ..place };
            (name, self.home.runtime.accept(order, place).await)
        };
        // The first goes alone: what is wrong with an option or a reference table would be wrong for every row.
        let mut stored = pin!(first.then(store).chain(rest.map(store).buffered(ROWS_AT_ONCE)));
        let mut done = Vec::new();
        // They are queued in the order of the file, whichever was on disk first.
        while let Some((name, accepted)) = stored.next().await {
            room.give_back(1);
            match accepted.map_err(Error::from).map(|accepted| self.enqueue(accepted)) {
                Err(error) if done.is_empty() && !error.is_about_one_input() && !error.is_key_reused() => {
                    return Err(error);
                }
                outcome => done.push((name, outcome)),
            }
        }
        Ok(AcceptedRows { rows: done, columns, left_out })
    }

    fn enqueue(&self, accepted: Accepted) -> Accepted {
        if accepted.new {
            count(&self.counters.accepted);
            self.written.notify_one();
        }
        self.queue_up(accepted.id);
        accepted
    }
}

impl Room<'_> {
    fn give_back(&mut self, runs: usize) {
        let runs = runs.min(self.runs);
        self.runs -= runs;
        self.shared.queue().release(&self.person, runs);
    }
}

impl Drop for Room<'_> {
    fn drop(&mut self) {
        self.give_back(self.runs);
        let arriving = &mut self.shared.queue().arriving;
        if let Some(place) = arriving.iter().position(|batch| Some(batch) == self.batch.as_ref()) {
            arriving.swap_remove(place);
        }
    }
}

fn brings_files(Request { pack, paths, inputs, .. }: &Request) -> bool {
    let takes_files =
        |name: &str| pack.inputs.get(name).is_some_and(|it| *item_type(&it.of_type) == Type::File);
    !paths.is_empty() || inputs.iter().any(|setting| takes_files(&setting.name))
}

/// One person's key never names another's run. The name's length keeps the two parts apart.
fn hosted(request: Request) -> Request {
    let person = request.by.name();
    let key = request.key.map(|key| format!("hosted/{}/{person}/{key}", person.len()));
    Request { key, out: None, ..request }
}
