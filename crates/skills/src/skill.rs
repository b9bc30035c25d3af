//! What the skills of every domain do alike.

use std::sync::{Arc, Mutex, PoisonError};

use countersign_core::{
    Data, Fault, FaultClass, FileRef, Language, Parameter, Signature, Type, UnknownKind, Value,
};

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

/// The files of a list. One that could not be taken out of its folder or archive is an unreadable file.
pub(crate) fn files(list: &Value) -> Result<Vec<&FileRef>, Fault> {
    let items = list.as_list().unwrap_or(std::slice::from_ref(list));
    let mut unknowns = list.as_list().into_iter().flatten().filter_map(Value::as_unknown);
    match unknowns.find(|unknown| unknown.kind != UnknownKind::Missing) {
        Some(lost) => Err(Fault::new(FaultClass::Data, "unreadable_file", lost.cause.get(Language::En))),
        None => Ok(items.iter().filter_map(Value::as_file).collect()),
    }
}

/// A field of a record, which is missing if it has no value.
pub(crate) fn field(name: &str, value: Option<impl Into<Value>>) -> (&str, Value) {
    (name, value.map_or_else(|| Value::missing(name), Into::into))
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
