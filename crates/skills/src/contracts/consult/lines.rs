//! A contract as a model is shown it: a line for each sentence, known here by its index.

use std::collections::BTreeSet;
use std::ops::Range;

use countersign_core::Value;
use countersign_core::model::rough_tokens;
use countersign_documents::Target;

use crate::contracts::contract::Contract;

/// What a line's id and its line end cost.
const TOKENS_PER_LINE: usize = 5;

impl Contract {
    pub(super) fn line_text(&self, line: usize) -> &str {
        self.sentences.get(line).map_or("", |sentence| self.text(&sentence.passage))
    }

    pub(super) fn line_tokens(&self, line: usize) -> usize {
        rough_tokens(self.line_text(line)) + TOKENS_PER_LINE
    }

    pub(super) fn line_citation(&self, line: usize) -> String {
        self.sentences.get(line).map(|sentence| self.outline.citation(sentence.clause)).unwrap_or_default()
    }

    /// The lines that a quote touches.
    pub(super) fn lines_at(&self, quote: &Value) -> Option<Range<usize>> {
        let passage = self.locate(quote)?;
        let before = |byte: usize, edge: fn(&Range<usize>) -> usize| {
            let place = (passage.paragraph, byte);
            self.sentences.partition_point(|it| (it.passage.paragraph, edge(&it.passage.range)) < place)
        };
        let lines = before(passage.range.start + 1, |it| it.end)..before(passage.range.end, |it| it.start);
        (!lines.is_empty()).then_some(lines)
    }

    fn lines_of(&self, paragraphs: Range<usize>) -> Range<usize> {
        let before = |paragraph| self.sentences.partition_point(|it| it.passage.paragraph < paragraph);
        before(paragraphs.start)..before(paragraphs.end)
    }

    /// Lines that follow each other, with the numbers that Word prints and the cells of tables.
    pub(super) fn running_text(&self, lines: Range<usize>) -> Value {
        let label = |line: usize| {
            let passage = &self.sentences.get(line)?.passage;
            let opens = self.lines_of(passage.paragraph..passage.paragraph + 1).start == line;
            let paragraph = self.prose.paragraphs.get(passage.paragraph).filter(|_| opens)?;
            let cell = paragraph.cell.map(|cell| format!("R{}C{}", cell.row + 1, cell.column + 1));
            paragraph.label.clone().or(cell)
        };
        Value::list(lines.filter_map(|line| self.line(line, label(line))))
    }

    /// Lines from here and there, each with its clause.
    pub(super) fn excerpts(&self, lines: &BTreeSet<usize>) -> Value {
        Value::list(lines.iter().filter_map(|line| self.line(*line, Some(self.line_citation(*line)))))
    }

    fn line(&self, line: usize, label: Option<String>) -> Option<Value> {
        let quote = self.quote(&self.sentences.get(line)?.passage);
        Some(match label.filter(|label| !label.is_empty()) {
            Some(label) => Value::record([("label", label.into()), ("line", quote)]),
            None => quote,
        })
    }

    /// What helps to understand a line, the most useful first: the lines beside it, the clauses that it cites,
    /// the definitions of its terms, and the rest of its clause.
    pub(super) fn context(&self, line: usize) -> Vec<usize> {
        let Some(sentence) = self.sentences.get(line) else { return Vec::new() };
        let (outline, passage) = (&self.outline, &sentence.passage);
        let parent = outline.clauses.get(sentence.clause).and_then(|clause| clause.parent);
        let mut around: Vec<usize> =
            self.lines_of(outline.extent(parent.unwrap_or(sentence.clause))).collect();
        around.sort_by_key(|other| other.abs_diff(line));
        let (beside, further) = around.split_at(around.len().min(3));
        let terms = outline.terms.iter().filter(|term| self.text(passage).contains(&term.name));
        let definitions = terms.filter_map(|term| {
            let holds = |it: &usize| {
                self.sentences.get(*it).is_some_and(|it| it.passage.range.contains(&term.range.start))
            };
            self.lines_of(term.paragraph..term.paragraph + 1).find(holds)
        });
        beside
            .iter()
            .copied()
            .chain(self.cited_by(line))
            .chain(definitions)
            .chain(further.iter().copied())
            .collect()
    }

    /// The opening lines of each clause that a line refers to.
    pub(super) fn cited_by(&self, line: usize) -> impl Iterator<Item = usize> {
        const OPENING_LINES: usize = 3;
        let passage = self.sentences.get(line).map(|sentence| &sentence.passage);
        let references = self.outline.references.iter().filter(move |it| {
            passage.is_some_and(|own| own.paragraph == it.paragraph && own.range.contains(&it.range.start))
        });
        references.flat_map(|reference| match reference.target {
            Target::Clause(clause) => self.lines_of(self.outline.extent(clause)).take(OPENING_LINES),
            _ => (0..0).take(0),
        })
    }

    /// Adds lines in their order of worth, as far as they fit. Gives how many did not.
    pub(super) fn choose(
        &self,
        chosen: &mut BTreeSet<usize>,
        wanted: impl IntoIterator<Item = usize>,
        mut room_tokens: usize,
    ) -> usize {
        let mut left_out = BTreeSet::new();
        for line in wanted {
            match room_tokens.checked_sub(self.line_tokens(line)) {
                _ if chosen.contains(&line) => {}
                Some(left) => {
                    room_tokens = left;
                    chosen.insert(line);
                }
                None => drop(left_out.insert(line)),
            }
        }
        left_out.len()
    }
}
