//! Loading a bundle's pack, and calling its skills again.
//!
//! Only this program's own skills are ever called. A pack's programs and connections are never touched.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use countersign_core::{Date, Digest, Fault, FaultClass, FileRef, Origin, Record, Signature};
use countersign_kernel::Taken;
use countersign_pack::{Catalog, Pack, PackFiles};
use countersign_tools::{Call, Files, Outcome, Toolbox};
use serde::{Deserialize, Serialize};

use crate::flaw::Flaw;
use crate::manifest::{Bundle, path};

const TIME_LIMIT: Duration = Duration::from_mins(10);

/// What a skill took and gave where the bundle was made. With it, a pack loads even where the skill is
/// unknown or has changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Declared {
    tool: String,
    /// The digest of the arguments that are known when the pack loads.
    constants: Digest,
    signature: Signature,
}

#[derive(Debug)]
pub(crate) struct Loaded {
    pub pack: Arc<Pack>,
    pub declared: Vec<Declared>,
    /// The names and versions of this program's skills that the pack uses.
    own: BTreeSet<(String, String)>,
}

struct Offer<'o> {
    skills: &'o Toolbox,
    bundled: &'o [Declared],
    declared: RefCell<BTreeMap<(String, Digest), Signature>>,
    own: RefCell<BTreeSet<(String, String)>>,
}

impl Catalog for Offer<'_> {
    fn names(&self) -> Vec<String> {
        let bundled = self.bundled.iter().map(|declared| declared.tool.as_str());
        self.skills.names().chain(bundled).collect::<BTreeSet<_>>().into_iter().map(String::from).collect()
    }

    fn signature(&self, tool: &str, constants: &Record) -> Option<Result<Signature, String>> {
        let (own, constants) =
            (self.skills.get(tool).map(|it| it.signature(constants)), Digest::of_json(constants));
        let own_version = own.iter().flatten().next().map(|signature| signature.version.clone());
        let bundled = self.bundled.iter().find(|it| it.tool == tool && it.constants == constants);
        let other = bundled.map(|it| &it.signature).filter(|it| Some(&it.version) != own_version.as_ref());
        let chosen = other.cloned().map(Ok).or(own)?;
        self.own.borrow_mut().extend(own_version.map(|version| (tool.into(), version)));
        self.declared.borrow_mut().extend(chosen.iter().map(|it| ((tool.into(), constants), it.clone())));
        Some(chosen)
    }
}

impl Loaded {
    pub(crate) fn new(files: PackFiles, skills: &Toolbox, bundled: &[Declared]) -> Result<Self, Flaw> {
        let offer = Offer { skills, bundled, declared: RefCell::default(), own: RefCell::default() };
        let pack = Pack::load(files, &offer).map_err(|faults| Flaw::new(path::PACK, faults))?;
        let declared = offer.declared.into_inner().into_iter();
        let declared = declared.map(|((tool, constants), signature)| Declared { tool, constants, signature });
        Ok(Self { pack: pack.into(), declared: declared.collect(), own: offer.own.into_inner() })
    }

    /// Whether this program has the very skill that gave the result.
    pub(crate) fn can_repeat(&self, taken: &Taken) -> bool {
        taken.is_skill && self.own.contains(&(taken.tool.clone(), taken.version.clone()))
    }
}

pub(crate) async fn repeat(
    skills: &Toolbox,
    taken: &Taken,
    today: Date,
    files: Arc<dyn Files>,
) -> Result<(), Flaw> {
    let Taken { position, instance, tool, arguments, .. } = taken;
    let flaw = |what: &str| {
        Flaw::at(
            path::EVENTS,
            position + 1,
            format_args!("the skill `{tool}` of step {} {what}", instance.slot),
        )
    };
    let skill = skills.get(tool).ok_or_else(|| flaw("is unknown"))?;
    let call = Call {
        slot: instance.slot.clone(),
        arguments: arguments.clone(),
        today,
        files,
        idempotency_key: None,
    };
    match tokio::time::timeout(TIME_LIMIT, skill.call(call)).await {
        Ok(Ok(outcome)) if agrees(&outcome, taken) => Ok(()),
        Ok(Ok(_)) => Err(flaw("gives another result than the one recorded")),
        Ok(Err(fault)) => Err(flaw(&format!("fails where a result is recorded: {fault}"))),
        Err(_) => Err(flaw("gave no result within ten minutes")),
    }
}

fn agrees(Outcome { output, checks }: &Outcome, taken: &Taken) -> bool {
    // An agent's call is recorded as computed by the skill, if the skill itself names no origin.
    let is_stamped = output.origin.is_none()
        && matches!(taken.output.origin.as_deref(), Some(Origin::Computed(it)) if it.by == taken.tool);
    output.data == taken.output.data
        && (is_stamped || output.origin == taken.output.origin)
        && *checks == taken.checks
}

/// The submitted files, as a bundle holds them.
pub(crate) struct Sources {
    pub bundle: Arc<Bundle>,
    pub paths: BTreeMap<Digest, String>,
}

impl Sources {
    fn with<T>(&self, file: &FileRef, read: impl Fn(&Bundle, &str) -> Result<T, Flaw>) -> Result<T, Fault> {
        let path =
            self.paths.get(&file.digest).ok_or_else(|| Flaw::new(&file.name, "it was never submitted"));
        path.and_then(|path| read(&self.bundle, path))
            .map_err(|flaw| Fault::new(FaultClass::Control, "stored_file", flaw.to_string()))
    }
}

impl Files for Sources {
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault> {
        self.with(file, Bundle::read)
    }

    fn open(&self, file: &FileRef) -> Result<Box<dyn std::io::Read + Send>, Fault> {
        self.with(file, Bundle::stream)
    }
}
