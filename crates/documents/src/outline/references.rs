//! Resolves citations. One is called broken only where the numbering around its target is regular, and nothing in the
//! text looks like a heading that was missed.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use countersign_core::prose::Paragraph;
use regex::Regex;

use super::cues::Cue;
use super::keys::{REPEAT, SCOPE};
use super::mentions::{self, Cited, Home, Mention};
use super::{ClauseKind, Outline, Reference, Target};
use crate::text::pattern;

/// With nothing to say where it is, a number this far past the last clause is taken for a statute's.
const FAR_PAST: u32 = 30;
/// A clause with more paragraphs is not searched for an item that stands inside a sentence.
const MOST_SEARCHED: usize = 200;

/// The numbers in use below one key.
#[derive(Debug, Default)]
struct Run {
    count: u32,
    highest: u32,
    has_repeats: bool,
}

impl Run {
    /// One number may be left out: deleting a clause is how references come to break.
    fn is_regular(&self) -> bool {
        !self.has_repeats && self.count + 1 >= self.highest
    }
}

struct Resolver<'o> {
    outline: &'o Outline,
    paragraphs: &'o [Paragraph],
    by_key: HashMap<&'o str, usize>,
    /// By the last part of their keys. `None` if several share it.
    divisions: HashMap<&'o str, Option<usize>>,
    /// By the key up to its last number: `""`, `4.`, `annex-1/`.
    runs: HashMap<&'o str, Run>,
    /// Numbers that stand in the text like those of clauses, and annexes that are named like headings.
    loose: HashSet<String>,
    /// It changes another document, whose clauses it cites without saying so; or some pages were not read.
    is_partial: bool,
}

pub(super) fn find(
    outline: &Outline,
    paragraphs: &[Paragraph],
    cues: &[Cue<'_>],
    has_unread: bool,
) -> Vec<Reference> {
    static AMENDING: LazyLock<Regex> = pattern!(r"(?i:amendment|addendum|supplement)|补充|变更|修改|修正");
    let found: Vec<Vec<Mention>> =
        paragraphs.iter().map(|paragraph| mentions::find(&paragraph.text)).collect();
    let is_partial = has_unread || outline.title.as_ref().is_some_and(|title| AMENDING.is_match(title));
    let mut resolver = Resolver::new(outline, paragraphs, is_partial);
    for (index, (paragraph, mentions)) in paragraphs.iter().zip(&found).enumerate() {
        resolver.note_loose(&paragraph.text, mentions, cues.get(index));
    }
    let mut references = Vec::new();
    for (index, clause) in
        outline.clauses.iter().enumerate().filter(|(_, it)| it.kind != ClauseKind::Contents)
    {
        for paragraph in clause.paragraphs.clone() {
            let (Some(own), Some(mentions)) = (paragraphs.get(paragraph), found.get(paragraph)) else {
                continue;
            };
            // Its own number is no reference.
            let is_number = |mention: &Mention| {
                let lead = own.text.get(..mention.range.start).unwrap_or_default();
                let is_headed = match clause.kind {
                    ClauseKind::Preamble => matches!(mention.cited, Cited::Annex(_)),
                    _ => {
                        paragraph == clause.paragraphs.start
                            && own.label.is_none()
                            && !clause.number.is_empty()
                    }
                };
                is_headed && !lead.contains(char::is_alphanumeric)
            };
            references.extend(mentions.iter().filter(|it| !is_number(it)).map(|mention| Reference {
                paragraph,
                range: mention.range.clone(),
                text: own.text.get(mention.range.clone()).unwrap_or_default().to_owned(),
                key: match &mention.cited {
                    Cited::Clause(key, items) => {
                        items.iter().fold(key.clone(), |key, item| format!("{key}({item})"))
                    }
                    Cited::Division(key) | Cited::Annex(key) => key.clone(),
                },
                target: resolver.target(mention, index),
            }));
        }
    }
    references
}

/// A key without its last number, and that number.
fn split_last(key: &str) -> Option<(&str, u32)> {
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, key.get(stem.len()..)?.parse().ok()?))
}

impl<'o> Resolver<'o> {
    fn new(outline: &'o Outline, paragraphs: &'o [Paragraph], is_partial: bool) -> Self {
        let (by_key, divisions, runs, loose) = Default::default();
        let mut resolver = Self { outline, paragraphs, by_key, divisions, runs, loose, is_partial };
        for (index, clause) in outline.clauses.iter().enumerate() {
            resolver.by_key.insert(&clause.key, index);
            if clause.kind == ClauseKind::Division {
                let name = clause.key.rsplit(SCOPE).next().unwrap_or_default();
                resolver.divisions.entry(name).and_modify(|only| *only = None).or_insert(Some(index));
            }
            let repeated = clause.key.rsplit_once(REPEAT).filter(|(_, count)| count.parse::<u32>().is_ok());
            if let Some((stem, number)) = split_last(repeated.map_or(&clause.key, |(key, _)| key)) {
                let run = resolver.runs.entry(stem).or_default();
                (run.count, run.highest) = (run.count + 1, run.highest.max(number));
                run.has_repeats |= repeated.is_some();
            }
        }
        // Items that are numbered on from one clause to the next may be cited by their own numbers.
        let onward =
            resolver.runs.iter().filter(|(stem, run)| stem.ends_with('.') && run.count < run.highest);
        let numbers = onward.flat_map(|(_, run)| run.highest - run.count + 1..=run.highest);
        resolver.loose = numbers.map(|number| number.to_string()).collect();
        resolver
    }

    fn note_loose(&mut self, text: &str, mentions: &[Mention], cue: Option<&Cue<'_>>) {
        static NUMBER: LazyLock<Regex> = pattern!(
            r"(?:^|[\s。；])(?:([0-9]{{1,2}}(?:\.[0-9]{{1,2}})+)|([0-9]{{1,2}})(?:[.、]\s?[^0-9\s]|\s+[A-Z]{{2}}))"
        );
        if let Some(Cue::Listed(key)) = cue {
            self.loose.insert(key.clone());
        }
        let is_contents = matches!(cue, Some(Cue::Contents));
        for mention in mentions {
            let printed = text.get(mention.range.clone()).unwrap_or_default();
            let is_shouted = printed.is_ascii() && !printed.contains(char::is_lowercase);
            let is_headed = text
                .get(mention.range.end..)
                .is_some_and(|rest| rest.trim_start().starts_with([':', '：', '–', '—', '-']));
            match &mention.cited {
                Cited::Annex(key) if is_shouted || is_headed || is_contents || mention.range.start == 0 => {
                    self.loose.insert(key.clone());
                }
                Cited::Clause(key, _) if mention.range.start == 0 && !is_contents => {
                    self.loose.insert(key.clone());
                }
                _ => {}
            }
        }
        for number in NUMBER.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2))) {
            let holder = mentions.partition_point(|it| it.range.end <= number.start());
            let is_cited = mentions.get(holder).is_some_and(|it| it.range.contains(&number.start()));
            let is_own = number.start() == 0 && matches!(cue, Some(Cue::Numbered(marker)) if !marker.is_weak);
            if !is_cited && !is_own && !is_contents {
                self.loose.insert(number.as_str().to_owned());
            }
        }
    }

    fn target(&self, mention: &Mention, from: usize) -> Target {
        let annex = self.outline.lineage(from).find(|it| it.kind == ClauseKind::Annex);
        let target = match (&mention.home, &mention.cited) {
            (Home::Other(name), _) => return Target::External(name.clone()),
            (_, Cited::Annex(key)) => self.annex(key),
            (_, Cited::Division(key)) => {
                self.divisions.get(key.as_str()).copied().flatten().map_or(Target::Unsure, Target::Clause)
            }
            (Home::Annex(annex), Cited::Clause(key, items)) => {
                self.clause(&format!("{annex}{SCOPE}"), key, items, true)
            }
            (home, Cited::Clause(key, items)) => {
                let main = self.clause("", key, items, *home == Home::Stated);
                let own = annex.map(|annex| self.clause(&format!("{}{SCOPE}", annex.key), key, items, false));
                match (own, main) {
                    (Some(_), main @ Target::Clause(_)) if *home == Home::Stated => main,
                    (Some(own @ Target::Clause(_)), _) => own,
                    (_, main) => main,
                }
            }
        };
        // An annex may be a form of some other agreement, with references of its own.
        let is_sure = mention.home != Home::Doubtful
            && annex.is_none()
            && (!self.is_partial || mention.home == Home::Stated);
        if target == Target::Broken && !is_sure { Target::Unsure } else { target }
    }

    fn annex(&self, key: &str) -> Target {
        let (word, id) = key.split_once('-').unwrap_or((key, ""));
        // Exhibit A-2 is in Exhibit A, and Exhibit A starts with Exhibit A-1.
        let kin =
            id.split_once(['-', '.']).map_or(format!("{key}-1"), |(first, _)| format!("{word}-{first}"));
        let found = self.by_key.get(key).or(self.by_key.get(kin.as_str()));
        let unnumbered = self.by_key.get(word);
        match (found, unnumbered) {
            (Some(index), _) => Target::Clause(*index),
            _ if self.loose.contains(key) || self.loose.contains(word) => Target::Unattached,
            // "附件：1. … 2. …" lists them.
            (None, Some(_)) => match self.runs.get(format!("{word}{SCOPE}").as_str()) {
                Some(run) if id.parse().is_ok_and(|number: u32| number > run.highest) => Target::Broken,
                _ => Target::Unattached,
            },
            (None, None) => Target::Broken,
        }
    }

    fn clause(&self, scope: &str, number: &str, items: &[String], is_stated: bool) -> Target {
        let key = format!("{scope}{number}");
        let bracketed = || key.rsplit_once('.').map(|(stem, last)| format!("{stem}({last})"));
        let division = || self.divisions.get(format!("chapter-{number}").as_str()).copied().flatten();
        match self
            .by_key
            .get_key_value(key.as_str())
            .or_else(|| self.by_key.get_key_value(bracketed()?.as_str()))
        {
            Some((key, index)) => self.item(key, *index, items),
            // Its heading was lost, but not what is under it.
            None => match self.by_key.get(format!("{key}.1").as_str()) {
                Some(index) => Target::Clause(*index),
                None if division().is_none()
                    && !self.loose.contains(number)
                    && self.is_gap(&key, is_stated) =>
                {
                    Target::Broken
                }
                None => Target::Unsure,
            },
        }
    }

    /// Whether the numbering is regular where this key would be.
    fn is_gap(&self, key: &str, is_stated: bool) -> bool {
        let Some((stem, number)) = split_last(key) else { return false };
        match (self.runs.get(stem), stem.strip_suffix('.')) {
            (Some(run), _) => {
                run.is_regular() && run.count > 1 && (is_stated || number <= run.highest + FAR_PAST)
            }
            (None, Some(parent)) => !self.by_key.contains_key(parent) && self.is_gap(parent, is_stated),
            (None, None) => false,
        }
    }

    /// Goes down through the items of a clause as far as they are clauses themselves.
    fn item(&self, key: &str, index: usize, items: &[String]) -> Target {
        let Some((item, rest)) = items.split_first() else { return Target::Clause(index) };
        let find = |item: &str| {
            [format!("{key}({item})"), format!("{key}.{item}")]
                .iter()
                .find_map(|key| self.by_key.get_key_value(key.as_str()))
        };
        if let Some((key, index)) = find(item) {
            let inner = self.item(key, *index, rest);
            // 第一款第三项, where the items stand right under the article.
            let beside = rest
                .first()
                .and_then(|item| find(item))
                .filter(|_| inner == Target::Clause(*index) && item == "1");
            return beside.map_or(inner, |(_, index)| Target::Clause(*index));
        }
        let first = if item.parse::<u32>().is_ok() { "1" } else { "a" };
        let is_listed = find(first).is_some() && (first == "1" || (item.len() == 1 && item != "i"));
        if !is_listed || self.by_key.contains_key(format!("{key}{REPEAT}2").as_str()) {
            return Target::Clause(index);
        }
        let inside = self.outline.clauses.iter().skip(index + 1).take_while(|it| it.parent >= Some(index));
        let paragraphs =
            self.outline.clauses.get(index).into_iter().chain(inside).flat_map(|it| it.paragraphs.clone());
        let texts: Vec<&str> =
            paragraphs.take(MOST_SEARCHED).filter_map(|it| Some(&*self.paragraphs.get(it)?.text)).collect();
        let marks = [format!(" ({item})"), format!("（{item}）"), format!(" {item})"), format!(" {item}. ")];
        // 第二款 counts paragraphs, numbered or not.
        let is_inside = texts
            .iter()
            .any(|text| marks.iter().any(|mark| text.contains(mark) || text.starts_with(mark.trim_start())))
            || item.parse().is_ok_and(|number: usize| number < texts.len());
        if is_inside || texts.len() == MOST_SEARCHED { Target::Clause(index) } else { Target::Broken }
    }
}
