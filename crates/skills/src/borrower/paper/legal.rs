//! Whether two names are one company's.

use countersign_documents::cells::heading_form;
use serde::Deserialize;

use super::Mentions;
use crate::statements::is_chinese;

/// The legal forms, which a name may be written with or without.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct Legal(Mentions);

impl Legal {
    fn stem(&self, name: &str) -> String {
        heading_form(&self.0.strike(&name.replace('&', " and ")))
    }

    pub(crate) fn is_same(&self, one: &str, other: &str) -> bool {
        let stem = self.stem(one);
        !stem.is_empty() && stem == self.stem(other)
    }

    /// The same, or with more after its legal form: a branch, or the name of an account.
    pub(crate) fn heads(&self, name: &str, text: &str) -> bool {
        let mut heads = self.0.all_in(text).take(2).filter_map(|form| text.get(..form.start()));
        self.is_same(name, text) || heads.any(|head| self.is_same(name, head))
    }

    /// Not where one may be the other translated, cut short by a bank, or with a few more words around it.
    pub(crate) fn differ(&self, one: &str, other: &str) -> bool {
        /// Banks cut names at this length or a greater one.
        const CUT_BYTES: usize = 16;
        let (own, theirs) = (self.stem(one), self.stem(other));
        let is_cut = |whole: &str, cut: &str, written: &str| {
            whole.starts_with(cut) && written.len() >= CUT_BYTES && !self.0.any_in(written)
        };
        let is_within = |longer: &str, name: &str| {
            heading_form(longer).contains(&heading_form(name)) && self.0.any_in(name)
        };
        own.contains(is_chinese) == theirs.contains(is_chinese)
            && own != theirs
            && !(is_cut(&own, &theirs, other)
                || is_cut(&theirs, &own, one)
                || is_within(one, other)
                || is_within(other, one))
    }

    /// Whether a description opens with the name, in whole words.
    pub(crate) fn opens(&self, name: &str, text: &str) -> bool {
        let (stem, mut so_far) = (self.stem(name), String::new());
        let text = self.0.strike(&text.replace('&', " and "));
        let mut words = text.split(|c: char| !c.is_alphanumeric()).take(40);
        !stem.is_empty()
            && words.any(|word| {
                so_far.push_str(&heading_form(word));
                so_far == stem
            })
    }

    pub(crate) fn is_company(&self, name: &str) -> bool {
        self.0.any_in(name)
    }
}
