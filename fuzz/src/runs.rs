//! Whole runs of the shipped packs, which reach the table reader and the parsers inside skills.
//!
//! Each part of the input is a file. Its first line says where it goes, and the rest is its content.

use std::collections::HashMap;
use std::fs;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use countersign::{Countersign, Pack, Person, Request, Setting, Setup, Status, Table};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::parts;

const RUNS_IN_A_HOME: usize = 200;
const MOST_FILES: usize = 10;

struct Desk {
    home: Arc<Countersign>,
    runs: usize,
    _folder: TempDir,
}

pub(crate) fn contract(input: &[u8]) -> Result<()> {
    run("contract", input)
}

pub(crate) fn credit(input: &[u8]) -> Result<()> {
    run("credit", input)
}

pub(crate) fn procurement(input: &[u8]) -> Result<()> {
    run("procurement", input)
}

pub(crate) fn regulatory(input: &[u8]) -> Result<()> {
    run("regulatory", input)
}

pub(crate) fn screening(input: &[u8]) -> Result<()> {
    run("screening", input)
}

/// A first line is `INPUT FILE`, `rows FILE` for a batch, or `set`, which is followed by `NAME=VALUE` lines.
fn run(pack: &'static str, input: &[u8]) -> Result<()> {
    static RUNTIME: LazyLock<std::io::Result<Runtime>> = LazyLock::new(Runtime::new);
    let (folder, mut table) = (TempDir::new()?, None);
    let mut request = Request::new(loaded(pack)?, Person::unauthenticated("fuzzer"));
    for part in parts(input).take(MOST_FILES) {
        let (head, content) =
            part.split_at(part.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1));
        let Some((name, file)) = str::from_utf8(head)?.trim_end().split_once(' ') else {
            let settings = str::from_utf8(content)?.lines().filter_map(|line| line.parse::<Setting>().ok());
            // Given to an input of files, these would be read from this machine.
            request.inputs.extend(settings.filter(|it| !it.value.starts_with(['/', '.'])));
            continue;
        };
        ensure!(!file.contains(['/', '\\']), "a file's name is one word");
        let path = folder.path().join(file);
        fs::write(&path, content)?;
        match name {
            "rows" => table = Some(Table { path, ..Table::default() }),
            _ => request.inputs.push(Setting { name: name.into(), value: path.display().to_string() }),
        }
    }
    let home = home()?;
    RUNTIME.as_ref().ok().context("there are no threads")?.block_on(async {
        let case = match table {
            Some(table) => {
                let mut rows = home.rows(request, &table).await?.work(home.clone(), |_, _, case| case);
                rows.next().await.context("there are no rows")?.1?
            }
            None => home.submit(request).await?,
        };
        ensure!(case.run.status() != Status::Failed, "{:?}", case.run.failure());
        Ok(())
    })
}

fn loaded(name: &'static str) -> Result<Arc<Pack>> {
    static PACKS: LazyLock<Mutex<HashMap<&str, Arc<Pack>>>> = LazyLock::new(Mutex::default);
    let mut packs = PACKS.lock().unwrap_or_else(PoisonError::into_inner);
    let pack = packs.get(name).cloned().map_or_else(|| Setup::default().load_pack(name), Ok)?;
    packs.insert(name, pack.clone());
    Ok(pack)
}

/// A new one now and then, so that it does not fill the disk.
fn home() -> Result<Arc<Countersign>> {
    static DESK: Mutex<Option<Desk>> = Mutex::new(None);
    let mut slot = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let desk = match slot.take().filter(|desk| desk.runs < RUNS_IN_A_HOME) {
        Some(desk) => Desk { runs: desk.runs + 1, ..desk },
        None => {
            let folder = TempDir::new()?;
            Desk {
                home: Arc::new(Countersign::open(folder.path(), Setup::default())?),
                runs: 1,
                _folder: folder,
            }
        }
    };
    Ok(slot.insert(desk).home.clone())
}
