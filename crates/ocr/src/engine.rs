//! From a picture to its words.

use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt, panic, thread};

use image::GrayImage;
use rten::{Model, ThreadPool};
use serde::{Deserialize, Serialize};

use crate::amounts::{self, Style};
use crate::ink::Ink;
use crate::models::{DETECTOR, Error, RECOGNISER};
use crate::page::Page;
use crate::phrases::{self, Phrase};
use crate::plane::{Plane, Region, quantile};
use crate::pose::Pose;
use crate::recognise::{Look, Reading, Recogniser};
use crate::words::{self, Word};
use crate::{detect, figures};

const MOST_THREADS: usize = 8;
/// The densest table has fewer. A picture with more is a texture.
const MOST_PHRASES: usize = 4_000;
const MOST_SECOND_LOOKS: usize = 200;
/// In heights of its line. Among more letters than that, one is always in doubt.
const LONGEST_LOOKED_AGAIN: i32 = 14;
/// A line of fewer pixels is at the edge of what can be read: six points at 150 dots an inch.
const SMALL_PRINT: i32 = 12;
const MOST_HEADINGS: usize = 16;
/// How many phrases are read to tell which way is up, and how well they must read to try no other way.
const SAMPLES: usize = 6;
const UPRIGHT: f32 = 0.9;
/// Below these, a page, a phrase that the detector found, and one that it passed over, are not print.
const LEGIBLE_PAGE: f32 = 0.8;
const LEGIBLE_PHRASE: f32 = 0.5;
const LEGIBLE_STRAY: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Depth {
    /// Only short lines that stand alone, as titles do. It takes a fraction of the time.
    Headings,
    Whole,
}

/// What a picture says. Positions are pixels of the upright page, and `pose` takes them back to the picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub pose: Pose,
    pub words: Vec<Word>,
    /// The left, top, right and bottom of each piece of ruling line.
    pub rules: Vec<[f32; 4]>,
    /// False if there is ink, and little of it reads as print.
    pub is_legible: bool,
}

pub struct Engine {
    detector: Model,
    recogniser: Recogniser,
    /// A phrase is too small to share out, so each thread reads its own.
    pools: Vec<Arc<ThreadPool>>,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl Engine {
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        Ok(Self {
            detector: DETECTOR.load(folder)?,
            recogniser: Recogniser::new(RECOGNISER.load(folder)?),
            pools: (0..threads).map(|_| Arc::new(ThreadPool::with_num_threads(1))).collect(),
        })
    }

    /// Time and memory grow with the picture, which reads best at 1,600 to 2,600 pixels on its longer side.
    pub fn read(&self, picture: GrayImage, depth: Depth) -> Result<Sheet, Error> {
        let picture = Plane::of(picture);
        let mut page = self.upright(&picture)?;
        let (detected, strays) = match depth {
            Depth::Whole => {
                let cores = detect::cores(&self.detector, &page)?;
                page.allow_for(&cores);
                phrases::around(&cores, &page)
            }
            Depth::Headings => (headings(&page), Vec::new()),
        };
        let mut sheet = Sheet { pose: page.pose, words: Vec::new(), rules: Vec::new(), is_legible: false };
        if detected.len() > MOST_PHRASES {
            return Ok(sheet);
        }
        let line_height = quantile(detected.iter().map(Phrase::line_height), 500).max(page.letter);
        let (flat, detected): (Vec<_>, Vec<_>) = detected.into_iter().partition(|it| it.is_flat(line_height));
        let mut read = self.read_with_care(detected, &page, line_height < SMALL_PRINT)?;
        sheet.is_legible = depth == Depth::Headings || is_legible(&read, &page);
        read.retain_mut(keep_legible);

        let (also_flat, mut strays): (Vec<_>, Vec<_>) =
            strays.into_iter().partition(|it| it.is_flat(line_height));
        strays.retain(|it| {
            (line_height / 2..3 * line_height).contains(&it.region.height()) && it.region.width() > 2
        });
        strays.truncate(MOST_SECOND_LOOKS);
        let readings = self.read_all(&strays, &page, Look::PLAIN)?;
        read.extend(strays.into_iter().zip(readings).filter(|(_, reading)| is_print(reading)));
        let (dashes, lines): (Vec<_>, Vec<_>) =
            flat.into_iter().chain(also_flat).partition(|it| it.region.width() < 3 * line_height);
        let dashes: Vec<_> = dashes.into_iter().filter_map(|it| dash(it, &read, &page)).collect();
        read.extend(dashes);
        amounts::mend_dollar_signs(&mut read);

        read.iter_mut().for_each(|(_, reading)| figures::close_up(reading));
        figures::mend_separators(read.iter_mut().map(|(_, reading)| reading));
        let rules = page.rules.level.iter().chain(&page.rules.plumb).chain(lines.iter().map(|it| &it.region));
        sheet.rules =
            rules.map(|Region { x, y }| [x.start, y.start, x.end, y.end].map(|it| it as f32)).collect();
        sheet.words = words::place(&read, &page.marks);
        Ok(sheet)
    }

    /// The page turned the way in which a few of its phrases read best.
    fn upright<'a>(&self, picture: &'a Plane) -> Result<Page<'a>, Error> {
        let ink = Ink::of(picture);
        let pose = Pose::of(&ink);
        let attempt = |turns: u8| {
            let page = Page::new(picture, &ink, pose.turned(turns));
            let readings = self.read_all(&samples(&page), &page, Look::PLAIN)?;
            let worded = readings.iter().filter(|reading| reading.printed().count() > 2);
            Ok((worded.map(Reading::confidence).sum::<f32>() / readings.len().max(2) as f32, page))
        };
        let mut best = attempt(0)?;
        for turns in [2, 1, 3] {
            if best.0 < UPRIGHT {
                let other = attempt(turns)?;
                best = if other.0 > best.0 + 0.02 { other } else { best };
            }
        }
        Ok(best.1)
    }

    /// Looks twice more at what reads badly, and at every amount in small print.
    fn read_with_care(
        &self,
        phrases: Vec<Phrase>,
        page: &Page,
        is_small: bool,
    ) -> Result<Vec<(Phrase, Reading)>, Error> {
        let [first, others @ ..] = if is_small { Look::AT_SMALL_PRINT } else { Look::AT_ORDINARY_PRINT };
        let readings = self.read_all(&phrases, page, first)?;
        let mut read: Vec<(Phrase, Reading)> = phrases.into_iter().zip(readings).collect();
        let styles = Style::of_each(&read);
        let mut doubtful: Vec<_> = read.iter_mut().zip(styles).collect();
        doubtful.retain(|((phrase, reading), style)| match style {
            Some(style) => is_small || figures::is_doubtful(reading) || !style.suits(reading),
            None => {
                figures::is_doubtful(reading)
                    && phrase.region.width() < LONGEST_LOOKED_AGAIN * phrase.line_height()
            }
        });
        doubtful.sort_by_key(|((phrase, _), style)| (style.is_none(), phrase.region.width()));
        doubtful.truncate(MOST_SECOND_LOOKS);
        let again: Vec<Phrase> = doubtful.iter().map(|((phrase, _), _)| phrase.clone()).collect();
        let [second, third] = others.map(|look| self.read_all(&again, page, look));
        for (((phrase, first), style), (second, third)) in
            doubtful.into_iter().zip(second?.into_iter().zip(third?))
        {
            let mut readings = vec![first.clone(), second, third];
            if is_small {
                readings.iter_mut().for_each(amounts::allow_for_small_print);
            }
            *first = match style.and_then(|style| style.weigh(&readings)) {
                Some(amount) => Reading::of(&amount, phrase),
                None => figures::settle(readings),
            };
        }
        Ok(read)
    }

    fn read_all(&self, phrases: &[Phrase], page: &Page, look: Look) -> Result<Vec<Reading>, Error> {
        let next = AtomicUsize::new(0);
        let work = |pool| {
            let take = || {
                let index = next.fetch_add(1, Ordering::Relaxed);
                Some((index, self.recogniser.read(phrases.get(index)?, page, look, pool)))
            };
            std::iter::from_fn(take).collect::<Vec<_>>()
        };
        let mut read: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = self.pools.iter().map(|pool| scope.spawn(move || work(pool))).collect();
            workers
                .into_iter()
                .flat_map(|it| it.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
                .collect()
        });
        read.sort_by_key(|(index, _)| *index);
        read.into_iter().map(|(_, reading)| reading).collect()
    }
}

/// The phrases that are shaped like a few words or more.
fn wordlike(page: &Page) -> Vec<Phrase> {
    let mut phrases = phrases::by_ink(&page.marks, page.letter);
    phrases.retain(|Phrase { region, .. }| {
        (page.letter * 3 / 4..4 * page.letter).contains(&region.height())
            && 2 * region.width() > 5 * region.height()
    });
    phrases
}

/// The starts of some phrases from all over the page.
fn samples(page: &Page) -> Vec<Phrase> {
    let phrases = wordlike(page);
    let step = (phrases.len() / SAMPLES).max(1);
    let mut samples: Vec<Phrase> = phrases.into_iter().skip(step / 2).step_by(step).take(SAMPLES).collect();
    for Phrase { region, .. } in &mut samples {
        let most = region.x.start + 8 * region.height();
        let is_clear = |x: &i32| region.y.clone().all(|y| page.marks.at(*x, y) == 0);
        region.x.end = (most..region.x.end).find(is_clear).unwrap_or(region.x.end);
    }
    samples
}

/// Short phrases with no other in their line and no cell around them.
fn headings(page: &Page) -> Vec<Phrase> {
    let all = wordlike(page);
    let is_heading = |Phrase { region, .. }: &&Phrase| {
        let is_beside = |other: &Region| other != region && other.y.contains(&region.middle());
        let is_near_top = 6 * region.middle() < page.marks.height;
        region.width() < 50 * region.height()
            && 3 * region.width() < 2 * page.marks.width
            && (is_near_top || !all.iter().map(|it| &it.region).chain(&page.rules.plumb).any(is_beside))
    };
    all.iter().filter(is_heading).take(MOST_HEADINGS).cloned().collect()
}

fn is_legible(read: &[(Phrase, Reading)], page: &Page) -> bool {
    let total: f32 = read.iter().map(|(phrase, _)| phrase.region.width() as f32).sum();
    let sure: f32 = read.iter().map(|(phrase, it)| phrase.region.width() as f32 * it.confidence()).sum();
    let is_blank = || page.marks.count(&page.marks.bounds()) < (8 * page.letter * page.letter) as usize;
    if read.is_empty() { is_blank() } else { sure >= LEGIBLE_PAGE * total }
}

/// Something that is written and cannot be read stays, as one unknown character. A smudge goes.
fn keep_legible((phrase, reading): &mut (Phrase, Reading)) -> bool {
    if reading.confidence() >= LEGIBLE_PHRASE {
        return reading.text() != "|";
    }
    *reading = Reading::of("\u{FFFD}", phrase);
    phrase.region.width() > 2 * phrase.line_height()
}

fn is_print(reading: &Reading) -> bool {
    reading.confidence() >= LEGIBLE_STRAY
        && reading.text().contains(|c: char| c.is_alphanumeric() || "$()%".contains(c))
}

/// A short stroke is a dash if it follows some text or stands close before it, and is no scrap of a rule.
fn dash(phrase: Phrase, read: &[(Phrase, Reading)], page: &Page) -> Option<(Phrase, Reading)> {
    let (near, middle) = (phrase.region.grown(2, 2), phrase.region.middle());
    let is_level = |Region { y, .. }: &Region| (y.start + (y.end - y.start) / 4..y.end - 1).contains(&middle);
    let is_dash = 4 * phrase.region.width() >= page.letter.max(16)
        && read
            .iter()
            .any(|(other, _)| is_level(&other.region) && other.region.x.start < near.x.end + page.letter)
        && !read.iter().any(|(other, _)| other.region.meets(&near))
        && !page
            .rules
            .level
            .iter()
            .chain(&page.rules.plumb)
            .any(|rule| rule.meets(&phrase.region.grown(1, 1)));
    let reading = Reading::of(if phrase.region.width() > page.letter { "—" } else { "-" }, &phrase);
    is_dash.then_some((phrase, reading))
}
