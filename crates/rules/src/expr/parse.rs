//! Parses with `sqlparser`, and lowers its tree to ours.

use countersign_core::Value;
use sqlparser::ast::{self, BinaryOperator, FunctionArg, FunctionArgExpr, FunctionArguments, UnaryOperator};
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Span;

use super::function::Function;
use super::tokens::{Sql, Tokens};
use super::tree::{Case, Comparison, Kind, Node, Operator, Path};
use super::unknown;
use crate::{Problem, number, yaml};

/// Of the tree, in which a sum of ten terms is ten deep. It bounds every later recursion.
const MAX_DEPTH: usize = 100;
const MAX_NESTING: usize = 32;

pub(super) fn parse(text: &str) -> Result<Node, Problem> {
    let tokens = Tokens::read(text)?;
    if tokens.len() == 0 {
        return Err(Problem::new(&(0..text.len()), "the expression is empty"));
    }
    let mut parser =
        Parser::new(&Sql).with_recursion_limit(MAX_NESTING).with_tokens_with_locations(tokens.for_parser());
    let tree = parser.parse_expr().map_err(|error| explain(&error, &tokens))?;
    let mut lowering = Lowering { tokens: &tokens, next: 0, depth: 0 };
    let root = lowering.node(&tree)?;
    if lowering.next < tokens.len() {
        let help = "the expression was complete before this; is an operator missing, or quotes round a text?";
        return Err(tokens.unexpected(lowering.next).with_help(help));
    }
    Ok(root)
}

/// The parser reports only by text: "Expected: X, found: Y at Line: 1, Column: N", with no place at the end.
fn explain(error: &ParserError, tokens: &Tokens) -> Problem {
    let ParserError::ParserError(message) = error else { return too_deep(tokens) };
    let index = message.rsplit_once(" at Line: 1, Column: ").and_then(|(_, index)| index.parse().ok());
    let problem = tokens.unexpected(index.unwrap_or(tokens.len()));
    match message.strip_prefix("Expected: ").and_then(|rest| rest.split_once(", found: ")) {
        Some((expected, _)) if expected.contains("after IS") => problem.with_help("expected NULL or UNKNOWN"),
        Some((expected, _)) => problem.with_help(format!("expected {expected}")),
        None => problem,
    }
}

fn too_deep(tokens: &Tokens) -> Problem {
    Problem::new(&tokens.span(0, tokens.len()), "the expression is nested too deeply")
        .with_help("split it into formulas")
}

/// Walks the parser's tree in the order of the text, counting off tokens, which gives each node its span.
/// Each name and literal must be the token that is due, so nothing that the parser took in is passed over.
struct Lowering<'a> {
    tokens: &'a Tokens<'a>,
    next: usize,
    depth: usize,
}

impl Lowering<'_> {
    fn node(&mut self, tree: &ast::Expr) -> Result<Node, Problem> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep(self.tokens));
        }
        let first = self.next;
        self.depth += 1;
        let kind = self.kind(tree)?;
        self.depth -= 1;
        let span = self.tokens.span(first, self.next.saturating_sub(1));
        let node = Node { kind, span: span.clone() };
        Ok(if is_negated(tree) { Node { kind: Kind::Not(node.into()), span } } else { node })
    }

    /// A node with so many tokens of punctuation or keywords before and after it.
    fn among(&mut self, before: usize, tree: &ast::Expr, after: usize) -> Result<Box<Node>, Problem> {
        self.next += before;
        let node = self.node(tree)?;
        self.next += after;
        Ok(node.into())
    }

    fn kind(&mut self, tree: &ast::Expr) -> Result<Kind, Problem> {
        use ast::Expr as E;
        let not = usize::from(is_negated(tree));
        match tree {
            E::Identifier(name) => self.path(std::slice::from_ref(name)),
            E::CompoundIdentifier(names) => self.path(names),
            E::Value(value) => self.literal(value),
            E::TypedString(typed) => self.date(&typed.value),
            E::Nested(inner) => self.among(1, inner, 1).map(|node| node.kind),
            E::UnaryOp { op: UnaryOperator::Minus, expr } => self.among(1, expr, 0).map(Kind::Negate),
            E::UnaryOp { op: UnaryOperator::Not, expr } => self.among(1, expr, 0).map(Kind::Not),
            E::BinaryOp { left, op, right } => self.binary(left, op, right),
            E::IsNull(inner) | E::IsNotNull(inner) => self.among(0, inner, 2 + not).map(Kind::IsNull),
            E::IsUnknown(inner) | E::IsNotUnknown(inner) => {
                self.among(0, inner, 2 + not).map(Kind::IsUnknown)
            }
            E::Between { expr, low, high, .. } => self.between(expr, not, low, high),
            E::In { expr, target: ast::InTarget::List(options), .. } => self.one_of(expr, not, options),
            E::Case { operand, conditions, else_result, .. } => {
                self.case(operand.as_deref(), conditions, else_result.as_deref())
            }
            E::Function(call) => self.call(call),
            _ => Err(self.foreign()),
        }
    }

    fn foreign(&self) -> Problem {
        let span = self.tokens.span(self.next, self.tokens.len());
        Problem::new(&span, "this form of SQL is not supported").with_help("docs/rules.md lists the forms")
    }

    /// Takes the token that is due, which must be the one that the parser saw at `span`.
    fn take(&mut self, span: Span) -> Result<std::ops::Range<usize>, Problem> {
        if span.start.column != self.next as u64 {
            return Err(self.tokens.unexpected(self.next));
        }
        self.next += 1;
        Ok(self.tokens.span(self.next - 1, self.next - 1))
    }

    fn path(&mut self, names: &[ast::Ident]) -> Result<Kind, Problem> {
        let mut path = Path { names: Vec::new(), spans: Vec::new() };
        for name in names {
            self.next += usize::from(!path.names.is_empty());
            if self.tokens.is_keyword(self.next) || name.quote_style == Some('\'') {
                return Err(self.tokens.unexpected(self.next).with_help("expected a name or a value"));
            }
            path.spans.push(self.take(name.span)?);
            path.names.push(name.value.clone());
        }
        Ok(Kind::Path(path))
    }

    fn literal(&mut self, literal: &ast::ValueWithSpan) -> Result<Kind, Problem> {
        let span = self.take(literal.span)?;
        Ok(Kind::Literal(match &literal.value {
            ast::Value::Null => unknown::null(),
            ast::Value::Boolean(boolean) => (*boolean).into(),
            ast::Value::SingleQuotedString(text) => text.as_str().into(),
            ast::Value::Number(digits, _) if number::is_numeral(digits) => {
                yaml::read_number(digits, &span)?.into()
            }
            ast::Value::Number(digits, _) => {
                return Err(Problem::new(&span, format!("`{digits}` is not a number")).with_help(
                    "write numbers without separators or leading zeros, and codes in single quotes",
                ));
            }
            _ => return Err(self.tokens.unexpected(self.next - 1)),
        }))
    }

    fn date(&mut self, literal: &ast::ValueWithSpan) -> Result<Kind, Problem> {
        let ast::Value::SingleQuotedString(text) = &literal.value else { return Err(self.foreign()) };
        if !self.tokens.is_keyword(self.next) {
            return Err(self.foreign());
        }
        self.next += 1;
        let span = self.take(literal.span)?;
        Ok(Kind::Literal(Value::from(yaml::read_date(text, &span)?)))
    }

    fn binary(&mut self, left: &ast::Expr, op: &BinaryOperator, right: &ast::Expr) -> Result<Kind, Problem> {
        let left = self.among(0, left, 0)?;
        let operator = self.next;
        let right = self.among(1, right, 0)?;
        Ok(match op {
            BinaryOperator::Plus => Kind::Arithmetic(Operator::Add, left, right),
            BinaryOperator::Minus => Kind::Arithmetic(Operator::Subtract, left, right),
            BinaryOperator::Multiply => Kind::Arithmetic(Operator::Multiply, left, right),
            BinaryOperator::Divide => Kind::Arithmetic(Operator::Divide, left, right),
            BinaryOperator::StringConcat => Kind::Concatenate(left, right),
            BinaryOperator::Eq => Kind::Compare(Comparison::Equal, left, right),
            BinaryOperator::NotEq => Kind::Compare(Comparison::NotEqual, left, right),
            BinaryOperator::Lt => Kind::Compare(Comparison::Less, left, right),
            BinaryOperator::LtEq => Kind::Compare(Comparison::AtMost, left, right),
            BinaryOperator::Gt => Kind::Compare(Comparison::Greater, left, right),
            BinaryOperator::GtEq => Kind::Compare(Comparison::AtLeast, left, right),
            BinaryOperator::And => Kind::And(left, right),
            BinaryOperator::Or => Kind::Or(left, right),
            _ => return Err(self.tokens.unexpected(operator)),
        })
    }

    fn between(
        &mut self,
        subject: &ast::Expr,
        not: usize,
        low: &ast::Expr,
        high: &ast::Expr,
    ) -> Result<Kind, Problem> {
        let subject = self.among(0, subject, not)?;
        Ok(Kind::Between { subject, low: self.among(1, low, 0)?, high: self.among(1, high, 0)? })
    }

    fn one_of(&mut self, subject: &ast::Expr, not: usize, options: &[ast::Expr]) -> Result<Kind, Problem> {
        let subject = self.among(0, subject, not + 1)?;
        Ok(Kind::In { subject, options: self.bracketed(options)? })
    }

    fn bracketed<'t>(
        &mut self,
        items: impl IntoIterator<Item = &'t ast::Expr>,
    ) -> Result<Vec<Node>, Problem> {
        let items = items.into_iter().map(|item| self.among(1, item, 0).map(|node| *node));
        let items = items.collect::<Result<Vec<_>, _>>()?;
        self.next += if items.is_empty() { 2 } else { 1 };
        Ok(items)
    }

    fn case(
        &mut self,
        subject: Option<&ast::Expr>,
        conditions: &[ast::CaseWhen],
        otherwise: Option<&ast::Expr>,
    ) -> Result<Kind, Problem> {
        self.next += 1;
        let subject = subject.map(|subject| self.among(0, subject, 0)).transpose()?;
        let mut arms = Vec::new();
        for arm in conditions {
            arms.push((*self.among(1, &arm.condition, 0)?, *self.among(1, &arm.result, 0)?));
        }
        let otherwise = otherwise.map(|otherwise| self.among(1, otherwise, 0)).transpose()?;
        self.next += 1;
        Ok(Kind::Case(Case { subject, arms, otherwise }))
    }

    fn call(&mut self, call: &ast::Function) -> Result<Kind, Problem> {
        let ([ast::ObjectNamePart::Identifier(name)], FunctionArguments::List(list)) =
            (call.name.0.as_slice(), &call.args)
        else {
            return Err(self.foreign());
        };
        let span = self.take(name.span)?;
        let function = Function::named(&name.value).ok_or_else(|| {
            let unknown = Problem::unknown(&span, "function", &name.value, Function::names());
            match name.value.to_uppercase().as_str() {
                "IF" | "IIF" => unknown.with_help("write CASE WHEN condition THEN a ELSE b END"),
                "TODAY" | "NOW" => unknown.with_help("the run's date is `today`, with no brackets"),
                _ => unknown,
            }
        })?;
        let arguments = list.args.iter().map(|argument| match argument {
            FunctionArg::Unnamed(FunctionArgExpr::Expr(argument)) => Ok(argument),
            _ => Err(self.foreign()),
        });
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        Ok(Kind::Call(function, self.bracketed(arguments)?))
    }
}

/// Whether there is a `NOT` inside the form, as in `IS NOT NULL` and `NOT IN`.
fn is_negated(tree: &ast::Expr) -> bool {
    use ast::Expr as E;
    matches!(
        tree,
        E::IsNotNull(_) | E::IsNotUnknown(_) | E::Between { negated: true, .. } | E::In { negated: true, .. }
    )
}
