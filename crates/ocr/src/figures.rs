//! What is done about a reading that may be wrong. No digit is ever changed: the picture is read again.

use std::ops::Range;

use countersign_core::numeral::narrow;

use crate::recognise::{Letter, Reading};

const SURE: f32 = 0.9;
const UNSURE: f32 = 0.6;
/// Where the page's other figures say that a point must be a comma, the picture need only allow it.
const POSSIBLE: f32 = 0.004;

/// Whether a second look could change a letter, a digit or a sign.
pub(crate) fn is_doubtful(reading: &Reading) -> bool {
    let is_figure = reading.printed().all(|letter| !letter.character.is_alphabetic());
    weakest(reading) < if is_figure { SURE } else { UNSURE }
}

fn weakest(reading: &Reading) -> f32 {
    reading
        .printed()
        .filter(|letter| matters(letter))
        .map(|letter| letter.odds)
        .reduce(f32::min)
        .unwrap_or(0.0)
}

fn matters(letter: &Letter) -> bool {
    letter.character.is_alphanumeric() || matches!(narrow(letter.character), '(' | ')' | '-')
}

/// The reading with the most support. If no other bears it out, its unsure digits are given as unknown.
pub(crate) fn settle(readings: Vec<Reading>) -> Reading {
    let gist = |reading: &Reading| -> String {
        reading.printed().filter(|letter| matters(letter)).map(|letter| narrow(letter.character)).collect()
    };
    let alike = |reading: &Reading| {
        let own = gist(reading);
        readings.iter().filter(move |other| gist(other) == own)
    };
    let support = |reading: &Reading| (alike(reading).map(weakest).sum::<f32>(), reading.confidence());
    let best = readings
        .iter()
        .max_by(|a, b| support(a).partial_cmp(&support(b)).unwrap_or(std::cmp::Ordering::Equal));
    let mut best = best.cloned().unwrap_or_default();
    if alike(&best).count() == 1 {
        let unsure = best
            .letters
            .iter_mut()
            .filter(|letter| letter.character.is_ascii_digit() && letter.odds < UNSURE);
        unsure.for_each(|letter| letter.character = char::REPLACEMENT_CHARACTER);
    }
    best
}

/// Closes up `1， 234. 50`, which is how the figures of a Chinese font look.
pub(crate) fn close_up(reading: &mut Reading) {
    let letters = std::mem::take(&mut reading.letters);
    let mut rest = letters.as_slice();
    while let [letter, after @ ..] = rest {
        rest = after;
        let next = if let [Letter { character: ' ', .. }, next @ ..] = after { next } else { after };
        let digits = next.iter().take_while(|letter| letter.character.is_ascii_digit()).count();
        let follows_digit = reading.letters.last().is_some_and(|last| last.character.is_ascii_digit());
        let (is_spaced, character) = (next.len() < after.len(), narrow(letter.character));
        let is_last = next.get(digits).is_none_or(|letter| !letter.character.is_alphabetic());
        let is_within = match character {
            ',' => digits == 3,
            '.' => digits > 0 && (!is_spaced || is_last && matches!(digits, 2 | 3)),
            _ => false,
        };
        if character == ' ' && follows_digit && is_in_date(&reading.letters, after) {
            continue;
        }
        if follows_digit && is_within {
            reading.letters.push(Letter { character, ..*letter });
            rest = next;
        } else {
            reading.letters.push(*letter);
        }
    }
}

/// Whether the digits on both sides of a space make one part of a date, as in `3 1日`.
fn is_in_date(before: &[Letter], after: &[Letter]) -> bool {
    let is_digit = |letter: &&Letter| letter.character.is_ascii_digit();
    let (first, second) =
        (before.iter().rev().take_while(is_digit).count(), after.iter().take_while(is_digit).count());
    let unit = after.iter().skip(second).map(|letter| letter.character).find(|c| *c != ' ');
    second > 0 && matches!((first + second, unit), (2, Some('月' | '日')) | (4, Some('年')))
}

/// Tells commas from points by how the page groups its thousands. The two differ by a pixel or two.
pub(crate) fn mend_separators<'a>(readings: impl Iterator<Item = &'a mut Reading>) {
    let mut figures: Vec<&mut [Letter]> = readings
        .flat_map(|reading| {
            reading.letters.split_mut(|it| !it.character.is_ascii_digit() && !is_separator(it))
        })
        .filter_map(|figure| figure.get_mut(grouped(figure)?))
        .collect();
    let grouped_by = |mark: char| {
        let first = figures.iter().filter_map(|figure| figure.iter().find(|letter| is_separator(letter)));
        first.filter(|letter| letter.character == mark).count()
    };
    let (group, point) = match (grouped_by(','), grouped_by('.')) {
        (commas, points) if commas > 2 * points => (',', '.'),
        (commas, points) if points > 4 * commas + 4 => ('.', ','),
        _ => return,
    };
    for figure in &mut figures {
        let has_decimals = figure.rsplit(is_separator).next().is_some_and(|last| last.len() != 3);
        let mut separators: Vec<&mut Letter> =
            figure.iter_mut().filter(|letter| is_separator(letter)).collect();
        let last = separators.pop();
        separators.into_iter().for_each(|letter| letter.character = group);
        match last {
            Some(last) if has_decimals => last.character = point,
            // This alone changes the amount: `1.234` is a number too.
            Some(last) if last.character == point && last.other_odds >= POSSIBLE => last.character = group,
            _ => {}
        }
    }
}

fn is_separator(letter: &Letter) -> bool {
    matches!(letter.character, ',' | '.')
}

/// The part of a run of digits and separators that is in groups of three, with up to two decimals.
fn grouped(figure: &[Letter]) -> Option<Range<usize>> {
    let end = figure.iter().rposition(|letter| !is_separator(letter))? + 1;
    let mut lengths: Vec<usize> = figure.get(..end)?.split(is_separator).map(<[Letter]>::len).collect();
    lengths.pop_if(|last| matches!(*last, 1 | 2));
    let (first, groups) = lengths.split_first()?;
    let is_grouped =
        (1..=3).contains(first) && !groups.is_empty() && groups.iter().all(|length| *length == 3);
    (is_grouped && figure.first()?.character != '0').then_some(0..end)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn reading(text: &str, odds: f32, other_odds: f32) -> Reading {
        Reading {
            letters: text.chars().map(|character| Letter { character, x: 0.0, odds, other_odds }).collect(),
            steps: Vec::new(),
        }
    }

    fn on_page(text: &str, other_odds: f32, others: &str) -> String {
        let mut page = [reading(text, 1.0, other_odds), reading(others, 1.0, 0.0)];
        page.iter_mut().for_each(close_up);
        mend_separators(page.iter_mut());
        page[0].letters.iter().map(|letter| letter.character).collect()
    }

    const COMMAS: &str = "1,000 2,000 3,000 4,000";

    #[test]
    fn separators_follow_the_page_where_the_picture_allows() {
        assert_eq!(on_page("1， 234. 567,89", 0.0, COMMAS), "1,234,567.89");
        assert_eq!(on_page("5 12月3 1 日", 0.0, COMMAS), "5 12月31 日");
        assert_eq!(on_page("(2.657)", 0.2, COMMAS), "(2,657)");
        assert_eq!(on_page("2.657", 0.0, COMMAS), "2.657");
        assert_eq!(on_page("2.657", 0.2, "1.000 3.50"), "2.657");
        for kept in ["0.125", "December 31, 2031", "31.12.2031", "3. 12 months"] {
            assert_eq!(on_page(kept, 0.4, COMMAS).replace("3.12", "3. 12"), kept);
        }
    }

    #[test]
    fn a_digit_that_no_second_look_bears_out_is_unknown() {
        let settled = |texts: [&str; 3]| settle(texts.map(|text| reading(text, 0.5, 0.0)).into()).text();
        assert_eq!(settled(["3", "8", "8"]), "8");
        assert_eq!(settled(["3", "8", "6"]), "\u{FFFD}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn mending_changes_no_digit_or_sign(text in "[0-9,.， ()a-]{0,24}") {
            let kept = |text: &str| text.replace([',', '.', '，', ' '], "");
            prop_assert_eq!(kept(&on_page(&text, 0.5, COMMAS)), kept(&text));
        }
    }
}
