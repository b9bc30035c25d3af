//! The formats of reports, and how text stays text in each.

use minijinja::HtmlEscape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Html,
    Markdown,
    Xlsx,
    Csv,
    Json,
    Docx,
}

impl Format {
    const ALL: [Self; 6] = [Self::Html, Self::Markdown, Self::Xlsx, Self::Csv, Self::Json, Self::Docx];

    pub(crate) fn of(path: &str) -> Option<Self> {
        let (_, ending) = stem_and_ending(path)?;
        Self::ALL.into_iter().find(|format| format.ending() == ending)
    }

    pub(crate) fn ending(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
            Self::Xlsx => "xlsx",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Docx => "docx",
        }
    }

    pub(crate) fn escape(self, text: &str) -> String {
        match self {
            Self::Html => HtmlEscape(&one_line(text)).to_string(),
            Self::Markdown => escape_markdown(&one_line(text)),
            // What is printed reaches these files only as the argument of a function.
            Self::Xlsx | Self::Csv | Self::Json | Self::Docx => text.into(),
        }
    }

    pub(crate) fn code_block(self, text: &str) -> String {
        let text =
            text.lines().map(|line| line.chars().map(visible).collect()).collect::<Vec<String>>().join("\n");
        match self {
            Self::Html => format!("<pre><code>{}</code></pre>", HtmlEscape(&text)),
            Self::Markdown => {
                let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest_run.max(2) + 1);
                format!("{fence}\n{text}\n{fence}")
            }
            Self::Xlsx | Self::Csv | Self::Json | Self::Docx => text,
        }
    }
}

/// What a template's file is called: `reports/issues.xlsx.jinja` gives `issues` and `xlsx`.
pub fn stem_and_ending(template: &str) -> Option<(&str, &str)> {
    template.strip_suffix(".jinja").unwrap_or(template).rsplit('/').next()?.rsplit_once('.')
}

/// Text with its lines and tabs, and no character that XML forbids.
pub(crate) fn legible(text: &str) -> String {
    text.replace("\r\n", "\n")
        .chars()
        .map(|c| if matches!(c, '\n' | '\t') { c } else { visible(c) })
        .collect()
}

/// Any text, as HTML that shows it and does nothing else.
pub fn html_text(text: &str) -> String {
    Format::Html.escape(text)
}

/// A line break would end a table's row, and indentation would start a code block.
fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars().map(visible) {
        if c != ' ' || !line.ends_with(' ') {
            line.push(c);
        }
    }
    line
}

/// A change of writing direction could reverse the digits of the figure that follows it.
fn visible(c: char) -> char {
    match c {
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ if c.is_control() => ' ',
        _ => c,
    }
}

/// Escapes only what could be markup, so that the file still reads well unrendered.
fn escape_markdown(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let (before, rest) = line.split_at(at);
        let after = rest.strip_prefix(c).unwrap_or(rest);
        if is_markup(before.trim_start_matches(' '), c, after) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn is_markup(before: &str, c: char, after: &str) -> bool {
    let ends_marker = after.is_empty() || after.starts_with(' ');
    let numbers_a_list =
        || ends_marker && !before.is_empty() && before.bytes().rev().all(|b| b.is_ascii_digit());
    match c {
        '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' | '!' | '$' | '@' => true,
        '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
        '-' | '+' | '=' => before.is_empty() && (ends_marker || after.starts_with(c)),
        ')' => numbers_a_list(),
        // Some renderers turn a bare address into a link.
        '.' => numbers_a_list() || before.ends_with("www"),
        ':' => after.starts_with("//"),
        _ => false,
    }
}
