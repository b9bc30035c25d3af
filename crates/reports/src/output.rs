//! For each format, the functions that collect its content and the file that is made of it.

use minijinja::value::Kwargs;
use minijinja::{Captured, Environment, Value as Shown};

use crate::cell::Cell;
use crate::fill::Form;
use crate::format::Format;
use crate::redline::Redline;
use crate::tables::Book;
use crate::{Subject, fill, json, redline, tables};

pub(crate) fn install(environment: &mut Environment<'static>, format: Format, subject: &Subject) {
    let language = subject.language;
    environment.add_function("cell", move |value: &Shown, options: Kwargs| {
        Cell::styled(value, &options, language).map(Shown::from_object)
    });
    environment.add_function("differences", redline::differences);
    match format {
        Format::Html | Format::Markdown => {}
        Format::Xlsx => {
            tables::install(environment, language);
            fill::install(environment, subject.files.clone(), language);
        }
        Format::Csv => tables::install(environment, language),
        Format::Json => json::install(environment),
        Format::Docx => redline::install(environment, subject.files.clone(), language),
    }
}

pub(crate) fn finish(mut rendered: Captured, format: Format, subject: &Subject) -> Result<Vec<u8>, String> {
    match format {
        Format::Html | Format::Markdown => Ok(rendered.into_output().into()),
        Format::Xlsx => match (take::<Option<Form>>(&mut rendered), take::<Book>(&mut rendered)) {
            (None, book) => tables::xlsx::write(&book, subject.today, subject.language),
            (Some(form), book) if book.is_empty() => form.write(subject.language),
            _ => Err("a report either fills a workbook or lays out sheets of its own".into()),
        },
        Format::Csv => tables::csv::write(&take(&mut rendered)),
        Format::Json => Ok(take::<json::Document>(&mut rendered).write()),
        Format::Docx => {
            take::<Option<Redline>>(&mut rendered).ok_or("call `redline`, or else `skip`")?.write(subject)
        }
    }
}

/// What the template's calls have collected.
fn take<T: Default + Send + 'static>(rendered: &mut Captured) -> T {
    rendered.with_state_mut(|state| state.get_extension_mut().map(std::mem::take)).unwrap_or_default()
}
