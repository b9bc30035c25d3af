//! What a preparer does to a run with no signature: correcting, stopping and resuming it.

use axum::extract::State;
use countersign::{Decimal, RunId};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Problem;
use crate::access::{Action, Caller};
use crate::admission::{holds_files, refuse_reference};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::shown::{InLanguage, Run};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(correct)).routes(routes!(stop)).routes(routes!(resume))
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Correction {
    #[schema(example = "figures.revenue")]
    path: String,
    /// As a person would type it.
    #[schema(example = "1,200,000")]
    value: String,
    reason: String,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Stop {
    reason: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Resumption {
    /// A new cap on all that the run spends on models, in US dollars.
    #[schema(value_type = Option<String>, example = "2.50")]
    budget: Option<Decimal>,
}

/// Replace a value, work out again what read it, and void the signatures on it
#[utoipa::path(
    post, path = "/runs/{run}/corrections", tag = "runs",
    params(("run" = String, Path), InLanguage),
    responses((status = 200, body = Run)),
)]
async fn correct(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(InLanguage { language }): Query<InLanguage>,
    Json(Correction { path, value, reason }): Json<Correction>,
) -> Result<Json<Run>, Problem> {
    let case = app.case(&caller, id, Action::Prepare).await?;
    let (resolved, of_type, _) = case.run.correctable(&path).map_err(countersign::Error::from)?;
    if let [root, input, ..] = resolved.as_slice()
        && root == "inputs"
    {
        refuse_reference(case.run.pack(), input)?;
    }
    if holds_files(&of_type) {
        return Err(Problem::invalid(format_args!(
            "`{path}` holds a file, which a correction cannot replace"
        )));
    }
    let (home, actor) = (app.home.clone(), caller.actor());
    let case = app.host.carry(async move { home.correct(id, &path, &value, &actor, &reason).await }).await?;
    Ok(Json(app.shown(case, language).await?))
}

/// End a run for good
#[utoipa::path(
    post, path = "/runs/{run}/stop", tag = "runs",
    params(("run" = String, Path), InLanguage),
    responses((status = 200, body = Run)),
)]
async fn stop(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(InLanguage { language }): Query<InLanguage>,
    Json(Stop { reason }): Json<Stop>,
) -> Result<Json<Run>, Problem> {
    app.case(&caller, id, Action::Stop).await?;
    let (home, actor) = (app.home.clone(), caller.actor());
    let case = app.host.carry(async move { home.stop(id, &actor, reason).await }).await?;
    Ok(Json(app.shown(case, language).await?))
}

/// Go on after an outage, or with a new budget
#[utoipa::path(
    post, path = "/runs/{run}/resume", tag = "runs",
    params(("run" = String, Path), InLanguage),
    responses((status = 200, body = Run)),
)]
async fn resume(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(InLanguage { language }): Query<InLanguage>,
    Json(Resumption { budget }): Json<Resumption>,
) -> Result<Json<Run>, Problem> {
    app.case(&caller, id, if budget.is_some() { Action::SetBudget } else { Action::Prepare }).await?;
    if budget.is_some_and(|usd| usd.is_sign_negative()) {
        return Err(Problem::invalid("a budget cannot be negative"));
    }
    let (home, budget) = (app.home.clone(), budget.map(|usd| (usd, caller.actor())));
    let case = app.host.carry(async move { home.resume_in_turn(id, budget, None).await }).await?;
    Ok(Json(app.shown(case, language).await?))
}
