//! Hosts packs for a team: an HTTP API, the console that is built on it, and MCP.
//!
//! Start with [`Server`]. `access` says who is calling and what they may reach, `api` has the routes, and
//! `admission` what a client may put into a run. The work itself is the library's [`countersign::Host`].

mod access;
mod admission;
mod api;
mod app;
mod assessor;
mod assets;
mod catalogue;
mod config;
mod downloads;
mod extract;
mod form;
mod headers;
mod line;
mod listen;
pub mod mcp;
mod openapi;
mod problem;
mod router;
mod scratch;
mod server;
mod shown;
mod telemetry;
mod viewer;

pub use self::catalogue::Catalogue;
pub use self::config::Config;
pub use self::problem::Problem;
pub use self::server::Server;
pub use self::telemetry::Telemetry;
