//! Reports on all of a pack's runs together.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use countersign::{Date, Language, Pack, Survey};
use serde_json::json;

use super::Desk;
use crate::Exit;

#[derive(Debug, Args)]
pub(crate) struct Report {
    /// The name of a shipped pack, or a folder
    pub pack: String,
    /// Only the runs that were started on or after this day
    #[arg(long, value_name = "DATE", value_parser = crate::arguments::date)]
    since: Option<Date>,
    #[arg(long, default_value = "en", value_parser = Language::ALL.map(Language::code))]
    language: String,
    /// The folder for reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
}

impl Desk {
    pub(super) fn report(&self, pack: &Pack, report: Report) -> Result<Exit> {
        let language = Language::from_code(&report.language).unwrap_or_default();
        let files =
            self.home.overview(pack, &Survey { since: report.since, language, folder: report.out })?;
        let lines = |_: &_| files.iter().map(|path| format!("Report: {}\n", path.display())).collect();
        self.output.result(&json!({"pack": pack.id.name, "files": files}), lines)?;
        Ok(Exit::Done)
    }
}
