//! The tree from any value of a run down to files, formulas, tools, models and people.
//!
//! `path` finds what the question is about. `tracer` turns a value into a [`Node`], and `computed` and `asked`
//! say what each kind of origin rests on. `history` holds what only the events know. `nearest` keeps
//! just the closest places in files.

mod asked;
mod computed;
mod history;
mod nearest;
mod node;
mod path;
mod tracer;

use countersign_core::Language;
use countersign_core::event::Event;
use countersign_kernel::Run;

pub(crate) use self::nearest::{Found, Nearest};
pub use self::node::{Ground, Node, Note, Place};
pub use self::path::NoSuchPath;
use self::path::Subject;
pub(crate) use self::path::{descend, operand};
use self::tracer::Tracer;
pub(crate) use self::tracer::label;

/// `path` names an output, input, parameter or step, or a part of one, or a check. `events` are those of `run`.
pub fn why(run: &Run, events: &[&Event], path: &str, language: Language) -> Result<Node, NoSuchPath> {
    let mut tracer = Tracer::new(run, events);
    tracer.language = language;
    Ok(match path::find(run, path)? {
        Subject::Value(value) => tracer.whole(path, &value),
        Subject::Check(check) => tracer.check(&check),
    })
}
