//! The home folder: what is where, and how it comes to exist.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zeroize::Zeroizing;

use crate::disk::{close_if_empty, create_file, create_folder, exists, put_in_place, write_atomically};
use crate::error::{Error, Result};
use crate::keys::Key;
use crate::sqlite;
use crate::tables::Tables;

#[derive(Debug)]
pub(crate) struct Home {
    folder: PathBuf,
}

impl Home {
    /// Opens the home, making it first if need be. The database is the last thing to be put in place, so a
    /// home that has one is complete, and one that has none is simply made again.
    pub(crate) fn open(folder: &Path) -> Result<(Self, sqlite::File, Key)> {
        let home = Self::at(folder)?;
        if home.is_in_store()? {
            return Err(Error::Moved(home.folder));
        }
        if !exists(&home.database())? {
            home.create()?;
        }
        let database = sqlite::File::open(home.database())?;
        let key = read_key(&home.key())?;
        if database.read(|session| Tables::Sqlite(session).key_check())? != Some(key_check(&key)) {
            return Err(Error::WrongKey(home.key()));
        }
        // It is also the sign, should the database ever go missing, that there was one.
        create_folder(&home.owners())?;
        Ok((home, database, key))
    }

    pub(crate) fn at(folder: &Path) -> Result<Self> {
        Ok(Self { folder: std::path::absolute(folder).map_err(Error::io(folder))? })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn erasures(&self) -> PathBuf {
        self.folder.join("erasures")
    }

    pub(crate) fn blobs(&self) -> PathBuf {
        self.folder.join("blobs")
    }

    pub(crate) fn shelf(&self) -> PathBuf {
        self.folder.join("knowledge")
    }

    pub(crate) fn owners(&self) -> PathBuf {
        self.folder.join("owners")
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.folder.join("ledger.db")
    }

    pub(crate) fn key(&self) -> PathBuf {
        self.folder.join("home.key")
    }

    pub(crate) fn store_mark(&self) -> PathBuf {
        self.folder.join("store")
    }

    /// Whether its ledger is in PostgreSQL.
    pub(crate) fn is_in_store(&self) -> Result<bool> {
        exists(&self.store_mark())
    }

    /// Whether it has, or has lost, a ledger of its own.
    pub(crate) fn is_embedded(&self) -> Result<bool> {
        Ok(!self.is_in_store()? && (exists(&self.database())? || exists(&self.owners())?))
    }

    /// Call it with the setup locked.
    pub(crate) fn ensure_key(&self) -> Result<Key> {
        if !exists(&self.key())? {
            write_key(&self.key(), &Key::generate()?)?;
        }
        read_key(&self.key())
    }

    /// Keeps a sweep away until the file is dropped.
    pub(crate) fn share_blobs(&self) -> Result<File> {
        self.lock("blobs.lock", File::lock_shared)
    }

    /// Waits until no one is adding or copying blobs, and keeps them away until the file is dropped.
    pub(crate) fn lock_blobs(&self) -> Result<File> {
        self.lock("blobs.lock", File::lock)
    }

    /// Waits until no one is changing or copying the shelf, and keeps them away until the file is dropped.
    pub(crate) fn lock_shelf(&self) -> Result<File> {
        self.lock("knowledge.lock", File::lock)
    }

    /// None while someone else is sending notices.
    pub(crate) fn try_lock_outbox(&self) -> Result<Option<File>> {
        let path = self.folder.join("notices.lock");
        let file = create_file(&path)?;
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            taken => taken.map(|()| Some(file)).map_err(|error| Error::io(&path)(error.into())),
        }
    }

    /// Makes the folder, and keeps others from making a home in it until the file is dropped.
    pub(crate) fn lock_setup(&self) -> Result<File> {
        create_folder(&self.folder)?;
        close_if_empty(&self.folder);
        self.lock("setup.lock", File::lock)
    }

    fn lock(&self, name: &str, take: fn(&File) -> io::Result<()>) -> Result<File> {
        let path = self.folder.join(name);
        let file = create_file(&path)?;
        take(&file).map_err(Error::io(&path))?;
        Ok(file)
    }

    fn create(&self) -> Result<()> {
        let _setup = self.lock_setup()?;
        if exists(&self.database())? {
            return Ok(());
        }
        let has_key = exists(&self.key())?;
        if sqlite::File::has_remains(&self.database()) || has_key && exists(&self.owners())? {
            return Err(Error::MissingDatabase(self.database()));
        }
        let check = key_check(&self.ensure_key()?);
        put_in_place(&self.database(), |draft, _| sqlite::File::create(draft, &check))
    }
}

pub(crate) fn read_key(path: &Path) -> Result<Key> {
    let text = Zeroizing::new(fs::read(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::MissingKey(path.into()),
        _ => Error::io(path)(cause),
    })?);
    hex::FromHex::from_hex(text.trim_ascii()).map(Key::new).map_err(|_| Error::WrongKey(path.into()))
}

pub(crate) fn write_key(path: &Path, key: &Key) -> Result<()> {
    write_atomically(path, Zeroizing::new(hex::encode(key.secret())).as_bytes())
}

pub(crate) fn key_check(key: &Key) -> [u8; 32] {
    key.derive("check", &[])
}
