//! Embeddings from tiny models that the tests build, and from servers on loopback.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod endpoint;
mod hub;
mod local;
mod stand_in;
mod tiny;

use std::path::Path;

use countersign_embeddings::Embedder;

fn embedder(section: &str, home: &Path) -> Embedder {
    Embedder::configured(&toml::from_str(section).unwrap(), home, home).unwrap()
}
