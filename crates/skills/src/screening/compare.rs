//! How alike two names are.
//!
//! Words are paired off, the surest pairs first. Each liberty that this takes has a cost, and so has each word that only
//! one name has. If both have words left over, they name different parties.

use std::fmt;

use countersign_core::Decimal;

use super::Kind;
use super::name::{Class, Name, Script, Word};

/// From 0 to 1, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u32);

impl Score {
    pub const IDENTICAL: Self = Self(100);

    /// The lowest score that reaches this number. None unless it is from 0 to 1.
    pub fn at_least(number: Decimal) -> Option<Self> {
        let hundredths = u32::try_from(number.checked_mul(Decimal::ONE_HUNDRED)?.ceil()).ok()?;
        (hundredths <= 100 && number >= Decimal::ZERO).then_some(Self(hundredths))
    }

    pub fn hundredths(self) -> u32 {
        self.0
    }

    pub fn number(self) -> Decimal {
        Decimal::new(self.0.into(), 2)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

const SAME_LETTERS: u32 = 98;
const SAME_WORDS: u32 = 97;
const ONE_SLIP: u32 = 88;
const ACRONYM: u32 = 80;
const SWAP_IN_SHORT_NAME: u32 = 80;

const COST_OF_SYNONYM: u32 = 2;
const COST_OF_JOIN: u32 = 2;
const COST_OF_SOUND: u32 = 4;
const COST_OF_EDIT: u32 = 8;
const COST_OF_TWO_EDITS: u32 = 16;
const COST_OF_INITIAL: u32 = 10;
const COST_OF_MIDDLE_NAME: u32 = 4;

/// Shorter names must have the same letters: one edit turns `ABC` into a hundred others.
const LEAST_LETTERS_TO_DIFFER: usize = 5;
const LEAST_LETTERS_BESIDE_TRADE: usize = 8;
const LEAST_LETTERS_TO_DIFFER_TWICE: usize = 11;
const LEAST_LETTERS_FOR_TWO_EDITS: usize = 7;
/// Longer than a person's name, in which every character counts.
const LEAST_SYLLABLES_TO_DIFFER: usize = 6;
/// Longer words must sound the same, or be one edit apart.
pub(super) const MOST_LETTERS_TO_VARY: usize = 32;
pub(super) const MOST_JOINED: usize = 4;

/// None if they have nothing to do with each other.
pub(super) fn score(asked: &Name, listed: &Name, kind: Kind) -> Option<Score> {
    if asked.bag == listed.bag || asked.letters().eq(listed.letters()) {
        return Some(Score(SAME_LETTERS));
    }
    let pairing = Pairing::of(asked, listed);
    let is_marked = |name: &Name| {
        name.words.iter().any(|word| matches!(word.class, Class::LegalForm | Class::Trade | Class::Qualifier))
    };
    let may_be_person =
        kind == Kind::Person || kind == Kind::Unstated && !is_marked(asked) && !is_marked(listed);
    let costs = [
        may_be_person.then(|| pairing.as_people()),
        (kind != Kind::Person).then(|| pairing.as_organisations()),
    ];
    let by_words = costs.into_iter().flatten().flatten().map(|cost| SAME_WORDS.saturating_sub(cost));
    let is_acronym = kind != Kind::Person && asked.is_acronym && asked.letters().eq(listed.initials());
    let by_whole = [by_slip(asked, listed), is_acronym.then_some(ACRONYM)];
    by_words.chain(by_whole.into_iter().flatten()).max().map(Score)
}

/// A slip may fall in a legal form or on a space, where pairing words would not see it for what it is.
fn by_slip(a: &Name, b: &Name) -> Option<u32> {
    let is_long = if a.has_syllables || b.has_syllables {
        a.strokes.len().max(b.strokes.len()) >= LEAST_SYLLABLES_TO_DIFFER
    } else {
        a.size().max(b.size()) >= LEAST_LETTERS_TO_DIFFER && !is_mostly_trade(a) && !is_mostly_trade(b)
    };
    match difference(&a.strokes, &b.strokes) {
        (x, y) if is_long && is_within_one_edit(x, y) => Some(ONE_SLIP),
        // Few other names are one swap away, however short it is.
        ([p, q], [r, s]) if p == s && q == r && a.size() > 2 && !a.has_syllables => Some(SWAP_IN_SHORT_NAME),
        _ => None,
    }
}

/// As in `QZ Bank`, where the trade lends no length to the few letters that matter.
fn is_mostly_trade(name: &Name) -> bool {
    name.size() < LEAST_LETTERS_BESIDE_TRADE && name.core().any(|word| word.class == Class::Trade)
}

/// What is left of each without the start and the end that they share.
fn difference<'s, T: PartialEq>(mut a: &'s [T], mut b: &'s [T]) -> (&'s [T], &'s [T]) {
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b)
        && x == y
    {
        (a, b) = (rest_a, rest_b);
    }
    while let ([rest_a @ .., x], [rest_b @ .., y]) = (a, b)
        && x == y
    {
        (a, b) = (rest_a, rest_b);
    }
    (a, b)
}

/// An edit adds, drops or changes one item, or swaps two neighbours.
fn is_within_one_edit<T: PartialEq>(a: &[T], b: &[T]) -> bool {
    match difference(a, b) {
        ([p, q], [r, s]) => p == s && q == r,
        (a, b) => a.len() <= 1 && b.len() <= 1,
    }
}

/// One name's words, with a bit set for each that has been paired.
#[derive(Clone, Copy)]
struct Side<'n> {
    name: &'n Name,
    paired: u64,
}

impl<'n> Side<'n> {
    fn words(self, paired: bool) -> impl Iterator<Item = (usize, &'n Word)> {
        self.name.words.iter().enumerate().filter(move |(at, _)| (self.paired >> at & 1 == 1) == paired)
    }

    fn core(self, paired: bool) -> impl Iterator<Item = &'n Word> {
        self.words(paired).map(|(_, word)| word).filter(|word| word.is_core())
    }

    /// The free neighbours that spell a word between them, as bits.
    fn spelling(self, whole: &Word) -> Option<u64> {
        let spell = |start: usize, part: fn(&Word) -> &str| {
            let (mut rest, mut bits) = (part(whole), 0_u64);
            for ((at, word), expected) in self.words(false).skip_while(|(at, _)| *at < start).zip(start..) {
                rest =
                    rest.strip_prefix(part(word)).filter(|_| at == expected && at < start + MOST_JOINED)?;
                bits |= 1 << at;
                if rest.is_empty() {
                    return (at > start).then_some(bits);
                }
            }
            None
        };
        let mut starts = self.words(false).map(|(start, _)| start);
        starts
            .find_map(|start| spell(start, |word| &word.letters).or_else(|| spell(start, |word| &word.sound)))
    }
}

struct Pairing<'n> {
    asked: Side<'n>,
    listed: Side<'n>,
    cost: u32,
    /// How many pairs differ in their letters.
    liberties: u32,
    initials: usize,
    /// How many pairs are two edits apart, which only the long name of an organisation can bear.
    far: u32,
}

impl<'n> Pairing<'n> {
    fn of(asked: &'n Name, listed: &'n Name) -> Self {
        let [asked, listed] = [asked, listed].map(|name| Side { name, paired: 0 });
        let mut pairing = Self { asked, listed, cost: 0, liberties: 0, initials: 0, far: 0 };
        pairing.pair(0, |a, b| a.letters == b.letters);
        pairing.pair(COST_OF_SYNONYM, |a, b| a.is_core() && a.sense.is_some() && a.sense == b.sense);
        let joins =
            join(&mut pairing.asked, &mut pairing.listed) + join(&mut pairing.listed, &mut pairing.asked);
        // Pinyin is always written joined.
        if !(asked.name.has_syllables || listed.name.has_syllables) {
            pairing.cost += joins * COST_OF_JOIN;
        }
        pairing.liberties = pairing.pair(COST_OF_SOUND, |a, b| may_differ(a, b) && sound_alike(a, b))
            + pairing.pair(COST_OF_EDIT, |a, b| may_differ(a, b) && is_near(a, b));
        pairing.far = pairing.pair(COST_OF_TWO_EDITS, |a, b| may_differ(a, b) && is_far(a, b));
        pairing.liberties += 2 * pairing.far;
        pairing.initials =
            pairing.pair(COST_OF_INITIAL, |a, b| is_initial(a, b) || is_initial(b, a)) as usize;
        pairing
    }

    /// Gives the number of new pairs.
    fn pair(&mut self, cost: u32, agree: impl Fn(&Word, &Word) -> bool) -> u32 {
        let mut count = 0;
        for (at, word) in self.asked.words(false) {
            if let Some((other, _)) = self.listed.words(false).find(|(_, other)| agree(word, other)) {
                self.asked.paired |= 1 << at;
                self.listed.paired |= 1 << other;
                count += 1;
            }
        }
        self.cost += count * cost;
        count
    }

    /// The words that one name has left over. None if both have some, or if a short name is not spelled alike.
    fn extra(&self) -> Option<Vec<&'n Word>> {
        let [asked, listed] = [self.asked, self.listed].map(|side| side.core(false).collect::<Vec<_>>());
        let may_differ = self.liberties == 0 || self.paired_letters() >= LEAST_LETTERS_TO_DIFFER;
        (may_differ && (asked.is_empty() || listed.is_empty())).then(|| [asked, listed].concat())
    }

    fn paired_letters(&self) -> usize {
        let letters = |side: Side| side.core(true).map(|word| word.letters.len()).sum::<usize>();
        letters(self.asked).max(letters(self.listed))
    }

    /// How many words of a kind are paired, on the side that has fewer.
    fn paired(&self, is_counted: impl Fn(&Word) -> bool) -> usize {
        let count = |side: Side| side.core(true).filter(|word| is_counted(word)).count();
        count(self.asked).min(count(self.listed))
    }

    fn as_people(&self) -> Option<u32> {
        let (extra, paired) = (self.extra()?, self.paired(|_| true));
        // In a person's name, what looks like a legal form is a name like any other.
        let lacks_a_name = self.listed.words(false).any(|(_, word)| word.class == Class::LegalForm);
        let is_a_name = |word: &&Word| {
            matches!(word.class, Class::Distinctive | Class::Place) && word.script != Script::Syllable
        };
        let is_enough = if extra.is_empty() && !lacks_a_name {
            paired > self.initials
        } else {
            paired >= 2 + self.initials && extra.iter().all(is_a_name)
        };
        (is_enough && self.far == 0).then(|| self.cost + COST_OF_MIDDLE_NAME * extra.len().min(3) as u32)
    }

    fn as_organisations(&self) -> Option<u32> {
        let (extra, paired, letters) = (self.extra()?, self.paired(|_| true), self.paired_letters());
        let distinctive = self.paired(Word::is_distinctive);
        let is_identified = distinctive > 0 && letters >= LEAST_LETTERS_TO_DIFFER
            || paired > 1 && self.paired(|word| word.class == Class::Place) > 0;
        let cost_of = |word: &&Word| match word.class {
            Class::Qualifier if is_identified || distinctive > 0 => Some(5),
            Class::Place if is_identified => Some(9),
            Class::Trade if distinctive > 1 || distinctive > 0 && paired > 2 => Some(13),
            Class::Distinctive if distinctive > 1 && paired > 2 && word.letters.len() > 3 => Some(17),
            _ => None,
        };
        let is_enough = (paired > 1 || self.paired(|word| word.class == Class::Distinctive) > 0)
            && self.initials == 0
            && (self.far == 0 || paired > 1)
            && (self.liberties < 2 || letters >= LEAST_LETTERS_TO_DIFFER_TWICE);
        Some(self.cost + extra.iter().map(cost_of).sum::<Option<u32>>()?).filter(|_| is_enough)
    }
}

/// Pairs each word of `whole` that `parted` writes as several, and gives their number.
fn join(whole: &mut Side, parted: &mut Side) -> u32 {
    let mut count = 0;
    for (at, word) in whole.words(false) {
        if let Some(bits) = parted.spelling(word) {
            whole.paired |= 1 << at;
            parted.paired |= bits;
            count += 1;
        }
    }
    count
}

/// Two words that the dictionary tells apart are not slips for each other, and nor are two syllables.
fn may_differ(a: &Word, b: &Word) -> bool {
    let is_known = |word: &Word| word.class != Class::Distinctive;
    !(is_known(a) && is_known(b) || a.script == Script::Syllable || b.script == Script::Syllable)
}

/// Initials are not pronounced as a word, so they have no other spelling.
fn sound_alike(a: &Word, b: &Word) -> bool {
    a.sound == b.sound && a.sound.contains(['a', 'e', 'i', 'o', 'u', 'y'])
}

fn is_near(a: &Word, b: &Word) -> bool {
    let within = |a: &str, b: &str, least| {
        a.len().max(b.len()) >= least && is_within_one_edit(a.as_bytes(), b.as_bytes())
    };
    let lacks_vowels = a.script == Script::Consonants || b.script == Script::Consonants;
    within(&a.letters, &b.letters, 4)
        || within(&a.sound, &b.sound, 6)
        || lacks_vowels && a.consonants().count() > 1 && a.consonants().eq(b.consonants())
}

fn is_far(a: &Word, b: &Word) -> bool {
    let longer = a.letters.len().max(b.letters.len());
    (LEAST_LETTERS_FOR_TWO_EDITS..=MOST_LETTERS_TO_VARY).contains(&longer)
        && a.letters.len().abs_diff(b.letters.len()) <= 2
        && a.letters.get(..2) == b.letters.get(..2)
        && strsim::osa_distance(&a.letters, &b.letters) <= 2
}

fn is_initial(initial: &Word, word: &Word) -> bool {
    initial.letters.len() == 1
        && initial.script == Script::Alphabet
        && word.is_core()
        && word.letters.starts_with(&initial.letters)
}
