//! The shipped packs' samples, and the runs that show them off.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use crate::publish::write_whole;
use crate::{Actor, Case, Countersign, Error, Pack, Request, Table, packs};

/// Among a pack's samples, the list of its runs.
const SCRIPT: &str = "demo.toml";
const TABLES: &str = "data";

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    /// Other packs whose sample tables it uses too.
    #[serde(default)]
    tables_of: Vec<String>,
    run: Vec<Sample>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    #[serde(default)]
    paths: Vec<PathBuf>,
    /// In place of `paths`, a table with a request in each row.
    table: Option<PathBuf>,
    /// `{today}` stands for the date.
    #[serde(default)]
    set: Vec<String>,
}

impl Countersign {
    /// Runs a shipped pack on its fictional samples, with their reports to go to `out`. Its sample reference tables
    /// become the home's, so this is only for a home that is made for the purpose.
    pub async fn run_samples(
        self: &Arc<Self>,
        pack: Arc<Pack>,
        by: Actor,
        out: &Path,
    ) -> Result<Vec<Case>, Error> {
        let (samples, data) =
            (self.folder.join("samples").join(&pack.id.name), tables_in(&self.folder, &pack.id.name));
        let mut script = Script::default();
        for (path, content) in packs::sample_files(&pack.id.name) {
            if path == Path::new(SCRIPT) {
                let refused =
                    |cause: toml::de::Error| Error::Input { path: path.into(), cause: cause.to_string() };
                script = toml::from_slice(content).map_err(refused)?;
            }
            write_whole(
                &path.strip_prefix(TABLES).map_or_else(|_| samples.join(path), |name| data.join(name)),
                content,
            )?;
        }
        for (path, content) in script.tables_of.iter().flat_map(|other| packs::sample_files(other)) {
            path.strip_prefix(TABLES).map_or(Ok(()), |name| write_whole(&data.join(name), content))?;
        }
        let (mut cases, today) = (Vec::new(), jiff::Zoned::now().date().to_string());
        for Sample { paths, table, set } in script.run {
            let request = Request {
                paths: paths.iter().map(|path| samples.join(path)).collect(),
                inputs: set
                    .iter()
                    .map(|setting| setting.replace("{today}", &today).parse())
                    .collect::<Result<_, _>>()
                    .map_err(Error::Usage)?,
                data: Some(data.clone()).filter(|data| data.is_dir()),
                out: Some(out.into()),
                ..Request::new(pack.clone(), by.clone())
            };
            let Some(table) = table else {
                cases.push(self.submit(request).await?);
                continue;
            };
            let rows = self.rows(request, &Table { path: samples.join(table), ..Table::default() }).await?;
            let mut working = rows.work(self.clone(), |_, _, case| case);
            while let Some((_, case)) = working.next().await {
                cases.push(case?);
            }
        }
        Ok(cases)
    }
}

/// Where a server looks for a pack's reference tables, unless it is told otherwise.
pub fn tables_in(home: &Path, pack: &str) -> PathBuf {
    home.join(TABLES).join(pack)
}
