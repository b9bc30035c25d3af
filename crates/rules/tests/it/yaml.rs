use countersign_core::Type;
use countersign_rules::Diagnostic;
use countersign_rules::yaml::File;

use crate::{record, scope, show};

fn faults_as_data(text: &str) -> Vec<String> {
    let file = File::new("a.yaml", text);
    file.parse().map(|root| file.value(&root));
    file.into_faults().iter().map(ToString::to_string).collect()
}

fn faults_as_expressions(text: &str) -> Vec<Diagnostic> {
    let file = File::new("a.yaml", text);
    file.parse().map(|root| file.expression(&root).check(&scope().0));
    file.into_faults()
}

#[test]
fn scalars_are_read_from_their_text() {
    let values = record(
        "{a: 12345678901234567.890, b: 1e3, c: 007, d: '1', e: no, f: 2020-02-29, g: True, h: -0.10, i: .inf}",
    );
    let read: Vec<_> = values.values().map(|value| (show(value), Type::of(value))).collect();
    let expected = [
        ("12345678901234567.890", Type::Number),
        ("1000", Type::Number),
        ("007", Type::Text),
        ("1", Type::Text),
        ("no", Type::Text),
        ("2020-02-29", Type::Date),
        ("true", Type::Boolean),
        ("-0.10", Type::Number),
        (".inf", Type::Text),
    ];
    assert_eq!(read, expected.map(|(text, of_type)| (text.to_owned(), of_type)));
}

#[test]
fn every_fault_in_data_is_reported() {
    let faults =
        faults_as_data("a: 1\n名: 0.12345678901234567890123456789\na: 2\nb: 2021-02-30\n<<: {c: 1}\n");
    let expected = [
        "a.yaml:2:4: `0.12345678901234567890123456789` does not fit in 28 digits",
        "a.yaml:3:1: the key `a` is given twice",
        "a.yaml:4:4: `2021-02-30` is not a date",
        "a.yaml:5:1: YAML merge keys are not supported",
    ];
    assert_eq!(faults, expected);
}

#[test]
fn a_file_that_is_not_one_plain_document_has_one_fault() {
    for (text, start) in [
        ("# nothing\n", "a.yaml:1:1: the file is empty"),
        ("a: 1\n---\nb: 2\n", "a.yaml:3:1: a second YAML document"),
        ("a: !!float 1\n", "a.yaml:1:12: YAML tags are not supported"),
        ("名: 1\nb: c: d\n", "a.yaml:2:5: this is not valid YAML: "),
        ("a: &x [*x]\n", "a.yaml:1:8: "),
    ] {
        let faults = faults_as_data(text);
        assert!(matches!(&faults[..], [only] if only.starts_with(start)), "{faults:?}");
    }
}

#[test]
fn aliases_work_but_cannot_grow_without_bound() {
    assert_eq!(show(&record("a: &x [1, 2]\nb: *x")["b"]), r#"["1","2"]"#);
    let doubling: String = (1..25).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let faults = faults_as_data(&format!("a0: &a0 {}\n{doubling}", "x".repeat(10_000)));
    assert!(faults[0].ends_with("the YAML expands to more than 64 MB"), "{faults:?}");
    assert!(faults_as_data(&("[".repeat(40) + &"]".repeat(40)))[0].ends_with("nested more than 32 deep"));
}

#[test]
fn a_fault_is_underlined_inside_a_scalar_of_any_style() {
    let cases = [
        ("a: 营业收入 + oen", 1, 11),
        ("a: one +\n  one + oen # oen", 2, 9),
        (r#"a: "\"one\" + oen""#, 1, 15),
        (r#"a: "one +\n\tone + oen""#, 1, 20),
        ("a: '''oen'' || oen'", 1, 16),
        ("a: | # one oen\n  one +\n    oen\n", 3, 5),
        ("a: >-\n\n  one\n  + oen\nb: 1", 4, 5),
        ("\u{feff}b: 1\r\na: >\r\n  one\r\n  + oen\r\n", 4, 5),
        ("a: [{b: 1}, {b: oen}]", 1, 17),
        ("a: &x oen\nb: *x", 1, 7),
    ];
    for (text, line, column) in cases {
        let faults = faults_as_expressions(text);
        let found: Vec<_> =
            faults.iter().map(|fault| (fault.line(), fault.column(), fault.underlined())).collect();
        assert_eq!(found, [(line, column, "oen")], "{text}");
    }
}

#[test]
fn a_word_whose_quotes_yaml_took_gets_advice() {
    let faults = faults_as_expressions("a: 'approved'\nb:\n");
    assert!(faults[0].help().unwrap().starts_with(r#"for the text itself write "'approved'"; otherwise, "#));
    assert_eq!(faults[1].to_string(), "a.yaml:2:1: the expression is empty");
}

#[test]
fn a_number_with_a_comma_is_not_taken_for_two() {
    let faults =
        faults_as_data("a: {limit: 1,500}\nb: [2,500, 9]\nc: {rate: 0,5}\nd: [0,5, 1, 500, '1','500']");
    let expected = [
        "a.yaml:1:12: `1,500` would be split at its comma",
        "a.yaml:2:5: `2,500` would be split at its comma",
        "a.yaml:3:11: `0,5` would be split at its comma",
    ];
    assert_eq!(faults, expected);
}

#[test]
fn punctuation_from_another_keyboard_is_named() {
    for (text, remedy) in [
        ("a: “net”\n", "in place of `“`"),
        ("a: [b，c]\n", "in place of `，`"),
        ("a: {b：1}\n", "in place of `：`"),
        ("a: 1\nb：2\nc: 3\n", "in place of `：`"),
        ("a:\n\u{3000}b: 1\n", "in place of U+3000"),
        ("a:\n\tb: 1\n", "no tab"),
    ] {
        let file = File::new("a.yaml", text);
        file.parse();
        let helps: Vec<_> = file
            .into_faults()
            .iter()
            .filter_map(|it| Some(miette::Diagnostic::help(it)?.to_string()))
            .collect();
        assert!(helps.iter().any(|help| help.contains(remedy)), "{text}: {helps:?}");
    }
    assert_eq!(faults_as_data("a: “甲方”是指买方，即“客户”\nb: ['c，d']\n"), [""; 0]);
}

#[test]
fn random_yaml_gives_a_tree_or_a_fault() {
    let pieces = [
        "a", "万", ": ", "：", "- ", "\n", "  ", "\t", "[", "]", "{", "}", ",", "“", "”", "\"", "&x ", "*x",
        "|", "#", "1",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3_000 {
        let text: String = (0..rng.usize(1..16)).filter_map(|_| rng.choice(pieces)).collect();
        let file = File::new("a.yaml", &text);
        let value = file.parse().map(|root| file.value(&root));
        assert!(value.is_some() || file.has_faults(), "{text:?}");
        assert!(file.into_faults().iter().all(|fault| !fault.to_string().is_empty()));
    }
}
