//! Passphrases in requests, and the bound on the work that they cause.

use std::fmt;
use std::ops::Deref;

use axum::http::StatusCode;
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::Problem;
use crate::line::Line;

const MIN_CHARACTERS: usize = 12;
/// Each takes 64 MiB and a core.
const AT_ONCE: usize = 2;
const MAX_IN_LINE: usize = 64;

/// A passphrase or another secret. It is wiped when it is dropped, and left out of `Debug`.
#[derive(Clone, ToSchema)]
#[schema(value_type = String, format = Password)]
pub(crate) struct Passphrase(Zeroizing<String>);

/// Lets a few requests at a time run Argon2. Hanging up does not keep a wrong passphrase from being counted.
pub(super) fn stretcher() -> Line {
    Line::new(AT_ONCE, MAX_IN_LINE, "too many passphrases are being checked")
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
