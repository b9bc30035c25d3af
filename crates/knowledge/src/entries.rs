//! What a base holds, and how adding and removing change it. Nothing here does I/O.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use countersign_core::Date;
use countersign_core::connection::DEFAULT_CLASS;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::passage::{Passage, Source, Standing};

/// For the passages of a file that do not say otherwise. What is not given stays as at the file's last add.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Labels {
    /// Makes the file an edition, which ends the one before it and is ended by the next.
    pub from: Option<Date>,
    pub until: Option<Date>,
    pub class: Option<String>,
    /// In addition to a passage's own.
    pub tags: BTreeSet<String>,
    pub standing: Option<Standing>,
}

impl Labels {
    fn or(&self, last: Self) -> Self {
        let is_same_edition = self.from.is_none() || self.from == last.from;
        Self {
            from: self.from.or(last.from),
            until: self.until.or(last.until.filter(|_| is_same_edition)),
            class: self.class.clone().or(last.class),
            tags: if self.tags.is_empty() { last.tags } else { self.tags.clone() },
            standing: self.standing.or(last.standing),
        }
    }

    fn apply(&self, mut passage: Passage) -> Result<Passage> {
        passage.from = passage.from.or(self.from);
        passage.until = passage.until.or(self.until);
        passage.standing = passage.standing.or(self.standing);
        passage.tags.extend(self.tags.iter().cloned());
        if passage.class.is_empty() {
            passage.class = self.class.as_deref().unwrap_or(DEFAULT_CLASS).into();
        }
        match passage.from.zip(passage.until) {
            Some((from, until)) if until < from => Err(Error::at(
                &passage.source,
                format!("it would end on {until}, before it begins on {from}"),
            )),
            _ => Ok(passage),
        }
    }
}

/// How many entries a change touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// Those of an earlier edition, which now have a last day.
    pub ended: usize,
    pub removed: usize,
    /// Those that came from another file until now. They also count as changed or unchanged.
    pub taken_over: usize,
}

/// What a base remembers besides its passages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Memory {
    files: BTreeMap<String, Added>,
    /// The highest version of each id that has lost an entry, so that no version is used twice.
    retired: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Added {
    labels: Labels,
    editions: BTreeSet<Option<Date>>,
}

/// An entry is known by its id and its first day.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entries {
    /// By file, and in each file's own order.
    pub(crate) passages: Vec<Passage>,
    pub(crate) memory: Memory,
}

fn key(passage: &Passage) -> (&str, Option<Date>) {
    (&passage.id, passage.from)
}

impl Entries {
    /// Makes the entries of each file those that it now has.
    pub(crate) fn add(&mut self, inputs: &[Input], labels: &Labels) -> Result<Tally> {
        let (mut fresh, mut tally) = (self.label(inputs, labels)?, Tally::default());
        let old = std::mem::take(&mut self.passages);
        self.number(&mut fresh, &old, &mut tally);

        let files: HashSet<_> = inputs.iter().map(|input| input.file.as_str()).collect();
        let replaced: HashSet<_> = fresh.iter().map(key).collect();
        for mut passage in old.into_iter().filter(|passage| !replaced.contains(&key(passage))) {
            let file = passage.source.file.as_str();
            match self.memory.files.get(file).filter(|_| files.contains(file)) {
                None => self.passages.push(passage),
                Some(added) if added.is_of_another_edition(&passage) => {
                    tally.ended += usize::from(added.end(&mut passage));
                    self.passages.push(passage);
                }
                Some(_) => {
                    tally.removed += 1;
                    self.memory.retire(&passage);
                }
            }
        }
        self.passages.append(&mut fresh);
        let edition = |passage: &Passage| {
            let editions = &self.memory.files.get(&passage.source.file)?.editions;
            editions.range(..=passage.from).next_back().copied()
        };
        self.passages
            .sort_by(|a, b| a.source.file.cmp(&b.source.file).then_with(|| edition(a).cmp(&edition(b))));
        Ok(tally)
    }

    /// Removes every entry with one of these ids, or from one of these files. The error is a name that is neither.
    pub(crate) fn remove<'n>(&mut self, names: &'n [String]) -> Result<Tally, &'n str> {
        let known: HashSet<_> = self.passages.iter().flat_map(|it| [&it.id, &it.source.file]).collect();
        if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
            return Err(unknown);
        }
        let names: HashSet<_> = names.iter().collect();
        let mut tally = Tally::default();
        for passage in
            self.passages.extract_if(.., |it| names.contains(&it.id) || names.contains(&it.source.file))
        {
            tally.removed += 1;
            self.memory.retire(&passage);
        }
        self.memory.files.retain(|file, _| !names.contains(file));
        Ok(tally)
    }

    /// The passages of the inputs, with their dates and labels.
    fn label(&mut self, inputs: &[Input], labels: &Labels) -> Result<Vec<Passage>> {
        let (mut fresh, mut files) = (Vec::new(), HashSet::new());
        let mut seen: HashMap<_, &Source> = HashMap::new();
        for Input { file, passages, .. } in inputs {
            if !files.insert(file) {
                return Err(Error::in_file(
                    file,
                    "two of the files have this name: add the folder that holds both",
                ));
            }
            let added = self.memory.files.entry(file.clone()).or_default();
            added.labels = labels.or(std::mem::take(&mut added.labels));
            added.editions.insert(added.labels.from);
            for read in passages {
                let mut passage = added.labels.apply(read.clone())?;
                if let Some(first) = seen.insert((&read.id, passage.from), &read.source) {
                    let cause = format!("the id `{}` is also at {first}, with no other `from` date", read.id);
                    return Err(Error::at(&read.source, cause));
                }
                added.end(&mut passage);
                fresh.push(passage);
            }
        }
        Ok(fresh)
    }

    /// Gives each fresh passage the version that it had, or the next if it is new or differs.
    fn number(&self, fresh: &mut [Passage], old: &[Passage], tally: &mut Tally) {
        let earlier: HashMap<_, _> = old.iter().map(|passage| (key(passage), passage)).collect();
        let mut highest: HashMap<_, _> = self.memory.retired.clone().into_iter().collect();
        for passage in old {
            let version = highest.entry(passage.id.clone()).or_default();
            *version = passage.version.max(*version);
        }
        for passage in fresh {
            if let Some(&before) = earlier.get(&(passage.id.as_str(), passage.from)) {
                tally.taken_over += usize::from(before.source.file != passage.source.file);
                passage.version = before.version;
                if *passage == (Passage { source: passage.source.clone(), ..before.clone() }) {
                    tally.unchanged += 1;
                    continue;
                }
                tally.changed += 1;
            } else {
                tally.added += 1;
            }
            let version = highest.entry(passage.id.clone()).or_default();
            *version += 1;
            passage.version = *version;
        }
    }
}

impl Memory {
    fn retire(&mut self, passage: &Passage) {
        let version = self.retired.entry(passage.id.clone()).or_default();
        *version = passage.version.max(*version);
    }
}

impl Added {
    fn is_of_another_edition(&self, passage: &Passage) -> bool {
        passage.from != self.labels.from && self.editions.contains(&passage.from)
    }

    /// Ends a passage on the eve of the next edition, and says whether that is earlier than it would have.
    fn end(&self, passage: &mut Passage) -> bool {
        let next =
            self.editions.range(passage.from..).nth(1).filter(|_| self.editions.contains(&passage.from));
        let eve = next.and_then(|next| (*next)?.yesterday().ok());
        let sooner = eve.filter(|eve| passage.until.is_none_or(|until| *eve < until));
        passage.until = sooner.or(passage.until);
        sooner.is_some()
    }
}
