//! What the lines of one statement are: how they add up, and which account each belongs to.
//!
//! Labels suggest and arithmetic decides. Nothing here depends on a column's period, unit or scope.

mod balance;
mod details;
mod flows;
mod found;
mod items;
mod pins;
mod proof;
mod rows;
mod search;
mod sides;
mod sum;
mod tree;

use countersign_core::Decimal;

use self::found::Roles;
pub(super) use self::found::{Doubt, Found};
use self::rows::Row;
pub(super) use self::sum::{Basis, Gap, Sum, Term};
use self::tree::Tree;
use super::chart::{Account, Chart, Kind, Role};
use super::filing::Statement;

#[derive(Debug)]
pub(super) struct Analysis<'a> {
    pub(super) statement: &'a Statement,
    /// The lines that a model gave their roles, in the order in which it did.
    picked: Vec<(usize, Role)>,
    tree: Tree<'a>,
    roles: Roles,
    accounts: Vec<Option<&'a Account>>,
    /// The last line of the statement proper: earnings per share and supplements come after.
    end: usize,
    chart: &'a Chart,
}

impl<'a> Analysis<'a> {
    pub(super) fn of(statement: &'a Statement, chart: &'a Chart) -> Self {
        Self::with(statement, Vec::new(), chart)
    }

    /// The statement as it would be if this line had this role's label.
    pub(super) fn supposing(&self, line: usize, role: Role) -> Self {
        Self::with(self.statement, [self.picked.as_slice(), &[(line, role)]].concat(), self.chart)
    }

    fn with(statement: &'a Statement, picked: Vec<(usize, Role)>, chart: &'a Chart) -> Self {
        let mut rows = rows::of(statement, &picked, chart);
        let last = rows.len().saturating_sub(1);
        if statement.kind == Kind::BalanceSheet {
            sides::assign(&mut rows, statement.is_short);
        }
        let mut tree = Tree::grow(rows, statement.kind, chart);
        let last_of = |roles: &Roles, wanted: &[Role]| {
            let lines = wanted.iter().filter_map(|role| roles.get(role)).flat_map(|found| &found.terms);
            lines.map(|term| term.line).max().filter(|_| {
                !statement.is_short && wanted.first().is_some_and(|role| roles.contains_key(role))
            })
        };
        let (roles, end) = match statement.kind {
            Kind::BalanceSheet => {
                let end = balance::end(&tree);
                let beyond = tree.rows.iter_mut().skip(end.unwrap_or(last) + 1);
                // In a typed list, totals may follow in any order; a second part of a report has a heading.
                beyond.skip_while(|row| statement.is_short && row.has_amounts()).for_each(Row::disown);
                (balance::roles(&tree, end.unwrap_or(last), chart), end)
            }
            Kind::Income => {
                let mut roles = flows::income(&tree, chart);
                if let Some(line) = pins::worded_revenue(&tree, chart) {
                    roles.entry(Role::Revenue).or_insert(Found::printed(line));
                }
                let end = last_of(&roles, &[Role::NetProfit, Role::Revenue]);
                (roles, end)
            }
            Kind::CashFlow => {
                let roles = flows::cash(&tree);
                let end = last_of(&roles, &[Role::ClosingCash, Role::OperatingCashFlow, Role::NetCashFlow]);
                (roles, end)
            }
        };
        let end = end.unwrap_or(last);
        let accounts = items::accounts(&tree, &roles, end, statement.is_short);
        Self { statement, picked, tree, roles, accounts, end, chart }
    }

    pub(super) fn role(&self, role: Role) -> Option<&Found> {
        self.roles.get(&role)
    }

    pub(super) fn find(&self, account: &Account) -> Option<Found> {
        match account.role {
            Some(role) if !account.is_cost => self.role(role).cloned(),
            _ => items::find(&self.tree, &self.accounts, account),
        }
    }

    /// The account that a line is reported under.
    pub(super) fn account_of(&self, line: usize) -> Option<&'a Account> {
        let by_role =
            self.roles.iter().rev().find(|(_, found)| found.line() == Some(line) && !found.is_derived);
        let by_label = || {
            self.accounts
                .get(line)
                .copied()
                .flatten()
                .filter(|account| account.is_cost || account.role.is_none())
        };
        let by_place = || {
            self.roles
                .iter()
                .find(|(_, found)| found.line() == Some(line))
                .and_then(|(role, _)| self.chart.account(*role))
        };
        (by_role.and_then(|(role, _)| self.chart.account(*role)).or_else(by_label).or_else(by_place))
            .filter(|account| account.name.is_some())
    }

    /// Whether the chart gives a line with amounts to no account but, perhaps, this one.
    pub(super) fn is_free_for(&self, line: usize, role: Role) -> bool {
        self.tree.is(line, |row| row.counts() && row.accounts().all(|account| account.role == Some(role)))
    }

    pub(super) fn has_minority(&self) -> bool {
        self.tree.rows.iter().any(|row| row.is(Role::MinorityInterests) || row.is(Role::MinorityProfit))
    }

    /// A loss printed without its sign, or revenue printed as a credit.
    pub(super) fn has_unclear_sign(&self, role: Role, column: usize) -> bool {
        let Some(row) = self.role(role).and_then(Found::line).and_then(|line| self.tree.rows.get(line))
        else {
            return false;
        };
        let value = self.value(role, column).unwrap_or_default();
        match role {
            Role::NetProfit => {
                row.label.is(&self.chart.lines.losses)
                    && row.values.iter().flatten().all(|value| *value > Decimal::ZERO)
            }
            Role::OperatingCashFlow => {
                let is_signed = self
                    .tree
                    .rows
                    .iter()
                    .flat_map(|row| row.values.iter().flatten())
                    .any(Decimal::is_sign_negative);
                row.label.is(&self.chart.lines.losses) && value > Decimal::ZERO && !is_signed
            }
            Role::TotalEquity => false,
            _ => value < Decimal::ZERO,
        }
    }

    /// As printed, before the unit.
    pub(super) fn value(&self, role: Role, column: usize) -> Option<Decimal> {
        self.role(role)?.value(&self.tree.rows, column)
    }

    /// The sums of the statement proper.
    pub(super) fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.tree.sums().filter(|sum| sum.total <= self.end)
    }

    pub(super) fn supports(&self, line: usize, column: usize) -> bool {
        self.tree.supports(line, column)
    }
}
