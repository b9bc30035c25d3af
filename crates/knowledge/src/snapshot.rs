//! A base as it stood at one moment.

use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt;
use std::sync::OnceLock;

use countersign_core::{Date, Digest};

use crate::entries::{Entries, Labels};
use crate::error::Result;
use crate::input::Input;
use crate::passage::{Passage, Slice};
use crate::recent::Recent;
use crate::search::{Found, Graph, Index, Search, View};
use crate::store::Store;
use crate::vectors::Vectors;

/// It never changes. What a search needs beyond the passages is prepared by the first search.
#[derive(Default)]
pub struct Snapshot {
    pub(crate) entries: Entries,
    pub(crate) vectors: Option<Vectors>,
    kept: Option<(Store, Digest)>,
    by_id: OnceLock<HashMap<String, Vec<usize>>>,
    index: OnceLock<Index>,
    graph: OnceLock<Graph>,
    views: Recent<(Slice, Date), View>,
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("passages", &self.passages().len()).finish_non_exhaustive()
    }
}

impl Snapshot {
    /// One that lives only in memory, such as a pack's own. `name` is the source of its passages.
    pub fn from_json_lines(name: &str, text: &str) -> Result<Self> {
        let mut entries = Entries::default();
        entries.add(&[Input::from_json_lines(name, text)?], &Labels::default())?;
        Ok(Self::new(entries, None))
    }

    pub(crate) fn new(entries: Entries, vectors: Option<Vectors>) -> Self {
        Self { entries, vectors, ..Self::default() }
    }

    pub(crate) fn kept_in(self, store: Store, digest: Digest) -> Self {
        Self { kept: Some((store, digest)), ..self }
    }

    /// Every entry, whatever its slice and dates.
    pub fn passages(&self) -> &[Passage] {
        &self.entries.passages
    }

    /// The version of an entry that is in force on a day, if it is in the slice.
    pub fn get(&self, id: &str, slice: &Slice, as_of: Date) -> Option<&Passage> {
        self.passages().get(self.in_force(id, as_of)?).filter(|passage| slice.holds(passage))
    }

    /// The best `top` passages among those that [`get`](Self::get) would give. No other has any effect.
    ///
    /// `vector` is the query's, from [`Library::query_vector`](crate::Library::query_vector).
    pub fn search(
        &self,
        query: &str,
        slice: &Slice,
        as_of: Date,
        top: usize,
        vector: Option<&[f32]>,
    ) -> Found<'_> {
        let index = self.index();
        let is_visible =
            |at, passage: &Passage| slice.holds(passage) && self.in_force(&passage.id, as_of) == Some(at);
        let Ok(view) = self.views.get_or_make((slice.clone(), as_of), || {
            Ok::<_, Infallible>(View::new(self.passages(), index, is_visible))
        });
        let graph = self.graph.get_or_init(|| Graph::new(self.passages(), index));
        let search =
            Search { passages: self.passages(), vectors: self.vectors.as_ref(), index, graph, view: &view };
        search.run(query, vector, top, |id| self.in_force(id, as_of))
    }

    pub(crate) fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let kept = self.kept.as_ref().and_then(|(store, digest)| store.index(*digest));
            kept.unwrap_or_else(|| Index::new(self.passages()))
        })
    }

    /// A version that has begun replaces those before it for good, even once it has ended.
    fn in_force(&self, id: &str, day: Date) -> Option<usize> {
        let by_id = self.by_id.get_or_init(|| {
            let mut by_id = HashMap::<_, Vec<_>>::new();
            for (at, passage) in self.passages().iter().enumerate() {
                by_id.entry(passage.id.clone()).or_default().push(at);
            }
            by_id
        });
        let versions = by_id.get(id)?.iter().filter_map(|&at| Some((at, self.passages().get(at)?)));
        let begun = versions.filter(|(_, passage)| passage.from <= Some(day));
        begun.max_by_key(|(_, passage)| passage.from).filter(|(_, it)| it.is_in_force(day)).map(|(at, _)| at)
    }
}
