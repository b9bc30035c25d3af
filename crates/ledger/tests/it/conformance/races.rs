//! Several processes at once. Each test has a result that a lost update or a stale read would change.

use countersign_core::event::Status;
use countersign_core::register::{Inquiry, Window};
use countersign_core::{Decimal, Digest, RunId};
use countersign_ledger::{Anchors, Batch, Error, Ledger, Sitting};
use tokio::task::JoinSet;

use crate::support::*;

/// Gives each of `count` tasks one of three processes, and its own number.
async fn together<T: Send + 'static, F: Future<Output = T> + Send + 'static>(
    home: &Home,
    count: usize,
    task: impl Fn(Ledger, usize) -> F,
) -> Vec<T> {
    let ledgers = [(); 3].map(|()| home.open());
    let tasks: JoinSet<_> = (0..count).map(|number| task(ledgers[number % 3].clone(), number)).collect();
    tasks.join_all().await
}

fn total(ledger: &Ledger, key: &str) -> Decimal {
    ledger.balance(&account(key), Window::default(), (RunId(0), None)).unwrap().0.total
}

fn reserve_within_20(sitting: &mut Sitting<'_>, key: &str) -> Result<(), Error> {
    let inquiry = Inquiry {
        account: account(key),
        window: Window::default(),
        slides: false,
        lists_others: false,
        batch: None,
    };
    let has_room = sitting.statement(&inquiry, None)?.balance.total < 20.into();
    sitting.append(running(has_room.then(|| enter(key, key, 1))))
}

#[tokio::test(flavor = "multi_thread")]
async fn sittings_fill_a_budget_exactly() {
    let (home, ledger) = Home::of_either_kind();
    let reserve = async |ledger: Ledger, _| {
        ledger.sit(&mut start(&ledger).await, None, |sitting| reserve_within_20(sitting, "a")).await.unwrap();
    };
    together(&home, 60, reserve).await;
    assert_eq!(total(&ledger, "a"), 20.into());
}

#[tokio::test(flavor = "multi_thread")]
async fn sittings_that_take_accounts_in_opposite_orders_give_way_and_both_finish() {
    let (home, ledger) = Home::of_either_kind();
    let reserve = async |ledger: Ledger, number: usize| {
        let (mut cursor, [first, second]) = (start(&ledger).await, [["a", "b"], ["b", "a"]][number]);
        let work = move |sitting: &mut Sitting<'_>| {
            reserve_within_20(sitting, first)?;
            std::thread::sleep(std::time::Duration::from_millis(200));
            reserve_within_20(sitting, second)
        };
        while let Err(error) = ledger.sit(&mut cursor, None, work).await {
            assert!(matches!(error, Error::Conflict), "{error}");
        }
    };
    together(&home, 2, reserve).await;
    assert_eq!([total(&ledger, "a"), total(&ledger, "b")], [2.into(); 2]);
}

#[tokio::test(flavor = "multi_thread")]
async fn guards_fill_a_budget_exactly_and_unguarded_entries_all_add_up() {
    let (home, ledger) = Home::of_either_kind();
    let reserve = async |ledger: Ledger, _| {
        let mut cursor = create(&ledger, new_run(Vec::new()), running([enter("free", "b", 1)])).await;
        loop {
            let (balance, guard) =
                ledger.balance(&account("a"), Window::default(), (RunId(0), None)).unwrap();
            let events = (balance.total < 10.into()).then(|| enter("held", "a", 1));
            match ledger.append(&mut cursor, Batch { guards: vec![guard], ..running(events) }).await {
                Err(Error::Conflict) => {}
                result => return result.unwrap(),
            }
        }
    };
    together(&home, 24, reserve).await;
    assert_eq!([total(&ledger, "a"), total(&ledger, "b")], [10.into(), 24.into()]);
}

#[tokio::test(flavor = "multi_thread")]
async fn one_of_many_gets_a_run_an_append_or_a_mark_and_no_change_to_a_secret_is_lost() {
    let (home, ledger) = Home::of_either_kind();
    let run = create(&ledger, new_run(Vec::new()), batch(Status::Waiting, [finished("first")])).await.run();
    let other = start(&ledger).await.run();
    let compete = move |ledger: Ledger, mut cursor| async move {
        ledger.update_secret("count", |old| [old.unwrap_or_default(), vec![0]].concat()).await.unwrap();
        let (claimed, appended) =
            (ledger.claim(run).await.unwrap(), ledger.append(&mut cursor, running([finished("mine")])).await);
        assert!(matches!(appended, Ok(()) | Err(Error::Conflict)), "{appended:?}");
        ([claimed.is_some(), appended.is_ok(), ledger.once("callback").await.unwrap()], claimed, ledger)
    };
    let cursors = std::sync::Mutex::new(Vec::from([(); 18].map(|()| ledger.load(other).unwrap().1)));
    let results =
        together(&home, 18, |ledger, _| compete(ledger, cursors.lock().unwrap().pop().unwrap())).await;
    let winners = [0, 1, 2].map(|race| results.iter().filter(|(won, ..)| won[race]).count());
    assert_eq!((winners, ledger.secret("count").unwrap().unwrap().len()), ([1; 3], 18));
}

/// A verifier judges a person's authority by where their act lies in the tree.
#[tokio::test(flavor = "multi_thread")]
async fn a_guarded_event_lies_in_the_tree_between_the_system_events_that_it_saw_and_did_not_see() {
    let (home, ledger) = Home::of_either_kind();
    let act = async |ledger: Ledger, number: usize| {
        let mut acts = Vec::new();
        while acts.len() < 20 {
            let (length, guard) = ledger.system_guard().unwrap();
            let stored = if number == 0 {
                ledger.append_system(length, vec![system_event()]).await.map(|()| None)
            } else {
                let mut cursor = start(&ledger).await;
                let batch = Batch { guards: vec![guard], ..running([finished("act")]) };
                ledger.append(&mut cursor, batch).await.map(|()| Some((cursor.run(), length)))
            };
            acts.extend(stored.inspect_err(|error| assert!(matches!(error, Error::Conflict), "{error}")));
            ledger.last_position().unwrap();
        }
        acts
    };
    let acts = together(&home, 6, act).await;
    let (_, system) = ledger.load_with_leaves(RunId::SYSTEM).unwrap();
    for (run, seen) in acts.into_iter().flatten().flatten() {
        let leaf = ledger.load_with_leaves(run).unwrap().1[1];
        assert_eq!(system.partition_point(|earlier| *earlier < leaf) as u64, seen);
    }
    let journal = ledger.journal(1, 9_999).unwrap();
    let verified = ledger.verify(&Anchors::default()).unwrap();
    assert!(verified.faults.is_empty() && journal.iter().map(|entry| entry.position).eq(1..=verified.events));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_that_is_accepted_while_its_last_user_is_erased_can_be_read() {
    let (home, ledger) = Home::of_either_kind();
    let (other, file) = (home.open(), noise(1, 20_000));
    let submit = async || loop {
        match ledger.create(new_run(vec![file.clone()]), running([])).await {
            Ok(countersign_ledger::Created::New(cursor)) => return cursor.run(),
            refused => assert!(matches!(refused, Err(Error::Swept)), "{refused:?}"),
        }
    };
    let mut run = submit().await;
    for _ in 0..20 {
        let (erased, next) = tokio::join!(other.erase(run), submit());
        erased.unwrap();
        run = next;
        assert_eq!((ledger.file(run, Digest::of(&file)).unwrap(), home.blobs()), (file.clone(), 1));
    }
}
