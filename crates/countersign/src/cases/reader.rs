//! Reads the values that a case gives, by the pack's types, and gathers their files.

use std::cell::RefCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use countersign_core::{Digest, Fields, FileRef, Record, Type, UnknownKind, Value};
use countersign_pack::{Pack, Step};
use countersign_rules::Problem;
use countersign_rules::yaml::{File, Node};

use super::files::{CaseFiles, inside};
use crate::intake::{Intake, upload};
use crate::{Error, Setting, typed};

pub(super) const UNKNOWNS: [(&str, UnknownKind); 2] =
    [("unsettled", UnknownKind::Unsettled), ("undefined", UnknownKind::Undefined)];

pub(super) struct Reader<'a> {
    pub file: &'a File,
    pub pack: &'a Pack,
    /// The pack's folder, where paths start.
    pub root: &'a Path,
    pub files: RefCell<CaseFiles>,
    /// The offset of each line's end.
    ends: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: &'a File, text: &str, pack: &'a Pack, root: &'a Path) -> Self {
        let ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self { file, pack, root, files: RefCell::default(), ends }
    }

    pub(super) fn line(&self, span: &Range<usize>) -> usize {
        self.ends.partition_point(|end| *end < span.start) + 1
    }

    /// A step, or an item of one as `step[key]`.
    pub(super) fn slot<'n>(&self, node: &'n Node) -> Option<(&'n str, &'a Step)> {
        let slot = self.file.text(node)?;
        let name = slot.split('[').next().unwrap_or_default();
        let unknown =
            || Problem::unknown(&node.span, "step", name, self.pack.steps.iter().map(|it| &it.name));
        let step = self.pack.steps.iter().find(|step| *step.name == *name).ok_or_else(unknown);
        Some((slot, self.file.accept(step)?))
    }

    /// Values for some of the fields. `what` names them in a fault.
    pub(super) fn record(&self, what: &str, fields: &Fields, node: &Node) -> Record {
        let known: Vec<&str> = fields.keys().map(String::as_str).collect();
        let entries = self.file.match_names(self.file.mapping(node).unwrap_or_default(), what, &known);
        let values = entries.into_iter().filter_map(|(name, entry)| {
            Some((name.to_owned(), self.value(name, fields.get(name)?, &entry.value)?))
        });
        values.collect()
    }

    pub(super) fn value(&self, name: &str, of_type: &Type, node: &Node) -> Option<Value> {
        if let Some(unknown) = self.unknown(name, of_type, node) {
            return Some(unknown);
        }
        match (of_type, node.as_list(), node.as_mapping()) {
            (Type::Any, Some(items), _) => self.list(name, of_type, items),
            (Type::Any, _, Some(entries)) => {
                let fields = entries.iter().map(|entry| (entry.name.clone(), Type::Any)).collect();
                Some(self.record("field", &fields, node).into())
            }
            (Type::Any, ..) => Some(self.file.value(node)),
            (Type::Text, ..) => self.file.text(node).map(Value::from),
            (Type::Record(fields), ..) => Some(self.record("field", fields, node).into()),
            (Type::File, _, Some(_)) => self.named_file(node).map(Value::from),
            (Type::File, ..) => self.gathered(name, of_type, node),
            (Type::List(item), ..)
                if **item == Type::File && items_of(node).iter().all(|it| it.as_text().is_some()) =>
            {
                self.gathered(name, of_type, node)
            }
            (Type::List(item), ..) => self.list(name, item, items_of(node)),
            _ => self.single(of_type, node),
        }
    }

    /// A number, date, text, label or boolean, as a person would type it.
    pub(super) fn single(&self, of_type: &Type, node: &Node) -> Option<Value> {
        let text = self.file.text(node)?;
        let plain = self.file.value(node);
        let read = match of_type {
            Type::List(_) | Type::Record(_) => Err(format!("{of_type}, not a single value")),
            _ if plain.as_text().is_none() && of_type.admits(&plain) => Ok(plain),
            _ => typed::parse(text, of_type),
        };
        self.file.accept(read.map_err(|wanted| Problem::new(&node.span, format!("this must be {wanted}"))))
    }

    /// Each of the paths in the node, which is one or a list of them.
    pub(super) fn paths(&self, node: &Node) -> Option<Vec<PathBuf>> {
        let paths: Vec<_> = items_of(node).iter().map(|path| self.path(path)).collect();
        paths.into_iter().collect()
    }

    pub(super) fn path(&self, node: &Node) -> Option<PathBuf> {
        let found = inside(self.root, self.file.text(node)?).map_err(|cause| {
            Problem::new(&node.span, cause)
                .with_help("a path starts at the pack's folder, as in samples/a.pdf")
        });
        self.file.accept(found)
    }

    /// Takes files in as a submission does. A refusal is a fault of the node.
    pub(super) fn take_in(
        &self,
        fields: &Fields,
        paths: &[PathBuf],
        named: &[Setting],
        node: &Node,
    ) -> Record {
        let Some(Intake { values, files, .. }) = self.at(node, Intake::read(fields, paths, named)) else {
            return Record::new();
        };
        self.files.borrow_mut().extend(files);
        values
    }

    pub(super) fn at<T>(&self, node: &Node, result: Result<T, Error>) -> Option<T> {
        self.file.accept(result.map_err(|error| Problem::new(&node.span, error.to_string())))
    }

    fn list(&self, name: &str, item: &Type, items: &[Node]) -> Option<Value> {
        let values: Vec<_> = items.iter().map(|node| self.value(name, item, node)).collect();
        values.into_iter().collect::<Option<Vec<_>>>().map(Value::list)
    }

    /// `null`, or a mapping such as `{unsettled: CAUSE}`.
    fn unknown(&self, name: &str, of_type: &Type, node: &Node) -> Option<Value> {
        if is_null(node) {
            return Some(Value::missing(name));
        }
        let [entry] = node.as_mapping()? else { return None };
        let is_field = matches!(of_type, Type::Record(fields) if fields.contains_key(&entry.name));
        let (_, kind) = UNKNOWNS.into_iter().find(|(word, _)| *word == entry.name && !is_field)?;
        Some(Value::unknown(kind, self.file.wording(&entry.value)?))
    }

    fn gathered(&self, name: &str, of_type: &Type, node: &Node) -> Option<Value> {
        let (fields, paths) = (Fields::from([(name.into(), of_type.clone())]), self.paths(node)?);
        if paths.is_empty() {
            return Some(Value::list([]));
        }
        self.take_in(&fields, &paths, &[], node).into_values().next()
    }

    /// `{name, path}` or `{name, text}`: one file, never unpacked, under the name that the pack is to see.
    fn named_file(&self, node: &Node) -> Option<FileRef> {
        let keys = self.file.keys(node, &["name", "path", "text"])?;
        let name = keys.require("name").and_then(|name| self.file.text(name));
        let (file, content) = match (keys.get("path"), keys.get("text")) {
            (Some(path), None) => self.at(path, upload(&self.path(path)?))?,
            (None, Some(text)) => {
                let text = self.file.text(text)?;
                (
                    FileRef { name: String::new(), digest: Digest::of(text), bytes: text.len() as u64 },
                    text.into(),
                )
            }
            _ => {
                return self.file.accept(Err(Problem::new(&node.span, "a file has either `path` or `text`")));
            }
        };
        self.files.borrow_mut().extend([content]);
        Some(FileRef { name: name?.into(), ..file })
    }
}

pub(super) fn is_null(node: &Node) -> bool {
    node.as_text().is_none() && node.as_list().is_none() && node.as_mapping().is_none()
}

/// One item needs no brackets.
fn items_of(node: &Node) -> &[Node] {
    node.as_list().unwrap_or(std::slice::from_ref(node))
}
