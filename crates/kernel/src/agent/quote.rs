//! Finds a model's quote in its source, and reads the value from what the source says.

use std::ops::Range;

use countersign_core::numeral::narrow;
use countersign_core::{Date, Type, Value};

use super::numerals::is_chinese_digit;
use super::printed::{self, Number};

/// Spellings in which day and month cannot be mistaken for each other.
const DATE_FORMATS: [&str; 9] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y 年 %m 月 %d 日",
    "%B %d, %Y",
    "%b %d, %Y",
    "%B %d %Y",
    "%d %B %Y",
    "%d %b %Y",
];

/// The value, and the source's own text for it.
pub(super) fn read(source: &str, quote: &str, of_type: &Type) -> Result<(Value, String), String> {
    let source: Vec<char> = source.chars().collect();
    let (places, numbers) = (occurrences(&source, quote), printed::numbers(&source));
    let not_found = || format!("that line does not say \"{quote}\"");
    if *of_type == Type::Number {
        return read_number(&source, &numbers, quote, &places).unwrap_or_else(|| Err(not_found()));
    }
    // A later agent may read a number out of quoted text. Nothing is read out of a date.
    let extent =
        |number: &Number| if *of_type == Type::Date { &number.digits } else { &number.whole }.clone();
    let splits_number = |edge: usize| {
        let next = numbers.get(numbers.partition_point(|number| extent(number).end <= edge));
        let around = edge.checked_sub(1).and_then(|before| source.get(before..=edge));
        next.is_some_and(|number| extent(number).start < edge)
            || around.is_some_and(|pair| pair.iter().all(is_chinese_digit))
    };
    let place = places.into_iter().find(|place| !splits_number(place.start) && !splits_number(place.end));
    let found = printed::excerpt(&source, place.ok_or_else(not_found)?);
    if *of_type != Type::Date {
        return Ok((found.as_str().into(), found));
    }
    let plain: String = found.chars().map(narrow).collect();
    let date = DATE_FORMATS
        .iter()
        .filter_map(|format| Date::strptime(format, &plain).ok())
        .find(|date| date.year() >= 1000);
    Ok((
        date.ok_or_else(|| format!("\"{quote}\" is not a whole date in which the month is certain"))?.into(),
        found,
    ))
}

/// A quote may leave out a sign or stop in the middle of a number, so the number is taken from the source.
fn read_number(
    source: &[char],
    numbers: &[Number],
    quote: &str,
    places: &[Range<usize>],
) -> Option<Result<(Value, String), String>> {
    let mut readings = Vec::new();
    for place in places {
        let after = numbers.get(numbers.partition_point(|number| number.digits.end <= place.start)..)?;
        let mut touched = after.iter().take_while(|number| number.digits.start < place.end);
        match (touched.next(), touched.next()) {
            (Some(number), None) if place.start <= number.digits.start && number.digits.end <= place.end => {
                readings.push(number);
            }
            (Some(_), Some(_)) => return Some(Err("quote one number only".into())),
            _ => {}
        }
    }
    let first = readings.first()?;
    let text = printed::excerpt(source, first.whole.clone());
    Some(match first.value {
        _ if first.is_doubtful => {
            Err(format!("the sign or scale of \"{quote}\" is not certain in that line"))
        }
        Some(number) if readings.iter().all(|other| other.value == first.value && !other.is_doubtful) => {
            Ok((number.into(), text))
        }
        Some(_) => {
            Err(format!("that line has \"{quote}\" with different signs, so quote the text beside it too"))
        }
        None => Err(format!("\"{text}\" cannot be read as a number")),
    })
}

/// Where the quote stands in the source. Spacing and the width of characters do not count.
fn occurrences(source: &[char], quote: &str) -> Vec<Range<usize>> {
    let source: Vec<_> =
        source.iter().map(|c| narrow(*c)).enumerate().filter(|(_, c)| !c.is_whitespace()).collect();
    let quote: Vec<char> = quote.chars().map(narrow).filter(|c| !c.is_whitespace()).collect();
    let windows =
        source.windows(quote.len().max(1)).filter(|window| window.iter().map(|(_, c)| c).eq(&quote));
    windows.filter_map(|window| Some(window.first()?.0..window.last()?.0 + 1)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Type, read};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_quote_is_refused_or_is_the_sources_own_text(
            parts in prop::array::uniform3("([0-9]{1,4}|[-,.()%$ 万亿元年月日三]|million|\\PC){0,6}"),
            of_type in prop::sample::select(vec![Type::Number, Type::Date, Type::Text]),
        ) {
            let (source, [_, quote, _]) = (parts.concat(), &parts);
            if let Ok((_, found)) = read(&source, quote, &of_type) {
                prop_assert!(source.contains(&found));
            }
        }
    }
}
