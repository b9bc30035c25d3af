//! What people take away or hold the server to: reports, bundles, and a check of the whole ledger.

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use countersign::{Anchors, HomeReport, Report, RunId};
use serde::Serialize;
use tokio::sync::Semaphore;
use tokio_util::io::ReaderStream;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Items;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::{Json, Path};
use crate::{Problem, downloads};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_reports))
        .routes(routes!(get_report))
        .routes(routes!(get_bundle))
        .routes(routes!(verify_ledger))
}

#[derive(Debug, Serialize, ToSchema)]
struct ReportName {
    name: String,
    bytes: usize,
}

/// The reports of a run that waits or has completed
#[utoipa::path(
    get, path = "/runs/{run}/reports", tag = "evidence",
    params(("run" = String, Path)),
    responses((status = 200, body = Items<ReportName>)),
)]
async fn list_reports(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
) -> Result<Json<Items<ReportName>>, Problem> {
    let reports = render(&app, &caller, id, None).await?.into_iter();
    Ok(Json(reports.map(|Report { name, content }| ReportName { name, bytes: content.len() }).collect()))
}

/// One report, of the run as it stands
#[utoipa::path(
    get, path = "/runs/{run}/reports/{name}", tag = "evidence",
    params(("run" = String, Path), ("name" = String, Path)),
    responses((status = 200, content_type = "*/*", description = "The file")),
)]
async fn get_report(
    State(app): State<App>,
    caller: Caller,
    Path((id, name)): Path<(RunId, String)>,
) -> Result<Response, Problem> {
    let report = render(&app, &caller, id, Some(name)).await?.pop();
    let Report { name, content } = report.ok_or_else(|| Problem::not_found("the run has no such report"))?;
    Ok(if name.ends_with(".html") {
        downloads::inline(&name, content)
    } else {
        downloads::attachment(&name, content)
    })
}

/// The run, its sources and its proofs, for `countersign verify` on any machine
#[utoipa::path(
    get, path = "/runs/{run}/bundle", tag = "evidence",
    params(("run" = String, Path)),
    responses((status = 200, content_type = "application/zip", description = "The bundle")),
)]
async fn get_bundle(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
) -> Result<Response, Problem> {
    caller.check_bundle(&app.case(&caller, id, Action::Read).await?)?;
    let (name, folder, runtime) =
        (format!("{id}.zip"), app.scratch.folder()?, tokio::runtime::Handle::current());
    let path = folder.path().join(&name);
    let written = app.blocking(move |home| runtime.block_on(home.export(id, &path))).await?;
    // An open file outlives its folder.
    let file = tokio::fs::File::open(written.file).await?;
    Ok(downloads::attachment(&name, Body::from_stream(ReaderStream::with_capacity(file, 256 << 10))))
}

/// Check every event, file, signature and checkpoint of the home
#[utoipa::path(post, path = "/ledger/verification", tag = "evidence", responses((status = 200, body = HomeReport)))]
async fn verify_ledger(State(app): State<App>, caller: Caller) -> Result<Json<HomeReport>, Problem> {
    static ONE_AT_A_TIME: Semaphore = Semaphore::const_new(1);
    caller.permit(Action::Audit, None)?;
    let busy =
        |_| Problem::new(StatusCode::TOO_MANY_REQUESTS, "busy", "the ledger is being verified already");
    let turn = ONE_AT_A_TIME.try_acquire().map_err(busy)?;
    let verify = move |home: &countersign::Countersign| {
        let _turn = turn;
        home.verify_home(Anchors::default())
    };
    Ok(Json(app.blocking(verify).await?))
}

async fn render(app: &App, caller: &Caller, id: RunId, only: Option<String>) -> Result<Vec<Report>, Problem> {
    let case = app.case(caller, id, Action::Read).await?;
    app.blocking(move |home| home.render(&case, only.as_deref(), |file| format!("../files/{}", file.digest)))
        .await
}
