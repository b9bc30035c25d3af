//! The places in files that are closest to a value, for many values of one run.

use std::collections::HashMap;

use countersign_core::Value;
use countersign_kernel::Run;

use super::tracer::Tracer;
use super::{Ground, Node, Place};

const MOST_PLACES: usize = 8;

/// What values share is followed once, so all of them together cost no more than one whole tree.
pub(crate) struct Nearest<'a> {
    tracer: Tracer<'a>,
    shared: HashMap<u32, Grounds>,
}

#[derive(Clone, Default)]
pub(crate) struct Grounds {
    /// The nearest first.
    pub places: Vec<Found>,
    pub has_judgement: bool,
}

#[derive(Clone)]
pub(crate) struct Found {
    pub place: Place,
    /// What the formula that read it calls it.
    pub path: String,
    distance: usize,
}

impl<'a> Nearest<'a> {
    pub(crate) fn new(run: &'a Run) -> Self {
        let mut tracer = Tracer::new(run, &[]);
        tracer.is_shallow = true;
        Self { tracer, shared: HashMap::new() }
    }

    pub(crate) fn to(&mut self, value: &Value) -> Grounds {
        let node = self.tracer.value("", value);
        self.under(node)
    }

    /// It goes no deeper than the tracer does.
    fn under(&mut self, Node { path, origin, number, see, because, .. }: Node) -> Grounds {
        let mut grounds = see.and_then(|see| self.shared.get(&see)).cloned().unwrap_or_default();
        for below in because.into_iter().map(|node| self.under(node)) {
            grounds.has_judgement |= below.has_judgement;
            grounds
                .places
                .extend(below.places.into_iter().map(|it| Found { distance: it.distance + 1, ..it }));
        }
        grounds.keep_nearest();
        self.shared.extend(number.map(|number| (number, grounds.clone())));
        match origin {
            Ground::Read(place) => grounds.places = vec![Found { place, path, distance: 0 }],
            Ground::Judged { .. } => grounds.has_judgement = true,
            _ => {}
        }
        grounds
    }
}

impl Grounds {
    /// A whole file counts only where nothing more exact is known.
    fn keep_nearest(&mut self) {
        let is_exact = |Found { place, .. }: &Found| {
            place.page.or(place.paragraph).or(place.line).is_some() || place.cell.is_some()
        };
        let mut all = std::mem::take(&mut self.places);
        if all.iter().any(is_exact) {
            all.retain(is_exact);
        }
        all.sort_by_key(|found| found.distance);
        for found in all {
            if self.places.len() < MOST_PLACES && self.places.iter().all(|kept| kept.place != found.place) {
                self.places.push(found);
            }
        }
    }
}
