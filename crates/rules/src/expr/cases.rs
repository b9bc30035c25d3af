//! Every case that some conditions can tell apart, and which of them hold in each.
//!
//! A name that is only compared with constants needs few values: those constants, and one on each side of them.
//! Any other test counts as a question of its own, which may be true or false whatever the rest are.
//! A case is split by a name only while a condition that matters is still open, so a long table has few.

use std::collections::HashSet;

use countersign_core::{Data, Decimal, Fields, Record, Type, Value};
use indexmap::IndexMap;

use super::check::Checker;
use super::evaluate::{Evaluator, flatten};
use super::tree::{Kind, Node, excerpt};
use super::{Expr, Form};

const MAX_CASES: usize = 200_000;

pub(crate) struct Cases {
    /// The values to try for each name or question.
    axes: IndexMap<String, Vec<Value>>,
    conditions: Vec<Condition>,
}

/// For each axis, the position of its value, unless any will do.
pub(crate) type Case = Vec<Option<usize>>;

enum Condition {
    Fixed(bool),
    /// Whether it holds at each value of the axis.
    Test {
        axis: usize,
        holds: Vec<bool>,
    },
    Not(Box<Self>),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
}

/// One condition's text, with the constants and types that it can name.
#[derive(Clone, Copy)]
struct Reading<'a> {
    text: &'a str,
    constants: &'a Record,
    scope: &'a Fields,
}

impl Cases {
    pub(crate) fn of(conditions: &[&Expr], constants: &Record, scope: &Fields) -> Option<Self> {
        let trees = conditions.iter().map(|condition| {
            let Form::Written(syntax) = &condition.0.form else { return None };
            Some((Reading { text: &syntax.text, constants, scope }, &syntax.root))
        });
        let trees: Vec<_> = trees.collect::<Option<_>>()?;
        let mut bounds = IndexMap::new();
        trees.iter().for_each(|(reading, root)| reading.gather(root, &mut bounds));
        let axes = bounds.into_iter().map(|(name, (of_type, bounds))| {
            let values = values_to_try(&name, &of_type, &bounds);
            (name, if values.is_empty() { vec![Value::missing("value")] } else { values })
        });
        let axes: IndexMap<_, _> = axes.collect();
        let conditions = trees.iter().map(|(reading, root)| reading.condition(root, &axes)).collect();
        Some(Self { axes, conditions })
    }

    /// Each with the positions of the conditions that are true in it, or of only the first. None if there are too many.
    pub(crate) fn all(&self, only_first: bool) -> Option<Vec<(Case, Vec<usize>)>> {
        let distinct: Vec<Vec<usize>> =
            self.axes.values().enumerate().map(|(axis, values)| self.distinct(axis, values.len())).collect();
        let (mut open, mut settled) = (vec![vec![None; self.axes.len()]], Vec::new());
        while let Some(case) = open.pop().filter(|_| settled.len() <= MAX_CASES) {
            match self.holding(&case, only_first) {
                Ok(holding) => settled.push((case, holding)),
                Err(axis) => {
                    for position in distinct.get(axis)?.iter().rev() {
                        let mut narrower = case.clone();
                        *narrower.get_mut(axis)? = Some(*position);
                        open.push(narrower);
                    }
                }
            }
        }
        (settled.len() <= MAX_CASES).then_some(settled)
    }

    /// One position for each group of an axis's values that no test tells apart.
    fn distinct(&self, axis: usize, values: usize) -> Vec<usize> {
        let mut tests = Vec::new();
        self.conditions.iter().for_each(|condition| condition.tests_of(axis, &mut tests));
        let mut seen = HashSet::new();
        (0..values)
            .filter(|at| seen.insert(tests.iter().map(|holds| holds.get(*at)).collect::<Vec<_>>()))
            .collect()
    }

    /// The error is an axis on which the answer depends.
    fn holding(&self, case: &Case, only_first: bool) -> Result<Vec<usize>, usize> {
        let answers = self.conditions.iter().enumerate();
        let holding =
            answers.filter_map(|(index, it)| it.holds(case).map(|holds| holds.then_some(index)).transpose());
        holding.take(if only_first { 1 } else { usize::MAX }).collect()
    }

    pub(crate) fn describe(&self, case: &Case) -> String {
        let parts = self.axes.iter().zip(case).filter_map(|((name, values), position)| {
            Some(format!("`{name}` is {}", values.get((*position)?)?.to_text()?))
        });
        parts.collect::<Vec<_>>().join(", ")
    }
}

impl Condition {
    /// The error is an axis on which the answer depends.
    fn holds(&self, case: &Case) -> Result<bool, usize> {
        let either = |left: &Self, right: &Self, deciding: bool| match (left.holds(case), right.holds(case)) {
            (Ok(holds), _) | (_, Ok(holds)) if holds == deciding => Ok(deciding),
            (left, right) => left.and(right),
        };
        match self {
            Self::Fixed(holds) => Ok(*holds),
            Self::Test { axis, holds } => {
                case.get(*axis).copied().flatten().map(|at| holds.get(at) == Some(&true)).ok_or(*axis)
            }
            Self::Not(inner) => inner.holds(case).map(|holds| !holds),
            Self::And(left, right) => either(left, right, false),
            Self::Or(left, right) => either(left, right, true),
        }
    }

    fn tests_of<'c>(&'c self, wanted: usize, tests: &mut Vec<&'c [bool]>) {
        match self {
            Self::Fixed(_) => {}
            Self::Test { axis, holds } => tests.extend((*axis == wanted).then_some(holds.as_slice())),
            Self::Not(inner) => inner.tests_of(wanted, tests),
            Self::And(left, right) | Self::Or(left, right) => {
                [left, right].into_iter().for_each(|side| side.tests_of(wanted, tests));
            }
        }
    }
}

impl Reading<'_> {
    /// Notes each axis, with its type and the constants that it is compared with.
    fn gather(self, node: &Node, axes: &mut IndexMap<String, (Type, Vec<Value>)>) {
        match &node.kind {
            Kind::Not(inner) => self.gather(inner, axes),
            Kind::And(left, right) | Kind::Or(left, right) => {
                [left, right].into_iter().for_each(|side| self.gather(side, axes))
            }
            _ if self.is_constant(node) => {}
            _ => {
                let (subject, bounds) = self.split(node).unwrap_or((node, Vec::new()));
                let of_type =
                    Checker { text: self.text, scope: self.scope }.type_of(subject).unwrap_or(Type::Boolean);
                let bounds = bounds
                    .into_iter()
                    .flat_map(|bound| flatten(Evaluator::new(self.text, self.constants).value(bound)));
                axes.entry(excerpt(self.text, &subject.span))
                    .or_insert((of_type, Vec::new()))
                    .1
                    .extend(bounds);
            }
        }
    }

    fn condition(self, node: &Node, axes: &IndexMap<String, Vec<Value>>) -> Condition {
        let part = |node: &Node| Box::new(self.condition(node, axes));
        let holds_in =
            |scope: &Record| Evaluator::new(self.text, scope).value(node).as_boolean() == Some(true);
        match &node.kind {
            Kind::Not(inner) => Condition::Not(part(inner)),
            Kind::And(left, right) => Condition::And(part(left), part(right)),
            Kind::Or(left, right) => Condition::Or(part(left), part(right)),
            _ if self.is_constant(node) => Condition::Fixed(holds_in(self.constants)),
            _ => {
                let subject = self.split(node).map_or(node, |(subject, _)| subject);
                let Some((axis, _, values)) = axes.get_full(&excerpt(self.text, &subject.span)) else {
                    return Condition::Fixed(false);
                };
                let holds = |value: &Value| match &subject.kind {
                    Kind::Path(path) => holds_in(&with(self.constants, &path.names, value)),
                    _ => value.as_boolean() == Some(true),
                };
                Condition::Test { axis, holds: values.iter().map(holds).collect() }
            }
        }
    }

    /// The name and the constants, if the test only compares the one with the others.
    fn split(self, node: &Node) -> Option<(&Node, Vec<&Node>)> {
        let (subject, bounds): (&Node, Vec<&Node>) = match &node.kind {
            Kind::Compare(_, left, right) if self.is_constant(left) => (right, vec![left]),
            Kind::Compare(_, left, right) => (left, vec![right]),
            Kind::Between { subject, low, high } => (subject, vec![low, high]),
            Kind::In { subject, options } => (subject, options.iter().collect()),
            _ => return None,
        };
        (matches!(subject.kind, Kind::Path(_)) && bounds.iter().all(|bound| self.is_constant(bound)))
            .then_some((subject, bounds))
    }

    fn is_constant(self, node: &Node) -> bool {
        node.paths()
            .iter()
            .all(|(path, _)| path.first().is_some_and(|name| self.constants.contains_key(name)))
    }
}

fn with(constants: &Record, path: &[String], value: &Value) -> Record {
    let nested = path.iter().rev().fold(value.clone(), |inner, name| Value::record([(name, inner)]));
    constants
        .iter()
        .chain(nested.as_record().into_iter().flatten())
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

fn values_to_try(name: &str, of_type: &Type, bounds: &[Value]) -> Vec<Value> {
    match of_type {
        Type::Label(labels) => labels.iter().map(|label| label.as_str().into()).collect(),
        Type::Number => {
            numbers_around(bounds.iter().filter_map(Value::as_number).collect(), name.starts_with("tally."))
        }
        Type::Date => {
            let days = bounds
                .iter()
                .filter_map(Value::as_date)
                .flat_map(|day| [day.yesterday().ok(), Some(day), day.tomorrow().ok()]);
            days.flatten().map(Value::from).collect()
        }
        Type::Text => bounds
            .iter()
            .filter(|bound| matches!(bound.data, Data::Text(_)))
            .cloned()
            .chain(["anything else".into()])
            .collect(),
        _ => vec![true.into(), false.into()],
    }
}

/// A count is whole, and never negative.
fn numbers_around(mut bounds: Vec<Decimal>, is_count: bool) -> Vec<Value> {
    bounds.sort();
    bounds.dedup();
    let between = bounds
        .iter()
        .zip(bounds.iter().skip(1))
        .map(|(low, high)| (low / Decimal::TWO).saturating_add(high / Decimal::TWO));
    let outside = [
        bounds.first().map(|low| low.saturating_sub(Decimal::ONE)),
        bounds.last().map(|high| high.saturating_add(Decimal::ONE)),
    ];
    let numbers = bounds.iter().copied().chain(between).chain(outside.into_iter().flatten());
    let numbers =
        numbers.map(|number| if is_count { number.trunc().max(Decimal::ZERO) } else { number.normalize() });
    numbers.collect::<std::collections::BTreeSet<_>>().into_iter().map(Value::from).collect()
}
