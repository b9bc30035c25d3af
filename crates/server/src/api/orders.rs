//! What administrators have ordered: the policies, and the orders that wait for a second of them.

use axum::extract::State;
use countersign::logins::Invited;
use countersign::system::{Measure, Order};
use countersign::{Digest, OrderOutcome, SCHEMA, Timestamp};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Items;
use crate::Problem;
use crate::access::{Action, Caller, Passphrase};
use crate::app::App;
use crate::extract::{Json, Path};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_proposals))
        .routes(routes!(second_proposal))
        .routes(routes!(get_policies))
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Authority {
    /// Your own.
    pub passphrase: Passphrase,
    pub reason: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Ordered {
    /// `done`, or `proposed` if it waits for a second administrator.
    #[schema(value_type = String)]
    outcome: OrderOutcome,
    /// For the person alone. It works once, for seven days, and is not shown again.
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Proposal {
    id: String,
    kind: &'static str,
    #[schema(value_type = Object)]
    measure: Measure,
    by: String,
    at: Timestamp,
    reason: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Policies {
    /// In Cedar.
    policies: String,
    schema: &'static str,
}

impl Ordered {
    pub(super) fn of(outcome: OrderOutcome) -> Json<Self> {
        Json(Self { outcome, link: None })
    }

    pub(super) fn inviting(app: &App, Invited { outcome, secret }: Invited) -> Json<Self> {
        Json(Self { outcome, link: Some(app.access.link("invitation", &secret)) })
    }
}

/// The orders that wait for a second person
#[utoipa::path(get, path = "/proposals", tag = "users", responses((status = 200, body = Items<Proposal>)))]
async fn list_proposals(caller: Caller) -> Result<Json<Items<Proposal>>, Problem> {
    caller.permit(Action::Inspect, None)?;
    let shown = |order: &Order| {
        let Order { measure, by, at, reason, .. } = order.clone();
        Proposal { id: id_of(order), kind: measure.kind(), measure, by: by.name, at, reason }
    };
    Ok(Json(caller.directory().proposals(Timestamp::now()).map(shown).collect()))
}

/// Order the same, so that it takes effect
#[utoipa::path(
    post, path = "/proposals/{proposal}/second", tag = "users",
    params(("proposal" = String, Path)),
    responses((status = 200, body = Ordered)),
)]
async fn second_proposal(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<String>,
    Json(Authority { passphrase, reason }): Json<Authority>,
) -> Result<Json<Ordered>, Problem> {
    let signer = caller.administrator(&app, &passphrase).await?;
    let first = caller.directory().proposals(Timestamp::now()).find(|order| id_of(order) == id);
    let measure = first.ok_or_else(|| Problem::not_found("no such order is waiting"))?.measure.clone();
    let (home, works_past_runs) = (app.home.clone(), matches!(measure, Measure::Release(_)));
    let order = async move { home.order(measure, &signer, reason).await };
    Ok(Ordered::of(if works_past_runs { app.as_signer(order).await? } else { app.host.carry(order).await? }))
}

/// The policies in force
#[utoipa::path(get, path = "/policies", tag = "users", responses((status = 200, body = Policies)))]
async fn get_policies(caller: Caller) -> Result<Json<Policies>, Problem> {
    caller.permit(Action::Inspect, None)?;
    Ok(Json(Policies { policies: caller.directory().policies().into(), schema: SCHEMA }))
}

/// It stands for the whole order, so nobody seconds other than what they saw.
fn id_of(order: &Order) -> String {
    format!("{:.32}", Digest::of_json(order).to_string())
}
