//! Writes a first pack to edit.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use countersign_core::{Data, Record, Value};
use countersign_pack::is_plain_name;
use countersign_rules::is_name;
use serde::Serialize;
use serde_json::Value as Json;

use super::Schema;
use crate::{Error, Setup, shipped_packs};

const MANIFEST: &str = "pack.yaml";
const STARTER_MANIFEST: &str = include_str!("starter/pack.yaml");
const STARTER_FILES: [(&str, &str); 3] = [
    ("rules/policy.yaml", include_str!("starter/policy.yaml")),
    ("reports/summary.html", include_str!("starter/summary.html")),
    ("cases/example.yaml", include_str!("starter/example.yaml")),
];
/// A dot-folder is no part of a pack, so newer schemas change no digest.
const SCHEMAS: &str = ".schemas";

#[derive(Debug, Serialize)]
pub struct NewPack {
    pub name: String,
    /// How to name it to a command.
    pub pack: String,
    /// From its folder.
    pub files: Vec<String>,
}

impl Setup {
    /// Makes a folder that holds a small pack, or one that extends `from` and as yet changes nothing. The pack takes
    /// the folder's name. The folder must be new, and is removed again if the pack cannot be finished.
    pub fn new_pack(&self, folder: &Path, from: Option<&str>) -> Result<NewPack, Error> {
        let (name, typed) = name_for(folder, from.is_some())?;
        let base = from.map(|from| self.load_pack(from).map(|pack| (from, pack))).transpose()?;
        create(folder)?;
        let fill = || {
            let mut files = match &base {
                Some((from, base)) => {
                    vec![(MANIFEST.into(), extension(name, &way_to(from, folder)?, &base.params))]
                }
                None => starter(name),
            };
            let schema =
                |it: Schema| (format!("{SCHEMAS}/{}.json", it.name()), format!("{:#}\n", it.to_json()));
            files.extend(Schema::ALL.map(schema));
            files.iter().try_for_each(|(path, content)| write(&folder.join(path), content))?;
            self.load_pack(&typed)?;
            Ok(files.into_iter().map(|(path, _)| path).collect())
        };
        let files: Result<Vec<String>, Error> = fill();
        if files.is_err() {
            // The fault that stopped the work is the one to report.
            let _ = fs::remove_dir_all(folder);
        }
        Ok(NewPack { name: name.into(), files: files?, pack: typed })
    }
}

/// The pack's name, and what to type for its folder.
fn name_for(folder: &Path, extends: bool) -> Result<(&str, String), Error> {
    let name = folder.file_name().and_then(|name| name.to_str()).filter(|name| is_plain_name(name));
    let (Some(name), Some(typed)) = (name, folder.to_str()) else {
        let folder = folder.display();
        return Err(Error::Usage(format!(
            "a pack cannot be called `{folder}`: use letters, digits, `_` and `-`"
        )));
    };
    if is_shipped(name) && !extends {
        return Err(Error::Usage(format!(
            "`{name}` is a shipped pack: choose another name, or add `--from {name}` to make a version of it"
        )));
    }
    let needs_dot = is_shipped(typed) || typed.starts_with('-');
    Ok((name, if needs_dot { format!("./{typed}") } else { typed.into() }))
}

fn is_shipped(name: &str) -> bool {
    shipped_packs().any(|shipped| shipped == name)
}

fn create(folder: &Path) -> Result<(), Error> {
    let failed = |cause| Error::Write { path: folder.into(), cause };
    folder.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    fs::create_dir(folder).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => Error::Usage(format!(
            "{} is there already, and was left as it is: choose another name",
            folder.display()
        )),
        _ => failed(cause),
    })
}

fn write(path: &Path, content: &str) -> Result<(), Error> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content));
    written.map_err(|cause| Error::Write { path: path.into(), cause })
}

/// How the pack in `folder` names the other. A path is relative, so that the two can move together.
fn way_to(other: &str, folder: &Path) -> Result<String, Error> {
    if is_shipped(other) {
        return Ok(other.into());
    }
    let real = |path: &Path| {
        path.canonicalize().map_err(|cause| Error::Input { path: path.into(), cause: cause.to_string() })
    };
    let (from, to) = (real(folder)?, real(other.as_ref())?);
    if from.starts_with(&to) {
        return Err(Error::Usage(format!(
            "a pack inside {other} would be part of it: make it somewhere else"
        )));
    }
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(to.components().skip(shared)).collect();
    Ok(way.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

fn starter(name: &str) -> Vec<(String, String)> {
    let others = STARTER_FILES.map(|(path, content)| (path.into(), content.into()));
    [(MANIFEST.into(), heading(name) + STARTER_MANIFEST)].into_iter().chain(others).collect()
}

fn heading(name: &str) -> String {
    format!("# yaml-language-server: $schema={SCHEMAS}/pack.json\nname: {}\nversion: 0.1.0\n", word(name))
}

/// The parameters are comments, so that those which are left alone go on following the other pack.
fn extension(name: &str, other: &str, params: &Record) -> String {
    let mut text = format!(
        "{}\n# Write only what differs. Mappings merge with the other pack's, `null` removes an entry, and a file replaces\n\
         # the one at the same path.\nextend: {}\n",
        heading(name),
        word(other)
    );
    if !params.is_empty() {
        text += "\n# To override one, remove its `#`.\nparams:\n";
        text.extend(params.iter().map(|(name, value)| format!("  # {}: {}\n", word(name), flow(value))));
    }
    text
}

/// On one line, as YAML that reads back as the same value.
fn flow(value: &Value) -> String {
    match &value.data {
        Data::Text(text) => word(text),
        Data::List(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Data::Record(fields) => {
            let fields = fields.iter().map(|(name, field)| format!("{}: {}", word(name), flow(field)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_text().unwrap_or_else(|| "null".into()),
    }
}

/// In quotes, unless it can be read in no other way.
fn word(text: &str) -> String {
    if is_name(&text.replace('-', "_")) && !text.starts_with('-') {
        text.into()
    } else {
        Json::from(text).to_string()
    }
}
