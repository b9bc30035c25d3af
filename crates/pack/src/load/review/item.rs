//! What the review says of one value.

use std::ops::Range;

use countersign_core::{Fields, Type};
use countersign_rules::yaml::{Entry, Keys, Node};
use countersign_rules::{Problem, Template, TemplateSyntax, types};

use super::Reader;
use crate::grammar::review as grammar;
use crate::review::{Correct, Format, Item, OwnGate};

impl Reader<'_> {
    /// A mapping from each value's path to what is said of it.
    pub(super) fn items(&self, node: Option<&Node>, scope: &Fields, has_details: bool) -> Vec<Item> {
        let known = if has_details { grammar::ITEM } else { grammar::DETAIL };
        let item = |Entry { name, span, value }: &Entry| {
            Some(self.item(self.path(name, span, scope), &self.file.keys_of(value, known)?, scope))
        };
        self.entries(node).iter().filter_map(item).collect()
    }

    pub(super) fn each(&self, list: &Node, each: Option<&Node>) -> Option<(String, Item)> {
        let path = self.file.text(list)?;
        let part = match self.type_at(path, &list.span, &self.scope)? {
            Type::List(item) => (*item).clone(),
            Type::Record(fields) => fields
                .values()
                .cloned()
                .reduce(|a, b| if a == b { a } else { Type::Any })
                .unwrap_or(Type::Any),
            whole if whole == Type::Any || types::is_nothing(&whole) => whole,
            single => {
                let fault = format!("`{path}` is {}, not a list or a record", types::describe(&single));
                self.report(&list.span, Some(fault));
                types::nothing()
            }
        };
        let mut scope = self.scope.clone();
        scope.extend([("item".into(), part), ("key".into(), Type::Text)]);
        let whole = || self.path("item", &list.span, &scope);
        let Some(each) = each else { return Some((path.into(), Item { path: whole(), ..Item::default() })) };
        let keys = self.file.keys_of(each, grammar::EACH)?;
        let value = keys.get("value").and_then(|it| Some(self.path(self.file.text(it)?, &it.span, &scope)));
        Some((path.into(), self.item(value.unwrap_or_else(whole), &keys, &scope)))
    }

    fn item(&self, path: Template, keys: &Keys, scope: &Fields) -> Item {
        let template = |key| keys.get(key).map(|node| self.file.template(node).check(scope));
        let typed = |key, wanted: Type| {
            keys.get(key).map(|node| self.file.expression(node).check_as(key, &wanted, scope))
        };
        Item {
            path,
            id: typed("id", Type::Text),
            title: template("title"),
            when: typed("when", Type::Boolean),
            skip_missing: keys.get("skip_missing").and_then(|flag| self.file.boolean(flag)).unwrap_or(false),
            shown: typed("shown", Type::Any),
            format: keys.get("format").and_then(|format| self.file.choice(format, "format", &Format::ALL)),
            labels: self.terms(keys.get("labels")),
            state: typed("state", Type::Text),
            reason: template("reason"),
            severity: typed("severity", Type::label(["low", "medium", "high"])),
            doubtful: typed("doubtful", Type::Boolean),
            by_model: typed("by_model", Type::Boolean),
            sources: typed("sources", Type::Any),
            check: typed("check", Type::Text),
            gate: keys.get("gate").and_then(|gate| self.own_gate(gate, scope)),
            correct: keys.get("correct").and_then(|node| self.correct(node, scope)).unwrap_or_default(),
            details: self.items(keys.get("details"), scope, false),
        }
    }

    fn own_gate(&self, node: &Node, scope: &Fields) -> Option<OwnGate> {
        let keys = self.file.keys_of(node, grammar::OWN_GATE)?;
        let state = |key| keys.get(key).and_then(|node| self.file.text(node)).map(String::from);
        let key = self.file.expression(keys.require("key")?).check_as("key", &Type::Text, scope);
        let named = keys.require("step")?;
        let step = self.gate_step(self.file.text(named)?, &named.span)?.name.to_string();
        Some(OwnGate { step, key, approved: state("approved"), rejected: state("rejected") })
    }

    fn correct(&self, node: &Node, scope: &Fields) -> Option<Correct> {
        match node.as_text() {
            Some("false") => return Some(Correct::Never),
            Some(path) => {
                return Some(Correct::At { path: self.path(path, &node.span, scope), options: None });
            }
            None => {}
        }
        let keys = self.file.keys_of(node, grammar::CORRECT)?;
        let list = |key, item| {
            keys.require(key).map(|node| self.file.expression(node).check_as(key, &Type::list(item), scope))
        };
        let (options, path) =
            (list("values", Type::Text).zip(list("titles", Type::Any)), keys.require("path")?);
        Some(Correct::At { path: self.path(self.file.text(path)?, &path.span, scope), options })
    }

    /// A dotted path, in which a name may be a blank: `prior.{item.id}`.
    fn path(&self, text: &str, span: &Range<usize>, scope: &Fields) -> Template {
        let fixed = text.split_once('{').map_or(text, |(fixed, _)| fixed.trim_end_matches('.'));
        self.type_at(fixed, span, scope);
        let template = TemplateSyntax::parse(text).and_then(|syntax| syntax.check(scope));
        self.file
            .accept(template.map_err(|problem| Problem { span: span.clone(), ..problem }))
            .unwrap_or_default()
    }

    pub(super) fn type_at(&self, path: &str, span: &Range<usize>, scope: &Fields) -> Option<Type> {
        let field = |fields: &Fields, name: &str| {
            fields.get(name).cloned().ok_or_else(|| Problem::unknown(span, "name", name, fields.keys()))
        };
        let absent = |name: &str, owner: &Type| {
            Problem::new(span, format!("there is no `{name}` in {}", types::describe(owner)))
        };
        let part = |owner: Type, name: &str| match &owner {
            Type::Record(fields) => field(fields, name),
            Type::List(item) if name.parse::<usize>().is_ok() => Ok((**item).clone()),
            Type::List(item) => match &**item {
                Type::Record(fields) => field(fields, name).map(Type::list),
                other => Err(absent(name, other)),
            },
            _ if owner == Type::Any || types::is_nothing(&owner) => Ok(owner),
            _ => Err(absent(name, &owner)),
        };
        self.file.accept(path.split('.').try_fold(Type::Record(scope.clone().into()), part))
    }
}
