//! Starting, stopping and looking at one run.

use std::path::Path;

use anyhow::Result;
use countersign::{Recorded, Request, RunId, RunSummary};
use serde::Serialize;

use super::{Desk, exit_for};
use crate::{Exit, summary};

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    run: RunSummary,
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<String>,
}

impl Desk {
    pub(super) async fn run(&self, request: Request) -> Result<Exit> {
        self.conclude(&self.home.submit(request).await?)
    }

    pub(super) async fn runs(&self, rebuild: bool) -> Result<Exit> {
        if rebuild {
            self.home.rebuild_listings().await?;
        }
        let line = |run: RunSummary| {
            let listing = (!run.erased).then(|| self.home.listing(run.run)).transpose()?;
            let (title, team) = listing.map(|it| (it.title, it.team)).unwrap_or_default();
            Ok(Line { run, title, team })
        };
        let lines = self.home.runs(None)?.into_iter().map(line).collect::<Result<Vec<_>>>()?;
        self.output.list(&lines, "There are no runs yet.", |Line { run, title, .. }| {
            vec![
                run.run.to_string(),
                run.pack.clone(),
                if run.erased { "erased" } else { run.status.name() }.into(),
                format!("{:.0}", run.started),
                title.clone(),
            ]
        })?;
        Ok(Exit::Done)
    }

    pub(super) fn show(
        &self,
        id: RunId,
        version: Option<u32>,
        out: Option<&Path>,
        masked: bool,
    ) -> Result<Exit> {
        let case =
            version.map_or_else(|| self.home.show(id), |version| self.home.show_version(id, version))?;
        if masked {
            return self.show_masked(&case);
        }
        let mut view = self.home.view(&case);
        if out.is_some() {
            view.files = self.home.publish(&case, out)?;
        }
        self.output.result(&view, |view| summary::run(view, &case.run.outputs()))?;
        Ok(exit_for(&case))
    }

    pub(super) fn log(&self, id: RunId) -> Result<Exit> {
        self.output.list(&self.home.history(id)?, "", |Recorded { sequence, at, hash, event }| {
            let subject = event.subject().unwrap_or_default();
            vec![
                sequence.to_string(),
                format!("{at:.3}"),
                format!("{hash:.12}"),
                event.kind().into(),
                subject,
            ]
        })?;
        Ok(Exit::Done)
    }
}
