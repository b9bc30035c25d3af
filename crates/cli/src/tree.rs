//! The answer to `why`, as an indented tree.

use countersign::insight::{Ground, Node};

use crate::output::name_of;

pub(crate) fn draw(root: &Node) -> String {
    let mut text = String::new();
    branch(root, "", "", &mut text);
    text
}

/// `lead` stands before the node's first line, and `indent` before all the others.
fn branch(node: &Node, lead: &str, indent: &str, text: &mut String) {
    let unknown = node.unknown.map(|kind| format!(" is {}", name_of(&kind)));
    let value = node.value.as_ref().map(|value| format!(" = {value}")).or(unknown).unwrap_or_default();
    let mark = match (node.number, node.see) {
        (Some(number), _) => format!("  [{number}]"),
        (_, Some(number)) => format!("  (see [{number}])"),
        _ if node.cut => "  (too deep to go on: ask `why` about a value nearer to it)".into(),
        _ => String::new(),
    };
    // A line break in a document's text must not pass for a branch of the tree.
    let mut line = |start: &str, words: String| text.extend([start, &words.replace('\n', " "), "\n"]);
    line(lead, format!("{}{value}{mark}", node.path));
    let below = format!("{indent}{}", if node.because.is_empty() { "  " } else { "│ " });
    let notes = node.notes.iter().map(|note| format!("{}: {}", note.name, note.value));
    ground(&node.origin).into_iter().chain(notes).for_each(|words| line(&below, words));
    for (count, reason) in (1..).zip(&node.because) {
        let (lead, more) =
            if count == node.because.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        branch(reason, &format!("{indent}{lead}"), &format!("{indent}{more}"), text);
    }
}

fn ground(ground: &Ground) -> Option<String> {
    Some(match ground {
        Ground::Read(source) => {
            let page = source.page.map(|page| format!(", page {page}"));
            let area = source.area.map(|area| format!(", box {area:?}"));
            let cell = source.cell.as_ref().map(|cell| format!(", cell {cell}"));
            let paragraph = source.paragraph.map(|paragraph| format!(", paragraph {paragraph}"));
            let line = source.line.map(|line| format!(", line {line}"));
            let ocr = source.ocr.as_ref().map(|model| format!(", by OCR ({model})"));
            let place: String = [page, area, cell, paragraph, line, ocr].into_iter().flatten().collect();
            let quote =
                if source.quote.is_empty() { String::new() } else { format!(": \"{}\"", source.quote) };
            format!("read in {}{place}{quote}", source.file)
        }
        Ground::Formula { slot, by, version, formula } | Ground::Skill { slot, by, version, formula } => {
            let formula = if formula.is_empty() { String::new() } else { format!(": {}", formula.trim()) };
            format!("computed in step {slot} by {by}, version {version}{formula}")
        }
        Ground::Fetched { slot, tool } => format!("fetched in step {slot} from {tool}"),
        Ground::Copied { run, event } => format!("copied from run {run}, as it stood at event {event:.16}"),
        Ground::Judged { slot, model, turn } => format!("judged in step {slot} by {model}, at turn {turn}"),
        Ground::Entered { by } => {
            format!("entered by {}{}", by.name, if by.authenticated { "" } else { " (unauthenticated)" })
        }
        Ground::Pack { name, version } => format!("set in the pack {name}, version {version}"),
        Ground::None => return None,
    })
}
