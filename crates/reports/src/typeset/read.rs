//! From the HTML of the built-in blocks to paragraphs and tables. Of any other element the text is kept.

use countersign_core::Language;
use countersign_core::event::Status;
use countersign_documents::xml::{Element, Node};

use super::{Block, Cell, Document, Frame, Line, Paragraph, Role, Row, Run, Style, Table};
use crate::Subject;
use crate::cell::Tone;
use crate::palette::{FAINT, LINK};

/// Word allows no more.
const MAX_COLUMNS: usize = 63;
const USUAL_ADDRESS: &str = "B10";

impl Document {
    pub(crate) fn read(html: &str, subject: &Subject) -> Result<Self, String> {
        let element = |name: &str| {
            let (start, end) = (html.find(&format!("<{name}"))?, format!("</{name}>"));
            html.get(start..html.rfind(&end)? + end.len())
        };
        // A page that does not extend the built-in one may have no element around it.
        let whole = format!("<main>{html}</main>");
        let body = Element::parse(element("main").or_else(|| element("body")).unwrap_or(&whole))
            .map_err(|cause| format!("{cause}; to be set, a page must close every tag, as in <br/>"))?;
        let title = element("title").and_then(|it| Element::parse(it).ok().map(|it| it.text().into_owned()));
        let mut flow = Flow::default();
        flow.within(&body, Role::Body, &Style::default());
        let mark = if subject.language == Language::Zh { "草稿" } else { "DRAFT" };
        Ok(Self {
            title: title.unwrap_or_else(|| subject.pack.name.clone()).trim().into(),
            language: subject.language,
            draft_mark: (subject.status != Status::Completed).then_some(mark),
            blocks: flow.finish(),
        })
    }
}

/// Its recursion is bounded by the depth that an [`Element`] may have.
#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    open: Paragraph,
}

impl Flow {
    fn finish(mut self) -> Vec<Block> {
        self.close();
        self.blocks
    }

    /// An empty paragraph hands its anchors on to the next.
    fn close(&mut self) {
        while let Some(last) = self.open.runs.last_mut() {
            last.text.truncate(last.text.trim_end_matches([' ', '\n']).len());
            if !last.text.is_empty() {
                return self.blocks.push(Block::Paragraph(std::mem::take(&mut self.open)));
            }
            self.open.runs.pop();
        }
    }

    fn text(&mut self, text: &str, role: Role, style: &Style) {
        let mut follows_space = self.open.runs.last().is_none_or(|run| run.text.ends_with([' ', '\n']));
        let mut kept = String::with_capacity(text.len());
        for c in text.chars() {
            match c {
                _ if role == Role::Code => kept.push(c),
                _ if c.is_ascii_whitespace() => kept.extend((!follows_space).then_some(' ')),
                _ => kept.push(c),
            }
            follows_space = c.is_ascii_whitespace();
        }
        match self.open.runs.last_mut() {
            _ if kept.is_empty() => return,
            Some(last) if last.style == *style => last.text += &kept,
            _ => self.open.runs.push(Run { text: kept, style: style.clone() }),
        }
        self.open.role = role;
    }

    fn within(&mut self, element: &Element, role: Role, style: &Style) {
        for node in element.nodes() {
            match node {
                Node::Text(text) => self.text(&text, role, style),
                Node::Element(child) => self.element(child, role, style),
            }
        }
    }

    fn element(&mut self, element: &Element, role: Role, style: &Style) {
        let class = element.attribute("class").unwrap_or_default();
        let has = |name: &str| class.split(' ').any(|it| it == name);
        let tone = class.split(' ').find_map(|name| Tone::called(name).ok()).unwrap_or(Tone::Plain);
        let own_role = match element.name {
            "nav" | "style" | "script" | "head" => return,
            "br" => return self.close(),
            "table" => return self.table(ruled(element, &class)),
            "aside" => return self.table(notice(element, tone)),
            "div" if has("verdict") => return self.table(verdict(element, tone)),
            "h1" => Role::Title,
            "h2" => Role::Section,
            "h3" | "h4" | "summary" => Role::Heading,
            "p" if has("kicker") => Role::Kicker,
            "p" if has("note") || has("facts") => Role::Note,
            "li" => Role::Item,
            "pre" => Role::Code,
            "small" | "dt" => Role::Small,
            "p" | "div" | "dd" | "section" | "article" | "blockquote" | "header" | "ul" | "ol" => role,
            _ => return self.inline(element, role, &inline_style(element, &class, tone, style)),
        };
        self.close();
        self.open.anchors.extend(element.attribute("id"));
        let own_style = match own_role {
            Role::Code | Role::Small => Style::default(),
            _ => style.clone(),
        };
        self.within(element, own_role, &own_style);
        self.close();
    }

    fn inline(&mut self, element: &Element, role: Role, style: &Style) {
        self.open.anchors.extend(element.attribute("id"));
        if style.is_tiny {
            // Two spaces are as wide as a digit, so the figures before `B9` and `B10` stay in line.
            let address = element.text();
            let padding = "\u{a0}".repeat(2 * USUAL_ADDRESS.len().saturating_sub(address.len()));
            self.text(&format!("\u{a0}\u{a0}{address}{padding}"), role, style);
        } else {
            self.within(element, role, style);
        }
    }

    fn table(&mut self, table: Table) {
        self.close();
        if table.all_rows().any(|row| !row.is_empty()) {
            self.blocks.push(Block::Table(table));
        }
    }
}

fn inline_style(element: &Element, class: &str, tone: Tone, outer: &Style) -> Style {
    let outer = outer.clone();
    let toned = |tone: Tone| Style { colour: Some(tone.ink()), shade: Some(tone.wash()), ..outer.clone() };
    match (element.name, class.split(' ').next()) {
        ("b" | "strong", _) => Style { bold: true, ..outer },
        ("a", _) => Style { link: element.attribute("href"), colour: outer.colour.or(Some(LINK)), ..outer },
        ("del", _) => Style { line: Some(Line::Through), ..toned(Tone::Bad) },
        ("ins", _) => Style { line: Some(Line::Under), ..toned(Tone::Good) },
        (_, Some("tag")) => Style { bold: true, ..toned(tone) },
        (_, Some("cell")) => Style { is_tiny: true, colour: Some(FAINT), ..Style::default() },
        (_, Some("faint")) => Style { colour: Some(FAINT), ..outer },
        _ => outer,
    }
}

/// A table inside it gives up its grid.
fn cell(element: &Element, role: Role, style: &Style) -> Cell {
    let mut flow = Flow::default();
    flow.within(element, role, style);
    let paragraphs = flow.finish().into_iter().flat_map(|block| match block {
        Block::Paragraph(paragraph) => vec![paragraph],
        Block::Table(table) => table.head.into_iter().chain(table.rows).flatten().flatten().collect(),
    });
    paragraphs.collect()
}

fn ruled(table: &Element, class: &str) -> Table {
    let rows = table.children.iter().flat_map(|part| [part].into_iter().chain(&part.children));
    let mut rows = rows.filter(|row| row.name == "tr").peekable();
    let head = rows.next_if(|row| row.child("th").is_some()).map(|it| row(it, Role::Head));
    let mut table = Table {
        frame: Frame::Ruled,
        head,
        rows: rows.map(|it| row(it, Role::Cell)).collect(),
        figures: Vec::new(),
    };
    let columns = table.all_rows().map(Vec::len).max().unwrap_or(0);
    table.head.iter_mut().chain(&mut table.rows).for_each(|row| row.resize(columns, Cell::new()));
    table.figures =
        (1..=columns).map(|column| class.split(' ').any(|it| it == format!("r{column}"))).collect();
    table
}

fn row(row: &Element, role: Role) -> Row {
    let style = Style { bold: row.attribute("class").as_deref() == Some("total"), ..Style::default() };
    let mut cells: Row = row.children.iter().map(|it| cell(it, role, &style)).collect();
    let surplus: Cell = cells.split_off(cells.len().min(MAX_COLUMNS)).concat();
    cells.last_mut().into_iter().for_each(|last| last.extend(surplus.iter().cloned()));
    if let Some(first) = cells.iter_mut().flatten().next() {
        first.anchors.extend(row.attribute("id"));
    }
    cells
}

fn notice(aside: &Element, tone: Tone) -> Table {
    let mut cell = cell(aside, Role::Body, &Style::default());
    tint(&mut cell, Role::Heading, Role::Heading, tone);
    Table { frame: Frame::Notice(tone), head: None, rows: vec![vec![cell]], figures: vec![false] }
}

fn verdict(verdict: &Element, tone: Tone) -> Table {
    let mut row = Row::new();
    for part in &verdict.children {
        if part.name == "dl" {
            let ink = Style { colour: Some(Role::Figure.look().colour), ..Style::default() };
            row.extend(part.children.iter().map(|measure| cell(measure, Role::Figure, &ink)));
        } else {
            row.push(cell(part, Role::Body, &Style::default()));
        }
    }
    row.truncate(MAX_COLUMNS);
    row.iter_mut().for_each(|cell| tint(cell, Role::Section, Role::Opinion, tone));
    Table {
        frame: Frame::Verdict(tone),
        head: None,
        figures: (0..row.len()).map(|at| at > 0).collect(),
        rows: vec![row],
    }
}

fn tint(cell: &mut Cell, from: Role, to: Role, tone: Tone) {
    for paragraph in cell.iter_mut().filter(|paragraph| paragraph.role == from) {
        paragraph.role = to;
        paragraph.runs.iter_mut().for_each(|run| run.style.colour = Some(tone.ink()));
    }
}
