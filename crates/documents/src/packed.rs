//! The files in a ZIP archive, as people send them.

use std::io::{self, Cursor, Read, Seek};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use zip::read::{Config, ZipFileEntry, ZipReadOptions};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use crate::Cause;

/// An archive with one of these at its top is a document: Office Open XML, OpenDocument or EPUB, and OFD.
const DOCUMENT_PARTS: [&[u8]; 3] = [b"[Content_Types].xml", b"mimetype", b"OFD.xml"];

/// A ZIP archive that is not a document in its own right.
#[derive(Debug)]
pub struct Packed<R> {
    archive: ZipIterable<R>,
}

/// A file in an archive, not yet unpacked.
#[derive(Debug)]
pub struct PackedFile {
    /// Its folders and then its name. None of them is empty, `.` or `..`.
    pub path: Vec<String>,
    entry: ZipFileEntry<'static>,
}

impl<R: Read + Seek> Packed<R> {
    /// None for anything else, and for an archive that has lost its end: a [`Reader`](crate::Reader) says so.
    pub fn open(mut input: R) -> Option<Self> {
        let mut start = [0; 4];
        input.read_exact(&mut start).ok().filter(|()| matches!(&start, b"PK\x03\x04" | b"PK\x05\x06"))?;
        let mut archive = ZipIterable::try_new(input, Config::default()).ok()?;
        let is_document = archive.files().ok()?.flatten().any(|it| DOCUMENT_PARTS.contains(&it.name_raw()));
        (!is_document).then_some(Self { archive })
    }

    /// Files and folders together.
    pub fn entries(&self) -> usize {
        self.archive.len()
    }

    /// In the order of their paths. Two may have the same one.
    pub fn files(&mut self) -> Result<Vec<PackedFile>, Cause> {
        let entries: Vec<_> = self.archive.files().and_then(Iterator::collect).map_err(Cause::damaged)?;
        let encoding = encoding_of(&entries);
        let file = |entry: ZipFileEntry<'static>| {
            let name = match (str::from_utf8(entry.name_raw()), encoding) {
                (Ok(name), _) => name.to_owned(),
                (_, Some(encoding)) => encoding.decode_without_bom_handling(entry.name_raw()).0.into_owned(),
                (_, None) => entry.name().map(Into::into).unwrap_or_default(),
            };
            // Only now, since the second byte of a Chinese character may be a backslash.
            let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
            let path = parts.map(|part| part.replace(char::is_control, "_")).collect();
            (!name.ends_with(['/', '\\'])).then_some(PackedFile { path, entry })
        };
        let mut files: Vec<PackedFile> = entries.into_iter().filter_map(file).collect();
        files.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(files)
    }
}

impl PackedFile {
    /// What the archive says of its size. It never unpacks to more.
    pub fn bytes(&self) -> u64 {
        self.entry.size()
    }

    /// `archive` is what [`Packed::open`] was given.
    pub fn unpack(self, archive: &mut (impl Read + Seek)) -> Result<Vec<u8>, Cause> {
        if self.entry.encrypted() {
            return Err(Cause::PasswordProtected);
        } else if self.entry.is_symlink() {
            return Err(Cause::Unsupported("a link to a file outside the archive".into()));
        }
        let most = self.bytes();
        let file = self.entry.with_reader(archive, ZipReadOptions::new()).map_err(|error| match error {
            ZipError::CompressionMethodNotSupported(_) | ZipError::UnsupportedArchive(_) => {
                Cause::Unsupported("compression other than Deflate".into())
            }
            error => Cause::damaged(error),
        })?;
        let mut content = Cursor::new(Vec::new());
        match io::copy(&mut file.take(most.saturating_add(1)), &mut content).map_err(Cause::damaged)? {
            0 => Err(Cause::Empty),
            bytes if bytes > most => Err(Cause::damaged("it unpacks to more than the archive states")),
            _ => Ok(content.into_inner()),
        }
    }
}

/// Windows writes names in its own code page, and does not say which. None for one of single bytes.
fn encoding_of(entries: &[ZipFileEntry]) -> Option<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for name in entries.iter().map(ZipFileEntry::name_raw).filter(|name| str::from_utf8(name).is_err()) {
        detector.feed(name, false);
        detector.feed(b"\n", false);
    }
    // Names are too short to tell every language apart, so mainland Chinese is presumed where it fits.
    Some(detector.guess(Some(b"cn"), Utf8Detection::Deny)).filter(|encoding| !encoding.is_single_byte())
}
