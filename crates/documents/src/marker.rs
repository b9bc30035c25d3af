//! The number that opens a clause: `第三条`, `（一）`, `2.1`, `(iv)`, `Section 5`, `Exhibit A`.

use std::sync::LazyLock;

use countersign_core::numeral::{narrow, parse_chinese};
use regex::Regex;

use crate::text::{is_wide, pattern};

/// No number is longer, with the spaces around it.
const HEAD_CHARACTERS: usize = 48;
pub(crate) const CHINESE: &str = "[零〇一二三四五六七八九十百千两壹贰叁肆伍陆柒捌玖拾]{1,8}";
pub(crate) const ANNEX_WORDS: &str =
    "附件|附录|附錄|附表|(?i:annexure|annex|exhibit|schedule|appendix|attachment)";
pub(crate) const NUMBER_WORDS: [&str; 20] = [
    "One",
    "Two",
    "Three",
    "Four",
    "Five",
    "Six",
    "Seven",
    "Eight",
    "Nine",
    "Ten",
    "Eleven",
    "Twelve",
    "Thirteen",
    "Fourteen",
    "Fifteen",
    "Sixteen",
    "Seventeen",
    "Eighteen",
    "Nineteen",
    "Twenty",
];

/// A word that goes with a number, from the largest unit to the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Unit {
    Book,
    Part,
    Chapter,
    /// 节.
    Subchapter,
    Article,
    Section,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Alphabet {
    Arabic,
    Chinese,
    Circled,
    Lower,
    Upper,
    LowerRoman,
    UpperRoman,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Named(Unit),
    /// `1.`, `1、`, `1.1`, `Section 1.1`.
    Decimal,
    /// `一、`, `a.`, `IV.`
    Dotted(Alphabet),
    /// `（一）`, `(a)`.
    Bracketed(Alphabet),
    /// `1)`, `a)`.
    Closed(Alphabet),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub style: Style,
    /// One number, or one for each level of `2.1.3`.
    pub path: Vec<u32>,
    /// Of a clause that was put in later: 1 for 之一 or `5A`.
    pub insert: Option<u32>,
}

impl Number {
    pub(crate) fn value(&self) -> u32 {
        self.path.last().copied().unwrap_or(0)
    }

    /// Whether it comes next after another, on any level: after 2.3 come 2.3.1, 2.4, 3 and 3.1.
    pub(crate) fn follows(&self, earlier: &[u32]) -> bool {
        let shared = self.path.iter().zip(earlier).take_while(|(own, other)| own == other).count();
        let mut rest = self.path.iter().skip(shared);
        let next = earlier.get(shared).map_or(1, |number| number.saturating_add(1));
        rest.next().map_or(self.insert.is_some(), |own| *own == next) && rest.all(|own| *own <= 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Marker<'t> {
    /// The ways to read it: `(i)` is the ninth letter or the first Roman numeral.
    pub readings: Vec<Number>,
    pub printed: &'t str,
    pub rest: &'t str,
    /// A sentence could start so by chance, as with `30 Main Street` or 第三条所称. Only the sequence can tell.
    pub is_weak: bool,
}

impl<'t> Marker<'t> {
    pub(crate) fn at(text: &'t str) -> Option<Self> {
        let (text, head) = head_of(text);
        let (readings, matched, is_weak) =
            named(&head).or_else(|| decimal(&head)).or_else(|| listed(&head))?;
        let (printed, rest) = cut(text, matched)?;
        let printed = printed.trim_end_matches(['.', '．', '、', ':', '：', ' ']);
        (!readings.is_empty()).then_some(Self { readings, printed, rest, is_weak })
    }

    /// Reads an automatic number, which needs no full stop or following word to be one.
    pub(crate) fn of_label(label: &'t str) -> Option<Self> {
        let printed = label.trim_end_matches(['.', '．', '、', ':', '：']);
        let readings =
            [label.to_owned(), format!("{printed}.")].iter().find_map(|it| Some(Marker::at(it)?.readings))?;
        Some(Self { readings, printed, rest: "", is_weak: false })
    }
}

/// The heading of an annex, or a line that starts by naming one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AnnexName<'t> {
    /// `exhibit-a`, `annex-1`, or `annex` if it has no number.
    pub key: String,
    pub printed: &'t str,
    pub rest: &'t str,
}

impl<'t> AnnexName<'t> {
    pub(crate) fn at(text: &'t str) -> Option<Self> {
        static NAME: LazyLock<Regex> = pattern!(
            r#"^({ANNEX_WORDS})(?:\s*(?:No\.\s*)?["“(]?({CHINESE}|[0-9]{{1,3}}(?:[.-][0-9]{{1,2}})*[A-Z]?|(?-u:\b)(?:[IVX]{{1,5}}|[A-Z])(?:[.-]?[0-9]{{1,2}})?(?-u:\b))["”)]?)?"#
        );
        let (text, head) = head_of(text);
        let found = NAME.captures(&head)?;
        let (whole, word) = (found.get(0)?.as_str(), found.get(1)?.as_str().to_lowercase());
        let after = head.get(whole.len()..)?;
        let kind = match word.as_str() {
            "附件" | "annexure" => "annex",
            "附录" | "附錄" => "appendix",
            "附表" => "schedule",
            word => word,
        };
        let key = match found.get(2).map(|id| id.as_str()) {
            _ if after.starts_with(|c: char| c.is_ascii_alphanumeric()) => return None,
            Some(id) => {
                let number = parse_chinese(id).or_else(|| from_roman(id).map(u64::from));
                format!("{kind}-{}", number.map_or_else(|| id.to_lowercase(), |number| number.to_string()))
            }
            None if after.trim().is_empty() || after.starts_with(':') => kind.to_owned(),
            None if after.starts_with(' ') && word.starts_with(is_wide) => kind.to_owned(),
            None => return None,
        };
        let (printed, rest) = cut(text, whole)?;
        Some(Self { key, printed, rest })
    }
}

/// A text without the marks that may stand before a number, and its start in ASCII forms.
fn head_of(text: &str) -> (&str, String) {
    let is_lead = |c: char| c.is_whitespace() || "*□☐☑☒【".contains(c);
    let lead = text.char_indices().take(HEAD_CHARACTERS).find(|(_, c)| !is_lead(*c)).map_or(0, |(at, _)| at);
    let text = text.get(lead..).unwrap_or_default();
    let plain = |c: char| if c.is_whitespace() || c == '*' || c == '】' { ' ' } else { narrow(c) };
    (text, text.chars().take(HEAD_CHARACTERS).map(plain).collect())
}

/// Cuts a text after as many characters as were matched in its head.
fn cut<'t>(text: &'t str, matched: &str) -> Option<(&'t str, &'t str)> {
    let end = text.char_indices().nth(matched.chars().count()).map_or(text.len(), |(at, _)| at);
    let (printed, rest) = text.split_at_checked(end)?;
    Some((printed, rest.trim_start_matches(|c: char| c.is_whitespace() || "*.．、:：-–—】".contains(c))))
}

/// The readings, the text that gave them, and whether they are weak.
type Match<'h> = (Vec<Number>, &'h str, bool);

fn named(head: &str) -> Option<Match<'_>> {
    static ZH: LazyLock<Regex> = pattern!(
        r"^第 *({CHINESE}|[0-9]{{1,4}}(?:\.[0-9]{{1,2}})*) *(分编|部分|[编編篇章节節条條])(?:之({CHINESE}))?"
    );
    static EN: LazyLock<Regex> = pattern!(
        r"^(?:(?:((?i:title|part|chapter|article|section|clause|rule))|§) *)([0-9]{{1,4}}(?:\.[0-9]{{1,3}})*|(?-u:\b)[A-Z][A-Za-z]*(?-u:\b))([A-Z](?-u:\b))?"
    );
    let (found, word, id) = match ZH.captures(head) {
        Some(found) => (found, 2, 1),
        None => (EN.captures(head)?, 1, 2),
    };
    let unit = match found.get(word).map_or("section", |word| word.as_str()).to_lowercase().as_str() {
        "编" | "編" | "篇" | "title" => Unit::Book,
        "分编" | "部分" | "part" => Unit::Part,
        "章" | "chapter" => Unit::Chapter,
        "节" | "節" => Unit::Subchapter,
        "条" | "條" | "article" => Unit::Article,
        _ => Unit::Section,
    };
    let path = path_of(found.get(id)?.as_str())?;
    let insert = found.get(3).and_then(|it| path_of(it.as_str())?.pop());
    let whole = found.get(0)?.as_str();
    let after = head.get(whole.len()..)?;
    let is_weak = if whole.starts_with('第') {
        after.starts_with(|c: char| c.is_alphanumeric() || c == ',') || after.starts_with("、第")
    } else if head.starts_with(char::is_lowercase)
        || after.starts_with(['(', ',', ')', ';'])
        || after.trim_start().starts_with(char::is_lowercase)
    {
        return None;
    } else {
        false
    };
    let style = if path.len() > 1 { Style::Decimal } else { Style::Named(unit) };
    Some((vec![Number { style, path, insert }], whole, is_weak))
}

fn decimal(head: &str) -> Option<Match<'_>> {
    static DIGITS: LazyLock<Regex> = pattern!(r"^([0-9]{{1,3}}(?:\.[0-9]{{1,2}}){{0,6}})( ?[.、])?");
    static PERIOD: LazyLock<Regex> = pattern!(r"^[0-9]+\.[0-9]+(?:日|天|个工作日|个月|年)[内前后]");
    let found = DIGITS.captures(head)?;
    let (whole, mut path) = (found.get(0)?.as_str(), path_of(found.get(1)?.as_str())?);
    let after = head.get(whole.len()..)?;
    let (is_closed, next) = (found.get(2).is_some(), after.trim_start().chars().next());
    let opens = |c: char| c.is_uppercase() || "\"“'‘[《".contains(c) || (is_wide(c) && c.is_alphabetic());
    let is_quantity = next.is_some_and(|c| "%‰万亿元倍年月日个份天".contains(c));
    let is_weak = match (is_closed, path.len()) {
        _ if path.first() == Some(&0) => return None,
        // `1.30日内` and `3.2025年` are items that start with a number, or are figures.
        _ if (after.starts_with(|c: char| c.is_ascii_digit()) && !whole.ends_with('、'))
            || PERIOD.is_match(head) =>
        {
            path.truncate(1);
            let whole = head.get(..=head.find('.')?)?;
            return head
                .contains(is_wide)
                .then(|| (vec![Number { style: Style::Decimal, path, insert: None }], whole, true));
        }
        (true, _) => next.is_none(),
        (false, 1) if after.starts_with(' ') && next.is_some_and(opens) && !is_quantity => true,
        (false, 1) => return None,
        (false, _) if after.starts_with([',', ')', ';', '%', '-', '/']) => return None,
        (false, _) => is_quantity || !next.is_some_and(opens),
    };
    // `2.0 Scope` is followed by 2.1.
    path.pop_if(|last| *last == 0);
    Some((vec![Number { style: Style::Decimal, path, insert: None }], whole, is_weak))
}

fn listed(head: &str) -> Option<Match<'_>> {
    static ITEM: LazyLock<Regex> =
        pattern!(r"^(?:(\( ?)?({CHINESE}|[0-9]{{1,3}}|[a-z]{{1,6}}|[A-Z]{{1,6}})( ?\)|[.、])|([①-⒛㈠-㈩]))");
    let found = ITEM.captures(head)?;
    let whole = found.get(0)?.as_str();
    let number = |style, value| Number { style, path: vec![value], insert: None };
    if let Some(c) = found.get(4).and_then(|it| it.as_str().chars().next()) {
        let series = [
            ('㈠', Style::Bracketed(Alphabet::Chinese)),
            ('⒈', Style::Decimal),
            ('⑴', Style::Bracketed(Alphabet::Arabic)),
            ('①', Style::Closed(Alphabet::Circled)),
        ];
        let (first, style) = series.into_iter().find(|(first, _)| c >= *first)?;
        return Some((vec![number(style, u32::from(c) - u32::from(first) + 1)], whole, false));
    }
    let (id, after) = (found.get(2)?.as_str(), head.get(whole.len()..)?);
    let style: fn(Alphabet) -> Style = match (found.get(1).is_some(), whole.ends_with(')')) {
        (true, true) => Style::Bracketed,
        (false, true) => Style::Closed,
        // Not `U.S.` or `i.e.`
        (false, false) if !id.is_ascii() || !after.starts_with(|c: char| c.is_ascii_alphanumeric()) => {
            Style::Dotted
        }
        _ => return None,
    };
    // An initial looks the same, and so does an area code.
    let is_weak = id.is_ascii() && (whole.ends_with('.') || (id.len() > 2 && id.parse::<u32>().is_ok()));
    Some((
        values_of(id).into_iter().map(|(alphabet, value)| number(style(alphabet), value)).collect(),
        whole,
        is_weak,
    ))
}

/// What an item's number may mean, in each alphabet that has it.
pub(crate) fn values_of(id: &str) -> Vec<(Alphabet, u32)> {
    let is_upper = id.starts_with(char::is_uppercase);
    let (letters, numerals) = if is_upper {
        (Alphabet::Upper, Alphabet::UpperRoman)
    } else {
        (Alphabet::Lower, Alphabet::LowerRoman)
    };
    // After z come aa, bb and so on.
    let letter = id
        .bytes()
        .next()
        .filter(|first| first.is_ascii_alphabetic() && id.len() <= 3 && id.bytes().all(|it| it == *first));
    let readings = [
        (Alphabet::Arabic, id.parse().ok()),
        (Alphabet::Chinese, parse_chinese(id).and_then(|value| value.try_into().ok())),
        (numerals, from_roman(id)),
        (
            letters,
            letter.map(|it| u32::from(it.to_ascii_lowercase() - b'a') + 1 + 26 * (id.len() as u32 - 1)),
        ),
    ];
    readings.into_iter().filter_map(|(alphabet, value)| Some((alphabet, value?))).collect()
}

/// The numbers of `2.1`, `十二`, `IV`, `B` or `Four`.
pub(crate) fn path_of(id: &str) -> Option<Vec<u32>> {
    let word = |id: &str| {
        NUMBER_WORDS.iter().zip(1..).find(|(word, _)| word.eq_ignore_ascii_case(id)).map(|it| it.1)
    };
    id.split('.').map(|id| values_of(id).first().map(|(_, value)| *value).or_else(|| word(id))).collect()
}

/// In small letters, from 1 to 3,999.
pub(crate) fn roman(number: u32) -> Option<String> {
    const PLACES: [(u32, [&str; 3]); 4] =
        [(1_000, ["m", "", ""]), (100, ["c", "d", "m"]), (10, ["x", "l", "c"]), (1, ["i", "v", "x"])];
    let digit = |(size, [one, five, ten]): (u32, [&str; 3])| match (number / size % 10) as usize {
        9 => [one, ten].concat(),
        4 => [one, five].concat(),
        digit => five.repeat(digit / 5) + &one.repeat(digit % 5),
    };
    (1..4_000).contains(&number).then(|| PLACES.map(digit).concat())
}

/// Lists do not run so long that C, D, L or M alone is a numeral.
fn from_roman(id: &str) -> Option<u32> {
    static NUMERALS: LazyLock<Vec<String>> = LazyLock::new(|| (1..50).filter_map(roman).collect());
    NUMERALS.iter().zip(1..).find(|(numeral, _)| numeral.eq_ignore_ascii_case(id)).map(|(_, value)| value)
}
