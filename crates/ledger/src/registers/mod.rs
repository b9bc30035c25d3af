//! Registers: dated amounts that runs share.
//!
//! Amounts are encrypted, so the database cannot add them up. Each account keeps running totals by day, by 32
//! days and by 1,024 days instead, and any window is a few of each, however many entries lie in it.

mod opened;
mod statement;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use countersign_core::event::{AgentEvent, Event, StepEvent};
use countersign_core::register::{Account, Balance, Change, Window};
use countersign_core::{Date, Digest, RunId, Slot};

use crate::error::{Error, Result};
use crate::guard::Guard;
use crate::keys::Key;
use crate::ledger::Ledger;
use crate::lock::Subject;
use crate::rows::{EntryRow, Pseudonym, RunNumber};
use crate::tables::Tables;
use crate::tally::Tally;

/// A period of one level is this many periods of the level below. Those of level 0 are days.
const FAN_OUT: i32 = 32;
const TOP_LEVEL: u32 = 2;

impl Ledger {
    /// Sums an account's entries in a window, `without` the entry of one slot of a run, or with no slot,
    /// without all of that run's. Put the guard in the batch that acts on the balance.
    pub fn balance(
        &self,
        account: &Account,
        window: Window,
        without: (RunId, Option<&Slot>),
    ) -> Result<(Balance, Guard)> {
        let account = account_name(&self.key, account);
        let (run, slot) = without;
        self.database.read(|tables| {
            let books = Books { tables, key: &self.key };
            let own = tables
                .run(run)?
                .map(|row| books.own_entries(&account, (run, row.number), slot))
                .transpose()?;
            let tally = books.total_without(&account, days_of(window), &own.unwrap_or_default())?;
            Ok((statement::balance(tally)?, Guard::account(account, version(tables, &account)?)))
        })
    }
}

/// What a batch asks of the registers.
pub(crate) struct Postings {
    key: Arc<Key>,
    guards: Vec<Guard>,
    postings: Vec<Posting>,
}

/// What an event does to a register, in the terms of the tables.
enum Posting {
    Enter {
        slot: Pseudonym,
        account: Pseudonym,
        day: i32,
        tally: Tally,
        /// As JSON, with the run's id.
        note: Option<Vec<u8>>,
    },
    WithdrawAll,
    Withdraw {
        slot: Pseudonym,
    },
    Release {
        account: Pseudonym,
    },
    /// Adds to the totals alone, so that nothing can take it out again.
    Spend {
        account: Pseudonym,
        day: i32,
        tally: Tally,
    },
}

impl Postings {
    pub(crate) fn new(key: &Arc<Key>, run: RunId, events: &[Event], guards: Vec<Guard>) -> Option<Self> {
        let postings: Vec<_> = events.iter().flat_map(|event| Posting::of(key, run, event)).collect();
        (!guards.is_empty() || !postings.is_empty()).then(|| Self { key: Arc::clone(key), guards, postings })
    }

    /// Checks every guard, and then makes the changes in order.
    pub(crate) fn post(&self, tables: Tables<'_>, run: RunNumber) -> Result<()> {
        // Locks that all take in one order cannot wait for each other.
        let guarded = self.guards.iter().filter_map(Guard::account_name);
        let accounts: BTreeSet<_> =
            guarded.chain(self.postings.iter().filter_map(Posting::account)).collect();
        accounts.into_iter().try_for_each(|account| tables.lock(Subject::Name(account)))?;
        self.guards.iter().try_for_each(|guard| guard.check(tables))?;
        let books = Books { tables, key: &self.key };
        self.postings.iter().try_for_each(|posting| match *posting {
            Posting::Enter { slot, account, day, tally, ref note } => {
                books.remove(run, tables.entry(run, &slot)?)?;
                if let Some(note) = note {
                    let encrypted = self.key.encrypt(&note_context(&slot, &account, day), note.clone())?;
                    tables.insert_note(&account, day, run, &slot, &encrypted)?;
                }
                let encrypted = books.encrypt(&entry_context(&slot, &account, day), tally)?;
                tables.insert_entry(run, &EntryRow { slot, account, day, tally: encrypted })?;
                books.add(&account, day, tally)
            }
            Posting::Spend { account, day, tally } => books.add(&account, day, tally),
            Posting::Withdraw { slot } => books.remove(run, tables.entry(run, &slot)?),
            Posting::WithdrawAll => books.remove(run, tables.all_entries(run)?),
            Posting::Release { account } => books.remove(run, tables.entries(run, &account)?),
        })
    }
}

impl Posting {
    fn account(&self) -> Option<&Pseudonym> {
        match self {
            Self::Enter { account, .. } | Self::Release { account } | Self::Spend { account, .. } => {
                Some(account)
            }
            Self::WithdrawAll | Self::Withdraw { .. } => None,
        }
    }

    fn of(key: &Key, run: RunId, event: &Event) -> Vec<Self> {
        let (slot, event) = match event {
            Event::Superseded { slot } => return vec![Self::Withdraw { slot: slot_name(key, run, slot) }],
            Event::EntriesWithdrawn => return vec![Self::WithdrawAll],
            Event::Step { instance, event } => (&instance.slot, event),
            _ => return Vec::new(),
        };
        match event {
            StepEvent::RegisterAnswered {
                change: Some(Change::Enter { account, date, amount, note }),
                ..
            } => {
                let note = note.as_ref().and_then(|note| serde_json::to_vec(&(run, note)).ok());
                let (slot, account) = (slot_name(key, run, slot), account_name(key, account));
                vec![Self::Enter { slot, account, day: day(*date), tally: Tally::of(*amount), note }]
            }
            StepEvent::RegisterAnswered { change: Some(Change::Release { account }), .. } => {
                vec![Self::Release { account: account_name(key, account) }]
            }
            StepEvent::Agent(AgentEvent::Asked { reserved: charge, .. } | AgentEvent::Charged(charge)) => {
                let spend = |(account, amount)| Self::Spend {
                    account: account_name(key, &account),
                    day: day(charge.day),
                    tally: Tally::of(amount),
                };
                charge.entries().map(spend).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The register tables, and the key that reads them.
pub(crate) struct Books<'a> {
    pub(crate) tables: Tables<'a>,
    pub(crate) key: &'a Key,
}

impl Books<'_> {
    fn total(&self, account: &Pseudonym, days: Range<i32>) -> Result<Tally> {
        let spans = cover(days);
        spans
            .into_iter()
            .try_fold(Tally::default(), |sum, (level, periods)| sum.plus(self.sum(account, level, periods)?))
    }

    fn sum(&self, account: &Pseudonym, level: u32, periods: Range<i32>) -> Result<Tally> {
        let totals = self.tables.totals(account, level, periods)?;
        totals.iter().try_fold(Tally::default(), |sum, (period, encrypted)| {
            sum.plus(self.decrypt(&total_context(account, level, *period), encrypted)?)
        })
    }

    fn add(&self, account: &Pseudonym, day: i32, change: Tally) -> Result<()> {
        self.tables.lock(Subject::Name(account))?;
        for level in 0..=TOP_LEVEL {
            let period = day / FAN_OUT.pow(level);
            let total = self.sum(account, level, period..period + 1)?.plus(change)?;
            if total.is_empty() {
                self.tables.delete_total(account, level, period)?;
            } else {
                let encrypted = self.encrypt(&total_context(account, level, period), total)?;
                self.tables.put_total(account, level, period, &encrypted)?;
            }
        }
        Ok(())
    }

    fn remove(&self, run: RunNumber, entries: impl IntoIterator<Item = EntryRow>) -> Result<()> {
        let mut entries = Vec::from_iter(entries);
        entries.sort_unstable_by_key(|entry| entry.account);
        entries.into_iter().try_for_each(|entry| {
            self.tables.delete_entry(run, &entry)?;
            self.add(&entry.account, entry.day, self.entered(&entry)?.negated())
        })
    }

    fn entered(&self, entry: &EntryRow) -> Result<Tally> {
        self.decrypt(&entry_context(&entry.slot, &entry.account, entry.day), &entry.tally)
    }

    fn encrypt(&self, context: &[u8], tally: Tally) -> Result<Vec<u8>> {
        self.key.encrypt(context, tally.to_bytes())
    }

    fn decrypt(&self, context: &[u8], encrypted: &[u8]) -> Result<Tally> {
        let open = || Tally::from_bytes(&self.key.decrypt(context, encrypted)?);
        let tally = opened::remembering(context, encrypted, open);
        tally.ok_or_else(|| Error::Damaged("an amount in a register".into()))
    }
}

/// Any change to an account encrypts one of its top totals under a new nonce, so their digest tells its states apart.
pub(crate) fn version(tables: Tables<'_>, account: &Pseudonym) -> Result<Digest> {
    let totals = tables.totals(account, TOP_LEVEL, 0..i32::MAX)?;
    Ok(Digest::of(totals.into_iter().flat_map(|(_, encrypted)| encrypted).collect::<Vec<u8>>()))
}

/// The fewest periods, by level, that make up exactly these days.
fn cover(days: Range<i32>) -> Vec<(u32, Range<i32>)> {
    let mut spans = Vec::new();
    let (mut level, mut rest) = (0, days);
    while level < TOP_LEVEL {
        let whole = (rest.start + FAN_OUT - 1) / FAN_OUT..rest.end / FAN_OUT;
        if whole.is_empty() {
            break;
        }
        spans.extend([(level, rest.start..whole.start * FAN_OUT), (level, whole.end * FAN_OUT..rest.end)]);
        (level, rest) = (level + 1, whole);
    }
    spans.push((level, rest));
    spans.retain(|(_, periods)| !periods.is_empty());
    spans
}

fn days_of(window: Window) -> Range<i32> {
    day(window.from.unwrap_or(Date::MIN))..day(window.to.unwrap_or(Date::MAX)) + 1
}

/// A number that is never negative and that orders as dates do. Every month is given 31.
fn day(date: Date) -> i32 {
    let years = i32::from(date.year()) - i32::from(Date::MIN.year());
    (years * 12 + i32::from(date.month()) - 1) * 31 + i32::from(date.day()) - 1
}

fn account_name(key: &Key, account: &Account) -> Pseudonym {
    key.pseudonym("account", &[account.register.as_bytes(), account.key.as_bytes()])
}

/// It depends on the run, so that an item's key cannot be followed from one run to another.
fn slot_name(key: &Key, run: RunId, slot: &Slot) -> Pseudonym {
    let run = run.0.to_be_bytes();
    match &slot.item {
        Some(item) => key.pseudonym("slot", &[&run, slot.step.as_bytes(), item.as_bytes()]),
        None => key.pseudonym("slot", &[&run, slot.step.as_bytes()]),
    }
}

fn entry_context(slot: &Pseudonym, account: &Pseudonym, day: i32) -> Vec<u8> {
    [slot.as_slice(), account, &day.to_be_bytes()].concat()
}

fn note_context(slot: &Pseudonym, account: &Pseudonym, day: i32) -> Vec<u8> {
    [entry_context(slot, account, day).as_slice(), b"note"].concat()
}

fn total_context(account: &Pseudonym, level: u32, period: i32) -> Vec<u8> {
    [account.as_slice(), &level.to_be_bytes(), &period.to_be_bytes()].concat()
}
