//! The headings of a bank statement, and which cell of a row belongs to which.

use countersign_core::Date;
use countersign_core::located::Place;
use countersign_documents::DateOrder;
use countersign_documents::cells::{self, Flaw, Unit};
use serde::Deserialize;

use super::words::{BankWords, Side};
use crate::borrower::paper::{Cell, Row, Span};

/// A row with more cells is no heading.
const MOST_COLUMNS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    Date,
    Debit,
    Credit,
    Amount,
    Balance,
    Flag,
    Description,
    Counterparty,
    CounterAccount,
    Account,
    /// The counterparty's if it stands after their name and they have no other, and else the holder's.
    EitherAccount,
    Holder,
    Currency,
}

impl Role {
    fn is_money(self) -> bool {
        matches!(self, Self::Debit | Self::Credit | Self::Amount | Self::Balance)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layout<'d> {
    columns: Vec<Column<'d>>,
    /// Cheques are often listed in several sets of columns, side by side.
    pub(super) sets: usize,
    pub(super) height: usize,
}

#[derive(Clone, Debug)]
struct Column<'d> {
    heading: Cell<'d>,
    /// With the rank of its heading among those for the role.
    role: Option<(usize, Role)>,
    set: usize,
}

impl<'d> Column<'d> {
    fn all(row: &Row<'d>, words: &BankWords) -> Vec<Self> {
        let column = |cell: &Cell<'d>| Self {
            heading: cell.clone(),
            role: words.columns.ranked(cell.text).copied().or_else(|| money_role(cell.text, words)),
            set: 0,
        };
        let mut columns: Vec<Self> = row.cells.iter().map(column).collect();
        let first = |wanted| columns.iter().position(|it| it.role.is_some_and(|(_, role)| role == wanted));
        let theirs_from = first(Role::Counterparty).filter(|_| first(Role::CounterAccount).is_none());
        for (index, column) in columns.iter_mut().enumerate() {
            if let Some((_, Role::EitherAccount)) = column.role {
                let is_theirs = theirs_from.is_some_and(|name| name < index);
                column.role =
                    Some((usize::MAX, if is_theirs { Role::CounterAccount } else { Role::Account }));
            }
        }
        columns
    }

    /// With the heading over it: one that wraps, or one that it narrows, as 借方 does 发生额.
    fn under(&self, upper: &[Self], words: &BankWords) -> Self {
        // `Details` may stand over any columns, and says nothing of them.
        let is_general =
            |over: &&Self| self.role.is_some() && matches!(over.role, Some((_, Role::Description)));
        let over = upper.iter().find(|over| self.heading.is_under(&over.heading));
        let Some(over) = over.filter(|over| !is_general(over)) else {
            return self.clone();
        };
        let joined = words.columns.ranked(&format!("{} {}", over.heading.text, self.heading.text));
        let is_wide = over.role.is_none_or(|(_, role)| role == Role::Amount);
        let narrower = self.role.filter(|(_, role)| over.role.is_none() || is_wide && role.is_money());
        Self { role: joined.copied().or(narrower).or(over.role), ..self.clone() }
    }
}

/// A piece of a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'d> {
    pub(super) text: &'d str,
    pub(super) place: &'d Place,
}

/// A row, sorted by role.
#[derive(Debug, Default)]
pub(super) struct Fields<'d> {
    pub(super) date: Option<Piece<'d>>,
    pub(super) debit: Option<Piece<'d>>,
    pub(super) credit: Option<Piece<'d>>,
    pub(super) amount: Option<Piece<'d>>,
    pub(super) balance: Option<Piece<'d>>,
    pub(super) side: Option<Side>,
    pub(super) description: Vec<&'d str>,
    pub(super) counterparty: Vec<&'d str>,
    pub(super) counter_account: Vec<&'d str>,
    pub(super) account: Option<&'d str>,
    pub(super) holder: Option<&'d str>,
    pub(super) currency: Option<&'d str>,
    /// What stands under the date and is none.
    pub(super) undated: Option<Piece<'d>>,
}

impl<'d> Fields<'d> {
    pub(super) fn movement(&self) -> Option<Piece<'d>> {
        let is_nil = |piece: &Piece| !piece.text.contains(|c: char| c.is_numeric() && c != '0');
        [self.credit, self.debit, self.amount].into_iter().flatten().min_by_key(is_nil)
    }
}

impl<'d> Layout<'d> {
    /// The headings may go on in the next row.
    pub(super) fn of(row: &Row<'d>, next: Option<&Row<'d>>, words: &BankWords) -> Option<Self> {
        let has_value = row.cells.iter().any(|cell| cell.text.starts_with(char::is_numeric));
        if has_value || !(2..=MOST_COLUMNS).contains(&row.cells.len()) {
            return None;
        }
        let upper = Column::all(row, words);
        let single = Self::new(upper.clone(), 1);
        let next =
            next.filter(|next| next.cells.len() <= MOST_COLUMNS && !next.cells.iter().any(Cell::has_digit));
        let Some(lower) = next.map(|next| Column::all(next, words)) else { return single };
        let are_headings = lower.iter().filter(|column| column.role.is_some()).count() > 1;
        // Labels may stand just above headings that are whole by themselves.
        if single.is_none() && Self::new(lower.clone(), 1).is_some() {
            return None;
        }
        let alone = upper.iter().filter(|over| !lower.iter().any(|it| it.heading.is_under(&over.heading)));
        let joined = lower.iter().map(|column| column.under(&upper, words));
        let double = Self::new(alone.cloned().chain(joined).collect(), 2);
        let is_better = |double: &Self| {
            single.as_ref().is_none_or(|single| double.roles() + usize::from(are_headings) > single.roles())
        };
        double.filter(is_better).or(single)
    }

    fn new(mut columns: Vec<Column<'d>>, height: usize) -> Option<Self> {
        let date = columns.iter().filter_map(|it| it.role).filter(|(_, role)| *role == Role::Date).min()?;
        let count = |role| columns.iter().filter(|it| it.role.is_some_and(|own| own == role)).count();
        let amounts =
            columns.iter().filter(|it| it.role.is_some_and(|(_, role)| role == Role::Amount)).count();
        let sets = if count(date) == amounts { amounts } else { 1 };
        let width = columns.len().div_ceil(sets);
        let all: Vec<_> = columns.iter().filter_map(|column| column.role).collect();
        let has = |wanted| all.iter().any(|(_, role)| *role == wanted);
        let mut taken = Vec::new();
        for (index, column) in columns.iter_mut().enumerate() {
            column.set = index / width;
            column.role = column.role.filter(|&(rank, role)| {
                let is_best = !all.iter().any(|(other, same)| *same == role && *other < rank);
                let is_spare = role == Role::Amount && has(Role::Debit) && has(Role::Credit);
                let is_first = !taken.contains(&(index / width, role));
                taken.extend(is_best.then_some((index / width, role)));
                matches!(role, Role::Description | Role::Flag) || is_best && is_first && !is_spare
            });
        }
        [Role::Debit, Role::Credit, Role::Amount].into_iter().any(has).then_some(Self {
            columns,
            sets,
            height,
        })
    }

    fn roles(&self) -> usize {
        self.columns.iter().filter(|column| column.role.is_some()).count()
    }

    pub(super) fn has(&self, wanted: Role) -> bool {
        self.columns.iter().any(|column| column.role.is_some_and(|(_, role)| role == wanted))
    }

    /// What the headings of the amounts say of their unit and currency.
    pub(super) fn units(&self) -> impl Iterator<Item = Unit> {
        let money = self.columns.iter().filter(|column| column.role.is_some_and(|(_, role)| role.is_money()));
        money.map(|column| Unit::of(column.heading.text))
    }

    pub(super) fn headings(&self) -> String {
        self.columns.iter().map(|column| column.heading.text).collect()
    }

    pub(super) fn sort(&self, row: &Row<'d>, set: usize, words: &BankWords) -> Fields<'d> {
        let mut fields = Fields::default();
        for cell in &row.cells {
            let Some((column, overlap)) = self.column_of(cell).filter(|(column, _)| column.set == set) else {
                continue;
            };
            let (text, is_printed) = (cells::bare(cell.text), matches!(cell.place, Place::Page { .. }));
            let piece = Piece { text, place: cell.place };
            let role = column.role.map(|(_, role)| role);
            // Where columns are close, the date and what follows it are one span.
            if is_printed
                && fields.date.is_none()
                && self.is_under_date(cell)
                && !is_date(text)
                && let Some((date, rest)) = leading_date(text)
            {
                fields.date = Some(Piece { text: date, ..piece });
                fields.description.push(rest);
                continue;
            }
            match role {
                _ if cells::is_dash(text) || text.is_empty() => {}
                Some(Role::Date) if is_date(text) => fields.date = Some(piece),
                Some(Role::Date) if overlap > 0.0 => fields.undated = Some(piece),
                Some(role) if role.is_money() && (!is_printed || is_figure(text)) => {
                    let slot = match role {
                        Role::Debit => &mut fields.debit,
                        Role::Credit => &mut fields.credit,
                        Role::Amount => &mut fields.amount,
                        _ => &mut fields.balance,
                    };
                    *slot = Some(piece);
                }
                Some(Role::Flag) if words.flags.get(text).is_some() => {
                    fields.side = words.flags.get(text).copied()
                }
                Some(Role::Counterparty) => fields.counterparty.push(text),
                Some(Role::CounterAccount) => fields.counter_account.push(text),
                Some(Role::Account) => fields.account = Some(text),
                Some(Role::Holder) => fields.holder = Some(text),
                Some(Role::Currency) => fields.currency = Some(text),
                Some(_) => fields.description.push(text),
                None => {}
            }
        }
        fields
    }

    fn column_of(&self, cell: &Cell) -> Option<(&Column<'d>, f32)> {
        let overlaps =
            self.columns.iter().filter_map(|column| Some((column, cell.overlap(&column.heading)?)));
        overlaps.reduce(|best, other| if other.1 > best.1 { other } else { best })
    }

    pub(super) fn is_under_date(&self, cell: &Cell) -> bool {
        self.columns
            .iter()
            .any(|it| it.role.is_some_and(|(_, role)| role == Role::Date) && cell.is_under(&it.heading))
    }
}

/// Of a heading that ends in its currency, as `Amount GBP` does.
fn money_role(heading: &str, words: &BankWords) -> Option<(usize, Role)> {
    let (name, currency) = heading.rsplit_once(' ')?;
    let role = words.columns.ranked(name).copied().filter(|(_, role)| role.is_money())?;
    Unit::of(currency).currency.map(|_| role)
}

/// On a page, words may stray under the amounts. What OCR could not make out is still a figure.
fn is_figure(text: &str) -> bool {
    cells::is_number(text) || text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)
}

/// With or without a year.
fn is_date(text: &str) -> bool {
    const LEAP_YEAR_END: Date = Date::constant(2024, 12, 31);
    let is_day = |order| Span::day_before(text, LEAP_YEAR_END, order).is_some();
    cells::date(text, None) != Err(Flaw::NotDate)
        || text.len() < 16 && [DateOrder::DayFirst, DateOrder::MonthFirst].into_iter().any(is_day)
}

fn leading_date(text: &str) -> Option<(&str, &str)> {
    let gaps: Vec<_> = text.match_indices(' ').take(3).collect();
    let mut splits = gaps.iter().rev().filter_map(|(at, _)| text.split_at_checked(*at));
    splits
        .find(|(date, _)| !date.bytes().all(|it| it.is_ascii_digit()) && is_date(date))
        .map(|(date, rest)| (date, rest.trim()))
}
