//! What a figure rests on: its definition, the layers under its columns, and its largest rows.

use std::collections::HashMap;

use countersign_core::{Computation, FileRef, Operand, Origin, Record, Value};
use countersign_warehouse::{Catalogue, Derivation, Report, Row};

use super::Basis;
use crate::returns::plan::Cell;
use crate::returns::whole;

/// Many cells share a definition or a column, so each is kept once, and operands name it.
pub(super) struct Grounds<'a> {
    basis: Basis<'a>,
    catalogue: &'a Catalogue,
    report: &'a Report,
    /// Those that replace others come last.
    files: &'a [FileRef],
    named: Record,
    /// Planning a query for each cell would take longer than the sums.
    asked: HashMap<(String, String), Vec<Operand>>,
}

impl<'a> Grounds<'a> {
    pub(super) fn new(
        basis: Basis<'a>,
        catalogue: &'a Catalogue,
        report: &'a Report,
        files: &'a [FileRef],
    ) -> Self {
        Self { basis, catalogue, report, files, named: Record::new(), asked: HashMap::new() }
    }

    pub(super) fn into_record(self) -> Record {
        self.named
    }

    pub(super) fn origin(
        &mut self,
        key: &str,
        cell: &Cell,
        formula: String,
        operands: Vec<Operand>,
    ) -> Origin {
        let plan = self.basis.plan;
        let mut versions: Vec<_> = cell.versions.iter().map(|version| plan.version_name(version)).collect();
        versions.dedup();
        let version = versions.join(" and ");
        let chosen =
            plan.is_chosen(cell).then(|| Value::from(plan.setting.written.as_str()).to_operand("choices"));
        let inputs = self.definition(key, cell).into_iter().chain(chosen).chain(operands).collect();
        self.computed(format!("the definition of {key}"), version, formula, inputs)
    }

    /// It has the origin of the text that it stands in: the pack, a file, a knowledge base or a server.
    fn definition(&mut self, key: &str, cell: &Cell) -> Option<Operand> {
        let definitions = self.basis.plan.definitions;
        let text = definitions.texts.get(cell.versions.iter().map(|version| version.text).max()?)?;
        let words = match cell.source.get(definitions.language) {
            "" => text.name.clone(),
            source => format!("{source} ({})", text.name),
        };
        let value = Value { origin: text.origin.clone(), ..words.into() };
        let of_row = format!("definition of {}:{}", cell.form, cell.row);
        let is_shared = self.named.get(&of_row).is_none_or(|other| *other == value);
        Some(self.keep(if is_shared { of_row } else { format!("definition of {key}") }, value))
    }

    /// The operands that stand for the columns of an expression.
    pub(super) fn columns(&mut self, relation: &str, expression: &str) -> Vec<Operand> {
        let asked = (relation.to_owned(), expression.to_owned());
        if let Some(operands) = self.asked.get(&asked) {
            return operands.clone();
        }
        let lineage = self.catalogue.lineage(relation, expression);
        let own = lineage.iter().filter(|derivation| derivation.relation == relation);
        let operands: Vec<_> = own.flat_map(|derivation| self.derive(derivation, &lineage)).collect();
        self.asked.insert(asked, operands.clone());
        operands
    }

    /// One operand for a layer's column, and for a table's, one for each of its files. It goes as deep as the layers do.
    fn derive(
        &mut self,
        Derivation { relation, column, formula, reads }: &Derivation,
        all: &[Derivation],
    ) -> Vec<Operand> {
        let name = format!("{relation}.{column}");
        if formula.is_empty() {
            let file = |file| Operand { path: name.clone(), value: None, source: Some(whole(file)) };
            return self.files_of(relation).map(file).collect();
        }
        if let Some(derived) = self.named.get(&name) {
            return vec![derived.to_operand(name)];
        }
        let read = all.iter().filter(|it| {
            reads.iter().any(|(relation, column)| it.relation == *relation && it.column == *column)
        });
        let inputs = read.flat_map(|derivation| self.derive(derivation, all)).collect();
        let rules = self.catalogue.exclusions(relation).into_iter().filter(|rule| rule.layer == *relation);
        let rules: Vec<_> = rules.map(|rule| format!("{} ({})", rule.name, rule.when)).collect();
        let rows =
            if rules.is_empty() { "every row".into() } else { format!("every row but {}", rules.join(", ")) };
        let version = self.basis.plan.setting.edition.clone().unwrap_or_default();
        let origin = self.computed(format!("the layer {relation}"), version, rows, inputs);
        vec![self.keep(name, Value::from(formula.as_str()).with_origin(origin))]
    }

    /// The report names a sheet after its workbook.
    fn files_of(&self, table: &str) -> impl Iterator<Item = &FileRef> {
        let names =
            self.report.tables.iter().filter(move |it| it.name == table).flat_map(|table| &table.files);
        names.filter_map(|name| {
            self.files.iter().filter(|file| name.starts_with(&file.name)).max_by_key(|file| file.name.len())
        })
    }

    fn keep(&mut self, name: String, value: Value) -> Operand {
        let operand = Operand { source: None, ..value.to_operand(&name) };
        self.named.insert(name, value);
        operand
    }

    fn computed(&self, by: String, version: String, formula: String, inputs: Vec<Operand>) -> Origin {
        Origin::Computed(Computation { slot: self.basis.slot.clone(), by, version, formula, inputs })
    }
}

/// What the row adds to the sum, in the sources' unit.
pub(super) fn row_operand(row: &Row) -> Option<Operand> {
    let place = row.place.as_ref()?;
    let value = Some(row.amount.normalize().to_string());
    Some(Operand { path: format!("row {}", place.row), value, source: Some(place.source(&row.key)) })
}
