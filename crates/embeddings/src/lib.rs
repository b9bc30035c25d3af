//! Turns texts into vectors, with a model in a folder or behind an endpoint.
//!
//! [`Embedder::configured`] gives the one that a home uses, and [`Hub::fetch`] downloads one. `local` runs an
//! ONNX export or the published weights of a BERT encoder; `endpoint` asks an OpenAI-style server.

mod config;
mod embedder;
mod endpoint;
mod error;
mod hub;
mod local;

pub use config::Config;
pub use embedder::{Embedder, Role};
pub use error::{Error, Result, cause_of};
pub use hub::{DEFAULT_MODEL, Fetched, Hub};
