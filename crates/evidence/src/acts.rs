//! What people did to a run, each act held against who had which key and authority at that moment.

use std::collections::HashMap;
use std::sync::Arc;

use countersign_core::act::{Act, Deed, Platform, Warrant};
use countersign_core::event::{Event, StepEvent, Waiver};
use countersign_core::system::SystemEvent;
use countersign_core::{Person, Timestamp};
use countersign_governance::{Directory, Unsound};
use countersign_kernel::{Input, Run};
use countersign_ledger::Recorded;
use countersign_pack::Pack;
use serde::Serialize;

use crate::flaw::Flaw;
use crate::stream::Stream;

/// The directory is kept at every so many events, and folded on from there.
const STRIDE: usize = 16;

/// A system stream in which every order is signed by someone who could give it.
#[derive(Debug)]
pub struct Authority {
    stream: Stream,
    snapshots: Vec<Directory>,
}

/// An act that has been checked.
#[derive(Clone, Debug, Serialize)]
pub struct RecordedAct {
    /// The sequence number of its event.
    pub event: u64,
    /// As it was registered, or else as it was stated.
    pub name: String,
    /// The key that signed. With no key, policy, platform or log-in, the name is unauthenticated.
    pub key: Option<String>,
    /// Whether it stands on the home's word that they were logged in to its server. Nobody signed it.
    pub logged_in: bool,
    /// The provider of single sign-on from whose groups, on the home's word, they had their roles.
    pub vouched_by: Option<String>,
    pub policy: Option<String>,
    /// The chat platform on whose word it stands. Nobody signed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attested_by: Option<Platform>,
    pub credential: Option<String>,
    pub on_behalf_of: Option<String>,
    /// When administrators last gave the signer a new key, if they had.
    pub key_reset: Option<Timestamp>,
    pub at: Timestamp,
    pub meaning: &'static str,
    /// The gate's step, the check or the corrected path.
    pub subject: Option<String>,
    pub reason: Option<String>,
    /// The length of the system stream that it was checked against.
    pub directory: u64,
    /// The events of the waivers that stood at the time.
    pub waivers: Vec<u64>,
    /// Whether what it was about has changed since.
    pub void: bool,
}

impl Authority {
    /// The kinds of the events that record acts.
    pub const KINDS: [&str; 4] = ["gate_answered", "waived", "corrected", "run_stopped"];

    pub fn new(stream: Stream) -> Result<Self, Flaw> {
        let mut authority = Self { stream, snapshots: vec![Directory::default()] };
        let length = authority.length();
        for end in (STRIDE..=length).step_by(STRIDE) {
            authority.snapshots.push(authority.directory_at(end)?);
        }
        authority.directory_at(length).and(Ok(authority))
    }

    pub fn length(&self) -> usize {
        self.stream.events.len()
    }

    pub(crate) fn directory_at(&self, length: usize) -> Result<Directory, Flaw> {
        let nearest = self.snapshots.get(length / STRIDE).or(self.snapshots.last());
        let mut directory = nearest.cloned().unwrap_or_default();
        for recorded in self.stream.events.iter().take(length).skip(directory.length() as usize) {
            let flaw = |cause: String| Flaw::at(&self.stream.name, recorded.sequence, cause);
            let Event::System(event) = &recorded.event else {
                return Err(flaw("it belongs to a run".into()));
            };
            directory.apply(event).map_err(|Unsound { cause, .. }| flaw(cause.to_string()))?;
        }
        Ok(directory)
    }

    /// The run after all its events, and its acts, oldest first.
    pub fn check(&self, pack: Arc<Pack>, stream: &Stream) -> Result<(Run, Vec<RecordedAct>), Flaw> {
        let first = stream.events.first().map(|first| &first.event);
        let mut run =
            Run::restore(pack, first).map_err(|illegal| Flaw::at(&stream.name, 1, illegal.cause))?;
        self.check_release(&run, stream)?;
        let (mut acts, mut gates_opened) = (Vec::new(), HashMap::new());
        let later = stream.events.iter().zip(&stream.leaves).skip(1);
        for (previous, (recorded, &leaf)) in stream.events.iter().zip(later) {
            let flaw = |cause: &str| Flaw::at(&stream.name, recorded.sequence, cause);
            if let Event::Step { event: StepEvent::GateOpened(gate), .. } = &recorded.event {
                gates_opened.insert(gate.number, recorded.at);
            }
            if Self::KINDS.contains(&recorded.event.kind()) {
                let input = run.input_of_person(&recorded.event);
                let act = input.as_ref().and_then(|input| run.act(stream.run, previous.hash, input));
                let doer = input.as_ref().and_then(Doer::of);
                let (act, doer) = act.zip(doer).ok_or_else(|| flaw("the run was not open to this act"))?;
                let directory = self.directory_for(doer.warrant, leaf).map_err(|cause| flaw(&cause))?;
                doer.check(&act, &directory, recorded.at, &gates_opened).map_err(|cause| flaw(&cause))?;
                acts.push(doer.record(&act, &directory, recorded, standing_waivers(&run, stream)));
            }
            run.follow(&recorded.event).map_err(|illegal| flaw(illegal.cause))?;
        }
        mark_void(&mut acts, &run, stream);
        Ok((run, acts))
    }

    /// What a run says of its release and its canary is held against the orders that the tree has before it.
    fn check_release(&self, run: &Run, stream: &Stream) -> Result<(), Flaw> {
        let (submission, leaf) = (run.submission(), stream.leaves.first().copied().unwrap_or_default());
        let live = || self.directory_at(self.stream.length_within(leaf));
        if submission.released.is_some() && live()?.released(&submission.pack, true) != submission.released {
            return Err(Flaw::at(&stream.name, 1, "its pack was not the live version, as it says it was"));
        }
        if submission.options.canary.is_some() {
            live()?.check_assignment(submission).map_err(|denied| Flaw::at(&stream.name, 1, denied))?;
        }
        Ok(())
    }

    /// The tree orders the two streams, so no one can sign under authority that they had lost or not yet got.
    fn directory_for(&self, warrant: Option<&Warrant>, leaf: u64) -> Result<Directory, String> {
        let actual = self.stream.length_within(leaf);
        let claimed = warrant.map_or(actual, |warrant| warrant.directory().try_into().unwrap_or(usize::MAX));
        let passed_over = self.stream.events.get(claimed..actual);
        let passed_over = passed_over.ok_or("it relies on events of the system stream that came after it")?;
        let is_order = |it: &&Recorded| matches!(&it.event, Event::System(it) if matches!(**it, SystemEvent::Ordered(_)));
        if let Some(order) = passed_over.iter().find(is_order) {
            return Err(format!(
                "it ignores event {} of the system stream, which came before it",
                order.sequence
            ));
        }
        self.directory_at(claimed).map_err(|flaw| flaw.to_string())
    }
}

/// Who an act says did it.
#[derive(Clone, Copy)]
struct Doer<'i> {
    by: &'i Person,
    warrant: Option<&'i Warrant>,
    reason: Option<&'i str>,
}

impl<'i> Doer<'i> {
    fn of(input: &'i Input) -> Option<Self> {
        let (by, warrant, reason) = match input {
            Input::Answer { answer, .. } => (&answer.by, &answer.warrant, answer.reason.as_deref()),
            Input::Waive(waiver) => (&waiver.by, &waiver.warrant, Some(waiver.reason.as_str())),
            Input::Correct(it) => (&it.by, &it.warrant, Some(it.reason.as_str())),
            Input::Stop { by, reason, warrant } => (by, warrant, reason.as_deref()),
            _ => return None,
        };
        Some(Self { by, warrant: warrant.as_ref(), reason })
    }

    fn check(
        self,
        act: &Act,
        directory: &Directory,
        at: Timestamp,
        gates_opened: &HashMap<u32, Timestamp>,
    ) -> Result<(), String> {
        directory.check(act, self.by, self.warrant, at).map_err(|denied| denied.to_string())?;
        if let (Some(Warrant::Policy { id, .. }), Deed::Approve(gate)) = (self.warrant, &act.deed)
            && let Some((policy, opened)) = directory.standing_policy(id).zip(gates_opened.get(&gate.number))
            && u64::try_from(at.duration_since(*opened).as_secs()).unwrap_or(0) < policy.terms.silence_seconds
        {
            return Err(format!("the standing policy {id} approved before the gate had waited for a person"));
        }
        Ok(())
    }

    fn record(self, act: &Act, directory: &Directory, recorded: &Recorded, waivers: Vec<u64>) -> RecordedAct {
        let seal = self.warrant.and_then(Warrant::seal);
        let user = directory.user(&self.by.name).filter(|_| self.by.authenticated);
        let (meaning, subject) = match &act.deed {
            Deed::Approve(gate) => ("approve", Some(&gate.step)),
            Deed::Reject(gate) => ("reject", Some(&gate.step)),
            Deed::Supply(gate) => ("supply", Some(&gate.step)),
            Deed::Waive { check, .. } => ("waive", Some(check)),
            Deed::Correct { path } => ("correct", Some(path)),
            Deed::Stop => ("stop", None),
        };
        RecordedAct {
            event: recorded.sequence,
            name: user.map_or(&self.by.name, |user| &user.printed_name).clone(),
            key: seal.map(|seal| seal.key.clone()),
            logged_in: self.by.authenticated && self.warrant.is_none(),
            vouched_by: user.and_then(|user| Some(user.identity.as_ref()?.issuer.clone())),
            policy: if let Some(Warrant::Policy { id, .. }) = self.warrant { Some(id.clone()) } else { None },
            attested_by: self.warrant.and_then(Warrant::attestation).map(|attestation| attestation.platform),
            credential: seal.and_then(|seal| seal.credential.clone()),
            on_behalf_of: self.warrant.and_then(Warrant::on_behalf_of).map(String::from),
            key_reset: user.and_then(|user| user.resets.last()).map(|reset| reset.at),
            at: seal.map_or(recorded.at, |seal| seal.at),
            meaning,
            subject: subject.cloned(),
            reason: self.reason.map(String::from),
            directory: directory.length(),
            waivers,
            void: false,
        }
    }
}

fn standing_waivers(run: &Run, stream: &Stream) -> Vec<u64> {
    let event_of = |waiver: &Waiver| {
        stream.events.iter().find(|it| matches!(&it.event, Event::Waived(found) if **found == *waiver))
    };
    run.waivers().into_iter().filter_map(event_of).map(|recorded| recorded.sequence).collect()
}

fn mark_void(acts: &mut [RecordedAct], run: &Run, stream: &Stream) {
    let (mut answers, waivers) = (run.answers().iter(), standing_waivers(run, stream));
    for act in acts {
        act.void = match act.meaning {
            "waive" => !waivers.contains(&act.event),
            "correct" | "stop" => false,
            _ => answers.next().is_some_and(|answered| run.is_void(answered)),
        };
    }
}
