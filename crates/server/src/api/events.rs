//! Live events: which runs have changed. A client then reads what it needs, through the policies again.

use std::convert::Infallible;

use axum::extract::State;
use axum::response::Sse;
use axum::response::sse::{Event, KeepAlive};
use countersign::RunId;
use futures_util::{Stream, StreamExt, future, stream};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::Path;

/// Changes that have piled up are checked together.
const MOST_AT_ONCE: usize = 256;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(follow_all)).routes(routes!(follow_run))
}

/// Follow every run that you may read
#[utoipa::path(
    get, path = "/events", tag = "runs",
    responses((status = 200, content_type = "text/event-stream", description = "Events `run`, with `{\"run\": ID}`")),
)]
async fn follow_all(
    State(app): State<App>,
    caller: Caller,
) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    let changes = app.host.changes();
    follow(app, caller, changes)
}

/// Follow one run
///
/// The first event comes at once, so nothing is missed between reading the run and following it.
#[utoipa::path(
    get, path = "/runs/{run}/events", tag = "runs",
    params(("run" = String, Path)),
    responses((status = 200, content_type = "text/event-stream", description = "Events `run`, with `{\"run\": ID}`")),
)]
async fn follow_run(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
) -> Result<Sse<impl Stream<Item = Result<Event, Infallible>>>, Problem> {
    app.case(&caller, id, Action::Read).await?;
    let changes = app.host.changes().filter(move |changed| future::ready(*changed == id));
    Ok(follow(app, caller, stream::iter([id]).chain(changes)))
}

/// It ends with the caller's session.
fn follow(
    app: App,
    caller: Caller,
    changes: impl Stream<Item = RunId> + Send + 'static,
) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    let seen = changes
        .ready_chunks(MOST_AT_ONCE)
        .then(move |changed| visible(app.clone(), caller.clone(), changed))
        .take_while(|seen| future::ready(seen.is_ok()))
        .flat_map(|seen| stream::iter(seen.unwrap_or_default()))
        .map(|id| Event::default().event("run").data(format!(r#"{{"run":"{id}"}}"#)));
    // A proxy holds the headers back until there is a body.
    let opening = stream::iter([Event::default().comment("following")]);
    Sse::new(opening.chain(seen).map(Ok)).keep_alive(KeepAlive::default())
}

async fn visible(app: App, caller: Caller, mut changed: Vec<RunId>) -> Result<Vec<RunId>, Problem> {
    let sight = caller.renewed(&app).await?.sight();
    changed.sort_unstable();
    changed.dedup();
    app.blocking(move |home| {
        changed.retain(|id| home.listing(*id).is_ok_and(|listing| sight.sees(&listing)));
        Ok::<_, Problem>(changed)
    })
    .await
}
