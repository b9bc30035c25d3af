//! Who prepared a run, and who signed, waived and corrected what, as every front end shows it.

use std::collections::HashMap;

use countersign_core::act::{Platform, Warrant};
use countersign_core::event::{Correction, Decision, Waiver};
use countersign_core::{GateId, Person, Timestamp};
use countersign_governance::{Directory, Reset};
use countersign_reports::Signer;
use serde::Serialize;
use serde_json::Value as Json;
use utoipa::ToSchema;

use crate::{Case, Countersign};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PeopleView {
    /// Whoever has submitted, supplied or corrected.
    #[schema(value_type = Vec<Object>)]
    pub preparers: Vec<Person>,
    /// Oldest first, void ones too.
    pub signatures: Vec<SignatureView>,
    pub waivers: Vec<WaiverView>,
    pub corrections: Vec<CorrectionView>,
    /// Why the system stream could not be read, if so. Resets of keys are then not shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directory_fault: Option<String>,
}

/// Who did something, and when they signed for it.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Attribution {
    /// As it was registered.
    pub name: String,
    pub authenticated: bool,
    pub credential: Option<String>,
    /// None if the name was only stated.
    #[schema(value_type = Option<String>)]
    pub time: Option<Timestamp>,
    pub on_behalf_of: Option<String>,
    /// The last time before this that administrators gave the person a new key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub key_reset: Option<Reset>,
    /// The standing policy that approved in a person's stead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<String>,
    /// The chat platform on whose word it stands, in place of a signature.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub attested_by: Option<Platform>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SignatureView {
    #[serde(flatten)]
    pub by: Attribution,
    pub meaning: &'static str,
    #[schema(value_type = String)]
    pub gate: GateId,
    pub step: String,
    pub reason: Option<String>,
    /// What was signed has changed since.
    pub void: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WaiverView {
    pub check: String,
    #[serde(flatten)]
    pub by: Attribution,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CorrectionView {
    pub path: String,
    #[schema(value_type = Value)]
    pub old: Json,
    #[schema(value_type = Value)]
    pub new: Json,
    #[serde(flatten)]
    pub by: Attribution,
    pub reason: String,
}

impl Countersign {
    pub(crate) fn people(&self, case: &Case) -> PeopleView {
        let directory = self.directory();
        let directory_fault = directory.as_ref().err().map(ToString::to_string);
        let directory = directory.unwrap_or_default();
        let signed = case.run.answers().iter().filter(|answered| answered.answer.warrant.is_some());
        let signatures = signed.map(|answered| SignatureView {
            by: attribution(&directory, &answered.answer.by, answered.answer.warrant.as_ref()),
            meaning: match answered.answer.decision {
                Decision::Approve => "approve",
                Decision::Reject => "reject",
                Decision::Supply(_) => "supply",
            },
            gate: GateId { run: case.id, number: answered.gate.number },
            step: answered.instance.slot.to_string(),
            reason: answered.answer.reason.clone(),
            void: case.run.is_void(answered),
        });
        let waiver = |Waiver { check, by, reason, warrant, .. }: &Waiver| WaiverView {
            check: check.clone(),
            by: attribution(&directory, by, warrant.as_ref()),
            reason: reason.clone(),
        };
        let correction = |Correction { path, old, new, by, reason, warrant }: &Correction| CorrectionView {
            path: path.join("."),
            old: old.to_json(),
            new: new.to_json(),
            by: attribution(&directory, by, warrant.as_ref()),
            reason: reason.clone(),
        };
        PeopleView {
            preparers: preparers(case),
            signatures: signatures.collect(),
            waivers: case.run.waivers().into_iter().map(waiver).collect(),
            corrections: case.run.corrections().iter().map(correction).collect(),
            directory_fault,
        }
    }
}

impl Case {
    /// What reports show beside each signature.
    pub(crate) fn signers(&self, directory: &Directory) -> HashMap<String, Signer> {
        let answers =
            self.run.answers().iter().map(|answered| (&answered.answer.by, &answered.answer.warrant));
        let waivers = self.run.waivers().into_iter().map(|waiver| (&waiver.by, &waiver.warrant));
        let corrections =
            self.run.corrections().iter().map(|correction| (&correction.by, &correction.warrant));
        let signers = answers.chain(waivers).chain(corrections).filter_map(|(by, warrant)| {
            let signature = warrant.as_ref()?.mark()?;
            let Attribution { name, key_reset, .. } = attribution(directory, by, warrant.as_ref());
            Some((signature, Signer { name, key_reset_at: key_reset.map(|reset| reset.at) }))
        });
        signers.collect()
    }
}

/// A name is listed twice if it was proved for one act and not for another.
fn preparers(case: &Case) -> Vec<Person> {
    let answers = case.run.answers().iter().map(|answered| &answered.answer);
    let suppliers =
        answers.filter(|answer| matches!(answer.decision, Decision::Supply(_))).map(|answer| &answer.by);
    let correctors = case.run.corrections().iter().map(|correction| &correction.by);
    let mut preparers = vec![case.run.submission().by.clone()];
    for person in suppliers.chain(correctors) {
        if !preparers.contains(person) {
            preparers.push(person.clone());
        }
    }
    preparers
}

fn attribution(directory: &Directory, by: &Person, warrant: Option<&Warrant>) -> Attribution {
    let seal = warrant.and_then(Warrant::seal);
    let printed = |name: &str| directory.user(name).map_or(name, |user| &user.printed_name).to_owned();
    let policy = if let Some(Warrant::Policy { id, .. }) = warrant { Some(id.clone()) } else { None };
    let personal = warrant.filter(|_| policy.is_none());
    Attribution {
        name: if personal.is_some() { printed(&by.name) } else { by.name.clone() },
        authenticated: by.authenticated,
        credential: seal.and_then(|seal| seal.credential.clone()),
        time: warrant.map(Warrant::at),
        on_behalf_of: warrant.and_then(Warrant::on_behalf_of).map(printed),
        key_reset: personal.and_then(|it| directory.user(&by.name)?.reset_before(it.directory())).cloned(),
        policy,
        attested_by: warrant.and_then(Warrant::attestation).map(|attestation| attestation.platform),
    }
}
