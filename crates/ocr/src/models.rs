//! The two networks, and the only files that are taken for them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign_core::Digest;
use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value};

/// What is recorded as having read a page. The digests below make the name exact.
pub const MODEL: &str = "PP-OCRv6-small";

/// A published file.
#[derive(Clone, Copy, Debug)]
pub struct Pinned {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

pub const DETECTOR: Pinned = Pinned {
    name: "PP-OCRv6_det_small.onnx",
    bytes: 9_929_594,
    sha256: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
};

pub const RECOGNISER: Pinned = Pinned {
    name: "PP-OCRv6_rec_small.onnx",
    bytes: 21_234_383,
    sha256: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{} cannot be used for OCR: {cause}", .path.display())]
    Model { path: PathBuf, cause: String },
    #[error("OCR failed: {0}")]
    Run(String),
}

impl Pinned {
    /// The content, if it is this file's.
    pub fn take(&self, source: impl Read) -> Result<Vec<u8>, String> {
        let mut content = Vec::new();
        source.take(self.bytes + 1).read_to_end(&mut content).map_err(|error| error.to_string())?;
        if Digest::of(&content).to_string() == self.sha256 {
            Ok(content)
        } else {
            Err(format!("it is not the published file, whose SHA-256 is {}", self.sha256))
        }
    }

    pub fn read(&self, folder: &Path) -> Result<Vec<u8>, Error> {
        let file = File::open(folder.join(self.name)).map_err(|error| error.to_string());
        file.and_then(|file| self.take(file)).map_err(|cause| self.unusable(folder, cause))
    }

    pub(crate) fn load(&self, folder: &Path) -> Result<Model, Error> {
        let model = ModelOptions::with_all_ops().prepack_weights(true).load(self.read(folder)?);
        model.map_err(|error| self.unusable(folder, error.to_string()))
    }

    fn unusable(&self, folder: &Path, cause: String) -> Error {
        Error::Model { path: folder.join(self.name), cause }
    }
}

/// Runs a network on a grey picture whose values go from -1 for black to 1 for white.
pub(crate) fn run<const RANK: usize>(
    model: &Model,
    [height, width]: [usize; 2],
    shades: &[f32],
    pool: Option<&Arc<ThreadPool>>,
) -> Result<([usize; RANK], Vec<f32>), Error> {
    let failed = |error: &dyn std::error::Error| Error::Run(error.to_string());
    let input = Value::from_shape([1, 3, height, width], shades.repeat(3)).map_err(|error| failed(&error))?;
    let mut options = RunOptions::default();
    options.thread_pool = pool.cloned();
    let output = model.run_one(input.into(), Some(options)).map_err(|error| failed(&error))?;
    output.into_shape_vec().map_err(|error| failed(&error))
}
