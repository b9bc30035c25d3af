//! The patterns that a pack writes. They match whole words, whatever the case, spacing and punctuation.
//!
//! | Form | Matches |
//! | --- | --- |
//! | `written consent`, `书面同意` | these words |
//! | `assign*` | a word that starts so |
//! | `(sell\|offer for sale)`, `[prior]` | one of the choices; something optional |
//! | `_`, `..`, `...` | any one word; up to 8 words; up to 30. Each Chinese character is a word |
//! | `~` | up to 30 words, with no comma or semicolon in the way |
//! | `#` | a number in digits or Chinese numerals |
//! | `{name}` | a named fragment |
//! | `^`, `$` | the start and the end of the text |
//! | `!non exclusive !of` | `exclusive`, but not just after `non` nor just before `of` |
//! | `a & b &! c` | `a`, in a text that anywhere has `b` and nowhere has `c` |
//!
//! Parsing is all the compiling there is. A sieve of each text's words rules most patterns out in a few
//! instructions, those of the other language among them.

mod node;
mod parse;
mod words;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use self::node::Node;
use self::parse::Parser;
pub(crate) use self::words::Words;

/// Named parts of patterns, each with its size.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fragments(HashMap<String, (Arc<Node>, usize)>);

impl Fragments {
    /// Each may use those above it.
    pub(crate) fn new(named: &IndexMap<String, String>) -> Result<Self, String> {
        let mut fragments = Self::default();
        for (name, text) in named {
            let mut parser = Parser::new(text, &fragments);
            let node = parser.whole().map_err(|cause| format!("in the fragment `{name}`, {cause}"))?;
            let nodes = parser.nodes;
            fragments.0.insert(name.clone(), (Arc::new(node), nodes));
        }
        Ok(fragments)
    }

    /// The error quotes the pattern at fault.
    pub(crate) fn patterns<S: AsRef<str>>(
        &self,
        texts: impl IntoIterator<Item = S>,
    ) -> Result<Patterns, String> {
        let parse = |text: S| {
            let text = text.as_ref();
            Pattern::parse(text, self).map_err(|cause| format!("in `{text}`, {cause}"))
        };
        texts.into_iter().map(parse).collect::<Result<_, _>>().map(Patterns)
    }
}

/// A list of patterns, of which any may match.
#[derive(Debug, Default)]
pub(crate) struct Patterns(Vec<Pattern>);

impl Patterns {
    pub(crate) fn is_match(&self, words: &Words) -> bool {
        self.0.iter().any(|pattern| !pattern.matches(words).is_empty())
    }

    /// How many of the patterns match.
    pub(crate) fn count(&self, words: &Words) -> usize {
        self.0.iter().filter(|pattern| !pattern.matches(words).is_empty()).count()
    }

    /// How many of the patterns match in at least one of the texts.
    pub(crate) fn count_in_any<'a>(&self, texts: impl Iterator<Item = &'a Words> + Clone) -> usize {
        self.0.iter().filter(|pattern| texts.clone().any(|words| !pattern.matches(words).is_empty())).count()
    }

    /// Whether a match takes up the whole text.
    pub(crate) fn is_whole(&self, words: &Words) -> bool {
        self.which_is_whole(words).is_some()
    }

    /// The first of the patterns to match the whole text.
    pub(crate) fn which_is_whole(&self, words: &Words) -> Option<usize> {
        let whole = node::Span { start: 0, end: words.len() };
        self.0.iter().position(|pattern| pattern.matches(words).contains(&whole))
    }

    /// The bytes of each match, from left to right. Of those that overlap, the first and longest stays.
    pub(crate) fn find_all(&self, words: &Words) -> Vec<Range<usize>> {
        let spans = self.0.iter().flat_map(|pattern| pattern.matches(words));
        let mut found: Vec<_> = spans.filter_map(|span| words.bytes(span.start..span.end)).collect();
        found.sort_unstable_by_key(|bytes| (bytes.start, usize::MAX - bytes.end));
        found.dedup_by(|later, kept| later.start < kept.end);
        found
    }

    pub(crate) fn find(&self, words: &Words) -> Option<Range<usize>> {
        self.find_all(words).into_iter().next()
    }
}

#[derive(Debug)]
struct Pattern {
    main: Node,
    /// What else the text must have, or must not.
    conditions: Vec<(Node, bool)>,
    needs: Vec<Vec<u16>>,
}

impl Pattern {
    fn parse(text: &str, fragments: &Fragments) -> Result<Self, String> {
        let parse = |text: &str| Parser::new(text, fragments).whole();
        let mut parts = text.split('&');
        let main = parse(parts.next().unwrap_or_default())?;
        if !main.matches(&[]).is_empty() {
            return Err("no word must be there".into());
        }
        let condition = |part: &str| match part.strip_prefix('!') {
            Some(absent) => Ok((parse(absent)?, false)),
            None => Ok((parse(part)?, true)),
        };
        let conditions = parts.map(condition).collect::<Result<Vec<_>, String>>()?;
        let present = conditions.iter().filter(|(_, wanted)| *wanted).map(|(node, _)| node);
        let mut needs: Vec<_> = present.chain([&main]).flat_map(Node::needs).collect();
        needs.sort_by_key(Vec::len);
        Ok(Self { main, conditions, needs })
    }

    fn matches(&self, words: &Words) -> Vec<node::Span> {
        if !self.needs.iter().all(|bits| bits.iter().any(|bit| words.may_have(*bit))) {
            return Vec::new();
        }
        let spans = self.main.matches(&words.tokens);
        let holds = |(node, wanted): &(Node, bool)| node.matches(&words.tokens).is_empty() != *wanted;
        if !spans.is_empty() && self.conditions.iter().all(holds) { spans } else { Vec::new() }
    }
}
