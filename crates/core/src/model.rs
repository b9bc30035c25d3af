//! What is said to a model, and what it says back.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::{Classes, Decimal, Digest, FileRef};

/// How capable a model a step needs. The operator's choice of provider maps tiers to models.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    Fast,
    #[default]
    Standard,
    Deep,
}

impl Tier {
    pub const ALL: [(&str, Self); 3] =
        [("fast", Self::Fast), ("standard", Self::Standard), ("deep", Self::Deep)];
}

/// About how many tokens a text makes: two for seven ASCII characters, and one for any other. It is no bound.
pub fn rough_tokens(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii() { 2 } else { 7 }).sum::<usize>().div_ceil(7)
}

/// One turn's whole request. It holds no run id and no time, so equal questions have equal digests.
///
/// Within a conversation only `messages` changes, and only by growing: providers sign what came before.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub tier: Tier,
    pub system: String,
    pub tools: Vec<ToolOffer>,
    pub messages: Vec<Message>,
    /// The JSON Schema of the final answer. With none, the answer is free text.
    pub schema: Option<Json>,
    pub max_tokens: u32,
    /// How much of the first message later requests repeat, and so is worth a place in the provider's cache.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared_bytes: Option<usize>,
    /// Pages that are shown with the first message, before its text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Picture>,
}

/// A page of one of the run's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub file: FileRef,
    pub page: u32,
    /// Empty until the request is about to be sent. The ledger holds the file, so this is never stored.
    #[serde(skip)]
    pub jpeg: Vec<u8>,
}

impl Picture {
    /// Providers scale a larger picture down, and bill by its size.
    pub const LONGEST_SIDE_PIXELS: u32 = 1_568;
}

/// A worked example that an agent is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub given: String,
    /// JSON, as the model should write it.
    pub answer: String,
}

/// A tool that the model may call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolOffer {
    /// At most 64 ASCII letters, digits, `_` and `-`, which every provider accepts.
    pub name: String,
    pub description: String,
    /// The JSON Schema of its arguments.
    pub schema: Json,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    User(String),
    Assistant(Vec<Block>),
    /// One for each call of the message before, in the same order.
    Results(Vec<ToolResult>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    Text(String),
    ToolUse(ToolUse),
    /// A block that only the provider understands, such as signed thinking. It goes back unchanged.
    Opaque(Json),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolUse {
    pub id: String,
    pub name: String,
    /// A string holding the model's text, if that was not JSON.
    pub input: Json,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolResult {
    pub id: String,
    pub content: String,
    pub is_error: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    /// The model that answered, as the provider names it.
    pub model: String,
    pub content: Vec<Block>,
    pub stop: Stop,
    /// None if the provider did not report it.
    pub usage: Option<Usage>,
    /// The provider's message as it came; for a stream, as its events add up.
    pub raw: Json,
}

impl Reply {
    pub fn text(&self) -> String {
        let texts = self.content.iter().filter_map(|block| match block {
            Block::Text(text) => Some(text.as_str()),
            Block::ToolUse(_) | Block::Opaque(_) => None,
        });
        texts.collect()
    }

    pub fn tool_uses(&self) -> impl Iterator<Item = &ToolUse> {
        self.content
            .iter()
            .filter_map(|block| if let Block::ToolUse(call) = block { Some(call) } else { None })
    }
}

/// Why the model stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// It ended its turn, with an answer or with calls of tools. Only such a reply is ever used.
    Complete,
    /// It wants its reply sent back, to go on.
    Paused,
    /// It ran into the token limit or the context window.
    Truncated,
    Refused,
    /// Any other reason, as the provider words it.
    Other(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Cached input included.
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// None if the model's price is not known.
    pub usd: Option<Decimal>,
}

/// Where a request would go and the most that it could cost, worked out before it is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate {
    pub endpoint: Endpoint,
    pub model: String,
    /// Never fewer than the provider will count.
    pub input_tokens: u64,
    /// Those tokens at the dearest rate that could apply, plus `max_tokens` of output. None if there is no price.
    pub usd: Option<Decimal>,
    /// The model's window, if it is known.
    pub context_tokens: Option<u64>,
    /// The digest of the body as it will be sent, but for the pixels of its pictures.
    pub body: Digest,
    /// What that body holds beside the request's own system prompt, tools, messages and schema.
    pub settings: Json,
}

/// A place that requests go to, and the operator's word on it. It never holds a key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endpoint {
    pub address: String,
    /// The data classes that it may receive; none means all.
    pub classes: Option<Classes>,
    /// How long it keeps what it is sent.
    pub retention: Option<String>,
    /// Whether it trains on what it is sent.
    pub training: Option<bool>,
}

/// A reply that will come later: from a batch, or from whoever fills a folder of answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deferral {
    /// What the provider needs to look for the reply, in any later process.
    pub receipt: String,
    /// What the run waits for, in words.
    pub reason: String,
}
