//! What every request must pass. A route is closed unless it is listed here, so forgetting one leaks nothing.

use std::time::Duration;

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderName, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;
use tokio::time::timeout;

use super::settings::is_loopback;
use super::{Caller, Proof};
use crate::app::App;
use crate::{Problem, headers};

/// None gives data to someone who has not proved themselves to it in a way of its own.
const OPEN: [(Method, &str); 14] = [
    (Method::GET, "/"),
    (Method::GET, "/console/{*path}"),
    (Method::GET, "/healthz"),
    (Method::GET, "/openapi.json"),
    (Method::GET, "/api/v1/login"),
    (Method::POST, "/api/v1/session"),
    (Method::POST, "/api/v1/setup"),
    (Method::POST, "/api/v1/setup/check"),
    (Method::POST, "/api/v1/invitation"),
    (Method::POST, "/api/v1/invitation/check"),
    (Method::GET, "/api/v1/oidc/start"),
    (Method::GET, "/api/v1/oidc/callback"),
    (Method::GET, "/api/v1/chat/{platform}"),
    (Method::POST, "/api/v1/chat/{platform}"),
];

/// A read-only token may post to these. Whatever they would change is refused when they ask the policies.
const POSTED_READS: [&str; 2] = ["/mcp", "/api/v1/ledger/verification"];

/// So that a body which never ends does not hold its connection.
const STRANGERS_TIME: Duration = Duration::from_secs(60);

const CSRF_TOKEN: HeaderName = HeaderName::from_static("x-csrf-token");
const FETCH_SITE: HeaderName = HeaderName::from_static("sec-fetch-site");

/// It covers the routes that the router has by now.
pub(crate) fn guard(router: Router<App>, app: &App) -> Router<App> {
    router.layer(middleware::from_fn_with_state(app.clone(), pass))
}

async fn pass(State(app): State<App>, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    let is_console = matches!(route_of(&parts), Some("/" | "/console/{*path}"));
    let mut response = match admit(&app, &parts).await {
        Ok(Some(caller)) => {
            parts.extensions.insert(caller);
            next.run(Request::from_parts(parts, body)).await
        }
        Ok(None) => {
            let late = |_| Problem::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the request took too long");
            let reply = timeout(STRANGERS_TIME, next.run(Request::from_parts(parts, body)));
            reply.await.map_err(late).into_response()
        }
        Err(problem) => problem.into_response(),
    };
    headers::harden(&mut response, is_console, app.access.origin.is_secure());
    response
}

/// Gives nobody on an open route.
async fn admit(app: &App, parts: &Parts) -> Result<Option<Caller>, Problem> {
    check_host(app, parts)?;
    let changes = !parts.method.is_safe();
    if changes {
        check_site(app, parts)?;
    }
    let method = if parts.method == Method::HEAD { &Method::GET } else { &parts.method };
    let route = route_of(parts).unwrap_or_default();
    if OPEN.iter().any(|open| open.0 == method && open.1 == route) {
        return Ok(None);
    }
    let caller = Caller::of(app, &parts.headers).await?;
    if changes && !POSTED_READS.contains(&route) {
        caller.check_may_write()?;
    }
    if let Proof::Session { session, csrf } = &caller.proof {
        let given = text(parts, &CSRF_TOKEN).unwrap_or_default();
        if changes && !bool::from(given.as_bytes().ct_eq(csrf.to_string().as_bytes())) {
            return Err(forged("with a session, give its `csrf` as the header X-CSRF-Token"));
        }
        if session.is_stale(app.access.lifetime) {
            app.home.note_use(session).await?;
        }
    }
    Ok(Some(caller))
}

/// Any site can point its own name at loopback, and its pages would then be of the same origin as our replies.
/// Elsewhere, the certificate rules that out.
fn check_host(app: &App, parts: &Parts) -> Result<(), Problem> {
    let host_in =
        |authority: &str| authority.parse::<Authority>().ok().map(|it| it.host().to_ascii_lowercase());
    let host = authority_of(parts).and_then(host_in);
    let is_ours = |host: String| is_loopback(&host) || Some(host) == host_in(app.access.origin.authority());
    if !app.config.listen.ip().is_loopback() || host.is_some_and(is_ours) {
        return Ok(());
    }
    let detail = "this server does not answer to that host name: give it as `url` under [server]";
    Err(Problem::new(StatusCode::MISDIRECTED_REQUEST, "wrong_host", detail))
}

/// It covers logging in too, which has no session to take a token from. A program sends neither header.
fn check_site(app: &App, parts: &Parts) -> Result<(), Problem> {
    let is_ours = match (text(parts, &FETCH_SITE), parts.headers.get(header::ORIGIN)) {
        (Some(site), _) => site == "same-origin",
        (None, Some(origin)) => {
            let authority = origin.to_str().ok().and_then(|it| it.split_once("://")).map(|(_, rest)| rest);
            authority.is_some_and(|it| Some(it) == authority_of(parts) || it == app.access.origin.authority())
        }
        (None, None) => true,
    };
    if is_ours { Ok(()) } else { Err(forged("a page of another site cannot change anything here")) }
}

fn route_of(parts: &Parts) -> Option<&str> {
    parts.extensions.get().map(MatchedPath::as_str)
}

/// HTTP/2 has it in the URI.
pub(crate) fn authority_of(parts: &Parts) -> Option<&str> {
    parts.uri.authority().map(Authority::as_str).or_else(|| text(parts, &header::HOST))
}

fn text<'p>(parts: &'p Parts, name: &HeaderName) -> Option<&'p str> {
    parts.headers.get(name)?.to_str().ok()
}

fn forged(detail: &str) -> Problem {
    Problem::new(StatusCode::FORBIDDEN, "csrf", detail)
}
