//! What a run has to tell as it now stands, and to whom.

use std::collections::{BTreeMap, HashMap};

use countersign_core::act::{Deed, Warrant};
use countersign_core::event::{Answer, Decision, Event, GateKind, Lapse, Status, StepEvent};
use countersign_core::name::canonical;
use countersign_core::{GateId, Instance, RunId, Timestamp};
use countersign_governance::Directory;
use countersign_kernel::{OpenGate, Run};
use countersign_ledger::Recorded;
use countersign_notify::{Channel, Config, Notice, Party, Route, Topic};
use countersign_pack::{Step, StepKind};

use super::details::Details;

/// The kinds of the events that tell of an open gate.
pub(super) const GATE_KINDS: [&str; 3] = ["gate_opened", "gate_reminded", "gate_escalated"];
pub(super) const OTHER_KINDS: [&str; 4] = ["gate_answered", "run_completed", "run_failed", "run_stopped"];

#[derive(Debug)]
pub(super) struct News {
    /// Without its details.
    pub notice: Notice,
    pub details: Details,
    /// Where it goes, and whether it has buttons there.
    pub routes: BTreeMap<Route, bool>,
}

pub(super) struct Teller<'a> {
    pub id: RunId,
    pub run: &'a Run,
    pub history: &'a [Recorded],
    pub directory: &'a Directory,
    pub config: &'a Config,
}

impl Teller<'_> {
    /// By the event that each tells of. A gate that has closed is news no more, and a reminder overtakes its opening.
    pub(super) fn news(&self) -> BTreeMap<u64, News> {
        let latest: HashMap<_, _> = self.history.iter().filter_map(about_a_gate).collect();
        let gates = self.run.open_gates().into_iter().filter_map(|open| {
            let (topic, recorded) = latest.get(&open.instance)?;
            self.of_gate(&open, *topic, recorded)
        });
        let receipts = self.history.iter().filter_map(|recorded| self.receipt(recorded));
        gates.chain(receipts).chain(self.outcome()).map(|news| (news.notice.event, news)).collect()
    }

    fn of_gate(&self, open: &OpenGate, topic: Topic, recorded: &Recorded) -> Option<News> {
        let step = self.step(&open.instance)?;
        let people = if open.gate.kind == GateKind::Supply { self.requesters() } else { self.deciders(open) };
        let notice = Notice {
            gate: Some(GateId { run: self.id, number: open.gate.number }),
            roles: open.roles.clone(),
            content: Some(open.gate.content),
            ..self.notice(topic, recorded, Some(step))
        };
        let routes = self.routes(&people, &open.roles, open.takes_attestation && open.blocked_by.is_empty());
        Some(News { notice, details: Details::of_gate(self.run, step, open), routes })
    }

    /// It goes to every address that the person has, so that a decision which was not theirs comes to light.
    fn receipt(&self, recorded: &Recorded) -> Option<News> {
        let Event::Step { event: StepEvent::GateAnswered(answer), .. } = &recorded.event else { return None };
        answer.warrant.as_ref().and_then(Warrant::attestation)?;
        let answered = self.run.answers().iter().find(|answered| answered.answer == *answer)?;
        let notice = Notice {
            gate: Some(GateId { run: self.id, number: answered.gate.number }),
            content: Some(answered.gate.content),
            ..self.notice(Topic::Attested, recorded, self.step(&answered.instance))
        };
        let routes = self.routes(std::slice::from_ref(&answer.by.name), &[], false);
        Some(News { notice, details: Details::of_run(self.run), routes })
    }

    fn outcome(&self) -> Option<News> {
        let (topic, step) = match self.run.status() {
            Status::Running | Status::Waiting => return None,
            Status::Failed => (Topic::Failed, None),
            Status::Stopped => (Topic::Stopped, None),
            Status::Completed => self.last_verdict().unwrap_or((Topic::Completed, None)),
        };
        let ends = |it: &&Recorded| {
            matches!(it.event, Event::RunCompleted | Event::RunFailed { .. } | Event::RunStopped { .. })
        };
        let notice = self.notice(topic, self.history.iter().rfind(ends)?, step);
        Some(News {
            notice,
            details: Details::of_run(self.run),
            routes: self.routes(&self.requesters(), &[], false),
        })
    }

    /// How the last gate closed, if that speaks for the run: not one item's gate, a confirmation, or a void answer.
    fn last_verdict(&self) -> Option<(Topic, Option<&Step>)> {
        let (instance, answer): (_, Option<&Answer>) =
            self.history.iter().rev().find_map(|it| match &it.event {
                Event::Step { instance, event: StepEvent::GateAnswered(answer) } => {
                    Some((instance, Some(answer)))
                }
                Event::Step { instance, event: StepEvent::GateAged { lapse: Lapse::Expired, .. } } => {
                    Some((instance, None))
                }
                _ => None,
            })?;
        let topic = match answer.and(self.run.answers().last()) {
            None => Topic::Expired,
            Some(last) if self.run.is_void(last) => return None,
            Some(last) => match (&last.answer.decision, last.gate.kind) {
                (Decision::Approve, GateKind::Decide | GateKind::Sign) => Topic::Approved,
                (Decision::Reject, GateKind::Decide | GateKind::Sign) => Topic::Rejected,
                _ => return None,
            },
        };
        let step = self.step(instance).filter(|step| matches!(step.kind, StepKind::Gate(_)))?;
        instance.slot.item.is_none().then_some((topic, Some(step)))
    }

    fn notice(&self, topic: Topic, recorded: &Recorded, step: Option<&Step>) -> Notice {
        let (pack, language) = (self.run.pack(), self.run.language());
        Notice {
            topic,
            run: self.id,
            event: recorded.sequence,
            at: recorded.at,
            language,
            pack: pack.id.name.clone(),
            title: pack.title.get(language).into(),
            gate: None,
            step: step.map(|step| step.title.get(language).into()),
            roles: Vec::new(),
            content: None,
            link: self.config.link.as_ref().map(|link| link.replace("{run}", &self.id.to_string())),
            details: Vec::new(),
        }
    }

    fn step(&self, instance: &Instance) -> Option<&Step> {
        self.run.pack().steps.iter().find(|step| step.name == instance.slot.step)
    }

    /// The submitter, and whoever the pack says that the run is for.
    fn requesters(&self) -> Vec<String> {
        let named = self
            .run
            .pack()
            .conduct
            .for_whom
            .iter()
            .filter_map(|input| self.run.input(input).as_text().map(canonical));
        named.chain([self.run.submission().by.name.clone()]).collect()
    }

    fn deciders(&self, open: &OpenGate) -> Vec<String> {
        let barred = [open.preparers.clone(), open.counted()].concat();
        self.directory
            .candidates(
                &Deed::Approve(open.facts()),
                self.run.submission().team.as_deref(),
                &barred,
                Timestamp::now(),
            )
            .map(|user| user.name.clone())
            .collect()
    }

    /// A person's own link goes before the operator's address for them, and only it can have buttons.
    fn routes(&self, people: &[String], roles: &[String], may_decide: bool) -> BTreeMap<Route, bool> {
        let mut routes = BTreeMap::new();
        for channel in self.config.channels() {
            let mut add = |to: Option<String>, buttons: bool| {
                if let Some(to) = to {
                    *routes.entry(Route { channel, to }).or_default() |= buttons;
                }
            };
            add((channel == Channel::Webhook).then(String::new), false);
            roles.iter().for_each(|role| add(self.config.address(channel, Party::Role(role)), false));
            for name in people {
                let user = self.directory.user(name);
                let linked =
                    user.zip(channel.platform()).and_then(|(user, platform)| user.links.get(&platform));
                let buttons = may_decide && linked.is_some() && self.config.takes_callbacks(channel);
                let address = linked.cloned().or_else(|| self.config.address(channel, Party::Person(name)));
                add(address.filter(|_| !user.is_some_and(|user| user.revoked)), buttons);
            }
        }
        routes
    }
}

fn about_a_gate(recorded: &Recorded) -> Option<(&Instance, (Topic, &Recorded))> {
    let Event::Step { instance, event } = &recorded.event else { return None };
    let topic = match event {
        StepEvent::GateOpened(_) => Topic::Opened,
        StepEvent::GateAged { lapse: Lapse::Reminded, .. } => Topic::Reminded,
        StepEvent::GateAged { lapse: Lapse::Escalated(_), .. } => Topic::Escalated,
        _ => return None,
    };
    Some((instance, (topic, recorded)))
}
