//! Works one case once.

use std::collections::HashSet;

use countersign_core::event::{Decision, Status};
use countersign_core::{Data, Value};
use countersign_kernel::Run;
use countersign_pack::Tests;

use super::expectation::{Expectation, Want};
use super::judge::{Mark, is_grade, judge, mark};
use super::path::{Found, Standing, VALUE};
use super::people::{Deed, Replacement};
use super::script::Script;
use super::sitting::Sitting;
use super::tested::{CORRECTION_OF, Verdict};
use crate::rehearsal::{Act, Lack, Need, Rehearsal, Rehearsed, results};
use crate::typed::typed;

pub(super) struct Round {
    pub marks: Vec<Mark>,
    pub rehearsed: Rehearsed,
}

/// Why a round says nothing of the pack's accuracy.
pub(super) struct Unjudged {
    pub verdict: Verdict,
    pub causes: Vec<String>,
}

impl Unjudged {
    pub(super) fn broken(cause: impl ToString) -> Self {
        Self { verdict: Verdict::Broken, causes: vec![cause.to_string()] }
    }

    pub(super) fn stale(lacks: &[Lack]) -> Self {
        let cause = |Lack { step, need, tool }: &Lack| {
            let tool = tool.as_deref().unwrap_or_default();
            match need {
                Need::ModelCall => format!(
                    "`{step}` asks the model something that is not in the recording; record it with `--model M --record`"
                ),
                Need::Fetch => format!(
                    "`{step}` needs a reply of `{tool}`; give one under `tools`, or record it with `--connect --record`"
                ),
                Need::Write => format!("`{step}` writes through `{tool}`; give its reply under `tools`"),
                Need::Register => {
                    format!(
                        "`{step}` asks a register something that is not in the recording; add the case again"
                    )
                }
            }
        };
        Self { verdict: Verdict::Stale, causes: lacks.iter().map(cause).collect() }
    }
}

impl Sitting<'_> {
    pub(super) async fn round(
        &mut self,
        script: &Script,
        mut rehearsal: Rehearsal,
    ) -> Result<Round, Unjudged> {
        let (mut marks, mut replaced, mut needless) = (Vec::new(), HashSet::new(), HashSet::new());
        for (at, deed) in script.people.iter().enumerate() {
            let replacement = match deed {
                Deed::Act(act) => {
                    rehearsal.recording.acts.push(act.clone());
                    continue;
                }
                Deed::Replace(replacement) if needless.contains(&replacement.path) => continue,
                Deed::Replace(replacement) => replacement,
            };
            let Replacement { path: written, by, reason, line, .. } = replacement;
            let refused = |cause: String| Unjudged::broken(format!("line {line}: {cause}"));
            let before = self.rehearse(&mut rehearsal).await?.run;
            let (path, of_type, _) = before.correctable(written).map_err(|it| refused(it.to_string()))?;
            let value_of =
                |it: &Replacement| typed(written, &it.value, &of_type).map_err(|it| refused(it.to_string()));
            // A person who replaces a value twice has said that only the last is right.
            let last = script.people.iter().rev().find_map(|deed| match deed {
                Deed::Replace(it) if it.path == *written => Some(it),
                _ => None,
            });
            let right = last.filter(|last| replaced.insert(written) && last.is_correction);
            if let Some((right, found)) = right.zip(unaided(&before, &path)) {
                let is_grade = corrects_grade(&before, written, &path, self.tests);
                let (mark, is_needless) = mark_correction(right, &value_of(right)?, found, is_grade);
                marks.push(mark);
                if is_needless {
                    needless.insert(written);
                    let later = script.people.get(at..).unwrap_or_default();
                    rehearsal.recording.acts.retain(|act| !is_overturned(act, later));
                    continue;
                }
            }
            let (new, by, reason) = (value_of(replacement)?, by.clone(), reason.clone());
            rehearsal.recording.acts.push(Act::Correct { path, over: None, new, by, reason });
        }
        let rehearsed = self.rehearse(&mut rehearsal).await?;
        // With no correction to void them, the decisions before it stand, and those after it find no gate.
        let lapsed =
            rehearsed.lapsed.iter().filter(|_| needless.is_empty()).map(|it| lapse(it, &rehearsed.run));
        let causes: Vec<String> =
            lapsed.chain(wrong_ending(script.expected.status, &rehearsed.run)).collect();
        if !causes.is_empty() {
            return Err(Unjudged { verdict: Verdict::Broken, causes });
        }
        marks.extend(judge(&script.expected, &rehearsed, self.tests));
        Ok(Round { marks, rehearsed })
    }
}

/// What the pack itself gave at the path of a correction. None if a person gave it, and so only mends their own slip.
fn unaided(run: &Run, path: &[String]) -> Option<Found> {
    match path {
        [inputs, name] if inputs == "inputs" => {
            let (shown_at, _) = run.pack().corrections.iter().find(|(_, input)| *input == name)?;
            run.value_at(path).as_unknown()?;
            Found::from(Value::from(run.outputs())).at(shown_at).map(Found::single)
        }
        [figure @ .., last] if last == VALUE => Found::from(run.value_at(figure)).at(VALUE),
        _ => Some(run.value_at(path).into()),
    }
}

/// A case may name the value by its step, while `grades` names it by its output.
fn corrects_grade(run: &Run, written: &str, path: &[String], tests: &Tests) -> bool {
    let mut grades = results(run).into_iter().filter(|(output, _)| is_grade(tests, output));
    is_grade(tests, written)
        || grades.any(|(output, _)| run.correctable(&output).is_ok_and(|(it, ..)| it == path))
}

/// A decision that people reversed after a correction was one on the wrong value, which the pack no longer gives.
fn is_overturned(act: &Act, later: &[Deed]) -> bool {
    let decided = |act: &Act| match act {
        Act::Answer { step, decision: Decision::Approve, .. } => Some((step.clone(), true)),
        Act::Answer { step, decision: Decision::Reject, .. } | Act::Expire { step } => {
            Some((step.clone(), false))
        }
        _ => None,
    };
    let reverse = decided(act).map(|(step, is_approved)| (step, !is_approved));
    reverse.is_some() && later.iter().any(|deed| matches!(deed, Deed::Act(act) if decided(act) == reverse))
}

/// The pack may find the right value, or say that it is in doubt. The second result is whether it found it.
fn mark_correction(correction: &Replacement, right: &Value, found: Found, is_grade: bool) -> (Mark, bool) {
    let is_in_doubt = found.standing == Standing::InDoubt || matches!(found.value.data, Data::Unknown(_));
    let (path, want) =
        (format!("{CORRECTION_OF}{}", correction.path), Want::Is(right.to_text().unwrap_or_default()));
    let mark = mark(&Expectation { path, line: correction.line, want }, Some(found), &|_| is_grade);
    let is_found = mark.miss.is_none() && !is_in_doubt;
    (Mark { miss: mark.miss.filter(|_| !is_in_doubt), ..mark }, is_found)
}

fn lapse(act: &Act, run: &Run) -> String {
    match act {
        Act::Answer { step, .. } | Act::Expire { step } => {
            match run.open_gates().into_iter().find(|open| open.instance.slot.to_string() == *step) {
                Some(open) if open.blocked_by.is_empty() => {
                    format!("the gate of `{step}` refused what a person did")
                }
                Some(open) => {
                    format!("`{step}` cannot be approved past the checks {}", open.blocked_by.join(", "))
                }
                None => format!("a person acts at `{step}`, but its gate was not open"),
            }
        }
        Act::Correct { path, .. } => format!("`{}` could not be replaced", path.join(".")),
        Act::Waive { check, .. } => format!("the check `{check}` did not block signing, or cannot be waived"),
        Act::Refresh { .. } => "the run took no fresh tables".into(),
        Act::Resume | Act::SetBudget { .. } => "the run had ended, and could not be resumed".into(),
    }
}

fn wrong_ending(expected: Option<Status>, run: &Run) -> Option<String> {
    match (expected, run.status()) {
        (None, Status::Waiting | Status::Completed) => None,
        (Some(expected), status) if expected == status => None,
        _ if run.failure().is_some() => run.failure().map(|fault| format!("the run failed: {fault}")),
        (expected, status) => {
            let gates: Vec<_> =
                run.open_gates().iter().map(|open| format!(" at `{}`", open.instance.slot)).collect();
            Some(format!(
                "the run is {}{}, not {}",
                status.name(),
                gates.join(" and"),
                expected.map_or("done", Status::name)
            ))
        }
    }
}
