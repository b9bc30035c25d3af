//! Slips of an input method or a word processor, which YAML would take for ordinary text.

use countersign_core::text::Lookalike;

use super::node::{Content, Node};
use crate::Problem;

/// `“net”` would keep its quotes, and a wide space would be part of the name or value.
pub(super) fn in_scalar(node: &Node) -> Option<Problem> {
    let Content::Plain(text) = &node.content else { return None };
    let is_quoted = [('“', '”'), ('‘', '’'), ('＂', '＂'), ('＇', '＇')].into_iter().any(|(open, close)| {
        let inner = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        inner.is_some_and(|inner| !inner.contains(close))
    });
    if is_quoted {
        return problem(node, text, "these quotes would be part of the text");
    }
    let edge = text.strip_suffix(text.trim_start()).filter(|edge| !edge.is_empty());
    problem(node, edge.or(text.strip_prefix(text.trim_end()))?, "this starts or ends with an unusual space")
}

/// `[a，b]` would be one item.
pub(super) fn in_flow_list(items: &[Node]) -> Option<Problem> {
    let joined =
        items.iter().find(|item| matches!(&item.content, Content::Plain(text) if text.contains('，')));
    problem(joined?, "，", "this would be one item, not several")
}

/// `{limit：5}` would be a key with no value.
pub(super) fn in_entry(key: &Node, value: &Node) -> Option<Problem> {
    let Content::Plain(name) = &key.content else { return None };
    (name.contains('：') && value.is_null())
        .then(|| problem(key, "：", "this would be a key with no value"))?
}

fn problem(node: &Node, characters: &str, message: &str) -> Option<Problem> {
    let help = format!("{}, or put ASCII quotes round the whole text", Lookalike::find(characters)?.remedy());
    Some(Problem::new(&node.span, message).with_help(help))
}

/// What may have stopped the parser at the end of `before`, in that line or the one above.
pub(super) fn remedy(before: &str, after: &str) -> Option<String> {
    let mut lines = before.rsplit('\n');
    let line = format!("{}{}", lines.next().unwrap_or_default(), after.lines().next().unwrap_or_default());
    [line.as_str(), lines.next().unwrap_or_default()].into_iter().find_map(|line| {
        if line.trim_start_matches(' ').starts_with('\t') {
            return Some("indent with spaces: YAML allows no tab there".into());
        }
        // After a key, the same characters are somebody's words.
        let key = line.split_once(": ").map_or(line, |(key, _)| key);
        Lookalike::find(key.split('#').next()?).map(|it| it.remedy())
    })
}
