//! Inputs that are looked at again before a run goes on, so that nobody signs on a list that has since changed or aged.

use std::collections::BTreeMap;
use std::path::Path;

use countersign_core::event::Status;
use countersign_core::{Date, Record, RunId, UnknownKind, Value, Wording};
use countersign_kernel::Run;
use countersign_ledger::Upload;
use countersign_pack::Pack;

use crate::home::absolute;
use crate::intake::Intake;
use crate::{Countersign, Error, Setting, references};

/// Where to look for each. The paths that were named stand under `NAME[0]`, `NAME[1]` and so on. If none was, the folder
/// of tables stands under `NAME`, since one may yet appear there.
pub(crate) fn sources(
    pack: &Pack,
    given: &[Setting],
    data: Option<&Path>,
) -> Result<BTreeMap<String, String>, Error> {
    let mut sources = BTreeMap::new();
    for name in &pack.conduct.fresh {
        let named: Vec<_> = given.iter().filter(|setting| setting.name == *name).collect();
        for (position, setting) in named.iter().enumerate() {
            sources.insert(format!("{name}[{position}]"), absolute(Path::new(&setting.value))?);
        }
        if let Some(folder) = data.filter(|_| named.is_empty()) {
            sources.insert(name.clone(), absolute(folder)?);
        }
    }
    Ok(sources)
}

impl Countersign {
    /// Gives the run as it then stands, if anything has changed. A table that has gone is unknown from then on.
    pub(crate) async fn refresh(&self, id: RunId) -> Result<Option<Run>, Error> {
        let run = self.runtime.show(id)?;
        if run.status() != Status::Waiting {
            return Ok(None);
        }
        let (mut changed, mut files) = (renewed_dates(&run, jiff::Zoned::now().date()), Vec::new());
        let sources = &run.submission().options.fresh;
        let has_source =
            |name: &&String| sources.contains_key(*name) || sources.contains_key(&format!("{name}[0]"));
        for name in run.pack().conduct.fresh.iter().filter(has_source) {
            let before = run.input(name);
            let (now, contents) = match read(run.pack(), name, sources) {
                Ok(Some(found)) => found,
                Ok(None) | Err(_) if before.is_missing() => continue,
                Ok(None) | Err(_) => (gone(name), Vec::new()),
            };
            if now.bare() != before.bare() {
                changed.insert(name.clone(), now);
                files.extend(contents);
            }
        }
        if changed.is_empty() { Ok(None) } else { Ok(Some(self.runtime.refresh(id, changed, files).await?)) }
    }
}

/// Today, for each date that has grown too old. Until it is set, it is as old as the run.
fn renewed_dates(run: &Run, today: Date) -> Record {
    let aged = run.pack().inputs.iter().filter(|(name, input)| {
        let age_days = || (today - run.input(name).as_date().unwrap_or(run.submission().today)).get_days();
        input.max_age_days.is_some_and(|most| age_days().unsigned_abs() > most)
    });
    aged.map(|(name, _)| (name.clone(), today.into())).collect()
}

fn read(
    pack: &Pack,
    name: &str,
    sources: &BTreeMap<String, String>,
) -> Result<Option<(Value, Vec<Upload>)>, Error> {
    let named = (0..sources.len()).map_while(|position| sources.get(&format!("{name}[{position}]")));
    let mut settings: Vec<_> = named.map(|path| Setting { name: name.into(), value: path.clone() }).collect();
    if let Some(folder) = sources.get(name) {
        settings.extend(
            references::tables(pack, Path::new(folder), &[])?.into_iter().filter(|it| it.name == name),
        );
    }
    let mut intake =
        Intake::read(pack.inputs.iter().map(|(name, input)| (name, &input.of_type)), &[], &settings)?;
    Ok(intake.values.swap_remove(name).map(|value| (value, intake.files)))
}

fn gone(name: &str) -> Value {
    let cause = Wording::new(
        format!("the table `{name}` can no longer be read"),
        format!("数据表 `{name}` 已无法读取"),
    );
    Value::unknown(UnknownKind::Unsettled, cause)
}
