//! The names that a file's patterns, expressions and wording may use.

use std::sync::Arc;

use countersign_core::{Fields, Language, Type, Wording};
use countersign_rules::{Expr, Problem, Syntax, Template, TemplateSyntax, types};
use serde_json::Value as Json;

use super::format::{self, Provision};
use super::{TYPES, Term, explain};
use crate::contracts::pattern::{Fragments, Patterns};

#[derive(Clone)]
pub(super) struct Scope {
    fragments: Arc<Fragments>,
    library: Arc<[Provision]>,
    names: Fields,
    /// The names that a hit adds.
    hit: Fields,
    /// The terms that stand somewhere in the contract.
    found: Vec<String>,
    pub(super) sides: Vec<String>,
}

#[derive(Debug, Default)]
pub(in super::super) struct Query {
    /// One for each line, the best first.
    pub(in super::super) find: Vec<Patterns>,
    pub(in super::super) filter: Filter,
}

/// What a sentence must not have, and what its article must and must not have.
#[derive(Debug, Default)]
pub(in super::super) struct Filter {
    pub(in super::super) unless: Patterns,
    pub(in super::super) near: Option<Patterns>,
    pub(in super::super) unless_near: Option<Patterns>,
}

impl Scope {
    pub(super) fn new<'s>(
        fragments: Fragments,
        sides: impl Iterator<Item = &'s String>,
        library: Vec<Provision>,
    ) -> Self {
        use Type::{Boolean, Date, Number, Text};
        let sides: Vec<String> = sides.cloned().collect();
        let flags = || sides.iter().map(|side| (side.as_str(), Boolean));
        let names = [
            ("type", Type::label(TYPES)),
            ("language", Type::label(Language::ALL.map(Language::code))),
            ("governing_law", Type::label(["prc", "other", "unstated"])),
            ("signing_date", Date),
            ("today", Date),
            ("we", Type::record(flags())),
        ];
        let hit = [
            ("amount", Number),
            ("percent", Type::record([("share", Number), ("yearly", Number), ("text", Text)])),
            (
                "period",
                Type::record([("hours", Number), ("days", Number), ("months", Number), ("text", Text)]),
            ),
            ("times", Number),
            ("date", Date),
            ("last_date", Date),
            ("party", Type::record(flags().chain([("ours", Boolean), ("name", Text)]))),
            ("words", Text),
            ("stated", Number),
            ("expected", Number),
            ("name", Text),
            ("total", Type::record([("count", Number), ("share", Number), ("amount", Number)])),
        ];
        let fields =
            |list: &[(&str, Type)]| list.iter().map(|(name, it)| ((*name).to_owned(), it.clone())).collect();
        let (names, hit) = (fields(&names), fields(&hit));
        Self { fragments: fragments.into(), library: library.into(), names, hit, found: Vec::new(), sides }
    }

    pub(super) fn add_references(&mut self) {
        for name in ["prime_rate", "minimum_wage"] {
            self.names.insert(name.into(), Type::record([("value", Type::Number), ("source", Type::Text)]));
        }
    }

    pub(super) fn add_hit(&mut self) {
        self.names.extend(self.hit.clone());
    }

    /// Each term may use those above it.
    pub(super) fn terms(&mut self, entries: format::Entry) -> Result<Vec<(String, Term)>, String> {
        let compile = |(name, entry): (String, Json)| {
            let term = self.term(&name, entry).map_err(|cause| format!("term `{name}`: {cause}"))?;
            Ok((name, term))
        };
        entries.into_iter().map(compile).collect()
    }

    fn term(&mut self, name: &str, entry: Json) -> Result<Term, String> {
        if self.names.contains_key(name) || self.hit.contains_key(name) {
            return Err("the name is taken".into());
        }
        if let Json::String(formula) = entry {
            let formula = self.expression(&formula, None)?;
            self.names.insert(name.into(), formula.of_type().clone());
            return Ok(Term::Formula(formula));
        }
        let term: format::Term = serde_json::from_value(entry).map_err(|cause| cause.to_string())?;
        let mut inner = self.clone();
        inner.add_hit();
        let read = term.read.map(|read| inner.expression(&read, None)).transpose()?;
        let query =
            Query { find: self.lines(&term.find)?, filter: self.filter(term.unless, term.near, None)? };
        self.names.insert(name.into(), read.as_ref().map_or(Type::Boolean, |read| read.of_type().clone()));
        self.found.push(name.into());
        Ok(Term::Found { query, read })
    }

    pub(super) fn found_term(&self, name: String) -> Result<String, String> {
        let unknown = |name: &str| explain(Problem::unknown(&(0..0), "term with `find`", name, &self.found));
        if self.found.contains(&name) { Ok(name) } else { Err(unknown(&name)) }
    }

    pub(super) fn provision(&self, id: &str) -> Result<Provision, String> {
        let ids = self.library.iter().map(|provision| &provision.id);
        let found = self.library.iter().find(|provision| provision.id == id).cloned();
        found.ok_or_else(|| explain(Problem::unknown(&(0..0), "provision", id, ids)))
    }

    /// A pattern on each line.
    pub(super) fn patterns(&self, text: &str) -> Result<Patterns, String> {
        self.fragments.patterns(text.lines().filter(|line| !line.trim().is_empty()))
    }

    pub(super) fn lines(&self, text: &str) -> Result<Vec<Patterns>, String> {
        text.lines().map(|line| self.patterns(line)).collect()
    }

    pub(super) fn filter(
        &self,
        unless: Option<String>,
        near: Option<String>,
        unless_near: Option<String>,
    ) -> Result<Filter, String> {
        let optional = |text: Option<String>| text.map(|text| self.patterns(&text)).transpose();
        Ok(Filter {
            unless: optional(unless)?.unwrap_or_default(),
            near: optional(near)?,
            unless_near: optional(unless_near)?,
        })
    }

    pub(super) fn expression(&self, text: &str, wanted: Option<&Type>) -> Result<Expr, String> {
        let checked = Syntax::parse(text).and_then(|syntax| syntax.check(&self.names));
        let expression = checked.map_err(|problem| format!("in `{text}`, {}", explain(problem)))?;
        wanted
            .and_then(|wanted| types::mismatch(text, wanted, expression.of_type()))
            .map_or(Ok(expression), Err)
    }

    pub(super) fn template(&self, wording: &Wording) -> Result<Template, String> {
        let one = |language| {
            let text = wording.get(language);
            let checked = TemplateSyntax::parse(text).and_then(|syntax| syntax.check(&self.names));
            checked.map_err(|problem| format!("in `{text}`, {}", explain(problem)))
        };
        Ok(Template::bilingual(one(Language::En)?, one(Language::Zh)?))
    }
}
