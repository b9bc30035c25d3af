//! Finds the few listed names that are worth comparing with one that is asked for.
//!
//! Keys are hashes. A collision only adds a name to be compared.

use std::collections::HashMap;

use super::compare::{MOST_JOINED, MOST_LETTERS_TO_VARY};
use super::name::{Name, Script, Word, hash};

const STEM_LETTERS: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Index {
    /// A key of a whole name or of words written together, and the name's number. Sorted.
    wholes: Vec<(u64, u32)>,
    /// A key of a word, and the word's number. Sorted.
    variants: Vec<(u64, u32)>,
    /// For each word, the names that have it.
    holders: Vec<Vec<u32>>,
    /// For each name, how many of its words are indexed, and whether those are common words.
    anchors: Vec<(usize, bool)>,
}

/// Keeps the kinds of key apart.
#[derive(Clone, Copy)]
enum Key {
    Bag,
    Letters,
    Initials,
    Start,
    End,
    Joined,
    Sound,
    Sense,
    Stem,
    Consonants,
}

impl Key {
    fn of<T: Into<u64>>(self, items: impl IntoIterator<Item = T>) -> u64 {
        hash([self as u64].into_iter().chain(items.into_iter().map(Into::into)))
    }
}

impl Index {
    pub(super) fn new<'n>(names: impl Iterator<Item = &'n Name>) -> Self {
        let (mut index, mut numbers) = (Self::default(), HashMap::new());
        for (name, number) in names.zip(0..) {
            let keys = whole_keys(name).into_iter().chain(halves(&name.strokes, name.strokes.len()));
            let keys = keys.chain([Key::Initials.of(name.initials())]);
            let keys = keys.chain(joined(name).map(|sound| Key::Joined.of(sound.bytes())));
            index.wholes.extend(keys.map(|key| (key, number)));
            let anchors = anchors(name);
            index.anchors.push((anchors.len(), !anchors.iter().any(|word| word.is_distinctive())));
            for word in anchors {
                let known =
                    *numbers.entry((&word.letters, word.sense)).or_insert_with(|| index.add_word(word));
                index.holders.get_mut(known as usize).into_iter().for_each(|holders| holders.push(number));
            }
        }
        index.wholes.sort_unstable();
        index.variants.sort_unstable();
        index
    }

    fn add_word(&mut self, word: &Word) -> u32 {
        let number = self.holders.len() as u32;
        self.holders.push(Vec::new());
        let keys = variants(word).into_iter().chain([Key::Consonants.of(word.consonants())]);
        self.variants.extend(keys.map(|key| (key, number)));
        number
    }

    /// The numbers of the names, in order.
    pub(super) fn candidates(&self, name: &Name) -> Vec<u32> {
        let length = name.strokes.len();
        let mut keys = whole_keys(name).to_vec();
        keys.extend((length.saturating_sub(1)..=length + 1).flat_map(|length| halves(&name.strokes, length)));
        keys.extend(name.is_acronym.then(|| Key::Initials.of(name.letters())));
        keys.extend(name.core().map(|word| Key::Joined.of(word.sound.bytes())));
        let mut found: Vec<u32> = keys.into_iter().flat_map(|key| under(&self.wholes, key)).collect();
        for sound in joined(name) {
            let words = under(&self.variants, Key::Sound.of(sound.bytes()));
            found.extend(words.flat_map(|word| self.holders_of(word)));
        }
        found.extend(self.sharing_words(name));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The names that share two words with this one, or one if either has no more. Common words count only
    /// towards a name that has no others.
    fn sharing_words(&self, name: &Name) -> Vec<u32> {
        let distinctive = name.core().filter(|word| word.is_distinctive()).count().clamp(1, 2);
        let any = name.core().count().min(2);
        let (mut shared, mut found) = (vec![0_u8; self.anchors.len()], Vec::new());
        for word in name.core() {
            let mut keys = variants(word);
            keys.extend((word.script == Script::Consonants).then(|| Key::Consonants.of(word.consonants())));
            let mut alike: Vec<u32> = keys.into_iter().flat_map(|key| under(&self.variants, key)).collect();
            alike.sort_unstable();
            alike.dedup();
            for holder in alike.into_iter().flat_map(|word| self.holders_of(word)) {
                let at = holder as usize;
                let Some((count, (anchors, are_common))) = shared.get_mut(at).zip(self.anchors.get(at))
                else {
                    continue;
                };
                *count = count.saturating_add(1);
                if usize::from(*count) == if *are_common { any } else { distinctive }.min(*anchors) {
                    found.push(holder);
                }
            }
        }
        found
    }

    fn holders_of(&self, word: u32) -> impl Iterator<Item = u32> {
        self.holders.get(word as usize).into_iter().flatten().copied()
    }
}

fn under(sorted: &[(u64, u32)], key: u64) -> impl Iterator<Item = u32> {
    let from = sorted.get(sorted.partition_point(|(other, _)| *other < key)..).unwrap_or_default();
    from.iter().take_while(move |(other, _)| *other == key).map(|(_, number)| *number)
}

/// Common words are indexed only for a name that has no others.
fn anchors(name: &Name) -> Vec<&Word> {
    let distinctive: Vec<&Word> = name.core().filter(|word| word.is_distinctive()).collect();
    if distinctive.is_empty() { name.core().collect() } else { distinctive }
}

fn whole_keys(name: &Name) -> [u64; 2] {
    [Key::Bag.of([name.bag]), Key::Letters.of(name.letters())]
}

/// One edit of a name of `length` strokes leaves either its first half or its last as it was.
fn halves(strokes: &[u32], length: usize) -> [u64; 2] {
    let (half, length) = (length.saturating_sub(1) / 2, [length as u32]);
    [
        Key::Start.of(length.iter().chain(strokes.iter().take(half)).copied()),
        Key::End.of(length.iter().chain(strokes.iter().rev().take(half)).copied()),
    ]
}

/// The sounds of neighbouring words, written as one.
fn joined(name: &Name) -> impl Iterator<Item = String> {
    let runs = (2..=MOST_JOINED).flat_map(|count| name.words.windows(count));
    runs.map(|run| {
        let mut sound: Vec<char> = run.iter().flat_map(|word| word.sound.chars()).collect();
        sound.dedup_by(|a, b| a == b && !a.is_ascii_digit());
        sound.into_iter().collect()
    })
}

/// Two words within one edit of each other are the same once each has lost at most one letter.
fn variants(word: &Word) -> Vec<u64> {
    let sound = word.sound.as_bytes();
    let mut keys = vec![Key::Sound.of(sound.iter().copied())];
    keys.extend(word.sense.map(|sense| Key::Sense.of([sense])));
    if word.script != Script::Syllable && (4..=MOST_LETTERS_TO_VARY).contains(&word.letters.len()) {
        // For a word that has gained or lost an ending.
        keys.extend(word.letters.get(..STEM_LETTERS).map(|stem| Key::Stem.of(stem.bytes())));
        let without = |lost| sound.iter().enumerate().filter(move |(at, _)| *at != lost).map(|(_, it)| *it);
        keys.extend((0..sound.len()).map(|lost| Key::Sound.of(without(lost))));
    }
    keys
}
