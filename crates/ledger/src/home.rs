//! The home folder: what is where, and how it comes to exist.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zeroize::Zeroizing;

use crate::error::{Error, Result};
use crate::keys::{Key, random};
use crate::sqlite::Database;

#[derive(Debug)]
pub(crate) struct Home {
    folder: PathBuf,
}

impl Home {
    /// Opens the home, making it first if need be. The database is the last thing to be put in place, so a
    /// home that has one is complete, and one that has none is simply made again.
    pub(crate) fn open(folder: &Path) -> Result<(Self, Database, Key)> {
        let home = Self::at(folder)?;
        if !exists(&home.database())? {
            home.create()?;
        }
        let database = Database::open(home.database())?;
        let key = read_key(&home.key())?;
        if database.read(|tables| tables.key_check())? != key_check(&key) {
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
        if Database::has_remains(&self.database()) || has_key && exists(&self.owners())? {
            return Err(Error::MissingDatabase(self.database()));
        }
        if !has_key {
            write_key(&self.key(), &Key::generate()?)?;
        }
        let check = key_check(&read_key(&self.key())?);
        put_in_place(&self.database(), |draft, _| Database::create(draft, &check))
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

fn key_check(key: &Key) -> [u8; 32] {
    key.derive("check", &[])
}

pub(crate) fn exists(path: &Path) -> Result<bool> {
    path.try_exists().map_err(Error::io(path))
}

/// Makes a folder that only its owner may enter, unless it is there already.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(Error::io(path))?;
    sync_parent(path)
}

/// An empty folder made for us becomes ours alone. One that holds other things, or that is not ours to
/// change, keeps its permissions; the files that we put in it are private all the same.
fn close_if_empty(folder: &Path) {
    #[cfg(unix)]
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).ok();
    }
}

/// Opens an empty file that only its owner may read.
pub(crate) fn create_file(path: &Path) -> Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path).map_err(Error::io(path))
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    put_in_place(path, |draft, mut file| file.write_all(bytes).map_err(Error::io(draft)))
}

/// Fills a draft, and gives it its name once it is on disk.
pub(crate) fn put_in_place(path: &Path, fill: impl FnOnce(&Path, &File) -> Result<()>) -> Result<()> {
    // Two processes may be mending the same blob at once.
    let draft = path.with_added_extension(hex::encode(random::<8>()?)).with_added_extension("draft");
    let file = create_file(&draft)?;
    let filled = fill(&draft, &file).and_then(|()| sync(&file, &draft));
    // Closing any handle of a database drops the whole process's locks on it, so close before it is in use.
    drop(file);
    if filled.is_err() {
        fs::remove_file(&draft).ok();
    }
    filled?;
    fs::rename(&draft, path).map_err(Error::io(path))?;
    sync_parent(path)
}

/// A new name survives a power cut only once its folder is synced.
pub(crate) fn sync_parent(path: &Path) -> Result<()> {
    // The parent of a bare name is the empty path, which cannot be opened.
    match path.parent().map(|parent| Path::new(".").join(parent)) {
        Some(parent) if cfg!(unix) => sync(&File::open(&parent).map_err(Error::io(&parent))?, path),
        _ => Ok(()),
    }
}

fn sync(file: &File, path: &Path) -> Result<()> {
    #[cfg(feature = "faults")]
    if crate::faults::Disk::of(path).is_some() {
        return Ok(());
    }
    file.sync_all().map_err(Error::io(path))
}

/// A folder that does not exist has none.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(Error::io(folder)),
    }
}
