//! Packs, secrets, and runs' uses of files.

use countersign_core::RunId;

use super::Tables;
use crate::cell::Row;
use crate::error::{Error, Result};
use crate::lock::Subject;
use crate::rows::{BlobId, FileRow, Pseudonym, RunNumber};

impl Tables<'_> {
    pub(crate) fn has_pack(self, name: &Pseudonym) -> Result<bool> {
        Ok(self.first("SELECT 1 FROM packs WHERE name = ?1", &[name], |_| Ok(()))?.is_some())
    }

    pub(crate) fn pack(self, name: &Pseudonym) -> Result<Option<Vec<u8>>> {
        self.first("SELECT content FROM packs WHERE name = ?1", &[name], |row| row.get(0))
    }

    pub(crate) fn insert_pack(self, name: &Pseudonym, content: &[u8]) -> Result<()> {
        self.execute(
            "INSERT INTO packs (name, content) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            &[name, &content],
        )
    }

    pub(crate) fn file(self, run: RunNumber, name: &Pseudonym) -> Result<Option<FileRow>> {
        self.first("SELECT blob, wrapped_key FROM files WHERE name = ?1 AND run = ?2", &[name, &run], file)
    }

    /// The latest run that uses the file.
    pub(crate) fn run_with_file(self, name: &Pseudonym) -> Result<Option<RunId>> {
        let sql = "SELECT id FROM files JOIN runs ON number = run WHERE name = ?1 ORDER BY run DESC LIMIT 1";
        self.first(sql, &[name], |row| row.get(0))
    }

    /// Fails with [`Error::Swept`] if the blob has been discarded since it was staged.
    pub(crate) fn put_file(self, run: RunNumber, name: &Pseudonym, file: &FileRow) -> Result<()> {
        self.rely_on(Subject::Blobs)?;
        let discarded = "SELECT 1 FROM discarded WHERE blob = ?1";
        if self.is_shared() && self.first(discarded, &[&file.blob], |_| Ok(()))?.is_some() {
            return Err(Error::Swept);
        }
        let sql = "INSERT INTO files (name, run, blob, wrapped_key) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT (name, run) DO UPDATE SET blob = excluded.blob, wrapped_key = excluded.wrapped_key";
        self.execute(sql, &[name, &run, &file.blob, &file.wrapped_key])
    }

    pub(crate) fn files(self, run: RunNumber) -> Result<Vec<(Pseudonym, FileRow)>> {
        self.all("SELECT blob, wrapped_key, name FROM files WHERE run = ?1", &[&run], |row| {
            Ok((row.get(2)?, file(row)?))
        })
    }

    /// Those that some run refers to.
    pub(crate) fn blobs(self) -> Result<Vec<BlobId>> {
        self.all("SELECT DISTINCT blob FROM files", &[], |row| row.get(0))
    }

    /// True if no run refers to the blob. Then none ever can, so it is safe to remove. Only for PostgreSQL.
    pub(crate) fn discard(self, blob: &BlobId) -> Result<bool> {
        self.lock(Subject::Blobs)?;
        if self.first("SELECT 1 FROM files WHERE blob = ?1 LIMIT 1", &[blob], |_| Ok(()))?.is_some() {
            return Ok(false);
        }
        self.execute("INSERT INTO discarded (blob) VALUES (?1) ON CONFLICT DO NOTHING", &[blob])
            .map(|()| true)
    }

    pub(crate) fn secret(self, name: &Pseudonym) -> Result<Option<Vec<u8>>> {
        self.first("SELECT content FROM secrets WHERE name = ?1", &[name], |row| row.get(0))
    }

    pub(crate) fn put_secret(self, name: &Pseudonym, content: &[u8]) -> Result<()> {
        self.lock(Subject::Name(name))?;
        let sql = "INSERT INTO secrets (name, content) VALUES (?1, ?2)
                   ON CONFLICT (name) DO UPDATE SET content = excluded.content";
        self.execute(sql, &[name, &content])
    }
}

fn file(row: &dyn Row) -> Result<FileRow> {
    Ok(FileRow { blob: row.get(0)?, wrapped_key: row.get(1)? })
}
