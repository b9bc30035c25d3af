//! Where WeCom and Slack report that a button was pressed. They prove themselves by their own signatures.

use axum::body::Body;
use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use countersign::notices::{Handled, MAX_CALLBACK_BYTES, Outcome, Request};
use countersign::{Error, Platform};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Problem;
use crate::app::App;
use crate::extract::{Path, malformed};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(check_callback, take_callback))
}

/// WeCom's check of the address
#[utoipa::path(
    get, path = "/chat/{platform}", tag = "chat", security(()),
    params(("platform" = String, Path, example = "wecom")),
    responses((status = 200, description = "What the platform expects")),
)]
async fn check_callback(
    app: State<App>,
    platform: Path<Platform>,
    parts: Parts,
) -> Result<Response, Problem> {
    take_callback(app, platform, parts, Body::empty()).await
}

/// A press of a button in WeCom or Slack
#[utoipa::path(
    post, path = "/chat/{platform}", tag = "chat", security(()),
    params(("platform" = String, Path, example = "slack", description = "`wecom` or `slack`")),
    responses((status = 200, description = "What the platform expects")),
)]
async fn take_callback(
    State(app): State<App>,
    Path(platform): Path<Platform>,
    parts: Parts,
    body: Body,
) -> Result<Response, Problem> {
    let too_large = |_| malformed(StatusCode::PAYLOAD_TOO_LARGE, "the request is larger than 256 KiB".into());
    let headers = parts
        .headers
        .iter()
        .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.into())));
    let request = Request {
        method: parts.method.to_string(),
        query: parts.uri.query().unwrap_or_default().into(),
        headers: headers.collect(),
        body: axum::body::to_bytes(body, MAX_CALLBACK_BYTES).await.map_err(too_large)?.into(),
    };
    let home = app.home.clone();
    let handled =
        app.host.carry(async move { Ok::<_, Error>(home.handle_callback(platform, &request).await) });
    let Handled { response, outcome, rest } = handled.await?;
    let status = StatusCode::from_u16(response.status).map_err(Problem::internal)?;
    if let Some(rest) = rest {
        // So that a server which is told to stop waits for it.
        tokio::spawn(async move { app.host.carry(async { rest.await.map_err(Error::Crashed)? }).await });
    }
    match outcome {
        Outcome::Unverified(cause) if status.is_client_error() => {
            return Err(Problem::new(status, "unverified", cause));
        }
        Outcome::Unverified(cause) => tracing::error!("a callback of {platform} cannot be checked: {cause}"),
        Outcome::Fault(cause) => tracing::error!("a callback of {platform} was not recorded: {cause}"),
        _ => {}
    }
    Ok((status, [(header::CONTENT_TYPE, response.content_type)], response.body).into_response())
}
