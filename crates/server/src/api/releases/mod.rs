//! A pack's versions: what is live, the evidence on a candidate, and the orders that change either.
//!
//! Every route starts from [`App::standing`](crate::app::App::standing), which decides who may see a pack's versions.
//! What concerns one run is shown only to those who may read that run. No route takes a pack's files.

mod canary;
mod impact;
mod orders;
mod places;
mod shadow;
mod standing;
mod versions;
mod wording;

use countersign::{Countersign, Error, ErrorClass, RunId, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;

use crate::Config;
use crate::access::Sight;
use crate::app::App;

const PAGE: usize = 50;

/// A run, as lists name it.
#[derive(Debug, Serialize, ToSchema)]
struct NamedRun {
    #[schema(value_type = String)]
    run: RunId,
    /// What the pack names the run by, or else its files. It may be empty.
    title: String,
    team: Option<String>,
    started: Timestamp,
}

enum Found {
    InSight(NamedRun),
    Hidden,
    Erased,
}

pub(super) fn routes(config: &Config) -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(versions::routes())
        .merge(impact::routes())
        .merge(orders::routes())
        .merge(shadow::routes(config))
        .merge(canary::routes())
}

impl NamedRun {
    fn find(home: &Countersign, sight: &Sight, run: RunId) -> Result<Found, Error> {
        match home.listing(run) {
            Ok(listing) if sight.sees(&listing) => Ok(Found::InSight(Self {
                run,
                title: listing.title,
                team: listing.team,
                started: listing.started,
            })),
            Ok(_) => Ok(Found::Hidden),
            Err(error) if error.class().0 == ErrorClass::Missing => Ok(Found::Erased),
            Err(error) => Err(error),
        }
    }
}
