use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use countersign_core::event::{Event, Status, StepEvent};
use countersign_core::register::{Account, Balance, Change};
use countersign_core::system::SystemEvent;
use countersign_core::{Date, Decimal, Instance, RunId, Slot, Value};
use countersign_ledger::{Anchors, Batch, Created, Cursor, Ledger, NewRun, Store};
use countersign_rig::{APPLICATION, Database};
use rusqlite::Connection;
use tempfile::TempDir;

/// Long enough that a busy machine does not lose it.
pub(crate) const LEASE: Duration = Duration::from_secs(3);

pub(crate) struct Home(TempDir, pub(crate) Option<Database>);

impl Home {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap(), None)
    }

    /// Under `cluster/test` it is in PostgreSQL, where it has only the application's rights. Otherwise it is embedded.
    pub(crate) fn of_either_kind() -> (Self, Ledger) {
        let home = Self::on(Database::create());
        if let Some(database) = &home.1 {
            let store = store(database, "owner");
            Ledger::open_in(&home.path(), &store).unwrap();
            store.grant(APPLICATION).unwrap();
            home.sql(
                "CREATE FUNCTION zeroblob(size int) RETURNS bytea RETURN decode(repeat('00', size), 'hex')",
            );
        }
        let ledger = home.open();
        (home, ledger)
    }

    pub(crate) fn on(database: Option<Database>) -> Self {
        Self(TempDir::new().unwrap(), database)
    }

    pub(crate) fn opened() -> (Self, Ledger) {
        let home = Self::new();
        let ledger = home.open();
        (home, ledger)
    }

    /// Each ledger has its own connections and its own lock, as another process would.
    pub(crate) fn open(&self) -> Ledger {
        match &self.1 {
            Some(database) => Ledger::open_in(&self.path(), &store(database, APPLICATION)).unwrap(),
            None => Ledger::open(&self.path()).unwrap(),
        }
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.0.path().join("home")
    }

    pub(crate) fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    /// A path outside the home.
    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn database(&self) -> Connection {
        Connection::open(self.join("ledger.db")).unwrap()
    }

    pub(crate) fn sql(&self, sql: &str) {
        match &self.1 {
            Some(database) => drop(database.sql("owner", sql).unwrap()),
            None => self.database().execute_batch(sql).unwrap(),
        }
    }

    pub(crate) fn count(&self, sql: &str) -> usize {
        match &self.1 {
            Some(database) => database.sql("owner", sql).unwrap().parse().unwrap(),
            None => self.database().query_one(sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize,
        }
    }

    pub(crate) fn blobs(&self) -> usize {
        match &self.1 {
            Some(_) => self.count("SELECT count(*) FROM objects WHERE area = 'blobs' AND part = 0"),
            None => files_under(&self.join("blobs")).len(),
        }
    }
}

pub(crate) fn store(database: &Database, role: &str) -> Store {
    Store { lease: LEASE, ..Store::new(database.url(role)) }
}

/// Waits for a run's owner to let it go, or to be taken for dead.
pub(crate) async fn take_over(ledger: &Ledger, run: RunId) -> Cursor {
    let claim = async {
        loop {
            if let Some((_, cursor)) = ledger.claim(run).await.unwrap() {
                return cursor;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), claim).await.unwrap()
}

pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub(crate) fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

pub(crate) fn step(slot: Slot, event: StepEvent) -> Event {
    Event::Step { instance: Instance { slot, revision: 1 }, event }
}

pub(crate) fn finished(output: impl Into<Value>) -> Event {
    step(Slot::of("work"), StepEvent::Finished { output: output.into(), checks: Vec::new() })
}

pub(crate) fn account(key: &str) -> Account {
    Account { register: "budget".into(), key: key.into() }
}

pub(crate) fn change(slot: Slot, change: Change) -> Event {
    step(
        slot,
        StepEvent::RegisterAnswered {
            balance: Balance::default(),
            day: None,
            others: None,
            change: Some(change),
        },
    )
}

pub(crate) fn enter(slot: &str, key: &str, amount: impl Into<Decimal>) -> Event {
    let date = Date::constant(2026, 5, 17);
    change(Slot::of(slot), Change::Enter { account: account(key), date, amount: amount.into(), note: None })
}

pub(crate) fn batch(status: Status, events: impl IntoIterator<Item = Event>) -> Batch {
    Batch { events: events.into_iter().collect(), status, guards: Vec::new(), listed: None }
}

pub(crate) fn running(events: impl IntoIterator<Item = Event>) -> Batch {
    batch(Status::Running, events)
}

pub(crate) fn new_run(files: Vec<Vec<u8>>) -> NewRun {
    NewRun { pack: "credit".into(), key: None, files: files.into_iter().map(Into::into).collect() }
}

pub(crate) async fn create(ledger: &Ledger, new: NewRun, batch: Batch) -> Cursor {
    let created = ledger.create(new, batch).await.unwrap();
    if let Created::New(cursor) = created { Some(cursor) } else { None }.unwrap()
}

/// A running run with one event.
pub(crate) async fn start(ledger: &Ledger) -> Cursor {
    create(ledger, new_run(Vec::new()), running([finished("first")])).await
}

pub(crate) fn events(ledger: &Ledger, run: RunId) -> Vec<Event> {
    ledger.load(run).unwrap().0.into_iter().map(|recorded| recorded.event).collect()
}

pub(crate) fn system_event() -> SystemEvent {
    SystemEvent::Refused { by: "wen".into(), cause: "a test".into() }
}

/// What verifying finds, a line for each.
pub(crate) fn faults(ledger: &Ledger, anchors: &Anchors) -> String {
    ledger.verify(anchors).unwrap().faults.iter().map(|fault| format!("{fault}\n")).collect()
}

/// Whether any file under the folder has these bytes.
pub(crate) fn holds(folder: &Path, bytes: &[u8]) -> bool {
    files_under(folder)
        .iter()
        .any(|path| fs::read(path).unwrap().windows(bytes.len()).any(|part| part == bytes))
}
