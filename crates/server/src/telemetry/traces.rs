//! Sending spans to a collector, by OTLP over HTTP.

use std::time::Duration;

use countersign::Error;
use opentelemetry::KeyValue;
use opentelemetry_otlp::{Protocol, SpanExporter, WithExportConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::trace::{Sampler, SdkTracerProvider};
use reqwest::Url;
use serde::Deserialize;

const TIMEOUT: Duration = Duration::from_secs(3);

/// The configuration's `[server.traces]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Traces {
    url: String,
    /// The share of traces that are sent.
    sample: Option<f64>,
}

impl Traces {
    pub(super) fn provider(&self) -> Result<SdkTracerProvider, Error> {
        let refused = |cause: &str| Error::Usage(format!("[server.traces]: {cause}"));
        // The exporter would take an empty address from the environment.
        let url = Url::parse(&self.url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(|| refused("`url` must be an address such as http://localhost:4318"))?;
        if url.path() == "/" {
            url.set_path("/v1/traces");
        }
        let share = Some(self.sample.unwrap_or(1.0)).filter(|share| (0.0..=1.0).contains(share));
        let share = share.ok_or_else(|| refused("`sample` must be from 0 to 1"))?;

        let exporter = SpanExporter::builder().with_http().with_protocol(Protocol::HttpBinary);
        let exporter = exporter.with_endpoint(url).with_timeout(TIMEOUT).build();
        let version = KeyValue::new("service.version", env!("CARGO_PKG_VERSION"));
        let resource = Resource::builder_empty().with_service_name("countersign").with_attribute(version);
        Ok(SdkTracerProvider::builder()
            .with_batch_exporter(exporter.map_err(|cause| refused(&cause.to_string()))?)
            .with_sampler(Sampler::ParentBased(Box::new(Sampler::TraceIdRatioBased(share))))
            .with_resource(resource.build())
            .build())
    }
}
