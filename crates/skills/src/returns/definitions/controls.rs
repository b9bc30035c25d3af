//! What the figures are held against: relations, ties, movements and regression cases.

use std::ops::Range;
use std::sync::Arc;

use countersign_core::{Date, Decimal, Wording};
use countersign_rules::Problem;
use countersign_rules::yaml::{Entry, Keys, Node};
use indexmap::IndexMap;

use super::read::{Reader, WHEN};
use super::{Filter, Formula, When};

const RESPONSE: [&str; 7] = ["id", "title", "source", "fix", "tolerance", "otherwise", "supersedes"];

/// What relations and ties share: their names, and what follows from a difference.
#[derive(Debug)]
pub(in crate::returns) struct Response {
    pub id: String,
    pub span: Range<usize>,
    pub when: When,
    pub supersedes: bool,
    pub title: Option<Wording>,
    pub source: Option<Wording>,
    pub fix: Option<Wording>,
    pub tolerance: Tolerance,
    pub otherwise: Otherwise,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::returns) enum Tolerance {
    Amount(Decimal),
    /// As much as rounding each cell could make.
    Rounding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::returns) enum Otherwise {
    Block,
    Explain,
    Alert,
}

#[derive(Debug)]
pub(in crate::returns) struct Relation {
    pub response: Response,
    pub form: Option<String>,
    pub rows: Option<Vec<String>>,
    pub columns: Option<Vec<String>>,
    pub applies: Option<Formula>,
    pub left: Formula,
    pub comparison: Comparison,
    pub right: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::returns) enum Comparison {
    Equal,
    AtMost,
    AtLeast,
    Less,
    Greater,
}

#[derive(Debug)]
pub(in crate::returns) struct Tie {
    pub response: Response,
    pub sides: [Side; 2],
}

#[derive(Debug)]
pub(in crate::returns) struct Side {
    pub table: String,
    pub sum: String,
    pub by: Vec<String>,
    pub filters: Vec<Arc<Filter>>,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub(in crate::returns) struct Movements {
    pub share: Decimal,
    pub amount: Decimal,
    pub forms: Option<Vec<String>>,
}

#[derive(Debug)]
pub(in crate::returns) struct Case {
    pub period: Date,
    pub choices: String,
    /// CSV, by table.
    pub given: IndexMap<String, String>,
    /// None for a cell that must stay unsettled.
    pub expect: IndexMap<String, Option<Decimal>>,
}

impl Comparison {
    pub(super) const ALL: [Self; 5] = [Self::Equal, Self::AtMost, Self::AtLeast, Self::Less, Self::Greater];

    pub(in crate::returns) fn sign(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
            Self::Less => "<",
            Self::Greater => ">",
        }
    }

    /// `difference` is the left side minus the right.
    pub(in crate::returns) fn holds(self, difference: Decimal) -> bool {
        let order = difference.cmp(&Decimal::ZERO);
        match self {
            Self::Equal => order.is_eq(),
            Self::AtMost => order.is_le(),
            Self::AtLeast => order.is_ge(),
            Self::Less => order.is_lt(),
            Self::Greater => order.is_gt(),
        }
    }
}

impl Reader<'_> {
    pub(super) fn controls(&mut self, keys: &Keys) {
        for node in self.items(keys, "relations") {
            let relation = self.relation(node);
            self.read.relations.extend(relation);
        }
        for node in self.items(keys, "ties") {
            let tie = self.tie(node);
            self.read.ties.extend(tie);
        }
        if let Some(node) = keys.get("movements") {
            self.read.movements = self.movements(node);
        }
        for node in self.items(keys, "cases") {
            let case = self.case(node);
            self.read.cases.extend(case);
        }
    }

    fn response(&self, keys: &Keys) -> Option<Response> {
        let (file, id) = (self.file, keys.require("id")?);
        let tolerance = keys.get("tolerance").map_or(Some(Tolerance::Amount(Decimal::ZERO)), |node| {
            if node.as_text() == Some("rounding") {
                Some(Tolerance::Rounding)
            } else {
                file.amount(node).map(Tolerance::Amount)
            }
        });
        let responses =
            [("block", Otherwise::Block), ("explain", Otherwise::Explain), ("alert", Otherwise::Alert)];
        let otherwise = keys
            .get("otherwise")
            .map_or(Some(Otherwise::Block), |it| file.choice(it, "response", &responses));
        let name = file.text(id)?;
        // Checks of other kinds have a colon in their ids, and some of those can be waived.
        if name.contains([':', ' ']) {
            file.report(Problem::new(&id.span, "an id has no colon and no space"));
        }
        Some(Response {
            id: name.into(),
            span: id.span.clone(),
            when: self.when(keys),
            supersedes: self.flag(keys, "supersedes") || self.text.tier == super::Tier::Candidate,
            title: self.wording(keys, "title"),
            source: self.wording(keys, "source"),
            fix: self.wording(keys, "fix"),
            tolerance: tolerance?,
            otherwise: otherwise?,
        })
    }

    fn relation(&self, node: &Node) -> Option<Relation> {
        let known = [&["require", "form", "rows", "columns", "applies"][..], &RESPONSE, &WHEN].concat();
        let keys = self.file.keys(node, &known)?;
        let (response, sides) = (self.response(&keys), self.sides(keys.require("require")?));
        let (left, comparison, right) = sides?;
        Some(Relation {
            response: response?,
            form: self.word(&keys, "form"),
            rows: self.names(&keys, "rows"),
            columns: self.names(&keys, "columns"),
            applies: keys.get("applies").and_then(|node| self.condition(node)),
            left,
            comparison,
            right,
        })
    }

    fn tie(&self, node: &Node) -> Option<Tie> {
        let known = [&["by", "left", "right"][..], &RESPONSE, &WHEN].concat();
        let keys = self.file.keys(node, &known)?;
        let by = self.names(&keys, "by").unwrap_or_default();
        let [left, right] = ["left", "right"].map(|key| {
            let node = keys.require(key)?;
            let keys = self.file.keys(node, &["table", "sum", "where", "by"])?;
            Some(Side {
                table: self.file.text(keys.require("table")?)?.into(),
                sum: self.file.text(keys.require("sum")?)?.into(),
                by: self.names(&keys, "by").unwrap_or_else(|| by.clone()),
                filters: keys.get("where").and_then(|node| self.filter(node)).into_iter().collect(),
                span: node.span.clone(),
            })
        });
        let (response, left, right) = (self.response(&keys)?, left?, right?);
        if left.by.len() != right.by.len() {
            self.file
                .report(Problem::new(&right.span, "the two sides must go by the same number of columns"));
        }
        if matches!(response.tolerance, Tolerance::Rounding) {
            self.file.report(Problem::new(
                &response.span,
                "nothing in a tie is rounded, so give its tolerance as an amount",
            ));
        }
        Some(Tie { response, sides: [left, right] })
    }

    fn movements(&self, node: &Node) -> Option<Movements> {
        let keys = self.file.keys(node, &["share", "amount", "forms"])?;
        let [share, amount] = ["share", "amount"].map(|key| self.file.amount(keys.require(key)?));
        Some(Movements { share: share?, amount: amount?, forms: self.names(&keys, "forms") })
    }

    fn case(&self, node: &Node) -> Option<(String, Case)> {
        let file = self.file;
        let keys = file.keys(node, &["name", "period", "choices", "given", "expect"])?;
        let table = |table: &Entry| Some((table.name.clone(), file.text(&table.value)?.into()));
        let expected = |Entry { name, value, .. }: &Entry| {
            let figure = file.value(value).as_number();
            let is_clear = figure.is_some() || value.as_text() == Some("unsettled");
            file.accept(
                is_clear
                    .then(|| (name.clone(), figure))
                    .ok_or_else(|| Problem::new(&value.span, "expected a number, or `unsettled`")),
            )
        };
        let case = Case {
            period: file.date(keys.require("period")?)?,
            choices: self.word(&keys, "choices").unwrap_or_default(),
            given: file.mapping(keys.require("given")?)?.iter().filter_map(table).collect(),
            expect: file.mapping(keys.require("expect")?)?.iter().filter_map(expected).collect(),
        };
        Some((file.text(keys.require("name")?)?.into(), case))
    }
}
