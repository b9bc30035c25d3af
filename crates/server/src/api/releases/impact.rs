//! What a candidate would change in past runs: the list that its signers sign, as far as the caller may read it.

use axum::extract::State;
use countersign::impact::{Cause, Impact};
use countersign::rehearsal::{Change, Lack};
use countersign::releases::Assessed;
use countersign::{Countersign, Digest, Error, RunId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::places::{ChangedPlace, Crossed, places};
use super::standing::Standing;
use super::wording::{Phrasebook, WordedChange, is_part, with_phrasebook};
use super::{Found, NamedRun, PAGE};
use crate::Problem;
use crate::access::{Caller, Sight};
use crate::app::App;
use crate::extract::{Json, Path, Query};
use crate::shown::InLanguage;

/// A return can change in thousands of cells.
const CHANGES_A_RUN: usize = 6;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_impact))
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    #[param(inline)]
    outcome: Option<Outcome>,
    /// Only the changes at this path.
    path: Option<String>,
    /// Only this run, with all its changes.
    #[param(value_type = Option<String>)]
    run: Option<RunId>,
    /// The `next` of the page before.
    after: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ImpactOutcome)]
enum Outcome {
    Flipped,
    /// It needs a model call or a fetch, so it is not known to be unchanged.
    Undecided,
    Incomparable,
}

/// The counts are of all teams' runs. `places` and `items` are of those that you may read.
#[derive(Debug, Serialize, ToSchema)]
struct CandidateImpact {
    /// What a signature on this list names.
    #[schema(value_type = String)]
    evidence: Digest,
    runs: u64,
    unchanged: u64,
    flipped: usize,
    undecided: usize,
    incomparable: usize,
    /// How many of the last three you may not read.
    hidden: usize,
    /// The red lines that name nothing in any past run.
    unmatched: Vec<String>,
    /// Red lines first, then whole results before parts of records, and the commonest of each first.
    places: Vec<ChangedPlace>,
    more_places: usize,
    /// Red lines first, and then the newest of each outcome.
    items: Vec<AffectedRun>,
    next: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct AffectedRun {
    #[serde(flatten)]
    run: NamedRun,
    outcome: Outcome,
    changes: Vec<WordedChange>,
    more_changes: usize,
    lacks: Vec<Lack>,
    /// Why it cannot be compared.
    cause: Option<Cause>,
    detail: Option<String>,
}

/// A run of any outcome.
struct Entry<'a> {
    run: RunId,
    outcome: Outcome,
    changes: &'a [Change],
    lacks: &'a [Lack],
    cause: Option<(Cause, &'a str)>,
}

/// What the candidate would change in the runs that its evidence covers
///
/// The first request may take as long as `countersign impact` does.
#[utoipa::path(
    get, path = "/packs/{pack}/candidate/impact", tag = "releases",
    params(("pack" = String, Path), Which, InLanguage),
    responses((status = 200, body = CandidateImpact)),
)]
async fn get_impact(
    State(app): State<App>,
    caller: Caller,
    Path(name): Path<String>,
    Query(which): Query<Which>,
    Query(InLanguage { language }): Query<InLanguage>,
) -> Result<Json<CandidateImpact>, Problem> {
    let Standing { name, .. } = app.standing(&caller, name).await?;
    let status = app.blocking(move |home| home.release_status(&name)).await?;
    let candidate = status.candidate.ok_or_else(|| Problem::not_found("the pack has no candidate"))?;
    let evidence =
        candidate.evidence.ok_or_else(|| Problem::changed("the candidate has no current evidence"))?;
    let assessed = app.covered_by(status.pack, evidence).await?;
    // That may have taken long enough for their roles to change.
    let sight = caller.renewed(&app).await?.sight();
    let shared = app.clone();
    let show = move |home: &Countersign| {
        let Some(entries) = readable(home, &sight, &assessed.impact)? else {
            shared.assessor.forget(evidence);
            return Err(Problem::changed("a run has been erased since the assessment: assess again"));
        };
        let pack = home.version(candidate.version.digest)?;
        Ok(with_phrasebook(&pack, language, |words| {
            CandidateImpact::of(evidence, &assessed, entries, &which, words)
        })?)
    };
    Ok(Json(app.viewer.in_turn(&app, show).await?))
}

/// None if one of the runs has been erased, after which nobody can sign for this list.
fn readable<'a>(
    home: &Countersign,
    sight: &Sight,
    impact: &'a Impact,
) -> Result<Option<Vec<(NamedRun, Entry<'a>)>>, Error> {
    let bare = |run, outcome| Entry { run, outcome, changes: &[], lacks: &[], cause: None };
    let flipped =
        impact.flipped.iter().map(|it| Entry { changes: &it.changes, ..bare(it.run, Outcome::Flipped) });
    let undecided = impact.undecided.iter().map(|it| Entry {
        changes: &it.changes,
        lacks: &it.lacks,
        ..bare(it.run, Outcome::Undecided)
    });
    let incomparable = impact
        .incomparable
        .iter()
        .map(|it| Entry { cause: Some((it.cause, &it.detail)), ..bare(it.run, Outcome::Incomparable) });
    let mut entries = Vec::new();
    for entry in flipped.rev().chain(undecided.rev()).chain(incomparable.rev()) {
        match NamedRun::find(home, sight, entry.run)? {
            Found::InSight(run) => entries.push((run, entry)),
            Found::Hidden => {}
            Found::Erased => return Ok(None),
        }
    }
    Ok(Some(entries))
}

impl CandidateImpact {
    fn of(
        evidence: Digest,
        Assessed { impact, crossings, unmatched, .. }: &Assessed,
        mut entries: Vec<(NamedRun, Entry<'_>)>,
        which: &Which,
        words: &Phrasebook<'_>,
    ) -> Self {
        let crossed = Crossed::of(crossings);
        let (flipped, undecided, incomparable) =
            (impact.flipped.len(), impact.undecided.len(), impact.incomparable.len());
        let hidden = (flipped + undecided + incomparable).saturating_sub(entries.len());
        let (places, more_places) =
            places(entries.iter().map(|(_, entry)| (entry.run, entry.changes)), &crossed, words);

        entries.retain(|(_, entry)| which.takes(entry));
        entries.sort_by_cached_key(|(_, entry)| {
            !entry.changes.iter().any(|change| crossed.by(entry.run, change))
        });
        let start = which.after.unwrap_or(0);
        let next = Some(start.saturating_add(PAGE)).filter(|next| *next < entries.len());
        let page = entries.into_iter().skip(start).take(PAGE);
        Self {
            evidence,
            runs: impact.runs,
            unchanged: impact.unchanged,
            flipped,
            undecided,
            incomparable,
            hidden,
            unmatched: unmatched.clone(),
            places,
            more_places,
            items: page.map(|(run, entry)| AffectedRun::of(run, &entry, which, &crossed, words)).collect(),
            next: next.map(|next| next.to_string()),
        }
    }
}

impl AffectedRun {
    fn of(
        run: NamedRun,
        entry: &Entry<'_>,
        which: &Which,
        crossed: &Crossed<'_>,
        words: &Phrasebook<'_>,
    ) -> Self {
        let mut changes: Vec<_> = entry.changes.iter().filter(|change| which.takes_change(change)).collect();
        changes.sort_by_cached_key(|change| (!crossed.by(entry.run, change), is_part(change)));
        changes.truncate(if which.run.is_some() { usize::MAX } else { CHANGES_A_RUN });
        Self {
            run,
            outcome: entry.outcome,
            more_changes: entry.changes.len() - changes.len(),
            changes: changes
                .into_iter()
                .map(|change| words.worded(change, crossed.by(entry.run, change)))
                .collect(),
            lacks: entry.lacks.to_vec(),
            cause: entry.cause.map(|(cause, _)| cause),
            // Why a run cannot be read may name the server's files.
            detail: entry
                .cause
                .filter(|(cause, _)| *cause == Cause::Refused)
                .map(|(_, detail)| detail.into()),
        }
    }
}

impl Which {
    fn takes(&self, entry: &Entry<'_>) -> bool {
        self.outcome.is_none_or(|outcome| outcome == entry.outcome)
            && self.run.is_none_or(|run| run == entry.run)
            && (self.path.is_none() || entry.changes.iter().any(|change| self.takes_change(change)))
    }

    fn takes_change(&self, change: &Change) -> bool {
        self.path.as_ref().is_none_or(|path| *path == change.path)
    }
}
