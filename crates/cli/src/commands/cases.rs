//! Tests a pack against its cases, and makes a case of a run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, Subcommand};
use countersign::cases::{
    Added, CaseResult, Measure, Miss, NewCase, Spent, Suite, Tested, Trial, Verdict, junit, junit_of_faults,
};
use countersign::{Countersign, Decimal, Error, Pack, RunId, Setup};
use serde::Serialize;

use super::Desk;
use super::authoring::{counted, warn_if_hidden};
use crate::Exit;
use crate::output::{Output, table};

/// Of each case, and of the unstable values. JSON and JUnit have them all.
const MOST_LISTED: usize = 20;
const STILL_WRONG: &str = "    The pack still gives what a person corrected. \
                           Mend it or, if it could not have known, write `override` for `correct`.\n";

#[derive(Debug, Args)]
pub(crate) struct Test {
    /// The name of a shipped pack, or a folder
    pack: String,
    /// Only this case
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Send the cases' documents to this model, in place of the recorded replies; give several to compare them
    #[arg(long = "model", value_name = "MODEL")]
    models: Vec<String>,
    /// Work each case so many times, and report the values that vary
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100))]
    repeat: u32,
    /// Ask read-only connections and the home's knowledge bases, in place of their recorded replies
    #[arg(long)]
    connect: bool,
    /// Keep what the model and the connections said, beside each case
    #[arg(long)]
    record: bool,
    /// The most that each model may cost, over all the cases and rounds
    #[arg(long, value_name = "USD", value_parser = crate::arguments::dollars)]
    budget: Option<Decimal>,
    /// Also write the results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub(crate) enum CaseCommand {
    /// Make a case of a signed run. This copies its documents and figures into the pack's folder, unencrypted
    Add {
        run: RunId,
        /// The pack's folder
        #[arg(long, value_name = "FOLDER")]
        to: String,
        /// The case's name [default: the run's id]
        #[arg(long)]
        name: Option<String>,
        /// Expect only the outputs at this path [default: every output and check]
        #[arg(long, value_name = "PATH")]
        only: Vec<String>,
        /// The run's corrections hold what the pack could not have known, so they do not count against it
        #[arg(long)]
        overrides: bool,
    },
}

#[derive(Serialize)]
struct Tried {
    #[serde(flatten)]
    added: Added,
    /// What the pack makes of the new case.
    result: Option<CaseResult>,
}

impl Test {
    /// Only `--connect` opens the home, for its knowledge bases.
    pub(super) async fn execute(&self, setup: Setup, home: Option<&Path>, output: Output) -> Result<Exit> {
        // However this ends, an earlier pass must not stay in the report's place.
        self.write_junit(|| junit_of_faults(&self.pack, &["the test did not finish".into()]))?;
        warn_if_hidden(&self.pack, output);
        let Some((pack, suite)) = self.load(&setup, output)? else { return Ok(Exit::Fault) };
        // A slip in the second model's name must show before the first is paid for.
        self.trials()?.iter().try_for_each(|trial| setup.check_trial(&pack, trial))?;
        let Some(home) = home.filter(|_| self.connect) else {
            return self.each_model(async |trial| setup.test(&pack, &suite, trial).await, output).await;
        };
        let home = Countersign::open(home, setup)?;
        let exit = self.each_model(async |trial| home.test(&pack, &suite, trial).await, output).await;
        home.close().await;
        exit
    }

    /// Faults in the pack or its cases fail the test, as they fail `check`.
    fn load(&self, setup: &Setup, output: Output) -> Result<Option<(Arc<Pack>, Suite)>> {
        let load = |pack: Arc<Pack>| Ok((pack.clone(), Suite::only(&self.pack, &pack, &self.cases)?));
        match setup.load_pack(&self.pack).and_then(load) {
            Err(Error::Pack(faults)) => {
                faults.0.iter().for_each(|fault| output.diagnostic(fault));
                let faults: Vec<String> = faults.0.iter().map(ToString::to_string).collect();
                self.write_junit(|| junit_of_faults(&self.pack, &faults))?;
                let result = serde_json::json!({"pack": self.pack, "passed": false, "faults": faults});
                output.result(&result, |_| format!("{}: failed", self.pack))?;
                Ok(None)
            }
            loaded => Ok(Some(loaded?)),
        }
    }

    fn trials(&self) -> Result<Vec<Trial>> {
        if self.record && self.models.len() > 1 {
            return Err(Error::Usage("a recording holds the replies of one model".into()).into());
        }
        if self.models.iter().any(|model| model == "none") {
            return Err(Error::Usage(
                "leave out --model to use each case's recording, or no model if it has none".into(),
            )
            .into());
        }
        let Self { repeat, connect, record, budget, .. } = *self;
        let models = self.models.iter().cloned().map(Some).chain(self.models.is_empty().then_some(None));
        Ok(models.map(|model| Trial { model, repeat, connect, record, budget, thresholds: None }).collect())
    }

    async fn each_model(
        &self,
        test: impl AsyncFn(&Trial) -> Result<Tested, Error>,
        output: Output,
    ) -> Result<Exit> {
        let mut trials = Vec::new();
        for trial in self.trials()? {
            let tested = test(&trial).await?;
            output.result(&tested, text)?;
            if let Some(model) = trial.model.filter(|_| tested.passed && tested.cost.model_calls == 0) {
                output.message(format_args!("warning: no case asked `{model}`, so this says nothing of it."));
            }
            trials.push(tested);
        }
        if trials.len() > 1 && !output.is_json() {
            output.result(&trials, |trials| comparison(trials))?;
        }
        self.write_junit(|| junit(&trials))?;
        Ok(if trials.iter().all(|tested| tested.passed) { Exit::Done } else { Exit::Fault })
    }

    fn write_junit(&self, xml: impl FnOnce() -> String) -> Result<(), Error> {
        let Some(path) = &self.junit else { return Ok(()) };
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder
            .and_then(|()| fs::write(path, xml()))
            .map_err(|cause| Error::Write { path: path.clone(), cause })
    }
}

impl CaseCommand {
    pub(super) fn load(&self, setup: &Setup) -> Result<Arc<Pack>, Error> {
        let Self::Add { to, .. } = self;
        if countersign::shipped_packs().any(|shipped| shipped == to) {
            return Err(Error::Usage(format!(
                "`{to}` is built in; give a folder, such as one that `new NAME --from {to}` makes"
            )));
        }
        setup.load_pack(to)
    }
}

impl Desk {
    pub(super) async fn add_case(&self, command: CaseCommand, pack: &Arc<Pack>) -> Result<Exit> {
        let CaseCommand::Add { run, to, name, only, overrides } = command;
        let added =
            self.home.add_case(pack, &NewCase { run, folder: to.clone().into(), name, only, overrides })?;
        self.output.message(format_args!(
            "warning: {} now holds this run's documents and figures, unencrypted. Erasing the run will not reach them.",
            added.file.parent().unwrap_or(&added.file).display()
        ));
        if !added.signed {
            self.output
                .message("warning: nobody decided on this run, so check the expected values yourself.");
        }
        let suite = Suite::only(&to, pack, std::slice::from_ref(&added.name))?;
        let result = self.home.test(pack, &suite, &Trial::default()).await?.cases.pop();
        self.output.result(&Tried { added, result }, |Tried { added, result }| {
            let (file, documents) = (added.file.display(), added.documents.len());
            let head = format!(
                "Added {file}. Expectations: {}. Documents copied: {documents}.\n",
                added.expectations
            );
            head + &cases(result.as_slice(), 1)
        })?;
        Ok(Exit::Done)
    }
}

fn text(tested: &Tested) -> String {
    let thresholds = tested.thresholds.iter().map(|it| {
        let verdict = if it.holds { "" } else { "NOT MET" };
        vec![it.measure.title().into(), it.measure.show(it.value), it.requirement(), verdict.into()]
    });
    let mut parts = vec![cases(&tested.cases, tested.rounds)];
    if tested.cases.is_empty() {
        parts.push(
            "The pack has no cases. Write one as cases/NAME.yaml, or make one with `case add RUN`.\n".into(),
        );
    }
    if !tested.unstable.is_empty() {
        let rows = tested.unstable.iter().map(|it| {
            let values: Vec<_> =
                it.values.iter().map(|seen| format!("{} ({})", seen.value, seen.rounds)).collect();
            format!("{}: {}: {}", it.case, it.path, values.join(", "))
        });
        parts.push(format!("Values that varied over {} rounds:\n{}", tested.rounds, listed(rows.collect())));
    }
    parts.push(table(thresholds, "  "));
    let verdict = if tested.passed { "passed" } else { "failed" };
    parts.push(match &tested.model {
        None => format!("{}: {verdict}", tested.pack),
        Some(model) => {
            let Spent { model_calls, tokens, .. } = tested.cost;
            let calls = counted(model_calls.try_into().unwrap_or(usize::MAX), "call");
            let cost = format!("{model}: {calls}, {tokens} tokens, {}", dollars(&tested.cost));
            format!("{cost}\n{}: {verdict}", tested.pack)
        }
    });
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn cases(cases: &[CaseResult], rounds: u32) -> String {
    let row = |it: &CaseResult| {
        let met = if it.verdict < Verdict::Stale {
            format!("{}/{}", it.score.met, it.score.expected)
        } else {
            "-".into()
        };
        vec![it.verdict.name().into(), it.name.clone(), met, it.title.clone().unwrap_or_default()]
    };
    let with_faults = |(line, case): (&str, &CaseResult)| {
        let hint = if case.misses.iter().any(Miss::is_of_correction) { STILL_WRONG } else { "" };
        format!("{line}\n{}{hint}", listed(case.faults(rounds).collect()))
    };
    table(cases.iter().map(row), "").lines().zip(cases).map(with_faults).collect()
}

fn listed(lines: Vec<String>) -> String {
    let more = lines
        .len()
        .checked_sub(MOST_LISTED)
        .filter(|more| *more > 0)
        .map(|more| format!("and {more} more, which --json lists"));
    lines
        .into_iter()
        .take(MOST_LISTED)
        .chain(more)
        .map(|line| format!("    {}\n", line.replace('\n', " ")))
        .collect()
}

/// A column for each model.
fn comparison(trials: &[Tested]) -> String {
    let row = |title: &str, cell: &dyn Fn(&Tested) -> String| {
        [title.to_owned()].into_iter().chain(trials.iter().map(cell)).collect::<Vec<_>>()
    };
    let measures = [
        Measure::Judged,
        Measure::Accuracy,
        Measure::Agreement,
        Measure::Omissions,
        Measure::WrongFigures,
        Measure::Stability,
    ];
    let measured = measures.into_iter().filter_map(|measure| {
        let value = |it: &Tested| {
            it.thresholds.iter().find(|it| it.measure == measure).map(|it| measure.show(it.value))
        };
        trials.iter().find_map(value)?;
        Some(row(measure.title(), &|it| value(it).unwrap_or_else(|| "-".into())))
    });
    let head = row("", &|it| it.model.clone().unwrap_or_default());
    let foot = [
        row("model calls", &|it| it.cost.model_calls.to_string()),
        row("tokens", &|it| it.cost.tokens.to_string()),
        row("cost", &|it| dollars(&it.cost)),
        row("result", &|it| if it.passed { "passed" } else { "failed" }.into()),
    ];
    format!("\n{}", table([head].into_iter().chain(measured).chain(foot), ""))
}

fn dollars(spent: &Spent) -> String {
    spent.usd.map_or_else(|| "price unknown".into(), |usd| format!("${usd}"))
}
