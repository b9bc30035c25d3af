//! A home whose ledger is in PostgreSQL. The folder then holds only the home key.

use std::sync::Arc;
use std::time::Duration;

use countersign_remote::postgres::Server;
use countersign_remote::s3::{Access, Bucket};

use crate::disk::write_atomically;
use crate::error::{Error, Result};
use crate::home::{Home, key_check, read_key};
use crate::keys::Key;
use crate::lock::Subject;
use crate::objects::{Objects, Table};
use crate::postgres::{Pool, schema};
use crate::tables::Tables;

/// Where many machines keep one ledger.
#[derive(Clone, Debug)]
pub struct Store {
    pub server: Server,
    /// `s3://BUCKET/PREFIX`, for blobs. With none, they go where the store already has them, or else into the database.
    pub bucket: Option<String>,
    pub access: Access,
    /// For reads and writes. A process has a few more: for its lease, for long locks, and for a read within a read.
    pub connections: usize,
    /// How long a process may be silent before others take over its runs.
    pub lease: Duration,
}

impl Store {
    pub fn new(url: impl Into<String>) -> Self {
        Self {
            server: Server { url: url.into(), password: None, ca_file: None, trusts_loopback: true },
            bucket: None,
            access: Access::default(),
            connections: 16,
            lease: Duration::from_secs(15),
        }
    }

    /// Lets a role do all that Countersign does. It cannot change or delete an event, except by erasing its run.
    /// The tables are first made, or brought up to date.
    pub fn grant(&self, role: &str) -> Result<()> {
        let pool = self.pool();
        schema::upgrade(&pool)?;
        schema::grant(&pool, role)
    }

    pub(crate) fn pool(&self) -> Arc<Pool> {
        Pool::new(self.server.clone(), self.connections.max(2), self.lease).into()
    }

    /// The home's key, and where its blobs are. An empty database gets a new ledger.
    pub(crate) fn join(&self, home: &Home, pool: &Arc<Pool>) -> Result<(Key, Arc<dyn Objects>)> {
        if home.is_embedded()? {
            return Err(Error::NotMoved(home.folder().into()));
        }
        // The mark is written last, so it is read first.
        let (is_marked, has_tables) = (home.is_in_store()?, schema::exists(pool)?);
        let found = has_tables.then(|| pool.read(|session| Tables::Postgres(session).identity()));
        let identity = match found.transpose()?.flatten() {
            Some(identity) => identity,
            // A second ledger under one key would sign checkpoints that contradict the first's.
            None if is_marked => return Err(Error::EmptyStore(home.folder().into())),
            None => self.found(home, pool)?,
        };
        let key = read_key(&home.key()).map_err(|error| match error {
            Error::MissingKey(path) => Error::KeyNotShared(path),
            other => other,
        })?;
        if key_check(&key) != identity.key_check {
            return Err(Error::WrongKey(home.key()));
        }
        if self.bucket.is_some() && self.bucket != identity.bucket {
            let place = identity.bucket.as_deref().unwrap_or("the database");
            return Err(Error::Store(format!(
                "this store keeps its blobs in {place}, and not in the configured bucket"
            )));
        }
        mark(home)?;
        Ok((key, self.blobs(&identity, pool)?))
    }

    pub(crate) fn blobs(&self, identity: &Identity, pool: &Arc<Pool>) -> Result<Arc<dyn Objects>> {
        let Some(bucket) = &identity.bucket else {
            return Ok(Arc::new(Table { pool: Arc::clone(pool), area: "blobs" }));
        };
        let place = bucket.strip_prefix("s3://");
        let place = place.ok_or_else(|| Error::Store(format!("`{bucket}` is not s3://BUCKET/PREFIX")))?;
        // In a folder of the home's own, a sweep can meet nothing of another home's.
        let place = format!("{}/{:.16}", place.trim_end_matches('/'), hex::encode(identity.key_check));
        Ok(Arc::new(
            Bucket::new(&place, self.access.clone()).map_err(|cause| Error::Store(cause.to_string()))?,
        ))
    }

    fn found(&self, home: &Home, pool: &Arc<Pool>) -> Result<Identity> {
        schema::upgrade(pool)?;
        let _setup = home.lock_setup()?;
        pool.write_at_leisure(|session| {
            let tables = Tables::Postgres(session);
            tables.lock(Subject::Schema)?;
            if let Some(identity) = tables.identity()? {
                return Ok(identity);
            }
            let identity =
                Identity { key_check: key_check(&home.ensure_key()?), bucket: self.bucket.clone() };
            // The choice is for good, so a bucket that is misspelt or out of reach must be found out now.
            self.blobs(&identity, pool)?.list()?;
            tables.insert_identity(&identity).map(|()| identity)
        })
    }
}

/// Whose ledger a database holds.
pub(crate) struct Identity {
    pub(crate) key_check: [u8; 32],
    pub(crate) bucket: Option<String>,
}

impl Tables<'_> {
    pub(crate) fn identity(self) -> Result<Option<Identity>> {
        self.first("SELECT key_check, bucket FROM home", &[], |row| {
            Ok(Identity { key_check: row.get(0)?, bucket: row.get(1)? })
        })
    }

    pub(crate) fn insert_identity(self, Identity { key_check, bucket }: &Identity) -> Result<()> {
        self.execute("INSERT INTO home (key_check, bucket) VALUES (?1, ?2)", &[key_check, &bucket.as_deref()])
    }
}

/// From now on, a command that forgets to name the store is refused.
pub(crate) fn mark(home: &Home) -> Result<()> {
    if home.is_in_store()? {
        return Ok(());
    }
    write_atomically(&home.store_mark(), b"This home's ledger is in PostgreSQL.\n")
}
