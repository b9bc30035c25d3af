//! Reads nodes as the things that they should be, and reports those that are not.

use std::ops::{Range, RangeInclusive};

use countersign_core::{Date, Decimal, Value, Wording};

use super::form::{Key, LANGUAGES};
use super::node::{Content, Entry, Node, is_date_like, read_date, read_number};
use super::{File, misplaced};
use crate::{Problem, number};

/// A mapping with a fixed set of keys.
#[derive(Debug)]
pub struct Keys<'a> {
    file: &'a File,
    span: Range<usize>,
    found: Vec<(&'a str, &'a Entry)>,
    described: &'static [Key],
}

impl<'a> Keys<'a> {
    pub fn entry(&self, key: &str) -> Option<&'a Entry> {
        self.found.iter().find(|(name, _)| *name == key).map(|(_, entry)| *entry)
    }

    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    pub fn require(&self, key: &str) -> Option<&'a Node> {
        self.file.accept(self.get(key).ok_or_else(|| {
            let about = self.described.iter().find(|known| known.name == key);
            let help = about.map(|it| format!("add `{key}`. {}", it.about));
            Problem { help, ..Problem::new(&self.span, format!("`{key}` is missing here")) }
        }))
    }
}

fn unexpected(node: &Node, wanted: &str) -> Problem {
    Problem::new(&node.span, format!("expected {wanted}, but found {}", node.describe()))
}

impl File {
    fn expect<T>(&self, node: &Node, what: &str, found: Option<T>) -> Option<T> {
        self.accept(found.ok_or_else(|| unexpected(node, what)))
    }

    pub fn text<'a>(&self, node: &'a Node) -> Option<&'a str> {
        self.expect(node, "a text", node.as_text())
    }

    pub fn boolean(&self, node: &Node) -> Option<bool> {
        self.expect(node, "true or false", node.as_boolean())
    }

    pub fn whole_number(&self, node: &Node, range: RangeInclusive<u32>) -> Option<u32> {
        let number =
            node.as_text().and_then(|text| text.parse().ok()).filter(|number| range.contains(number));
        self.expect(node, &format!("a whole number from {} to {}", range.start(), range.end()), number)
    }

    /// An exact number that is not negative.
    pub fn amount(&self, node: &Node) -> Option<Decimal> {
        let amount = node.as_text().filter(|text| number::is_numeral(text)).and_then(number::read);
        self.expect(node, "a number that is not negative", amount.filter(|amount| *amount >= Decimal::ZERO))
    }

    pub fn date(&self, node: &Node) -> Option<Date> {
        self.accept(read_date(self.expect(node, "a date", node.as_text())?, &node.span))
    }

    pub fn list<'a>(&self, node: &'a Node) -> Option<&'a [Node]> {
        self.accept(node.as_list().ok_or_else(|| {
            let help =
                node.as_text().map(|text| format!("write it in square brackets: [{:.40}]", text.trim()));
            Problem { help, ..unexpected(node, "a list") }
        }))
    }

    /// A mapping whose keys the author chooses.
    pub fn mapping<'a>(&self, node: &'a Node) -> Option<&'a [Entry]> {
        self.accept(node.as_mapping().ok_or_else(|| {
            let help =
                node.as_list().map(|_| "write each as `name: value`, with no `-` or square brackets".into());
            Problem { help, ..unexpected(node, "a mapping") }
        }))
    }

    /// A mapping whose keys must be `known`. A misspelt key is reported, and then read as the one meant.
    pub fn keys<'a>(&'a self, node: &'a Node, known: &[&'a str]) -> Option<Keys<'a>> {
        let found = self.match_names(self.mapping(node)?, "key", known);
        Some(Keys { file: self, span: node.span.clone(), found, described: &[] })
    }

    /// As [`File::keys`], by a table. A key that is only indented wrongly is told where it belongs.
    pub fn keys_of<'a>(&'a self, node: &'a Node, described: &'static [Key]) -> Option<Keys<'a>> {
        let advice = |stray: &Entry| misplaced::advice(stray, node, described, self.form);
        let found = self.matched(self.mapping(node)?, "key", &Key::names(described), advice);
        Some(Keys { file: self, span: node.span.clone(), found, described })
    }

    /// Pairs each entry with the known name that it has or, reporting the slip, the free one that it nearly has.
    pub fn match_names<'a>(
        &self,
        entries: &'a [Entry],
        what: &str,
        known: &[&'a str],
    ) -> Vec<(&'a str, &'a Entry)> {
        self.matched(entries, what, known, |_| None)
    }

    /// `advice` may explain a name that is no slip for a free one.
    fn matched<'a>(
        &self,
        entries: &'a [Entry],
        what: &str,
        known: &[&'a str],
        advice: impl Fn(&Entry) -> Option<String>,
    ) -> Vec<(&'a str, &'a Entry)> {
        let is_free = |name: &&str| entries.iter().all(|entry| entry.name != *name);
        let matched = entries.iter().filter_map(|entry| {
            if known.contains(&entry.name.as_str()) {
                return Some((entry.name.as_str(), entry));
            }
            let meant = Problem::nearest(&entry.name, known.iter().copied()).filter(is_free);
            let unknown = Problem::unknown(&entry.span, what, &entry.name, known);
            let help = advice(entry).filter(|_| meant.is_none()).or(unknown.help);
            self.report(Problem { help, ..unknown });
            Some((meant?, entry))
        });
        matched.collect()
    }

    /// One of a few words, each with its meaning.
    pub fn choice<T: Clone>(&self, node: &Node, what: &str, options: &[(&str, T)]) -> Option<T> {
        let word = self.text(node)?;
        let chosen = options.iter().find(|(name, _)| *name == word).map(|(_, meaning)| meaning.clone());
        self.accept(
            chosen.ok_or_else(|| {
                Problem::unknown(&node.span, what, word, options.iter().map(|(name, _)| name))
            }),
        )
    }

    pub fn wording(&self, node: &Node) -> Option<Wording> {
        let [en, zh] = self.languages(node)?.map(|node| self.text(node).map(str::trim_end));
        Some(Wording::new(en?, zh?))
    }

    /// The English and the Chinese of a wording, which may be the same node.
    pub(super) fn languages<'a>(&'a self, node: &'a Node) -> Option<[&'a Node; 2]> {
        let Some(entries) = node.as_mapping() else { return Some([node, node]) };
        if let Some(stray) = entries.iter().find(|entry| entry.value.is_null()) {
            let problem =
                Problem::new(&stray.span, format!("`{}` is read as a key with no value", stray.name));
            self.report(
                problem.with_help("put double quotes round a text that holds a comma or starts with `{`"),
            );
            return None;
        }
        let keys = self.keys_of(node, LANGUAGES)?;
        let [en, zh] = ["en", "zh"].map(|code| keys.require(code));
        Some([en?, zh?])
    }

    /// Plain data. Numbers are read exactly, from their text. What is at fault is missing.
    pub fn value(&self, node: &Node) -> Value {
        let read = match &node.content {
            Content::Plain(_) if node.is_null() => None,
            Content::Plain(text) if number::is_numeral(text) => {
                self.accept(read_number(text, &node.span)).map(Value::from)
            }
            Content::Plain(text) if is_date_like(text) => self.date(node).map(Value::from),
            Content::Plain(text) => Some(node.as_boolean().map_or_else(|| text.as_str().into(), Value::from)),
            Content::Quoted(text) | Content::Block(text) => Some(text.as_str().into()),
            Content::List(items) => Some(Value::list(items.iter().map(|item| self.value(item)))),
            Content::Mapping(entries) => {
                Some(Value::record(entries.iter().map(|entry| (&entry.name, self.value(&entry.value)))))
            }
        };
        read.unwrap_or_else(|| Value::missing("value"))
    }
}
