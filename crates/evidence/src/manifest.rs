//! What the home signs: the digest of every other file, and where each stream ends.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use countersign_core::{Digest, RunId, Timestamp};
use countersign_ledger::Expecting;
use countersign_ledger::proof::PublicKey;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::archive::Archive;
use crate::flaw::{Flaw, none_of};

pub(crate) const FORMAT: u32 = 1;
/// The version of the program, which is what renders reports and the index page.
pub(crate) const RENDERER: &str = env!("CARGO_PKG_VERSION");

pub(crate) mod path {
    pub(crate) const MANIFEST: &str = "manifest.json";
    pub(crate) const SIGNATURE: &str = "manifest.sig";
    pub(crate) const EVENTS: &str = "events.jsonl";
    pub(crate) const SYSTEM: &str = "system.jsonl";
    pub(crate) const CHECKPOINT: &str = "checkpoint.txt";
    pub(crate) const EARLIER: &str = "earlier.json";
    pub(crate) const SKILLS: &str = "skills.json";
    pub(crate) const KEYS: &str = "keys.json";
    pub(crate) const ACTS: &str = "acts.json";
    pub(crate) const OUTPUTS: &str = "outputs.json";
    pub(crate) const INDEX: &str = "index.html";
    pub(crate) const NOT_RENDERED: &str = "not-rendered.txt";
    pub(crate) const PACK: &str = "pack/";
    pub(crate) const SOURCES: &str = "sources/";
    pub(crate) const REPORTS: &str = "reports/";
    /// What verifying starts from, besides the pack and the sources. It makes every other file again.
    pub(crate) const GIVEN: [&str; 5] = [EVENTS, SYSTEM, CHECKPOINT, EARLIER, SKILLS];
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    pub format: u32,
    pub renderer: String,
    pub run: RunId,
    pub exported: Timestamp,
    pub key: PublicKey,
    /// A proof shows that an event is in the tree, but not that it was the last. This does.
    pub head: Head,
    pub system_head: Head,
    pub files: BTreeMap<String, Digest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Head {
    pub length: u64,
    pub hash: Digest,
}

/// An archive that holds exactly what its signed manifest lists.
pub(crate) struct Bundle {
    pub manifest: Manifest,
    archive: Archive,
}

impl Bundle {
    pub(crate) fn open(archive: Archive) -> Result<Self, Vec<Flaw>> {
        let bundle = Self { manifest: read_manifest(&archive)?, archive };
        let (listed, present) = (&bundle.manifest.files, bundle.archive.names());
        let is_own = |name: &str| [path::MANIFEST, path::SIGNATURE].contains(&name);
        let added = present.iter().filter(|name| !listed.contains_key(*name) && !is_own(name));
        let added = added.map(|name| Flaw::new(name, "it has been added: the manifest does not list it"));
        none_of(added.chain(listed.keys().filter_map(|name| bundle.check(name).err())))?;
        Ok(bundle)
    }

    /// It is hashed on every reading, so the file cannot be swapped while it is being verified.
    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>, Flaw> {
        let content = self.archive.read(name)?;
        self.expect(name, Digest::of(&content)).map(|()| content)
    }

    /// The same for a source of any size. A stream that has been changed fails at its end.
    pub(crate) fn stream(&self, name: &str) -> Result<Box<dyn Read + Send>, Flaw> {
        Ok(match self.archive.stream(name)?.zip(self.manifest.files.get(name)) {
            Some((stream, digest)) => Box::new(Expecting::new(stream, *digest)),
            None => Box::new(Cursor::new(self.read(name)?)),
        })
    }

    fn check(&self, name: &str) -> Result<(), Flaw> {
        self.expect(name, self.archive.digest(name)?)
    }

    fn expect(&self, name: &str, found: Digest) -> Result<(), Flaw> {
        if self.manifest.files.get(name) == Some(&found) {
            Ok(())
        } else {
            Err(Flaw::new(name, "it has been changed: its digest is not the one in the manifest"))
        }
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, name: &str) -> Result<T, Flaw> {
        parse(name, &self.read(name)?)
    }

    pub(crate) fn text(&self, name: &str) -> Result<String, Flaw> {
        String::from_utf8(self.read(name)?).map_err(|error| Flaw::new(name, error))
    }
}

fn read_manifest(archive: &Archive) -> Result<Manifest, Flaw> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let bytes = archive.read(path::MANIFEST)?;
    let Versioned { format } = parse(path::MANIFEST, &bytes)?;
    if format != FORMAT {
        let cause = format!("the bundle has format {format}, and this program reads format {FORMAT}");
        return Err(Flaw::new(path::MANIFEST, cause));
    }
    let manifest: Manifest = parse(path::MANIFEST, &bytes)?;
    let signature = archive.read(path::SIGNATURE)?;
    if !str::from_utf8(&signature).is_ok_and(|note| manifest.key.vouches_for(&bytes, note)) {
        let place = format!("{} or {}", path::MANIFEST, path::SIGNATURE);
        return Err(Flaw::new(place, "one of them has been changed: the signature does not fit"));
    }
    Ok(manifest)
}

fn parse<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, Flaw> {
    serde_json::from_slice(bytes).map_err(|error| Flaw::new(name, format_args!("it is malformed: {error}")))
}

/// JSON for people to read too.
pub(crate) fn pretty(name: &str, value: &impl Serialize) -> Result<Vec<u8>, Flaw> {
    let text = serde_json::to_string_pretty(value).map_err(|error| Flaw::new(name, error))?;
    Ok((text + "\n").into_bytes())
}
