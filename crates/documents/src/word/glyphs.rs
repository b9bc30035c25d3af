//! The characters that Word prints for numbers and symbols.

use countersign_core::numeral::format_chinese;

use crate::marker::roman;

/// A number in one of the formats of 17.18.59. Those of other scripts come out in Arabic digits.
pub(super) fn number(count: u32, format: &str) -> String {
    let index = count.checked_sub(1).map(|index| index as usize);
    let among = |series: &str| series.chars().nth(index?).map(String::from);
    let from = |first: char, most: usize| (first..).take(most).nth(index?).map(String::from);
    // After z come aa, bb and so on. Word starts again at 30 letters.
    let letters = |first: char| Some((first..).nth(index? % 26)?.to_string().repeat(index? / 26 % 30 + 1));
    let digits = |names: &str| {
        count.to_string().chars().map(|c| names.chars().nth(c.to_digit(10)? as usize)).collect()
    };
    let printed = match format {
        "none" | "bullet" => Some(String::new()),
        "decimalZero" => Some(format!("{count:02}")),
        "lowerLetter" => letters('a'),
        "upperLetter" => letters('A'),
        "lowerRoman" => roman(count),
        "upperRoman" => roman(count).map(|text| text.to_uppercase()),
        "ordinal" => Some(format!("{count}{}", ordinal_ending(count))),
        "cardinalText" => {
            crate::marker::NUMBER_WORDS.get(index.unwrap_or(usize::MAX)).map(|&word| word.to_owned())
        }
        "chineseCounting" | "taiwaneseCounting" if count >= 100 => digits("〇一二三四五六七八九"),
        "chineseCounting"
        | "chineseCountingThousand"
        | "taiwaneseCounting"
        | "taiwaneseCountingThousand"
        | "japaneseCounting" => Some(format_chinese(count)),
        "chineseLegalSimplified" => Some(formal(count, "壹贰叁肆伍陆柒捌玖拾佰仟")),
        "ideographLegalTraditional" => Some(formal(count, "壹貳參肆伍陸柒捌玖拾佰仟")),
        "ideographDigital" | "taiwaneseDigital" => digits("〇一二三四五六七八九"),
        "decimalFullWidth" | "decimalFullWidth2" => digits("０１２３４５６７８９"),
        "ideographTraditional" => among("甲乙丙丁戊己庚辛壬癸"),
        "ideographZodiac" => among("子丑寅卯辰巳午未申酉戌亥"),
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => from('①', 20),
        "decimalEnclosedParen" => from('⑴', 20),
        "decimalEnclosedFullstop" => from('⒈', 20),
        "ideographEnclosedCircle" => from('㈠', 10),
        "numberInDash" => Some(format!("- {count} -")),
        custom if custom.starts_with("00") => {
            Some(format!("{count:0width$}", width = custom.find(',').unwrap_or(0).min(5)))
        }
        _ => None,
    };
    printed.unwrap_or_else(|| count.to_string())
}

fn ordinal_ending(count: u32) -> &'static str {
    match (count % 100, count % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

fn formal(count: u32, forms: &str) -> String {
    let formal = |c| {
        "一二三四五六七八九十百千"
            .chars()
            .zip(forms.chars())
            .find(|pair| pair.0 == c)
            .map_or(c, |pair| pair.1)
    };
    let ten = if (10..20).contains(&count) { "一" } else { "" };
    ten.chars().chain(format_chinese(count).chars()).map(formal).collect()
}

/// The box or tick that a character of a symbol font draws.
pub(super) fn tick_box(font: Option<&str>, c: char) -> Option<char> {
    // Symbol fonts are addressed by one byte, or by the same byte in the private use area.
    let code = u8::try_from(u32::from(c) & !0xF000).ok();
    match (font, code) {
        _ if "□☐☑☒".contains(c) => Some(c),
        (Some("Wingdings"), Some(0x6F..=0x72 | 0xA8)) | (Some("Wingdings 2"), Some(0x2A | 0x30 | 0xA3)) => {
            Some('☐')
        }
        (Some("Wingdings"), Some(0xFE)) | (Some("Wingdings 2"), Some(0x52)) => Some('☑'),
        (Some("Wingdings"), Some(0x78 | 0xFD)) | (Some("Wingdings 2"), Some(0x51 | 0x53 | 0x54)) => Some('☒'),
        _ => None,
    }
}

/// What a `w:sym` draws. One that we do not know is `�`, so that a number beside it does not parse.
pub(super) fn symbol(font: Option<&str>, c: char) -> char {
    tick_box(font, c).unwrap_or(match (font, u8::try_from(u32::from(c) & !0xF000)) {
        (Some("Wingdings"), Ok(0xFC)) | (Some("Wingdings 2"), Ok(0x50)) => '✓',
        (Some("Wingdings"), Ok(0xFB)) | (Some("Wingdings 2"), Ok(0x4F)) => '✗',
        (Some("Symbol"), Ok(0xA3)) => '≤',
        (Some("Symbol"), Ok(0xB0)) => '°',
        (Some("Symbol"), Ok(0xB1)) => '±',
        (Some("Symbol"), Ok(0xB3)) => '≥',
        (Some("Symbol"), Ok(0xB4)) => '×',
        (Some("Symbol"), Ok(0xB7)) => '•',
        (Some("Symbol"), Ok(code @ (b' ' | b'%' | b'('..=b')' | b'+'..=b'?'))) => code.into(),
        _ => char::REPLACEMENT_CHARACTER,
    })
}
