//! A run's tables of figures, and the way down from a cell to its rows.

use axum::extract::State;
use countersign::review::{CellDetail, Grid, GridSummary, ListedRows, SourceRows};
use countersign::{Countersign, RunId};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Items;
use super::review::{Paging, look};
use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::shown::InLanguage;
use crate::viewer::Subject;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_grids))
        .routes(routes!(get_grid))
        .routes(routes!(get_cell))
        .routes(routes!(list_cell_rows))
}

/// The tables that the run's pack declares
#[utoipa::path(
    get, path = "/runs/{run}/grids", tag = "review",
    params(("run" = String, Path), InLanguage),
    responses((status = 200, body = Items<GridSummary>)),
)]
async fn list_grids(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Items<GridSummary>>, Problem> {
    Ok(Json(look(&app, &caller, id, language, |screen| screen.grids()).await?.into_iter().collect()))
}

/// One table, with the cells marked that are in doubt or were adjusted
#[utoipa::path(
    get, path = "/runs/{run}/grids/{grid}", tag = "review",
    params(("run" = String, Path), ("grid" = String, Path), Paging, InLanguage),
    responses((status = 200, body = Grid)),
)]
async fn get_grid(
    State(app): State<App>,
    caller: Caller,
    Path((id, name)): Path<(RunId, String)>,
    Query(paging): Query<Paging>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Grid>, Problem> {
    let grid = look(&app, &caller, id, language, move |screen| screen.grid(&name, paging.into())).await?;
    grid.map(Json).ok_or_else(|| Problem::not_found("the run has no such grid"))
}

/// A cell's definition, what it reads, and the checks that read it
#[utoipa::path(
    get, path = "/runs/{run}/cells/{key}", tag = "review",
    params(("run" = String, Path), ("key" = String, Path), InLanguage),
    responses((status = 200, body = CellDetail)),
)]
async fn get_cell(
    State(app): State<App>,
    caller: Caller,
    Path((id, key)): Path<(RunId, String)>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<CellDetail>, Problem> {
    let cell = look(&app, &caller, id, language, move |screen| screen.cell(&key)).await?;
    cell.map(Json).ok_or_else(|| Problem::not_found("the run has no such cell"))
}

/// The source rows that add up to a cell, the largest first. The first page reads the run's files again
#[utoipa::path(
    get, path = "/runs/{run}/cells/{key}/rows", tag = "review",
    params(("run" = String, Path), ("key" = String, Path), Paging),
    responses((status = 200, body = SourceRows)),
)]
async fn list_cell_rows(
    State(app): State<App>,
    caller: Caller,
    Path((id, key)): Path<(RunId, String)>,
    Query(paging): Query<Paging>,
) -> Result<Json<SourceRows>, Problem> {
    let none = || Problem::not_found("the run has no such cell that is a sum of rows");
    let case = app.case(&caller, id, Action::Read).await?;
    let subject = Subject::Rows(case.lister().ok_or_else(none)?, key.clone());
    let runtime = tokio::runtime::Handle::current();
    let list = move |home: &Countersign| {
        case.screen(None, |screen| screen.has_rows(&key))?.then_some(()).ok_or_else(none)?;
        runtime.block_on(home.list_rows(&case, &key))?.ok_or_else(none)
    };
    Ok(Json(app.viewer.kept(&app, (id, subject), ListedRows::bytes, list).await?.page(paging.into())))
}
