//! The credit pack on a borrower's whole file. Every company, bank and figure is fictional.

pub(crate) mod intake;
mod saved;
mod scenarios;
mod sources;

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use serde_json::Value as Json;

use crate::desk::{Desk, check, text};
use crate::statements::Company;

/// A desk whose folder `file` has the statements of Fictional Fasteners Inc., with revenue of 2,000,000.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("file/accounts.csv", Company::default().csv());
    desk
}

fn run(desk: &Desk, settings: &[&str]) -> Json {
    let settings = settings.iter().flat_map(|setting| ["--set", setting]);
    desk.json(&["run", "credit", "file"].into_iter().chain(settings).collect::<Vec<_>>())
}

fn result<'r>(run: &'r Json, id: &str) -> &'r str {
    text(&check(run, id)["result"])
}

#[track_caller]
fn assert_says(said: &Json, parts: &[&str]) {
    assert!(parts.iter().all(|part| text(said).contains(part)), "{said} lacks some of {parts:?}");
}

/// The state of each file, by name.
fn states(run: &Json) -> Vec<(&str, &str)> {
    let documents = run["outputs"]["documents"].as_array().unwrap();
    documents.iter().map(|it| (text(&it["file"]), text(&it["state"]))).collect()
}

fn gate<'r>(run: &'r Json, step: &str) -> Option<&'r Json> {
    run["gates"].as_array().unwrap().iter().find(|gate| gate["step"] == step)
}

/// `|` parts the cells of a line, and a line that starts with `~` is white.
fn pdf(pages: &[String]) -> Vec<u8> {
    let [catalog, tree, font] = [1, 2, 3].map(Ref::new);
    let ids: Vec<Ref> = (2..).take(pages.len()).map(|page| Ref::new(2 * page)).collect();
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(ids.iter().copied()).count(ids.len().try_into().unwrap());
    pdf.type1_font(font).base_font(Name(b"Courier"));
    for (id, page) in ids.into_iter().zip(pages) {
        let (contents, mut content) = (Ref::new(id.get() + 1), Content::new());
        for (row, line) in (0_u8..).zip(page.lines()) {
            content.set_fill_gray(if line.starts_with('~') { 1.0 } else { 0.0 });
            for (column, cell) in (0_u8..).zip(line.trim_start_matches('~').split('|')) {
                let (left, top) = (30.0 + 150.0 * f32::from(column), 760.0 - 14.0 * f32::from(row));
                content.begin_text().set_font(Name(b"F"), 8.0).next_line(left, top);
                content.show(Str(cell.as_bytes())).end_text();
            }
        }
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, 800.0, 800.0)).contents(contents);
        page.resources().fonts().pair(Name(b"F"), font);
        drop(page);
        pdf.stream(contents, &content.finish());
    }
    pdf.finish()
}
