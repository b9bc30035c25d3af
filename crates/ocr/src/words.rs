//! Gives a reading its place: where each word starts and ends, how large the type is, and what it stands on.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::phrases::Phrase;
use crate::plane::{Plane, quantile, runs};
use crate::recognise::{Letter, Reading};

/// The room that type leaves beside its ink, in sizes.
const BEARING: f32 = 0.05;
const DIGIT_GAP: f32 = 0.2;
const LEAST_SPACE: f32 = 0.22;
/// A gap of this many sizes parts words, though no space was read in it.
const WIDE_GAP: f32 = 0.55;

/// On the upright page, in pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// Of the type: the height of an ideograph's square.
    pub size: f32,
}

/// How far a character's ink goes above and below the baseline, in sizes.
fn reach(character: char) -> (f32, f32) {
    match character {
        '(' | ')' | '[' | ']' | 'j' | 'Q' | '（' | '）' => (0.72, 0.19),
        'g' | 'p' | 'q' | 'y' => (0.48, 0.21),
        ',' | ';' | '，' => (0.1, 0.13),
        '$' => (0.74, 0.08),
        '一' => (0.4, 0.0),
        _ if is_ideograph(character) => (0.82, 0.11),
        'a' | 'c' | 'e' | 'm' | 'n' | 'o' | 'r' | 's' | 'u' | 'v' | 'w' | 'x' | 'z' => (0.48, 0.0),
        _ if character.is_alphanumeric() || matches!(character, '%' | '/' | '\u{FFFD}') => (0.7, 0.0),
        _ => (0.1, 0.0),
    }
}

fn is_ideograph(character: char) -> bool {
    character >= '\u{2E80}' && character.is_alphabetic()
}

/// The size of a phrase's type, if its letters are tall enough to tell, and how far they go below the baseline.
fn measure(phrase: &Phrase, reading: &Reading) -> Option<(f32, f32)> {
    let reaches = reading.printed().map(|letter| reach(letter.character));
    let (above, below) = reaches.reduce(|most, own| (own.0.max(most.0), own.1.max(most.1)))?;
    // Blur adds about a pixel.
    (above > 0.45).then(|| ((phrase.region.height() - 1).max(1) as f32 / (above + below), below))
}

pub(crate) fn place(read: &[(Phrase, Reading)], marks: &Plane) -> Vec<Word> {
    let sizes = read.iter().filter_map(|(phrase, reading)| measure(phrase, reading));
    let usual = quantile(sizes.map(|(size, _)| (4.0 * size) as u32), 500).max(16) as f32 / 4.0;
    let in_phrase = |(phrase, reading): &(Phrase, Reading)| {
        let (size, baseline) = match measure(phrase, reading) {
            Some((size, below)) => (size, phrase.region.y.end as f32 - below * size),
            None => (usual, phrase.region.middle() as f32 + 0.28 * usual),
        };
        // A pixel more or less is no change of type.
        let size = if (0.7..1.25).contains(&(size / usual)) { usual } else { size };
        let words = split(phrase, reading, size, marks).into_iter();
        words.map(move |(text, x)| Word { text, left: x.start, right: x.end, baseline, size })
    };
    read.iter().flat_map(in_phrase).collect()
}

fn split(phrase: &Phrase, reading: &Reading, size: f32, marks: &Plane) -> Vec<(String, Range<f32>)> {
    let region = &phrase.region;
    let gaps = runs(region.x.clone(), 0, |x| region.y.clone().all(|y| marks.at(x, y) == 0));
    let gap_between = |before: &Letter, letter: &Letter| {
        let is_between = |gap: &&Range<i32>| gap.end as f32 > before.x && (gap.start as f32) < letter.x;
        let widest = gaps.iter().filter(is_between).max_by_key(|gap| gap.end - gap.start);
        // What ink there is between letters so far apart is a scrap of a rule.
        if letter.x - before.x > 2.0 * size
            && before.character.is_ascii_digit()
            && letter.character.is_ascii()
        {
            let guess = before.x + size / 2.0..letter.x - size / 2.0;
            let is_clear = widest.is_some_and(|gap| gap.len() as f32 > WIDE_GAP * size);
            if !is_clear {
                return guess;
            }
        }
        let middle = before.x.midpoint(letter.x);
        widest.map_or(middle..middle, |gap| gap.start as f32..gap.end as f32)
    };
    let (bearing, end) = (BEARING * size, region.x.end as f32 + BEARING * size);
    let mut words = vec![(String::new(), region.x.start as f32 - bearing..end)];
    let is_chinese = reading.printed().any(|letter| is_ideograph(letter.character));
    let (mut previous, mut is_spaced) = (None::<&Letter>, false);
    for letter in &reading.letters {
        if letter.character == ' ' {
            is_spaced = true;
            continue;
        }
        if let (Some(before), Some((_, word))) = (previous.replace(letter), words.last_mut()) {
            let gap = gap_between(before, letter);
            // A narrow digit leaves room that is read as a space.
            let are_digits = before.character.is_ascii_digit() && letter.character.is_ascii_digit();
            is_spaced &= !are_digits || gap.end - gap.start > DIGIT_GAP * size;
            let fill_their_squares =
                [before, letter].iter().all(|it| it.character.is_alphanumeric() || it.character == '$');
            if is_spaced
                || fill_their_squares && !(are_digits && is_chinese) && gap.end - gap.start > WIDE_GAP * size
            {
                // Wide punctuation leaves most of its square empty, and that is no column gap.
                let is_loose = [before, letter]
                    .iter()
                    .any(|it| !it.character.is_ascii() && !it.character.is_alphanumeric());
                let are_words =
                    before.character.is_ascii_alphabetic() && letter.character.is_ascii_alphabetic();
                let room = if is_loose || are_words { 0.0 } else { gap.end - gap.start - 2.0 * bearing };
                let (middle, half) = (gap.start.midpoint(gap.end), room.max(LEAST_SPACE * size) / 2.0);
                word.end = (middle - half).max(word.start + 1.0);
                let start = word.end + 2.0 * half;
                words.push((String::new(), start..end.max(start + 1.0)));
            }
        }
        is_spaced = false;
        words.last_mut().into_iter().for_each(|(text, _)| text.push(letter.character));
    }
    words.retain(|(text, _)| !text.is_empty());
    words
}
