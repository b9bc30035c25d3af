//! Names each clause by its numbers, whichever way they are printed.

use std::collections::HashMap;

use super::ClauseKind;
use super::tree::Node;
use crate::marker::{Alphabet, Number, Style, Unit, roman};

/// Parts the scope of a key, such as an annex, from the number within it.
pub(super) const SCOPE: char = '/';
/// Stands before the count that tells a repeated key from the first.
pub(super) const REPEAT: char = '~';

pub(super) fn assign(nodes: &mut [Node]) {
    let mut counts = HashMap::<String, usize>::new();
    for index in 0..nodes.len() {
        let Some(key) = key(nodes, index) else { continue };
        let count = counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        if let Some(node) = nodes.get_mut(index) {
            node.clause.key = if *count > 1 { format!("{key}{REPEAT}{count}") } else { key };
        }
    }
}

fn key(nodes: &[Node], index: usize) -> Option<String> {
    let node = nodes.get(index)?;
    let ancestors = || std::iter::successors(Some(node), |it| nodes.get(it.clause.parent?)).skip(1);
    let within = |kinds: &[ClauseKind]| {
        let scope = ancestors().find(|it| kinds.contains(&it.clause.kind));
        scope.map(|it| format!("{}{SCOPE}", it.clause.key)).unwrap_or_default()
    };
    let Some(number) = &node.number else {
        let name = match node.clause.kind {
            ClauseKind::Annex => return Some(node.clause.key.clone()),
            ClauseKind::Contents => "contents",
            ClauseKind::Signatures => "signatures",
            ClauseKind::Margin => "margins",
            ClauseKind::Heading => node.clause.title.as_deref()?,
            _ => "preamble",
        };
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        return Some(within(&[ClauseKind::Annex]) + &words.join("-").to_lowercase());
    };
    let holder =
        ancestors().next().filter(|it| matches!(it.clause.kind, ClauseKind::Article | ClauseKind::Item));
    let digits = digits(&number.path, number.insert);
    Some(match (holder, number.style) {
        _ if node.clause.kind == ClauseKind::Division => {
            let unit = if let Style::Named(unit) = number.style { unit } else { Unit::Part };
            format!("{}{}-{digits}", within(&[ClauseKind::Annex, ClauseKind::Division]), division(unit))
        }
        (Some(holder), Style::Decimal | Style::Named(_)) if number.path.len() == 1 => {
            format!("{}.{digits}", holder.clause.key)
        }
        (Some(holder), _) if number.path.len() == 1 => format!("{}({})", holder.clause.key, item(number)),
        (None, _) if node.clause.kind == ClauseKind::Item => format!("preamble{SCOPE}{}", item(number)),
        (
            None,
            Style::Bracketed(_)
            | Style::Closed(_)
            | Style::Dotted(Alphabet::Lower | Alphabet::Upper | Alphabet::LowerRoman),
        ) => {
            let kinds = [ClauseKind::Annex, ClauseKind::Division, ClauseKind::Heading];
            format!("{}({})", within(&kinds), item(number))
        }
        _ => within(&[ClauseKind::Annex]) + &digits,
    })
}

/// `2.1`, or `5-1` for 第五条之一.
pub(super) fn digits(path: &[u32], insert: Option<u32>) -> String {
    let path: Vec<String> = path.iter().map(u32::to_string).collect();
    path.join(".") + &insert.map(|insert| format!("-{insert}")).unwrap_or_default()
}

pub(super) fn division(unit: Unit) -> &'static str {
    match unit {
        Unit::Book => "book",
        Unit::Part => "part",
        Unit::Chapter => "chapter",
        _ => "subchapter",
    }
}

fn item(number: &Number) -> String {
    let (Style::Dotted(alphabet) | Style::Bracketed(alphabet) | Style::Closed(alphabet)) = number.style
    else {
        return number.value().to_string();
    };
    let index = number.value().saturating_sub(1) as usize;
    let text = match alphabet {
        Alphabet::Lower | Alphabet::Upper => {
            ('a'..='z').nth(index % 26).map(|c| c.to_string().repeat(index / 26 + 1))
        }
        Alphabet::LowerRoman | Alphabet::UpperRoman => roman(number.value()),
        _ => None,
    };
    text.unwrap_or_else(|| number.value().to_string())
}
