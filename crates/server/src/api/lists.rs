//! Many runs at once: the list, the inbox and the statistics. None reads a run's events.

use axum::extract::State;
use countersign::{
    Cursor, Decimal, Filter, GateId, GateKind, Language, ListedGate, Listing, Page, RunId, Stake, Status,
    Timestamp, Trends,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Items;
use crate::Problem;
use crate::access::Caller;
use crate::app::App;
use crate::extract::{Json, Query};
use crate::shown::InLanguage;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_runs)).routes(routes!(inbox)).routes(routes!(stats))
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    pack: Option<String>,
    #[param(value_type = Option<String>, pattern = "^(running|waiting|completed|failed|stopped)$")]
    status: Option<Status>,
    team: Option<String>,
    /// Runs that started at this time or later: a day in UTC, or an RFC 3339 time.
    #[param(value_type = Option<String>, example = "2027-01-31")]
    since: Option<Moment>,
    /// Runs that started before this time.
    #[param(value_type = Option<String>)]
    until: Option<Moment>,
    /// Only runs that you submitted, supplied or corrected, or that are for you.
    #[serde(default)]
    mine: bool,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Paging {
    /// The `next` of the page before.
    #[param(value_type = Option<String>)]
    after: Option<Cursor>,
    #[param(minimum = 1, maximum = 500, default = 50)]
    limit: Option<usize>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Moment(Timestamp);

#[derive(Debug, Serialize, ToSchema)]
struct Row {
    #[schema(value_type = String)]
    run: RunId,
    pack: String,
    pack_title: String,
    /// What the pack names the run by, or else its files. It may be empty.
    title: String,
    team: Option<String>,
    #[schema(value_type = String)]
    status: Status,
    /// Who submitted it.
    by: String,
    /// Whoever has submitted, supplied or corrected it, or whom it is for.
    preparers: Vec<String>,
    started: Timestamp,
    updated: Timestamp,
    /// Spent on models. Null if a price is unknown.
    #[schema(value_type = Option<String>)]
    usd: Option<Decimal>,
    /// Of each step, the first 50 that are open. In the inbox, those that you may answer.
    gates: Vec<GateRow>,
    /// How many are open in all.
    open_gates: usize,
}

#[derive(Debug, Serialize, ToSchema)]
struct GateRow {
    #[schema(value_type = String)]
    id: GateId,
    #[schema(value_type = String)]
    kind: GateKind,
    step: String,
    title: String,
    reason: String,
    roles: Vec<String>,
    /// `"none"`, `"unknown"` or `{"amount": "1250.50"}`.
    #[schema(value_type = Value)]
    stake: Stake,
    quorum: u32,
    approved_by: Vec<String>,
    /// Whether a mandatory check stands in its way.
    blocked: bool,
    opened: Timestamp,
    deadline: Option<Timestamp>,
}

/// The runs that you may read, newest first
///
/// A page may be short, or even empty, and still have a `next`.
#[utoipa::path(
    get, path = "/runs", tag = "runs", params(Which, Paging, InLanguage),
    responses((status = 200, body = Items<Row>)),
)]
async fn list_runs(
    State(app): State<App>,
    caller: Caller,
    Query(which): Query<Which>,
    Query(paging): Query<Paging>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Items<Row>>, Problem> {
    Ok(rows(app.list_runs(&caller, paging.of(which.filter(&caller))).await?, language))
}

/// The runs with a gate that you may answer, newest first
///
/// A page may be short, or even empty, and still have a `next`.
#[utoipa::path(
    get, path = "/inbox", tag = "gates", params(Which, Paging, InLanguage),
    responses((status = 200, body = Items<Row>)),
)]
async fn inbox(
    State(app): State<App>,
    caller: Caller,
    Query(which): Query<Which>,
    Query(paging): Query<Paging>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Items<Row>>, Problem> {
    let (filter, sight) =
        (Filter { roles: Some(roles_of(&caller)), ..paging.of(which.filter(&caller)) }, caller.sight());
    let page = app.blocking(move |home| {
        home.inbox(&filter, |run| sight.sees(run), |run, gate| sight.may_answer(run, gate))
    });
    Ok(rows(page.await?, language))
}

/// Cost, runs by day and reasons for human review, over the runs that you may read
#[utoipa::path(
    get, path = "/stats", tag = "runs", params(Which),
    responses((status = 200, body = Object, description = "What `countersign stats --json` prints, with `days` and `complete`")),
)]
async fn stats(
    State(app): State<App>,
    caller: Caller,
    Query(which): Query<Which>,
) -> Result<Json<Trends>, Problem> {
    let (filter, sight) = (which.filter(&caller), caller.sight());
    Ok(Json(app.blocking(move |home| home.trends(&filter, |run| sight.sees(run))).await?))
}

impl App {
    pub(crate) async fn list_runs(&self, caller: &Caller, filter: Filter) -> Result<Page, Problem> {
        let (filter, sight) = (Filter { reader: Some(caller.name().into()), ..filter }, caller.sight());
        self.blocking(move |home| home.list(&filter, |run| sight.sees(run))).await
    }
}

impl Which {
    fn filter(self, caller: &Caller) -> Filter {
        Filter {
            pack: self.pack,
            status: self.status,
            teams: self.team.map(|team| vec![Some(team)]),
            since: self.since.map(|moment| moment.0),
            until: self.until.map(|moment| moment.0),
            prepared_by: self.mine.then(|| caller.name().into()),
            reader: Some(caller.name().into()),
            ..Filter::default()
        }
    }
}

impl Paging {
    fn of(self, filter: Filter) -> Filter {
        Filter { after: self.after, limit: self.limit.unwrap_or(filter.limit), ..filter }
    }
}

impl TryFrom<String> for Moment {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let time = text.parse().or_else(|_| format!("{text}T00:00:00Z").parse());
        time.map(Self).map_err(|_| "give a day such as 2027-01-31, or a time such as 2027-01-31T09:30:00Z")
    }
}

/// Their own, and any that are or will be on loan to them. `may_answer` has the last word.
fn roles_of(caller: &Caller) -> Vec<String> {
    let (directory, name) = (caller.directory(), caller.name());
    let own = directory.user(name).into_iter().flat_map(|user| &user.terms.roles);
    let lent = directory.delegations(Timestamp::now()).filter(|(_, loan)| loan.to == name);
    own.chain(lent.flat_map(|(_, loan)| &loan.roles)).cloned().collect()
}

fn rows(Page { items, next }: Page, language: Option<Language>) -> Json<Items<Row>> {
    let items = items.into_iter().map(|run| Row::of(run, language)).collect();
    Json(Items { items, next: next.map(Into::into) })
}

impl Row {
    fn of(run: Listing, language: Option<Language>) -> Self {
        let language = language.unwrap_or(run.language);
        Self {
            run: run.id,
            pack: run.pack,
            pack_title: run.pack_title.get(language).into(),
            title: run.title,
            team: run.team,
            status: run.status,
            by: run.by,
            preparers: run.participants,
            started: run.started,
            updated: run.updated,
            usd: run.cost,
            gates: run.gates.into_iter().map(|gate| GateRow::of(gate, language)).collect(),
            open_gates: run.open_gates,
        }
    }
}

impl GateRow {
    fn of(gate: ListedGate, language: Language) -> Self {
        let ListedGate {
            id,
            kind,
            step,
            title,
            reason,
            roles,
            stake,
            quorum,
            approved_by,
            blocked,
            opened,
            deadline,
            ..
        } = gate;
        let (title, reason) = (title.get(language).into(), reason.get(language).into());
        Self { id, kind, step, title, reason, roles, stake, quorum, approved_by, blocked, opened, deadline }
    }
}
