//! The inside of a paragraph: its runs, with tracked changes, fields and hidden text.

use std::ops::Range;

use countersign_core::prose::Revision;

use super::styles::{Backdrop, Format, Styles};
use super::xml::Element;
use super::{Piece, Run, glyphs};

/// The tracked changes that a piece of the document stands in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tracking<'e> {
    pub inserted: Option<&'e Element<'e>>,
    pub deleted: Option<&'e Element<'e>>,
}

impl<'e> Tracking<'e> {
    /// Adds the change that an element marks, if it marks one.
    pub(super) fn with(self, mark: &'e Element<'e>) -> Self {
        match mark.name {
            "ins" | "moveTo" | "cellIns" => Self { inserted: Some(mark), ..self },
            "del" | "moveFrom" | "cellDel" => Self { deleted: Some(mark), ..self },
            _ => self,
        }
    }

    /// Adds the changes that the properties of a row, a cell or a paragraph mark hold.
    pub(super) fn with_properties(self, properties: Option<&'e Element<'e>>) -> Self {
        properties.into_iter().flat_map(|it| &it.children).fold(self, Self::with)
    }
}

/// What holds for all the runs of a paragraph.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting<'e> {
    pub styles: &'e Styles,
    pub format: Format,
    pub backdrop: Backdrop,
    pub tracking: Tracking<'e>,
    /// Its tabs draw a line to write on.
    pub has_ruled_tabs: bool,
    /// It is printed on every page, so the page number saved in it means nothing.
    pub is_running: bool,
}

#[derive(Debug, Default)]
struct Field {
    code: String,
    is_showing: bool,
}

fn counts_pages(code: &str) -> bool {
    code.split_whitespace().next().is_some_and(|name| matches!(name, "PAGE" | "NUMPAGES" | "SECTIONPAGES"))
}

/// A paragraph as far as it has been read.
#[derive(Debug, Default)]
pub(super) struct Draft<'e> {
    pub text: String,
    pub runs: Vec<Run>,
    pub revisions: Vec<Revision>,
    pub hidden: Vec<String>,
    /// The ids of the comments that start here.
    pub comments: Vec<String>,
    /// The contents of the text boxes that are anchored here.
    pub boxes: Vec<(&'e Element<'e>, Tracking<'e>)>,
    underlined: Vec<Range<usize>>,
    /// How long the text was when something was last hidden.
    hidden_at: Option<usize>,
    /// The fields that are open, innermost last. They end with the paragraph, so an unclosed one hides no more.
    fields: Vec<Field>,
}

impl<'e> Draft<'e> {
    pub(super) fn read(&mut self, parent: &'e Element<'e>, setting: Setting<'e>) {
        for child in parent.shown() {
            match child.name {
                "r" => self.run(child, setting),
                "commentRangeStart" => self.comments.extend(child.parsed("id")),
                "fldSimple"
                    if setting.is_running && child.attribute("instr").is_some_and(|it| counts_pages(&it)) => {
                }
                name if name.ends_with("Pr") => {}
                _ => self.read(child, Setting { tracking: setting.tracking.with(child), ..setting }),
            }
        }
    }

    fn run(&mut self, run: &'e Element<'e>, setting: Setting<'e>) {
        let properties = run.child("rPr");
        let format = setting.styles.run_format(properties, setting.format);
        let font = properties.and_then(|it| it.child("rFonts")?.attribute("ascii"));
        let mut pieces = Vec::new();
        for child in &run.children {
            let is_ruled =
                format.is_underlined == Some(true) || (child.name == "tab" && setting.has_ruled_tabs);
            let Some(text) = self.text_of(child, font.as_deref(), is_ruled, setting) else { continue };
            let is_blank = text.trim().is_empty();
            if let Some(mark) = setting.tracking.deleted {
                self.revise(mark, &text, 0);
            } else if format.is_vanished == Some(true) || (!is_blank && format.is_illegible(setting.backdrop))
            {
                self.hide(&text);
            } else if format.is_struck == Some(true) && !is_blank {
                // Words that are struck through by hand are deleted too, by no one in particular.
                self.revise(&Element::default(), &text, 0);
            } else {
                if let Some(mark) = setting.tracking.inserted {
                    self.revise(mark, "", text.len());
                }
                let range = self.text.len()..self.text.len() + text.len();
                // Word fills an empty form field with en spaces.
                if is_ruled || (!self.fields.is_empty() && text.chars().all(|c| c == '\u{2002}')) {
                    let joined = self.underlined.pop_if(|last| last.end == range.start);
                    self.underlined.push(joined.map_or(range.start, |last| last.start)..range.end);
                }
                self.text += &text;
                let written = (child.name == "t" && text == child.text()).then_some(text);
                pieces.push(Piece { element: child.span.clone(), text: range, written });
            }
        }
        if !pieces.is_empty() {
            let span = |element: &Element<'_>| element.span.clone();
            let insertion = setting.tracking.inserted.map(span).filter(|mark| mark.contains(&run.span.start));
            self.runs.push(Run { element: span(run), properties: properties.map(span), insertion, pieces });
        }
    }

    /// What a child of a run prints.
    fn text_of(
        &mut self,
        child: &'e Element<'e>,
        font: Option<&str>,
        is_ruled: bool,
        setting: Setting<'e>,
    ) -> Option<String> {
        let text = match child.name {
            "t" | "delText" if font.is_some_and(|font| font.starts_with("Wingdings")) => {
                child.text().chars().map(|c| glyphs::tick_box(font, c).unwrap_or(c)).collect()
            }
            "t" | "delText" => child.text().into_owned(),
            "tab" if is_ruled => "    ".to_owned(),
            "tab" | "ptab" => "\t".to_owned(),
            "br" | "cr" => "\n".to_owned(),
            "noBreakHyphen" => "-".to_owned(),
            "sym" => {
                let code = char::from_u32(u32::from_str_radix(&child.attribute("char")?, 16).ok()?)?;
                glyphs::symbol(child.attribute("font").as_deref(), code).to_string()
            }
            "fldChar" => return self.field_mark(child),
            _ => {
                self.aside(child, setting);
                return None;
            }
        };
        let is_withheld =
            |field: &Field| !field.is_showing || (setting.is_running && counts_pages(&field.code));
        (!self.fields.last().is_some_and(is_withheld)).then_some(text)
    }

    /// A child of a run that prints nothing in its place.
    fn aside(&mut self, child: &'e Element<'e>, setting: Setting<'e>) {
        match child.name {
            "rPr" => {}
            "instrText" => self.fields.last_mut().into_iter().for_each(|field| field.code += &child.text()),
            "commentReference" => self.comments.extend(child.parsed("id")),
            "ruby" => child.all("rubyBase").for_each(|base| self.read(base, setting)),
            _ => {
                let mut contents = Vec::new();
                child.gather("txbxContent", &mut contents);
                self.boxes.extend(contents.into_iter().map(|content| (content, setting.tracking)));
            }
        }
    }

    /// Follows a field from its code to its result. Tick boxes and lists of a form have no result but their state.
    fn field_mark(&mut self, mark: &Element<'_>) -> Option<String> {
        match &*mark.attribute("fldCharType")? {
            "begin" => self.fields.push(Field::default()),
            "separate" => {
                // The result of a field inside another's code is part of that code.
                let is_showing = self.fields.iter().rev().nth(1).is_none_or(|outer| outer.is_showing);
                self.fields.last_mut()?.is_showing = is_showing;
            }
            _ => drop(self.fields.pop()),
        }
        let form = mark.child("ffData")?;
        if let Some(tick) = form.child("checkBox") {
            let is_ticked = tick.switch("checked").or(tick.switch("default")) == Some(true);
            return Some(if is_ticked { "☒" } else { "☐" }.to_owned());
        }
        let list = form.child("ddList")?;
        list.all("listEntry").nth(list.value("result").or(list.value("default")).unwrap_or(0))?.parsed("val")
    }

    /// Records a change at the end of the text, as part of the one before if the same author made both.
    pub(super) fn revise(&mut self, mark: &Element<'_>, deleted: &str, inserted_bytes: usize) {
        let (author, at) = (mark.attribute("author").unwrap_or_default(), self.text.len());
        match self.revisions.last_mut().filter(|last| last.author == author && last.inserted.end == at) {
            Some(last) => {
                last.deleted += deleted;
                last.inserted.end += inserted_bytes;
            }
            None => self.revisions.push(Revision {
                author,
                date: mark.parsed("date"),
                deleted: deleted.to_owned(),
                inserted: at..at + inserted_bytes,
            }),
        }
    }

    fn hide(&mut self, text: &str) {
        match self.hidden.last_mut().filter(|_| self.hidden_at == Some(self.text.len())) {
            Some(last) => *last += text,
            None => self.hidden.push(text.to_owned()),
        }
        self.hidden_at = Some(self.text.len());
    }

    /// Turns each underlined stretch of nothing but space into as many bytes of underscores.
    pub(super) fn draw_blanks(&mut self) {
        for range in &self.underlined {
            let is_blank = |text: &&str| text.len() > 1 && text.trim().is_empty();
            let Some(blank) = self.text.get(range.clone()).filter(is_blank) else { continue };
            let line = |c: char| match c {
                '\n' => c.to_string(),
                '\u{3000}' => "＿".to_owned(),
                _ => "_".repeat(c.len_utf8()),
            };
            self.text.replace_range(range.clone(), &blank.chars().map(line).collect::<String>());
        }
    }
}
