//! What can go wrong.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign_core::{Digest, RunId};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message includes its cause. Errors clone, because one failed commit fails every write in it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Nothing was written. Reload the run, read any balances again, and decide again.
    #[error("the run, a register or the system stream changed in the meantime")]
    Conflict,
    /// Nothing was written, and nothing more will be through this cursor.
    #[error("this process no longer owns the run")]
    Fenced,
    #[error("there is no run {0} in this home")]
    NoSuchRun(RunId),
    #[error("run {run} has no file with digest {digest}")]
    NoSuchFile { run: RunId, digest: Digest },
    #[error("there is no pack with digest {0} in this home")]
    NoSuchPack(Digest),
    #[error("run {0} has been erased: its chain is intact, but its key is destroyed")]
    Erased(RunId),
    #[error("run {run}, event {sequence}: {damage}")]
    DamagedEvent { run: RunId, sequence: u64, damage: Damage },
    #[error("run {run} cannot be read: {cause}")]
    Unreadable { run: RunId, cause: String },
    /// Names the key, head, file, pack or register that fails its check.
    #[error("{0} is damaged or has been altered")]
    Damaged(String),
    #[error("the listing of run {0} is missing or damaged; `runs --rebuild` makes it again from the events")]
    Unlisted(RunId),
    #[error("the event at position {0} of the home is missing")]
    MissingPosition(u64),
    /// Holds the leaves below the node.
    #[error("the events at positions {} to {} of the home are not those that its tree was built from", .0.start + 1, .0.end)]
    TreeDiffers(Range<u64>),
    #[error("the home's first {size} events are not those that were signed in {place}")]
    Diverged { size: u64, place: String },
    #[error("the home has only {found} events, but {size} were signed in {place}")]
    CutShort { size: u64, found: u64, place: String },
    #[error("{} is not signed by this home's key: one of the two has been altered or replaced", .0.display())]
    NotSigned(PathBuf),
    #[error("the pinned key is {pinned}, but this home's is {own}")]
    OtherKey { pinned: String, own: String },
    #[error("run {0} can be read, although there is a note of its erasure: erase it again")]
    NotErased(RunId),
    #[error("the run is erased, but a long read kept its key in the database's log: erase it again")]
    LogInUse,
    /// A file or folder that the caller named.
    #[error("{} cannot be used: {cause}", path.display())]
    Unusable { path: PathBuf, cause: String },
    #[error("a `{kind}` event cannot be stored: {cause}")]
    Unstorable { kind: &'static str, cause: String },
    #[error("a register's total is too large for a decimal number")]
    Overflow,
    #[error("{} is not a Countersign ledger", .0.display())]
    NotALedger(PathBuf),
    #[error(
        "{} has format {found}, and this version of Countersign reads only up to format {supported}; upgrade it",
        path.display()
    )]
    NewerFormat { path: PathBuf, found: i32, supported: i32 },
    #[error("the database {} is missing from a home that has been used; restore it from a backup", .0.display())]
    MissingDatabase(PathBuf),
    #[error("the home key {} is missing; nothing can be read until it is restored from its backup", .0.display())]
    MissingKey(PathBuf),
    #[error("{} is not the key of this home; restore the right one from its backup", .0.display())]
    WrongKey(PathBuf),
    #[error("the ledger of {} is in PostgreSQL; name it with --store", .0.display())]
    Moved(PathBuf),
    #[error("{} has a ledger of its own; move it into the store with `migrate`, or use another home", .0.display())]
    NotMoved(PathBuf),
    #[error("the store is empty, but {} has been used with another; check the store's address", .0.display())]
    EmptyStore(PathBuf),
    #[error("the store holds a ledger, and {} is missing; copy it from the machine that began that ledger", .0.display())]
    KeyNotShared(PathBuf),
    /// The store is not as it must be, and trying again will not help.
    #[error("{0}")]
    Store(String),
    /// A write may or may not have been stored.
    #[error("the ledger's store cannot be reached: {0}")]
    Unreachable(String),
    #[error("a file was removed from the store while it was being submitted; submit it again")]
    Swept,
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: Arc<io::Error> },
    #[error("the ledger's database failed: {0}")]
    Database(Arc<dyn std::error::Error + Send + Sync>),
    /// The operating system or a library refused something basic, such as a thread or random bytes.
    #[error("the ledger cannot {action}: {cause}")]
    System { action: &'static str, cause: String },
}

/// How a stored event fails verification.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("it is missing")]
    Missing,
    #[error("it lies past the run's head")]
    PastHead,
    #[error("its envelope does not match its hash")]
    Envelope,
    #[error("its payload does not decrypt")]
    Payload,
    #[error("its content does not match its commitment")]
    Commitment,
    #[error("it does not decode: {0}")]
    Undecodable(String),
}

impl From<countersign_remote::Error> for Error {
    fn from(cause: countersign_remote::Error) -> Self {
        Self::Unreachable(cause.to_string())
    }
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause: cause.into() }
    }

    /// Names the run, where a row that cannot be read would not.
    pub(crate) fn of_run(self, run: RunId) -> Self {
        match self {
            Self::Database(cause) => Self::Unreadable { run, cause: cause.to_string() },
            named => named,
        }
    }

    pub(crate) fn system<E: ToString>(action: &'static str) -> impl FnOnce(E) -> Self {
        move |cause| Self::System { action, cause: cause.to_string() }
    }
}
