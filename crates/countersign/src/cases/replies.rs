//! What models, tools and registers said in a case, kept in a file beside it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use countersign_core::event::Submission;
use countersign_core::model::Tier;
use countersign_core::{Decimal, Digest};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::intake::{read_file, unusable};
use crate::publish::write_whole;
use crate::rehearsal::Recording;

pub(super) const ENDING: &str = "replies.json";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Replies {
    /// The model that gave them. With none, the case runs with no model.
    pub model: Option<String>,
    /// Steps may divide their work by these, so the same requests need the same windows.
    pub windows: BTreeMap<Tier, u64>,
    pub snapshots: BTreeMap<String, Digest>,
    /// What the run was allowed to spend in place of the pack's own cap.
    pub budget: Option<Decimal>,
    pub recording: Recording,
}

impl Replies {
    /// Skills are always run, and what people do is in the case's own file.
    pub(super) fn new(submission: &Submission, recording: Recording) -> Self {
        let Submission { options, windows, snapshots, .. } = submission.clone();
        // A folder's path on this machine has no place in a pack.
        let model =
            options.model.map(|name| if name.starts_with("folder:") { "folder".into() } else { name });
        Self {
            model,
            windows,
            snapshots,
            budget: options.budget,
            recording: Recording { skills: Vec::new(), acts: Vec::new(), ..recording },
        }
    }

    pub(super) fn beside(case: &Path) -> PathBuf {
        case.with_extension(ENDING)
    }

    /// Empty if there is no such file.
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let damaged = |cause| unusable(path, format!("{cause}; remove the file, and record it again"));
        let mut replies: Self = serde_json::from_slice(&read_file(path)?).map_err(damaged)?;
        // Or an edited recording could answer for the very skills that are under test.
        (replies.recording.skills, replies.recording.acts) = Default::default();
        Ok(replies)
    }

    pub(super) fn is_empty(&self) -> bool {
        let Recording { calls, statements, .. } = &self.recording;
        self.model.is_none() && calls.is_empty() && statements.is_empty()
    }

    /// With nothing to keep, it removes the file.
    pub(super) fn write(&self, path: &Path) -> Result<(), Error> {
        let unwritten = |cause| Error::Write { path: path.into(), cause };
        if self.is_empty() {
            let removed = fs::remove_file(path);
            return removed
                .or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(()) } else { Err(unwritten(it)) });
        }
        let json = serde_json::to_string_pretty(self).map_err(|cause| unwritten(io::Error::other(cause)))?;
        write_whole(path, format!("{json}\n").as_bytes())
    }
}
