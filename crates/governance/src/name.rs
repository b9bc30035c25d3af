//! One spelling for each person, since the kernel compares names exactly.

pub use countersign_core::name::canonical;
use countersign_core::name::is_visible;
use unicode_normalization::char::is_combining_mark;

use crate::denied::{Denied, require};

const MAX_NAME_CHARACTERS: usize = 64;

/// The canonical form of a name that is only stated.
pub(crate) fn stated(name: &str) -> Result<String, Denied> {
    let canonical = canonical(name);
    let fits = !canonical.is_empty() && name.chars().count() <= MAX_NAME_CHARACTERS;
    require(fits, format!("a name has 1 to {MAX_NAME_CHARACTERS} characters"))?;
    Ok(canonical)
}

/// The canonical form of a new user's name. It has no colon, so it cannot be taken for a standing policy's.
pub(crate) fn registrable(name: &str) -> Result<String, Denied> {
    let canonical = stated(name)?;
    let allowed = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "._-@'·・".contains(c);
    let printable = name.chars().all(|c| is_visible(c) || (c.is_whitespace() && !c.is_control()));
    require(
        printable && canonical.starts_with(char::is_alphanumeric) && canonical.chars().all(allowed),
        "a name begins with a letter or digit, and has only those, spaces and . _ - @ ' ·",
    )?;
    Ok(canonical)
}
