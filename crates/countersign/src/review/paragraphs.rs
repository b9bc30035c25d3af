//! A window of a document's paragraphs.

use countersign_core::located::Place;
use countersign_core::prose::Prose;
use serde::Serialize;
use utoipa::ToSchema;

use super::Window;

const MOST_CHARACTERS: usize = 10_000;

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = excerpt::Paragraphs)]
pub struct Paragraphs {
    pub paragraphs: Vec<Paragraph>,
    /// The `from` of the windows before and after.
    pub previous: Option<u32>,
    pub next: Option<u32>,
    pub total: usize,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = excerpt::Paragraph)]
pub struct Paragraph {
    /// As a source counts it: the paragraph of a Word document, or the line of a text file at which it starts.
    pub number: u32,
    /// The number that Word prints before it.
    pub label: Option<String>,
    pub text: String,
    pub heading: Option<u8>,
    pub in_table: bool,
    /// Where the quote starts and ends, in UTF-16 code units. It is the whole text if the words are not found.
    pub mark: Option<[usize; 2]>,
}

/// All the paragraphs of a file.
#[derive(Debug)]
pub struct Text(Vec<Paragraph>);

impl From<Prose> for Text {
    fn from(prose: Prose) -> Self {
        let paragraphs = (1..).zip(prose.paragraphs).map(|(position, it)| Paragraph {
            number: if let Place::Paragraph(number) | Place::Line(number) = it.place {
                number
            } else {
                position
            },
            label: it.label,
            text: it
                .text
                .chars()
                .take(MOST_CHARACTERS)
                .chain(it.text.chars().nth(MOST_CHARACTERS).map(|_| '…'))
                .collect(),
            heading: it.heading,
            in_table: it.cell.is_some(),
            mark: None,
        });
        Self(paragraphs.collect())
    }
}

impl Text {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|paragraph| size_of_val(paragraph) + paragraph.text.len()).sum()
    }

    pub fn window(&self, window: &Window) -> Paragraphs {
        let (all, count, quote) =
            (&self.0, window.count() as usize, window.quote.as_deref().unwrap_or_default());
        let marked = window.paragraph.or(window.line).and_then(|number| self.position(number, quote));
        let start = match window.from {
            Some(from) => all.partition_point(|paragraph| paragraph.number < from),
            None => marked.unwrap_or_default().saturating_sub(window.lead() as usize),
        };
        let shown = all.iter().enumerate().skip(start).take(count).map(|(position, paragraph)| Paragraph {
            mark: (Some(position) == marked).then(|| mark(&paragraph.text, quote)),
            ..paragraph.clone()
        });
        let number = |position: usize| Some(all.get(position)?.number);
        Paragraphs {
            paragraphs: shown.collect(),
            previous: number(start.saturating_sub(count)).filter(|_| start > 0),
            next: number(start + count),
            total: all.len(),
        }
    }

    /// The cells of a table in a text file share their line, so the quote decides among them.
    fn position(&self, number: u32, quote: &str) -> Option<usize> {
        let last = self.0.partition_point(|paragraph| paragraph.number <= number).checked_sub(1)?;
        let on_line =
            self.0.iter().enumerate().take(last + 1).rev().take_while(|(_, it)| it.number == number);
        Some(on_line.filter(|(_, it)| it.text.contains(quote)).last().map_or(last, |(position, _)| position))
    }
}

fn mark(text: &str, quote: &str) -> [usize; 2] {
    let length = |text: &str| text.encode_utf16().count();
    match text.split_once(quote).filter(|_| !quote.is_empty()) {
        Some((before, _)) => [length(before), length(before) + length(quote)],
        None => [0, length(text)],
    }
}
