//! Reads one phrase.

use std::sync::Arc;

use rten::{Model, ThreadPool};

use crate::amounts::{self, Step};
use crate::models::{self, Error};
use crate::page::Page;
use crate::phrases::Phrase;
use crate::plane::{Region, quantile};

/// The network takes strips of this height, and says what it sees at every eighth pixel along them.
const STRIP_HEIGHT: usize = 48;
const STRIDE: usize = 8;
/// Short of white, since cutting off the lighter half of the grain makes specks of the rest.
const PAPER: f32 = 0.75;
const MARGIN: f32 = 10.0;
const LONGEST_STRIP: f32 = 6_000.0;

/// How a phrase is laid in its strip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    /// How many of the strip's pixels the line is high.
    height: f32,
    stretch: f32,
    /// How far below the paper the ink is put, where black is 2 below white.
    contrast: f32,
}

impl Look {
    pub(crate) const PLAIN: Self = Self { height: 32.0, stretch: 1.0, contrast: 1.5 };
    const WIDE: Self = Self { height: 27.0, stretch: 1.35, ..Self::PLAIN };
    /// Time goes by a strip's length, and print of an ordinary size reads as well when it is narrowed.
    pub(crate) const AT_ORDINARY_PRINT: [Self; 3] = [
        Self { height: 30.0, stretch: 0.85, ..Self::PLAIN },
        Self { height: 38.0, ..Self::PLAIN },
        Self::WIDE,
    ];
    /// The hairline that tells a small 6 or 9 from a 0 is seen best large and soft, and a comma's tail when wide.
    pub(crate) const AT_SMALL_PRINT: [Self; 3] = [
        Self { height: 44.0, stretch: 0.8, contrast: 1.0 },
        Self { height: 40.0, stretch: 1.0, contrast: 0.6 },
        Self::WIDE,
    ];
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Letter {
    pub character: char,
    /// Somewhere within it, on the upright page.
    pub x: f32,
    pub odds: f32,
    /// For a point, the odds that it is a comma; for a comma, that it is a point.
    pub other_odds: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub letters: Vec<Letter>,
    /// What else the network saw, as far as an amount could hold it.
    pub steps: Vec<Step>,
}

impl Reading {
    /// A phrase as one word that is settled.
    pub(crate) fn of(text: &str, Phrase { region, .. }: &Phrase) -> Self {
        let x = region.x.start as f32;
        let letters = text.chars().map(|character| Letter { character, x, odds: 1.0, other_odds: 0.0 });
        Self { letters: letters.collect(), steps: Vec::new() }
    }

    pub(crate) fn text(&self) -> String {
        self.printed().map(|letter| letter.character).collect()
    }

    pub(crate) fn printed(&self) -> impl Iterator<Item = &Letter> {
        self.letters.iter().filter(|letter| letter.character != ' ')
    }

    pub(crate) fn confidence(&self) -> f32 {
        self.printed().map(|letter| letter.odds).sum::<f32>() / self.printed().count().max(1) as f32
    }
}

pub(crate) struct Recogniser {
    model: Model,
    /// By class. The first is the blank between characters.
    alphabet: Vec<char>,
    /// The classes that an amount may hold, each with its symbol.
    symbols: Vec<(usize, usize)>,
}

impl Recogniser {
    pub(crate) fn new(model: Model) -> Self {
        let listed = model.metadata().get("character").unwrap_or_default().split('\n');
        let listed = listed.map(|line| line.chars().next().unwrap_or(' '));
        let alphabet: Vec<char> = ['\0'].into_iter().chain(listed).chain([' ']).collect();
        let symbols =
            alphabet.iter().enumerate().filter_map(|(class, it)| Some((class, amounts::symbol(*it)?)));
        Self { symbols: symbols.collect(), alphabet, model }
    }

    pub(crate) fn read(
        &self,
        phrase: &Phrase,
        page: &Page,
        look: Look,
        pool: &Arc<ThreadPool>,
    ) -> Result<Reading, Error> {
        let strip = Strip::new(phrase, page, look);
        let shades = strip.shades(phrase, page);
        let ([_, _, classes], odds) =
            models::run(&self.model, [STRIP_HEIGHT, strip.width], &shades, Some(pool))?;
        let (mut letters, mut previous) = (Vec::<Letter>::new(), 0);
        for (step, odds) in odds.chunks(classes.max(1)).enumerate() {
            // Odds are not negative, so their bits are in the same order, and integers compare faster.
            let most = odds.iter().map(|odds| odds.to_bits()).max().unwrap_or(0);
            let class = odds.iter().position(|odds| odds.to_bits() == most).unwrap_or(0);
            let character = self.alphabet.get(class).copied().unwrap_or(char::REPLACEMENT_CHARACTER);
            let other = match character {
                '.' => self.odds_of(',', odds),
                ',' => self.odds_of('.', odds),
                _ => 0.0,
            };
            let x = strip.x_on_page((step * STRIDE + STRIDE / 2) as f32);
            let letter = Letter { character, x, odds: f32::from_bits(most), other_odds: other };
            match letters.last_mut() {
                _ if class == 0 => {}
                Some(last) if class == previous => last.odds = last.odds.max(letter.odds),
                _ => letters.push(letter),
            }
            previous = class;
        }
        let step = |odds: &[f32]| {
            let mut step = Step::default();
            for (class, symbol) in &self.symbols {
                step.get_mut(*symbol).into_iter().zip(odds.get(*class)).for_each(|(sum, odds)| *sum += odds);
            }
            step
        };
        Ok(Reading { letters, steps: odds.chunks(classes.max(1)).map(step).collect() })
    }

    fn odds_of(&self, character: char, odds: &[f32]) -> f32 {
        self.alphabet.iter().zip(odds).find(|(own, _)| **own == character).map_or(0.0, |(_, odds)| *odds)
    }
}

struct Strip {
    width: usize,
    left: f32,
    middle: f32,
    /// Its pixels for one of the page's, across and down.
    scale: (f32, f32),
    contrast: f32,
}

impl Strip {
    fn new(phrase: &Phrase, page: &Page, look: Look) -> Self {
        let down = look.height / phrase.line_height().max(page.letter * 3 / 4).max(1) as f32;
        let length = phrase.region.width().max(1) as f32;
        let across = (down * look.stretch).min(LONGEST_STRIP / length);
        Self {
            width: ((length * across + 2.0 * MARGIN) as usize).max(STRIP_HEIGHT).next_multiple_of(STRIDE),
            left: phrase.region.x.start as f32,
            middle: (phrase.band.start + phrase.band.end) as f32 / 2.0,
            scale: (across, down),
            contrast: look.contrast,
        }
    }

    fn x_on_page(&self, x: f32) -> f32 {
        self.left + (x - MARGIN) / self.scale.0
    }

    /// Black on white, with nothing of the rules and lines around the phrase.
    fn shades(&self, phrase: &Phrase, page: &Page) -> Vec<f32> {
        let (region, margin) = (&phrase.region, (phrase.line_height() / 6).max(2));
        let mut own =
            Region { x: region.x.clone(), y: phrase.band.clone() }.union(region).grown(margin, margin);
        for rule in page.rules.level.iter().filter(|rule| rule.meets(&region.grown(0, margin))) {
            if rule.y.start > region.middle() {
                own.y.end = own.y.end.min(rule.y.start.max(region.y.end) + 1);
            } else {
                own.y.start = own.y.start.max(rule.y.end.min(region.y.start));
            }
        }
        for rule in page.rules.plumb.iter().filter(|rule| rule.meets(&region.grown(margin, 0))) {
            if rule.x.start > region.x.start {
                own.x.end = own.x.end.min(region.x.end + 1);
            } else {
                own.x.start = own.x.start.max(region.x.start - 1);
            }
        }
        let shades = page.shades(&phrase.region.grown(2, 2));
        let levels = if phrase.is_reversed { [985, 300] } else { [15, 700] };
        let [ink, paper] = levels.map(|at| f32::from(quantile(shades.iter().copied(), at)));
        let range = (paper - ink).abs().max(60.0).copysign(if phrase.is_reversed { -1.0 } else { 1.0 });
        let shade = |index: usize| {
            let x = self.x_on_page((index % self.width) as f32 + 0.5);
            let y =
                self.middle + ((index / self.width) as f32 + 0.5 - STRIP_HEIGHT as f32 / 2.0) / self.scale.1;
            if !own.x.contains(&(x as i32)) || !own.y.contains(&(y as i32)) {
                return PAPER;
            }
            (PAPER - self.contrast * (paper - page.picture.cubic(page.pose.to_picture((x, y)))) / range)
                .clamp(-1.0, 1.0)
        };
        (0..STRIP_HEIGHT * self.width).map(shade).collect()
    }
}
