use countersign_core::Value;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{LEXICON, quotes, read, read_with};
use crate::harness::tool;

fn clauses(pattern: &str) -> Value {
    let categories = Value::record([("wanted", Value::record([("says", Value::from(pattern))]))]);
    let fragments = Value::record([("not", Value::from("shall not|may not"))]);
    Value::record([("en", Value::record([("fragments", fragments), ("categories", categories)]))])
}

fn matches(pattern: &str, text: &str) -> bool {
    !quotes(&read_with(text, &[("clauses", clauses(pattern))]), "wanted").is_empty()
}

#[test]
fn each_form_matches_what_it_should_and_no_more() {
    for (pattern, yes, no) in [
        ("written consent", "by WRITTEN,  consent", "unwritten consent"),
        ("assign*", "no assignment", "no reassignment"),
        ("a (b|c d) [e] f", "a c d f", "a c f"),
        ("a _ b", "a x b", "a b"),
        ("a .. b", "a x x x x x x x x b", "a x x x x x x x x x b"),
        ("{not} sell", "it may not sell", "it may sell"),
        ("试用期 # 个月", "试用期 ６ 个月", "试用期数个月"),
        ("# 万元", "壹拾贰万元", "数元"),
        ("^ a b $", "a b", "a b c"),
        ("!non exclusive !of", "an exclusive right", "non-exclusive and exclusive of tax"),
        ("a & b &! c", "b then a", "b then a then c"),
        ("cafe", "the café", "the cafeteria"),
    ] {
        assert!(matches(pattern, yes) && !matches(pattern, no), "{pattern}");
    }
}

#[test]
fn a_faulty_pattern_is_refused_at_load_with_its_category_and_cause() {
    for (pattern, cause) in [
        ("(a|b", "`)` is missing"),
        ("a||b", "a choice is empty"),
        ("{nope}", "no fragment `nope`"),
        ("[a]", "no word must be there"),
        ("a , b", "punctuation"),
        ("of*", "3 letters"),
    ] {
        let mut arguments = LEXICON.clone();
        arguments.insert("clauses".into(), clauses(pattern));
        let error = tool("contract.read").signature(&arguments).unwrap_err();
        assert!([cause, pattern, "`wanted`"].iter().all(|part| error.contains(part)), "{error}");
    }
}

/// The plain reading of a pattern of words and gaps, by trying everything.
fn naive(pattern: &[&str], text: &[&str]) -> bool {
    let Some((first, rest)) = pattern.split_first() else { return true };
    let skip = |words: usize| text.get(words..).is_some_and(|text| naive(rest, text));
    match *first {
        ".." => (0..=8).any(skip),
        "_" => skip(1),
        "[a]" => skip(0) || text.first() == Some(&"a") && skip(1),
        "(a b|c)" => text.starts_with(&["a", "b"]) && skip(2) || text.first() == Some(&"c") && skip(1),
        word => text.first() == Some(&word) && skip(1),
    }
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn matching_agrees_with_trying_everything(
        middle in prop::collection::vec(prop::sample::select(vec!["a", "b", "..", "_", "[a]", "(a b|c)"]), 0..5),
        text in prop::collection::vec(prop::sample::select(vec!["a", "b", "c"]), 1..20),
    ) {
        let pattern = [middle.as_slice(), &["b"]].concat();
        let expected = (0..text.len()).any(|start| naive(&pattern, &text[start..]));
        prop_assert_eq!(matches(&pattern.join(" "), &text.join(" ")), expected);
    }

    #[test]
    fn any_opening_is_read_without_a_crash(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "甲方", "：", "（", "）", "(", ")", "\"", "以下简称", "Agreement ", "between ", "and ", "Acme, Inc. ", "é", "。", "\n\n", "__",
        ]), 0..30),
    ) {
        read(&format!("Text {}", pieces.concat()));
    }
}
