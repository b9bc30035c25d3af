use countersign_core::{Date, Decimal, numeral};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Measure, Quantity, Unit, read};

fn only(text: &str) -> Quantity {
    let mut found = read(text);
    assert_eq!(found.len(), 1, "{text}: {found:?}");
    found.remove(0)
}

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

/// As on a cheque. `with_zero` writes the 零 that may follow 元.
fn capitals(cents: u64, with_zero: bool) -> String {
    let digit = |digit: u64| "零壹贰叁肆伍陆柒捌玖".chars().nth(digit as usize).unwrap();
    let (whole, mut text, mut skipped) = (cents / 100, String::new(), false);
    for place in (0..12).rev() {
        let value = whole / 10u64.pow(place) % 10;
        if value > 0 {
            text.extend((skipped && !text.is_empty()).then_some('零'));
            text.push(digit(value));
            text.push_str(["", "拾", "佰", "仟"][place as usize % 4]);
        }
        skipped = value == 0;
        if place % 4 == 0 && !(whole / 10u64.pow(place)).is_multiple_of(10_000) {
            text.push_str(["", "万", "亿"][place as usize / 4]);
        }
    }
    let coin = |value, unit| if value > 0 { format!("{}{unit}", digit(value)) } else { String::new() };
    let coins = coin(cents / 10 % 10, "角") + &coin(cents % 10, "分");
    if coins.is_empty() {
        text + "圆正"
    } else {
        format!("{text}元{}{coins}", if with_zero { "零" } else { "" })
    }
}

#[test]
fn amounts_shares_and_multiples_are_read_exactly() {
    let cases = [
        ("总价为人民币壹拾贰万元整。", "120000"),
        ("价款１，２５０．５０元", "1250.5"),
        ("借款1.5亿元", "150000000"),
        ("定金25万，", "250000"),
        ("a fee of US$1.5 million", "1500000"),
        ("One Hundred and Twenty Thousand Dollars", "120000"),
        ("百分之十五点四", "0.154"),
        ("每日万分之五", "0.0005"),
        ("千分之3", "0.003"),
        ("日0.5‰", "0.0005"),
        ("月息2分", "0.02"),
        ("月息一分五厘", "0.015"),
        ("年息2分", "0.2"),
        ("one-half of one percent (0.5%)", "0.005"),
        ("一年期贷款市场报价利率的四倍", "4"),
    ];
    for (text, number) in cases {
        let quantity = only(text);
        assert_eq!(
            (quantity.measure.number(), quantity.is_disputed()),
            (Some(decimal(number)), false),
            "{text}"
        );
    }
}

#[test]
fn periods_keep_their_unit() {
    let cases = [
        ("期限三年", "3", Unit::Year),
        ("一年半", "1.5", Unit::Year),
        ("半个月", "0.5", Unit::Month),
        ("within thirty (30) days", "30", Unit::Day),
        ("a 12-month term", "12", Unit::Month),
        ("十五个工作日内", "15", Unit::WorkingDay),
        ("ten Business Days", "10", Unit::WorkingDay),
    ];
    for (text, count, unit) in cases {
        assert_eq!(only(text).measure, Measure::Period(decimal(count), unit), "{text}");
    }
}

#[test]
fn other_numbers_are_not_quantities() {
    for text in [
        "2027年度",
        "每月5日前",
        "第三年",
        "一式两份",
        "1,000台",
        "年满18周岁",
        "一万五元",
        "三五天",
        "03/04/2027",
    ] {
        assert_eq!(read(text), [], "{text}");
    }
}

#[test]
fn words_and_figures_that_differ_are_disputed() {
    for text in
        ["壹拾贰万元整（¥102,000.00）", "102000元，大写：壹拾贰万元", "sixty (30) days", "ten percent (15%)"]
    {
        assert!(only(text).is_disputed(), "{text}");
    }
    assert_eq!(read("首付一万元，20000元于交货后支付").len(), 2);
    assert_eq!(only("2027年2月30日").measure, Measure::NoSuchDate);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn capitals_agree_with_their_figures(digits in prop::collection::vec(prop_oneof![Just(0u64), 0..10u64], 1..13), with_zero: bool) {
        let cents = digits.iter().fold(0, |sum, digit| sum * 10 + digit) + 100;
        let amount = Decimal::new(cents as i64, 2);
        let pair = |amount| format!("人民币{}（¥{}）", capitals(cents, with_zero), numeral::format(amount, Some(2)));
        prop_assert_eq!(only(&pair(amount)).in_words.and_then(Measure::number), Some(amount));
        prop_assert!(!only(&pair(amount)).is_disputed());
        prop_assert!(only(&pair(amount + Decimal::new(1, 2))).is_disputed());
    }

    #[test]
    fn a_date_is_the_same_in_every_form(year in 1990..2100i16, month in 1..=12i8, day in 1..=28i8) {
        let date = Date::new(year, month, day).unwrap();
        for form in ["%Y年%-m月%-d日", "%Y 年 %m 月 %d 日", "%Y-%m-%d", "%B %-d, %Y", "%-d %b %Y", "%-dth day of %B, %Y"] {
            prop_assert_eq!(only(&date.strftime(form).to_string()).measure, Measure::Date(date));
        }
    }

    #[test]
    fn quantities_are_ordered_parts_of_any_text(text in "([0-9一十万亿壹元角分年月日%（）(),.¥ 半点]|百分之|ten |million |days){0,40}") {
        let mut from = 0;
        for Quantity { range, .. } in read(&text) {
            prop_assert!(range.start >= from && text.get(range.clone()).is_some_and(|part| !part.is_empty()));
            from = range.end;
        }
    }
}
