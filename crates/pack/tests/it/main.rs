//! Tests of the crate's public API.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod agents;
mod classes;
mod faults;
mod files;
mod loading;
mod review;
mod writes;

use countersign_core::{Parameter, Record, Signature, Type, Value};
use countersign_pack::{Catalog, Faults, Pack, PackFiles, Step};
use countersign_rules::Diagnostic;

/// `sum`, `read` and `count` have fixed signatures. `shaped` gives a number for each of the names in its constant `columns`.
struct Tools;

impl Catalog for Tools {
    fn names(&self) -> Vec<String> {
        vec!["sum".into(), "shaped".into()]
    }

    fn signature(&self, tool: &str, constants: &Record) -> Option<Result<Signature, String>> {
        let signature = |parameters: &[(&str, Parameter)], returns| Signature {
            version: constants.keys().cloned().collect::<Vec<_>>().join(" "),
            parameters: parameters
                .iter()
                .map(|(name, parameter)| ((*name).into(), parameter.clone()))
                .collect(),
            returns,
        };
        let options = ("options", Parameter::optional(Type::record([("scale", Type::Number)])));
        match tool {
            "sum" => {
                let amounts = ("amounts", Parameter::required(Type::list(Type::Number)));
                Some(Ok(signature(&[amounts, options], Type::record([("total", Type::Number)]))))
            }
            "read" => Some(Ok(signature(&[("file", Parameter::required(Type::File))], Type::Text))),
            "count" => {
                Some(Ok(signature(&[("among", Parameter::optional(Type::Any)), options], Type::Number)))
            }
            "shaped" => {
                let columns = constants
                    .get("columns")
                    .and_then(Value::as_list)
                    .ok_or("`columns` must be a constant list".into());
                Some(columns.map(|columns| {
                    let returns =
                        Type::record(columns.iter().map(|name| (name.to_text().unwrap(), Type::Number)));
                    let [columns, extra] =
                        ["columns", "extra"].map(|name| (name, Parameter::optional(Type::Any)));
                    signature(&[columns, extra, options], returns)
                }))
            }
            _ => None,
        }
    }
}

fn pack_files(files: &[(&str, &str)]) -> PackFiles {
    files.iter().map(|(path, text)| ((*path).into(), text.as_bytes().to_vec())).collect()
}

/// Loads a pack whose `pack.yaml` starts with `start`, so that lines count from there.
fn load_with(start: &str, others: &[(&str, &str)]) -> Result<Pack, Faults> {
    let usual = [
        "name: test",
        "version: 1.10",
        "roles: [clerk, manager]",
        "inputs: {amount: number, amounts: {type: {list: number}}}",
        "steps: {only: {tool: sum, with: {amounts: [1]}}}",
    ];
    let is_given = |line: &str| start.lines().any(|given| given.split(':').next() == line.split(':').next());
    let manifest: Vec<&str> =
        [start].into_iter().chain(usual.into_iter().filter(|line| !is_given(line))).collect();
    let manifest = manifest.join("\n");
    let files = [("pack.yaml", manifest.as_str()), ("prompt.md", "Judge."), ("columns.yaml", "[cash, debt]")];
    Pack::load(pack_files(&[&files, others].concat()), &Tools)
}

fn load(start: &str) -> Result<Pack, Faults> {
    load_with(start, &[])
}

/// As `file:line [underlined] message / help`, leaving out the name `pack.yaml`.
fn line(fault: &Diagnostic) -> String {
    let help = fault.help().map(|help| format!(" / {help}")).unwrap_or_default();
    let line =
        format!("{}:{} [{}] {}{help}", fault.file(), fault.line(), fault.underlined(), fault.message());
    line.trim_start_matches("pack.yaml:").to_owned()
}

fn lines(loaded: Result<Pack, Faults>) -> Vec<String> {
    loaded.unwrap_err().0.iter().map(line).collect()
}

#[track_caller]
fn assert_faults(start: &str, expected: &[&str]) {
    assert_eq!(lines(load(start)).join("\n"), expected.join("\n"));
}

/// Each as `line [underlined] message`.
#[track_caller]
fn assert_messages(found: &[Diagnostic], expected: &[&str]) {
    let brief = |fault| line(fault).split(" / ").next().unwrap().to_owned();
    assert_eq!(found.iter().map(brief).collect::<Vec<_>>().join("\n"), expected.join("\n"));
}

fn step<'p>(pack: &'p Pack, name: &str) -> &'p Step {
    pack.steps.iter().find(|step| *step.name == *name).unwrap()
}

const MANUAL: &str = include_str!("../../../../docs/packs.md");

fn block(page: &str, index: usize) -> &str {
    page.split("```").nth(2 * index + 1).unwrap().trim_start_matches("yaml")
}

/// The first pack that the manual shows, with its rule file.
fn example() -> [(&'static str, &'static str); 3] {
    [
        ("pack.yaml", block(MANUAL, 0)),
        ("rules/policy.yaml", block(include_str!("../../../../docs/rules.md"), 0)),
        ("prompts/review.md", "Classify the claim.\nBe brief.\n"),
    ]
}

/// The manual's pack with declared tools.
fn example_with_tools() -> [(&'static str, &'static str); 2] {
    let (_, section) = MANUAL.split_once("## Declared tools").unwrap();
    [("pack.yaml", block(section, 0)), ("prompts/choose.md", "Choose an offer.")]
}
