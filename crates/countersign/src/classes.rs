//! What kind of error each is, for a front end that must answer a program.

use countersign_documents::{Cause, ReadError};
use countersign_governance::Denied;
use countersign_kernel::Refusal;
use countersign_ledger::Error as Ledger;
use countersign_runtime::Error as Runtime;

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorClass {
    /// The request is wrong, whoever makes it and whenever.
    Invalid,
    /// This person may not.
    Denied,
    Missing,
    /// The run or the home is not in a state for it.
    Conflict,
    /// The same request may succeed shortly.
    Busy,
    /// It is not the caller's doing.
    Broken,
}

impl Error {
    /// With a code that stays the same from release to release.
    pub fn class(&self) -> (ErrorClass, &'static str) {
        use ErrorClass::{Broken, Busy, Conflict, Invalid, Missing};
        match self {
            Self::NoSuchPack { .. }
            | Self::NotLive(_)
            | Self::Document(ReadError { cause: Cause::NoSuchPage { .. }, .. })
            | Self::Runtime(Runtime::Ledger(Ledger::NoSuchRun(_) | Ledger::NoSuchFile { .. })) => {
                (Missing, "not_found")
            }
            Self::Runtime(Runtime::Ledger(Ledger::Erased(_))) => (Missing, "erased"),
            Self::Busy => (Busy, "busy"),
            Self::Runtime(Runtime::Ledger(Ledger::Unreachable(_) | Ledger::Swept)) => (Busy, "busy"),
            Self::Closing => (Busy, "closing"),
            Self::Outdated(_) => (Conflict, "changed"),
            Self::Runtime(Runtime::KeyReused(_)) => (Conflict, "key_reused"),
            Self::Runtime(Runtime::Contended(_) | Runtime::DirectoryContended) => (Busy, "busy"),
            Self::Runtime(Runtime::Refused(refusal)) => of_refusal(refusal),
            Self::Runtime(Runtime::Denied(denied)) => of_denial(denied),
            _ if self.is_usage() => (Invalid, "invalid"),
            _ => (Broken, "internal"),
        }
    }
}

fn of_refusal(refusal: &Refusal) -> (ErrorClass, &'static str) {
    use ErrorClass::{Broken, Conflict, Denied, Invalid};
    match refusal {
        Refusal::Ended(_) => (Conflict, "ended"),
        Refusal::GateNotOpen => (Conflict, "gate_not_open"),
        Refusal::StaleSeal => (Conflict, "changed"),
        Refusal::Blocked(_) => (Conflict, "blocked"),
        Refusal::AlreadyCounted(_) => (Conflict, "already_counted"),
        Refusal::Preparer(_) => (Denied, "preparer"),
        Refusal::Illegal(_) => (Broken, "internal"),
        _ => (Invalid, "invalid"),
    }
}

fn of_denial(denied: &Denied) -> (ErrorClass, &'static str) {
    let code = match denied {
        Denied::Invalid(_) => return (ErrorClass::Invalid, "invalid"),
        Denied::Halted(_) => return (ErrorClass::Conflict, "halted"),
        Denied::GatesFail(_) | Denied::GatesUnchecked(_) => return (ErrorClass::Conflict, "gate_failed"),
        Denied::Overtaken(_) | Denied::Unreleased(_) => return (ErrorClass::Conflict, "changed"),
        Denied::WrongPassphrase(_) => "wrong_passphrase",
        Denied::NoPassphrase(_) => "no_passphrase",
        Denied::OtherTeam { .. } => "other_team",
        Denied::LockedOut { .. } => "locked_out",
        Denied::Preparer(_) => "preparer",
        Denied::NoRole { .. } => "no_role",
        Denied::AboveLimit { .. } | Denied::UnknownAmount { .. } => "above_limit",
        _ => "forbidden",
    };
    (ErrorClass::Denied, code)
}
