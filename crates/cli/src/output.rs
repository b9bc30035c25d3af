//! Results go to standard output, as text or as JSON lines. Messages go to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use countersign::{Diagnostic, Error};
use miette::{GraphicalReportHandler, GraphicalTheme};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn is_json(self) -> bool {
        self.json
    }

    pub(crate) fn result<T: Serialize>(self, value: &T, text: impl FnOnce(&T) -> String) -> io::Result<()> {
        let printed =
            if self.json { serde_json::to_string(value)? } else { harmless(text(value).trim_end()) };
        writeln!(io::stdout().lock(), "{printed}")
    }

    /// A result that is already JSON, or text, as the case may be.
    pub(crate) fn line(self, line: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(out, "{line}")
        } else {
            writeln!(out, "{}", harmless(line).replace('\n', " "))
        }
    }

    /// A JSON line for each item, or a table with a row for each.
    pub(crate) fn list<T: Serialize>(
        self,
        items: &[T],
        none: &str,
        row: impl Fn(&T) -> Vec<String>,
    ) -> io::Result<()> {
        if self.json {
            items.iter().try_for_each(|item| self.result(item, |_| String::new()))
        } else if items.is_empty() {
            self.message(none);
            Ok(())
        } else {
            self.result(&items, |items| table(items.iter().map(row), ""))
        }
    }

    pub(crate) fn message(self, message: impl Display) {
        // There is nowhere left to report that standard error is closed.
        let _ = writeln!(io::stderr().lock(), "{}", harmless(&message.to_string()));
    }

    pub(crate) fn error(self, error: &anyhow::Error) {
        match error.downcast_ref().and_then(Error::faults) {
            Some(faults) => faults.0.iter().for_each(|fault| self.diagnostic(fault)),
            None => self.message(format_args!("error: {error}")),
        }
    }

    /// A fault, with its line of the pack underlined.
    pub(crate) fn diagnostic(self, fault: &Diagnostic) {
        let theme = if io::stderr().is_terminal() {
            GraphicalTheme::unicode_nocolor()
        } else {
            GraphicalTheme::none()
        };
        let mut report = String::new();
        match GraphicalReportHandler::new_themed(theme)
            .with_wrap_lines(false)
            .render_report(&mut report, fault)
        {
            Ok(()) => self.message(report),
            Err(_) => self.message(fault),
        }
    }
}

/// Lines up cells by their width on a terminal, where a Chinese character takes two columns.
pub(crate) fn table(rows: impl IntoIterator<Item = Vec<String>>, indent: &str) -> String {
    let one_line = |row: Vec<String>| row.into_iter().map(|cell| cell.replace('\n', " ")).collect();
    let rows: Vec<Vec<String>> = rows.into_iter().map(one_line).collect();
    let columns = rows.iter().map(Vec::len).max().unwrap_or_default();
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max();
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let padded =
            row.iter().zip(&widths).map(|(cell, width)| cell.clone() + &" ".repeat(width - cell.width()));
        format!("{indent}{}\n", padded.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// The name that a plain enum has in JSON.
pub(crate) fn name_of(variant: &impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
}

/// Text from documents must not be able to drive the terminal.
fn harmless(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}
