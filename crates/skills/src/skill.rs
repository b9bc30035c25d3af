//! What the skills of every domain do alike.

use std::sync::{Arc, Mutex, PoisonError};

use countersign_core::{Data, Fault, FaultClass, Parameter, Signature, Type, Value};

/// Loading a pack and running it ask for the same data to be compiled several times, so the last is kept.
pub(crate) struct Compiled<T>(Mutex<Option<(Data, Arc<T>)>>);

impl<T> Compiled<T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub(crate) fn get(
        &self,
        source: &Value,
        compile: impl FnOnce(&Value) -> Result<T, String>,
    ) -> Result<Arc<T>, String> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, compiled)) = last.as_ref().filter(|(data, _)| *data == source.data) {
            return Ok(compiled.clone());
        }
        let compiled = Arc::new(compile(source)?);
        *last = Some((source.data.clone(), compiled.clone()));
        Ok(compiled)
    }
}

/// Does work that keeps a core busy.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Fault> + Send + 'static,
) -> Result<T, Fault> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| control("tool_crashed", cause))?
}

pub(crate) fn control(code: &str, cause: impl ToString) -> Fault {
    Fault::new(FaultClass::Control, code, cause.to_string())
}

pub(crate) fn signature<const N: usize>(
    version: &str,
    parameters: [(&str, Parameter); N],
    returns: Type,
) -> Signature {
    let parameters = parameters.into_iter().map(|(name, parameter)| (name.to_owned(), parameter)).collect();
    Signature { version: version.into(), parameters, returns }
}
