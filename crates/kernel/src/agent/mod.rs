//! The agent loop. It lives here, so that a run resumes in the middle of a conversation.
//!
//! A model may choose labels, tools and words. Every amount, date and name in its answer or in a tool's
//! arguments is one that code read from a source or took from an established value. Each reply passes the five
//! controls in turn: `planning`, `guard` (which also has calls executed), and `conclusion` (the check of the
//! answer, and completeness). `budget` stands before every request and `charge` after it, and `opening` writes them.

mod brief;
mod budget;
mod charge;
mod conclusion;
mod guard;
mod numerals;
mod opening;
mod planning;
mod printed;
mod prose;
mod quote;
mod resolve;
mod schema;

use std::sync::Arc;

use countersign_core::event::{AgentEvent, Opening, Stage, StepEvent};
use countersign_core::model::{Deferral, Message, Reply, Stop};
use countersign_core::{Fault, Origin, Wording};
use countersign_pack::{Agent, Grant, StepKind};

use self::brief::Brief;
use crate::Illegal;
use crate::decide::{At, Decided, Decider};
use crate::progress::{Phase, Talk};

const MAX_REPAIRS: u32 = 2;

/// A reply, with what is needed to judge it.
struct Turn<'a> {
    at: At<'a>,
    agent: &'a Agent,
    reply: &'a Reply,
    brief: Brief,
    judged: Arc<Origin>,
}

pub(crate) fn grant<'a>(agent: &'a Agent, tool: &str) -> Option<&'a Grant> {
    agent.phases.iter().find_map(|phase| phase.tools.get(tool))
}

fn agent_of(at: At<'_>) -> Option<&Agent> {
    if let StepKind::Agent(agent) = &at.step.kind { Some(agent) } else { None }
}

impl Decider<'_> {
    pub(crate) fn begin_agent(&mut self, at: At<'_>, agent: &Agent) -> Decided {
        self.open(at, agent, Opening::NextStage, if agent.plan { Stage::Planning } else { Stage::Phase(0) })
    }

    pub(crate) fn model_replied(&mut self, at: At<'_>, reply: Box<Reply>, elapsed_ms: u64) -> Decided {
        let Some(agent) = agent_of(at) else { return Ok(()) };
        self.charge_reply(at, reply.usage, elapsed_ms)?;
        self.note(at, AgentEvent::Replied(reply.clone()))?;

        let progress = self.progress(at)?;
        let judged = Origin::Judged {
            agent: at.instance.clone(),
            model: reply.model.clone(),
            turn: self.talk(at)?.turns,
        };
        let turn = Turn { at, agent, reply: &reply, brief: Brief::of(progress), judged: Arc::new(judged) };
        let calls_tools = reply.tool_uses().next().is_some();
        let (en, zh) = match (&reply.stop, self.talk(at)?.stage) {
            (Stop::Complete, _) if calls_tools => return self.guard(&turn),
            (Stop::Complete, Stage::Phase(phase)) if phase + 1 < agent.phases.len() => {
                return self.open(at, agent, Opening::NextStage, Stage::Phase(phase + 1));
            }
            (Stop::Complete, _) if reply.text().trim().is_empty() => {
                ("The model's reply was empty.", "模型的回复为空。")
            }
            (Stop::Complete, Stage::Planning) => return self.check_plan(&turn),
            (Stop::Complete, Stage::Phase(_)) => return self.check_answer(&turn),
            (Stop::Paused, _) if !calls_tools => return self.note(at, AgentEvent::Continued),
            (Stop::Truncated, _) => {
                ("The model's reply was cut off at its token limit.", "模型的回复因超出长度限制而被截断。")
            }
            (Stop::Refused, _) => ("The model declined to answer.", "模型拒绝作答。"),
            (Stop::Paused | Stop::Other(_), _) => {
                ("The model stopped before it had finished.", "模型未完成作答即停止。")
            }
        };
        // Asking the same model the same again would end the same way.
        self.give_up(&turn, Wording::new(en, zh))
    }

    fn refuse_answer(&mut self, turn: &Turn<'_>, faults: Vec<String>) -> Decided {
        let repair = format!("{}\nGive the whole answer again, with this put right.", faults.join("\n"));
        self.note(turn.at, AgentEvent::AnswerRefused { faults })?;
        if self.talk(turn.at)?.repairs <= MAX_REPAIRS {
            return self.note(turn.at, AgentEvent::Said(Message::User(repair)));
        }
        // The faults quote the model, so they stay on the ledger and out of reports.
        let reason = Wording::new(
            "Code refused the model's answer and its repairs, so none of it is used.",
            "模型的回答及其修正均未通过代码校验，因此未被采用。",
        );
        self.give_up(turn, reason)
    }

    /// Hands the work to the higher tier, or else from a canary to the pinned version, or else to the signer.
    fn give_up(&mut self, turn: &Turn<'_>, reason: Wording) -> Decided {
        let talk = self.talk(turn.at)?;
        if turn.agent.escalation.is_some() && !talk.escalated {
            return self.open(turn.at, turn.agent, Opening::Escalated, talk.stage);
        }
        if self.fall_back(turn.at, &reason)? { Ok(()) } else { self.leave_unchecked(turn.at, reason) }
    }

    pub(crate) fn defer(&mut self, at: At<'_>, deferral: Deferral) -> Decided {
        self.note(at, AgentEvent::Deferred(deferral))
    }

    /// Failing to look for a deferred reply does not lose it. True if the agent goes back to waiting.
    pub(crate) fn keep_receipt(&mut self, at: At<'_>, fault: &Fault) -> Result<bool, Illegal> {
        let progress = self.progress(at)?;
        let looking = progress.phase == Phase::Collecting && !fault.had_no_effect;
        let Some(receipt) =
            progress.talk.as_ref().and_then(|talk| talk.meter.receipt.clone()).filter(|_| looking)
        else {
            return Ok(false);
        };
        self.defer(at, Deferral { receipt, reason: fault.message.clone() }).map(|()| true)
    }

    pub(crate) fn pass_on_supplied(&mut self, at: At<'_>) -> Decided {
        let supplied = Brief::of(self.progress(at)?).learned(self.talk(at)?.learned.len().saturating_sub(1));
        self.note(at, AgentEvent::Said(Message::User(format!("A person has supplied this.\n{supplied}"))))
    }

    fn note(&mut self, at: At<'_>, event: AgentEvent) -> Decided {
        self.record(at.instance, StepEvent::Agent(event))
    }

    fn talk(&self, at: At<'_>) -> Result<&Talk, Illegal> {
        self.progress(at)?.talk.as_deref().ok_or_else(|| self.illegal("no conversation is open"))
    }
}
