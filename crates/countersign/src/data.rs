//! A pack's data contracts outside any run: checking files before they are sent, and filling them from a database.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use countersign_core::{Date, Digest, Fault, FaultClass, FileRef, Record, Type, Value};
use countersign_pack::{Faults, Pack};
use countersign_rules::yaml;
use countersign_tools::Files;
use countersign_warehouse::{Catalogue, Database, Inputs, Report, Warehouse};
use serde::Deserialize;

use crate::intake::{files_at, read_text, upload};
use crate::typed::typed;
use crate::{Error, Setting, Setup};

const CATALOGUE: &str = "catalogue";
const DEFINITIONS: &str = "definitions";
const DEFAULT_TIMEOUT_SECONDS: u32 = 3600;

/// A table of `[databases]` in the configuration.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Connection {
    url: String,
    password_env: Option<String>,
    pub ca_file: Option<PathBuf>,
    timeout_seconds: Option<u32>,
}

/// One of a pack's catalogues, and what it is read for.
#[derive(Debug)]
pub struct Contract {
    /// The name of its folder.
    pub name: String,
    pub period: Option<Date>,
    catalogue: Catalogue,
    parameters: Record,
}

impl Contract {
    /// `return` chooses among several catalogues, `definitions` adds the user's own, `period` is the reporting
    /// date, and the rest are parameters.
    pub fn of(pack: &Pack, settings: &[Setting]) -> Result<Self, Error> {
        let given = |name: &str| settings.iter().find(|it| it.name == name).map(|it| it.value.as_str());
        let mut found = catalogues("", &pack.data);
        let names = found.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        found.retain(|(name, _)| given("return").is_none_or(|wanted| name.eq_ignore_ascii_case(wanted)));
        let own: Vec<_> =
            settings.iter().filter(|it| it.name == DEFINITIONS).map(|it| Path::new(&it.value)).collect();
        let (name, shipped) = match (found.as_slice(), given("return")) {
            ([(name, value)], _) => (*name, value.as_record().cloned().unwrap_or_default()),
            ([], Some(name)) if !own.is_empty() => (name, Record::new()),
            ([], _) if names.is_empty() => {
                return Err(Error::Usage(format!("the pack `{}` has no data catalogue", pack.id.name)));
            }
            _ => {
                return Err(Error::Usage(format!(
                    "say which catalogue, with `--set return=` and one of {names}"
                )));
            }
        };
        let value = &Value::from(own.into_iter().try_fold(shipped, lay_over)?);
        let date = |text| Ok::<_, Error>(typed("period", text, &Type::Date)?.as_date());
        let parameter = |Setting { name, value: text }: &Setting| {
            let default = value.field("parameters").as_record().and_then(|all| all.get(name).cloned());
            let default =
                default.ok_or_else(|| Error::Usage(format!("the catalogue has no parameter `{name}`")))?;
            let of_type = if default.is_missing() { Type::Text } else { Type::of(&default) };
            Ok::<_, Error>((name.clone(), typed(name, text, &of_type)?))
        };
        let others =
            settings.iter().filter(|it| !["return", "period", DEFINITIONS].contains(&it.name.as_str()));
        Ok(Self {
            name: name.into(),
            period: given("period").map(date).transpose()?.flatten(),
            catalogue: Catalogue::from_value(value)?,
            parameters: others.map(parameter).collect::<Result<_, _>>()?,
        })
    }
}

/// Adds each `catalogue*.yaml` at the path. An entry replaces the one of its name, be it a table or a layer.
fn lay_over(mut sections: Record, path: &Path) -> Result<Record, Error> {
    for path in files_at(path)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if !name.starts_with(CATALOGUE) || !(name.ends_with(".yaml") || name.ends_with(".yml")) {
            continue;
        }
        let text = read_text(&path)?;
        let file = yaml::File::new(&path.display().to_string(), &text);
        let value = file.parse().map(|root| file.value(&root));
        let value = file.finish(value).map_err(Faults)?;
        let entries = |value: Option<&Value>| value.and_then(Value::as_record).cloned().unwrap_or_default();
        for (section, added) in entries(Some(&value)) {
            let added = entries(Some(&added));
            let rivals = if ["tables", "layers"].contains(&&*section) {
                vec!["tables", "layers"]
            } else {
                vec![&*section]
            };
            for rival in rivals {
                let mut kept = entries(sections.get(rival));
                kept.retain(|name, _| !added.contains_key(name));
                kept.extend(added.clone().into_iter().filter(|_| rival == section));
                sections.insert(rival.into(), kept.into());
            }
        }
    }
    Ok(sections)
}

fn catalogues<'a>(folder: &'a str, fields: &'a Record) -> Vec<(&'a str, &'a Value)> {
    let within = |(name, value): (&'a String, &'a Value)| match value.as_record() {
        Some(_) if name == CATALOGUE => vec![(folder, value)],
        Some(inner) => catalogues(name, inner),
        None => Vec::new(),
    };
    fields.iter().flat_map(within).collect()
}

impl Setup {
    /// Holds files to the contract that a run would hold them to. A folder is a whole delivery, from which no
    /// table may be absent.
    pub fn check_data(&self, contract: &Contract, paths: &[PathBuf]) -> Result<Report, Error> {
        let (mut files, mut store) = (Vec::new(), OnDisk::default());
        for path in paths.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat() {
            let (file, _) = upload(&path)?;
            store.0.insert(file.digest, path);
            files.push(file);
        }
        let inputs = Inputs {
            files,
            replacements: Vec::new(),
            store: Arc::new(store),
            reader: self.reader.clone(),
            as_of: contract.period,
            parameters: contract.parameters.clone(),
            grant: None,
            lenient: false,
        };
        Ok(Warehouse::open(&contract.catalogue, inputs)?.check(paths.iter().any(|path| path.is_dir()))?)
    }

    /// Writes `TABLE.csv` for each table that has a query. No file appears unless every query succeeds.
    pub async fn pull_data(&self, contract: &Contract, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let period =
            contract.period.ok_or_else(|| Error::Usage("give the date, with `--set period=`".into()))?;
        let unwritable = |cause| Error::Write { path: folder.into(), cause };
        let mut by_connection = BTreeMap::<_, Vec<_>>::new();
        for extract in contract.catalogue.extracts() {
            fs::create_dir_all(folder).map_err(unwritable)?;
            let draft = tempfile::NamedTempFile::new_in(folder).map_err(unwritable)?;
            by_connection.entry(&extract.connection).or_default().push((extract, BufWriter::new(draft)));
        }
        if by_connection.is_empty() {
            return Err(Error::Usage("no table of this catalogue has a `query`".into()));
        }
        for (name, extracts) in &mut by_connection {
            self.database(name)?.snapshot(period, extracts).await?;
        }
        let keep =
            |(extract, draft): (&countersign_warehouse::Extract, BufWriter<tempfile::NamedTempFile>)| {
                let path = folder.join(format!("{}.csv", extract.table.replace(['/', '\\'], "_")));
                draft.into_parts().0.persist(&path).map(|_| path).map_err(|failed| unwritable(failed.error))
            };
        by_connection.into_values().flatten().map(keep).collect()
    }

    fn database(&self, name: &str) -> Result<Database, Error> {
        let unbound = || Error::Usage(format!("the configuration has no [databases.{name}]"));
        let Connection { url, password_env, ca_file, timeout_seconds } =
            self.databases.get(name).ok_or_else(unbound)?;
        let password = |variable: &String| {
            std::env::var(variable)
                .map_err(|_| Error::Usage(format!("set {variable} to the password of `{name}`")))
        };
        Ok(Database {
            url: url.clone(),
            password: password_env.as_ref().map(password).transpose()?,
            ca_file: ca_file.clone(),
            timeout: Duration::from_secs(timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS).into()),
        })
    }
}

#[derive(Default)]
struct OnDisk(HashMap<Digest, PathBuf>);

impl OnDisk {
    fn with<T>(&self, file: &FileRef, open: impl Fn(&Path) -> std::io::Result<T>) -> Result<T, Fault> {
        let path = self.0.get(&file.digest).map_or(Path::new(""), PathBuf::as_path);
        open(path).map_err(|cause| Fault::new(FaultClass::Data, "unreadable_file", cause.to_string()))
    }
}

impl Files for OnDisk {
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault> {
        self.with(file, |path| fs::read(path))
    }

    fn open(&self, file: &FileRef) -> Result<Box<dyn Read + Send>, Fault> {
        Ok(Box::new(self.with(file, |path| File::open(path))?))
    }
}
