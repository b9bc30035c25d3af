//! Starting or continuing many runs. They go on side by side, and are printed in order.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::Result;
use countersign::{Actor, Case, Decimal, Error, Line, Request, Status, files_at};

use super::Desk;
use super::rows::Columns;
use crate::Exit;

/// Runs that ask a model mostly wait, and deferred requests share a batch only if they arrive together.
const AT_ONCE_WITH_A_MODEL: usize = 32;

type Budget = Option<(Decimal, Actor)>;

impl Desk {
    /// With a key, each run's is that key and its file's name, so that repeating a batch repeats no run.
    pub(super) async fn batch(&self, path: PathBuf, columns: Columns, request: Request) -> Result<Exit> {
        if request.defer && request.model.is_none() {
            return Err(
                Error::Usage("--defer needs a --model that has batches, such as anthropic".into()).into()
            );
        }
        if !path.is_dir() {
            return self.rows(path, columns, request).await;
        }
        if columns.are_given() {
            return Err(
                Error::Input { path, cause: "it is a folder, and only a table has columns".into() }.into()
            );
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let at_once = if request.model.is_some() { AT_ONCE_WITH_A_MODEL.max(cores) } else { cores + 1 };
        let jobs = files_at(&path)?.into_iter().map(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let key = request.key.as_ref().map(|key| format!("{key}/{name}"));
            let (home, request) = (self.home.clone(), Request { paths: vec![path], key, ..request.clone() });
            (name, async move { home.submit(request).await })
        });
        self.conclude_all(jobs, at_once).await
    }

    pub(super) async fn resume_all(&self, budget: Budget) -> Result<Exit> {
        let mut runs = self.home.runs(None)?;
        runs.retain(|run| !run.erased && matches!(run.status, Status::Running | Status::Waiting));
        if runs.is_empty() {
            self.output.message("There are no unfinished runs.");
        }
        // The rows of a batch that was cut short reach the registers in the order that they were started in.
        let line = Line::default();
        let jobs = runs.iter().map(|run| {
            let (home, id, budget) = (self.home.clone(), run.run, budget.clone());
            let turn = (run.status == Status::Running).then(|| line.join());
            let job = async move {
                let needs_budget =
                    budget.is_some() && home.show(id)?.run.waits().any(|wait| wait.needs_budget);
                home.resume_in_turn(id, budget.filter(|_| needs_budget), turn).await
            };
            (format!("run {id}"), job)
        });
        self.conclude_all(jobs, AT_ONCE_WITH_A_MODEL).await
    }

    /// One run that cannot go on does not hold up the others. The worst ending is the command's.
    async fn conclude_all<F>(
        &self,
        mut jobs: impl Iterator<Item = (String, F)>,
        at_once: usize,
    ) -> Result<Exit>
    where
        F: Future<Output = Result<Case, Error>> + Send + 'static,
    {
        let mut under_way = VecDeque::new();
        let mut worst = Exit::Done;
        loop {
            let room = at_once - under_way.len();
            under_way.extend(jobs.by_ref().take(room).map(|(name, job)| (name, tokio::spawn(job))));
            let Some((name, job)) = under_way.pop_front() else { return Ok(worst) };
            worst = worst.max(match job.await? {
                Ok(case) => self.conclude(&case)?,
                Err(error) => {
                    self.output.message(format_args!("error: {name}: {error}"));
                    Exit::of(&error.into())
                }
            });
        }
    }
}
