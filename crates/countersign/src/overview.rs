//! Reports on all of a pack's runs together.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use countersign_core::event::{Event, Status, StepEvent};
use countersign_core::{
    CheckResult, Date, Decimal, GateId, Language, Person, Record, RunId, Timestamp, Value,
};
use countersign_ledger::RunSummary;
use countersign_pack::Pack;
use countersign_reports::{Files, Subject, stem_and_ending};
use jiff::tz::TimeZone;

use crate::home::absolute;
use crate::publish::{templates, write_whole};
use crate::{Countersign, Error};

/// Which runs to sum up, and how.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The day of the earliest run to count.
    pub since: Option<Date>,
    pub language: Language,
    pub folder: PathBuf,
}

impl Countersign {
    /// Writes the pack's `overview` of every readable run of its name, whichever version that ran on.
    pub fn overview(&self, pack: &Pack, survey: &Survey) -> Result<Vec<PathBuf>, Error> {
        let overview = pack
            .overview
            .as_ref()
            .ok_or_else(|| Error::Usage(format!("the pack `{}` has no `overview`", pack.id.name)))?;
        let mut runs = self.runs(None)?;
        runs.retain(|run| {
            !run.erased
                && run.pack == pack.id.name
                && survey.since.is_none_or(|since| day(run.started) >= since)
        });
        let runs: Vec<Value> = (1..)
            .zip(&runs)
            .map(|(number, run)| self.line(number, run, &overview.outputs))
            .collect::<Result<_, _>>()?;
        let is_released = |line: &Value| line.field("released").as_boolean() == Some(true);
        let is_live = self.is_live(pack)? && runs.iter().all(is_released);
        let since = survey.since.map_or_else(|| Value::missing("since"), Value::from);
        let mut subject = subject(
            pack,
            survey.language,
            Record::from([("runs".into(), Value::list(runs)), ("since".into(), since)]),
            self.no_files(),
        );
        subject.is_live = is_live;
        let (templates, mut written) = (templates(pack)?.with_fonts(self.fonts.clone()), Vec::new());
        for template in &overview.reports {
            if let Some(content) = templates.render(template, &subject)? {
                let path = path_for(absolute(&survey.folder)?.as_ref(), pack, template);
                write_whole(&path, &content)?;
                written.push(path);
            }
        }
        Ok(written)
    }

    /// What an overview sees of one run. Origins are left behind, since there may be very many runs.
    fn line(&self, number: usize, summary: &RunSummary, outputs: &[String]) -> Result<Value, Error> {
        let (id, history) = (summary.run, self.history(summary.run)?);
        let run = self.runtime.restore(id, &history)?;
        let opened = history.iter().filter_map(|recorded| match &recorded.event {
            Event::Step { event: StepEvent::GateOpened(gate), .. } => Some((gate.number, recorded.at)),
            _ => None,
        });
        let opened: HashMap<u32, Timestamp> = opened.collect();
        let gates = run.open_gates().into_iter().map(|open| {
            let hours =
                opened.get(&open.gate.number).map_or(0, |at| Timestamp::now().duration_since(*at).as_hours());
            Value::record([
                ("id", GateId { run: id, number: open.gate.number }.to_string().into()),
                ("step", (&*open.instance.slot.step).into()),
                ("role", open.gate.role.into()),
                ("days", Decimal::from(hours / 24).into()),
            ])
        });
        let (checks, reached) = (run.checks(), Value::from(run.outputs()));
        let ended = |result| {
            Value::list(
                checks.iter().filter(|check| check.result == result).map(|check| check.id.as_str().into()),
            )
        };
        Ok(Value::record([
            ("run", id.to_string().into()),
            ("number", number.into()),
            ("status", run.status().name().into()),
            ("released", run.submission().is_released().into()),
            ("started", day(summary.started).into()),
            ("gates", Value::list(gates)),
            ("failed", ended(CheckResult::Fail)),
            ("not_checked", ended(CheckResult::NotChecked)),
            ("waived", Value::list(run.waivers().iter().map(|waiver| waiver.check.as_str().into()))),
            (
                "outputs",
                Value::record(outputs.iter().map(|name| (name, reached.field(name).without_origins()))),
            ),
        ]))
    }

    fn no_files(&self) -> Files {
        Files::new(countersign_evidence::files_of(self.runtime.ledger(), RunId::SYSTEM), self.reader.clone())
    }
}

/// It is about no one run, so nobody has submitted, answered or signed it.
fn subject(pack: &Pack, language: Language, outputs: Record, files: Files) -> Subject {
    let (overridden_params, checks, open_gates, answers, waivers, corrections, signers, links) =
        Default::default();
    Subject {
        run: RunId::SYSTEM,
        pack: pack.id.clone(),
        status: Status::Completed,
        language,
        today: day(Timestamp::now()),
        submitted_by: Person::unauthenticated(""),
        model: None,
        version: 1,
        is_live: true,
        canary: Vec::new(),
        overridden_params,
        outputs,
        checks,
        open_gates,
        answers,
        waivers,
        corrections,
        signers,
        links,
        files,
    }
}

fn path_for(folder: &Path, pack: &Pack, template: &str) -> PathBuf {
    let (stem, ending) = stem_and_ending(template).unwrap_or_default();
    folder.join(format!("{}-{stem}.{ending}", pack.id.name))
}

pub(crate) fn day(time: Timestamp) -> Date {
    time.to_zoned(TimeZone::system()).date()
}
