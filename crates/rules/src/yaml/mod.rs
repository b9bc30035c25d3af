//! Reads the YAML that packs are written in, keeping every place and gathering every fault.
//!
//! A [`File`] parses into a tree of [`Node`]s. Its readers report what is wrong with a node and give `None`
//! or a stand-in, so that reading goes on and the author sees all the faults at once.

mod form;
mod misplaced;
mod node;
mod parse;
mod read;
mod slips;
mod written;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use miette::NamedSource;

pub use self::form::{Form, Key, Presence};
pub use self::node::{Entry, Node};
pub(crate) use self::node::{is_date_like, read_date, read_number};
pub use self::read::Keys;
pub use self::written::{Mention, Written, WrittenTemplate};
use crate::{Diagnostic, Problem};

const MAX_FAULTS: usize = 100;

/// A file's text, and the faults found in it so far. Several files can be read as one, end to end.
#[derive(Debug)]
pub struct File {
    text: String,
    /// Each with the offset at which it starts in `text`.
    parts: Vec<(usize, Arc<NamedSource<String>>)>,
    problems: RefCell<Vec<Problem>>,
    /// What the whole file should be, by which a key in the wrong place is told where it belongs.
    form: Form,
}

impl File {
    pub fn new(name: &str, text: &str) -> Self {
        Self::joined([(name, text)])
    }

    /// Nodes of different parts can then stand in one tree, and each fault is still shown in its own file.
    pub fn joined<'t>(files: impl IntoIterator<Item = (&'t str, &'t str)>) -> Self {
        let mut file =
            Self { text: String::new(), parts: Vec::new(), problems: RefCell::default(), form: Form::Any };
        for (name, text) in files {
            let text = text.strip_prefix('\u{feff}').unwrap_or(text);
            file.parts.push((file.text.len(), Arc::new(NamedSource::new(name, text.into()))));
            // A fault at the very end of one part must not fall in the next.
            file.text.extend([text, "\n"]);
        }
        file
    }

    #[must_use]
    pub fn of_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    /// The tree of the first part, unless it is not YAML.
    pub fn parse(&self) -> Option<Node> {
        self.parse_part(0)
    }

    pub fn parse_part(&self, index: usize) -> Option<Node> {
        let (start, source) = self.parts.get(index)?;
        self.accept(parse::parse(self, source.inner(), *start))
    }

    /// The index of the part in which a span starts.
    pub fn part_at(&self, span: &Range<usize>) -> usize {
        self.parts.partition_point(|(start, _)| *start <= span.start).saturating_sub(1)
    }

    /// Notes a fault, whose span is in the file. One that an alias brings up again is noted once.
    pub fn report(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        if problems.len() < MAX_FAULTS && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    /// Gives the value, or reports the problem.
    pub fn accept<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    pub fn has_faults(&self) -> bool {
        !self.problems.borrow().is_empty()
    }

    /// The faults, from the top of the file down.
    pub fn into_faults(self) -> Vec<Diagnostic> {
        let mut problems = self.problems.take();
        problems.sort_by_key(|problem| problem.span.start);
        let placed = |problem: Problem| {
            let (start, source) = self.parts.get(self.part_at(&problem.span))?;
            let span = problem.span.start - start..problem.span.end.saturating_sub(*start);
            Some(Diagnostic::within(Arc::clone(source), Problem { span, ..problem }))
        };
        problems.into_iter().filter_map(placed).collect()
    }

    /// Gives what was read from the file, provided that no fault was found.
    pub fn finish<T>(self, read: Option<T>) -> Result<T, Vec<Diagnostic>> {
        let faults = self.into_faults();
        read.filter(|_| faults.is_empty()).ok_or(faults)
    }

    fn source(&self) -> &str {
        &self.text
    }
}
