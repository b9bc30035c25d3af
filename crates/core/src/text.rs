//! Files that people write in an editor: packs, configuration, definitions and policies.

use crate::numeral::narrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not UTF-8 text: save it again, with the encoding UTF-8")]
pub struct NotUnicode;

/// The same text however an editor saved it: UTF-8, or UTF-16 with a byte order mark, and any line ends.
pub fn decode(bytes: &[u8]) -> Result<String, NotUnicode> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n")),
        _ => Err(NotUnicode),
    }
}

/// A character that an input method or a word processor puts where syntax needs its ASCII twin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lookalike {
    pub found: char,
    pub meant: char,
}

impl Lookalike {
    /// The first in a text.
    pub fn find(text: &str) -> Option<Self> {
        text.chars().find_map(|found| {
            let meant = match found {
                '“' | '”' => '"',
                '‘' | '’' => '\'',
                '【' => '[',
                '】' => ']',
                '\u{a0}' | '\u{3000}' => ' ',
                _ => narrow(found),
            };
            (meant != found).then_some(Self { found, meant })
        })
    }

    pub fn remedy(&self) -> String {
        match self.meant {
            ' ' => format!("type an ordinary space in place of U+{:04X}", u32::from(self.found)),
            meant => format!("type the ASCII `{meant}` in place of `{}`", self.found),
        }
    }
}
