//! Works out every cell of a plan, exactly, from the run's files.
//!
//! Each table is read once, grouped by the columns that the filters name. `sums` adds up the groups that belong
//! to a cell, `filed` takes figures from an entity's record, and formulas follow in order. `grounds` keeps what
//! `why` needs on the way.

mod doubt;
mod filed;
mod grounds;
mod listing;
mod sums;

use std::cmp::Reverse;

use countersign_core::{Decimal, Fault, Operand, Record, Slot, UnknownKind, Value, Wording};
use countersign_warehouse::{Catalogue, Inputs, Report, Row, Warehouse};
use indexmap::IndexMap;

use self::filed::Records;
use self::grounds::Grounds;
pub(super) use self::listing::Listing;
use self::sums::Tables;
pub(super) use self::sums::Tally;
use super::adjustments::Adjustments;
use super::definitions::{PERIOD, PRIOR_PERIOD};
use super::plan::{Bound, Cell, EDITION, Plan, Target, Work};
use super::prior::Prior;
use super::refused;

/// How many of a cell's rows are kept to show.
const LARGEST: usize = 3;
/// Where a catalogue has grants, a return reads only what this one allows.
const GRANT: &str = "returns";

/// All that the figures depend on besides the files.
#[derive(Clone, Copy)]
pub(super) struct Basis<'a> {
    pub plan: &'a Plan<'a>,
    pub entity: Option<&'a str>,
    pub prior: &'a Prior,
    pub adjustments: &'a Adjustments,
    /// The cell whose rows are all wanted.
    pub listed: Option<&'a str>,
    pub slot: &'a Slot,
}

pub(super) struct Figures {
    /// In the plan's order.
    pub cells: IndexMap<String, Figure>,
    /// For each of the plan's ties, each side's sums by key, or why there are none.
    pub ties: Vec<Result<[IndexMap<String, Tally>; 2], Wording>>,
    /// The name of the entity that filed.
    pub filer: Option<String>,
    /// What the files call the filed cells.
    pub captions: IndexMap<String, String>,
    /// Definitions and layers' columns, by the names under which operands refer to them.
    pub grounds: Record,
    pub listing: Option<Listing>,
    pub report: Report,
}

#[derive(Clone)]
pub(super) struct Figure {
    /// In the return's unit, and not rounded.
    pub value: Value,
    /// What it was before any adjustment.
    pub unadjusted: Value,
    pub largest: Vec<Row>,
    /// What must be supplied to settle it, if the lack is its own. Many cells share one.
    pub lack: Option<Wording>,
}

impl Figure {
    fn new(value: Value) -> Self {
        Self { unadjusted: value.clone(), value, largest: Vec::new(), lack: None }
    }

    fn lacking(lack: Wording, cause: Wording) -> Self {
        Self { lack: Some(lack), ..Self::new(unsettled(cause)) }
    }
}

impl Figures {
    /// The parameters of `inputs` are filled in here.
    pub(super) fn new(basis: Basis<'_>, catalogue: &Catalogue, inputs: Inputs) -> Result<Self, Fault> {
        let plan = basis.plan;
        let grant = plan.definitions.catalogue.contains_key("grants").then(|| GRANT.into());
        let inputs =
            Inputs { as_of: Some(plan.setting.period), parameters: basis.parameters(), grant, ..inputs };
        let files = [&inputs.files[..], &inputs.replacements].concat();
        let warehouse = Warehouse::open(catalogue, inputs)?;
        let records = Records::read(basis, &warehouse)?;
        let mut tables = Tables::read(plan, catalogue, &warehouse)?;
        let report = warehouse.report()?;
        let listing = basis.listed.map(|key| Listing::of(key, plan, &tables, &warehouse)).transpose()?;
        let mut grounds = Grounds::new(basis, catalogue, &report, &files);
        let mut cells: IndexMap<String, Figure> = IndexMap::new();
        for (key, cell) in plan.order().sequence.into_iter().filter_map(|index| plan.cells.get_index(index)) {
            let (mut figure, working) = match &cell.work {
                Work::Sum { table, amount, filters } => match report.spoiled(table) {
                    Some(cause) => (Figure::lacking(cause.clone(), cause), Working::default()),
                    None => tables.cell(table, amount.as_deref(), filters, &mut grounds),
                },
                Work::Filed { table, blank_is_zero } => {
                    records.cell(table, cell.row, *blank_is_zero, &report)
                }
                Work::Formula(formula) => basis.formula(formula, &cells),
                Work::Open(id) => {
                    let cause = say!("it waits for the choice `{id}`", "等待选择 `{id}`");
                    (Figure::new(unsettled(cause)), Working::default())
                }
            };
            figure.value = basis.adjusted(key, cell, figure.value, working, &mut grounds)?;
            cells.insert(key.clone(), figure);
        }
        cells.sort_by_cached_key(|key, _| plan.cells.get_index_of(key));
        let ties = plan.ties.iter().map(|tie| tables.tie(tie, &report)).collect();
        let grounds = grounds.into_record();
        Ok(Self { cells, ties, filer: records.filer, captions: records.captions, grounds, listing, report })
    }

    pub(super) fn value(&self, key: &str) -> Value {
        self.cells.get(key).map_or_else(|| Value::missing(key), |figure| figure.value.clone())
    }
}

/// How a figure was made, for its origin.
#[derive(Default)]
struct Working {
    formula: String,
    operands: Vec<Operand>,
}

impl Basis<'_> {
    /// Those that the catalogue declares.
    fn parameters(self) -> Record {
        let Plan { setting, definitions, .. } = self.plan;
        let answers = setting.choices.iter().map(|(id, choice)| (id.as_str(), choice.answer.as_deref()));
        let given = answers.chain([(EDITION, setting.edition.as_deref()), ("entity", self.entity)]);
        let is_declared =
            |name: &str| definitions.catalogue.get("parameters").is_some_and(|it| it.contains_key(name));
        given
            .filter(|(name, _)| is_declared(name))
            .filter_map(|(name, value)| Some((name.into(), value?.into())))
            .collect()
    }

    pub(super) fn dates(self) -> Record {
        Record::from([
            (PERIOD.into(), self.plan.setting.period.into()),
            (PRIOR_PERIOD.into(), self.prior.period()),
        ])
    }

    pub(super) fn decimals(self, key: &str) -> u32 {
        self.plan.cells.get(key).map_or(self.plan.definitions.unit.decimals, |cell| cell.decimals)
    }

    /// As that cell is filed.
    pub(super) fn rounded(self, key: &str, figure: Decimal) -> Decimal {
        self.plan.definitions.unit.round(figure, self.decimals(key))
    }

    /// The formula's value, and the cells that it read.
    pub(super) fn evaluate(self, formula: &Bound, cells: &IndexMap<String, Figure>) -> (Value, Vec<Operand>) {
        let figure = |target: &Target, key: &str| match cells.get(key) {
            _ if target.is_prior => self.prior.figure(key),
            Some(figure) => figure.value.clone(),
            None => Value::missing(key),
        };
        let named =
            formula.targets.iter().flat_map(|target| target.keys.iter().map(move |key| (target, key)));
        let operands = named.map(|(target, key)| match figure(target, key) {
            figure if target.is_prior => figure.to_operand(self.prior.path(key)),
            // The cell's own origin says where it is printed, and under which definition.
            figure => Operand { source: None, ..figure.to_operand(key) },
        });
        (formula.evaluate(self.dates(), figure), operands.collect())
    }

    fn formula(self, formula: &Bound, cells: &IndexMap<String, Figure>) -> (Figure, Working) {
        let (value, operands) = self.evaluate(formula, cells);
        let rows = formula.operands().filter_map(|key| cells.get(key)).flat_map(|figure| &figure.largest);
        let reads_prior = formula.targets.iter().any(|target| target.is_prior);
        let lack = value.as_unknown().filter(|_| reads_prior).and_then(|_| self.prior.lack());
        let figure = Figure { largest: largest(rows), lack, ..Figure::new(value) };
        (figure, Working { formula: formula.text.clone(), operands })
    }

    /// The figure with its adjustments and its origin.
    fn adjusted(
        self,
        key: &str,
        cell: &Cell,
        value: Value,
        Working { mut formula, mut operands }: Working,
        grounds: &mut Grounds,
    ) -> Result<Value, Fault> {
        let mut value = value.bare();
        for (id, amount) in self.adjustments.of(key) {
            if let Some(figure) = value.as_number() {
                let sum = exact_sum(figure, amount.as_number().unwrap_or_default());
                value = sum
                    .ok_or_else(|| {
                        refused(format!("with the adjustment {id}, {key} does not fit in 28 digits"))
                    })?
                    .into();
            }
            formula += &format!(" + adjustment {id}");
            operands.push(amount.to_operand(format!("adjustment {id}")));
        }
        Ok(value.with_origin(grounds.origin(key, cell, formula, operands)))
    }
}

/// The decimal type would round a sum that is too long, and say nothing.
pub(super) fn exact_sum(a: Decimal, b: Decimal) -> Option<Decimal> {
    let (a, b) = (a.normalize(), b.normalize());
    let scale = a.scale().max(b.scale());
    let aligned = |number: Decimal| number.mantissa().checked_mul(10_i128.pow(scale - number.scale()));
    Some(Decimal::try_from_i128_with_scale(aligned(a)?.checked_add(aligned(b)?)?, scale).ok()?.normalize())
}

/// By size and then by key, so that the order of a file's rows changes nothing.
pub(super) fn largest<'r>(rows: impl IntoIterator<Item = &'r Row>) -> Vec<Row> {
    let mut rows: Vec<&Row> = rows.into_iter().filter(|row| !row.amount.is_zero()).collect();
    rows.sort_by_key(|row| (Reverse(row.amount.abs()), &row.key));
    rows.dedup_by(|a, b| a.key == b.key && a.place == b.place);
    rows.into_iter().take(LARGEST).cloned().collect()
}

pub(super) fn unsettled(cause: Wording) -> Value {
    Value::unknown(UnknownKind::Unsettled, cause)
}
