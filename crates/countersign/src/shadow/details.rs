//! What a round found. It holds figures, so it is a file of its run: only the run's key opens it.

use countersign_core::shadow::Round;
use countersign_core::spend::Amounts;
use countersign_core::{Digest, FileRef, Person, RunId};
use countersign_ledger::{Error as LedgerError, Upload};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Cell;
use crate::rehearsal::{Change, Lack, ModelTurn};
use crate::{Countersign, Error};

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = shadow::Details)]
pub struct Details {
    /// From the live version to the candidate.
    pub changes: Vec<Change>,
    /// What the candidate needed and could not have.
    pub lacks: Vec<Lack>,
    /// Why the comparison could not be made, or a model was not asked.
    pub obstacle: Option<String>,
    /// Of a workbook, the cells that do not agree.
    pub cells: Vec<Cell>,
    #[schema(value_type = Option<Object>)]
    pub workbook: Option<FileRef>,
    /// Who gave the workbook.
    #[schema(value_type = Option<Object>)]
    pub by: Option<Person>,
    /// What the candidate has used of models for this run.
    #[schema(value_type = Object)]
    pub spent: Amounts,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Kept {
    pub details: Details,
    /// What a model told the candidate. When the run moves on, it is not asked again.
    pub replies: Vec<ModelTurn>,
}

/// The file's digest outlasts the run, and the salt keeps it from confirming a guess at a figure.
#[derive(Serialize, Deserialize)]
struct Salted<K> {
    salt: Digest,
    kept: K,
}

impl Countersign {
    pub(super) async fn keep_details(
        &self,
        run: RunId,
        kept: &Kept,
        workbook: Option<Upload>,
    ) -> Result<Digest, Error> {
        let unstorable = |cause: String| LedgerError::Unstorable { kind: "shadowed", cause };
        let mut salt = Digest([0; 32]);
        getrandom::fill(&mut salt.0).map_err(|cause| unstorable(cause.to_string()))?;
        let json =
            serde_json::to_vec(&Salted { salt, kept }).map_err(|cause| unstorable(cause.to_string()))?;
        let (ledger, digest) = (self.runtime.ledger(), Digest::of(&json));
        let (_, cursor) = ledger.load(run)?;
        for file in workbook.into_iter().chain([json.into()]) {
            ledger.attach(&cursor, file).await?;
        }
        Ok(digest)
    }

    pub(super) fn round_details(&self, round: &Round) -> Result<Kept, Error> {
        let Some(digest) = round.details else { return Ok(Kept::default()) };
        let json = self.runtime.ledger().file(round.run, digest)?;
        let damaged = |_| LedgerError::Damaged(format!("a shadow round of run {}", round.run));
        Ok(serde_json::from_slice::<Salted<Kept>>(&json).map_err(damaged)?.kept)
    }
}
