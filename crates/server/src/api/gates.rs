//! Signing: deciding gates and waiving checks. Each takes the passphrase, whatever the session.

use axum::extract::State;
use axum::http::StatusCode;
use countersign::{Actor, Case, Decision, Digest, Error, GateId, GateKind, RunId};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use zeroize::Zeroizing;

use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::shown::{InLanguage, Run, content_of};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(decide)).routes(routes!(decide_several)).routes(routes!(waive))
}

#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Approve,
    Reject,
}

#[derive(Deserialize, ToSchema)]
struct Signing {
    #[serde(deserialize_with = "secret")]
    #[schema(value_type = String, format = Password)]
    passphrase: Zeroizing<String>,
    /// The run's `content` when you looked at it. If it has changed, nothing is signed.
    #[schema(value_type = Option<String>)]
    seen: Option<Digest>,
}

#[derive(Deserialize, ToSchema)]
struct OneDecision {
    decision: Verdict,
    reason: Option<String>,
    #[serde(flatten)]
    signing: Signing,
}

#[derive(Debug, Deserialize, ToSchema)]
struct GateDecision {
    #[schema(value_type = String)]
    gate: GateId,
    decision: Verdict,
    reason: Option<String>,
}

#[derive(Deserialize, ToSchema)]
struct Decisions {
    #[schema(min_items = 1)]
    decisions: Vec<GateDecision>,
    #[serde(flatten)]
    signing: Signing,
}

#[derive(Deserialize, ToSchema)]
struct Waiver {
    check: String,
    reason: String,
    #[serde(flatten)]
    signing: Signing,
}

/// Approve or reject a gate
///
/// Rejecting a supply gate goes on without the data.
#[utoipa::path(
    post, path = "/gates/{gate}/decision", tag = "gates",
    params(("gate" = String, Path), InLanguage),
    responses((status = 200, body = Run)),
)]
async fn decide(
    State(app): State<App>,
    caller: Caller,
    Path(gate): Path<GateId>,
    Query(InLanguage { language }): Query<InLanguage>,
    Json(OneDecision { decision, reason, signing }): Json<OneDecision>,
) -> Result<Json<Run>, Problem> {
    let case =
        answer(&app, &caller, gate.run, vec![GateDecision { gate, decision, reason }], signing).await?;
    Ok(Json(app.shown(case, language).await?))
}

/// Decide several gates of a run with one passphrase
///
/// All must be open now. They are answered in order, and those before a refused one stand.
#[utoipa::path(
    post, path = "/runs/{run}/decisions", tag = "gates",
    params(("run" = String, Path), InLanguage),
    responses((status = 200, body = Run)),
)]
async fn decide_several(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(InLanguage { language }): Query<InLanguage>,
    Json(Decisions { decisions, signing }): Json<Decisions>,
) -> Result<Json<Run>, Problem> {
    Ok(Json(app.shown(answer(&app, &caller, id, decisions, signing).await?, language).await?))
}

/// Let a run be signed although a mandatory check has not passed
#[utoipa::path(
    post, path = "/runs/{run}/waivers", tag = "gates",
    params(("run" = String, Path), InLanguage),
    responses((status = 200, body = Run)),
)]
async fn waive(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(InLanguage { language }): Query<InLanguage>,
    Json(Waiver { check, reason, signing }): Json<Waiver>,
) -> Result<Json<Run>, Problem> {
    let ((signer, _), home) = (unlock(&app, &caller, id, signing).await?, app.home.clone());
    let case = app.host.carry(async move { home.waive(id, &check, &signer, &reason).await }).await?;
    Ok(Json(app.shown(case, language).await?))
}

async fn answer(
    app: &App,
    caller: &Caller,
    id: RunId,
    decisions: Vec<GateDecision>,
    signing: Signing,
) -> Result<Case, Problem> {
    let (signer, mut case) = unlock(app, caller, id, signing).await?;
    // So that nobody answers, unseen, a gate that an earlier answer of the same request opens.
    let open: Vec<u32> = case.run.open_gates().iter().map(|open| open.gate.number).collect();
    if let Some(GateDecision { gate, .. }) =
        decisions.iter().find(|it| it.gate.run != id || !open.contains(&it.gate.number))
    {
        let detail = format!(
            "gate {gate} is not open on this run: it has been answered, or what it showed has changed"
        );
        return Err(Problem::new(StatusCode::CONFLICT, "gate_not_open", detail));
    }
    // Declining to supply takes no role, so it takes the standing that supplying does.
    let supplies =
        |gate: GateId| case.run.open_gate(gate.number).is_some_and(|it| it.gate.kind == GateKind::Supply);
    let declines = decisions.iter().any(|it| supplies(it.gate));
    if declines {
        app.case(caller, id, Action::Prepare).await?;
    }
    if decisions.is_empty() {
        return Err(Problem::invalid("give at least one decision"));
    }
    let home = app.home.clone();
    let acts = async move {
        for GateDecision { gate, decision, reason } in decisions {
            let decision = match decision {
                Verdict::Approve => Decision::Approve,
                Verdict::Reject => Decision::Reject,
            };
            case = home.answer(gate, decision, &signer, reason.filter(|it| !it.trim().is_empty())).await?;
        }
        Ok::<_, Error>(case)
    };
    Ok(app.host.carry(acts).await?)
}

/// Opening a key takes a while, so the run is looked at again afterwards.
async fn unlock(app: &App, caller: &Caller, id: RunId, signing: Signing) -> Result<(Actor, Case), Problem> {
    app.case(caller, id, Action::Read).await?;
    let signer = caller.signer(app, &signing.passphrase).await?;
    let case = app.case(caller, id, Action::Read).await?;
    if signing.seen.is_some_and(|seen| seen != content_of(&case)) {
        return Err(Problem::changed("the run has changed since you looked at it"));
    }
    Ok((signer, case))
}

fn secret<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Zeroizing<String>, D::Error> {
    String::deserialize(input).map(Zeroizing::new)
}
