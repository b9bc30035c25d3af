//! Bounds on a query's shape. A chain such as `a + a + …` is as deep as it is long, and DataFusion takes stack for each
//! level, and twice the time for each call inside another.

use std::ops::ControlFlow;

use datafusion::sql::sqlparser::ast::{Expr, Visit, Visitor};
use datafusion::sql::sqlparser::keywords::Keyword;
use datafusion::sql::sqlparser::tokenizer::Token;

use crate::error::{Error, Result};

const MOST_DEPTH: usize = 64;
const MOST_CALLS: usize = 10;
/// Far more than an expression of that depth has between two commas.
const MOST_TOKENS_IN_CHAIN: usize = 2_000;

/// Before parsing, since even dropping a tree recurs.
pub(super) fn check_tokens<'t>(tokens: impl Iterator<Item = &'t Token>) -> Result<()> {
    let (mut chain, mut relations) = (0, 0);
    for token in tokens {
        match token {
            Token::Whitespace(_) => {}
            Token::Comma => chain = 0,
            Token::Word(word) if word.keyword == Keyword::WHEN => chain = 0,
            Token::Word(word) if [Keyword::SELECT, Keyword::JOIN].contains(&word.keyword) => relations += 1,
            _ => chain += 1,
        }
        if chain > MOST_TOKENS_IN_CHAIN || relations > MOST_DEPTH {
            return Err(too_deep());
        }
    }
    Ok(())
}

pub(super) fn check_tree(tree: &impl Visit) -> Result<()> {
    tree.visit(&mut Depth::default()).break_value().map_or(Ok(()), |()| Err(too_deep()))
}

#[derive(Default)]
struct Depth {
    levels: usize,
    calls: usize,
}

impl Visitor for Depth {
    type Break = ();

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<()> {
        (self.levels, self.calls) = (self.levels + 1, self.calls + is_call(expr));
        if self.levels > MOST_DEPTH || self.calls > MOST_CALLS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn post_visit_expr(&mut self, expr: &Expr) -> ControlFlow<()> {
        (self.levels, self.calls) = (self.levels - 1, self.calls - is_call(expr));
        ControlFlow::Continue(())
    }
}

fn is_call(expr: &Expr) -> usize {
    usize::from(matches!(expr, Expr::Function(_) | Expr::Case { .. }))
}

fn too_deep() -> Error {
    Error::query(format!(
        "the SQL chains more than {MOST_DEPTH} operators or relations, or nests more than {MOST_CALLS} calls; split it \
         into layers"
    ))
}
