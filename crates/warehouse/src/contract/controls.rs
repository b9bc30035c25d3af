//! Holds a table's sums against its control totals.

use std::collections::BTreeMap;

use countersign_core::{Decimal, Value};
use datafusion::arrow::array::RecordBatch;

use crate::catalogue::{Control, Table};
use crate::error::{Result, say};
use crate::groups::{Group, Groups};
use crate::report::{Defect, Findings, Kind};

/// For each key, the number of rows and then each sum. None where a total is blank.
type Figures = BTreeMap<Vec<String>, Vec<Option<Decimal>>>;

pub(crate) fn compare(
    table: &Table,
    control: &Control,
    (found, files): (&[Group], &[String]),
    totals: &[RecordBatch],
    findings: &mut Findings,
) -> Result<()> {
    let counted = |group: &Group| {
        let rows = control.rows.map(|_| Decimal::from(group.rows));
        let figures = rows.into_iter().chain(group.totals.iter().map(|total| total.sum)).map(Some);
        (texts(&group.keys), figures.collect())
    };
    let (found, stated): (Figures, Figures) = (found.iter().map(counted).collect(), stated(control, totals)?);
    let columns = control
        .rows
        .map(|_| None)
        .into_iter()
        .chain(control.sums.iter().map(|(at, _)| table.columns.get(*at)));
    let names = table.names(&control.by.iter().map(|(ours, _)| *ours).collect::<Vec<_>>());
    let other = &control.totals.name;
    for (position, column) in columns.enumerate() {
        for key in found.keys().chain(stated.keys().filter(|key| !found.contains_key(*key))) {
            let figure = |side: &Figures| side.get(key).and_then(|figures| *figures.get(position)?);
            let (found, stated) = (figure(&found).unwrap_or_default(), figure(&stated));
            let pairs: Vec<_> =
                names.iter().zip(key).map(|(name, value)| format!("{name} = {value}")).collect();
            let of = if pairs.is_empty() { String::new() } else { format!(" ({})", pairs.join(", ")) };
            let (en, zh) =
                if column.is_some() { ("the sum", "合计") } else { ("the number of rows", "行数") };
            let cause = match stated.map(|stated| (stated, found.saturating_sub(stated))) {
                Some((_, gap)) if gap.is_zero() => continue,
                Some((stated, gap)) => say!(
                    "{en}{of} is {found}, but {other} says {stated}: a difference of {gap}",
                    "{zh}{of}为 {found}，而 {other} 为 {stated}，相差 {gap}"
                ),
                None => say!(
                    "{en}{of} is {found}, and {other} gives none",
                    "{zh}{of}为 {found}，而 {other} 中没有对应的控制数"
                ),
            };
            let defect = || Defect { file: Some(files.join(", ")), ..Defect::general(cause) };
            findings.of_table(table, Kind::ControlTotal, column, defect);
        }
    }
    Ok(())
}

/// Rows of totals that share a key are added up, so the totals may be finer than the control.
fn stated(control: &Control, totals: &[RecordBatch]) -> Result<Figures> {
    let theirs = |pairs: &[(usize, usize)]| pairs.iter().map(|(_, theirs)| *theirs).collect::<Vec<_>>();
    let by = control.picks.iter().map(|(column, _)| *column).chain(theirs(&control.by)).collect();
    let amounts = control.rows.into_iter().chain(theirs(&control.sums)).collect();
    let mut groups = Groups::new(&control.totals.schema(), by, amounts, 0)?;
    totals.iter().try_for_each(|batch| groups.add(batch))?;
    let picked = |group: Group| {
        let keys = texts(&group.keys);
        let (picks, key) = keys.split_at_checked(control.picks.len())?;
        let figures = group.totals.iter().map(|total| (total.blank == 0).then_some(total.sum));
        picks
            .iter()
            .eq(control.picks.iter().map(|(_, wanted)| wanted))
            .then(|| (key.to_vec(), figures.collect()))
    };
    Ok(groups.finish(|_| None)?.into_iter().filter_map(picked).collect())
}

fn texts(keys: &[Value]) -> Vec<String> {
    keys.iter().map(|key| key.bare().to_text().unwrap_or_default()).collect()
}
