//! A small run to render.

use countersign_core::event::{PackRef, Status};
use countersign_core::{Decimal, Digest, Language, Origin, Person, RunId, Source, Value};
use countersign_reports::{Error, Subject, Templates};

pub(crate) fn subject<const N: usize>(outputs: [(&str, Value); N]) -> Subject {
    Subject {
        run: RunId(7),
        version: 1,
        waivers: Vec::new(),
        signers: [].into(),
        corrections: Vec::new(),
        pack: PackRef { name: "sample".into(), version: "1".into(), digest: Digest::of("pack") },
        status: Status::Waiting,
        language: Language::En,
        today: "2026-03-01".parse().unwrap(),
        submitted_by: Person::unauthenticated("preparer"),
        model: None,
        overridden_params: Default::default(),
        outputs: outputs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
        checks: Vec::new(),
        open_gates: Vec::new(),
        answers: Vec::new(),
        links: [(Digest::of("file"), "sources/report.pdf".to_owned())].into(),
    }
}

pub(crate) fn number(text: &str) -> Value {
    Decimal::from_str_exact(text).unwrap().into()
}

pub(crate) fn source(page: Option<u32>, cell: Option<&str>) -> Source {
    Source {
        file: "report.pdf".into(),
        digest: Digest::of("file"),
        page,
        area: None,
        cell: cell.map(Into::into),
        quote: "1,250".into(),
        paragraph: None,
        line: None,
        chosen_by: None,
    }
}

pub(crate) fn on_page(value: Value, page: u32) -> Value {
    value.with_origin(Origin::Read(source(Some(page), None)))
}

pub(crate) fn try_render(path: &str, template: &str, subject: &Subject) -> Result<String, Error> {
    Templates::load([(path, template)])?.render(path, subject)
}

pub(crate) fn html(template: &str, subject: &Subject) -> String {
    try_render("report.html", template, subject).unwrap()
}
