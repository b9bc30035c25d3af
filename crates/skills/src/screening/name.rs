//! A name as words in Latin letters, each with what the dictionary knows of it.

use countersign_core::name::is_visible;
use pinyin::ToPinyin;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Dictionary;

/// Later words count only in the name's whole spelling. Comparing keeps one bit for each word.
const MOST_WORDS: usize = 64;
/// The longest entry of a dictionary, in words or Chinese characters.
const MOST_PIECES_IN_ENTRY: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    LegalForm,
    Filler,
    Qualifier,
    Place,
    Trade,
    Distinctive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Alphabet,
    /// Arabic and Hebrew, which leave out most vowels.
    Consonants,
    /// Chinese and Korean, in which no space shows where a word ends.
    Syllable,
}

/// A word between spaces or punctuation, or one syllable.
#[derive(Debug)]
pub(super) struct Piece {
    /// Lower-case ASCII letters and digits.
    pub letters: String,
    pub script: Script,
}

#[derive(Debug)]
pub(super) struct Word {
    pub letters: String,
    pub sound: String,
    pub script: Script,
    pub class: Class,
    pub sense: Option<u32>,
}

#[derive(Debug)]
pub(super) struct Name {
    pub words: Vec<Word>,
    /// What a typist strikes: one item for each letter or Chinese character.
    pub strokes: Vec<u32>,
    /// A hash of its pieces, whatever their order.
    pub bag: u64,
    pub has_syllables: bool,
    /// Whether it is a few capitals and nothing else.
    pub is_acronym: bool,
}

impl Name {
    pub(super) fn new(text: &str, dictionary: &Dictionary) -> Self {
        let pieces = pieces(text);
        let mut strokes = Vec::new();
        for Piece { letters, script } in &pieces {
            match script {
                Script::Syllable => strokes.push(hash(letters.bytes()) as u32),
                _ => strokes.extend(letters.bytes().map(u32::from)),
            }
        }
        let mut bag: Vec<u64> = pieces.iter().map(|piece| hash(piece.letters.bytes())).collect();
        bag.sort_unstable();
        Self {
            words: words(&pieces, dictionary),
            is_acronym: (3..=6).contains(&strokes.len())
                && text.trim().chars().all(|c| c.is_ascii_uppercase() || c == '.'),
            strokes,
            bag: hash(bag),
            has_syllables: pieces.iter().any(|piece| piece.script == Script::Syllable),
        }
    }

    /// The words that say who it is.
    pub(super) fn core(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| word.is_core())
    }

    /// The letters of its core.
    pub(super) fn size(&self) -> usize {
        self.core().map(|word| word.letters.len()).sum()
    }

    pub(super) fn letters(&self) -> impl Iterator<Item = u8> {
        self.words.iter().flat_map(|word| word.letters.bytes())
    }

    pub(super) fn initials(&self) -> impl Iterator<Item = u8> {
        self.core().filter_map(|word| word.letters.bytes().next())
    }
}

impl Word {
    pub(super) fn is_core(&self) -> bool {
        !matches!(self.class, Class::LegalForm | Class::Filler)
    }

    pub(super) fn consonants(&self) -> impl Iterator<Item = u8> {
        self.sound.bytes().filter(|letter| !b"aeiouyvw".contains(letter))
    }
}

/// Takes the longest entry of the dictionary at each piece.
fn words(mut pieces: &[Piece], dictionary: &Dictionary) -> Vec<Word> {
    let mut words = Vec::new();
    while let Some(first) = pieces.first().filter(|_| words.len() < MOST_WORDS) {
        let is_syllabic = first.script == Script::Syllable;
        let alike = pieces.iter().take_while(|piece| (piece.script == Script::Syllable) == is_syllabic);
        let (mut letters, mut longest) = (String::new(), (1, first.letters.len(), None));
        for (piece, count) in alike.zip(1..=MOST_PIECES_IN_ENTRY) {
            letters += &piece.letters;
            // The `S` of `Enterprise S.A.` makes no plural.
            let is_stray = piece.letters.len() == 1 && first.letters.len() > 1 && !is_syllabic;
            let meaning = dictionary.meaning(&letters, is_syllabic);
            if let Some(meaning) = meaning.filter(|it| !is_stray || it.class == Class::LegalForm) {
                longest = (count, letters.len(), Some(meaning));
            }
        }
        let (count, length, meaning) = longest;
        letters.truncate(length);
        words.push(Word {
            sound: dictionary.sound(&letters),
            letters,
            script: first.script,
            class: meaning.map_or(Class::Distinctive, |meaning| meaning.class),
            sense: meaning.map(|meaning| meaning.sense),
        });
        pieces = pieces.get(count..).unwrap_or_default();
    }
    words
}

pub(super) fn pieces(text: &str) -> Vec<Piece> {
    let (mut pieces, mut is_open) = (Vec::<Piece>::new(), false);
    // An apostrophe stands inside a word, as do the marks that print as nothing.
    let is_silent = |c: char| "'`’‘ʼʻʿʾ".contains(c) || !(is_visible(c) || c.is_whitespace());
    for c in text.nfkc().filter(|c| !is_silent(*c)) {
        if !(c.is_alphanumeric() || is_combining_mark(c)) {
            is_open = false;
            continue;
        }
        let (script, latin) = match (c, c.to_pinyin()) {
            (_, Some(pinyin)) => (Script::Syllable, deunicode::deunicode(pinyin.plain())),
            ('\u{AC00}'..='\u{D7A3}', _) => (Script::Syllable, latin(c)),
            ('\u{590}'..='\u{6FF}', _) => (Script::Consonants, latin(c)),
            _ => (Script::Alphabet, latin(c)),
        };
        let letters = latin.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase());
        match pieces.last_mut().filter(|_| is_open && script != Script::Syllable) {
            Some(piece) => piece.letters.extend(letters),
            None => pieces.push(Piece { letters: letters.collect(), script }),
        }
        is_open = script != Script::Syllable;
    }
    pieces.retain(|piece| !piece.letters.is_empty());
    pieces
}

/// A letter that has no transliteration stands for itself, by its number.
fn latin(letter: char) -> String {
    deunicode::deunicode_char(letter).map_or_else(|| format!("u{:x}", u32::from(letter)), str::to_owned)
}

/// FNV-1a, which is the same on every machine, so that a verifier finds what the run found.
pub(super) fn hash<T: Into<u64>>(items: impl IntoIterator<Item = T>) -> u64 {
    items
        .into_iter()
        .fold(0xCBF2_9CE4_8422_2325, |hash, item| (hash ^ item.into()).wrapping_mul(0x100_0000_01B3))
}
