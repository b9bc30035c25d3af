//! Renders a case's reports and throws them away, since many faults of a template show only then.

use std::path::Path;
use std::sync::Arc;

use countersign_core::{FileRef, RunId, Timestamp};
use countersign_documents::Reader;
use countersign_kernel::Run;
use countersign_reports::{AnsweredGate, Files};
use countersign_tools::Files as _;

use super::files::CaseFiles;
use crate::{Case, Directory, publish};

/// Why each report that cannot be written fails.
pub(super) fn unwritable(run: &Run, files: Arc<CaseFiles>, reader: &Reader) -> Vec<String> {
    let fault = |cause| format!("a report cannot be written: {cause}");
    let templates = match publish::templates(run.pack()) {
        Ok(templates) => templates,
        Err(cause) => return vec![fault(cause)],
    };
    let case = Case { id: RunId(1), run: run.clone() };
    let links = run.files().into_iter().map(|file| (file.digest, file.name)).collect();
    let fetch = move |file: &FileRef| files.read(file).map_err(|fault| fault.to_string());
    let files = Files::new(Arc::new(fetch), reader.clone());
    let mut subject = case.subject(&[], &Directory::default(), links, files, |_| String::new());
    // With no ledger, the answers have no times.
    subject.answers.extend(run.answers().iter().map(|answered| AnsweredGate {
        gate: answered.gate.clone(),
        answer: answered.answer.clone(),
        at: Timestamp::UNIX_EPOCH,
        void: run.is_void(answered),
    }));
    let reports = case.reports(Some(Path::new(""))).into_iter();
    let mut faults: Vec<String> =
        reports.filter_map(|(template, _)| templates.render(template, &subject).err()).map(fault).collect();
    // A page and the documents that are set from it fail alike.
    faults.dedup();
    faults
}
