//! A pack's canary. One that needs a folder is first ordered on the command line.

use axum::extract::State;
use countersign::OrderOutcome;
use countersign::canary::CanaryStatus;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::standing::Standing;
use crate::Problem;
use crate::access::{Caller, Passphrase};
use crate::api::orders::{Authority, Ordered};
use crate::app::App;
use crate::extract::{Json, Path};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_canary))
        .routes(routes!(second_canary))
        .routes(routes!(end_canary))
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CanarySignature {
    /// The `id` of a pending plan.
    plan: String,
    passphrase: Passphrase,
    reason: Option<String>,
}

/// The pack's latest canary beside the pinned side, counted over all teams' runs, and those that wait for a signature
#[utoipa::path(
    get, path = "/packs/{pack}/canary", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = CanaryStatus)),
)]
async fn get_canary(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
) -> Result<Json<CanaryStatus>, Problem> {
    let Standing { name, .. } = app.standing(&caller, name).await?;
    Ok(Json(app.viewer.in_turn(&app, move |home| Ok(home.canary(&name)?)).await?))
}

/// Give the second signature to a canary, or to a new share for it
#[utoipa::path(
    post, path = "/packs/{pack}/canary/second", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn second_canary(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(CanarySignature { plan, passphrase, reason }): Json<CanarySignature>,
) -> Result<Json<Ordered>, Problem> {
    let standing = app.standing(&caller, name).await?;
    let (signer, home) = (standing.signer(&app, &passphrase).await?, app.home.clone());
    let order = async move { home.second_canary(&standing.name, &plan, &signer, reason).await };
    Ok(Ordered::of(app.host.carry(order).await?))
}

/// End the canary, and void any first signature on one
#[utoipa::path(
    post, path = "/packs/{pack}/canary/end", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn end_canary(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(Authority { passphrase, reason }): Json<Authority>,
) -> Result<Json<Ordered>, Problem> {
    let standing = app.standing(&caller, name).await?;
    let (signer, home) = (standing.steward(&app, &passphrase).await?, app.home.clone());
    app.host.carry(async move { home.end_canary(&standing.name, &signer, reason).await }).await?;
    Ok(Ordered::of(OrderOutcome::Done))
}
