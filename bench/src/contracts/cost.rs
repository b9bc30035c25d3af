//! What each review would cost on Claude's default tiers, at list prices.
//!
//! A folder of answers reports no usage, so tokens are counted here from the ledger, by `rough_tokens`: the system
//! prompt, the schema and every message of each request, repairs included, and each reply with an allowance for thinking.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use countersign_core::event::{AgentEvent, Event, StepEvent};
use countersign_core::model::{Request, Tier, rough_tokens};
use countersign_core::{Decimal, Digest, Instance};
use countersign_models::{Tokens, list_cost};
use serde::Serialize;

/// For each reply. The standard tier runs at low effort, and the deep tier at medium.
const THINKING_TOKENS: [(Tier, u32); 2] = [(Tier::Standard, 300), (Tier::Deep, 600)];

#[derive(Default, Serialize)]
pub(super) struct Cost {
    file: String,
    calls: u32,
    repairs: u32,
    input_tokens: u32,
    cached_tokens: u32,
    output_tokens: u32,
    usd: Decimal,
    usd_deferred: Decimal,
    /// As the provider reported it, if it did.
    usd_billed: Option<Decimal>,
}

/// A conversation so far.
struct Talk<'a> {
    request: &'a Request,
    tokens: u32,
}

impl Cost {
    pub(super) fn of<'a>(file: &Path, events: impl Iterator<Item = &'a Event>) -> Self {
        let name = file.file_name().unwrap_or_default();
        let mut cost = Self { file: name.to_string_lossy().into(), ..Self::default() };
        let (mut talks, mut cache) = (HashMap::<&Instance, Talk>::new(), HashSet::new());
        for event in events {
            let Event::Step { instance, event: StepEvent::Agent(event) } = event else { continue };
            match (event, talks.get_mut(instance)) {
                (AgentEvent::Opened { request, .. }, _) => {
                    let tokens = preamble(request) + count(first_message(request));
                    talks.insert(instance, Talk { request, tokens });
                }
                (AgentEvent::Said(message), Some(talk)) => {
                    talk.tokens += count(&serde_json::json!(message).to_string())
                }
                (AgentEvent::AnswerRefused { .. }, _) => cost.repairs += 1,
                (AgentEvent::Replied(reply), Some(talk)) => {
                    let thinking = THINKING_TOKENS.iter().find(|(tier, _)| *tier == talk.request.tier);
                    let output = count(&reply.text()) + thinking.map_or(0, |(_, tokens)| *tokens);
                    cost.add(talk, output, &mut cache);
                    talk.tokens += output;
                    if let Some(usd) = reply.usage.and_then(|usage| usage.usd).filter(|usd| !usd.is_zero()) {
                        *cost.usd_billed.get_or_insert_default() += usd;
                    }
                }
                _ => {}
            }
        }
        cost
    }

    /// The first request with some shared beginning writes it to the cache, and later ones read it.
    fn add(&mut self, Talk { request, tokens }: &Talk, output: u32, cache: &mut HashSet<Digest>) {
        let shared = request.shared_bytes.and_then(|bytes| first_message(request).get(..bytes));
        let cached = shared.map_or(0, |shared| preamble(request) + count(shared));
        let is_new = shared.is_some_and(|shared| cache.insert(Digest::of(shared)));
        let (cache_write, cache_read) = if is_new { (cached, 0) } else { (0, cached) };
        let used = Tokens {
            input: tokens.saturating_sub(cached),
            output,
            cache_read,
            cache_write,
            ..Tokens::default()
        };
        self.calls += 1;
        self.input_tokens += tokens;
        self.cached_tokens += cache_read;
        self.output_tokens += output;
        self.usd += list_cost(request.tier, used, false).unwrap_or_default();
        self.usd_deferred += list_cost(request.tier, used, true).unwrap_or_default();
    }
}

pub(super) fn print(costs: &[Cost], as_json: bool) {
    if as_json {
        return println!("{}", serde_json::json!({"costs": costs}));
    }
    println!(
        "\n{:<42} calls repairs    input   cached  output       $  $ deferred  $ billed",
        "At list prices"
    );
    for Cost {
        file,
        calls,
        repairs,
        input_tokens,
        cached_tokens,
        output_tokens,
        usd,
        usd_deferred,
        usd_billed,
    } in costs
    {
        let [usd, deferred, billed] = [Some(*usd), Some(*usd_deferred), *usd_billed]
            .map(|usd| usd.map_or_else(|| "-".into(), |usd| format!("{:.3}", usd.round_dp(3))));
        println!(
            "  {file:<40} {calls:>5} {repairs:>7} {input_tokens:>8} {cached_tokens:>8} {output_tokens:>7} {usd:>7} {deferred:>11} {billed:>9}"
        );
    }
    let [(_, standard), (_, deep)] = THINKING_TOKENS;
    println!(
        "  A token is counted as 3.5 ASCII characters or one other. Each reply is given {standard} more for thinking, \
         or {deep} in the deep tier."
    );
}

fn first_message(request: &Request) -> &str {
    match request.messages.first() {
        Some(countersign_core::model::Message::User(text)) => text,
        _ => "",
    }
}

fn preamble(request: &Request) -> u32 {
    count(&request.system) + request.schema.as_ref().map_or(0, |schema| count(&schema.to_string()))
}

fn count(text: &str) -> u32 {
    rough_tokens(text).try_into().unwrap_or(u32::MAX)
}
