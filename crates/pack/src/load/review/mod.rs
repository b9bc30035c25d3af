//! Checks the `review` section. `item` reads what is said of one value.

mod item;

use std::cell::RefCell;
use std::ops::Range;

use countersign_core::{Fields, Type};
use countersign_rules::yaml::{Entry, File, Node};
use countersign_rules::{Problem, types};
use indexmap::IndexMap;

use super::{Context, Loader};
use crate::grammar::review as grammar;
use crate::review::{Format, Gate, Glossary, Grids, Group, Review, Rows, Term, Terms, Tone};
use crate::{Output, Step, StepKind};

/// The groups that hold the checks which no other has.
const OWN_GROUPS: [&str; 3] = ["checks", "optional", "passed"];

struct Reader<'a> {
    file: &'a File,
    scope: Fields,
    /// None if they could not be read.
    steps: Option<&'a [Step]>,
    context: &'a Context,
    borrowed: RefCell<Vec<(String, Range<usize>)>>,
}

impl Loader<'_> {
    pub(super) fn review(
        &self,
        node: &Node,
        context: &Context,
        steps: Option<&[Step]>,
        outputs: &IndexMap<String, Output>,
    ) -> Option<Review> {
        let keys = self.file.keys_of(node, grammar::KEYS)?;
        let mut scope = context.scope.clone();
        scope.extend(outputs.iter().map(|(name, output)| (name.clone(), output.value.of_type().clone())));
        let reader = Reader { file: &self.file, scope, steps, context, borrowed: RefCell::default() };
        let groups = reader.entries(keys.get("groups")).iter();
        let gates = reader.entries(keys.get("gates")).iter();
        let terms = |own: [&str; 2]| own.into_iter().flat_map(|key| reader.terms(keys.get(key))).collect();
        Some(Review {
            title: keys.get("title").map(|title| self.file.template(title).check(&reader.scope)),
            words: keys.get("words").and_then(|path| self.words(path)),
            names: terms(["names", "names_from"]),
            labels: terms(["labels", "labels_from"]),
            headline: reader.items(keys.get("headline"), &reader.scope, true),
            groups: groups.filter_map(|it| Some((it.name.clone(), reader.group(it)?))).collect(),
            gates: gates.filter_map(|it| Some((it.name.clone(), reader.gate(it)?))).collect(),
            grids: keys.get("grids").and_then(|grids| reader.grids(grids)),
            unquoted: keys.get("unquoted").and_then(|words| self.names(words, "word")).unwrap_or_default(),
            borrowed: reader.borrowed.take(),
        })
    }

    fn words(&self, node: &Node) -> Option<String> {
        let (path, _) = self.open(node)?;
        if !path.starts_with("reports/") {
            self.file.report(Problem::new(&node.span, format!("`{path}` is not in the folder `reports`")));
        }
        Some(path.into())
    }
}

impl Reader<'_> {
    fn entries<'n>(&self, node: Option<&'n Node>) -> &'n [Entry] {
        node.and_then(|node| self.file.mapping(node)).unwrap_or_default()
    }

    fn terms(&self, node: Option<&Node>) -> Terms {
        one_or_more(node).iter().filter_map(|node| self.glossary(node)).collect()
    }

    fn glossary(&self, node: &Node) -> Option<Glossary> {
        let Some(name) = node.as_text() else {
            let terms = self.entries(Some(node)).iter();
            let terms = terms.filter_map(|entry| Some((entry.name.clone(), self.term(&entry.value)?)));
            return Some(Glossary::Own(terms.collect()));
        };
        let Some(output) = name.strip_prefix("outputs.") else {
            self.borrowed.borrow_mut().push((name.into(), node.span.clone()));
            return Some(Glossary::Words(name.into()));
        };
        let wanted = Type::list(Type::record([("id", Type::Text), ("name", Type::Any)]));
        let given = self.type_at(output, &node.span, &self.scope)?;
        let is_record = matches!(given, Type::Record(_));
        self.report(&node.span, types::mismatch(output, &wanted, &given).filter(|_| !is_record));
        Some(Glossary::Output(output.into()))
    }

    /// Words, or words and then a tone or a format.
    fn term(&self, node: &Node) -> Option<Term> {
        let Some([title, manner]) = node.as_list() else {
            return Some(Term::new(self.file.wording(node)?, ""));
        };
        let manners = Tone::ALL.map(|(name, _)| name).into_iter().chain(Format::ALL.map(|(name, _)| name));
        let manners: Vec<_> = manners.map(|name| (name, name)).collect();
        Some(Term::new(self.file.wording(title)?, self.file.choice(manner, "tone or format", &manners)?))
    }

    fn group(&self, Entry { name, span, value }: &Entry) -> Option<Group> {
        let is_taken = OWN_GROUPS.contains(&name.as_str());
        self.report(span, is_taken.then(|| format!("`{name}` is the group of the remaining checks")));
        let keys = self.file.keys_of(value, grammar::GROUP)?;
        let is_idle = keys.get("for_each").is_none();
        let idle = keys.entry("each").filter(|_| is_idle);
        idle.into_iter().for_each(|each| self.report(&each.span, Some("`each` needs `for_each`".into())));
        let step = |node: &Node| Some(self.step(self.file.text(node)?, &node.span)?.name.to_string());
        Some(Group {
            title: keys.get("title").and_then(|it| self.file.wording(it)).unwrap_or(name.as_str().into()),
            note: keys.get("note").map(|note| self.file.template(note).check(&self.scope)),
            folded: keys.get("folded").and_then(|flag| self.file.boolean(flag)).unwrap_or(false),
            items: self.items(keys.get("items"), &self.scope, true),
            each: keys.get("for_each").and_then(|list| self.each(list, keys.get("each"))),
            checks: one_or_more(keys.get("checks")).iter().filter_map(step).collect(),
            results: self.terms(keys.get("results")),
        })
    }

    fn gate(&self, Entry { name, span, value }: &Entry) -> Option<Gate> {
        let (step, keys) = (self.gate_step(name, span)?, self.file.keys_of(value, grammar::GATE)?);
        let verb = |key| keys.get(key).and_then(|verb| self.file.wording(verb));
        let argument = |node: &Node| self.one_of(node, "argument", step.with.keys());
        let show = keys.get("show").map(|show| one_or_more(Some(show)).iter().filter_map(argument).collect());
        Some(Gate { approve: verb("approve"), reject: verb("reject"), show })
    }

    fn grids(&self, node: &Node) -> Option<Grids> {
        let keys = self.file.keys_of(node, grammar::GRIDS)?;
        let expression = |node: &Node| self.file.expression(node).check(&self.scope);
        let (exact, adjusted) = (keys.get("exact").map(expression), keys.get("adjusted").map(expression));
        let unit = keys.get("unit").map(|unit| self.file.template(unit).check(&self.scope));
        let rows = keys.get("rows").and_then(|rows| self.rows(rows));
        let (forms, cells) = (keys.require("forms").map(expression), keys.require("cells")?);
        let path = self.file.text(cells)?;
        self.type_at(path, &cells.span, &self.scope)?;
        Some(Grids { forms: forms?, cells: path.into(), exact, unit, adjusted, rows })
    }

    /// Only a skill may be called again for someone who is merely looking.
    fn rows(&self, node: &Node) -> Option<Rows> {
        let keys = self.file.keys_of(node, grammar::ROWS)?;
        let named = keys.require("step")?;
        let step = self.step(self.file.text(named)?, &named.span)?;
        let (signature, fields) = match (&step.kind, &step.output) {
            (StepKind::Tool { name, signature }, Type::Record(fields))
                if !self.context.tools.contains_key(name) =>
            {
                (signature, fields)
            }
            (_, faulty) if types::is_nothing(faulty) => return None,
            _ => {
                self.report(&named.span, Some(format!("`{}` is not a single call of a skill", step.name)));
                return None;
            }
        };
        let argument = self.one_of(keys.require("argument")?, "parameter", signature.parameters.keys());
        let field = self.one_of(keys.require("field")?, "field", fields.keys());
        Some(Rows { step: step.name.to_string(), argument: argument?, field: field? })
    }

    fn one_of<'n>(
        &self,
        node: &Node,
        what: &str,
        known: impl Iterator<Item = &'n String> + Clone,
    ) -> Option<String> {
        let name = self.file.text(node)?;
        let found = known.clone().find(|known| *known == name).cloned();
        self.file.accept(found.ok_or_else(|| Problem::unknown(&node.span, what, name, known)))
    }

    fn step(&self, name: &str, span: &Range<usize>) -> Option<&Step> {
        let steps = self.steps?;
        let unknown = || Problem::unknown(span, "step", name, steps.iter().map(|step| &*step.name));
        self.file.accept(steps.iter().find(|step| *step.name == *name).ok_or_else(unknown))
    }

    fn gate_step(&self, name: &str, span: &Range<usize>) -> Option<&Step> {
        let step = self.step(name, span)?;
        self.report(
            span,
            (!matches!(step.kind, StepKind::Gate(_))).then(|| format!("`{name}` is not a gate")),
        );
        Some(step)
    }

    fn report(&self, span: &Range<usize>, fault: Option<String>) {
        fault.into_iter().for_each(|fault| self.file.report(Problem::new(span, fault)));
    }
}

fn one_or_more(node: Option<&Node>) -> &[Node] {
    node.map_or(&[], |node| node.as_list().unwrap_or(std::slice::from_ref(node)))
}
