//! What a run's agents were told, said and called.

use axum::extract::State;
use countersign::RunId;
use countersign::review::talks::{AgentSummary, Talk, agents, talk};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Items;
use super::review::Paging;
use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::shown::InLanguage;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_agents)).routes(routes!(get_agent))
}

/// Every instance of the run's agents, replaced ones too
#[utoipa::path(
    get, path = "/runs/{run}/agents", tag = "review",
    params(("run" = String, Path), Paging, InLanguage),
    responses((status = 200, body = Items<AgentSummary>)),
)]
async fn list_agents(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(paging): Query<Paging>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Items<AgentSummary>>, Problem> {
    let run = app.case(&caller, id, Action::Read).await?.run;
    let language = language.unwrap_or_else(|| run.language());
    let listed =
        app.blocking(move |home| home.history(id).map(|it| agents(&run, &it, language, paging.into())));
    let (items, next) = listed.await?;
    Ok(Json(Items { items, next: next.map(|next| next.to_string()) }))
}

/// One agent's conversations, calls, repairs and passages
#[utoipa::path(
    get, path = "/runs/{run}/agents/{number}", tag = "review",
    params(("run" = String, Path), ("number" = usize, Path), Paging, InLanguage),
    responses((status = 200, body = Talk)),
)]
async fn get_agent(
    State(app): State<App>,
    caller: Caller,
    Path((id, number)): Path<(RunId, usize)>,
    Query(paging): Query<Paging>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Talk>, Problem> {
    let run = app.case(&caller, id, Action::Read).await?.run;
    let language = language.unwrap_or_else(|| run.language());
    let found =
        app.blocking(move |home| home.history(id).map(|it| talk(&run, &it, language, number, paging.into())));
    found.await?.map(Json).ok_or_else(|| Problem::not_found(format_args!("the run has no agent {number}")))
}
