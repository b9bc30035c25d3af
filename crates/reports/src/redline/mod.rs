//! Comments and tracked changes in a user's own Word document.
//!
//! A template's calls collect a [`Redline`]. `draft` finds where each quote stands, `diff` cuts an edit down to the
//! words that differ, `paragraph` plans the new runs, `additions` the new paragraphs, and `patch` puts them into the
//! XML. Nothing of the original is ever removed, so rejecting our changes gives it back.

mod additions;
mod comments;
mod diff;
mod draft;
mod fields;
mod paragraph;
mod patch;
mod pen;
mod plain;
mod write;

use countersign_core::{FileRef, Language, Source};
use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Environment, Error, State, Value as Shown};

pub(crate) use self::diff::differences;
use crate::Files;
use crate::cell::{Cell, Content};
use crate::filters::{inside, invalid};

const FUEL_PER_MARK: u64 = 1_000;

#[derive(Debug)]
pub(crate) struct Redline {
    file: FileRef,
    bytes: Vec<u8>,
    author: String,
    /// Of the few words that we add to comments.
    language: Language,
    /// The authors whose earlier comments are left out.
    without: Vec<String>,
    marks: Vec<Mark>,
    additions: Vec<Addition>,
}

#[derive(Debug)]
struct Mark {
    /// None for the document as a whole.
    source: Option<Source>,
    comment: Vec<Cell>,
    edit: Option<Edit>,
}

#[derive(Debug)]
struct Edit {
    old: String,
    new: String,
}

#[derive(Debug)]
struct Addition {
    text: String,
    comment: Vec<Cell>,
}

pub(crate) fn install(environment: &mut Environment<'static>, files: Files, language: Language) {
    environment.add_function("redline", move |state: &mut State, file: &Shown, options: Kwargs| {
        if state.get_extension::<Option<Redline>>().is_some() {
            return Err(invalid("a report can redline only one document"));
        }
        let author = text(&options, "author", language)?.unwrap_or_else(|| "Countersign".into());
        let spoken = text(&options, "language", language)?.as_deref().and_then(Language::from_code);
        let without = lines(&options, "without", language)?.iter().map(|it| it.content.text()).collect();
        options.assert_all_used()?;
        let (file, bytes) = files.open(file)?;
        let ((marks, additions), language) = (Default::default(), spoken.unwrap_or(language));
        state.get_or_insert_extension(Some(Redline {
            file,
            bytes,
            author,
            language,
            without,
            marks,
            additions,
        }));
        Ok(())
    });
    environment.add_function("mark", move |state: &mut State, quote: &Shown, options: Kwargs| {
        let source = match inside(quote)? {
            Some(value) => value.source().cloned(),
            None if quote.is_none() => None,
            None => return Err(invalid("a bare text has no place: take it with `traced`")),
        };
        let edit = match (text(&options, "old", language)?, text(&options, "new", language)?) {
            (Some(old), Some(new)) => Some(Edit { old, new }),
            (None, None) => None,
            _ => return Err(invalid("give both `old` and `new`, or neither")),
        };
        let comment = lines(&options, "comment", language)?;
        options.assert_all_used()?;
        opened(state)?.marks.push(Mark { source, comment, edit });
        Ok(())
    });
    environment.add_function("add", move |state: &mut State, text: &str, options: Kwargs| {
        let comment = lines(&options, "comment", language)?;
        options.assert_all_used()?;
        opened(state)?.additions.push(Addition { text: text.into(), comment });
        Ok::<_, Error>(())
    });
}

fn opened<'s>(state: &'s mut State) -> Result<&'s mut Redline, Error> {
    state.consume_fuel(FUEL_PER_MARK)?;
    let redline = state.get_extension_mut::<Option<Redline>>().and_then(Option::as_mut);
    redline.ok_or_else(|| invalid("call `redline` first"))
}

/// An option, unless it is absent or unknown.
fn text(options: &Kwargs, name: &str, language: Language) -> Result<Option<String>, Error> {
    let content = Cell::of(&given(options, name)?, language)?.content;
    Ok((!matches!(content, Content::Empty | Content::Unknown(_))).then(|| content.text()))
}

/// Taken as an `Option`, a misspelt name would pass for no value.
fn given(options: &Kwargs, name: &str) -> Result<Shown, Error> {
    if options.has(name) { options.get(name) } else { Ok(().into()) }
}

/// An option that is one text or a list of them, without those that are empty or unknown.
fn lines(options: &Kwargs, name: &str, language: Language) -> Result<Vec<Cell>, Error> {
    let given = given(options, name)?;
    let is_list = matches!(given.kind(), ValueKind::Seq | ValueKind::Iterable);
    let items = if is_list { given.try_iter()?.collect() } else { vec![given] };
    let mut cells = items.iter().map(|item| Cell::of(item, language)).collect::<Result<Vec<_>, _>>()?;
    cells.retain(|cell| {
        !matches!(cell.content, Content::Unknown(_)) && !cell.content.text().trim().is_empty()
    });
    Ok(cells)
}
