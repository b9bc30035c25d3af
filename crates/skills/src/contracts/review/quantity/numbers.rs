//! Bare numbers: figures, Chinese numerals and English words.

use std::ops::Range;
use std::sync::LazyLock;

use countersign_core::Decimal;
use countersign_core::numeral::{self, Notation};
use regex::Regex;

use super::regex;

/// No contract means more, and below it no product of ours can overflow.
const LARGEST: i64 = 1_000_000_000_000_000;
const ONES: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                    fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const SCALES: [(&str, u64); 3] = [("thousand", 1_000), ("million", 1_000_000), ("billion", 1_000_000_000)];

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let digit = "零〇一壹二两贰貳三叁參四肆五伍六陆陸七柒八捌九玖";
    let word = format!("(?:{})", format!("{ONES} {TENS}").replace(' ', "|"));
    let scale = "(?:hundred|thousand|million|billion)";
    regex(&format!(
        r"[0-9]+(?:,[0-9]{{3}})*(?:\.[0-9]+)?|[{digit}十拾][{digit}十拾百佰千仟万萬亿億]*(?:点[{digit}]+)?|半|(?-u:\b){word}(?:[ -]+{word}|[ -]+{scale}(?:,? +(?:and +)?{word})?)*(?-u:\b)"
    ))
});

pub(super) struct Number {
    pub(super) range: Range<usize>,
    /// None for what only looks like a number, or could be two.
    pub(super) value: Option<Decimal>,
    pub(super) is_spelled: bool,
}

/// The first number at or after `from`.
pub(super) fn next(text: &str, from: usize) -> Option<Number> {
    let found = NUMBER.find_at(text, from.min(text.len()))?;
    let printed = found.as_str();
    let is_spelled = !printed.starts_with(|c: char| c.is_ascii_digit());
    let value = match (is_spelled, printed.is_ascii()) {
        (false, _) => numeral::parse(printed, Notation::Point),
        (true, true) => english(printed).map(Decimal::from),
        (true, false) => chinese(printed),
    };
    Some(Number { range: found.range(), value: value.filter(|value| *value <= LARGEST.into()), is_spelled })
}

fn chinese(text: &str) -> Option<Decimal> {
    if text == "半" {
        return Some(Decimal::new(5, 1));
    }
    let (whole, decimals) = text.split_once('点').unwrap_or((text, ""));
    // 三五天 is "a few days", not 35.
    let is_vague = whole.chars().count() > 1 && whole.chars().all(|c| numeral::chinese_digit(c).is_some());
    let decimals: String =
        decimals.chars().filter_map(numeral::chinese_digit).map(|it| it.to_string()).collect();
    let whole = numeral::parse_chinese(whole).filter(|_| !is_vague)?;
    Decimal::from_str_exact(&format!("{whole}.{decimals}0")).ok().map(|number| number.normalize())
}

fn english(text: &str) -> Option<u64> {
    let place =
        |list: &str, word| (0u64..).zip(list.split(' ')).find(|(_, it)| *it == word).map(|(at, _)| at);
    let (mut total, mut group, mut last_scale) = (0u64, 0u64, u64::MAX);
    for word in text.split([' ', '-', ',']).filter(|word| !word.is_empty() && *word != "and") {
        let small = place(ONES, word).or_else(|| place(TENS, word).map(|tens| (tens + 2) * 10));
        match (small, SCALES.iter().find(|(name, _)| *name == word)) {
            (Some(small), _) if group % 100 == 0 || (small < 10 && group % 100 >= 20 && group % 10 == 0) => {
                group += small;
            }
            (None, Some(&(_, scale))) if scale < last_scale && group > 0 => {
                (total, group, last_scale) = (total + group * scale, 0, scale);
            }
            (None, None) if (1..100).contains(&group) => group *= 100,
            _ => return None,
        }
    }
    Some(total + group)
}
