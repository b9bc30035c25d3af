use countersign_core::Decimal;
use countersign_core::numeral::{Notation, format, format_chinese, parse, parse_chinese, round};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(text: &str, notation: Notation) -> Option<String> {
    parse(text, notation).map(|number| number.to_string())
}

#[test]
fn printed_forms_are_read_exactly() {
    for (text, expected) in [
        ("1,234.50", "1234.50"),
        (" $ 1,234 ", "1234"),
        ("HK$1,234", "1234"),
        ("$(2.02)", "-2.02"),
        ("($5,053)", "-5053"),
        ("（１，２３４．５）", "-1234.5"),
        ("−7", "-7"),
        ("7-", "-7"),
        ("+.05", "0.05"),
        ("(0)", "0"),
        ("1 234 567", "1234567"),
        ("1'234.5", "1234.5"),
    ] {
        assert_eq!(read(text, Notation::Point).as_deref(), Some(expected), "{text}");
    }
    assert_eq!(read("1.234,5 €", Notation::Comma).as_deref(), Some("1234.5"));
    assert_eq!(read("1 234,5", Notation::Comma).as_deref(), Some("1234.5"));
}

#[test]
fn anything_doubtful_is_no_number() {
    let too_long = ["9".repeat(30), format!("0.{}1", "0".repeat(28))];
    let doubtful = [
        "",
        "-",
        "—",
        ".",
        "$",
        "()",
        "5%",
        "1.",
        "1,23",
        "1,2345",
        "0,123",
        ",123",
        "1234,567",
        "12 345,678",
        "1 2",
        "1.2.3",
        "1e5",
        "1_000",
        "(5",
        "5)",
        "(-5)",
        "--5",
        "-5-",
        "2030-31",
        "1; 234",
        "1,234.5 6",
        "\u{FFFD}12",
        "12¹",
    ];
    for text in doubtful.into_iter().chain(too_long.iter().map(String::as_str)) {
        assert_eq!(parse(text, Notation::Point), None, "{text}");
    }
}

#[test]
fn halves_round_away_from_zero() {
    assert_eq!([25, -25, 24].map(|tenths| round(Decimal::new(tenths, 1), 0)), [3, -3, 2].map(Decimal::from));
}

#[test]
fn formatting_groups_pads_and_shows_no_negative_zero() {
    assert_eq!(format(Decimal::new(-12_345_675, 1), Some(2)), "-1,234,567.50");
    assert_eq!(format(Decimal::new(999_995, 3), Some(2)), "1,000.00");
    assert_eq!(format(Decimal::new(-4, 3), Some(2)), "0.00");
    assert_eq!(format(Decimal::new(123_400, 3), None), "123.4");
}

fn decimal() -> impl Strategy<Value = Decimal> {
    (any::<[u32; 3]>(), 0..96u32, any::<bool>(), 0..=28u32).prop_map(
        |([low, middle, high], shift, is_negative, scale)| {
            let size = (i128::from(high) << 64 | i128::from(middle) << 32 | i128::from(low)) >> shift;
            Decimal::from_i128_with_scale(if is_negative { -size } else { size }, scale)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_formatted_parses_back_in_either_notation(number in decimal()) {
        let text = format(number, None);
        let swapped = text.replace(',', "_").replace('.', ",").replace('_', ".");
        prop_assert_eq!(parse(&text, Notation::Point), Some(number));
        prop_assert_eq!(parse(&swapped, Notation::Comma), Some(number));
    }

    #[test]
    fn a_parsed_number_has_every_digit_of_its_text(text in "[-($]?[0-9]{1,4}([,. ][0-9]{1,4}){0,2}\\)?|\\PC{0,6}") {
        if let Some(number) = parse(&text, Notation::Point).filter(|_| text.is_ascii()) {
            let digits: String = text.matches(|c: char| c.is_ascii_digit()).collect();
            prop_assert_eq!(Ok(number.mantissa().abs()), digits.parse());
        }
    }

    #[test]
    fn two_grouped_numbers_side_by_side_are_not_one(left in 1..u32::MAX, right in 1_000..u32::MAX) {
        let text = format!("{} {}", format(left.into(), None), format(right.into(), None));
        prop_assert_eq!(parse(&text, Notation::Point), None);
    }
}

#[test]
fn chinese_numerals_are_read_or_refused() {
    for (text, number) in [
        ("十五", 15),
        ("一百零五", 105),
        ("壹拾贰万", 120_000),
        ("两亿零三十", 200_000_030),
        ("二〇二五", 2025),
    ] {
        assert_eq!(parse_chinese(text), Some(number), "{text}");
    }
    for text in ["", "百", "一万五", "十十", "二三十", "一百二百", "三天"] {
        assert_eq!(parse_chinese(text), None, "{text}");
    }
    assert!((0..12_000).all(|number| parse_chinese(&format_chinese(number)) == Some(number.into())));
}
