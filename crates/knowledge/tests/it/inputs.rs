//! How files become passages.

use countersign_documents::Reader;
use countersign_knowledge::{Error, Input, Labels, Passage, Standing};

use crate::home::{Home, day, search};

async fn add(file: &str, bytes: impl AsRef<[u8]>) -> Result<Home, Error> {
    let (home, input) = (Home::new(), Input::read(&Reader::in_process(), file, bytes.as_ref())?);
    home.library.add("base", &[input], &Labels::default(), &|_, _| ()).await?;
    Ok(home)
}

async fn passages(file: &str, bytes: impl AsRef<[u8]>) -> Vec<Passage> {
    add(file, bytes).await.unwrap().latest().passages().to_vec()
}

fn ids(passages: &[Passage]) -> Vec<&str> {
    passages.iter().map(|passage| passage.id.as_str()).collect()
}

#[tokio::test]
async fn json_lines_may_have_whole_numbers_empty_texts_and_windows_habits() {
    let text = "\u{feff}{\"id\": 7, \"text\": \"\"}\r\n\r\n{\"id\": \"b\", \"text\": \" x\", \"from\": \"2026年1月5日\", \"standing\": \"Rejected\"}";
    let read = passages("a.jsonl", text).await;
    assert_eq!(ids(&read), ["7", "b"]);
    assert_eq!(
        (&*read[1].text, read[1].from, read[1].standing),
        (" x", Some(day("2026-01-05")), Some(Standing::Rejected))
    );
    assert_eq!(read[1].source.to_string(), "a.jsonl, line 3");
    assert_eq!(
        passages("a.jsonl", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).await,
        read
    );
    let misspelt =
        Input::from_json_lines("a.jsonl", r#"{"id": 1, "text": "", "untill": "2020-01-01"}"#).unwrap();
    assert_eq!(misspelt.warnings, ["a.jsonl: these fields are not kept: untill"]);
}

#[tokio::test]
async fn a_bad_line_is_refused_with_its_place_and_cause() {
    for (line, cause) in [
        (r#"{"id": 2, "text": "b""#, "one JSON object"),
        (r#"{"text": "b"}"#, "no `id`"),
        (r#"{"id": 2}"#, "no `text`"),
        (r#"{"id": 3.10, "text": "b"}"#, "`id` must be text"),
        (r#"{"id": 1, "text": "b"}"#, "also at a.jsonl, line 1"),
        (r#"{"id": 2, "text": "b", "from": "01/02/2026"}"#, "write the year first"),
        (r#"{"id": 2, "text": "b", "from": "2026-01-02", "until": "2026-01-01"}"#, "before it begins"),
        (r#"{"id": 2, "text": "b", "standing": "maybe"}"#, "accepted or rejected"),
    ] {
        let error = add("a.jsonl", format!("{{\"id\": 1, \"text\": \"a\"}}\n{line}")).await.err().unwrap();
        let message = error.to_string();
        assert!(
            error.is_usage() && message.starts_with("a.jsonl, line 2: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[tokio::test]
async fn a_table_gives_a_passage_for_each_row() {
    let read = passages("p.csv", "Precedents;;\nID;Text;Tags\nP-1;No cap.;\"legal, sales\ntax\"\n").await;
    assert_eq!((ids(&read), &*read[0].text, read[0].tags.len()), (vec!["P-1"], "No cap.", 3));
    assert_eq!(read[0].source.place, "A3");

    let read =
        passages("weights.csv", "What,,How much\nAsset,Class,Weight\nCash,Liquid,0%\nShares,Equity,250%\n")
            .await;
    assert_eq!(ids(&read), ["weights#Cash", "weights#Shares"]);
    assert_eq!(
        (&*read[1].text, &*read[1].class),
        ("Asset: Shares\nClass: Equity\nWeight: 250%", "confidential")
    );
}

#[test]
fn a_stray_line_under_a_table_is_warned_of() {
    let input = Input::read(&Reader::in_process(), "p.csv", b"id,text\nP-1,No cap\nEnd of list\n").unwrap();
    assert_eq!(input.warnings, ["p.csv: rows with no text: 1, the first at A3"]);
}

#[test]
fn a_standing_that_a_table_cannot_give_is_warned_of() {
    let input = Input::read(&Reader::in_process(), "p.csv", b"clause,standing\nNo cap,rejected\n").unwrap();
    assert_eq!(
        input.warnings,
        ["p.csv: with no `text` column, these are only words of each passage: standing"]
    );
}

#[tokio::test]
async fn a_chinese_statute_is_split_at_its_articles() {
    let statute = "虚构港务法\n\n第一章 总则\n\n第一条 为了管理港口，制定本法。\n\n第二条 船舶应当：\n（一）登记；\n（二）缴费。\n\n\
        第二条之一 救生艇不适用本法第二条。\n\n第二章 罚则\n\n第三条 违反的，处以罚款。\n";
    let base = add("港务法.txt", statute).await.unwrap().latest();
    let read = base.passages();
    assert_eq!(ids(read), ["港务法#1", "港务法#2", "港务法#2-1", "港务法#3"]);
    assert!(read[1].text.ends_with("（二）缴费。"));
    assert_eq!((&*read[3].title, &*read[3].number, &*read[3].source.place), ("罚则", "第三条", "line 15"));
    assert_eq!(search(&base, "港务法第2条之一")[0], "港务法#2-1");
}

#[tokio::test]
async fn markdown_is_split_at_headings_whose_ids_outlast_an_insertion() {
    let (title, rest) =
        ("# Fictional Travel Policy\n\n", "## Flights\n\nFly economy.\n\n## Hotels\n\nThree stars.\n");
    assert_eq!(
        ids(&passages("travel.md", [title, rest].concat()).await),
        ["travel#flights", "travel#hotels"]
    );
    let longer = passages("travel.md", [title, "## Scope\n\nAll staff.\n\n", rest].concat()).await;
    assert_eq!(ids(&longer), ["travel#scope", "travel#flights", "travel#hotels"]);
}

#[tokio::test]
async fn a_long_section_is_split_at_its_clauses_and_loses_no_words() {
    let long = "The buyer pays. ".repeat(90);
    let text = format!(
        "Section 1. Scope\n\n1.1 All sales.\n\n1.2 No gifts.\n\nSection 2. Payment\n\n2.1 {long}\n\n2.2 {long}\n\n{long}\n"
    );
    let read = passages("terms.txt", &text).await;
    assert_eq!(ids(&read), ["terms#1", "terms#2", "terms#2.1", "terms#2.2", "terms#2.2+2"]);
    assert!(read.iter().flat_map(|passage| passage.text.split_whitespace()).eq(text.split_whitespace()));
}
