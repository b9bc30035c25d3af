//! The smallest pieces of a heading, with which its words begin and end.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::script::{Script, is_chinese, is_sign};

/// A heading is short; whatever lies past this many characters is not read.
const MOST_CHARACTERS: usize = 400;

/// A run of letters, a run of digits, one Chinese character or one sign.
pub(super) struct Atom {
    pub(super) text: String,
    pub(super) place: Range<usize>,
    /// It is the zeros of `5555 0000` or `0.00`, which are no unit. Those of `2025 000` and `FY25 '000` are one.
    pub(super) goes_on_number: bool,
}

impl Atom {
    fn is_digits(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

pub(super) fn atoms(text: &str, script: &Script) -> Vec<Atom> {
    let mut atoms: Vec<Atom> = Vec::new();
    let mut before = ' ';
    for (start, original) in text.char_indices().take(MOST_CHARACTERS) {
        let end = start + original.len_utf8();
        script.fold_each(original, |c| {
            let is_letter = |c: char| c.is_alphabetic() && !is_chinese(c);
            let goes_on = is_letter(c) && is_letter(before) || c.is_ascii_digit() && before.is_ascii_digit();
            match atoms.last_mut() {
                Some(atom) if goes_on => {
                    atom.text.push(c);
                    atom.place.end = end;
                }
                _ if c.is_alphanumeric() || is_sign(c) => {
                    atoms.push(Atom { text: c.into(), place: start..end, goes_on_number: false })
                }
                _ => {}
            }
            before = c;
        });
    }
    atoms.retain(|atom| !is_footnote_mark(atom, text));
    drop_times(&mut atoms, text);
    // The zeros of 4,000,000 are no unit.
    atoms.dedup_by(|group, number| {
        let is_group = group.text.len() == 3
            && group.is_digits()
            && number.is_digits()
            && matches!(text.get(number.place.end..group.place.start), Some("," | "." | "'"));
        if is_group {
            number.text.push_str(&group.text);
            number.place.end = group.place.end;
        }
        is_group
    });
    read_digits(&mut atoms, text);
    atoms
}

/// The `(1)` of `2018(1)`, which is no month.
fn is_footnote_mark(atom: &Atom, text: &str) -> bool {
    atom.text.len() == 1
        && atom.text.chars().all(|c| c.is_ascii_alphanumeric())
        && text.get(..atom.place.start).is_some_and(|before| before.ends_with(['(', '[', '（']))
        && text.get(atom.place.end..).is_some_and(|after| after.starts_with([')', ']', '）']))
}

/// Programs write a time of day after a date. It is neither a date nor, at midnight, the zeros of a unit.
fn drop_times(atoms: &mut Vec<Atom>, text: &str) {
    static TIME: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?i)(?:(?-u:\b)|t)[0-9]{1,2}(?:[:：][0-9]{2}){1,2}(?:\.[0-9]+)?(?: ?[ap]m|z)?(?-u:\b)")
            .ok()
    });
    for time in TIME
        .iter()
        .filter(|_| text.contains([':', '：']))
        .flat_map(|time| time.find_iter(text))
        .take(MOST_CHARACTERS)
    {
        atoms.retain(|atom| !time.range().contains(&atom.place.start));
    }
}

/// Settles what digits mean by the atoms before them.
fn read_digits(atoms: &mut [Atom], text: &str) {
    for end in 1..=atoms.len() {
        let Some([earlier @ .., before, atom]) = atoms.get_mut(..end) else { continue };
        let gap = |left: &Atom, right: &Atom| text.get(left.place.end..right.place.start).unwrap_or_default();
        let is_year = before.text.parse().is_ok_and(|year: u16| (1950..=2100).contains(&year));
        let is_joined = gap(before, atom).chars().all(|c| c.is_whitespace() || ".,-/:：．，－".contains(c));
        atom.goes_on_number =
            atom.text.bytes().all(|byte| byte == b'0') && before.is_digits() && !is_year && is_joined;
        // A spreadsheet saves a date as `31-Dec-25`.
        let follows_day = earlier
            .last()
            .is_some_and(|day| day.is_digits() && day.text.len() <= 2 && gap(day, before) == "-");
        if follows_day
            && !before.is_digits()
            && gap(before, atom) == "-"
            && atom.is_digits()
            && atom.text.len() == 2
        {
            atom.text.insert_str(0, if atom.text.as_str() < "50" { "20" } else { "19" });
        }
    }
}
