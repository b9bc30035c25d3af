//! Writes a run as the YAML of a case.

use countersign_core::event::Decision;
use countersign_core::{Data, Digest, FileRef, Language, Person, Record, RunId, Value};
use countersign_kernel::Run;
use countersign_rules::is_name;
use indexmap::IndexMap;

use super::expectation::{UNKNOWN, has_field, outputs_type};
use super::facts::facts;
use super::judge::result_name;
use super::path::type_at;
use super::reader::UNKNOWNS;
use super::suite::CASES;
use crate::rehearsal::Act;
use crate::{Error, Pack};

/// Of a file's name. Its end is kept, since that holds the extension.
const MAX_NAME_CHARACTERS: usize = 60;

pub(super) struct Writer<'a> {
    run: &'a Run,
    name: &'a str,
    pub text: String,
    /// Each file, and the name of its copy in the case's folder.
    pub files: IndexMap<Digest, (FileRef, String)>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(run: &'a Run, name: &'a str) -> Self {
        Self { run, name, text: String::new(), files: IndexMap::new() }
    }

    pub(super) fn header(&mut self, id: RunId, is_signed: bool) {
        let submission = self.run.submission();
        let vouched = if is_signed { "as people decided it" } else { "on which nobody decided" };
        self.line(format!("# Made of run {id}, {vouched}. Remove the expectations that do not matter."));
        self.line(format!("today: {}", submission.today));
        self.section("inputs", &submission.inputs);
        self.section("params", &submission.params);
    }

    pub(super) fn people(&mut self, acts: &[Act], overrides: bool) {
        if !acts.is_empty() {
            self.line("people:".into());
        }
        for act in acts {
            let act = self.act(act, overrides);
            self.line(format!("  - {{{act}}}"));
        }
    }

    /// Gives how many expectations it wrote.
    pub(super) fn expect(&mut self, pack: &Pack, only: &[String]) -> Result<usize, Error> {
        let is_under = |path: &str, start: &String| {
            path.strip_prefix(start.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        let (mut facts, outputs) = (facts(self.run), outputs_type(pack));
        // A skill may give more fields than it declares, and the pack that takes the case may have fewer outputs.
        facts.retain(|path, _| type_at(&outputs, path, &(0..0)).is_ok());
        if let Some(start) = only.iter().find(|start| !facts.iter().any(|(path, _)| is_under(path, start))) {
            return Err(Error::Usage(format!("the run's outputs have no value at `{start}`")));
        }
        facts.retain(|path, _| only.is_empty() || only.iter().any(|start| is_under(path, start)));
        let takes_kind =
            |path: &str| type_at(&outputs, path, &(0..0)).is_ok_and(|it| !has_field(&it, UNKNOWN));
        let outputs: IndexMap<String, String> = (facts.into_iter())
            .map(|(path, value)| match &value.data {
                Data::List(items) => (path, format!("{{count: {}}}", items.len())),
                Data::Number(number) => (path, number.normalize().to_string()),
                // `null` would also be met by a step that can no longer be done.
                _ if value.is_missing() && takes_kind(&path) => (path, format!("{{{UNKNOWN}: missing}}")),
                _ => (path, single(&value)),
            })
            .collect();
        let checks = self.run.checks().into_iter().filter(|_| only.is_empty());
        let checks: IndexMap<String, String> =
            checks.map(|it| (it.id, result_name(it.result).into())).collect();
        self.line("expect:\n  status: completed".into());
        for (section, entries) in [("outputs", &outputs), ("checks", &checks)] {
            if !entries.is_empty() {
                self.line(format!("  {section}:"));
            }
            entries.iter().for_each(|(path, want)| self.line(format!("    {}: {want}", key(path))));
        }
        Ok(outputs.len() + checks.len())
    }

    fn line(&mut self, line: String) {
        self.text.extend([line.as_str(), "\n"]);
    }

    fn section(&mut self, title: &str, values: &Record) {
        if !values.is_empty() {
            self.line(format!("{title}:"));
        }
        for (name, value) in values {
            let value = match value.as_list().filter(|items| items.len() > 1) {
                Some(items) => items.iter().flat_map(|item| ["\n    - ".into(), self.value(item)]).collect(),
                None => format!(" {}", self.value(value)),
            };
            self.line(format!("  {}:{value}", key(name)));
        }
    }

    fn act(&mut self, act: &Act, overrides: bool) -> String {
        let who = |by: &Person, reason: Option<&String>| {
            let reason = reason.map(|reason| format!(", reason: {}", quoted(reason)));
            format!("by: {}{}", quoted(&by.name), reason.unwrap_or_default())
        };
        match act {
            Act::Answer { step, by, decision, reason, by_policy, .. } => {
                let (step, who) = (key(step), who(by, reason.as_ref()));
                match decision {
                    Decision::Approve if *by_policy => format!("approve: {step}, by_policy: true, {who}"),
                    Decision::Approve => format!("approve: {step}, {who}"),
                    Decision::Reject => format!("reject: {step}, {who}"),
                    Decision::Supply(values) => {
                        format!("supply: {step}, values: {}, {who}", self.record(values))
                    }
                }
            }
            Act::Expire { step } => format!("expire: {}", key(step)),
            Act::Waive { check, by, reason, .. } => {
                format!("waive: {}, {}", key(check), who(by, Some(reason)))
            }
            Act::Correct { path, new, by, reason, .. } => {
                let (verb, path) =
                    (if overrides { "override" } else { "correct" }, key(&self.shown_at(path)));
                format!("{verb}: {path}, value: {}, {}", single(new), who(by, Some(reason)))
            }
            Act::Refresh { inputs } => format!("refresh: {}", self.record(inputs)),
            Act::Resume => "resume: true".into(),
            Act::SetBudget { usd, .. } => format!("budget: {usd}"),
        }
    }

    /// The path as people know it: that of the output, if the pack gives its corrections to an input.
    fn shown_at(&self, path: &[String]) -> String {
        let is_its_input =
            |input: &String| matches!(path, [inputs, name] if inputs == "inputs" && name == input);
        let output = self.run.pack().corrections.iter().find(|(_, input)| is_its_input(input));
        output.map_or_else(|| path.join("."), |(output, _)| output.clone())
    }

    fn value(&mut self, value: &Value) -> String {
        match &value.data {
            Data::Unknown(unknown) => UNKNOWNS.iter().find(|(_, kind)| *kind == unknown.kind).map_or_else(
                || "null".into(),
                |(word, _)| {
                    let [en, zh] = Language::ALL.map(|language| quoted(unknown.cause.get(language)));
                    format!("{{{word}: {{en: {en}, zh: {zh}}}}}")
                },
            ),
            Data::File(file) => {
                format!("{{name: {}, path: {}}}", quoted(&file.name), quoted(&self.copy_of(file)))
            }
            Data::List(items) => {
                format!("[{}]", items.iter().map(|it| self.value(it)).collect::<Vec<_>>().join(", "))
            }
            Data::Record(fields) => self.record(fields),
            _ => single(value),
        }
    }

    fn record(&mut self, fields: &Record) -> String {
        let entries: Vec<_> =
            fields.iter().map(|(name, it)| format!("{}: {}", key(name), self.value(it))).collect();
        format!("{{{}}}", entries.join(", "))
    }

    /// The name came with a user's file, so nothing of it may steer the path.
    fn copy_of(&mut self, file: &FileRef) -> String {
        let number = self.files.len() + 1;
        let (_, copy) = self.files.entry(file.digest).or_insert_with(|| {
            let skipped = file.name.chars().count().saturating_sub(MAX_NAME_CHARACTERS);
            let plain = |c: char| if c.is_alphanumeric() || matches!(c, '.' | '-') { c } else { '_' };
            (
                file.clone(),
                format!("{number}-{}", file.name.chars().skip(skipped).map(plain).collect::<String>()),
            )
        });
        format!("{CASES}/{}/{copy}", self.name)
    }
}

fn single(value: &Value) -> String {
    match (&value.data, value.to_text()) {
        (_, None) => "null".into(),
        (Data::Text(_) | Data::File(_), Some(text)) => quoted(&text),
        (_, Some(text)) => text,
    }
}

/// Brackets need quotes inside braces.
fn key(text: &str) -> String {
    let is_plain = text.split('.').next().is_some_and(is_name)
        && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.'))
        && !text.eq_ignore_ascii_case("null");
    if is_plain { text.into() } else { quoted(text) }
}

/// A document's text stays text, whatever it holds.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
        {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
