//! `countersign serve`, used as its clients use it.

mod admission;
mod api;
mod exposure;
mod hosting;
mod lists;
mod mcp;
mod review;
mod sessions;
pub(crate) mod site;
mod staffing;
mod teams;
mod telemetry;
mod tokens;
mod walk;
