//! Mends the English words that OCR has got nearly right, by the words that the chart has.

use std::collections::BTreeSet;

use countersign_core::{Data, Value};

/// Shorter words are too near to each other.
const SHORTEST: usize = 4;
const LONGEST: usize = 24;

#[derive(Debug, Default)]
pub(crate) struct Spelling {
    words: BTreeSet<String>,
}

impl Spelling {
    /// Every word of the chart, in its phrases or not: the more are known, the fewer are mended by mistake.
    pub(super) fn of(chart: &Value) -> Self {
        let (mut words, mut pending) = (BTreeSet::new(), vec![chart]);
        while let Some(value) = pending.pop() {
            match &value.data {
                Data::Text(text) => {
                    words.extend(text.split(|c: char| !c.is_ascii_alphabetic()).map(str::to_ascii_lowercase))
                }
                Data::List(items) => pending.extend(items.iter()),
                Data::Record(fields) => pending.extend(fields.values()),
                _ => {}
            }
        }
        Self { words }
    }

    /// A word with a capital, unless it is the first, may be a name.
    pub(crate) fn mend(&self, text: &str, spares_names: bool) -> String {
        let is_letter = |c: &char| c.is_alphabetic() && *c < '\u{250}';
        let characters: Vec<char> = text.chars().collect();
        let mend = |(order, run): (usize, &[char])| {
            let is_capital = run.first().is_some_and(|c| c.is_uppercase());
            let word = String::from_iter(run);
            let is_word = run.iter().all(is_letter)
                && (SHORTEST..=LONGEST).contains(&run.len())
                && !(spares_names && is_capital && order > 0);
            match is_word.then(|| self.nearest(&word.to_lowercase())).flatten() {
                Some(known) if is_capital => known
                    .char_indices()
                    .map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c })
                    .collect(),
                known => known.map_or(word, str::to_owned),
            }
        };
        characters.chunk_by(|a, b| is_letter(a) == is_letter(b)).enumerate().map(mend).collect()
    }

    /// The one known word that is nearest, if it is near. A word with another in it, as "unsecured" has, is no slip.
    fn nearest(&self, word: &str) -> Option<&str> {
        let reach = match word.chars().count() {
            _ if self.words.contains(word) => return None,
            ..6 => 1,
            6..10 => 2,
            _ => 3,
        };
        // In small print `rn` runs together.
        let shape = |word: &str| word.replace("rn", "m");
        let like = self.words.iter().filter(|known| {
            let gap = known.len().abs_diff(word.chars().count());
            known.len() >= SHORTEST
                && gap <= reach
                && (gap < 2 || !word.contains(*known) && !known.contains(word))
        });
        let mut near: Vec<(usize, &str)> =
            like.map(|known| (strsim::levenshtein(&shape(word), &shape(known)), &**known)).collect();
        near.sort_unstable();
        match near.as_slice() {
            [(best, one), (next, other), ..]
                if best == next && one.trim_end_matches('s') != other.trim_end_matches('s') =>
            {
                None
            }
            [(best, known), ..] if *best <= reach => Some(known),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_mended_only_if_one_known_word_is_clearly_meant() {
        let spelling = Spelling::of(&"total earnings liabilities secured millions billions".into());
        assert_eq!(spelling.mend("Totad liabiltics, camings (12)", true), "Total liabilities, earnings (12)");
        assert_eq!(spelling.mend("unsecured hillions Totan 资产", true), "unsecured hillions Totan 资产");
    }
}
