//! The words that a document defines.

use std::collections::HashSet;
use std::sync::LazyLock;

use countersign_core::prose::Paragraph;
use regex::Regex;

use super::Term;
use crate::text::pattern;

/// Each has one group, for the term.
static DEFINITIONS: LazyLock<Regex> = pattern!(
    r#"(?x)
      ["“]([^"“”]{{1,60}}?)[,.]?["”]\**,?\s(?:(?:or|and)\s["“][^"“”]{{1,60}}["”]\s)?(?:\([^()]{{0,40}}\)\s)?
        (?:shall\s|will\s)?(?:means?\b|ha(?:s|ve)\sthe\s(?:same\s)?meaning|refers?\sto|includes?\b|(?:is|be)\sdefined)
    | (?:\(\s?|\b(?:the|this|an?|as|called|each|collectively|hereinafter|individually|together),?\s)\**["“]\**([A-Z][^"“”]{{0,59}}?)[,.]?\**["”]\**
        (?:\s?[);]|,?\s(?:and|or)\b[^()]{{0,80}}\))
    | ^(?:[0-9.]{{2,12}}\s|\([a-z]{{1,3}}\)\s)?\**((?:[A-Z][\w-]*\s){{0,4}}[A-Z][\w-]*)\**\s(?:shall\s)?(?:means?\b|ha(?:s|ve)\sthe\smeaning)
    | (?:简称|以下称|下称|统称|合称)为?[：:\s]*(?:[“"「]([^“”"「」]{{1,20}})[”"」]|(《[^《》]{{1,30}}》|[\p{{Han}}A-Za-z]{{1,12}})[）)])
    | [“"「]([^“”"「」]{{1,20}})[”"」][，：:\s]*(?:是指|系指|指)
    | 所称的?([\p{{Han}}A-Za-z]{{1,20}}?)，?(?:是指|系指|包括)
    | (?:^|[。；）)、.\s])([\p{{Han}}]{{2,12}}?)(?:[，：:]?(?:是指|系指)|[，：:]指[^派定导示出令挥引标])"#
);

/// Each term where it is first defined.
pub(super) fn find(paragraphs: &[Paragraph]) -> Vec<Term> {
    let mut seen = HashSet::new();
    let mut terms = Vec::new();
    for (paragraph, text) in paragraphs.iter().map(|it| it.text.as_str()).enumerate() {
        let groups =
            DEFINITIONS.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
        for group in groups {
            // 本法所称X matches from the start of its sentence, too.
            let name =
                group.as_str().rsplit("所称").next().unwrap_or_default().trim_start_matches(['的', '*', ' ']);
            let start = group.end() - name.len();
            let name = name.trim_end_matches(['*', ' ']);
            if name.contains(char::is_alphabetic) && seen.insert(name) {
                terms.push(Term { name: name.to_owned(), paragraph, range: start..start + name.len() });
            }
        }
    }
    terms
}
