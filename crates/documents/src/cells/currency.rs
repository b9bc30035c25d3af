//! The currency that an amount is written in.

use super::Unit;

/// One that ends in another comes before it.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 16] = [
    ("€", "EUR"), ("£", "GBP"), ("US$", "USD"), ("HK$", "HKD"), ("CA$", "CAD"), ("C$", "CAD"), ("AU$", "AUD"), ("A$", "AUD"),
    ("NZ$", "NZD"), ("S$", "SGD"), ("NT$", "TWD"), ("R$", "BRL"), ("$", "$"), ("＄", "$"), ("¥", "¥"), ("￥", "¥"),
];

/// Its code, or else a sign that several currencies share.
pub fn currency_in(text: &str) -> Option<String> {
    // A code is found only as a word of its own.
    let named = || Unit::of(&text.replace(char::is_numeric, " ")).currency;
    let named = text.contains(char::is_alphabetic).then(named).flatten();
    named.or_else(|| SIGNS.into_iter().find(|(sign, _)| text.contains(sign)).map(|(_, code)| code.into()))
}

/// Whether two codes or signs can be of one currency.
pub fn is_same_currency(one: &str, other: &str) -> bool {
    let is_sign_of = |sign: &str, code: &str| match sign {
        "$" => ["USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "BRL", "MOP"].contains(&code),
        "¥" => ["CNY", "CNH", "JPY"].contains(&code),
        _ => false,
    };
    one == other || is_sign_of(one, other) || is_sign_of(other, one)
}
