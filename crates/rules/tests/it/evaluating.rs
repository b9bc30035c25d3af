use countersign_core::{Digest, Fields, Language, Origin, Record, Slot, Source, Type, Value};
use countersign_rules::{Expr, Syntax};

use crate::{compile, scope, show};

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(show(&compile(text).unwrap().evaluate(&scope().1)), *expected, "{text}");
    }
}

#[test]
fn a_fall_from_100_to_85_is_exactly_15_percent() {
    assert_values(&[
        ("current.revenue / prior.revenue - 1", "-0.15"),
        ("(85 - 100) / 100 <= -0.15", "true"),
        ("(85.01 - 100) / 100 <= -0.15", "false"),
        ("0.1 + 0.2 = 0.3", "true"),
        ("7 / 2", "3.5"),
        ("1.5e3 + 1e-2 + .5", "1500.51"),
        ("-0", "0"),
    ]);
}

#[test]
fn operators_bind_as_in_sql() {
    assert_values(&[
        ("1 + 2 * 3 - 8 / 4 / 2", "6"),
        ("-one - 1", "-2"),
        ("NOT one = 2 AND yes", "true"),
        ("yes OR yes AND false", "true"),
        ("one + 1 BETWEEN 2 AND 3 AND yes", "true"),
        ("one + absent IS NULL", "true"),
        ("one not between 0 and 1", "false"),
        ("one != 2 and one <> 3", "true"),
    ]);
}

#[test]
fn exact_operands_are_never_rounded() {
    assert_values(&[
        ("1e28 + 0.1", "Undefined: `1e28 + 0.1` does not fit in 28 digits"),
        ("1e-15 * 1.5e-14", "Undefined: `1e-15 * 1.5e-14` does not fit in 28 digits"),
        ("1e28 * 10", "Undefined: `1e28 * 10` does not fit in 28 digits"),
        ("1e28 + 1 / 4", "Undefined: `1e28 + 1 / 4` does not fit in 28 digits"),
        ("1e28 + ROUND(1 / 3, 2)", "Undefined: `1e28 + ROUND(1 / 3, 2)` does not fit in 28 digits"),
        ("1e-28 / 10", "Undefined: `1e-28 / 10` does not fit in 28 digits"),
        ("999999999999.99 * 999999999999.99", "999999999999980000000000.0001"),
    ]);
}

#[test]
fn quotients_may_be_used_further_even_in_another_expression() {
    assert_values(&[
        ("1 / 3", "0.3333333333333333333333333333"),
        ("ROUND(1 / 3 * 365 + 1000, 4)", "1121.6667"),
    ]);
    let third = compile("1 / 3").unwrap().evaluate(&Record::new());
    let values = Record::from([("one".into(), third)]);
    assert_eq!(show(&compile("ROUND(one * 1234567.89, 2)").unwrap().evaluate(&values)), "411522.63");
}

#[test]
fn division_by_zero_names_the_divisor_in_both_languages() {
    let value = compile("5 / (one - 1) + 1").unwrap().evaluate(&scope().1);
    assert_eq!(show(&value), "Undefined: division by zero (`(one - 1)` is 0)");
    assert_eq!(value.as_unknown().unwrap().cause.get(Language::Zh), "除数为零（`(one - 1)` 为 0）");
}

#[test]
fn an_unknown_is_passed_on_with_its_cause() {
    assert_values(&[
        ("absent * 0", "Missing: it is absent"),
        ("absent <> 1", "Missing: it is absent"),
        ("NOT doubtful > 1", "Unsettled: it is doubtful"),
        ("GREATEST(1, absent)", "Missing: it is absent"),
        ("CASE WHEN void > 0 THEN 1 ELSE 2 END", "Undefined: it is void"),
        ("CASE WHEN yes THEN 1 WHEN void > 0 THEN 2 END", "1"),
        ("CASE WHEN NOT yes THEN 1 END", "Missing: no branch of the CASE applies"),
        ("absent > 0 AND false", "false"),
        ("absent > 0 OR true", "true"),
        ("absent > 0 OR false", "Missing: it is absent"),
        ("1 IN (absent, 1)", "true"),
        ("2 NOT IN (absent, 1)", "Missing: it is absent"),
        ("absent NOT IN (empty)", "Missing: it is absent"),
        ("NULLIF(1, doubtful)", "Unsettled: it is doubtful"),
    ]);
}

#[test]
fn only_a_missing_value_is_null() {
    assert_values(&[
        ("COALESCE(absent, NULL, 2)", "2"),
        ("COALESCE(absent, NULL)", "Missing: it is absent"),
        ("COALESCE(doubtful, 0)", "Unsettled: it is doubtful"),
        ("COALESCE(1 / 0, 0)", "Undefined: division by zero (`0` is 0)"),
        ("COALESCE(absent + doubtful, 0)", "Unsettled: it is doubtful"),
        ("absent IS NULL AND one IS NOT NULL", "true"),
        ("doubtful IS NOT NULL", "Unsettled: it is doubtful"),
        ("absent IS UNKNOWN AND doubtful IS UNKNOWN AND void IS UNKNOWN AND one IS NOT UNKNOWN", "true"),
        ("NULLIF(one, 1)", "Missing: `one` is 1"),
        ("NULLIF(one, 0)", "1"),
        ("NULLIF(one, absent)", "1"),
        ("1 IN (gappy.amount)", "true"),
        (
            "COALESCE(2 IN (gappy.amount), FALSE)",
            "Unsettled: an item of `gappy.amount` is unknown: value is missing",
        ),
    ]);
}

#[test]
fn a_pack_can_say_why_there_is_no_value() {
    let text = "CASE WHEN one > 5 THEN 1 ELSE UNDEFINED('equity is negative', '权益为负') END";
    let value = compile(text).unwrap().evaluate(&scope().1);
    assert_eq!(show(&value), "Undefined: equity is negative");
    assert_eq!(value.as_unknown().unwrap().cause.get(Language::Zh), "权益为负");
    assert_values(&[("UNSETTLED('no grade for ' || name) + 1", "Unsettled: no grade for Ada")]);
}

#[test]
fn rounding_goes_half_away_from_zero() {
    assert_values(&[
        ("ROUND(2.5)", "3"),
        ("ROUND(-2.5)", "-3"),
        ("round(0.125, 2)", "0.13"),
        ("ROUND(-0.004, 2)", "0"),
        ("ROUND(1, 0.5)", "Undefined: `ROUND(1, 0.5)` needs a whole number within range"),
        ("ABS(-1.5) + LEAST(3, 2, 4) + GREATEST(-1, -2)", "2.5"),
    ]);
}

#[test]
fn aggregates_need_every_item() {
    assert_values(&[
        ("SUM(lines.amount)", "0.3"),
        ("AVG(lines.amount)", "0.15"),
        ("MAX(lines.amount) - MIN(lines.amount)", "0.1"),
        ("COUNT(lines) || '/' || COUNT_IF(lines.paid)", "2/1"),
        ("ANY(lines.paid) AND NOT ALL(lines.paid)", "true"),
        ("yes = ANY(lines.paid)", "true"),
        ("SUM(nested.found)", "6"),
        (
            "COALESCE(SUM(gappy.amount), 0)",
            "Unsettled: an item of `gappy.amount` is unknown: value is missing",
        ),
        ("COUNT(gappy.amount)", "Unsettled: an item of `gappy.amount` is unknown: value is missing"),
        ("COUNT(empty)", "0"),
        ("SUM(empty)", "Missing: `empty` is empty"),
        ("ALL(empty)", "Missing: `empty` is empty"),
        ("'US' IN (countries) AND name NOT IN (countries, 'DE') AND name NOT IN (empty)", "true"),
    ]);
}

#[test]
fn month_ends_stay_month_ends() {
    assert_values(&[
        ("ADD_MONTHS(day, 1)", "2024-02-29"),
        ("ADD_MONTHS(DATE '2023-02-28', 1)", "2023-03-31"),
        ("ADD_MONTHS(DATE '2024-02-28', 1)", "2024-03-28"),
        ("ADD_MONTHS(DATE '2023-01-30', 1)", "2023-02-28"),
        ("ADD_MONTHS(DATE '2024-06-30', -6)", "2023-12-31"),
        ("MONTHS_BETWEEN(DATE '2023-12-31', DATE '2024-06-30')", "6"),
        ("MONTHS_BETWEEN(DATE '2024-01-15', DATE '2024-03-14')", "1"),
        ("MONTHS_BETWEEN(current.end, day)", "-11"),
        ("DAYS_BETWEEN(day, DATE '2024-03-01')", "30"),
        ("ADD_DAYS(day, -31) < day", "true"),
        ("ADD_DAYS(day, 1e9)", "Undefined: `ADD_DAYS(day, 1e9)` needs a whole number within range"),
    ]);
}

#[test]
fn names_may_be_chinese_or_words_of_sql() {
    let names = "current prior data key value year language date unknown interval select user current_date position \
                 cast exists array text timestamp like collate at filter over xml e x n b r _hidden 营业收入";
    for name in names.split(' ') {
        let fields = Fields::from([(name.into(), Type::record([(name, Type::Number)]))]);
        let values = Record::from([(name.into(), Value::record([(name, 2_u32.into())]))]);
        let text = format!("CASE WHEN {name} IS NULL THEN 0 ELSE ABS({name}.{name}) * {name}.{name} END");
        let expr = Syntax::parse(&text).and_then(|syntax| syntax.check(&fields));
        assert_eq!(expr.map(|expr| show(&expr.evaluate(&values))), Ok("4".into()), "{name}");
    }
    assert_values(&[
        ("current.case + \"营业收入\"", "87"),
        ("CASE grade WHEN 'B' THEN NULL WHEN 'A' THEN current.end END", "2024-12-31"),
        ("'it''s ' || 1.50 || ' \\n'", "it's 1.5 \\n"),
    ]);
}

#[test]
fn a_selected_value_keeps_its_origin_and_a_new_one_is_computed() {
    let source = Source {
        file: "report.pdf".into(),
        digest: Digest::of("report"),
        page: Some(7),
        area: None,
        cell: None,
        quote: "1".into(),
        paragraph: None,
        line: None,
        ocr: None,
        chosen_by: None,
    };
    let mut values = scope().1;
    values.insert("one".into(), Value::from(1_u32).with_origin(Origin::Read(source.clone())));
    let trace = |expr: Expr| expr.trace(&values, &Slot::of("step"), "total", "3");
    for text in ["one", "COALESCE(absent, one)", "CASE WHEN yes THEN one END"] {
        assert_eq!(trace(compile(text).unwrap()).source(), Some(&source), "{text}");
    }
    let both = Expr::record(
        [("a".into(), compile("one").unwrap()), ("b".into(), compile("one + one * absent").unwrap())].into(),
    );
    let both = trace(both);
    assert_eq!(both.field("a").source(), Some(&source));
    let origin = both.field("b").origin.unwrap();
    let Origin::Computed(computation) = &*origin else { panic!("{origin:?}") };
    assert_eq!(
        (&*computation.by, &*computation.version, &*computation.formula),
        ("total", "3", "one + one * absent")
    );
    assert_eq!(computation.inputs, [values["one"].to_operand("one"), values["absent"].to_operand("absent")]);
}

#[test]
fn values_of_the_wrong_type_give_an_unknown() {
    let values = Record::from([("one".into(), "text".into()), ("yes".into(), 1_u32.into())]);
    for text in ["one + 1", "one > 0", "yes AND true", "CASE WHEN yes THEN 1 ELSE 2 END", "ABS(one)"] {
        assert!(
            show(&compile(text).unwrap().evaluate(&values)).ends_with("a value of the wrong type"),
            "{text}"
        );
    }
}

#[test]
fn expressions_are_the_same_only_if_their_trees_are() {
    let same = |a, b| compile(a).unwrap().is_same(&compile(b).unwrap());
    assert!(same("round(one*2)", "(ROUND( (one) * 2 ))") && same("one != 1", "\"one\" <> 1"));
    let distinct = [
        "one",
        "absent",
        "1.0",
        "1.00",
        "'1.0'",
        "one + 1",
        "one - 1",
        "1 + one",
        "one - 1 - 1",
        "one - (1 - 1)",
        "one < 1",
        "one <= 1",
        "one IN (1)",
        "one NOT IN (1)",
        "one IN (1, 2)",
        "one IS NULL",
        "one IS UNKNOWN",
        "ABS(one)",
        "ROUND(one)",
        "yes AND yes",
        "yes OR yes",
        "CASE yes WHEN yes THEN yes END",
        "CASE WHEN yes THEN yes ELSE yes END",
    ];
    for (a, b) in distinct.iter().flat_map(|a| distinct.map(|b| (*a, b))) {
        assert_eq!(same(a, b), a == b, "{a} and {b}");
    }
}
