//! What every contract skill works on.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use countersign_core::prose::{Comment, Paragraph, Part, Prose};
use countersign_core::{Digest, Fault, FaultClass, FileRef, Language, Origin, Source, Value};
use countersign_documents::{ClauseKind, Outline, Reader, Scan};
use countersign_tools::Files;

use super::pattern::Words;
use super::sentences;
use crate::statements::is_chinese;

/// A contract and its annexes, as one text.
#[derive(Debug)]
pub(crate) struct Contract {
    /// The contract, then each annex.
    pub(crate) files: Vec<File>,
    pub(crate) prose: Prose,
    pub(crate) outline: Outline,
    pub(crate) language: Language,
    /// In document order. Headers, footers and tables of contents have none.
    pub(crate) sentences: Vec<Sentence>,
    /// The words of each clause's title.
    titles: Vec<Option<Words>>,
    /// The paragraphs that start at each place.
    places: OnceLock<HashMap<Spot, Vec<usize>>>,
}

/// A file, and a page, box, paragraph or line in it.
type Spot = (Digest, Option<u32>, Option<[i32; 4]>, Option<u32>, Option<u32>);

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) file: FileRef,
    pub(crate) paragraphs: Range<usize>,
    /// Its entries in `prose.unread`.
    pub(crate) unread: Range<usize>,
}

/// Some bytes of one paragraph's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Passage {
    pub(crate) paragraph: usize,
    pub(crate) range: Range<usize>,
}

impl Passage {
    /// A part of it, by bytes of its own text, as patterns give them.
    pub(crate) fn part(&self, bytes: Range<usize>) -> Self {
        Self {
            paragraph: self.paragraph,
            range: self.range.start + bytes.start..self.range.start + bytes.end,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Sentence {
    pub(crate) passage: Passage,
    /// An index into the outline's clauses.
    pub(crate) clause: usize,
    pub(crate) words: Words,
}

impl Contract {
    /// Reads a list of files. The ledger holds only the files, so each skill of a run asks for them again,
    /// and the last few contracts are kept.
    pub(crate) fn open(list: &Value, held: &dyn Files, reader: &Reader) -> Result<Arc<Self>, Fault> {
        const KEPT: usize = 3;
        static RECENT: Mutex<Vec<(bool, Arc<Contract>)>> = Mutex::new(Vec::new());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);

        let files = crate::skill::files(list)?;
        if files.is_empty() {
            return Err(Fault::new(FaultClass::Data, "no_contract", "no file was given"));
        }
        let is_same = |(had_ocr, kept): &&(bool, Arc<Self>)| {
            *had_ocr == reader.has_ocr() && kept.files.iter().map(|held| &held.file).eq(files.iter().copied())
        };
        if let Some((_, kept)) = recent().iter().find(is_same) {
            return Ok(kept.clone());
        }
        let read = |file: &FileRef| {
            let prose = (reader.scanning(Scan::All).read_prose(&file.name, &held.read(file)?))
                .map_err(|cause| Fault::new(FaultClass::Data, "unreadable_file", cause.to_string()))?;
            Ok((file.clone(), prose))
        };
        let contract = Arc::new(Self::new(files.into_iter().map(read).collect::<Result<_, Fault>>()?));
        let mut recent = recent();
        recent.insert(0, (reader.has_ocr(), contract.clone()));
        recent.truncate(KEPT);
        Ok(contract)
    }

    pub(crate) fn new(parts: Vec<(FileRef, Prose)>) -> Self {
        let (mut prose, mut files) = (Prose::default(), Vec::new());
        for (file, part) in parts {
            let (first, first_unread) = (prose.paragraphs.len(), prose.unread.len());
            let moved =
                |comment: Comment| Comment { paragraph: comment.paragraph.map(|at| at + first), ..comment };
            prose.paragraphs.extend(part.paragraphs);
            prose.comments.extend(part.comments.into_iter().map(moved));
            prose.unread.extend(part.unread);
            let (paragraphs, unread) = (first..prose.paragraphs.len(), first_unread..prose.unread.len());
            files.push(File { file, paragraphs, unread });
        }
        let outline = Outline::of(&prose);
        let titles = outline.clauses.iter().map(|clause| clause.title.as_deref().map(Words::new)).collect();
        Self {
            language: language(&prose),
            sentences: sentences(&prose, &outline),
            titles,
            places: OnceLock::new(),
            files,
            prose,
            outline,
        }
    }

    pub(crate) fn text(&self, passage: &Passage) -> &str {
        let paragraph = self.prose.paragraphs.get(passage.paragraph);
        paragraph.and_then(|paragraph| paragraph.text.get(passage.range.clone())).unwrap_or_default()
    }

    pub(crate) fn file_of(&self, paragraph: usize) -> Option<&FileRef> {
        self.files.iter().find(|held| held.paragraphs.contains(&paragraph)).map(|held| &held.file)
    }

    /// The `read` origin of words that stand in a paragraph.
    pub(crate) fn origin(&self, paragraph: usize, quote: &str) -> Option<Origin> {
        let place = &self.prose.paragraphs.get(paragraph)?.place;
        Some(Origin::Read(Source::new(self.file_of(paragraph)?, place, quote)))
    }

    /// A value that was read out of a passage, with that as its origin.
    pub(crate) fn read_from(&self, passage: &Passage, value: impl Into<Value>) -> Value {
        let origin = self.origin(passage.paragraph, self.text(passage));
        Value { data: value.into().data, origin: origin.map(Arc::new) }
    }

    /// The text of a passage, with its `read` origin.
    pub(crate) fn quote(&self, passage: &Passage) -> Value {
        self.read_from(passage, self.text(passage))
    }

    /// Where a value with a `read` origin stands: the way back from [`Self::quote`].
    pub(crate) fn locate(&self, quoted: &Value) -> Option<Passage> {
        let source = quoted.source()?;
        let spot = |it: &Source| (it.digest, it.page, it.area, it.paragraph, it.line);
        let places = self.places.get_or_init(|| {
            let mut places = HashMap::<Spot, Vec<usize>>::new();
            for (at, own) in self.prose.paragraphs.iter().enumerate() {
                let Some(file) = self.file_of(at) else { continue };
                places.entry(spot(&Source::new(file, &own.place, ""))).or_default().push(at);
            }
            places
        });
        places.get(&spot(source))?.iter().find_map(|&paragraph| {
            let start = self.prose.paragraphs.get(paragraph)?.text.find(&source.quote)?;
            Some(Passage { paragraph, range: start..start + source.quote.len() })
        })
    }

    /// How a person would cite the clause that holds a paragraph.
    pub(crate) fn citation(&self, paragraph: usize) -> String {
        self.outline.clause_of(paragraph).map(|clause| self.outline.citation(clause)).unwrap_or_default()
    }

    /// The titles of a clause and of those around it, the nearest first.
    pub(crate) fn headings(&self, clause: usize) -> impl Iterator<Item = &Words> {
        let lineage = std::iter::successors(Some(clause), |inner| self.outline.clauses.get(*inner)?.parent);
        lineage.filter_map(|clause| self.titles.get(clause)?.as_ref())
    }

    /// The sentences of some paragraphs, such as a clause's own or its `extent`.
    pub(crate) fn sentences_in(&self, paragraphs: Range<usize>) -> &[Sentence] {
        let before =
            |paragraph| self.sentences.partition_point(|sentence| sentence.passage.paragraph < paragraph);
        self.sentences.get(before(paragraphs.start)..before(paragraphs.end)).unwrap_or_default()
    }
}

fn sentences(prose: &Prose, outline: &Outline) -> Vec<Sentence> {
    let of_paragraph = |(paragraph, Paragraph { text, part, .. }): (usize, &Paragraph)| {
        let clause = outline.clause_of(paragraph).unwrap_or_default();
        let is_contents = outline.clauses.get(clause).is_some_and(|it| it.kind == ClauseKind::Contents);
        if is_contents || matches!(part, Part::Header | Part::Footer) {
            return Vec::new();
        }
        let sentence = |range: Range<usize>| {
            let words = Words::new(text.get(range.clone()).unwrap_or_default());
            Sentence { passage: Passage { paragraph, range }, clause, words }
        };
        sentences::split(text).into_iter().map(sentence).collect()
    };
    prose.paragraphs.iter().enumerate().flat_map(of_paragraph).collect()
}

/// A text in both languages counts as Chinese: there are about four letters to a character in it.
fn language(prose: &Prose) -> Language {
    let characters = || prose.paragraphs.iter().flat_map(|paragraph| paragraph.text.chars());
    let letters = characters().filter(char::is_ascii_alphabetic).count();
    if characters().filter(|c| is_chinese(*c)).count() * 6 > letters { Language::Zh } else { Language::En }
}
