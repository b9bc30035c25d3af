//! The syntax of patterns.

use std::iter::Peekable;
use std::str::Chars;

use super::Fragments;
use super::node::Node;
use super::words::{SHORT_STEM, tokens};

const SHORT_GAP_WORDS: usize = 8;
const LONG_GAP_WORDS: usize = 30;
const MOST_DEPTH: usize = 8;
/// With fragments written out. It bounds the time that a match can take.
const MOST_NODES: usize = 4000;
const MARKS: &str = "()[]{}|&!*#_^$.~";

pub(super) struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    fragments: &'a Fragments,
    pub(super) nodes: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, fragments: &'a Fragments) -> Self {
        Self { rest: text.chars().peekable(), fragments, nodes: 0 }
    }

    pub(super) fn whole(&mut self) -> Result<Node, String> {
        let node = self.choice(0)?;
        self.rest.next().map_or(Ok(node), |c| Err(format!("`{c}` is out of place")))
    }

    fn choice(&mut self, depth: usize) -> Result<Node, String> {
        if depth > MOST_DEPTH {
            return Err(format!("brackets are more than {MOST_DEPTH} deep"));
        }
        let mut choices = vec![self.sequence(depth)?];
        while self.rest.next_if_eq(&'|').is_some() {
            choices.push(self.sequence(depth)?);
        }
        Ok(only(choices, Node::Choice))
    }

    fn sequence(&mut self, depth: usize) -> Result<Node, String> {
        let mut nodes = Vec::new();
        loop {
            while self.rest.next_if(|c| c.is_whitespace()).is_some() {}
            if self.rest.peek().is_none_or(|c| ")]|&".contains(*c)) {
                break;
            }
            let negated = self.rest.next_if_eq(&'!').is_some();
            let node = self.item(depth)?;
            nodes.push(match (negated, nodes.is_empty()) {
                (false, _) => node,
                (true, true) => Node::NotAfter(node.into()),
                (true, false) => Node::NotBefore(node.into()),
            });
            if self.nodes > MOST_NODES {
                return Err(format!("it has more than {MOST_NODES} parts"));
            }
        }
        if nodes.is_empty() { Err("a choice is empty".into()) } else { Ok(only(nodes, Node::Sequence)) }
    }

    fn item(&mut self, depth: usize) -> Result<Node, String> {
        self.nodes += 1;
        let Some(mark) = self.rest.next_if(|c| MARKS.contains(*c)) else { return self.words() };
        match mark {
            '(' => self.bracketed(depth, ')'),
            '[' => Ok(Node::Choice(vec![self.bracketed(depth, ']')?, Node::Sequence(Vec::new())])),
            '{' => self.fragment(),
            '#' => Ok(Node::Number),
            '_' => Ok(Node::Gap(1, 1)),
            '~' => Ok(Node::Phrase(LONG_GAP_WORDS)),
            '^' => Ok(Node::Start),
            '$' => Ok(Node::End),
            '.' => match self.take(|c| c == '.').len() {
                1 => Ok(Node::Gap(0, SHORT_GAP_WORDS)),
                2 => Ok(Node::Gap(0, LONG_GAP_WORDS)),
                _ => Err("a gap is `..` or `...`; leave other full stops out".into()),
            },
            _ => Err(format!("`{mark}` is out of place")),
        }
    }

    fn bracketed(&mut self, depth: usize, closing: char) -> Result<Node, String> {
        let node = self.choice(depth + 1)?;
        self.rest.next_if_eq(&closing).map(|_| node).ok_or_else(|| format!("`{closing}` is missing"))
    }

    fn fragment(&mut self) -> Result<Node, String> {
        let name = self.take(|c| c != '}');
        self.rest.next().ok_or("`}` is missing")?;
        let (node, nodes) = (self.fragments.0.get(&name))
            .ok_or_else(|| format!("no fragment `{name}` is defined above it"))?;
        self.nodes += nodes;
        Ok(Node::Fragment(node.clone()))
    }

    fn words(&mut self) -> Result<Node, String> {
        let text = self.take(|c| !c.is_whitespace() && !MARKS.contains(c));
        let mut nodes: Vec<Node> = tokens(&text).iter().map(|token| Node::Word(token.word)).collect();
        let is_stem = self.rest.next_if_eq(&'*').is_some();
        match nodes.pop() {
            Some(Node::Word(stem)) if is_stem && stem.len() >= SHORT_STEM => nodes.push(Node::Stem(stem)),
            Some(_) if is_stem => return Err(format!("`{text}*` needs {SHORT_STEM} letters before `*`")),
            Some(word) => nodes.push(word),
            None => return Err(format!("`{text}` is no word; punctuation is never matched")),
        }
        Ok(only(nodes, Node::Sequence))
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.rest.next_if(|c| wanted(*c))).collect()
    }
}

fn only(nodes: Vec<Node>, several: fn(Vec<Node>) -> Node) -> Node {
    <[Node; 1]>::try_from(nodes).map_or_else(several, |[node]| node)
}
