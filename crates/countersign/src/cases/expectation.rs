//! What a case expects, read from its `expect`.

use std::ops::Range;

use countersign_core::event::Status;
use countersign_core::{CheckResult, Decimal, Type, UnknownKind};
use countersign_pack::Pack;
use countersign_rules::yaml::{Entry, Node};
use countersign_rules::{Problem, types};

use super::form::{EXPECT, STATUSES};
use super::path::{VALUE, join, type_at};
use super::reader::{Reader, is_null};

pub(super) const RESULTS: [(&str, CheckResult); 4] = [
    ("pass", CheckResult::Pass),
    ("fail", CheckResult::Fail),
    ("not_applicable", CheckResult::NotApplicable),
    ("not_checked", CheckResult::NotChecked),
];

pub(super) const UNKNOWN: &str = "unknown";
pub(super) const UNKNOWN_KINDS: [(&str, UnknownKind); 3] = [
    ("missing", UnknownKind::Missing),
    ("undefined", UnknownKind::Undefined),
    ("unsettled", UnknownKind::Unsettled),
];

#[derive(Debug, Default)]
pub(super) struct Expected {
    /// With none, the run may wait or complete.
    pub status: Option<Status>,
    pub outputs: Vec<Expectation<Want>>,
    /// Each path starts with a declared tool, which stands for the list of its calls' arguments.
    pub calls: Vec<Expectation<Want>>,
    pub checks: Vec<Expectation<CheckResult>>,
    /// The steps whose gates are open, in the order of their names.
    pub gates: Option<Expectation<Vec<String>>>,
}

#[derive(Debug)]
pub(super) struct Expectation<T> {
    pub path: String,
    pub line: usize,
    pub want: T,
}

#[derive(Debug)]
pub(super) enum Want {
    /// As text, since the type of a part of an `any` is known only from the value that comes.
    Is(String),
    /// Where no type vouches for the path, the field must be there, or a misspelt one would pass.
    Unknown {
        may_be_absent: bool,
    },
    UnknownOf(UnknownKind),
    Near {
        value: Decimal,
        within: Decimal,
    },
    Contains(String),
    Count(usize),
    /// An item that meets all of these, whose paths start at the item.
    Has(Vec<Expectation<Self>>),
    Lacks(Vec<Expectation<Self>>),
}

impl Reader<'_> {
    pub(super) fn expected(&self, node: &Node) -> Option<Expected> {
        let keys = self.file.keys_of(node, EXPECT)?;
        let statuses = STATUSES.map(|it| (it.name(), it));
        let check = |Entry { name, span, value }: &Entry| {
            Some(self.expectation(name, span, self.file.choice(value, "result", &RESULTS)?))
        };
        let checks = keys.get("checks").and_then(|checks| self.file.mapping(checks)).unwrap_or_default();
        let outputs = keys.get("outputs").filter(|outputs| self.file.mapping(outputs).is_some());
        let expected = Expected {
            status: keys.get("status").and_then(|status| self.file.choice(status, "status", &statuses)),
            outputs: outputs.map(|it| self.wants("", &outputs_type(self.pack), it)).unwrap_or_default(),
            calls: keys.get("calls").map(|calls| self.calls(calls)).unwrap_or_default(),
            checks: checks.iter().filter_map(check).collect(),
            gates: keys.get("gates").and_then(|gates| self.gates(gates)),
        };
        let Expected { status, outputs, calls, checks, gates } = &expected;
        let is_empty = status.is_none()
            && gates.is_none()
            && outputs.is_empty()
            && calls.is_empty()
            && checks.is_empty();
        if is_empty && !self.file.has_faults() {
            self.file.report(Problem::new(&node.span, "the case expects nothing, so it could not fail"));
        }
        Some(expected)
    }

    fn expectation<T>(&self, path: &str, span: &Range<usize>, want: T) -> Expectation<T> {
        Expectation { path: path.into(), line: self.line(span), want }
    }

    fn gates(&self, node: &Node) -> Option<Expectation<Vec<String>>> {
        let steps = self.file.list(node)?.iter().filter_map(|step| self.slot(step));
        let mut steps: Vec<String> = steps.map(|(slot, _)| slot.into()).collect();
        steps.sort();
        Some(self.expectation("gates", &node.span, steps))
    }

    fn calls(&self, node: &Node) -> Vec<Expectation<Want>> {
        let known: Vec<&str> = self.pack.tools.keys().map(String::as_str).collect();
        let entries = self.file.match_names(self.file.mapping(node).unwrap_or_default(), "tool", &known);
        let wants = entries.into_iter().filter_map(|(name, entry)| {
            let parameters = self.pack.tools.get(name)?.signature.parameters.iter();
            let arguments = Type::record(parameters.map(|(name, it)| (name, it.of_type.clone())));
            Some(self.wants(name, &Type::list(arguments), &entry.value))
        });
        wants.flatten().collect()
    }

    /// One for each single thing that the node says of the value at the path.
    fn wants(&self, path: &str, of_type: &Type, node: &Node) -> Vec<Expectation<Want>> {
        let of_type = if types::is_nothing(of_type) { &Type::Any } else { of_type };
        let here = |want| self.expectation(path, &node.span, want);
        if let Some(entries) = node.as_mapping() {
            if entries.is_empty() {
                self.file.report(Problem::new(&node.span, "this expects nothing"));
            }
            return entries.iter().flat_map(|entry| self.entry(path, of_type, node, entry)).collect();
        }
        if let Some(items) = node.as_list() {
            let Some(item) = self.item_type(of_type, &node.span) else { return Vec::new() };
            let each = (1..)
                .zip(items)
                .flat_map(|(at, node): (usize, _)| self.wants(&format!("{path}[{at}]"), &item, node));
            return [here(Want::Count(items.len()))].into_iter().chain(each).collect();
        }
        let want = match single_type(of_type) {
            _ if is_null(node) => Some(Want::Unknown { may_be_absent: *of_type != Type::Any }),
            Type::Any | Type::Text | Type::File => node.as_text().map(|text| Want::Is(text.into())),
            single => self.single(single, node).and_then(|value| value.to_text()).map(Want::Is),
        };
        want.map(here).into_iter().collect()
    }

    fn entry(&self, path: &str, of_type: &Type, around: &Node, entry: &Entry) -> Vec<Expectation<Want>> {
        let Entry { name, span, value } = entry;
        let is_list = matches!(of_type, Type::Any | Type::List(_));
        let is_number = matches!(single_type(of_type), Type::Any | Type::Number);
        let is_text = matches!(single_type(of_type), Type::Any | Type::Text);
        let want = match name.as_str() {
            "has" | "lacks" if is_list => return self.items(path, of_type, entry),
            "count" if is_list => {
                self.file.whole_number(value, 0..=u32::MAX).map(|it| Want::Count(it as usize))
            }
            "near" if is_number => self.near(around, value),
            "within" if is_number && around.get("near").is_some() => None,
            "contains" if is_text => self.contained(value),
            UNKNOWN if !has_field(of_type, UNKNOWN) => {
                self.file.choice(value, "kind", &UNKNOWN_KINDS).map(Want::UnknownOf)
            }
            _ => {
                let part = self.file.accept(type_at(of_type, name, span));
                return part.map(|part| self.wants(&join(path, name), &part, value)).unwrap_or_default();
            }
        };
        want.map(|want| self.expectation(path, span, want)).into_iter().collect()
    }

    fn items(
        &self,
        path: &str,
        of_type: &Type,
        Entry { name, span, value }: &Entry,
    ) -> Vec<Expectation<Want>> {
        let item = self.item_type(of_type, span).unwrap_or(Type::Any);
        if value.as_list().is_some_and(<[Node]>::is_empty) {
            let problem = Problem::new(&value.span, "this expects nothing");
            self.file.report(problem.with_help("for an empty list, write `count: 0`"));
        }
        let want = if name == "has" { Want::Has } else { Want::Lacks };
        let one = |node: &Node| self.expectation(path, &node.span, want(self.wants("", &item, node)));
        self.file.list(value).unwrap_or_default().iter().map(one).collect()
    }

    fn near(&self, around: &Node, value: &Node) -> Option<Want> {
        let lacking = || Problem::new(&value.span, "`near` needs `within`").with_help("as in within: 0.005");
        let within = self.file.amount(self.file.accept(around.get("within").ok_or_else(lacking))?)?;
        Some(Want::Near { value: self.single(&Type::Number, value)?.as_number()?, within })
    }

    fn contained(&self, node: &Node) -> Option<Want> {
        self.single(&Type::Text, node)?.to_text().map(Want::Contains)
    }

    fn item_type(&self, of_type: &Type, span: &Range<usize>) -> Option<Type> {
        self.file.accept(match of_type {
            Type::List(item) => Ok((**item).clone()),
            Type::Any => Ok(Type::Any),
            _ => Err(Problem::new(span, format!("expected {of_type}, but found a list"))),
        })
    }
}

pub(super) fn outputs_type(pack: &Pack) -> Type {
    Type::record(pack.outputs.iter().map(|(name, output)| (name, output.value.of_type().clone())))
}

pub(super) fn has_field(of_type: &Type, name: &str) -> bool {
    matches!(of_type, Type::Record(fields) if fields.contains_key(name))
}

fn single_type(of_type: &Type) -> &Type {
    if let Type::Record(fields) = of_type { fields.get(VALUE).unwrap_or(of_type) } else { of_type }
}
