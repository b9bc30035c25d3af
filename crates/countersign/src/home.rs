//! An open home, and what people can do in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign_core::event::{Event, Options, Status, Submission};
use countersign_core::spend::Amounts;
use countersign_core::{Date, Decimal, Person, Record, RunId, Timestamp, Type};
use countersign_documents::Reader;
use countersign_embeddings::Embedder;
use countersign_governance::Actor;
use countersign_kernel::Run;
use countersign_knowledge::Library;
use countersign_ledger::{Recorded, RunSummary, Turn};
use countersign_models::portable_name;
use countersign_notify::Notifier;
use countersign_pack::{Pack, Proof};
use countersign_runtime::{Order, Place, Runtime};

use crate::intake::Intake;
use crate::{Error, Setting, Setup, fresh, references};

#[derive(Debug)]
pub struct Countersign {
    pub(crate) runtime: Runtime,
    pub(crate) command: String,
    pub(crate) checkpoint_folder: Option<PathBuf>,
    pub(crate) masking: countersign_insight::Masking,
    pub(crate) library: Arc<Library>,
    pub(crate) reader: Reader,
    pub(crate) fonts: countersign_reports::Fonts,
    pub(crate) folder: PathBuf,
    pub(crate) notifier: Notifier,
    pub(crate) opened: Timestamp,
    pub(crate) shadowing: crate::shadow::Shadowing,
    pub(crate) shipped: crate::releases::Shipped,
    pub(crate) run_limits: Amounts,
}

/// A run to start, as a person would type it.
#[derive(Clone, Debug)]
pub struct Request {
    pub pack: Arc<Pack>,
    pub by: Actor,
    /// With none, the team of whoever submits, if they have just one.
    pub team: Option<String>,
    /// Files or folders, for the pack's first input that takes files.
    pub paths: Vec<PathBuf>,
    pub inputs: Vec<Setting>,
    /// A folder of reference tables, each named after the input that it fills.
    pub data: Option<PathBuf>,
    /// Overrides of the pack's parameters. A run with any is unreleased.
    pub params: Vec<Setting>,
    /// With none, no document leaves the machine, and each judgement is shown as not checked.
    pub model: Option<String>,
    /// Whether model calls go through the provider's batches, at half price. The run then waits for `resume`.
    pub defer: bool,
    /// The most that the run may spend on models, in US dollars, in place of the pack's and the operator's.
    pub budget: Option<Decimal>,
    /// The folder that [`Countersign::publish`] writes this run's reports to.
    pub out: Option<PathBuf>,
    /// Repeating a request with the same key gives the same run.
    pub key: Option<String>,
    /// The date on which rules must be in force.
    pub today: Date,
    /// Whether it is refused unless the pack is the live version, as on a server.
    pub live_only: bool,
}

/// A run and its id.
#[derive(Clone, Debug)]
pub struct Case {
    pub id: RunId,
    pub run: Run,
}

impl Request {
    pub fn new(pack: Arc<Pack>, by: impl Into<Actor>) -> Self {
        let (paths, inputs, data, params, model, defer, budget, out, key) = Default::default();
        Self {
            pack,
            by: by.into(),
            team: None,
            paths,
            inputs,
            data,
            params,
            model,
            defer,
            budget,
            out,
            key,
            today: jiff::Zoned::now().date(),
            live_only: false,
        }
    }
}

impl Countersign {
    /// Opens the data folder, and creates it on first use.
    pub fn open(home: &Path, setup: Setup) -> Result<Self, Error> {
        let ledger = setup.open_ledger(home)?;
        let Setup { resources, run_limits, command, checkpoint_folder, masking, reader, .. } = setup;
        let embedder = Embedder::configured(&setup.embeddings, &setup.config_folder, home);
        let library = Arc::new(Library::new(ledger.shelf(), embedder));
        Ok(Self {
            runtime: Runtime::new(ledger, resources, library.clone()),
            library,
            reader,
            fonts: setup.fonts,
            folder: home.into(),
            notifier: Notifier::new(setup.notify, &setup.notify_secrets),
            opened: Timestamp::now(),
            shadowing: setup.shadow.into(),
            shipped: Default::default(),
            command,
            checkpoint_folder,
            masking,
            run_limits,
        })
    }

    /// Starts a run, and works it until it ends or waits.
    pub async fn submit(&self, request: Request) -> Result<Case, Error> {
        let (id, run) = self.runtime.submit(self.order_for(request)?, Place::default()).await?;
        Ok(Case { id, run })
    }

    pub(crate) fn order_for(&self, request: Request) -> Result<Order, Error> {
        let Request {
            pack,
            by,
            team,
            paths,
            inputs,
            data,
            params,
            model,
            defer,
            budget,
            out,
            key,
            today,
            live_only,
        } = request;
        let is_released = params.is_empty() && self.is_live(&pack)?;
        let (copied, mut inputs) = self.copy_earlier(&pack, is_released, &inputs)?;
        let fresh = fresh::sources(&pack, &inputs, data.as_deref())?;
        // A server's folder may have nothing in it yet. The run still looks there for its `fresh` tables later.
        let is_hosted = matches!(by, Actor::LoggedIn(_));
        if let Some(folder) = data.filter(|it| !is_hosted || (it.is_dir() && crate::files_at(it).is_ok())) {
            inputs.extend(references::tables(&pack, &folder, &inputs)?);
        }
        let mut inputs =
            Intake::read(pack.inputs.iter().map(|(name, input)| (name, &input.of_type)), &paths, &inputs)?;
        inputs.values.extend(copied);
        let params = overrides(&pack, &params)?;
        let (model, out) = (model.as_deref().map(portable_name), out.as_deref().map(absolute).transpose()?);
        let options = Options {
            model,
            defer,
            limits: self.run_limits.clone(),
            budget,
            out,
            fresh,
            ..Options::default()
        };
        // The runtime fills in who submits, the knowledge bases' state, the models' windows and the release.
        let (actor, by, (snapshots, windows)) = (by, Person::unauthenticated(""), Default::default());
        let submission = Submission {
            pack: pack.id.clone(),
            inputs: inputs.values,
            params,
            options,
            by,
            team,
            today,
            snapshots,
            windows,
            released: None,
        };
        let is_shipped = crate::packs::is_shipped(&pack.id);
        Ok(Order { pack, submission, actor, files: inputs.files, key, is_shipped, live_only })
    }

    pub fn show(&self, id: RunId) -> Result<Case, Error> {
        Ok(Case { id, run: self.runtime.show(id)? })
    }

    /// The run as it stood at the end of one version, before a correction reopened it.
    pub fn show_version(&self, id: RunId, version: u32) -> Result<Case, Error> {
        let (history, latest) = (self.history(id)?, self.runtime.show(id)?);
        if version == latest.version() {
            return Ok(Case { id, run: latest });
        }
        let completions = (1..).zip(&history).filter(|(_, recorded)| recorded.event == Event::RunCompleted);
        let end = completions.zip(1..).find(|(_, number)| *number == version).map(|((length, _), _)| length);
        let end =
            end.ok_or_else(|| Error::Usage(format!("run {id} has versions 1 to {}", latest.version())))?;
        Ok(Case { id, run: self.runtime.restore(id, history.get(..end).unwrap_or_default())? })
    }

    /// Oldest first.
    pub fn runs(&self, status: Option<Status>) -> Result<Vec<RunSummary>, Error> {
        Ok(self.runtime.ledger().runs(status)?)
    }

    /// The run's events, after checking their hash chain.
    pub fn history(&self, id: RunId) -> Result<Vec<Recorded>, Error> {
        Ok(self.runtime.ledger().load(id)?.0)
    }

    /// Goes on with a run whose process died, looks for its deferred replies, and tries again each step whose
    /// service was out of reach.
    pub async fn resume(&self, id: RunId) -> Result<Case, Error> {
        self.resume_in_turn(id, None, None).await
    }

    /// Resumes a run with a new cap on all that it spends, what it has already spent included.
    pub async fn resume_with_budget(
        &self,
        id: RunId,
        usd: Decimal,
        by: impl Into<Actor>,
    ) -> Result<Case, Error> {
        self.resume_in_turn(id, Some((usd, by.into())), None).await
    }

    /// Resumes one of many runs. If it has yet to reach the registers, it does so in its turn.
    pub async fn resume_in_turn(
        &self,
        id: RunId,
        budget: Option<(Decimal, Actor)>,
        turn: Option<Turn>,
    ) -> Result<Case, Error> {
        self.refresh(id).await?;
        Ok(Case { id, run: self.runtime.resume(id, budget, turn).await? })
    }

    /// How the commands that are shown to people begin.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// As [`Setup::prove`].
    pub fn prove(&self, pack: &Pack) -> Proof {
        pack.prove(&|tool| self.runtime.resources().connections.terms(tool))
    }

    /// Ends the programs and sessions that connections have started.
    pub async fn close(&self) {
        self.runtime.resources().connections.close().await;
    }

    /// The size of all that the home stores.
    pub fn stored_bytes(&self) -> Result<u64, Error> {
        Ok(self.runtime.ledger().stored_bytes()?)
    }
}

/// The pack's parameters, as people have typed them.
pub(crate) fn overrides(pack: &Pack, params: &[Setting]) -> Result<Record, Error> {
    let types: Vec<Type> = pack.params.values().map(Type::of).collect();
    Ok(Intake::read(pack.params.keys().zip(&types), &[], params)?.values)
}

/// A run may be resumed from another working folder.
pub(crate) fn absolute(path: &Path) -> Result<String, Error> {
    let refused = |cause: String| Error::Input { path: path.into(), cause };
    let absolute = std::path::absolute(path).map_err(|error| refused(error.to_string()))?;
    absolute.into_os_string().into_string().map_err(|_| refused("the path is not valid Unicode".into()))
}
