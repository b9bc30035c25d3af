//! Builds the tree from the YAML parser's events.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use countersign_core::numeral::Notation;
use granit_parser::{Event, Parser, ScalarStyle, ScanError, StrInput, StructureStyle};

use super::node::{Content, Entry, Node};
use super::{File, slips};
use crate::{Problem, number};

const MAX_DEPTH: usize = 32;
/// Roughly the bytes that the tree takes, each copy that an anchor or alias makes included.
const MAX_WEIGHT: usize = 64 << 20;

type Located<'a> = (Event<'a>, Range<usize>);

/// `text` is the part of the file that begins at `start`.
pub(super) fn parse(file: &File, text: &str, start: usize) -> Result<Node, Problem> {
    let events = Parser::new_from_str(text);
    let mut builder = Builder { file, start, events, anchors: HashMap::new(), weight: 0 };
    let Some(first) = builder.next()? else {
        return Err(Problem::new(&(start..start), "the file is empty"));
    };
    let root = builder.node(first, 0)?;
    match builder.next()? {
        None => Ok(root),
        Some((_, span)) => {
            Err(Problem::new(&span, "a second YAML document starts here").with_help("a file holds one"))
        }
    }
}

struct Builder<'a> {
    file: &'a File,
    start: usize,
    events: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    weight: usize,
}

impl<'a> Builder<'a> {
    /// The next event that starts or ends a node.
    fn next(&mut self) -> Result<Option<Located<'a>>, Problem> {
        for event in &mut self.events {
            let (event, span) = event.map_err(|error| invalid(&error, self.file.source(), self.start))?;
            if event.is_node() || matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                let Range { start, end } = span.byte_range().unwrap_or_default();
                return Ok(Some((event, self.start + start..self.start + end)));
            }
        }
        Ok(None)
    }

    fn node(&mut self, (event, mut span): Located<'a>, depth: usize) -> Result<Node, Problem> {
        if event.tag().is_some() {
            return Err(Problem::new(&span, "YAML tags are not supported")
                .with_help("put quotes round a text that starts with `!`"));
        }
        let (content, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => (scalar(value.into_owned(), style), anchor_id),
            Event::SequenceStart { style, anchor_id, .. } => {
                let children = self.children(&mut span, style, depth)?;
                self.refuse_split_numbers(&children, &[Notation::Point]);
                self.report(slips::in_flow_list(&children).filter(|_| style == StructureStyle::Flow));
                (Content::List(children), anchor_id)
            }
            Event::MappingStart { style, anchor_id, .. } => {
                let children = self.children(&mut span, style, depth)?;
                // `0,5` may well be two items of a list, but hardly a value and the next key.
                self.refuse_split_numbers(&children, &[Notation::Point, Notation::Comma]);
                (Content::Mapping(self.entries(children)), anchor_id)
            }
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, &span, depth),
            _ => return Err(Problem::new(&span, "this is not valid YAML")),
        };
        let node = Node { content, span };
        self.report(slips::in_scalar(&node));
        self.spend(own_weight(&node), depth, &node.span)?;
        if anchor != 0 {
            self.spend(measure(&node).0, depth, &node.span)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    /// Reads to the end of a list or mapping, and stretches its span over what is worth underlining.
    fn children(
        &mut self,
        span: &mut Range<usize>,
        style: StructureStyle,
        depth: usize,
    ) -> Result<Vec<Node>, Problem> {
        self.spend(0, depth, span)?;
        let mut children = Vec::new();
        while let Some((event, place)) = self.next()? {
            if !event.is_node() {
                let first = children.first().map(|first: &Node| first.span.end);
                let end = if style == StructureStyle::Flow { Some(place.end) } else { first };
                span.end = end.unwrap_or_default().max(span.end);
                break;
            }
            children.push(self.node((event, place), depth + 1)?);
        }
        Ok(children)
    }

    /// YAML reads `{limit: 1,500}` as a limit of 1, and a key with no value.
    fn refuse_split_numbers(&self, children: &[Node], notations: &[Notation]) {
        for [first, second] in children.array_windows() {
            self.file.accept(number::refuse_split(
                self.file.source(),
                [&first.span, &second.span],
                notations,
            ));
        }
    }

    fn report(&self, problem: Option<Problem>) {
        problem.into_iter().for_each(|problem| self.file.report(problem));
    }

    fn entries(&self, children: Vec<Node>) -> Vec<Entry> {
        let (mut entries, mut names) = (Vec::new(), HashSet::new());
        let mut children = children.into_iter();
        while let (Some(key), Some(mut value)) = (children.next(), children.next()) {
            self.report(slips::in_entry(&key, &value));
            let name = match key.content {
                Content::Plain(name) if name == "<<" => {
                    self.file.report(Problem::new(&key.span, "YAML merge keys are not supported"));
                    continue;
                }
                Content::Plain(name) | Content::Quoted(name) => name,
                _ => {
                    let help = "write an expression with no curly brackets, and put double quotes round a text that starts with one";
                    self.file.report(Problem::new(&key.span, "a key must be a name").with_help(help));
                    continue;
                }
            };
            // A value left out has no place of its own.
            if value.is_blank() {
                value.span = key.span.clone();
            }
            if names.insert(name.clone()) {
                entries.push(Entry { name, span: key.span, value });
            } else {
                self.file.report(
                    Problem::new(&key.span, format!("the key `{name}` is given twice"))
                        .with_help("remove or rename one of them"),
                );
            }
        }
        entries
    }

    fn alias(&mut self, anchor: usize, span: &Range<usize>, depth: usize) -> Result<Node, Problem> {
        let node = self.anchors.get(&anchor).cloned();
        let node = node.ok_or_else(|| Problem::new(span, "this alias is inside the node that it names"))?;
        let (weight, height) = measure(&node);
        self.spend(weight, depth + height, span)?;
        Ok(node)
    }

    fn spend(&mut self, weight: usize, depth: usize, span: &Range<usize>) -> Result<(), Problem> {
        self.weight += weight;
        if depth > MAX_DEPTH {
            Err(Problem::new(span, format!("the YAML is nested more than {MAX_DEPTH} deep")))
        } else if self.weight > MAX_WEIGHT {
            Err(Problem::new(span, format!("the YAML expands to more than {} MB", MAX_WEIGHT >> 20)))
        } else {
            Ok(())
        }
    }
}

fn scalar(text: String, style: ScalarStyle) -> Content {
    match style {
        ScalarStyle::Plain { implicit: true, .. } => Content::Plain(String::new()),
        ScalarStyle::Plain { .. } => Content::Plain(text),
        ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => Content::Quoted(text),
        _ => Content::Block(text),
    }
}

fn own_weight(node: &Node) -> usize {
    size_of::<Node>() + node.as_text().map_or(0, str::len)
}

/// The weight of a node with all that is in it, and how many levels lie below it.
fn measure(node: &Node) -> (usize, usize) {
    let children: Vec<(usize, &Node)> = match &node.content {
        Content::List(items) => items.iter().map(|item| (0, item)).collect(),
        Content::Mapping(entries) => entries.iter().map(|entry| (entry.name.len(), &entry.value)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().fold((own_weight(node), 0), |(weight, height), (name, child)| {
        let below = measure(child);
        (weight + name + below.0, height.max(below.1 + 1))
    })
}

fn invalid(error: &ScanError, source: &str, offset: usize) -> Problem {
    let start = source.floor_char_boundary(offset + error.marker().byte_offset().unwrap_or_default());
    let usual = "check the indentation, and put double quotes round a value that holds `: ` or starts with a quote or bracket";
    let remedy = source.split_at_checked(start).and_then(|(before, after)| slips::remedy(before, after));
    Problem::new(
        &(start..source.ceil_char_boundary(start + 1)),
        format!("this is not valid YAML: {}", error.info()),
    )
    .with_help(remedy.unwrap_or_else(|| usual.into()))
}
