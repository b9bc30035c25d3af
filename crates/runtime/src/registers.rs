//! Decisions that rest on what other runs have done. Reading and deciding are one step, across processes.

use countersign_core::model::Estimate;
use countersign_core::register::Window;
use countersign_core::spend::Amounts;
use countersign_governance::Directory;
use countersign_kernel::{Action, Input, RegisterWork, Response, Run, Ticket};
use countersign_ledger::{Error as LedgerError, Guard, Sitting};

use crate::case::{Case, MAX_RACES};
use crate::record::Record;
use crate::{Error, Runtime, today};

/// Every other write waits while a run's registers are answered.
const MAX_ANSWERS_AT_ONCE: usize = 1_000;

impl Runtime {
    /// Answers the register steps that are due, and those that they make due, in one transaction.
    pub(crate) async fn answer_registers(&self, case: &mut Case) -> Result<(), Error> {
        if let Some(turn) = &case.turn {
            turn.come().await;
        }
        let turn = case.turn.take_if(|_| case.run.register_work() != RegisterWork::Later);
        let (run, record, directory) = (case.run.clone(), case.record.clone(), self.known_directory());
        let work = move |sitting: &mut Sitting<'_>| answer_due(run, record, &directory, sitting);
        match self.ledger.sit(&mut case.cursor, turn, work).await {
            Ok(answered) => (case.run, case.record) = answered,
            Err(LedgerError::Conflict) => self.reload(case)?,
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    pub(crate) async fn answer_estimate(
        &self,
        case: &mut Case,
        ticket: &Ticket,
        estimate: Estimate,
    ) -> Result<(), Error> {
        let (run, caps) = (case.cursor.run(), &self.resources.day_limits);
        // This process's runs would otherwise all race for the day's caps, and all but one lose.
        let _turn = if caps.is_empty() { None } else { Some(self.spending.lock().await) };
        self.respond_guarded(case, ticket, || {
            let (day, mut day_left, mut guards) = (today(), Amounts::new(), Vec::new());
            for (meter, cap) in caps {
                let window = Window { from: Some(day), to: Some(day) };
                let (spent, guard) = self.ledger.balance(&meter.account(None), window, (run, None))?;
                day_left.insert(*meter, cap.saturating_sub(spent.total));
                guards.push(guard);
            }
            Ok((Response::Estimate { estimate: Box::new(estimate.clone()), day, day_left }, guards))
        })
        .await
    }

    async fn respond_guarded(
        &self,
        case: &mut Case,
        ticket: &Ticket,
        read: impl Fn() -> Result<(Response, Vec<Guard>), Error>,
    ) -> Result<(), Error> {
        for _ in 0..MAX_RACES {
            let (response, guards) = read()?;
            let input = Input::Response { ticket: ticket.clone(), elapsed_ms: 0, response };
            if self.try_commit(case, &[input], guards).await? {
                return Ok(());
            }
        }
        Err(Error::Contended(case.cursor.run()))
    }
}

fn answer_due(
    mut run: Run,
    mut record: Record,
    directory: &Directory,
    sitting: &mut Sitting<'_>,
) -> Result<(Run, Record), LedgerError> {
    for _ in 0..MAX_ANSWERS_AT_ONCE {
        let due = run.tickets().find_map(|ticket| match run.intent(&ticket)?.action {
            Action::ReadRegister { inquiry, without_run } => Some((ticket, inquiry, without_run)),
            _ => None,
        });
        let Some((ticket, inquiry, without_run)) = due else { break };
        let statement = sitting.statement(&inquiry, Some(&ticket.instance.slot).filter(|_| !without_run))?;
        let decided =
            run.decide(Input::Response { ticket, elapsed_ms: 0, response: Response::Statement(statement) });
        let events = decided.map_err(|refusal| LedgerError::Unstorable {
            kind: "register_answered",
            cause: refusal.to_string(),
        })?;
        sitting.append(record.batch(&run, events, Vec::new(), directory)?)?;
    }
    Ok((run, record))
}
