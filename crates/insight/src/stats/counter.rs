//! What one run adds to the statistics, worked out an event at a time.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use countersign_core::act::Warrant;
use countersign_core::event::{AgentEvent, Answer, Decision, Event, GateKind, StepEvent};
use countersign_core::spend::{Charge, Meter};
use countersign_core::{Decimal, Origin, Slot, Value};
use countersign_kernel::Run;
use serde::{Deserialize, Serialize};

use super::{Need, Spent};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub(super) pack: String,
    /// By step and model.
    pub(super) spent: Vec<(String, String, Spent)>,
    pub(super) needs: BTreeSet<(Need, String)>,
    pub(super) decisions: u64,
    pub(super) rejections: u64,
    pub(super) is_waived: bool,
    /// In a value that no model chose.
    pub(super) is_corrected: bool,
    /// None if no model's answer was used.
    pub(super) is_judgement_corrected: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub canary: Option<Side>,
}

/// A run's part in a canary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    pub number: u32,
    pub is_pinned: bool,
    pub fell_back: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Counter {
    spent: BTreeMap<(String, String), Spent>,
    needs: BTreeSet<(Need, String)>,
    /// The gates before signing that no standing policy has approved, by their number.
    gates: BTreeMap<u32, (Need, String)>,
    last_gate: HashMap<Slot, (u32, GateKind)>,
    models: HashMap<Slot, String>,
    /// The US dollars that are set aside for each request.
    unanswered: HashMap<Slot, Decimal>,
    decisions: u64,
    rejections: u64,
    is_judged: bool,
}

impl Counts {
    pub fn needed_person(&self) -> bool {
        !self.needs.is_empty()
    }

    pub fn has_corrections(&self) -> bool {
        self.is_corrected || self.is_judgement_corrected == Some(true)
    }

    pub fn has_rejections(&self) -> bool {
        self.rejections > 0
    }

    pub fn has_asked_a_model(&self) -> bool {
        !self.spent.is_empty()
    }

    /// None if a price is unknown.
    pub fn usd(&self) -> Option<Decimal> {
        self.spent.iter().try_fold(Decimal::ZERO, |sum, (_, _, spent)| Some(sum.saturating_add(spent.usd?)))
    }
}

impl Counter {
    /// `run` has taken the event.
    pub fn follow(&mut self, run: &Run, event: &Event) {
        match event {
            Event::Step { instance, event } => {
                self.spend(&instance.slot, event);
                self.oversight(run, &instance.slot, event);
            }
            Event::Waived(waiver) => _ = self.needs.insert((Need::Check, without_key(&waiver.check))),
            Event::Superseded { slot } => _ = self.unanswered.remove(slot),
            Event::RunFailed { .. } | Event::RunStopped { .. } => self.unanswered.clear(),
            _ => {}
        }
    }

    pub fn counts(&self, run: &Run) -> Counts {
        let (mut spent, corrections) = (self.spent.clone(), run.corrections());
        for (slot, usd) in &self.unanswered {
            let spent = spent.entry(self.payer(slot)).or_insert(Spent::NOTHING);
            spent.usd = spent.usd.map(|total| total.saturating_sub(*usd));
            spent.reserved_usd = spent.reserved_usd.saturating_add(*usd);
        }
        let corrected =
            corrections.iter().filter_map(|it| Some((Need::Correction, it.path.first()?.clone())));
        Counts {
            pack: run.pack().id.name.clone(),
            spent: spent.into_iter().map(|((step, model), spent)| (step, model, spent)).collect(),
            needs: self.needs.iter().chain(self.gates.values()).cloned().chain(corrected).collect(),
            decisions: self.decisions,
            rejections: self.rejections,
            is_waived: !run.waivers().is_empty(),
            is_corrected: corrections.iter().any(|it| !was_judged(&it.old)),
            is_judgement_corrected: self.is_judged.then(|| corrections.iter().any(|it| was_judged(&it.old))),
            canary: run.submission().options.canary.as_ref().map(|canary| Side {
                number: canary.number,
                is_pinned: canary.variant.is_none(),
                fell_back: !run.fall_backs().is_empty(),
            }),
        }
    }

    fn payer(&self, slot: &Slot) -> (String, String) {
        (slot.step.to_string(), self.models.get(slot).cloned().unwrap_or_default())
    }

    fn spent(&mut self, slot: &Slot) -> &mut Spent {
        self.spent.entry(self.payer(slot)).or_insert(Spent::NOTHING)
    }

    fn spend(&mut self, slot: &Slot, event: &StepEvent) {
        match event {
            StepEvent::Agent(AgentEvent::Estimated { estimate, .. }) => {
                self.models.insert(slot.clone(), estimate.model.clone());
            }
            StepEvent::Agent(AgentEvent::Asked { reserved, .. }) => {
                self.unanswered.insert(slot.clone(), amount(reserved, Meter::Usd));
                let usd = reserved.amounts.get(&Meter::Usd).copied();
                self.spent(slot).add(&Spent { usd, requests: 1, ..charged(reserved) }, 1);
            }
            StepEvent::Agent(AgentEvent::Charged(charge)) => self.spent(slot).add(&charged(charge), 1),
            StepEvent::Agent(AgentEvent::Replied(_)) => _ = self.unanswered.remove(slot),
            StepEvent::AttemptFailed { .. } if self.unanswered.remove(slot).is_some() => {
                self.spent(slot).failed_requests += 1;
            }
            _ => {}
        }
    }

    fn oversight(&mut self, run: &Run, slot: &Slot, event: &StepEvent) {
        match event {
            StepEvent::GateOpened(gate) => {
                self.last_gate.insert(slot.clone(), (gate.number, gate.kind));
                let need = match gate.kind {
                    GateKind::Confirm => Need::Confirm,
                    GateKind::Supply => Need::Supply,
                    GateKind::Decide => Need::Decide,
                    GateKind::Sign => {
                        let blocking =
                            run.open_gate(gate.number).into_iter().flat_map(|open| open.blocked_by);
                        return self.needs.extend(blocking.map(|id| (Need::Check, without_key(&id))));
                    }
                };
                self.gates.insert(gate.number, (need, slot.step.to_string()));
            }
            StepEvent::GateAnswered(Answer { decision, warrant, .. }) => {
                match (self.last_gate.get(slot), warrant) {
                    (Some((number, _)), Some(Warrant::Policy { .. })) => _ = self.gates.remove(number),
                    (None | Some((_, GateKind::Supply)), _) => {}
                    _ => {
                        self.decisions += 1;
                        self.rejections += u64::from(*decision == Decision::Reject);
                    }
                }
            }
            StepEvent::Agent(AgentEvent::Held { needs_budget: true, .. }) => {
                self.needs.insert((Need::Budget, slot.step.to_string()));
            }
            StepEvent::Agent(AgentEvent::AnswerAccepted) => self.is_judged = true,
            _ => {}
        }
    }
}

fn charged(charge: &Charge) -> Spent {
    Spent { usd: Some(amount(charge, Meter::Usd)), tokens: amount(charge, Meter::Tokens), ..Spent::NOTHING }
}

fn amount(charge: &Charge, meter: Meter) -> Decimal {
    charge.amounts.get(&meter).copied().unwrap_or_default()
}

/// An item's key is content.
fn without_key(check: &str) -> String {
    check.split('[').next().unwrap_or_default().into()
}

fn was_judged(value: &Value) -> bool {
    matches!(value.origin.as_deref(), Some(Origin::Judged { .. }))
        || value.source().is_some_and(|source| source.chosen_by.is_some())
}
