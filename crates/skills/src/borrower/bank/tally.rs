//! Sums of entries that say where their entries stand, although the run does not keep them.

use countersign_core::{Computation, Decimal, Operand, Origin, Slot, Value};

use super::accounts::ends;
use super::entry::Entry;
use crate::borrower::signature::{READ, VERSION};

/// A sum names its first and last entry in so many files.
const MOST_FILES: usize = 24;

#[derive(Default)]
pub(super) struct Tally<'a> {
    pub(super) sum: Decimal,
    count: usize,
    /// The first entry and the last, of each file.
    stretches: Vec<[&'a Entry; 2]>,
}

impl<'a> Tally<'a> {
    pub(super) fn add(&mut self, entry: &'a Entry) {
        self.sum += entry.change.unwrap_or_default().abs();
        self.count += 1;
        let has_room = self.stretches.len() < MOST_FILES;
        match self.stretches.iter_mut().find(|[first, _]| first.file.digest == entry.file.digest) {
            Some([_, last]) => *last = entry,
            None => self.stretches.extend(has_room.then_some([entry; 2])),
        }
    }

    pub(super) fn to_value(&self, slot: &Slot) -> Value {
        let operand = |(path, entry): (&str, &Entry)| Operand {
            path: path.into(),
            value: entry.change.map(|change| change.abs().to_string()),
            source: Some(entry.source()),
        };
        let inputs = self.stretches.iter().flat_map(|ends| ["first", "last"].into_iter().zip(*ends));
        let formula = format!("SUM({} entries)", self.count);
        computed(self.sum, formula, inputs.map(operand).collect(), slot)
    }
}

/// The balances at either end. Each is read if it is printed, and else worked out from the nearest that is.
pub(super) fn balances(entries: &[Entry], slot: &Slot) -> [Option<Value>; 2] {
    let [opening, closing] = ends(entries);
    let mut printed = entries.iter().filter_map(|entry| Some((entry.balance?, entry.balance_source()?)));
    let first = printed.next();
    let last = printed.next_back().or_else(|| first.clone());
    [(opening, first, "balance - entries up to it"), (closing, last, "balance + entries after it")].map(
        |(end, nearest, formula)| {
            let (end, (balance, source)) = end.zip(nearest)?;
            let read = Value::from(balance).with_origin(Origin::Read(source));
            let inputs = vec![read.to_operand("balance")];
            Some(if end == balance { read } else { computed(end, formula.into(), inputs, slot) })
        },
    )
}

fn computed(number: Decimal, formula: String, inputs: Vec<Operand>, slot: &Slot) -> Value {
    let origin =
        Computation { slot: slot.clone(), by: READ.into(), version: VERSION.into(), formula, inputs };
    Value::from(number).with_origin(Origin::Computed(origin))
}
