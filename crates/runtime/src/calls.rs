//! The calls and waits that a run has under way. Dropping them abandons them.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use countersign_core::{Fault, FaultClass};
use countersign_kernel::{Input, Intent, Response, Ticket};
use tokio::task::{self, JoinError, JoinSet};
use tracing::Instrument;

use crate::spans;

#[derive(Debug, Default)]
pub struct Calls {
    /// A wait gives nothing.
    tasks: JoinSet<Option<(u64, Response)>>,
    tickets: HashMap<task::Id, Ticket>,
    under_way: HashSet<Ticket>,
    waited: HashSet<Ticket>,
}

impl Calls {
    pub fn includes(&self, ticket: &Ticket) -> bool {
        self.under_way.contains(ticket)
    }

    /// Starts the wait that comes before an intent, if it has one that is not over. True if it did.
    pub fn wait_before(&mut self, intent: &Intent) -> bool {
        let is_due = intent.wait_ms == 0 || self.waited.remove(&intent.ticket);
        if !is_due {
            // Jitter keeps runs that failed together from all coming back together.
            let wait = Duration::from_millis(intent.wait_ms + fastrand::u64(..=intent.wait_ms / 4));
            self.spawn(intent, async move {
                tokio::time::sleep(wait).await;
                None
            });
        }
        !is_due
    }

    /// Starts a call, under the intent's time limit.
    pub fn start(
        &mut self,
        intent: &Intent,
        call: impl Future<Output = Result<Response, Fault>> + Send + 'static,
    ) {
        let (slot, limit) = (intent.ticket.instance.slot.clone(), Duration::from_millis(intent.timeout_ms));
        let span = spans::of_call(intent);
        self.spawn(intent, async move {
            let start = Instant::now();
            let result =
                tokio::time::timeout(limit, call.instrument(span.clone())).await.unwrap_or_else(|_| {
                    Err(Fault::new(
                        FaultClass::Transient,
                        "timeout",
                        format!("step `{slot}` had no answer within {limit:?}"),
                    ))
                });
            spans::end_call(&span, &result);
            let elapsed_ms = u64::try_from(start.elapsed().min(limit).as_millis()).unwrap_or(u64::MAX);
            Some((elapsed_ms, result.unwrap_or_else(Response::Failed)))
        });
    }

    fn spawn(
        &mut self,
        intent: &Intent,
        task: impl Future<Output = Option<(u64, Response)>> + Send + 'static,
    ) {
        self.under_way.insert(intent.ticket.clone());
        self.tickets.insert(self.tasks.spawn(task).id(), intent.ticket.clone());
    }

    /// Waits for one task, and takes any others that are done so that they share its commit.
    pub async fn responses(&mut self) -> Vec<Input> {
        let mut responses = Vec::new();
        let mut next = self.tasks.join_next_with_id().await;
        while let Some(joined) = next {
            responses.extend(self.response(joined));
            next = self.tasks.try_join_next_with_id();
        }
        responses
    }

    fn response(&mut self, joined: Result<(task::Id, Option<(u64, Response)>), JoinError>) -> Option<Input> {
        let ticket = self.tickets.remove(&joined.as_ref().map_or_else(JoinError::id, |(id, _)| *id))?;
        self.under_way.remove(&ticket);
        let (elapsed_ms, response) = match joined {
            Ok((_, Some(timed))) => timed,
            Ok((_, None)) => {
                self.waited.insert(ticket);
                return None;
            }
            Err(_) => {
                let message = format!("the call of step `{}` crashed", ticket.instance.slot);
                (0, Response::Failed(Fault::new(FaultClass::Control, "crashed", message)))
            }
        };
        Some(Input::Response { ticket, elapsed_ms, response })
    }
}
