//! Every address that the server answers, and what each request passes through.

use axum::Router;
use axum::body::Bytes;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::{Problem, access, api, assets, mcp, openapi, telemetry};

pub(crate) fn of(app: App) -> serde_json::Result<Router> {
    let documented = OpenApiRouter::new()
        .routes(routes!(health))
        .merge(telemetry::routes())
        .nest("/api/v1", api::routes(&app.config));
    let (router, document) = documented.split_for_parts();
    let document = Bytes::from(serde_json::to_vec(&openapi::complete(document))?);
    let router = router
        .route("/openapi.json", get(([(CONTENT_TYPE, "application/json")], document)))
        .merge(mcp::routes())
        // Only the console's files are compressed: the length of a compressed reply can give away what is in it.
        .merge(assets::routes().layer(CompressionLayer::new().quality(CompressionLevel::Fastest)))
        .fallback(async || {
            Problem::not_found("there is nothing at this address; /openapi.json lists the routes")
        })
        .method_not_allowed_fallback(async || {
            Problem::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "wrong_method",
                "this address does not take that method",
            )
        })
        .layer(CatchPanicLayer::custom(|_| Problem::internal("a request panicked").into_response()));
    Ok(access::guard(router, &app).layer(axum::middleware::from_fn(telemetry::observe)).with_state(app))
}

/// Whether the server is up
#[utoipa::path(get, path = "/healthz", tag = "server", security(()), responses((status = 200, body = str)))]
async fn health() -> &'static str {
    "ok\n"
}
