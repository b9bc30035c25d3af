//! Where the ledger is kept: in the home, or in PostgreSQL for many machines. `docs/postgresql.md` is its manual.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use countersign_ledger::{Anchors, Ledger, Store};
use countersign_remote::s3::Access;
use serde::{Deserialize, Serialize};

use crate::{Config, Countersign, Error, HomeReport, Setup};

const CONNECTIONS: RangeInclusive<u16> = 2..=256;
const LEASE_SECONDS: RangeInclusive<u16> = 1..=3_600;

/// The configuration's `[store]`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Section {
    url: Option<String>,
    password_env: Option<String>,
    pub ca_file: Option<PathBuf>,
    bucket: Option<String>,
    connections: Option<u16>,
    lease_seconds: Option<u16>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Migrated {
    /// Whether an embedded ledger was moved. If not, only the tables were made or brought up to date.
    pub moved: bool,
    pub report: HomeReport,
}

impl Section {
    pub(crate) fn check(&self) -> Result<(), String> {
        let ranges = [
            ("connections", self.connections, CONNECTIONS),
            ("lease_seconds", self.lease_seconds, LEASE_SECONDS),
        ];
        match ranges.into_iter().find(|(_, given, range)| given.is_some_and(|given| !range.contains(&given)))
        {
            Some((name, _, range)) => {
                Err(format!("[store] {name} must be from {} to {}", range.start(), range.end()))
            }
            None => Ok(()),
        }
    }

    /// None if the ledger is in the home.
    fn store(&self) -> Result<Option<Store>, Error> {
        let Some(url) = &self.url else {
            let lacking =
                "[store] has a bucket, which only a ledger in PostgreSQL can use; give its `url`, or --store";
            return if self.bucket.is_some() { Err(Error::Usage(lacking.into())) } else { Ok(None) };
        };
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(Error::Usage("the store's address must be postgresql://USER@HOST/DATABASE".into()));
        }
        let (mut store, variable) = (Store::new(url), |name: &str| std::env::var(name).ok());
        store.server.password = match &self.password_env {
            Some(name) => Some(
                variable(name).ok_or_else(|| Error::Usage(format!("set {name} to the store's password")))?,
            ),
            None => variable("PGPASSWORD"),
        };
        store.server.ca_file.clone_from(&self.ca_file);
        Ok(Some(Store {
            bucket: self.bucket.clone(),
            access: Access::from_variables(variable),
            connections: self.connections.map_or(store.connections, usize::from),
            lease: self.lease_seconds.map_or(store.lease, |seconds| Duration::from_secs(seconds.into())),
            ..store
        }))
    }
}

impl std::fmt::Debug for Section {
    /// The address may hold a password.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Section").finish_non_exhaustive()
    }
}

impl Config {
    /// Keeps the ledger in this PostgreSQL database, in place of any that `[store]` names.
    #[must_use]
    pub fn with_store(mut self, url: impl Into<String>) -> Self {
        self.store.url = Some(url.into());
        self
    }
}

impl Setup {
    pub(crate) fn has_store(&self) -> bool {
        self.store.url.is_some()
    }

    pub(crate) fn open_ledger(&self, home: &Path) -> Result<Ledger, Error> {
        Ok(self.store.store()?.map_or_else(|| Ledger::open(home), |store| Ledger::open_in(home, &store))?)
    }
}

impl Countersign {
    /// Makes the store's tables or brings them up to date, lets each of `roles` use them, moves an embedded ledger into
    /// them, and verifies the result. The setup's store must be reached as the tables' owner.
    pub fn migrate(home: &Path, setup: Setup, roles: &[String]) -> Result<Migrated, Error> {
        let unnamed =
            || Error::Usage("name the database, with --store postgresql://USER@HOST/DATABASE".into());
        let store = setup.store.store()?.ok_or_else(unnamed)?;
        // First, since a move cannot be undone if a role is then refused.
        roles.iter().try_for_each(|role| store.grant(role))?;
        let moved = Ledger::migrate(home, &store)?;
        let home = Self::open(home, setup)?;
        Ok(Migrated { moved, report: home.verify_home(Anchors::default())? })
    }
}
