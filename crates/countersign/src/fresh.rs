//! Reference tables that are read again before a run goes on, so that nobody signs on a list that has since changed.

use std::collections::BTreeMap;
use std::path::Path;

use countersign_core::event::Status;
use countersign_core::{Record, RunId, UnknownKind, Value, Wording};
use countersign_kernel::Run;
use countersign_ledger::Upload;
use countersign_pack::Pack;

use crate::home::absolute;
use crate::{Countersign, Error, Setting, intake, references};

/// Where to look for each: the file that was named, or else the folder of tables, in which one may yet appear.
pub(crate) fn sources(
    pack: &Pack,
    given: &[Setting],
    data: Option<&Path>,
) -> Result<BTreeMap<String, String>, Error> {
    let source = |name: &String| {
        let named =
            given.iter().find(|setting| setting.name == *name).map(|setting| Path::new(&setting.value));
        Some(absolute(named.or(data)?).map(|path| (name.clone(), path)))
    };
    pack.conduct.fresh.iter().filter_map(source).collect()
}

impl Countersign {
    /// Gives the run as it then stands, if any table has changed. One that has gone is unknown from then on.
    pub(crate) async fn refresh(&self, id: RunId) -> Result<Option<Run>, Error> {
        let run = self.runtime.show(id)?;
        let (mut changed, mut files) = (Record::new(), Vec::new());
        for (name, source) in
            run.submission().options.fresh.iter().filter(|_| run.status() == Status::Waiting)
        {
            let before = run.input(name);
            let (now, content) = match read(run.pack(), name, Path::new(source)) {
                Ok(Some((file, content))) => (file, Some(content)),
                Ok(None) | Err(_) if before.is_missing() => continue,
                Ok(None) | Err(_) => (gone(name), None),
            };
            if now.data != before.data {
                changed.insert(name.clone(), now);
                files.extend(content);
            }
        }
        if changed.is_empty() { Ok(None) } else { Ok(Some(self.runtime.refresh(id, changed, files).await?)) }
    }
}

fn read(pack: &Pack, name: &str, source: &Path) -> Result<Option<(Value, Upload)>, Error> {
    let path = if source.is_dir() {
        let table = references::tables(pack, source, &[])?.into_iter().find(|table| table.name == name);
        let Some(table) = table else { return Ok(None) };
        table.value.into()
    } else {
        source.to_owned()
    };
    intake::upload(&path).map(|(file, content)| Some((file.into(), content)))
}

fn gone(name: &str) -> Value {
    let cause = Wording::new(
        format!("the table `{name}` can no longer be read"),
        format!("数据表 `{name}` 已无法读取"),
    );
    Value::unknown(UnknownKind::Unsettled, cause)
}
