//! Figures that an entity has already filed, one record to a form.

use countersign_core::{Decimal, Fault, Record, Value, Wording};
use countersign_warehouse::{Error, Report, Warehouse};
use indexmap::IndexMap;

use super::{Basis, Figure, Working};
use crate::returns::definitions::Filer;
use crate::returns::plan::Work;
use crate::returns::refused;

#[derive(Default)]
pub(super) struct Records {
    pub filer: Option<String>,
    /// By cell.
    pub captions: IndexMap<String, String>,
    entity: String,
    by_table: IndexMap<String, Option<Record>>,
}

impl Records {
    pub(super) fn read(basis: Basis<'_>, warehouse: &Warehouse) -> Result<Self, Fault> {
        let Some(entity) = basis.entity else { return Ok(Self::default()) };
        let mut records = Self { entity: entity.into(), ..Self::default() };
        if let Some(filer) = &basis.plan.definitions.filer {
            records.filer = match warehouse.record(&filer.table, &[entity]) {
                Err(Error::Unusable { .. }) => None,
                Ok(None) if has_defects(&warehouse.report()?, &filer.table) => None,
                record => Some(identify(filer, entity, record?)?),
            };
        }
        let mut captions = IndexMap::new();
        for (key, cell) in &basis.plan.cells {
            let Work::Filed { table, .. } = &cell.work else { continue };
            if !records.by_table.contains_key(table) {
                let record = match warehouse.record(table, &[entity]) {
                    Err(Error::Unusable { .. }) => None,
                    record => record?,
                };
                captions.insert(table, warehouse.captions(table).unwrap_or_default());
                records.by_table.insert(table.clone(), record);
            }
            let caption = captions.get(table).and_then(|captions| captions.get(cell.row));
            records.captions.extend(caption.map(|caption| (key.clone(), caption.clone())));
        }
        // A blank is zero only on a form that the entity is known to file.
        if basis.plan.definitions.filer.is_some() && records.filer.is_none() {
            records.by_table.clear();
        }
        Ok(records)
    }

    pub(super) fn cell(
        &self,
        table: &str,
        code: &str,
        blank_is_zero: bool,
        report: &Report,
    ) -> (Figure, Working) {
        let entity = &self.entity;
        let lacking = |cause: Wording| (Figure::lacking(cause.clone(), cause), Working::default());
        if let Some(cause) = report.spoiled(table) {
            return lacking(cause);
        }
        let filed = match self.by_table.get(table).map(|record| record.as_ref().map(|it| it.get(code))) {
            None => return lacking(say!("the list of filers cannot be read", "无法读取填报机构名单")),
            Some(None) => {
                return lacking(say!(
                    "`{table}` has no row for {entity}",
                    "`{table}` 中没有 {entity} 的记录"
                ));
            }
            Some(Some(None)) => {
                return lacking(say!("`{table}` has no column {code}", "`{table}` 缺少 {code} 列"));
            }
            Some(Some(Some(filed))) => filed,
        };
        let operands = filed.source().map(|_| filed.to_operand(code)).into_iter().collect();
        let (figure, formula) = match filed.as_unknown() {
            None => (Figure::new(filed.clone()), "as filed"),
            Some(_) if filed.is_missing() && blank_is_zero => {
                (Figure::new(Value::from(Decimal::ZERO)), "left blank, which this return counts as zero")
            }
            Some(unknown) => (Figure::lacking(unknown.cause.clone(), unknown.cause.clone()), "as filed"),
        };
        (figure, Working { formula: formula.into(), operands })
    }
}

/// An entity whose row may have been rejected is not known to be absent.
fn has_defects(report: &Report, table: &str) -> bool {
    report.findings.iter().any(|finding| finding.relation == table && finding.rule != "no_rows")
}

/// The entity's name, provided that the return is for such as it.
fn identify(
    Filer { table, name, covers }: &Filer,
    entity: &str,
    record: Option<Record>,
) -> Result<String, Fault> {
    let record = record
        .ok_or_else(|| refused(format!("no entity `{entity}` is listed in `{table}` for this period")))?;
    let text = |column: &String| record.get(column).and_then(Value::to_text).unwrap_or_default();
    let name = text(name);
    for (column, allowed) in covers {
        let given = text(column);
        // A spreadsheet drops the zeros before a code.
        if allowed.iter().all(|allowed| allowed.trim_start_matches('0') != given.trim_start_matches('0')) {
            let allowed = allowed.join(" and ");
            return Err(refused(format!(
                "{name} ({entity}) has {column} {given}, and this return covers only {allowed}"
            )));
        }
    }
    Ok(name)
}
