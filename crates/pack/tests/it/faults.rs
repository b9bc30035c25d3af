use countersign_pack::{Pack, PackFiles};

use crate::{Tools, assert_faults, lines, load, load_with};

#[test]
fn a_fault_shows_its_file_line_and_column() {
    let faults = load("outputs:\n  合计: only.total + only.totl").unwrap_err();
    assert_eq!(faults.to_string(), "the pack has 1 fault\npack.yaml:2:25: unknown field `totl`");
    let mut drawn = String::new();
    let handler = miette::GraphicalReportHandler::new_themed(miette::GraphicalTheme::none());
    handler.render_report(&mut drawn, &faults).unwrap();
    assert!(
        drawn.contains("合计: only.total + only.totl") && drawn.contains("did you mean `total`?"),
        "{drawn}"
    );
}

#[test]
fn broken_yaml_is_one_fault() {
    let faults = lines(load("steps:\n  a:\n    when: x: y"));
    assert!(
        matches!(&faults[..], [only] if only.starts_with("3 [:] this is not valid YAML: ") && only.contains(" / check")),
        "{faults:?}"
    );
}

#[test]
fn a_misspelt_or_repeated_key_is_one_fault() {
    assert_faults(
        "steps:
  a: {tol: sum, with: {amounts: [1]}}
  a: {}
  b: {tool: sum, with: {amonts: [a.total]}}
ouputs: {x: b.total}",
        &[
            "2 [tol] unknown key `tol` / did you mean `tool`?",
            "3 [a] the key `a` is given twice / remove or rename one of them",
            "4 [amonts] unknown argument `amonts` / did you mean `amounts`?",
            "5 [ouputs] unknown key `ouputs` / did you mean `outputs`?",
        ],
    );
}

#[test]
fn a_cycle_names_its_steps() {
    let help = "each reads the next or waits for it, so none can start";
    assert_faults(
        "steps:
  outside: {tool: sum, with: {amounts: [a.total]}}
  a: {tool: sum, with: {amounts: [1 + b.total]}}
  b: {tool: sum, with: {amounts: [1]}, after: [c]}
  c: {tool: sum, with: {amounts: [1]}, when: a.total > b.total}
  own: {tool: sum, with: {amounts: [own.total]}}",
        &[
            &format!("3 [b.total] these steps form a cycle: a -> b -> c -> a / {help}"),
            &format!("6 [own.total] these steps form a cycle: own -> own / {help}"),
        ],
    );
}

#[test]
fn unknown_names_of_every_kind_are_reported_together() {
    assert_faults(
        "steps:
  first: {tool: register.ad}
  second: {tool: sum, with: {amounts: inputs.amonts}, after: [frist]}
  third: {gate: {kind: confirm, role: manger, reason: 'See {secnod.total}'}}
  fourth: {agent: {prompt: promt.md, tier: quick, answer: {ok: boolean}}}
reports: [reports/memo.html]",
        &[
            "2 [register.ad] unknown tool `register.ad` / did you mean `register.add`?",
            "3 [amonts] unknown field `amonts` / did you mean `amounts`?",
            "3 [frist] unknown step `frist` / did you mean `first`?",
            "4 [manger] unknown role `manger` / did you mean `manager`?",
            "4 [secnod] unknown name `secnod` / did you mean `second`?",
            "5 [promt.md] unknown file `promt.md` / did you mean `prompt.md`?",
            "5 [quick] unknown tier `quick` / expected one of: fast, standard, deep",
            "6 [reports/memo.html] unknown file `reports/memo.html` / expected one of: columns.yaml, pack.yaml, prompt.md",
        ],
    );
}

#[test]
fn the_users_of_something_at_fault_raise_no_more() {
    assert_faults(
        "inputs: {rows: {type: {list: nuber}}}
data: {columns: colums.yaml}
steps:
  a: {tool: summ}
  b: {tool: shaped, with: {columns: data.columns}}
  c: {for_each: a.items, when: b.cash > SUM(inputs.rows), tool: sum, with: {amounts: item.x}}
outputs: {x: SUM(c.total) + a.anything}",
        &[
            "1 [nuber] unknown type `nuber` / did you mean `number`?",
            "2 [colums.yaml] unknown file `colums.yaml` / did you mean `columns.yaml`?",
            "4 [summ] unknown tool `summ` / did you mean `sum`?",
        ],
    );
}

#[test]
fn arguments_are_checked_against_the_signature() {
    assert_faults(
        r#"steps:
  a: {tool: sum}
  b: {tool: sum, with: {amounts: inputs.amount, colour: 1}}
  c: {tool: sum, with: {amounts: [true], options: {size: 1}}}
  d: {tool: register.release, with: {register: "'r'", key: 7}}
  e: {tool: shaped, with: {columns: inputs.amounts}}"#,
        &[
            "2 [sum] `sum` needs the argument `amounts` / add it under `with`; it is a list in which each item is a number",
            "3 [inputs.amount] `amounts` must be a list in which each item is a number, but it is a number",
            "3 [colour] unknown argument `colour` / expected one of: amounts, options",
            "4 [[true]] `amounts[]` must be a number, but it is true or false",
            "4 [{size: 1}] `options` lacks the field `scale`",
            "5 [7] `key` must be a text, but it is a number",
            "6 [shaped] `shaped` refuses its arguments: `columns` must be a constant list",
        ],
    );
}

#[test]
fn when_and_for_each_must_have_their_types() {
    assert_faults(
        "steps:
  a: {when: inputs.amount, tool: sum, with: {amounts: [1]}}
  b: {for_each: inputs.amount, tool: sum, with: {amounts: [item]}}
  c: {for_each: {in: inputs.amounts, key: item > 1}, when: item > 0, tool: sum, with: {amounts: [item]}}
  d: {tool: sum, with: {amounts: [1]}, retries: many}",
        &[
            "2 [inputs.amount] `when` must be true or false, but it is a number",
            "3 [inputs.amount] `for_each` must be a list, but it is a number",
            "4 [item > 1] `key` must be a text, a number or a date, but it is true or false",
            "4 [item] there is no `item` here / `when` and `in` are for the whole step; `item` is for `key`, `with` and a gate's `reason`",
            "5 [many] expected a whole number from 0 to 10, but found `many`",
        ],
    );
}

#[test]
fn a_step_has_one_kind_and_a_name_of_its_own() {
    assert_faults(
        "steps:
  idle: {title: Nothing}
  both: {rules: r.yaml, tool: sum}
  data: {tool: sum, with: {amounts: [1]}}
  sign-off: {tool: sum, with: {amounts: [data.total]}}
  blank:",
        &[
            "2 [idle] the step `idle` does not say what it does / give it exactly one of: tool, rules, agent, gate",
            "3 [tool] the step `both` has both `rules` and `tool` / give it exactly one of: tool, rules, agent, gate",
            "4 [data] a step cannot be called `data` / these names are taken: inputs, params, data, today, model, item",
            "5 [sign-off] a step cannot be called `sign-off` / use letters, digits and `_`, and no word of the language such as `end` or `in`",
            "6 [blank] expected a mapping, but found nothing",
        ],
    );
}

#[test]
fn a_model_cannot_answer_with_a_bare_value() {
    let why = "so that it points at a source and code reads the value";
    assert_faults(
        "steps:
  a:
    agent:
      prompt: prompt.md
      answer:
        amount: number
        names: {list: text}
        sure: {quoted: boolean}
        kind: {one_of: []}
        row: {x: boolean, y: boolean}",
        &[
            &format!("6 [number] a model cannot answer with a bare number / write {{quoted: number}}, {why}"),
            &format!(
                "7 [text] a model cannot answer with a bare text / write {{quoted: text}}, {why}; for its own words, write `prose`"
            ),
            "8 [boolean] unknown type to quote `boolean` / expected one of: number, date, text",
            "9 [[]] at least one label is needed here",
            "10 [{x: boolean, y: boolean}] this is not a shape / write a word, or a mapping with one of these keys: one_of, field_of, quoted, list, record",
        ],
    );
}

#[test]
fn only_a_supply_gate_takes_values_and_it_must() {
    assert_faults(
        "steps:
  a: {gate: {kind: supply, role: clerk, reason: R}}
  b: {gate: {kind: supply, role: clerk, reason: R, supplies: [amuont], asks: {by: text}}}
  c: {gate: {kind: sign, role: clerk, reason: R, supplies: [amount]}}
  d: {gate: {kind: decide, role: clerk}}",
        &[
            "2 [supply] this supply gate has nothing to supply / list inputs under `supplies`, or fields and their types under `asks`",
            "3 [amuont] unknown input `amuont` / did you mean `amount`?",
            "3 [by] a gate cannot ask for `by` / every gate gives `approved`, `expired`, `by` and `reason`; choose another name",
            "4 [supplies] only a supply gate has `supplies` / write `kind: supply`, or remove this",
            "5 [{kind: decide, role: clerk}] `reason` is missing here / add `reason`. What the person is asked. It may hold `{blanks}`.",
        ],
    );
}

#[test]
fn the_language_is_english_or_chinese() {
    assert_faults("language: fr", &["1 [fr] unknown language `fr` / expected one of: en, zh"]);
    assert_faults(
        "language: inputs.tongue\ninputs: {tongue: {type: {one_of: [en, fr]}}}",
        &["1 [inputs.tongue] `language` must be one of en, zh, but it is one of en, fr"],
    );
}

#[test]
fn faults_in_other_files_are_placed_there_once() {
    let start = "data: {rates: rates.yaml}
steps:
  a: {rules: r.yaml, with: {amount: inputs.amount}}
  b: {rules: r.yaml, with: {amount: a.twice, today: today}}
outputs: {x: b.twice + data.rates.usd}";
    let others = [("r.yaml", "version: 1\nformulas:\n  twice: 2 * amont"), ("rates.yaml", "usd: 1\nusd: 2")];
    let expected = [
        "4 [today] an argument cannot be called `today` / these names are taken here: params, today",
        "rates.yaml:2 [usd] the key `usd` is given twice / remove or rename one of them",
        "r.yaml:3 [amont] unknown name `amont` / did you mean `amount`?",
    ];
    assert_eq!(lines(load_with(start, &others)), expected);
}

#[test]
fn the_manifest_must_be_there_and_in_utf8() {
    let in_gbk = PackFiles::from_iter([("pack.yaml".into(), b"name: a\ntitle: \xd0\xc5\xb4\xfb".to_vec())]);
    assert_eq!(
        lines(Pack::load(in_gbk, &Tools)),
        ["2 [\u{fffd}] the file is not UTF-8 / save it again, with the encoding UTF-8"]
    );
    assert_eq!(lines(Pack::load(PackFiles::from_iter([]), &Tools)), ["1 [] the pack has no such file"]);
}

#[test]
fn a_stand_in_must_be_for_an_output_and_of_its_type() {
    let start = "outputs: {total: inputs.amount}\nmeanwhile: {total: today, totl: 1}";
    let expected = [
        "2 [total] `total` must be a number, but it is a date",
        "2 [totl] unknown output `totl` / did you mean `total`?",
    ];
    assert_faults(start, &expected);
}

#[test]
fn a_waivers_id_that_just_misses_a_rules_is_a_fault() {
    let rules = [("r.yaml", "version: 1\nrules: [{id: not_blocked, title: T, require: x > 0, reason: R}]")];
    let pack = |except: &str| {
        let steps = "steps: {a: {rules: r.yaml, with: {x: inputs.amount}}}";
        load_with(&format!("waivers: {{role: clerk, checks: ['*'], except: [{except}]}}\n{steps}"), &rules)
    };
    let help = "did you mean `not_blocked`? If it is a skill's check, write `not_bloked*`";
    assert_eq!(lines(pack("not_bloked")), [format!("1 [not_bloked] unknown check `not_bloked` / {help}")]);
    let waivers = pack("not_blocked, not_bloked*, balance").unwrap().waivers.unwrap();
    let allowed = ["not_blocked", "not_blocked[7]", "balance", "balanced"].map(|check| waivers.allow(check));
    assert_eq!(allowed, [false, false, false, true]);
}
