//! The routes that take files: starting runs, and supplying a gate.

use axum::extract::State;
use axum::http::header::LOCATION;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use countersign::numeral::Notation;
use countersign::{AcceptedRows, Conventions, DateOrder, GateId, Table};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Problem;
use crate::access::{Action, Caller};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::form::Form;
use crate::shown::{InLanguage, Run};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(submit)).routes(routes!(submit_batch)).routes(routes!(supply))
}

#[derive(Clone, Copy, Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Patience {
    /// Hold the reply for up to this many seconds, until the run waits or ends.
    #[serde(default)]
    #[param(maximum = 60)]
    pub wait: u64,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes the form, which is read as a stream")]
struct Inputs {
    /// An input, as NAME=VALUE.
    set: Option<Vec<String>>,
    /// For the first input that takes files. A part named `file:INPUT` goes to that input.
    #[schema(value_type = Option<Vec<String>>, format = Binary)]
    file: (),
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes the form, which is read as a stream")]
struct Submission {
    #[schema(example = "credit")]
    pack: String,
    /// Needed if you are in several.
    team: Option<String>,
    /// One of those that the pack offers.
    model: Option<String>,
    #[serde(flatten)]
    #[schema(inline)]
    inputs: Inputs,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes the form, which is read as a stream")]
struct Batch {
    /// A CSV file or workbook with a request in each row.
    #[schema(value_type = String, format = Binary)]
    table: (),
    /// The column of an input, as FIELD=COLUMN.
    map: Option<Vec<String>>,
    /// `dmy` or `mdy`, for a column that does not show it.
    dates: Option<String>,
    /// `point` or `comma`, likewise.
    decimals: Option<String>,
    #[serde(flatten)]
    #[schema(inline)]
    submission: Submission,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes the form, which is read as a stream")]
struct Supply {
    reason: Option<String>,
    #[serde(flatten)]
    #[schema(inline)]
    inputs: Inputs,
}

#[derive(Debug, Serialize, ToSchema)]
struct BatchAccepted {
    /// How many rows are now runs.
    rows: usize,
    /// The inputs that the table has columns for.
    columns: Vec<String>,
    /// The rows and sheets that are not runs, and why.
    left_out: Vec<String>,
}

/// Start a run
///
/// The run is on disk when the reply leaves. It is worked in its turn.
#[utoipa::path(
    post, path = "/runs", tag = "runs",
    params(("Idempotency-Key" = Option<String>, Header, description = "Repeating it gives the same run"), Patience, InLanguage),
    request_body(content = inline(Submission), content_type = "multipart/form-data"),
    responses((status = 201, body = Run), (status = 200, body = Run, description = "The key names this run already")),
)]
async fn submit(
    State(app): State<App>,
    caller: Caller,
    Query(Patience { wait }): Query<Patience>,
    Query(InLanguage { language }): Query<InLanguage>,
    headers: HeaderMap,
    form: Form,
) -> Result<impl IntoResponse, Problem> {
    let (request, _files) = app.request(&caller, form, key_in(&headers)?).await?;
    let accepted = app.host.submit(request).await?;
    let run = app.shown(app.settled(accepted.id, wait).await?, language).await?;
    let status = if accepted.new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, [(LOCATION, format!("/api/v1/runs/{}", accepted.id))], Json(run)))
}

/// Start a run for each row of a table
#[utoipa::path(
    post, path = "/batches", tag = "runs",
    params(("Idempotency-Key" = Option<String>, Header, description = "Repeating it repeats no run, and finishes a batch that was cut short")),
    request_body(content = inline(Batch), content_type = "multipart/form-data"),
    responses((status = 201, body = BatchAccepted)),
)]
async fn submit_batch(
    State(app): State<App>,
    caller: Caller,
    headers: HeaderMap,
    mut form: Form,
) -> Result<impl IntoResponse, Problem> {
    let path = form.take_file("table")?.ok_or_else(|| Problem::invalid("give the file `table`"))?;
    let conventions = Conventions {
        dates: choice(&mut form, "dates", [("dmy", DateOrder::DayFirst), ("mdy", DateOrder::MonthFirst)])?,
        decimals: choice(&mut form, "decimals", [("point", Notation::Point), ("comma", Notation::Comma)])?,
    };
    let table = Table { path, map: form.take_settings("map")?, conventions };
    let (request, _files) = app.request(&caller, form, key_in(&headers)?).await?;
    let AcceptedRows { rows, columns, mut left_out } = app.host.submit_rows(request, table).await?;
    let mut accepted = 0;
    for (name, row) in rows {
        match row {
            Ok(_) => accepted += 1,
            Err(refusal) if refusal.is_usage() => left_out.push(format!("{name}: {refusal}")),
            Err(fault) => return Err(fault.into()),
        }
    }
    let accepted = BatchAccepted { rows: accepted, columns, left_out };
    Ok((StatusCode::CREATED, Json(accepted)))
}

/// Give a gate the values or files that it asks for
#[utoipa::path(
    post, path = "/gates/{gate}/supply", tag = "gates",
    params(("gate" = String, Path), InLanguage),
    request_body(content = inline(Supply), content_type = "multipart/form-data"),
    responses((status = 200, body = Run)),
)]
async fn supply(
    State(app): State<App>,
    caller: Caller,
    Path(gate): Path<GateId>,
    Query(InLanguage { language }): Query<InLanguage>,
    request: axum::extract::Request,
) -> Result<Json<Run>, Problem> {
    let case = app.case(&caller, gate.run, Action::Prepare).await?;
    let mut form = <Form as axum::extract::FromRequest<App>>::from_request(request, &app).await?;
    let reason = form.take("reason")?;
    let given = form.into_given()?;
    // One that opens during the upload would otherwise take the form unchecked.
    let closed = || Problem::new(StatusCode::CONFLICT, "gate_not_open", format!("gate {gate} is not open"));
    let asked = case.run.open_gate(gate.number).ok_or_else(closed)?.fields;
    let fields: IndexMap<_, _> = asked.into_iter().map(|(name, field)| (name, field.of_type)).collect();
    app.admit(&caller, case.run.pack(), &fields, &given).await?;
    let (home, actor) = (app.home.clone(), caller.actor());
    let act = async move { home.supply(gate, &given.paths, &given.settings(), &actor, reason).await };
    Ok(Json(app.shown(app.host.carry(act).await?, language).await?))
}

fn key_in(headers: &HeaderMap) -> Result<Option<String>, Problem> {
    let key = headers.get("idempotency-key").map(|key| str::from_utf8(key.as_bytes())).transpose();
    Ok(key.map_err(|_| Problem::invalid("the idempotency key is not UTF-8 text"))?.map(Into::into))
}

fn choice<T>(form: &mut Form, part: &str, choices: [(&str, T); 2]) -> Result<Option<T>, Problem> {
    let Some(given) = form.take(part)? else { return Ok(None) };
    let refused = Problem::invalid(format_args!("`{part}` is {} or {}", choices[0].0, choices[1].0));
    choices.into_iter().find(|(name, _)| *name == given).map(|(_, choice)| Some(choice)).ok_or(refused)
}
