//! Pages for a model to look at where OCR fell short, and what it says is on them. That is only ever a suggestion.

use std::collections::BTreeSet;

use countersign_core::located::Unread;
use countersign_core::numeral::{self, Notation};
use countersign_core::{FileRef, UnknownKind, Value, Wording};

use super::Spread;
use super::grade::{Grade, State};
use crate::statements::chart::{Figure, fill};
use crate::statements::filing::Line;

const MOST_PICTURES: usize = 8;
/// Of what a model writes, no more than a figure's worth reaches the person who is asked.
const MOST_CHARACTERS: usize = 40;

impl Spread<'_> {
    /// The scanned pages of statements with figures in doubt and, if a statement is lacking, the unread pages.
    pub(crate) fn pictures(&self, files: &[FileRef]) -> Value {
        if self.filing.coverage.iter().all(|file| file.unread.is_empty() && file.scanned.is_empty()) {
            return Value::list([]);
        }
        let figures = self.figures(&self.tie_out());
        let open: Vec<Figure> = figures
            .iter()
            .filter(|(_, grade)| grade.state == State::NeedsReview)
            .map(|(it, _)| *it)
            .collect();
        let views = open.iter().filter_map(|figure| self.choice(figure.kind, figure.year)).map(|it| it.view);
        let scanned = views.flat_map(|view| {
            let lines = view.statement.lines.iter().filter(|line| line.place.ocr().is_some());
            lines.map(move |Line { page, .. }| (0, &view.statement.file.name, *page))
        });
        let is_lacking = open.iter().any(|figure| self.choice(figure.kind, figure.year).is_none());
        let unread = self.filing.coverage.iter().filter(|_| is_lacking).flat_map(|file| {
            file.unread
                .iter()
                .map(|(page, cause)| (1 + u8::from(*cause != Unread::Illegible), &file.file, *page))
        });
        let wanted = self.chart.figures.iter().filter(|(figure, _)| open.contains(figure));
        let wanted = Value::list(
            wanted.map(|(figure, entry)| format!("{}: {}", figure.name, entry.definition).into()),
        );
        let picture = |(_, name, page): (u8, &String, u32)| {
            let file = files.iter().find(|file| file.name == *name)?;
            Some(Value::record([
                ("key", format!("{name}:{page}").into()),
                ("wanted", wanted.clone()),
                ("sheet", Value::record([("picture", file.clone().into()), ("page", page.into())])),
            ]))
        };
        let pages: BTreeSet<_> = scanned.chain(unread).collect();
        Value::list(pages.into_iter().filter_map(picture).take(MOST_PICTURES))
    }

    /// Adds what a model read to a figure that needs review, and that still does.
    pub(super) fn with_transcript(&self, figure: Figure, grade: Grade) -> Grade {
        if grade.state != State::NeedsReview || self.entered(figure).is_some() {
            return grade;
        }
        let is_figure = |text: &str| {
            let mut notations = [Notation::Point, Notation::Comma].into_iter();
            text.len() <= MOST_CHARACTERS
                && notations.any(|notation| numeral::parse(text, notation).is_some())
        };
        let answers = self.transcripts.items().zip(self.pictures.items());
        let mut read = answers.flat_map(|(answer, shown)| {
            let found: Vec<Value> = answer.field("found").items().collect();
            found.into_iter().map(move |found| (found, shown.field("sheet")))
        });
        let Some((found, sheet)) = read.find(|(found, _)| {
            found.field("figure").as_text() == Some(figure.name)
                && found.field("printed").as_text().is_some_and(is_figure)
        }) else {
            return grade;
        };
        let text = |value: Value| {
            Wording::from(String::from_iter(
                value.to_text().unwrap_or_default().chars().take(MOST_CHARACTERS),
            ))
        };
        let (printed, unit) = (text(found.field("printed")), text(found.field("unit")));
        let (file, page) =
            (Wording::from(sheet.field("picture").to_text().unwrap_or_default()), text(sheet.field("page")));
        let values = [
            ("reason", &grade.reason),
            ("printed", &printed),
            ("unit", &unit),
            ("file", &file),
            ("page", &page),
        ];
        let reason = fill(&self.chart.say.transcribed, &values);
        let judged = Value {
            origin: found.field("printed").origin,
            ..Value::unknown(UnknownKind::Unsettled, reason.clone())
        };
        Grade { value: grade.value.clone().or(Some(judged)), reason, ..grade }
    }
}
