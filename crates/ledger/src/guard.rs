//! What a write relies on having stayed as it was read.

use countersign_core::{Digest, RunId};

use crate::error::{Error, Result};
use crate::lock;
use crate::registers;
use crate::rows::Pseudonym;
use crate::tables::Tables;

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

    pub(crate) fn account_name(&self) -> Option<&Pseudonym> {
        if let Subject::Account { account, .. } = &self.0 { Some(account) } else { None }
    }

    /// It then holds until the write ends. The caller has locked the account.
    pub(crate) fn check(&self, tables: Tables<'_>) -> Result<()> {
        let holds = match self.0 {
            Subject::Account { account, version } => registers::version(tables, &account)? == version,
            Subject::System { length } => {
                tables.rely_on(lock::Subject::Run(RunId::SYSTEM))?;
                tables.system_length()? == length
            }
        };
        if holds { Ok(()) } else { Err(Error::Conflict) }
    }
}
