//! Tables as a new workbook.

use std::collections::HashSet;

use countersign_core::{Date, Language};
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::{Book, Kind, Line, Sheet, widths};
use crate::cell::{Cell, Content, Look, Stored, Tone};

const MAX_ROWS: usize = 1_048_576;
/// Excel allows 31 UTF-16 units. The rest is for a number that tells two names apart.
const MAX_NAME: usize = 26;
/// Below more rows than this, a frozen heading would leave no room to scroll.
const MAX_FROZEN_ROWS: u32 = 8;
const WIDEST_UPRIGHT_PAGE: usize = 100;
const A4: u8 = 9;

// The colours of the built-in style sheet.
const INK: u32 = 0x1c2430;
const FAINT: u32 = 0x5f6b7a;
const RULE: u32 = 0xdfe3e8;
const WASH: u32 = 0xeceef1;

pub(crate) fn write(book: &Book, today: Date, language: Language) -> Result<Vec<u8>, String> {
    if let Some(sheet) = book.sheets.iter().find(|sheet| sheet.lines.len() > MAX_ROWS) {
        return Err(format!(
            "sheet `{}` has more than the {MAX_ROWS} rows that a sheet can hold",
            sheet.name
        ));
    }
    let write = || {
        let (mut workbook, mut names) = (Workbook::new(), HashSet::new());
        // It would otherwise record the time of writing.
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&day(today)?));
        for sheet in &book.sheets {
            write_sheet(workbook.add_worksheet().set_name(name(&sheet.name, &mut names))?, sheet, language)?;
        }
        workbook.save_to_buffer()
    };
    write().map_err(|error: XlsxError| error.to_string())
}

fn name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let mut units = 0;
    let legal = wanted.replace(['*', '?', ':', '[', ']', '\\', '/', '\n', '\t'], " ");
    let fitting = legal.chars().take_while(|c| {
        units += c.len_utf16();
        units <= MAX_NAME
    });
    let fitting: String = fitting.collect();
    let stem = Some(fitting.trim_matches([' ', '\''])).filter(|stem| !stem.is_empty()).unwrap_or("Sheet");
    // Excel keeps this name for itself.
    taken.insert("history".into());
    let mut names = (1..).map(|number| if number == 1 { stem.into() } else { format!("{stem} {number}") });
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn write_sheet(page: &mut Worksheet, sheet: &Sheet, language: Language) -> Result<(), XlsxError> {
    let widths = widths::of_columns(&sheet.lines);
    for (column, width) in (0..).zip(&widths) {
        page.set_column_width(column, *width as f64)?;
    }
    let figures = figure_columns(&sheet.lines);
    for (row, line) in (0..).zip(&sheet.lines) {
        if let Some(points) = widths::height(line, &widths) {
            page.set_row_height(row, points as f64)?;
        }
        for (column, cell) in line.cells.iter().enumerate() {
            let format = format(line.kind, cell.look);
            if line.kind.is_caption() {
                write_caption(page, row, &cell.content.for_excel(language), widths.len(), &format)?;
            } else {
                let format = aligned(format, cell, line.kind, figures.contains(&column));
                write_cell(page, (row, column as u16), cell.content.for_excel(language), format)?;
            }
        }
    }
    hold_heading(page, &sheet.lines)?;
    page.set_screen_gridlines(false)
        .set_paper_size(A4)
        .set_print_fit_to_pages(1, 0)
        .set_footer("&L&A&R&P / &N");
    if widths.iter().sum::<usize>() > WIDEST_UPRIGHT_PAGE {
        page.set_landscape();
    }
    Ok(())
}

/// The columns that hold numbers and no text.
fn figure_columns(lines: &[Line]) -> HashSet<usize> {
    let columns_with = |is_it: fn(&Content) -> bool| -> HashSet<usize> {
        let cells =
            lines.iter().filter(|line| line.kind == Kind::Row).flat_map(|line| line.cells.iter().enumerate());
        cells.filter(|(_, cell)| is_it(&cell.content)).map(|(column, _)| column).collect()
    };
    &columns_with(|it| matches!(it, Content::Number(_)))
        - &columns_with(|it| matches!(it, Content::Text(text) if !text.is_empty()))
}

fn hold_heading(page: &mut Worksheet, lines: &[Line]) -> Result<(), XlsxError> {
    let mut headings = (0..).zip(lines).filter(|(_, line)| line.kind == Kind::Heading);
    let (Some((row, heading)), None) = (headings.next(), headings.next()) else { return Ok(()) };
    page.set_repeat_rows(row, row)?;
    if row < MAX_FROZEN_ROWS {
        page.set_freeze_panes(row + 1, 0)?;
    }
    // Sorting must leave totals and notes where they are.
    let body = lines
        .iter()
        .skip(row as usize + 1)
        .take_while(|line| line.kind == Kind::Row && !line.cells.is_empty());
    if let (rows @ 2.., Some(last_column)) = (body.count() as u32, heading.cells.len().checked_sub(1)) {
        page.autofilter(row, 0, row + rows, last_column as u16)?;
    }
    Ok(())
}

fn write_caption(
    page: &mut Worksheet,
    row: u32,
    text: &Stored,
    columns: usize,
    format: &Format,
) -> Result<(), XlsxError> {
    let Stored::Text(text) = text else { return Ok(()) };
    match columns {
        1 => page.write_string_with_format(row, 0, text, format),
        _ => page.merge_range(row, 0, row, columns as u16 - 1, text, format),
    }
    .map(drop)
}

fn write_cell(
    page: &mut Worksheet,
    (row, column): (u32, u16),
    stored: Stored,
    format: Format,
) -> Result<(), XlsxError> {
    let format = stored.number_format().into_iter().fold(format, Format::set_num_format);
    match stored {
        Stored::Nothing => page.write_blank(row, column, &format),
        // With the prefix, it is still text after someone has edited it.
        Stored::Text(text) if text.starts_with(['=', '+', '-', '@']) => {
            page.write_string_with_format(row, column, text, &format.set_quote_prefix())
        }
        Stored::Text(text) => page.write_string_with_format(row, column, text, &format),
        // A double holds fifteen digits so nearly that its shortest form is those digits again.
        Stored::Number { digits, .. } => {
            let number =
                digits.parse::<f64>().map_err(|error| XlsxError::ParameterError(error.to_string()))?;
            page.write_number_with_format(row, column, number, &format)
        }
        Stored::Date(date) => page.write_datetime_with_format(row, column, day(date)?, &format),
        Stored::Boolean(boolean) => page.write_boolean_with_format(row, column, boolean, &format),
    }
    .map(drop)
}

fn day(date: Date) -> Result<ExcelDateTime, XlsxError> {
    ExcelDateTime::from_ymd(
        date.year().unsigned_abs(),
        date.month().unsigned_abs(),
        date.day().unsigned_abs(),
    )
}

fn aligned(format: Format, cell: &Cell, kind: Kind, among_figures: bool) -> Format {
    let is_right = among_figures || matches!(cell.content, Content::Number(_));
    let format = format.set_align(if is_right { FormatAlign::Right } else { FormatAlign::Left });
    match cell.content {
        Content::Unknown(_) if cell.look.tone.is_none() => format.set_font_color(FAINT),
        // Clear of the filter's button.
        _ if is_right && kind == Kind::Heading => format.set_indent(2),
        _ => format.set_indent(cell.look.indent.max(is_right.into())),
    }
}

fn format(kind: Kind, look: Look) -> Format {
    let plain =
        Format::new().set_font_color(INK).set_font_size(10).set_text_wrap().set_align(FormatAlign::Top);
    let ruled = |format: Format| format.set_border_bottom(FormatBorder::Thin).set_border_bottom_color(RULE);
    let format = match kind {
        Kind::Title => plain.set_bold().set_font_size(15),
        Kind::Note => plain.set_font_color(FAINT),
        Kind::Heading => plain.set_bold().set_background_color(WASH).set_border_bottom(FormatBorder::Thin),
        Kind::Row => ruled(plain),
        Kind::Total => ruled(plain).set_bold().set_border_top(FormatBorder::Thin),
    };
    let format = if look.bold { format.set_bold() } else { format };
    match look.tone {
        Some(Tone::Good) => format.set_font_color(0x1c6b45).set_background_color(0xe9f4ee),
        Some(Tone::Warn) => format.set_font_color(0x875400).set_background_color(0xfdf4e1),
        Some(Tone::Bad) => format.set_font_color(0xa8261d).set_background_color(0xfbecea),
        Some(Tone::Plain) => format.set_font_color(FAINT),
        None => format,
    }
}
