//! The document that is marked, and where in it a quote stands.

use std::sync::Arc;

use countersign_core::located::Place;
use countersign_core::prose::Prose;
use countersign_core::{FileRef, Source};
use countersign_documents::word::{Paragraph, Walk};

use super::plain;
use crate::Files;
use crate::ooxml::Package;

const DOCUMENT: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";

#[derive(Debug)]
pub(super) struct Draft {
    file: FileRef,
    pub(super) walk: Walk,
    pub(super) prose: Arc<Prose>,
    /// For each paragraph of the prose, its number in the walk.
    numbers: Vec<u32>,
    /// Whether it is the user's own document, in which Word numbers the clauses.
    pub(super) is_original: bool,
}

impl Draft {
    pub(super) fn open(file: &FileRef, bytes: Vec<u8>, files: &Files) -> Result<(Self, Package), String> {
        // This comes first, since the reader may be one that a hostile file cannot bring down.
        let prose = files.prose(file, &bytes)?;
        let number = |place: &Place| if let Place::Paragraph(number) = place { Some(*number) } else { None };
        let own: Option<Vec<u32>> =
            prose.paragraphs.iter().map(|paragraph| number(&paragraph.place)).collect();
        let is_original = own.is_some();
        let (bytes, numbers) = own.map_or_else(|| plain::document(&prose), |numbers| Ok((bytes, numbers)))?;
        let walk = Walk::of(&bytes).map_err(|cause| cause.to_string())?;
        Ok((Self { file: file.clone(), walk, prose, numbers, is_original }, Package::open(bytes, DOCUMENT)?))
    }

    /// Of the prose's paragraph at this index, if it is in the main part.
    pub(super) fn paragraph(&self, index: usize) -> Option<&Paragraph> {
        self.numbered(*self.numbers.get(index)?)
    }

    fn numbered(&self, number: u32) -> Option<&Paragraph> {
        self.walk.paragraph(number).filter(|paragraph| paragraph.part == 0)
    }

    pub(super) fn holding(&self, source: &Source) -> Option<&Paragraph> {
        if source.digest != self.file.digest {
            return None;
        } else if let Some(number) = source.paragraph {
            return self.numbered(number);
        }
        let quoting =
            self.prose.paragraphs.iter().enumerate().filter(|(_, it)| it.text.contains(&source.quote));
        let quoting: Vec<_> =
            quoting.map(|(index, it)| (index, Source::new(&self.file, &it.place, ""))).collect();
        let only = |is_it: &dyn Fn(&Source) -> bool| {
            let mut found = quoting.iter().filter(|(_, place)| is_it(place));
            found.next().filter(|_| found.next().is_none()).map(|(index, _)| *index)
        };
        let index = only(&|it| (it.page, it.area, it.line) == (source.page, source.area, source.line))
            .or_else(|| only(&|it| it.page == source.page))
            .or_else(|| only(&|_| true));
        self.paragraph(index?)
    }
}
