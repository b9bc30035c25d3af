//! The subject, its checks and its origins, in the shape that templates see.

use std::collections::HashMap;

use countersign_core::act::Warrant;
use countersign_core::event::{Correction, Decision, Gate, Status, Waiver};
use countersign_core::{
    Check, Decimal, Digest, Language, Operand, Origin, Source, Timestamp, Unknown, Value, Wording,
};
use minijinja::value::Serde;
use minijinja::{Value as Shown, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::traced::Traced;
use crate::{AnsweredGate, OpenGate, Subject};

/// What is left cannot name a scheme, end an attribute or end a Markdown link.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A relative path, as a link.
pub fn url_of(path: &str) -> String {
    utf8_percent_encode(path, ENCODED).to_string()
}

/// Shows things in one report's language, with links to that report's copies of the files.
#[derive(Debug)]
pub(crate) struct Viewer {
    pub(crate) language: Language,
    urls: HashMap<Digest, String>,
}

impl Viewer {
    pub(crate) fn new(subject: &Subject) -> Self {
        let urls = subject.links.iter().map(|(file, path)| (*file, url_of(path)));
        Self { language: subject.language, urls: urls.collect() }
    }

    pub(crate) fn without_links(language: Language) -> Self {
        Self { language, urls: HashMap::new() }
    }

    pub(crate) fn globals(&self, subject: &Subject) -> [(&'static str, Shown); 18] {
        [
            ("run", subject.run.to_string().into()),
            ("pack", Serde(&subject.pack).into()),
            ("status", subject.status.name().into()),
            ("draft", (subject.status != Status::Completed).into()),
            ("language", subject.language.code().into()),
            ("today", subject.today.to_string().into()),
            ("submitted_by", Serde(&subject.submitted_by).into()),
            ("model", subject.model.as_deref().into()),
            ("canary", subject.canary.iter().map(String::as_str).collect()),
            ("released", (subject.is_live && subject.overridden_params.is_empty()).into()),
            ("overridden_params", Traced::show(subject.overridden_params.clone().into())),
            ("outputs", Traced::show(subject.outputs.clone().into())),
            ("checks", subject.checks.iter().map(|check| self.check(check, subject)).collect()),
            ("waivers", subject.waivers.iter().map(|it| waiver(it, subject)).collect()),
            ("corrections", subject.corrections.iter().map(|it| correction(it, subject)).collect()),
            ("version", subject.version.into()),
            ("open_gates", subject.open_gates.iter().map(|open| self.open_gate(open)).collect()),
            ("answers", subject.answers.iter().map(|it| self.answer(it, subject)).collect()),
        ]
    }

    pub(crate) fn link(&self, file: Digest, page: Option<u32>) -> Option<Shown> {
        let url = self.urls.get(&file)?;
        Some(Shown::from_safe_string(page.map_or_else(|| url.clone(), |page| format!("{url}#page={page}"))))
    }

    pub(crate) fn unknown(&self, unknown: &Unknown) -> Shown {
        context! { kind => Serde(unknown.kind), cause => unknown.cause.get(self.language) }
    }

    pub(crate) fn origin(&self, origin: &Origin) -> Shown {
        match origin {
            Origin::Read(source) => context! {
                kind => "read",
                file => &source.file,
                page => source.page,
                cell => source.cell.as_deref(),
                paragraph => source.paragraph,
                line => source.line,
                place => place(source).map(|place| place.get(self.language).to_owned()),
                quote => &source.quote,
                ocr => source.ocr.as_deref(),
                chosen_by => source.chosen_by.as_ref().map(ToString::to_string),
                link => self.link(source.digest, source.page),
            },
            Origin::Computed(computation) => context! {
                kind => "computed",
                step => &computation.slot.step,
                by => &computation.by,
                version => &computation.version,
                formula => &computation.formula,
                inputs => computation.inputs.iter().map(operand).collect::<Shown>(),
            },
            Origin::Fetched { tool, .. } => context! { kind => "fetched", tool },
            Origin::Retrieved { passage, source, .. } => context! { kind => "retrieved", passage, source },
            Origin::Copied { run, .. } => context! { kind => "copied", run => run.to_string() },
            Origin::Judged { model, .. } => context! { kind => "judged", model },
            Origin::Entered { by, reason } => context! { kind => "entered", by => Serde(by), reason },
        }
    }

    fn check(&self, check: &Check, subject: &Subject) -> Shown {
        let waived = subject.waivers.iter().any(|waiver| waiver.check == check.id);
        context! {
            id => &check.id,
            title => check.title.get(self.language),
            result => Serde(check.result),
            reason => check.reason.get(self.language),
            severity => Serde(check.severity),
            mandatory => check.mandatory,
            waived,
            blocks_signing => check.blocks_signing() && !waived,
            basis => check.basis.as_ref().map(|basis| basis.get(self.language)),
            difference => check.difference.map(|difference| Traced::show(difference.into())),
            origin => check.origin.as_ref().map(|origin| self.origin(origin)),
        }
    }

    fn gate(&self, gate: &Gate) -> Shown {
        context! {
            kind => Serde(gate.kind),
            role => &gate.role,
            reason => gate.reason.get(self.language),
            content => gate.content.to_string(),
        }
    }

    fn open_gate(&self, open: &OpenGate) -> Shown {
        context! {
            id => open.id.to_string(),
            step => &*open.slot.step,
            item => open.slot.item.as_deref(),
            gate => self.gate(&open.gate),
            command => &open.command,
        }
    }

    fn answer(&self, AnsweredGate { gate, answer, at, void }: &AnsweredGate, subject: &Subject) -> Shown {
        let (decision, supplied) = match &answer.decision {
            Decision::Approve => ("approve", None),
            Decision::Reject => ("reject", None),
            Decision::Supply(values) => ("supply", Some(Traced::show(values.clone().into()))),
        };
        context! {
            gate => self.gate(gate),
            by => Serde(&answer.by),
            decision,
            supplied,
            reason => answer.reason.as_deref(),
            at => time(*at),
            void,
            warrant => warrant(answer.warrant.as_ref(), subject),
        }
    }
}

fn place(source: &Source) -> Option<Wording> {
    let numbered = |number: Option<u32>, en, zh| {
        number.map(|number| Wording::new(format!("{en} {number}"), format!("第 {number} {zh}")))
    };
    let scanned = source.page.filter(|_| source.ocr.is_some());
    (scanned.map(|page| Wording::new(format!("p. {page} (OCR)"), format!("第 {page} 页（OCR）"))))
        .or_else(|| numbered(source.page, "p.", "页"))
        .or_else(|| source.cell.as_ref().map(|cell| Wording::new(cell.as_str(), cell.as_str())))
        .or_else(|| numbered(source.paragraph, "paragraph", "段"))
        .or_else(|| numbered(source.line, "line", "行"))
}

fn time(at: Timestamp) -> String {
    at.strftime("%Y-%m-%d %H:%M:%S UTC").to_string()
}

/// What is shown with a name wherever it has signed.
fn warrant(warrant: Option<&Warrant>, subject: &Subject) -> Option<Shown> {
    let warrant = warrant?;
    let (seal, mark) = (warrant.seal(), warrant.mark());
    let signer = mark.as_ref().and_then(|mark| subject.signers.get(mark));
    Some(context! {
        by_policy => mark.is_none(),
        attested_by => warrant.attestation().map(|attestation| attestation.platform.to_string()),
        name => signer.map(|signer| signer.name.as_str()),
        key_reset_at => signer.and_then(|signer| signer.key_reset_at).map(time),
        credential => seal.and_then(|seal| seal.credential.as_deref()),
        on_behalf_of => warrant.on_behalf_of(),
        key => seal.map(|seal| seal.key.as_str()),
        at => mark.is_some().then(|| time(warrant.at())),
    })
}

fn waiver(waiver: &Waiver, subject: &Subject) -> Shown {
    context! { check => &waiver.check, by => Serde(&waiver.by), reason => &waiver.reason, warrant => warrant(waiver.warrant.as_ref(), subject) }
}

fn correction(correction: &Correction, subject: &Subject) -> Shown {
    context! {
        path => correction.path.join("."),
        old => Traced::show(correction.old.clone()),
        new => Traced::show(correction.new.clone()),
        by => Serde(&correction.by),
        reason => &correction.reason,
        warrant => warrant(correction.warrant.as_ref(), subject),
    }
}

/// An operand keeps its value as text. Turned back into a value, it can be formatted and linked like any other.
fn operand(Operand { path, value, source }: &Operand) -> Shown {
    let data = match value.as_deref() {
        None => Value::missing(path),
        Some(text) => {
            let number = Decimal::from_str_exact(text).ok().filter(|number| number.to_string() == text);
            number.map_or_else(|| text.into(), Value::from)
        }
    };
    let value = Value { origin: source.clone().map(|source| Origin::Read(source).into()), ..data };
    context! { path, value => Shown::from_object(Traced(value)) }
}
