//! Gathers statements by account, and makes one sequence of each in which an overlap counts once.

use std::collections::{BTreeMap, HashMap, HashSet};

use countersign_core::{Date, Decimal};
use countersign_documents::cells::is_same_currency;

use super::entry::{Entry, Fault};
use super::statement::Statement;
use crate::borrower::paper::Span;

#[derive(Debug, Default)]
pub(super) struct Account {
    pub(super) number: Option<String>,
    pub(super) holder: Option<String>,
    pub(super) currency: Option<String>,
    pub(super) files: Vec<String>,
    /// What each statement covers, in order, and whether it says so itself.
    pub(super) spans: Vec<(Span, bool)>,
    /// What the statements that give their number of entries cover.
    pub(super) counted: Vec<Span>,
    pub(super) entries: Vec<Entry>,
    pub(super) faults: Vec<Fault>,
    /// The movements that stood in more than one statement.
    pub(super) repeated: usize,
}

/// An entry with the balance after it, printed or worked out.
type Running = (Entry, Option<Decimal>);

pub(super) fn gather(mut statements: Vec<Statement>) -> Vec<Account> {
    statements.sort_by_cached_key(|it| (it.account.is_none(), it.reach().map(|span| (span.from, span.to))));
    let (mut groups, mut numbered): (Vec<Vec<Statement>>, HashMap<_, usize>) = Default::default();
    for statement in statements {
        let key = statement.account.clone().map(|number| (number, statement.currency.clone()));
        let same = key.as_ref().and_then(|key| numbered.get(key).copied());
        let index = same.or_else(|| likely_group(&groups, &statement)).unwrap_or(groups.len());
        numbered.extend(key.map(|key| (key, index)));
        match groups.get_mut(index) {
            Some(group) => group.push(statement),
            None => groups.push(vec![statement]),
        }
    }
    groups.into_iter().map(Account::of).collect()
}

/// Whether two numbers can be one account's, though either may be masked or have a bank's code before it.
pub(super) fn is_same_number(one: &str, other: &str) -> bool {
    let tail = |number: &str| number.rsplit('*').next().unwrap_or_default().to_owned();
    let (own, theirs) = (tail(one), tail(other));
    let least = if one.contains('*') || other.contains('*') { 4 } else { 8 };
    one == other || own.len().min(theirs.len()) >= least && (own.ends_with(&theirs) || theirs.ends_with(&own))
}

fn likely_group(groups: &[Vec<Statement>], statement: &Statement) -> Option<usize> {
    /// Statements come in order, so only an account's latest few can touch this one.
    const MOST_TRIED: usize = 24;
    let fits = |other: &Statement| {
        other.currency.as_ref().zip(statement.currency.as_ref()).is_none_or(|(a, b)| is_same_currency(a, b))
    };
    let find = |test: &dyn Fn(&[Statement]) -> bool| {
        let mut latest = groups.iter().map(|group| group.rchunks(MOST_TRIED).next().unwrap_or_default());
        latest.position(|latest| latest.iter().all(fits) && test(latest))
    };
    if let Some(number) = &statement.account {
        return find(&|group| {
            group.iter().filter_map(|it| it.account.as_ref()).any(|it| is_same_number(it, number))
        });
    }
    let key = |entry: &Entry| Some((entry.date, entry.change?, entry.balance));
    let own: HashSet<_> = statement.entries.iter().filter_map(key).collect();
    let shares_entries = |other: &Statement| {
        let shared = other.entries.iter().filter_map(key).filter(|it| own.contains(it));
        shared.map(|(_, _, balance)| if balance.is_some() { 3 } else { 1 }).sum::<usize>() >= 3
    };
    let [opening, closing] = ends(&statement.entries);
    let runs_on = |other: &Statement| {
        let [before, after] = ends(&other.entries);
        [(after, opening), (closing, before)].iter().any(|(a, b)| a == b && a.is_some_and(|it| !it.is_zero()))
    };
    let is_next_export = |other: &Statement| {
        let are_apart =
            other.reach().zip(statement.reach()).is_some_and(|(a, b)| a.to < b.from || b.to < a.from);
        other.account.is_none() && other.headings == statement.headings && are_apart
    };
    find(&|group| group.iter().any(runs_on) || group.iter().any(shares_entries))
        .or_else(|| find(&|group| group.iter().all(is_next_export)))
}

/// The balance before the first entry, and after the last.
pub(super) fn ends(entries: &[Entry]) -> [Option<Decimal>; 2] {
    let change = |entry: &Entry| entry.change.unwrap_or_default();
    let opening = entries.iter().position(|it| it.balance.is_some()).and_then(|first| {
        Some(entries.get(first)?.balance? - entries.iter().take(first + 1).map(change).sum::<Decimal>())
    });
    let closing = entries.iter().rposition(|it| it.balance.is_some()).and_then(|last| {
        Some(entries.get(last)?.balance? + entries.iter().skip(last + 1).map(change).sum::<Decimal>())
    });
    [opening, closing]
}

impl Account {
    fn of(mut statements: Vec<Statement>) -> Self {
        statements.sort_by_cached_key(|it| it.reach().map(|span| (span.from, span.to)));
        let (mut account, mut days) = (Self::default(), BTreeMap::<Date, Vec<Running>>::new());
        for statement in statements {
            account.spans.extend(statement.reach().map(|span| (span, statement.period.is_some())));
            account.counted.extend(statement.reach().filter(|_| statement.is_counted));
            let Statement { file, account: number, holder, currency, entries, faults, .. } = statement;
            let is_fuller = |number: &String| {
                account.number.as_ref().is_none_or(|held| held.contains('*') && !number.contains('*'))
            };
            account.number = number.filter(is_fuller).or(account.number.take());
            account.holder = account.holder.take().or(holder);
            account.currency = account.currency.take().or(currency);
            if !account.files.contains(&file.name) {
                account.files.push(file.name.clone());
            }
            account.faults.extend(faults);
            for (day, entries) in by_day(entries) {
                account.repeated += merge(days.entry(day).or_default(), entries);
            }
        }
        account.entries = days.into_values().flatten().map(|(entry, _)| entry).collect();
        account
    }

    pub(super) fn name(&self) -> &str {
        self.number.as_ref().or(self.files.first()).map_or("", String::as_str)
    }

    pub(super) fn movements(&self) -> impl Iterator<Item = (&Entry, Decimal)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.change?)))
    }
}

/// An entry that is dated back stays where the bank booked it.
fn by_day(entries: Vec<Entry>) -> BTreeMap<Date, Vec<Running>> {
    let ([mut balance, _], mut day, mut days) = (ends(&entries), Date::MIN, BTreeMap::<_, Vec<_>>::new());
    for entry in entries {
        day = day.max(entry.date);
        balance = entry.balance.or(balance.map(|before| before + entry.change.unwrap_or_default()));
        days.entry(day).or_default().push((entry, balance));
    }
    days
}

/// Adds one statement's day to what is held of it. Gives the number of movements that were there already.
fn merge(held: &mut Vec<Running>, mut more: Vec<Running>) -> usize {
    let movements = |day: &[Running]| day.iter().filter(|(entry, _)| entry.change.is_some()).count();
    let (count_held, count_more) = (movements(held), movements(&more));
    if count_held > 0 && count_more > 0 {
        // Two exports may order a day's entries differently.
        let has_balances = |day: &[Running]| day.iter().any(|(_, balance)| balance.is_some());
        if is_within(&more, held) && (has_balances(held) || count_more < count_held) {
            // A closing balance that the other lacks is still worth testing.
            held.extend(more.pop().filter(|(entry, _)| entry.change.is_none() && count_more == count_held));
            return count_more;
        } else if is_within(held, &more) {
            *held = more;
            return count_held;
        }
        let known: HashSet<_> =
            held.iter().filter_map(|(entry, balance)| entry.change.zip(*balance)).collect();
        let is_known =
            |(entry, balance): &Running| entry.change.zip(*balance).is_some_and(|it| known.contains(&it));
        let overlap =
            more.iter().skip_while(|(entry, _)| entry.change.is_none()).take_while(|it| is_known(it)).count();
        let leading = more.iter().take_while(|(entry, _)| entry.change.is_none() && overlap > 0).count();
        held.extend(more.into_iter().skip(leading + overlap));
        return overlap;
    }
    held.append(&mut more);
    0
}

/// Whether the larger has all of the smaller's movements, and passes the balances that it starts and ends on.
fn is_within(smaller: &[Running], larger: &[Running]) -> bool {
    let mut spare: HashMap<Decimal, usize> = HashMap::new();
    larger
        .iter()
        .filter_map(|(entry, _)| entry.change)
        .for_each(|change| *spare.entry(change).or_default() += 1);
    let mut take =
        |change| spare.get_mut(&change).and_then(|count| count.checked_sub(1).map(|left| *count = left));
    let start = |day: &[Running]| {
        day.first().and_then(|(entry, after)| Some((*after)? - entry.change.unwrap_or_default()))
    };
    let balances: Vec<Decimal> =
        start(larger).into_iter().chain(larger.iter().filter_map(|(_, it)| *it)).collect();
    let mut ends = start(smaller).into_iter().chain(smaller.last().and_then(|(_, balance)| *balance));
    smaller.iter().filter_map(|(entry, _)| entry.change).all(|change| take(change).is_some())
        && ends.all(|end| balances.is_empty() || balances.contains(&end))
}
