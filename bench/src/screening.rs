//! Scores screening at its default threshold: listed names, clean names, altered names and labelled pairs.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use countersign::screening::{self, Entry, Kind, Party, Score, Watchlist};
use countersign::{Config, Digest, Pack, Reader, Setup};
use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// The benchmark's own, so that it does not ask the dictionary only what that knows.
const FORMS: [&str; 24] = [
    "Ltd",
    "Ltd.",
    "Limited",
    "LLC",
    "L.L.C.",
    "Inc.",
    "Incorporated",
    "Corp.",
    "Corporation",
    "Co.",
    "Company",
    "Co., Ltd.",
    "PLC",
    "GmbH",
    "AG",
    "S.A.",
    "S.A. de C.V.",
    "S.R.L.",
    "Ltda.",
    "B.V.",
    "OOO",
    "JSC",
    "FZE",
    "Pte. Ltd.",
];

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Holds ofac/, un/ and presumed_clean_names.txt
    lists: PathBuf,
    /// Labelled pairs, with the columns schema, name1, name2 and is_match
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// Score only the half of the pairs that is for tuning
    #[arg(long)]
    tuning_half: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = screening::PACK)]
    pack: String,
    /// Name each miss and false alarm on standard error
    #[arg(long)]
    explain: bool,
}

struct Bench {
    setup: Setup,
    pack: std::sync::Arc<Pack>,
    threshold: Score,
    explain: bool,
}

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let setup = Setup::new(Reader::in_process(), Config::default());
    let pack = setup.load_pack(&options.pack)?;
    let bench =
        Bench { threshold: screening::threshold(&pack, None)?, setup, pack, explain: options.explain };
    let started = Instant::now();
    let watchlist = bench.setup.watchlist(&bench.pack, &["ofac", "un"].map(|it| options.lists.join(it)))?;
    let entries = || watchlist.lists().iter().flat_map(|list| &list.entries);
    let index_ms = started.elapsed().as_millis();
    println!(
        "{}",
        json!({"measure": "index", "entries": entries().count(), "ms": index_ms, "threshold": bench.threshold.to_string()})
    );

    let listed = entries().flat_map(|entry| entry.names.iter().map(move |name| (entry, name.clone())));
    let mut is_met = bench.recall("listed", &watchlist, &listed.collect::<Vec<_>>(), 1.0);
    is_met &=
        bench.false_alarms(&watchlist, &screening::names(options.lists.join("presumed_clean_names.txt"))?);
    let mut random = Rng::with_seed(options.seed);
    let alterations: [(&str, Alter); 3] =
        [("typing_error", mistype), ("word_order", reorder), ("legal_form", reform)];
    for (measure, alter) in alterations {
        for (which, names) in [("names", 0..1), ("aliases", 1..usize::MAX)] {
            let organisations = entries().filter(|entry| entry.kind == Kind::Organisation);
            let all = organisations.flat_map(|entry| {
                entry.names.iter().take(names.end).skip(names.start).map(move |name| (entry, name))
            });
            let altered: Vec<_> =
                all.filter_map(|(entry, name)| Some((entry, alter(name, &mut random)?))).collect();
            is_met &= bench.recall(&format!("{measure}_in_{which}"), &watchlist, &altered, 0.95);
        }
    }
    if let Some(path) = &options.pairs {
        is_met &= bench.pairs(path, options.tuning_half)?;
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Bench {
    /// A name is found only if its own entry is among the matches.
    fn recall(&self, measure: &str, watchlist: &Watchlist, asked: &[(&Entry, String)], target: f64) -> bool {
        let (started, mut found) = (Instant::now(), 0);
        for (entry, name) in asked {
            let matches = watchlist.screen(&Party::written(name), self.threshold);
            if matches.iter().any(|it| std::ptr::eq(it.entry, *entry)) {
                found += 1;
            } else if self.explain {
                eprintln!("{measure}: missed `{name}` for `{}`", entry.name());
            }
        }
        report(measure, found, asked.len(), started) >= target
    }

    fn false_alarms(&self, watchlist: &Watchlist, names: &[String]) -> bool {
        let started = Instant::now();
        let best = |name| watchlist.screen(&Party::written(name), self.threshold).into_iter().next();
        let alerts: Vec<_> = names.iter().filter_map(|name| Some((name, best(name)?))).collect();
        for (name, found) in alerts.iter().filter(|_| self.explain) {
            eprintln!("clean: `{name}` matched `{}` at {}", found.matched, found.score);
        }
        report("clean_names_alerting", alerts.len(), names.len(), started) <= 0.01
    }

    /// The second name of each pair is a list of its own, which does not say what kind of party it is.
    fn pairs(&self, path: &Path, only_tuning: bool) -> Result<bool> {
        let pairs: Vec<Pair> = csv::Reader::from_path(path)?.deserialize().collect::<Result<_, _>>()?;
        let (scratch, mut tallies) = (tempfile::tempdir()?, BTreeMap::<_, Tally>::new());
        let (list, groups) = (scratch.path().join("list.txt"), Groups::of(&pairs));
        for pair in pairs.iter().filter(|pair| !only_tuning || groups.is_for_tuning(&pair.name1)) {
            fs::write(&list, &pair.name2)?;
            let watchlist =
                self.setup.watchlist(&self.pack, std::slice::from_ref(&list)).context("a pair")?;
            let is_found = !watchlist.screen(&Party::written(&pair.name1), self.threshold).is_empty();
            let is_match = pair.is_match.eq_ignore_ascii_case("true");
            let is_tuning = groups.is_for_tuning(&pair.name1);
            if self.explain && is_tuning && is_found != is_match {
                eprintln!("pairs: `{}` and `{}` are labelled {is_match}", pair.name1, pair.name2);
            }
            let is_organisation = ["Company", "Organization", "LegalEntity"].contains(&pair.schema.as_str());
            for half in [if is_tuning { "tuning" } else { "held_out" }, "all"] {
                tallies.entry((is_organisation, half)).or_default().add(is_found, is_match);
            }
        }
        for ((is_organisation, half), tally) in &tallies {
            println!(
                "{}",
                tally.to_json(if *is_organisation { "organisation_pairs" } else { "other_pairs" }, half)
            );
        }
        Ok(tallies.get(&(true, "all")).is_some_and(|tally| tally.f1() >= 0.90))
    }
}

/// Prints a line, and gives the share.
fn report(measure: &str, count: usize, of: usize, started: Instant) -> f64 {
    let (share, per_second) =
        (count as f64 / of as f64, (of as f64 / started.elapsed().as_secs_f64()) as u64);
    println!(
        "{}",
        json!({"measure": measure, "count": count, "of": of, "share": rounded(share), "names_per_second": per_second})
    );
    share
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}

/// None for a name that cannot be altered in this way.
type Alter = fn(&str, &mut Rng) -> Option<String>;

/// A character is dropped, added, changed or swapped, anywhere: in the shortest names, first letters and spaces too.
fn mistype(name: &str, random: &mut Rng) -> Option<String> {
    let mut attempt = || {
        let mut typed: Vec<char> = name.chars().collect();
        let (at, letter) = (random.usize(..typed.len().max(1)), random.uppercase());
        match random.u8(..4) {
            0 if typed.len() > 1 => drop(typed.remove(at)),
            1 => typed.insert(at + random.usize(..=1).min(typed.len()), letter),
            2 => *typed.get_mut(at)? = letter,
            _ => typed.get_mut(at..at + 2)?.reverse(),
        }
        Some(String::from_iter(typed)).filter(|typed| typed.to_uppercase() != name.to_uppercase())
    };
    (0..100).find_map(|_| attempt())
}

/// Any other order, which may scatter the words of a legal form.
fn reorder(name: &str, random: &mut Rng) -> Option<String> {
    let words: Vec<&str> = name.split_whitespace().collect();
    let mut shuffled = words.clone();
    (0..100).find_map(|_| {
        random.shuffle(&mut shuffled);
        (shuffled != words).then(|| shuffled.join(" "))
    })
}

/// Takes off the form at either end, if there is one, and puts on another.
fn reform(name: &str, random: &mut Rng) -> Option<String> {
    let plain = |text: &str| text.to_uppercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_form = |words: &[&str]| FORMS.iter().any(|form| plain(form) == plain(&words.concat()));
    let words: Vec<&str> = name.split_whitespace().collect();
    let cuts = || (1..words.len()).map(|at| words.split_at(at));
    let cut = cuts()
        .find(|(_, end)| is_form(end))
        .or_else(|| cuts().map(|(a, b)| (b, a)).find(|(_, it)| is_form(it)));
    let (core, old) = cut.unwrap_or((&words, &[]));
    let others: Vec<_> = FORMS.iter().filter(|form| plain(form) != plain(&old.concat())).collect();
    let (core, form) = (core.join(" "), random.choice(others)?);
    Some(if random.u8(..5) == 0 { format!("{form} {core}") } else { format!("{core} {form}") })
}

#[derive(Deserialize)]
struct Pair {
    schema: String,
    name1: String,
    name2: String,
    is_match: String,
}

/// Pairs that share a name fall in the same half. Each name leads, by way of others, to the least of its group.
struct Groups<'p>(HashMap<&'p str, &'p str>);

impl<'p> Groups<'p> {
    fn of(pairs: &'p [Pair]) -> Self {
        let mut groups = Self(HashMap::new());
        for pair in pairs {
            let (a, b) = (groups.least(&pair.name1), groups.least(&pair.name2));
            groups.0.extend((a != b).then_some((a.max(b), a.min(b))));
        }
        groups
    }

    fn least(&self, name: &'p str) -> &'p str {
        std::iter::successors(Some(name), |name| self.0.get(name).copied()).last().unwrap_or(name)
    }

    fn is_for_tuning(&self, name: &'p str) -> bool {
        let [first, ..] = Digest::of(self.least(name)).0;
        first % 2 == 0
    }
}

#[derive(Default)]
struct Tally {
    pairs: u32,
    found: u32,
    matches: u32,
    right: u32,
}

impl Tally {
    fn add(&mut self, is_found: bool, is_match: bool) {
        self.pairs += 1;
        self.found += u32::from(is_found);
        self.matches += u32::from(is_match);
        self.right += u32::from(is_found && is_match);
    }

    fn f1(&self) -> f64 {
        2.0 * f64::from(self.right) / f64::from(self.found + self.matches)
    }

    fn to_json(&self, measure: &str, half: &str) -> Json {
        let share = |of: u32| rounded(f64::from(self.right) / f64::from(of));
        json!({
            "measure": measure, "half": half, "pairs": self.pairs,
            "precision": share(self.found), "recall": share(self.matches), "f1": rounded(self.f1()),
        })
    }
}
