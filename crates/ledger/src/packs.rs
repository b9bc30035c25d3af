//! The packs that runs started with, each stored once.

use countersign_core::Digest;

use crate::compression;
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::rows::Pseudonym;
use crate::tables::Tables;

impl Ledger {
    /// Keeps a pack and gives its digest. One that is already there costs no commit.
    pub async fn store_pack(&self, bytes: Vec<u8>) -> Result<Digest> {
        let digest = Digest::of(&bytes);
        let name = self.pack_name(digest);
        if !self.database.read(|tables| tables.has_pack(&name))? {
            let content = self.key.encrypt(&name, compression::shrink(bytes))?;
            self.writer.write(move |tables| tables.insert_pack(&name, &content)).await?;
        }
        Ok(digest)
    }

    pub fn pack(&self, digest: Digest) -> Result<Vec<u8>> {
        self.database.read(|tables| self.read_pack(tables, digest))
    }

    pub(crate) fn read_pack(&self, tables: Tables<'_>, digest: Digest) -> Result<Vec<u8>> {
        let name = self.pack_name(digest);
        let content = tables.pack(&name)?.ok_or(Error::NoSuchPack(digest))?;
        let bytes = self.key.decrypt(&name, &content).and_then(compression::expand);
        bytes.ok_or_else(|| Error::Damaged(format!("the stored pack {digest}")))
    }

    fn pack_name(&self, digest: Digest) -> Pseudonym {
        self.key.pseudonym("pack", &[&digest.0])
    }
}
