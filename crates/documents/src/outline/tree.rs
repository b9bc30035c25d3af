//! Nests the clauses. No order of numbering styles is assumed: one that is new goes inside the open clause, and one
//! that is already open gives a sibling.

use std::collections::HashMap;

use countersign_core::prose::Paragraph;

use super::cues::{Cue, is_title};
use super::{Clause, ClauseKind, titles};
use crate::marker::{Alphabet, Marker, Number, Style, Unit};

/// Deeper clauses become siblings.
const MOST_DEPTH: usize = 16;
/// How many paragraphs ahead to look for the `(ii)` that shows an `(i)` to be a numeral.
const LOOKAHEAD: usize = 12;

/// A clause, and how it was marked.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub clause: Clause,
    pub number: Option<Number>,
    heading: Option<u8>,
    /// It has a title and no text in its first paragraph.
    is_bare: bool,
}

#[derive(Debug, Default)]
struct Tree {
    nodes: Vec<Node>,
    /// The clauses that are open, outermost first.
    open: Vec<usize>,
    /// The last number of each style.
    last: HashMap<Style, Vec<u32>>,
    /// The last article, section or decimal number, in this annex or in the main text.
    last_main: Option<Vec<u32>>,
    has_articles: bool,
    has_clauses: bool,
}

pub(super) fn build(body: &[Paragraph], cues: &[Cue<'_>]) -> Vec<Node> {
    let mut tree = Tree::default();
    for (index, (paragraph, cue)) in body.iter().zip(cues).enumerate() {
        let next =
            body.get(index + 1).filter(|_| matches!(cues.get(index + 1), Some(Cue::Text | Cue::Heading(_))));
        let node = tree.node(paragraph, cue, next, cues.get(index + 1..).unwrap_or_default());
        match (node, tree.nodes.last_mut()) {
            (Some(node), _) => tree.add(node, index),
            (None, Some(last))
                if last.clause.kind != ClauseKind::Contents || matches!(cue, Cue::Contents) =>
            {
                last.clause.paragraphs.end = index + 1;
            }
            (None, _) => {
                tree.open.pop();
                tree.add(Node::new(ClauseKind::Preamble), index);
            }
        }
    }
    tree.nodes
}

impl Node {
    pub(super) fn new(kind: ClauseKind) -> Self {
        let (number, key, title, parent) = Default::default();
        let clause = Clause { kind, number, key, title, parent, paragraphs: 0..0 };
        Self { clause, number: None, heading: None, is_bare: false }
    }

    fn style(&self) -> Option<Style> {
        self.number.as_ref().map(|number| number.style)
    }

    fn is(&self, kind: ClauseKind) -> bool {
        self.clause.kind == kind
    }

    /// It holds clauses of any style.
    fn is_group(&self) -> bool {
        matches!(self.clause.kind, ClauseKind::Annex | ClauseKind::Division | ClauseKind::Heading)
    }
}

impl Tree {
    fn opened(&self) -> impl DoubleEndedIterator<Item = (usize, &Node)> {
        self.open.iter().enumerate().filter_map(|(depth, index)| Some((depth, self.nodes.get(*index)?)))
    }

    /// The depth of the innermost open clause that passes a test.
    fn innermost(&self, test: impl Fn(&Node) -> bool) -> Option<usize> {
        self.opened().rfind(|(_, node)| test(node)).map(|(depth, _)| depth)
    }

    /// Closes clauses until the innermost passes a test.
    fn close_to(&mut self, test: impl Fn(&Node) -> bool) {
        self.open.truncate(self.innermost(test).map_or(0, |depth| depth + 1));
    }

    fn add(&mut self, mut node: Node, paragraph: usize) {
        self.has_clauses |= !node.is(ClauseKind::Preamble) && !node.is(ClauseKind::Contents);
        self.open.truncate(MOST_DEPTH);
        node.clause.parent = self.open.last().copied();
        node.clause.paragraphs = paragraph..paragraph + 1;
        self.open.push(self.nodes.len());
        self.nodes.push(node);
    }

    /// The clause that a paragraph starts, if any, with the clauses that it ends closed.
    fn node(
        &mut self,
        paragraph: &Paragraph,
        cue: &Cue<'_>,
        next: Option<&Paragraph>,
        ahead: &[Cue<'_>],
    ) -> Option<Node> {
        let is_front = !self.has_clauses;
        let is_in = |kind| self.nodes.last().is_some_and(|last| last.is(kind));
        let mut node = match cue {
            Cue::Numbered(marker) => return self.numbered(paragraph, marker, next, ahead),
            Cue::Contents if !is_in(ClauseKind::Contents) => Node::new(ClauseKind::Contents),
            Cue::Signatures if !is_in(ClauseKind::Signatures) && !is_front => {
                Node::new(ClauseKind::Signatures)
            }
            // The first heading is the document's title.
            Cue::Heading(level) if !self.nodes.is_empty() && !self.is_title_of_last(paragraph) => {
                Node { heading: Some(*level), ..Node::new(ClauseKind::Heading) }
            }
            // A filing is itself headed "Exhibit 10.2", and an annex may repeat its name on every page.
            Cue::Annex(name)
                if (!is_front || self.is_long())
                    && self.innermost(|it| it.clause.key == name.key).is_none() =>
            {
                let mut node = Node::new(ClauseKind::Annex);
                (node.clause.number, node.clause.key) = (name.printed.trim().to_owned(), name.key.clone());
                node.clause.title = titles::of(name.rest, next).map(|(title, _)| title);
                node
            }
            _ => return None,
        };
        match (node.clause.kind, node.heading) {
            (ClauseKind::Annex, _) => {
                self.open.clear();
                self.last.clear();
                self.last_main = None;
            }
            (_, Some(level)) => {
                node.clause.title = Some(titles::plain(&paragraph.text));
                let is_above = |it: &Node| it.heading.map_or(it.is_group(), |own| own < level);
                self.close_to(is_above);
            }
            _ => self.close_to(|it| it.is(ClauseKind::Annex)),
        }
        Some(node)
    }

    /// A contract with no numbers may have annexes too.
    fn is_long(&self) -> bool {
        self.nodes.last().is_some_and(|last| last.clause.paragraphs.len() > 12)
    }

    fn is_title_of_last(&self, paragraph: &Paragraph) -> bool {
        self.nodes.last().is_some_and(|last| {
            last.clause.paragraphs.len() == 1 && last.clause.title.as_ref() == Some(&paragraph.text)
        })
    }

    fn numbered(
        &mut self,
        paragraph: &Paragraph,
        marker: &Marker<'_>,
        next: Option<&Paragraph>,
        ahead: &[Cue<'_>],
    ) -> Option<Node> {
        let number = self.reading(marker, ahead)?;
        let is_doubtful = marker.is_weak || (paragraph.cell.is_some() && paragraph.label.is_none());
        if is_doubtful && !self.is_expected(number) && !is_confirmed(number, ahead) {
            return None;
        }
        let title = titles::of(marker.rest, next);
        let mut node =
            Node { number: Some(number.clone()), heading: paragraph.heading, ..Node::new(ClauseKind::Item) };
        node.is_bare = title.as_ref().is_some_and(|(_, is_bare)| *is_bare) && is_title(marker.rest);
        (node.clause.number, node.clause.title) = (marker.printed.to_owned(), title.map(|(title, _)| title));
        let is_ended =
            |it: &Node| it.is(ClauseKind::Heading) && node.heading.is_some() && it.heading >= node.heading;
        let ended = self.opened().position(|(_, it)| is_ended(it));
        self.open.truncate(ended.unwrap_or(usize::MAX));
        let is_division = self.make_room(number);
        if is_division {
            node.clause.kind = ClauseKind::Division;
        } else if self.opened().all(|(_, it)| it.is_group()) {
            node.clause.kind = ClauseKind::Article;
        }
        self.last.insert(number.style, number.path.clone());
        if is_main(number.style) {
            self.last_main = Some(number.path.clone());
        }
        self.has_articles |= number.style == Style::Named(Unit::Article);
        Some(node)
    }

    fn continues_open(&self, number: &Number) -> Option<usize> {
        self.innermost(|it| {
            it.number.as_ref().is_some_and(|open| open.style == number.style && number.follows(&open.path))
        })
    }

    fn is_expected(&self, number: &Number) -> bool {
        self.continues_open(number).is_some()
            || self.last.get(&number.style).is_some_and(|last| number.follows(last))
            || (number.path.len() > 1 && number.follows(self.last_main.as_deref().unwrap_or_default()))
            || (number.path == [1]
                && matches!(number.style, Style::Named(_) | Style::Dotted(Alphabet::Lower)))
    }

    /// Of the ways to read a marker: the one that the next bears out, or that continues a list, or the lowest.
    fn reading<'m>(&self, marker: &'m Marker<'_>, ahead: &[Cue<'_>]) -> Option<&'m Number> {
        if let [only] = marker.readings.as_slice() {
            return Some(only);
        }
        let rank = |number: &&Number| {
            (is_confirmed(number, ahead), self.continues_open(number), std::cmp::Reverse(number.value()))
        };
        marker.readings.iter().max_by_key(rank)
    }

    /// Closes what a number ends. Gives whether it is a division.
    fn make_room(&mut self, number: &Number) -> bool {
        let is_unnumbered = |it: &Node| it.number.is_none() && !it.is_group();
        if let Some(depth) = self.innermost(is_unnumbered) {
            self.open.truncate(depth);
        }
        self.end_front_matter(number);
        match number.style {
            Style::Named(unit) => {
                let sibling = self.innermost(|it| it.style() == Some(number.style));
                self.open.truncate(sibling.unwrap_or(usize::MAX));
                self.close_to(|it| match it.style() {
                    Some(Style::Named(own)) => own < unit,
                    _ => it.is_group(),
                });
                unit < Unit::Article
            }
            Style::Decimal if number.path.len() > 1 => {
                let is_above = |it: &Number| {
                    it.path.len() < number.path.len()
                        && number.path.starts_with(&it.path)
                        && may_hold_decimals(it.style)
                };
                // "1." inside clause 1 is not what 1.2 belongs to.
                let holders = self.opened().filter(|(_, it)| it.number.as_ref().is_some_and(is_above));
                let holder = holders.max_by_key(|(depth, it)| {
                    (it.number.as_ref().map(|it| it.path.len()), !it.is_group(), std::cmp::Reverse(*depth))
                });
                match holder.map(|(depth, _)| depth) {
                    Some(depth) => self.open.truncate(depth + 1),
                    None => self.close_to(Node::is_group),
                }
                false
            }
            _ => self.make_room_in_list(number),
        }
    }

    fn make_room_in_list(&mut self, number: &Number) -> bool {
        let is_alike =
            |it: &Node| it.number.as_ref().is_some_and(|it| it.style == number.style && it.path.len() == 1);
        let alike = self.innermost(is_alike);
        // A list that starts again below some other clause is a list inside that one.
        let sibling = self
            .continues_open(number)
            .filter(|depth| self.opened().any(|(at, it)| at == *depth && is_alike(it)));
        let sibling = sibling.or(alike.filter(|depth| number.value() > 1 || depth + 1 == self.open.len()));
        let Some(depth) = sibling else {
            // After 2.4 comes 3, even if there was no 2.
            if number.style == Style::Decimal
                && number.value() > 1
                && self.innermost(|it| it.style() == Some(Style::Decimal)).is_some()
            {
                self.close_to(Node::is_group);
            }
            return false;
        };
        let is_division = self.opened().any(|(at, it)| at == depth && it.is(ClauseKind::Division));
        self.open.truncate(depth);
        is_division
    }

    /// The first article shows what the numbers before it were: divisions, or else recitals and notes for the user.
    fn end_front_matter(&mut self, number: &Number) {
        let is_article = number.style == Style::Named(Unit::Article) && !self.has_articles;
        let is_first = is_main(number.style)
            && (is_article || self.last_main.is_none())
            && number.path.iter().all(|it| *it == 1);
        let outermost = self.opened().find(|(_, it)| !it.is_group()).map(|(depth, _)| depth);
        let Some(&index) = outermost.and_then(|depth| self.open.get(depth)).filter(|_| is_first) else {
            return;
        };
        let is_in_annex = self.innermost(|it| it.is(ClauseKind::Annex)).is_some();
        let Some(node) = self.nodes.get_mut(index) else { return };
        let is_recital = matches!(
            node.style(),
            Some(Style::Bracketed(_) | Style::Closed(_) | Style::Dotted(Alphabet::Upper | Alphabet::Lower))
        );
        if node.is_bare && node.number.as_ref().is_some_and(|it| it.value() == 1) {
            if is_article {
                node.clause.kind = ClauseKind::Division;
            }
        } else if (is_article || is_recital) && !is_in_annex {
            self.open.truncate(outermost.unwrap_or(0));
            self.demote_front_matter();
        }
    }

    /// Makes the clauses so far items of the preamble before them.
    fn demote_front_matter(&mut self) {
        let mut preamble = None;
        for (index, node) in self.nodes.iter_mut().enumerate() {
            if node.is(ClauseKind::Article) {
                node.clause.kind = ClauseKind::Item;
                node.clause.parent = node.clause.parent.or(preamble);
            } else if node.clause.parent.is_none() {
                preamble = node.is(ClauseKind::Preamble).then_some(index);
            }
        }
    }
}

fn is_main(style: Style) -> bool {
    matches!(style, Style::Decimal | Style::Named(Unit::Article | Unit::Section))
}

fn may_hold_decimals(style: Style) -> bool {
    matches!(
        style,
        Style::Decimal | Style::Named(_) | Style::Dotted(Alphabet::Chinese | Alphabet::UpperRoman)
    )
}

/// Whether the next marker that could be of a number's style comes right after it in sequence.
fn is_confirmed(number: &Number, ahead: &[Cue<'_>]) -> bool {
    let markers = ahead
        .iter()
        .take(LOOKAHEAD)
        .filter_map(|cue| if let Cue::Numbered(marker) = cue { Some(marker) } else { None });
    let next = markers.flat_map(|marker| &marker.readings).find(|next| next.style == number.style);
    next.is_some_and(|next| next.follows(&number.path))
}
