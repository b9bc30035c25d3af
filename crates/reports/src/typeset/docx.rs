//! A Word document, with real styles, so that its reader can restyle it and build a table of contents.

use std::collections::HashMap;

use super::look::{
    BULLET, END_MARGIN, FURNITURE_MARGIN, PAGE_HEIGHT, PAGE_WIDTH, SIDE_MARGIN, SPACE_AFTER_TABLE,
    TEXT_WIDTH, TINY,
};
use super::{Block, Document, Frame, Line, Paragraph, Role, Row, Run, Style, Table, measure};
use crate::cell::Tone;
use crate::ooxml::escape;
use crate::ooxml::word::{self, Part};
use crate::palette::{INK, RULE, STRONG_RULE};

/// Arial has the widths that columns are measured by.
const FONTS: &str =
    r#"<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="Microsoft YaHei" w:cs="Arial"/>"#;

pub(crate) fn write(document: &Document) -> Result<Vec<u8>, String> {
    let mut body = Body::default();
    for anchor in document.paragraphs().into_iter().flat_map(|paragraph| &paragraph.anchors) {
        let number = body.bookmarks.len();
        body.bookmarks.entry(anchor).or_insert((number, false));
    }
    for block in &document.blocks {
        match block {
            Block::Paragraph(paragraph) => body.paragraph(paragraph, ""),
            Block::Table(table) => body.table(table),
        }
    }
    let [width, height, side, end, furniture] =
        [PAGE_WIDTH, PAGE_HEIGHT, SIDE_MARGIN, END_MARGIN, FURNITURE_MARGIN].map(twentieths);
    body.xml += &format!(
        r#"<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="{end}" w:right="{side}" w:bottom="{end}" w:left="{side}" w:header="{furniture}" w:footer="{furniture}" w:gutter="0"/></w:sectPr>"#
    );
    // Without it Word opens the file in its mode for old documents.
    let settings = r#"<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>"#;
    let parts = [
        Part { kind: "styles", root: "styles", content: styles() },
        Part { kind: "numbering", root: "numbering", content: numbering() },
        Part { kind: "settings", root: "settings", content: settings.into() },
        Part { kind: "header", root: "hdr", content: header(document) },
        Part { kind: "footer", root: "ftr", content: footer(document) },
    ];
    word::file(&body.xml, &parts, &body.links)
}

fn twentieths(points: f32) -> u32 {
    (points * 20.0).round() as u32
}

#[derive(Default)]
struct Body<'d> {
    xml: String,
    /// Each anchor's number, and whether it has been written.
    bookmarks: HashMap<&'d str, (usize, bool)>,
    /// The addresses outside the document.
    links: Vec<&'d str>,
}

impl<'d> Body<'d> {
    /// `properties` must be in the order of the schema.
    fn paragraph(&mut self, paragraph: &'d Paragraph, properties: &str) {
        self.xml +=
            &format!(r#"<w:p><w:pPr><w:pStyle w:val="{}"/>{properties}</w:pPr>"#, style_id(paragraph.role));
        for anchor in &paragraph.anchors {
            if let Some((number, written @ false)) = self.bookmarks.get_mut(anchor.as_str()) {
                *written = true;
                self.xml += &format!(
                    r#"<w:bookmarkStart w:id="{number}" w:name="_{number}"/><w:bookmarkEnd w:id="{number}"/>"#
                );
            }
        }
        for Run { text, style } in &paragraph.runs {
            let run = word::run(&run_properties(style), text);
            match style.link.as_deref().and_then(|link| self.target(link)) {
                Some(target) => self.xml += &format!("<w:hyperlink {target}>{run}</w:hyperlink>"),
                None => self.xml += &run,
            }
        }
        self.xml += "</w:p>";
    }

    fn target(&mut self, link: &'d str) -> Option<String> {
        if let Some(anchor) = link.strip_prefix('#') {
            return Some(format!(r#"w:anchor="_{}""#, self.bookmarks.get(anchor)?.0));
        }
        // Word opens a file, but not at a page.
        let address = link.split('#').next()?;
        let known = self.links.iter().position(|known| *known == address).unwrap_or_else(|| {
            self.links.push(address);
            self.links.len() - 1
        });
        Some(format!(r#"r:id="link{known}""#))
    }

    fn table(&mut self, table: &'d Table) {
        let widths: Vec<u32> =
            measure::columns(table, &measure::helvetica).into_iter().map(twentieths).collect();
        let [across, down] = <[f32; 2]>::from(table.frame.padding()).map(twentieths);
        let borders = match table.frame {
            Frame::Ruled => border("bottom", 4, RULE) + &border("insideH", 4, RULE),
            Frame::Notice(tone) => border("left", 18, tone.ink()),
            Frame::Verdict(tone) => border("top", 18, tone.ink()) + &border("bottom", 4, RULE),
        };
        let margins = [("top", down), ("left", across), ("bottom", down), ("right", across)]
            .map(|(side, width)| format!(r#"<w:{side} w:w="{width}" w:type="dxa"/>"#));
        let grid: String = widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)).collect();
        self.xml += &format!(
            r#"<w:tbl><w:tblPr><w:tblW w:w="{}" w:type="dxa"/><w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>{}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"#,
            twentieths(TEXT_WIDTH),
            margins.concat(),
        );
        table.head.iter().for_each(|head| self.row(table, head, &widths, true));
        table.rows.iter().for_each(|row| self.row(table, row, &widths, false));
        // Two tables with nothing between them would be one.
        let gap = twentieths(SPACE_AFTER_TABLE);
        self.xml += &format!(
            r#"</w:tbl><w:p><w:pPr><w:spacing w:after="0" w:line="{gap}" w:lineRule="exact"/></w:pPr></w:p>"#
        );
    }

    fn row(&mut self, table: &Table, row: &'d Row, widths: &[u32], is_head: bool) {
        /// Word cuts off a row that may not split and is taller than a page.
        const MOST_BYTES_UNSPLIT: usize = 600;
        let bytes: usize = row.iter().flatten().flat_map(|it| &it.runs).map(|run| run.text.len()).sum();
        let whole = if bytes <= MOST_BYTES_UNSPLIT { "<w:cantSplit/>" } else { "" };
        let (repeated, keep) = if is_head { ("<w:tblHeader/>", "<w:keepNext/>") } else { ("", "") };
        let frame = match table.frame {
            _ if is_head => format!(
                r#"<w:tcBorders>{}</w:tcBorders><w:vAlign w:val="bottom"/>"#,
                border("bottom", 6, STRONG_RULE)
            ),
            Frame::Notice(tone) => shading(tone.wash()),
            _ => String::new(),
        };
        self.xml += &format!("<w:tr><w:trPr>{whole}{repeated}</w:trPr>");
        for ((cell, width), is_figure) in row.iter().zip(widths).zip(&table.figures) {
            self.xml += &format!(r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{frame}</w:tcPr>"#);
            let side = if *is_figure { r#"<w:jc w:val="right"/>"# } else { "" };
            for (position, paragraph) in cell.iter().enumerate() {
                let is_spaced = position == 0 && paragraph.role.look().before > 0.0;
                let spacing = if is_spaced { r#"<w:spacing w:before="0"/>"# } else { "" };
                self.paragraph(paragraph, &[keep, spacing, side].concat());
            }
            if cell.is_empty() {
                self.xml +=
                    &format!(r#"<w:p><w:pPr><w:pStyle w:val="{}"/></w:pPr></w:p>"#, style_id(Role::Small));
            }
            self.xml += "</w:tc>";
        }
        self.xml += "</w:tr>";
    }
}

fn border(side: &str, eighths: u32, colour: u32) -> String {
    format!(r#"<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="{colour:06X}"/>"#)
}

fn shading(colour: u32) -> String {
    format!(r#"<w:shd w:val="clear" w:color="auto" w:fill="{colour:06X}"/>"#)
}

fn run_properties(style: &Style) -> String {
    let parts = [
        style.bold.then(|| "<w:b/>".into()),
        (style.line == Some(Line::Through)).then(|| "<w:strike/>".into()),
        style.colour.map(|colour| format!(r#"<w:color w:val="{colour:06X}"/>"#)),
        style.is_tiny.then(|| format!(r#"<w:sz w:val="{}"/>"#, twentieths(TINY) / 10)),
        (style.line == Some(Line::Under)).then(|| r#"<w:u w:val="single"/>"#.into()),
        style.shade.map(shading),
    ];
    parts.into_iter().flatten().collect()
}

/// Word knows the first six by these names.
fn style_name(role: Role) -> &'static str {
    match role {
        Role::Title => "Title",
        Role::Kicker => "Subtitle",
        Role::Section => "heading 1",
        Role::Heading => "heading 2",
        Role::Body => "Body Text",
        Role::Item => "List Bullet",
        Role::Opinion => "Opinion",
        Role::Note => "Note",
        Role::Code => "Command",
        Role::Head => "Table Head",
        Role::Cell => "Table Text",
        Role::Small => "Table Note",
        Role::Figure => "Key Figure",
    }
}

fn style_id(role: Role) -> String {
    style_name(role).replace(' ', "").replace("heading", "Heading")
}

fn styles() -> String {
    // This is the language of Latin text. Were it Chinese, lines would break inside numbers.
    let mut xml = format!(
        r#"<w:docDefaults><w:rPrDefault><w:rPr>{FONTS}<w:sz w:val="19"/><w:lang w:val="en-GB" w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault></w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>"#
    );
    for role in Role::ALL {
        let look = role.look();
        let [before, after, line] = [look.before, look.after, look.leading()].map(twentieths);
        let (early, late) = match role {
            Role::Section => {
                (format!("<w:pBdr>{}</w:pBdr>", border("bottom", 8, INK)), r#"<w:outlineLvl w:val="0"/>"#)
            }
            Role::Heading => (String::new(), r#"<w:outlineLvl w:val="1"/>"#),
            Role::Item => (r#"<w:numPr><w:numId w:val="1"/></w:numPr>"#.into(), ""),
            _ => (String::new(), ""),
        };
        xml += &format!(
            r#"<w:style w:type="paragraph" w:styleId="{}"><w:name w:val="{}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{}<w:widowControl/>{early}<w:spacing w:before="{before}" w:after="{after}" w:line="{line}" w:lineRule="exact"/>{late}</w:pPr><w:rPr>{}<w:sz w:val="{}"/></w:rPr></w:style>"#,
            style_id(role),
            style_name(role),
            if look.keeps_with_next { "<w:keepNext/>" } else { "" },
            run_properties(&Style { bold: look.bold, colour: Some(look.colour), ..Style::default() }),
            twentieths(look.size) / 10,
        );
    }
    xml
}

fn numbering() -> String {
    let (indent, bullet) = (twentieths(Role::Item.look().indent), escape(BULLET));
    format!(
        r#"<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="bullet"/><w:pStyle w:val="ListBullet"/><w:lvlText w:val="{bullet}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{indent}" w:hanging="{indent}"/></w:pPr></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"#
    )
}

fn header(document: &Document) -> String {
    let style = run_properties(&Style { bold: true, colour: Some(Tone::Bad.ink()), ..Style::default() });
    let mark = word::run(&style, document.draft_mark.unwrap_or_default());
    format!(
        r#"<w:p><w:pPr><w:pStyle w:val="{}"/><w:jc w:val="right"/></w:pPr>{mark}</w:p>"#,
        style_id(Role::Body)
    )
}

fn footer(document: &Document) -> String {
    let field = |code: &str| format!(r#"<w:fldSimple w:instr="{code}">{}</w:fldSimple>"#, word::run("", "1"));
    let runs = [
        word::run("", &(document.running_title() + "\t")),
        field("PAGE"),
        word::run("", " / "),
        field("NUMPAGES"),
    ];
    format!(
        r#"<w:p><w:pPr><w:pStyle w:val="{}"/><w:tabs><w:tab w:val="right" w:pos="{}"/></w:tabs></w:pPr>{}</w:p>"#,
        style_id(Role::Small),
        twentieths(TEXT_WIDTH),
        runs.concat(),
    )
}
