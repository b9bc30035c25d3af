//! Starting a pack, checking it, and its schemas.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Subcommand, ValueEnum};
use countersign::authoring::{Checked, Graph, NewPack, Schema};
use countersign::{Diagnostic, Setup};
use serde_json::json;

use crate::Exit;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub(crate) enum Authoring {
    /// Make a small working pack to edit, or one that extends another
    New {
        /// A folder that is not there yet. The pack takes its name
        #[arg(value_name = "NAME")]
        folder: PathBuf,
        /// The shipped pack or folder to extend
        #[arg(long, value_name = "PACK")]
        from: Option<String>,
    },
    /// Check a pack and its cases, and report each fault at its line
    Check {
        /// The name of a shipped pack, or a folder
        pack: String,
        /// Print its steps as a graph
        #[arg(long, value_name = "FORMAT", num_args = 0..=1, default_missing_value = "mermaid")]
        graph: Option<Drawing>,
    },
    /// Print the JSON Schema of a pack's files, for editors
    Schema {
        /// The kind of file
        #[arg(default_value = "pack", value_parser = schema_by_name())]
        of: Schema,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Drawing {
    Mermaid,
    Dot,
}

fn schema_by_name() -> impl TypedValueParser<Value = Schema> {
    let find = |name: String| Schema::ALL.into_iter().find(|it| it.name() == name).ok_or("no such schema");
    PossibleValuesParser::new(Schema::ALL.map(Schema::name)).try_map(find)
}

/// `program` is how to call this one again.
pub(super) fn execute(setup: &Setup, command: &Authoring, program: &str, output: Output) -> Result<Exit> {
    match command {
        Authoring::New { folder, from } => {
            let made = setup.new_pack(folder, from.as_deref())?;
            output.result(&made, |made| welcome(made, from.is_some(), program))?;
        }
        Authoring::Check { pack, graph } => return check(setup, pack, *graph, output),
        Authoring::Schema { of } => output.result(&of.to_json(), |schema| format!("{schema:#}"))?,
    }
    Ok(Exit::Done)
}

fn welcome(NewPack { pack, files, .. }: &NewPack, extends: bool, program: &str) -> String {
    let own = files.iter().filter(|path| !path.starts_with('.'));
    let listed: String = own.map(|path| format!("  {path}\n")).collect();
    let typed = shlex::try_quote(pack).unwrap_or_default();
    let mut text = format!("Made {pack}:\n{listed}\nNext:\n  {program} test {typed}\n");
    if !extends {
        text += &format!("  {program} run {typed} --set requester=Example --set amount=120\n");
    }
    text
}

fn check(setup: &Setup, name: &str, drawing: Option<Drawing>, output: Output) -> Result<Exit> {
    warn_if_hidden(name, output);
    let Checked { pack, faults, warnings } = setup.check(name)?;
    warnings.iter().chain(&faults).for_each(|it| output.diagnostic(it));
    let graph = pack.as_ref().zip(drawing).map(|(pack, drawing)| match drawing {
        Drawing::Mermaid => Graph::of(pack).mermaid(),
        Drawing::Dot => Graph::of(pack).dot(),
    });
    let summary = match warnings.len() {
        0 => format!("{name}: {}", counted(faults.len(), "fault")),
        count => format!("{name}: {}, {}", counted(faults.len(), "fault"), counted(count, "warning")),
    };
    let as_json = |all: &[Diagnostic]| -> Vec<_> {
        let one = |it: &Diagnostic| json!({"file": it.file(), "line": it.line(), "column": it.column(), "message": it.message(), "help": it.help()});
        all.iter().map(one).collect()
    };
    let digest = pack.map(|pack| pack.id.digest);
    let result = json!({
        "pack": name, "digest": digest, "faults": as_json(&faults), "warnings": as_json(&warnings), "graph": graph,
    });
    if drawing.is_some() && !output.is_json() {
        // Only the graph goes to standard output, so that it can be piped.
        output.message(summary);
        graph.iter().try_for_each(|graph| output.result(graph, String::clone))?;
    } else {
        output.result(&result, |_| summary)?;
    }
    Ok(if faults.is_empty() { Exit::Done } else { Exit::Fault })
}

/// Somebody who has just edited the folder would take the shipped pack's pass for its own.
pub(super) fn warn_if_hidden(name: &str, output: Output) {
    if countersign::shipped_packs().any(|shipped| shipped == name)
        && Path::new(name).join("pack.yaml").is_file()
    {
        output.message(format_args!(
            "warning: `{name}` is the shipped pack. For the folder here, write `./{name}`."
        ));
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
