//! Users and their terms. Each change is an administrator's signed order.

use std::collections::BTreeSet;

use axum::extract::State;
use countersign::numeral::{self, Notation};
use countersign::system::{Measure, Terms};
use countersign::{Countersign, Decimal, Error, Timestamp, User};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::orders::{Authority, Ordered};
use crate::Problem;
use crate::access::{Action, Caller, Passphrase};
use crate::app::App;
use crate::extract::{Json, Path};

/// The one role that the default policies name.
const AUDITOR: &str = "auditor";

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_users, invite_user))
        .routes(routes!(change_user))
        .routes(routes!(revoke_user))
        .routes(routes!(reset_user))
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = User)]
pub(super) struct UserView {
    /// Canonical, as it stands in events.
    name: String,
    printed_name: String,
    roles: BTreeSet<String>,
    teams: BTreeSet<String>,
    /// The largest amount that they may approve. With none, any.
    #[schema(value_type = Option<String>)]
    limit: Option<Decimal>,
    credential: Option<String>,
    administrator: bool,
    revoked: bool,
    /// Whether they come by single sign-on, whose groups then decide their roles, teams and limit.
    sso: bool,
    /// False until they have accepted their invitation or, after single sign-on, set one.
    has_passphrase: bool,
    locked_until: Option<Timestamp>,
    /// Their public key, which a verifier of bundles can pin.
    key: String,
}

#[derive(Debug, Serialize, ToSchema)]
struct Users {
    items: Vec<UserView>,
    /// Those that the packs on offer name, and `auditor`.
    roles: BTreeSet<String>,
    teams: Vec<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewUser {
    name: String,
    #[serde(default)]
    roles: Vec<String>,
    #[serde(default)]
    teams: Vec<String>,
    #[schema(example = "50,000")]
    limit: Option<String>,
    credential: Option<String>,
    #[serde(default)]
    administrator: bool,
    /// Your own.
    passphrase: Passphrase,
    reason: Option<String>,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UserChange {
    roles: Option<Vec<String>>,
    teams: Option<Vec<String>>,
    /// Null lifts it.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>)]
    limit: Option<Option<String>>,
    /// Null removes it.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>)]
    credential: Option<Option<String>>,
    administrator: Option<bool>,
    /// Your own.
    passphrase: Passphrase,
    reason: Option<String>,
}

impl UserView {
    pub(super) fn of(home: &Countersign, user: &User) -> Result<Self, Error> {
        let User { name, printed_name, key, terms, revoked, identity, .. } = user.clone();
        let Terms { roles, teams, limit, credential, administrator } = terms;
        Ok(Self {
            name,
            printed_name,
            roles,
            teams,
            limit,
            credential,
            administrator,
            revoked,
            sso: identity.is_some(),
            has_passphrase: home.has_passphrase(user)?,
            locked_until: user.locked_until(Timestamp::now()),
            key,
        })
    }
}

/// The users, revoked ones too
#[utoipa::path(get, path = "/users", tag = "users", responses((status = 200, body = Users)))]
async fn list_users(State(app): State<App>, caller: Caller) -> Result<Json<Users>, Problem> {
    caller.permit(Action::Inspect, None)?;
    let (roles, teams) =
        (known_roles(&app)?, caller.directory().teams().into_iter().map(Into::into).collect());
    let views = move |home: &Countersign| -> Result<_, Error> {
        caller.directory().users().map(|user| UserView::of(home, user)).collect()
    };
    Ok(Json(Users { items: app.blocking(views).await?, roles, teams }))
}

/// Register a person, and get the link with which they choose their passphrase
#[utoipa::path(post, path = "/users", tag = "users", responses((status = 200, body = Ordered)))]
async fn invite_user(
    State(app): State<App>,
    caller: Caller,
    Json(new): Json<NewUser>,
) -> Result<Json<Ordered>, Problem> {
    let NewUser { name, roles, teams, limit, credential, administrator, passphrase, reason } = new;
    let signer = caller.administrator(&app, &passphrase).await?;
    let (roles, teams, limit) = (trimmed(roles), trimmed(teams), amount(limit)?);
    let terms = Terms { roles, teams, limit, credential: filled(credential), administrator };
    Ok(Ordered::inviting(&app, app.home.invite(&name, terms, &signer, reason).await?))
}

/// Change a user's terms
#[utoipa::path(
    patch, path = "/users/{user}", tag = "users",
    params(("user" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn change_user(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(change): Json<UserChange>,
) -> Result<Json<Ordered>, Problem> {
    let UserChange { roles, teams, limit, credential, administrator, passphrase, reason } = change;
    let (signer, name) = (caller.administrator(&app, &passphrase).await?, registered(&caller, &name)?);
    let limit = limit.map(amount).transpose()?;
    let changed = |old: Terms| Terms {
        roles: roles.clone().map_or(old.roles, trimmed),
        teams: teams.clone().map_or(old.teams, trimmed),
        limit: limit.unwrap_or(old.limit),
        credential: credential.clone().map_or(old.credential, filled),
        administrator: administrator.unwrap_or(old.administrator),
    };
    Ok(Ordered::of(app.home.set_user(&name, changed, &signer, reason).await?))
}

/// End a user's authority for good, with their sessions and tokens
#[utoipa::path(
    post, path = "/users/{user}/revoke", tag = "users",
    params(("user" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn revoke_user(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(Authority { passphrase, reason }): Json<Authority>,
) -> Result<Json<Ordered>, Problem> {
    let (signer, user) = (caller.administrator(&app, &passphrase).await?, registered(&caller, &name)?);
    Ok(Ordered::of(app.home.order(Measure::RevokeUser { user }, &signer, reason).await?))
}

/// Get a new link for someone who has lost their passphrase or their invitation
///
/// Their key, sessions and tokens end, and their later signatures show the reset.
#[utoipa::path(
    post, path = "/users/{user}/reset", tag = "users",
    params(("user" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn reset_user(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(Authority { passphrase, reason }): Json<Authority>,
) -> Result<Json<Ordered>, Problem> {
    let (signer, name) = (caller.administrator(&app, &passphrase).await?, registered(&caller, &name)?);
    Ok(Ordered::inviting(&app, app.home.invite_again(&name, &signer, reason).await?))
}

pub(super) fn known_roles(app: &App) -> Result<BTreeSet<String>, Problem> {
    Ok(app.packs.roles()?.into_iter().chain([AUDITOR.into()]).collect())
}

pub(super) fn trimmed(names: Vec<String>) -> BTreeSet<String> {
    names.into_iter().map(|name| name.trim().into()).collect()
}

/// The canonical name.
fn registered(caller: &Caller, name: &str) -> Result<String, Problem> {
    let user = caller.directory().user(name).map(|user| user.name.clone());
    user.ok_or_else(|| Problem::not_found(format_args!("there is no user `{name}`")))
}

fn filled(text: Option<String>) -> Option<String> {
    text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// A blank is refused, since taking it for no limit would give the most to whoever was meant to get the least.
fn amount(text: Option<String>) -> Result<Option<Decimal>, Problem> {
    let refused = || Problem::invalid("a limit is an amount such as 50,000, or null for none");
    text.map(|text| numeral::parse(text.trim(), Notation::Point).ok_or_else(refused)).transpose()
}

/// Tells a null from a field that is left out.
fn given<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(input).map(Some)
}
