//! What each agent was told, said and called, from the run's events.

use std::collections::{HashMap, HashSet, VecDeque};

use countersign_core::event::{AgentEvent, Event, StepEvent, Work};
use countersign_core::model::{Message, Reply};
use countersign_core::spend::{Charge, Meter};
use countersign_core::{Decimal, Instance, Language, Origin, Timestamp, Value};
use countersign_kernel::Run;
use countersign_ledger::Recorded;
use serde::Serialize;
use utoipa::ToSchema;

use super::Stretch;
use super::graph::{Life, Progress};
use crate::why::label;

const MOST_CHARACTERS: usize = 20_000;
const MOST_ENTRIES: usize = 100;
const MOST_PASSAGES: usize = 100;

/// One instance of an agent's step.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct AgentSummary {
    /// Counts from 1, in the order in which they started.
    pub number: usize,
    pub step: String,
    pub item: Option<String>,
    pub revision: u32,
    pub title: String,
    /// False once a later revision has replaced it.
    pub current: bool,
    pub status: Progress,
    pub models: Vec<String>,
    pub turns: usize,
    pub calls: usize,
    /// How many answers code refused.
    pub repairs: usize,
    /// Failed attempts included. None if a model has no known price.
    #[schema(value_type = Option<String>)]
    pub usd: Option<Decimal>,
    pub input_tokens: u64,
    pub output_tokens: u64,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub started: Option<Timestamp>,
    pub milliseconds: Option<i64>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Talk {
    pub agent: AgentSummary,
    pub entries: Vec<Entry>,
    pub next: Option<usize>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = talk::Entry)]
pub struct Entry {
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    pub kind: EntryKind,
    /// Whether a model wrote the text.
    pub by_model: bool,
    /// The tool, the model, or why a conversation was opened.
    pub title: Option<String>,
    pub text: String,
    /// How many characters were left off the text.
    pub cut: usize,
    pub failed: bool,
    #[schema(value_type = Option<String>)]
    pub usd: Option<Decimal>,
    /// Those that it put before the model.
    pub passages: Vec<Passage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = talk::EntryKind)]
pub enum EntryKind {
    Opened,
    Instructions,
    Message,
    Reply,
    Call,
    Result,
    /// Code would not make a call.
    Refusal,
    /// Code would not take an answer.
    Repair,
    Plan,
    Accepted,
    Notice,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = talk::Passage)]
pub struct Passage {
    pub id: String,
    pub title: Option<String>,
    pub text: String,
    pub source: String,
    /// `accepted` or `rejected`, for a precedent.
    pub standing: Option<String>,
}

type Events<'h> = Vec<(Timestamp, &'h StepEvent)>;

/// Every instance that was ever started, and the `after` of the next page.
pub fn agents(
    run: &Run,
    history: &[Recorded],
    language: Language,
    stretch: Stretch,
) -> (Vec<AgentSummary>, Option<usize>) {
    let (page, next) = stretch.of((1..).zip(instances(history)));
    (summaries(run, history, language, &page), next)
}

pub fn talk(
    run: &Run,
    history: &[Recorded],
    language: Language,
    number: usize,
    stretch: Stretch,
) -> Option<Talk> {
    let found = [(1..).zip(instances(history)).nth(number.checked_sub(1)?)?];
    let agent = summaries(run, history, language, &found).pop()?;
    let [(_, (instance, events))] = found;
    let given = run.arguments_of(&instance.slot).filter(|_| agent.current).cloned().unwrap_or_default();
    let mut reader = Reader { given: passages(&given.into()), calls: VecDeque::new(), language };
    let entries = events.into_iter().flat_map(|(at, event)| reader.entries(at, event));
    let (entries, next) = Stretch { limit: stretch.limit.min(MOST_ENTRIES), ..stretch }.of(entries);
    Some(Talk { agent, entries, next })
}

fn instances(history: &[Recorded]) -> Vec<(&Instance, Events<'_>)> {
    let (mut all, mut positions) = (Vec::new(), HashMap::new());
    for Recorded { at, event, .. } in history {
        let Event::Step { instance, event } = event else { continue };
        if matches!(event, StepEvent::Started { work: Work::Agent, .. }) {
            positions.insert(instance, all.len());
            all.push((instance, Vec::new()));
        }
        if let Some((_, events)) = positions.get(instance).and_then(|position| all.get_mut(*position)) {
            events.push((*at, event));
        }
    }
    all
}

fn summaries(
    run: &Run,
    history: &[Recorded],
    language: Language,
    instances: &[(usize, (&Instance, Events<'_>))],
) -> Vec<AgentSummary> {
    let lives = Life::of_all(history);
    let standing: HashMap<_, _> = run.steps().into_iter().map(|step| (step.instance, step.status)).collect();
    let summary = |(number, (instance, events)): &(usize, (&Instance, Events<'_>))| {
        let (life, status) = (lives.get(instance).copied().unwrap_or_default(), standing.get(*instance));
        let replaced = if life.ended.is_some() { Progress::Finished } else { Progress::Stopped };
        let step = run.pack().steps.iter().find(|step| step.name == instance.slot.step);
        let own = || {
            events.iter().filter_map(|(_, it)| if let StepEvent::Agent(it) = it { Some(it) } else { None })
        };
        let replies =
            || own().filter_map(|it| if let AgentEvent::Replied(it) = it { Some(it) } else { None });
        let mut models: Vec<_> = replies().map(|reply| reply.model.clone()).collect();
        models.dedup();
        AgentSummary {
            number: *number,
            step: instance.slot.step.to_string(),
            item: instance.slot.item.as_deref().map(String::from),
            revision: instance.revision,
            title: step.map(|step| step.title.get(language).into()).unwrap_or_default(),
            current: status.is_some(),
            status: status.map_or(replaced, |status| life.progress(run, status, language).0),
            models,
            turns: replies().count(),
            calls: own().filter(|event| matches!(event, AgentEvent::CallAdmitted { .. })).count(),
            repairs: own().filter(|event| matches!(event, AgentEvent::AnswerRefused { .. })).count(),
            usd: spent(events),
            input_tokens: replies().filter_map(|reply| reply.usage).map(|usage| usage.input_tokens).sum(),
            output_tokens: replies().filter_map(|reply| reply.usage).map(|usage| usage.output_tokens).sum(),
            started: life.started,
            milliseconds: life.milliseconds(),
        }
    };
    instances.iter().map(summary).collect()
}

/// Each request sets an amount aside, which a charge then puts right. One that is still out does not count yet.
fn spent(events: &Events<'_>) -> Option<Decimal> {
    let usd = |charge: &Charge| charge.amounts.get(&Meter::Usd).copied();
    let (mut total, mut outstanding) = (Decimal::ZERO, Decimal::ZERO);
    for (_, event) in events {
        match event {
            StepEvent::Agent(AgentEvent::Asked { reserved, .. }) => {
                outstanding = usd(reserved)?;
                total = total.saturating_add(outstanding);
            }
            StepEvent::Agent(AgentEvent::Charged(charge)) => {
                (total, outstanding) = (total.saturating_add(usd(charge).unwrap_or_default()), Decimal::ZERO);
            }
            StepEvent::Agent(AgentEvent::Replied(_)) | StepEvent::AttemptFailed { .. } => {
                outstanding = Decimal::ZERO
            }
            _ => {}
        }
    }
    Some(total.saturating_sub(outstanding).normalize())
}

struct Reader<'h> {
    /// The passages among the step's arguments, until the first message shows them.
    given: Vec<Passage>,
    /// The tools of the admitted calls that have no result yet.
    calls: VecDeque<&'h str>,
    language: Language,
}

impl<'h> Reader<'h> {
    fn entries(&mut self, at: Timestamp, event: &'h StepEvent) -> Vec<Entry> {
        let failure = |text: &str| vec![Entry::new(at, EntryKind::Notice, None, text).failing()];
        match event {
            StepEvent::Agent(event) => self.of_agent(at, event),
            StepEvent::AttemptFailed { fault, .. } => failure(&fault.message),
            StepEvent::Halted { cause } | StepEvent::FellBack { cause } => failure(cause.get(self.language)),
            StepEvent::GateOpened(gate) => {
                vec![Entry::new(at, EntryKind::Notice, None, gate.reason.get(self.language))]
            }
            StepEvent::Finished { output, .. } => output
                .as_unknown()
                .map(|unknown| failure(unknown.cause.get(self.language)))
                .unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    fn of_agent(&mut self, at: Timestamp, event: &'h AgentEvent) -> Vec<Entry> {
        let entry = |kind, title: Option<&str>, text: &str| Entry::new(at, kind, title, text);
        let single = match event {
            AgentEvent::Opened { cause, request, .. } => {
                let opening = [
                    entry(EntryKind::Opened, Some(&label(cause)), &label(&request.tier)),
                    entry(EntryKind::Instructions, None, &request.system),
                ];
                let mut said: Vec<_> = request.messages.iter().filter_map(|it| Entry::said(at, it)).collect();
                said.last_mut().into_iter().for_each(|last| last.passages = std::mem::take(&mut self.given));
                return opening.into_iter().chain(said).collect();
            }
            AgentEvent::Replied(reply) => return Entry::replied(at, reply),
            AgentEvent::Said(message) => return Entry::said(at, message).into_iter().collect(),
            AgentEvent::CallAdmitted { tool, .. } => {
                self.calls.push_back(tool);
                return Vec::new();
            }
            AgentEvent::CallReturned { output, .. } => Entry {
                passages: passages(output),
                ..entry(
                    EntryKind::Result,
                    self.calls.pop_front(),
                    &format!("{:#}", output.without_origins().to_json()),
                )
            },
            AgentEvent::CallFailed { cause } => {
                entry(EntryKind::Result, self.calls.pop_front(), cause).failing()
            }
            AgentEvent::CallRefused { tool, cause, .. } => {
                entry(EntryKind::Refusal, Some(tool), cause).failing()
            }
            AgentEvent::AnswerRefused { faults } => {
                entry(EntryKind::Repair, None, &faults.join("\n")).failing()
            }
            AgentEvent::PlanAccepted { tools } => entry(EntryKind::Plan, None, &tools.join("\n")),
            AgentEvent::AnswerAccepted => entry(EntryKind::Accepted, None, ""),
            AgentEvent::Held { reason, .. } => entry(EntryKind::Notice, None, reason.get(self.language)),
            AgentEvent::Deferred(deferral) => entry(EntryKind::Notice, None, &deferral.reason),
            _ => return Vec::new(),
        };
        vec![single]
    }
}

impl Entry {
    fn new(at: Timestamp, kind: EntryKind, title: Option<&str>, text: &str) -> Self {
        Self {
            at,
            kind,
            by_model: matches!(kind, EntryKind::Reply | EntryKind::Call | EntryKind::Plan),
            title: title.map(String::from),
            text: text.chars().take(MOST_CHARACTERS).collect(),
            cut: text.chars().count().saturating_sub(MOST_CHARACTERS),
            failed: false,
            usd: None,
            passages: Vec::new(),
        }
    }

    fn failing(self) -> Self {
        Self { failed: true, ..self }
    }

    /// Replies and results have events of their own.
    fn said(at: Timestamp, message: &Message) -> Option<Self> {
        let Message::User(text) = message else { return None };
        Some(Self::new(at, EntryKind::Message, None, text))
    }

    fn replied(at: Timestamp, reply: &Reply) -> Vec<Self> {
        let text = Self {
            usd: reply.usage.and_then(|usage| usage.usd).map(|usd| usd.normalize()),
            ..Self::new(at, EntryKind::Reply, Some(&reply.model), &reply.text())
        };
        let calls = reply
            .tool_uses()
            .map(|call| Self::new(at, EntryKind::Call, Some(&call.name), &format!("{:#}", call.input)));
        std::iter::once(text).chain(calls).collect()
    }
}

/// Each whole passage inside a value, once.
fn passages(whole: &Value) -> Vec<Passage> {
    let (mut pending, mut seen, mut found) = (vec![whole], HashSet::new(), Vec::new());
    while let Some(value) = pending.pop().filter(|_| found.len() < MOST_PASSAGES) {
        match (value.origin.as_deref(), value.as_record()) {
            (Some(Origin::Retrieved { passage, source, .. }), Some(_)) => {
                let text = |field| value.field(field).to_text().filter(|text| !text.is_empty());
                found.extend(seen.insert(passage).then(|| Passage {
                    id: passage.clone(),
                    title: text("title"),
                    text: text("text").unwrap_or_default(),
                    source: source.clone(),
                    standing: text("standing"),
                }));
            }
            (_, Some(fields)) => pending.extend(fields.values().rev()),
            (_, None) => pending.extend(value.as_list().unwrap_or_default().iter().rev()),
        }
    }
    found
}
