//! Decides which pages go to OCR, and remembers what came back: several steps of a run open the same file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use countersign_core::Digest;
use countersign_ocr::Depth;
use moka::sync::Cache;

use super::{Scan, Scanned, Scans};
use crate::{Cause, Limit};

/// Up to this many pages, looking at headings first would save nothing.
const FEW_PAGES: usize = 12;
/// One child process reads this many, so that its time is bounded and a second attempt starts further on.
const PAGES_AT_ONCE: usize = 24;
const MOST_KEPT_WORDS: u64 = 1_000_000;
const KEPT_FOR: Duration = Duration::from_mins(30);

#[derive(Clone)]
pub(crate) struct Sheets {
    models: PathBuf,
    kept: Cache<(Digest, u32, Depth), Arc<Scanned>>,
}

impl std::fmt::Debug for Sheets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sheets").field("models", &self.models).finish_non_exhaustive()
    }
}

impl Sheets {
    pub(crate) fn new(models: PathBuf) -> Self {
        let weigh =
            |_: &_, page: &Arc<Scanned>| (page.sheet.words.len() + page.sheet.rules.len() + 16) as u32;
        let kept = Cache::builder().weigher(weigh).max_capacity(MOST_KEPT_WORDS).time_to_live(KEPT_FOR);
        Self { models, kept: kept.build() }
    }

    pub(crate) fn of(
        &self,
        bytes: &[u8],
        pages: &[(u32, Depth)],
        recognise: impl Fn(&Path, &[(u32, Depth)]) -> Result<Scans, Cause>,
    ) -> Result<Scans, Cause> {
        Limit::ScannedPages.check(pages.len())?;
        let (digest, mut scans, mut lacking) = (Digest::of(bytes), Scans::new(), Vec::new());
        for &(number, depth) in pages {
            match self.kept.get(&(digest, number, depth)) {
                Some(scanned) => scans.extend([(number, scanned)]),
                None => lacking.push((number, depth)),
            }
        }
        for pages in lacking.chunks(PAGES_AT_ONCE) {
            for (number, scanned) in recognise(&self.models, pages)? {
                self.kept.insert((digest, number, scanned.depth), scanned.clone());
                scans.insert(number, scanned);
            }
        }
        Ok(scans)
    }
}

impl Scan {
    /// Which of the unread pages to read, and how far.
    pub(crate) fn among(&self, unread: &[u32]) -> Vec<(u32, Depth)> {
        let depth = |number: &u32| match self {
            Self::Nothing => None,
            Self::Pages { whole, glance }
                if !whole.contains(number) && (!glance || unread.len() > FEW_PAGES) =>
            {
                glance.then_some(Depth::Headings)
            }
            Self::All | Self::Pages { .. } => Some(Depth::Whole),
        };
        unread.iter().filter_map(|number| Some((*number, depth(number)?))).collect()
    }
}
