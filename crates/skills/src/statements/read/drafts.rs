//! Joins blocks into statements, and parts statements that share a block.

use std::collections::BTreeSet;
use std::ops::Range;

use countersign_core::Date;
use countersign_core::located::{Document, Place};

use super::amounts;
use super::blocks::Block;
use super::columns::{self, Said, Stated};
use super::dates::Day;
use super::facts::{Facts, only};
use super::grid::{self, Grid};
use super::heading::Heading;
use super::titles::{Position, Subject};
use crate::statements::chart::{Chart, Kind, Role, Word};
use crate::statements::filing::Line;

/// No statement is longer; a table that is, is a ledger.
pub(super) const MOST_LINES: usize = 500;
/// From the year's profit in a balance sheet down to the total of equity.
const MOST_LINES_TO_EQUITY: usize = 4;

/// A statement whose dates and units the rest of the file may still complete.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) kind: Kind,
    pub(super) at: Position,
    pub(super) title: Option<String>,
    pub(super) company: Option<String>,
    /// The date in its heading, from which "closing" and "opening" columns count.
    pub(super) dated: Option<Date>,
    pub(super) headings: Vec<Line>,
    pub(super) columns: Vec<Stated>,
    pub(super) lines: Vec<Line>,
    /// Where among the lines the right half of a two-sided statement begins.
    fold: Option<usize>,
}

/// One side of one block.
struct Part {
    kind: Option<Kind>,
    draft: Draft,
    is_headed: bool,
}

pub(super) fn assemble(blocks: &[Block], document: &Document, is_brief: bool, chart: &Chart) -> Vec<Draft> {
    let mut drafts: Vec<Draft> = Vec::new();
    // The last draft can go on only until another title or an unrelated table comes between.
    let mut is_open = false;
    let mut is_unread_statement = false;
    for block in blocks {
        if let Some(title) = block.title {
            is_unread_statement = !matches!(title.subject, Subject::Statement(_));
        } else if drafts.last().is_some_and(|last| !is_open && last.at.0 < block.start().0)
            && is_sheet(document, block)
        {
            is_unread_statement = false;
        }
        if is_unread_statement || block.body.len() > MOST_LINES {
            is_open = false;
            continue;
        }
        for mut part in parts(block, document, chart) {
            let last = drafts.last_mut().filter(|last| is_open && is_adjacent(last, &part.draft, document));
            if let Some(last) = &last {
                part.inherit(last);
            }
            let start = part.kind.or(last.as_ref().map(|last| last.kind));
            let runs = if is_brief {
                split_by_kind(&part, start, chart)
            } else {
                start.map(|kind| part.of_kind(kind, part.draft.lines.clone())).into_iter().collect()
            };
            is_open = false;
            for run in runs {
                match drafts.last_mut() {
                    Some(last) if is_adjacent(last, &run, document) && last.goes_on_in(&run, chart) => {
                        last.absorb(run)
                    }
                    _ if is_brief || part.kind.is_some() => drafts.push(run),
                    _ => continue,
                }
                is_open = true;
            }
        }
    }
    drafts
}

fn is_sheet(document: &Document, block: &Block) -> bool {
    super::page(document, block.start().0).is_some_and(|page| page.sheet.is_some())
}

fn is_adjacent(last: &Draft, next: &Draft, document: &Document) -> bool {
    let end = last.lines.iter().map(|line| line.page).max().unwrap_or(last.at.0);
    let turns_page = super::page(document, end).is_some_and(|page| page.sheet.is_none());
    next.at.0 == end || next.at.0 == end + 1 && turns_page
}

fn parts(block: &Block, document: &Document, chart: &Chart) -> Vec<Part> {
    let Some(grid) = Grid::of(block, chart) else { return Vec::new() };
    let heading = Heading::of(block, &grid, document, chart);
    let title = block.title.map(|title| Facts::of(&title.text, chart)).unwrap_or_default();
    let stated = columns::state(&heading, &title, grid.amounts.len());
    let texts = || heading.cells().map(|cell| &cell.facts).chain(&heading.above);
    let part = |side: &Range<usize>| {
        let is_stray = |column: usize| {
            stated.iter().any(Stated::names_period)
                && grid::cells_in(&block.body, column).filter(|cell| amounts::is_figure(&cell.text)).count()
                    * 4
                    < block.body.len()
        };
        let is_wanted = |(column, stated): &(&usize, &Stated)| {
            side.contains(column) && !stated.is_other && (stated.names_period() || !is_stray(**column))
        };
        let in_side = grid.amounts.iter().zip(&stated).filter(is_wanted);
        let (indexes, columns): (Vec<usize>, Vec<Stated>) =
            in_side.map(|(column, stated)| (*column, stated.clone())).unzip();
        let draft = Draft {
            kind: Kind::BalanceSheet,
            at: block.start(),
            title: block.title.map(|title| title.text.clone()),
            company: texts().find_map(|facts| facts.company.clone().filter(|_| facts.unknown_words() == 0)),
            dated: texts().find_map(|facts| heading_date(facts, chart)),
            headings: heading.lines.clone(),
            lines: grid.lines(block, side, &indexes, chart),
            fold: grid::is_right_half(block, side).then_some(0),
            columns,
        };
        let kind = block
            .title
            .and_then(|title| if let Subject::Statement(kind) = title.subject { Some(kind) } else { None });
        Part { kind, is_headed: draft.columns.iter().any(Stated::names_period), draft }
    };
    grid.sides.iter().map(part).filter(|part| !part.draft.columns.is_empty()).collect()
}

/// The closing date that a heading such as "2023年半年度" or "At 30 June 2023" gives.
pub(super) fn heading_date(facts: &Facts, chart: &Chart) -> Option<Date> {
    if facts.unknown_words() > 2 {
        return None;
    }
    let named = only(facts.pick(|word| if let Word::EndsIn(month) = word { Some(*month) } else { None }));
    let whole_year = || facts.pick(|word| (*word == Word::Length(12)).then_some(chart.year_end_month)).pop();
    let by_name = || Day::last_of(named.or_else(whole_year)?).in_year(only(facts.years())?);
    facts.dates.iter().filter_map(|dated| dated.date()).max().or_else(by_name)
}

impl Part {
    /// Rows that go on without headings keep those above them; later tables on a sheet keep its unit and scope.
    fn inherit(&mut self, last: &Draft) {
        let draft = &mut self.draft;
        let is_same_sheet = last.at.0 == draft.at.0
            && matches!(last.lines.first().map(|line| &line.place), Some(Place::Cell { .. }));
        if self.kind.is_some() && self.kind != Some(last.kind) && !is_same_sheet {
            return;
        }
        if !self.is_headed && draft.columns.len() == last.columns.len() {
            for (column, above) in draft.columns.iter_mut().zip(&last.columns) {
                let unit = column.unit.or_else(|| above.unit);
                *column = Stated { unit, scope: column.scope.or_else(|| above.scope), ..above.clone() };
            }
        }
        if !is_same_sheet {
            return;
        }
        let shared = |of: fn(&Stated) -> Said<_>| only(last.columns.iter().map(of)).unwrap_or_default();
        for column in &mut draft.columns {
            column.unit = column.unit.or_else(|| shared(|above| above.unit));
            column.currency = column
                .currency
                .take()
                .or_else(|| only(last.columns.iter().map(|above| above.currency.clone())).flatten());
            if self.kind.is_none() {
                column.scope = column
                    .scope
                    .or_else(|| only(last.columns.iter().map(|above| above.scope)).unwrap_or_default());
            }
        }
        draft.dated = draft.dated.or(last.dated);
    }

    fn of_kind(&self, kind: Kind, lines: Vec<Line>) -> Draft {
        let title = self.draft.title.clone().filter(|_| self.kind == Some(kind));
        Draft { kind, title, lines, ..self.draft.clone() }
    }
}

fn closes_equity(line: &Line, chart: &Chart) -> bool {
    let matches = chart.matches(&chart.label(&line.label), Kind::BalanceSheet);
    matches.iter().any(|it| matches!(it.account.role, Some(Role::TotalEquity | Role::LiabilitiesAndEquity)))
}

/// A typed sheet may hold all three statements under one heading. Its labels show where each begins.
fn split_by_kind(part: &Part, start: Option<Kind>, chart: &Chart) -> Vec<Draft> {
    let mut runs: Vec<(Kind, Vec<Line>)> = Vec::new();
    let mut current = start;
    let mut waiting = Vec::new();
    let mut seen = BTreeSet::new();
    for (index, line) in part.draft.lines.iter().enumerate() {
        let label = chart.label(&line.label);
        // A cash flow statement names profit, stock and debtors on its way to the operating total.
        let is_adjusting = current == Some(Kind::CashFlow)
            && (part.kind == current || !seen.contains(Role::OperatingCashFlow.id()));
        let ids = |kind: Kind| {
            let accounts = chart.matches(&label, kind).into_iter().map(|found| found.account);
            let telling = accounts
                .filter(|account| account.role.is_some() || part.kind.is_none() && account.under.is_some());
            let heading = chart.heading(&label, kind).filter(|_| !line.has_amounts());
            (telling.map(|account| account.id.as_str()).collect::<Vec<_>>(), heading.is_some())
        };
        let belongs = |kind: Kind| !chart.matches(&label, kind).is_empty() || ids(kind).1;
        // Bookkeeping programs list the year's profit among equity, just above its total.
        let is_in_equity = || {
            let mut next = part.draft.lines.iter().skip(index + 1).take(MOST_LINES_TO_EQUITY);
            part.kind == Some(Kind::BalanceSheet)
                && current == part.kind
                && next.any(|it| closes_equity(it, chart))
        };
        if !is_adjusting && !current.is_some_and(belongs) && !is_in_equity() {
            let opens = |kind: &Kind| {
                let (accounts, is_heading) = ids(*kind);
                let is_hallmark = |id: &&str| kind.hallmarks().iter().any(|role| role.id() == *id);
                let is_new = |id: &&str| !seen.contains(id) && (part.kind.is_none() || is_hallmark(id));
                is_heading && part.kind.is_none() || line.has_amounts() && accounts.iter().any(is_new)
            };
            current = Kind::ALL.into_iter().find(opens).or(current);
        }
        waiting.push(line.clone());
        let Some(kind) = current else { continue };
        if line.has_amounts() {
            seen.extend(ids(kind).0);
        }
        match runs.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, lines)) => lines.append(&mut waiting),
            None => runs.push((kind, std::mem::take(&mut waiting))),
        }
    }
    runs.into_iter().map(|(kind, lines)| part.of_kind(kind, lines)).collect()
}

impl Draft {
    pub(super) fn states_no_unit(&self) -> bool {
        self.columns.iter().all(|column| column.unit == Said::Nothing)
    }

    /// The roles that its labels name on lines with amounts.
    pub(super) fn roles(&self, chart: &Chart) -> BTreeSet<Role> {
        let labels = self.lines.iter().filter(|line| line.has_amounts()).map(|line| chart.label(&line.label));
        labels.filter_map(|label| chart.matches(&label, self.kind).first()?.account.role).collect()
    }

    /// The rest of a statement has the same columns and repeats none of its hallmarks.
    fn goes_on_in(&self, next: &Self, chart: &Chart) -> bool {
        let agree = |(a, b): (&Stated, &Stated)| {
            let fits = |a: &Option<_>, b: &Option<_>| a.is_none() || b.is_none() || a == b;
            (a.year, a.relative) == (b.year, b.relative)
                && fits(&a.length, &b.length)
                && (a.day.is_none() || b.day.is_none() || a.day == b.day)
                && ([a.unit, b.unit].contains(&Said::Nothing) || a.unit == b.unit)
                && (b.scope == Said::Nothing && next.title.is_none() || a.scope == b.scope)
        };
        if self.kind != next.kind
            || self.columns.len() != next.columns.len()
            || self.lines.len() + next.lines.len() > MOST_LINES
            || !self.columns.iter().zip(&next.columns).all(agree)
        {
            return false;
        }
        let (ours, theirs) = (self.roles(chart), next.roles(chart));
        let is_over = self.kind == Kind::BalanceSheet
            && ours.contains(&Role::LiabilitiesAndEquity)
            && ours.contains(&Role::TotalAssets);
        !is_over && !self.kind.hallmarks().iter().any(|role| ours.contains(role) && theirs.contains(role))
    }

    fn absorb(&mut self, next: Self) {
        for (column, more) in self.columns.iter_mut().zip(next.columns) {
            column.unit = column.unit.or_else(|| more.unit);
        }
        // Over a page, each half goes on under itself.
        match (self.fold, next.fold) {
            (Some(fold), None) => {
                self.fold = Some(fold + next.lines.len());
                self.lines.splice(fold..fold, next.lines);
            }
            _ => {
                self.fold = self.fold.or(next.fold.map(|_| self.lines.len()));
                self.lines.extend(next.lines);
            }
        }
    }
}
