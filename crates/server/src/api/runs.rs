//! Reading one run.

use axum::extract::State;
use countersign::{RunId, Status};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Items;
use super::submissions::Patience;
use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::shown::{InLanguage, Run};

const EVENTS_ON_A_PAGE: usize = 1_000;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_run)).routes(routes!(why)).routes(routes!(list_events))
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Edition {
    /// An earlier version, as it was signed before a correction.
    version: Option<u32>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Subject {
    /// An output, input, step or check.
    #[param(example = "figures.revenue")]
    path: String,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Position {
    /// The `next` of the page before.
    after: Option<u64>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Entry {
    sequence: u64,
    at: jiff::Timestamp,
    hash: String,
    kind: &'static str,
    /// The step that it is about.
    step: Option<String>,
}

/// A run as it stands
#[utoipa::path(
    get, path = "/runs/{run}", tag = "runs",
    params(("run" = String, Path), Edition, Patience, InLanguage),
    responses((status = 200, body = Run)),
)]
async fn get_run(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(Edition { version }): Query<Edition>,
    Query(Patience { wait }): Query<Patience>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Run>, Problem> {
    let case = app.case(&caller, id, Action::Read).await?;
    let case = match version {
        Some(version) => app.blocking(move |home| home.show_version(id, version)).await?,
        None if wait > 0 && case.run.status() == Status::Running => app.settled(id, wait).await?,
        None => case,
    };
    Ok(Json(app.shown(case, language).await?))
}

/// Trace a value or a check down to its pages, cells, formulas, models and people
#[utoipa::path(
    get, path = "/runs/{run}/why", tag = "runs",
    params(("run" = String, Path), Subject, InLanguage),
    responses((status = 200, body = Object, description = "The tree that `countersign why --json` prints")),
)]
async fn why(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(Subject { path }): Query<Subject>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<countersign::insight::Node>, Problem> {
    app.case(&caller, id, Action::Read).await?;
    Ok(Json(app.blocking(move |home| home.why_in(id, &path, language)).await?))
}

/// A run's events, after checking their hash chain
#[utoipa::path(
    get, path = "/runs/{run}/log", tag = "runs",
    params(("run" = String, Path), Position),
    responses((status = 200, body = Items<Entry>)),
)]
async fn list_events(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(Position { after }): Query<Position>,
) -> Result<Json<Items<Entry>>, Problem> {
    app.case(&caller, id, Action::Read).await?;
    let history = app.blocking(move |home| home.history(id)).await?;
    let mut later = history.iter().filter(|recorded| after.is_none_or(|after| recorded.sequence > after));
    let entries = later.by_ref().take(EVENTS_ON_A_PAGE).map(|recorded| Entry {
        sequence: recorded.sequence,
        at: recorded.at,
        hash: recorded.hash.to_string(),
        kind: recorded.event.kind(),
        step: recorded.event.subject(),
    });
    let items: Vec<Entry> = entries.collect();
    let next = later.next().and(items.last()).map(|last| last.sequence.to_string());
    Ok(Json(Items { items, next }))
}
