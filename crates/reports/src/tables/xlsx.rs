//! Tables as a new workbook.

use std::collections::HashSet;

use countersign_core::{Date, Language};
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Formula, FormulaResult, Workbook,
    Worksheet, XlsxError, row_col_to_cell,
};

use super::formula::{Piece, Position};
use super::{Book, Kind, Line, Sheet, widths};
use crate::cell::{Cell, Content, Live, Look, Stored, Tone};
use crate::palette::{FAINT, INK, LINK, RULE, WASH};
use crate::traced::DASH;

const MAX_ROWS: usize = 1_048_576;
/// Excel allows 31 UTF-16 units. The rest is for a number that tells two names apart.
const MAX_NAME: usize = 26;
/// Below more rows than this, a frozen heading would leave no room to scroll.
const MAX_FROZEN_ROWS: u32 = 8;
const WIDEST_UPRIGHT_PAGE: usize = 100;
const A4: u8 = 9;

pub(crate) fn write(book: &Book, today: Date, language: Language) -> Result<Vec<u8>, String> {
    if let Some(sheet) = book.sheets.iter().find(|sheet| sheet.lines.len() > MAX_ROWS) {
        return Err(format!(
            "sheet `{}` has more than the {MAX_ROWS} rows that a sheet can hold",
            sheet.name
        ));
    }
    let write = || {
        let (mut workbook, mut taken) = (Workbook::new(), HashSet::new());
        let names: Vec<String> = book.sheets.iter().map(|sheet| name(&sheet.name, &mut taken)).collect();
        // It would otherwise record the time of writing.
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&day(today)?));
        for (own, (sheet, name)) in book.sheets.iter().zip(&names).enumerate() {
            write_sheet(
                workbook.add_worksheet().set_name(name)?,
                sheet,
                Sheets { names: &names, own },
                language,
            )?;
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

/// The names of all the sheets, and the position of the one that is being written.
#[derive(Clone, Copy)]
struct Sheets<'n> {
    names: &'n [String],
    own: usize,
}

impl Sheets<'_> {
    fn reference(self, Position { sheet, row, column }: Position) -> String {
        let other = self.names.get(sheet).filter(|_| sheet != self.own);
        other.map(|name| format!("'{}'!", name.replace('\'', "''"))).unwrap_or_default()
            + &row_col_to_cell(row, column)
    }

    /// An error, such as that of dividing by zero, shows as the words for an unknown value.
    fn formula(self, live: &Live, content: &Content) -> Formula {
        /// A text in a formula has at most 255 UTF-16 units.
        const MAX_WORDS: usize = 60;
        let written = live.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Cell(at) => self.reference(*at),
            Piece::Range(from, to) => {
                format!("{}:{}", self.reference(*from), row_col_to_cell(to.row, to.column))
            }
        });
        let words = if let Content::Unknown(words) = content { words } else { DASH };
        let words: String = words.chars().take(MAX_WORDS).collect();
        let formula = Formula::new(format!(
            r#"=IFERROR({},"{}")"#,
            written.collect::<String>(),
            words.replace('"', "\"\"")
        ));
        match live.exact {
            Some(number) => formula.set_result(number.normalize().to_string()),
            None => formula.set_result_typed(FormulaResult::String(words)),
        }
    }
}

fn write_sheet(
    page: &mut Worksheet,
    sheet: &Sheet,
    sheets: Sheets,
    language: Language,
) -> Result<(), XlsxError> {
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
                let at @ (row, column) = (row, column as u16);
                match cell.live.as_deref() {
                    Some(live) if !live.pieces.is_empty() => {
                        let format = format.set_num_format(live.number_format());
                        page.write_formula_with_format(
                            row,
                            column,
                            sheets.formula(live, &cell.content),
                            &format,
                        )?;
                    }
                    Some(live @ Live { exact: Some(exact), .. }) => {
                        let stored =
                            Stored::Number { digits: exact.to_string(), format: live.number_format() };
                        // Modellers write what is typed in blue, and what is worked out in black.
                        write_cell(
                            page,
                            at,
                            stored,
                            if cell.look.tone.is_none() { format.set_font_color(LINK) } else { format },
                        )?;
                    }
                    _ => write_cell(page, at, cell.content.for_excel(language), format)?,
                }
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
    // Sorting must leave totals, notes and what formulas read where they are.
    let body = lines
        .iter()
        .skip(row as usize + 1)
        .take_while(|line| line.kind == Kind::Row && !line.cells.is_empty())
        .take_while(|line| line.cells.iter().all(|cell| cell.live.is_none()));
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
    let is_right = among_figures || cell.live.is_some() || matches!(cell.content, Content::Number(_));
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
    let ruled = |format: Format| format.set_border(FormatBorder::Thin).set_border_color(RULE);
    let format = match kind {
        Kind::Title => plain.set_bold().set_font_size(15),
        Kind::Note => plain.set_font_color(FAINT),
        Kind::Heading => plain.set_bold().set_background_color(WASH).set_border_bottom(FormatBorder::Thin),
        Kind::Row => ruled(plain),
        Kind::Total => ruled(plain).set_bold().set_border_top_color(INK),
    };
    let format = if look.bold { format.set_bold() } else { format };
    match look.tone {
        Some(Tone::Plain) => format.set_font_color(FAINT),
        Some(tone) => format.set_font_color(tone.ink()).set_background_color(tone.wash()),
        None => format,
    }
}
