//! The warehouse through its public API. All names and figures are fictional.
#![cfg(test)]

mod contracts;
mod formats;
mod guards;
mod layers;
mod postgres;
mod properties;
mod saving;
mod support;
mod wide;
