//! Values from the environment.

use std::fmt;
use std::sync::Arc;

use crate::Failure;

/// Where secrets are read from, by the name of their variable.
#[derive(Clone)]
pub struct Secrets(Arc<Variables>);

type Variables = dyn Fn(&str) -> Option<String> + Send + Sync;

impl Secrets {
    pub fn new(variables: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Self {
        Self(Arc::new(variables))
    }

    /// An empty secret would let anyone sign a callback.
    pub(crate) fn read(&self, variable: &str) -> Result<String, Failure> {
        let value = (self.0)(variable).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
        value.ok_or_else(|| Failure::Unconfigured(format!("the variable {variable} is not set")))
    }
}

impl Default for Secrets {
    fn default() -> Self {
        Self::new(|name| std::env::var(name).ok())
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secrets")
    }
}
