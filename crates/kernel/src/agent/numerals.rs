//! Spots a quantity in a model's own words, in digits, English or Chinese.

use countersign_core::numeral::narrow;

const ENGLISH: &str = "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million \
billion trillion dozen percent pct bps bn mn mln bln lakh crore half halved twice double doubled triple tripled thrice quadrupled \
twofold threefold fourfold fivefold tenfold thirds fifths tenths";
/// Words that make a quantity of the "one" or "per" before them.
const AFTER_ONE: &str = "cent time times third quarter fifth tenth percentage point dollar yuan";
const SHORT_SCALES: &str = "k thousand thousands m mm mn mil mio mln million millions b bn bln billion billions \
t tn trillion lakh lakhs crore crores";

const CHINESE_DIGITS: &str = "零〇一二两兩三四五六七八九十廿百千万萬亿億壹贰貳叁參肆伍陆陸柒捌玖拾佰仟";
const MAGNITUDES: &str = "百千万萬亿億";
/// Characters that make a quantity of the single digit before them, which alone is mostly part of a word.
const MEASURES: &str = "成倍元圆圓块塊折半点點年月天日周季个個美港欧歐";
/// Characters that make a count of a digit above one. With 一 they only say "a".
const COUNTERS: &str = "家笔筆次项項名吨噸";
/// Characters that make a quantity of the magnitude after them, as in 上万 or 多万.
const ROUGHLY: &str = "数數上过過近逾多余餘";
const CHINESE_QUANTITIES: [&str; 6] = ["分之", "翻番", "翻倍", "减半", "減半", "过半"];
/// Words that look like quantities and are not. The last is in the names of accounts.
const IDIOMS: [&str; 9] = ["万一", "萬一", "一一", "一点", "一點", "一个", "一個", "上一年", "一年内"];

/// The first quantity in the words, if there is one.
pub(super) fn find(words: &str) -> Option<String> {
    let words: String = visible(words).chars().map(narrow).collect();
    in_digits(&words).or_else(|| in_english(&words)).or_else(|| in_chinese(&words))
}

/// Whether words that directly follow a figure would change its size, as in `{a}m` or `{a} 万`.
pub(super) fn rescales(words: &str) -> bool {
    let words = visible(words).trim_start().to_ascii_lowercase();
    let first = words.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    words.starts_with(|c| MAGNITUDES.contains(c)) || is_listed(SHORT_SCALES, first)
}

/// Invisible characters could split a word, or part a sign from its figure, and still be read as one.
pub(super) fn visible(words: &str) -> String {
    words.chars().filter(|c| !is_invisible(*c)).collect()
}

pub(super) fn is_chinese_digit(c: &char) -> bool {
    CHINESE_DIGITS.contains(*c)
}

pub(super) fn is_currency(c: char) -> bool {
    matches!(c, '$' | '＄' | '¥' | '￥' | '€' | '£')
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn in_digits(words: &str) -> Option<String> {
    let in_numeral = |c: char| c.is_numeric() || matches!(c, '%' | '‰');
    let numeral: String = words
        .chars()
        .skip_while(|c| !in_numeral(*c))
        .take_while(|c| in_numeral(*c) || matches!(c, ',' | '.'))
        .collect();
    Some(numeral).filter(|numeral| !numeral.is_empty())
}

fn in_english(words: &str) -> Option<String> {
    let words = words.to_ascii_lowercase();
    let mut before = "";
    for word in words.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()) {
        if is_listed(ENGLISH, word) || word.strip_suffix('s').is_some_and(|one| is_listed(ENGLISH, one)) {
            return Some(word.into());
        }
        if matches!(before, "one" | "per") && is_listed(AFTER_ONE, word) {
            return Some(format!("{before} {word}"));
        }
        before = word;
    }
    None
}

fn in_chinese(words: &str) -> Option<String> {
    if let Some(quantity) = CHINESE_QUANTITIES.into_iter().find(|quantity| words.contains(quantity)) {
        return Some(quantity.into());
    }
    let text: Vec<char> = words.chars().filter(|c| !c.is_whitespace()).collect();
    let is_digit = is_chinese_digit;
    (0..text.len()).find_map(|start| {
        let (before, rest) = text.split_at(start);
        let digits = rest.iter().take_while(|c| is_digit(c)).count();
        let (first, next) = (*rest.first()?, rest.get(digits));
        let counts = "二两兩三四五六七八九十".contains(first);
        let measured = next.is_some_and(|c| MEASURES.contains(*c) || (counts && COUNTERS.contains(*c)));
        let is_large = matches!(first, '亿' | '億')
            || (MAGNITUDES.contains(first) && before.last().is_some_and(|c| ROUGHLY.contains(*c)));
        if digits == 0 || before.last().is_some_and(is_digit) || (digits == 1 && !measured && !is_large) {
            return None;
        }
        let quantity: String = rest.iter().take(digits + usize::from(measured)).collect();
        let around: String = before.last().into_iter().chain(rest.iter().take(digits + 2)).collect();
        let decimal_or_months = rest.get(digits + 1).is_some_and(|c| is_digit(c) || matches!(c, '月'));
        let idiom = IDIOMS.iter().any(|idiom| idiom.contains(&quantity) && around.contains(idiom));
        (!idiom || decimal_or_months).then_some(quantity)
    })
}
