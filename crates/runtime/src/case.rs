//! Keeps a run's state in step with its events in the ledger.

use std::collections::HashSet;
use std::sync::Arc;

use countersign_core::connection::Effect;
use countersign_core::event::{AgentEvent, Event, StepEvent};
use countersign_core::{Instance, RunId};
use countersign_kernel::{Input, Run};
use countersign_ledger::{Cursor, Guard, Recorded, Turn};
use countersign_pack::Pack;

use crate::record::Record;
use crate::{Error, Runtime};

/// Each lost race means that another writer got through, so only a storm of writers reaches this.
pub(crate) const MAX_RACES: usize = 1_000;

/// A run, and the place in the ledger that its state has reached.
pub(crate) struct Case {
    pub run: Run,
    pub cursor: Cursor,
    pub record: Record,
    /// The writes and requests that this very process has recorded as being sent, and has yet to send.
    to_send: HashSet<Instance>,
    /// Its place among the runs of a batch, until it has been to the registers.
    pub turn: Option<Turn>,
}

impl Case {
    pub(crate) fn new(run: Run, record: Record, cursor: Cursor) -> Self {
        Self { run, cursor, record, to_send: HashSet::new(), turn: None }
    }

    /// Uses up the right to send. A reload can show a former owner what its successor is sending.
    pub(crate) fn take_turn_to_send(&mut self, instance: &Instance) -> Result<(), Error> {
        if self.to_send.remove(instance) { Ok(()) } else { Err(countersign_ledger::Error::Fenced.into()) }
    }
}

fn sender(event: &Event) -> Option<Instance> {
    let Event::Step { instance, event } = event else { return None };
    let sends = match event {
        StepEvent::Cleared { effect, .. } => *effect != Effect::Read,
        event => matches!(event, StepEvent::Agent(AgentEvent::Asked { .. })),
    };
    sends.then(|| instance.clone())
}

impl Runtime {
    pub(crate) fn open(&self, id: RunId) -> Result<Case, Error> {
        let (history, cursor) = self.ledger.load(id)?;
        self.case_of(&history, cursor)
    }

    pub(crate) fn case_of(&self, history: &[Recorded], cursor: Cursor) -> Result<Case, Error> {
        let (run, record) = self.retrace(cursor.run(), history)?;
        Ok(Case::new(run, record, cursor))
    }

    pub(crate) fn retrace(&self, id: RunId, history: &[Recorded]) -> Result<(Run, Record), Error> {
        let (first, rest) = history.split_first().ok_or(Error::NoSubmission(id))?;
        let (mut run, mut record) = (self.restore(id, std::slice::from_ref(first))?, Record::new(first.at));
        for Recorded { event, at, .. } in rest {
            run.follow(event).map_err(|cause| Error::History { run: id, cause })?;
            record.follow(&run, event, *at);
        }
        record.status = Some(run.status());
        Ok((run, record))
    }

    /// The run after these events of its history.
    pub fn restore(&self, id: RunId, history: &[Recorded]) -> Result<Run, Error> {
        let events = history.iter().map(|recorded| &recorded.event);
        Run::restore(self.pack_of(id, history)?, events).map_err(|cause| Error::History { run: id, cause })
    }

    /// The pack that the run started with.
    pub fn pack_of(&self, id: RunId, history: &[Recorded]) -> Result<Arc<Pack>, Error> {
        let Some(Recorded { event: Event::RunStarted(submission), .. }) = history.first() else {
            return Err(Error::NoSubmission(id));
        };
        self.kept_pack(submission.pack.digest)
    }

    /// Decides and stores. If someone else wrote first, it decides again on what they wrote.
    pub(crate) async fn commit(&self, case: &mut Case, inputs: &[Input]) -> Result<(), Error> {
        for _ in 0..MAX_RACES {
            if self.try_commit(case, inputs, Vec::new()).await? {
                return Ok(());
            }
        }
        Err(Error::Contended(case.cursor.run()))
    }

    /// False if it lost a race. The case is then up to date, and nothing was written.
    pub(crate) async fn try_commit(
        &self,
        case: &mut Case,
        inputs: &[Input],
        guards: Vec<Guard>,
    ) -> Result<bool, Error> {
        let mut events = Vec::new();
        for input in inputs {
            events.append(&mut case.run.decide(input.clone())?);
        }
        if events.is_empty() {
            return Ok(true);
        }
        let senders: Vec<Instance> = events.iter().filter_map(sender).collect();
        let batch = case.record.batch(&case.run, events, guards, &self.known_directory())?;
        match self.ledger.append(&mut case.cursor, batch).await {
            Ok(()) => {
                case.to_send.extend(senders);
                Ok(true)
            }
            Err(countersign_ledger::Error::Conflict) => self.reload(case).map(|()| false),
            Err(error) => Err(error.into()),
        }
    }

    pub(crate) fn reload(&self, case: &mut Case) -> Result<(), Error> {
        let history = self.ledger.reload(&mut case.cursor)?;
        (case.run, case.record) = self.retrace(case.cursor.run(), &history)?;
        Ok(())
    }
}
