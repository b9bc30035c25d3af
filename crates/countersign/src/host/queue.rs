//! Whose turn it is: among teams, then among a team's people, then among one person's batches and single runs.
//!
//! It holds only ids. The runs are in the ledger, where the next host finds them if this one dies.

use std::collections::{HashMap, HashSet, VecDeque};

use countersign_core::RunId;
use countersign_ledger::{Line, Turn};
use countersign_runtime::Listing;

use super::HostSettings;

/// The runs of one lane are taken in the order in which they came.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lane {
    pub team: Option<String>,
    pub person: String,
    pub batch: Option<String>,
}

#[derive(Debug)]
pub(super) struct Job {
    pub id: RunId,
    pub batch: Option<String>,
    /// A row's place at the registers.
    pub turn: Option<Turn>,
}

#[derive(Debug, Default)]
pub(super) struct Queue {
    teams: Ring<Option<String>, Ring<String, Lanes>>,
    /// The runs that wait or are being worked.
    known: HashSet<RunId>,
    /// By person, the runs that wait and the room that is reserved.
    backlogs: HashMap<String, usize>,
    backlog: usize,
    /// For each batch that has rows at work, their line and their number.
    lines: HashMap<String, (Line, usize)>,
    working: usize,
    /// The batches that are being stored. Only whoever stores their rows knows them all, and so their order.
    pub arriving: Vec<String>,
}

/// One person's, by batch.
type Lanes = Ring<Option<String>, VecDeque<RunId>>;

/// Each entry has something waiting, and goes to the back once it has been served.
#[derive(Debug)]
struct Ring<K, V>(VecDeque<(K, V)>);

impl Queue {
    /// Sets room aside for runs that are about to be stored, if there is any.
    pub(super) fn reserve(&mut self, person: &str, runs: usize, settings: &HostSettings) -> bool {
        let own = self.backlogs.get(person).copied().unwrap_or(0);
        let has_room = self.backlog + runs <= settings.backlog && own + runs <= settings.backlog_of_one;
        if has_room {
            self.count(person, runs);
        }
        has_room
    }

    pub(super) fn release(&mut self, person: &str, runs: usize) {
        self.backlog -= runs;
        if let Some(own) = self.backlogs.get_mut(person) {
            *own -= runs;
            if *own == 0 {
                self.backlogs.remove(person);
            }
        }
    }

    /// A run that is stored is never refused, however long the backlog.
    pub(super) fn push(&mut self, id: RunId, Lane { team, person, batch }: Lane) {
        if self.known.insert(id) {
            self.count(&person, 1);
            self.teams.entry(team).entry(person).entry(batch).push_back(id);
        }
    }

    /// The job counts as being worked until it is given to [`Self::finish`].
    pub(super) fn pop(&mut self) -> Option<Job> {
        let (id, person, batch) = self.teams.serve(Ring::is_empty, |_, people| {
            people.serve(Ring::is_empty, |person, lanes| {
                lanes.serve(VecDeque::is_empty, |batch, runs| {
                    Some((runs.pop_front()?, person.clone(), batch.clone()))
                })
            })
        })?;
        self.release(&person, 1);
        self.working += 1;
        // Joining only now means that a row never waits for one that has no worker.
        let turn = batch.clone().map(|batch| {
            let (line, rows) = self.lines.entry(batch).or_default();
            *rows += 1;
            line.join()
        });
        Some(Job { id, batch, turn })
    }

    pub(super) fn finish(&mut self, id: RunId, batch: Option<&str>) {
        self.known.remove(&id);
        self.working -= 1;
        if let Some((batch, (_, rows))) = batch.and_then(|batch| Some((batch, self.lines.get_mut(batch)?))) {
            *rows -= 1;
            if *rows == 0 {
                self.lines.remove(batch);
            }
        }
    }

    pub(super) fn has(&self, id: RunId) -> bool {
        self.known.contains(&id)
    }

    pub(super) fn waiting(&self) -> usize {
        self.known.len() - self.working
    }

    pub(super) fn working(&self) -> usize {
        self.working
    }

    fn count(&mut self, person: &str, runs: usize) {
        self.backlog += runs;
        *self.backlogs.entry(person.into()).or_default() += runs;
    }
}

impl From<Listing> for Lane {
    fn from(Listing { team, by, batch, .. }: Listing) -> Self {
        Self { team, person: by, batch }
    }
}

impl<K, V> Default for Ring<K, V> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<K: PartialEq, V: Default> Ring<K, V> {
    fn entry(&mut self, key: K) -> &mut V {
        let place = self.0.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.0.push_back((key, V::default()));
            self.0.len() - 1
        });
        #[expect(clippy::indexing_slicing, reason = "the place has just been found or filled")]
        &mut self.0[place].1
    }

    fn serve<T>(
        &mut self,
        is_empty: fn(&V) -> bool,
        take: impl FnOnce(&K, &mut V) -> Option<T>,
    ) -> Option<T> {
        let (key, mut waiting) = self.0.pop_front()?;
        let taken = take(&key, &mut waiting);
        if !is_empty(&waiting) {
            self.0.push_back((key, waiting));
        }
        taken
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lane(team: &str, person: &str, batch: Option<&str>) -> Lane {
        Lane { team: Some(team.into()), person: person.into(), batch: batch.map(Into::into) }
    }

    #[test]
    fn turns_go_round_teams_then_people_then_batches() {
        let mut queue = Queue::default();
        (1..=4).for_each(|id| queue.push(RunId(id), lane("north", "ann", Some("rows"))));
        queue.push(RunId(5), lane("north", "ann", None));
        queue.push(RunId(6), lane("north", "bo", None));
        (7..=8).for_each(|id| queue.push(RunId(id), lane("south", "cy", None)));
        queue.push(RunId(1), lane("south", "cy", None));

        let order: Vec<u64> = std::iter::from_fn(|| queue.pop()).map(|job| job.id.0).collect();
        assert_eq!(order, [1, 7, 6, 8, 5, 2, 3, 4]);
        assert_eq!((queue.backlog, queue.backlogs.len(), queue.waiting(), queue.working()), (0, 0, 0, 8));
    }

    #[test]
    fn one_person_cannot_take_all_the_room() {
        let settings = HostSettings { backlog: 5, backlog_of_one: 3, ..HostSettings::default() };
        let mut queue = Queue::default();
        let asked = [("ann", 3), ("ann", 1), ("bo", 3), ("bo", 2), ("cy", 1)];
        let given = asked.map(|(person, runs)| queue.reserve(person, runs, &settings));
        assert_eq!(given, [true, false, false, true, false]);
        queue.release("ann", 1);
        assert!(queue.reserve("cy", 1, &settings));
    }
}
