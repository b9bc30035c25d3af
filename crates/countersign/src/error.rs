//! What the library can refuse, or fail to do.

use std::io;
use std::path::PathBuf;

use countersign_kernel::Refusal;
use countersign_pack::Faults;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no pack `{name}`: give a folder that holds pack.yaml, or one of {}", .shipped.join(", "))]
    NoSuchPack { name: String, shipped: Vec<String> },
    #[error("`{0}` has no live version in this home: propose one with `release propose FOLDER`")]
    NotLive(String),
    #[error("{}: {cause}", .folder.display())]
    PackFolder { folder: PathBuf, cause: String },
    #[error(transparent)]
    Pack(#[from] Faults),
    #[error(transparent)]
    Template(#[from] countersign_reports::Error),
    #[error("{}: {cause}", .path.display())]
    Input { path: PathBuf, cause: String },
    #[error(transparent)]
    Document(#[from] countersign_documents::ReadError),
    #[error(
        "a reference table has changed, and gate {0} no longer stands; `show` its run, which was worked out again"
    )]
    Outdated(countersign_core::GateId),
    #[error(transparent)]
    Data(#[from] countersign_warehouse::Error),
    #[error(transparent)]
    Knowledge(#[from] countersign_knowledge::Error),
    #[error("{0}")]
    Usage(String),
    #[error("{} cannot be written: {cause}", .path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// The run's other reports have been written.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
    Reports(Vec<Self>),
    #[error("the run cannot be exported: {0}")]
    Unexportable(countersign_evidence::Flaw),
    #[error(transparent)]
    Unsound(#[from] countersign_evidence::Flaw),
    #[error(transparent)]
    Audit(#[from] countersign_insight::audit::Error),
    #[error("the OCR models cannot be fetched: {0}")]
    Ocr(String),
    #[error("the work crashed: {0}")]
    Crashed(tokio::task::JoinError),
    #[error("too many runs are waiting their turn; try again in a moment")]
    Busy,
    #[error("the server is stopping; try again in a moment")]
    Closing,
    #[error("threads cannot be started: {0}")]
    Threads(io::Error),
    #[error("the masked view cannot be made")]
    Unmaskable(#[source] serde_json::Error),
    #[error(transparent)]
    Runtime(#[from] countersign_runtime::Error),
}

impl Error {
    /// The faults at lines of a pack, if that is what went wrong.
    pub fn faults(&self) -> Option<&Faults> {
        match self {
            Self::Pack(faults) | Self::Runtime(countersign_runtime::Error::Unproved(faults)) => Some(faults),
            _ => None,
        }
    }

    /// Whether a run was refused for an input that it lacked, which says nothing of the next run of a batch.
    pub fn is_about_one_input(&self) -> bool {
        matches!(self, Self::Runtime(countersign_runtime::Error::Refused(Refusal::Required(_))))
    }

    pub(crate) fn is_key_reused(&self) -> bool {
        matches!(self, Self::Runtime(countersign_runtime::Error::KeyReused(_)))
    }

    /// Whether the caller asked for something that cannot be done, as opposed to something having broken.
    pub fn is_usage(&self) -> bool {
        use countersign_ledger::Error as Ledger;
        use countersign_runtime::Error as Runtime;
        match self {
            Self::Write { .. } | Self::Template(_) | Self::Unexportable(_) | Self::Unsound(_) => false,
            Self::Ocr(_) => false,
            Self::Audit(error) => matches!(error, countersign_insight::audit::Error::Refused(_)),
            Self::Unmaskable(_) | Self::Reports(_) | Self::Data(_) | Self::Crashed(_) => false,
            Self::Busy | Self::Closing | Self::Threads(_) => false,
            Self::Knowledge(error) => error.is_usage(),
            Self::Runtime(Runtime::Refused(refusal)) => !matches!(refusal, Refusal::Illegal(_)),
            Self::Runtime(error) => {
                matches!(
                    error,
                    Runtime::Model(_)
                        | Runtime::Denied(_)
                        | Runtime::Connection(_)
                        | Runtime::Unproved(_)
                        | Runtime::Unpriced(_)
                        | Runtime::KeyReused(_)
                        | Runtime::NoSuchBase(_)
                        | Runtime::Ledger(
                            Ledger::NoSuchRun { .. }
                                | Ledger::Unusable { .. }
                                | Ledger::Moved(_)
                                | Ledger::NotMoved(_)
                                | Ledger::EmptyStore(_)
                                | Ledger::KeyNotShared(_)
                                | Ledger::Store(_)
                        )
                )
            }
            _ => true,
        }
    }
}

impl From<countersign_ledger::Error> for Error {
    fn from(error: countersign_ledger::Error) -> Self {
        Self::Runtime(error.into())
    }
}

impl From<countersign_governance::Denied> for Error {
    fn from(denied: countersign_governance::Denied) -> Self {
        Self::Runtime(denied.into())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Runtime(refusal.into())
    }
}
