//! The tools of a pack's slices. The pack fixes the slice and the submission the snapshot, so a call can change neither.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use countersign_core::{Classes, Date, Digest, Fault, FaultClass, Value};
use countersign_kernel::Run;
use countersign_knowledge::{Library, Passage, Slice, Snapshot};
use countersign_pack::{Pack, PackFiles, Retrieval, Shelf};

use crate::Error;

const USUAL_TOP: usize = 5;
const MAX_TOP: usize = 50;
const MAX_IDS: usize = 1_000;

/// The home's knowledge bases, and the passages that packs bring.
#[derive(Debug, Default)]
pub struct Knowledge {
    /// None outside a home.
    library: Option<Arc<Library>>,
    of_packs: Mutex<HashMap<(Digest, String), Arc<Snapshot>>>,
}

/// One call of a slice's tool.
#[derive(Debug)]
pub struct Lookup {
    knowledge: Arc<Knowledge>,
    pack: Digest,
    files: PackFiles,
    shelf: Shelf,
    retrieval: Retrieval,
    slice: Slice,
    pinned: Option<Digest>,
    /// Of all that the calling step may put in a query.
    classes: Classes,
    today: Date,
}

impl Knowledge {
    pub(crate) fn new(library: Arc<Library>) -> Arc<Self> {
        Arc::new(Self { library: Some(library), of_packs: Mutex::default() })
    }

    pub fn has_bases(&self) -> bool {
        self.library.is_some()
    }

    /// The present state of each base that the pack searches.
    pub fn pin(&self, pack: &Pack) -> Result<BTreeMap<String, Digest>, Error> {
        let mut snapshots = BTreeMap::new();
        for slice in pack.knowledge.values() {
            let Shelf::Base { name, optional, .. } = &slice.shelf else { continue };
            match self.library.as_ref().map(|library| library.latest(name)).transpose()?.flatten() {
                Some(snapshot) => drop(snapshots.insert(name.clone(), snapshot)),
                None if *optional => {}
                None => return Err(Error::NoSuchBase(name.clone())),
            }
        }
        Ok(snapshots)
    }

    /// None if the tool is no slice's.
    pub fn lookup(self: &Arc<Self>, run: &Run, step: &str, tool: &str) -> Option<Lookup> {
        let (pack, submission) = (run.pack(), run.submission());
        let (slice, retrieval) = pack.retrieval(tool)?;
        let (pinned, classes) = match &slice.shelf {
            Shelf::Base { name, classes, .. } => {
                (submission.snapshots.get(name).copied(), Some(classes.clone()))
            }
            Shelf::File(_) => (None, None),
        };
        Some(Lookup {
            knowledge: self.clone(),
            pack: pack.id.digest,
            files: pack.files.clone(),
            shelf: slice.shelf.clone(),
            retrieval,
            slice: Slice { tags: slice.tags.iter().cloned().collect(), classes },
            pinned,
            classes: pack.steps.iter().find(|it| *it.name == *step)?.classes.clone(),
            today: submission.today,
        })
    }
}

impl Lookup {
    pub async fn answer(self, arguments: Value) -> Result<Value, Fault> {
        let lookup = Arc::new(self);
        let opener = lookup.clone();
        let snapshot = blocking(move || opener.snapshot()).await?.map_err(unavailable)?;
        let as_of = arguments.field("as_of").as_date().unwrap_or(lookup.today);
        match lookup.retrieval {
            Retrieval::Get => lookup.get(snapshot.as_deref(), &arguments.field("ids"), as_of),
            Retrieval::Search => lookup.search(snapshot, &arguments, as_of).await,
        }
    }

    /// None for an optional base that the home lacked.
    fn snapshot(&self) -> Result<Option<Arc<Snapshot>>, countersign_knowledge::Error> {
        let Shelf::File(path) = &self.shelf else {
            let pinned = self.knowledge.library.as_ref().zip(self.pinned);
            return pinned.map(|(library, digest)| library.snapshot(digest)).transpose();
        };
        let mut known = self.knowledge.of_packs.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.pack, path.clone());
        if !known.contains_key(&key) {
            let text = self.files.text(path).unwrap_or_default();
            known.insert(key.clone(), Arc::new(Snapshot::from_json_lines(path, text)?));
        }
        Ok(known.get(&key).cloned())
    }

    fn get(&self, snapshot: Option<&Snapshot>, ids: &Value, as_of: Date) -> Result<Value, Fault> {
        let ids: Vec<String> = ids.items().filter_map(|id| id.to_text()).collect();
        if ids.len() > MAX_IDS {
            return Err(bad_argument(format!("ask for at most {MAX_IDS} ids at once")));
        }
        let (mut passages, mut missing) = (Vec::new(), Vec::new());
        for id in ids {
            match snapshot.and_then(|snapshot| snapshot.get(&id, &self.slice, as_of)) {
                Some(passage) => passages.push(value_of(passage)),
                None => missing.push(id.into()),
            }
        }
        Ok(Value::record([("passages", Value::list(passages)), ("missing", Value::list(missing))]))
    }

    async fn search(
        self: Arc<Self>,
        snapshot: Option<Arc<Snapshot>>,
        arguments: &Value,
        as_of: Date,
    ) -> Result<Value, Fault> {
        let found = |passages, methods| Value::record([("passages", passages), ("methods", methods)]);
        let (query, top) = (arguments.field("query").to_text().unwrap_or_default(), top(arguments)?);
        let Some(snapshot) = snapshot else { return Ok(found(Value::list([]), Value::list([]))) };
        let vector = match &self.knowledge.library {
            Some(library) => {
                library.query_vector(&snapshot, &query, &self.classes).await.map_err(unavailable)?
            }
            None => None,
        };
        blocking(move || {
            let result = snapshot.search(&query, &self.slice, as_of, top, vector.as_deref());
            found(
                Value::list(result.hits.iter().map(|hit| value_of(hit.passage))),
                Value::list(result.methods.iter().map(|method| method.as_str().into())),
            )
        })
        .await
    }
}

fn top(arguments: &Value) -> Result<usize, Fault> {
    let Some(top) = arguments.field("top").as_number() else { return Ok(USUAL_TOP) };
    let whole = usize::try_from(top).ok().filter(|whole| top.is_integer() && (1..=MAX_TOP).contains(whole));
    whole.ok_or_else(|| bad_argument(format!("`top` must be a whole number from 1 to {MAX_TOP}, not {top}")))
}

fn value_of(passage: &Passage) -> Value {
    let title = if passage.title.is_empty() { &passage.id } else { &passage.title };
    let optional = [
        ("from", passage.from.map(Value::from)),
        ("until", passage.until.map(Value::from)),
        ("standing", passage.standing.map(|standing| standing.as_str().into())),
    ];
    let fields = [
        ("id", passage.id.as_str().into()),
        ("title", title.as_str().into()),
        ("text", passage.text.as_str().into()),
        ("source", passage.source.to_string().into()),
        ("version", passage.version.into()),
    ];
    Value::record(
        fields.into_iter().chain(optional.into_iter().filter_map(|(name, value)| Some((name, value?)))),
    )
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Fault> {
    let crashed =
        |cause: tokio::task::JoinError| Fault::new(FaultClass::Control, "tool_crashed", cause.to_string());
    tokio::task::spawn_blocking(work).await.map_err(crashed)
}

/// The step is then not checked, and `resume` tries it again.
fn unavailable(cause: countersign_knowledge::Error) -> Fault {
    Fault::new(FaultClass::Unavailable, "knowledge_unavailable", cause.to_string()).without_effect()
}

fn bad_argument(message: String) -> Fault {
    Fault::new(FaultClass::Data, "bad_argument", message).without_effect()
}
