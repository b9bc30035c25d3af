//! Pages set as DOCX and PDF, and read back as users' files are.

use std::path::Path;

use countersign_core::event::Status;
use countersign_documents::Reader;
use countersign_reports::{Error, Fonts, Subject, Templates};

use crate::fixture::{parts, subject};

const PAGE: &str = r##"{% extends "builtin/page.html" %}{% import "builtin/html.jinja" as ui %}{% block body %}
{% set body %}{{ ui.paragraph(outputs.text) }}{{ ui.paragraph(ui.link("Onward", "#row-140")) }}
{% call ui.table(["Ledger", "Balance"], "lr") %}{% for n in range(150) %}{{ ui.row(["Account " ~ n, n], "row-" ~ n) }}{% endfor %}
{{ ui.row([outputs.long, ""]) }}{% endcall %}{% endset %}{{ ui.section("one", "Balances", body) }}{% endblock %}"##;

fn saying(text: &str) -> Subject {
    subject([("text", text.into()), ("long", ("lengthy ".repeat(1500) + "Finis").into())])
}

fn set(page: &str, ending: &str, subject: &Subject, fonts: Fonts) -> Result<Vec<u8>, Error> {
    let templates = Templates::load([("reports/memo.html", page)])?.with_fonts(fonts);
    Ok(templates.render(&format!("reports/memo.{ending}"), subject)?.unwrap())
}

fn installed() -> Fonts {
    Fonts::new(Vec::new(), Path::new(""), true)
}

fn pages(pdf: &[u8]) -> Vec<String> {
    let document = Reader::in_process().read("memo.pdf", pdf).unwrap();
    document.pages.iter().map(|page| page.lines.iter().map(|line| line.text() + "\n").collect()).collect()
}

#[test]
fn every_page_of_a_pdf_has_the_tables_head_its_number_and_the_draft_mark() {
    for fonts in [Fonts::default(), installed()] {
        let pages = pages(&set(PAGE, "pdf", &saying("Hello"), fonts).unwrap());
        assert!(pages.len() > 3);
        for (page, number) in pages.iter().zip(1..) {
            let wanted = ["Ledger", "DRAFT", &format!("{number} / {}", pages.len())];
            assert!(wanted.iter().all(|words| page.contains(words)), "{page}");
        }
        let all = pages.concat();
        assert_eq!(
            [all.matches("Account").count(), all.matches("lengthy").count(), all.matches("Finis").count()],
            [150, 1500, 1]
        );
    }
    let signed = Subject { status: Status::Completed, ..saying("Hello") };
    assert!(!pages(&set(PAGE, "pdf", &signed, Fonts::default()).unwrap()).concat().contains("DRAFT"));
}

#[test]
fn with_no_font_chinese_is_left_to_the_viewer_and_nothing_is_blank() {
    let pdf = set(PAGE, "pdf", &saying("资产负债表 😀"), Fonts::default()).unwrap();
    let raw = String::from_utf8_lossy(&pdf);
    assert!(
        ["/STSong-Light", "/UniGB-UCS2-H", "<8D444EA78D1F503A8868>", "[U+1F600]"]
            .iter()
            .all(|it| raw.contains(it))
    );
    assert_eq!(set(PAGE, "pdf", &saying("资产负债表 😀"), Fonts::default()).unwrap(), pdf);
}

#[test]
fn a_configured_font_that_is_not_there_is_an_error() {
    let fonts = Fonts::new(vec!["house.otf".into()], Path::new(""), false);
    assert!(set(PAGE, "pdf", &saying(""), fonts).unwrap_err().message.contains("house.otf"));
}

#[test]
fn a_word_document_has_styles_repeated_heads_links_and_page_numbers() {
    let parts = parts(&set(PAGE, "docx", &saying("Hello"), Fonts::default()).unwrap());
    let wanted =
        [r#"<w:pStyle w:val="Heading1"/>"#, "<w:tblHeader/>", r#"w:anchor="_141""#, r#"w:name="_141""#];
    assert!(wanted.iter().all(|it| parts["word/document.xml"].contains(it)));
    assert!(parts["word/footer.xml"].contains("NUMPAGES") && parts["word/header.xml"].contains("DRAFT"));
}

#[test]
fn text_from_the_run_stays_text() {
    let text = "</p></main><h1>&amp; </w:t> ]]> ) Tj \\ <a href='x'>";
    let docx = set(PAGE, "docx", &saying(text), Fonts::default()).unwrap();
    assert_eq!(Reader::in_process().read_prose("memo.docx", &docx).unwrap().paragraphs[1].text, text);
    assert!(pages(&set(PAGE, "pdf", &saying(text), Fonts::default()).unwrap())[0].contains(text));
}

#[test]
fn a_page_that_is_not_well_formed_says_what_to_change() {
    let fault = set("<p>One<br>two</p>", "docx", &saying(""), Fonts::default()).unwrap_err();
    assert!(fault.file == "reports/memo.html" && fault.message.contains("<br/>"), "{fault}");
}
