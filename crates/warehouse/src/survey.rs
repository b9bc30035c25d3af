//! Gathers what the readings found into a report.

use std::collections::HashSet;
use std::sync::Arc;

use crate::catalogue::Table;
use crate::contract::controls;
use crate::error::Result;
use crate::query::Engine;
use crate::report::{Finding, LayerReport, Report, TableReport};
use crate::source::Source;

pub(crate) fn check(engine: &Arc<Engine>, complete: bool) -> Result<Report> {
    let (model, tables) = (&engine.model, &engine.tables);
    let declared = &model.declared.tables;
    let is_ready = |table: &&Arc<Table>| tables.is_given(&table.name) || (complete && table.optional);
    for table in declared.values().filter(|table| is_ready(table) && tables.is_small(&table.name)) {
        tables.tally(table)?;
    }
    // From the top down, so that one pass serves a whole chain of layers.
    for (name, layer) in model.layers.iter().rev().filter(|_| tables.terms.as_of.is_some()) {
        let beneath: Vec<_> = model.beneath(name).iter().filter_map(|name| declared.get(name)).collect();
        if engine.sifted(name).is_none() && beneath.iter().all(is_ready) {
            engine.run(layer, |_| Ok(()))?;
            if !beneath.iter().all(|table| tables.is_settled(&table.name)) {
                engine.run(layer, |_| Ok(()))?;
            }
        }
    }
    report(
        engine,
        &declared.keys().filter(|name| complete || tables.is_given(name)).cloned().collect(),
        complete,
    )
}

/// With `needs_totals`, the control totals of these tables are covered even if they were not given.
pub(crate) fn report(engine: &Engine, tables: &HashSet<String>, needs_totals: bool) -> Result<Report> {
    let (model, terms) = (&engine.model, &engine.tables.terms);
    let controls = tables.iter().flat_map(|name| model.declared.controls_of(name));
    let totals: HashSet<_> =
        controls.filter(|_| needs_totals && !terms.lenient).map(|it| &it.totals.name).collect();
    let unused = terms.sources.iter().filter(|source| source.table.is_none()).map(Source::name).collect();
    let (model, lenient) = (model.clone(), terms.lenient);
    let mut report =
        Report { tables: Vec::new(), layers: Vec::new(), findings: Vec::new(), unused, model, lenient };
    for (name, table) in &engine.model.declared.tables {
        if tables.contains(name) || totals.contains(name) {
            let (table, findings) = survey(engine, table)?;
            report.tables.push(table);
            report.findings.extend(findings);
        }
    }
    for name in engine.model.layers.keys() {
        // What a layer made of half a table says nothing.
        let beneath = engine.model.beneath(name);
        let is_whole =
            report.tables.iter().all(|table| table.unusable.is_none() || !beneath.contains(&table.name));
        if let Some(sifted) = engine.sifted(name).filter(|_| is_whole) {
            report.layers.push(LayerReport { name: name.clone(), account: sifted.account });
            report.findings.extend(sifted.findings.sorted());
        }
    }
    Ok(report)
}

fn survey(engine: &Engine, table: &Table) -> Result<(TableReport, Vec<Finding>)> {
    let (tables, tally) = (&engine.tables, engine.tables.tally(table)?);
    let (mut findings, mut uncontrolled) = (tally.findings.clone(), Vec::new());
    let is_read = tally.unusable.is_none() && !tally.files.is_empty() && !tables.terms.lenient;
    for (control, found) in engine.model.declared.controls_of(&table.name).iter().zip(&tally.controlled) {
        let totals = &control.totals;
        if !tables.is_given(&totals.name) || tables.tally(totals)?.unusable.is_some() {
            uncontrolled.push((totals.name.clone(), !totals.optional));
        } else if is_read {
            let stated = tables.batches(totals).collect::<Result<Vec<_>>>()?;
            controls::compare(table, control, (found, &tally.files), &stated, &mut findings)?;
        }
    }
    let (about, mut account) = (table.stewardship.clone(), tally.account.clone());
    account.excluded.sort_by(|a, b| a.rule.cmp(&b.rule));
    let report = TableReport {
        name: table.name.clone(),
        title: table.title.clone(),
        system: about.system,
        owner: about.owner,
        class: about.class,
        files: tally.files.clone(),
        account,
        unusable: tally.unusable.clone(),
        uncontrolled,
    };
    Ok((report, findings.sorted()))
}
