//! A model on a server.

use std::sync::Arc;

use async_trait::async_trait;
use countersign_core::model::{Block, Endpoint, Estimate, Reply, Request, Tier, Usage};
use countersign_core::{Digest, Fault, FaultClass};
use serde_json::{Map, Value as Json, json};

use crate::dialect::Dialect;
use crate::http::{Server, read_message};
use crate::prices::{Prices, Service};
use crate::schema::inside_fence;
use crate::wire::{Choice, malformed};
use crate::{Asked, Model, anthropic, openai};

const MOST_REQUEST_BYTES: usize = 32_000_000;

// No token is shorter than a byte, so a body's length bounds its own tokens. These bound what a server adds:
// its chat template, and its instructions on calling tools and on following a schema.
const TEMPLATE_TOKENS: u64 = 200;
const TOOL_PROMPT_TOKENS: u64 = 1000;
const SCHEMA_PROMPT_TOKENS: u64 = 1000;

/// A token for each 16 pixels square of the largest picture. One model counts pictures many times over, and cheaply.
fn picture_tokens(model: &str) -> u64 {
    if model.contains("gpt-4o-mini") { 50_000 } else { 10_000 }
}

#[derive(Debug)]
pub(crate) enum Protocol {
    Anthropic,
    Bedrock { api_version: String },
    OpenAi,
}

#[derive(Debug)]
pub(crate) struct Remote {
    pub(crate) protocol: Protocol,
    pub(crate) server: Server,
    pub(crate) dialect: Dialect,
    /// Fast, standard and deep.
    pub(crate) choices: [Choice; 3],
    pub(crate) context_tokens: Option<u64>,
    pub(crate) terms: Endpoint,
    pub(crate) prices: Arc<Prices>,
    pub(crate) is_batched: bool,
}

#[async_trait]
impl Model for Remote {
    fn estimate(&self, request: &Request) -> Estimate {
        let model = &self.choice(request.tier).model;
        let body = self.body(request);
        let text = body.to_string();
        let input_tokens = text.len() as u64
            + TEMPLATE_TOKENS
            + picture_tokens(model) * request.pictures.len() as u64
            + TOOL_PROMPT_TOKENS * u64::from(!request.tools.is_empty())
            + SCHEMA_PROMPT_TOKENS * u64::from(request.schema.is_some());
        // A workspace can keep inference in one region without the request saying so.
        let service = self.service(model, matches!(self.protocol, Protocol::Anthropic));
        let tariff = self.prices.tariff(model, model, service);
        Estimate {
            endpoint: self.terms.clone(),
            model: model.clone(),
            input_tokens,
            usd: tariff.map(|tariff| tariff.ceiling(input_tokens, request.max_tokens)),
            context_tokens: self.context_tokens.or_else(|| self.prices.context_tokens(model)),
            body: Digest::of(text),
            settings: self.settings(body),
        }
    }

    async fn ask(&self, request: &Request) -> Result<Asked, Fault> {
        self.exchange(request).await.map(Asked::Replied).map_err(|fault| self.server.explain(fault))
    }
}

impl Remote {
    async fn exchange(&self, request: &Request) -> Result<Reply, Fault> {
        let action = if self.dialect.stream { "invoke-with-response-stream" } else { "invoke" };
        let url = match self.protocol {
            Protocol::Anthropic => self.server.url(&["v1", "messages"]),
            Protocol::Bedrock { .. } => self.server.url(&["model", &self.choice(request.tier).model, action]),
            Protocol::OpenAi => self.server.url(&["chat", "completions"]),
        };
        let response = self.server.post(url, self.body_to_send(request)?).await?;
        let raw = match self.protocol {
            Protocol::Anthropic | Protocol::Bedrock { .. } => {
                read_message::<anthropic::Events>(response).await?
            }
            Protocol::OpenAi => read_message::<openai::Chunks>(response).await?,
        };
        self.reply(request, raw)
    }

    pub(crate) fn body_to_send(&self, request: &Request) -> Result<String, Fault> {
        Some(self.body(request).to_string()).filter(|body| body.len() <= MOST_REQUEST_BYTES).ok_or_else(
            || {
                let what = format!("is sent no request of more than {} MB", MOST_REQUEST_BYTES / 1_000_000);
                Fault::new(FaultClass::Data, "model_request_too_large", what).without_effect()
            },
        )
    }

    pub(crate) fn reply(&self, request: &Request, mut raw: Json) -> Result<Reply, Fault> {
        self.server.hide_keys(&mut raw);
        let reading = match self.protocol {
            Protocol::Anthropic | Protocol::Bedrock { .. } => anthropic::read(&raw),
            Protocol::OpenAi => openai::read(&raw, request.messages.len()),
        };
        let reading = reading.map_err(malformed)?;
        let asked = &self.choice(request.tier).model;
        let model = reading.model.filter(|model| !model.is_empty()).unwrap_or_else(|| asked.clone());
        let tariff = self.prices.tariff(asked, &model, self.service(asked, reading.is_regional));
        // No prompt is empty: gateways send zeros when they have not counted.
        let usage = reading.tokens.filter(|tokens| tokens.prompt() > 0).map(|tokens| Usage {
            input_tokens: tokens.prompt(),
            output_tokens: tokens.output.into(),
            usd: tariff.map(|tariff| tariff.cost(tokens)),
        });
        let mut reply = Reply { model, content: reading.content, stop: reading.stop, usage, raw };
        if request.schema.is_some()
            && let Some(answer) = inside_fence(&reply.text())
        {
            reply.content.retain(|block| !matches!(block, Block::Text(_)));
            let before_calls =
                reply.content.iter().take_while(|block| matches!(block, Block::Opaque(_))).count();
            reply.content.insert(before_calls, Block::Text(answer.into()));
        }
        Ok(reply)
    }

    fn choice(&self, tier: Tier) -> &Choice {
        let [fast, standard, deep] = &self.choices;
        match tier {
            Tier::Fast => fast,
            Tier::Standard => standard,
            Tier::Deep => deep,
        }
    }

    /// On Bedrock, the id says whether inference is regional.
    fn service(&self, asked: &str, is_regional: bool) -> Service {
        let is_bedrock = matches!(self.protocol, Protocol::Bedrock { .. });
        let is_regional = if is_bedrock { !asked.contains("global.anthropic.") } else { is_regional };
        Service { is_regional, is_batched: self.is_batched }
    }

    fn body(&self, request: &Request) -> Json {
        let choice = self.choice(request.tier);
        let mut body = match self.protocol {
            Protocol::Anthropic | Protocol::Bedrock { .. } => {
                anthropic::write(choice, &self.dialect, request)
            }
            Protocol::OpenAi => openai::write(choice, &self.dialect, request),
        };
        if let Protocol::Bedrock { api_version } = &self.protocol {
            // The path says both.
            body.retain(|name, _| name != "model" && name != "stream");
            body.insert("anthropic_version".into(), api_version.as_str().into());
        }
        body.extend(self.dialect.extra_body.clone());
        body.into()
    }

    /// With the request, this is enough to write the body again.
    fn settings(&self, mut body: Json) -> Json {
        for holder in ["/output_config/format", "/response_format/json_schema"] {
            body.pointer_mut(holder)
                .and_then(Json::as_object_mut)
                .map(|holder| holder.shift_remove("schema"));
        }
        let mut fields = body.as_object_mut().map_or_else(Map::new, std::mem::take);
        fields.retain(|name, _| !matches!(name.as_str(), "system" | "tools" | "messages"));
        fields.insert("dialect".into(), json!(self.dialect));
        fields.into()
    }
}
