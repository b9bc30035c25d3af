//! The packs on offer.

use axum::extract::State;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Items;
use crate::Problem;
use crate::access::Caller;
use crate::app::App;
use crate::catalogue::PackView;
use crate::extract::{Json, Path, Query};
use crate::shown::InLanguage;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_packs)).routes(routes!(get_pack))
}

/// The packs that this server runs
#[utoipa::path(get, path = "/packs", tag = "packs", params(InLanguage), responses((status = 200, body = Items<PackView>)))]
async fn list_packs(
    State(app): State<App>,
    _: Caller,
    Query(asked): Query<InLanguage>,
) -> Result<Json<Items<PackView>>, Problem> {
    Ok(Json(app.packs.views(asked.language.unwrap_or_default())?.into_iter().collect()))
}

/// A pack, with the inputs that it takes
#[utoipa::path(
    get, path = "/packs/{pack}", tag = "packs",
    params(("pack" = String, Path, example = "credit"), InLanguage),
    responses((status = 200, body = PackView)),
)]
async fn get_pack(
    State(app): State<App>,
    _: Caller,
    Path(name): Path<String>,
    Query(asked): Query<InLanguage>,
) -> Result<Json<PackView>, Problem> {
    Ok(Json(app.packs.get(&name)?.view(asked.language.unwrap_or_default())?))
}
