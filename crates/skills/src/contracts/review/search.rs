//! Finds a query's patterns among the statements.

use std::collections::HashMap;
use std::ops::Range;

use countersign_core::{Decimal, Record, Value};

use super::book::{Filter, Query, SLOTS};
use super::text::{Slot, Statement, Text};
use crate::contracts::contract::Passage;
use crate::contracts::pattern::Patterns;

/// A place that a rule is about, and what code read there.
#[derive(Clone, Default)]
pub(super) struct Hit {
    /// None for a clause that is missing, or text that is not shown.
    pub(super) passage: Option<Passage>,
    /// What is quoted and cited, if it is not the passage.
    pub(super) shown: Option<Value>,
    pub(super) article: usize,
    pub(super) values: Record,
    /// Where each of the values is printed.
    pub(super) parts: Vec<(&'static str, Passage)>,
    pub(super) also: Vec<Passage>,
    /// Whether one of its numbers differs from the words beside it.
    pub(super) is_disputed: bool,
}

impl Text<'_> {
    /// The hits of the first pattern in document order, then those of the next.
    pub(super) fn search<'s>(&'s self, query: &'s Query) -> impl Iterator<Item = Hit> {
        let mut admits = self.filter(&query.filter);
        let matches = query.find.iter().flat_map(|pattern| {
            let spans =
                move |it: &'s Statement| pattern.find_all(&it.words).into_iter().map(move |span| (it, span));
            self.statements.iter().flat_map(spans)
        });
        matches
            .filter(move |(statement, _)| admits(statement))
            .map(|(statement, span)| self.hit(statement, &span))
    }

    /// The first statement of each clause that was read as being of a category.
    pub(super) fn of_category(&self, category: &str, filter: &Filter) -> Vec<Hit> {
        let mut admits = self.filter(filter);
        let clauses = self.reading.field("clauses");
        let quotes = clauses.items().filter(|clause| clause.field("category").as_text() == Some(category));
        let statements =
            quotes.filter_map(|clause| self.statement_at(&self.contract.locate(&clause.field("quote"))?));
        statements.filter(|statement| admits(statement)).map(|statement| self.whole(statement)).collect()
    }

    pub(super) fn mentions(&self, patterns: &Patterns) -> bool {
        self.statements.iter().any(|statement| patterns.is_match(&statement.words))
    }

    pub(super) fn statement_at(&self, passage: &Passage) -> Option<&Statement> {
        let place = (passage.paragraph, passage.range.start);
        let after =
            self.statements.partition_point(|it| (it.passage.paragraph, it.passage.range.end) <= place);
        self.statements.get(after).filter(|statement| statement.passage.paragraph == passage.paragraph)
    }

    pub(super) fn whole(&self, statement: &Statement) -> Hit {
        let mut hit = self.read(statement, &(0..usize::MAX));
        hit.set("words", self.contract.quote(&statement.passage), statement.passage.clone());
        hit
    }

    fn hit(&self, statement: &Statement, span: &Range<usize>) -> Hit {
        let (mut hit, words) = (self.read(statement, span), statement.printed(span));
        hit.set("words", self.contract.quote(&words), words);
        hit
    }

    /// The first slot of each kind within the span. If no party is, it is the last that was named before.
    fn read(&self, statement: &Statement, span: &Range<usize>) -> Hit {
        let mut hit =
            Hit { passage: Some(statement.passage.clone()), article: statement.article, ..Hit::default() };
        let named = |name| statement.slots.iter().filter(move |slot| slot.name() == name);
        let is_within = |slot: &&Slot| span.contains(&slot.seen.start);
        let first = SLOTS.map(|name| {
            let before = || named(name).rfind(|slot| name == "party" && slot.seen.start < span.start);
            (name, named(name).find(is_within).or_else(before))
        });
        for (name, slot) in first.into_iter().chain([("last_date", named("date").rfind(is_within))]) {
            let Some(slot) = slot else { continue };
            hit.set(name, self.value(statement, slot), statement.passage.part(slot.printed.clone()));
            hit.is_disputed |= slot.quantity.as_ref().is_some_and(|quantity| quantity.is_disputed());
        }
        hit
    }

    /// Each article is looked through once, however many hits it has.
    fn filter<'s>(&'s self, filter: &'s Filter) -> impl FnMut(&Statement) -> bool {
        let mut articles = HashMap::new();
        move |statement| {
            let has = |patterns: &Patterns| self.article_has(statement.article, patterns);
            let admits =
                || filter.near.as_ref().is_none_or(has) && !filter.unless_near.as_ref().is_some_and(has);
            !filter.unless.is_match(&statement.words)
                && *articles.entry(statement.article).or_insert_with(admits)
        }
    }

    fn article_has(&self, article: usize, patterns: &Patterns) -> bool {
        let first = self.statements.partition_point(|statement| statement.clause < article);
        let own = self.statements.iter().skip(first).take_while(|statement| statement.article == article);
        own.map(|it| &it.words).chain(self.contract.headings(article)).any(|words| patterns.is_match(words))
    }
}

impl Hit {
    pub(super) fn set(&mut self, name: &'static str, value: Value, printed: Passage) {
        self.values.insert(name.into(), value);
        self.parts.push((name, printed));
    }

    pub(super) fn part(&self, name: &str) -> Option<&Passage> {
        self.parts.iter().find(|(known, _)| *known == name).map(|(_, passage)| passage)
    }

    pub(super) fn place(&self) -> Option<(usize, usize)> {
        self.passage.as_ref().map(|passage| (passage.paragraph, passage.range.start))
    }

    /// One hit for several, with the `total` of their percentages and amounts. Each figure counts once.
    pub(super) fn together(hits: &[Self]) -> Option<Self> {
        let figures = |name: &str, number: fn(&Value) -> Option<Decimal>| -> HashMap<&Passage, Decimal> {
            hits.iter().filter_map(|hit| hit.part(name).zip(number(hit.values.get(name)?))).collect()
        };
        let shares = figures("percent", |percent| percent.field("share").as_number());
        let amounts = figures("amount", Value::as_number);
        let sum = |figures: &HashMap<_, Decimal>| figures.values().sum::<Decimal>().normalize().into();
        let count = shares.len().max(amounts.len()).into();
        let mut all = hits.first()?.clone();
        let total = Value::record([("count", count), ("share", sum(&shares)), ("amount", sum(&amounts))]);
        all.values.insert("total".into(), total);
        all.also = hits.iter().filter_map(|hit| hit.passage.clone()).collect();
        all.is_disputed = hits.iter().any(|hit| hit.is_disputed);
        Some(all)
    }
}
