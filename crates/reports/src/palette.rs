//! The colours of the built-in style sheet, for the formats that cannot read it.

use crate::cell::Tone;

pub(crate) const INK: u32 = 0x1c2430;
pub(crate) const FAINT: u32 = 0x5f6b7a;
pub(crate) const RULE: u32 = 0xdfe3e8;
pub(crate) const STRONG_RULE: u32 = 0xaab2bd;
pub(crate) const WASH: u32 = 0xeceef1;
pub(crate) const LINK: u32 = 0x17508c;

impl Tone {
    pub(crate) fn ink(self) -> u32 {
        match self {
            Self::Good => 0x1c6b45,
            Self::Warn => 0x875400,
            Self::Bad => 0xa8261d,
            Self::Plain => FAINT,
        }
    }

    pub(crate) fn wash(self) -> u32 {
        match self {
            Self::Good => 0xe9f4ee,
            Self::Warn => 0xfdf4e1,
            Self::Bad => 0xfbecea,
            Self::Plain => 0xf5f6f8,
        }
    }
}
