//! Files made from text in which `|` parts the cells of a row.

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use rust_xlsxwriter::Workbook;

pub(crate) type File = (String, Vec<u8>);

fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.trim().lines().map(|line| line.split('|').map(str::trim).collect())
}

pub(crate) fn csv(name: &str, text: &str) -> File {
    let line = |cells: Vec<&str>| {
        cells.iter().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(",") + "\n"
    };
    (format!("{name}.csv"), rows(text).map(line).collect::<String>().into_bytes())
}

pub(crate) fn workbook(sheets: &[(&str, &str)]) -> File {
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(rows(text)) {
            for (column, cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
                sheet.write_string(row, column, cell).unwrap();
            }
        }
    }
    ("statements.xlsx".into(), workbook.save_to_buffer().unwrap())
}

/// A report too long to be taken for a typed one. A line that starts with `~` is white; a cell that ends in
/// `>` is centred over its column and the next.
pub(crate) fn report(pages: &[&str]) -> File {
    let prose: Vec<String> = (1..=14)
        .map(|page| format!("Part {page} of the review, which says {}.", "little ".repeat(page)))
        .collect();
    let pages: Vec<&str> = pages
        .iter()
        .flat_map(
            |page| if *page == "..." { prose.iter().map(String::as_str).collect() } else { vec![*page] },
        )
        .chain(prose.iter().map(String::as_str))
        .collect();
    let (catalog, tree, font) = (Ref::new(1), Ref::new(2), Ref::new(3));
    let ids: Vec<Ref> = (2..).take(pages.len()).map(|page| Ref::new(2 * page)).collect();
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(ids.iter().copied()).count(ids.len().try_into().unwrap());
    pdf.type1_font(font).base_font(Name(b"Courier")).encoding_predefined(Name(b"WinAnsiEncoding"));
    for (id, text) in ids.into_iter().zip(pages) {
        let contents = Ref::new(id.get() + 1);
        pdf.page(id)
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, 900.0, 900.0))
            .contents(contents)
            .resources()
            .fonts()
            .pair(Name(b"F"), font);
        pdf.stream(contents, &draw(text).finish());
    }
    ("report.pdf".into(), pdf.finish())
}

fn draw(text: &str) -> Content {
    const SIZE: f32 = 8.0;
    const COLUMN: f32 = 80.0;
    let mut content = Content::new();
    for (row, cells) in (0_u8..).zip(rows(text)) {
        content.set_fill_gray(if cells[0].starts_with('~') { 1.0 } else { 0.0 });
        for (column, cell) in (0_u8..).zip(cells) {
            let shown = cell.trim_start_matches('~').trim_end_matches('>');
            let (width, right) = (0.6 * SIZE * shown.len() as f32, 380.0 + COLUMN * f32::from(column));
            let left = match column {
                0 => 30.0,
                _ if cell.ends_with('>') => right + COLUMN / 4.0 - width / 2.0,
                _ => right - width,
            };
            content.begin_text().set_font(Name(b"F"), SIZE).next_line(left, 840.0 - 13.0 * f32::from(row));
            content.show(Str(shown.as_bytes())).end_text();
        }
    }
    content
}

/// A page with one line of text, then a page that is a picture.
pub(crate) fn with_scanned_page(line: &str) -> Vec<u8> {
    let [catalog, tree, font, image, first, second, text, picture] = [1, 2, 3, 4, 5, 6, 7, 8].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([first, second]).count(2);
    pdf.type1_font(font).base_font(Name(b"Helvetica"));
    pdf.image_xobject(image, &[0]).width(1).height(1).bits_per_component(8).color_space().device_gray();
    for (id, content) in [(first, text), (second, picture)] {
        let mut page = pdf.page(id);
        let mut resources =
            page.parent(tree).media_box(Rect::new(0.0, 0.0, 600.0, 800.0)).contents(content).resources();
        resources.fonts().pair(Name(b"F"), font);
        resources.x_objects().pair(Name(b"I"), image);
    }
    pdf.stream(text, format!("BT /F 10 Tf 50 700 Td ({line}) Tj ET").as_bytes());
    pdf.stream(picture, b"600 0 0 800 0 0 cm /I Do");
    pdf.finish()
}
