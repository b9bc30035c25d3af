//! How far a candidate agrees with the live version and with the manual process, round by round.

use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use countersign::shadow::{Against, Agreement, DetailedRound, RoundView, Tally, Verdict};
use countersign::{Countersign, Digest, Error, Language, Pack, RunId, Timestamp};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::standing::Standing;
use super::wording::{WordedChange, is_part, with_phrasebook};
use super::{Found, NamedRun, PAGE};
use crate::access::{Action, Caller};
use crate::api::Items;
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::form::Form;
use crate::shown::InLanguage;
use crate::{Config, Problem};

const LATEST: usize = 60;

pub(super) fn routes(config: &Config) -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(compare_workbook))
        .layer(DefaultBodyLimit::max(config.upload_bytes()))
        .routes(routes!(get_agreement))
        .routes(routes!(list_rounds))
        .routes(routes!(get_rounds_of_run))
}

/// Counted over all teams' runs.
#[derive(Debug, Serialize, ToSchema)]
struct ShadowAgreement {
    #[schema(value_type = String)]
    candidate: Digest,
    /// When it was first proposed. Null if it has been released, and these are the rounds that it had by then.
    since: Option<Timestamp>,
    /// The live runs that are yet to be compared.
    pending: u32,
    live: RoundCounts,
    workbook: RoundCounts,
    /// Whether the pack says how a workbook is read.
    takes_workbooks: bool,
    /// Whether your roles let you give one for a run that you took no part in.
    may_give_workbooks: bool,
}

#[derive(Debug, Serialize, ToSchema)]
struct RoundCounts {
    /// Clean rounds in a row, as the gate counts them.
    streak: u32,
    clean: u32,
    differs: u32,
    incomplete: u32,
    empty: u32,
    /// The verdicts of the last 60, oldest first.
    #[schema(value_type = Vec<String>)]
    latest: Vec<Verdict>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    #[param(value_type = Option<String>, pattern = "^(live|workbook)$")]
    against: Option<Against>,
    #[param(value_type = Option<String>, pattern = "^(clean|differs|incomplete|empty)$")]
    verdict: Option<Verdict>,
    /// The `next` of the page before.
    after: Option<usize>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ListedRound {
    #[serde(flatten)]
    round: RoundView,
    title: String,
    team: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct WordedRound {
    #[serde(flatten)]
    round: DetailedRound,
    /// Its `changes`, with the pack's words for them.
    worded: Vec<WordedChange>,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the form")]
struct WorkbookForm {
    #[schema(value_type = String, format = Binary)]
    workbook: Vec<u8>,
}

/// The shadow rounds of the candidate or, with none, of the version released last
#[utoipa::path(
    get, path = "/packs/{pack}/shadow", tag = "releases",
    params(("pack" = String, Path)),
    responses((status = 200, body = ShadowAgreement)),
)]
async fn get_agreement(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
) -> Result<Json<ShadowAgreement>, Problem> {
    let Standing { name, pack, .. } = app.standing(&caller, name).await?;
    let may_give_workbooks = pack.as_ref().is_some_and(|pack| caller.may_prepare_runs_of(pack));
    let count = move |home: &Countersign| {
        let Agreement { candidate, since, pending, beside_live, against_workbooks, .. } =
            home.shadow_agreement(&name)?;
        let takes_workbooks =
            home.version(candidate)?.workbook.is_some() || pack.is_some_and(|it| it.workbook.is_some());
        let [live, workbook] = [beside_live, against_workbooks].map(RoundCounts::of);
        Ok(ShadowAgreement { candidate, since, pending, live, workbook, takes_workbooks, may_give_workbooks })
    };
    Ok(Json(app.viewer.in_turn(&app, count).await?))
}

/// Those of the rounds whose runs you may read, newest first
#[utoipa::path(
    get, path = "/packs/{pack}/shadow/rounds", tag = "releases",
    params(("pack" = String, Path), Which),
    responses((status = 200, body = Items<ListedRound>)),
)]
async fn list_rounds(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Query(which): Query<Which>,
) -> Result<Json<Items<ListedRound>>, Problem> {
    let (Standing { name, .. }, sight) = (app.standing(&caller, name).await?, caller.sight());
    let list = move |home: &Countersign| {
        let Agreement { beside_live, against_workbooks, .. } = home.shadow_agreement(&name)?;
        let mut rounds = [beside_live.rounds, against_workbooks.rounds].concat();
        rounds.sort_by_key(|round| round.at);
        // Places count from the oldest, so that new rounds do not move them.
        let earlier = rounds.into_iter().enumerate().take(which.after.unwrap_or(usize::MAX)).rev();
        let mut items = Vec::new();
        for (place, round) in earlier.filter(|(_, round)| which.takes(round)) {
            let Found::InSight(NamedRun { title, team, .. }) = NamedRun::find(home, &sight, round.run)?
            else {
                continue;
            };
            if items.len() == PAGE {
                return Ok(Items { items, next: Some((place + 1).to_string()) });
            }
            items.push(ListedRound { round, title, team });
        }
        Ok(Items { items, next: None })
    };
    Ok(Json(app.viewer.in_turn(&app, list).await?))
}

/// What differed in the shadow rounds on one run
#[utoipa::path(
    get, path = "/runs/{run}/shadow", tag = "releases",
    params(("run" = String, Path), InLanguage),
    responses((status = 200, body = Items<WordedRound>)),
)]
async fn get_rounds_of_run(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<Items<WordedRound>>, Problem> {
    let case = app.case(&caller, id, Action::Read).await?;
    let Standing { name, .. } = app.standing(&caller, case.run.pack().id.name.clone()).await?;
    let rounds =
        app.blocking(move |home| worded(case.run.pack(), home.shadow_rounds_of(&name, id)?, language));
    Ok(Json(rounds.await?.into_iter().collect()))
}

/// Compare what the candidate makes of a run with the manual process's workbook, and record the round
#[utoipa::path(
    post, path = "/runs/{run}/workbooks", tag = "releases",
    params(("run" = String, Path)),
    request_body(content = inline(WorkbookForm), content_type = "multipart/form-data"),
    responses((status = 200, body = DetailedRound)),
)]
async fn compare_workbook(
    State(app): State<App>,
    caller: Caller,
    Path(id): Path<RunId>,
    request: Request,
) -> Result<Json<DetailedRound>, Problem> {
    let name = app.case(&caller, id, Action::Prepare).await?.run.pack().id.name.clone();
    let Standing { name, .. } = app.standing(&caller, name).await?;
    let mut form = Form::from_request(request, &app).await?;
    let path = form.take_file("workbook")?.ok_or_else(|| Problem::invalid("give the file as `workbook`"))?;
    let home = app.home.clone();
    let compare = async move {
        let _holds_the_file = form;
        home.shadow_workbook(&name, id, &path, &caller.actor()).await
    };
    Ok(Json(app.as_reader(compare).await?))
}

fn worded(
    pack: &Pack,
    rounds: Vec<DetailedRound>,
    language: Option<Language>,
) -> Result<Vec<WordedRound>, Error> {
    with_phrasebook(pack, language, |words| {
        let word = |mut round: DetailedRound| {
            round.details.changes.sort_by_key(is_part);
            let worded = round.details.changes.iter().map(|change| words.worded(change, false)).collect();
            WordedRound { round, worded }
        };
        rounds.into_iter().map(word).collect()
    })
}

impl RoundCounts {
    fn of(Tally { streak, clean, differs, incomplete, empty, rounds }: Tally) -> Self {
        let latest =
            rounds.iter().skip(rounds.len().saturating_sub(LATEST)).map(|round| round.verdict).collect();
        Self { streak, clean, differs, incomplete, empty, latest }
    }
}

impl Which {
    fn takes(&self, round: &RoundView) -> bool {
        self.against.is_none_or(|it| it == round.against) && self.verdict.is_none_or(|it| it == round.verdict)
    }
}
