//! The titles of clauses and of the document.

use std::sync::LazyLock;

use countersign_core::prose::Paragraph;
use regex::Regex;

use super::cues::is_title;
use crate::marker::AnnexName;
use crate::text::{is_wide, pattern, width};

/// The widest title that may share a paragraph with its clause.
const INLINE_COLUMNS: usize = 90;
const INLINE_CHINESE_COLUMNS: usize = 20;
const CHINESE_COLUMNS: usize = 44;
/// The title is among this many paragraphs at the start.
const FRONT_PARAGRAPHS: usize = 15;

/// The title in what follows a number, and whether it is all that follows. A number alone takes the next paragraph.
pub(super) fn of(rest: &str, next: Option<&Paragraph>) -> Option<(String, bool)> {
    let rest = if rest.is_empty() { next?.text.as_str() } else { rest };
    let whole = rest.trim_end_matches(['.', ':', '：', '*']);
    let is_heading = if whole.contains(is_wide) {
        width(whole) <= CHINESE_COLUMNS && !whole.contains(['：', '_', '＿'])
    } else {
        let is_short = whole.split_whitespace().count() <= 6
            && whole == rest
            && !rest.ends_with(" and")
            && !rest.ends_with(" or");
        !whole.contains(". ")
            && !whole.contains(": ")
            && (is_capitalised(whole) || (is_short && whole.starts_with(char::is_uppercase)))
    };
    if is_heading && is_title(whole) {
        return Some((plain(whole), true));
    }
    inline(rest).map(|title| (plain(title), false))
}

/// `Governing Law. This…`, `保密：双方…` or `【保密】双方…`.
fn inline(text: &str) -> Option<&str> {
    static CHINESE: LazyLock<Regex> =
        pattern!(r"^(?:【([^】]{{1,30}})】|([\p{{Han}}、]{{2,12}})(?:[：:]|\s+\p{{Han}}))");
    static ENGLISH: LazyLock<Regex> = pattern!(r"^([A-Z][^.:]{{1,120}}?)\**(?:[.:]\**\s|\s[-–—]\s|\*\*\s)");
    if let Some(found) = CHINESE.captures(text) {
        let is_label = |it: &regex::Match<'_>| {
            width(it.as_str()) <= INLINE_CHINESE_COLUMNS
                && !it.as_str().contains(['应', '的', '第', '按', '自'])
        };
        return found.get(1).or(found.get(2).filter(is_label)).map(|it| it.as_str());
    }
    let title = ENGLISH.captures(text)?.get(1)?.as_str();
    let is_short = title.split_whitespace().count() <= 3;
    (width(title) <= INLINE_COLUMNS && (is_capitalised(title) || is_short)).then_some(title)
}

/// Every word but the small ones starts with a capital.
fn is_capitalised(text: &str) -> bool {
    const SMALL: [&str; 9] =
        ["with", "from", "upon", "under", "between", "after", "against", "into", "without"];
    let is_fit =
        |word: &str| !word.starts_with(char::is_lowercase) || word.len() <= 3 || SMALL.contains(&word);
    text.starts_with(char::is_uppercase) && text.split_whitespace().all(is_fit)
}

pub(super) fn plain(title: &str) -> String {
    title.trim_matches(['*', '【', '】']).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first line that names a kind of document, or the capitals that do so at the start of a paragraph; else the first line.
pub(super) fn of_document(front: &[Paragraph]) -> Option<String> {
    static KIND: LazyLock<Regex> = pattern!(
        r"(?i:\b(?:agreement|contract|deed|lease|licen[cs]e|amendment|addendum|memorandum|terms|policy|act|regulations?|rules|manual|undertaking)\b)|(?:合\s*同|协\s*议|书|法|法典|条例|规定|制度|细则|规则|手册|指引|解释|函)(?:[（(].*[）)])?》?$"
    );
    static RUN_IN: LazyLock<Regex> = pattern!(
        r"^(?:.{{0,80}}?[a-z0-9.] )??(?:THIS )?([A-Z][A-Z ,&/-]{{2,80}}? (?:AGREEMENT|CONTRACT))(?-u:\b)"
    );
    let is_fit = |text: &&str| {
        is_title(text)
            && !text.contains([':', '：'])
            && !text.starts_with(char::is_lowercase)
            && AnnexName::at(text).is_none()
    };
    let first = front.first()?;
    let opening = Some(first.text.as_str()).filter(is_fit);
    let named = front.iter().take(FRONT_PARAGRAPHS).find_map(|it| {
        let line = Some(it.text.as_str()).filter(is_fit).filter(|text| KIND.is_match(text));
        line.or_else(|| Some(RUN_IN.captures(&it.text)?.get(1)?.as_str()))
    });
    opening.filter(|_| first.heading.is_some()).or(named).or(opening).map(plain)
}
