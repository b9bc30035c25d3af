//! The HTTP client for buckets. Unlike the library's own it follows no redirect, so objects go to the endpoint
//! that the operator named and nowhere else.

use std::time::Duration;

use async_trait::async_trait;
use http_body_util::BodyExt;
use object_store::ClientOptions;
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse, HttpService,
};
use reqwest::redirect::Policy;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub(crate) struct Connector;

#[derive(Debug)]
struct Transport(reqwest::Client);

impl HttpConnector for Connector {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        let client = reqwest::Client::builder().redirect(Policy::none());
        let client = client.connect_timeout(CONNECT_TIMEOUT).timeout(TIMEOUT).build();
        let client =
            client.map_err(|cause| object_store::Error::Generic { store: "S3", source: cause.into() })?;
        Ok(HttpClient::new(Transport(client)))
    }
}

#[async_trait]
impl HttpService for Transport {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let (head, body) = request.into_parts();
        let body = body.collect().await?.to_bytes();
        let request = self.0.request(head.method, head.uri.to_string()).headers(head.headers).body(body);
        let reply = request.send().await.map_err(failure)?;
        let (status, headers) = (reply.status(), reply.headers().clone());
        let mut response = HttpResponse::new(reply.bytes().await.map_err(failure)?.into());
        (*response.status_mut(), *response.headers_mut()) = (status, headers);
        Ok(response)
    }
}

/// The kind decides whether the library tries again.
fn failure(error: reqwest::Error) -> HttpError {
    let kind = if error.is_builder() {
        HttpErrorKind::InvalidRequest
    } else if error.is_connect() {
        HttpErrorKind::Connect
    } else if error.is_timeout() {
        HttpErrorKind::Timeout
    } else {
        HttpErrorKind::Interrupted
    };
    // The outer errors say only that sending failed.
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    HttpError::new(kind, std::io::Error::other(causes.last().map(ToString::to_string).unwrap_or_default()))
}
