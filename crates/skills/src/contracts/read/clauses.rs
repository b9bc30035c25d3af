//! Finds the clauses of each category by weighing the lexicon's evidence, sentence by sentence.

use std::cmp::Reverse;

use super::context::{self, Context};
use super::lexicon::{Evidence, Lexicon};
use crate::contracts::contract::{Contract, Passage};
use crate::contracts::pattern::Words;
use crate::contracts::sentences::LONGEST;

pub(crate) const MOST_QUOTES: usize = 3;
/// A sentence that `says` it has these points, one that `suggests` it has one fewer, and all else moves them by one.
const ENOUGH: usize = 3;
const MOST_SUPPORTS: usize = 2;

struct Candidate<'a> {
    passage: &'a Passage,
    points: usize,
}

/// The best passages of each category, in the lexicon's order.
pub(super) fn find(contract: &Contract, lexicon: &Lexicon) -> Vec<Vec<Passage>> {
    let mut candidates: Vec<Vec<Candidate<'_>>> = lexicon.categories.values().map(|_| Vec::new()).collect();
    for context in context::of(contract) {
        for (category, found) in lexicon.categories.values().zip(&mut candidates) {
            let points = category.evidence().filter_map(|evidence| weigh(&context, evidence, contract)).max();
            found.extend(points.map(|points| Candidate { passage: &context.sentence.passage, points }));
        }
    }
    candidates.into_iter().map(|found| best(contract, found)).collect()
}

fn weigh(context: &Context<'_>, evidence: &Evidence, contract: &Contract) -> Option<usize> {
    let with_lead = || {
        let (lead, together) = context.lead.as_ref()?;
        let points = points(together, evidence)?;
        // An item earns nothing for what its lead says alone.
        self::points(lead, evidence).is_none_or(|alone| alone < ENOUGH && points > alone).then_some(points)
    };
    let points = points(&context.sentence.words, evidence).max(with_lead())?;
    Some(points + usize::from(context.headings(contract).any(|heading| evidence.headings.is_match(heading))))
}

fn points(words: &Words, evidence: &Evidence) -> Option<usize> {
    let said = match evidence.says.count(words) {
        0 => evidence.suggests.is_match(words).then_some(ENOUGH - 1)?,
        1 => ENOUGH,
        _ => ENOUGH + 1,
    };
    let points = || said + evidence.supports.count(words).min(MOST_SUPPORTS);
    (!evidence.never.is_match(words)).then(|| points().saturating_sub(evidence.doubts.count(words)))
}

/// Sentences that follow each other make one quote, as far as they fit.
fn best(contract: &Contract, candidates: Vec<Candidate<'_>>) -> Vec<Passage> {
    let mut quotes: Vec<(Passage, usize)> = Vec::new();
    for Candidate { passage, points } in candidates {
        let last = quotes.last_mut().and_then(|last| Some((together(contract, &last.0, passage)?, last)));
        match last {
            Some((both, last)) => *last = (both, points.max(last.1)),
            None => quotes.push((passage.clone(), points)),
        }
    }
    quotes.retain(|(_, points)| *points >= ENOUGH);
    quotes.sort_by_key(|(_, points)| Reverse(*points));
    quotes.into_iter().take(MOST_QUOTES).map(|(passage, _)| passage).collect()
}

fn together(contract: &Contract, first: &Passage, next: &Passage) -> Option<Passage> {
    let of = |range| Passage { paragraph: first.paragraph, range };
    let adjoins = first.paragraph == next.paragraph
        && contract.text(&of(first.range.end..next.range.start)).chars().all(char::is_whitespace);
    let both = of(first.range.start..next.range.end);
    (adjoins && contract.text(&both).chars().count() <= LONGEST).then_some(both)
}
