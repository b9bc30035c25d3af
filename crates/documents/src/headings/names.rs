//! Which head is which column's.

use std::collections::HashMap;

use countersign_core::name::canonical;

use super::Head;
use crate::cells::{Unit, heading_form};

/// The headings that a column may have, the best first.
#[derive(Clone, Debug, Default)]
pub struct Names {
    names: Vec<Name>,
    any_currency: bool,
}

#[derive(Clone, Debug)]
struct Name {
    spelling: String,
    form: String,
    /// Which of several heads that have it is meant, counting from 0.
    which: Option<usize>,
}

/// How a head has a name, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Way {
    /// With its group.
    Joined,
    Spelt,
    WithoutPunctuation,
    WithoutUnit,
    WithoutCurrency,
    /// As one half of `交易日期 Date`.
    Translated,
    ByGroup,
}

#[rustfmt::skip]
const WAYS: [Way; 7] = [
    Way::Joined, Way::Spelt, Way::WithoutPunctuation, Way::WithoutUnit, Way::WithoutCurrency, Way::Translated,
    Way::ByGroup,
];

/// The heads that have each text, in each way.
type Index = HashMap<String, Vec<(Way, usize)>>;

impl Names {
    /// `Amount#2` is also the second column that is headed `Amount`.
    pub fn new<'h>(headings: impl IntoIterator<Item = &'h str>) -> Self {
        let name = |text: &str, which| Name { spelling: spelling(text), form: heading_form(text), which };
        let numbered = |heading: &str| {
            let (text, which) = heading.rsplit_once('#')?;
            Some(name(text, Some(which.parse::<usize>().ok()?.checked_sub(1)?)))
        };
        let names = headings.into_iter().flat_map(|heading| [Some(name(heading, None)), numbered(heading)]);
        Self { names: names.flatten().collect(), any_currency: false }
    }

    /// Whether `Amount (USD)` is `Amount` too. It is only for a caller that will heed the currency.
    #[must_use]
    pub fn in_any_currency(self, any_currency: bool) -> Self {
        Self { any_currency, ..self }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.names.iter().any(|name| other.names.iter().any(|it| it.spelling == name.spelling))
    }

    /// A quick test, which every heading that is written plainly passes.
    pub(crate) fn has_form(&self, form: &str) -> bool {
        self.names.iter().any(|name| name.form == form)
    }

    /// Each name's closest heads: which name, in what way, and which head.
    fn among(&self, index: &Index) -> Vec<(usize, Way, usize)> {
        let mut found: Vec<(usize, Way, usize)> = Vec::new();
        for (position, name) in self.names.iter().enumerate() {
            let having = |way: Way| {
                let heads = index.get(if way == Way::Spelt { &name.spelling } else { &name.form })?;
                let heads = heads.iter().filter(|(own, _)| *own == way).zip(0..);
                let meant = heads.filter(|(_, count)| name.which.is_none_or(|which| which == *count));
                let heads: Vec<_> = meant.map(|((_, head), _)| (position, way, *head)).collect();
                (!heads.is_empty()).then_some(heads)
            };
            let mut ways = WAYS.into_iter().filter(|way| self.any_currency || *way != Way::WithoutCurrency);
            found.extend(ways.find_map(having).unwrap_or_default());
        }
        let mut seen = std::collections::HashSet::new();
        found.retain(|(.., head)| seen.insert(*head));
        found
    }
}

/// A head that is one column's closely is not another's loosely.
pub(super) fn assign(wanted: &[Names], heads: &[Head]) -> Vec<Vec<(usize, usize)>> {
    let mut index = Index::new();
    for (position, head) in heads.iter().enumerate() {
        for (way, text) in forms(head).into_iter().filter(|(_, text)| !text.is_empty()) {
            index.entry(text).or_default().push((way, position));
        }
    }
    let found: Vec<_> = wanted.iter().map(|names| names.among(&index)).collect();
    let mut closest = HashMap::<usize, Way>::new();
    for &(_, way, head) in found.iter().flatten() {
        closest.entry(head).and_modify(|known| *known = way.min(*known)).or_insert(way);
    }
    let is_own = |(_, way, head): &(usize, Way, usize)| closest.get(head) == Some(way);
    let own = |found: Vec<_>| found.into_iter().filter(is_own).map(|(name, _, head)| (name, head)).collect();
    found.into_iter().map(own).collect()
}

fn forms(head: &Head) -> Vec<(Way, String)> {
    let (Unit { rest, name, .. }, [counts, group_counts]) = (Unit::of(&head.text), head.counts);
    let mut forms = Vec::new();
    if let Some(group) = head.group.as_deref().map(Unit::of) {
        forms.extend(
            [format!("{}{rest}", group.rest), format!("{rest}{}", group.rest)].map(|it| (Way::Joined, it)),
        );
        forms.extend(group_counts.then_some((Way::ByGroup, group.rest)));
    }
    if counts {
        forms.extend(halves(&rest).into_iter().flatten().map(|half| (Way::Translated, half.to_owned())));
        forms.extend([
            (Way::Spelt, spelling(&head.text)),
            (Way::WithoutPunctuation, heading_form(&head.text)),
        ]);
        forms.extend([(Way::WithoutUnit, rest), (Way::WithoutCurrency, name)]);
    }
    forms.dedup();
    forms
}

/// Chinese and then its English, or the other way round. Three letters may be a currency or an abbreviation.
fn halves(form: &str) -> Option<[&str; 2]> {
    let starts_in_english = form.starts_with(|c: char| c.is_ascii());
    let (first, second) = form.split_at_checked(form.find(|c: char| c.is_ascii() != starts_in_english)?)?;
    let (english, chinese) = if starts_in_english { (first, second) } else { (second, first) };
    let is_english = english.len() > 3 && english.bytes().all(|byte| byte.is_ascii_lowercase());
    (is_english && chinese.chars().count() > 1 && chinese.chars().all(crate::text::is_wide))
        .then_some([first, second])
}

/// A heading without what never tells two apart.
fn spelling(heading: &str) -> String {
    canonical(heading).replace(['_', '-', '"'], "")
}
