//! The passages that a query names: by id, by article, or by a term that they define.

use super::citations::{Citation, citations, short_name, split_citation};
use super::graph::enclosing;
use super::terms::{self, Term, is_unspaced};
use super::{Scores, Search};

/// More than words and vectors together can give.
const OUTRIGHT: f32 = 2.0;
const DEFINING: f32 = 0.5;
/// The words of "Article 5".
const BARE_CITATION_SIZE: usize = 2;

impl Search<'_, '_> {
    /// What each gains. `text` is the query made plain.
    pub(super) fn named(
        &self,
        query: &str,
        text: &str,
        terms: &[Term],
        by_id: impl Fn(&str) -> Option<usize>,
    ) -> Scores {
        // A query that is little else wants that passage. A long question that mentions it seldom does.
        let share = |words: usize| (words as f32 / size(terms).max(1) as f32).min(1.0).powi(2);
        let mut gains = Vec::from_iter(by_id(query.trim()).map(|at| (at, 2.0 * OUTRIGHT)));
        gains.extend(codes(text).filter_map(by_id).map(|at| (at, OUTRIGHT)));
        for citation in citations(text) {
            match self.in_named_document(&citation, text) {
                Some(at) => gains.push((at, OUTRIGHT)),
                None => gains.extend(
                    self.numbered(&citation.number).map(|at| (at, OUTRIGHT * share(BARE_CITATION_SIZE))),
                ),
            }
        }
        for (term, definers) in self.defined_in(text) {
            let gain = DEFINING * share(size(&terms::of_text(term)));
            gains.extend(definers.into_iter().map(|at| (at, gain)));
        }
        let mut named = Scores::new();
        for (at, gain) in gains.into_iter().filter(|(at, _)| self.view.holds(*at)) {
            named.entry(at).and_modify(|most| *most = gain.max(*most)).or_insert(gain);
        }
        named
    }

    /// People also just put the document first, as in `travel policy section 4`.
    fn in_named_document(&self, citation: &Citation, query: &str) -> Option<usize> {
        let name = short_name(citation.document.as_deref().or_else(|| Some(split_citation(query)?.0))?);
        enclosing(&citation.number)
            .find_map(|number| self.numbered(number).find(|at| self.graph.is_named(&name, *at)))
    }
}

/// The words with both letters and digits. An id such as `7` or `tax` may stand in a query by chance.
fn codes(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || is_unspaced(c) || ",;?!()。、\"".contains(c));
    let is_code =
        |word: &&str| word.contains(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit());
    words.map(|word| word.trim_end_matches('.')).filter(is_code)
}

fn size(terms: &[Term]) -> usize {
    terms.iter().filter(|term| term.kind.is_single()).count()
}
