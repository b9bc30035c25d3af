//! Registration, passport and account numbers.

use countersign_core::name::canonical;

use super::Dictionary;

/// Running text is searched only for numbers that are too long to be a year or a house number.
const LEAST_DIGITS_IN_TEXT: usize = 5;
/// The characters of a company code, in the order of their values (GB 32100).
const CODE_CHARACTERS: &[u8] = b"0123456789ABCDEFGHJKLMNPQRTUWXY";

/// Without case, width, spaces and punctuation.
pub(super) fn plain(identifier: &str) -> String {
    canonical(identifier).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_uppercase).collect()
}

/// What an identifier is looked up by. A company code holds the organisation code that older lists give.
pub(super) fn keys(identifier: &str) -> impl Iterator<Item = String> {
    let plain = plain(identifier);
    let older = plain.get(8..17).filter(|_| is_company_code(plain.as_bytes())).map(str::to_owned);
    [plain].into_iter().chain(older).filter(|key| key.chars().any(|c| c.is_ascii_digit() && c != '0'))
}

pub(super) fn is_number(word: &str) -> bool {
    plain(word).chars().filter(char::is_ascii_digit).count() >= LEAST_DIGITS_IN_TEXT
}

/// The number in a remark such as `Passport AB 123456 (Utopia) issued 1 Jan 2020`, with and without its letters.
pub(super) fn in_remark(remark: &str, dictionary: &Dictionary) -> Vec<String> {
    let has_digit = |word: &&str| word.chars().any(|c| c.is_ascii_digit());
    let is_series = |word: &&str| word.len() <= 3 && word.chars().all(|c| c.is_ascii_uppercase() || c == '-');
    let words: Vec<&str> = remark.split_whitespace().collect();
    let (label, rest) = words.split_at(words.iter().position(has_digit).unwrap_or(words.len()));
    let number: Vec<&str> =
        rest.iter().copied().take_while(|word| has_digit(word) || is_series(word)).collect();
    let number = number.join(" ");
    if !is_number(&number) || label.iter().any(|word| dictionary.labels_no_identifier(word)) {
        return Vec::new();
    }
    let with_series = label.last().copied().filter(is_series).map(|series| format!("{series} {number}"));
    with_series.into_iter().chain([number]).collect()
}

/// Whether it cannot be what its writer meant: a spreadsheet has rounded it, or its check character is wrong.
pub(super) fn is_damaged(identifier: &str) -> bool {
    let plain = plain(identifier);
    let code = plain.as_bytes();
    // Both kinds of Chinese code have the digits of a region here.
    let is_chinese = code.len() == 18 && code.get(2..8).is_some_and(|it| it.iter().all(u8::is_ascii_digit));
    is_rounded(identifier) || is_chinese && !is_company_code(code) && !is_resident_number(code)
}

/// As in `4.40981E+17`.
pub(super) fn is_rounded(identifier: &str) -> bool {
    let is_numeral =
        |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    canonical(identifier)
        .split_once("e+")
        .is_some_and(|(digits, power)| is_numeral(digits) && is_numeral(power))
}

/// Weighted by the powers of three, all eighteen values add up to a multiple of 31.
fn is_company_code(code: &[u8]) -> bool {
    let value = |c: &u8| CODE_CHARACTERS.iter().position(|known| known == c);
    let Some((check, body)) = code.split_last().filter(|_| code.len() == 18) else { return false };
    let sum = body.iter().rev().try_fold(0, |sum, c| Some((sum * 3 + value(c)?) % 31));
    sum.zip(value(check)).is_some_and(|(sum, check)| (sum + check) % 31 == 0)
}

/// ISO 7064 MOD 11-2, as GB 11643 uses it.
fn is_resident_number(code: &[u8]) -> bool {
    let value = |c: &u8| if *c == b'X' { Some(10) } else { char::from(*c).to_digit(10) };
    code.iter().try_fold(0, |sum, c| Some((sum * 2 + value(c)?) % 11)) == Some(1)
}
