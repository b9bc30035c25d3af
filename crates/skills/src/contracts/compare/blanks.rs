//! The blanks of a template, and what may be written in them.

use std::ops::Range;

use countersign_core::{Decimal, Value};
use serde::Deserialize;

use super::edits::Edit;
use super::units::{Token, Unit, forms};
use crate::contracts::pattern::{Fragments, Patterns, Words};
use crate::statements::is_chinese;

const BRACKETS: [(&str, &str); 5] = [("[", "]"), ("【", "】"), ("{", "}"), ("<", ">"), ("«", "»")];
const TICKS: [&str; 8] = ["☑", "☒", "■", "√", "✓", "✔", "×", "✗"];
/// A placeholder such as `[name of supplier]` has no more tokens.
const PLACEHOLDER_TOKENS: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    most_characters: Decimal,
    most_small_words: Decimal,
    abbreviations: Vec<String>,
    never: Vec<String>,
}

/// The pack's limits on what counts as a value, and not as wording.
pub(super) struct Blanks {
    most_characters: usize,
    most_small_words: usize,
    abbreviations: Vec<String>,
    never: Patterns,
}

/// The tokens of a blank. It has none where it is a gap, or the room after a label.
pub(super) type Blank = Range<usize>;

impl Blanks {
    pub(super) fn compile(source: &Value) -> Result<Self, String> {
        let written: Written = source.parse().map_err(|cause| format!("the rules for blanks: {cause}"))?;
        let count = |limit: Decimal| {
            usize::try_from(limit).map_err(|_| format!("the rules for blanks: {limit} is no count"))
        };
        Ok(Self {
            most_characters: count(written.most_characters)?,
            most_small_words: count(written.most_small_words)?,
            never: Fragments::default().patterns(&written.never)?,
            abbreviations: written.abbreviations,
        })
    }

    /// A name, an amount, a date or an address; not a sentence, nor a condition added to one.
    pub(super) fn is_value(&self, text: &str) -> bool {
        let length: usize =
            text.chars().filter(|c| !c.is_whitespace()).map(|c| 1 + usize::from(is_chinese(c))).sum();
        if length > self.most_characters
            || text.trim_end_matches('。').contains(['。', '；', ';', '!', '！', '?', '？'])
        {
            return false;
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        let ends_sentence = |word: &&str| {
            let is_initial =
                |stem: &str| stem.rsplit('.').next().is_some_and(|last| last.chars().count() == 1);
            let is_known = |stem: &str| self.abbreviations.iter().any(|it| stem.eq_ignore_ascii_case(it));
            word.strip_suffix('.').is_some_and(|stem| !is_initial(stem) && !is_known(stem))
        };
        let has_clause =
            text.split(['，', ',']).skip(1).any(|after| after.trim_start().starts_with(is_chinese));
        !has_clause
            && !words.iter().rev().skip(1).any(ends_sentence)
            && words.iter().filter(|word| word.starts_with(char::is_lowercase)).count()
                <= self.most_small_words
            && !self.never.is_match(&Words::new(text))
    }

    /// The blanks of a paragraph, in order. Those that touch are one.
    pub(super) fn of(&self, unit: &Unit<'_>) -> Vec<Blank> {
        let mut blanks = Vec::<Blank>::new();
        let mut at = 0;
        while at <= unit.tokens.len() && !unit.is_hidden {
            let found = self.blank_at(unit, at);
            at = found.as_ref().map_or(0, |blank| blank.end).max(at + 1);
            let is_box = |at: usize| unit.tokens.get(at).is_some_and(|token| &*token.form == "☐");
            let Some(blank) = found else { continue };
            let joined =
                blanks.pop_if(|last| last.end == blank.start && !is_box(last.start) && !is_box(blank.start));
            blanks.push(joined.map_or(blank.start, |last| last.start)..blank.end);
        }
        blanks
    }

    fn blank_at(&self, unit: &Unit<'_>, at: usize) -> Option<Blank> {
        let (before, rest) = unit.tokens.split_at_checked(at)?;
        let Some(token) = rest.first() else {
            // A label, and not the words that lead into a list.
            return (&*before.last()?.form == ":" && self.is_value(unit.text)).then_some(at..at);
        };
        if matches!(&*token.form, "_" | "☐") {
            return Some(at..at + 1);
        }
        if let Some(length) = bracketed(rest) {
            // Brackets also hold wording that is optional, and to drop that is a change.
            let inside = unit.text.get(unit.bytes(at..at + length))?;
            return (inside.starts_with("{{") || self.is_value(inside)).then_some(at..at + length);
        }
        // Chinese puts no space between words, so a wide one is room to write in.
        let Some(last) = before.last() else { return (&*token.form == "年").then_some(0..0) };
        let gap = unit.text.get(last.bytes.end..token.bytes.start)?;
        let is_in_chinese =
            token.form.starts_with(is_chinese) || last.form.starts_with(is_chinese) || &*last.form == ":";
        (gap.len() > 1 && is_in_chinese).then_some(at..at)
    }

    /// Whether some words of a draft may stand in a blank.
    pub(super) fn fills(&self, old: &Unit<'_>, new: &Unit<'_>, edit: &Edit) -> bool {
        let written = new.text.get(new.bytes(edit.new.clone())).unwrap_or_default();
        let is_box =
            old.text.get(old.bytes(edit.old.clone())).is_some_and(|blank| matches!(blank, "☐" | "□"));
        if is_box {
            let is_mark = |form: &&str| *form == "☐" || TICKS.contains(form);
            return !written.is_empty()
                && forms(new.tokens.get(edit.new.clone()).unwrap_or_default()).iter().all(is_mark);
        }
        // A full stop would let the template's next words start a sentence of their own.
        let is_last = edit.old.end == old.tokens.len();
        self.is_value(written) && (is_last || !written.ends_with('。'))
    }

    /// What was written in each blank, if nothing else in the paragraph differs.
    pub(super) fn fit(&self, old: &Unit<'_>, blanks: &[Blank], new: &Unit<'_>) -> Option<Vec<Edit>> {
        let same = |a: &[Token], b: &[Token]| a.iter().map(|it| &it.form).eq(b.iter().map(|it| &it.form));
        let mut at = blanks.first().filter(|_| old.is_like(new))?.start;
        same(old.tokens.get(..at)?, new.tokens.get(..at)?).then_some(())?;
        let mut edits = Vec::new();
        for (index, blank) in blanks.iter().enumerate() {
            let next = blanks.get(index + 1);
            let fixed = old.tokens.get(blank.end..next.map_or(old.tokens.len(), |next| next.start))?;
            let is_fixed_at =
                |start: &usize| new.tokens.get(*start..start + fixed.len()).is_some_and(|it| same(it, fixed));
            let own = old.tokens.get(blank.clone())?;
            let is_unfilled = new.tokens.get(at..at + own.len()).is_some_and(|it| same(it, own));
            let end = match next {
                None => Some(new.tokens.len().checked_sub(fixed.len())?)
                    .filter(|end| *end >= at && is_fixed_at(end))?,
                Some(_) if is_unfilled && is_fixed_at(&(at + own.len())) => at + own.len(),
                Some(_) => {
                    (at + usize::from(fixed.is_empty())..=at + self.most_characters).find(is_fixed_at)?
                }
            };
            let edit = Edit { old: blank.clone(), new: at..end, fills_blank: true };
            if !same(own, new.tokens.get(at..end)?) {
                self.fills(old, new, &edit).then(|| edits.push(edit))?;
            }
            at = end + fixed.len();
        }
        Some(edits)
    }
}

/// How many tokens the brackets that open here take up.
fn bracketed(tokens: &[Token]) -> Option<usize> {
    let (open, close) =
        BRACKETS.iter().find(|(open, _)| tokens.first().is_some_and(|first| &*first.form == *open))?;
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(&*token.form == *open) - i32::from(&*token.form == *close);
        depth == 0
    };
    tokens.iter().take(PLACEHOLDER_TOKENS).position(closes).map(|last| last + 1)
}
