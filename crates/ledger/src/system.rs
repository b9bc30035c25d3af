//! What belongs to the home and to no run: the system stream, and secrets.
//!
//! The stream is stored as a run is, so it is chained, sealed and folded into the tree by the same code.

use countersign_core::event::{Event, Status};
use countersign_core::system::SystemEvent;
use countersign_core::{Digest, RunId, Timestamp};

use crate::chain::{Recorded, Tip};
use crate::error::{Error, Result};
use crate::guard::Guard;
use crate::keys::Key;
use crate::ledger::{Ledger, wrap_run_key};
use crate::lock::Subject;
use crate::rows::{Head, Pseudonym};
use crate::tables::Tables;

/// The stream has no status of its own, but its head needs one.
const STATUS: Status = Status::Waiting;

impl Ledger {
    /// The system stream, verified, and a guard that holds until it grows.
    pub fn system(&self) -> Result<(Vec<Recorded>, Guard)> {
        let (events, _) = self.load_system()?;
        let guard = Guard::system(events.len() as u64);
        Ok((events, guard))
    }

    /// The stream's length and its guard, without reading it.
    pub fn system_guard(&self) -> Result<(u64, Guard)> {
        let length = self.database.read(|tables| tables.system_length())?;
        Ok((length, Guard::system(length)))
    }

    /// Fails with [`Error::Conflict`] unless the stream has exactly this length.
    pub async fn append_system(&self, length: u64, events: Vec<SystemEvent>) -> Result<()> {
        let (_, mut tip) = self.load_system()?;
        if tip.length != length {
            return Err(Error::Conflict);
        }
        // It is derived, so that two who begin the stream at once agree on it.
        let key = Key::new(self.key.derive("system", &[]));
        let wrapped_key = wrap_run_key(&self.key, RunId::SYSTEM, &key)?;
        let at = Timestamp::now();
        let rows = events.into_iter().map(|event| tip.extend(&key, at, &Event::System(event.into())));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let head = Head::new(tip.length, tip.seal(&key, STATUS), STATUS);
        let work = move |tables: Tables<'_>| {
            tables.lock(Subject::Run(RunId::SYSTEM))?;
            Guard::system(length).check(tables)?;
            let number = match tables.run(RunId::SYSTEM)? {
                Some(row) => {
                    tables.move_head(row.number, head.length, &head.seal, at).map(|()| row.number)?
                }
                None => {
                    let number = tables.insert_run(RunId::SYSTEM, "", None, &wrapped_key, at)?;
                    tables.insert_head(number, &head, at).map(|()| number)?
                }
            };
            tables.insert_events(number, &rows)
        };
        self.writer.write(work).await
    }

    pub fn secret(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let stored_name = self.secret_name(name);
        let content = self.database.read(|tables| tables.secret(&stored_name))?;
        let damaged = || Error::Damaged(format!("the secret `{name}`"));
        content.map(|content| self.key.decrypt(&stored_name, &content).ok_or_else(damaged)).transpose()
    }

    /// Keeps bytes that backups hold and that events and bundles never do, in place of any of that name.
    pub async fn put_secret(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let name = self.secret_name(name);
        let content = self.key.encrypt(&name, bytes)?;
        self.writer.write(move |tables| tables.put_secret(&name, &content)).await
    }

    /// Replaces a secret with what `change` makes of it, in one transaction.
    pub async fn update_secret(
        &self,
        name: &str,
        change: impl FnOnce(Option<Vec<u8>>) -> Vec<u8> + Send + 'static,
    ) -> Result<()> {
        let (stored_name, key) = (self.secret_name(name), self.key.clone());
        let work = move |tables: Tables<'_>| {
            let damaged = || Error::Damaged("a secret".into());
            tables.lock(Subject::Name(&stored_name))?;
            let content = tables.secret(&stored_name)?;
            let old = content.map(|content| key.decrypt(&stored_name, &content).ok_or_else(damaged));
            tables.put_secret(&stored_name, &key.encrypt(&stored_name, change(old.transpose()?))?)
        };
        self.writer.write(work).await
    }

    /// True for the first caller with this name, in whatever process, and never again.
    pub async fn once(&self, name: &str) -> Result<bool> {
        let name = self.key.pseudonym("once", &[name.as_bytes()]);
        let content = self.key.encrypt(&name, Vec::new())?;
        let work = move |tables: Tables<'_>| {
            tables.lock(Subject::Name(&name))?;
            match tables.secret(&name)? {
                Some(_) => Ok(false),
                None => tables.put_secret(&name, &content).map(|()| true),
            }
        };
        self.writer.write(work).await
    }

    /// Stands for a text. It is always the same in this home, and without the home key no guess can be confirmed.
    pub fn pseudonym(&self, purpose: &str, text: &str) -> Digest {
        // The caller's purpose is only a part, so that it can never name one of the ledger's own keys.
        Digest(self.key.derive("public", &[purpose.as_bytes(), text.as_bytes()]))
    }

    fn load_system(&self) -> Result<(Vec<Recorded>, Tip)> {
        match self.load_stream(RunId::SYSTEM) {
            Err(Error::NoSuchRun(_)) => Ok((Vec::new(), Tip::start(RunId::SYSTEM))),
            loaded => loaded.map(|(events, cursor)| (events, cursor.tip)),
        }
    }

    fn secret_name(&self, name: &str) -> Pseudonym {
        self.key.pseudonym("secret", &[name.as_bytes()])
    }
}
