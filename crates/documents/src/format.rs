//! Tells a file's format from its content.

use crate::{Cause, archive};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    Pdf,
    /// PNG, JPEG or TIFF.
    Photo,
    Docx,
    Xlsx,
    Xls,
    Text,
}

const PHOTOS: [&[u8]; 4] = [b"\x89PNG", b"\xFF\xD8\xFF", b"II*\0", b"MM\0*"];

const UNSUPPORTED: [(&[u8], &str); 6] = [
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"{\\rtf", "an RTF document"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"Rar!\x1A", "a RAR archive, which must be unpacked first"),
    (b"7z\xBC\xAF", "a 7-Zip archive, which must be unpacked first"),
];

/// Viewers accept a PDF whose header follows this much of something else.
const PREAMBLE_BYTES: usize = 1024;

impl Format {
    pub(crate) fn of(bytes: &[u8]) -> Result<Self, Cause> {
        if bytes.trim_ascii().is_empty() {
            Err(Cause::Empty)
        } else if bytes.starts_with(b"PK\x03\x04") {
            Self::of_archive(bytes)
        } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            Ok(Self::Xls)
        } else if PHOTOS.iter().any(|start| bytes.starts_with(start)) {
            Ok(Self::Photo)
        } else if matches!(bytes.get(4..12), Some(b"ftypheic" | b"ftypheix" | b"ftypmif1")) {
            Err(Cause::Unsupported("a HEIC photo, which a phone can export as JPEG".to_owned()))
        } else if let Some((_, name)) = UNSUPPORTED.iter().find(|(start, _)| bytes.starts_with(start)) {
            Err(Cause::Unsupported((*name).to_owned()))
        } else if bytes.windows(6).take(PREAMBLE_BYTES).any(|window| matches!(window, b"%PDF-1" | b"%PDF-2"))
        {
            Ok(Self::Pdf)
        } else {
            Ok(Self::Text)
        }
    }

    fn of_archive(bytes: &[u8]) -> Result<Self, Cause> {
        let archive = archive::open(bytes)?;
        let has = |name| archive.index_for_name(name).is_some();
        let has_folder = |folder: &[u8]| archive.file_names_raw().any(|name| name.starts_with(folder));
        let others = [
            ("ppt/presentation.xml", "a PowerPoint presentation"),
            ("xl/workbook.bin", "a binary workbook (XLSB)"),
            ("content.xml", "an OpenDocument file"),
        ];
        let other = others.into_iter().find(|(part, _)| has(part)).map(|(_, name)| name);
        match other.or((!has("[Content_Types].xml")).then_some("a ZIP archive")) {
            Some(name) => Err(Cause::Unsupported(name.to_owned())),
            None if has_folder(b"xl/") => Ok(Self::Xlsx),
            None => Ok(Self::Docx),
        }
    }
}
