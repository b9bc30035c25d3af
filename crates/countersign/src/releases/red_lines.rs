//! Whether a change to a past run is one that the pack forbids.

use countersign_core::{Decimal, RunId};
use countersign_kernel::Run;
use countersign_pack::{Keep, RedLine, Watched};
use serde::Serialize;
use utoipa::ToSchema;

use crate::rehearsal::{Change, Subject, results};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Crossing {
    #[schema(value_type = String)]
    pub run: RunId,
    /// Its place under `release.red_lines`.
    pub line: String,
    pub change: Change,
}

pub(super) fn watches(line: &RedLine, change: &Change) -> bool {
    let subject = match line.watches {
        Watched::Check => Subject::Check,
        Watched::Output => Subject::Output,
    };
    change.subject == subject && line.covers(&change.path)
}

/// A value that cannot be shown to be no worse is worse. Only where there was none can nothing be lost.
pub(super) fn crosses(line: &RedLine, change: &Change) -> bool {
    let (from, to) = (change.from.as_deref(), change.to.as_deref());
    let was_known = !matches!(from, None | Some("missing" | "undefined" | "unsettled"));
    let number = |text: Option<&str>| text?.parse::<Decimal>().ok();
    let numbers = number(from).zip(number(to));
    let is_worse = match &line.keep {
        Keep::Same => true,
        Keep::Passing => from == Some("pass"),
        // The second is a check that is no longer mandatory, and so no longer blocks signing.
        Keep::Failing => from == Some("fail") || (from, to) == (Some("true"), Some("false")),
        Keep::NoLower => was_known && numbers.is_none_or(|(from, to)| to < from),
        Keep::NoHigher => was_known && numbers.is_none_or(|(from, to)| to > from),
        Keep::Ranked(labels) => {
            let rank = |label| labels.iter().position(|known| Some(known.as_str()) == label);
            // A label may be `missing` too.
            rank(from).map_or(was_known, |from| rank(to).is_none_or(|to| to > from))
        }
    };
    is_worse && watches(line, change)
}

/// Drops the lines that name something which this run has, and in which a change would be seen. One that is
/// misspelt, or names only wording, is left at the end.
pub(super) fn drop_matched(lines: &mut Vec<RedLine>, run: &Run) {
    let (checks, outputs) = (run.checks(), results(run));
    lines.retain(|line| match line.watches {
        Watched::Check => !checks.iter().any(|check| line.covers(&check.id)),
        Watched::Output => !outputs.iter().any(|(path, _)| line.covers(path)),
    });
}
