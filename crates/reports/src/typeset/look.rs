//! Sizes and spaces, in points. They follow the built-in style sheet.

use super::{Frame, Role, Style};
use crate::palette::{FAINT, INK};

/// A4.
pub(super) const PAGE_WIDTH: f32 = 595.3;
pub(super) const PAGE_HEIGHT: f32 = 841.9;
pub(super) const SIDE_MARGIN: f32 = 48.0;
pub(super) const END_MARGIN: f32 = 56.0;
pub(super) const TEXT_WIDTH: f32 = PAGE_WIDTH - 2.0 * SIDE_MARGIN;
/// From the edge of the page to the draft mark, and to the page's number.
pub(super) const FURNITURE_MARGIN: f32 = 28.0;
pub(super) const SPACE_AFTER_TABLE: f32 = 7.0;
pub(super) const TINY: f32 = 6.0;
pub(super) const BULLET: &str = "•";

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub size: f32,
    pub bold: bool,
    pub colour: u32,
    pub before: f32,
    pub after: f32,
    pub indent: f32,
    pub keeps_with_next: bool,
}

impl Look {
    pub(super) fn size_of(self, style: &Style) -> f32 {
        if style.is_tiny { TINY } else { self.size }
    }

    pub(super) fn leading(self) -> f32 {
        self.size * 1.38
    }
}

impl Role {
    pub(super) const ALL: [Self; 13] = [
        Self::Kicker,
        Self::Title,
        Self::Section,
        Self::Heading,
        Self::Opinion,
        Self::Body,
        Self::Note,
        Self::Item,
        Self::Code,
        Self::Head,
        Self::Cell,
        Self::Small,
        Self::Figure,
    ];

    pub(super) fn look(self) -> Look {
        let text = |size, colour, after| Look {
            size,
            bold: false,
            colour,
            before: 0.0,
            after,
            indent: 0.0,
            keeps_with_next: false,
        };
        let heading = |size, before, after| Look {
            bold: true,
            before,
            keeps_with_next: true,
            ..text(size, INK, after)
        };
        match self {
            Self::Kicker => Look { colour: FAINT, ..heading(9.0, 0.0, 3.0) },
            Self::Title => heading(19.0, 0.0, 2.0),
            Self::Section => heading(12.0, 16.0, 5.0),
            Self::Heading => heading(9.5, 7.0, 2.0),
            Self::Opinion => heading(14.0, 0.0, 2.0),
            Self::Body => text(9.5, INK, 5.0),
            Self::Note => text(8.0, FAINT, 5.0),
            Self::Item => Look { indent: 12.0, ..text(9.0, INK, 3.0) },
            Self::Code => text(8.0, INK, 4.0),
            Self::Head => Look { bold: true, ..text(7.5, FAINT, 0.0) },
            Self::Cell => text(8.5, INK, 0.0),
            Self::Small => text(7.5, FAINT, 0.0),
            Self::Figure => Look { bold: true, ..text(18.0, INK, 0.0) },
        }
    }
}

impl Frame {
    /// Inside each cell: at its sides, and above and below.
    pub(super) fn padding(self) -> (f32, f32) {
        match self {
            Self::Ruled => (4.0, 2.5),
            Self::Notice(_) => (10.0, 6.0),
            Self::Verdict(_) => (7.0, 9.0),
        }
    }
}
