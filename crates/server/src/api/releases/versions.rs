//! Which versions a pack has had, how two of them differ, and which cases they passed.

use axum::extract::State;
use axum::http::StatusCode;
use countersign::cases::Tested;
use countersign::releases::{Difference, ReleaseStatus, difference};
use countersign::{Countersign, Digest, Language, Timestamp, review};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::standing::Standing;
use crate::Problem;
use crate::access::Caller;
use crate::api::Items;
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::shown::InLanguage;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_releases))
        .routes(routes!(get_releases))
        .routes(routes!(get_release_tests))
        .routes(routes!(get_difference))
}

/// What `countersign release status --json` prints, and what a reader needs beside it.
#[derive(Debug, Serialize, ToSchema)]
struct PackVersions {
    #[serde(flatten)]
    status: ReleaseStatus,
    title: String,
    /// What the pack calls each of `signers`.
    signer_titles: Vec<String>,
    /// The share of runs, in per cent, that a canary takes.
    canary_percent: Option<u8>,
    /// Who has given a first signature on a canary.
    canary_signed_by: Vec<String>,
    /// Whether you can be one of the two who sign.
    may_sign: bool,
    /// Whether you may assess the candidate.
    may_assess: bool,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Pair {
    /// A version's digest. With none, everything in `to` is added.
    #[param(value_type = Option<String>)]
    from: Option<Digest>,
    #[param(value_type = String)]
    to: Digest,
}

/// The versions of each pack whose versions you may see
#[utoipa::path(
    get, path = "/releases", tag = "releases", params(InLanguage),
    responses((status = 200, body = Items<PackVersions>)),
)]
async fn list_releases(
    State(app): State<App>,
    caller: Caller,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Items<PackVersions>>, Problem> {
    let listed = app.blocking(move |home| {
        let shown = |status: ReleaseStatus| match Standing::of(home, &caller, &status.pack) {
            Err(refused) if refused.status == StatusCode::FORBIDDEN => None,
            standing => Some(standing.and_then(|it| PackVersions::of(home, &it, status, language))),
        };
        home.release_statuses()?.into_iter().filter_map(shown).collect::<Result<_, Problem>>()
    });
    Ok(Json(listed.await?))
}

/// A pack's live version, its candidate with the gates, and its releases
#[utoipa::path(
    get, path = "/packs/{pack}/releases", tag = "releases",
    params(("pack" = String, Path, example = "credit"), InLanguage),
    responses((status = 200, body = PackVersions)),
)]
async fn get_releases(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<PackVersions>, Problem> {
    let standing = app.standing(&caller, name).await?;
    let shown = move |home: &Countersign| {
        PackVersions::of(home, &standing, home.release_status(&standing.name)?, language)
    };
    Ok(Json(app.blocking(shown).await?))
}

/// The test results on which a version was promoted, with no expected or actual values
#[utoipa::path(
    get, path = "/packs/{pack}/releases/{number}/tests", tag = "releases",
    params(("pack" = String, Path), ("number" = u32, Path)),
    responses((status = 200, body = Tested)),
)]
async fn get_release_tests(
    State(app): State<App>,
    caller: Caller,
    Path((name, number)): Path<(String, u32)>,
) -> Result<Json<Tested>, Problem> {
    let Standing { name, .. } = app.standing(&caller, name).await?;
    let tested = app.blocking(move |home| home.release_tests(&name, number)).await?;
    tested.map(Json).ok_or_else(|| Problem::not_found("the pack has no promotion of that number"))
}

/// The parameters and lines that differ between two versions
#[utoipa::path(
    get, path = "/packs/{pack}/difference", tag = "releases",
    params(("pack" = String, Path), Pair),
    responses((status = 200, body = Difference)),
)]
async fn get_difference(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Query(Pair { from, to }): Query<Pair>,
) -> Result<Json<Difference>, Problem> {
    let Standing { name, .. } = app.standing(&caller, name).await?;
    let known = versions_of(&app, &caller, &name).await?;
    if let Some(unknown) = from.into_iter().chain([to]).find(|digest| !known.contains(digest)) {
        return Err(Problem::not_found(format_args!("`{name}` has had no version {unknown} here")));
    }
    let compare = move |home: &Countersign| {
        let before = from.map(|digest| home.version(digest)).transpose()?;
        Ok(difference(before.as_deref(), &*home.version(to)?))
    };
    Ok(Json(app.viewer.in_turn(&app, compare).await?))
}

/// Those that have been put before signers. The ledger also keeps other packs, and folders that were merely run.
async fn versions_of(app: &App, caller: &Caller, name: &str) -> Result<Vec<Digest>, Problem> {
    let (directory, own) = (caller.directory(), name.to_owned());
    let status = app.blocking(move |home| home.release_status(&own)).await?;
    let current = status.shipped.into_iter().chain(status.candidate.map(|it| it.version)).map(|it| it.digest);
    let pending = directory.pending_canaries(name, Timestamp::now()).map(|(terms, _)| terms);
    let canaries = pending.chain(directory.last_canary(name).map(|canary| &canary.terms));
    let tried = canaries.flat_map(|terms| terms.candidate.iter().chain([&terms.live.pack]));
    let past = directory.past_versions(name).map(|version| &version.pack);
    Ok(current.chain(past.chain(tried).map(|pack| pack.digest)).collect())
}

impl PackVersions {
    fn of(
        home: &Countersign,
        standing: &Standing,
        status: ReleaseStatus,
        language: Option<Language>,
    ) -> Result<Self, Problem> {
        let (directory, language) = (home.directory()?, language.unwrap_or_default());
        let Standing { name, pack, live, .. } = standing;
        let role =
            |role: &String| pack.as_ref().map_or(Ok(role.clone()), |it| review::name_of(it, role, language));
        let canary = directory
            .last_canary(name)
            .filter(|it| it.ended.is_none() && Some(&it.terms.live) == live.as_ref());
        let first_signers =
            directory.pending_canaries(name, Timestamp::now()).map(|(_, order)| order.by.name.clone());
        Ok(Self {
            title: pack.as_ref().map_or(name.as_str(), |pack| pack.title.get(language)).into(),
            signer_titles: status.signers.iter().map(role).collect::<Result<_, _>>()?,
            canary_percent: canary.map(|canary| canary.terms.percent),
            canary_signed_by: first_signers.collect(),
            may_sign: standing.check_signer().is_ok(),
            may_assess: standing.check_steward().is_ok(),
            status,
        })
    }
}
