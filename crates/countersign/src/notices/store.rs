//! The outbox and the record of attempts, encrypted in the home's database.
//!
//! Each attempt is written once, under its number. The outbox is written now and then, and catches up from them.

use countersign_core::{RunId, Timestamp};
use countersign_ledger::{Error as LedgerError, Ledger};
use countersign_notify::{Attempt, Outbox};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Countersign, Error};

const OUTBOX: &str = "notices/outbox";

#[derive(Clone, Copy)]
pub(super) struct Store<'l>(pub &'l Ledger);

impl Store<'_> {
    /// A home that has none yet gets one that begins `since`.
    pub(super) fn outbox(self, since: Timestamp) -> Result<Outbox, Error> {
        let mut outbox = self.get(OUTBOX)?.unwrap_or_else(|| Outbox::new(since));
        while let Some(attempt) = self.get(&attempt_name(outbox.attempts))? {
            outbox.follow(&attempt);
        }
        Ok(outbox)
    }

    pub(super) async fn save(self, outbox: &Outbox) -> Result<(), Error> {
        self.put(OUTBOX, outbox).await
    }

    pub(super) async fn record(self, outbox: &mut Outbox, attempt: &Attempt) -> Result<(), Error> {
        self.put(&attempt_name(outbox.attempts), attempt).await?;
        outbox.follow(attempt);
        Ok(())
    }

    fn get<T: DeserializeOwned>(self, name: &str) -> Result<Option<T>, Error> {
        let read = |bytes: Vec<u8>| serde_json::from_slice(&bytes).map_err(|_| damaged());
        self.0.secret(name)?.map(read).transpose()
    }

    async fn put(self, name: &str, value: &impl Serialize) -> Result<(), Error> {
        Ok(self.0.put_secret(name, serde_json::to_vec(value).map_err(|_| damaged())?).await?)
    }
}

impl Countersign {
    /// Every attempt to send a message, or those that told of one run. Oldest first. A gap among them is an error.
    pub fn notices(&self, run: Option<RunId>) -> Result<Vec<Attempt>, Error> {
        let (store, mut attempts) = (Store(self.runtime.ledger()), Vec::new());
        for number in 0..store.outbox(self.opened)?.attempts {
            let attempt: Attempt = store.get(&attempt_name(number))?.ok_or_else(damaged)?;
            if run.is_none_or(|run| attempt.causes.iter().any(|cause| cause.run == run)) {
                attempts.push(attempt);
            }
        }
        Ok(attempts)
    }
}

fn attempt_name(number: u64) -> String {
    format!("notices/{number}")
}

fn damaged() -> Error {
    LedgerError::Damaged("the record of notices".into()).into()
}
