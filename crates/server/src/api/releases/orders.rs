//! What signers order. Each names what they were shown, and is refused if that no longer stands.

use std::collections::BTreeSet;

use axum::extract::State;
use countersign::Digest;
use countersign::release::ReleaseGate;
use countersign::releases::ReleaseStatus;
use countersign::system::Measure;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::standing::Standing;
use crate::Problem;
use crate::access::{Caller, Passphrase};
use crate::api::orders::Ordered;
use crate::app::App;
use crate::extract::{Json, Path};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(assess_candidate))
        .routes(routes!(promote_candidate))
        .routes(routes!(withdraw_candidate))
        .routes(routes!(roll_back))
        .routes(routes!(pin_shipped))
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Promotion {
    /// The candidate's `evidence`, as you saw it.
    #[schema(value_type = String)]
    evidence: Digest,
    /// Exactly the gates that are `waivable`. Waiving needs a reason.
    #[serde(default)]
    #[schema(value_type = Vec<String>)]
    waive: BTreeSet<ReleaseGate>,
    passphrase: Passphrase,
    reason: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Rollback {
    /// The digest of a version that has been live.
    #[schema(value_type = String)]
    to: Digest,
    /// The digest of the live version, as you saw it.
    #[schema(value_type = String)]
    seen: Digest,
    passphrase: Passphrase,
    reason: String,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OnVersion {
    /// The digest of the version, as you saw it.
    #[schema(value_type = String)]
    seen: Digest,
    passphrase: Passphrase,
    reason: Option<String>,
}

/// Hold the candidate against the runs up to now
///
/// If the list of changes differs from the standing one, a first signature is void.
#[utoipa::path(
    post, path = "/packs/{pack}/candidate/assessment", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = ReleaseStatus)),
)]
async fn assess_candidate(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
) -> Result<Json<ReleaseStatus>, Problem> {
    let standing = app.standing(&caller, name).await?;
    standing.check_steward()?;
    let home = app.home.clone();
    Ok(Json(app.as_signer(async move { home.assess_release(&standing.name).await }).await?.status))
}

/// Give one of the two signatures that make the candidate live
#[utoipa::path(
    post, path = "/packs/{pack}/candidate/promotion", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn promote_candidate(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(Promotion { evidence, waive, passphrase, reason }): Json<Promotion>,
) -> Result<Json<Ordered>, Problem> {
    let standing = app.standing(&caller, name).await?;
    let (signer, home) = (standing.signer(&app, &passphrase).await?, app.home.clone());
    let order =
        async move { home.promote(&standing.name, &evidence.to_string(), waive, &signer, reason).await };
    Ok(Ordered::of(app.as_signer(order).await?))
}

/// Withdraw the candidate
#[utoipa::path(
    post, path = "/packs/{pack}/candidate/withdrawal", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn withdraw_candidate(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(OnVersion { seen, passphrase, reason }): Json<OnVersion>,
) -> Result<Json<Ordered>, Problem> {
    let standing = app.standing(&caller, name).await?;
    let (signer, home) = (standing.steward(&app, &passphrase).await?, app.home.clone());
    let measure = Measure::WithdrawCandidate { pack: standing.name, digest: seen };
    Ok(Ordered::of(app.host.carry(async move { home.order(measure, &signer, reason).await }).await?))
}

/// Give one of the two signatures that make an earlier version live again
#[utoipa::path(
    post, path = "/packs/{pack}/rollback", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn roll_back(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(Rollback { to, seen, passphrase, reason }): Json<Rollback>,
) -> Result<Json<Ordered>, Problem> {
    let standing = app.standing(&caller, name).await?;
    let (signer, home) = (standing.signer(&app, &passphrase).await?, app.home.clone());
    check_still_live(&app, &standing, seen).await?;
    let order = async move { home.roll_back(&standing.name, Some(to), &signer, Some(reason)).await };
    Ok(Ordered::of(app.host.carry(order).await?))
}

/// Give one of the two signatures that keep the shipped version live through an upgrade
#[utoipa::path(
    post, path = "/packs/{pack}/pin", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn pin_shipped(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Json(OnVersion { seen, passphrase, reason }): Json<OnVersion>,
) -> Result<Json<Ordered>, Problem> {
    let standing = app.standing(&caller, name).await?;
    let (signer, home) = (standing.signer(&app, &passphrase).await?, app.home.clone());
    check_still_live(&app, &standing, seen).await?;
    let order = async move { home.pin_release(&standing.name, &signer, reason).await };
    Ok(Ordered::of(app.host.carry(order).await?))
}

/// Opening a key takes a while, so this comes after it.
async fn check_still_live(app: &App, standing: &Standing, seen: Digest) -> Result<(), Problem> {
    let name = standing.name.clone();
    let live = app.blocking(move |home| home.live_version(&name)).await?;
    let is_same = live.is_some_and(|live| live.pack.digest == seen);
    is_same
        .then_some(())
        .ok_or_else(|| Problem::changed("the live version has changed since you looked at it"))
}
