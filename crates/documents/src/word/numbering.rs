//! Automatic numbering (ECMA-376 17.9): counts the paragraphs of each list, and prints their numbers.

use std::collections::{HashMap, HashSet};

use super::glyphs;
use super::styles::Styles;
use super::xml::Element;

const LEVELS: usize = 9;
/// Word allows less. Every paragraph of a list repeats the pattern.
const PATTERN_CHARACTERS: usize = 255;

#[derive(Clone, Debug, Default)]
struct Level {
    start: u32,
    format: String,
    /// Such as `%1.%2`.
    pattern: String,
    font: Option<String>,
    style: Option<String>,
    /// It starts again after this level, counted from 1, or a higher one. 0 is never.
    restart: Option<usize>,
    /// Every level in its pattern is printed in Arabic digits.
    is_legal: bool,
}

impl Level {
    fn of(level: &Element<'_>) -> Self {
        let mut formats = Vec::new();
        level.gather("numFmt", &mut formats);
        // A custom format is given by example: `001, 002, 003, ...`.
        let format = formats.first().and_then(|it| it.parsed("format").or_else(|| it.parsed("val")));
        let pattern = level.value::<String>("lvlText").unwrap_or_default();
        Self {
            start: level.value("start").unwrap_or(0),
            format: format.unwrap_or_default(),
            pattern: pattern.chars().take(PATTERN_CHARACTERS).collect(),
            font: level.child("rPr").and_then(|it| it.child("rFonts")?.parsed("ascii")),
            style: level.value("pStyle"),
            restart: level.value("lvlRestart"),
            is_legal: level.switch("isLgl").unwrap_or(false),
        }
    }
}

/// A `w:num`.
#[derive(Debug)]
struct List {
    /// Lists with the same definition count together.
    definition: u32,
    levels: [Level; LEVELS],
    /// The levels that start afresh where this list first uses them.
    fresh: HashSet<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Numbering {
    lists: HashMap<u32, List>,
    counters: HashMap<u32, [Option<u32>; LEVELS]>,
}

impl Numbering {
    pub(super) fn of(root: &Element<'_>, styles: &Styles) -> Self {
        let by_id = |name, id| -> HashMap<u32, &Element<'_>> {
            root.all(name).filter_map(|it| Some((it.parsed(id)?, it))).collect()
        };
        let (definitions, instances) = (by_id("abstractNum", "abstractNumId"), by_id("num", "numId"));
        let list = |instance: &Element<'_>| {
            let own = instance.value("abstractNumId")?;
            let link = definitions.get(&own)?.value::<String>("numStyleLink");
            let linked =
                styles.format(link.as_deref()).list.and_then(|id| instances.get(&id)?.value("abstractNumId"));
            let definition = linked.unwrap_or(own);
            Some(List::of(definition, definitions.get(&definition)?, instance))
        };
        let lists = instances.iter().filter_map(|(id, instance)| Some((*id, list(instance)?))).collect();
        Self { lists, counters: HashMap::new() }
    }

    /// The level of a list that is tied to the first of these styles that has one.
    pub(super) fn level_for(&self, list: u32, styles: &[&str]) -> Option<usize> {
        let levels = &self.lists.get(&list)?.levels;
        styles.iter().find_map(|style| levels.iter().position(|level| level.style.as_deref() == Some(style)))
    }

    /// Counts one more paragraph, and gives what Word prints before it.
    pub(super) fn next(&mut self, list: u32, depth: usize) -> Option<String> {
        let list = self.lists.get_mut(&list).filter(|_| depth < LEVELS)?;
        let counters = self.counters.entry(list.definition).or_default();
        for (index, (counter, level)) in counters.iter_mut().zip(&list.levels).enumerate() {
            if index > depth {
                counter.take_if(|_| level.restart.is_none_or(|after| depth < after));
            } else if list.fresh.remove(&index) || counter.is_none() {
                *counter = Some(level.start);
            } else if index == depth {
                *counter = counter.map(|count| count.saturating_add(1));
            }
        }
        let own = list.levels.get(depth)?;
        if own.format == "bullet" {
            return glyphs::tick_box(own.font.as_deref(), own.pattern.chars().next()?).map(String::from);
        }
        let mut label = own.pattern.clone();
        for (place, (counter, level)) in (1..).zip(counters.iter().zip(&list.levels)) {
            let format =
                if own.is_legal && level.format != "decimalZero" { "decimal" } else { &level.format };
            let slot = format!("%{place}");
            if label.contains(&slot) {
                label = label.replace(&slot, &glyphs::number(counter.unwrap_or(level.start), format));
            }
        }
        Some(label.trim().to_owned()).filter(|label| !label.is_empty())
    }
}

impl List {
    fn of(id: u32, definition: &Element<'_>, instance: &Element<'_>) -> Self {
        let mut list = Self { definition: id, levels: Default::default(), fresh: HashSet::new() };
        let defined = definition.all("lvl").take(LEVELS).map(|level| (level, Some(level)));
        for (entry, level) in defined.chain(instance.all("lvlOverride").map(|it| (it, it.child("lvl")))) {
            let depth = entry.parsed("ilvl").unwrap_or(0);
            let Some(slot) = list.levels.get_mut(depth) else { continue };
            if let Some(level) = level {
                *slot = Level::of(level);
            }
            if let Some(start) = entry.value("startOverride") {
                slot.start = start;
                list.fresh.insert(depth);
            }
        }
        list
    }
}
