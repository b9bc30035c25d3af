//! The section `[shadow]` of the configuration.

use countersign_core::spend::Amounts;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// The models that a candidate may ask, each as a run names it.
    pub models: Vec<String>,
    /// What all shadows together may use of them in a day, in UTC.
    pub day: Amounts,
    /// Whether a candidate may send a connection a read that the live run did not.
    pub fetches: bool,
    /// A server stops following a candidate at this many rounds, so that a forgotten one does not swell the ledger.
    pub most_rounds: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { models: Vec::new(), day: Amounts::new(), fetches: false, most_rounds: 5_000 }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), String> {
        if !self.models.is_empty() && self.day.is_empty() {
            return Err("[shadow] lists `models`, so it needs a cap too, such as `day = {usd = 5}`".into());
        }
        Ok(())
    }
}
