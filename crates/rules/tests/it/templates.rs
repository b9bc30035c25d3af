use countersign_core::{Language, Wording};
use countersign_rules::{Problem, Template, TemplateSyntax};

use crate::scope;

fn template(text: &str) -> Result<Template, Problem> {
    TemplateSyntax::parse(text)?.check(&scope().0)
}

fn fill(text: &str) -> Wording {
    template(text).unwrap().fill(&scope().1)
}

#[test]
fn numbers_are_written_in_the_format_asked_for() {
    let filled = fill("{-1234567.125:amount} {-0.1499:percent} {2 / 3:1} {1500: 0} {2024} {day}");
    assert_eq!(filled, "-1,234,567.13 -14.99% 0.7 1,500 2024 2024-01-31".into());
}

#[test]
fn wordings_lists_and_unknowns_are_filled_in_each_language() {
    let filled = fill("{words}: {countries}; {yes}; {absent:amount}, {void}, {doubtful}");
    assert_eq!(filled.get(Language::En), "Cash: CN, US; yes; missing, undefined, not established");
    assert_eq!(filled.get(Language::Zh), "现金: CN、US; 是; 缺失, 无定义, 未确定");
}

#[test]
fn brackets_and_colons_can_be_written() {
    assert_eq!(fill("{{it's}} {'a}:b' || name}"), "{it's} a}:bAda".into());
}

#[test]
fn faults_are_placed_in_the_whole_text() {
    let cases = [
        ("比率为 {curent.revenue:2}", "curent", "unknown name `curent`"),
        ("a {one:money}", "money", "unknown format `money`"),
        ("a {name:2}", "name", "`name` must be a number, but it is a text"),
        ("a {current}", "current", "`current` is a record, which cannot be put into words"),
        ("a {one", "{", "this `{` has no partner"),
        ("a } b", "}", "this `}` has no partner"),
    ];
    for (text, underlined, message) in cases {
        let problem = template(text).unwrap_err();
        assert_eq!((text.get(problem.span), problem.message.as_str()), (Some(underlined), message));
    }
}

#[test]
fn a_random_template_is_filled_or_has_a_fault_inside_its_text() {
    let pieces = ["{", "}", "{{", "}}", ":", "'", "one", "name", "2", "amount", " ", "万", "/", "("];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3_000 {
        let text: String = (0..rng.usize(1..10)).filter_map(|_| rng.choice(pieces)).collect();
        match template(&text) {
            Ok(template) => {
                assert!(text.contains(['{', '}']) || template.fill(&scope().1) == text.as_str().into())
            }
            Err(problem) => assert!(text.get(problem.span).is_some(), "{text:?}"),
        }
    }
}
