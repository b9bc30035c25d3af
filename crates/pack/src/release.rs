//! What a pack asks of the version that would replace it.

use std::collections::BTreeSet;

use countersign_core::release::Version;

use crate::{Decimals, Pack, Tests, Workbook};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReleaseTerms {
    /// The roles that may sign. With none, administrators do.
    pub signed_by: BTreeSet<String>,
    pub red_lines: Vec<RedLine>,
    pub regression: Regression,
    /// Clean rounds in a row beside the live version.
    pub shadow_rounds: u32,
    /// Clean rounds in a row against the workbooks of the manual process.
    pub workbook_rounds: u32,
}

/// A check or output that must not get worse in any past run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RedLine {
    pub watches: Watched,
    /// A check's id or an output's path. It covers their items and parts, and with a final `*`, all that begin so.
    pub path: String,
    pub keep: Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watched {
    Check,
    Output,
}

/// What is worse depends on the work, so each line says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keep {
    Same,
    /// A check that passed still does.
    Passing,
    /// A check that failed still does.
    Failing,
    NoLower,
    NoHigher,
    /// A label may only move towards the start of this list.
    Ranked(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Regression {
    /// How far back it looks. With none, at every run.
    pub days: Option<u32>,
    pub min_runs: u32,
    pub max_changed: Option<u32>,
    /// Whether runs that could not be judged block a release, whatever the signers say.
    pub unjudged_blocks: bool,
}

impl Pack {
    /// What the system stream keeps of it.
    pub fn as_version(&self) -> Version {
        Version { pack: self.id.clone(), signers: self.release.signed_by.clone() }
    }

    /// The keys of `pack.yaml` under which a candidate would ask less of its own successor, or let others sign.
    pub fn relaxed_by(&self, candidate: &Self) -> Vec<String> {
        let Tests { grades, min_accuracy, min_agreement, min_stability, max_omissions } = &self.tests;
        let theirs = &candidate.tests;
        let books = self.workbook.as_ref().zip(candidate.workbook.as_ref());
        let keys = [
            ("tests.grades", grades.iter().any(|grade| !theirs.grades.contains(grade))),
            ("tests.min_accuracy", theirs.min_accuracy < *min_accuracy),
            ("tests.min_agreement", theirs.min_agreement < *min_agreement),
            ("tests.min_stability", theirs.min_stability < *min_stability),
            ("tests.max_omissions", theirs.max_omissions > *max_omissions),
            ("wording", candidate.conduct.wording.iter().any(|path| !self.conduct.wording.contains(path))),
            ("workbook", self.workbook.is_some() && candidate.workbook.is_none()),
            ("workbook.decimals", books.is_some_and(|(own, theirs)| may_be_coarser(theirs, own))),
            ("workbook.blank_is_zero", books.is_some_and(|(own, it)| it.blank_is_zero && !own.blank_is_zero)),
        ];
        let keys = keys.into_iter().filter(|(_, is_relaxed)| *is_relaxed).map(|(key, _)| key.to_owned());
        keys.chain(self.release.relaxed_by(&candidate.release)).collect()
    }
}

fn may_be_coarser(one: &Workbook, other: &Workbook) -> bool {
    match (one.decimals, other.decimals) {
        (Decimals::All, _) => false,
        (Decimals::Fixed(one), Decimals::Fixed(other)) => one < other,
        (one, other) => one != other,
    }
}

impl ReleaseTerms {
    /// The terms on which a candidate replaces this version: of each pair the stricter, and this one's signers.
    #[must_use]
    pub fn stricter(&self, candidate: &Self) -> Self {
        let (own, other) = (&self.regression, &candidate.regression);
        let added = candidate.red_lines.iter().filter(|line| !self.red_lines.contains(line));
        Self {
            signed_by: self.signed_by.clone(),
            red_lines: self.red_lines.iter().chain(added).cloned().collect(),
            regression: Regression {
                days: own.days.zip(other.days).map(|(own, other)| own.max(other)),
                min_runs: own.min_runs.max(other.min_runs),
                max_changed: own.max_changed.into_iter().chain(other.max_changed).min(),
                unjudged_blocks: own.unjudged_blocks || other.unjudged_blocks,
            },
            shadow_rounds: self.shadow_rounds.max(candidate.shadow_rounds),
            workbook_rounds: self.workbook_rounds.max(candidate.workbook_rounds),
        }
    }

    fn relaxed_by(&self, candidate: &Self) -> Vec<String> {
        let both = self.stricter(candidate);
        let (kept, theirs) = (&both.regression, &candidate.regression);
        let same_signers = self.signed_by.is_empty() == candidate.signed_by.is_empty()
            && candidate.signed_by.is_subset(&self.signed_by);
        let keys = [
            ("signed_by", same_signers),
            ("regression.days", kept.days == theirs.days),
            ("regression.min_runs", kept.min_runs == theirs.min_runs),
            ("regression.max_changed", kept.max_changed == theirs.max_changed),
            ("regression.unjudged", kept.unjudged_blocks == theirs.unjudged_blocks),
            ("shadow_rounds", both.shadow_rounds == candidate.shadow_rounds),
            ("workbook_rounds", both.workbook_rounds == candidate.workbook_rounds),
        ];
        let keys = keys.into_iter().filter(|(_, is_kept)| !is_kept).map(|(key, _)| format!("release.{key}"));
        let lines = self.red_lines.iter().filter(|line| !candidate.red_lines.contains(line));
        keys.chain(lines.map(|line| format!("release.red_lines.{}", line.name()))).collect()
    }
}

impl RedLine {
    pub fn covers(&self, path: &str) -> bool {
        match self.path.strip_suffix('*') {
            Some(start) => path.starts_with(start),
            None => path
                .strip_prefix(&self.path)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '['])),
        }
    }

    /// Its place under `red_lines`.
    pub fn name(&self) -> String {
        match self.watches {
            Watched::Check => format!("checks.{}", self.path),
            Watched::Output => format!("outputs.{}", self.path),
        }
    }
}
