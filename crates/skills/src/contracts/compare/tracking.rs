//! Tells tracked edits from others. Rejecting a draft's tracked changes should give the old text back; wherever it
//! does not, something was edited without tracking, whatever the marks nearby say.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use countersign_core::prose::{Paragraph, Revision};

use super::edits;
use super::units::{Unit, bytes_of, spelled, tokens};
use crate::contracts::contract::Contract;

/// A paragraph of the draft that has tracked changes.
struct Revised<'c> {
    revisions: Vec<&'c Revision>,
    /// Its text with them rejected.
    before: String,
    spelled: String,
}

pub(super) struct Tracking<'c> {
    revised: HashMap<usize, Revised<'c>>,
    /// The authors who deleted whole paragraphs, by those paragraphs' words.
    deleted: HashMap<String, Vec<&'c str>>,
}

impl<'c> Tracking<'c> {
    pub(super) fn new(old: &Contract, new: &'c Contract) -> Self {
        // Changes that were already open in the old draft are part of its text.
        let old_revisions = old
            .prose
            .paragraphs
            .iter()
            .flat_map(|it| it.revisions.iter().map(|revision| identity(it, revision)));
        let open: HashSet<_> = old_revisions.collect();
        let mut tracking = Self { revised: HashMap::new(), deleted: HashMap::new() };
        for (index, paragraph) in new.prose.paragraphs.iter().enumerate() {
            // Text that was only struck through has no author.
            let is_new = |it: &&Revision| !it.author.is_empty() && !open.contains(&identity(paragraph, it));
            let revisions: Vec<&Revision> = paragraph.revisions.iter().filter(is_new).collect();
            let Some(first) = revisions.first() else { continue };
            let before = rejected(&paragraph.text, &revisions);
            let spelled = spelled(&tokens(&before, 0));
            if paragraph.text.is_empty() {
                tracking.deleted.entry(spelled.clone()).or_default().push(&first.author);
            }
            tracking.revised.insert(index, Revised { revisions, before, spelled });
        }
        tracking
    }

    fn of(&self, new: &Unit<'_>) -> Option<&Revised<'c>> {
        self.revised.get(&new.paragraph).filter(|_| !new.is_hidden)
    }

    /// Whether tracked changes account for all that differs. `old` is the old text, spelled.
    pub(super) fn explains(&self, old: &str, new: &Unit<'_>) -> bool {
        self.of(new).is_some_and(|revised| revised.spelled == old)
    }

    pub(super) fn author_of_addition(&self, new: &Unit<'_>) -> Option<&'c str> {
        Some(&self.of(new).filter(|revised| revised.spelled.is_empty())?.revisions.first()?.author)
    }

    /// Each tracked deletion accounts for one removal.
    pub(super) fn author_of_removal(&mut self, old: &Unit<'_>) -> Option<&'c str> {
        self.deleted.get_mut(&spelled(&tokens(old.text, 0)))?.pop()
    }

    /// Who tracked each edit of a pair, if anyone did.
    pub(super) fn authors(
        &self,
        old: &Unit<'_>,
        new: &Unit<'_>,
        found: &[edits::Edit],
    ) -> Vec<Option<&'c str>> {
        let Some(revised) = self.of(new) else { return vec![None; found.len()] };
        let whole = tokens(old.text, 0);
        let untracked = edits::between(&whole, &tokens(&revised.before, 0));
        let untracked: Vec<_> = untracked.into_iter().map(|edit| bytes_of(&whole, edit.old)).collect();
        let author = |edit: &edits::Edit| {
            let (old_bytes, new_bytes) = (old.bytes(edit.old.clone()), new.bytes(edit.new.clone()));
            let nearest = revised.revisions.iter().min_by_key(|it| distance(&it.inserted, &new_bytes))?;
            let is_marked = distance(&nearest.inserted, &new_bytes) <= 1;
            let is_clear = untracked.iter().all(|bytes| distance(bytes, &old_bytes) > 0);
            (untracked.is_empty() || (is_marked && is_clear)).then_some(nearest.author.as_str())
        };
        found.iter().map(author).collect()
    }
}

fn identity<'c>(paragraph: &'c Paragraph, revision: &'c Revision) -> [&'c str; 4] {
    let inserted = paragraph.text.get(revision.inserted.clone()).unwrap_or_default();
    [&revision.author, revision.date.as_deref().unwrap_or_default(), &revision.deleted, inserted]
}

fn rejected(text: &str, revisions: &[&Revision]) -> String {
    let mut before = String::new();
    let mut at = 0;
    for revision in revisions {
        before += text.get(at..revision.inserted.start).unwrap_or_default();
        before += &revision.deleted;
        at = revision.inserted.end;
    }
    before + text.get(at..).unwrap_or_default()
}

fn distance(a: &Range<usize>, b: &Range<usize>) -> usize {
    a.start.saturating_sub(b.end).max(b.start.saturating_sub(a.end))
}
