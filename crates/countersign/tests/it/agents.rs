//! What code lets through of a model's answer.

use countersign::model::{Message, Stop};
use countersign::{Origin, Request};
use serde_json::{Value as Json, json};

use crate::fixture::Fixture;

fn quoting(of_type: &str) -> Fixture {
    Fixture::new(&format!(
        "
inputs: {{line: {{type: {{list: text}}}}, secret: {{type: text, optional: true}}}}
steps:
  page: {{tool: lines, with: {{of: inputs.line}}}}
  find: {{agent: {{prompt: prompt.md, answer: {{it: {{quoted: {of_type}}}}}}}, with: {{page: page}}}}
  later: {{when: find.it IS NOT NULL, tool: double, with: {{of: 1}}}}
outputs: {{it: find.it}}
"
    ))
}

const WRITING: &str = "
steps:
  write:
    agent: {prompt: prompt.md, answer: {note: prose}}
    with: {revenue: 1250000000.456, share: 0.1234, cover: 1 / 0}
outputs: {note: write.note}
";

fn pointer(quote: &str) -> Json {
    json!({"it": {"source": "S1", "quote": quote}})
}

async fn quoted(fixture: &Fixture, line: &str, quote: &str) -> Json {
    fixture.json(&fixture.run_with_model(&[&format!("line={line}")], &[pointer(quote)]).await)["outputs"]["it"].clone()
}

async fn written(fixture: &Fixture, prose: &str) -> Json {
    fixture.json(&fixture.run_with_model(&[], &[json!({"note": prose})]).await)["outputs"]["note"]["text"]
        .clone()
}

#[tokio::test]
async fn a_quoted_number_is_read_from_the_source_with_its_sign() {
    let fixture = quoting("number");
    for (line, quote, value) in [
        ("Revenue | 1,250,000 | 900", "1,250,000", "1250000"),
        ("Net loss | $ (2,722) | 33", "2,722", "-2722"),
        ("净利润 | －１２.５０ | 7", "12.50", "-12.50"),
        ("Other | - | 45", "45", "45"),
        ("Pages 10-45", "45", "45"),
        ("Swing | (5) | 5", "(5)", "-5"),
        ("Umsatz | 1 250 000", "1 250 000", "1250000"),
        ("The price is 300.", "price is 300.", "300"),
    ] {
        assert_eq!(quoted(&fixture, line, quote).await, value, "{quote} in {line}");
    }
}

#[tokio::test]
async fn a_quote_that_is_not_one_whole_number_of_the_source_is_refused() {
    let fixture = quoting("number");
    for (line, quote) in [
        ("Revenue | 1,250,000", "12,500,000"),
        ("Revenue | 1,250,000", "250,000"),
        ("Revenue | 1,250,000", "1,250"),
        ("Revenue | 1,250,000", "(1,250,000)"),
        ("Revenue | 1,250.75", "1,250"),
        ("Rate | .75", "75"),
        ("Umsatz | 1 250 000", "250"),
        ("Revenue | 12 | 34", "12 | 34"),
        ("Revenue 12 34", "1234"),
        ("Swing | (5) | 5", "5"),
        ("Revenue | 12", "Revenue"),
        ("Revenue | 12", ""),
    ] {
        assert_eq!(quoted(&fixture, line, quote).await, Json::Null, "{quote} in {line}");
    }
}

#[tokio::test]
async fn dates_and_names_are_read_from_the_source_too() {
    let (dates, names) = (quoting("date"), quoting("text"));
    assert_eq!(quoted(&dates, "于 2025 年 3 月 9 日签订", "2025年3月9日").await, "2025-03-09");
    assert_eq!(quoted(&dates, "Signed on March 9, 2025.", "March 9, 2025").await, "2025-03-09");
    assert_eq!(quoted(&dates, "Signed on 19 March 2025", "9 March 2025").await, Json::Null);
    assert_eq!(quoted(&dates, "Signed on 03/09/2025", "03/09/2025").await, Json::Null);
    assert_eq!(
        quoted(&names, "between Alder  Mills Ltd and us", "Alder Mills Ltd").await,
        "Alder  Mills Ltd"
    );
    assert_eq!(quoted(&names, "between Alder Mills Ltd and us", "Elder Mills Ltd").await, Json::Null);
}

#[tokio::test]
async fn a_refused_answer_goes_back_for_repair_and_the_choice_stays_marked_as_judged() {
    let fixture = quoting("number");
    let replies = [pointer("99"), pointer("42")];
    let case = fixture.run_with_model(&["line=Total | 42", "secret=swordfish"], &replies).await;
    let run = fixture.json(&case);
    assert_eq!(
        run["cost"],
        json!({"usd": "0.02", "model_calls": 2, "input_tokens": 200, "output_tokens": 20})
    );
    assert_eq!(run["steps"][2]["judged_by"], json!(["find"]));
    let origin = json!(case.run.outputs()["it"].origin);
    assert_eq!((&origin["page"], &origin["quote"]), (&json!(7), &json!("42")));
    assert_eq!(origin["chosen_by"]["step"], "find");

    let requests = fixture.world.requests.lock().unwrap();
    let [question, Message::Assistant(reply), Message::User(repair)] = &requests[1].messages[..] else {
        panic!("the second request should extend the first")
    };
    assert_eq!((question, reply.len()), (&requests[0].messages[0], 2));
    assert!(repair.contains("answer.it: that line does not say \"99\""), "{repair}");
    assert!(!json!(*requests).to_string().contains("swordfish"), "an agent sees only its own arguments");
}

#[tokio::test]
async fn after_two_repairs_the_step_is_not_checked() {
    let fixture = quoting("number");
    let run = fixture.json(&fixture.run_with_model(&["line=Total | 42"], &[json!({"it": 987654})]).await);
    assert_eq!(
        (&run["cost"]["model_calls"], &run["checks"][0]["result"]),
        (&json!(3), &json!("not_checked"))
    );
    assert!(!run.to_string().contains("987654"));
}

#[tokio::test]
async fn a_reply_that_did_not_end_properly_is_never_used() {
    let fixture = quoting("number");
    for stop in [Stop::Truncated, Stop::Refused, Stop::Other("schema_enforcement_failed".into())] {
        *fixture.world.replies.lock().unwrap() = [(pointer("42"), stop)].into();
        let request = Request { model: Some("scripted".into()), ..fixture.request(&["line=Total | 42"]) };
        let run = fixture.json(&fixture.home.submit(request).await.unwrap());
        assert_eq!(
            (&run["outputs"]["it"], &run["checks"][0]["result"]),
            (&Json::Null, &json!("not_checked"))
        );
    }
}

#[tokio::test]
async fn with_no_model_a_judgement_is_not_checked_and_nothing_is_sent() {
    let fixture = quoting("number");
    let run = fixture.json(&fixture.run(&["line=Total | 42"]).await);
    assert_eq!(run["checks"][0]["reason"], "No model was given for this run.");
    assert!(fixture.world.requests.lock().unwrap().is_empty());
}

#[tokio::test]
async fn code_fills_the_placeholders_of_prose() {
    let fixture = Fixture::new(WRITING);
    for (prose, text) in [
        ("Revenue was {revenue}, up {share:percent}.", "Revenue was 1,250,000,000.456, up 12.34%."),
        ("One concern: {revenue:billion}, {share}.", "One concern: 1.25 billion, 0.1234."),
        (
            "营业收入{revenue:亿}元，较上一年进一步增长，一年内到期的债务十分有限。",
            "营业收入12.5亿元，较上一年进一步增长，一年内到期的债务十分有限。",
        ),
    ] {
        assert_eq!(written(&fixture, prose).await, text);
    }
    let case = fixture.run_with_model(&[], &[json!({"note": "Up {share:percent}"})]).await;
    let parts = case.run.outputs()["note"].field("parts");
    let judged: Vec<bool> =
        parts.items().map(|part| matches!(part.origin.as_deref(), Some(Origin::Judged { .. }))).collect();
    assert_eq!(judged, [true, false]);
}

#[tokio::test]
async fn prose_with_a_figure_of_the_models_own_is_refused() {
    let fixture = Fixture::new(WRITING);
    for prose in [
        "Revenue was 12,500,000.",
        "Revenue was １２５.",
        "Revenue rose by ½.",
        "Revenue was twelve million.",
        "Revenue rose by one third.",
        "Revenue doubled.",
        "Revenue was a bil\u{200b}lion.",
        "营业收入为一千二百万元。",
        "营业收入增长三成。",
        "营业收入增长百分之五。",
        "流动比率为一点五。",
        "营业收入为壹亿元。",
        "Revenue was {revenue}0.",
        "Revenue was {revenue}m.",
        "营业收入为{revenue}万。",
        "Revenue rose {share}%.",
        "Revenue was -{revenue}.",
        "Revenue was {share}{share}.",
        "Revenue was {share}.{share}",
        "Profit was {profit}.",
        "Profit was {777}.",
        "Cover was {cover}.",
        "Revenue was {revenue:lakh}.",
        "Revenue was {revenue.",
    ] {
        assert_eq!(written(&fixture, prose).await, Json::Null, "{prose}");
    }
}

/// Each case that does not come out as it should, with what it gave.
async fn misread(fixture: &Fixture, cases: &[(&str, &str, Option<&str>)]) -> Vec<String> {
    let mut wrong = Vec::new();
    for (line, quote, expected) in cases {
        let read = quoted(fixture, line, quote).await;
        wrong.extend((read.as_str() != *expected).then(|| format!("{quote} in {line}: {read}")));
    }
    wrong
}

#[tokio::test]
async fn a_quoted_number_takes_the_scale_printed_after_it_and_is_refused_if_sign_or_scale_is_in_doubt() {
    let cases = [
        ("The price is $3.5 million.", "3.5", Some("3500000")),
        ("合同总价为1,250万元", "1,250", Some("12500000")),
        ("Loss | -2 billion", "2 billion", Some("-2000000000")),
        ("Growth of 10%-15%", "15", Some("0.15")),
        ("每日按5‰计付", "5", Some("0.005")),
        ("每日按万分之5计付", "5", None),
        ("a share (12.5%)", "12.5", None),
        ("Payable (30 days)", "30", Some("30")),
        ("Loss for the year | (30)", "30", Some("-30")),
        ("Fee $3m", "3", None),
        ("3 万顺商贸", "3", None),
        ("总价1亿2000万元", "2000", None),
        ("总价1亿2000万元", "1", None),
        ("总价100万元-200万元", "200", None),
        ("Margin | (12.5%)", "12.5", None),
        ("Net loss | (2,722 | )", "2,722", None),
        ("Net loss | (US$2,722)", "2,722", None),
        ("Net loss | -RMB500", "500", None),
        ("Net loss | 500- | 3", "500", None),
        ("Net loss | - 500", "500", None),
        ("净利润为负500元", "500", None),
        ("within thirty (30) days", "30", None),
        ("Five Thousand Dollars ($5,000)", "5,000", None),
    ];
    assert_eq!(misread(&quoting("number"), &cases).await, [""; 0]);
}

#[tokio::test]
async fn quoted_text_cannot_cut_a_number_from_its_digits_sign_or_scale() {
    let cases = [
        ("Revenue 1,250,000 in all", "250,000", None),
        ("Loss -2,722", "2,722", None),
        ("Fee 3 million", "Fee 3", None),
        ("Revenue 1,250,000 in all", "1,250,000 in all", Some("1,250,000 in all")),
    ];
    assert_eq!(misread(&quoting("text"), &cases).await, [""; 0]);
}

#[tokio::test]
async fn prose_cannot_give_a_figure_another_sign_or_scale() {
    let fixture = Fixture::new(&WRITING.replace("cover: 1 / 0", "fee: 4000000, blank: \"''\""));
    let mut wrong = Vec::new();
    for prose in [
        "Revenue was {revenue} and profit -{fee}.",
        "Profit was -${fee}.",
        "Profit was -\u{200b}{fee}.",
        "Profit was -{blank}{fee}.",
        "Profit was minus {fee}.",
        "利润为負{fee}。",
        "The rate is .{fee}",
        "Profit was {fee}\u{200b}{fee}.",
        "Profit was {fee}．{fee}.",
        "Profit was {fee} mln.",
        "Up {share} percentage points.",
        "利润为{fee}多万。",
        "利润过亿。",
        "有三家客户违约。",
    ] {
        wrong.extend(written(&fixture, prose).await.as_str().map(String::from));
    }
    assert_eq!(wrong, [""; 0]);
    assert_eq!(
        written(&fixture, "{fee:billion}, or {share}-{fee}").await,
        "0.004 billion, or 0.1234-4,000,000"
    );
}
