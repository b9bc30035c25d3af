//! The threads that write, and answer once a write is synced.
//!
//! SQLite has one writer, so one thread puts every waiting write into one transaction. In PostgreSQL each write is a
//! transaction of its own, several go on at once, and the server shares its syncs among them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::{io, iter};

use tokio::sync::{mpsc, oneshot};

use crate::error::{Error, Result};
#[cfg(feature = "faults")]
use crate::faults::Disk;
use crate::line::Turn;
use crate::postgres::Pool;
use crate::sqlite::Session;
use crate::tables::Tables;

/// How many writes may wait. Further callers wait for room.
const QUEUE_LENGTH: usize = 1024;
/// A commit that took every waiting write would leave all runs idle while it lasts, and then the writer.
const MOST_IN_COMMIT: usize = 128;

/// Does one write within the transaction.
type Job = Box<dyn FnOnce(Result<Tables<'_>>) -> Done + Send>;

struct Done {
    /// Why what it wrote is not to stay.
    refusal: Option<Error>,
    /// Tells the caller, given how the commit ended.
    answer: Box<dyn FnOnce(Result<()>)>,
}

#[derive(Debug)]
pub(crate) struct Writer {
    // Fields drop in order: the queue closes, and then the threads are awaited.
    queue: mpsc::Sender<Job>,
    threads: Vec<Joined>,
    used: AtomicBool,
}

impl Writer {
    pub(crate) fn embedded(session: Session, #[cfg(feature = "faults")] disk: Option<Disk>) -> Result<Self> {
        let (queue, mut waiting) = mpsc::channel(QUEUE_LENGTH);
        let serve = move || {
            while let Some(first) = waiting.blocking_recv() {
                // Lazily, so that what arrives while the transaction is open shares it too.
                let others = iter::from_fn(|| waiting.try_recv().ok());
                let jobs = iter::once(first).chain(others).take(MOST_IN_COMMIT);
                #[cfg(feature = "faults")]
                if let Some(disk) = &disk {
                    commit(&session, jobs, disk.begin(&session));
                    continue;
                }
                commit(&session, jobs, Session::commit);
            }
        };
        Self::start(queue, [serve])
    }

    /// It leaves half of the connections to readers.
    pub(crate) fn shared(pool: &Arc<Pool>) -> Result<Self> {
        let (queue, waiting) = mpsc::channel(QUEUE_LENGTH);
        let (pool, waiting) = (Arc::clone(pool), Arc::new(Mutex::new(waiting)));
        let count = pool.size / 2;
        let serve = move || {
            let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).blocking_recv();
            iter::from_fn(next).for_each(|job| commit_alone(&pool, job));
        };
        Self::start(queue, iter::repeat_n(serve, count))
    }

    fn start(
        queue: mpsc::Sender<Job>,
        threads: impl IntoIterator<Item = impl FnOnce() + Send + 'static>,
    ) -> Result<Self> {
        // It owns the queue from the first, so that a failure closes that before it awaits any thread.
        let mut writer = Self { queue, threads: Vec::new(), used: AtomicBool::new(false) };
        for serve in threads {
            writer.threads.push(Joined::start("ledger", serve).map_err(Error::system("start its writer"))?);
        }
        Ok(writer)
    }

    /// Does `work` in the next commit. If it fails, what it wrote is undone and the other writes stand.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(Tables<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.write_in_turn(None, work).await
    }

    /// One thread does writes in the order of the queue, so the turn then passes as soon as the work is queued.
    pub(crate) async fn write_in_turn<T: Send + 'static>(
        &self,
        turn: Option<Turn>,
        work: impl FnOnce(Tables<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.used.store(true, Ordering::Relaxed);
        let (job, outcome) = job(work);
        if let Some(turn) = &turn {
            turn.come().await;
        }
        self.queue.send(job).await.map_err(Error::system("reach its writer"))?;
        let _until_committed = turn.filter(|_| self.threads.len() > 1);
        outcome.await.map_err(Error::system("reach its writer"))?
    }

    pub(crate) fn was_used(&self) -> bool {
        self.used.load(Ordering::Relaxed)
    }

    pub(crate) fn errands(&self) -> Errands {
        Errands(self.queue.downgrade())
    }
}

/// Takes writes that no one waits for, and that are dropped if the writer is full or gone.
#[derive(Debug)]
pub(crate) struct Errands(mpsc::WeakSender<Job>);

impl Errands {
    pub(crate) fn offer(&self, work: impl FnOnce(Tables<'_>) -> Result<()> + Send + 'static) {
        if let Some(queue) = self.0.upgrade() {
            queue.try_send(job(work).0).ok();
        }
    }
}

fn job<T: Send + 'static>(
    work: impl FnOnce(Tables<'_>) -> Result<T> + Send + 'static,
) -> (Job, oneshot::Receiver<Result<T>>) {
    let (caller, outcome) = oneshot::channel();
    let job = move |tables: Result<Tables<'_>>| {
        let result = tables.and_then(work);
        let refusal = result.as_ref().err().cloned();
        // Even a refusal waits for the commit, since it may rest on another write of the same transaction.
        let answer = move |committed: Result<()>| drop(caller.send(committed.and(result)));
        Done { refusal, answer: Box::new(answer) }
    };
    (Box::new(job), outcome)
}

fn commit(session: &Session, jobs: impl Iterator<Item = Job>, end: impl FnOnce(&Session) -> Result<()>) {
    let mut answers = Vec::new();
    let mut sound = session.begin_writing();
    for job in jobs {
        sound = sound.and_then(|()| session.mark());
        let done = job(sound.clone().map(|()| Tables::Sqlite(session)));
        sound = sound.and_then(|()| match done.refusal {
            None => session.keep(),
            // If its error has cost the whole transaction, that is the cause for everyone.
            Some(cause) => session.undo().map_err(|_| cause),
        });
        answers.push(done.answer);
    }
    let committed = sound.and_then(|()| end(session));
    if committed.is_err() {
        session.abandon();
    }
    for answer in answers {
        answer(committed.clone());
    }
}

fn commit_alone(pool: &Pool, job: Job) {
    let (mut job, mut answer) = (Some(job), None);
    let mut work = |tables: Result<Tables<'_>>| {
        let Some(done) = job.take().map(|job| job(tables)) else { return Ok(()) };
        answer = Some(done.answer);
        done.refusal.map_or(Ok(()), Err)
    };
    let committed = pool.write(|session| work(Ok(Tables::Postgres(session))));
    if let Err(cause) = &committed {
        // If no transaction could begin, the job has yet to learn of it.
        work(Err(cause.clone())).ok();
    }
    answer.into_iter().for_each(|answer| answer(committed.clone()));
}

/// A thread that is awaited when this is dropped.
#[derive(Debug)]
pub(crate) struct Joined(Option<JoinHandle<()>>);

impl Joined {
    pub(crate) fn start(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        thread::Builder::new().name(name.into()).spawn(work).map(|thread| Self(Some(thread)))
    }
}

impl Drop for Joined {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            thread.join().ok();
        }
    }
}
