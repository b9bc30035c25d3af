//! API tokens.

use axum::extract::State;
use axum::http::StatusCode;
use countersign::system::Token;
use countersign::{IssuedToken, Timestamp};
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Items;
use crate::Problem;
use crate::access::{Action, Caller, Passphrase};
use crate::app::App;
use crate::extract::{Json, Path, Query};

const DEFAULT_DAYS: u16 = 90;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_tokens, issue_token)).routes(routes!(revoke_token))
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Whose {
    /// Everyone's, and not just your own.
    #[serde(default)]
    all: bool,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewToken {
    /// What it is for.
    label: String,
    #[schema(minimum = 1, maximum = 366, default = 90)]
    days: Option<u16>,
    #[serde(default)]
    read_only: bool,
    passphrase: Passphrase,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Token)]
struct TokenView {
    id: String,
    user: String,
    label: String,
    read_only: bool,
    issued: Timestamp,
    expires: Timestamp,
    /// Given only when it is issued.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

impl From<IssuedToken> for TokenView {
    fn from(IssuedToken { user, issued, token }: IssuedToken) -> Self {
        let Token { id, label, read_only, expires, .. } = token;
        Self { id, user, label, read_only, issued, expires, token: None }
    }
}

/// The tokens in force
#[utoipa::path(get, path = "/tokens", tag = "access", params(Whose), responses((status = 200, body = Items<TokenView>)))]
async fn list_tokens(
    caller: Caller,
    Query(Whose { all }): Query<Whose>,
) -> Result<Json<Items<TokenView>>, Problem> {
    if all {
        caller.permit(Action::Inspect, None)?;
    }
    let tokens = caller.directory().tokens(Timestamp::now());
    Ok(Json(tokens.filter(|issued| all || issued.user == caller.name()).cloned().map(Into::into).collect()))
}

/// Issue a token that acts as you, and can sign nothing without your passphrase
#[utoipa::path(post, path = "/tokens", tag = "access", responses((status = 201, body = TokenView)))]
async fn issue_token(
    State(app): State<App>,
    caller: Caller,
    Json(NewToken { label, days, read_only, passphrase }): Json<NewToken>,
) -> Result<(StatusCode, Json<TokenView>), Problem> {
    let signer = caller.signer(&app, &passphrase).await?;
    let life = SignedDuration::from_hours(24 * i64::from(days.unwrap_or(DEFAULT_DAYS)));
    let (issued, secret) = app.home.issue_token(&signer, &label, life, read_only).await?;
    Ok((StatusCode::CREATED, Json(TokenView { token: Some(secret), ..issued.into() })))
}

/// Revoke one of your tokens or, as an administrator, anyone's
#[utoipa::path(
    delete, path = "/tokens/{token}", tag = "access",
    params(("token" = String, Path, description = "Its id")),
    responses((status = 204, description = "Revoked")),
)]
async fn revoke_token(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<StatusCode, Problem> {
    let issued = caller.directory().token(&id, Timestamp::now());
    if !issued.is_some_and(|issued| issued.user == caller.name() || caller.may(Action::Administer)) {
        return Err(Problem::not_found(format_args!("you have no token `{id}`")));
    }
    app.home.revoke_token(&id, &caller.actor()).await?;
    Ok(StatusCode::NO_CONTENT)
}
