//! Reads a doubtful amount by weighing everything that the network saw in it against how its column is written.
//!
//! In small print a point is one faint pixel, and the likeliest character at each step seldom makes the likeliest
//! amount. Only what the picture itself gives fair odds can come out, and no sum is consulted.

use std::collections::BTreeMap;

use countersign_core::numeral::{self, Notation, narrow};

use crate::phrases::Phrase;
use crate::plane::quantile;
use crate::recognise::Reading;

/// The first stands for nothing.
pub(crate) const SYMBOLS: [u8; 17] = *b" 0123456789,.()-$";
/// The odds of each symbol at one step along a phrase.
pub(crate) type Step = [f32; SYMBOLS.len()];

const POSSIBLE_SIGN: f32 = 5e-4;
/// Characters this many line heights from each other are not in one number.
const APART: f32 = 1.4;
const LONGEST: usize = 26;
const BEAM: usize = 96;
const NEGLIGIBLE: f32 = 1e-4;
/// How much likelier an amount must look, as a logarithm, if it is written unlike its column, or is no amount at all.
const UNUSUAL: f32 = 5.5;
const MALFORMED: f32 = 8.0;
/// An amount that the picture gives less than these odds is not in it.
const LEAST_LIKELY: f32 = -11.0;
/// A small 6 or 9 whose hairline is faint looks like a 0, while a 0 is hardly ever taken for either.
const TRUST_IN_SMALL_ZEROS: f32 = 0.1;

/// The index of the symbol that a character is, or would be in an amount.
pub(crate) fn symbol(character: char) -> Option<usize> {
    let meant = match narrow(character) {
        '\0' => ' ',
        'S' | 's' => '$',
        'O' | 'o' => '0',
        'I' | 'l' => '1',
        '—' => '-',
        ':' | ';' => ',',
        other => other,
    };
    SYMBOLS.iter().position(|symbol| char::from(*symbol) == meant)
}

/// Shares out again the odds that the network gave to 0, 6 and 9 together.
pub(crate) fn allow_for_small_print(reading: &mut Reading) {
    for [_, zero, _, _, _, _, _, six, _, _, nine, ..] in &mut reading.steps {
        let together = *zero + *six + *nine;
        *zero *= TRUST_IN_SMALL_ZEROS;
        let scale = together / (*zero + *six + *nine).max(f32::MIN_POSITIVE);
        [zero, six, nine].into_iter().for_each(|odds| *odds *= scale);
    }
}

/// How the amounts around one are written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    notation: Notation,
    is_grouped: bool,
    decimals: u32,
    /// The nearest other year in its line. Columns are headed by years that follow each other.
    year_beside: Option<u16>,
}

impl Style {
    /// One for each phrase that looks like a single amount.
    pub(crate) fn of_each(read: &[(Phrase, Reading)]) -> Vec<Option<Self>> {
        let texts: Vec<Option<String>> =
            read.iter().map(|(phrase, reading)| as_amount(phrase, reading)).collect();
        let only = |own, other| {
            let is_own =
                |text: &&String| numeral::parse(text, own).is_some() && numeral::parse(text, other).is_none();
            texts.iter().flatten().filter(is_own).count()
        };
        let with = |mark| texts.iter().flatten().filter(|text| text.contains(mark)).count();
        let has_decimal_commas = only(Notation::Comma, Notation::Point)
            > 2 * only(Notation::Point, Notation::Comma) + 2
            && 2 * only(Notation::Comma, Notation::Point) > with(',');
        let (notation, group) =
            if has_decimal_commas { (Notation::Comma, '.') } else { (Notation::Point, ',') };
        let bare =
            texts.iter().flatten().filter(|text| is_ungrouped(text, group) && year(text).is_none()).count();
        let is_grouped = with(group) > 2 * bare;
        let style = |Phrase { region, .. }: &Phrase| {
            let column = region.grown(0, 20 * region.height());
            let others = read.iter().zip(&texts).filter(|((other, _), _)| other.region.meets(&column));
            let decimals =
                others.filter_map(|(_, text)| Some(numeral::parse(text.as_ref()?, notation)?.scale()));
            let beside = read
                .iter()
                .zip(&texts)
                .filter(|((other, _), _)| other.region != *region && other.band.contains(&region.middle()));
            let years = beside.filter_map(|((other, _), text)| {
                Some((other.region.x.start.abs_diff(region.x.start), year(text.as_ref()?)?))
            });
            let year_beside = years.min().map(|(_, year)| year);
            Self {
                notation,
                is_grouped,
                decimals: quantile(decimals.map(|count| count % 3), 400),
                year_beside,
            }
        };
        read.iter().zip(&texts).map(|((phrase, _), text)| text.as_ref().map(|_| style(phrase))).collect()
    }

    /// Whether a reading is written as its neighbours are.
    pub(crate) fn suits(self, reading: &Reading) -> bool {
        self.oddness(&reading.text().chars().map(narrow).collect::<String>()) == 0.0
    }

    fn oddness(self, text: &str) -> f32 {
        let is_padded = || {
            text.trim_start_matches(['$', '(', '-'])
                .strip_prefix('0')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let is_whole = !text.ends_with(['.', ',', '-']) && !text.starts_with(['.', ',']) && !is_padded();
        let Some(value) = numeral::parse(text, self.notation).filter(|_| is_whole) else { return MALFORMED };
        let group = if self.notation == Notation::Comma { '.' } else { ',' };
        let is_unusual = value.scale() < self.decimals
            || self.is_grouped && (value.scale() == 3 || is_ungrouped(text, group));
        let is_in_step = |year: u16| self.year_beside.is_none_or(|other| other.abs_diff(year) <= 1);
        if is_unusual && !year(text).is_some_and(is_in_step) { UNUSUAL } else { 0.0 }
    }

    /// The amount that all these looks at one phrase make likeliest.
    pub(crate) fn weigh(self, readings: &[Reading]) -> Option<String> {
        let beams: Vec<BTreeMap<String, f32>> =
            readings.iter().map(|reading| likeliest(&reading.steps)).collect();
        // The mean of the odds, so that one look which lost a point does not outvote two that saw it.
        let odds = |text: &String| {
            (beams.iter().filter_map(|beam| beam.get(text)).sum::<f32>() / beams.len() as f32).ln()
        };
        let texts = beams.iter().flat_map(BTreeMap::keys);
        let best =
            texts.max_by(|a, b| (odds(a) - self.oddness(a)).total_cmp(&(odds(b) - self.oddness(b))))?;
        (odds(best) > LEAST_LIKELY && self.oddness(best) < MALFORMED).then(|| best.clone())
    }
}

fn year(text: &str) -> Option<u16> {
    text.parse().ok().filter(|year| text.len() == 4 && (1990..2060).contains(year))
}

fn is_ungrouped(text: &str, group: char) -> bool {
    !text.contains(group) && text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 3)
}

/// Its text, unless it is words, a date, a percentage, a reference or several numbers.
fn as_amount(phrase: &Phrase, reading: &Reading) -> Option<String> {
    let text: String = reading.text().chars().map(narrow).collect();
    let (digits, letters) =
        (text.matches(|c: char| c.is_ascii_digit()).count(), text.matches(char::is_alphabetic).count());
    let mut steps = reading.printed().zip(reading.printed().skip(1));
    let is_one =
        steps.all(|(a, b)| "$Ss".contains(a.character) || b.x - a.x < APART * phrase.line_height() as f32);
    let is_amount = (2..=LONGEST).contains(&text.len())
        && text.is_ascii()
        && digits >= letters.max(1)
        && letters <= 2
        && text.split(':').skip(1).all(|group| group.chars().take_while(char::is_ascii_digit).count() == 3)
        && !text.trim_start_matches(['$', '-']).contains(['%', '/', '-', '#', '*', '+']);
    (is_amount && is_one).then_some(text)
}

/// The texts that a look most likely shows, with their odds: a prefix beam search over the network's steps.
fn likeliest(steps: &[Step]) -> BTreeMap<String, f32> {
    // The odds of each text with a gap after it, and with its last symbol still in view.
    let mut beam = vec![(String::new(), (1.0_f32, 0.0_f32))];
    for step in steps {
        let mut next = BTreeMap::<String, (f32, f32)>::new();
        for (text, (closed, open)) in &beam {
            for (symbol, odds) in
                SYMBOLS.map(char::from).into_iter().zip(step).filter(|(_, it)| **it > NEGLIGIBLE)
            {
                if symbol == ' ' {
                    next.entry(text.clone()).or_default().0 += (closed + open) * odds;
                    continue;
                }
                let is_repeat = text.ends_with(symbol);
                if is_repeat {
                    next.entry(text.clone()).or_default().1 += open * odds;
                }
                next.entry(format!("{text}{symbol}")).or_default().1 +=
                    (closed + if is_repeat { 0.0 } else { *open }) * odds;
            }
        }
        beam = next.into_iter().collect();
        beam.sort_by(|(_, a), (_, b)| (b.0 + b.1).total_cmp(&(a.0 + a.1)));
        beam.truncate(BEAM);
    }
    beam.into_iter().map(|(text, (closed, open))| (text, closed + open)).collect()
}

/// A small dollar sign loses its stroke, and reads as a letter or a digit that stands alone before an amount.
pub(crate) fn mend_dollar_signs(read: &mut [(Phrase, Reading)]) {
    let is_before_amount = |phrase: &Phrase| {
        read.iter().any(|(other, reading)| {
            other.region.x.start >= phrase.region.x.end
                && other.band.contains(&phrase.region.middle())
                && as_amount(other, reading).is_some()
        })
    };
    let is_in_column_of_amounts = |phrase: &Phrase| {
        let column = phrase.region.grown(0, 20 * phrase.line_height());
        read.iter().any(|(other, it)| {
            other.region.meets(&column)
                && other.region.x.end.abs_diff(column.x.end) <= 2
                && as_amount(other, it).is_some()
        })
    };
    let has_dollars = read.iter().any(|(_, reading)| reading.text().contains('$'));
    let is_sign = |(phrase, reading): &(Phrase, Reading)| {
        let may_be = || reading.steps.iter().any(|[.., dollar]| *dollar > POSSIBLE_SIGN);
        match &*reading.text() {
            "S" | "s" | "§" => is_before_amount(phrase) && (has_dollars || reading.confidence() < 0.9),
            "3" | "5" | "8" => {
                has_dollars && may_be() && is_before_amount(phrase) && !is_in_column_of_amounts(phrase)
            }
            _ => false,
        }
    };
    // A scrap of the rule under it may have joined the sign to its amount.
    let opens_with_sign = |(phrase, reading): &(Phrase, Reading)| {
        let mut letters = reading.printed();
        letters.next().zip(letters.next()).is_some_and(|(first, next)| {
            "Ss358".contains(first.character)
                && (next.character.is_ascii_digit() || next.character == '(')
                && (first.character.is_alphabetic() || next.x - first.x > APART * phrase.line_height() as f32)
                && reading.steps.iter().any(|[.., dollar]| *dollar > POSSIBLE_SIGN)
                && reading.printed().skip(1).all(|letter| !letter.character.is_alphabetic())
                && reading.text().contains([',', '.'])
        })
    };
    let joined: Vec<bool> = read.iter().map(|it| has_dollars && opens_with_sign(it)).collect();
    let signs: Vec<bool> = read.iter().map(is_sign).collect();
    for ((phrase, reading), _) in read.iter_mut().zip(signs).filter(|(_, is_sign)| *is_sign) {
        *reading = Reading::of("$", phrase);
    }
    for ((_, reading), _) in read.iter_mut().zip(joined).filter(|(_, is_joined)| *is_joined) {
        let first = reading.letters.iter_mut().find(|letter| letter.character != ' ');
        first.into_iter().for_each(|letter| letter.character = '$');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each step is a symbol, or a gap in which a point has these odds.
    fn seen(text: &str, point: f32) -> Reading {
        let step = |c: char| {
            let mut step = Step::default();
            step[symbol(if c == '?' { ' ' } else { c }).unwrap()] = 1.0;
            step[symbol('.').unwrap()] += if c == '?' { point } else { 0.0 };
            step
        };
        Reading { steps: text.chars().map(step).collect(), ..Reading::default() }
    }

    #[test]
    fn a_faint_point_is_read_only_if_the_picture_shows_it_and_the_column_expects_it() {
        let read = |decimals, point| {
            Style { notation: Notation::Point, is_grouped: true, decimals, year_beside: None }
                .weigh(&[seen("91 1?1", point)])
        };
        assert_eq!(read(1, 0.05).as_deref(), Some("911.1"));
        assert_eq!(read(1, 0.0).as_deref(), Some("9111"));
        let whole = Style { notation: Notation::Point, is_grouped: true, decimals: 0, year_beside: None };
        assert_eq!(whole.weigh(&[seen("91?1", 0.05)]).as_deref(), Some("911"));
    }

    #[test]
    fn a_small_zero_gives_way_to_a_six_only_if_the_picture_allows_one() {
        let read = |six: f32| {
            let mut reading = seen("204", 0.0);
            (reading.steps[1][symbol('0').unwrap()], reading.steps[1][symbol('6').unwrap()]) =
                (1.0 - six, six);
            allow_for_small_print(&mut reading);
            Style { notation: Notation::Point, is_grouped: true, decimals: 0, year_beside: None }
                .weigh(&[reading])
        };
        assert_eq!([read(0.3), read(0.01)].map(Option::unwrap), ["264", "204"]);
    }
}
