//! Opens conversations. A provider signs a conversation's system prompt, tools and history, so whenever one of
//! those must change (a new phase, a higher tier, a full window) a new conversation begins.

use countersign_core::Fault;
use countersign_core::event::{AgentEvent, Opening, Stage};
use countersign_core::model::{Estimate, Message, Request, ToolOffer};
use countersign_pack::{Agent, Phase};

use super::brief::Brief;
use super::{agent_of, grant, planning, schema};
use crate::Illegal;
use crate::decide::{At, Decided, Decider};
use crate::progress::{Plan, Talk};

/// How much of earlier results a conversation repeats after compaction.
const KEPT_BYTES: usize = 4_000;
const WINDOW_OVERFLOW: &str = "model_context_exceeded";

impl Decider<'_> {
    pub(super) fn open(&mut self, at: At<'_>, agent: &Agent, cause: Opening, stage: Stage) -> Decided {
        let agent = &*self.run.scripted(&at.instance.slot, agent);
        let progress = self.progress(at)?;
        let talk = progress.talk.as_deref();
        let escalated = cause == Opening::Escalated || talk.is_some_and(|talk| talk.escalated);
        let tier =
            agent.escalation.as_ref().filter(|_| escalated).map_or(agent.tier, |escalation| escalation.to);

        let brief = Brief::sharing(progress, agent.shared_arguments.unwrap_or(0));
        let mut question = brief.shared();
        let shared_bytes = agent.shared_arguments.map(|_| question.len());
        question += &brief.within(if cause == Opening::Compacted { KEPT_BYTES } else { usize::MAX });
        question.extend(talk.and_then(|talk| talk.plan.as_ref()).map(|plan| calls_left(agent, plan)));
        let (instructions, tools, schema) = match stage {
            Stage::Planning => (planning::instructions(agent), Vec::new(), Some(planning::schema(agent))),
            Stage::Phase(index) => {
                let phase =
                    agent.phases.get(index).ok_or_else(|| self.illegal("the agent has no such phase"))?;
                let is_last = index + 1 == agent.phases.len();
                (
                    schema::instructions(agent, phase, is_last),
                    offers(phase),
                    is_last.then(|| schema::of_answer(agent)),
                )
            }
        };
        let system = format!("{}\n\n{instructions}", agent.prompt.trim());
        let messages = vec![Message::User(question)];
        let request = Box::new(Request {
            tier,
            system,
            tools,
            messages,
            schema,
            max_tokens: agent.max_tokens,
            shared_bytes,
            pictures: brief.pictures().cloned().collect(),
        });
        self.note(at, AgentEvent::Opened { cause, stage, request })
    }

    /// Compacts if the next request and its reply may not fit the window. True if it did.
    pub(super) fn compact_if_full(&mut self, at: At<'_>, estimate: &Estimate) -> Result<bool, Illegal> {
        let talk = self.talk(at)?;
        let needed = estimate.input_tokens.saturating_sub(talk.meter.slack_tokens)
            + u64::from(talk.request.max_tokens);
        if estimate.context_tokens.is_none_or(|window| needed <= window) {
            Ok(false)
        } else {
            self.compact(at)
        }
    }

    /// Compacts if the provider has said that the request did not fit. True if it did.
    pub(crate) fn compact_after_overflow(&mut self, at: At<'_>, fault: &Fault) -> Result<bool, Illegal> {
        let asked_a_model = self.progress(at)?.call.is_none();
        if asked_a_model && fault.code == WINDOW_OVERFLOW { self.compact(at) } else { Ok(false) }
    }

    fn compact(&mut self, at: At<'_>) -> Result<bool, Illegal> {
        let talk = self.talk(at)?;
        match agent_of(at).filter(|_| can_shrink(talk)) {
            Some(agent) => self.open(at, agent, Opening::Compacted, talk.stage).map(|()| true),
            None => Ok(false),
        }
    }
}

/// Only results can be left out. Dropping a refusal would just invite the same answer again.
fn can_shrink(talk: &Talk) -> bool {
    let has_results = talk.request.messages.iter().any(|message| matches!(message, Message::Results(_)));
    has_results || (talk.opening != Opening::Compacted && !talk.learned.is_empty())
}

fn offers(phase: &Phase) -> Vec<ToolOffer> {
    let offers = phase.tools.values().map(|grant| ToolOffer {
        name: grant.offered_as.clone(),
        description: grant.description.clone(),
        schema: schema::of_arguments(grant),
    });
    offers.collect()
}

fn calls_left(agent: &Agent, plan: &Plan) -> String {
    let left = plan.tools.iter().skip(plan.done).filter_map(|tool| grant(agent, tool));
    let names: Vec<&str> = left.map(|grant| grant.offered_as.as_str()).collect();
    if names.is_empty() {
        return "Your plan has no calls left.\n".into();
    }
    format!("Your plan allows these calls, in this order, and no others: {}.\n", names.join(", "))
}
