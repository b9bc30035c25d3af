//! The pack's words, compiled.

use std::collections::HashMap;

use countersign_core::Value;
use serde::Deserialize;

use super::name::{Class, Piece, Script, pieces};

/// A shorter run of Latin letters, such as `ao`, is not taken for the pinyin of a Chinese entry.
const LEAST_PINYIN_LETTERS: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    legal_forms: String,
    fillers: String,
    qualifiers: String,
    places: String,
    after_places: String,
    trades: String,
    spellings: String,
    sounds: String,
    not_identifiers: String,
    headings: Headings,
}

/// The columns of a user's own list, each as [`entries`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Headings {
    pub id: String,
    pub names: String,
    pub name_parts: String,
    pub aliases: String,
    pub identifiers: String,
    pub remarks: String,
}

/// What the dictionary knows of a word. All its spellings have one `sense`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meaning {
    pub class: Class,
    pub sense: u32,
}

#[derive(Debug)]
pub struct Dictionary {
    /// By their letters, without the spaces between words.
    spelled: HashMap<String, Meaning>,
    /// By their syllables, likewise.
    syllabic: HashMap<String, Meaning>,
    sounds: Vec<(String, String)>,
    not_identifiers: Vec<String>,
    pub(super) headings: Headings,
}

impl Dictionary {
    pub fn compile(source: &Value) -> Result<Self, String> {
        let written: Written = source.parse().map_err(|cause| format!("the dictionary: {cause}"))?;
        let sound = |rule: &str| match rule.split_once('=') {
            Some((from, to)) if !from.trim().is_empty() => Ok((from.trim().into(), to.trim().into())),
            _ => Err(format!("the dictionary: write the sound `{rule}` as `ph = f`")),
        };
        let mut dictionary = Self {
            spelled: HashMap::new(),
            syllabic: HashMap::new(),
            sounds: entries(&written.sounds).map(sound).collect::<Result<_, _>>()?,
            not_identifiers: entries(&written.not_identifiers).map(str::to_lowercase).collect(),
            headings: written.headings,
        };
        let sections = [
            (Class::LegalForm, &written.legal_forms),
            (Class::Filler, &written.fillers),
            (Class::Qualifier, &written.qualifiers),
            (Class::Place, &written.places),
            (Class::Trade, &written.trades),
            (Class::Distinctive, &written.spellings),
        ];
        let all = sections.into_iter().flat_map(|(class, text)| entries(text).map(move |it| (class, it)));
        for ((class, entry), sense) in all.zip(0..) {
            let endings = entries(&written.after_places).filter(|_| class == Class::Place);
            for ending in [""].into_iter().chain(endings) {
                for spelling in entry.split('=') {
                    dictionary.add(&pieces(&format!("{spelling} {ending}")), Meaning { class, sense });
                }
            }
        }
        Ok(dictionary)
    }

    /// The first entry with a spelling keeps it.
    fn add(&mut self, pieces: &[Piece], meaning: Meaning) {
        let letters: String = pieces.iter().map(|piece| piece.letters.as_str()).collect();
        let is_syllabic = pieces.iter().all(|piece| piece.script == Script::Syllable);
        if is_syllabic {
            self.syllabic.entry(letters.clone()).or_insert(meaning);
        }
        if !is_syllabic || pieces.len() > 1 && letters.len() >= LEAST_PINYIN_LETTERS {
            self.spelled.entry(letters).or_insert(meaning);
        }
    }

    pub(super) fn meaning(&self, letters: &str, is_syllabic: bool) -> Option<Meaning> {
        if is_syllabic { &self.syllabic } else { &self.spelled }.get(letters).copied()
    }

    /// What the usual transliterations of a word have in common.
    pub(super) fn sound(&self, letters: &str) -> String {
        let (mut rest, mut sound) = (letters, String::with_capacity(letters.len()));
        while let Some((first, others)) = rest.split_at_checked(1) {
            let fitting =
                self.sounds.iter().find_map(|(from, to)| Some((to.as_str(), rest.strip_prefix(from)?)));
            let (said, after) = fitting.unwrap_or((first, others));
            for letter in said.chars() {
                if letter.is_ascii_digit() || !sound.ends_with(letter) {
                    sound.push(letter);
                }
            }
            rest = after;
        }
        sound
    }

    pub(super) fn labels_no_identifier(&self, word: &str) -> bool {
        let letters: String =
            word.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
        self.not_identifiers.contains(&letters)
    }
}

pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '，', '、']).map(str::trim).filter(|entry| !entry.is_empty())
}
