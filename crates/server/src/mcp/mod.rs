//! The Model Context Protocol: an assistant can start runs, read results and ask why.
//!
//! No tool here answers a gate, waives, corrects or stops, and none is ever given a key to sign with.

mod digest;
mod seat;
mod tools;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::response::IntoResponse;
use axum::routing::any;
use countersign::{Actor, Countersign};
use rmcp::ServiceExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use self::seat::{Local, Seat};
use self::tools::Assistant;
use crate::Catalogue;
use crate::access::Caller;
use crate::app::App;
use crate::scratch::Scratch;

/// Files come inside the JSON, which is held whole.
const MOST_REQUEST_BYTES: usize = 32 << 20;

/// Serves one assistant on standard input and output until it leaves. `by` prepares its runs, and `out` takes their reports.
pub async fn serve_stdio(
    home: Arc<Countersign>,
    folder: &Path,
    packs: Catalogue,
    by: Actor,
    out: PathBuf,
) -> std::io::Result<()> {
    let seat = Seat::Local(Box::new(Local { home, packs, scratch: Scratch::open(folder)?, by, out }));
    let session =
        Assistant::new(seat).serve(rmcp::transport::stdio()).await.map_err(std::io::Error::other)?;
    session.waiting().await.map(drop).map_err(std::io::Error::other)
}

pub(crate) fn routes() -> Router<App> {
    Router::new().route("/mcp", any(over_http))
}

/// There are no MCP sessions: each request stands on its own token.
async fn over_http(State(app): State<App>, caller: Caller, request: Request) -> impl IntoResponse {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(MOST_REQUEST_BYTES.min(app.config.upload_bytes()))
        // The server has checked the host already, against the operator's names for it.
        .disable_allowed_hosts()
        .enforce_origin_validation();
    let assistant = move || Ok(Assistant::new(Seat::Remote { app: app.clone(), caller: caller.clone() }));
    StreamableHttpService::new(assistant, Arc::new(NeverSessionManager::default()), config)
        .handle(request)
        .await
}
