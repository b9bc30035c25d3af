//! Countersign runs agents on audited work: models judge, code computes, people sign, the ledger proves it.
//!
//! This is the library behind the `countersign` command. A [`Setup`] says which tools and models there are,
//! and opens a home as a [`Countersign`].
//!
//! ```no_run
//! use countersign::{Countersign, Person, Request, Setup};
//!
//! # async fn example() -> Result<(), countersign::Error> {
//! let setup = Setup::default();
//! let pack = setup.load_pack("credit")?;
//! let home = Countersign::open("home".as_ref(), setup)?;
//!
//! let mut request = Request::new(pack, Person::unauthenticated("analyst"));
//! request.paths.push("annual-report.pdf".into());
//! let case = home.submit(request).await?;
//! println!("{:?}", case.run.outputs().get("grade"));
//! # Ok(())
//! # }
//! ```

mod acts;
pub mod authoring;
mod bundles;
pub mod canary;
pub mod cases;
mod classes;
mod config;
mod data;
mod error;
mod fresh;
mod gather;
mod guidance;
mod hindsight;
mod home;
mod host;
pub mod impact;
mod intake;
pub mod knowledge;
mod listing;
pub mod logins;
pub mod notices;
pub mod ocr;
mod overview;
mod packs;
mod people;
mod proofs;
mod publish;
mod references;
pub mod rehearsal;
pub mod releases;
pub mod review;
mod rows;
mod samples;
pub mod screening;
mod setup;
pub mod shadow;
mod signatures;
mod store;
mod typed;
mod view;

pub use countersign_core::act::{Deed, Platform, Stake};
pub use countersign_core::event::{Answer, Decision, Event, GateKind, Status};
pub use countersign_core::{
    Check, CheckResult, Date, Decimal, Digest, Fault, FaultClass, FileRef, GateId, Instance, Language,
    Origin, Parameter, Person, Record, RunId, Signature, Source, Timestamp, Type, Value, Wording, located,
    model, numeral, prose, release, system,
};
pub use countersign_documents::{
    Clause, ClauseKind, Conventions, DateOrder, Outline, Reader, Reference, Target, cells, serve_child,
};
pub use countersign_evidence::{
    Findings, Flaw, Pins, Provenance, RecordedAct, Trusted, TrustedKind, Verdict,
};
pub use countersign_governance::{
    Action, Actor, Denied, Directory, IssuedToken, Outcome as OrderOutcome, RunFacts, SCHEMA, StandingPolicy,
    User, canonical,
};
pub use countersign_insight as insight;
pub use countersign_kernel::{Divergence, Run};
pub use countersign_ledger::{Anchors, Kept, Line, Recorded, RunSummary, Turn};
pub use countersign_models::{Asked, Model};
pub use countersign_pack::{Faults, Pack, PackFiles, StepKind};
pub use countersign_rules::{Diagnostic, Listing as ListedRule};
pub use countersign_runtime::{Accepted, ListedGate, Listing};
pub use countersign_tools::{Call, Outcome, Tool, async_trait};
pub use countersign_warehouse as warehouse;

pub use self::bundles::{Exported, Replayed, read_pins};
pub use self::classes::ErrorClass;
pub use self::config::Config;
pub use self::data::Contract;
pub use self::error::Error;
pub use self::home::{Case, Countersign, Request};
pub use self::host::{AcceptedRows, Host, HostSettings, Load};
pub use self::intake::{Setting, files_at, read_text};
pub use self::listing::{Cursor, Day, Filter, Page, Trends};
pub use self::overview::Survey;
pub use self::packs::shipped_packs;
pub use self::proofs::{Anchor, HomeReport, Restored};
pub use self::publish::Report;
pub use self::references::tables_provided;
pub use self::rows::{Rows, Table, Working};
pub use self::samples::tables_in;
pub use self::setup::Setup;
pub use self::signatures::{Attribution, CorrectionView, PeopleView, SignatureView, WaiverView};
pub use self::store::Migrated;
pub use self::view::{CheckView, CostView, GateView, RunView, StepView, WaitView};
