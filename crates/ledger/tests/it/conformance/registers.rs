use std::collections::BTreeMap;

use countersign_core::event::Event;
use countersign_core::register::{Account, Balance, Change, Inquiry, Note, Statement, Window};
use countersign_core::{Date, Decimal, RunId, Slot};
use countersign_ledger::{Batch, Error, Guard, Ledger};
use fastrand::Rng;
use jiff::ToSpan;

use crate::support::*;

fn read(ledger: &Ledger, key: &str) -> (Balance, Guard) {
    ledger.balance(&account(key), Window::default(), (RunId(0), None)).unwrap()
}

fn guarded(guard: Guard, events: impl IntoIterator<Item = Event>) -> Batch {
    Batch { guards: vec![guard], ..running(events) }
}

/// Mostly close together, so that windows often end on or beside an entry.
fn any_date(random: &mut Rng) -> Date {
    match random.u8(..10) {
        0 => random.choice([Date::MIN, Date::MAX]).unwrap(),
        1..=4 => Date::new(random.i16(2015..2030), random.i8(1..=12), random.i8(1..=28)).unwrap(),
        _ => Date::new(2026, random.i8(7..=8), random.i8(1..=31)).unwrap(),
    }
}

fn any_slot(random: &mut Rng) -> Slot {
    Slot { step: "reserve".into(), item: random.u8(..30).checked_sub(1).map(|item| item.to_string().into()) }
}

#[tokio::test]
async fn balances_agree_with_adding_up_every_entry() {
    let (_home, ledger) = Home::of_either_kind();
    let mut cursors = [start(&ledger).await, start(&ledger).await, start(&ledger).await];
    let mut entries = BTreeMap::<(RunId, Slot), (Account, Date, Decimal)>::new();
    let random = &mut Rng::with_seed(7);
    for _ in 0..400 {
        let cursor = &mut cursors[random.usize(..3)];
        let (run, slot, name) = (cursor.run(), any_slot(random), account(["a", "b"][random.usize(..2)]));
        let event = match random.u8(..30) {
            0 => {
                entries.retain(|(owner, _), (entered, ..)| (*owner, &*entered) != (run, &name));
                change(slot, Change::Release { account: name.clone() })
            }
            1..=4 => {
                entries.remove(&(run, slot.clone()));
                Event::Superseded { slot }
            }
            _ => {
                let (date, amount) =
                    (any_date(random), Decimal::new(random.i64(-9_999..99_999), random.u32(..5)));
                entries.insert((run, slot.clone()), (name.clone(), date, amount));
                change(slot, Change::Enter { account: name.clone(), date, amount, note: None })
            }
        };
        ledger.append(cursor, running([event])).await.unwrap();

        for _ in 0..8 {
            let [from, to] = [(); 2].map(|()| (random.u8(..4) > 0).then(|| any_date(random)));
            let without = random.bool().then(|| any_slot(random));
            let mut expected = Balance::default();
            for ((owner, slot), (entered, date, amount)) in &entries {
                let left_out = *owner == run && without.as_ref().is_none_or(|without| without == slot);
                let within = from.is_none_or(|from| from <= *date) && to.is_none_or(|to| *date <= to);
                if *entered == name && within && !left_out {
                    expected = Balance { total: expected.total + amount, entries: expected.entries + 1 };
                }
            }
            let (balance, _) = ledger.balance(&name, Window { from, to }, (run, without.as_ref())).unwrap();
            assert_eq!(balance, expected, "{from:?} to {to:?} without {without:?}");
        }
    }
}

#[tokio::test]
async fn guard_fails_once_its_account_has_changed_and_nothing_is_written() {
    let (home, ledger) = Home::of_either_kind();
    let other = home.open();
    let (mut early, mut late) = (start(&ledger).await, start(&other).await);
    let ((_, guard), (_, unrelated)) = (read(&ledger, "a"), read(&ledger, "b"));
    ledger.append(&mut early, guarded(guard, [enter("reserve", "a", 70)])).await.unwrap();

    let refused = other.append(&mut late, guarded(guard, [enter("reserve", "a", 70)])).await;
    assert!(matches!(refused, Err(Error::Conflict)));
    let refused = other.create(new_run(vec![noise(1, 10)]), guarded(guard, [])).await;
    assert!(matches!(refused, Err(Error::Conflict)));
    assert_eq!(read(&other, "a").0, Balance { total: 70.into(), entries: 1 });
    assert_eq!((events(&other, late.run()).len(), other.runs(None).unwrap().len()), (1, 2));
    other.append(&mut late, guarded(unrelated, [enter("reserve", "b", 70)])).await.unwrap();
}

#[tokio::test]
async fn entry_that_leaves_an_account_breaks_its_guards() {
    let slot = Slot::of("reserve");
    let release = change(Slot::of("release"), Change::Release { account: account("a") });
    for leaving in [Event::Superseded { slot }, release, enter("reserve", "b", 5)] {
        let (_home, ledger) = Home::of_either_kind();
        let mut cursor = create(&ledger, new_run(Vec::new()), running([enter("reserve", "a", 5)])).await;
        let (_, guard) = read(&ledger, "a");
        ledger.append(&mut cursor, running([leaving])).await.unwrap();
        assert_eq!(read(&ledger, "a").0, Balance::default());
        assert!(matches!(ledger.append(&mut cursor, guarded(guard, [])).await, Err(Error::Conflict)));
    }
}

#[tokio::test]
async fn withdrawn_entries_leave_no_rounding_behind() {
    let (_home, ledger) = Home::of_either_kind();
    let third = Decimal::ONE / Decimal::from(3);
    let entries =
        [enter("third", "a", third), enter("huge", "a", Decimal::MAX), enter("huger", "a", Decimal::MAX)];
    let mut cursor = create(&ledger, new_run(Vec::new()), running(entries)).await;
    assert!(matches!(
        ledger.balance(&account("a"), Window::default(), (RunId(0), None)),
        Err(Error::Overflow)
    ));

    let withdrawals = ["huge", "huger"].map(|slot| Event::Superseded { slot: Slot::of(slot) });
    ledger.append(&mut cursor, running(withdrawals)).await.unwrap();
    assert_eq!(read(&ledger, "a").0, Balance { total: third, entries: 1 });
}

#[tokio::test]
async fn accounts_whose_names_run_together_are_distinct() {
    let (_home, ledger) = Home::of_either_kind();
    create(&ledger, new_run(Vec::new()), running([enter("reserve", "s-1", 5)])).await;
    let similar = Account { register: "budgets".into(), key: "-1".into() };
    assert_eq!(ledger.balance(&similar, Window::default(), (RunId(0), None)).unwrap().0.entries, 0);
}

/// The busiest 30 days around a date, as a new run sees them.
async fn around(ledger: &Ledger, date: Date, batch: &str) -> Statement {
    let window = Window { from: Some(date - 29.days()), to: Some(date) };
    let inquiry = Inquiry {
        account: account("a"),
        window,
        slides: true,
        lists_others: true,
        batch: Some(batch.into()),
    };
    ledger
        .sit(&mut start(ledger).await, None, move |sitting| sitting.statement(&inquiry, None))
        .await
        .unwrap()
}

#[tokio::test]
async fn a_sliding_window_agrees_with_trying_every_position() {
    let (_home, ledger) = Home::of_either_kind();
    let (mut cursor, random, mut entries) = (start(&ledger).await, &mut Rng::with_seed(8), Vec::new());
    for slot in 0..60 {
        let (date, amount) =
            (Date::constant(2024, 1, 1) + random.i32(0..150).days(), Decimal::new(random.i64(1..9_000), 2));
        let sum = |first: Date, last| {
            entries.iter().filter(|(day, _)| (first..=last).contains(day)).map(|(_, amount)| amount).sum()
        };
        let largest: Option<Decimal> =
            (0..30).map(|shift| sum(date + (shift - 29).days(), date + shift.days())).max();
        let statement = around(&ledger, date, "march").await;
        assert_eq!(
            (Some(statement.balance.total), statement.day.unwrap().total),
            (largest, sum(date, date)),
            "{date}"
        );

        let entry = Change::Enter { account: account("a"), date, amount, note: None };
        ledger.append(&mut cursor, running([change(Slot::of(slot.to_string()), entry)])).await.unwrap();
        entries.push((date, amount));
    }
}

#[tokio::test]
async fn a_note_names_its_run_and_batch_until_the_run_is_erased() {
    let (_home, ledger) = Home::of_either_kind();
    let (mut cursor, date) = (start(&ledger).await, Date::constant(2026, 3, 2));
    let note = Some(Note { text: "PR-1".into(), batch: Some("march".into()) });
    let entry = Change::Enter { account: account("a"), date, amount: 5.into(), note };
    ledger.append(&mut cursor, running([change(Slot::of("add"), entry)])).await.unwrap();
    for (batch, is_outside) in [("march", false), ("april", true)] {
        let others = around(&ledger, date, batch).await.others.unwrap();
        assert_eq!((others.notes, others.outside_batch), (vec![(cursor.run(), "PR-1".into())], is_outside));
    }
    ledger.erase(cursor.run()).await.unwrap();
    let statement = around(&ledger, date, "march").await;
    assert_eq!((statement.balance.total, statement.others.unwrap().notes.len()), (5.into(), 0));
}
