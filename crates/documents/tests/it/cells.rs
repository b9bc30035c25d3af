//! What single cells, headings and typed-in values mean.

use countersign_core::numeral::{self, Notation};
use countersign_core::{Date, Decimal};
use countersign_documents::cells::{self, DateOrder, Flaw, OrderShown, Unit, typed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn number(text: &str) -> Result<String, Flaw> {
    Ok(cells::amount(text, None)?.in_units(0)?.normalize().to_string())
}

#[test]
fn an_amount_is_read_with_its_unit() {
    for (text, expected) in [
        ("1,200.5万", "12005000"),
        ("（１２．５）万元", "-125000"),
        ("(12万)", "-120000"),
        ("12 (万元)", "120000"),
        ("人民币1.5亿元整", "150000000"),
        ("-3千元", "-3000"),
        ("500元", "500"),
        ("壹佰万元整", "1000000"),
        ("$1.5m", "1500000"),
        ("1.5 million EUR", "1500000"),
        ("HK$ 30", "30"),
        ("1.234,5 €", "1234.5"),
        ("1e-05", "0.00001"),
    ] {
        assert_eq!(number(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn words_that_are_no_unit_make_it_no_number() {
    for text in
        ["6m", "12个月", "1万2千", "一", "三四", "5 TON", "12 DR", "5%", "约500", "1,200万以上", "A12", "1e"]
    {
        assert_eq!(number(text), Err(Flaw::NotNumber), "{text}");
    }
    assert_eq!(number("4.40981E+17"), Err(Flaw::Shortened));
    assert_eq!(number("1.250"), Err(Flaw::EitherMark));
}

#[test]
fn a_title_or_heading_gives_its_unit() {
    for (text, power) in [
        ("单位：万元", 4),
        ("金额单位：人民币千元", 3),
        ("单位:万元 币种:人民币", 4),
        ("余额（百万元）", 6),
        ("余额(万)", 4),
        ("余额_亿元", 8),
        ("2024-12-31 万元", 4),
        ("金额（万美元）", 4),
        ("金额（元）", 0),
        ("(In thousands, except per share data)", 3),
        ("Amount $’000", 3),
        ("Budget (£m)", 6),
        ("amount_keur", 3),
        ("Millions of dollars", 6),
    ] {
        assert_eq!(Unit::of(text).powers, [power], "{text}");
    }
}

#[test]
fn an_amount_or_a_name_in_a_title_is_not_a_unit() {
    for text in [
        "编制单位：万达示例公司",
        "单位：千禧示例公司",
        "100万元以上贷款",
        "注册资本：500 万元",
        "五万元",
        "多元化",
        "Thousands Ltd",
        "Loans over $5m",
        "Length (m)",
        "1'000",
    ] {
        assert_eq!(Unit::of(text).powers, [0; 0], "{text}");
    }
}

#[test]
fn a_date_is_read_however_it_is_spelt() {
    for text in [
        "2024/12/31",
        "2024.12.31",
        "２０２４年１２月３１日",
        "24年12月31日",
        "二〇二四年十二月三十一日",
        "2024年12月31日 星期二",
        "20241231",
        "20241231.0",
        "20241231235959",
        "2024-12-31T23:59:59+08:00",
        "2024-12-31 9:05 PM",
        "Tuesday, December 31st, 2024",
        "31-Dec-24",
        "31DEC2024",
        "31.12.2024",
        "12/31/24",
        "45657",
        "45657.75",
    ] {
        assert_eq!(cells::date(text, None), Ok(Date::constant(2024, 12, 31)), "{text}");
    }
}

#[test]
fn a_short_year_is_not_taken_for_a_day() {
    let order = |column: &[&str]| cells::date_order(column.iter().copied());
    assert_eq!(order(&["24/12/31", "24/11/30"]), OrderShown::Doubtful(0));
    assert_eq!(order(&["22/12/31", "23/12/31"]), OrderShown::Doubtful(0));
    assert_eq!(order(&["13/03/26", "30/03/26"]), OrderShown::Settled(Some(DateOrder::DayFirst)));
    assert_eq!(order(&["24/12/31", "98/01/02"]), OrderShown::Settled(Some(DateOrder::YearFirst)));
}

#[test]
fn a_typed_value_with_two_readings_is_refused_with_the_remedy() {
    assert_eq!(typed::number("1,200万"), Ok(12_000_000.into()));
    assert_eq!(typed::number("1.250,50"), Ok(Decimal::new(125_050, 2)));
    for (text, remedy) in
        [("1,5", "a point"), ("15%", "0.15"), ("30 EUR", "currency"), ("1.2E+11", "all its digits")]
    {
        assert!(typed::number(text).unwrap_err().contains(remedy), "{text}");
    }
    assert!(typed::date("01/02/2026").unwrap_err().contains("year first") && typed::date("45657").is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_amount_in_any_unit_reads_back(cents in any::<i32>(), unit in 0..5usize, in_brackets: bool) {
        let (word, size) = [("", 1), ("元", 1), ("千元", 1_000), ("万", 10_000), (" million", 1_000_000)][unit];
        let number = Decimal::new(cents.into(), 2);
        let digits = numeral::format(if in_brackets { number.abs() } else { number }, Some(2));
        let text = if in_brackets && cents < 0 { format!("({digits}){word}") } else { digits + word };
        prop_assert_eq!(cells::amount(&text, Some(Notation::Point)).and_then(|it| it.in_units(0)), Ok(number * Decimal::from(size)));
    }

    #[test]
    fn a_column_of_dates_is_read_rightly_or_refused(days in prop::collection::vec(0..9_000, 1..4), form in 0..4usize) {
        let dates: Vec<Date> = days.iter().map(|days| Date::constant(2001, 1, 1) + jiff::Span::new().days(*days)).collect();
        let texts: Vec<_> = dates.iter().map(|it| it.strftime(["%d/%m/%Y", "%-m/%-d/%Y", "%Y.%-m.%-d", "%d %b %y"][form]).to_string()).collect();
        if let OrderShown::Settled(order) = cells::date_order(texts.iter().map(String::as_str)) {
            prop_assert_eq!(texts.iter().map(|text| cells::date(text, order).unwrap()).collect::<Vec<_>>(), dates);
        }
    }

    #[test]
    fn no_text_upsets_a_reader_of_cells(text in "([0-9]{1,5}|[-/.,() :'eE+%$万元年月日]|单位|dec|in |000|\\PC){0,10}") {
        if cells::amount(&text, None).is_ok() {
            prop_assert!(cells::is_number(&text));
        }
        prop_assert!(cells::date(&text, None).ok().is_none_or(|date| date.year() >= 1800));
        prop_assert!(Unit::of(&text).powers.is_sorted() && text.contains(cells::bare(&text)));
    }
}
