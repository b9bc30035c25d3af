//! A directory with fictional people, and the events that made it.

use std::sync::Arc;

use countersign_core::act::{Act, Deed, GateFacts, Stake};
use countersign_core::event::GateKind;
use countersign_core::system::{Measure, SystemEvent, Terms};
use countersign_core::{Digest, RunId, Timestamp};
use countersign_governance::{Actor, Denied, Directory, Key, Outcome};

pub(crate) const START: &str = "2030-01-31T09:00:00Z";

#[derive(Default)]
pub(crate) struct Office {
    pub directory: Directory,
    pub events: Vec<SystemEvent>,
}

impl Office {
    /// `ada` is the administrator, `ben` and `cy` are officers up to 100, and `dee` has no role.
    pub(crate) fn new() -> Self {
        let officer = Terms { roles: ["officer".into()].into(), limit: Some(100.into()), ..Terms::default() };
        let administrator = Terms { administrator: true, ..Terms::default() };
        let mut office = Self::default();
        for (name, terms) in
            [("ada", administrator), ("ben", officer.clone()), ("cy", officer), ("dee", Terms::default())]
        {
            let measure = Measure::AddUser { printed_name: name.into(), key: key(name).public(), terms };
            office.order("ada", measure, START).unwrap();
        }
        office
    }

    pub(crate) fn order(&mut self, by: &str, measure: Measure, time: &str) -> Result<Outcome, Denied> {
        let (event, outcome) = self.directory.order(measure, &signer(by), None, at(time))?;
        self.directory.apply(&event).unwrap();
        self.events.push(event);
        Ok(outcome)
    }
}

pub(crate) fn at(time: &str) -> Timestamp {
    time.parse().unwrap()
}

pub(crate) fn key(name: &str) -> Key {
    Key::from_seed(&Digest::of(name).0)
}

pub(crate) fn signer(name: &str) -> Actor {
    Actor::Signer { name: name.into(), key: Arc::new(key(name)) }
}

pub(crate) fn gate(amount: u32) -> GateFacts {
    GateFacts {
        number: 1,
        step: "approval".into(),
        kind: GateKind::Decide,
        roles: vec!["officer".into()],
        quorum: 1,
        stake: Stake::Amount(amount.into()),
        judged_by: Vec::new(),
        takes_standing_policy: true,
        takes_attestation: false,
    }
}

pub(crate) fn approval(amount: u32) -> Act {
    Act {
        run: RunId(7),
        follows: Digest::of("past"),
        pack: "pay".into(),
        pack_digest: Digest::of("pack"),
        pack_roles: vec!["officer".into()],
        team: None,
        overridden: false,
        deed: Deed::Approve(gate(amount)),
        content: Digest::of("content"),
        particulars: Digest::of("particulars"),
        participants: vec!["zoe".into()],
        preparers: vec!["zoe".into()],
    }
}
