//! What can go wrong.

use countersign_core::Digest;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{file}, {place}: {cause}")]
    Input { file: String, place: String, cause: String },
    #[error("{file}: {cause}")]
    File { file: String, cause: String },
    #[error(transparent)]
    Document(#[from] countersign_documents::ReadError),
    #[error("`{0}` cannot name a knowledge base: use up to 64 letters, digits, `-` and `_`")]
    BadName(String),
    #[error("there is no knowledge base `{0}` in this home")]
    NoSuchBase(String),
    #[error("the knowledge base `{base}` has no entry or file `{name}`")]
    NoSuchEntry { base: String, name: String },
    #[error("there is no embedding model: fetch one, or name one under [embeddings] in the configuration")]
    NoModel,
    #[error("the embedding model gave vectors of {found} numbers, where the base's have {expected}")]
    OtherDimensions { found: usize, expected: usize },
    #[error("the stored knowledge {0} is missing or damaged; restore it from a backup")]
    Damaged(Digest),
    #[error("the stored knowledge cannot be read, and may need a newer version of Countersign: {0}")]
    Format(#[from] serde_json::Error),
    #[error(transparent)]
    Embeddings(#[from] countersign_embeddings::Error),
    #[error(transparent)]
    Ledger(#[from] countersign_ledger::Error),
}

impl Error {
    /// Whether the caller asked for something that cannot be done, as opposed to something having broken.
    pub fn is_usage(&self) -> bool {
        match self {
            Self::Embeddings(error) => matches!(error, countersign_embeddings::Error::Model { .. }),
            Self::OtherDimensions { .. } | Self::Damaged(_) | Self::Format(_) | Self::Ledger(_) => false,
            _ => true,
        }
    }

    pub(crate) fn at(source: &crate::Source, cause: impl ToString) -> Self {
        Self::Input { file: source.file.clone(), place: source.place.clone(), cause: cause.to_string() }
    }

    pub(crate) fn in_file(file: &str, cause: impl ToString) -> Self {
        Self::File { file: file.into(), cause: cause.to_string() }
    }
}
