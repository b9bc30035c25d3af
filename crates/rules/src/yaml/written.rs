//! Expressions and templates as they stand in a file, so that a fault inside one is underlined there.

use std::ops::Range;

use countersign_core::{Fields, Type};

use super::File;
use super::node::{Content, Entry, Node};
use crate::types::{describe, mismatch, nothing, unite};
use crate::{Expr, Problem, Syntax, Template, TemplateSyntax};

/// The first name of a path, and where the path stands in the file.
#[derive(Clone, Debug)]
pub struct Mention {
    pub name: String,
    pub span: Range<usize>,
}

/// An expression, or a list or mapping of them, parsed but not yet checked.
#[derive(Debug)]
pub struct Written<'a> {
    file: &'a File,
    node: &'a Node,
    form: Form<'a>,
}

#[derive(Debug)]
enum Form<'a> {
    Faulty,
    One(Syntax),
    List(Vec<Written<'a>>),
    Record(Vec<(&'a str, Written<'a>)>),
}

/// A template for each language, parsed but not yet checked.
#[derive(Debug)]
pub struct WrittenTemplate<'a> {
    file: &'a File,
    languages: [Option<(&'a Node, TemplateSyntax)>; 2],
}

impl File {
    pub fn expression<'a>(&'a self, node: &'a Node) -> Written<'a> {
        let form = match &node.content {
            Content::Plain(text) | Content::Quoted(text) | Content::Block(text) => {
                self.inside(node, Syntax::parse(text)).map_or(Form::Faulty, Form::One)
            }
            Content::List(items) => Form::List(items.iter().map(|item| self.expression(item)).collect()),
            Content::Mapping(entries) if is_braced(entries) => {
                let problem = Problem::new(&node.span, "this is read as a record whose field has no value");
                self.report(problem.with_help("write an expression with no curly brackets round it"));
                Form::Faulty
            }
            Content::Mapping(entries) => Form::Record(
                entries.iter().map(|entry| (entry.name.as_str(), self.expression(&entry.value))).collect(),
            ),
        };
        Written { file: self, node, form }
    }

    pub fn template<'a>(&'a self, node: &'a Node) -> WrittenTemplate<'a> {
        let parse =
            |node| Some((node, self.inside(node, TemplateSyntax::parse(self.text(node)?.trim_end()))?));
        WrittenTemplate {
            file: self,
            languages: self.languages(node).map_or([None, None], |nodes| nodes.map(parse)),
        }
    }

    /// As [`File::accept`], for a problem whose span is in a scalar's text.
    fn inside<T>(&self, node: &Node, result: Result<T, Problem>) -> Option<T> {
        self.accept(
            result.map_err(|problem| Problem { span: node.locate(self.source(), &problem.span), ..problem }),
        )
    }

    fn mentions<'p>(
        &self,
        node: &Node,
        paths: impl Iterator<Item = (&'p [String], Range<usize>)>,
    ) -> Vec<Mention> {
        let mention = |(path, span): (&[String], _)| {
            Some(Mention { name: path.first()?.clone(), span: node.locate(self.source(), &span) })
        };
        paths.filter_map(mention).collect()
    }
}

impl Written<'_> {
    pub fn span(&self) -> &Range<usize> {
        &self.node.span
    }

    pub fn mentions(&self) -> Vec<Mention> {
        match &self.form {
            Form::Faulty => Vec::new(),
            Form::One(syntax) => self.file.mentions(self.node, syntax.paths()),
            Form::List(items) => items.iter().flat_map(Self::mentions).collect(),
            Form::Record(fields) => fields.iter().flat_map(|(_, field)| field.mentions()).collect(),
        }
    }

    /// What is at fault is reported, and gives an expression of the type [`nothing`].
    pub fn check(&self, scope: &Fields) -> Expr {
        let checked = match &self.form {
            Form::Faulty => None,
            Form::One(syntax) => self
                .file
                .inside(self.node, syntax.clone().check(scope).map_err(|problem| self.advise(problem))),
            Form::List(items) => self.file.accept(list(items, scope)),
            Form::Record(fields) => Some(Expr::record(
                fields.iter().map(|(name, field)| ((*name).into(), field.check(scope))).collect(),
            )),
        };
        checked.unwrap_or_else(Expr::faulty)
    }

    /// As [`Written::check`], for an expression called `name` that must be of a type.
    pub fn check_as(&self, name: &str, wanted: &Type, scope: &Fields) -> Expr {
        let expr = self.check(scope);
        let Some(message) = mismatch(name, wanted, expr.of_type()) else { return expr };
        self.file.report(Problem::new(self.span(), message));
        Expr::faulty()
    }

    /// YAML takes away one pair of quotes, so a word that was meant as a text often arrives as a name.
    fn advise(&self, problem: Problem) -> Problem {
        let word = self.node.as_text().filter(|text| crate::is_name(text));
        let Some((word, help)) = word.zip(problem.help.clone()) else { return problem };
        if help.starts_with("did you mean") && !matches!(self.node.content, Content::Quoted(_)) {
            return problem;
        }
        problem.with_help(format!("for the text itself write \"'{word}'\"; otherwise, {help}"))
    }
}

/// As in `{inputs.amount}`, which is how a blank is written in wording.
fn is_braced(entries: &[Entry]) -> bool {
    matches!(entries, [only] if only.name.contains('.') && only.value.is_blank())
}

fn list(items: &[Written], scope: &Fields) -> Result<Expr, Problem> {
    let checked: Vec<Expr> = items.iter().map(|item| item.check(scope)).collect();
    let common = items.iter().zip(&checked).try_fold(nothing(), |so_far, (item, expr)| {
        unite(&so_far, expr.of_type()).ok_or_else(|| {
            let message = format!("this item is {}, unlike those before it", describe(expr.of_type()));
            Problem::new(item.span(), message).with_help("the items of a list have one type")
        })
    })?;
    Ok(Expr::list(checked, common))
}

impl WrittenTemplate<'_> {
    pub fn mentions(&self) -> Vec<Mention> {
        self.languages
            .iter()
            .flatten()
            .flat_map(|(node, syntax)| self.file.mentions(node, syntax.paths()))
            .collect()
    }

    /// What is at fault is reported, and gives an empty text.
    pub fn check(&self, scope: &Fields) -> Template {
        let [en, zh] = self.languages.clone().map(|language| {
            language
                .and_then(|(node, syntax)| self.file.inside(node, syntax.check(scope)))
                .unwrap_or_default()
        });
        Template::bilingual(en, zh)
    }
}
