//! The totals of a balance sheet: by label where they have one, else from the lines of their side.

use countersign_core::Decimal;

use super::found::{Doubt, Found, Roles};
use super::rows::Row;
use super::sum::{Gap, Term};
use super::tree::Tree;
use crate::statements::chart::{Chart, Prefix, Role, Side};

struct Balance<'a> {
    tree: &'a Tree<'a>,
    chart: &'a Chart,
    /// The largest lines that are each on one side. Together they are the whole statement, once.
    nodes: Vec<(usize, &'a Row<'a>)>,
}

/// The last line of the statement proper. Tables of consolidated entities or segments may follow.
pub(super) fn end(tree: &Tree) -> Option<usize> {
    let first = |role| tree.lines().find(|(_, row)| row.is(role)).map(|(line, _)| line);
    let closes = |(line, row): &(usize, &Row)| {
        let meets_assets = || {
            tree.rows.iter().take(*line).any(|above| above.side == Side::Assets && above.values == row.values)
        };
        row.is(Role::LiabilitiesAndEquity) && first(Role::TotalAssets) < Some(*line)
            || row.is_bare && row.counts() && is_mixed(tree, *line) && meets_assets()
    };
    tree.lines().find(closes).map(|(line, _)| line).filter(|end| first(Role::TotalEquity) < Some(*end))
}

pub(super) fn roles(tree: &Tree, end: usize, chart: &Chart) -> Roles {
    let is_node = |(line, row): &(usize, &Row)| {
        *line <= end
            && row.counts()
            && !is_mixed(tree, *line)
            && tree.owner(*line).is_none()
            && tree.parent(*line).is_none_or(|parent| parent > end || is_mixed(tree, parent))
    };
    let balance = Balance { tree, chart, nodes: tree.lines().filter(is_node).collect() };
    let mut roles = Roles::new();
    let mut add = |role, found: Option<Found>| roles.extend(found.map(|found| (role, found)));
    let (assets, temporary) = (balance.assets(), balance.whole(Side::Temporary));
    let liabilities =
        balance.liabilities(assets.as_ref().is_some_and(|assets| assets.doubt == Some(Doubt::Parts)));
    let equity = balance.equity([&assets, &liabilities, &temporary]);
    for role in
        [Role::CurrentAssets, Role::NonCurrentAssets, Role::CurrentLiabilities, Role::NonCurrentLiabilities]
    {
        let side_total = if role.side() == Some(Side::Assets) { &assets } else { &liabilities };
        let found = tree.labelled(role).or_else(|| balance.section(role, side_total.as_ref()));
        add(
            role,
            found.map(
                |found| if role.side() == Some(Side::Assets) { found } else { balance.as_positive(found) },
            ),
        );
    }
    for role in [Role::ParentEquity, Role::MinorityInterests, Role::LiabilitiesAndEquity] {
        add(role, tree.labelled(role));
    }
    add(Role::TotalAssets, assets);
    add(Role::TotalLiabilities, liabilities);
    add(Role::TemporaryEquity, temporary);
    add(Role::TotalEquity, equity);
    roles
}

pub(super) fn is_mixed(tree: &Tree, line: usize) -> bool {
    match tree.rows.get(line).and_then(|row| row.role).filter(|role| role.is_total()) {
        Some(role) => role.is_mixed(),
        None => side(tree, line).is_none(),
    }
}

/// The side of a line, or of all the lines under an unlabelled total.
fn side(tree: &Tree, line: usize) -> Option<Side> {
    let row = tree.rows.get(line)?;
    match (row.role.filter(|role| role.is_total()), tree.sum(line)) {
        (Some(role), _) => role.side(),
        // Redeemable stock within "Total long-term debt" is debt.
        (None, _) if row.side == Side::Liabilities && row.is_total && !row.matches.is_empty() => {
            Some(row.side)
        }
        (None, Some(sum)) if !row.is(Role::TemporaryEquity) => {
            let mut sides = sum.terms.iter().map(|term| side(tree, term.line));
            let first = sides.next()?;
            first.filter(|_| sides.all(|side| side == first))
        }
        (None, _) => Some(row.side),
    }
}

impl Balance<'_> {
    fn on(&self, wanted: Side) -> impl Iterator<Item = (usize, &Row<'_>)> {
        self.nodes.iter().copied().filter(move |(line, _)| side(self.tree, *line) == Some(wanted))
    }

    fn whole(&self, side: Side) -> Option<Found> {
        Found::derived(self.on(side).map(|(line, row)| as_worded(line, row)).collect())
    }

    fn assets(&self) -> Option<Found> {
        // A liability in brackets under a heading that we do not know would pass for a negative asset.
        let has_deduction = self.on(Side::Assets).any(|(_, row)| row.leans_negative());
        self.tree
            .labelled(Role::TotalAssets)
            .or_else(|| Some(self.whole(Side::Assets)?.doubting(has_deduction.then_some(Doubt::Parts))))
    }

    /// Where they end is known only if equity is headed or adds up, and nothing unnamed stands between.
    fn liabilities(&self, may_be_among_assets: bool) -> Option<Found> {
        let derived = || {
            let tree = self.tree;
            let is_headed = tree
                .rows
                .iter()
                .any(|row| row.heading.and_then(Role::side) == Some(Side::Equity) || row.is(Role::NetAssets));
            let is_summed = self.on(Side::Equity).any(|(line, _)| tree.sum(line).is_some());
            let is_all_known = self
                .on(Side::Liabilities)
                .last()
                .is_some_and(|(_, row)| row.is_total || !row.matches.is_empty());
            let is_named_total = |total: &Row| total.role.is_none() && !total.is_bare;
            let may_be_debt = self.on(Side::Temporary).any(|(line, row)| {
                tree.parent(line).is_some_and(|total| tree.is(total, is_named_total))
                    || row.role.or(row.section).is_none() && row.label.is(&self.chart.lines.liabilities)
            });
            let is_clear = (is_headed || is_summed || is_all_known)
                && self.strays().next().is_none()
                && !may_be_debt
                && !may_be_among_assets;
            Some(self.whole(Side::Liabilities)?.doubting((!is_clear).then_some(Doubt::Parts)))
        };
        self.tree.labelled(Role::TotalLiabilities).or_else(derived).map(|found| self.as_positive(found))
    }

    /// The lines between liabilities and equity whose labels do not say which they are, or that they are neither.
    fn strays(&self) -> impl Iterator<Item = (usize, &Row<'_>)> {
        let tree = self.tree;
        let borders_equity = |line: usize| {
            let next = tree.lines().skip(line + 1).find(|(_, row)| row.counts());
            next.is_some_and(|(next, _)| matches!(side(tree, next), Some(Side::Temporary | Side::Equity)))
        };
        let last_liability = self.on(Side::Liabilities).last().filter(|(line, row)| {
            let is_known =
                row.is_total || !row.matches.is_empty() || row.label.is(&self.chart.lines.liabilities);
            !is_known && tree.sum(*line).is_none() && borders_equity(*line)
        });
        let is_unnamed = |(line, row): &(usize, &Row)| {
            let is_named = |row: &Row| row.role.is_some() || row.section.is_some() || row.may_be_mezzanine;
            !is_named(row) && !tree.includes_any(*line, is_named)
        };
        last_liability.into_iter().chain(self.on(Side::Temporary).filter(is_unnamed))
    }

    /// Liabilities may be printed in brackets, and the current ones differently from the rest.
    fn as_positive(&self, mut found: Found) -> Found {
        let row = |term: &Term| self.tree.rows.get(term.line);
        let is_current = |term: &Term| {
            row(term).is_some_and(|row| row.role.or(row.section) == Some(Role::CurrentLiabilities))
        };
        let is_bracketed = |current: bool| {
            let rows = found.terms.iter().filter(|term| is_current(term) == current).filter_map(row);
            rows.flat_map(|row| row.values.iter().flatten()).sum::<Decimal>().is_sign_negative()
        };
        let (current, other) = (is_bracketed(true), is_bracketed(false));
        for term in &mut found.terms {
            term.is_negated ^= if is_current(term) { current } else { other };
        }
        found
    }

    /// "Total stockholders' equity" may or may not hold the minority's share. The reading that balances wins.
    fn equity(&self, others: [&Option<Found>; 3]) -> Option<Found> {
        let tree = self.tree;
        let has_minority = self.on(Side::Equity).any(|(_, row)| row.is(Role::MinorityInterests));
        let labelled = tree
            .labelled(Role::TotalEquity)
            .or_else(|| tree.labelled(Role::ParentEquity).filter(|_| !has_minority));
        let is_known = |(line, row): (usize, &Row)| {
            !row.matches.is_empty() || row.section.is_some() || row.is_bare && tree.sum(line).is_some()
        };
        let is_clear = self.on(Side::Equity).all(is_known) || self.on(Side::Equity).count() == 1;
        let added = self.whole(Side::Equity).map(|found| found.doubting((!is_clear).then_some(Doubt::Parts)));
        let minorities = self
            .on(Side::Equity)
            .filter(|(_, row)| row.is(Role::MinorityInterests))
            .map(|(line, _)| Term::plus(line));
        let owners = labelled.clone().or_else(|| tree.labelled(Role::ParentEquity)).filter(|_| has_minority);
        let with_minority = owners.map(|owners| Found {
            terms: owners.terms.into_iter().chain(minorities).collect(),
            is_derived: true,
            doubt: owners.doubt,
        });
        // "Members' capital" may be the whole, or one line above "Total equity".
        let rival = match labelled.as_ref().and_then(|found| found.doubt) {
            Some(Doubt::Rival(line)) => Some(Found::printed(line)),
            _ => None,
        };
        let readings = [labelled, tree.labelled(Role::NetAssets), with_minority, added, rival];
        let distance = |equity: &Found| {
            let gaps: Vec<Gap> =
                (0..tree.columns()).filter_map(|column| gap(tree, others, equity, column)).collect();
            let held = gaps.iter().filter(|gap| gap.is_within_rounding());
            (gaps.len() - held.clone().count(), held.map(|gap| gap.size.abs()).sum::<Decimal>())
        };
        // Where no line is known to be the minority's, a stray one may be.
        let stray = self
            .strays()
            .find(|(_, row)| !row.may_be_mezzanine)
            .filter(|_| !tree.rows.iter().any(|row| row.is(Role::MinorityInterests) && row.counts()));
        let equity = readings.into_iter().flatten().min_by_key(distance)?;
        Some(equity.doubting(stray.map(|(line, _)| Doubt::Neighbour(line))))
    }

    /// The unlabelled total under a heading such as "Current assets", or else the sum of the lines there.
    fn section(&self, role: Role, side_total: Option<&Found>) -> Option<Found> {
        let tree = self.tree;
        let (lines, is_closed) = self.lines_under(role)?;
        let first = *lines.first()?;
        if !is_closed {
            // Other lines follow with no heading, and perhaps an unlabelled total of the whole side.
            let is_subtotal = |line: &usize| tree.is(*line, |row| row.is_bare) && tree.includes(*line, first);
            let subtotal = lines
                .into_iter()
                .find(is_subtotal)
                .filter(|line| Some(*line) != side_total.and_then(Found::line))?;
            return Some(Found::printed(
                tree.climb(subtotal, |total, _, other| total.is_bare && other.is(Role::HeldForSale)),
            ));
        }
        let outermost =
            lines.iter().filter(|line| !tree.ancestors(**line).any(|above| lines.contains(&above)));
        let found = Found::derived(
            outermost.filter_map(|line| Some(as_worded(*line, tree.rows.get(*line)?))).collect(),
        )?;
        match found.line().filter(|line| tree.sum(*line).is_some()) {
            Some(subtotal) => Some(Found::printed(subtotal)),
            None => Some(found),
        }
    }

    /// The lines under a heading, and whether the other half of the side is headed too, so that they end there.
    fn lines_under(&self, role: Role) -> Option<(Vec<usize>, bool)> {
        let tree = self.tree;
        let heading = tree.lines().find(|(_, row)| row.heading == Some(role))?.0;
        let is_within = |row: &Row| {
            row.section == Some(role) && row.heading.is_none() && row.role.is_none_or(|role| !role.is_total())
        };
        let reaches_out = |line: usize| (0..heading).any(|above| tree.includes(line, above));
        let is_own = |(line, row): &(usize, &Row)| {
            row.counts() && side(tree, *line) == role.side() && !reaches_out(*line)
        };
        let lines: Vec<usize> = tree
            .lines()
            .skip(heading + 1)
            .take_while(|(_, row)| is_within(row))
            .filter(is_own)
            .map(|(line, _)| line)
            .collect();
        let is_divided =
            tree.rows.iter().any(|row| row.heading == role.sibling() || row.is(Role::NetCurrentAssets));
        let is_current = matches!(role, Role::CurrentAssets | Role::CurrentLiabilities);
        let runs_over = is_current
            && lines
                .iter()
                .any(|line| tree.is(*line, |row| row.under() == role.sibling() && row.side == Side::Assets));
        Some((lines, is_divided && !runs_over))
    }
}

fn as_worded(line: usize, row: &Row) -> Term {
    let is_deducted = row.label.prefix == Some(Prefix::Less) || row.is_deduction;
    Term { line, is_negated: is_deducted && !row.is_total && !row.leans_negative() }
}

/// Assets less liabilities, temporary equity and equity.
pub(super) fn gap(
    tree: &Tree,
    [assets, liabilities, temporary]: [&Option<Found>; 3],
    equity: &Found,
    column: usize,
) -> Option<Gap> {
    let (assets, liabilities) = (assets.as_ref()?, liabilities.as_ref()?);
    let value = |found: &Found| found.value(&tree.rows, column);
    let claims =
        value(liabilities)? + value(equity)? + temporary.as_ref().and_then(value).unwrap_or_default();
    let terms = [assets, liabilities, equity].into_iter().chain(temporary).flat_map(|found| &found.terms);
    Some(Gap {
        size: value(assets)? - claims,
        tolerance: Gap::tolerance(terms.filter_map(|term| term.value(&tree.rows, column))),
    })
}
