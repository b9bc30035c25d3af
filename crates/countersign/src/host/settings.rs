//! How much a host takes on.

use std::num::NonZero;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HostSettings {
    /// The most runs that are worked at once.
    pub concurrency: NonZero<u16>,
    /// The most runs that may wait for their turn.
    pub backlog: usize,
    /// The same, of one person's runs.
    pub backlog_of_one: usize,
    /// How long work that is under way may go on after the order to stop.
    pub grace_seconds: u16,
}

impl Default for HostSettings {
    fn default() -> Self {
        let concurrency = NonZero::new(u16::try_from(8 * cores()).unwrap_or(u16::MAX));
        Self {
            concurrency: concurrency.unwrap_or(NonZero::<u16>::MIN),
            backlog: 100_000,
            backlog_of_one: 20_000,
            grace_seconds: 25,
        }
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
