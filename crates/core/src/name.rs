//! One spelling for each name, so that names can be compared exactly.

use unicode_normalization::UnicodeNormalization;

/// Names that differ only in case, width, spacing or characters that print as nothing have one canonical form.
pub fn canonical(name: &str) -> String {
    if name.is_ascii() {
        return name.chars().filter(char::is_ascii_graphic).map(|c| c.to_ascii_lowercase()).collect();
    }
    // Through upper case, `ß` meets `ss` and `ς` meets `σ`.
    let folded = name.nfkd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    folded.flat_map(char::to_lowercase).filter(|c| is_visible(*c)).nfkc().collect()
}

pub fn is_visible(c: char) -> bool {
    // Unicode's default ignorable code points.
    let ignorable = matches!(c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
        | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}'
        | '\u{E0000}'..='\u{E0FFF}');
    !(ignorable || c.is_whitespace() || c.is_control())
}
