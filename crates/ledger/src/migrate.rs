//! Moving an embedded home into PostgreSQL. Rows are copied as they are, so every hash, proof and signature holds.

use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::home::{Home, key_check};
use crate::ledger::Ledger;
use crate::lock::Subject;
use crate::objects::{Folder, Objects, Table};
use crate::postgres::{self, Pool, schema};
use crate::sqlite;
use crate::store::{Identity, Store, mark};
use crate::tables::Tables;

/// Each table, and its columns.
const TABLES: [(&str, &str); 14] = [
    ("runs", "number, id, pack, submission, started, wrapped_key"),
    ("heads", "run, length, seal, updated, status, owner, epoch, erased"),
    ("events", "run, sequence, at, kind, commitment, hash, payload"),
    ("nodes", "number, hash"),
    ("checkpoints", "size, note"),
    ("secrets", "name, content"),
    ("packs", "name, content"),
    ("files", "name, run, blob, wrapped_key"),
    ("entries", "run, slot, account, day, tally"),
    ("totals", "account, level, period, tally"),
    ("notes", "account, day, run, slot, note"),
    ("listings", "run, counts, content"),
    ("marks", "run, started, kind, audience, counts, people"),
    ("timers", "run, due"),
];

impl Ledger {
    /// Brings the store's tables up to date and, if the home is embedded, moves its ledger there. Says whether it did.
    ///
    /// The embedded ledger stays on disk and takes no further write. After a failure or a crash, call it again.
    pub fn migrate(home: &Path, store: &Store) -> Result<bool> {
        let (pool, is_embedded) = (store.pool(), Home::at(home)?.is_embedded()?);
        schema::upgrade(&pool)?;
        if !is_embedded {
            return Ok(false);
        }
        let (home, file, key) = Home::open(home)?;
        let (_no_staging, _no_shelving) = (home.lock_blobs()?, home.lock_shelf()?);
        let source = file.connect()?;
        // No one can write from here on. If the move fails, closing the connection lets them again.
        source.begin_writing()?;
        let identity = Identity { key_check: key_check(&key), bucket: store.bucket.clone() };
        match pool.read(|session| Tables::Postgres(session).identity())? {
            None => {
                copy_objects(&home, Tables::Sqlite(&source), &*store.blobs(&identity, &pool)?, &pool)?;
                pool.write_at_leisure(|target| {
                    copy_rows(&source, target, &identity)?;
                    // First, so that at no moment can both be written to.
                    freeze(&source)
                })?;
            }
            // An earlier call got this far, and was cut short.
            Some(found) if found.key_check == identity.key_check && is_copy(&source, &pool)? => {}
            Some(_) => {
                return Err(Error::Store("the database already holds a ledger; give an empty one".into()));
            }
        }
        mark(&home).map(|()| true)
    }
}

fn copy_objects(home: &Home, source: Tables<'_>, target: &dyn Objects, pool: &Arc<Pool>) -> Result<()> {
    let (blobs, shelf) = (Folder(home.blobs()), Folder(home.shelf()));
    // Even with no blob to copy, a bucket that is out of reach must be found out now.
    target.list()?;
    source.blobs()?.iter().try_for_each(|blob| copy_object(&hex::encode(blob), &blobs, target))?;
    let target = Table { pool: Arc::clone(pool), area: "shelf" };
    let mut finished = shelf.list()?.into_iter().filter(|(name, _)| !name.ends_with(".draft"));
    finished.try_for_each(|(name, _)| copy_object(&name, &shelf, &target))
}

fn copy_object(name: &str, from: &dyn Objects, to: &dyn Objects) -> Result<()> {
    let place = from.place(name);
    let mut input = from.open(name)?.ok_or_else(|| Error::Damaged(format!("the stored file {place}")))?;
    to.write(name, &mut |output| io::copy(&mut input, output).map(drop).map_err(Error::io(Path::new(&place))))
}

fn copy_rows(source: &sqlite::Session, target: &postgres::Session, identity: &Identity) -> Result<()> {
    Tables::Postgres(target).lock(Subject::Schema)?;
    Tables::Postgres(target).insert_identity(identity)?;
    let copy = |(table, columns): (&str, &str), from: &str| {
        target
            .copy_in((table, columns), |add| source.each(&format!("SELECT {columns} FROM {from}"), &[], add))
    };
    TABLES.into_iter().try_for_each(|table| copy(table, table.0))?;
    copy(("leaves", "position, run, sequence"), "events")?;
    target.run("SELECT setval(pg_get_serial_sequence('runs', 'number'), max(number)) FROM runs")?;
    target.settle()
}

/// Processes that already have the home open are stopped by the database itself.
fn freeze(source: &sqlite::Session) -> Result<()> {
    for (table, _) in TABLES {
        for change in ["INSERT", "UPDATE", "DELETE"] {
            let trigger = format!(
                "CREATE TRIGGER IF NOT EXISTS moved_{table}_{change} BEFORE {change} ON {table} BEGIN
                 SELECT RAISE(ABORT, 'this ledger has been moved to PostgreSQL; if `migrate` was cut short, run it again');
                 END"
            );
            source.execute(&trigger, &[])?;
        }
    }
    source.commit()
}

/// Whether the store holds the source up to its last event, and the source can have no other.
fn is_copy(source: &sqlite::Session, pool: &Pool) -> Result<bool> {
    let source = Tables::Sqlite(source);
    let last = source.last_position()?;
    let is_frozen = source.count("SELECT count(*) FROM sqlite_schema WHERE name GLOB 'moved_*'")? > 0;
    Ok(is_frozen && source.hash_at(last)? == pool.read(|session| Tables::Postgres(session).hash_at(last))?)
}
