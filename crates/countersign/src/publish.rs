//! Writes a run's reports, with copies of its files for their figures to link to.
//!
//! A report is a view of the ledger, not a step, so it can be written again at any time.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use countersign_core::event::{Event, Status, StepEvent};
use countersign_core::{Digest, FileRef, GateId};
use countersign_evidence::files_of;
use countersign_ledger::Recorded;
use countersign_pack::Pack;
use countersign_reports::{AnsweredGate, Files, OpenGate, Subject, Templates, stem_and_ending, url_of};

use crate::canary::{self, RunCanary};
use crate::{Case, Countersign, Directory, Error};

#[derive(Clone, Debug)]
pub struct Report {
    pub name: String,
    pub content: Vec<u8>,
}

pub(crate) fn templates(pack: &Pack) -> Result<Templates, countersign_reports::Error> {
    let paths = pack.files.iter().map(|(path, _)| path);
    let paths = paths.filter(|path| {
        path.starts_with("reports/")
            || path.contains("/reports/shared/")
            || pack.reports.iter().any(|report| report == path)
    });
    Templates::load(paths.filter_map(|path| Some((path, pack.files.text(path)?))))
}

impl Case {
    /// Each report's template and file. Only a run that waits or has completed has reports.
    pub(crate) fn reports(&self, folder: Option<&Path>) -> Vec<(&str, PathBuf)> {
        let recorded = self.run.submission().options.out.as_deref().map(Path::new);
        let folder =
            folder.or(recorded).filter(|_| matches!(self.run.status(), Status::Waiting | Status::Completed));
        // A report that has been signed is never written over.
        let version = Some(self.run.version())
            .filter(|version| *version > 1)
            .map(|version| format!("-v{version}"))
            .unwrap_or_default();
        // Not every report has room for a mark: a regulator's own template has none.
        let mark = if self.run.submission().is_released() { "" } else { "-unreleased" };
        let reports = self.run.pack().reports.iter().filter_map(|template| {
            let (stem, ending) = stem_and_ending(template)?;
            Some((template.as_str(), folder?.join(format!("{stem}-{}{version}{mark}.{ending}", self.id))))
        });
        reports.collect()
    }

    /// Where the run's reports belong, whether or not they have been written.
    pub fn report_paths(&self) -> Vec<PathBuf> {
        self.reports(None).into_iter().map(|(_, path)| path).collect()
    }

    /// It must need no home, since a bundle's reports are rendered again wherever it is verified.
    pub(crate) fn subject(
        &self,
        history: &[Recorded],
        directory: &Directory,
        links: HashMap<Digest, String>,
        files: Files,
        command: impl Fn(&countersign_kernel::OpenGate) -> String,
    ) -> Subject {
        let (run, submission) = (&self.run, self.run.submission());
        let open_gates = run.open_gates().into_iter().map(|open| OpenGate {
            id: GateId { run: self.id, number: open.gate.number },
            command: command(&open),
            slot: open.instance.slot,
            gate: open.gate,
        });
        Subject {
            run: self.id,
            pack: submission.pack.clone(),
            status: run.status(),
            language: run.language(),
            today: submission.today,
            submitted_by: submission.by.clone(),
            model: canary::models(run),
            canary: RunCanary::of(run, run.language())
                .map_or_else(Vec::new, |it| it.sentences(run.language())),
            is_live: submission.released.is_some(),
            overridden_params: submission.params.clone(),
            outputs: run.outputs(),
            checks: run.checks(),
            open_gates: open_gates.collect(),
            answers: self.timed_answers(history),
            waivers: run.waivers().into_iter().cloned().collect(),
            corrections: run.corrections().to_vec(),
            signers: self.signers(directory),
            version: run.version(),
            links,
            files,
        }
    }

    /// The kernel has no clock, so the times come from the ledger's envelopes.
    fn timed_answers(&self, history: &[Recorded]) -> Vec<AnsweredGate> {
        let is_answer = |recorded: &&Recorded| {
            matches!(recorded.event, Event::Step { event: StepEvent::GateAnswered(_), .. })
        };
        let times = history.iter().filter(is_answer).map(|recorded| recorded.at);
        let answers = self.run.answers().iter().zip(times).map(|(answered, at)| AnsweredGate {
            gate: answered.gate.clone(),
            answer: answered.answer.clone(),
            at,
            void: self.run.is_void(answered),
        });
        answers.collect()
    }
}

impl Countersign {
    /// Writes the run's reports to `folder`, or else to the folder that it was started with. One that fails does
    /// not hold back the others.
    pub fn publish(&self, case: &Case, folder: Option<&Path>) -> Result<Vec<PathBuf>, Error> {
        let reports = case.reports(folder);
        if reports.is_empty() {
            return Ok(Vec::new());
        }
        let subject = self.subject_of(case, link_to)?;
        let templates = templates(case.run.pack())?.with_fonts(self.fonts.clone());
        let (mut written, mut faults) = (Vec::new(), Vec::new());
        for (template, path) in reports {
            let outcome = match templates.render(template, &subject) {
                Ok(Some(content)) => self.write_report(case, &path, &content).map(|()| written.push(path)),
                Ok(None) => withdraw(&path),
                Err(fault) => withdraw(&path).and(Err(Error::Write { path, cause: io::Error::other(fault) })),
            };
            faults.extend(outcome.err());
        }
        if faults.is_empty() { Ok(written) } else { Err(Error::Reports(faults)) }
    }

    /// The run's reports as it stands, or only the one of this name. `link` gives the address of each of its files.
    pub fn render(
        &self,
        case: &Case,
        only: Option<&str>,
        link: impl Fn(&FileRef) -> String,
    ) -> Result<Vec<Report>, Error> {
        let (subject, templates) =
            (self.subject_of(case, link)?, templates(case.run.pack())?.with_fonts(self.fonts.clone()));
        let mut reports = Vec::new();
        for (template, path) in case.reports(Some(Path::new(""))) {
            let name = path.display().to_string();
            if only.is_none_or(|only| only == name) {
                reports.extend(templates.render(template, &subject)?.map(|content| Report { name, content }));
            }
        }
        Ok(reports)
    }

    fn subject_of(&self, case: &Case, link: impl Fn(&FileRef) -> String) -> Result<Subject, Error> {
        let history = if case.run.answers().is_empty() { Vec::new() } else { self.history(case.id)? };
        let links = linked(case).map(|file| (file.digest, link(&file))).collect();
        let files = Files::new(files_of(self.runtime.ledger(), case.id), self.reader.clone());
        Ok(case.subject(&history, &*self.directory()?, links, files, |open| {
            self.next_commands(case, open).join(" && ")
        }))
    }

    /// With it go the files that it links to. They come from the ledger, so a link opens what was read even if
    /// the original has changed.
    fn write_report(&self, case: &Case, path: &Path, content: &[u8]) -> Result<(), Error> {
        let is_pdf = content.starts_with(b"%PDF");
        let page = if is_pdf {
            String::from_utf8_lossy(content)
        } else {
            str::from_utf8(content).unwrap_or_default().into()
        };
        for file in linked(case).filter(|file| page.contains(&url_of(&link_to(file)))) {
            let copy = path.with_file_name(link_to(&file));
            if !holds(&copy, file.digest) {
                write_whole(&copy, &self.runtime.ledger().file(case.id, file.digest)?)?;
            }
        }
        // Someone may have it open, which on some systems keeps it from being replaced.
        if holds(path, Digest::of(content)) {
            return Ok(());
        }
        set_aside_if_edited(path)?;
        write_whole(path, content)?;
        receipt_of(path)
            .map_or(Ok(()), |receipt| write_whole(&receipt, Digest::of(content).to_string().as_bytes()))
    }
}

/// Where the digest of a report is kept as it was written, if it is of a kind that people work in.
fn receipt_of(report: &Path) -> Option<PathBuf> {
    let name =
        report.file_name().filter(|_| report.extension().is_some_and(|it| it == "docx" || it == "xlsx"))?;
    Some(report.with_file_name(".written").join(name))
}

/// A person's work in a report is never lost to a newer one.
fn set_aside_if_edited(report: &Path) -> Result<(), Error> {
    let (Some(receipt), Ok(content)) = (receipt_of(report), fs::read(report)) else { return Ok(()) };
    let digest = Digest::of(content).to_string();
    if fs::read_to_string(receipt).is_ok_and(|written| written == digest) {
        return Ok(());
    }
    let ending = report.extension().unwrap_or_default().to_string_lossy();
    let aside = report.with_extension(format!("edited-{digest:.8}.{ending}"));
    fs::rename(report, &aside).map_err(|cause| Error::Write { path: aside, cause })
}

/// A larger file is no use behind a link, and copying it would take longer than the run.
fn linked(case: &Case) -> impl Iterator<Item = FileRef> {
    const MAX_COPIED_BYTES: u64 = 64 << 20;
    case.run.files().into_iter().filter(|file| file.bytes <= MAX_COPIED_BYTES)
}

fn link_to(file: &FileRef) -> String {
    let name = Path::new(&file.name).file_name().unwrap_or("file".as_ref()).to_string_lossy();
    format!("sources/{:.16}/{name}", file.digest)
}

fn holds(path: &Path, digest: Digest) -> bool {
    fs::read(path).is_ok_and(|content| Digest::of(content) == digest)
}

/// An earlier draft must not stand in for a report that the run no longer gives.
fn withdraw(path: &Path) -> Result<(), Error> {
    set_aside_if_edited(path)?;
    let removed = if path.is_file() { fs::remove_file(path) } else { Ok(()) };
    removed.map_err(|cause| Error::Write { path: path.into(), cause })
}

/// A reader sees the old file or the new one, never half of one. Only its owner may read it.
pub(crate) fn write_whole(path: &Path, content: &[u8]) -> Result<(), Error> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(content)?;
        file.persist(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|cause| Error::Write { path: path.into(), cause })
}
