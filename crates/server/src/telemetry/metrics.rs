//! What Prometheus reads.

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use countersign::Load;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::{Registry, Unit};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::timing::TIMED;
use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(crate) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(metrics))
}

/// This process's metrics, for Prometheus
#[utoipa::path(
    get, path = "/metrics", tag = "server",
    responses((status = 200, body = str, content_type = "application/openmetrics-text")),
)]
async fn metrics(State(app): State<App>, caller: Caller) -> Result<impl IntoResponse, Problem> {
    caller.permit(Action::Inspect, None)?;
    let stored_bytes = app.blocking(countersign::Countersign::stored_bytes).await?;
    let mut text = String::new();
    encode(&mut text, &registry(app.host.load(), stored_bytes)).map_err(Problem::internal)?;
    Ok(([(CONTENT_TYPE, OPEN_METRICS)], text))
}

fn registry(load: Load, stored_bytes: u64) -> Registry {
    let mut registry = Registry::with_prefix("countersign");
    for timed in TIMED.iter() {
        let name = format!("{}_duration", timed.name);
        registry.register_with_unit(name, timed.help, Unit::Seconds, timed.histograms.clone());
    }
    let gauges = [
        ("runs_queued", "Runs that wait for their turn", load.queued),
        ("runs_working", "Runs from the queue that are being worked", load.working),
    ];
    let counters = [
        ("runs_accepted", "Runs that were stored", load.accepted),
        ("submissions_refused", "Submissions for which the backlog had no room", load.refused),
        ("setbacks", "Times that a run could not be worked, and was left for later", load.setbacks),
        ("timers_fired", "Times that a run's timer was fired", load.timers_fired),
    ];
    gauges.into_iter().for_each(|(name, help, value)| registry.register(name, help, ConstGauge::new(value)));
    counters
        .into_iter()
        .for_each(|(name, help, value)| registry.register(name, help, ConstCounter::new(value)));
    registry.register_with_unit("stored", "The size of the home", Unit::Bytes, ConstGauge::new(stored_bytes));
    registry
}
