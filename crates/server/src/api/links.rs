//! Following a one-time link: setting up a new home, and accepting an invitation.

use std::collections::BTreeSet;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use countersign::system::Terms;
use countersign::{Timestamp, User};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::session::{Opened, SessionView, open, user_named};
use super::users::{known_roles, trimmed};
use crate::Problem;
use crate::access::Passphrase;
use crate::app::App;
use crate::extract::Json;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(check_set_up))
        .routes(routes!(set_up))
        .routes(routes!(check_invitation))
        .routes(routes!(accept_invitation))
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LinkToken {
    token: Passphrase,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FirstUser {
    token: Passphrase,
    name: String,
    passphrase: Passphrase,
    /// Being the administrator shows no run. Roles do.
    #[serde(default)]
    roles: Vec<String>,
    #[serde(default)]
    teams: Vec<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Acceptance {
    token: Passphrase,
    passphrase: Passphrase,
}

#[derive(Debug, Serialize, ToSchema)]
struct RolesOnOffer {
    roles: BTreeSet<String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Invitee {
    name: String,
}

/// Whether a set-up link holds, and the roles to choose from
#[utoipa::path(post, path = "/setup/check", tag = "access", security(()), responses((status = 200, body = RolesOnOffer)))]
async fn check_set_up(
    State(app): State<App>,
    Json(LinkToken { token }): Json<LinkToken>,
) -> Result<Json<RolesOnOffer>, Problem> {
    may_set_up(&app, token).await?;
    Ok(Json(RolesOnOffer { roles: known_roles(&app)? }))
}

/// Become the first user, who is the administrator
#[utoipa::path(post, path = "/setup", tag = "access", security(()), responses((status = 200, body = SessionView)))]
async fn set_up(State(app): State<App>, Json(first): Json<FirstUser>) -> Result<Opened, Problem> {
    let FirstUser { token, name, passphrase, roles, teams } = first;
    may_set_up(&app, token).await?;
    let terms = Terms { roles: trimmed(roles), teams: trimmed(teams), ..Terms::default() };
    let (home, passphrase, chosen) = (app.home.clone(), passphrase.long_enough()?, name.clone());
    // Of two who race with one link, the directory takes only the first.
    app.access.signers.run(async move { home.add_user(&chosen, terms, &passphrase, None).await }).await?;
    open(&app, &user_named(&app, &name).await?, Timestamp::now()).await
}

/// Whom an invitation is for
#[utoipa::path(post, path = "/invitation/check", tag = "access", security(()), responses((status = 200, body = Invitee)))]
async fn check_invitation(
    State(app): State<App>,
    Json(LinkToken { token }): Json<LinkToken>,
) -> Result<Json<Invitee>, Problem> {
    Ok(Json(Invitee { name: invitee(&app, &token).await?.printed_name }))
}

/// Choose a passphrase, with an invitation
#[utoipa::path(
    post, path = "/invitation", tag = "access", security(()),
    responses((status = 200, body = SessionView), (status = 204, description = "Set, for someone who logs in by single sign-on")),
)]
async fn accept_invitation(
    State(app): State<App>,
    Json(Acceptance { token, passphrase }): Json<Acceptance>,
) -> Result<Response, Problem> {
    let by_sign_on = invitee(&app, &token).await?.identity.is_some();
    let (home, passphrase) = (app.home.clone(), passphrase.long_enough()?);
    let name =
        app.access.signers.run(async move { home.accept_invitation(&token, &passphrase).await }).await?;
    let name = name.ok_or_else(bad_link)?;
    if by_sign_on {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    Ok(open(&app, &user_named(&app, &name).await?, Timestamp::now()).await?.into_response())
}

async fn may_set_up(app: &App, token: Passphrase) -> Result<(), Problem> {
    app.blocking(move |home| home.may_set_up(&token)).await?.then_some(()).ok_or_else(bad_link)
}

async fn invitee(app: &App, token: &Passphrase) -> Result<User, Problem> {
    let token = token.clone();
    app.blocking(move |home| home.invitee(&token)).await?.ok_or_else(bad_link)
}

fn bad_link() -> Problem {
    let detail = "this link has been used, has expired, or still waits for a second administrator";
    Problem::new(StatusCode::FORBIDDEN, "bad_link", detail)
}
