//! What a write relies on having stayed as it was read.

use countersign_core::Digest;

use crate::error::{Error, Result};
use crate::registers;
use crate::rows::Pseudonym;
use crate::sqlite::Tables;

/// Holds for as long as an account, or the system stream, stays as it was when it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard(Subject);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Account { account: Pseudonym, version: Digest },
    System { length: u64 },
}

impl Guard {
    pub(crate) fn account(account: Pseudonym, version: Digest) -> Self {
        Self(Subject::Account { account, version })
    }

    pub(crate) fn system(length: u64) -> Self {
        Self(Subject::System { length })
    }

    pub(crate) fn check(&self, tables: Tables<'_>) -> Result<()> {
        let holds = match self.0 {
            Subject::Account { account, version } => registers::version(tables, &account)? == version,
            Subject::System { length } => tables.system_length()? == length,
        };
        if holds { Ok(()) } else { Err(Error::Conflict) }
    }
}
