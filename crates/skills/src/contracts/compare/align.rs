//! Pairs the paragraphs of two texts: those that are the same, then those between that are alike, then those that moved.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::units::{Token, Unit};

/// How alike two paragraphs must be, in hundredths, to be one that was edited.
const IN_PLACE: usize = 40;
const MOVED: usize = 70;
const SAME: usize = 100;
/// Pairing is quadratic, so longer stretches are paired piece by piece.
const MOST_PAIRED: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Pair { old: usize, new: usize, is_moved: bool },
    Removed(usize),
    Added(usize),
}

pub(super) struct Aligner<'a> {
    pub(super) old: &'a [Unit<'a>],
    pub(super) new: &'a [Unit<'a>],
    /// Whether an old paragraph has blanks. Forms repeat such lines, so they are no landmarks.
    pub(super) has_blanks: &'a dyn Fn(usize) -> bool,
    /// Whether the new is the old with its blanks filled in, or with tracked changes, however unlike that makes them.
    pub(super) derives: &'a dyn Fn(usize, usize) -> bool,
}

impl Aligner<'_> {
    /// In the order of the new text.
    pub(super) fn links(&self) -> Vec<Link> {
        let keys = |units: &[Unit<'_>]| units.iter().map(Unit::key).collect::<Vec<_>>();
        let (old_keys, new_keys) = (keys(self.old), keys(self.new));
        let landmarks: Vec<&str> = (old_keys.iter().enumerate())
            .map(|(at, key)| if (self.has_blanks)(at) { "" } else { key })
            .collect();
        let new_marks: Vec<&str> = new_keys.iter().map(String::as_str).collect();
        let mut links = Vec::new();
        let mut done = (0, 0);
        for operation in capture_diff_slices(Algorithm::Patience, &landmarks, &new_marks) {
            if let (DiffTag::Equal, old, new) = operation.as_tag_tuple() {
                self.pair_stretch(done.0..old.start, done.1..new.start, &mut links);
                done = (old.end, new.end);
                links.extend(old.zip(new).map(|(old, new)| Link::Pair { old, new, is_moved: false }));
            }
        }
        self.pair_stretch(done.0..self.old.len(), done.1..self.new.len(), &mut links);
        self.find_moves(links, &old_keys, &new_keys)
    }

    fn pair_stretch(&self, old: Range<usize>, new: Range<usize>, links: &mut Vec<Link>) {
        if self.is_rewrapped(old.clone(), new.clone()) {
            return;
        }
        let pieces = old.len().max(new.len()).div_ceil(MOST_PAIRED);
        let piece = |all: &Range<usize>, index| {
            all.start + all.len() * index / pieces..all.start + all.len() * (index + 1) / pieces
        };
        (0..pieces).for_each(|index| self.pair(piece(&old, index), piece(&new, index), links));
    }

    /// The same words under the same number, broken into paragraphs in another way, as a PDF may have them.
    fn is_rewrapped(&self, old: Range<usize>, new: Range<usize>) -> bool {
        let (Some(old), Some(new)) = (self.old.get(old), self.new.get(new)) else { return false };
        let Some((first, other)) = old.first().zip(new.first()) else { return false };
        let is_plain = |units: &[Unit<'_>]| {
            units.iter().all(|it| it.is_like(first) && it.cell.is_none())
                && units.iter().skip(1).all(|it| it.number.is_empty())
        };
        let words = |units: &'_ [Unit<'_>]| {
            units.iter().flat_map(|it| &it.tokens).map(|it| it.form.clone()).collect::<Vec<_>>()
        };
        old.len() != new.len()
            && first.number == other.number
            && is_plain(old)
            && is_plain(new)
            && words(old) == words(new)
    }

    /// Finds the pairs in order whose likeness adds up to most.
    fn pair(&self, old: Range<usize>, new: Range<usize>, links: &mut Vec<Link>) {
        let old_prints: Vec<_> = self.old.get(old.clone()).into_iter().flatten().map(Print::of).collect();
        let new_prints: Vec<_> = self.new.get(new.clone()).into_iter().flatten().map(Print::of).collect();
        // For each place in both: the best sum from there on, and whether it starts with a pair.
        let mut best = HashMap::<(usize, usize), (usize, bool)>::new();
        let sum = |best: &HashMap<_, (usize, bool)>, at| best.get(&at).map_or(0, |it| it.0);
        for (i, old_print) in old.clone().zip(&old_prints).rev() {
            for (j, new_print) in new.clone().zip(&new_prints).rev() {
                let likeness = match old_print.likeness(new_print) {
                    likeness if (self.derives)(i, j) => SAME + likeness,
                    likeness => likeness,
                };
                let paired = if likeness >= IN_PLACE { likeness + sum(&best, (i + 1, j + 1)) } else { 0 };
                let skipped = sum(&best, (i + 1, j)).max(sum(&best, (i, j + 1)));
                best.insert((i, j), (paired.max(skipped), paired > 0 && paired >= skipped));
            }
        }
        let (mut i, mut j) = (old.start, new.start);
        while i < old.end || j < new.end {
            if best.get(&(i, j)).is_some_and(|it| it.1) {
                links.push(Link::Pair { old: i, new: j, is_moved: false });
                (i, j) = (i + 1, j + 1);
            } else if j == new.end || (i < old.end && sum(&best, (i + 1, j)) >= sum(&best, (i, j + 1))) {
                links.push(Link::Removed(i));
                i += 1;
            } else {
                links.push(Link::Added(j));
                j += 1;
            }
        }
    }

    fn find_moves(&self, mut links: Vec<Link>, old_keys: &[String], new_keys: &[String]) -> Vec<Link> {
        let removed =
            || links.iter().filter_map(|link| if let Link::Removed(old) = link { Some(*old) } else { None });
        let mut by_key = HashMap::<Option<&String>, VecDeque<usize>>::new();
        removed().for_each(|old| by_key.entry(old_keys.get(old)).or_default().push_back(old));
        let prints: Vec<_> = removed()
            .take(MOST_PAIRED)
            .filter_map(|old| Some((old, Print::of(self.old.get(old)?))))
            .collect();
        let mut taken = HashSet::new();
        for is_exact in [true, false] {
            for link in &mut links {
                let Link::Added(new) = *link else { continue };
                let found = if is_exact {
                    by_key.get_mut(&new_keys.get(new)).and_then(VecDeque::pop_front)
                } else {
                    let own = self.new.get(new).map(Print::of);
                    let free = prints.iter().filter(|(old, _)| !taken.contains(old));
                    let scored = free.filter_map(|(old, print)| Some((print.likeness(own.as_ref()?), *old)));
                    scored.max().filter(|(likeness, _)| *likeness >= MOVED).map(|(_, old)| old)
                };
                if let Some(old) = found {
                    taken.insert(old);
                    *link = Link::Pair { old, new, is_moved: true };
                }
            }
        }
        links.retain(|link| !matches!(link, Link::Removed(old) if taken.contains(old)));
        links
    }
}

/// The words of a paragraph and its pairs of words, hashed and sorted.
struct Print<'u> {
    unit: &'u Unit<'u>,
    hashes: Vec<u64>,
}

impl<'u> Print<'u> {
    fn of(unit: &'u Unit<'u>) -> Self {
        let hash = |tokens: &[Token]| {
            let mut hasher = DefaultHasher::new();
            tokens.iter().for_each(|token| token.form.hash(&mut hasher));
            hasher.finish()
        };
        let mut hashes: Vec<u64> = unit.tokens.windows(1).chain(unit.tokens.windows(2)).map(hash).collect();
        hashes.sort_unstable();
        Self { unit, hashes }
    }

    /// The share of both that they have in common, in hundredths.
    fn likeness(&self, other: &Self) -> usize {
        if !self.unit.is_like(other.unit) {
            return 0;
        }
        let mut others = other.hashes.iter().peekable();
        let is_shared = |hash: &&u64| {
            while others.next_if(|it| it < hash).is_some() {}
            others.next_if_eq(hash).is_some()
        };
        let shared = self.hashes.iter().filter(is_shared).count();
        let likeness =
            (2 * SAME * shared).checked_div(self.hashes.len() + other.hashes.len()).unwrap_or(SAME);
        // What stands in the same cell is the same entry, whatever it says.
        if self.unit.cell.is_some() && self.unit.cell == other.unit.cell {
            likeness.max(IN_PLACE)
        } else {
            likeness
        }
    }
}
