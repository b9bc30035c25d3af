//! Single sign-on: the two steps that a browser takes, and an administrator's trust in the provider.

use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Redirect;
use axum_extra::extract::CookieJar;
use countersign::system::{Measure, Provider};
use countersign::{ErrorClass, Timestamp};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::orders::{Authority, Ordered};
use crate::Problem;
use crate::access::cookies::Kind;
use crate::access::{Action, Caller, Relier, authority_of};
use crate::app::App;
use crate::extract::{Json, Query};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(begin_sign_on))
        .routes(routes!(finish_sign_on))
        .routes(routes!(get_provider))
        .routes(routes!(trust_provider))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Callback {
    code: Option<String>,
    state: Option<String>,
    error: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Trust {
    /// What the configuration says.
    #[schema(value_type = Option<Object>)]
    configured: Option<Provider>,
    /// What administrators have signed for, and so holds.
    #[schema(value_type = Option<Object>)]
    trusted: Option<Provider>,
    in_step: bool,
}

/// Why nobody was logged in, as the console is told.
type Failure = &'static str;

/// Send the browser to the provider
#[utoipa::path(get, path = "/oidc/start", tag = "access", security(()), responses((status = 303, description = "To the provider")))]
async fn begin_sign_on(State(app): State<App>, request: Parts) -> Result<(CookieJar, Redirect), Problem> {
    let (relier, origin) = (relier(&app)?, &app.access.origin);
    // The cookie must be set for the host that the provider sends the browser back to.
    if app.config.url.is_none() && authority_of(&request) != Some(origin.authority()) {
        return Ok((CookieJar::new(), Redirect::to(&format!("{origin}/api/v1/oidc/start"))));
    }
    Ok(match relier.begin(&app.home).await {
        Ok((url, ticket)) => {
            (CookieJar::new().add(app.access.cookie(Kind::SignOn, ticket)), Redirect::to(&url))
        }
        Err(cause) => (CookieJar::new(), to_login(logged("sso_unavailable", &cause))),
    })
}

/// Take the browser back from the provider, and open a session
#[utoipa::path(
    get, path = "/oidc/callback", tag = "access", security(()),
    params(Callback),
    responses((status = 303, description = "To the console")),
)]
async fn finish_sign_on(
    State(app): State<App>,
    Query(callback): Query<Callback>,
    headers: HeaderMap,
) -> Result<(CookieJar, Redirect), Problem> {
    let jar = CookieJar::new().add(app.access.removal(Kind::SignOn));
    Ok(match sign_on(&app, relier(&app)?, callback, &headers).await {
        Ok(secret) => (jar.add(app.access.cookie(Kind::Session, secret)), Redirect::to("/#/")),
        Err(failure) => (jar, to_login(failure)),
    })
}

/// The provider, and what its groups stand for
#[utoipa::path(get, path = "/sso", tag = "users", responses((status = 200, body = Trust)))]
async fn get_provider(State(app): State<App>, caller: Caller) -> Result<Json<Trust>, Problem> {
    caller.permit(Action::Inspect, None)?;
    let (configured, trusted) = (app.config.provider(), caller.directory().provider().cloned());
    Ok(Json(Trust { in_step: configured == trusted, configured, trusted }))
}

/// Sign for the provider and the groups in the configuration
#[utoipa::path(post, path = "/sso/trust", tag = "users", responses((status = 200, body = Ordered)))]
async fn trust_provider(
    State(app): State<App>,
    caller: Caller,
    Json(Authority { passphrase, reason }): Json<Authority>,
) -> Result<Json<Ordered>, Problem> {
    let signer = caller.administrator(&app, &passphrase).await?;
    let measure = Measure::SetProvider { provider: app.config.provider() };
    Ok(Ordered::of(app.home.order(measure, &signer, reason).await?))
}

/// Gives the secret of the new session.
async fn sign_on(
    app: &App,
    relier: &Relier,
    callback: Callback,
    headers: &HeaderMap,
) -> Result<String, Failure> {
    let failed = |cause: String| logged("sso_failed", &cause);
    let ticket = app.access.cookie_in(headers, Kind::SignOn).ok_or("sso_failed")?;
    let Some((code, state)) = callback.code.zip(callback.state) else {
        return Err(failed(format!("the provider answered {:.64}", callback.error.unwrap_or_default())));
    };
    let said = relier.finish(&app.home, &ticket, &state, code).await.map_err(failed)?;
    let user = app.home.vouch(&said).await.map_err(|error| match error.class() {
        (ErrorClass::Denied, _) => "sso_revoked",
        _ => failed(error.to_string()),
    })?;
    let user = user.filter(|user| user.identity.as_ref().is_some_and(|identity| !identity.groups.is_empty()));
    let no_group =
        || logged("sso_no_group", &format!("{} is in none of the groups signed for", said.printed_name));
    app.home
        .open_session(&user.ok_or_else(no_group)?, Timestamp::now())
        .await
        .map_err(|error| failed(error.to_string()))
}

fn relier(app: &App) -> Result<&Relier, Problem> {
    let absent = || Problem::new(StatusCode::NOT_FOUND, "no_sso", "single sign-on is not configured");
    app.access.sign_on.as_ref().ok_or_else(absent)
}

/// The cause is for the operator, and may hold what a stranger wrote.
fn logged(failure: Failure, cause: &str) -> Failure {
    tracing::warn!("a single sign-on failed: {}", cause.escape_debug());
    failure
}

fn to_login(failure: Failure) -> Redirect {
    Redirect::to(&format!("/#/login?error={failure}"))
}
