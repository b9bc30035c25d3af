//! Combines a model's choice of clauses with the lexicon's.

use std::ops::Range;

use countersign_core::{Value, Wording};
use indexmap::IndexMap;

use super::Case;
use super::answers::Pick;
use crate::contracts::read::MOST_QUOTES;

/// The two take turns, code first, so that a model can add a category or a quote but never take the best away.
pub(super) fn combine(case: &Case, names: &IndexMap<String, Wording>, picks: &[Pick]) -> Value {
    let all = case.reading.field("clauses");
    Value::list(names.iter().flat_map(|(category, name)| {
        let by_code = all.items().filter(|clause| clause.field("category").as_text() == Some(category));
        let by_code = by_code.map(|it| (case.contract.lines_at(&it.field("quote")).unwrap_or_default(), it));
        let is_open = !case.settings.left_to_code.contains(category);
        let by_model = picks.iter().filter(|pick| is_open && pick.category == *category);
        let by_model =
            by_model.map(|pick| (pick.chosen.line..pick.chosen.line + 1, clause(case, pick, name)));
        in_turns(by_code.collect(), by_model.collect())
    }))
}

type Quoted = (Range<usize>, Value);

fn in_turns(by_code: Vec<Quoted>, by_model: Vec<Quoted>) -> Vec<Value> {
    let ranked = |quotes: Vec<Quoted>, is_model| quotes.into_iter().enumerate().map(move |it| (it, is_model));
    let mut all: Vec<_> = ranked(by_code, false).chain(ranked(by_model, true)).collect();
    all.sort_by_key(|((rank, _), is_model)| (*rank, *is_model));
    let mut kept: Vec<(Quoted, bool)> = Vec::new();
    for ((_, (lines, clause)), is_model) in all {
        // Code may quote two parts of one line, such as the parties' names.
        let is_same = |((other, _), by_model): &&mut (Quoted, bool)| {
            (is_model || *by_model) && other.start < lines.end && lines.start < other.end
        };
        match kept.iter_mut().find(is_same) {
            Some(same) if !is_model => *same = ((lines, clause), false),
            Some(_) => {}
            None => kept.push(((lines, clause), is_model)),
        }
    }
    kept.into_iter().take(MOST_QUOTES).map(|((_, clause), _)| clause).collect()
}

fn clause(case: &Case, Pick { category, chosen }: &Pick, name: &Wording) -> Value {
    let fields = [
        ("category", category.as_str().into()),
        ("name", name.clone().into()),
        ("by", "model".into()),
        ("quote", chosen.quote.without_origins()),
        ("clause", case.contract.line_citation(chosen.line).into()),
    ];
    Value { origin: chosen.quote.origin.clone(), ..Value::record(fields) }
}
