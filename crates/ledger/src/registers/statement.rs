//! What an account holds: its balance, its busiest stretch of days, and whose entries are in it.

use std::collections::BTreeMap;
use std::ops::Range;

use countersign_core::register::{Balance, Inquiry, Note, Others, Statement, Window};
use countersign_core::{Date, RunId, Slot};
use jiff::ToSpan;

use super::{Books, account_name, day, days_of, note_context, slot_name, total_context};
use crate::error::{Error, Result};
use crate::lock::Subject;
use crate::rows::{EntryRow, Pseudonym, RunNumber};
use crate::tally::Tally;

/// How many of the other entries a statement names.
const MOST_NOTES: u32 = 10;

impl Books<'_> {
    /// Call it within a write. It stays true until that ends.
    pub(crate) fn statement(
        &self,
        inquiry: &Inquiry,
        run: (RunId, RunNumber),
        without: Option<&Slot>,
    ) -> Result<Statement> {
        let account = account_name(self.key, &inquiry.account);
        self.tables.lock(Subject::Name(&account))?;
        let own = self.own_entries(&account, run, without)?;
        let (days, tally, on_last_day) = match inquiry.window {
            Window { from: Some(from), to: Some(to) } if inquiry.slides => {
                let (days, tally, on_last_day) = self.busiest(&account, from, to, &own)?;
                (days, tally, Some(on_last_day))
            }
            window => (days_of(window), self.total_without(&account, days_of(window), &own)?, None),
        };
        let is_listed = inquiry.lists_others;
        let others = is_listed.then(|| {
            if tally.is_empty() { Ok(Others::default()) } else { self.others(&account, days, run.1, inquiry) }
        });
        Ok(Statement {
            balance: balance(tally)?,
            day: on_last_day.map(balance).transpose()?,
            others: others.transpose()?,
        })
    }

    pub(super) fn own_entries(
        &self,
        account: &Pseudonym,
        (run, number): (RunId, RunNumber),
        slot: Option<&Slot>,
    ) -> Result<Vec<EntryRow>> {
        let Some(slot) = slot else { return self.tables.entries(number, account) };
        let entry = self.tables.entry(number, &slot_name(self.key, run, slot))?;
        Ok(entry.filter(|entry| entry.account == *account).into_iter().collect())
    }

    pub(super) fn total_without(
        &self,
        account: &Pseudonym,
        days: Range<i32>,
        own: &[EntryRow],
    ) -> Result<Tally> {
        let mut own = own.iter().filter(|entry| days.contains(&entry.day));
        own.try_fold(self.total(account, days.clone())?, |tally, entry| {
            tally.plus(self.entered(entry)?.negated())
        })
    }

    /// Of the windows as long as this one that hold its last day, the one with the largest total; of equals, the
    /// earliest. Gives its days, its tally, and the tally of that one day.
    fn busiest(
        &self,
        account: &Pseudonym,
        from: Date,
        to: Date,
        own: &[EntryRow],
    ) -> Result<(Range<i32>, Tally, Tally)> {
        let length = usize::try_from(from.duration_until(to).as_hours() / 24 + 1).unwrap_or(1);
        let days: Vec<i32> = from.series(1.day()).take(2 * length - 1).map(day).collect();
        let mut tallies = BTreeMap::new();
        for (day, encrypted) in
            self.tables.totals(account, 0, day(from)..days.last().map_or(0, |last| last + 1))?
        {
            tallies.insert(day, self.decrypt(&total_context(account, 0, day), &encrypted)?);
        }
        for entry in own {
            if let Some(tally) = tallies.get_mut(&entry.day) {
                *tally = tally.plus(self.entered(entry)?.negated())?;
            }
        }
        let on = |day: &i32| tallies.get(day).copied().unwrap_or_default();
        let mut tally = days.iter().take(length).try_fold(Tally::default(), |sum, day| sum.plus(on(day)))?;
        let mut best = (day(from)..day(to) + 1, tally);
        for (leaving, joining) in days.iter().zip(days.iter().skip(length)) {
            tally = tally.plus(on(joining))?.plus(on(leaving).negated())?;
            if tally.exceeds(best.1) {
                best = (leaving + 1..joining + 1, tally);
            }
        }
        Ok((best.0, best.1, on(&day(to))))
    }

    fn others(
        &self,
        account: &Pseudonym,
        days: Range<i32>,
        run: RunNumber,
        inquiry: &Inquiry,
    ) -> Result<Others> {
        let mut others = Others::default();
        for (day, slot, encrypted) in self.tables.notes(account, days, run, MOST_NOTES)? {
            let json = self.key.decrypt(&note_context(&slot, account, day), &encrypted);
            let noted = json.and_then(|json| serde_json::from_slice::<(RunId, Note)>(&json).ok());
            let (run, Note { text, batch }) =
                noted.ok_or_else(|| Error::Damaged("a note in a register".into()))?;
            others.outside_batch |= batch.is_none() || batch != inquiry.batch;
            others.notes.push((run, text));
        }
        Ok(others)
    }
}

pub(super) fn balance(tally: Tally) -> Result<Balance> {
    tally.to_balance().ok_or(Error::Overflow)
}
