//! Finding a version of a pack: the live one, the candidate, or one of the past.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use countersign_core::Digest;
use countersign_core::event::Event;
use countersign_core::release::Version;
use countersign_governance::Directory;
use countersign_ledger::Ledger;
use countersign_pack::{Pack, PackFiles};
use countersign_runtime::{Error as RuntimeError, shipped_versions_run};

use crate::{Countersign, Error, Setup, packs, setup, shipped_packs};

/// Fewer could be taken for the number of a release.
const MIN_DIGEST_DIGITS: usize = 8;

/// The shipped packs that have been loaded. The ledger need not hold them.
#[derive(Debug, Default)]
pub(crate) struct Shipped(Mutex<HashMap<String, Arc<Pack>>>);

/// What a name on the command line stands for.
enum Meant<'n> {
    Stored(Digest),
    /// A shipped pack or a folder.
    Outside(&'n str),
}

impl Setup {
    /// Names the home whose versions [`Self::load_version`] goes by. It need not exist, and is not made.
    #[must_use]
    pub fn with_versions_of(self, home: Option<PathBuf>) -> Self {
        Self { versions_of: home, ..self }
    }

    /// As [`Countersign::load_pack`], before the home is open.
    pub fn load_version(&self, name: &str) -> Result<Arc<Pack>, Error> {
        let home = self.versions_of.as_deref().filter(|home| self.has_store() || Ledger::exists(home));
        let ledger = home.map(|home| self.open_ledger(home)).transpose()?;
        let mut directory = Directory::default();
        for recorded in ledger.as_ref().map(Ledger::system).transpose()?.iter().flat_map(|(all, _)| all) {
            if let Event::System(event) = &recorded.event {
                directory.apply(event).map_err(RuntimeError::from)?;
            }
        }
        match (meant(&directory, ledger.as_ref(), name)?, ledger) {
            (Meant::Stored(digest), Some(ledger)) => {
                let files = PackFiles::from_bytes(&ledger.pack(digest)?);
                self.check_pack(files.map_err(|_| RuntimeError::DamagedPack(digest))?)
            }
            (Meant::Outside(name), _) => self.load_pack(name),
            (Meant::Stored(_), None) => self.load_pack(name),
        }
    }
}

impl Countersign {
    /// A pack's name means its live version. `NAME@candidate`, `NAME@shipped`, `NAME@NUMBER` and `NAME@DIGEST`
    /// mean others, and anything else is a folder.
    pub fn load_pack(&self, name: &str) -> Result<Arc<Pack>, Error> {
        match meant(&*self.directory()?, Some(self.runtime.ledger()), name)? {
            Meant::Stored(digest) => self.version(digest),
            Meant::Outside(name) => self.pack_outside(name),
        }
    }

    /// That of the latest release, or else the shipped one. A folder is never live.
    pub fn live_pack(&self, name: &str) -> Result<Arc<Pack>, Error> {
        self.find_live_pack(name)?.ok_or_else(|| Error::NotLive(name.into()))
    }

    pub fn live_version(&self, name: &str) -> Result<Option<Version>, Error> {
        match self.directory()?.live_release(name) {
            // It is known even if it no longer loads, so that it can be replaced.
            Some(live) => Ok(Some(live.release.version.clone())),
            None => Ok(self.shipped_pack(name)?.as_deref().map(Pack::as_version)),
        }
    }

    pub(crate) fn is_live(&self, pack: &Pack) -> Result<bool, Error> {
        Ok(self.directory()?.released(&pack.id, packs::is_shipped(&pack.id)).is_some())
    }

    /// The names of the packs that have a live version: the shipped ones first.
    pub fn live_packs(&self) -> Result<Vec<String>, Error> {
        let directory = self.directory()?;
        let is_own = |name: &&str| directory.live_release(name).is_some() && !is_shipped(name);
        let own = directory.versioned_packs().filter(is_own).map(String::from);
        Ok(shipped_packs().map(String::from).chain(own).collect())
    }

    /// Every version that has been live here, the most recent first, with repeats.
    pub fn past_versions(&self, name: &str) -> Result<Vec<Version>, Error> {
        past_versions(&*self.directory()?, Some(self.runtime.ledger()), name)
    }

    /// The version that a release made live, by its number, or any that has been live, by the start of its digest.
    pub fn past_version(&self, name: &str, which: &str) -> Result<Digest, Error> {
        past_version(&*self.directory()?, Some(self.runtime.ledger()), name, which)
    }

    /// Any version that the ledger keeps or this program ships.
    pub fn version(&self, digest: Digest) -> Result<Arc<Pack>, Error> {
        match self.runtime.kept_pack(digest) {
            Err(absent @ RuntimeError::Ledger(countersign_ledger::Error::NoSuchPack(_))) => {
                let name = shipped_packs().find(|name| packs::shipped_digest(name) == Some(digest));
                name.map_or_else(|| Err(absent.into()), |name| self.pack_outside(name))
            }
            kept => Ok(kept?),
        }
    }

    /// Puts a version in the ledger, where it outlasts its folder and this program.
    pub async fn keep_version(&self, pack: &Arc<Pack>) -> Result<(), Error> {
        Ok(self.runtime.keep_pack(pack).await?)
    }

    pub fn find_live_pack(&self, name: &str) -> Result<Option<Arc<Pack>>, Error> {
        match self.directory()?.live_release(name) {
            Some(live) => self.version(live.release.version.pack.digest).map(Some),
            None => self.shipped_pack(name),
        }
    }

    pub(super) fn shipped_pack(&self, name: &str) -> Result<Option<Arc<Pack>>, Error> {
        is_shipped(name).then(|| self.pack_outside(name)).transpose()
    }

    /// A shipped pack, or else the folder of that name.
    pub(super) fn pack_outside(&self, name: &str) -> Result<Arc<Pack>, Error> {
        if let Some(pack) = self.shipped.loaded().get(name) {
            return Ok(pack.clone());
        }
        let pack = setup::check_pack(packs::find(name)?, &self.runtime.resources().skills)?;
        if is_shipped(name) {
            self.shipped.loaded().insert(name.into(), pack.clone());
        }
        Ok(pack)
    }
}

impl Shipped {
    fn loaded(&self) -> MutexGuard<'_, HashMap<String, Arc<Pack>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn is_shipped(name: &str) -> bool {
    shipped_packs().any(|shipped| shipped == name)
}

fn meant<'n>(directory: &Directory, ledger: Option<&Ledger>, text: &'n str) -> Result<Meant<'n>, Error> {
    let is_known = |name: &str| is_shipped(name) || directory.versioned_packs().any(|known| known == name);
    let (name, which) = text.split_once('@').filter(|(name, _)| is_known(name)).unwrap_or((text, "live"));
    let digest = match (which, directory.live_release(name)) {
        ("live", Some(live)) => live.release.version.pack.digest,
        ("live", None) if name != text && !is_shipped(name) => return Err(Error::NotLive(name.into())),
        ("live", None) => return Ok(Meant::Outside(name)),
        ("shipped", _) if is_shipped(name) => return Ok(Meant::Outside(name)),
        ("candidate", _) => directory.open_candidate(name)?.candidate.version.pack.digest,
        _ => past_version(directory, ledger, name, which)?,
    };
    Ok(Meant::Stored(digest))
}

/// From a first release on, the system stream alone says which they are, as it must for a verifier.
fn past_versions(directory: &Directory, ledger: Option<&Ledger>, name: &str) -> Result<Vec<Version>, Error> {
    match ledger.filter(|_| directory.live_release(name).is_none()) {
        Some(ledger) => Ok(shipped_versions_run(ledger, name)?),
        None => Ok(directory.past_versions(name).cloned().collect()),
    }
}

fn past_version(
    directory: &Directory,
    ledger: Option<&Ledger>,
    name: &str,
    which: &str,
) -> Result<Digest, Error> {
    let numbered = directory.releases(name).iter().filter(|signed| signed.number.to_string() == which);
    let begins = |digest: &Digest| which.len() >= MIN_DIGEST_DIGITS && digest.to_string().starts_with(which);
    let by_digest =
        past_versions(directory, ledger, name)?.into_iter().map(|it| it.pack.digest).filter(begins);
    let mut found: BTreeSet<_> = numbered.map(|it| it.release.version.pack.digest).chain(by_digest).collect();
    found.pop_first().filter(|_| found.is_empty()).ok_or_else(|| {
        Error::Usage(format!(
            "`{which}` names no one version that `{name}` has had here: give the number of a release, or \
             {MIN_DIGEST_DIGITS} or more digits of a digest, from `release status {name}`"
        ))
    })
}
