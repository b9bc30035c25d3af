//! What tokens cost: the operator's word, or else `prices.json`, which is dated.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use countersign_core::Decimal;
use countersign_core::model::Tier;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::presets::Preset;

const TOKENS_PER_RATE: u32 = 1_000_000;
/// With counts of 32 bits, this keeps every product within a decimal.
const LARGEST_RATE: u32 = 1_000_000;

#[expect(clippy::expect_used, reason = "the file is compiled in, and the tests read it")]
static LIST: LazyLock<List> =
    LazyLock::new(|| serde_json::from_str(include_str!("prices.json")).expect("a valid price list"));

#[derive(Deserialize)]
struct List {
    regional_factor: Decimal,
    batch_factor: Decimal,
    without_effort: Vec<String>,
    models: BTreeMap<String, Price>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Price {
    input: Rate,
    output: Rate,
    cache_read: Option<Rate>,
    cache_write: Option<Rate>,
    long_prompt: Option<LongPrompt>,
    context_tokens: Option<u64>,
}

/// Past this length of prompt, every token of the call costs more.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LongPrompt {
    above_tokens: u64,
    factor: Rate,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Json")]
struct Rate(Decimal);

impl TryFrom<Json> for Rate {
    type Error = String;

    fn try_from(json: Json) -> Result<Self, String> {
        let text = json.as_str().map_or_else(|| json.to_string(), String::from);
        let rate = Decimal::from_str_exact(&text).or_else(|_| Decimal::from_scientific(&text)).ok();
        let rate = rate.filter(|rate| (Decimal::ZERO..=LARGEST_RATE.into()).contains(rate));
        rate.map(Self).ok_or_else(|| format!("a price must be a number from 0 to {LARGEST_RATE}, not {json}"))
    }
}

/// A call's tokens, each counted under one rate only.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tokens {
    pub input: u32,
    pub output: u32,
    pub cache_read: u32,
    pub cache_write: u32,
    pub cache_write_hour: u32,
}

impl Tokens {
    pub(crate) fn prompt(self) -> u64 {
        [self.input, self.cache_read, self.cache_write, self.cache_write_hour].map(u64::from).iter().sum()
    }
}

/// How a call is served, where that changes its price.
#[derive(Clone, Copy)]
pub(crate) struct Service {
    pub(crate) is_regional: bool,
    pub(crate) is_batched: bool,
}

/// A model's price, for one kind of service.
pub(crate) struct Tariff<'p> {
    price: &'p Price,
    factor: Decimal,
}

#[derive(Debug)]
pub(crate) struct Prices(pub(crate) BTreeMap<String, Price>);

impl Prices {
    /// The operator's price for the model that was asked comes first, whatever a gateway calls that model.
    pub(crate) fn tariff(&self, asked: &str, answered: &str, service: Service) -> Option<Tariff<'_>> {
        let factor = |applies, factor| if applies { factor } else { Decimal::ONE };
        let batch = factor(service.is_batched, LIST.batch_factor);
        let declared = |model| Some(Tariff { price: self.declared(model)?, factor: batch });
        let regional = factor(service.is_regional, LIST.regional_factor);
        let listed = |model| Some(Tariff { price: listed(model)?, factor: batch * regional });
        declared(asked).or_else(|| declared(answered)).or_else(|| listed(answered)).or_else(|| listed(asked))
    }

    pub(crate) fn context_tokens(&self, model: &str) -> Option<u64> {
        [self.declared(model), listed(model)].into_iter().find_map(|price| price?.context_tokens)
    }

    fn declared(&self, model: &str) -> Option<&Price> {
        self.0.get(model).or_else(|| self.0.get(plain_name(model)))
    }
}

impl Tariff<'_> {
    pub(crate) fn cost(&self, tokens: Tokens) -> Decimal {
        let [input, cache_read, cache_write] = self.input_rates();
        let items = [
            (tokens.input, input),
            (tokens.cache_read, cache_read),
            (tokens.cache_write, cache_write),
            (tokens.cache_write_hour, cache_write.max(input * Decimal::TWO)),
            (tokens.output, self.price.output.0),
        ];
        self.total(items.iter().map(|&(count, rate)| rate * Decimal::from(count)).sum(), tokens.prompt())
    }

    /// The most that a call can cost. No request of ours asks for the hour-long cache.
    pub(crate) fn ceiling(&self, input_tokens: u64, output_tokens: u32) -> Decimal {
        let dearest = self.input_rates().into_iter().fold(Decimal::ZERO, Decimal::max);
        let sum = dearest * Decimal::from(input_tokens) + self.price.output.0 * Decimal::from(output_tokens);
        self.total(sum, input_tokens)
    }

    /// Fresh, read from the cache, and written to it.
    fn input_rates(&self) -> [Decimal; 3] {
        let Price { input: Rate(input), cache_read, cache_write, .. } = *self.price;
        let or = |rate: Option<Rate>, usual| rate.map_or(usual, |rate| rate.0);
        [input, or(cache_read, input), or(cache_write, input * Decimal::new(125, 2))]
    }

    fn total(&self, sum: Decimal, prompt_tokens: u64) -> Decimal {
        let long = self.price.long_prompt.as_ref().filter(|long| prompt_tokens > long.above_tokens);
        let long = long.map_or(Decimal::ONE, |long| long.factor.0.max(Decimal::ONE));
        (sum * long * self.factor / Decimal::from(TOKENS_PER_RATE)).normalize()
    }
}

/// What a call would cost on the model that `anthropic` gives a tier by default.
pub fn list_cost(tier: Tier, tokens: Tokens, is_batched: bool) -> Option<Decimal> {
    let (tiers, prices) = (Preset::anthropic().tiers, Prices(BTreeMap::new()));
    let model = tiers.get(tier)?;
    Some(prices.tariff(model, model, Service { is_regional: false, is_batched })?.cost(tokens))
}

pub(crate) fn takes_effort(model: &str) -> bool {
    listed(model).is_some() && !LIST.without_effort.iter().any(|name| name == plain_name(model))
}

fn listed(model: &str) -> Option<&'static Price> {
    LIST.models.get(plain_name(model))
}

/// `us.anthropic.claude-haiku-4-5-20251001-v1:0` is `claude-haiku-4-5`.
fn plain_name(model: &str) -> &str {
    let name = model.rsplit_once("anthropic.").map_or(model, |(_, name)| name.trim_end_matches("-v1:0"));
    match name.rsplit_once('-') {
        Some((name, date)) if date.len() == 8 && date.bytes().all(|byte| byte.is_ascii_digit()) => name,
        _ => name,
    }
}
