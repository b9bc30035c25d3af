//! Why a message was not delivered. No cause holds a secret or a URL.

use std::time::Duration;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// This process cannot use the channel, though one with another environment may.
    #[error("{0}")]
    Unconfigured(String),
    /// It is worth trying again, after `wait` if the receiver named one.
    #[error("{cause}")]
    Unavailable { cause: String, wait: Option<Duration> },
    /// The receiver will never take this message.
    #[error("{0}")]
    Rejected(String),
}

impl Failure {
    pub(crate) fn unavailable(cause: impl Into<String>) -> Self {
        Self::Unavailable { cause: cause.into(), wait: None }
    }
}
