//! The files that people have given a run.

use countersign_core::event::Decision;
use countersign_core::{Data, FileRef, Value};

use crate::Run;

impl Run {
    /// Submitted, supplied or read afresh, whether or not others have replaced them since.
    pub fn files(&self) -> Vec<FileRef> {
        self.files_of(|_| true)
    }

    /// Those among them that the organisation keeps.
    pub fn reference_files(&self) -> Vec<FileRef> {
        self.files_of(|input| self.pack().is_reference(input))
    }

    /// What was read afresh is always among them.
    fn files_of(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<FileRef> {
        let supplied = self.answers().iter().filter_map(|answered| match &answered.answer.decision {
            Decision::Supply(values) => Some(values),
            Decision::Approve | Decision::Reject => None,
        });
        let given = std::iter::once(&self.submission.inputs).chain(supplied);
        let wanted = given.flat_map(|values| values.iter()).filter(|(input, _)| is_wanted(input.as_str()));
        wanted.flat_map(|(_, value)| files_in(value)).chain(self.refreshed_files()).collect()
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
