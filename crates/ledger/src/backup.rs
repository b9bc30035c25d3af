//! Backups. One is a home without its key: a snapshot of the database, the blobs and the shelf.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use countersign_core::RunId;

use crate::database::Database;
use crate::disk::{create_folder, exists, files_in, put_in_place, sync_parent};
use crate::error::{Error, Result};
use crate::home::{Home, read_key, write_key};
use crate::kept::unusable;
use crate::ledger::Ledger;
use crate::sqlite;

impl Ledger {
    /// Copies the home as it stands at one moment into an empty folder, while others go on using it. The home
    /// key goes to `key_file`, which may already hold it.
    pub fn backup(&self, folder: &Path, key_file: &Path) -> Result<()> {
        let Database::Embedded(database) = &self.database else {
            return Err(Error::Store(
                "back up PostgreSQL and the bucket with their own tools, and `home.key` apart from both"
                    .into(),
            ));
        };
        if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(unusable(folder, "a backup needs a folder that is empty or new"));
        }
        create_folder(folder)?;
        self.save_key(key_file, folder)?;
        let backup = Home::at(folder)?;
        let _no_sweep = self.home.share_blobs()?;
        // The database gets its name last, so a backup that has one is complete.
        put_in_place(&backup.database(), |draft, _| {
            database.copy_to(draft)?;
            copy_files(&self.home.blobs(), &backup.blobs())?;
            copy_files(&self.home.erasures(), &backup.erasures())?;
            let _no_writer = self.home.lock_shelf()?;
            copy_files(&self.home.shelf(), &backup.shelf())
        })
    }

    fn save_key(&self, key_file: &Path, backup: &Path) -> Result<()> {
        let key_file = &std::path::absolute(key_file).map_err(Error::io(key_file))?;
        if is_within(key_file, backup) || self.holds(key_file) {
            return Err(unusable(key_file, "the key must be saved outside both the backup and the home"));
        }
        if !exists(key_file)? {
            key_file.parent().map_or(Ok(()), create_folder)?;
            return write_key(key_file, &self.key);
        }
        match read_key(key_file) {
            Ok(saved) if saved.secret() == self.key.secret() => Ok(()),
            _ => {
                Err(unusable(key_file, "it holds something other than this home's key, and is left as it is"))
            }
        }
    }

    /// Whether a path lies in the home, and so is not kept elsewhere.
    pub fn holds(&self, path: &Path) -> bool {
        is_within(path, self.home.folder())
    }

    /// Makes a home from a backup, in a folder that has no ledger, and gives the runs that it erased again.
    ///
    /// It learns of later erasures from the notes in that folder and in each of `erasures`, which are folders of
    /// checkpoints or homes. The runs are erased before the home can be opened.
    pub async fn restore(
        home: &Path,
        backup: &Path,
        key_file: &Path,
        erasures: &[PathBuf],
    ) -> Result<Vec<RunId>> {
        let (home, backup, key) = (Home::at(home)?, Home::at(backup)?, read_key(key_file)?);
        if !exists(&backup.database())? || sqlite::File::has_remains(&backup.database()) {
            return Err(unusable(backup.folder(), "it is not a complete backup"));
        }
        let _setup = home.lock_setup()?;
        let other_key = exists(&home.key())? && read_key(&home.key())?.secret() != key.secret();
        if other_key
            || home.is_in_store()?
            || exists(&home.database())?
            || sqlite::File::has_remains(&home.database())
        {
            return Err(unusable(home.folder(), "it already holds a home: restore into an empty folder"));
        }
        let draft = Draft::new(home.folder().join("restore.draft"))?;
        copy_file(&backup.database(), &draft.0.database())?;
        copy_files(&backup.blobs(), &draft.0.blobs())?;
        copy_files(&backup.erasures(), &draft.0.erasures())?;
        copy_files(&backup.shelf(), &draft.0.shelf())?;
        write_key(&draft.0.key(), &key)?;

        let ledger = Self::open(draft.0.folder()).map_err(|error| match error {
            Error::WrongKey(_) => unusable(key_file, "it is not the key of this backup"),
            Error::NewerFormat { found, supported, .. } => {
                Error::NewerFormat { path: backup.database(), found, supported }
            }
            Error::NotALedger(_) => Error::NotALedger(backup.database()),
            other => other,
        })?;
        let mut folders = vec![home.erasures()];
        for folder in erasures {
            folders.extend([folder.clone(), Home::at(folder)?.erasures()]);
        }
        let erased = ledger.undone_erasures(&folders)?;
        for &run in &erased {
            ledger.destroy_key(run).await?;
        }
        ledger.clear_remains(Vec::new()).await?;
        drop(ledger);
        draft.move_to(&home)?;
        Ok(erased)
    }
}

/// A home that is being restored. Whatever is left of it is removed.
struct Draft(Home);

impl Draft {
    fn new(folder: PathBuf) -> Result<Self> {
        if exists(&folder)? {
            fs::remove_dir_all(&folder).map_err(Error::io(&folder))?;
        }
        create_folder(&folder)?;
        Home::at(&folder).map(Self)
    }

    /// With `owners` first and the database last, a home that is cut short here says that it needs restoring.
    fn move_to(&self, home: &Home) -> Result<()> {
        create_folder(&home.owners())?;
        for part in [Home::blobs, Home::erasures, Home::shelf] {
            let (from, to) = (part(&self.0), part(home));
            for name in file_names(&from)? {
                create_folder(&to)?;
                rename(&from.join(&name), &to.join(&name))?;
            }
        }
        rename(&self.0.key(), &home.key())?;
        rename(&self.0.database(), &home.database())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_dir_all(self.0.folder()).ok();
    }
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(Error::io(to))?;
    sync_parent(to)
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    for name in file_names(from)? {
        create_folder(to)?;
        match copy_file(&from.join(&name), &to.join(&name)) {
            // A blob that was staged for a run that was then refused.
            Err(_) if !exists(&from.join(&name))? => {}
            copied => copied?,
        }
    }
    Ok(())
}

fn copy_file(from: &Path, to: &Path) -> Result<()> {
    let mut source = File::open(from).map_err(Error::io(from))?;
    put_in_place(to, |draft, mut file| io::copy(&mut source, &mut file).map(drop).map_err(Error::io(draft)))
}

/// Those of finished files.
fn file_names(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = files_in(folder)?.into_iter();
    let finished = paths.filter(|path| path.extension().is_none_or(|extension| extension != "draft"));
    Ok(finished.filter_map(|path| path.file_name().map(PathBuf::from)).collect())
}

/// It goes by the nearest ancestor that exists, with links followed.
fn is_within(path: &Path, folder: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    real.zip(folder.canonicalize().ok()).is_some_and(|(path, folder)| path.starts_with(folder))
}
