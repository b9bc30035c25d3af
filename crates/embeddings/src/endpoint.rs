//! A server that speaks OpenAI's `POST /embeddings`.

use std::env;
use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Client, Response, StatusCode, redirect};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::config::Server;
use crate::error::{Error, Result, cause_of};

// No token is shorter than a byte, so these keep to the API's 8,192 tokens an input and 300,000 a request.
const MOST_INPUT_BYTES: usize = 8000;
const MOST_INPUTS: usize = 300_000 / MOST_INPUT_BYTES;

const MOST_REPLY_BYTES: usize = 32 << 20;
const MOST_MESSAGE_CHARACTERS: usize = 300;
const TIMEOUT: Duration = Duration::from_secs(120);
const RETRIES: u32 = 3;
const LONGEST_PAUSE_SECONDS: u64 = 60;

#[derive(Debug)]
pub(crate) struct Endpoint {
    server: Server,
    client: Client,
}

#[derive(Deserialize)]
struct Reply {
    data: Vec<Embedding>,
}

#[derive(Deserialize)]
struct Embedding {
    index: usize,
    embedding: Vec<f32>,
}

impl Endpoint {
    pub(crate) fn new(server: Server) -> Result<Self> {
        // The operator allowed these texts to go to one address.
        let client = Client::builder().redirect(redirect::Policy::none()).timeout(TIMEOUT).build();
        Ok(Self { server, client: client.map_err(unreachable)? })
    }

    pub(crate) fn model(&self) -> &str {
        &self.server.model
    }

    pub(crate) async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let mut vectors = Vec::with_capacity(texts.len());
        for batch in texts.chunks(self.server.batch_size.min(MOST_INPUTS)) {
            let input: Vec<_> = batch
                .iter()
                .map(|text| text.split_at(text.floor_char_boundary(MOST_INPUT_BYTES)).0)
                .collect();
            let body = json!({"model": self.server.model, "input": input, "encoding_format": "float"});
            let Reply { mut data } = serde_json::from_slice(&self.post(&body).await?)
                .map_err(|_| Error::Endpoint("gave a reply that is not a list of embeddings".into()))?;
            data.sort_by_key(|embedding| embedding.index);
            if !data.iter().map(|embedding| embedding.index).eq(0..batch.len()) {
                return Err(Error::Endpoint(format!("did not embed each of {} texts once", batch.len())));
            }
            vectors.extend(data.into_iter().map(|embedding| embedding.embedding));
        }
        Ok(vectors)
    }

    async fn post(&self, body: &Json) -> Result<Vec<u8>> {
        let key = self.key()?;
        let mut retries = 0;
        loop {
            let mut request = self.client.post(self.server.url.clone());
            if let Some(key) = &key {
                request = request.bearer_auth(key);
            }
            let request = request.header(CONTENT_TYPE, "application/json").body(body.to_string());
            let response = request.send().await.map_err(unreachable)?;
            let status = response.status();
            if status.is_success() {
                return read(response).await;
            }
            if retries == RETRIES || !(status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error()) {
                return Err(refusal(status, &read(response).await?, key.as_deref()));
            }
            let asked = response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
            let seconds: u64 = asked.unwrap_or(1 << retries);
            tokio::time::sleep(Duration::from_secs(seconds.min(LONGEST_PAUSE_SECONDS))).await;
            retries += 1;
        }
    }

    fn key(&self) -> Result<Option<String>> {
        let Some(name) = &self.server.key_variable else { return Ok(None) };
        let key = env::var(name).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        key.map(Some)
            .ok_or_else(|| Error::Endpoint(format!("needs a key, and the variable {name} is not set")))
    }
}

async fn read(mut response: Response) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        body.extend(chunk);
        if body.len() > MOST_REPLY_BYTES {
            return Err(Error::Endpoint(format!("gave a reply of more than {} MiB", MOST_REPLY_BYTES >> 20)));
        }
    }
    Ok(body)
}

fn refusal(status: StatusCode, body: &[u8], key: Option<&str>) -> Error {
    let json: Json = serde_json::from_slice(body).unwrap_or_default();
    let message = ["/error/message", "/error", "/message"].iter().find_map(|at| json.pointer(at)?.as_str());
    let message = message.unwrap_or("it gave no reason");
    let message = key.map_or_else(|| message.to_owned(), |key| message.replace(key, "[key]"));
    Error::Endpoint(format!("answered {status}: {message:.MOST_MESSAGE_CHARACTERS$}"))
}

fn unreachable(error: reqwest::Error) -> Error {
    Error::Endpoint(format!("cannot be reached: {}", cause_of(error)))
}
