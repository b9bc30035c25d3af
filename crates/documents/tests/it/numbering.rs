//! Word's automatic numbering.

use crate::docx::{Docx, run};
use crate::prose;

fn level(depth: u32, format: &str, pattern: &str, more: &str) -> String {
    format!(
        r#"<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/>{more}<w:lvlText w:val="{pattern}"/></w:lvl>"#
    )
}

/// Definition 0 with lists 1 and 2. The second has some overrides.
fn numbering(levels: &[String], overrides: &str) -> String {
    let list = |id, inside| format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="0"/>{inside}</w:num>"#);
    format!(
        r#"<w:abstractNum w:abstractNumId="0">{}</w:abstractNum>{}{}"#,
        levels.concat(),
        list(1, ""),
        list(2, overrides)
    )
}

fn item((list, depth): &(u32, u32)) -> String {
    format!(
        r#"<w:p><w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list}"/></w:numPr></w:pPr>{}</w:p>"#,
        run("x")
    )
}

fn labels(docx: Docx) -> String {
    let labels = prose(&docx.bytes()).paragraphs.into_iter().map(|it| it.label.unwrap_or("-".into()));
    labels.collect::<Vec<_>>().join(" ")
}

fn count(numbering: &str, items: &[(u32, u32)]) -> String {
    labels(Docx::new(&items.iter().map(item).collect::<String>()).part("numbering", numbering))
}

#[test]
fn levels_count_restart_and_print_as_defined() {
    let levels = [
        level(0, "chineseCountingThousand", "第%1条", ""),
        level(1, "decimal", "%1.%2", "<w:isLgl/>"),
        level(2, "lowerRoman", "(%3)", r#"<w:lvlRestart w:val="1"/>"#),
    ];
    let items = [0, 1, 2, 1, 2, 0, 2, 1].map(|depth| (1, depth));
    assert_eq!(count(&numbering(&levels, ""), &items), "第一条 1.1 (i) 1.2 (ii) 第二条 (i) 2.2");
}

#[test]
fn lists_of_one_definition_count_together_unless_one_starts_afresh() {
    let levels = [level(0, "decimal", "%1.", "")];
    let items = [(1, 0), (2, 0), (2, 0), (0, 0), (9, 0)];
    assert_eq!(count(&numbering(&levels, ""), &items), "1. 2. 3. - -");
    let afresh = r#"<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>"#;
    assert_eq!(count(&numbering(&levels, afresh), &items), "1. 7. 8. - -");
    let lettered =
        format!(r#"<w:lvlOverride w:ilvl="0">{}</w:lvlOverride>"#, level(0, "upperLetter", "%1)", ""));
    assert_eq!(count(&numbering(&levels, &lettered), &items), "1. B) C) - -");
}

#[test]
fn numbers_are_printed_in_their_formats() {
    for (format, start, expected) in [
        ("chineseCountingThousand", 105, "一百零五"),
        ("chineseCounting", 21, "二十一"),
        ("chineseLegalSimplified", 12, "壹拾贰"),
        ("ideographTraditional", 3, "丙"),
        ("decimalEnclosedCircle", 4, "④"),
        ("decimalZero", 7, "07"),
        ("lowerLetter", 28, "bb"),
        ("upperRoman", 49, "XLIX"),
        ("ordinal", 22, "22nd"),
        ("bullet", 1, "-"),
    ] {
        let level =
            level(0, format, "%1", "").replace(r#"start w:val="1""#, &format!(r#"start w:val="{start}""#));
        assert_eq!(count(&numbering(&[level], ""), &[(1, 0)]), expected);
    }
}

#[test]
fn styles_bring_their_numbers_and_a_deleted_paragraph_takes_none() {
    let styles = r#"<w:style w:styleId="A"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
        <w:style w:styleId="B"><w:basedOn w:val="A"/></w:style><w:style w:styleId="C"><w:basedOn w:val="B"/></w:style>
        <w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>"#;
    let levels = [
        level(0, "decimal", "%1", r#"<w:pStyle w:val="A"/>"#),
        level(1, "decimal", "%1.%2", r#"<w:pStyle w:val="B"/>"#),
    ];
    let styled = |style| format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{}</w:p>"#, run("x"));
    let gone = r#"<w:p><w:pPr><w:pStyle w:val="A"/><w:rPr><w:del w:author="Ann"/></w:rPr></w:pPr></w:p>"#;
    let body = ["A", "B", "C", "Loop"].map(styled).concat() + gone + &styled("A");
    let docx = Docx::new(&body).part("styles", styles).part("numbering", &numbering(&levels, ""));
    assert_eq!(prose(&docx.bytes()).paragraphs[0].heading, Some(1));
    assert_eq!(labels(docx), "1 1.1 1.2 - 2");
}

#[test]
fn a_numbered_paragraph_needs_no_numbering_part() {
    assert_eq!(labels(Docx::new(&item(&(1, 0)))), "-");
}
