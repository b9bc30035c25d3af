//! Opens a PDF and takes its pages through layout.

mod device;
mod glyphs;
pub(crate) mod render;
mod visibility;

use std::num::NonZero;
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use countersign_core::located::{Page, Unread};
use hayro_interpret::hayro_syntax::object::dict::keys::{CONTENTS, COUNT, PAGES};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Stream};
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf, page};
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, TransformExt, interpret_page,
};

use self::device::Recorder;
use crate::layout::{self, Panel};
use crate::scan::Scans;
use crate::{Cause, Limit};

/// Each thread parses the fonts anew, so more of them cost memory and gain little.
const MOST_THREADS: usize = 4;

pub(crate) fn lay_out(bytes: &[u8], scans: &Scans) -> Result<(Vec<Page>, Vec<Panel>), Cause> {
    let pdf = open(bytes)?;
    let next = AtomicUsize::new(0);
    let work = || {
        let cache = InterpreterCache::new();
        std::iter::from_fn(|| {
            let index = next.fetch_add(1, Ordering::Relaxed);
            pdf.pages().get(index).map(|page| (index, read_page(page, index as u32 + 1, &cache, scans)))
        })
        .collect::<Vec<_>>()
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
    let mut read: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    });
    read.sort_by_key(|(index, _)| *index);
    let (pages, panels): (Vec<Page>, Vec<Vec<Panel>>) =
        read.into_iter().map(|(_, page)| page).collect::<Result<_, _>>()?;
    Ok((pages, panels.into_iter().flatten().collect()))
}

pub(crate) fn open(bytes: &[u8]) -> Result<Pdf, Cause> {
    if is_cut_off(bytes) {
        return Err(Cause::Truncated);
    }
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => Cause::PasswordProtected,
        LoadPdfError::Decryption(DecryptionError::UnsupportedAlgorithm) => {
            Cause::Unsupported("a PDF locked with a certificate or an unknown cipher".to_owned())
        }
        LoadPdfError::Decryption(error) => Cause::damaged(error),
        LoadPdfError::Invalid => Cause::damaged("its pages cannot be found"),
    })?;
    let found = pdf.pages().len();
    Limit::Pages.check(found)?;
    let catalog = pdf.xref().get::<Dict<'_>>(pdf.xref().root_id());
    match catalog.and_then(|catalog| catalog.get::<Dict<'_>>(PAGES)?.get::<usize>(COUNT)) {
        Some(stated) if stated > found => {
            Err(Cause::Damaged(format!("only {found} of its {stated} pages are there")))
        }
        _ => Ok(pdf),
    }
}

/// The library would recover what it can, and a report with pages missing must not pass for whole. A file that
/// was revised or arranged for the web has end marks in the middle too, with more objects after them.
fn is_cut_off(bytes: &[u8]) -> bool {
    let Some(table) = bytes.windows(9).rposition(|window| window == b"startxref") else { return true };
    let bytes = bytes.get(table..).unwrap_or_default();
    let Some(end) = bytes.windows(5).position(|window| window == b"%%EOF") else { return true };
    let after = bytes.get(end + 5..).unwrap_or_default().trim_ascii_start();
    after.first().is_some_and(u8::is_ascii_digit) || after.windows(4).any(|window| window == b" obj")
}

/// What a page draws, and whether one of its fonts could not be used.
fn record<'a>(page: &page::Page<'a>, cache: &InterpreterCache<'a>) -> (Recorder, bool) {
    let (width, height) = page.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let transform = page.initial_transform(true).to_kurbo();
    let lost_font = Arc::new(AtomicBool::new(false));
    let mut context = Context::new(transform, bounds, cache, page.xref(), settings(lost_font.clone()));
    let mut recorder = Recorder::new(bounds);
    interpret_page(page, &mut context, &mut recorder);
    (recorder, lost_font.load(Ordering::Relaxed))
}

fn read_page<'a>(
    page: &page::Page<'a>,
    number: u32,
    cache: &InterpreterCache<'a>,
    scans: &Scans,
) -> Result<(Page, Vec<Panel>), Cause> {
    let (recorder, lost_font) = record(page, cache);
    let bounds = recorder.bounds;
    Limit::GlyphsOnPage.check(recorder.glyphs.len())?;
    if recorder.glyphs.is_empty() && has_lost_content(page) {
        return Err(Cause::Damaged(format!("the content of page {number} cannot be decoded")));
    }
    let mut seen = visibility::judge(recorder, lost_font);
    if seen.unread == Some(Unread::Garbled) {
        seen.visible.clear();
    }
    let panels = layout::panels(number, bounds, seen.visible, &seen.rules);
    let hidden = layout::panels(number, bounds, seen.hidden, &[]);
    let mut page = Page {
        number,
        sheet: None,
        lines: panels.iter().flat_map(Panel::located_lines).collect(),
        hidden: hidden.iter().flat_map(Panel::located_lines).flat_map(|line| line.spans).collect(),
        unread: seen.unread,
    };
    let panels = scans.get(&number).and_then(|scanned| scanned.fill(&mut page)).unwrap_or(panels);
    Ok((page, panels))
}

fn settings(lost_font: Arc<AtomicBool>) -> InterpreterSettings {
    let note = move |warning| {
        lost_font.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Ordering::Relaxed);
    };
    InterpreterSettings { warning_sink: Arc::new(note), ..InterpreterSettings::default() }
}

fn has_lost_content(page: &page::Page<'_>) -> bool {
    let is_lost = |stream: Stream<'_>| !stream.raw_data().is_empty() && stream.decoded_data().is_err();
    page.raw().get::<Stream<'_>>(CONTENTS).is_some_and(is_lost)
        || page.raw().get::<Array<'_>>(CONTENTS).is_some_and(|parts| parts.filter_iter().any(is_lost))
}
