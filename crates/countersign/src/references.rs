//! Inputs that are named and not typed out: the tables in a `--data` folder, and the outputs of earlier runs.

use std::path::Path;

use countersign_core::event::Status;
use countersign_core::{Data, Origin, Record, RunId, Type, UnknownKind, Value, Wording};
use countersign_pack::Pack;

use crate::intake::{files_at, item_type};
use crate::{Countersign, Error, Setting};

/// The inputs of a pack that a folder of tables fills.
pub fn tables_provided(pack: &Pack, folder: &Path) -> Vec<String> {
    tables(pack, folder, &[]).unwrap_or_default().into_iter().map(|table| table.name).collect()
}

/// A setting for each file or sub-folder that is named after an input of files, unless that input is given.
pub(crate) fn tables(pack: &Pack, folder: &Path, given: &[Setting]) -> Result<Vec<Setting>, Error> {
    let refused = |path: &Path, cause: String| Error::Input { path: path.into(), cause };
    if !folder.is_dir() {
        return Err(refused(folder, "the data must be a folder".into()));
    }
    let of_files = pack.inputs.iter().filter(|(_, input)| *item_type(&input.of_type) == Type::File);
    let names: Vec<(&String, &String)> = of_files
        .flat_map(|(name, input)| [name].into_iter().chain(&input.also).map(move |it| (name, it)))
        .collect();
    let mut tables = Vec::new();
    for path in files_at(folder)? {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().trim().replace([' ', '-'], "_");
        // Under one of its other names, a file may have its date too.
        let undated = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        let is_called = |(name, called): &&(&String, &String)| {
            called.eq_ignore_ascii_case(if name == called { &stem } else { undated })
        };
        if let Some((name, _)) = names.iter().find(is_called) {
            let value =
                path.to_str().ok_or_else(|| refused(&path, "the path is not valid Unicode".into()))?;
            tables.push(Setting { name: (*name).clone(), value: value.into() });
        }
    }
    tables.retain(|table| given.iter().all(|setting| setting.name != table.name));
    Ok(tables)
}

impl Countersign {
    /// The inputs that are copied from earlier runs, and the settings that are left. A run that `is_released` takes
    /// nothing from one that is not.
    pub(crate) fn copy_earlier(
        &self,
        pack: &Pack,
        is_released: bool,
        settings: &[Setting],
    ) -> Result<(Record, Vec<Setting>), Error> {
        let (mut copied, mut rest) = (Record::new(), Vec::new());
        for setting @ Setting { name, value } in settings {
            let input = pack.inputs.get(name);
            let Some((input, of_pack)) = input.and_then(|input| Some((input, input.from_run.as_ref()?)))
            else {
                rest.push(setting.clone());
                continue;
            };
            let refused =
                |cause: &str| Error::Usage(format!("`{name}` must be a run of `{of_pack}`, but {cause}"));
            let id = value.parse().map_err(|_| refused(&format!("`{value}` is no run's id")))?;
            let outputs =
                self.outputs_of(id, pack, of_pack, is_released)?.map_err(|cause| refused(&cause))?;
            let value = Value { origin: outputs.origin.clone(), ..cut_to(&input.of_type, &outputs) };
            if copied.insert(name.clone(), value).is_some() {
                return Err(refused("it was given several"));
            }
        }
        Ok((copied, rest))
    }

    /// With the run's id and status beside them. A pack that extends another reads its own runs too.
    fn outputs_of(
        &self,
        id: RunId,
        reader: &Pack,
        of_pack: &str,
        is_released: bool,
    ) -> Result<Result<Value, String>, Error> {
        let history = self.history(id)?;
        let run = self.runtime.restore(id, &history)?;
        let (name, status) = (&run.pack().id.name, run.status());
        if name != of_pack && *name != reader.id.name {
            return Ok(Err(format!("run {id} is one of `{name}`")));
        }
        if is_released && !run.submission().is_released() {
            return Ok(Err(format!("run {id} is unreleased: submit it again on the live version")));
        }
        let Some(last) = history.last().filter(|_| matches!(status, Status::Waiting | Status::Completed))
        else {
            return Ok(Err(format!("run {id} is {}", status.name())));
        };
        let unreached =
            Wording::new(format!("run {id} has not reached it"), format!("运行 {id} 尚未得出该值"));
        let unreached = Value::unknown(UnknownKind::Unsettled, unreached);
        let mut fields =
            Record::from([("run".into(), id.to_string().into()), ("status".into(), status.name().into())]);
        fields.extend(run.pack().outputs.keys().map(|name| (name.clone(), unreached.clone())));
        fields.extend(run.outputs());
        Ok(Ok(Value::from(fields).with_origin(Origin::Copied { run: id, event: last.hash })))
    }
}

/// Only what the type names is copied, and none of the origins, which point into the other run.
fn cut_to(of_type: &Type, value: &Value) -> Value {
    match (of_type, &value.data) {
        (Type::Record(fields), Data::Record(_)) => {
            Value::record(fields.iter().map(|(name, field)| (name, cut_to(field, &value.field(name)))))
        }
        (Type::List(item), Data::List(items)) => Value::list(items.iter().map(|part| cut_to(item, part))),
        (_, Data::Record(fields)) => {
            Value::record(fields.iter().map(|(name, part)| (name, cut_to(&Type::Any, part))))
        }
        (_, Data::List(items)) => Value::list(items.iter().map(|part| cut_to(&Type::Any, part))),
        // Its content stays with the other run.
        (_, Data::File(file)) => file.name.as_str().into(),
        _ => value.without_origins(),
    }
}
