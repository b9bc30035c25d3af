//! The files that people have given a run.

use countersign_core::event::Decision;
use countersign_core::{Data, FileRef, Value};

use crate::Run;

impl Run {
    /// Submitted, supplied or read afresh, whether or not others have replaced them since.
    pub fn files(&self) -> Vec<FileRef> {
        let supplied = self.answers().iter().filter_map(|answered| match &answered.answer.decision {
            Decision::Supply(values) => Some(values),
            Decision::Approve | Decision::Reject => None,
        });
        let given = std::iter::once(&self.submission.inputs).chain(supplied);
        given.flat_map(|values| values.values()).flat_map(files_in).chain(self.refreshed_files()).collect()
    }
}

pub(crate) fn files_in(value: &Value) -> Vec<FileRef> {
    match &value.data {
        Data::File(file) => vec![(**file).clone()],
        Data::List(items) => items.iter().flat_map(files_in).collect(),
        Data::Record(fields) => fields.values().flat_map(files_in).collect(),
        _ => Vec::new(),
    }
}
