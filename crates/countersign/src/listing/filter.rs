//! Which runs a list is of, decided once for all the runs that are alike.

use std::collections::HashMap;
use std::ops::ControlFlow;

use countersign_core::Timestamp;
use countersign_core::event::{GateKind, Status};
use countersign_ledger::{Error as LedgerError, Ledger, Marked, Marks};
use countersign_runtime::{ListedGate, Listing};

use super::Cursor;

/// Runs are numbered in the order in which they were stored, which is that of their times unless a clock was set back.
const CLOCK_SLACK_US: i64 = 24 * 3_600 * 1_000_000;

/// A run must meet every condition that is given.
#[derive(Clone, Debug)]
pub struct Filter {
    pub pack: Option<String>,
    pub status: Option<Status>,
    /// Its team is one of these. None among them stands for no team.
    pub teams: Option<Vec<Option<String>>>,
    /// It started at this time or later.
    pub since: Option<Timestamp>,
    /// It started before this time.
    pub until: Option<Timestamp>,
    /// It has an open gate for one of these roles, or one that asks the reader to supply something.
    pub roles: Option<Vec<String>>,
    /// Whose list it is. Gates from which they are barred as a preparer do not count. Naming them also promises that
    /// `sees` looks for nobody else among a run's people, which makes it far faster.
    pub reader: Option<String>,
    /// This person is among its participants.
    pub prepared_by: Option<String>,
    /// The `next` of the page before.
    pub after: Option<Cursor>,
    /// The most runs on a page.
    pub limit: usize,
}

impl Default for Filter {
    fn default() -> Self {
        let (pack, status, teams, since, until, roles, reader, prepared_by, after) = Default::default();
        Self { pack, status, teams, since, until, roles, reader, prepared_by, after, limit: 50 }
    }
}

impl Filter {
    pub(super) fn takes_gate(&self, run: &Listing, gate: &ListedGate) -> bool {
        let is_among = |people: &[String]| self.reader.as_ref().is_some_and(|reader| people.contains(reader));
        match gate.kind {
            GateKind::Supply => self.takes_roles(gate) || is_among(&run.participants),
            _ => self.takes_roles(gate) && !is_among(&gate.preparers),
        }
    }

    fn takes_roles(&self, gate: &ListedGate) -> bool {
        self.roles.as_ref().is_none_or(|roles| gate.roles.iter().any(|role| roles.contains(role)))
    }

    fn takes_kind(&self, run: &Listing, needs_gate: bool) -> bool {
        self.pack.as_ref().is_none_or(|pack| *pack == run.pack)
            && self.status.is_none_or(|status| status == run.status)
            && self.teams.as_ref().is_none_or(|teams| teams.contains(&run.team))
            && (!needs_gate
                || run.gates.iter().any(|gate| gate.kind == GateKind::Supply || self.takes_roles(gate)))
    }

    fn takes_people(&self, run: &Listing, needs_gate: bool) -> bool {
        self.prepared_by.as_ref().is_none_or(|person| run.participants.contains(person))
            && (!needs_gate || run.gates.iter().any(|gate| self.takes_gate(run, gate)))
    }

    fn takes_time(&self, started_us: i64) -> bool {
        self.since.is_none_or(|since| started_us >= since.as_microsecond())
            && self.until.is_none_or(|until| started_us < until.as_microsecond())
    }

    fn is_past(&self, started_us: i64) -> bool {
        self.since.is_some_and(|since| started_us < since.as_microsecond().saturating_sub(CLOCK_SLACK_US))
    }
}

/// How much one call may read.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub passed: usize,
    pub opened: usize,
}

/// Goes through the runs, newest first, and opens one of each kind and audience to judge them all.
pub(super) struct Sieve<'f, S> {
    ledger: &'f Ledger,
    filter: &'f Filter,
    needs_gate: bool,
    sees: S,
    left: Effort,
    kinds: HashMap<i64, bool>,
    /// By kind and, where the people of a run can matter, by audience.
    verdicts: HashMap<(i64, Option<i64>), bool>,
    reader_bits: i64,
    preparer_bits: i64,
}

impl<'f, S: FnMut(&Listing) -> bool> Sieve<'f, S> {
    pub(super) fn new(
        ledger: &'f Ledger,
        filter: &'f Filter,
        needs_gate: bool,
        sees: S,
        effort: Effort,
    ) -> Self {
        let needs_gate = needs_gate || filter.roles.is_some();
        let bits = |person: &Option<String>| person.as_ref().map_or(0, |person| ledger.bits_of(person));
        let (reader_bits, preparer_bits) = (bits(&filter.reader), bits(&filter.prepared_by));
        let (kinds, verdicts) = Default::default();
        Self { ledger, filter, needs_gate, sees, left: effort, kinds, verdicts, reader_bits, preparer_bits }
    }

    /// Shows `take` the runs that pass. If it breaks off, or the effort is spent, this gives the place to go on
    /// from, which is at the run that was not taken.
    pub(super) fn sift(
        mut self,
        mut take: impl FnMut(&mut Self, &Marked<'_>) -> Result<ControlFlow<()>, LedgerError>,
    ) -> Result<Option<Cursor>, LedgerError> {
        let mut next = None;
        self.ledger.each_listed(self.filter.after.map(|cursor| cursor.0), |run| {
            if self.filter.is_past(run.started_us) {
                return Ok(ControlFlow::Break(()));
            }
            let is_spent = self.left.passed == 0 || self.left.opened == 0;
            self.left.passed = self.left.passed.saturating_sub(1);
            if is_spent || self.passes(run)? && take(&mut self, run)?.is_break() {
                next = Some(Cursor(run.number + 1));
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(next)
    }

    /// Marks are in clear and could have been changed, so what is given out is judged by its own content.
    pub(super) fn open(&mut self, run: &Marked<'_>) -> Result<Option<Listing>, LedgerError> {
        self.spend();
        let listing = Listing::read(run.content()?)?;
        let is_of_the_kind = self.filter.takes_kind(&listing, self.needs_gate);
        self.kinds.insert(run.marks.kind, is_of_the_kind);
        let passes =
            is_of_the_kind && self.filter.takes_people(&listing, self.needs_gate) && (self.sees)(&listing);
        self.verdicts.insert(self.likeness(run.marks), passes);
        Ok(passes.then_some(listing))
    }

    pub(super) fn spend(&mut self) {
        self.left.opened = self.left.opened.saturating_sub(1);
    }

    fn likeness(&self, marks: Marks) -> (i64, Option<i64>) {
        let people_matter = self.filter.prepared_by.is_some() || may_have(marks, self.reader_bits);
        (marks.kind, people_matter.then_some(marks.audience))
    }

    fn passes(&mut self, run: &Marked<'_>) -> Result<bool, LedgerError> {
        if !self.filter.takes_time(run.started_us)
            || !may_have(run.marks, self.preparer_bits)
            || self.kinds.get(&run.marks.kind) == Some(&false)
        {
            return Ok(false);
        }
        match self.verdicts.get(&self.likeness(run.marks)) {
            Some(passes) => Ok(*passes),
            None => Ok(self.open(run)?.is_some()),
        }
    }
}

fn may_have(marks: Marks, person_bits: i64) -> bool {
    marks.people & person_bits == person_bits
}
