//! Registers that hold nothing but what the rehearsal itself has entered.

use std::collections::HashMap;

use countersign_core::event::{Event, StepEvent};
use countersign_core::register::{Account, Balance, Change, Inquiry, Others, Statement, Window};
use countersign_core::{Date, Decimal, Slot};

/// What answers a question to a register that the recording lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Registers {
    /// Nothing: it is a lack.
    #[default]
    Recorded,
    /// The registers of a new home.
    Empty,
}

#[derive(Default)]
pub(super) struct Entries(HashMap<Account, HashMap<Slot, (Date, Decimal)>>);

impl Entries {
    pub(super) fn follow(&mut self, event: &Event) {
        match event {
            Event::Step { instance, event: StepEvent::RegisterAnswered { change: Some(change), .. } } => {
                match change {
                    Change::Enter { account, date, amount, .. } => {
                        self.0
                            .entry(account.clone())
                            .or_default()
                            .insert(instance.slot.clone(), (*date, *amount));
                    }
                    Change::Release { account } => drop(self.0.remove(account)),
                }
            }
            Event::Superseded { slot } => {
                self.0.values_mut().for_each(|entries| entries.retain(|it, _| it != slot))
            }
            Event::EntriesWithdrawn => self.0.clear(),
            _ => {}
        }
    }

    pub(super) fn statement(&self, inquiry: &Inquiry, slot: &Slot, without_run: bool) -> Statement {
        let entries =
            self.0.get(&inquiry.account).into_iter().flatten().filter(|(by, _)| !without_run && *by != slot);
        let mut entries: Vec<(Date, Decimal)> = entries.map(|(_, entry)| *entry).collect();
        entries.sort();
        let within = |Window { from, to }| {
            let counted = entries
                .iter()
                .filter(|(date, _)| from.is_none_or(|it| it <= *date) && to.is_none_or(|it| *date <= it));
            counted.fold(Balance::default(), |sum, (_, amount)| Balance {
                total: sum.total.saturating_add(*amount),
                entries: sum.entries.saturating_add(1),
            })
        };
        let (mut balance, mut day) = (within(inquiry.window), None);
        if let (true, Window { from: Some(from), to: Some(to) }) = (inquiry.slides, inquiry.window) {
            let one_day = jiff::Span::new().days(1);
            let later = from.series(one_day).take_while(|first| *first <= to).zip(to.series(one_day));
            let balances = later.map(|(from, to)| within(Window { from: Some(from), to: Some(to) }));
            balance = balances.fold(balance, |best, next| if next.total > best.total { next } else { best });
            day = Some(within(Window { from: Some(to), to: Some(to) }));
        }
        Statement { balance, day, others: inquiry.lists_others.then(Others::default) }
    }
}
