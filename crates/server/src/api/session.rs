//! Logging in and out, and changing one's own passphrase.

use axum::extract::State;
use axum::http::StatusCode;
use axum_extra::extract::CookieJar;
use countersign::{Denied, Digest, Error, Timestamp, User};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::users::UserView;
use crate::Problem;
use crate::access::cookies::Kind;
use crate::access::{Action, Caller, Passphrase, Proof};
use crate::app::App;
use crate::extract::Json;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(ways_to_log_in))
        .routes(routes!(log_in, get_session, log_out))
        .routes(routes!(change_passphrase))
}

#[derive(Debug, Serialize, ToSchema)]
struct Ways {
    passphrase: bool,
    sso: bool,
    /// Whether the home has no users yet. The server has then printed a link.
    needs_setup: bool,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Login {
    name: String,
    passphrase: Passphrase,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPassphrase {
    /// The old one. Someone who came by single sign-on has none at first.
    passphrase: Option<Passphrase>,
    new_passphrase: Passphrase,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Session)]
pub(super) struct SessionView {
    #[serde(flatten)]
    user: UserView,
    read_only: bool,
    may: Powers,
    /// Send it as X-CSRF-Token with whatever changes something. Null with a token.
    #[schema(value_type = Option<String>)]
    csrf: Option<Digest>,
    expires: Timestamp,
}

#[derive(Debug, Serialize, ToSchema)]
struct Powers {
    audit: bool,
    inspect: bool,
    administer: bool,
}

pub(super) type Opened = (CookieJar, Json<SessionView>);

/// The ways to log in
#[utoipa::path(get, path = "/login", tag = "access", security(()), responses((status = 200, body = Ways)))]
async fn ways_to_log_in(State(app): State<App>) -> Result<Json<Ways>, Problem> {
    let directory = app.blocking(|home| home.directory()).await?;
    let trusted = directory.provider().zip(app.access.sign_on.as_ref());
    let sso = trusted.is_some_and(|(provider, relier)| provider.issuer == relier.issuer());
    Ok(Json(Ways { passphrase: true, sso, needs_setup: directory.users().next().is_none() }))
}

/// Log in
///
/// The reply sets the session's cookie.
#[utoipa::path(post, path = "/session", tag = "access", security(()), responses((status = 200, body = SessionView)))]
async fn log_in(
    State(app): State<App>,
    Json(Login { name, passphrase }): Json<Login>,
) -> Result<Opened, Problem> {
    let home = app.home.clone();
    let user = app.access.strangers.run(async move { home.log_in(&name, &passphrase).await }).await?;
    let detail = "the name or the passphrase is wrong; after five wrong in a row, wait 15 minutes";
    let user = user.ok_or_else(|| Problem::new(StatusCode::UNAUTHORIZED, "login_failed", detail))?;
    open(&app, &user, Timestamp::now()).await
}

/// Who you are
#[utoipa::path(get, path = "/session", tag = "access", responses((status = 200, body = SessionView)))]
async fn get_session(State(app): State<App>, caller: Caller) -> Result<Json<SessionView>, Problem> {
    view(&app, caller).await
}

/// Log out
///
/// A token is left as it is.
#[utoipa::path(delete, path = "/session", tag = "access", responses((status = 204, description = "Logged out")))]
async fn log_out(State(app): State<App>, caller: Caller) -> Result<(StatusCode, CookieJar, ()), Problem> {
    if let Proof::Session { session, .. } = &caller.proof {
        app.home.end_session(session).await?;
    }
    Ok((StatusCode::NO_CONTENT, CookieJar::new().add(app.access.removal(Kind::Session)), ()))
}

/// Set or change your passphrase, and with it your key
///
/// It takes a session. All your sessions end, and the reply opens a new one.
#[utoipa::path(post, path = "/session/passphrase", tag = "access", responses((status = 200, body = SessionView)))]
async fn change_passphrase(
    State(app): State<App>,
    caller: Caller,
    Json(NewPassphrase { passphrase, new_passphrase }): Json<NewPassphrase>,
) -> Result<Opened, Problem> {
    let Proof::Session { session, .. } = &caller.proof else {
        return Err(Problem::forbidden("a token cannot change a passphrase: log in"));
    };
    let (home, name, new) = (app.home.clone(), caller.name().to_owned(), new_passphrase.long_enough()?);
    if caller.user.key.is_empty() {
        app.access.signers.run(async move { home.set_first_passphrase(&name, &new).await }).await?;
    } else {
        let old = passphrase.ok_or_else(|| Problem::invalid("give your old `passphrase`"))?;
        let signer = caller.signer(&app, &old).await?;
        app.access.signers.run(async move { home.change_passphrase(&signer, &new).await }).await?;
    }
    // It ends when the old one would have, or a new passphrase could stand in for signing on.
    open(&app, &user_named(&app, caller.name()).await?, session.opened).await
}

pub(super) async fn user_named(app: &App, name: &str) -> Result<User, Problem> {
    let directory = app.blocking(|home| home.directory()).await?;
    Ok(directory.user(name).cloned().ok_or_else(|| Error::from(Denied::NoSuchUser(name.into())))?)
}

/// For a user who proved who they are at that time.
pub(super) async fn open(app: &App, user: &User, proved: Timestamp) -> Result<Opened, Problem> {
    let secret = app.home.open_session(user, proved).await?;
    let shown = view(app, Caller::with_cookie(app, &secret).await?).await?;
    Ok((CookieJar::new().add(app.access.cookie(Kind::Session, secret)), shown))
}

async fn view(app: &App, caller: Caller) -> Result<Json<SessionView>, Problem> {
    let (csrf, expires) = match &caller.proof {
        Proof::Session { session, csrf } => (Some(*csrf), session.expires(app.access.lifetime)),
        Proof::Token(issued) => (None, issued.token.expires),
    };
    app.blocking(move |home| {
        let [audit, inspect, administer] =
            [Action::Audit, Action::Inspect, Action::Administer].map(|action| caller.may(action));
        let (may, read_only) = (Powers { audit, inspect, administer }, caller.is_read_only());
        UserView::of(home, &caller.user).map(|user| Json(SessionView { user, read_only, may, csrf, expires }))
    })
    .await
}
