//! Carries out the kernel's intents, and stores each decision before acting on it.
//!
//! [`Runtime`] is the way in. `case` keeps a run in step with the ledger, and `drive` works a run until it must
//! wait. People's acts enter through `acts`, and their orders for the home through `system`.
//! The runtime decides nothing: retries, approvals and caps are all the kernel's.

mod acts;
mod admission;
mod alerts;
mod calls;
mod canary;
mod case;
mod drive;
mod erasure;
mod error;
mod halts;
mod listing;
mod matter;
mod packs;
mod record;
mod registers;
mod resources;
mod retrieval;
mod spans;
mod standing;
mod system;
mod timers;
mod upgrades;

use std::sync::{Arc, Mutex};

use countersign_core::event::{Status, Submission};
use countersign_core::release::Released;
use countersign_core::{Date, Decimal, Digest, Record, RunId, Timestamp};
use countersign_governance::{Actor, Denied, Directory, RunFacts};
use countersign_insight::stats::Counts;
use countersign_kernel::{Input, Run};
use countersign_knowledge::Library;
use countersign_ledger::{Created, Ledger, NewRun, SharedFiles, Turn, Upload};
use countersign_pack::Pack;
use jiff::tz::TimeZone;

pub use self::alerts::Alerts;
pub use self::calls::Calls;
use self::case::{Case, MAX_RACES};
pub use self::drive::response_to;
pub use self::error::Error;
pub use self::listing::{ListedGate, Listing};
pub use self::matter::matter;
use self::packs::Packs;
pub use self::packs::load_pack;
pub use self::resources::{Connector, Painter, Resources, painted};
pub use self::retrieval::{Knowledge, Lookup};
use self::upgrades::Upgrades;
pub use self::upgrades::shipped_versions_run;

#[derive(Debug)]
pub struct Runtime {
    ledger: Ledger,
    resources: Resources,
    knowledge: Arc<Knowledge>,
    packs: Packs,
    upgrades: Upgrades,
    spending: tokio::sync::Mutex<()>,
    directory: Mutex<Arc<Directory>>,
}

#[derive(Clone, Debug)]
pub struct Order {
    pub pack: Arc<Pack>,
    /// Its `by` is replaced by whoever `actor` proves to be.
    pub submission: Submission,
    pub actor: Actor,
    /// The content of each file among the inputs.
    pub files: Vec<Upload>,
    /// Orders for one pack with the same key give one run.
    pub key: Option<String>,
    /// Whether this program ships the pack.
    pub is_shipped: bool,
    /// Whether it is refused unless the pack is the live version at the very commit.
    pub live_only: bool,
}

/// What a run has as one of many.
#[derive(Debug, Default)]
pub struct Place {
    /// Files among its inputs that have been stored already.
    pub files: SharedFiles,
    pub to_start: Option<Turn>,
    pub at_registers: Option<Turn>,
}

/// A run that is on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accepted {
    pub id: RunId,
    /// False if its key named it already.
    pub new: bool,
}

enum Stored {
    New(Box<Case>),
    Earlier(RunId, Box<Run>),
}

impl Runtime {
    pub fn new(ledger: Ledger, resources: Resources, library: Arc<Library>) -> Self {
        let (packs, upgrades, spending, directory) = Default::default();
        Self { ledger, resources, knowledge: Knowledge::new(library), packs, upgrades, spending, directory }
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    pub fn knowledge(&self) -> &Arc<Knowledge> {
        &self.knowledge
    }

    /// Starts a run, and works it until it ends or waits.
    pub async fn submit(&self, order: Order, place: Place) -> Result<(RunId, Run), Error> {
        let Place { files, to_start, at_registers } = place;
        match self.store(order, files, to_start).await? {
            Stored::New(case) => {
                let id = case.cursor.run();
                let run = self.drive(*case, at_registers).await?;
                Ok((id, self.apply_standing_policies(id, run).await?))
            }
            Stored::Earlier(id, run) => Ok((id, self.carry_on(id, *run, at_registers).await?)),
        }
    }

    /// Stores a run for [`Self::take_up`], in this process or another, and does none of its work.
    pub async fn accept(&self, order: Order, place: Place) -> Result<Accepted, Error> {
        Ok(match self.store(order, place.files, place.to_start).await? {
            Stored::New(case) => Accepted { id: case.cursor.run(), new: true },
            Stored::Earlier(id, _) => Accepted { id, new: false },
        })
    }

    /// Works a run that has no owner, until it ends or waits.
    pub async fn take_up(&self, id: RunId, turn: Option<Turn>) -> Result<Run, Error> {
        let run = self.show(id)?;
        match self.stop_if_halted(id, &run).await? {
            Some(stopped) => Ok(stopped),
            None => self.carry_on(id, run, turn).await,
        }
    }

    async fn store(&self, order: Order, files: SharedFiles, turn: Option<Turn>) -> Result<Stored, Error> {
        let created = self.create(&order, files, turn).await;
        match self.recording_refusal(&order.actor, "", created).await? {
            (run, record, Created::New(cursor)) => Ok(Stored::New(Case::new(run, record, cursor).into())),
            (run, _, Created::Existing(id)) => {
                let earlier = self.show(id)?;
                let (was, is) = (earlier.submission(), run.submission());
                // On a server the reference tables are the operator's, who may replace one between two tries.
                let is_hosted = matches!(order.actor, Actor::LoggedIn(_));
                let own = |submission: &Submission| {
                    let mut inputs = submission.inputs.clone();
                    inputs.retain(|name, _| !(is_hosted && order.pack.is_reference(name)));
                    inputs
                };
                let is_same = (own(was), &was.params, &was.team) == (own(is), &is.params, &is.team);
                if is_same { Ok(Stored::Earlier(id, earlier.into())) } else { Err(Error::KeyReused(id)) }
            }
        }
    }

    /// The guard keeps a run from starting after a halt, or after its submitter's revocation.
    async fn create(
        &self,
        order: &Order,
        shared: SharedFiles,
        mut turn: Option<Turn>,
    ) -> Result<(Run, record::Record, Created), Error> {
        let Order { pack, submission, actor, files, key, is_shipped, live_only } = order;
        for _ in 0..MAX_RACES {
            let (directory, guard) = self.guarded_directory()?;
            if let Some((scope, _)) = directory.halt_of(&pack.id.name) {
                return Err(Denied::Halted(scope.clone()).into());
            }
            let released = directory.released(&pack.id, *is_shipped);
            if *live_only && released.is_none() {
                return Err(Denied::Unreleased(pack.id.name.clone()).into());
            }
            let (name, team) = (&pack.id.name, submission.team.as_deref());
            let asked = RunFacts { pack: name, team, roles: &pack.roles, involved: false };
            let mut submission = Submission {
                by: directory.identify(actor)?,
                team: directory.admit(actor, asked, Timestamp::now())?,
                snapshots: self.knowledge.pin(pack)?,
                released,
                ..submission.clone()
            };
            submission.options.canary = self.assign(&directory, pack, &submission).map(Box::new);
            submission.windows = self.resources.windows(&submission.options)?;
            submission.options.unbound = pack.forgone(&|tool| self.resources.connections.terms(tool));
            let (run, events) = Run::start(pack.clone(), submission)?;
            self.resources.admit(&run)?;
            self.packs.store(&self.ledger, pack).await?;
            if released == Some(Released::Shipped) {
                self.upgrades.note(&self.ledger, pack).await?;
            }

            let new = NewRun { pack: pack.id.name.clone(), key: key.clone(), files: files.clone() };
            let mut record = record::Record::new(Timestamp::now());
            let batch = record.batch(&run, events, vec![guard], &directory)?;
            match self.ledger.create_in_turn(new, batch, shared.clone(), turn.take()).await {
                Err(countersign_ledger::Error::Conflict) => {}
                created => return Ok((run, record, created?)),
            }
        }
        Err(Error::DirectoryContended)
    }

    /// Keeps a pack in the ledger, as a run's is kept.
    pub async fn keep_pack(&self, pack: &Arc<Pack>) -> Result<(), Error> {
        self.packs.store(&self.ledger, pack).await
    }

    /// A pack that the ledger keeps.
    pub fn kept_pack(&self, digest: Digest) -> Result<Arc<Pack>, Error> {
        self.packs.get(&self.ledger, &self.resources.skills, digest)
    }

    pub fn show(&self, id: RunId) -> Result<Run, Error> {
        self.restore(id, &self.ledger.load(id)?.0)
    }

    /// What a run adds to statistics, from its events.
    pub fn counts(&self, id: RunId) -> Result<Counts, Error> {
        let Case { run, record, .. } = self.open(id)?;
        Ok(record.counts(&run))
    }

    /// Goes on with a run after a crash, an outage or a deferral, with a new budget if a person gives one.
    pub async fn resume(
        &self,
        id: RunId,
        budget: Option<(Decimal, Actor)>,
        turn: Option<Turn>,
    ) -> Result<Run, Error> {
        let mut case = self.open(id)?;
        if let Some(stopped) = self.stop_if_halted(id, &case.run).await? {
            return Ok(stopped);
        }
        let mut inputs = Vec::new();
        if let Some((usd, actor)) = budget {
            let by = self.budget_setter(&case.run, &actor);
            let by = self.recording_refusal(&actor, &format!("run {id}: "), by).await?;
            inputs.push(Input::SetBudget { usd, by });
        }
        inputs.push(Input::Resume);
        self.fire_timers(&mut case).await?;
        self.commit(&mut case, &inputs).await?;
        self.carry_on(id, case.run, turn).await
    }

    /// Gives a run new copies of files that its pack wants fresh, and works out again whatever read them.
    /// No standing policy acts on it here.
    pub async fn refresh(&self, id: RunId, inputs: Record, files: Vec<Upload>) -> Result<Run, Error> {
        let mut case = self.open(id)?;
        if self.directory()?.halt_of(&case.run.pack().id.name).is_some() {
            return Ok(case.run);
        }
        for file in files {
            self.ledger.attach(&case.cursor, file).await?;
        }
        self.commit(&mut case, &[Input::Refresh(inputs)]).await?;
        self.work_if_free(id, case.run, None).await
    }

    /// Works a run until it ends, or waits for something that no standing policy gives.
    async fn carry_on(&self, id: RunId, run: Run, turn: Option<Turn>) -> Result<Run, Error> {
        let run = self.work_if_free(id, run, turn).await?;
        self.apply_standing_policies(id, run).await
    }

    /// A live owner is left to it: its next commit finds whatever was added.
    async fn work_if_free(&self, id: RunId, run: Run, turn: Option<Turn>) -> Result<Run, Error> {
        if run.status() != Status::Running {
            return Ok(run);
        }
        match self.ledger.claim(id).await? {
            Some((history, cursor)) => self.drive(self.case_of(&history, cursor)?, turn).await,
            None => self.show(id),
        }
    }
}

/// Days of spend are counted in UTC, so that every process of a home agrees on them.
fn today() -> Date {
    Timestamp::now().to_zoned(TimeZone::UTC).date()
}
