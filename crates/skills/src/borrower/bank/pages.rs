//! Pages of a statement that are absent or could not be read. Their entries may happen to cancel out.

use countersign_core::located::Page;
use countersign_core::numeral::narrow;

use super::entry::Fault;
use super::statement::File;
use super::words::BankWords;
use crate::borrower::paper::Part;
use crate::borrower::say::said;

/// A page's number stands within so many lines of its head or foot.
const MARGIN_LINES: usize = 12;

pub(super) fn faults(part: Part, words: &BankWords, File { file, say }: &File) -> Vec<Fault> {
    let about = |sentence, pages: String| {
        said(sentence, [("file", file.name.as_str().into()), ("pages", pages.into())])
    };
    let unread: Vec<String> =
        part.pages.iter().filter(|page| page.unread.is_some()).map(|page| page.number.to_string()).collect();
    let mut faults = Vec::from_iter(
        (!unread.is_empty()).then(|| Fault::doubt(about(&say.pages_unread, unread.join(", ")))),
    );
    let printed = part.pages.iter().filter(|_| part.is_printed());
    let numbered = printed.filter_map(|page| Some((page.number, number(page, words)?)));
    // Pages with no number of their own may stand for those that seem absent.
    let mut absent = |from: u32, to: u32, unnumbered: u32| {
        if (to + 1).saturating_sub(from) > unnumbered {
            let pages = if from == to { from.to_string() } else { format!("{from}–{to}") };
            faults.push(Fault::broken(about(&say.pages_absent, pages)));
        }
    };
    let (mut last_place, mut last, mut last_total) = (0, 0, 0);
    for (place, (number, total)) in numbered {
        let unnumbered = place - last_place - 1;
        if number <= last {
            absent(last + 1, last_total, unnumbered);
            last = 0;
        }
        absent(last + 1, number - 1, unnumbered);
        (last_place, last, last_total) = (place, number, total);
    }
    absent(last + 1, last_total, part.pages.last().map_or(0, |page| page.number - last_place));
    faults
}

/// The number printed on a page, and how many there are said to be.
fn number(page: &Page, words: &BankWords) -> Option<(u32, u32)> {
    let mut margins = page.lines.iter().rev().take(MARGIN_LINES).chain(page.lines.iter().take(MARGIN_LINES));
    margins.find_map(|line| {
        let text: String = line.text().chars().map(narrow).collect();
        let found = words.page_numbers.iter().find_map(|pattern| pattern.captures(&text))?;
        let [number, total] =
            ["page", "of"].map(|name| found.name(name)?.as_str().parse::<u16>().ok().map(u32::from));
        number.zip(total).filter(|(number, total)| (1..=*total).contains(number))
    })
}
