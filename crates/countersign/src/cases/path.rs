//! Paths among a run's outputs, such as `findings[2].rule`. Positions count from 1, and a field's name may hold dots.

use std::ops::Range;

use countersign_core::{Data, Type, Value};
use countersign_rules::{Problem, types};
use indexmap::IndexMap;

/// A record with this field is a figure, and stands for it.
pub(super) const VALUE: &str = "value";
const STATE: &str = "state";
const CONFIRMED: &str = "confirmed";

/// A value, and what the figure around it says of it.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub value: Value,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// Nothing warns a reader against it.
    Unqualified,
    Confirmed,
    InDoubt,
}

impl From<Value> for Found {
    fn from(value: Value) -> Self {
        Self { value, standing: Standing::Unqualified }
    }
}

impl Found {
    /// None if there is no such field or item. Whatever lies inside an unknown is that unknown.
    pub(super) fn at(&self, path: &str) -> Option<Self> {
        let (part, rest) = match &self.value.data {
            _ if path.is_empty() => return Some(self.clone()),
            Data::Unknown(_) => return Some(self.clone()),
            Data::Record(fields) => field(fields, path)?,
            Data::List(items) => position(path).and_then(|(index, rest)| Some((items.get(index)?, rest)))?,
            _ => return None,
        };
        Self { value: part.clone(), standing: self.own_standing().unwrap_or(self.standing) }.at(rest)
    }

    /// A figure's value, or else itself.
    pub(super) fn single(self) -> Self {
        self.value.as_record().and_then(|_| self.at(VALUE)).unwrap_or(self)
    }

    fn own_standing(&self) -> Option<Standing> {
        let figure = self.value.as_record().filter(|fields| fields.contains_key(VALUE))?;
        Some(if figure.get(STATE)?.as_text()? == CONFIRMED { Standing::Confirmed } else { Standing::InDoubt })
    }
}

/// The type at a path, or the fault of a path that leads nowhere.
pub(super) fn type_at(of_type: &Type, path: &str, span: &Range<usize>) -> Result<Type, Problem> {
    let first = path.split(['.', '[', ']']).find(|part| !part.is_empty()).unwrap_or_default();
    let (part, rest) = match of_type {
        _ if path.is_empty() => return Ok(of_type.clone()),
        _ if *of_type == Type::Any || types::is_nothing(of_type) => return Ok(Type::Any),
        Type::Record(fields) => {
            field(fields, path).ok_or_else(|| Problem::unknown(span, "output", first, fields.keys()))?
        }
        Type::List(item) => position(path).map(|(_, rest)| (&**item, rest)).ok_or_else(|| {
            Problem::new(span, format!("a list has no `{first}`"))
                .with_help("give a position such as [1], or `has`, `lacks` or `count`")
        })?,
        _ => return Err(Problem::new(span, format!("this is {of_type}, which has no `{first}`"))),
    };
    type_at(part, rest, span)
}

pub(super) fn join(path: &str, part: &str) -> String {
    let dot = if path.is_empty() || part.is_empty() || part.starts_with('[') { "" } else { "." };
    format!("{path}{dot}{part}")
}

/// The field with the longest name that begins the path, and the rest of the path.
fn field<'f, 'p, T>(fields: &'f IndexMap<String, T>, path: &'p str) -> Option<(&'f T, &'p str)> {
    let cuts = path.rmatch_indices(['.', '[']).filter_map(|(at, _)| path.split_at_checked(at));
    [(path, "")].into_iter().chain(cuts).find_map(|(name, rest)| Some((fields.get(name)?, undotted(rest))))
}

fn position(path: &str) -> Option<(usize, &str)> {
    let bracketed = path.strip_prefix('[').and_then(|path| path.split_once(']'));
    let (first, rest) = bracketed.or_else(|| path.split_once('.')).unwrap_or((path, ""));
    Some((first.parse::<usize>().ok()?.checked_sub(1)?, undotted(rest)))
}

fn undotted(rest: &str) -> &str {
    rest.strip_prefix('.').unwrap_or(rest)
}
