//! A file on its way into the ledger, and digests of streams.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use countersign_core::Digest;
use sha2::{Digest as _, Sha256};

const BUFFER_BYTES: usize = 256 << 10;

#[derive(Clone, Debug)]
pub enum Upload {
    Bytes(Vec<u8>),
    /// It is never held whole. Storing it fails if it no longer has this digest.
    Large {
        path: PathBuf,
        digest: Digest,
    },
}

impl Upload {
    pub fn large(path: &Path) -> io::Result<Self> {
        Ok(Self::Large { path: path.into(), digest: digest_of(File::open(path)?)? })
    }

    pub fn digest(&self) -> Digest {
        match self {
            Self::Bytes(bytes) => Digest::of(bytes),
            Self::Large { digest, .. } => *digest,
        }
    }
}

impl<T: Into<Vec<u8>>> From<T> for Upload {
    fn from(bytes: T) -> Self {
        Self::Bytes(bytes.into())
    }
}

pub fn digest_of(input: impl Read) -> io::Result<Digest> {
    let mut hashing = Expecting { input, hash: Sha256::new(), digest: None };
    io::copy(&mut BufReader::with_capacity(BUFFER_BYTES, &mut hashing), &mut io::sink())?;
    Ok(Digest(hashing.hash.finalize().into()))
}

/// A stream that fails at its end unless what it gave had the expected digest.
#[derive(Debug)]
pub struct Expecting<R> {
    input: R,
    hash: Sha256,
    digest: Option<Digest>,
}

impl<R> Expecting<R> {
    pub fn new(input: R, digest: Digest) -> Self {
        Self { input, hash: Sha256::new(), digest: Some(digest) }
    }
}

impl<R: Read> Read for Expecting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.hash.update(buffer.get(..count).unwrap_or_default());
        let has_ended = count == 0 && !buffer.is_empty();
        if has_ended
            && self.digest.is_some_and(|digest| digest != Digest(self.hash.clone().finalize().into()))
        {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it changed while it was being read"));
        }
        Ok(count)
    }
}
