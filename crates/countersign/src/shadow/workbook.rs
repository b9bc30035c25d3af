//! A round against the workbook in which people worked one run's results out by hand.

use std::collections::BTreeMap;
use std::path::Path;

use countersign_core::event::Status;
use countersign_core::shadow::{Against, Round, Verdict};
use countersign_core::{Digest, RunId, Timestamp};
use countersign_documents::book::Book;
use countersign_governance::Actor;

use super::allowance::Tried;
use super::cells::Figures;
use super::details::{Details, Kept};
use super::{CellResult, DetailedRound, Pair, count};
use crate::rehearsal::Past;
use crate::{Countersign, Error, intake};

impl Countersign {
    /// Works the candidate on what a run was given, compares it with the workbook, and records the round.
    pub async fn shadow_workbook(
        &self,
        pack: &str,
        run: RunId,
        path: &Path,
        by: &Actor,
    ) -> Result<DetailedRound, Error> {
        let directory = self.directory()?;
        let (pair, by) = (Pair::of(directory.open_candidate(pack)?), directory.identify(by)?);
        let (candidate, live) =
            (self.version(pair.candidate)?, pair.live.map(|it| self.version(it)).transpose()?);
        let live_terms = live.as_ref().and_then(|live| live.workbook.as_ref());
        let terms = candidate.workbook.as_ref().or(live_terms).ok_or_else(|| {
            Error::Usage(format!(
                "the candidate of `{pack}` has no `workbook` in pack.yaml to say which cells count"
            ))
        })?;
        let content = intake::read_file(path)?;
        let file = intake::file_ref(path, Digest::of(&content), content.len() as u64);
        let book = Book::from(self.reader.read(&file.name, &content)?);

        let _turn = self.shadowing.turn.lock().await;
        let (as_of, past) = (self.listing(run)?.updated, self.workbook_basis(pack, run)?);
        let Tried { rehearsed, setback } = self.try_candidate(&past, &candidate, live.as_deref()).await?;
        let ours = rehearsed.run.outputs();
        let mut figures = Figures::of(terms, &ours);
        if let Some((live, terms)) = live.as_ref().zip(live_terms) {
            let theirs = self.stage().rehearse(past.on(live.clone())).await?.run.outputs();
            figures = figures.held_to(terms, &ours, &theirs);
        }
        if figures.cells.is_empty() {
            return Err(Error::Usage(format!("the candidate gives no cells for run {run} as it stands")));
        }
        let mut cells = figures.against(&book).map_err(|cause| intake::unusable(path, cause))?;

        let those = |result| cells.iter().filter(|cell| cell.result == result).count();
        let [agreeing, differing, void] =
            [CellResult::Agrees, CellResult::Differs, CellResult::Void].map(those);
        let verdict = match differing {
            _ if !rehearsed.lacks.is_empty() || setback.is_some() => Verdict::Incomplete,
            1.. => Verdict::Differs,
            0 if agreeing + void < cells.len() => Verdict::Incomplete,
            0 if agreeing == 0 => Verdict::Empty,
            0 => Verdict::Clean,
        };
        cells.retain(|cell| !matches!(cell.result, CellResult::Agrees | CellResult::Void));
        // One wrong figure must not be lost among hundreds of cells that were left out.
        cells.sort_by_key(|cell| cell.result != CellResult::Differs);
        let replies = if rehearsed.spent.is_empty() { Vec::new() } else { rehearsed.recording.replies };
        let details = Details {
            changes: Vec::new(),
            lacks: rehearsed.lacks,
            obstacle: setback,
            cells,
            workbook: Some(file),
            by: Some(by),
            spent: rehearsed.spent,
        };
        let kept = Kept { details, replies };
        // The same figures are the same matter, however the workbook was saved and whichever run gave them.
        let matter: BTreeMap<_, _> =
            figures.cells.iter().map(|(key, it)| (key, it.bare().to_text())).collect();
        let round = Round {
            run,
            against: Against::Workbook,
            at: Timestamp::now(),
            as_of,
            subject: self.round_subject(&matter),
            verdict,
            compared: count(agreeing + differing),
            differing: count(differing),
            details: Some(self.keep_details(run, &kept, Some(content.into())).await?),
        };
        self.record_rounds(&pair, vec![round]).await?;
        let recorded = self.shadow_rounds_of(pack, run)?.pop();
        recorded.ok_or_else(|| Error::Usage(format!("the candidate of `{pack}` was replaced meanwhile")))
    }

    fn workbook_basis(&self, pack: &str, run: RunId) -> Result<Past, Error> {
        let past = self.before_any_stop(self.past(run)?)?;
        let name = &past.run.pack().id.name;
        let cause = if name != pack {
            format!("is of `{name}`, and not of `{pack}`")
        } else if !past.run.submission().params.is_empty() {
            "overrides parameters, so the candidate would not run as it was proposed".into()
        } else if past.run.status() == Status::Running {
            "has not come to rest".into()
        } else {
            return Ok(past);
        };
        Err(Error::Usage(format!("run {run} {cause}")))
    }
}
