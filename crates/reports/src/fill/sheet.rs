//! One sheet's XML, with values put into it.

use std::collections::BTreeMap;

use countersign_core::{Date, Language};

use super::address::{Address, Area};
use super::formulas::Formulas;
use super::styles::Styles;
use crate::cell::{Content, Stored};
use crate::ooxml::{Element, Splices, escape};

/// The days that are numbered 0. The first allows for the leap day that Excel gives to 1900.
const EPOCH_1900: Date = Date::constant(1899, 12, 30);
const EPOCH_1904: Date = Date::constant(1904, 1, 1);

#[derive(Debug)]
pub(super) struct Put {
    pub(super) from: Address,
    pub(super) right: u16,
    pub(super) down: u16,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) struct Writer<'x> {
    pub(super) styles: Styles<'x>,
    pub(super) counts_from_1904: bool,
    pub(super) language: Language,
}

#[derive(Default)]
struct Row<'e> {
    element: Option<&'e Element<'e>>,
    cells: BTreeMap<Address, &'e Element<'e>>,
}

impl Writer<'_> {
    pub(super) fn fill(
        &mut self,
        sheet: &Element,
        puts: &[Put],
        splices: &mut Splices,
    ) -> Result<(), String> {
        let data = sheet.child("sheetData").ok_or("it has no cells")?;
        let (mut rows, values) = (rows(data), targets(sheet, puts)?);
        let cells = || rows.values().flat_map(|row| &row.cells).map(|(address, cell)| (*address, *cell));
        let formulas = Formulas::survey(cells(), |address| values.contains_key(&address));
        let mut changed = BTreeMap::new();
        for (address, cell) in cells() {
            changed.extend(formulas.cleared(address, cell)?.map(|xml| (address, xml)));
        }
        for (address, content) in values {
            if formulas.is_in_array(address) {
                return Err(format!("{address} is part of an array formula, and cannot be given a value"));
            }
            let style = style_at(sheet, rows.entry(address.row).or_default(), address);
            changed.insert(address, self.cell(data.prefix(), address, style, content));
        }
        if !changed.is_empty() {
            let rows = rows.iter().map(|(number, row)| row.written(data.prefix(), *number, &changed));
            splices.replace(data, data.rewritten(&[], &rows.collect::<String>()));
            // It is optional, and some programs read nothing outside it.
            sheet.child("dimension").into_iter().for_each(|it| splices.replace(it, ""));
        }
        Ok(())
    }

    fn cell(&mut self, prefix: &str, address: Address, style: u32, content: &Content) -> String {
        let stored = content.for_excel(self.language);
        let style = stored.number_format().map_or(style, |format| self.styles.with_format(style, format));
        let value = |value: String| format!("<{prefix}v>{value}</{prefix}v>");
        let (kind, inner) = match stored {
            Stored::Nothing => ("n", String::new()),
            Stored::Number { digits, .. } => ("n", value(digits)),
            Stored::Boolean(boolean) => ("b", value(u8::from(boolean).to_string())),
            Stored::Date(date) => {
                let epoch = if self.counts_from_1904 { EPOCH_1904 } else { EPOCH_1900 };
                ("n", value((date - epoch).get_days().to_string()))
            }
            Stored::Text(text) => {
                let text = literal(&escape(&text));
                (
                    "inlineStr",
                    format!(r#"<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>"#),
                )
            }
        };
        format!(r#"<{prefix}c r="{address}" s="{style}" t="{kind}">{inner}</{prefix}c>"#)
    }
}

/// Excel reads `_x0041_` as `A`, unless its first character is written so too.
fn literal(text: &str) -> String {
    let is_code = |rest: &str| {
        let code = rest.strip_prefix('x').and_then(|rest| rest.split_at_checked(4));
        code.is_some_and(|(digits, rest)| {
            digits.bytes().all(|b| b.is_ascii_hexdigit()) && rest.starts_with('_')
        })
    };
    let mut written = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        written.push(c);
        if c == '_' && text.get(at + 1..).is_some_and(is_code) {
            written.push_str("x005F_");
        }
    }
    written
}

/// A row or a cell that states no place follows the one before it.
fn rows<'e>(data: &'e Element<'e>) -> BTreeMap<u32, Row<'e>> {
    let (mut rows, mut next_row) = (BTreeMap::<u32, Row>::new(), 0);
    for element in data.all("row") {
        let row = element.number("r").map_or(next_row, |number| number.saturating_sub(1));
        let (entry, mut next_column) = (rows.entry(row).or_default(), 0);
        entry.element = Some(element);
        for cell in element.all("c") {
            let column =
                cell.attribute("r").as_deref().and_then(Address::parse).map_or(next_column, |it| it.column);
            entry.cells.insert(Address { row, column }, cell);
            next_column = column + 1;
        }
        next_row = row.saturating_add(1);
    }
    rows
}

/// Where each value goes. Merged cells count as one.
fn targets<'p>(sheet: &Element, puts: &'p [Put]) -> Result<BTreeMap<Address, &'p Content>, String> {
    let merged = sheet.child("mergeCells").into_iter().flat_map(|list| &list.children);
    let merged: Vec<Area> = merged.filter_map(|it| Area::parse(&it.attribute("ref")?)).collect();
    let area = |cell| {
        merged.iter().find(|area| area.holds(cell)).copied().unwrap_or(Area { first: cell, last: cell })
    };
    let mut values = BTreeMap::new();
    for Put { from, right, down, content } in puts {
        let across =
            (0..*right).try_fold(*from, |cell, _| Address::new(cell.row, area(cell).last.column + 1));
        let cell = across.and_then(|cell| {
            (0..*down).try_fold(cell, |cell, _| Address::new(area(cell).last.row + 1, cell.column))
        });
        let cell = area(cell.ok_or_else(|| format!("going on from {from} leads off the sheet"))?).first;
        if let Some(other) = values.insert(cell, content).filter(|other| *other != content) {
            return Err(format!("{cell} is given both `{}` and `{}`", other.text(), content.text()));
        }
    }
    Ok(values)
}

/// A cell that was never written shows the style of its row, or else of its column.
fn style_at(sheet: &Element, row: &Row, address: Address) -> u32 {
    let of_row = || row.element.filter(|row| row.is_on("customFormat"))?.number("s");
    let of_column = || {
        let number = Some(address.column + 1);
        let mut columns = sheet.child("cols")?.children.iter();
        columns.find(|it| it.number("min") <= number && number <= it.number("max"))?.number("style")
    };
    row.cells.get(&address).map_or_else(|| of_row().or_else(of_column), |cell| cell.number("s")).unwrap_or(0)
}

impl Row<'_> {
    fn written(&self, prefix: &str, row: u32, changed: &BTreeMap<Address, String>) -> String {
        let changed = changed.range(Address { row, column: 0 }..=Address { row, column: u32::MAX });
        let kept = self.cells.iter().map(|(address, cell)| match cell.attribute("r") {
            Some(_) => (address, cell.whole().to_owned()),
            None => (address, cell.rewritten(&[("r", Some(&address.to_string()))], cell.content())),
        });
        let cells: BTreeMap<_, _> =
            kept.chain(changed.map(|(address, xml)| (address, xml.clone()))).collect();
        let (number, cells) = ((u64::from(row) + 1).to_string(), cells.into_values().collect::<String>());
        match self.element {
            Some(element) => element.rewritten(&[("r", Some(&number)), ("spans", None)], &cells),
            None => format!(r#"<{prefix}row r="{number}">{cells}</{prefix}row>"#),
        }
    }
}
