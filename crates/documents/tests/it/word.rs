//! Word documents.

use countersign_core::prose::{GridCell, Part, Revision};
use countersign_documents::word::Walk;
use countersign_documents::{Cause, Limit, Reader};

use crate::docx::{Docx, paragraph, run, zipped};
use crate::{lines, prose, read, tables, texts};

const ANN: &str = r#"w:id="1" w:author="Ann" w:date="2027-01-05T09:00:00Z""#;

fn formatted(properties: &str, text: &str) -> String {
    run(text).replace("<w:r>", &format!("<w:r><w:rPr>{properties}</w:rPr>"))
}

fn deleted(text: &str) -> String {
    format!("<w:del {ANN}>{}</w:del>", run(text).replace("w:t", "w:delText"))
}

fn one(inside: &str) -> Vec<u8> {
    Docx::new(&format!("<w:p>{inside}</w:p>")).bytes()
}

fn refusal(bytes: &[u8]) -> Cause {
    Reader::in_process().read_prose("file", bytes).unwrap_err().cause
}

#[test]
fn tracked_changes_are_accepted_and_kept_with_their_author() {
    let inside =
        [run(" Pay in "), deleted("30"), format!("<w:ins {ANN}>{}</w:ins>", run("90")), run(" days")];
    let found = prose(&one(&inside.concat())).paragraphs.remove(0);
    assert_eq!(found.text, "Pay in 90 days");
    let date = Some("2027-01-05T09:00:00Z".into());
    assert_eq!(
        found.revisions,
        [Revision { author: "Ann".into(), date, deleted: "30".into(), inserted: 7..9 }]
    );
}

#[test]
fn deleted_marks_rows_and_moved_text_leave_the_text() {
    let mark = format!("<w:pPr><w:rPr><w:del {ANN}/></w:rPr></w:pPr>");
    let body = [
        format!("<w:p>{mark}{}</w:p>{}", run("One "), paragraph("sentence.")),
        format!("<w:p>{mark}<w:moveFrom {ANN}>{}</w:moveFrom></w:p>", run("Moved")),
        format!(
            "<w:tbl><w:tr><w:trPr><w:del {ANN}/></w:trPr><w:tc>{}</w:tc></w:tr></w:tbl>",
            paragraph("Row")
        ),
        format!("<w:p><w:moveTo {ANN}>{}</w:moveTo></w:p>", run("Moved")),
    ];
    let bytes = Docx::new(&body.concat()).bytes();
    assert_eq!(texts(&bytes), ["One sentence.", "", "", "Moved"]);
    let found = prose(&bytes).paragraphs;
    assert_eq!(
        found.iter().map(|it| &*it.revisions[0].deleted).collect::<Vec<_>>(),
        ["\n", "Moved", "Row", ""]
    );
    assert_eq!(found[3].place.to_string(), "paragraph 5");
}

#[test]
fn vanished_white_and_tiny_text_is_hidden() {
    let styles = r#"<w:style w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>
        <w:style w:styleId="Quiet"><w:basedOn w:val="Base"/></w:style>"#;
    let runs = [
        formatted("<w:vanish/>", "direct"),
        formatted(r#"<w:rStyle w:val="Quiet"/><w:vanish w:val="0"/>"#, "a"),
        formatted(r#"<w:rStyle w:val="Quiet"/>"#, "styled"),
        formatted(r#"<w:color w:val="FFFFFF"/><w:shd w:val="clear" w:fill="000080"/>"#, "b"),
        formatted(r#"<w:color w:val="FEFEFE"/>"#, "white"),
        run("c"),
        formatted(r#"<w:sz w:val="2"/>"#, "tiny"),
    ];
    let found = prose(&Docx::new(&format!("<w:p>{}</w:p>", runs.concat())).part("styles", styles).bytes());
    assert_eq!(found.paragraphs[0].text, "abc");
    assert_eq!(found.paragraphs[0].hidden, ["direct", "styled", "white", "tiny"]);
}

#[test]
fn fields_links_controls_symbols_and_blanks_read_as_printed() {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let underlined = |text| formatted(r#"<w:u w:val="single"/>"#, text);
    let inside = [
        format!(
            "{}<w:r><w:instrText>REF x</w:instrText></w:r>{}{}{}",
            mark("begin"),
            mark("separate"),
            run("4.2"),
            mark("end")
        ),
        format!("<w:hyperlink>{}</w:hyperlink>", run(" R&D ")),
        format!("<w:sdt><w:sdtPr/><w:sdtContent>{}</w:sdtContent></w:sdt>", run("by")),
        [underlined("  "), underlined(" "), run("or"), underlined("  "), underlined("Ann ")].concat(),
        r#"<w:r><w:sym w:font="Wingdings 2" w:char="0052"/><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>"#
            .into(),
    ];
    assert_eq!(texts(&one(&inside.concat())), ["4.2 R&D by___or  Ann ☑☐"]);
}

#[test]
fn a_text_box_is_read_once_after_its_anchor() {
    let content = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("Boxed"));
    let drawn = format!(
        "<w:r><mc:AlternateContent><mc:Choice><w:drawing>{content}</w:drawing></mc:Choice><mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    );
    assert_eq!(texts(&one(&(drawn + &run("Anchor")))), ["Anchor", "Boxed"]);
}

#[test]
fn margins_and_notes_follow_the_body_and_comments_know_their_paragraph() {
    let body =
        format!(r#"{}<w:p/><w:p><w:commentRangeStart w:id="7"/>{}</w:p>"#, paragraph("One"), run("Two"));
    let page = format!(r#"<w:p><w:fldSimple w:instr=" PAGE ">{}</w:fldSimple></w:p>"#, run("3"));
    let docx = Docx::new(&body)
        .part("endnotes", &format!("<w:endnote>{}</w:endnote>", paragraph("Note")))
        .part("footer", &page)
        .part("header", &paragraph("Head"))
        .part("comments", &format!(r#"<w:comment w:id="7" w:author="Bo">{}</w:comment>"#, paragraph("Why?")));
    let found = prose(&docx.bytes());
    let parts: Vec<_> = found.paragraphs.iter().map(|it| (it.text.as_str(), it.part)).collect();
    assert_eq!(
        parts,
        [("One", Part::Body), ("Two", Part::Body), ("Head", Part::Header), ("Note", Part::Note)]
    );
    let comment = &found.comments[0];
    assert_eq!((&*comment.author, &*comment.text, comment.paragraph), ("Bo", "Why?", Some(1)));
}

#[test]
fn merged_and_nested_cells_keep_their_columns() {
    let cell = |text| format!("<w:tc>{}</w:tc>", paragraph(text));
    let wide = format!(r#"<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{}</w:tc>"#, paragraph("Total"));
    let nested = format!("<w:tc><w:tbl><w:tr>{}</w:tr></w:tbl><w:p/></w:tc>", cell("Inner"));
    let rows = format!("<w:tr>{}{nested}{}</w:tr><w:tr>{wide}{}</w:tr>", cell("Bolts"), cell("9"), cell("9"));
    let bytes = Docx::new(&format!("{}<w:tbl>{rows}</w:tbl>", paragraph("Prices"))).bytes();
    assert_eq!(tables(&read(&bytes)), [vec!["Bolts||9", "Total|<|9"], vec!["Inner"]]);
    assert_eq!(lines(&read(&bytes)), ["Prices", "Bolts|9", "Inner", "Total|9"]);
    assert_eq!(prose(&bytes).paragraphs[5].cell, Some(GridCell { table: 0, row: 1, column: 2 }));
}

#[test]
fn line_breaks_part_clauses_and_nothing_else() {
    let inside = ["第一条 地址：", "杭州", "第二条 期限"].map(run).join("<w:r><w:br/></w:r>");
    assert_eq!(texts(&one(&inside)), ["第一条 地址：\n杭州", "第二条 期限"]);
}

#[test]
fn parts_are_found_by_relationship_in_either_namespace() {
    let strict = |(name, text): (String, String)| {
        let text = text.replace(
            "schemas.openxmlformats.org/wordprocessingml/2006",
            "purl.oclc.org/ooxml/wordprocessingml",
        );
        let text = text
            .replace(r#""header.xml"#, r#""/word/../Word/header.xml"#)
            .replace("w:", "x:")
            .replace("xmlns:w", "xmlns:x");
        (
            name.replace("document.xml", "main.xml"),
            format!("\u{FEFF}{}", text.replace("document.xml", "main.xml")),
        )
    };
    let files = Docx::of(&["Body"]).part("header", &paragraph("Head")).part("numbering", "").files();
    let files: Vec<_> = files.into_iter().filter(|file| file.0 != "word/numbering.xml").map(strict).collect();
    assert_eq!(texts(&zipped(&files)), ["Body", "Head"]);
    let walk = Walk::of(&zipped(&files)).unwrap();
    let piece = &walk.paragraph(2).unwrap().runs[0].pieces[0];
    assert_eq!(walk.parts[1].xml.get(piece.element.clone()), Some(r#"<x:t xml:space="preserve">Head</x:t>"#));
}

#[test]
fn what_cannot_be_read_whole_is_refused() {
    let whole = Docx::of(&["Text"]).bytes();
    assert_eq!(refusal(&whole[..whole.len() - 30]), Cause::Truncated);
    assert_eq!(refusal(&Docx::new("<w:p/>").bytes()), Cause::Blank);
    assert!(
        matches!(refusal(&Docx::new("<w:p>").bytes()), Cause::Damaged(why) if why.contains("word/document.xml"))
    );
    assert!(matches!(refusal(&Docx::new("<w:altChunk/>").bytes()), Cause::Unsupported(_)));
    let nested =
        |depth| one(&format!("{}{}{}", "<w:sdt>".repeat(depth), run("Deep"), "</w:sdt>".repeat(depth)));
    assert_eq!(texts(&nested(190)), ["Deep"]);
    assert_eq!(refusal(&nested(5_000)), Cause::Over(Limit::Nesting));
    assert_eq!(refusal(&rust_xlsxwriter::Workbook::new().save_to_buffer().unwrap()), Cause::Workbook);

    let mut bomb = whole;
    let entry = bomb.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_eq!(refusal(&bomb), Cause::Over(Limit::ExpandedBytes));
}

#[test]
fn old_and_encrypted_documents_are_named() {
    for (stream, words) in [("WordDocument", "(DOC)"), ("EncryptedPackage", "password")] {
        let mut file = cfb::CompoundFile::create(std::io::Cursor::new(Vec::new())).unwrap();
        file.create_stream(stream).unwrap();
        assert!(refusal(file.into_inner().get_ref()).to_string().contains(words));
    }
}
