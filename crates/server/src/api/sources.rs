//! A run's files: whole, as pictures of pages, and as the stretch around a place.

use std::io::{self, Read};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE, VARY};
use axum::response::{IntoResponse, Response};
use countersign::review::{Book, Excerpt, FileView, Picture, RunFile, Stretch, Text, Window};
use countersign::{Case, Countersign, Digest, FileRef, RunId};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::review::Paging;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::viewer::Subject;
use crate::{Problem, downloads};

const CHUNK_BYTES: u64 = 256 << 10;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_files))
        .routes(routes!(get_file))
        .routes(routes!(get_page))
        .routes(routes!(get_excerpt))
}

#[derive(Debug, Serialize, ToSchema)]
struct RunFiles {
    items: Vec<RunFile>,
    /// Give it as `after` for the next page. Null on the last.
    next: Option<String>,
    /// Whether you may have the run's bundle.
    may_export: bool,
}

/// The files that the run was given
#[utoipa::path(
    get, path = "/runs/{run}/files", tag = "review",
    params(("run" = String, Path), Paging),
    responses((status = 200, body = RunFiles)),
)]
async fn list_files(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(paging): Query<Paging>,
) -> Result<Json<RunFiles>, Problem> {
    let case = app.case(&caller, id, Action::Read).await?;
    let (mut files, withheld) = (case.files(), caller.withheld(&case));
    files.retain(|file| withheld.iter().all(|other| other.digest != file.digest));
    let (items, next) = Stretch::from(paging).of(files);
    let may_export = caller.check_bundle(&case).is_ok();
    Ok(Json(RunFiles { items, next: next.map(|next| next.to_string()), may_export }))
}

/// One of them, to be saved
#[utoipa::path(
    get, path = "/runs/{run}/files/{digest}", tag = "review",
    params(("run" = String, Path), ("digest" = String, Path)),
    responses((status = 200, content_type = "*/*", description = "The file")),
)]
async fn get_file(
    State(app): State<App>,
    caller: Caller,
    Path((id, digest)): Path<(RunId, Digest)>,
) -> Result<Response, Problem> {
    let (case, file) = find(&app, &caller, id, digest).await?;
    let (name, bytes) = (file.name.clone(), file.bytes);
    let content = app.blocking(move |home| home.open_file(&case, &file)).await?;
    Ok(([(CONTENT_LENGTH, bytes.to_string())], downloads::attachment(&name, streamed(content)))
        .into_response())
}

/// A page of a PDF, as a picture. `excerpt?page=` gives its size in points
#[utoipa::path(
    get, path = "/runs/{run}/files/{digest}/pages/{page}", tag = "review",
    params(("run" = String, Path), ("digest" = String, Path), ("page" = u32, Path, minimum = 1)),
    responses((status = 200, content_type = "image/png", description = "The page")),
)]
async fn get_page(
    State(app): State<App>,
    caller: Caller,
    Path((id, digest, page)): Path<(RunId, Digest, u32)>,
) -> Result<Response, Problem> {
    let (case, file) = find(&app, &caller, id, digest).await?;
    // The browser may keep it while its user stays logged in, and no proxy may.
    let headers = [
        (CONTENT_TYPE, "image/png"),
        (CACHE_CONTROL, "private, max-age=600"),
        (VARY, "Cookie, Authorization"),
    ];
    Ok((headers, picture(&app, case, file, page).await?.png.clone()).into_response())
}

/// The cells or paragraphs around a source's place, or the size of its page
#[utoipa::path(
    get, path = "/runs/{run}/files/{digest}/excerpt", tag = "review",
    params(("run" = String, Path), ("digest" = String, Path), Window),
    responses((status = 200, body = Excerpt)),
)]
async fn get_excerpt(
    State(app): State<App>,
    caller: Caller,
    Path((id, digest)): Path<(RunId, Digest)>,
    Query(window): Query<Window>,
) -> Result<Json<Excerpt>, Problem> {
    let (case, file) = find(&app, &caller, id, digest).await?;
    Ok(Json(match window.view_of(&file.name) {
        FileView::Pages => {
            let page = window.page.unwrap_or(1);
            let Picture { pages, width, height, .. } = *picture(&app, case, file, page).await?;
            Excerpt::Page { page, pages, width, height }
        }
        FileView::Cells if window.is_in_workbook(&file.name) => {
            let read = move |home: &Countersign| Ok(home.read_book(&case, &file)?);
            let book = app.viewer.kept(&app, (id, Subject::Book(digest)), Book::bytes, read).await?;
            Excerpt::Cells(
                book.window(&window).ok_or_else(|| Problem::not_found("the file has no such sheet"))?,
            )
        }
        FileView::Cells => {
            let read = move |home: &Countersign| Ok(home.read_delimited(&case, &file, &window)?);
            Excerpt::Cells(app.viewer.in_turn(&app, read).await?)
        }
        FileView::Paragraphs => {
            let read = move |home: &Countersign| Ok(home.read_text(&case, &file)?);
            let text = app.viewer.kept(&app, (id, Subject::Text(digest)), Text::bytes, read).await?;
            Excerpt::Paragraphs(text.window(&window))
        }
    }))
}

async fn find(app: &App, caller: &Caller, id: RunId, digest: Digest) -> Result<(Case, FileRef), Problem> {
    let case = app.case(caller, id, Action::Read).await?;
    let file = case.file(digest).ok_or_else(|| Problem::not_found("the run has no such file"))?;
    if caller.withheld(&case).iter().any(|other| other.digest == digest) {
        return Err(Problem::forbidden("this is one of the reference tables, which your roles do not open"));
    }
    Ok((case, file))
}

async fn picture(app: &App, case: Case, file: FileRef, page: u32) -> Result<Arc<Picture>, Problem> {
    let key = (case.id, Subject::Page(file.digest, page));
    let draw = move |home: &Countersign| Ok(home.draw_page(&case, &file, page)?);
    app.viewer.kept(app, key, |picture: &Picture| picture.png.len(), draw).await
}

/// A slow client holds no thread between chunks.
fn streamed(content: Box<dyn Read + Send>) -> Body {
    let next = |mut content: Box<dyn Read + Send>| {
        let mut chunk = Vec::new();
        content.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)?;
        io::Result::Ok((!chunk.is_empty()).then_some((chunk, content)))
    };
    Body::from_stream(futures_util::stream::try_unfold(content, move |content| async move {
        tokio::task::spawn_blocking(move || next(content)).await?
    }))
}
