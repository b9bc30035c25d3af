//! Forms: rows by columns, and what each level says about how a figure is made.

use std::ops::Range;
use std::sync::Arc;

use countersign_core::Wording;
use countersign_rules::Problem;
use countersign_rules::yaml::{Entry, Keys, Node};
use indexmap::IndexMap;

use super::read::{MAX_DECIMALS, Reader, WHEN};
use super::{Filter, Formula, Tier, When};

const RECIPE: [&str; 8] = ["table", "sum", "count", "formula", "filed", "where", "decimals", "source"];
const VERSION: [&str; 3] = ["version", "supersedes", "cells"];
const MAX_CELLS: usize = 100_000;

#[derive(Debug, Default)]
pub(in crate::returns) struct Form {
    pub title: Wording,
    pub when: When,
    pub recipe: Recipe,
    pub columns: IndexMap<String, Line>,
    pub rows: IndexMap<String, Line>,
}

/// A row or a column.
#[derive(Debug, Default)]
pub(in crate::returns) struct Line {
    pub title: Option<Wording>,
    pub span: Range<usize>,
    /// It is on the form while any of these holds.
    pub exists: Vec<When>,
    /// For a row that has only some of the columns.
    pub columns: Option<Vec<String>>,
    pub versions: Vec<Version>,
}

#[derive(Debug)]
pub(in crate::returns) struct Version {
    /// None takes the name of the edition in force.
    pub name: Option<String>,
    /// Its line's, and its own. Both must hold.
    pub when: [When; 2],
    pub supersedes: bool,
    /// The position of the text that it stands in.
    pub text: usize,
    pub recipe: Recipe,
    /// By column.
    pub cells: IndexMap<String, Recipe>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::returns) struct Recipe {
    pub table: Option<String>,
    pub method: Option<Method>,
    pub filters: Vec<Arc<Filter>>,
    pub decimals: Option<u32>,
    pub source: Option<Wording>,
}

#[derive(Clone, Debug)]
pub(in crate::returns) enum Method {
    Sum(String),
    Count,
    Formula(Arc<Formula>),
    /// The figure stands in the entity's record, in the column that has the row's code.
    Filed {
        blank_is_zero: bool,
    },
}

impl Recipe {
    /// This one, with what it leaves out taken from the level around it.
    pub(in crate::returns) fn within(&self, outer: &Self) -> Self {
        Self {
            table: self.table.as_ref().or(outer.table.as_ref()).cloned(),
            method: self.method.as_ref().or(outer.method.as_ref()).cloned(),
            filters: outer.filters.iter().chain(&self.filters).cloned().collect(),
            decimals: self.decimals.or(outer.decimals),
            source: self.source.as_ref().or(outer.source.as_ref()).cloned(),
        }
    }
}

impl Reader<'_> {
    pub(super) fn form(&mut self, Entry { name, span, value }: &Entry) {
        let known = [&["title", "columns", "rows"][..], &WHEN, &RECIPE].concat();
        let Some(keys) = self.file.keys(value, &known) else { return };
        self.check_code(name, span, &[':', '.']);
        let (title, when, recipe) = (self.wording(&keys, "title"), self.when(&keys), self.recipe(&keys));
        let mut form = match self.read.forms.get_mut(name) {
            Some(earlier) => {
                // Laid over the form, it would change every cell with no version to show for it.
                if let Some(key) = [&WHEN[..], &RECIPE].concat().into_iter().find_map(|key| keys.entry(key)) {
                    let problem = Problem::new(&key.span, format!("the form `{name}` is already defined"));
                    self.file.report(problem.with_help("give its rows or columns new versions instead"));
                }
                std::mem::take(earlier)
            }
            None => Form { title: name.as_str().into(), when, recipe, ..Form::default() },
        };
        form.title = title.unwrap_or(form.title);
        self.lines(keys.get("columns"), &mut form.columns, &[':', '.']);
        self.lines(keys.get("rows"), &mut form.rows, &[':']);
        if form.rows.len().saturating_mul(form.columns.len().max(1)) > MAX_CELLS {
            self.file.report(Problem::new(span, format!("a form has at most {MAX_CELLS} cells")));
        }
        self.read.forms.insert(name.clone(), form);
    }

    /// A mapping of codes, or a bare list of them.
    fn lines(&self, node: Option<&Node>, lines: &mut IndexMap<String, Line>, barred: &[char]) {
        let Some(node) = node else { return };
        let written: Vec<_> = match node.as_list() {
            Some(codes) => {
                codes.iter().filter_map(|it| Some((self.file.text(it)?, &it.span, None))).collect()
            }
            None => {
                let entries = self.file.mapping(node).unwrap_or_default();
                entries.iter().map(|it| (it.name.as_str(), &it.span, Some(&it.value))).collect()
            }
        };
        let empty = Node::mapping(Vec::new(), node.span.clone());
        for (code, span, node) in written {
            self.check_code(code, span, barred);
            let line =
                lines.entry(code.into()).or_insert_with(|| Line { span: span.clone(), ..Line::default() });
            self.line(node.unwrap_or(&empty), line);
        }
    }

    fn check_code(&self, code: &str, span: &Range<usize>, barred: &[char]) {
        let is_barred = |c: char| c.is_whitespace() || barred.contains(&c) || "[]\"'=,;".contains(c);
        if code.is_empty() || code.contains(is_barred) || code.contains("..") || code.starts_with('.') {
            let problem = Problem::new(span, format!("`{code}` cannot be part of a cell's key"));
            self.file
                .report(problem.with_help("use letters, digits and `_`, and in a row's code, single dots"));
        }
    }

    fn line(&self, node: &Node, line: &mut Line) {
        let known = [&["title", "columns", "versions"][..], &WHEN, &RECIPE, &VERSION].concat();
        let Some(keys) = self.file.keys(node, &known) else { return };
        line.title = self.wording(&keys, "title").or(line.title.take());
        line.columns = self.names(&keys, "columns").or(line.columns.take());
        let defines =
            [&["versions", "cells"][..], &RECIPE].concat().iter().any(|key| keys.get(key).is_some());
        if !defines && !line.versions.is_empty() {
            return;
        }
        let shared = self.version(&keys, None);
        let [_, when] = &shared.when;
        line.exists.push(when.clone());
        if keys.get("versions").is_none() {
            return self.add_version(shared, node, line);
        }
        let known = [&WHEN[..], &RECIPE, &VERSION].concat();
        for node in self.items(&keys, "versions") {
            if let Some(keys) = self.file.keys(node, &known) {
                self.add_version(self.version(&keys, Some(&shared)), node, line);
            }
        }
    }

    fn add_version(&self, mut version: Version, node: &Node, line: &mut Line) {
        let is_taken = |name: &Option<String>| line.versions.iter().any(|other| other.name == *name);
        let is_named = node.get("version").is_some();
        let is_addition =
            self.text.tier != Tier::Pack && line.versions.iter().any(|it| it.text != self.index);
        if is_addition && !is_named {
            let stem = self.text.stem();
            version.name = Some(version.name.map_or_else(|| stem.into(), |name| format!("{stem}-{name}")));
        }
        if is_taken(&version.name) {
            let problem = Problem::new(&node.span, "another version of this line has the same name");
            self.file.report(problem.with_help("tell them apart with `version: NAME`"));
        }
        line.versions.push(version);
    }

    fn version(&self, keys: &Keys, shared: Option<&Version>) -> Version {
        let when = self.when(keys);
        let options = when.choice.iter().map(|(_, option)| option.clone());
        let marks = when.edition.iter().cloned().chain(when.from.map(|from| from.to_string())).chain(options);
        let default = Some(marks.collect::<Vec<_>>().join("-")).filter(|name| !name.is_empty());
        let cell =
            |cell: &Entry| Some((cell.name.clone(), self.recipe(&self.file.keys(&cell.value, &RECIPE)?)));
        let mut cells = shared.map(|shared| shared.cells.clone()).unwrap_or_default();
        cells.extend(self.entries(keys, "cells").iter().filter_map(cell));
        let recipe = self.recipe(keys);
        Version {
            name: self.word(keys, "version").or(default),
            when: [shared.map(|Version { when: [_, own], .. }| own.clone()).unwrap_or_default(), when],
            supersedes: self.flag(keys, "supersedes")
                || self.text.tier == Tier::Candidate
                || shared.is_some_and(|shared| shared.supersedes),
            text: self.index,
            recipe: shared.map_or_else(|| recipe.clone(), |shared| recipe.within(&shared.recipe)),
            cells,
        }
    }

    fn recipe(&self, keys: &Keys) -> Recipe {
        let given: Vec<_> =
            ["sum", "count", "formula", "filed"].iter().filter_map(|key| keys.entry(key)).collect();
        if let [first, second, ..] = given.as_slice() {
            let message = format!("a figure cannot be made by both `{}` and `{}`", first.name, second.name);
            self.file.report(Problem::new(&second.span, message));
        }
        let blanks = [("blank_is_zero", true), ("blank_is_unknown", false)];
        let filed = |node| self.file.choice(node, "reading of a blank", &blanks);
        let method = (self.word(keys, "sum").map(Method::Sum))
            .or_else(|| self.flag(keys, "count").then_some(Method::Count))
            .or_else(|| Some(Method::Formula(self.formula(keys.get("formula")?)?.into())))
            .or_else(|| Some(Method::Filed { blank_is_zero: filed(keys.get("filed")?)? }));
        Recipe {
            table: self.word(keys, "table"),
            method,
            filters: keys.get("where").and_then(|node| self.filter(node)).into_iter().collect(),
            decimals: keys.get("decimals").and_then(|node| self.file.whole_number(node, 0..=MAX_DECIMALS)),
            source: self.wording(keys, "source"),
        }
    }
}
