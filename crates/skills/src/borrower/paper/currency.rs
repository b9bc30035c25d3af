//! The currency that an amount is written in.

use countersign_documents::cells::Unit;

const SIGNS: [(&str, &str); 7] =
    [("€", "EUR"), ("£", "GBP"), ("US$", "USD"), ("HK$", "HKD"), ("$", "$"), ("¥", "¥"), ("￥", "¥")];

/// Its code, or else a sign that several currencies share.
pub(crate) fn currency_in(text: &str) -> Option<String> {
    // A code is found only as a word of its own.
    let named = Unit::of(&text.replace(char::is_numeric, " ")).currency;
    named.or_else(|| SIGNS.into_iter().find(|(sign, _)| text.contains(sign)).map(|(_, code)| code.into()))
}

/// Whether two codes or signs can be of one currency.
pub(crate) fn is_same_currency(one: &str, other: &str) -> bool {
    let is_sign_of = |sign: &str, code: &str| match sign {
        "$" => ["USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN"].contains(&code),
        "¥" => ["CNY", "JPY"].contains(&code),
        _ => false,
    };
    one == other || is_sign_of(one, other) || is_sign_of(other, one)
}
