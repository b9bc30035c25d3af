//! Shared commits: one thread puts every waiting write into one transaction, and answers once it is synced.

use std::iter;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use tokio::sync::{mpsc, oneshot};

use crate::error::{Error, Result};
#[cfg(feature = "faults")]
use crate::faults::Disk;
use crate::line::Turn;
use crate::sqlite::{Session, Tables};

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
    // Fields drop in order: the queue closes, and then the thread is awaited.
    queue: mpsc::Sender<Job>,
    _thread: Joined,
    used: AtomicBool,
}

impl Writer {
    pub(crate) fn start(session: Session, #[cfg(feature = "faults")] disk: Option<Disk>) -> Result<Self> {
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
        let thread = thread::Builder::new().name("ledger".into()).spawn(serve);
        Ok(Self {
            queue,
            used: AtomicBool::new(false),
            _thread: Joined(Some(thread.map_err(Error::system("start its writer"))?)),
        })
    }

    /// Does `work` in the next commit. If it fails, what it wrote is undone and the other writes stand.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(Tables<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.write_in_turn(None, work).await
    }

    /// The turn passes once the work is queued. Writes are done in that order, so it need not wait for the commit.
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
        drop(turn);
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
        let done = job(sound.clone().map(|()| session.tables()));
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

#[derive(Debug)]
struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            thread.join().ok();
        }
    }
}
