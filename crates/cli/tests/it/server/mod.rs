//! `countersign serve`, used as its clients use it.

mod admission;
mod api;
mod hosting;
mod lists;
mod mcp;
pub(crate) mod site;
mod telemetry;
mod exposure;
mod sessions;
mod staffing;
mod teams;
mod tokens;
mod walk;
mod review;
