//! The words that differ between two paragraphs.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::units::{Token, forms};

/// Differences with no more than this between them read better as one: a mark, a small word, a Chinese character.
const BRIDGED_BYTES: usize = 3;

/// Tokens of the old paragraph, and those that stand in their place.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub(super) old: Range<usize>,
    pub(super) new: Range<usize>,
    pub(super) fills_blank: bool,
}

pub(super) fn between(old: &[Token], new: &[Token]) -> Vec<Edit> {
    let mut edits = Vec::<Edit>::new();
    for operation in capture_diff_slices(Algorithm::Myers, &forms(old), &forms(new)) {
        let (tag, old, new) = operation.as_tag_tuple();
        edits.extend((tag != DiffTag::Equal).then_some(Edit { old, new, fills_blank: false }));
    }
    edits
}

/// Joins the edits that nearly touch, where they are alike in whatever else is known of them.
pub(super) fn bridge<T: PartialEq>(edits: &mut Vec<(Edit, T)>, old: &[Token]) {
    edits.dedup_by(|(next, other), (edit, own)| {
        let between: usize =
            old.get(edit.old.end..next.old.start).into_iter().flatten().map(|it| it.form.len()).sum();
        let is_joined = between <= BRIDGED_BYTES && own == other && !edit.fills_blank && !next.fills_blank;
        if is_joined {
            (edit.old.end, edit.new.end) = (next.old.end, next.new.end);
        }
        is_joined
    });
}
