//! Lists that are ready to be asked.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use countersign_core::name::canonical;

use super::index::Index;
use super::name::Name;
use super::{Dictionary, Entry, List, Score, compare, identifier};

/// Each side of a slash is a name of its own if it has this many letters, which `A/S` has not.
const LEAST_LETTERS_BESIDE_SLASH: usize = 6;
const MOST_IDENTIFIERS: usize = 16;

/// Someone to screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Party {
    pub name: String,
    pub identifiers: Vec<String>,
}

impl Party {
    /// A name, an identifier, or a name with identifiers beside it: `Jane Roe (E1234567)`.
    pub fn written(text: &str) -> Self {
        let fields = text.split(|c| "()（）[]|,，;；:：\t".contains(c)).map(str::trim);
        let mut identifiers: Vec<String> = Vec::new();
        for field in fields.filter(|field| identifier::is_number(field)).take(MOST_IDENTIFIERS) {
            let words = field.split_whitespace().filter(|word| identifier::is_number(word) && *word != field);
            identifiers.extend([field].into_iter().chain(words.take(MOST_IDENTIFIERS)).map(str::to_owned));
        }
        Self { name: text.trim().into(), identifiers }
    }

    /// The identifiers that a spreadsheet has rounded, or whose check character is wrong.
    pub fn damaged_identifiers(&self) -> impl Iterator<Item = &str> {
        self.identifiers.iter().map(String::as_str).filter(|it| identifier::is_damaged(it))
    }

    /// Its name as written, and without the identifiers that stand in it.
    pub(super) fn names(&self) -> Vec<String> {
        let without = |name: String, identifier: &String| name.replace(identifier, " ");
        let mut names = vec![self.name.clone()];
        names.push(self.identifiers.iter().fold(self.name.clone(), without));
        // A field may be a name with a number after it, and then only the number goes.
        names.push(self.identifiers.iter().rev().fold(self.name.clone(), without));
        names.dedup();
        names.retain(|name| name.chars().any(char::is_alphanumeric));
        names
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Identifier,
    /// Equal but for case, spaces and punctuation.
    SameName,
    SimilarName,
}

impl Basis {
    pub const ALL: [Self; 3] = [Self::Identifier, Self::SameName, Self::SimilarName];

    pub fn name(self) -> &'static str {
        match self {
            Self::Identifier => "identifier",
            Self::SameName => "same_name",
            Self::SimilarName => "similar_name",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Match<'w> {
    pub list: &'w List,
    pub entry: &'w Entry,
    /// The entry's name, alias or identifier that matched.
    pub matched: &'w str,
    pub basis: Basis,
    pub score: Score,
}

/// Where a name or an identifier stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    list: usize,
    entry: usize,
    item: usize,
}

#[derive(Debug)]
pub struct Watchlist {
    dictionary: Arc<Dictionary>,
    lists: Vec<List>,
    names: Vec<(Name, Position)>,
    index: Index,
    identifiers: HashMap<String, Vec<Position>>,
}

impl Watchlist {
    pub fn new(lists: Vec<List>, dictionary: Arc<Dictionary>) -> Self {
        let (mut names, mut identifiers) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (list, List { entries, .. }) in lists.iter().enumerate() {
            for (entry, listed) in entries.iter().enumerate() {
                for (item, text) in listed.names.iter().enumerate() {
                    names.extend(
                        readings(text, &dictionary).map(|name| (name, Position { list, entry, item })),
                    );
                }
                for (item, text) in listed.identifiers.iter().enumerate() {
                    for key in identifier::keys(text) {
                        identifiers.entry(key).or_default().push(Position { list, entry, item });
                    }
                }
            }
        }
        let index = Index::new(names.iter().map(|(name, _)| name));
        Self { dictionary, lists, names, index, identifiers }
    }

    pub fn lists(&self) -> &[List] {
        &self.lists
    }

    /// Each entry that reaches the threshold, once, the best first.
    pub fn screen(&self, party: &Party, threshold: Score) -> Vec<Match<'_>> {
        let keys = party.identifiers.iter().flat_map(|it| identifier::keys(it));
        let by_identifier = keys.filter_map(|key| self.identifiers.get(&key)).flatten();
        let mut found: Vec<_> =
            by_identifier.filter_map(|at| Some((*at, self.by_identifier(*at)?))).collect();
        for text in party.names() {
            for asked in readings(&text, &self.dictionary) {
                let candidates = self.index.candidates(&asked).into_iter();
                let candidates = candidates.filter_map(|number| self.names.get(number as usize));
                let matches =
                    candidates.filter_map(|it| Some((it.1, self.by_name(&text, &asked, it, threshold)?)));
                found.extend(matches);
            }
        }
        found.sort_by_key(|(at, it)| (at.list, at.entry, it.basis, Reverse(it.score), at.item));
        found.dedup_by_key(|(at, _)| (at.list, at.entry));
        found.sort_by_key(|(_, it)| (it.basis, Reverse(it.score)));
        found.into_iter().map(|(_, it)| it).collect()
    }

    fn entry(&self, at: Position) -> Option<(&List, &Entry)> {
        let list = self.lists.get(at.list)?;
        Some((list, list.entries.get(at.entry)?))
    }

    fn by_identifier(&self, at: Position) -> Option<Match<'_>> {
        let (list, entry) = self.entry(at)?;
        let matched = entry.identifiers.get(at.item)?;
        Some(Match { list, entry, matched, basis: Basis::Identifier, score: Score::IDENTICAL })
    }

    fn by_name(
        &self,
        text: &str,
        asked: &Name,
        listed: &(Name, Position),
        threshold: Score,
    ) -> Option<Match<'_>> {
        let (name, at) = listed;
        let (list, entry) = self.entry(*at)?;
        let matched = entry.names.get(at.item)?;
        let plain = |text| canonical(text).replace(|c: char| !c.is_alphanumeric(), "");
        let (basis, score) = if asked.letters().eq(name.letters()) && plain(text) == plain(matched) {
            (Basis::SameName, Score::IDENTICAL)
        } else {
            (Basis::SimilarName, compare::score(asked, name, entry.kind)?)
        };
        (score >= threshold).then_some(Match { list, entry, matched, basis, score })
    }
}

/// The name, and the names that a slash parts in it.
fn readings(text: &str, dictionary: &Dictionary) -> impl Iterator<Item = Name> {
    let is_name =
        |part: &str| part.chars().filter(|c| c.is_alphabetic()).count() >= LEAST_LETTERS_BESIDE_SLASH;
    let has_parts = text.contains('/') && text.split('/').all(is_name);
    let texts = [text].into_iter().chain(text.split('/').filter(move |_| has_parts));
    texts.map(|text| Name::new(text, dictionary)).filter(|name| !name.words.is_empty())
}
