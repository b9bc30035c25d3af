//! Accounts for each row that comes out of a layer's plan: used, excluded by a rule, or rejected.

use std::sync::Arc;

use countersign_core::Wording;
use datafusion::arrow::array::{Array, AsArray, BooleanArray, RecordBatch};
use datafusion::arrow::buffer::BooleanBuffer;
use datafusion::arrow::compute::filter_record_batch;
use datafusion::arrow::datatypes::UInt64Type;

use super::Engine;
use super::feed::SEQUENCE;
use super::plan::{found_column, rule_column, sought};
use crate::catalogue::{Effect, Rule, Stewardship};
use crate::error::{Error, Result, say};
use crate::place::{KEY, ROW, source_and_row};
use crate::report::{Account, Defect, Findings, Heading, JOINS};
use crate::sql::{Layer, Lookup, Select};
use crate::values::shown;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sifted {
    pub account: Account,
    pub findings: Findings,
}

pub(super) struct Sieve {
    engine: Arc<Engine>,
    layer: Arc<Layer>,
    /// How many of the first columns go on.
    width: usize,
    /// A bit for each row fed to the current `SELECT`, set once it has come out.
    seen: Vec<u64>,
    sifted: Sifted,
}

/// What a defect of a layer is counted under.
#[derive(Clone, Copy)]
struct Breach<'a> {
    rule: &'a str,
    check: &'a str,
    flag: Option<bool>,
    /// The table at fault, if not the row's own.
    blame: Option<&'a str>,
}

impl Sieve {
    pub(super) fn new(engine: Arc<Engine>, layer: Arc<Layer>, width: usize) -> Self {
        let mut sifted = Sifted::default();
        for (rule, _) in layer.rules.iter().filter(|(rule, _)| rule.effect == Effect::Exclude) {
            sifted.account.exclude(&rule.name, 0, || rule.reason.clone());
        }
        Self { engine, layer, width, seen: Vec::new(), sifted }
    }

    pub(super) fn sift(&mut self, select: usize, batch: &RecordBatch) -> Result<RecordBatch> {
        let layer = self.layer.clone();
        let select = layer.selects.get(select).ok_or_else(|| Error::unknown(&layer.name))?;
        self.find_repeats(select, batch);
        // A row that a rule takes out needs no match. One without a match leaves its rules undecided.
        let mut kept = BooleanBuffer::new_set(batch.num_rows());
        let verdicts = (0..)
            .zip(&layer.rules)
            .map(|(index, (rule, _))| Ok((rule, verdict(batch, &rule_column(index))?)));
        let (exclusions, flags): (Vec<_>, Vec<_>) = verdicts
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .partition(|(rule, _)| rule.effect == Effect::Exclude);
        for (rule, (holds, _)) in &exclusions {
            let rows = (&kept & holds).count_set_bits() as u64;
            self.sifted.account.exclude(&rule.name, rows, || rule.reason.clone());
            kept = &kept & &!holds;
        }
        for (position, lookup) in select.lookups.iter().enumerate().filter(|(_, lookup)| lookup.must_match) {
            let (other, lost) = (&lookup.scan.relation, &kept & &verdict(batch, &found_column(position))?.1);
            let breach = Breach { rule: "join_dropped", check: JOINS, flag: None, blame: Some(other) };
            kept = self.reject(&kept, &lost, batch, breach, |row| {
                let key = key_sought(batch, position, lookup, row);
                say!("{other} has no row for {key}", "{other} 中没有 {key} 的记录")
            });
        }
        for (rule, (_, unknown)) in &exclusions {
            let breach = Breach { rule: "undecided", check: &rule.name, flag: None, blame: None };
            kept = self.reject(&kept, &(&kept & unknown), batch, breach, |_| undecided(rule));
        }
        for (rule, (holds, unknown)) in &flags {
            let flag = Some(rule.effect == Effect::Flag { mandatory: true });
            let breach = Breach { rule: &rule.name, check: &rule.name, flag, blame: None };
            (&kept & holds)
                .set_indices()
                .for_each(|row| self.note(batch, row, breach, || rule.reason.clone()));
            let breach = Breach { rule: "undecided", ..breach };
            (&kept & unknown).set_indices().for_each(|row| self.note(batch, row, breach, || undecided(rule)));
        }
        if select.summary.is_some() {
            self.sifted.account.rows_in += batch.num_rows() as u64;
        }
        let shown = batch.project(&(0..self.width).collect::<Vec<_>>())?;
        let used = filter_record_batch(&shown, &BooleanArray::new(kept, None))?;
        self.sifted.account.used += used.num_rows() as u64;
        Ok(used)
    }

    /// `fed` rows went into this `SELECT`. A summary's rows are counted as they come out instead.
    pub(super) fn end_select(&mut self, select: usize, fed: u64) {
        self.seen.clear();
        if self.layer.selects.get(select).is_some_and(|select| select.summary.is_none()) {
            self.sifted.account.rows_in += fed;
        }
    }

    pub(super) fn finish(self) -> Result<()> {
        if !self.sifted.account.balances() {
            return Err(Error::query(format!(
                "the rows of {} do not add up: {:?}",
                self.layer.name, self.sifted.account
            )));
        }
        self.engine.keep(&self.layer.name, self.sifted);
        Ok(())
    }

    /// The copies stay, since which one to keep would depend on the order of the rows.
    fn find_repeats(&mut self, select: &Select, batch: &RecordBatch) {
        let Some(sequence) = batch.column_by_name(SEQUENCE) else { return };
        let blame = if let [only] = select.lookups.as_slice() { Some(&*only.scan.relation) } else { None };
        for (row, number) in sequence.as_primitive::<UInt64Type>().values().iter().enumerate() {
            let (word, bit) = ((number / 64) as usize, 1 << (number % 64));
            self.seen.resize(self.seen.len().max(word + 1), 0);
            if self.seen.get_mut(word).is_some_and(|word| std::mem::replace(word, *word | bit) & bit == 0) {
                continue;
            }
            self.sifted.account.repeated += 1;
            self.note(
                batch,
                row,
                Breach { rule: "join_multiplied", check: JOINS, flag: None, blame },
                || {
                    let matches = (0..).zip(&select.lookups).map(|(position, lookup)| {
                        format!("{} ({})", lookup.scan.relation, key_sought(batch, position, lookup, row))
                    });
                    let matches = matches.collect::<Vec<_>>().join(" / ");
                    say!(
                        "it matches several rows of {matches}, and would count again",
                        "该行匹配到 {matches} 中的多行，将被重复计算"
                    )
                },
            );
        }
    }

    fn reject(
        &mut self,
        kept: &BooleanBuffer,
        rows: &BooleanBuffer,
        batch: &RecordBatch,
        breach: Breach<'_>,
        cause: impl Fn(usize) -> Wording,
    ) -> BooleanBuffer {
        self.sifted.account.rejected += rows.count_set_bits() as u64;
        rows.set_indices().for_each(|row| self.note(batch, row, breach, || cause(row)));
        kept & &!rows
    }

    fn note(&mut self, batch: &RecordBatch, row: usize, breach: Breach<'_>, cause: impl FnOnce() -> Wording) {
        let cell = |name| batch.column_by_name(name).filter(|column| column.is_valid(row));
        let origin = cell(ROW).and_then(|ids| {
            let (source, number) = source_and_row(ids.as_primitive::<UInt64Type>().value(row));
            Some((self.engine.tables.terms.sources.get(source)?, number))
        });
        let blamed = breach.blame.and_then(|name| self.engine.model.declared.tables.get(name));
        let table = blamed.or_else(|| origin?.0.table.as_ref());
        let (nobody, Breach { rule, check, flag, .. }) = (Stewardship::default(), breach);
        let relation = self.layer.name.as_str();
        let (table, stewardship) =
            table.map_or((relation, &nobody), |table| (&table.name, &table.stewardship));
        self.sifted.findings.add(
            &Heading { relation, table, rule, check, column: None, stewardship, flag },
            || {
                let key = cell(KEY).map(|keys| format!(" [{}]", shown(keys, row))).unwrap_or_default();
                let cause = cause();
                let cause = Wording::each(|language| [cause.get(language), &key].concat());
                match origin {
                    Some((source, number)) => Defect::in_row(source, number, cause),
                    None => Defect::general(cause),
                }
            },
        );
    }
}

/// The rows for which a column is true, and those for which it is `NULL`.
fn verdict(batch: &RecordBatch, name: &str) -> Result<(BooleanBuffer, BooleanBuffer)> {
    let column =
        batch.column_by_name(name).and_then(AsArray::as_boolean_opt).ok_or_else(|| Error::unknown(name))?;
    let known =
        column.nulls().map_or_else(|| BooleanBuffer::new_set(column.len()), |nulls| nulls.inner().clone());
    Ok((column.values() & &known, !&known))
}

fn key_sought(batch: &RecordBatch, position: usize, lookup: &Lookup, row: usize) -> String {
    let pairs = sought(position, lookup).filter_map(|(hidden, column)| {
        Some(format!("{} = {}", column.name, shown(batch.column_by_name(&hidden)?, row)))
    });
    pairs.collect::<Vec<_>>().join(", ")
}

fn undecided(rule: &Rule) -> Wording {
    let (name, when) = (&rule.name, &rule.when);
    say!("a blank leaves the rule {name} undecided: {when}", "存在空值，无法判断规则 {name}：{when}")
}
