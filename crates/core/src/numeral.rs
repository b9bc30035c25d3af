//! Numbers as people print them.

use rust_decimal::RoundingStrategy;

use crate::{Decimal, Wording};

/// Which mark stands before the decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `1,234.56`
    #[default]
    Point,
    /// `1.234,56`
    Comma,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    #[default]
    HalfAway,
    HalfEven,
    Down,
}

impl Rounding {
    pub const ALL: [(&str, Self); 3] = [
        (Self::HalfAway.code(), Self::HalfAway),
        (Self::HalfEven.code(), Self::HalfEven),
        (Self::Down.code(), Self::Down),
    ];

    pub const fn code(self) -> &'static str {
        match self {
            Self::HalfAway => "half_away",
            Self::HalfEven => "half_even",
            Self::Down => "down",
        }
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find_map(|(known, rounding)| (known == code).then_some(rounding))
    }

    pub fn name(self) -> Wording {
        match self {
            Self::HalfAway => Wording::new("half away from zero", "四舍五入"),
            Self::HalfEven => Wording::new("half to even", "四舍六入五成双"),
            Self::Down => Wording::new("towards zero", "直接舍去"),
        }
    }

    /// With exactly so many decimals.
    pub fn round(self, figure: Decimal, decimals: u32) -> Decimal {
        let strategy = match self {
            Self::HalfAway => RoundingStrategy::MidpointAwayFromZero,
            Self::HalfEven => RoundingStrategy::MidpointNearestEven,
            Self::Down => RoundingStrategy::ToZero,
        };
        let mut rounded = figure.round_dp_with_strategy(decimals, strategy).normalize();
        rounded.rescale(decimals);
        rounded
    }
}

/// The ASCII twin of a full-width character or a minus sign.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        '−' | '–' | '‐' | '‑' | '‒' | '﹣' => '-',
        _ => c,
    }
}

/// Reads one number, exactly. It may have full-width digits, a currency sign, grouped thousands, and a minus
/// or brackets. Anything else gives `None`: a dash, a percentage, misplaced separators, too many digits.
pub fn parse(text: &str, notation: Notation) -> Option<Decimal> {
    let text: String = text.chars().map(narrow).collect();
    let text = without_currency(&text);
    let negated = text
        .strip_prefix('(')
        .and_then(|inner| inner.strip_suffix(')'))
        .or_else(|| text.strip_prefix('-'))
        .or_else(|| text.strip_suffix('-'));
    let size =
        unsigned(without_currency(negated.or_else(|| text.strip_prefix('+')).unwrap_or(text)), notation)?;
    Some(if negated.is_some() && !size.is_zero() { -size } else { size })
}

fn without_currency(text: &str) -> &str {
    // A dollar sign may follow its country's letters: `HK$`.
    let text = match text.trim_start().split_once('$') {
        Some((country, rest))
            if country.len() <= 3 && country.bytes().all(|byte| byte.is_ascii_uppercase()) =>
        {
            rest
        }
        _ => text,
    };
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '$' | '¥' | '￥' | '€' | '£'))
}

fn unsigned(text: &str, notation: Notation) -> Option<Decimal> {
    let (point, separator) = match notation {
        Notation::Point => ('.', ','),
        Notation::Comma => (',', '.'),
    };
    let (whole, decimals) = text.split_once(point).unwrap_or((text, ""));
    // One kind of separator throughout: `12 345,678` is two numbers.
    let separator = whole
        .chars()
        .find(|c| [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'].contains(c))
        .unwrap_or(separator);
    let groups: Vec<&str> = whole.split(separator).collect();
    let well_grouped = match groups.as_slice() {
        [only] => !only.is_empty() || !decimals.is_empty(),
        [first, rest @ ..] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3)
        }
        [] => false,
    };
    let whole = groups.concat();
    let all_digits = whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit());
    if !well_grouped || !all_digits || text.ends_with(point) {
        return None;
    }
    Decimal::from_str_exact(&format!("0{whole}.{decimals}")).ok()
}

/// Rounds half away from zero, the one rounding that the product uses.
pub fn round(number: Decimal, decimals: u32) -> Decimal {
    number.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero)
}

/// Writes a number with grouped thousands: rounded to exactly `decimals` places, or else in full.
pub fn format(number: Decimal, decimals: Option<u32>) -> String {
    let number = decimals.map_or(number, |decimals| round(number, decimals)).normalize();
    let digits = number.abs().to_string();
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let mut text = String::from(if number.is_sign_negative() { "-" } else { "" });
    for (index, digit) in whole.chars().enumerate() {
        if index > 0 && (whole.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    match decimals.map_or(fraction.len(), |decimals| decimals as usize) {
        0 => text,
        width => format!("{text}.{fraction:0<width$}"),
    }
}

/// Writes a share as a percentage with exactly `decimals` places. None if it is too large.
pub fn percent(number: Decimal, decimals: u32) -> Option<String> {
    Some(format(number.checked_mul(Decimal::ONE_HUNDRED)?, Some(decimals)) + "%")
}

/// The value of a Chinese digit, everyday (三) or as written on cheques (叁), simplified or traditional.
pub fn chinese_digit(c: char) -> Option<u8> {
    const DIGITS: [&str; 10] =
        ["零〇○", "一壹", "二两兩贰貳", "三叁參叄", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"];
    DIGITS.iter().zip(0..).find(|(forms, _)| forms.contains(c)).map(|(_, digit)| digit)
}

/// The value of 十, 百, 千, 万 or 亿, in any of their forms.
pub fn chinese_unit(c: char) -> Option<u64> {
    match c {
        '十' | '拾' => Some(10),
        '百' | '佰' => Some(100),
        '千' | '仟' => Some(1_000),
        '万' | '萬' => Some(10_000),
        '亿' | '億' => Some(100_000_000),
        _ => None,
    }
}

/// Reads a whole number in Chinese: 十五, 一百零五, 壹拾贰万, or digit by digit, 二〇二五. Anything else gives
/// `None`, as does the spoken 一万五, which is 15,000 to the ear and 10,005 by the letter.
pub fn parse_chinese(text: &str) -> Option<u64> {
    let characters: Vec<char> = text.chars().collect();
    let is_clipped = matches!(characters.as_slice(), [.., unit, last]
        if chinese_unit(*unit) > Some(10) && chinese_digit(*last) > Some(0));
    if characters.is_empty() || is_clipped {
        None
    } else if characters.iter().all(|c| chinese_digit(*c).is_some()) {
        let mut digits = characters.iter().filter_map(|c| chinese_digit(*c));
        digits.try_fold(0u64, |number, digit| number.checked_mul(10)?.checked_add(digit.into()))
    } else {
        chinese_below(&characters, &[100_000_000, 10_000, 1_000, 100, 10])
    }
}

/// Reads a number that uses only these units, the largest first.
fn chinese_below(characters: &[char], units: &[u64]) -> Option<u64> {
    let Some((&unit, smaller)) = units.split_first() else {
        return match characters {
            [] => Some(0),
            [digit] => chinese_digit(*digit).map(u64::from),
            _ => None,
        };
    };
    let Some(at) = characters.iter().position(|c| chinese_unit(*c) == Some(unit)) else {
        return chinese_below(characters, smaller);
    };
    let (count, rest) = (characters.get(..at)?, characters.get(at + 1..)?);
    let count = match count {
        [] if unit == 10 => 1,
        _ => chinese_below(count, if unit >= 10_000 { smaller } else { &[] }).filter(|count| *count > 0)?,
    };
    let rest = match rest {
        [zero, rest @ ..] if chinese_digit(*zero) == Some(0) => rest,
        _ => rest,
    };
    count.checked_mul(unit)?.checked_add(chinese_below(rest, smaller).filter(|rest| *rest < unit)?)
}

/// Writes a number as articles are numbered: 十五, 一百零五. From 10,000 it goes digit by digit.
pub fn format_chinese(number: u32) -> String {
    let name = |digit: u32| "零一二三四五六七八九".chars().nth(digit as usize);
    if !(1..10_000).contains(&number) {
        return number.to_string().chars().filter_map(|digit| name(digit.to_digit(10)?)).collect();
    }
    let mut text = String::new();
    for (size, unit) in [(1_000, "千"), (100, "百"), (10, "十"), (1, "")] {
        let digit = number / size % 10;
        if digit > 0 {
            text.extend(name(digit).filter(|_| size != 10 || number / 10 != 1));
            text.push_str(unit);
        } else if !text.is_empty() && !text.ends_with('零') && !number.is_multiple_of(size) {
            text.push('零');
        }
    }
    text
}
