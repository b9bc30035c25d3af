//! Sums over a table's groups. However many cells a table has, it is read once.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use countersign_core::{Decimal, Fault, Fields, Record, Type, UnknownKind, Value, Wording, numeral};
use countersign_rules::types::mismatch;
use countersign_rules::{Expr, Problem};
use countersign_warehouse::{Catalogue, Error, Group, Report, Row, Total, Warehouse};
use indexmap::{IndexMap, IndexSet};

use super::doubt::Known;
use super::grounds::{Grounds, row_operand};
use super::{Figure, LARGEST, Working, exact_sum, largest};
use crate::returns::definitions::{Facts, Filter, PERIOD, Side, Tie};
use crate::returns::plan::{Plan, Work};
use crate::returns::refused;

/// Counting rows is adding up ones.
pub(super) const ONE: &str = "1";

pub(super) struct Tables<'a> {
    plan: &'a Plan<'a>,
    catalogue: &'a Catalogue,
    tables: IndexMap<&'a str, Table<'a>>,
}

#[derive(Default)]
struct Table<'a> {
    facts: Option<&'a Facts>,
    keys: IndexSet<String>,
    amounts: IndexSet<&'a str>,
    /// By their text.
    filters: HashMap<&'a str, Expr>,
    groups: Vec<Group>,
    /// A cell reads few columns, so it needs only a coarser grouping, which its neighbours share.
    coarser: HashMap<BTreeSet<usize>, Vec<Coarse>>,
}

struct Coarse {
    known: Known,
    keys: Record,
    /// One for each of the table's amounts.
    tallies: Vec<Tally>,
}

#[derive(Clone, Default)]
pub(in crate::returns) struct Tally {
    /// In the sources' unit.
    pub sum: Decimal,
    pub largest: Vec<Row>,
    rows: u64,
    /// Rows with no amount, and with one other than zero.
    blank: u64,
    nonzero: u64,
    overflowed: bool,
}

/// What is asked of a table.
struct Request<'a> {
    table: &'a str,
    amount: &'a str,
    filters: &'a [Arc<Filter>],
    by: &'a [String],
    span: &'a Range<usize>,
}

impl<'a> Tables<'a> {
    pub(super) fn read(
        plan: &'a Plan<'a>,
        catalogue: &'a Catalogue,
        warehouse: &Warehouse,
    ) -> Result<Self, Fault> {
        let sums = plan.cells.values().filter_map(|cell| {
            let Work::Sum { table, amount, filters } = &cell.work else { return None };
            Some(Request {
                table,
                amount: amount.as_deref().unwrap_or(ONE),
                filters,
                by: &[],
                span: &cell.span,
            })
        });
        let sides = plan.ties.iter().flat_map(|tie| &tie.sides);
        let sides = sides.map(|Side { table, sum, by, filters, span }| Request {
            table,
            amount: sum,
            filters,
            by,
            span,
        });
        let mut tables = IndexMap::<&str, Table>::new();
        let mut faults = Vec::new();
        for request in sums.chain(sides) {
            let facts = plan.definitions.facts.get(request.table);
            let table = tables.entry(request.table).or_insert_with(|| Table { facts, ..Table::default() });
            faults.extend(table.add(&request, catalogue).err());
        }
        if !faults.is_empty() {
            return Err(refused(plan.definitions.explain(faults)));
        }
        for (name, table) in &mut tables {
            let keys: Vec<_> = table.keys.iter().map(String::as_str).collect();
            let amounts: Vec<_> = table.amounts.iter().copied().collect();
            table.groups = match warehouse.group(name, &keys, &amounts, LARGEST) {
                // The report says why, and the other tables are still of use.
                Err(Error::Unusable { .. }) => Vec::new(),
                groups => groups?,
            };
        }
        Ok(Self { plan, catalogue, tables })
    }

    pub(super) fn cell(
        &mut self,
        name: &str,
        amount: Option<&str>,
        filters: &[Arc<Filter>],
        grounds: &mut Grounds,
    ) -> (Figure, Working) {
        let unit = &self.plan.definitions.unit;
        let found = self.select(name, amount.unwrap_or(ONE), filters, &[]);
        let tally =
            found.as_ref().ok().and_then(|by_key| by_key.values().next()).cloned().unwrap_or_default();
        let figure = match found {
            Err(lacking) => *lacking,
            Ok(_) if amount.is_none() => Figure::new(tally.sum.into()),
            Ok(_) => {
                let value = unit.of(tally.sum).map_or_else(too_long, Value::from);
                Figure { largest: tally.largest, ..Figure::new(value) }
            }
        };
        let conditions: Vec<_> = filters.iter().map(|filter| format!("({})", filter.text)).collect();
        let condition =
            if filters.is_empty() { String::new() } else { format!(" WHERE {}", conditions.join(" AND ")) };
        let measure = match amount {
            None => "COUNT(*)".into(),
            Some(amount) if unit.power == 0 => format!("SUM({amount})"),
            Some(amount) => format!("SUM({amount}) / {}", unit.size()),
        };
        let count = if figure.lack.is_none() { format!("; rows: {}", tally.rows) } else { String::new() };
        let read: IndexSet<&str> =
            amount.into_iter().chain(filters.iter().flat_map(|filter| columns_of(filter))).collect();
        let mut operands: Vec<_> =
            read.into_iter().flat_map(|column| grounds.columns(name, column)).collect();
        operands.extend(figure.largest.iter().filter_map(row_operand));
        (figure, Working { formula: format!("{measure} FROM {name}{condition}{count}"), operands })
    }

    /// The columns that some filters read, and the filters as they have been checked.
    pub(super) fn needs(&self, name: &str, filters: &[Arc<Filter>]) -> (Vec<&str>, Vec<&Expr>) {
        let Some(table) = self.tables.get(name) else { return Default::default() };
        let read = with_bounds(filters.iter().flat_map(|filter| columns_of(filter)), table.facts);
        let read: IndexSet<&str> =
            read.filter_map(|column| table.keys.get(column)).map(String::as_str).collect();
        (
            read.into_iter().collect(),
            filters.iter().filter_map(|it| table.filters.get(it.text.as_str())).collect(),
        )
    }

    pub(super) fn tie(
        &mut self,
        tie: &Tie,
        report: &Report,
    ) -> Result<[IndexMap<String, Tally>; 2], Wording> {
        let [left, right] = tie.sides.each_ref().map(|Side { table, sum, by, filters, .. }| {
            report.spoiled(table).map_or(Ok(()), Err)?;
            let cause = |lacking: Box<Figure>| {
                lacking.value.as_unknown().map(|it| it.cause.clone()).unwrap_or_default()
            };
            self.select(table, sum, filters, by).map_err(cause)
        });
        Ok([left?, right?])
    }

    /// The sums of the rows that pass the filters, by key; or, if the data does not settle them, a figure that says why.
    fn select(
        &mut self,
        name: &str,
        amount: &str,
        filters: &[Arc<Filter>],
        by: &[String],
    ) -> Result<IndexMap<String, Tally>, Box<Figure>> {
        let Some(table) = self.tables.get_mut(name) else { return Ok(IndexMap::new()) };
        let read = filters.iter().flat_map(|filter| columns_of(filter)).chain(by.iter().map(String::as_str));
        let read: BTreeSet<usize> =
            with_bounds(read, table.facts).filter_map(|it| table.keys.get_index_of(it)).collect();
        if !table.coarser.contains_key(&read) {
            table.coarser.insert(read.clone(), table.coarsen(&read, self.plan.setting.period.into()));
        }
        let filters: Vec<_> =
            filters.iter().filter_map(|filter| table.filters.get(filter.text.as_str())).collect();
        let position = table.amounts.get_index_of(amount).unwrap_or_default();
        let (mut by_key, mut doubtful, mut unknown) =
            (IndexMap::<_, Tally>::new(), Tally::default(), BTreeSet::new());
        for Coarse { known, keys, tallies } in table.coarser.get(&read).into_iter().flatten() {
            let Some(tally) = tallies.get(position) else { continue };
            match known.belongs(&filters) {
                Some(true) => by_key.entry(key_text(keys, by)).or_default().add(tally),
                None if tally.nonzero + tally.blank > 0 => {
                    doubtful.add(tally);
                    unknown.extend(
                        known.unknown_columns().filter(|column| !is_upper_bound(column, table.facts)),
                    );
                }
                Some(false) | None => {}
            }
        }
        if doubtful.rows > 0 {
            return Err(in_doubt(name, &doubtful, &unknown).into());
        }
        match by_key.values().map(|tally| tally.blank).sum::<u64>() {
            0 if by_key.values().any(|tally| tally.overflowed) => Err(Figure::new(too_long()).into()),
            0 => Ok(by_key),
            blank => Err(without_amount(self.catalogue, name, amount, blank).into()),
        }
    }
}

impl<'a> Table<'a> {
    fn add(&mut self, request: &Request<'a>, catalogue: &Catalogue) -> Result<(), Problem> {
        let Request { table, amount, filters, by, span } = request;
        let absent = || Problem::new(span, format!("the catalogue has no table or layer `{table}`"));
        let columns: Fields = catalogue.columns(table).ok_or_else(absent)?.into_iter().collect();
        let named = amount.trim_start_matches('-').trim();
        let named = Some(named).filter(|name| countersign_rules::is_name(name));
        if let Some(stray) =
            named.into_iter().chain(by.iter().map(String::as_str)).find(|it| !columns.contains_key(*it))
        {
            return Err(Problem::unknown(span, "column", stray, columns.keys()));
        }
        for Filter { text, span, syntax } in filters.iter().map(Arc::as_ref) {
            if !self.filters.contains_key(text.as_str()) {
                let mut scope = columns.clone();
                scope.entry(PERIOD.into()).or_insert(Type::Date);
                let expr = syntax
                    .clone()
                    .check(&scope)
                    .map_err(|problem| Problem { span: span.clone(), ..problem })?;
                mismatch("where", &Type::Boolean, expr.of_type())
                    .map_or(Ok(()), |it| Err(Problem::new(span, it)))?;
                self.filters.insert(text, expr);
            }
        }
        let read = filters.iter().flat_map(|filter| columns_of(filter)).chain(by.iter().map(String::as_str));
        for column in with_bounds(read, self.facts) {
            if columns.contains_key(column) {
                self.keys.insert(column.into());
            } else if column != PERIOD {
                return Err(Problem::unknown(span, "upper bound", column, columns.keys()));
            }
        }
        self.amounts.insert(amount);
        Ok(())
    }

    /// `read` holds positions among the keys.
    fn coarsen(&self, read: &BTreeSet<usize>, period: Value) -> Vec<Coarse> {
        let mut coarse = IndexMap::<Vec<Option<String>>, Coarse>::new();
        for group in &self.groups {
            let values =
                || read.iter().filter_map(|index| self.keys.get_index(*index).zip(group.keys.get(*index)));
            let entry =
                coarse.entry(values().map(|(_, value)| value.to_text()).collect()).or_insert_with(|| {
                    let keys: Record =
                        values().map(|(column, value)| (column.clone(), value.clone())).collect();
                    let mut scope = keys.clone();
                    scope.entry(PERIOD.into()).or_insert_with(|| period.clone());
                    Coarse {
                        known: Known::new(scope, self.facts),
                        keys,
                        tallies: vec![Tally::default(); self.amounts.len()],
                    }
                });
            entry.tallies.iter_mut().zip(&group.totals).for_each(|(tally, total)| tally.add_total(total));
        }
        coarse.into_values().collect()
    }
}

impl Tally {
    fn add_total(&mut self, Total { sum, rows, blank, nonzero, largest }: &Total) {
        self.gather(*sum, [*rows, *blank, *nonzero], largest);
    }

    fn add(&mut self, other: &Self) {
        self.overflowed |= other.overflowed;
        self.gather(other.sum, [other.rows, other.blank, other.nonzero], &other.largest);
    }

    fn gather(&mut self, sum: Decimal, [rows, blank, nonzero]: [u64; 3], candidates: &[Row]) {
        let total = exact_sum(self.sum, sum);
        self.overflowed |= total.is_none();
        (self.sum, self.rows) = (total.unwrap_or_default(), self.rows + rows);
        (self.blank, self.nonzero) = (self.blank + blank, self.nonzero + nonzero);
        let least = self.largest.get(LARGEST - 1).map_or(Decimal::ZERO, |row| row.amount.abs());
        if candidates.iter().any(|row| row.amount.abs() >= least) {
            self.largest = largest(self.largest.iter().chain(candidates));
        }
    }
}

fn columns_of(filter: &Filter) -> impl Iterator<Item = &str> {
    filter.syntax.paths().filter_map(|(path, _)| Some(path.first()?.as_str()))
}

fn with_bounds<'c>(
    columns: impl Iterator<Item = &'c str>,
    facts: Option<&'c Facts>,
) -> impl Iterator<Item = &'c str> {
    let upper = move |column: &str| Some(facts?.ranges.get(column)?.as_str());
    columns.flat_map(move |column| std::iter::once(column).chain(upper(column)))
}

fn is_upper_bound(column: &str, facts: Option<&Facts>) -> bool {
    facts.is_some_and(|facts| facts.ranges.values().any(|upper| upper == column))
}

fn key_text(keys: &Record, by: &[String]) -> String {
    let parts =
        by.iter().map(|column| keys.get(column).and_then(|key| key.bare().to_text()).unwrap_or_default());
    parts.collect::<Vec<_>>().join(" / ")
}

fn in_doubt(table: &str, doubtful: &Tally, unknown: &BTreeSet<&str>) -> Figure {
    let columns = unknown.iter().copied().collect::<Vec<_>>().join(", ");
    let (rows, sum) = (doubtful.rows, numeral::format(doubtful.sum, None));
    let lack = say!("`{table}` does not settle {columns}", "`{table}` 未能确定 {columns}");
    let cause = say!(
        "`{table}` does not settle {columns} for rows that may belong here (rows: {rows}; amount: {sum})",
        "`{table}` 中有 {rows} 行（金额 {sum}）的 {columns} 未能确定，无法判断是否计入"
    );
    Figure { largest: doubtful.largest.clone(), ..Figure::lacking(lack, cause) }
}

fn without_amount(catalogue: &Catalogue, table: &str, amount: &str, rows: u64) -> Figure {
    let sources = catalogue.lineage(table, amount).into_iter().filter(|it| it.formula.is_empty());
    let sources = sources.map(|it| format!("{}.{}", it.relation, it.column)).collect::<Vec<_>>().join(", ");
    let lack = say!(
        "Some rows of `{table}` have no {amount}, which is made from {sources}",
        "`{table}` 部分行缺少 {amount}（来自 {sources}）"
    );
    let cause = say!("{lack} (rows that belong here: {rows})", "{lack}，涉及应计入的 {rows} 行"; lack);
    Figure::lacking(lack, cause)
}

fn too_long() -> Value {
    Value::unknown(
        UnknownKind::Unsettled,
        Wording::new("the sum does not fit in 28 digits", "合计超出 28 位数字"),
    )
}
