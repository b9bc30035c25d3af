//! What lists show of a run. It follows from the run's events, and is stored with them whenever it changes.

use std::collections::{BTreeSet, HashMap};

use countersign_core::act::{GateFacts, Stake};
use countersign_core::event::{GateKind, Status};
use countersign_core::{Decimal, Digest, GateId, Language, RunId, Timestamp, Value, Wording, numeral};
use countersign_kernel::{OpenGate, Run};
use countersign_ledger::{Error as LedgerError, RunSummary};
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

/// A step with `for_each` may have thousands open.
const MAX_GATES_OF_A_STEP: usize = 50;
const MAX_TITLE_CHARACTERS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub id: RunId,
    pub pack: String,
    pub pack_title: Wording,
    pub pack_digest: Digest,
    /// The pack's roles.
    pub roles: Vec<String>,
    pub team: Option<String>,
    pub status: Status,
    /// The pack's `label`, or else the names of the run's files. It may be empty.
    pub title: String,
    pub language: Language,
    /// Who submitted it.
    pub by: String,
    /// Whoever has submitted, supplied or corrected it, or whom it is for.
    pub participants: Vec<String>,
    /// They, and whoever the pack recuses.
    pub preparers: Vec<String>,
    /// The same for all the rows of one batch.
    pub batch: Option<String>,
    pub started: Timestamp,
    pub updated: Timestamp,
    /// In US dollars, as of the last time that the run came to rest. None if a price is unknown.
    pub cost: Option<Decimal>,
    /// The open gates: of each step, the first 50.
    pub gates: Vec<ListedGate>,
    /// How many there are in all.
    pub open_gates: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedGate {
    pub id: GateId,
    pub kind: GateKind,
    pub step: String,
    /// The step's title.
    pub title: Wording,
    /// Any one of them may answer.
    pub roles: Vec<String>,
    pub reason: Wording,
    pub stake: Stake,
    pub quorum: u32,
    pub approved_by: Vec<String>,
    /// Who may not approve it, having prepared the run.
    pub preparers: Vec<String>,
    /// Whoever has approved it, and anyone whose authority they used.
    pub counted: Vec<String>,
    pub judged_by: Vec<String>,
    pub takes_standing_policy: bool,
    pub takes_attestation: bool,
    /// Whether a mandatory check stands in its way.
    pub blocked: bool,
    pub opened: Timestamp,
    /// When it expires.
    pub deadline: Option<Timestamp>,
}

impl Listing {
    /// A new run has no id yet, so the id and the times are left for [`Self::read`] to fill in.
    pub(crate) fn of(run: &Run, open: &[OpenGate], opened: impl Fn(&OpenGate) -> Timestamp) -> Self {
        let (pack, submission) = (run.pack(), run.submission());
        let mut counts = HashMap::<&str, usize>::new();
        let first = open.iter().filter(|open| {
            let count = counts.entry(&open.instance.slot.step).or_default();
            *count += 1;
            *count <= MAX_GATES_OF_A_STEP
        });
        Self {
            id: RunId::SYSTEM,
            pack: pack.id.name.clone(),
            pack_title: pack.title.clone(),
            pack_digest: pack.id.digest,
            roles: pack.roles.clone(),
            team: submission.team.clone(),
            status: run.status(),
            title: title(run),
            language: run.language(),
            by: submission.by.name.clone(),
            participants: run.participants(),
            preparers: run.preparers(),
            batch: submission.options.batch.clone(),
            started: Timestamp::UNIX_EPOCH,
            updated: Timestamp::UNIX_EPOCH,
            cost: run.cost().usd.map(|usd| usd.normalize()),
            gates: first.map(|open| ListedGate::of(run, open, opened(open))).collect(),
            open_gates: open.len(),
        }
    }

    /// From what the ledger gives back.
    pub fn read((summary, content): (RunSummary, Vec<u8>)) -> Result<Self, LedgerError> {
        let RunSummary { run: id, started, updated, .. } = summary;
        let mut stored: Self = serde_json::from_slice(&content).map_err(|_| LedgerError::Unlisted(id))?;
        stored.gates.iter_mut().for_each(|gate| gate.id.run = id);
        Ok(Self { id, started, updated, ..stored })
    }

    /// Runs that agree in this are all in or all out of a list by pack, team, status and role, and bar their
    /// preparers from the same gates.
    pub(crate) fn kind(&self) -> impl Serialize {
        let asked =
            self.gates.iter().map(|it| (&it.roles, it.kind == GateKind::Supply, it.preparers.is_empty()));
        let asked: BTreeSet<_> = asked.collect();
        (&self.pack, &self.roles, &self.team, self.status, asked)
    }

    /// Runs of one kind that agree in this are seen by the same people.
    pub(crate) fn audience(&self) -> impl Serialize {
        (&self.participants, &self.preparers)
    }
}

impl ListedGate {
    fn of(run: &Run, open: &OpenGate, opened: Timestamp) -> Self {
        let step = run.pack().steps.iter().find(|step| step.name == open.instance.slot.step);
        Self {
            id: GateId { run: RunId::SYSTEM, number: open.gate.number },
            kind: open.gate.kind,
            step: open.instance.slot.step.to_string(),
            title: step.map_or_else(|| "".into(), |step| step.title.clone()),
            roles: open.roles.clone(),
            reason: open.gate.reason.clone(),
            stake: open.gate.stake,
            quorum: open.gate.quorum,
            approved_by: open.approvals.iter().map(|answer| answer.by.name.clone()).collect(),
            preparers: open.preparers.clone(),
            counted: open.counted(),
            judged_by: open.judged_by.clone(),
            takes_standing_policy: open.takes_standing_policy,
            takes_attestation: open.takes_attestation,
            blocked: !open.blocked_by.is_empty(),
            opened,
            deadline: open.expires_at_seconds.map(|seconds| after(opened, seconds)),
        }
    }

    /// All that the authority to answer it depends on.
    pub fn facts(&self) -> GateFacts {
        GateFacts {
            number: self.id.number,
            step: self.step.clone(),
            kind: self.kind,
            roles: self.roles.clone(),
            quorum: self.quorum,
            stake: self.stake,
            judged_by: self.judged_by.clone(),
            takes_standing_policy: self.takes_standing_policy,
            takes_attestation: self.takes_attestation,
        }
    }
}

pub(crate) fn after(time: Timestamp, seconds: u64) -> Timestamp {
    let wait = SignedDuration::from_secs(i64::try_from(seconds).unwrap_or(i64::MAX));
    time.checked_add(wait).unwrap_or(Timestamp::MAX)
}

fn title(run: &Run) -> String {
    let word = |value: &Value| {
        value.as_number().map(|it| numeral::format(it, Some(it.scale()))).or_else(|| value.to_text())
    };
    let mut title = run.label().iter().flat_map(each).filter_map(word).collect::<Vec<_>>().join(" · ");
    if title.is_empty() {
        // Reference tables come after the input that takes the submitter's own files.
        let given = run.pack().inputs.keys().filter_map(|name| run.submission().inputs.get(name));
        let files = given.map(each).find(|values| values.iter().any(|value| value.as_file().is_some()));
        title = files.unwrap_or_default().iter().filter_map(Value::to_text).collect::<Vec<_>>().join(", ");
    }
    let line = title.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.chars().nth(MAX_TITLE_CHARACTERS).is_none() {
        return line;
    }
    // Part of a figure would be a wrong figure.
    let start: String = line.chars().take(MAX_TITLE_CHARACTERS - 1).collect();
    format!("{}…", start.trim_end_matches(|it: char| it.is_ascii_digit() || ",.".contains(it)))
}

fn each(value: &Value) -> &[Value] {
    value.as_list().unwrap_or(std::slice::from_ref(value))
}
