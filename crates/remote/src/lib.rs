//! Connections to PostgreSQL and to S3, made in one way for the ledger, the warehouse and exports.

pub mod postgres;
pub mod s3;
mod transport;

/// Why a connection cannot be made. It never holds a password or a key.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// Drivers keep the server's own words in an error's source.
    pub fn of(error: impl std::error::Error) -> Self {
        Self(error.source().map_or_else(|| error.to_string(), |source| format!("{error}: {source}")))
    }
}
