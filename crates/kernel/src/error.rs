//! Why the kernel turns an event or an input away.

use countersign_core::Type;
use countersign_core::event::Status;

/// An event that cannot follow those before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("event {position} ({kind}) cannot follow the events before it: {cause}")]
pub struct Illegal {
    /// Counts from 0.
    pub position: u64,
    pub kind: &'static str,
    pub cause: &'static str,
}

/// An input that the run cannot take. Nothing has changed, unless it is [`Refusal::Illegal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the run is {}", .0.name())]
    Ended(Status),
    #[error("the gate is not open: it has been answered or has expired, or what it showed has changed")]
    GateNotOpen,
    #[error("this gate asks for data: supply it, or reject the gate to go on without")]
    NeedsData,
    #[error("this gate asks for a decision, not for data")]
    NeedsDecision,
    #[error("it cannot be approved while mandatory checks have not passed: {}", .0.join(", "))]
    Blocked(Vec<String>),
    #[error("{0} prepared this run or has an interest in it, and so cannot approve it")]
    Preparer(String),
    #[error("{0} has already approved this gate; its quorum counts distinct people")]
    AlreadyCounted(String),
    #[error("the signature is for other content: what it signed has changed")]
    StaleSeal,
    #[error("the pack does not let a standing policy decide this gate")]
    NoStandingPolicy,
    #[error("the run has no check `{0}` that blocks signing")]
    NotBlocking(String),
    #[error("the pack does not allow `{0}` to be waived")]
    NotWaivable(String),
    #[error("give a reason")]
    NoReason,
    #[error("`{path}` cannot be corrected: {cause}")]
    NotCorrectable { path: String, cause: &'static str },
    #[error("`{0}` is set only by approving its gate")]
    OnlyByGate(String),
    #[error("these values change nothing")]
    NothingNew,
    #[error("`{name}` is not one of {}", .known.join(", "))]
    UnknownName { name: String, known: Vec<String> },
    #[error("`{0}` is required")]
    Required(String),
    #[error("`{name}` must be {expected}")]
    Mistyped { name: String, expected: Type },
    #[error(transparent)]
    Illegal(#[from] Illegal),
}
