//! Number formats for the cells that have none, where a date would show as 46387 and an amount as 1.2E+11.

use crate::ooxml::{Element, Splices, escape};

const GENERAL: u32 = 0;
const TEXT: u32 = 49;
const FIRST_CUSTOM_FORMAT: u32 = 164;

#[derive(Debug)]
pub(super) struct Styles<'x> {
    root: &'x Element<'x>,
    /// The style that each new one copies, and the index of its format among the new formats.
    added: Vec<(&'x Element<'x>, usize)>,
    formats: Vec<String>,
}

impl<'x> Styles<'x> {
    pub(super) fn new(root: &'x Element<'x>) -> Self {
        Self { root, added: Vec::new(), formats: Vec::new() }
    }

    /// The style itself if it has a number format, and otherwise a copy of it with this one.
    pub(super) fn with_format(&mut self, style: u32, format: &str) -> u32 {
        let styles = self.root.child("cellXfs").map(|it| it.children.as_slice()).unwrap_or_default();
        let has_none = |it: &&Element| matches!(it.number("numFmtId"), None | Some(GENERAL | TEXT));
        let Some(original) = styles.get(style as usize).filter(has_none) else { return style };
        let format = index_of(&mut self.formats, format.into(), String::eq);
        let copy = index_of(&mut self.added, (original, format), |a, b| a.0.span == b.0.span && a.1 == b.1);
        (styles.len() + copy) as u32
    }

    pub(super) fn additions(&self) -> Option<Splices> {
        let styles = self.root.child("cellXfs").filter(|_| !self.added.is_empty())?;
        let used = self.root.descendants().filter_map(|it| it.number("numFmtId")).max().unwrap_or(0);
        let id = |format: usize| (u64::from(used.max(FIRST_CUSTOM_FORMAT)) + 1 + format as u64).to_string();
        let prefix = self.root.prefix();
        let formats = self.formats.iter().enumerate().map(|(index, code)| {
            format!(r#"<{prefix}numFmt numFmtId="{}" formatCode="{}"/>"#, id(index), escape(code))
        });
        let copies = self.added.iter().map(|(original, format)| {
            let changes = [("numFmtId", Some(&*id(*format))), ("applyNumberFormat", Some("1"))];
            original.rewritten(&changes, original.content())
        });
        let mut splices = Splices::default();
        splices.replace(styles, extended(styles, copies.collect()));
        match self.root.child("numFmts") {
            Some(list) => splices.replace(list, extended(list, formats.collect())),
            None => {
                let (count, formats) = (self.formats.len(), formats.collect::<String>());
                let list = format!(r#"<{prefix}numFmts count="{count}">{formats}</{prefix}numFmts>"#);
                splices.insert(self.root.inner.start, list);
            }
        }
        Some(splices)
    }
}

fn index_of<T>(items: &mut Vec<T>, item: T, is_same: impl Fn(&T, &T) -> bool) -> usize {
    items.iter().position(|other| is_same(other, &item)).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}

fn extended(list: &Element, items: Vec<String>) -> String {
    let count = (list.children.len() + items.len()).to_string();
    list.rewritten(&[("count", Some(&count))], &[list.content(), &items.concat()].concat())
}
