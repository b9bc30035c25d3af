//! Warnings, on standard error.

use std::io;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Layer, Registry};

/// Call it once. Only a server has a use for spans, which cost nothing while no layer wants them.
pub(crate) fn start(spans: impl Layer<Registry> + Send + Sync) {
    let ours = Targets::new().with_target("countersign", Level::WARN);
    let log = tracing_subscriber::fmt::layer().with_writer(io::stderr).without_time().with_target(false);
    tracing_subscriber::registry().with(spans).with(log.with_filter(ours)).init();
}

pub(crate) fn start_without_spans() {
    start(None::<Targets>);
}
