//! Passphrases in requests, and the bound on the work that they cause.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use axum::http::StatusCode;
use countersign::Error;
use serde::{Deserialize, Deserializer};
use tokio::sync::Semaphore;
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::Problem;

const MIN_CHARACTERS: usize = 12;
/// Each takes 64 MiB and a core.
const AT_ONCE: usize = 2;
const MAX_IN_LINE: usize = 64;

/// A passphrase or another secret. It is wiped when it is dropped, and left out of `Debug`.
#[derive(Clone, ToSchema)]
#[schema(value_type = String, format = Password)]
pub(crate) struct Passphrase(Zeroizing<String>);

/// Lets a few requests at a time run Argon2.
#[derive(Debug)]
pub(crate) struct Stretcher {
    line: Arc<Semaphore>,
    turns: Arc<Semaphore>,
}

impl Passphrase {
    /// For one that is being chosen.
    pub(crate) fn long_enough(self) -> Result<Self, Problem> {
        if self.trim().chars().count() >= MIN_CHARACTERS {
            return Ok(self);
        }
        let detail = format!("a passphrase has at least {MIN_CHARACTERS} characters");
        Err(Problem::new(StatusCode::UNPROCESSABLE_ENTITY, "weak_passphrase", detail))
    }
}

impl Deref for Passphrase {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Passphrase {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(|text| Self(text.into()))
    }
}

impl fmt::Debug for Passphrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Passphrase")
    }
}

impl Default for Stretcher {
    fn default() -> Self {
        Self { line: Semaphore::new(MAX_IN_LINE).into(), turns: Semaphore::new(AT_ONCE).into() }
    }
}

impl Stretcher {
    /// Once begun, the work runs to its end in its turn. So hanging up neither frees the turn early, nor keeps a
    /// wrong passphrase from being counted.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Problem> {
        let busy =
            |_| Problem::new(StatusCode::TOO_MANY_REQUESTS, "busy", "too many passphrases are being checked");
        let place = self.line.clone().try_acquire_owned().map_err(busy)?;
        let turn = self.turns.clone().acquire_owned().await.map_err(Problem::internal)?;
        let done = tokio::spawn(async move {
            let _held = (place, turn);
            work.await
        });
        Ok(done.await??)
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn work_keeps_its_turn_when_its_client_leaves_and_the_line_is_bounded() {
        let stretcher = Stretcher::default();
        for _ in 0..AT_ONCE {
            assert!(stretcher.run(pending::<Result<(), Error>>()).now_or_never().is_none());
        }
        let mut line: Vec<_> =
            (AT_ONCE..MAX_IN_LINE).map(|_| stretcher.run(async { Ok(()) }).boxed()).collect();
        for _ in 0..2 {
            assert!(line.iter_mut().all(|waiting| waiting.now_or_never().is_none()));
            tokio::task::yield_now().await;
        }
        assert_eq!(stretcher.run(async { Ok(()) }).await.unwrap_err().status, 429);
    }
}
