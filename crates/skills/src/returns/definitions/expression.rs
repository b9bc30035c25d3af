//! Formulas and filters. They are the pack's own expressions, but that cells are named in square brackets.

use std::ops::Range;
use std::sync::Arc;

use countersign_core::{Fields, Type};
use countersign_rules::types::mismatch;
use countersign_rules::yaml::Node;
use countersign_rules::{Expr, Problem, Syntax};

use super::Comparison;
use super::read::Reader;

pub(in crate::returns) const PERIOD: &str = "period";
pub(in crate::returns) const PRIOR_PERIOD: &str = "prior_period";

/// An expression on cells. Which cells its names stand for depends on where it is used.
#[derive(Debug)]
pub(in crate::returns) struct Formula {
    pub text: String,
    pub span: Range<usize>,
    pub expr: Expr,
}

/// A condition on a table's rows. Its names are looked up once the table's columns are known.
#[derive(Debug)]
pub(in crate::returns) struct Filter {
    pub text: String,
    pub span: Range<usize>,
    pub syntax: Syntax,
}

impl Formula {
    /// What stands in each pair of square brackets.
    pub(in crate::returns) fn references(&self) -> impl Iterator<Item = &str> {
        let names = self.expr.paths().filter_map(<[String]>::first).map(String::as_str);
        names.filter(|name| ![PERIOD, PRIOR_PERIOD].contains(name))
    }

    fn parse(text: &str, span: &Range<usize>, wanted: &Type) -> Result<Self, Problem> {
        let placed = |problem: Problem| Problem { span: span.clone(), ..problem };
        // To the expression language, a name in double quotes may hold any characters.
        let quoted: String = marked(text)
            .map(|(_, c, depth)| if depth.is_some() && "[]".contains(c) { '"' } else { c })
            .collect();
        let syntax = Syntax::parse(&quoted).map_err(placed)?;
        let mut scope = Fields::from([PERIOD, PRIOR_PERIOD].map(|name| (name.into(), Type::Date)));
        for name in syntax.paths().filter_map(|(path, _)| path.first()) {
            if text.contains(&format!("[{name}]")) {
                let of_type = if name.contains("..") { Type::list(Type::Number) } else { Type::Number };
                scope.insert(name.clone(), of_type);
            } else if !scope.contains_key(name) {
                let problem = Problem::new(span, format!("unknown name `{name}`"));
                return Err(problem.with_help("a cell is named in square brackets, as in [G01:62.C]"));
            }
        }
        let expr = syntax.check(&scope).map_err(placed)?;
        match mismatch(text.trim(), wanted, expr.of_type()) {
            Some(message) => Err(Problem::new(span, message)),
            None => Ok(Self { text: one_line(text), span: span.clone(), expr }),
        }
    }
}

impl Reader<'_> {
    pub(super) fn formula(&self, node: &Node) -> Option<Formula> {
        self.file.accept(Formula::parse(self.expression(node)?, &node.span, &Type::Number))
    }

    pub(super) fn condition(&self, node: &Node) -> Option<Formula> {
        self.file.accept(Formula::parse(self.expression(node)?, &node.span, &Type::Boolean))
    }

    pub(super) fn filter(&self, node: &Node) -> Option<Arc<Filter>> {
        let (text, span) = (self.file.text(node)?, node.span.clone());
        let syntax = Syntax::parse(text).map_err(|problem| Problem { span: span.clone(), ..problem });
        Some(Filter { text: one_line(text), syntax: self.file.accept(syntax)?, span }.into())
    }

    /// The two sides of a relation, and what stands between them.
    pub(super) fn sides(&self, node: &Node) -> Option<(Formula, Comparison, Formula)> {
        let text = self.expression(node)?;
        let signs = marked(text).filter(|(_, c, depth)| *depth == Some(0) && "<=>".contains(*c));
        let places: Vec<usize> = signs.map(|(place, ..)| place).collect();
        let split = || {
            let (start, end) = (*places.first()?, *places.last()? + 1);
            let comparison =
                Comparison::ALL.into_iter().find(|it| Some(it.sign()) == text.get(start..end))?;
            Some((text.get(..start)?, comparison, text.get(end..)?))
        };
        let (left, comparison, right) = self.file.accept(split().ok_or_else(|| {
            Problem::new(&node.span, "a relation has two sides, with one of = <= >= < > between them")
                .with_help("put round brackets about any other comparison in it")
        }))?;
        let [left, right] =
            [left, right].map(|side| self.file.accept(Formula::parse(side, &node.span, &Type::Number)));
        Some((left?, comparison, right?))
    }

    fn expression<'n>(&self, node: &'n Node) -> Option<&'n str> {
        let problem =
            Problem::new(&node.span, "this is read as a list").with_help("put double quotes round it");
        self.file.accept(if node.as_list().is_some() { Err(problem) } else { Ok(()) })?;
        self.file.text(node)
    }
}

/// Each character, with its offset and how many round brackets are open. Inside a text there is no such count.
fn marked(text: &str) -> impl Iterator<Item = (usize, char, Option<usize>)> {
    text.char_indices().scan((false, 0_usize), |(in_text, depth), (offset, c)| {
        match c {
            '\'' => *in_text = !*in_text,
            '(' if !*in_text => *depth += 1,
            ')' if !*in_text => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some((offset, c, (!*in_text).then_some(*depth)))
    })
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Formula, Type};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_formula_is_refused_or_refers_only_to_cells_in_brackets(text in r"(\[G1:2\.A\]|\[万\]|[\[\]'()]| \+ |1|x){1,6}") {
            if let Ok(formula) = Formula::parse(&text, &(0..text.len()), &Type::Number) {
                let is_bracketed = |name: &str| text.contains(&["[", name, "]"].concat());
                prop_assert!(formula.references().all(is_bracketed));
            }
        }
    }
}
