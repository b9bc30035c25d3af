use countersign_core::model::Tier;
use countersign_core::spend::Meter;
use countersign_core::{Decimal, Type};
use countersign_pack::{Agent, Pack, Shape, StepKind};

use crate::{assert_messages, lines, load, load_with, step};

const TOOLS: &str = "
tools:
  kb.search:
    connection: kb
    version: 1
    description: Searches.
    parameters: {query: {type: text, about: Keywords}, since: {type: date, optional: true}, tags: {list: text}}
    returns: text
  kb_search: {connection: kb, version: 1, description: Searches too., returns: text}";

/// A pack whose step `a` is an agent with these keys, the first of them on line 4.
fn with_agent(keys: &str) -> String {
    let keys = keys.replace('\n', "\n      ");
    let usual = "prompt: prompt.md\n      answer: {risk: {one_of: [low, high]}, total: {quoted: number}}";
    format!(
        "steps:\n  a:\n    agent:\n      {keys}\n      {usual}\n    with: {{budget: inputs.amount}}{TOOLS}"
    )
}

fn agent(pack: &Pack) -> &Agent {
    let agent = if let StepKind::Agent(agent) = &step(pack, "a").kind { Some(agent) } else { None };
    agent.unwrap()
}

#[track_caller]
fn assert_refused(keys: &str, expected: &[&str]) {
    assert_messages(&load(&with_agent(keys)).unwrap_err().0, expected);
}

#[test]
fn a_plain_agent_has_one_phase_with_no_tools() {
    let pack = load(&with_agent("tier: fast")).unwrap();
    let agent = agent(&pack);
    assert!(matches!(&agent.phases[..], [only] if only.tools.is_empty() && only.prompt.is_empty()));
    assert_eq!((agent.plan, agent.calls_per_turn, agent.approver.as_str()), (false, 8, "clerk"));
    assert!(agent.limits.is_empty() && pack.limits.is_empty() && pack.warnings().is_empty());
}

#[test]
fn every_key_reaches_the_agent() {
    let keys = "phases: [{tools: [kb.search]}, {prompt: prompt.md, tools: [kb.search, sum]}]
plan: true
calls_per_turn: 2
limits: {turns: 10, usd: 0.10}
invariants: [{require: answer.total <= budget, reason: 'Over {budget}'}]
escalate: {to: deep, when: answer.risk = 'high'}
ask: {role: manager, asks: {note: text}}
approver: manager";
    let pack = load(&(with_agent(keys) + "\nlimits: {tokens: 9000, seconds: 60, usd: 0}")).unwrap();
    let agent = agent(&pack);
    let phases: Vec<_> =
        agent.phases.iter().map(|phase| (phase.prompt.as_str(), phase.tools.len())).collect();
    assert_eq!(phases, [("", 1), ("Judge.", 2)]);
    assert_eq!((agent.plan, agent.calls_per_turn, agent.approver.as_str()), (true, 2, "manager"));
    assert_eq!(agent.limits, [(Meter::Turns, 10.into()), (Meter::Usd, Decimal::new(1, 1))].into());
    let caps = [(Meter::Tokens, 9000.into()), (Meter::Seconds, 60.into()), (Meter::Usd, Decimal::ZERO)];
    assert_eq!(pack.limits, caps.into());
    assert_eq!(agent.invariants[0].require.text(), "answer.total <= budget");
    assert!(agent.escalation.as_ref().is_some_and(|again| again.to == Tier::Deep && again.when.is_some()));
    assert!(agent.ask.as_ref().is_some_and(|ask| ask.role == "manager" && ask.asks["note"] == Type::Text));
}

#[test]
fn a_model_points_at_arguments_unless_they_are_free() {
    let pack =
        load(&with_agent("tools: [{kb.search: {free: [query]}}, {count: {description: Counts.}}]")).unwrap();
    let tools = &agent(&pack).phases[0].tools;
    let (search, count) = (&tools["kb.search"], &tools["count"]);
    assert_eq!(
        [&search.offered_as, &search.description, &count.description],
        ["kb_search", "Searches.", "Counts."]
    );
    let parameters = search.parameters.values().map(|it| (it.shape.clone(), it.required, it.about.as_str()));
    let expected = [
        (Shape::Words, true, "Keywords"),
        (Shape::Quoted(Type::Date), false, ""),
        (Shape::List(Shape::Quoted(Type::Text).into()), true, ""),
    ];
    assert_eq!(parameters.collect::<Vec<_>>(), expected);
    assert_eq!(count.parameters.keys().collect::<Vec<_>>(), ["options"]);
}

#[test]
fn a_grant_that_a_model_could_not_use_safely_is_refused() {
    assert_refused(
        "tools:
- register.add
- read
- shaped
- kb.serch
- {kb.search: {free: [since, qery]}}
- kb_search
- sum
- sum
- {a: 1, b: 2}",
        &[
            "5 [register.add] an agent cannot call `register.add`: registers are kept by code alone",
            "6 [read] an agent cannot call `read`: a model cannot give `file`, which is a file",
            "7 [shaped] an agent cannot call `shaped`: `columns` must be a constant list",
            "8 [kb.serch] unknown tool `kb.serch`",
            "9 [since] `since` cannot be free: it is a date",
            "9 [qery] unknown parameter `qery`",
            "10 [kb_search] a model would see both `kb.search` and `kb_search` as `kb_search`",
            "12 [sum] the tool `sum` is listed twice",
            "13 [{a: 1, b: 2}] this is not one tool",
        ],
    );
    let long = "x".repeat(65);
    let pack = with_agent(&format!("tools: [{long}]")).replace("kb_search", &long);
    assert_messages(
        &load(&pack).unwrap_err().0,
        &[&format!("4 [{long}] the name `{long}` is too long for a model")],
    );
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    assert_refused(
        "tools: [sum]\nphases: [{}]",
        &["4 [tools] an agent cannot have both `tools` and `phases`"],
    );
    assert_refused("phases: []", &["4 [[]] an agent has from 1 to 16 phases"]);
    assert_refused(
        "plan: true\nphases: [{tools: []}]",
        &["4 [true] an agent with no tools has nothing to plan"],
    );
    assert_refused("plan: true\ntools: [summ]", &["5 [summ] unknown tool `summ`"]);
    assert_refused(
        "escalate: {to: standard}",
        &["4 [standard] `standard` is not above the agent's own tier"],
    );
    assert_refused("escalate: {to: standard}\ntier: fats", &["5 [fats] unknown tier `fats`"]);
}

#[test]
fn limits_roles_and_conditions_are_checked() {
    assert_refused(
        "limits: {turns: 0, usd: -1, euros: 1}
invariants: [{require: answer.total, reason: '{inputs.amount}'}]
escalate: {to: deep, when: answer.risk = 'hihg'}
ask: {role: nobody, asks: {by: text}}
approver: manger",
        &[
            "4 [0] expected a whole number from 1 to 4294967295, but found `0`",
            "4 [-1] expected a number that is not negative, but found `-1`",
            "4 [euros] unknown key `euros`",
            "5 [answer.total] `require` must be true or false, but it is a number",
            "5 [inputs] unknown name `inputs`",
            "6 ['hihg'] unknown label `hihg`",
            "7 [nobody] unknown role `nobody`",
            "7 [by] a gate cannot ask for `by`",
            "8 [manger] unknown role `manger`",
        ],
    );
}

#[test]
fn an_argument_cannot_hide_a_name_of_the_agent() {
    for name in ["answer", "results", "supplied", "params"] {
        let faults = load(&with_agent("tier: fast").replace("budget", name)).unwrap_err();
        assert_messages(&faults.0, &[&format!("7 [{name}] an argument cannot be called `{name}`")]);
    }
}

#[test]
fn examples_have_the_shape_of_the_answer() {
    let load = |examples| load_with(&with_agent("examples: e.yaml"), &[("e.yaml", examples)]);
    let pack =
        load("- {given: 'S1: 1.50 due', answer: {total: {quote: 1.50, source: S1}, risk: low}}").unwrap();
    let example = &agent(&pack).examples[0];
    assert_eq!(example.given, "S1: 1.50 due");
    assert_eq!(example.answer, r#"{"risk":"low","total":{"source":"S1","quote":"1.50"}}"#);
    assert_eq!(
        lines(load("- {given: A, answer: {risk: lo, total: 5}}\n- {given: B, answer: {risk: low}}")),
        [
            "e.yaml:1 [lo] unknown label `lo` / did you mean `low`?",
            "e.yaml:1 [5] expected a mapping, but found `5`",
            "e.yaml:2 [{risk: low}] `total` is missing here",
        ]
    );
}

#[test]
fn crowded_phases_long_signatures_and_missing_descriptions_are_warnings() {
    let load = |tools: usize, parameters: usize, more: &str| {
        let listed = |count, each: fn(usize) -> String| (0..count).map(each).collect::<Vec<_>>().join(", ");
        let names = listed(tools, |index| format!("t{index}"));
        let mut text = with_agent(&format!("tools: [{names}{more}]"));
        for index in 0..tools {
            let parameters =
                listed(if index == 0 { parameters } else { 0 }, |index| format!("p{index}: text"));
            let keys = "connection: c, version: 1, description: D, returns: text";
            text += &format!("\n  t{index}: {{{keys}, parameters: {{{parameters}}}}}");
        }
        load(&if more.is_empty() { text } else { text.replace("description: Searches too., ", "") }).unwrap()
    };
    assert_messages(load(20, 5, "").warnings(), &[]);
    let pack = load(20, 6, ", sum");
    let expected = [
        "4 [tools] 21 tools are offered at once",
        "4 [t0] the tool `t0` has 6 parameters",
        "4 [sum] the tool `sum` has no description",
        "15 [kb_search] the tool `kb_search` has no description",
    ];
    assert_messages(pack.warnings(), &expected);
    assert_eq!(miette::Diagnostic::severity(&pack.warnings()[0]), Some(miette::Severity::Warning));
}

#[test]
fn a_cached_agent_needs_ordered_items_that_begin_alike() {
    let pack = |ordered: bool, with: &str| {
        load(&format!(
            "steps:\n  a:\n    for_each: {{in: [1, 2], ordered: {ordered}}}\n    with: {{{with}}}\n    \
             agent: {{prompt: prompt.md, cache: true, answer: {{rule: {{field_of: rules}}}}}}"
        ))
    };
    let refusal = |ordered, with| lines(pack(ordered, with)).join("\n");
    assert_eq!(
        agent(&pack(true, "rules: inputs, task: item, also: today").unwrap()).shared_arguments,
        Some(1)
    );
    assert!(refusal(false, "rules: inputs, task: item").contains("would all miss the cache"));
    assert!(refusal(true, "task: item, rules: inputs").contains("do not begin alike"));
    assert!(refusal(true, "rule: inputs, task: item").contains("unknown argument `rules`"));
}
