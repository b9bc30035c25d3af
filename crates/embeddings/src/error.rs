//! What can go wrong.

use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// A file or folder of a local model.
    #[error("{} cannot be used for embeddings: {cause}", .path.display())]
    Model { path: PathBuf, cause: String },
    #[error("the embeddings endpoint {0}")]
    Endpoint(String),
    #[error("{model} cannot be fetched: {cause}")]
    Fetch { model: String, cause: String },
}

impl Error {
    pub(crate) fn at<E: ToString>(path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| Self::Model { path: path.into(), cause: cause.to_string() }
    }
}

/// The innermost cause says what happened, and leaves out the address, which may hold a secret.
pub fn cause_of(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
