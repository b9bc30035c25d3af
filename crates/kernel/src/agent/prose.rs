//! Fills the placeholders of a model's prose, and refuses any figure that the model wrote itself.

use countersign_core::{Decimal, Type, Value, numeral};

use super::{Turn, numerals};

/// The formats that change a number's scale: name, power of ten, and what code writes after the number.
const SCALES: [(&str, u32, &str); 4] =
    [("million", 6, " million"), ("billion", 9, " billion"), ("万", 4, "万"), ("亿", 8, "亿")];

/// After a share, these would make a hundredth of it or less.
const POINTS: [&str; 4] = ["percentage point", "basis point", "个百分点", "個百分點"];

const MAX_EXACT_DECIMALS: u32 = 8;

/// A record of `text`, and of `parts` in which each figure keeps its own origin.
pub(super) fn fill(prose: &str, turn: &Turn<'_>) -> Result<Value, String> {
    let mut parts = Vec::new();
    let mut rest = prose.trim();
    let mut after_number = false;
    loop {
        let (words, placeholder) =
            rest.split_once('{').map_or((rest, None), |(words, tail)| (words, Some(tail)));
        let placeholder =
            placeholder.map(|tail| tail.split_once('}').ok_or("a `{` is not closed")).transpose()?;
        let figure = placeholder.map(|(inside, _)| figure(inside, turn)).transpose()?;
        check_words(words, after_number, figure.as_ref().is_some_and(|(_, is_number)| *is_number))?;
        parts.extend((!words.is_empty()).then(|| Value::from(words).with_origin(turn.judged.clone())));
        let (Some((figure, is_number)), Some((_, tail))) = (figure, placeholder) else { break };
        parts.push(figure);
        (rest, after_number) = (tail, is_number);
    }
    let text: String = parts.iter().filter_map(Value::as_text).collect();
    Ok(Value::record([("text", text.into()), ("parts", Value::list(parts))]))
}

fn check_words(words: &str, after_number: bool, before_number: bool) -> Result<(), String> {
    if let Some(numeral) = numerals::find(words) {
        return Err(format!(
            "\"{numeral}\" is a numeral of your own; name the figure by placeholder, or leave it out"
        ));
    }
    let words = numerals::visible(words).replace('．', ".").to_ascii_lowercase();
    let is_range = after_number && words.chars().map(numeral::narrow).eq(['-']);
    let fuses = after_number && before_number && fuses(&words);
    let leads = before_number && !is_range && changes_what_follows(&words);
    let trails = after_number
        && (numerals::rescales(&words) || POINTS.iter().any(|it| words.trim_start().starts_with(it)));
    if fuses || leads || trails {
        return Err(
            "put no sign, scale or other figure right beside a placeholder: it would read as another number"
                .into(),
        );
    }
    Ok(())
}

/// Whether two figures with only these words between them would read as one.
fn fuses(words: &str) -> bool {
    let gap = words.trim_matches(['.', ',', '\'', '’', '·', '点', '點']);
    gap.chars().all(|c| c.is_whitespace() && c != '\n') && words != ", " && words != ". "
}

/// Whether the words end in a minus or a decimal point.
fn changes_what_follows(words: &str) -> bool {
    let lead = words.trim_end_matches(numerals::is_currency);
    lead.ends_with(|c| numeral::narrow(c) == '-')
        || lead.trim_end().ends_with(['负', '負'])
        || matches!(lead.split_whitespace().next_back(), Some("minus" | "negative"))
        || lead.ends_with(" .")
        || lead == "."
}

/// The text that stands for `path`, `path:format` or `S1:quote`, and whether it is a number.
fn figure(placeholder: &str, turn: &Turn<'_>) -> Result<(Value, bool), String> {
    let (path, format) = placeholder.split_once(':').unwrap_or((placeholder, ""));
    let brief = &turn.brief;
    if brief.source(path).is_some() || (brief.passage(path).is_some() && !format.is_empty()) {
        if format.trim().is_empty() {
            return Err(format!("{{{placeholder}}} needs a colon, and after it words of that line"));
        }
        return Ok((turn.follow(path, format, &Type::Text)?, true));
    }
    let title = || brief.passage(path).map(|passage| Ok::<_, String>(passage?.field("title")));
    let value = brief.value(path.trim()).cloned().map(Ok).or_else(title);
    let value = value.ok_or_else(|| format!("{{{placeholder}}} names no value that you were given"))??;
    let text = match value.as_number() {
        Some(number) => {
            write(number, format.trim()).ok_or_else(|| format!("{{{placeholder}}} has no such format"))?
        }
        None => {
            // A blank would let the words on either side of it meet.
            let text = value.to_text().filter(|text| !numerals::visible(text).trim().is_empty());
            text.ok_or_else(|| format!("{{{placeholder}}} is not known, so say that in words"))?
        }
    };
    let is_number = text.contains(|c: char| c.is_ascii_digit());
    Ok((Value { origin: value.origin.clone(), ..text.into() }, is_number))
}

fn write(number: Decimal, format: &str) -> Option<String> {
    match format {
        // A rate or price keeps its digits. Only a quotient has more than these.
        "" if number.normalize().scale() <= MAX_EXACT_DECIMALS => Some(numeral::format(number, None)),
        "" | "amount" => Some(up_to_cents(number)),
        "percent" => numeral::percent(number, 2),
        _ => {
            let (_, power, word) = SCALES.iter().find(|(name, ..)| *name == format)?;
            Some(up_to_cents(number.checked_mul(Decimal::new(1, *power))?) + word)
        }
    }
}

/// A small amount keeps two digits, so that it never reads as nothing.
fn up_to_cents(number: Decimal) -> String {
    let rounded = Some(numeral::round(number, 2)).filter(|rounded| !rounded.is_zero());
    numeral::format(rounded.or_else(|| number.round_sf(2)).unwrap_or(number), None)
}
