//! Which column of which statement speaks for each period.

use std::cmp::Reverse;

use countersign_core::Date;
use jiff::ToSpan;

use crate::statements::analysis::Analysis;
use crate::statements::chart::{Chart, Figure, Kind, Year};
use crate::statements::filing::{Column, End, Scope, Statement};
use crate::statements::read::{are_different_companies, months_between};

/// A year of 52 or 53 weeks ends within this many days of the same date.
const SAME_END_DAYS: i32 = 10;

/// One column of one statement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a> {
    /// Its statement's place in the filing.
    pub(crate) sheet: usize,
    pub(crate) index: usize,
    pub(crate) statement: &'a Statement,
    pub(crate) column: &'a Column,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice<'a> {
    pub(crate) kind: Kind,
    pub(crate) year: Year,
    pub(crate) view: View<'a>,
    /// Other columns with as good a claim. They must agree with it.
    pub(crate) rivals: Vec<View<'a>>,
    /// The same period as an earlier file printed it.
    pub(crate) earlier: Option<View<'a>>,
    pub(crate) obstacle: Option<Obstacle>,
}

/// What the headings leave open, so that no figure of the column can be confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Unit,
    Period,
    /// The last quarter alone, where the year to date is wanted.
    NotToDate,
    Scope,
    ParentOnly,
    Currency,
    Company,
}

pub(super) fn choose<'a>(analyses: &[Analysis<'a>], chart: &Chart) -> Vec<Choice<'a>> {
    let views = views(analyses);
    let end = current_end(&own(&views));
    choose_among(views, end, analyses, chart)
}

/// The dates on which periods end, oldest first.
pub(super) fn ends(analyses: &[Analysis]) -> Vec<Date> {
    let mut ends: Vec<Date> =
        own(&views(analyses)).iter().filter_map(|view| view.column.end?.date()).collect();
    ends.sort();
    ends.dedup_by(|later, first| is_near(*later, *first));
    ends
}

/// The columns of one period. A later file's comparative stands, since it may be restated, unless it is abridged.
pub(super) fn choose_at<'a>(analyses: &[Analysis<'a>], end: Date, chart: &Chart) -> Vec<Choice<'a>> {
    let date = |view: &View| view.column.end?.date();
    let (at_end, mut others): (Vec<View>, Vec<View>) =
        views(analyses).into_iter().partition(|view| date(view).is_some_and(|it| is_near(it, end)));
    others.retain(|view| date(view).is_some_and(|it| it < end));
    let printings = |view: View<'a>| {
        at_end.iter().copied().filter(move |other| {
            (other.statement.kind, other.column.months, other.column.scope)
                == (view.statement.kind, view.column.months, view.column.scope)
        })
    };
    let reach = |view: &View| view.statement.columns.iter().filter_map(|column| column.end).max();
    let standing = |view: &View<'a>| {
        let is_full =
            printings(*view).all(|other| other.statement.lines.len() <= view.statement.lines.len() * 2);
        (view.column.unit.is_some(), is_full, reach(view), Reverse(date(view)))
    };
    others.extend(
        at_end.iter().filter(|view| printings(**view).all(|other| standing(&other) <= standing(view))),
    );
    let mut choices = choose_among(others, Some(End::On(end)), analyses, chart);
    choices.retain(|choice| choice.year == Year::Current);
    for choice in &mut choices {
        choice.earlier =
            printings(choice.view).filter(|other| reach(other) < reach(&choice.view)).min_by_key(reach);
    }
    choices
}

pub(super) fn is_near(one: Date, other: Date) -> bool {
    (one - other).get_days().abs() <= SAME_END_DAYS
}

/// The parent's columns count only where there are no others.
fn own<'a>(views: &[View<'a>]) -> Vec<View<'a>> {
    let own: Vec<View> =
        views.iter().copied().filter(|view| view.column.scope != Some(Scope::Parent)).collect();
    if own.is_empty() { views.to_vec() } else { own }
}

/// The latest, unless that is an interim with fewer statements than another file has for the year before it.
fn current_end(views: &[View]) -> Option<End> {
    let latest = views.iter().max_by_key(|view| view.column.end)?;
    let kinds = |end: Option<End>| {
        let has = |kind: &Kind| {
            views.iter().any(|it| it.statement.kind == *kind && is_same_end(it.column.end, end))
        };
        Kind::ALL.into_iter().filter(has).count()
    };
    let is_fuller_year = |view: &&View| {
        let dates = view.column.end.and_then(End::date).zip(latest.column.end.and_then(End::date));
        view.column.months == Some(12)
            && view.statement.file != latest.statement.file
            && dates.is_some_and(|(year, interim)| (1..12).contains(&months_between(year, interim)))
            && kinds(view.column.end) > kinds(latest.column.end)
    };
    views.iter().find(is_fuller_year).unwrap_or(latest).column.end
}

fn choose_among<'a>(
    views: Vec<View<'a>>,
    end: Option<End>,
    analyses: &[Analysis<'a>],
    chart: &Chart,
) -> Vec<Choice<'a>> {
    let own = own(&views);
    let at_end = |view: &View| is_same_end(view.column.end, end);
    let months = year_to_date(&own, end).or_else(|| year_to_date(&views, end));
    let mut choices = Vec::new();
    for kind in Kind::ALL {
        let of_kind: Vec<View> = views.iter().copied().filter(|view| view.statement.kind == kind).collect();
        let is_current = |view: &View| {
            at_end(view)
                && (kind == Kind::BalanceSheet || view.column.months.is_none_or(|own| Some(own) == months))
        };
        let dated = best(of_kind.iter().copied().filter(is_current), Year::Current, analyses);
        let undated = || {
            best(of_kind.iter().copied().filter(|view| view.column.end.is_none()), Year::Current, analyses)
        };
        let Some(current) = dated.or_else(undated) else { continue };
        let prior = prior(current.view, &of_kind, analyses);
        choices.push(current);
        choices.extend(prior);
    }
    let lead = choices.iter().map(|choice| choice.view).min_by_key(|view| rank(view.column.scope));
    let currency = choices.iter().find_map(|choice| choice.view.column.currency.as_ref());
    let elapsed = part_of_year(&choices);
    for choice in &mut choices {
        // Weeks make months only roughly.
        let falls_short =
            choice.view.column.months.zip(elapsed).is_some_and(|(own, all)| i32::from(own) + 1 < all);
        choice.obstacle = (lead.and_then(|lead| obstacle(choice.view, lead, currency, analyses, chart)))
            .or(falls_short.then_some(Obstacle::NotToDate));
    }
    choices
}

/// The months between the two balance sheets, if they are less than a year apart.
fn part_of_year(choices: &[Choice]) -> Option<i32> {
    let date = |year: Year| {
        let choice =
            choices.iter().find(|choice| (choice.kind, choice.year) == (Kind::BalanceSheet, year))?;
        choice.view.column.end?.date()
    };
    Some(months_between(date(Year::Prior)?, date(Year::Current)?)).filter(|months| *months < 12)
}

/// Every column, but for a translation of one into another currency "for convenience".
fn views<'a>(analyses: &[Analysis<'a>]) -> Vec<View<'a>> {
    let of_sheet = |(sheet, analysis): (usize, &Analysis<'a>)| {
        let statement = analysis.statement;
        let uses = |column: &Column| {
            statement.columns.iter().filter(|other| other.currency == column.currency).count()
        };
        let is_translation = move |column: &Column| {
            statement.columns.iter().any(|other| other.end == column.end && uses(other) > uses(column))
        };
        let columns = statement.columns.iter().enumerate().filter(move |(_, column)| !is_translation(column));
        columns.map(move |(index, column)| View { sheet, index, statement, column })
    };
    analyses.iter().enumerate().flat_map(of_sheet).collect()
}

fn is_same_end(one: Option<End>, other: Option<End>) -> bool {
    match one.zip(other) {
        Some((End::On(one), End::On(other))) => is_near(one, other),
        ends => ends.is_some_and(|(one, other)| one == other),
    }
}

/// An interim report may show the quarter and the last twelve months beside the year to date.
fn year_to_date(views: &[View], end: Option<End>) -> Option<i8> {
    let lengths = || {
        views.iter().filter(|view| is_same_end(view.column.end, end)).filter_map(|view| view.column.months)
    };
    let longest_part = lengths().filter(|months| *months < 12).max();
    let closing = end.and_then(End::date);
    let balances = views
        .iter()
        .filter(|view| view.statement.kind == Kind::BalanceSheet)
        .filter_map(|view| view.column.end?.date());
    let opens_part = |opening: Date| {
        closing.is_some_and(|closing| longest_part.map(i32::from) == Some(months_between(opening, closing)))
    };
    let is_interim =
        longest_part > Some(3) && balances.clone().next().is_none() || balances.clone().any(opens_part);
    if is_interim { longest_part } else { lengths().max() }
}

/// The group's figures come first; those of unknown scope before the parent's.
fn rank(scope: Option<Scope>) -> u8 {
    match scope {
        Some(Scope::Group) => 0,
        Some(Scope::Entity) => 1,
        None => 2,
        Some(Scope::Parent) => 3,
    }
}

fn best<'a>(views: impl Iterator<Item = View<'a>>, year: Year, analyses: &[Analysis]) -> Option<Choice<'a>> {
    let standing = |view: &View| (rank(view.column.scope), view.column.is_superseded);
    let lacks = |view: &View| {
        let has = |figure: &&Figure| {
            analyses.get(view.sheet).and_then(|analysis| analysis.value(figure.role, view.index)).is_some()
        };
        Figure::ALL.len() - Figure::ALL.iter().filter(has).count()
    };
    let mut views: Vec<View> = views.collect();
    views.sort_by_key(|view| (standing(view), lacks(view), Reverse(view.statement.lines.len())));
    let (view, others) = views.split_first()?;
    let rivals = others.iter().copied().filter(|other| standing(other) == standing(view)).collect();
    Some(Choice { kind: view.statement.kind, year, view: *view, rivals, earlier: None, obstacle: None })
}

/// The comparative printed beside the current column, which may be restated, or else another statement's.
fn prior<'a>(current: View<'a>, views: &[View<'a>], analyses: &[Analysis]) -> Option<Choice<'a>> {
    let end = current.column.end?;
    let is_balance = current.statement.kind == Kind::BalanceSheet;
    let among = |views: &[View<'a>]| {
        let ends = views.iter().filter_map(|view| view.column.end);
        let wanted = match end {
            End::On(date) if is_balance => {
                // The sheet at 31 December, not its twin at 1 January.
                let latest = ends
                    .clone()
                    .filter(|other| *other < end && !is_same_end(Some(*other), Some(End::On(date))))
                    .max();
                ends.filter(|other| is_same_end(Some(*other), latest)).min()
            }
            End::On(date) => date.checked_sub(1.year()).ok().map(End::On),
            End::Current => Some(End::Previous),
            End::Previous => None,
        };
        let fits = |view: &View| {
            if is_balance {
                wanted.is_some() && view.column.end == wanted
            } else {
                is_same_end(view.column.end, wanted) && view.column.months == current.column.months
            }
        };
        best(views.iter().copied().filter(fits), Year::Prior, analyses)
    };
    let in_scope = views.iter().copied().filter(|view| {
        (view.column.scope == Some(Scope::Parent)) == (current.column.scope == Some(Scope::Parent))
    });
    let (beside, elsewhere): (Vec<View>, Vec<View>) = in_scope.partition(|view| view.sheet == current.sheet);
    let other = among(&elsewhere);
    let Some(choice) = among(&beside) else { return other };
    let is_earlier_file = |view: &View| {
        view.statement.file != current.statement.file
            && view.column.scope == choice.view.column.scope
            && is_same_end(view.column.end, choice.view.column.end)
    };
    Some(Choice { earlier: other.map(|other| other.view).filter(is_earlier_file), ..choice })
}

/// `lead` is the column with the best scope, which the others must go with.
fn obstacle(
    view: View,
    lead: View,
    currency: Option<&String>,
    analyses: &[Analysis],
    chart: &Chart,
) -> Option<Obstacle> {
    let column = view.column;
    let shows_group = analyses.get(view.sheet).is_some_and(Analysis::has_minority);
    let is_other_file = view.statement.file != lead.statement.file;
    let names = [view, lead].map(|view| view.statement.company.as_deref());
    let tests = [
        (Obstacle::Period, view.statement.columns.iter().any(|column| column.end.is_none())),
        (Obstacle::ParentOnly, column.scope == Some(Scope::Parent)),
        (Obstacle::Scope, column.scope.is_none() || column.scope != lead.column.scope && !shows_group),
        (Obstacle::Company, is_other_file && are_different_companies(names[0], names[1], chart)),
        (Obstacle::Currency, column.currency.as_ref().is_some_and(|own| Some(own) != currency)),
        (Obstacle::Unit, column.unit.is_none()),
    ];
    tests.into_iter().find_map(|(obstacle, applies)| applies.then_some(obstacle))
}
