//! Gives each expression its type, or says why it has none.

use countersign_core::{Data, Fields, Type};

use super::function::{Aggregate, Function};
use super::stray;
use super::tree::{Case, Comparison, Kind, Node, Path, excerpt};
use crate::Problem;
use crate::types::{describe, innermost, is_nothing, mismatch, nothing, unite};

type Typed = Result<Type, Problem>;

pub(super) struct Checker<'a> {
    pub text: &'a str,
    pub scope: &'a Fields,
}

impl Checker<'_> {
    pub(super) fn type_of(&self, node: &Node) -> Typed {
        match &node.kind {
            Kind::Literal(value) => Ok(match &value.data {
                Data::Unknown(_) => nothing(),
                Data::Text(text) => Type::label([text.as_ref()]),
                _ => Type::of(value),
            }),
            Kind::Path(path) => self.path(path),
            Kind::Negate(only) => self.all(&[only], Type::Number),
            Kind::Arithmetic(_, left, right) => self.all(&[left, right], Type::Number),
            Kind::Not(only) => self.all(&[only], Type::Boolean),
            Kind::And(left, right) | Kind::Or(left, right) => self.all(&[left, right], Type::Boolean),
            Kind::Concatenate(left, right) => self.concatenation([left, right]),
            Kind::Compare(Comparison::Equal | Comparison::NotEqual, left, right) => {
                self.equality(left, [&**right], |option| option)
            }
            Kind::Compare(_, left, right) => self.ordered([&**left, right]).map(|_| Type::Boolean),
            Kind::Between { subject, low, high } => {
                self.ordered([&**subject, low, high]).map(|_| Type::Boolean)
            }
            Kind::In { subject, options } => self.equality(subject, options, innermost),
            Kind::IsNull(only) | Kind::IsUnknown(only) => self.type_of(only).map(|_| Type::Boolean),
            Kind::Case(case) => self.case(case),
            Kind::Call(function, arguments) => self.call(node, *function, arguments),
        }
    }

    fn path(&self, path: &Path) -> Typed {
        let mut parts = path.names.iter().zip(&path.spans);
        let Some((root, span)) = parts.next() else { return Ok(nothing()) };
        let found = self.scope.get(root).ok_or_else(|| {
            let unknown = Problem::unknown(span, "name", root, self.scope.keys());
            let is_quoted = self.text.get(span.clone()).is_some_and(|it| it.starts_with('"'));
            Problem { help: stray::advice(&path.names, is_quoted, self.scope).or(unknown.help), ..unknown }
        })?;
        parts.try_fold(found.clone(), |owner, (name, span)| field(&owner, name, span))
    }

    /// Each node must be of the type, which is also the result's.
    fn all(&self, nodes: &[&Node], wanted: Type) -> Typed {
        for node in nodes {
            let given = self.type_of(node)?;
            if let Some(message) = mismatch(&excerpt(self.text, &node.span), &wanted, &given) {
                let is_date = (&wanted, &given) == (&Type::Number, &Type::Date);
                let help = is_date
                    .then(|| "work on dates with DAYS_BETWEEN(from, to) and ADD_DAYS(date, days)".into());
                return Err(Problem { help, ..Problem::new(&node.span, message) });
            }
        }
        Ok(wanted)
    }

    fn refusal(&self, node: &Node, of_type: &Type, objection: &str) -> Problem {
        let message = format!("`{}` is {}, {objection}", excerpt(self.text, &node.span), describe(of_type));
        Problem::new(&node.span, message)
    }

    fn concatenation(&self, nodes: [&Node; 2]) -> Typed {
        for node in nodes {
            let of_type = self.type_of(node)?;
            if !matches!(of_type, Type::Text | Type::Label(_) | Type::Number | Type::Date) {
                return Err(self.refusal(node, &of_type, "but `||` joins texts, numbers and dates"));
            }
        }
        Ok(Type::Text)
    }

    /// The type that all the nodes share.
    fn alike<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) -> Typed {
        nodes.into_iter().try_fold(nothing(), |so_far, node| self.join(&so_far, node, &self.type_of(node)?))
    }

    fn join(&self, so_far: &Type, node: &Node, of_type: &Type) -> Typed {
        unite(so_far, of_type).ok_or_else(|| match (so_far, of_type) {
            (Type::Record(_), Type::Record(_)) => {
                self.refusal(node, of_type, "but its fields differ from the other's")
            }
            _ => self.refusal(node, of_type, &format!("but the other is {}", describe(so_far))),
        })
    }

    fn ordered<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) -> Typed {
        nodes.into_iter().try_fold(nothing(), |so_far, node| {
            let of_type = self.type_of(node)?;
            if !has_order(&of_type) {
                let problem = self.refusal(node, &of_type, "which has no order");
                let hint = match &node.kind {
                    _ if !matches!(of_type, Type::Text | Type::Label(_)) => "",
                    Kind::Literal(_) => "; write a number with no quotes, and a date as DATE '2024-12-31'",
                    Kind::Path(path) if path.names.first().is_some_and(|root| root == "params") => {
                        "; under `params`, write a number with no quotes, commas, `%` or currency"
                    }
                    _ => "",
                };
                return Err(problem.with_help(format!("only numbers and dates are greater or less{hint}")));
            }
            self.join(&so_far, node, &of_type)
        })
    }

    /// `compared` says what of an option's type is compared with the subject.
    fn equality<'n>(
        &self,
        subject: &Node,
        options: impl IntoIterator<Item = &'n Node>,
        compared: fn(&Type) -> &Type,
    ) -> Typed {
        let left = self.type_of(subject)?;
        self.comparable(subject, &left)?;
        for option in options {
            let right = self.type_of(option)?;
            let right = compared(&right);
            self.comparable(option, right)?;
            self.join(&left, option, right)?;
            if let (Type::Label(left), Type::Label(right)) = (&left, right) {
                overlap((subject, left), (option, right))?;
            }
        }
        Ok(Type::Boolean)
    }

    fn comparable(&self, node: &Node, of_type: &Type) -> Result<(), Problem> {
        if matches!(&node.kind, Kind::Literal(value) if value.is_missing()) {
            let problem = Problem::new(&node.span, "a comparison with NULL is never true or false");
            return Err(problem.with_help("write `IS NULL` or `IS NOT NULL`"));
        }
        match of_type {
            Type::Boolean | Type::Number | Type::Text | Type::Label(_) | Type::Date => Ok(()),
            _ => Err(self.refusal(node, of_type, "which cannot be compared")),
        }
    }

    fn case(&self, case: &Case) -> Typed {
        let tests: Vec<&Node> = case.arms.iter().map(|(test, _)| test).collect();
        match &case.subject {
            Some(subject) => self.equality(subject, tests, |option| option)?,
            None => self.all(&tests, Type::Boolean)?,
        };
        self.alike(case.arms.iter().map(|(_, result)| result).chain(case.otherwise.as_deref()))
    }

    fn call(&self, node: &Node, function: Function, arguments: &[Node]) -> Typed {
        let (counts, usage) = function.usage();
        let Some((first, rest)) = arguments.split_first().filter(|_| counts.contains(&arguments.len()))
        else {
            let name = function.name();
            let instead = match function {
                Function::Aggregate(Aggregate::Max) => ", or for several values GREATEST(a, b)",
                Function::Aggregate(Aggregate::Min) => ", or for several values LEAST(a, b)",
                _ => "",
            };
            return Err(Problem::new(&node.span, format!("wrong number of arguments for {name}"))
                .with_help(format!("write {name}({usage}){instead}")));
        };
        let all: Vec<&Node> = arguments.iter().collect();
        match function {
            Function::Abs | Function::Round => self.all(&all, Type::Number),
            Function::Least | Function::Greatest => self.ordered(arguments),
            Function::Coalesce => self.alike(arguments),
            Function::NullIf => self.equality(first, rest, |option| option).and_then(|_| self.type_of(first)),
            Function::Known => match self.type_of(first)? {
                list if matches!(list, Type::List(_)) || is_nothing(&list) => {
                    Ok(Type::list(innermost(&list).clone()))
                }
                other => Err(self.refusal(first, &other, "but KNOWN takes a list")),
            },
            Function::Aggregate(aggregate) => self.aggregate(aggregate, first),
            Function::DaysBetween | Function::MonthsBetween => {
                self.all(&all, Type::Date).map(|_| Type::Number)
            }
            Function::AddDays | Function::AddMonths => {
                let date = self.all(&[first], Type::Date)?;
                self.all(&rest.iter().collect::<Vec<_>>(), Type::Number).map(|_| date)
            }
            Function::Undefined | Function::Unsettled => self.all(&all, Type::Text).map(|_| nothing()),
        }
    }

    fn aggregate(&self, aggregate: Aggregate, list: &Node) -> Typed {
        let of_type = self.type_of(list)?;
        let item = innermost(&of_type);
        let (fits, items, result) = match aggregate {
            Aggregate::Count => (true, "", Type::Number),
            Aggregate::CountIf => (*item == Type::Boolean, " of true or false", Type::Number),
            Aggregate::Any | Aggregate::All => (*item == Type::Boolean, " of true or false", Type::Boolean),
            Aggregate::Sum | Aggregate::Average => (*item == Type::Number, " of numbers", Type::Number),
            Aggregate::Min | Aggregate::Max => (has_order(item), " of numbers or dates", item.clone()),
        };
        if is_nothing(item) || (fits && matches!(of_type, Type::List(_))) {
            return Ok(result);
        }
        let name = Function::Aggregate(aggregate).name();
        Err(self.refusal(list, &of_type, &format!("but {name} takes a list{items}")))
    }
}

fn has_order(of_type: &Type) -> bool {
    matches!(of_type, Type::Number | Type::Date) || is_nothing(of_type)
}

/// A field of a list is the list of that field of each item.
fn field(owner: &Type, name: &str, span: &std::ops::Range<usize>) -> Typed {
    match owner {
        Type::Record(fields) => {
            fields.get(name).cloned().ok_or_else(|| Problem::unknown(span, "field", name, fields.keys()))
        }
        Type::List(item) => field(item, name, span).map(Type::list),
        _ if is_nothing(owner) => Ok(nothing()),
        Type::Any => Err(Problem::new(span, format!("cannot look for `{name}` in a value of no fixed type"))
            .with_help("pass the value on whole, or give all the items of its list the same fields")),
        _ => Err(Problem::new(span, format!("{} has no field `{name}`", describe(owner)))),
    }
}

/// Two sets of labels with none in common can never be equal, which is a slip.
fn overlap(left: (&Node, &[String]), right: (&Node, &[String])) -> Result<(), Problem> {
    let is_literal = |node: &Node| matches!(node.kind, Kind::Literal(_));
    let ((_, allowed), (node, given)) = if is_literal(left.0) { (right, left) } else { (left, right) };
    match given {
        _ if allowed.is_empty() || given.is_empty() || given.iter().any(|label| allowed.contains(label)) => {
            Ok(())
        }
        [label] => Err(Problem::unknown(&node.span, "label", label, allowed)),
        _ => Err(Problem::new(&node.span, "the two sides have no label in common").with_help(format!(
            "one is among {}; the other among {}",
            allowed.join(", "),
            given.join(", ")
        ))),
    }
}
