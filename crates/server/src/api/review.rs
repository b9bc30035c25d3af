//! The review screen and the step graph.

use axum::extract::State;
use countersign::review::graph::{Graph, graph};
use countersign::review::{PAGE, Review, Screen, Stretch};
use countersign::{Language, RunId};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::shown::InLanguage;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_review)).routes(routes!(get_graph))
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The `next` of the page before.
    after: Option<usize>,
    /// At most 500.
    limit: Option<usize>,
}

impl From<Paging> for Stretch {
    fn from(Paging { after, limit }: Paging) -> Self {
        Self { after: after.unwrap_or_default(), limit: limit.unwrap_or(PAGE) }
    }
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Only {
    /// Lists the items of this group alone.
    group: Option<String>,
}

/// What a reviewer must see: values, findings and checks beside their sources, and the open gates
#[utoipa::path(
    get, path = "/runs/{run}/review", tag = "review",
    params(("run" = String, Path), Only, Paging, InLanguage),
    responses((status = 200, body = Review)),
)]
async fn get_review(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(Only { group }): Query<Only>,
    Query(paging): Query<Paging>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Review>, Problem> {
    let review = move |screen: &Screen<'_>| screen.review(group.as_deref(), paging.into());
    Ok(Json(look(&app, &caller, id, language, review).await?))
}

/// The run's steps in layers, and how each stands
#[utoipa::path(
    get, path = "/runs/{run}/graph", tag = "review",
    params(("run" = String, Path), InLanguage),
    responses((status = 200, body = Graph)),
)]
async fn get_graph(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Graph>, Problem> {
    let run = app.case(&caller, id, Action::Read).await?.run;
    let language = language.unwrap_or_else(|| run.language());
    Ok(Json(app.blocking(move |home| home.history(id).map(|history| graph(&run, &history, language))).await?))
}

pub(super) async fn look<T: Send + 'static>(
    app: &App,
    caller: &Caller,
    id: RunId,
    language: Option<Language>,
    at: impl FnOnce(&Screen<'_>) -> T + Send + 'static,
) -> Result<T, Problem> {
    let case = app.case(caller, id, Action::Read).await?;
    app.blocking(move |_| case.screen(language, at)).await
}
