//! What can keep the runtime from recording or continuing a run. A step's own failure is an event instead.

use countersign_core::{Digest, RunId};
use countersign_governance::{Denied, Unsound};
use countersign_kernel::{Illegal, Refusal};
use countersign_models::ConnectError;
use countersign_pack::Faults;
use countersign_tools::BindError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Ledger(#[from] countersign_ledger::Error),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Denied(#[from] Denied),
    #[error(transparent)]
    Directory(#[from] Unsound),
    #[error(transparent)]
    Model(#[from] ConnectError),
    #[error(transparent)]
    Connection(#[from] BindError),
    #[error(transparent)]
    Knowledge(#[from] countersign_knowledge::Error),
    #[error(
        "the pack needs the knowledge base `{0}`, which this home lacks; fill it with `knowledge add {0} FILE`"
    )]
    NoSuchBase(String),
    /// The pack is sound, but may not run on this operator's connections.
    #[error(transparent)]
    Unproved(Faults),
    #[error("there is no tool `{0}` here")]
    NoSuchTool(String),
    #[error(
        "`{0}` has no known price, so it cannot run under a cap on money; give its price in the configuration"
    )]
    Unpriced(String),
    #[error("the history of run {run} does not hold together: {cause}")]
    History { run: RunId, cause: Illegal },
    #[error("the history of run {0} does not begin with its submission")]
    NoSubmission(RunId),
    #[error("the stored pack {digest:.12} does not load here: {cause}")]
    StoredPack { digest: Digest, cause: Faults },
    #[error("the stored pack {0:.12} is damaged")]
    DamagedPack(Digest),
    #[error("this key already names run {0}, which has other inputs; give a new submission a new key")]
    KeyReused(RunId),
    #[error("run {0} keeps being changed by other processes; try again")]
    Contended(RunId),
    #[error("the home's users and policies keep being changed by other processes; try again")]
    DirectoryContended,
}

impl Error {
    /// Whether someone attempted what they may not do, as opposed to mistyping it.
    pub(crate) fn refuses_a_person(&self) -> bool {
        match self {
            Self::Denied(denied) => {
                !matches!(denied, Denied::Invalid(_) | Denied::Overtaken(_) | Denied::Unreleased(_))
            }
            Self::Refused(refusal) => matches!(refusal, Refusal::AlreadyCounted(_) | Refusal::Blocked(_)),
            _ => false,
        }
    }
}
