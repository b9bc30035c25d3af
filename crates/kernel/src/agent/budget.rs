//! Sets aside the most that a request could use before it is sent, so that no cap is ever crossed.

use countersign_core::event::{AgentEvent, Stage};
use countersign_core::model::Estimate;
use countersign_core::spend::{Amounts, Meter};
use countersign_core::{Date, Decimal, Digest, Wording};
use countersign_pack::{Agent, Step, StepKind};

use super::agent_of;
use crate::Run;
use crate::decide::{At, Decided, Decider};
use crate::progress::{Progress, Talk};
use crate::write::barred_classes;

/// The replies that an agent gets when it has neither a plan nor a cap on turns.
const DEFAULT_REPLIES: usize = 16;

impl Decider<'_> {
    pub(crate) fn reserve(
        &mut self,
        at: At<'_>,
        estimate: Box<Estimate>,
        day: Date,
        day_left: Amounts,
    ) -> Decided {
        let Some(agent) = agent_of(at) else { return Ok(()) };
        self.note(at, AgentEvent::Estimated { estimate: estimate.clone(), day, day_left: day_left.clone() })?;
        if let Some(cause) =
            barred_classes(at.step, &estimate.endpoint.address, estimate.endpoint.classes.as_ref())
        {
            return self.halt(at, cause);
        }
        if self.compact_if_full(at, &estimate)? {
            return Ok(());
        }
        let (state, talk) = (&self.run.state, self.talk(at)?);
        let tokens = estimate.input_tokens.saturating_add(talk.request.max_tokens.into());
        let mut needed = Amounts::from([(Meter::Turns, Decimal::ONE), (Meter::Tokens, tokens.into())]);
        needed.extend(estimate.usd.map(|usd| (Meter::Usd, usd)));

        let (step_left, run_left) =
            (left(&agent.limits, &talk.meter.spent), left(&state.limits, &state.books.spent));
        if estimate.usd.is_none()
            && [&step_left, &run_left, &day_left].iter().any(|left| left.contains_key(&Meter::Usd))
        {
            return self.halt(at, unpriced(&estimate.model));
        }
        if let Some(meter) =
            short_of(&step_left, &needed).or(is_out_of_replies(agent, talk).then_some(Meter::Turns))
        {
            return self.halt(at, exhausted(meter, ("step's", "本步骤")));
        }
        // Money can be raised, a day ends, and another call may give back what it reserved.
        let short = short_of(&run_left, &needed);
        let reason = match (short, short_of(&day_left, &needed)) {
            (Some(Meter::Usd), _) => over_budget(&needed, &run_left),
            (Some(meter), _) if !state.index.reserving.is_empty() => exhausted(meter, ("run's", "本次运行")),
            (Some(meter), _) => return self.halt(at, exhausted(meter, ("run's", "本次运行"))),
            (None, Some(meter)) => exhausted(meter, ("day's", "当日")),
            (None, None) => {
                let (request, reserved) = (Digest::of_json(&talk.request), self.charge(at, day, needed));
                return self.note(at, AgentEvent::Asked { request, reserved });
            }
        };
        // The pinned version may cost less, and a person should not have to pay for the trial.
        let needs_budget = short == Some(Meter::Usd);
        if needs_budget && state.index.reserving.is_empty() && self.fall_back(at, &too_dear())? {
            return Ok(());
        }
        self.note(at, AgentEvent::Held { reason, needs_budget })
    }
}

impl Run {
    /// The time that an agent's caps still allow. Time is not reserved: each call is cut off at what is left.
    pub(crate) fn time_left_ms(&self, step: &Step, progress: &Progress) -> Option<u64> {
        let (StepKind::Agent(agent), Some(talk)) = (&step.kind, &progress.talk) else { return None };
        let (step_left, run_left) =
            (left(&agent.limits, &talk.meter.spent), left(&self.state.limits, &self.state.books.spent));
        let day_left = talk.meter.day.as_ref().map(|(_, left)| left);
        let seconds = [&step_left, &run_left]
            .into_iter()
            .chain(day_left)
            .filter_map(|left| left.get(&Meter::Seconds))
            .min()?;
        Some(
            (*seconds)
                .max(Decimal::ZERO)
                .saturating_mul(Decimal::ONE_THOUSAND)
                .ceil()
                .try_into()
                .unwrap_or(u64::MAX),
        )
    }
}

fn left(caps: &Amounts, spent: &Amounts) -> Amounts {
    caps.iter()
        .map(|(meter, cap)| (*meter, cap.saturating_sub(spent.get(meter).copied().unwrap_or_default())))
        .collect()
}

fn short_of(left: &Amounts, needed: &Amounts) -> Option<Meter> {
    let is_short = |(meter, left): &(&Meter, &Decimal)| {
        needed.get(meter).map_or(**left <= Decimal::ZERO, |needed| needed > left)
    };
    left.iter().find(is_short).map(|(meter, _)| *meter)
}

/// Without a cap of the pack's, an agent gets twice its plan's length, and one more reply for each earlier phase.
fn is_out_of_replies(agent: &Agent, talk: &Talk) -> bool {
    let allowed = match (&talk.plan, talk.stage) {
        (Some(plan), Stage::Phase(phase)) => 2 * plan.tools.len().max(1) + phase,
        _ => DEFAULT_REPLIES,
    };
    !agent.limits.contains_key(&Meter::Turns) && talk.replies >= allowed
}

fn exhausted(meter: Meter, (en, zh): (&str, &str)) -> Wording {
    let (what, of) = match meter {
        Meter::Turns => ("turns", "轮次"),
        Meter::Tokens => ("tokens", "token 用量"),
        Meter::Seconds => ("time", "用时"),
        Meter::Usd => ("money", "费用"),
    };
    Wording::new(
        format!("The {en} cap on {what} leaves no room for another request."),
        format!("{zh}的{of}上限已不足以再发送请求。"),
    )
}

pub(super) fn out_of_time() -> Wording {
    Wording::new("The cap on time leaves no room for another call.", "用时上限已不足以再调用工具。")
}

fn over_budget(needed: &Amounts, left: &Amounts) -> Wording {
    let [needed, left] =
        [needed, left].map(|amounts| amounts.get(&Meter::Usd).copied().unwrap_or_default().normalize());
    Wording::new(
        format!(
            "The next request could cost ${needed}, and the run's budget has ${left} left. Resume it with a higher budget."
        ),
        format!("下一次请求最多需要 ${needed}，而本次运行的预算仅余 ${left}。请提高预算后继续。"),
    )
}

fn too_dear() -> Wording {
    Wording::new(
        "The run's budget has no room for the canary's request.",
        "本次运行的预算不足以发送灰度版本的请求。",
    )
}

fn unpriced(model: &str) -> Wording {
    Wording::new(
        format!("`{model}` has no known price, so it cannot run under a cap on money."),
        format!("`{model}` 的价格未知，不能在费用上限下运行。"),
    )
}
