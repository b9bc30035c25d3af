//! `contract.plan`: chooses how a model reads a contract, by its length against the model's window.

use std::ops::Range;

use countersign_core::model::rough_tokens;
use countersign_core::{Fault, Parameter, Signature, Type, Value};
use countersign_documents::ClauseKind;
use countersign_tools::Outcome;
use indexmap::IndexSet;

use super::{Case, count, playbook, provisions, text};
use crate::contracts::contract::Contract;

pub(super) const STRATEGIES: [&str; 3] = ["one_pass", "passes", "segments"];
/// However small the window, a segment is given this much, so that their number is bounded.
const LEAST_SEGMENT_TOKENS: usize = 2_000;

pub(super) fn signature() -> Signature {
    let texts = || Type::list(Type::Text);
    let part = [("key", Type::Text), ("task", Type::Text), ("place", Type::Any), ("lines", Type::Any)];
    let returns = [
        ("scope", Type::Any),
        ("about", Type::Any),
        ("playbook", Type::Any),
        ("found", texts()),
        ("provisions", texts()),
        ("queries", texts()),
        ("parts", Type::list(Type::record(part))),
        ("passes", Type::list(Type::record([("key", Type::Text), ("task", Type::Text)]))),
        ("lines", Type::Any),
    ];
    crate::skill::signature("1", [("model", Parameter::required(Type::Any))], Type::record(returns))
}

pub(super) fn plan(case: &Case) -> Result<Outcome, Fault> {
    let (contract, limits, model) = (&*case.contract, &case.settings.tokens, case.call.argument("model"));
    let (playbook, found) = (playbook(case.checking.field("positions").items()), found(case));
    let provisions = provisions::choose(case);
    let briefing =
        [&playbook, &found].map(|it| rough_tokens(&it.to_json().to_string())).iter().sum::<usize>();
    let window = count(&model.field("window"), "standard").unwrap_or(limits.assumed_window);
    let beside = limits.reserved + briefing + provisions.len() * limits.provision;
    // Tokens are only guessed at, so a fifth of the room is left free.
    let room = (window.saturating_sub(beside) / 5 * 4).max(LEAST_SEGMENT_TOKENS);
    let most = room.min(limits.whole).max(1);

    let all = 0..contract.sentences.len();
    let tokens: usize = all.clone().map(|line| contract.line_tokens(line)).sum();
    // A batch may be worked in any order over a day, so no pass could count on the cache.
    let reads_once = tokens <= limits.short || model.field("deferred").as_boolean() == Some(true);
    let passes = &case.settings.tasks.passes;
    let (strategy, parts): (_, Vec<(String, Range<usize>)>) = match (tokens <= most, reads_once) {
        (true, true) => ("one_pass", vec![("whole".into(), all.clone())]),
        (true, false) => ("passes", passes.keys().map(|key| (key.clone(), all.clone())).collect()),
        (false, _) => {
            let own = room.saturating_sub(limits.contents + limits.summary).max(LEAST_SEGMENT_TOKENS);
            ("segments", (1..).map(|key: u32| key.to_string()).zip(cut(contract, own.min(most))).collect())
        }
    };
    let extent = |(key, lines): &(String, Range<usize>)| {
        Value::record([
            ("key", key.as_str().into()),
            ("start", lines.start.into()),
            ("end", lines.end.into()),
        ])
    };
    let scope = Value::record([
        ("strategy", strategy.into()),
        ("tokens", tokens.into()),
        ("room", room.into()),
        ("parts", Value::list(parts.iter().map(extent))),
    ]);
    let pass = |(key, task): (&String, &String)| {
        Value::record([("key", key.as_str().into()), ("task", task.as_str().into())])
    };
    let (parts, passes, lines) = if strategy == "passes" {
        (Value::list([]), Value::list(passes.iter().map(pass)), contract.running_text(all))
    } else {
        (own_parts(case, &parts), Value::list([]), Value::list([]))
    };
    let output = Value::record([
        ("scope", scope),
        ("about", about(case)),
        ("playbook", playbook),
        ("found", found),
        ("provisions", Value::list(provisions.into_iter().map(Value::from))),
        ("queries", queries(case)),
        ("parts", parts),
        ("passes", passes),
        ("lines", lines),
    ]);
    Ok(output.into())
}

/// The parts that each have a text of their own.
fn own_parts(case: &Case, parts: &[(String, Range<usize>)]) -> Value {
    let (tasks, contents) = (&case.settings.tasks, contents(&case.contract, case.settings.tokens.contents));
    Value::list(parts.iter().map(|(key, lines)| {
        let place = [
            ("segment", format!("{key} of {}", parts.len()).into()),
            ("contents", contents.as_str().into()),
            ("so_far", summary(case, lines.start)),
        ];
        let is_whole = parts.len() == 1;
        Value::record([
            ("key", key.as_str().into()),
            ("task", if is_whole { &tasks.whole } else { &tasks.segment }.as_str().into()),
            ("place", Value::record(place.into_iter().filter(|_| !is_whole))),
            ("lines", case.contract.running_text(lines.clone())),
        ])
    }))
}

/// Segments of about equal length. Each ends before the outermost clause that starts near its ideal end.
fn cut(contract: &Contract, most_tokens: usize) -> Vec<Range<usize>> {
    let lines = contract.sentences.len();
    let sums = (0..lines).scan(0, |sum, line| {
        *sum += contract.line_tokens(line);
        Some(*sum)
    });
    let before: Vec<usize> = std::iter::once(0).chain(sums).collect();
    let before = |line: usize| before.get(line).copied().unwrap_or_default();
    let depth = |line: usize| {
        let [last, next] = contract.sentences.get(line - 1..=line)? else { return None };
        (last.clause != next.clause).then(|| contract.outline.lineage(next.clause).count())
    };
    let (mut segments, mut start) = (Vec::new(), 0);
    while start < lines {
        let (left, taken) = (before(lines) - before(start), |end| before(end) - before(start));
        let ideal = left / left.div_ceil(most_tokens).max(1);
        let rank = |end: &usize| {
            let (distance, depth) = (taken(*end).abs_diff(ideal), depth(*end));
            let is_near = distance <= ideal / 8;
            (depth.is_none(), !is_near, depth.filter(|_| is_near), distance)
        };
        let ends = (start + 1..lines).take_while(|end| taken(*end) <= most_tokens);
        let end = if left <= most_tokens { lines } else { ends.min_by_key(rank).unwrap_or(start + 1) };
        segments.push(start..end);
        start = end;
    }
    segments
}

/// Numbers and titles. Where not all fit, parts and annexes come before articles.
fn contents(contract: &Contract, mut room_tokens: usize) -> String {
    use ClauseKind::{Annex, Article, Division, Heading};
    let mut entries = Vec::new();
    for kinds in [[Division, Annex], [Article, Heading]] {
        for (at, clause) in
            contract.outline.clauses.iter().enumerate().filter(|(_, it)| kinds.contains(&it.kind))
        {
            let entry = format!("{} {}", clause.number, clause.title.as_deref().unwrap_or_default());
            let is_telling = clause.title.is_some() || clause.kind == Annex;
            if let Some(left) = room_tokens.checked_sub(rough_tokens(&entry) + 1).filter(|_| is_telling) {
                room_tokens = left;
                entries.push((at, entry.trim().to_owned()));
            }
        }
    }
    entries.sort();
    entries.into_iter().map(|(_, entry)| entry).collect::<Vec<_>>().join("; ")
}

/// The key clauses before a line, in the contract's own words. Code makes it, so that segments need not wait for
/// each other, and neither a failure nor a misreading is handed on.
fn summary(case: &Case, before: usize) -> Value {
    let contract = &case.contract;
    let earlier = case.key_clauses().filter_map(|it| contract.lines_at(&it.field("quote"))).flatten();
    let mut chosen = Default::default();
    contract.choose(&mut chosen, earlier.filter(|line| *line < before), case.settings.tokens.summary);
    let entry = |line| format!("{} {}", contract.line_citation(line), contract.line_text(line)).into();
    Value::list(chosen.into_iter().map(entry))
}

fn about(case: &Case) -> Value {
    let side = case.reading.field("side");
    let names = std::iter::once(side.field("name")).chain(side.field("called").items().collect::<Vec<_>>());
    let names: IndexSet<String> =
        names.chain([case.reading.field("role")]).filter_map(|it| it.to_text()).collect();
    let side =
        if names.is_empty() { Value::missing("side") } else { Vec::from_iter(names).join(" / ").into() };
    Value::record([
        ("type", text(&case.reading, "type").into()),
        ("our_side", side),
        ("report_language", case.language.code().into()),
    ])
}

/// What code has reported, so that the model spends nothing on saying it again.
fn found(case: &Case) -> Value {
    let findings = case.checking.field("findings");
    let entries = findings.items().map(|it| format!("{} {}", text(&it, "clause"), text(&it, "title")));
    let entries: IndexSet<String> = entries.collect();
    Value::list(entries.into_iter().take(case.settings.most.known_findings).map(Value::from))
}

/// The best clause of each key category, to look for its precedents.
fn queries(case: &Case) -> Value {
    let mut categories = IndexSet::new();
    let best = case.key_clauses().filter(|clause| categories.insert(text(clause, "category")));
    let quotes: IndexSet<String> = best.map(|clause| text(&clause, "quote")).collect();
    Value::list(quotes.into_iter().take(case.settings.most.precedent_searches).map(Value::from))
}

impl Case {
    /// The clauses that code found in the key categories, in the order of those.
    pub(super) fn key_clauses(&self) -> impl Iterator<Item = Value> {
        self.settings.key_categories.iter().flat_map(|category| {
            let clauses = self.reading.field("clauses");
            clauses.items().filter(|it| it.field("category").as_text() == Some(category)).collect::<Vec<_>>()
        })
    }
}
