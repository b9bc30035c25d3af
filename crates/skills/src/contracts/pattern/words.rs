//! Text as the words that patterns see.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::statements::is_chinese;

const WORD_BYTES: usize = 16;
const SIEVE_BITS: usize = 2048;
/// A word is sifted by its first three bytes and by its first six, so that a stem can be looked up too.
pub(super) const SHORT_STEM: usize = 3;
const LONG_STEM: usize = 6;

/// The first sixteen bytes of a word, in lower case and half width, without accents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Word(u128);

impl Word {
    pub(super) fn len(self) -> usize {
        WORD_BYTES - self.0.leading_zeros() as usize / 8
    }

    fn push(&mut self, c: char) {
        for byte in c.encode_utf8(&mut [0; 4]).bytes() {
            self.0 |= u128::from(byte).checked_shl(8 * self.len() as u32).unwrap_or(0);
        }
    }

    fn cut(self, bytes: usize) -> u128 {
        self.0 & 1u128.checked_shl(8 * bytes as u32).unwrap_or(0).wrapping_sub(1)
    }

    pub(super) fn starts_with(self, stem: Self) -> bool {
        self.cut(stem.len()) == stem.0
    }

    fn bit(self, bytes: usize) -> u16 {
        ((self.cut(bytes) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SIEVE_BITS.ilog2())) as u16
    }

    /// The bit of the sieve that is set if this word, or one that starts with this stem, is in a text.
    pub(super) fn sieve_bit(self, is_stem: bool) -> u16 {
        self.bit(if is_stem && self.len() < LONG_STEM { SHORT_STEM } else { LONG_STEM })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) word: Word,
    pub(super) kind: Kind,
    pub(super) bytes: Range<u32>,
    /// Whether a comma or semicolon stands before it.
    pub(super) follows_pause: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Letters,
    Digits,
    ChineseNumeral,
    /// A Chinese character, or a sign such as `%`.
    Single,
}

impl Kind {
    fn of(c: char) -> Option<Self> {
        match c {
            'a'..='z' | 'A'..='Z' => Some(Self::Letters),
            '0'..='9' => Some(Self::Digits),
            '%' | '‰' | '$' | '¥' | '€' | '£' => Some(Self::Single),
            _ if c.is_ascii() => None,
            _ if "〇零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟".contains(c) => {
                Some(Self::ChineseNumeral)
            }
            _ if is_chinese(c) => Some(Self::Single),
            _ => c.is_alphabetic().then_some(Self::Letters),
        }
    }
}

/// A text without its case, spaces and punctuation. Each Chinese character is a word.
#[derive(Clone, Debug)]
pub(crate) struct Words {
    pub(super) tokens: Vec<Token>,
    sieve: [u64; SIEVE_BITS / 64],
}

impl Words {
    pub(crate) fn new(text: &str) -> Self {
        let tokens = tokens(text);
        let mut sieve = [0; SIEVE_BITS / 64];
        for bit in tokens.iter().flat_map(|token| [token.word.bit(SHORT_STEM), token.word.bit(LONG_STEM)]) {
            if let Some(block) = sieve.get_mut(usize::from(bit / 64)) {
                *block |= 1 << (bit % 64);
            }
        }
        Self { tokens, sieve }
    }

    pub(crate) fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Whether the other's words stand among these, together and in order.
    pub(crate) fn contains(&self, other: &Self) -> bool {
        let same = |window: &[Token]| window.iter().zip(&other.tokens).all(|(a, b)| a.word == b.word);
        other.len() > 0 && self.tokens.windows(other.len()).any(same)
    }

    pub(super) fn may_have(&self, bit: u16) -> bool {
        self.sieve.get(usize::from(bit / 64)).is_some_and(|block| block & (1 << (bit % 64)) != 0)
    }

    /// The bytes of the text that these words take up.
    pub(super) fn bytes(&self, words: Range<usize>) -> Option<Range<usize>> {
        let tokens = self.tokens.get(words)?;
        Some(tokens.first()?.bytes.start as usize..tokens.last()?.bytes.end as usize)
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    // The kind of the last word, while more may be added to it.
    let mut open = None;
    let mut paused = false;
    for (start, printed) in text.char_indices() {
        let end = start + printed.len_utf8();
        let digit_follows = || text.get(end..).is_some_and(|rest| rest.starts_with(char::is_numeric));
        if matches!(printed, '.' | ',' | '．') && open == Some(Kind::Digits) && digit_follows() {
            tokens.last_mut().into_iter().for_each(|last| last.word.push('.'));
            continue;
        }
        decompose_compatible(printed, |c| {
            if !c.is_ascii() && (is_combining_mark(c) || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}')) {
                return;
            }
            let kind = Kind::of(c);
            if let Some(kind) = kind {
                if open != Some(kind) {
                    let (bytes, follows_pause) = (start as u32..end as u32, std::mem::take(&mut paused));
                    tokens.push(Token { word: Word::default(), kind, bytes, follows_pause });
                }
                if let Some(last) = tokens.last_mut() {
                    last.word.push(c.to_ascii_lowercase());
                    last.bytes.end = end as u32;
                }
            }
            paused |= matches!(c, ',' | ';');
            open = kind.filter(|kind| matches!(kind, Kind::Letters | Kind::Digits));
        });
    }
    tokens.shrink_to_fit();
    tokens
}
