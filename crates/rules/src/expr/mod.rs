//! Expressions: text is split into tokens, parsed into a tree, checked, and then evaluated.

mod call;
mod cases;
mod check;
mod evaluate;
mod function;
mod parse;
mod stray;
mod tokens;
mod tree;
mod unknown;

use std::ops::Range;
use std::sync::Arc;

use countersign_core::{Computation, Data, Fields, Operand, Origin, Record, Slot, Type, Value};
use indexmap::{IndexMap, IndexSet};

pub(crate) use self::cases::Cases;
use self::evaluate::Evaluator;
pub use self::tokens::is_name;
use self::tree::{Comparison, Kind, Node, Operator};
use crate::{Problem, types};

/// An expression that parses. Its names have not been looked up yet.
#[derive(Clone, Debug)]
pub struct Syntax {
    text: String,
    root: Node,
}

impl Syntax {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Ok(Self { text: text.into(), root: parse::parse(text)? })
    }

    /// Each dotted name that it reads, and where it stands.
    pub fn paths(&self) -> impl Iterator<Item = (&[String], Range<usize>)> {
        self.root.paths().into_iter()
    }

    pub fn check(self, scope: &Fields) -> Result<Expr, Problem> {
        let of_type = check::Checker { text: &self.text, scope }.type_of(&self.root)?;
        Ok(Expr::new(self.text.trim().into(), of_type, Form::Written(self)))
    }
}

/// A checked expression. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    text: String,
    of_type: Type,
    paths: IndexSet<Vec<String>>,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Written(Syntax),
    Constant(Value),
    Faulty,
    List(Vec<Expr>),
    Record(IndexMap<String, Expr>),
}

impl Expr {
    fn new(text: String, of_type: Type, form: Form) -> Self {
        let paths = match &form {
            Form::Written(syntax) => syntax.paths().map(|(path, _)| path.to_vec()).collect(),
            Form::Constant(_) | Form::Faulty => IndexSet::new(),
            Form::List(items) => items.iter().flat_map(Self::paths).map(<[_]>::to_vec).collect(),
            Form::Record(fields) => fields.values().flat_map(Self::paths).map(<[_]>::to_vec).collect(),
        };
        Self(Arc::new(Checked { text, of_type, paths, form }))
    }

    pub fn record(fields: IndexMap<String, Self>) -> Self {
        let texts: Vec<_> = fields.iter().map(|(name, field)| format!("{name}: {}", field.text())).collect();
        let of_type = Type::record(fields.iter().map(|(name, field)| (name, field.of_type().clone())));
        Self::new(format!("{{{}}}", texts.join(", ")), of_type, Form::Record(fields))
    }

    pub(crate) fn list(items: Vec<Self>, item: Type) -> Self {
        let texts: Vec<_> = items.iter().map(Self::text).collect();
        Self::new(format!("[{}]", texts.join(", ")), Type::list(item), Form::List(items))
    }

    pub fn constant(value: Value) -> Self {
        let text = value.to_text().unwrap_or_else(|| value.to_json().to_string());
        Self::new(text, Type::of(&value), Form::Constant(value))
    }

    /// Stands in for an expression whose fault has been reported, so that checking can go on.
    pub(crate) fn faulty() -> Self {
        Self::new("NULL".into(), types::nothing(), Form::Faulty)
    }

    /// Whether it, or a part of it, stands in for something whose fault has been reported.
    pub fn is_faulty(&self) -> bool {
        match &self.0.form {
            Form::Faulty => true,
            Form::Written(_) | Form::Constant(_) => false,
            Form::List(items) => items.iter().any(Self::is_faulty),
            Form::Record(fields) => fields.values().any(Self::is_faulty),
        }
    }

    /// Whether the two parse alike. Spaces, brackets and the order of a record's fields do not count.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.0.form, &other.0.form) {
            (Form::Written(a), Form::Written(b)) => a.root.is_same(&b.root),
            (Form::Constant(a), Form::Constant(b)) => a == b,
            (Form::List(a), Form::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_same(b))
            }
            (Form::Record(a), Form::Record(b)) => {
                a.len() == b.len() && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| a.is_same(b)))
            }
            _ => false,
        }
    }

    /// The dotted name, if it is nothing else.
    pub fn as_path(&self) -> Option<&[String]> {
        let Form::Written(Syntax { root: Node { kind: Kind::Path(path), .. }, .. }) = &self.0.form else {
            return None;
        };
        Some(&path.names)
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn of_type(&self) -> &Type {
        &self.0.of_type
    }

    /// Each dotted name that it reads, once.
    pub fn paths(&self) -> impl Iterator<Item = &[String]> {
        self.0.paths.iter().map(Vec::as_slice)
    }

    /// What cannot be worked out is unknown. A value that is merely selected keeps its origin.
    pub fn evaluate(&self, scope: &Record) -> Value {
        match &self.0.form {
            Form::Written(syntax) => Evaluator::new(&syntax.text, scope).value(&syntax.root),
            Form::Constant(value) => value.clone(),
            Form::Faulty => unknown::null(),
            Form::List(items) => Value::list(items.iter().map(|item| item.evaluate(scope))),
            Form::Record(fields) => {
                Value::record(fields.iter().map(|(name, field)| (name, field.evaluate(scope))))
            }
        }
    }

    /// As [`Expr::evaluate`], but each new value gets the origin [`Origin::Computed`].
    pub fn trace(&self, scope: &Record, slot: &Slot, by: &str, version: &str) -> Value {
        let trace = |part: &Self| part.trace(scope, slot, by, version);
        match &self.0.form {
            Form::List(items) => Value::list(items.iter().map(trace)),
            Form::Record(fields) => Value::record(fields.iter().map(|(name, field)| (name, trace(field)))),
            _ if self.as_path().is_some() => self.evaluate(scope),
            Form::Written(_) | Form::Constant(_) | Form::Faulty => {
                let value = self.evaluate(scope);
                // The parts of a list or record that comes out were selected, and have origins of their own.
                if value.origin.is_some() || matches!(value.data, Data::List(_) | Data::Record(_)) {
                    return value;
                }
                value.with_origin(Origin::Computed(Computation {
                    slot: slot.clone(),
                    by: by.into(),
                    version: version.into(),
                    formula: self.text().into(),
                    inputs: self.operands(scope),
                }))
            }
        }
    }

    /// The value of each of its paths.
    pub fn operands(&self, scope: &Record) -> Vec<Operand> {
        self.paths().map(|path| operand(scope, path)).collect()
    }

    /// Whether it is `a = b` on numbers, `scope` being what it was checked against.
    pub(crate) fn equates_numbers(&self, scope: &Fields) -> bool {
        self.sides().is_some_and(|(text, left, _)| {
            check::Checker { text, scope }.type_of(left).is_ok_and(|left| Type::Number == left)
        })
    }

    /// Of `a = b`, the value of `a - b`.
    pub(crate) fn difference(&self, scope: &Record) -> Option<Value> {
        let (text, left, right) = self.sides()?;
        let span = left.span.start..right.span.end;
        Some(Evaluator::new(text, scope).arithmetic(&span, Operator::Subtract, left, right))
    }

    fn sides(&self) -> Option<(&str, &Node, &Node)> {
        let Form::Written(Syntax { text, root }) = &self.0.form else { return None };
        let Kind::Compare(Comparison::Equal, left, right) = &root.kind else { return None };
        Some((text, left, right))
    }
}

pub(crate) fn operand(scope: &Record, path: &[String]) -> Operand {
    evaluate::look_up(scope, path).to_operand(path.join("."))
}
