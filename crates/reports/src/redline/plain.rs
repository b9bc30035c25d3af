//! A Word document of the paragraphs of a PDF or a text file, for want of an original to mark.

use countersign_core::prose::{GridCell, Paragraph, Part, Prose};

use crate::ooxml::word;

const A4: &str = concat!(
    r#"<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" "#,
    r#"w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>"#,
);
/// Between the margins, in twentieths of a point.
const TEXT_WIDTH: u32 = 9_026;
const FONT: &str = r#"<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="SimSun"/>"#;
/// Word allows no more.
const MAX_COLUMNS: u32 = 63;

#[derive(Default)]
struct Body {
    xml: String,
    paragraphs: u32,
    /// For each paragraph of the prose, its number here.
    numbers: Vec<u32>,
}

/// The file, and the number in it of each paragraph.
pub(super) fn document(prose: &Prose) -> Result<(Vec<u8>, Vec<u32>), String> {
    let mut body = Body::default();
    let table = |paragraph: &Paragraph| paragraph.cell.map(|cell| cell.table);
    for block in prose.paragraphs.chunk_by(|a, b| table(a).is_some() && table(a) == table(b)) {
        match block {
            [paragraph] if paragraph.cell.is_none() => body.paragraph(paragraph),
            cells => body.table(cells),
        }
    }
    Ok((word::file(&(body.xml + A4), &[], &[])?, body.numbers))
}

/// With its number, which is no longer automatic.
pub(super) fn text_of(paragraph: &Paragraph) -> String {
    paragraph
        .label
        .as_ref()
        .map_or_else(|| paragraph.text.clone(), |label| format!("{label} {}", paragraph.text))
}

impl Body {
    fn paragraph(&mut self, paragraph: &Paragraph) {
        let (keep, bold) = if paragraph.heading.is_some() { ("<w:keepNext/>", "<w:b/>") } else { ("", "") };
        let half_points = if paragraph.part == Part::Body { 22 } else { 18 };
        let run = word::run(&format!(r#"{FONT}{bold}<w:sz w:val="{half_points}"/>"#), &text_of(paragraph));
        self.xml += &format!(r#"<w:p><w:pPr>{keep}<w:spacing w:after="140"/></w:pPr>{run}</w:p>"#);
        self.paragraphs += 1;
        self.numbers.push(self.paragraphs);
    }

    fn blank(&mut self) {
        self.xml += "<w:p/>";
        self.paragraphs += 1;
    }

    fn table(&mut self, paragraphs: &[Paragraph]) {
        let place = |paragraph: &Paragraph| {
            paragraph.cell.map_or((0, 0), |GridCell { row, column, .. }| (row, column.min(MAX_COLUMNS - 1)))
        };
        let columns = paragraphs.iter().map(|it| place(it).1 + 1).max().unwrap_or(1);
        let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
        let borders = sides.map(|side| format!(r#"<w:{side} w:val="single" w:sz="4"/>"#)).concat();
        let grid = format!(r#"<w:gridCol w:w="{}"/>"#, TEXT_WIDTH / columns).repeat(columns as usize);
        self.xml += &format!(
            "<w:tbl><w:tblPr><w:tblBorders>{borders}</w:tblBorders></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
        );
        for row in paragraphs.chunk_by(|a, b| place(a).0 == place(b).0) {
            let mut rest = row.iter().peekable();
            self.xml += "<w:tr>";
            for column in 0..columns {
                self.xml += "<w:tc>";
                let before = self.paragraphs;
                while let Some(paragraph) = rest.next_if(|it| place(it).1 <= column) {
                    self.paragraph(paragraph);
                }
                if self.paragraphs == before {
                    self.blank();
                }
                self.xml += "</w:tc>";
            }
            self.xml += "</w:tr>";
        }
        // Two tables with nothing between them would be one.
        self.xml += "</w:tbl>";
        self.blank();
    }
}
