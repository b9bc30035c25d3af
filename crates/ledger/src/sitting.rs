//! Reading registers, deciding and appending, all inside one transaction.
//!
//! No one else can change an account that it has read, so no guard is needed and no race is lost. A sitting sees what those before
//! it in the same commit have entered, so a busy account does not cost a commit for each run.

use std::sync::Arc;

use countersign_core::Slot;
use countersign_core::register::{Inquiry, Statement};

use crate::chain::Tip;
use crate::cursor::{Cursor, Ending};
use crate::error::Result;
use crate::keys::Key;
use crate::ledger::Ledger;
use crate::line::Turn;
use crate::registers::Books;
use crate::rows::RunNumber;
use crate::runs::{Batch, Sealed};
use crate::tables::Tables;

/// One run's transaction. In an embedded home, every other write waits for it.
#[expect(missing_debug_implementations, reason = "it holds a connection")]
pub struct Sitting<'a> {
    tables: Tables<'a>,
    home_key: &'a Arc<Key>,
    key: &'a Key,
    number: RunNumber,
    tip: Tip,
    /// None until something has been appended.
    ending: Option<Ending>,
}

impl Ledger {
    /// All that `work` appends is stored, or none of it. It is queued when `turn` comes, and fails as
    /// [`Ledger::append`] does.
    pub async fn sit<T: Send + 'static>(
        &self,
        cursor: &mut Cursor,
        turn: Option<Turn>,
        work: impl FnOnce(&mut Sitting<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (authority, tip) = (cursor.authority(), cursor.tip);
        let (home_key, key) = (Arc::clone(&self.key), cursor.key.clone());
        let work = move |tables: Tables<'_>| {
            let head = authority.check_at(tables, tip.length)?;
            let number = authority.number;
            let mut sitting = Sitting { tables, home_key: &home_key, key: &key, number, tip, ending: None };
            let result = work(&mut sitting)?;
            sitting.ending.iter().try_for_each(|ending| authority.move_head(tables, &head, ending))?;
            Ok((result, sitting.ending))
        };
        let (result, ending) = self.writer.write_in_turn(turn, work).await?;
        ending.into_iter().for_each(|ending| cursor.move_to(ending));
        Ok(result)
    }
}

impl Sitting<'_> {
    /// It leaves out what this slot of the run has entered, or with no slot, all of the run's entries.
    pub fn statement(&self, inquiry: &Inquiry, without: Option<&Slot>) -> Result<Statement> {
        Books { tables: self.tables, key: self.home_key }.statement(
            inquiry,
            (self.tip.run, self.number),
            without,
        )
    }

    pub fn append(&mut self, batch: Batch) -> Result<()> {
        let sealed = Sealed::new(self.home_key, self.key, self.tip, batch)?;
        sealed.insert(self.tables, self.number)?;
        (self.tip, self.ending) = (sealed.ending.tip, Some(sealed.ending));
        Ok(())
    }
}
