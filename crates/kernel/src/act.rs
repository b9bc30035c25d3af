//! A person's input as the act that they sign, and as a verifier finds it again among stored events.

use countersign_core::act::{Act, Deed, Warrant};
use countersign_core::event::{Answer, Decision, Event, StepEvent};
use countersign_core::{Digest, RunId};

use crate::progress::Phase;
use crate::{Input, Refusal, Run};

impl Run {
    /// None if the input is not a person's act, or its gate is not open. Who does it is no part of it.
    pub fn act(&self, run: RunId, follows: Digest, input: &Input) -> Option<Act> {
        let mut preparers = self.preparers();
        let (deed, content, particulars) = match input {
            Input::Answer { gate, answer: Answer { decision, reason, .. } } => {
                let open = self.open_gate(*gate)?;
                let facts = open.facts();
                let deed = match decision {
                    Decision::Approve => Deed::Approve(facts),
                    Decision::Reject => Deed::Reject(facts),
                    Decision::Supply(_) => Deed::Supply(facts),
                };
                preparers = open.preparers;
                // Waiving a check leaves its gate open, so it is here that a signature covers the waivers.
                (deed, open.gate.content, Digest::of_json(&(decision, reason, self.waivers())))
            }
            Input::Waive(waiver) => {
                let role = self.pack.waivers.as_ref()?.role.clone();
                (
                    Deed::Waive { check: waiver.check.clone(), role },
                    waiver.content,
                    Digest::of_json(&waiver.reason),
                )
            }
            Input::Correct(correction) => (
                Deed::Correct { path: correction.path.join(".") },
                Digest::of_json(&correction.old),
                Digest::of_json(&(&correction.new, &correction.reason)),
            ),
            Input::Stop { reason, .. } => {
                (Deed::Stop, Digest::of_json(&self.submission), Digest::of_json(reason))
            }
            _ => return None,
        };
        Some(Act {
            run,
            follows,
            pack: self.pack.id.name.clone(),
            pack_digest: self.pack.id.digest,
            pack_roles: self.pack.roles.clone(),
            team: self.submission.team.clone(),
            overridden: !self.submission.params.is_empty(),
            deed,
            content,
            particulars,
            participants: self.participants(),
            preparers,
        })
    }

    /// The act that a stored event records, given the run just before it.
    pub fn input_of_person(&self, event: &Event) -> Option<Input> {
        Some(match event {
            Event::Step { instance, event: StepEvent::GateAnswered(answer) } => {
                let Phase::AtGate(pending) = &self.state.current.get(&instance.slot)?.phase else {
                    return None;
                };
                Input::Answer { gate: pending.gate.number, answer: answer.clone() }
            }
            Event::Waived(waiver) => Input::Waive((**waiver).clone()),
            Event::Corrected(correction) => Input::Correct((**correction).clone()),
            Event::RunStopped { by, reason, warrant } => {
                Input::Stop { by: by.clone(), reason: reason.clone(), warrant: warrant.clone() }
            }
            _ => return None,
        })
    }

    /// A signature cannot be moved to other content.
    pub(crate) fn check_seal(&self, input: &Input) -> Result<(), Refusal> {
        let warrant = match input {
            Input::Answer { answer, .. } => &answer.warrant,
            Input::Waive(waiver) => &waiver.warrant,
            Input::Correct(correction) => &correction.warrant,
            Input::Stop { warrant, .. } => warrant,
            _ => &None,
        };
        let Some(seal) = warrant.as_ref().and_then(Warrant::seal) else { return Ok(()) };
        match self.act(RunId::SYSTEM, Digest([0; 32]), input) {
            Some(act) if act.content != seal.content => Err(Refusal::StaleSeal),
            _ => Ok(()),
        }
    }
}
