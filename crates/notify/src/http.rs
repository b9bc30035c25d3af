//! HTTP as the three web channels share it: no redirect, no retry, and nothing of a reply's words in an error.

use std::error::Error as _;
use std::sync::OnceLock;
use std::time::Duration;

use reqwest::header::RETRY_AFTER;
use reqwest::{Client, RequestBuilder, Response, Url, redirect, retry};
use serde::de::DeserializeOwned;

use crate::Failure;
use crate::config::{Endpoint, is_loopback};

pub(crate) const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_REPLY_BYTES: usize = 1 << 20;

/// One receiver. Its client is made on first use, since loading certificates is slow.
#[derive(Debug, Default)]
pub(crate) struct Http(OnceLock<Client>);

impl Http {
    pub(crate) fn client(&self, url: &Url) -> Result<&Client, Failure> {
        if let Some(client) = self.0.get() {
            return Ok(client);
        }
        let mut client =
            Client::builder().timeout(TIMEOUT).redirect(redirect::Policy::none()).retry(retry::never());
        if url.host_str().is_some_and(is_loopback) {
            client = client.no_proxy();
        }
        if url.scheme() == "http" {
            client = client.tls_certs_only([]);
        }
        let client = client.build().map_err(broken)?;
        Ok(self.0.get_or_init(|| client))
    }
}

/// The address of a platform's method, under the operator's URL or else the platform's own.
pub(crate) fn method_url(base: Option<&Endpoint>, own: &str, path: &str) -> Result<Url, Failure> {
    let base = base.map_or(own, |base| base.0.as_str()).trim_end_matches('/');
    Url::parse(&format!("{base}/{path}")).map_err(|error| Failure::Unconfigured(error.to_string()))
}

/// Any status but success is tried again: a wrong key or address can be put right while the notice waits.
pub(crate) async fn send(request: RequestBuilder) -> Result<Response, Failure> {
    let response = request.send().await.map_err(broken)?;
    if response.status().is_success() {
        return Ok(response);
    }
    let wait = response.headers().get(RETRY_AFTER).and_then(|wait| wait.to_str().ok()?.parse().ok());
    Err(Failure::Unavailable {
        cause: format!("HTTP {}", response.status()),
        wait: wait.map(Duration::from_secs),
    })
}

pub(crate) async fn ask<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, Failure> {
    let (mut response, mut body) = (send(request).await?, Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(broken)? {
        body.extend_from_slice(&chunk);
        if body.len() > MAX_REPLY_BYTES {
            return Err(Failure::unavailable("the reply is larger than 1 MiB"));
        }
    }
    serde_json::from_slice(&body).map_err(|_| Failure::unavailable("the reply is not the platform's JSON"))
}

/// WeCom takes its secrets in the URL.
fn broken(error: reqwest::Error) -> Failure {
    let error = error.without_url();
    let root = std::iter::successors(error.source(), |&cause| cause.source()).last();
    Failure::unavailable(root.map_or_else(|| error.to_string(), ToString::to_string))
}

pub(crate) fn with_json(request: RequestBuilder, body: impl ToString) -> RequestBuilder {
    request.header("content-type", "application/json; charset=utf-8").body(body.to_string())
}
