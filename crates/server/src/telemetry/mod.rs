//! Metrics and traces. `docs/hosting.md` lists them.
//!
//! Both come from the same spans: one for each request, made here, and the runtime's for runs, steps and model calls.
//! Spans hold ids, counts and the names of routes, packs and steps. Log messages, which can name a file, go into neither.

mod metrics;
mod timing;
mod traces;

use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use axum::middleware::Next;
use axum::response::Response;
use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing::field::Empty;
use tracing::{Instrument, info_span};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::{Layer, Registry};

pub(crate) use self::metrics::routes;
pub(crate) use self::traces::Traces;
use crate::Config;

const METHODS: [Method; 7] =
    [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::OPTIONS];

/// Dropping it sends the spans that are left.
#[derive(Debug)]
pub struct Telemetry(Option<SdkTracerProvider>);

impl Telemetry {
    /// Nothing is ever contacted unless the configuration has `[server.traces]`.
    pub fn new(config: &Config) -> Result<Self, countersign::Error> {
        config.traces.as_ref().map(Traces::provider).transpose().map(Self)
    }

    /// For the process's subscriber.
    pub fn layer(&self) -> impl Layer<Registry> + use<> {
        let traces = self.0.as_ref().map(|provider| {
            let layer = tracing_opentelemetry::layer().with_tracer(provider.tracer("countersign"));
            layer.with_location(false).with_threads(false).with_target(false).with_tracked_inactivity(false)
        });
        let ours = filter_fn(|it| it.is_span() && it.target().starts_with("countersign"));
        timing::Timing.and_then(traces).with_filter(ours)
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        if self.0.as_ref().is_some_and(|provider| provider.shutdown().is_err()) {
            tracing::warn!("the last traces did not reach the collector");
        }
    }
}

/// Neither the path nor a made-up method is recorded: a client chooses them.
pub(crate) async fn observe(request: Request, next: Next) -> Response {
    let method = if METHODS.contains(request.method()) { request.method().as_str() } else { "_OTHER" };
    let route = request.extensions().get().map_or("none", MatchedPath::as_str);
    let span = info_span!(
        "request",
        otel.name = format!("{method} {route}"),
        otel.kind = "server",
        otel.status_code = Empty,
        http.request.method = method,
        http.route = route,
        http.response.status_code = Empty,
        countersign.run = Empty,
    );
    let response = next.run(request).instrument(span.clone()).await;
    span.record("http.response.status_code", i64::from(response.status().as_u16()));
    if response.status().is_server_error() {
        span.record("otel.status_code", "error");
    }
    response
}
