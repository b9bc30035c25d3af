//! The chart's patterns: `(total) revenue/revenues ...`.

use super::script::Script;

const MOST_GAPS: usize = 3;
const MOST_PARTS: usize = 16;
const MOST_SPELLINGS: usize = 4096;

#[derive(Debug)]
pub(super) struct Phrase {
    parts: Vec<Part>,
}

#[derive(Debug, PartialEq)]
enum Part {
    /// Any text, or none.
    Gap,
    /// One of these. An optional word has the empty text among its choices.
    Word(Vec<String>),
}

impl Phrase {
    pub(super) fn parse(text: &str, script: &Script) -> Result<Self, String> {
        let parts = text.split_whitespace().map(|word| Part::parse(word, script));
        let parts = parts.collect::<Result<Vec<_>, _>>().map_err(|cause| format!("in `{text}`, {cause}"))?;
        if parts.len() > MOST_PARTS || parts.iter().filter(|part| **part == Part::Gap).count() > MOST_GAPS {
            return Err(format!("`{text}` has more than {MOST_PARTS} words or {MOST_GAPS} gaps"));
        }
        if matches(&parts, "") {
            return Err(format!("`{text}` has no word that must be there"));
        }
        Ok(Self { parts })
    }

    fn has_gap(&self) -> bool {
        self.parts.contains(&Part::Gap)
    }

    /// Every squeezed text that it matches.
    pub(super) fn spellings(&self) -> Result<Vec<String>, String> {
        self.parts.iter().try_fold(vec![String::new()], |starts, part| match part {
            Part::Gap => Err("`...` is for labels only".to_owned()),
            Part::Word(choices) if starts.len() * choices.len() > MOST_SPELLINGS => {
                Err(format!("a phrase has more than {MOST_SPELLINGS} spellings"))
            }
            Part::Word(choices) => Ok(starts
                .iter()
                .flat_map(|start| choices.iter().map(move |word| [start, &**word].concat()))
                .collect()),
        })
    }
}

impl Part {
    fn parse(word: &str, script: &Script) -> Result<Self, String> {
        if word == "..." {
            return Ok(Self::Gap);
        }
        let optional = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let bare = optional.unwrap_or(word);
        let mut choices: Vec<String> = bare.split('/').map(|choice| script.squeeze(choice)).collect();
        if bare.contains(['(', ')']) || bare.contains("...") || choices.iter().any(String::is_empty) {
            return Err(format!("`{word}` is none of `word`, `one/other`, `(optional)` and `...`"));
        }
        choices.extend(optional.map(|_| String::new()));
        Ok(Self::Word(choices))
    }
}

fn matches(parts: &[Part], text: &str) -> bool {
    match parts {
        [] => text.is_empty(),
        [Part::Gap] => true,
        [Part::Gap, rest @ ..] => {
            (0..=text.len()).filter_map(|start| text.get(start..)).any(|tail| matches(rest, tail))
        }
        [Part::Word(choices), rest @ ..] => {
            choices.iter().filter_map(|word| text.strip_prefix(word.as_str())).any(|tail| matches(rest, tail))
        }
    }
}

/// How well a label fits a list of phrases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Exact,
    WithGap,
}

#[derive(Debug, Default)]
pub(crate) struct Phrases(Vec<Phrase>);

impl Phrases {
    pub(super) fn parse(texts: &[String], script: &Script) -> Result<Self, String> {
        texts.iter().map(|text| Phrase::parse(text, script)).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn fit(&self, squeezed: &str) -> Option<Fit> {
        let fitting = self.0.iter().filter(|phrase| matches(&phrase.parts, squeezed));
        fitting.map(|phrase| if phrase.has_gap() { Fit::WithGap } else { Fit::Exact }).min()
    }
}

/// Words that count wherever in a label they stand.
#[derive(Debug, Default)]
pub(crate) struct Fragments(Vec<String>);

impl Fragments {
    pub(super) fn parse(texts: &[String], script: &Script) -> Result<Self, String> {
        let spellings = texts.iter().map(|text| Phrase::parse(text, script)?.spellings());
        Ok(Self(spellings.collect::<Result<Vec<_>, _>>()?.concat()))
    }

    pub(super) fn any_in(&self, squeezed: &str) -> bool {
        self.0.iter().any(|fragment| squeezed.contains(fragment.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Phrase, Script, matches};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_phrase_is_refused_or_matches_each_of_its_spellings(text in r"(net|万|Ａ| | |/|[()]|\.\.\.){1,10}") {
            if let Ok(phrase) = Phrase::parse(&text, &Script::new("").unwrap()) {
                prop_assert!(phrase.spellings().iter().flatten().all(|it| !it.is_empty() && matches(&phrase.parts, it)));
            }
        }
    }
}
