//! The cells that name people and companies, beside a label or under it.
//!
//! Each of them is screened. A stray word that is taken for a name only lengthens the memo's list, so doubt keeps it.

use super::dictionary::{Dictionary, is_among};
use super::paper::{Cell, Labelled, Names, Offer, Row};
use crate::statements::is_chinese;

/// `rows` start with the label's own, and `labels` are all those of the form.
pub(super) fn named<'r, 'd>(
    label: &Labelled<'r, 'd, usize>,
    rows: &'r [Row<'d>],
    labels: &Names<usize>,
    dictionary: &Dictionary,
) -> Vec<Offer<'r, 'd>> {
    let is_label = |text: &str| labels.get(text).is_some() || dictionary.particulars.get(text).is_some();
    match rows {
        [row, below @ ..] if is_heading(label, row, &is_label) => {
            let under = below.iter().take_while(|row| row.cells.len() > 1 || is_named(row, dictionary));
            let under = under.take_while(|row| !row.cells.iter().any(|cell| labels.get(cell.text).is_some()));
            let cells = under.filter_map(|row| row.cells.iter().find(|cell| cell.is_under(label.cell)));
            let cells =
                cells.take_while(|cell| !is_label(cell.text) && !is_among(cell.text, &dictionary.totals));
            cells.map(|cell| Offer { text: cell.text.into(), cell, is_apart: false }).collect()
        }
        _ => beside(&label.offers, dictionary),
    }
}

/// It stands in a row without figures, with no room for a value between it and the label beside it.
fn is_heading(label: &Labelled<usize>, row: &Row, is_label: &impl Fn(&str) -> bool) -> bool {
    let touches = |other: &Cell| {
        let grids = label.cell.grid.as_ref().zip(other.grid.as_ref());
        grids.is_some_and(|((_, own), (_, theirs))| own.end == theirs.start || theirs.end == own.start)
    };
    let mut from_own = row.cells.iter().skip_while(|cell| cell.place != label.cell.place);
    let neighbour = from_own.nth(1).or_else(|| row.cells.iter().nth_back(1));
    label.label == label.cell.text
        && !row.cells.iter().any(Cell::has_digit)
        && neighbour.is_some_and(|cell| touches(cell) && is_label(cell.text))
}

/// The label's own value, and whatever further cell looks like a name and is not a particular of one.
fn beside<'r, 'd>(offers: &[Offer<'r, 'd>], dictionary: &Dictionary) -> Vec<Offer<'r, 'd>> {
    let is_particular = |offer: &Offer| dictionary.particulars.get(&offer.text).is_some();
    let before = [None].into_iter().chain(offers.iter().map(Some));
    let is_party = |(offer, before): &(&Offer, Option<&Offer>)| match before {
        _ if is_particular(offer) => false,
        _ if dictionary.legal_forms.is_company(&offer.text) => true,
        None if !offer.is_apart => offer.text.contains(char::is_alphabetic),
        _ => is_personal_name(&offer.text) && !before.is_some_and(is_particular),
    };
    offers.iter().zip(before).filter(is_party).map(|(offer, _)| offer.clone()).collect()
}

fn is_named(row: &Row, dictionary: &Dictionary) -> bool {
    row.cells.iter().any(|cell| dictionary.legal_forms.is_company(cell.text) || is_personal_name(cell.text))
}

/// Words of which the first and last have capitals, or two to four Chinese characters, or more with a dot among them.
fn is_personal_name(text: &str) -> bool {
    let name = text.split(['(', '（']).next().unwrap_or(text).trim();
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let is_latin =
        is_capitalised(name) && name.rsplit_once(' ').is_some_and(|(_, last)| is_capitalised(last));
    let is_short = (2..=4).contains(&name.chars().filter(|c| !c.is_whitespace()).count());
    is_latin && !name.contains(char::is_numeric)
        || name.chars().all(|c| is_chinese(c) || c.is_whitespace() || c == '·')
            && (is_short || name.contains('·'))
}
