//! The ZIP container of workbooks and Word documents.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::{Cause, Limit};

pub(crate) type Archive<'b> = ZipArchive<Cursor<&'b [u8]>>;

pub(crate) fn open(bytes: &[u8]) -> Result<Archive<'_>, Cause> {
    // The list of an archive's contents is at its very end.
    ZipArchive::new(Cursor::new(bytes)).map_err(|_| Cause::Truncated)
}

/// Unpacks everything once, to nowhere: the sizes that an archive states may be lies, and this checks its sums.
pub(crate) fn check(archive: &mut Archive<'_>) -> Result<(), Cause> {
    Limit::ExpandedBytes.check(archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(usize::MAX))?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(Cause::damaged)?;
        let mut part = part.take(Limit::ExpandedBytes.most() as u64 + 1);
        unpacked += io::copy(&mut part, &mut io::sink()).map_err(Cause::damaged)? as usize;
        Limit::ExpandedBytes.check(unpacked)?;
    }
    Ok(())
}
