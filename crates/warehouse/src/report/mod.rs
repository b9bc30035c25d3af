//! What became of every row, and what was wrong.

mod checks;
mod findings;
mod value;

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_core::Wording;
use serde::Serialize;

pub use self::findings::{Defect, Finding};
pub(crate) use self::findings::{Findings, Heading, JOINS, Kind};
use crate::error::say;
use crate::sql::Model;

/// `rows_in + repeated = used + excluded + rejected`
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Account {
    pub rows_in: u64,
    /// Copies that a join made, which are defects.
    pub repeated: u64,
    pub used: u64,
    pub excluded: Vec<Exclusion>,
    pub rejected: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Exclusion {
    pub rule: String,
    pub reason: Wording,
    pub rows: u64,
}

impl Account {
    pub(crate) fn exclude(&mut self, rule: &str, rows: u64, reason: impl FnOnce() -> Wording) {
        match self.excluded.iter_mut().find(|exclusion| exclusion.rule == rule) {
            Some(exclusion) => exclusion.rows += rows,
            None => self.excluded.push(Exclusion { rule: rule.into(), reason: reason(), rows }),
        }
    }

    pub fn excluded_rows(&self) -> u64 {
        self.excluded.iter().map(|exclusion| exclusion.rows).sum()
    }

    pub(crate) fn balances(&self) -> bool {
        self.rows_in + self.repeated == self.used + self.excluded_rows() + self.rejected
    }

    pub fn wording(&self) -> Wording {
        let (Self { rows_in, used, rejected, .. }, excluded) = (self, self.excluded_rows());
        say!(
            "{rows_in} rows in: {used} used, {excluded} excluded by rule, {rejected} rejected",
            "共 {rows_in} 行：使用 {used} 行，按规则剔除 {excluded} 行，拒收 {rejected} 行"
        )
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct TableReport {
    pub name: String,
    pub title: Wording,
    pub system: String,
    pub owner: String,
    pub class: String,
    pub files: Vec<String>,
    #[serde(flatten)]
    pub account: Account,
    /// Why it could not be read to its end.
    #[serde(skip)]
    pub(crate) unusable: Option<Wording>,
    /// Tables of control totals that could not be compared, and whether each was required.
    #[serde(skip)]
    pub(crate) uncontrolled: Vec<(String, bool)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LayerReport {
    pub name: String,
    #[serde(flatten)]
    pub account: Account,
}

/// What one team sent from one system. Those of two periods can be compared line by line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
pub struct Ownership {
    pub system: String,
    pub owner: String,
    pub rows: u64,
    pub defects: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub tables: Vec<TableReport>,
    pub layers: Vec<LayerReport>,
    pub findings: Vec<Finding>,
    /// Files and sheets that no table took, or that others replaced.
    pub unused: Vec<String>,
    #[serde(skip)]
    pub(crate) model: Arc<Model>,
    #[serde(skip)]
    pub(crate) lenient: bool,
}

impl Report {
    /// Whether nothing in it blocks signing.
    pub fn is_sound(&self) -> bool {
        !self.checks().iter().any(countersign_core::Check::blocks_signing)
    }

    /// Why figures from this table or layer cannot be relied on, if they cannot. A flag spoils nothing.
    pub fn spoiled(&self, relation: &str) -> Option<Wording> {
        let mut beneath = self.model.beneath(relation);
        let controls = beneath.iter().flat_map(|table| self.model.declared.controls_of(table));
        let totals: Vec<_> =
            controls.filter(|_| !self.lenient).map(|control| control.totals.name.clone()).collect();
        beneath.extend(totals);
        let findings =
            self.findings.iter().filter(|finding| !finding.is_flag && beneath.contains(&finding.relation));
        let findings: Vec<_> = findings.collect();
        (!findings.is_empty()).then(|| checks::summary(&findings))
    }

    pub fn by_owner(&self) -> Vec<Ownership> {
        let mut counts = BTreeMap::<_, (u64, u64)>::new();
        for table in &self.tables {
            counts.entry((&table.system, &table.owner)).or_default().0 += table.account.rows_in;
        }
        for finding in &self.findings {
            counts.entry((&finding.system, &finding.owner)).or_default().1 += finding.count;
        }
        let line = |((system, owner), (rows, defects)): ((&String, &String), _)| Ownership {
            system: system.clone(),
            owner: owner.clone(),
            rows,
            defects,
        };
        counts.into_iter().map(line).collect()
    }
}
