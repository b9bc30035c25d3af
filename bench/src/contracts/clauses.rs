//! Clauses by category, against CUAD's labels in `gold.jsonl`.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::Bench;
use super::tally::Tally;

const MAIN_CATEGORIES: [&str; 12] = [
    "governing_law",
    "anti_assignment",
    "cap_on_liability",
    "license_grant",
    "audit_rights",
    "exclusivity",
    "termination_for_convenience",
    "insurance",
    "renewal_term",
    "change_of_control",
    "non_compete",
    "liquidated_damages",
];
const MOST_QUOTES: usize = 3;
const LONGEST_QUOTE: usize = 1500;
/// A label points at the first place where its text stands, so one this short counts wherever it stands.
const SHORT_LABEL: usize = 60;

#[derive(Deserialize)]
struct Gold {
    file: String,
    category: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    text: String,
    /// In characters of the `.txt` file.
    start: usize,
    end: usize,
}

#[derive(Default)]
struct Scores {
    files: usize,
    categories: BTreeMap<String, Tally>,
    quotes: usize,
    not_in_text: usize,
}

/// The labels are on the `.txt` files. A PDF beside one is scored apart, against the same labels.
pub(super) async fn score(bench: &Bench) -> Result<()> {
    let mut files = BTreeMap::<String, Vec<Gold>>::new();
    for gold in bench.gold::<Gold>("gold.jsonl")?.into_iter().filter(|gold| bench.wants(&gold.file)) {
        files.entry(gold.file.clone()).or_default().push(gold);
    }
    for format in ["txt", "pdf"] {
        let mut scores = Scores::default();
        for (name, gold) in &files {
            let labelled = bench.options.dir.join(name);
            let text = fs::read_to_string(&labelled).with_context(|| labelled.display().to_string())?;
            let path = labelled.with_extension(format);
            if path.is_file() {
                // A PDF's text differs from the labelled one in its quotation marks and dashes too.
                let keep = if format == "pdf" { char::is_alphanumeric } else { |c: char| !c.is_whitespace() };
                scores.add(bench, &path, &Text::new(&text, keep), gold).await?;
            }
        }
        if scores.files > 0 {
            scores.print(format, bench.options.json);
        }
    }
    Ok(())
}

impl Scores {
    async fn add(&mut self, bench: &Bench, path: &Path, text: &Text, gold: &[Gold]) -> Result<()> {
        let clauses = bench.review(path, Vec::new()).await?.outputs().shift_remove("clauses");
        self.files += 1;
        for Gold { category, spans, .. } in gold {
            let category = snake_case(category);
            let own = clauses
                .iter()
                .flat_map(|all| all.items())
                .filter(|it| it.field("category").as_text() == Some(&category));
            let quotes: Vec<String> =
                own.filter_map(|it| it.field("quote").to_text()).take(MOST_QUOTES).collect();
            let is_hit = quotes.iter().any(|quote| text.is_hit(quote, spans));
            let tally = Tally::of(!spans.is_empty(), !quotes.is_empty(), is_hit);
            self.quotes += quotes.len();
            self.not_in_text += quotes.iter().filter(|quote| text.places(quote).is_empty()).count();
            let is_listed =
                bench.options.misses.as_ref().is_some_and(|it| it.is_empty() || it.contains(&category));
            if is_listed && tally.false_alarms + tally.misses > 0 {
                print_miss(path, &category, &quotes, spans, bench.options.json);
            }
            let sum = self.categories.entry(category).or_default();
            *sum = [*sum, tally].into_iter().sum();
        }
        Ok(())
    }

    fn print(&self, format: &str, as_json: bool) {
        let Self { files, categories, quotes, not_in_text } = self;
        let (main, others): (Vec<_>, Vec<_>) =
            categories.iter().partition(|(name, _)| MAIN_CATEGORIES.contains(&name.as_str()));
        let (of_main, of_all): (Tally, Tally) =
            (main.iter().map(|(_, it)| **it).sum(), categories.values().copied().sum());
        if as_json {
            let categories: BTreeMap<_, _> =
                categories.iter().map(|(name, tally)| (name, tally.to_json())).collect();
            let totals = json!({"format": format, "files": files, "main": of_main.to_json(), "all": of_all.to_json(),
                "quotes": quotes, "quotes_not_in_text": not_in_text, "categories": categories});
            return println!("{totals}");
        }
        println!(
            "{:<40} {:>5} {:>12} {:>7} {:>6}",
            format!("{files} .{format} files"),
            "hits",
            "false alarms",
            "misses",
            "F1"
        );
        main.iter().for_each(|(name, tally)| tally.print(name));
        of_main.print(&format!("MICRO, the {} above", main.len()));
        others.iter().for_each(|(name, tally)| tally.print(name));
        of_all.print(&format!("MICRO, all {}", categories.len()));
        println!("  {not_in_text} of {quotes} quotes are not in the labelled text\n");
    }
}

fn print_miss(path: &Path, category: &str, quotes: &[String], spans: &[Span], as_json: bool) {
    let labels: Vec<&str> = spans.iter().map(|span| span.text.as_str()).collect();
    if as_json {
        return println!(
            "{}",
            json!({"file": path, "category": category, "quotes": quotes, "labels": labels})
        );
    }
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    println!("{}: {category}", path.display());
    quotes.iter().for_each(|quote| println!("    quoted:   {}", one_line(quote)));
    labels.iter().for_each(|label| println!("    labelled: {}", one_line(label)));
}

fn snake_case(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// A labelled text with only some of its characters kept, and where each of their bytes stood.
struct Text {
    kept: String,
    positions: Vec<usize>,
    keep: fn(char) -> bool,
}

impl Text {
    fn new(text: &str, keep: fn(char) -> bool) -> Self {
        let kept = || text.chars().enumerate().filter(|(_, c)| keep(*c));
        let positions = kept().flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf8())).collect();
        Self { kept: kept().map(|(_, c)| c).collect(), positions, keep }
    }

    /// Each place where a quote stands, in characters.
    fn places(&self, quote: &str) -> Vec<Range<usize>> {
        let quote: String = quote.chars().filter(|c| (self.keep)(*c)).collect();
        let place = |(at, _)| {
            let positions = self.positions.get(at..at + quote.len())?;
            Some(*positions.first()?..positions.last()? + 1)
        };
        self.kept.match_indices(&quote).filter_map(place).collect()
    }

    fn is_hit(&self, quote: &str, spans: &[Span]) -> bool {
        let elsewhere = spans
            .iter()
            .filter(|span| span.end - span.start <= SHORT_LABEL)
            .flat_map(|span| self.places(&span.text));
        let mut labelled = spans.iter().map(|span| span.start..span.end).chain(elsewhere);
        let places = self.places(quote);
        quote.chars().count() <= LONGEST_QUOTE
            && labelled
                .any(|label| places.iter().any(|place| place.start < label.end && label.start < place.end))
    }
}

#[cfg(test)]
mod tests {
    use super::{Span, Tally, Text};

    #[test]
    fn a_hit_overlaps_the_label_and_is_short_enough() {
        let (label, after) = ("b".repeat(100), "c".repeat(1500));
        let text = Text::new(&format!("甲乙 a\n{label} {after}"), |c| !c.is_whitespace());
        let spans = [Span { text: label, start: 5, end: 105 }];
        assert!(text.is_hit("乙 a b", &spans));
        assert!(!text.is_hit("甲乙 a", &spans) && !text.is_hit("b d", &spans));
        assert!(!text.is_hit(&format!("b{after}"), &spans));
    }

    #[test]
    fn quotes_that_all_miss_count_twice() {
        let tally: Tally = [Tally::of(true, true, true), Tally::of(true, true, false)].into_iter().sum();
        assert_eq!(tally.f1(), Some(0.5));
    }
}
