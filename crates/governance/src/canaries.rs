//! The canaries of a home. A pack has at most one in force.

use std::slice::from_ref;
use std::sync::Arc;

use countersign_core::Timestamp;
use countersign_core::canary::{Assignment, Terms};
use countersign_core::event::Submission;
use countersign_core::system::{Measure, Order};

use crate::Directory;
use crate::denied::{Denied, require};

#[derive(Clone, Debug)]
pub struct Canary {
    /// Counts the home's canaries from 1. A change of share keeps the number.
    pub number: u32,
    pub terms: Terms,
    /// Those that set its present share.
    pub orders: [Order; 2],
    pub since: Timestamp,
    /// The order to end it, or the release that did.
    pub ended: Option<Order>,
}

impl Directory {
    /// The pack's latest canary, which may have ended.
    pub fn last_canary(&self, pack: &str) -> Option<&Canary> {
        self.canaries.iter().rev().map(Arc::as_ref).find(|canary| canary.terms.live.pack.name == pack)
    }

    /// The canary that may take this run. One that is unreleased would not be comparable with the pinned side.
    pub fn canary_for(&self, submission: &Submission) -> Option<&Canary> {
        self.open_canary(&submission.pack.name).filter(|Canary { terms, .. }| {
            let asked = submission.options.model.as_ref();
            submission.is_released()
                && terms.live.pack == submission.pack
                && terms.model.as_ref().is_none_or(|swap| asked == Some(&swap.from))
        })
    }

    /// Whether two people had ordered just what the run was given.
    pub fn check_assignment(&self, submission: &Submission) -> Result<(), Denied> {
        let Some(Assignment { number, variant }) = submission.options.canary.as_deref() else {
            return Ok(());
        };
        let is_ordered = self.canary_for(submission).is_some_and(|canary| {
            canary.number == *number && variant.as_ref().is_none_or(|it| it.digest() == canary.terms.variant)
        });
        require(is_ordered, format!("canary {number} was not in force for this run, or gave something else"))
    }

    /// The first signatures on canaries of a pack that still wait for a second.
    pub fn pending_canaries<'d>(
        &'d self,
        pack: &'d str,
        now: Timestamp,
    ) -> impl Iterator<Item = (&'d Terms, &'d Order)> {
        self.proposals(now).filter_map(|order| Some((terms_of(order, pack)?, order)))
    }

    /// What there is to end, with its signatures: the canary in force, or else one that is pending.
    pub(crate) fn standing_canary<'d>(
        &'d self,
        pack: &'d str,
        now: Timestamp,
    ) -> Option<(&'d Terms, &'d [Order])> {
        let in_force = self.open_canary(pack).map(|canary| (&canary.terms, canary.orders.as_slice()));
        in_force.or_else(|| {
            self.pending_canaries(pack, now).next().map(|(terms, order)| (terms, from_ref(order)))
        })
    }

    pub(crate) fn check_canary(&self, terms: &Terms) -> Result<(), Denied> {
        let name = &terms.live.pack.name;
        self.check_is_live(name, Some(&terms.live))?;
        require((1..=100).contains(&terms.percent), "a canary's share is from 1 to 100 per cent")?;
        // One of a version that the program no longer ships takes no runs, and makes way.
        match self.open_canary(name).filter(|open| open.terms.live == terms.live) {
            Some(Canary { number, terms: open, .. }) if open.tries_the_same(terms) => {
                require(open.percent != terms.percent, format!("canary {number} has that share already"))
            }
            Some(Canary { number, .. }) => Err(Denied::Invalid(format!(
                "canary {number} of `{name}` tries something else, and must be ended first"
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn start_canary(&mut self, terms: &Terms, orders: [Order; 2]) {
        let (name, [_, second]) = (&terms.live.pack.name, &orders);
        if let Some(open) = self.open_canary_mut(name).filter(|open| open.terms.tries_the_same(terms)) {
            (open.terms.percent, open.orders) = (terms.percent, orders);
            // An older first signature must not be able to put the share back.
            return self.proposals.retain(|order| terms_of(order, name).is_none());
        }
        self.end_canary(name, second);
        let (number, since) =
            (self.canaries.last().map_or(1, |last| last.number.saturating_add(1)), second.at);
        self.canaries.push(Arc::new(Canary { number, terms: terms.clone(), orders, since, ended: None }));
    }

    pub(crate) fn end_canary(&mut self, pack: &str, order: &Order) {
        if let Some(open) = self.open_canary_mut(pack) {
            open.ended = Some(order.clone());
        }
        self.proposals.retain(|order| terms_of(order, pack).is_none());
    }

    fn open_canary(&self, pack: &str) -> Option<&Canary> {
        self.last_canary(pack).filter(|canary| canary.ended.is_none())
    }

    fn open_canary_mut(&mut self, pack: &str) -> Option<&mut Canary> {
        let number = self.open_canary(pack)?.number;
        self.canaries.iter_mut().rfind(|canary| canary.number == number).map(Arc::make_mut)
    }
}

fn terms_of<'o>(order: &'o Order, pack: &str) -> Option<&'o Terms> {
    match &order.measure {
        Measure::StartCanary(terms) if terms.live.pack.name == pack => Some(terms),
        _ => None,
    }
}
