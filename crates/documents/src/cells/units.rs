//! The units of amounts: 万元 or `$'000`, in a heading, in a title, or beside a number.

use std::sync::LazyLock;

use countersign_core::numeral::{chinese_digit, narrow};
use regex::{Captures, Regex};

use super::heading_form;
use crate::text::pattern;

/// Longer ones first, so that 百万 is not taken for 百.
#[rustfmt::skip]
const MULTIPLES: [(&str, i8); 27] = [
    ("万亿", 12), ("百亿", 10), ("十亿", 9), ("千万", 7), ("百万", 6), ("十万", 5), ("千萬", 7), ("百萬", 6), ("亿", 8),
    ("億", 8), ("万", 4), ("萬", 4), ("千", 3), ("仟", 3), ("百", 2), ("thousands", 3), ("thousand", 3),
    ("millions", 6), ("million", 6), ("billions", 9), ("billion", 9), ("mio", 6), ("mn", 6), ("bn", 9), ("mm", 6),
    ("m", 6), ("k", 3),
];
/// With no currency beside them, these may be metres or months.
const LETTERS: [&str; 3] = ["mm", "m", "k"];
const CODES: &str = "cny|cnh|usd|eur|gbp|jpy|hkd|mop|twd|sgd|aud|nzd|cad|chf|sek|nok|dkk|pln|czk|huf|rub|inr|idr|myr|thb\
                     |vnd|krw|brl|mxn|zar|aed|sar";
#[rustfmt::skip]
const NAMES: [(&str, &str); 14] = [
    ("人民币", "CNY"), ("人民幣", "CNY"), ("rmb", "CNY"), ("yuan", "CNY"), ("美元", "USD"), ("美金", "USD"), ("港元", "HKD"),
    ("港币", "HKD"), ("港幣", "HKD"), ("欧元", "EUR"), ("日元", "JPY"), ("英镑", "GBP"), ("euros", "EUR"), ("euro", "EUR"),
];
/// A longer text is prose, not a heading or a title.
const MOST_BYTES: usize = 600;

static CURRENCY: LazyLock<Regex> =
    pattern!(r"人民[币幣]|美[元金]|港[元币幣]|欧元|日元|英镑|(?-u:\b)(?:{CODES}|rmb|yuan|euros?)(?-u:\b)");
static CHINESE: LazyLock<Regex> = pattern!(
    r"(?<label>(?:金额|货币)?[单單]位[:为]? ?)?(?<lead>人民[币幣] ?)?(?<multiple>[十百千万]?[万萬亿億]|[百千仟])? ?(?<money>[元圆圓]|美[元金]|港[元币幣]|欧元|日元|英镑|人民币)?(?<after>为单位|列示|计)?"
);
static ENGLISH: LazyLock<Regex> = pattern!(
    r"(?:(?<lead>(?-u:\b)in |[(\[:] ?|[$£€¥￥] ?|(?-u:\b)(?:{CODES}|rmb) ?)(?<word>thousands?|millions?|billions?|mio|mn|bn|mm|m|k|000(?:[,']000)*s?)|(?<plural>thousands|millions|billions|'000(?:[,']000)*s?)|(?-u:\b)(?<prefix>[ktm])(?<code>eur|usd|chf|gbp))(?-u:\b)(?: of(?-u:\b))?"
);

/// What a heading or a title says of its amounts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    /// Each power of ten that it names: 4 for 万元, and 0 for 元.
    pub powers: Vec<i8>,
    /// The code of the first currency that it names in letters.
    pub currency: Option<String>,
    /// The form of its other words, with the currency's.
    pub(crate) rest: String,
    /// The same without the currency's.
    pub(crate) name: String,
}

impl Unit {
    /// An amount, as in 100万元以上, is not a unit.
    pub fn of(text: &str) -> Self {
        if text.len() > MOST_BYTES || !text.contains(char::is_alphabetic) && !text.contains("000") {
            return Self { rest: heading_form(text), name: heading_form(text), ..Self::default() };
        }
        let plain = |c| match narrow(c) {
            '’' | '‘' => '\'',
            c if c == '_' || c.is_whitespace() => ' ',
            c => c.to_ascii_lowercase(),
        };
        let (text, mut powers) = (text.chars().map(plain).collect::<String>(), Vec::new());
        let mut without = |text: &str, pattern: &Regex, read: fn(&str, &Captures) -> Option<(i8, String)>| {
            let replace = |found: &Captures| match read(text, found) {
                Some((power, kept)) => {
                    powers.push(power);
                    format!(" {kept} ")
                }
                None => found.get_match().as_str().to_owned(),
            };
            pattern.replace_all(text, replace).into_owned()
        };
        let rest = if text.is_ascii() { text } else { without(&text, &CHINESE, in_chinese) };
        let rest = without(&rest, &ENGLISH, in_english);
        powers.sort_unstable();
        powers.dedup();
        let currency = CURRENCY.find(&rest).and_then(|found| code_of(found.as_str()));
        Self {
            powers,
            currency,
            name: heading_form(&CURRENCY.replace_all(&rest, "")),
            rest: heading_form(&rest),
        }
    }

    /// Whether the text says nothing else, as `（万元）` under a heading does.
    pub fn is_alone(&self) -> bool {
        const FILLERS: [&str; 11] =
            ["备注", "说明", "注", "本表", "note", "all", "amounts", "figures", "are", "unit", "in"];
        FILLERS
            .iter()
            .fold(self.name.as_str(), |rest, filler| rest.strip_prefix(filler).unwrap_or(rest))
            .is_empty()
            && (self.name.is_empty() || !self.powers.is_empty() || self.currency.is_some())
    }
}

fn group<'t>(found: &Captures<'t>, name: &str) -> &'t str {
    found.name(name).map_or("", |it| it.as_str())
}

/// The texts before and after a match.
fn sides<'t>(text: &'t str, found: &Captures) -> (&'t str, &'t str) {
    let range = found.get_match().range();
    (text.get(..range.start).unwrap_or_default(), text.get(range.end..).unwrap_or_default())
}

/// The power, and the words of the currency.
fn in_chinese(text: &str, found: &Captures) -> Option<(i8, String)> {
    let [label, lead, multiple, money] =
        ["label", "lead", "multiple", "money"].map(|name| group(found, name));
    let ((before, after), is_yuan) = (sides(text, found), money.chars().count() == 1);
    let is_letter = |c: char| c.is_alphabetic() && !c.is_ascii();
    let is_introduced = !label.is_empty() || !lead.is_empty();
    let is_bracketed = before.ends_with(['(', '[']) && after.starts_with([')', ']']);
    let is_unit = match (multiple.is_empty(), money.is_empty()) {
        (true, true) => false,
        (true, false) => !label.is_empty() || is_yuan && (is_introduced || !before.ends_with(is_letter)),
        (false, true) => is_introduced || is_bracketed || before.is_empty() && after.is_empty(),
        (false, false) => true,
    };
    // 单位：万达集团 is an organisation, and 千元机 a telephone.
    let runs_on = after.starts_with(is_letter) && !after.starts_with("币种");
    let is_counted = !is_introduced && ends_in_count(before);
    let kept = format!("{lead} {}", if is_yuan { "" } else { money });
    (is_unit && !runs_on && !is_counted).then(|| (power_of(multiple).unwrap_or(0), kept))
}

fn in_english(text: &str, found: &Captures) -> Option<(i8, String)> {
    let [lead, word, plural, prefix, code] =
        ["lead", "word", "plural", "prefix", "code"].map(|it| group(found, it));
    let word = [word, plural, if prefix == "t" { "k" } else { prefix }].concat();
    let has_currency = lead.is_empty() || !["in", "(", "[", ":"].contains(&lead.trim());
    let zeros = i8::try_from(word.matches('0').count()).ok().filter(|zeros| *zeros > 0);
    let (before, after) = sides(text, found);
    // Thousands Ltd is a company.
    let runs_on = zeros.is_none()
        && !plural.is_empty()
        && after.trim_start().starts_with(char::is_alphabetic)
        && !["dollars", "pounds", "euros", "yuan"].iter().any(|money| after.contains(money))
        && CURRENCY.find(after.trim_start()).is_none_or(|it| it.start() > 0);
    let is_counted = lead.is_empty() && ends_in_count(before);
    let is_unit = !is_counted && !runs_on && (has_currency || !LETTERS.contains(&word.as_str()));
    let kept = if has_currency { format!("{lead} {code}") } else { String::new() };
    zeros.or_else(|| power_of(&word)).filter(|_| is_unit).map(|power| (power, kept))
}

/// Whether a number stands last, other than a year or a date.
fn ends_in_count(text: &str) -> bool {
    let text = text.trim_end();
    let lead = text.trim_end_matches(|c: char| c.is_ascii_digit() || "-/.,".contains(c));
    let figure = text.get(lead.len()..).unwrap_or_default();
    let is_dated = figure.split(['-', '/', '.']).any(|part| crate::text::is_year(part) && part != "2000");
    figure.ends_with(|c: char| c.is_ascii_digit()) && !is_dated
        || text.rsplit(' ').next().is_some_and(|word| ["ten", "hundred", "of"].contains(&word))
        || text.ends_with(|c| c == '每' || chinese_digit(c).is_some())
}

fn power_of(word: &str) -> Option<i8> {
    MULTIPLES.iter().find(|(multiple, _)| *multiple == word).map(|(_, power)| *power)
}

fn code_of(word: &str) -> Option<String> {
    let named = NAMES.iter().find(|(name, _)| *name == word).map(|(_, code)| *code);
    named.or_else(|| CODES.split('|').find(|code| *code == word)).map(str::to_uppercase)
}

/// What the words before and after a number say of it.
#[derive(Default)]
pub(super) struct Words {
    pub power: Option<i8>,
    pub names_currency: bool,
}

impl Words {
    /// None if they are not a currency and a unit.
    pub(super) fn around_number(lead: &str, trail: &str) -> Option<Self> {
        if lead.is_empty() && trail.is_empty() {
            return Some(Self::default());
        }
        let (lead, trail) = (lead.to_lowercase(), trail.to_lowercase());
        let multiples = MULTIPLES.iter().map(|(word, power)| (*word, Some(*power)));
        [("", None)].into_iter().chain(multiples).find_map(|(word, power)| {
            let money = trail.strip_prefix(word)?.trim_end_matches(['整', '正']);
            let after_yuan = money.strip_prefix(['元', '圆', '圓']);
            let currencies = [lead.as_str(), after_yuan.unwrap_or(money)];
            let is_bare = lead.is_empty() && money.is_empty() && LETTERS.contains(&word);
            (currencies.into_iter().all(is_currency) && !is_bare).then(|| Self {
                power: power.or(after_yuan.map(|_| 0)),
                names_currency: currencies.into_iter().any(|word| code_of(word).is_some()),
            })
        })
    }
}

/// Nothing, a code, a name, or a sign that may follow its country's letters: `hk$`.
fn is_currency(word: &str) -> bool {
    let letters = word.trim_end_matches(crate::text::is_currency_sign);
    let is_country =
        letters.len() < word.len() && letters.len() <= 2 && letters.bytes().all(|it| it.is_ascii_lowercase());
    word.is_empty() || is_country || code_of(letters).is_some()
}
