//! What characters and words look like.

use countersign_core::numeral::{self, Notation, narrow};
use unicode_normalization::char::decompose_compatible;

/// A regular expression for a `static`, written as for `format!`.
macro_rules! pattern {
    ($source:literal) => {
        std::sync::LazyLock::new(|| $crate::text::compile(&format!($source)))
    };
}
pub(crate) use pattern;

#[expect(clippy::expect_used, reason = "the patterns are our own, and the tests use each")]
pub(crate) fn compile(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("a pattern is valid")
}

/// Emits the ordinary form of a ligature, radical or compatibility ideograph. Full-width forms stay as printed.
pub(crate) fn normalise(c: char, mut emit: impl FnMut(char)) {
    // Radicals that fonts share with a whole character, and that Unicode gives no decomposition.
    const RADICALS: &str = "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳";
    const CHARACTERS: &str = "母民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟";
    match c {
        '\u{2E80}'..='\u{2EFF}' => {
            emit(RADICALS.chars().zip(CHARACTERS.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1));
        }
        // The decomposition of this one is a variant that Chinese does not use.
        '⼾' => emit('户'),
        '\u{2F00}'..='\u{2FDF}' | '\u{F900}'..='\u{FB06}' | '\u{2F800}'..='\u{2FA1F}' => {
            decompose_compatible(c, emit);
        }
        // Fonts share one glyph between the semicolon and the Greek question mark.
        '\u{37E}' => emit(';'),
        // A soft hyphen that is drawn is a hyphen, and may be a minus.
        '\u{AD}' => emit('-'),
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => emit(' '),
        _ => emit(c),
    }
}

/// Of a script that puts no spaces between words.
pub(crate) fn is_wide(c: char) -> bool {
    matches!(c, '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{FE30}'..='\u{FE6F}' | '\u{FF01}'..='\u{FF60}' | '\u{20000}'..='\u{3FFFF}')
}

/// How many columns a text takes in a fixed-width font.
pub(crate) fn width(text: &str) -> usize {
    text.chars().map(|c| 1 + usize::from(is_wide(c))).sum()
}

pub(crate) fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', '’', '\'', ')', '）', ']', '*'])
        .ends_with(['.', '。', '!', '！', '?', '？'])
}

pub(crate) fn is_digit(c: char) -> bool {
    narrow(c).is_ascii_digit()
}

pub(crate) fn is_currency_sign(c: char) -> bool {
    matches!(c, '$' | '＄' | '¥' | '￥' | '€' | '£')
}

/// A sign alone, or with a country's letters: `$`, `HK$`.
pub(crate) fn is_currency(text: &str) -> bool {
    text.strip_suffix(is_currency_sign)
        .is_some_and(|rest| rest.len() <= 3 && rest.bytes().all(|b| b.is_ascii_uppercase()))
}

fn is_dash(c: char) -> bool {
    matches!(narrow(c), '-' | '—' | '―' | '─')
}

/// A dash that stands for nothing.
pub(crate) fn is_nil(text: &str) -> bool {
    let text = text.trim_start_matches(is_currency_sign).trim_end_matches('%');
    (1..=3).contains(&text.chars().count()) && text.chars().all(is_dash)
}

/// A line typed out of dashes or the like.
pub(crate) fn is_typed_rule(text: &str) -> bool {
    text.chars().count() > 3 && text.chars().all(|c| is_dash(c) || matches!(c, '=' | '_' | '═' | '━' | ' '))
}

/// Digits with their signs and separators, well formed or not, or a nil dash.
pub(crate) fn is_figure(text: &str) -> bool {
    let is_part = |c| is_digit(c) || is_dash(c) || is_currency_sign(c) || ",.()%+' ".contains(narrow(c));
    let digits = match text.split_once('$') {
        Some((country, rest)) if country.len() <= 3 && country.bytes().all(|b| b.is_ascii_uppercase()) => {
            rest
        }
        _ => text,
    };
    (digits.chars().all(is_part) && digits.chars().any(is_digit)) || is_nil(digits)
}

/// A figure with a separator between digits, which no year, day or reference number has.
pub(crate) fn is_separated(text: &str) -> bool {
    let inner = text.trim_matches(|c| !is_digit(c));
    inner.chars().any(|c| matches!(narrow(c), ',' | '.')) && is_figure(text)
}

pub(crate) fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse().is_ok_and(|year: u16| (1950..2100).contains(&year))
}

pub(crate) fn is_number(text: &str) -> bool {
    let text = text.trim_end_matches('%');
    [Notation::Point, Notation::Comma].into_iter().any(|notation| numeral::parse(text, notation).is_some())
}

/// What the body of a table holds, and its headings do not: not a year, a date or `$000`.
pub(crate) fn is_amount(text: &str) -> bool {
    let is_date = || {
        let mut parts = text.split(['.', '-', ' ']);
        parts.clone().count() > 1 && parts.any(is_year) && !is_number(text)
    };
    let is_thousands = || text.trim_matches(|c| !is_digit(c)) == "000" && !text.contains('.');
    is_figure(text) && !is_year(text) && !is_date() && !is_thousands()
}

/// An amount, an amount with a short unit, or a word that stands in for one.
pub(crate) fn is_value(text: &str) -> bool {
    const STAND_INS: [&str; 8] = ["n/a", "n.a.", "nm", "n/m", "nil", "*", "不适用", "不適用"];
    let figure = text.trim_matches(|c: char| c.is_alphabetic() || c == ' ');
    let has_unit =
        || is_separated(figure) && is_number(figure) && text.chars().count() - figure.chars().count() <= 6;
    is_amount(text) || has_unit() || STAND_INS.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Adds the next line of a wrapped text, or the next span of a line.
pub(crate) fn append(text: &mut String, more: &str) {
    if is_figure(more) && is_figure(text) {
        // Parted by a space alone, two figures could pass for one with grouped thousands.
        text.push_str("; ");
    } else if !text.is_empty() && !text.ends_with(is_wide) && !more.starts_with(is_wide) {
        text.push(' ');
    }
    text.push_str(more);
}
