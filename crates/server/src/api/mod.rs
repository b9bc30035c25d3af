//! The routes under `/api/v1`. Each takes a [`Caller`](crate::access::Caller), and asks the policies before it reads or writes.

mod acts;
mod agents;
mod chat;
mod events;
mod evidence;
mod gates;
mod grids;
mod links;
mod lists;
mod orders;
mod packs;
mod releases;
mod review;
mod runs;
mod session;
mod sources;
mod sso;
mod submissions;
mod tokens;
mod users;

use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;

use crate::Config;
use crate::app::App;

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Items<T> {
    pub items: Vec<T>,
    /// Give it as `after` for the next page. Null on the last.
    pub next: Option<String>,
}

impl<T> FromIterator<T> for Items<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { items: items.into_iter().collect(), next: None }
    }
}

pub(crate) fn routes(config: &Config) -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(packs::routes())
        .merge(submissions::routes().layer(axum::extract::DefaultBodyLimit::max(config.upload_bytes())))
        .merge(lists::routes())
        .merge(runs::routes())
        .merge(events::routes())
        .merge(gates::routes())
        .merge(acts::routes())
        .merge(evidence::routes())
        .merge(review::routes())
        .merge(sources::routes())
        .merge(agents::routes())
        .merge(grids::routes())
        .merge(session::routes())
        .merge(links::routes())
        .merge(sso::routes())
        .merge(tokens::routes())
        .merge(users::routes())
        .merge(orders::routes())
        .merge(releases::routes(config))
        .merge(chat::routes())
}
