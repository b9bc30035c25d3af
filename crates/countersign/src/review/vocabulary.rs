//! The terms that a pack's reports use, so that the screen and the report call everything alike.

use std::sync::{Arc, LazyLock};

use countersign_core::{Digest, Language, Wording};
use countersign_insight::review::{Maps, Vocabulary};
use countersign_pack::review::Term;
use countersign_pack::{Faults, Pack};
use countersign_reports::{BUILT_IN_TERMS, Error, Templates};
use moka::sync::Cache;

use crate::publish;

const MOST_PACKS: u64 = 64;

pub(super) fn of(pack: &Pack) -> Result<Arc<Vocabulary>, Error> {
    static KNOWN: LazyLock<Cache<Digest, Arc<Vocabulary>>> = LazyLock::new(|| Cache::new(MOST_PACKS));
    let read = || read(pack, &publish::templates(pack)?).map(Arc::new);
    KNOWN.try_get_with(pack.id.digest, read).map_err(Arc::unwrap_or_clone)
}

/// The faults of a review that names maps which its template does not set.
pub(crate) fn check(pack: &Pack, templates: &Templates) -> Result<Option<Faults>, Error> {
    let Vocabulary { own, built_in } = read(pack, templates)?;
    let mut known: Vec<&str> = own.keys().chain(built_in.keys()).map(String::as_str).collect();
    known.sort_unstable();
    Ok(Some(pack.unknown_terms(&known)).filter(|faults| !faults.is_empty()).map(Faults))
}

fn read(pack: &Pack, templates: &Templates) -> Result<Vocabulary, Error> {
    let own = pack.review.words.as_ref().map(|path| maps(templates, path)).transpose()?;
    Ok(Vocabulary { own: own.unwrap_or_default(), built_in: maps(templates, BUILT_IN_TERMS)? })
}

fn maps(templates: &Templates, path: &str) -> Result<Maps, Error> {
    let (english, chinese) = (templates.terms(path, Language::En)?, templates.terms(path, Language::Zh)?);
    let maps = english.into_iter().map(|(name, terms)| {
        let terms = terms.into_iter().map(|(key, (en, manner))| {
            let zh = chinese.get(&name).and_then(|terms| terms.get(&key)).map_or(&en, |(zh, _)| zh);
            (key, Term::new(Wording::new(&en, zh), &manner))
        });
        (name.clone(), terms.collect())
    });
    Ok(maps.collect())
}
